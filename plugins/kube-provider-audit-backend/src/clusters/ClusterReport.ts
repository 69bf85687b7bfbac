import type {
  ClusterDetail,
  ClusterFilter,
  ClusterRow,
  ClusterSort,
  ContestedRow,
  EntityCluster,
  ImpactPage,
  MoveRow,
  Page,
  PageRequest,
  Paging,
  RunRow,
  UnpinnedRow,
  UnplacedRow,
  UserRow,
} from '@kube-provider-audit/plugin-common';
import { describeIdentity, keyOfRun } from '@kube-provider-audit/report';
import type { Cluster, RunRef } from '@kube-provider-audit/report';
import { quotedFor } from '../database/storeRuns';
import { findingRowOf, loadFindings } from '../reports/findingRows';
import { HiddenCode } from '../reports/HiddenCode';
import { defaultLimit } from '../reports/paging';
import type { Scope } from '../reports/Scope';
import { contestedIn } from './contests';
import { mostFirst } from './MapView';
import type { Entry, MapView } from './MapView';
import { filesBehind, movesOf } from './moves';

/** How many of each a row holds. The types say the same. */
const most = { makers: 10, groups: 50, writers: 20, after: 5, inCycle: 20 };

/** The map has its clusters by name, and the sort is stable. */
const orders: Record<ClusterSort, (a: Entry, b: Entry) => number> = {
  priority: (a, b) => rankOf(a) - rankOf(b) || orders.users(a, b),
  name: () => 0,
  kind: (a, b) => a.cluster.kind.localeCompare(b.cluster.kind),
  users: (a, b) => b.mapped.usedBy.length - a.mapped.usedBy.length,
};

/** What one caller can ask of the cluster map. Lists of runs follow the scope's filter. */
export class ClusterReport {
  readonly #view: MapView;
  readonly #scope: Scope;
  readonly #hidden: HiddenCode;

  constructor(view: MapView, scope: Scope) {
    this.#view = view;
    this.#scope = scope;
    this.#hidden = new HiddenCode(scope.db, scope.visible);
  }

