import { posix } from 'node:path';
import { stageOf, type Finding, type Report } from '@kube-provider-audit/report';

function keyOf({ root, environment, rule, address, severity, location }: Finding): string {
  const file = posix.basename(location.file);
  return JSON.stringify([stageOf(root), environment, rule, address, severity, file]);
}

/** The findings of the roots that only this report has. */
function findingsOnlyIn({ findings }: Report, other: Report): Finding[] {
  const shared = new Set(other.roots.map(({ path }) => path));
  return findings.filter(({ root, waiver }) => !shared.has(root) && !waiver);
}

/**
 * The fingerprints of the findings that came along with a renamed folder. Each finding of a root that
 * is gone stands for one like it in a new root, unless the folder now speaks of another stage.
 */
export function carriedOver(before: Report, now: Report): Set<string> {
  const left = new Map<string, number>();
  const count = (finding: Finding, step: number) => {
    const key = keyOf(finding);
    return left.set(key, (left.get(key) ?? 0) + step).get(key)!;
  };
  for (const finding of findingsOnlyIn(before, now)) count(finding, 1);
  const carried = findingsOnlyIn(now, before).filter(finding => count(finding, -1) >= 0);
  return new Set(carried.map(({ fingerprint }) => fingerprint));
}
