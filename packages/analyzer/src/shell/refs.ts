import type { Gap, Text } from './text';

/** The scanned code is on its way to these. */
const mainLine =
  /^((refs\/(heads|tags|remotes\/origin)|origin|refs)\/)?(main|master|trunk|(\w+_)?HEAD)$|^refs\/(pull|merge-requests)\//;
/** The ref that starts a run, or that is chosen by whoever starts it. */
const startOfRun =
  /^(github\.|inputs\.|the (branch|tag|pull request)|\$(\d|(GITHUB|CI_(COMMIT|MERGE_REQUEST|DEFAULT)|BITBUCKET)_))|(build.source(branch|version)|system.pullrequest)/i;

function standInFor({ label, byDefault }: Gap): string {
  return byDefault || (startOfRun.test(label) ? 'HEAD' : '?');
}

/**
 * Whether the ref is taken for the scanned commit. Any other has code and values that were not read,
 * also one that a variable of the CI system or a command gives.
 */
export function isScannedRef({ parts }: Text): boolean {
  const ref = parts.map(part => (typeof part === 'string' ? part : standInFor(part))).join('');
  return ref === '' || mainLine.test(ref);
}
