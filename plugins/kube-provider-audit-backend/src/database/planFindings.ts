import type { Knex } from 'knex';
import type { PlanUpload } from '@kube-provider-audit/plugin-common';
import { StoredFindings } from '@kube-provider-audit/report';
import type { Finding } from '@kube-provider-audit/report';
import { rankOf } from './findingColumns';
import { aliases, plans } from './tables';

/** A finding that stands now. */
export interface Candidate {
  finding: Finding;
  /** Null if the source shows it. */
  uploadedAt: string | null;
  /** The source's own version, which comes back when no plan confirms it any more. */
  unconfirmed?: Finding;
  /** It lies behind something that the last scan could not read. */
  stale?: boolean;
}

/** The source's findings with what the counted plans say of them, and then those that only a plan shows. */
export async function withPlans(
  trx: Knex,
  repositoryId: string,
  fromSource: Candidate[],
): Promise<Candidate[]> {
  const planned = await planFindings(trx, repositoryId);
  // Of several with one fingerprint, the last is kept.
  const worstLast = planned.map(({ finding }) => finding).reverse();
  const proofsByRoot = new Map(
    [...Map.groupBy(worstLast, ({ root }) => root)].map(([root, all]) => [
      root,
      new StoredFindings(all),
    ]),
  );
  const confirming = new Set<string>();
  const confirmed = fromSource.map(candidate => {
    const proofs = proofsByRoot.get(candidate.finding.root)?.continuedBy(candidate.finding) ?? [];
    for (const { fingerprint } of proofs) confirming.add(fingerprint);
    const [worst] = proofs.sort((a, b) => rankOf(a) - rankOf(b));
    return worst ? confirmedBy(worst, candidate) : candidate;
  });
  return [...confirmed, ...planned.filter(({ finding }) => !confirming.has(finding.fingerprint))];
}

/** As in the CLI, it gains what the plan says. Its place, fix and waiver follow the source. */
function confirmedBy(proof: Finding, candidate: Candidate): Candidate {
  const { finding } = candidate;
  const gained = {
    severity: rankOf(proof) < rankOf(finding) ? proof.severity : finding.severity,
    message: proof.message,
    wordedFor: proof.wordedFor,
    wordings: proof.wordings,
    affects: [...new Set([...finding.affects, ...proof.affects])],
    fromPlan: true,
  };
  return { ...candidate, finding: { ...finding, ...gained }, unconfirmed: finding };
}

/** The worst first, since the plans of several environments can show one finding. */
async function planFindings(trx: Knex, repositoryId: string): Promise<Candidate[]> {
  const counted = await plans(trx)
    .where({ repository_id: repositoryId, counted: true })
    // An alias that is not confirmed may be another branch.
    .whereNotExists(
      aliases(trx).where('aliases.id', trx.ref('plans.spelling_id')).where({ confirmed: false }),
    )
    .orderBy([{ column: 'uploaded_at', order: 'desc' }, 'id']);
  const planned = counted.flatMap(({ body, uploaded_at: uploadedAt }) => {
    const plan: PlanUpload = JSON.parse(body);
    return plan.findings.map(finding => ({ finding: { ...finding, fromPlan: true }, uploadedAt }));
  });
  return planned.sort((a, b) => rankOf(a.finding) - rankOf(b.finding));
}
