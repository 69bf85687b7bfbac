import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { Analysis } from '@kube-provider-audit/analyzer';
import {
  severities,
  StoredFindings,
  type Finding,
  type FindingToMatch,
  type Report,
} from '@kube-provider-audit/report';
import { mebibyte, readText } from '../files/readInput';
import type { Target } from '../input/target';
import { warn } from '../terminal/output';
import { printableJson } from '../terminal/printable';
import { UsageError } from '../UsageError';

const baselineVersion = 1;
const maxBaselineBytes = 256 * mebibyte;

type Entry = Pick<Finding, 'fingerprint' | 'severity' | 'environment' | 'waiver'> & {
  root?: unknown;
};

/** Whether a finding was accepted before. */
export type Baseline = (finding: FindingToMatch & Pick<Finding, 'severity' | 'rule'>) => boolean;

/**
 * A finding that has become worse, or has spread to another environment, is new. A waived one
 * stays out, so that it counts when its waiver ends.
 */
export function baselineOf(entries: readonly Entry[]): Baseline {
  const stored = new StoredFindings(entries.filter(({ waiver }) => !waiver));
  return finding =>
    stored
      .covering(finding)
      .some(({ severity }) => severities.indexOf(severity) <= severities.indexOf(finding.severity));
}

/** Sorted, with no line numbers and from the repository's top, so that it changes only when the findings do. */
export function baselineText({ findings }: Report, folder: string): string {
  const entries = findings
    .filter(({ waiver }) => !waiver)
    .map(({ root, environment, rule, address, severity, fingerprint }) => ({
      root: posix.join(folder, root),
      environment,
      rule,
      address,
      severity,
      fingerprint,
    }))
    .sort((a, b) => (JSON.stringify(a) < JSON.stringify(b) ? -1 : 1));
  return printableJson({ baselineVersion, folder: '.', findings: entries });
}

/**
 * Reads what `--write-baseline` wrote, or a report of `--format json`. It is read before the scan,
 * so that a wrong file is refused at once, and fitted to the scan afterwards.
 */
export async function readBaseline(
  file: string,
  target: Target,
): Promise<(analysis: Analysis) => Baseline> {
  const stored = parse(await readText(file, maxBaselineBytes), file);
  const entries = entriesOf(stored, file);
  const { folder, runs } = stored;
  const isOfOtherFolder = typeof folder === 'string' && folder !== '.' && folder !== target.folder;
  if (isOfOtherFolder || (folder === '.' && namesNoRootOf(entries, target))) {
    warn(
      `${file} was written for other roots than those under ${target.top}, so its findings may not match`,
    );
  }
  const baseline = baselineOf(entries);
  if (folder === '.' || runs !== undefined) return () => baseline;

  // A report without `runs` took its fingerprints from the folder that it scanned.
  return ({ fingerprintsFromFolder }) =>
    finding => {
      const [fingerprint, ...aliases] = fingerprintsFromFolder[finding.fingerprint];
      return baseline({ ...finding, fingerprint, aliases }) || baseline(finding);
    };
}

/** As in a copy of one folder, which has no `.git` above it to tell where the top was. */
function namesNoRootOf(entries: readonly Entry[], { top }: Target): boolean {
  return entries.length > 0 && !entries.some(({ root }) => existsSync(join(top, String(root))));
}

// No message here quotes the file, which may be a plan with secrets in it. Nor does one advise
// writing a damaged baseline anew, since that would accept every new finding too.

function parse(text: string, file: string): Record<string, unknown> {
  try {
    return Object(JSON.parse(text));
  } catch (error) {
    const conflict = /^<{7} /m.exec(text)?.index;
    const at = conflict ?? /position (\d+)/.exec(String(error))?.[1];
    const line = at === undefined ? '' : ` on line ${text.slice(0, Number(at)).split('\n').length}`;
    const cause = conflict === undefined ? 'it is not valid JSON' : 'it holds a merge conflict';
    throw new UsageError(
      `${file} is not a baseline, since ${text.trim() ? cause + line : 'it is empty'}: mend it, or restore it from git`,
    );
  }
}

function entriesOf(stored: Record<string, unknown>, file: string): Entry[] {
  const { findings } = stored;
  const version = stored.baselineVersion ?? stored.schemaVersion;
  if (typeof version === 'number' && version > baselineVersion) {
    throw new UsageError(
      `${file} is a baseline of version ${version}: upgrade kube-provider-audit`,
    );
  }
  if (version === undefined && findings === undefined) {
    throw new UsageError(`${file} is not a baseline: make one with --write-baseline`);
  }
  if (version !== baselineVersion) {
    throw new UsageError(`${file}: \`baselineVersion\` must be given, as the number 1`);
  }
  if (!Array.isArray(findings)) throw new UsageError(`${file}: \`findings\` must be a list`);
  findings.forEach((entry, index) => {
    const fault = faultOf(Object(entry));
    if (!fault) return;
    const { rule, root } = Object(entry);
    const name =
      typeof rule === 'string' && typeof root === 'string' ? ` (${rule} in ${root})` : '';
    throw new UsageError(`${file}: in entry ${index + 1} of \`findings\`${name}, ${fault}`);
  });
  return findings;
}

function faultOf({
  fingerprint,
  severity,
  environment,
}: Record<string, unknown>): string | undefined {
  if (typeof fingerprint !== 'string') return '`fingerprint` must be given, in quotes';
  if (!severities.some(each => each === severity)) {
    return `\`severity\` must be one of ${severities.join(', ')}`;
  }
  const isName = environment === undefined || typeof environment === 'string';
  return isName ? undefined : '`environment` must be a name in quotes';
}
