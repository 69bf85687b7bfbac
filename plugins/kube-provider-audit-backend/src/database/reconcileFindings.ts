import type { Knex } from 'knex';
import { couldHaveSeen, StoredFindings } from '@kube-provider-audit/report';
import type { Finding, Provider, Report } from '@kube-provider-audit/report';
import { digest } from '../digest';
import { datestamp, timestamp } from '../units';
import { columnsOf, providerFinder, rankOf, searchableOf } from './findingColumns';
import { withPlans } from './planFindings';
import type { Candidate } from './planFindings';
import { aliasAfterMove } from './RootHistory';
import { amongRows, insertAll } from './sql';
import { findingIdOf, findings, rootIdsOf } from './tables';
import type { FindingRecord, RootRecord } from './tables';

export interface Opened {
  finding: Finding;
  root: RootRecord;
}

interface Reconciliation {
  repositoryId: string;
  /** By path. A finding in any other root is not stored. */
  roots: Map<string, RootRecord>;
  providers: readonly Provider[];
  /** What a scan found. Without it, the last scan's findings stand. */
  scan?: { report: Pick<Report, 'findings' | 'unread' | 'runs'>; previousAt: string | null };
}

/** A stored finding, as the source showed it. */
type Stored = FindingRecord & { fingerprint: string; finding: Finding };

/**
 * Makes a repository's stored findings those of its source and its counted plans. What is gone is
 * kept as resolved. It gives those that have newly come to need attention.
 */
export async function reconcileFindings(trx: Knex, job: Reconciliation): Promise<Opened[]> {
  const { repositoryId, roots, scan } = job;
  const now = timestamp();
  const stored = await readStored(trx, repositoryId);
  const earlierOf = matcherOf(stored);
  const providerOf = providerFinder(job.providers);
  const candidates = await withPlans(trx, repositoryId, fromSource(stored, scan?.report));

  const seen = new Set<string>();
  const continued = new Set<string>();
  const changed: FindingRecord[] = [];
  const details: object[] = [];
  const opened: Opened[] = [];
  for (const [position, candidate] of candidates.entries()) {
    const { finding, uploadedAt, unconfirmed, stale = false } = candidate;
    const id = findingIdOf(repositoryId, finding.fingerprint);
    const root = roots.get(finding.root);
    if (!root || root.removed || seen.has(id)) continue;
    const earlier = earlierOf(candidate);
    // A plan that only confirmed a fault of the source does not keep it open once that is mended.
    if (uploadedAt && earlier.some(row => !row.from_plan && uploadedAt <= (row.resolved_at ?? now)))
      continue;
    seen.add(id);
    for (const row of earlier) continued.add(row.id);

    const before = earlier.find(row => row.id === id);
    const body = JSON.stringify(finding);
    const sourceBody = unconfirmed ? JSON.stringify(unconfirmed) : null;
    const columns = columnsOf(finding, providerOf(finding));
    const row: FindingRecord = {
      ...columns,
      id,
      root_id: root.id,
      digest: digest(body, sourceBody, uploadedAt, columns, stale),
      position,
      stale,
      from_plan: uploadedAt !== null,
      first_seen: earlier.map(each => each.first_seen).sort()[0] ?? now,
      last_seen: stale ? (before?.last_seen ?? scan?.previousAt ?? now) : uploadedAt,
      resolved_at: null,
    };
    if (before?.digest !== row.digest)
      details.push({ finding_id: id, body, source_body: sourceBody, ...searchableOf(finding) });
    else if (before.state === row.state && before.position === position && earlier.length === 1)
      continue;
    changed.push(row);
    const isKnown = earlier.some(each => each.state === 'open' && rankOf(each) <= rankOf(row));
    if (!isKnown && row.state === 'open' && !row.example) opened.push({ finding, root });
  }

  await insertAll(trx, 'findings', changed, 'id');
  await insertAll(trx, 'finding_details', details, 'finding_id');
  const unseen = stored.filter(({ id }) => !seen.has(id));
  const withIds = (rows: Stored[]) => findings(trx).where(amongRows(trx, rows));
  // These live on under another fingerprint.
  const renamed = unseen.filter(({ id }) => continued.has(id));
  if (renamed.length > 0) await withIds(renamed).delete();
  const gone = unseen.filter(({ id, state }) => !continued.has(id) && state !== 'resolved');
  if (gone.length > 0) {
    await withIds(gone).update({
      state: 'resolved',
      stale: false,
      resolved_at: now,
      last_seen: trx.raw('coalesce(last_seen, ?)', [scan?.previousAt ?? now]),
    });
  }
  return opened;
}

/** The source's findings. One that a scan no longer finds is gone only if that scan could have seen it. */
function fromSource(
  stored: Stored[],
  report?: Pick<Report, 'findings' | 'unread' | 'runs'>,
): Candidate[] {
  const standing = stored.filter(row => row.state !== 'resolved' && !row.from_plan);
  if (!report)
    return standing.map(({ finding, stale }) => ({ finding, uploadedAt: null, stale: !!stale }));

  const earlierOf = matcherOf(standing);
  const foundAgain = new Set(
    report.findings.flatMap(finding => earlierOf({ finding, uploadedAt: null })),
  );
  const unseen = standing.filter(
    row => !foundAgain.has(row) && !couldHaveSeen(report, row.finding),
  );
  return [
    ...report.findings.map(finding => ({ finding, uploadedAt: null })),
    ...unseen.map(row => ({ finding: waivedToday(row.finding), uploadedAt: null, stale: true })),
  ];
}

function waivedToday(finding: Finding): Finding {
  const expires = finding.waiver?.expires;
  return expires && expires < datestamp() ? { ...finding, waiver: undefined } : finding;
}

/** Finds the stored findings that one continues. */
function matcherOf(stored: Stored[]): (candidate: Candidate) => Stored[] {
  const matcher = new StoredFindings(stored);
  const byAlias = Map.groupBy(
    stored.flatMap(row => (row.finding.aliases ?? []).map(alias => ({ alias, row }))),
    ({ alias }) => alias,
  );
  return ({ finding, uploadedAt, stale }) => {
    const own = matcher.continuedBy(stale ? { fingerprint: finding.fingerprint } : finding);
    // A plan may be older than the fingerprint that its finding has now.
    const renamed = (uploadedAt && byAlias.get(finding.fingerprint)) || [];
    const moved = (byAlias.size > 0 && byAlias.get(aliasAfterMove(finding))) || [];
    const others = [...renamed.filter(({ row }) => !row.from_plan), ...moved];
    return [...new Set([...own, ...others.map(({ row }) => row)])];
  };
}

async function readStored(trx: Knex, repositoryId: string): Promise<Stored[]> {
  const rows: (Omit<Stored, 'finding'> & { body: string })[] = await trx('findings')
    .join('finding_details', 'finding_id', 'findings.id')
    .whereIn('root_id', rootIdsOf(trx, repositoryId))
    .orderBy('position')
    .select('findings.*', 'fingerprint', trx.raw('coalesce(source_body, body) as body'));
  return rows.map(({ body, ...row }) => ({ ...row, finding: JSON.parse(body) }));
}