  async clusters(query: ClusterFilter & PageRequest<ClusterSort>): Promise<Page<ClusterRow>> {
    const { name, sort = 'priority', order } = query;
    const isAsked = await this.#askedRoots();
    const entries = this.#view.entries
      .filter(entry => name === undefined || entry.cluster.name === name)
      .filter(entry => this.#hasText(entry.text) && entry.rootIds.some(isAsked))
      .sort(orders[sort]);
    const { items, total } = pageOf(order === 'desc' ? entries.reverse() : entries, query);
    return { items: await this.#rowsOf(items), total };
  }

  async cluster(id: string): Promise<ClusterDetail> {
    const entry = this.#view.find(id);
    const [[row], moves] = await Promise.all([
      this.#rowsOf([entry]),
      movesOf(this.#scope, this.#view, entry),
    ]);
    const { usedBy } = entry.mapped;
    const users = usedBy.map(user => this.#view.at(user).root.ownership);
    const entitiesOf = (some: typeof users) =>
      new Set(some.flatMap(({ entityRef }) => entityRef ?? [])).size;
    const identities = usedBy.flatMap(({ uses }) => [
      ...new Map(uses.map(({ identity }) => [describeIdentity(identity), identity])).values(),
    ]);
    return {
      ...row,
      identities: mostFirst(identities, describeIdentity)
        .slice(0, most.groups)
        .map(([, all]) => ({ identity: all[0], users: all.length })),
      byOwner: mostFirst(users, user => user.owner).map(([owner, all]) => ({
        owner,
        users: all.length,
        entities: entitiesOf(all),
      })),
      byEntity: mostFirst(users, user => user.entityRef)
        .slice(0, most.groups)
        .map(([entityRef, all]) => ({ entityRef, owner: all[0].owner, users: all.length })),
      entities: entitiesOf(users),
      moves: moves.length,
    };
  }

  users(id: string, paging: Paging): Promise<Page<UserRow>> {
    const { cluster, mapped } = this.#view.find(id);
    return this.#runs(mapped.usedBy, paging, async user => {
      const own = this.#view
        .at(user)
        .run.uses.filter(use => user.uses.some(({ provider }) => provider === use.provider));
      const origins = own.flatMap(use => use.origins ?? []);
      const namedWith = await this.#namedWith(user, cluster, origins);
      const namedByOwnFiles = !namedWith && own.some(use => !use.through);
      return { uses: user.uses, namedByOwnFiles, namedWith };
    });
  }

  unpinned(paging: Paging): Promise<Page<UnpinnedRow>> {
    return this.#runs(this.#view.map.unpinned, paging, ({ providers }) => ({ providers }));
  }

  unplaced(paging: Paging): Promise<Page<UnplacedRow>> {
    const { map, entries } = this.#view;
    const ids = new Map(entries.map(({ id, mapped }) => [mapped.id, id]));
    return this.#runs(map.unplaced, paging, ({ provider, reason, candidates }) => ({
      provider,
      reason,
      candidates: candidates?.flatMap(id => ids.get(id) ?? []),
    }));
  }

  async contested(id: string, paging: Paging): Promise<Page<ContestedRow>> {
    const { items, total } = pageOf(this.#view.find(id).mapped.contested, paging);
    const rows = items.map(({ kind, namespace, name, writers }) => ({
      kind,
      namespace,
      name,
      writerCount: writers.length,
      writers: writers
        .toSorted((a, b) => compareText(this.#textOf(a), this.#textOf(b)))
        .slice(0, most.writers)
        .map(writer => ({ ...this.#view.rowOf(writer), address: writer.address })),
    }));
    return { items: rows, total };
  }

  async moves(id: string, paging: Paging): Promise<Page<MoveRow>> {
    return pageOf(await movesOf(this.#scope, this.#view, this.#view.find(id)), paging);
  }

  async impact(id: string, paging: Paging): Promise<ImpactPage> {
    const { steps, waits, cycles } = this.#view.impactOf(this.#view.find(id));
    const rowsOf = (refs: RunRef[], limit: number) =>
      refs.slice(0, limit).map(ref => this.#view.rowOf(ref));
    const inOrder = steps.flatMap((refs, index) => refs.map(ref => ({ ref, step: index + 1 })));
    const { items, total } = pageOf(inOrder, paging);
    const waitsByRun = Map.groupBy(waits, ({ run }) => keyOfRun(run));
    return {
      items: items.map(({ ref, step }) => {
        const earlier = waitsByRun.get(keyOfRun(ref))?.map(({ after }) => after) ?? [];
        return { ...this.#view.rowOf(ref), step, after: rowsOf(earlier, most.after) };
      }),
      total,
      steps: steps.map(refs => refs.length),
      cycles: cycles.map(refs => rowsOf(refs, most.inCycle)),
    };
  }

  /** The clusters that the runs of the scope's entities make or call. */
  async ofEntities(): Promise<EntityCluster[]> {
    const rootIds: string[] = await this.#scope.roots().pluck('r.id');
    const own = new Set(rootIds);
    const isOwn = (ref: RunRef) => own.has(this.#view.at(ref).root.id);
    const entries = new Set(rootIds.flatMap(id => this.#view.entriesOf(id)));
    return [...entries].flatMap(entry => {
      const { id, cluster, mapped } = entry;
      const objects = contestedIn(this.#view, entry).filter(({ rootId }) => own.has(rootId));
      const contested = new Set(objects.map(({ object }) => object)).size || undefined;
      const at = ({ root, environment, workspace }: RunRef, provider?: string) =>
        ({
          id,
          cluster,
          root,
          environment,
          workspace,
          provider,
          contested,
        }) satisfies EntityCluster;
      return [
        ...mapped.madeBy.filter(isOwn).map(maker => at(maker)),
        ...mapped.usedBy
          .filter(isOwn)
          .flatMap(user => user.uses.map(use => at(user, use.provider))),
      ];
    });
  }

  async #rowsOf(entries: Entry[]): Promise<ClusterRow[]> {
    const ids = entries.flatMap(({ worst }) => worst?.id ?? []);
    const findings = await loadFindings(this.#scope, ids);
    const rows = entries.map(async ({ id, cluster, mapped, teams, worst, stale }) => {
      const finding = findings.find(row => row.id === worst?.id);
      return {
        id,
        cluster,
        madeBy: await Promise.all(
          mapped.madeBy.slice(0, most.makers).map(async ref => ({
            ...this.#view.rowOf(ref),
            namedWith: await this.#namedWith(ref, cluster),
          })),
        ),
        makers: mapped.madeBy.length,
        users: mapped.usedBy.length,
        teams,
        worst: finding && findingRowOf(finding),
        contested: mapped.contested.length,
        stale,
      };
    });
    return Promise.all(rows);
  }

  async #namedWith(
    ref: RunRef,
    cluster: Cluster,
    origins?: string[],
  ): Promise<string[] | undefined> {
    const { root, run } = this.#view.at(ref);
    const files = filesBehind({ origins, quoted: quotedFor(run, cluster) });
    const others = await this.#hidden.othersBehind(root.slug, root.path, files);
    return others.length > 0 ? others : undefined;
  }

  /** A page of runs, by entity and root. */
  async #runs<Ref extends RunRef, More>(
    refs: Ref[],
    paging: Paging,
    more: (ref: Ref) => More | Promise<More>,
  ): Promise<Page<RunRow & More>> {
    const isAsked = await this.#askedRoots();
    const asked = refs.flatMap(ref => {
      const { id } = this.#view.at(ref).root;
      const text = this.#textOf(ref);
      return isAsked(id) && this.#hasText(text.toLowerCase()) ? { ref, text } : [];
    });
    asked.sort((a, b) => compareText(a.text, b.text));
    const { items, total } = pageOf(asked, paging);
    const rows = items.map(async ({ ref }) => ({ ...this.#view.rowOf(ref), ...(await more(ref)) }));
    return { items: await Promise.all(rows), total };
  }

  /** What a row shows of a run, in the order by which rows are sorted. */
  #textOf(ref: RunRef): string {
    const { entityRef = '~', repository, owner } = this.#view.at(ref).root.ownership;
    return [entityRef, repository, ref.root, ref.environment, ref.workspace, owner].join(' ');
  }

  async #askedRoots(): Promise<(rootId: string) => boolean> {
    const { entity, owner, system } = this.#scope.filter;
    if (!entity?.length && !owner?.length && !system?.length) return () => true;
    const ids = new Set<string>(await this.#scope.roots().pluck('r.id'));
    return id => ids.has(id);
  }

  #hasText(text: string): boolean {
    return text.includes(this.#scope.filter.text?.trim().toLowerCase() ?? '');
  }
}

function compareText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

function rankOf({ worst }: Entry): number {
  return worst?.priority ?? Number.MAX_SAFE_INTEGER;
}

function pageOf<Item>(all: Item[], { offset = 0, limit = defaultLimit }: Paging): Page<Item> {
  return { items: all.slice(offset, offset + limit), total: all.length };
}
