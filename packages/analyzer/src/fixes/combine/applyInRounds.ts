import type { Finding, Report } from '@kube-provider-audit/report';
import { relativeTo } from '../../paths';
import type { Snapshot } from '../../snapshot';
import { harmedRoot, objectors, pinnedUnasked } from './otherRoots';
import { byFile, diffOf, patchesOf, thoseApart, type Patch } from './Patch';
import { PatchedFiles, type PatchedFile } from './PatchedFiles';

/** What {@link combinePatches} worked out. Paths are from the snapshot's top, except in `diff`. @public */
export interface CombinedPatches {
  files: ReadonlyMap<string, PatchedFile>;
  /** For each patch that was applied, the findings that it mends. */
  applied: Finding[][];
  /**
   * The wanted findings that remain. `reason` says, as a clause, why one's patch was not applied.
   * `objector` is the root that the reason names, which the patch does not suit.
   */
  left: { finding: Finding; reason?: string; objector?: string }[];
  /** All of it for `git apply` in the scanned folder. It shows no line that a patch withholds. */
  diff: string;
}

interface Objection {
  reason: string;
  objector?: string;
}

interface Fixing {
  /** Judges every root that reads a file which may be patched. */
  scan(snapshot: Snapshot): Report;
  wanted(finding: Finding): boolean;
  mayChange(path: string): boolean;
  folder: string;
}

/**
 * Patches that lie apart are applied together. The others wait for the next round's scan, which
 * writes them anew for the changed text.
 */
export async function applyInRounds(snapshot: Snapshot, fixing: Fixing): Promise<CombinedPatches> {
  const { scan, wanted, folder } = fixing;
  let current = new PatchedFiles(snapshot);
  let report = scan(snapshot);
  const applied: Finding[][] = [];
  const reasons = new Map<string, Objection>();
  const settle = ({ findings }: Patch, objection: Objection) =>
    findings.forEach(({ fingerprint }) => reasons.set(fingerprint, objection));
  let diff = '';
  let limit = Infinity;

  for (;;) {
    const objectionTo = objections(report, fixing);
    const open = patchesOf(
      report.findings.filter(
        finding => finding.fix.patch && wanted(finding) && !reasons.has(finding.fingerprint),
      ),
    );
    const round = thoseApart(
      open.filter(patch => !objectionTo(patch)),
      limit,
    );
    if (round.length === 0) {
      for (const patch of open) settle(patch, objectionTo(patch)!);
      break;
    }

    const next = await current.with(round);
    if ('breaking' in next) {
      for (const patch of next.breaking)
        settle(patch, { reason: "Terraform's grammar rejects the result" });
      continue;
    }
    const after = scan(next.snapshot);
    const meant = round.flatMap(({ findings }) => findings);
    const harmed = harmedRoot(report, after, meant);
    const pinned = pinnedUnasked(report, after, meant);
    if (harmed !== undefined || pinned !== undefined) {
      const harm =
        harmed === undefined
          ? `would also pin the root ${pinned}`
          : `causes a fault in the root ${harmed}`;
      if (round.length === 1)
        settle(round[0], { reason: `its patch ${harm}`, objector: harmed ?? pinned });
      limit = Math.ceil(round.length / 2);
      continue;
    }

    for (const patch of round) {
      settle(patch, { reason: 'it remains after its patch' });
      applied.push(patch.findings);
    }
    for (const [path, own] of byFile(round)) diff += diffOf(path, own, relativeTo(folder, path));
    [current, report, limit] = [next, after, limit * 2];
  }

  const left = report.findings
    .filter(wanted)
    .map(finding => ({ finding, ...reasons.get(finding.fingerprint) }));
  return { files: current.files, applied, left, diff };
}

/** Gives why a patch may not be applied to the files as they are now. */
function objections(
  report: Report,
  { mayChange }: Fixing,
): (patch: Patch) => Objection | undefined {
  const objectorTo = objectors(report.findings);
  return ({ changes, findings: [finding] }) => {
    if (!changes.every(({ path }) => mayChange(path))) {
      return { reason: 'its patch changes a file outside the paths that were given' };
    }
    const objector = objectorTo(finding);
    if (!objector) return undefined;
    return {
      reason: `the root ${objector} shares that code, and cannot take the same patch`,
      objector,
    };
  };
}
