import { ConflictError, NotFoundError } from '@backstage/errors';
import type { ClusterRef, Ownership, RunRow } from '@kube-provider-audit/plugin-common';
import {
  describeCluster,
  impactOf,
  keyOfRun,
  mapClusters,
  mayBeSameCluster,
} from '@kube-provider-audit/report';
import type {
  Cluster,
  ClusterMap,
  Impact,
  MappedCluster,
  RepositoryRuns,
  Run,
  RunRef,
} from '@kube-provider-audit/report';
import type { FindingRecord, StoredRun } from '../database/tables';
import { fitsId, idsOf } from './clusterIds';

/** A root that the viewer may see, with what they may know of its runs. */
export interface MappedRoot {
  id: string;
  repositoryId: string;
  slug: string;
  path: string;
  ownership: Ownership;
  branch?: string;
  stale: boolean;
  runs: StoredRun[];
}

export type MappedFinding = Pick<
  FindingRecord,
  'id' | 'root_id' | 'priority' | 'provider_address' | 'environments'
>;

/** What a list shows of a cluster, worked out once. */
export interface Entry extends ClusterRef {
  mapped: MappedCluster;
  rootIds: string[];
  teams: string[];
  worst?: MappedFinding;
  stale: boolean;
  /** In lower case. */
  text: string;
}

const maxListedNamesakes = 20;

/** The map sorts by it, and an id differs from one installation to the next. */
function repositoryKeyOf({ ownership, branch = '', repositoryId }: MappedRoot): string {
  return `${ownership.repository} ${branch} ${repositoryId}`;
}

/** The cluster map of the roots that one viewer may see. */
export class MapView {
  readonly roots: Map<string, MappedRoot>;
  readonly map: ClusterMap;
  readonly entries: Entry[];
  readonly #repositories: RepositoryRuns[];
  readonly #runs = new Map<string, { root: MappedRoot; run: StoredRun }>();
  readonly #impacts = new Map<Entry, Impact>();
  #byRoot?: Map<string, { entry: Entry }[]>;

  /** Of the open findings, it keeps only each cluster's worst. */
  constructor(roots: MappedRoot[], open: MappedFinding[]) {
    this.roots = new Map(roots.map(root => [root.id, root]));
    this.#repositories = roots.map(root => ({
      repository: repositoryKeyOf(root),
      runs: root.runs,
    }));
    for (const root of roots) {
      for (const run of root.runs)
        this.#runs.set(keyOfRun({ ...run, repository: repositoryKeyOf(root) }), { root, run });
    }
    this.map = mapClusters(this.#repositories);
    const byRoot = Map.groupBy(open, finding => finding.root_id);
    this.entries = [...idsOf(this.map.clusters)].map(([mapped, id]) =>
      this.#entryOf(mapped, id, byRoot),
    );
  }

  /** The cluster with this id or name. It throws unless there is exactly one. */
  find(idOrName: string): Entry {
    const exact = this.entries.filter(({ id }) => id === idOrName);
    const found = exact.length
      ? exact
      : this.entries.filter(
          ({ cluster }) => cluster.name === idOrName || fitsId(cluster, idOrName),
        );
    if (found.length === 1) return found[0];
    if (found.length === 0) throw new NotFoundError(`The map has no cluster '${idOrName}'`);
    const listed = found
      .slice(0, maxListedNamesakes)
      .map(({ id, cluster }) => `${id} is ${describeCluster(cluster, { wholeScope: true })}`);
    throw new ConflictError(
      `${found.length} clusters fit '${idOrName}'. Ask for one by its id: ${listed.join('; ')}`,
    );
  }

  /** Undefined unless exactly one cluster of the map can be this one. */
  entryFor(cluster: Cluster): Entry | undefined {
    const fitting = this.entries.filter(entry => mayBeSameCluster(entry.cluster, cluster));
    return fitting.length === 1 ? fitting[0] : undefined;
  }

  /** The clusters that a root makes or calls. */
  entriesOf(rootId: string): Entry[] {
    this.#byRoot ??= Map.groupBy(
      this.entries.flatMap(entry => entry.rootIds.map(id => ({ id, entry }))),
      ({ id }) => id,
    );
    return (this.#byRoot.get(rootId) ?? []).map(({ entry }) => entry);
  }

  at(ref: RunRef): { root: MappedRoot; run: StoredRun } {
    return this.#runs.get(keyOfRun(ref))!;
  }

  rowOf(ref: RunRef): RunRow {
    const { root, run } = this.at(ref);
    return runRowOf(root, run);
  }

  impactOf(entry: Entry): Impact {
    const impact = this.#impacts.get(entry) ?? impactOf(entry.mapped, this.#repositories);
    this.#impacts.set(entry, impact);
    return impact;
  }

  #entryOf(mapped: MappedCluster, id: string, open: Map<string, MappedFinding[]>): Entry {
    const { kind, name, scope, madeBy, usedBy } = mapped;
    const cluster = { kind, name, scope };
    const roots = [...madeBy, ...usedBy].map(ref => this.at(ref).root);
    const owners = roots.flatMap(({ ownership }) => ownership.owner ?? []);
    const teams = mostFirst(owners, owner => owner).map(([owner]) => owner);
    const findingsOf = (ref: RunRef, providers: (string | null)[]) =>
      (open.get(this.at(ref).root.id) ?? []).filter(finding => isOf(finding, ref, providers));
    const findings = [
      ...madeBy.flatMap(ref => findingsOf(ref, [null])),
      ...usedBy.flatMap(user =>
        findingsOf(
          user,
          user.uses.map(use => use.provider),
        ),
      ),
    ];
    const words = [
      describeCluster(cluster, { wholeScope: true }),
      ...teams,
      ...new Set(roots.flatMap(({ ownership }) => ownership.entityRef ?? [])),
    ];
    return {
      id,
      cluster,
      mapped,
      teams,
      rootIds: [...new Set(roots.map(root => root.id))],
      worst: findings.sort((a, b) => a.priority - b.priority || (a.id < b.id ? -1 : 1))[0],
      stale: roots.some(root => root.stale),
      text: words.join('\n').toLowerCase(),
    };
  }
}

function isOf(finding: MappedFinding, { environment }: RunRef, providers: (string | null)[]) {
  const { provider_address: provider, environments } = finding;
  return (
    providers.includes(provider) &&
    (!environments || !environment || JSON.parse(environments).includes(environment))
  );
}

export function runRowOf(
  { ownership, path, branch, stale }: MappedRoot,
  { environment, workspace, source }: Pick<Run, 'environment' | 'workspace' | 'source'>,
): RunRow {
  return { ...ownership, root: path, environment, workspace, branch, source, stale };
}

/** Groups, the largest first. */
export function mostFirst<Item, Key>(items: Item[], keyOf: (item: Item) => Key): [Key, Item[]][] {
  return [...Map.groupBy(items, keyOf)].sort(([, a], [, b]) => b.length - a.length);
}
