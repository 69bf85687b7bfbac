import { randomInt } from 'node:crypto';
import type { Knex } from 'knex';
import { folderOf } from '@kube-provider-audit/analyzer';
import { concerns } from '@kube-provider-audit/report';
import type {
  Cluster,
  CodeFile,
  Provider,
  Report,
  Run,
  StateOutput,
  Use,
} from '@kube-provider-audit/report';
import { digest } from '../digest';
import { among, insertAll } from './sql';
import { repositories, rootIdsOf, runs } from './tables';
import type { RootRecord, RunsRecord, StoredRun } from './tables';

/** One root's runs in the scan before and in this one. */
export interface RunChange {
  root: RootRecord;
  before: StoredRun[];
  after: StoredRun[];
}

/** A new stamp tells every replica that its cluster map is behind on this repository. */
export const newMapStamp = () => ({ map_stamp: randomInt(1, 2 ** 30) });

export async function stampMap(trx: Knex, repositoryId: string): Promise<void> {
  await repositories(trx).where({ id: repositoryId }).update(newMapStamp());
}

/** Stores a scan's runs. A root that it could not read keeps the clusters that it had, as stale. */
export async function storeRuns(
  trx: Knex,
  repositoryId: string,
  roots: Map<string, RootRecord>,
  report: Report,
): Promise<RunChange[]> {
  const rows = await runs(trx).whereIn('root_id', rootIdsOf(trx, repositoryId));
  const stored = new Map(rows.map(row => [row.root_id, row]));
  const byRoot = Map.groupBy(withOrigins(report), ({ root }) => root);
  const unreadByRoot = Map.groupBy(report.unread ?? [], each => (each.below ? null : each.root));
  const written: RunsRecord[] = [];
  const gone: string[] = [];
  const changes: RunChange[] = [];

  for (const root of roots.values()) {
    const old = stored.get(root.id);
    const after = byRoot.get(root.path) ?? [];
    const body = JSON.stringify(after);
    const unread = [
      ...(unreadByRoot.get(root.path) ?? []),
      ...(unreadByRoot.get(null) ?? []).filter(each =>
        concerns(each, { root: root.path, address: '', pipelines: [] }),
      ),
    ].map(each => ({
      ...each,
      key: digest(each.code, each.onlyLostRuns ? each.id : each.module, each.provider),
    }));
    const row = {
      root_id: root.id,
      digest: digest(body),
      unread: unread.map(({ key }) => key).join(),
      body,
    };
    if (old?.digest === row.digest && old.unread === row.unread && !old.stale) continue;

    const before: StoredRun[] = JSON.parse(old?.body ?? '[]');
    const hides = ({ key, onlyLostRuns }: (typeof unread)[number]) =>
      !old!.unread.includes(key) &&
      (!onlyLostRuns || (after.length > 0 && shownByFiles(after) < shownByFiles(before)));
    if (old && unread.some(hides) && placed(after) < placed(before)) {
      written.push({ ...old, stale: true });
    } else if (after.length > 0) {
      written.push({ ...row, stale: false });
      if (old) changes.push({ root, before, after });
    } else if (old) gone.push(root.id);
  }
  await insertAll(trx, 'runs', written, 'root_id');
  if (gone.length > 0)
    await runs(trx)
      .where(among(trx, 'root_id', gone))
      .delete();
  return changes;
}

/** The files outside its root from which a run takes a cluster's name or scope. */
export function quotedFor({ quotes = [] }: Run, { name, scope }: Cluster): CodeFile[] {
  const texts = [name, ...Object.values(scope)];
  return quotes.flatMap(({ text, ...file }) => (texts.includes(text) ? file : []));
}

/** How many of these runs a file shows. */
function shownByFiles(all: Run[]): number {
  return all.filter(({ evidence }) => evidence.length > 0).length;
}

/** How many places on the map these runs have. */
function placed(all: Run[]): number {
  const isPlaced = ({ cluster, through, verdict }: Use) =>
    cluster?.name ?? through ?? (verdict === 'default-kubeconfig' || verdict === 'ambient');
  return all.flatMap(run => [...run.makes.filter(({ name }) => name), ...run.uses.filter(isPlaced)])
    .length;
}

/** Notes where, outside its root, each cluster's name comes from, since not every viewer may see there. */
function withOrigins(report: Report): StoredRun[] {
  const keepers = Map.groupBy(report.runs, ({ state }) => state);
  const blocks = Map.groupBy(report.providers, ({ root, address }) => `${root}\n${address}`);
  const keepersBehind = (through?: StateOutput, seen = new Set<Run>()): string[] =>
    (through ? (keepers.get(through.state) ?? []) : []).flatMap(keeper => {
      if (seen.has(keeper)) return [];
      const next = keeper.outputs?.[through?.output ?? '']?.through;
      return [keeper.root, ...keepersBehind(next, seen.add(keeper))];
    });
  const noted = <Part extends Pick<Use, 'cluster' | 'through'>>(
    part: Part,
    at: Provider[] = [],
  ) => {
    const files = at.filter(({ root, location }) => folderOf(location.file) !== root);
    const paths = [...files.map(({ location }) => location.file), ...keepersBehind(part.through)];
    return paths.length > 0 ? { ...part, origins: [...new Set(paths)] } : part;
  };
  // The order of the first two keys lets a query find the run that keeps a state.
  return report.runs.map(({ state, reads, ...run }) => ({
    state,
    reads,
    ...run,
    uses: run.uses.map(use => noted(use, blocks.get(`${run.root}\n${use.provider}`))),
    outputs:
      run.outputs &&
      Object.fromEntries(Object.entries(run.outputs).map(([name, each]) => [name, noted(each)])),
  }));
}
