import type { Knex } from 'knex';
import { isWithin, joinPath, planRules } from '@kube-provider-audit/analyzer';
import type { PlanUpload } from '@kube-provider-audit/plugin-common';
import type { Finding } from '@kube-provider-audit/report';
import { digest } from '../digest';
import { searchableOf } from './findingColumns';
import { among, amongRows, insertAll } from './sql';
import { findingIdOf, findings, plans, providerIdOf, rootIdOf, roots } from './tables';
import type { FindingRecord, MoveRecord, PlanRecord, RootRecord, RunsRecord } from './tables';

interface Details {
  fingerprint: string;
  text: string;
  body: string;
  source_body: string | null;
}

/** All that is stored of one root. */
export interface RootHistory {
  root: RootRecord;
  providers: { position: number; body: string }[];
  runs: RunsRecord[];
  moves: MoveRecord[];
  plans: PlanRecord[];
  findings: (FindingRecord & { details: Details })[];
}

/** The roots must be of one repository. */
export async function readHistories(trx: Knex, some: RootRecord[]): Promise<RootHistory[]> {
  if (some.length === 0) return [];
  const ids = some.map(({ id }) => id);
  const rowsOf = (table: string) => trx(table).where(among(trx, 'root_id', ids));
  const byRoot = async (table: string) => Map.groupBy(await rowsOf(table), row => row.root_id);
  const [providers, runs, moves] = [
    await byRoot('providers'),
    await byRoot('runs'),
    await byRoot('moves'),
  ];
  const found = await byRoot('findings');
  const detailRows = await trx('finding_details').whereIn(
    'finding_id',
    rowsOf('findings').select('id'),
  );
  const details = new Map(detailRows.map(({ finding_id: id, ...rest }) => [id, rest]));
  const uploads = await plans(trx).where({ repository_id: some[0].repository_id });
  const plansByPath = Map.groupBy(uploads, plan => plan.root);
  return some.map(root => ({
    root,
    providers: providers.get(root.id) ?? [],
    runs: runs.get(root.id) ?? [],
    moves: moves.get(root.id) ?? [],
    plans: plansByPath.get(root.path) ?? [],
    findings: (found.get(root.id) ?? []).map(row => ({ ...row, details: details.get(row.id) })),
  }));
}

export async function deleteHistories(trx: Knex, histories: RootHistory[]): Promise<void> {
  await roots(trx)
    .where(
      amongRows(
        trx,
        histories.map(({ root }) => root),
      ),
    )
    .delete();
  await plans(trx)
    .where(
      amongRows(
        trx,
        histories.flatMap(history => history.plans),
      ),
    )
    .delete();
}

/** Stores them in a repository. Of a root that it has already, only the findings and plans are taken. */
export async function writeHistories(
  trx: Knex,
  histories: RootHistory[],
  to: string,
): Promise<void> {
  const there = new Set(await roots(trx).where({ repository_id: to }).pluck('path'));
  const placed = histories.map(history => ({ ...history, id: rootIdOf(to, history.root.path) }));
  const added = placed.filter(({ root }) => !there.has(root.path));
  const copy = <Table extends 'providers' | 'runs' | 'moves'>(
    table: Table,
    keysOf: (row: RootHistory[Table][number], rootId: string) => object,
  ) =>
    insertAll(
      trx,
      table,
      added.flatMap(each =>
        each[table].map(row => ({ ...row, root_id: each.id, ...keysOf(row, each.id) })),
      ),
    );
  await insertAll(
    trx,
    'roots',
    added.map(({ root, id }) => ({ ...root, id, repository_id: to })),
  );
  await copy('providers', ({ position }, rootId) => ({ id: providerIdOf(rootId, position) }));
  await copy('moves', ({ id }, rootId) => ({ id: digest(rootId, id) }));
  await copy('runs', () => ({}));

  const uploads = placed.flatMap(history => history.plans);
  const planRows = uploads.map(plan => ({ ...plan, repository_id: to, id: digest(to, plan.body) }));
  await insertAll(trx, 'plans', [...new Map(planRows.map(row => [row.id, row])).values()], 'id');
  await writeFindings(
    trx,
    placed.flatMap(each =>
      each.findings.map(row => ({
        ...row,
        id: findingIdOf(to, row.details.fingerprint),
        root_id: each.id,
      })),
    ),
  );
}

/** A finding that is there already keeps its state, and the earlier of the two dates. */
async function writeFindings(trx: Knex, all: RootHistory['findings']): Promise<void> {
  const existing = await findings(trx).where(
    among(
      trx,
      'id',
      all.map(({ id }) => id),
    ),
  );
  const there = new Map(existing.map(row => [row.id, row]));
  const rows = all.flatMap(({ details: _, ...row }) => {
    const twin = there.get(row.id);
    if (!twin) return row;
    return row.first_seen < twin.first_seen ? { ...twin, first_seen: row.first_seen } : [];
  });
  await insertAll(trx, 'findings', rows, 'id');
  await insertAll(
    trx,
    'finding_details',
    all.flatMap(({ id, details }) => (there.has(id) ? [] : { ...details, finding_id: id })),
  );
}

/** A fingerprint takes in the root's path, so a finding whose root has moved is known by this alias. */
export function aliasAfterMove({ root, rule, address, provider, environment }: Finding): string {
  return digest('moved', root, rule, address, provider, environment);
}

/** Where a path lies once the folder `from` is called `to`. */
export function movedPath(path: string, from: string, to: string): string {
  if (!isWithin(from, path)) return path;
  return joinPath(to, from === '.' ? path : path.slice(from.length + 1) || '.') ?? path;
}

/** The history of the same root at another path. */
export function movedTo(history: RootHistory, path: string): RootHistory {
  const from = history.root.path;
  if (path === from) return history;
  const read = (body: string) =>
    JSON.parse(body, function rename(this: { module?: string }, key, value) {
      if (key === 'root' && value === from) return path;
      if (key === 'patch') return undefined;
      return key === 'file' && !this.module ? movedPath(value, from, path) : value;
    });
  const moved = <Row extends { body: string }>(row: Row) => ({
    ...row,
    body: JSON.stringify(read(row.body)),
  });
  const known = (finding: Finding) => ({
    ...finding,
    aliases: [...(finding.aliases ?? []), aliasAfterMove(finding)],
  });
  return {
    root: { ...history.root, path },
    providers: history.providers.map(moved),
    runs: history.runs.map(row => ({ ...moved(row), digest: '' })),
    moves: history.moves,
    plans: history.plans.map(row => {
      const plan: PlanUpload = read(row.body);
      // The others confirm findings of the source, by fingerprints that these no longer have.
      const own = plan.findings.filter(({ rule }) => planRules.some(each => each === rule));
      return { ...row, root: path, body: JSON.stringify({ ...plan, findings: own.map(known) }) };
    }),
    findings: history.findings.map(({ details: { body, source_body: source }, ...row }) => {
      const finding = known(read(body));
      const sourceBody = source && JSON.stringify(known(read(source)));
      const details = {
        ...searchableOf(finding),
        body: JSON.stringify(finding),
        source_body: sourceBody,
      };
      return { ...row, digest: '', details };
    }),
  };
}
