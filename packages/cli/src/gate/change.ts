import {
  analyze,
  changedRoots,
  decodeText,
  maxFileBytes,
  parseOrganisationSettings,
  rootsTouchedBy,
  type Analysis,
  type AnalyzeOptions,
  type RepositoryVersion,
  type Snapshot,
} from '@kube-provider-audit/analyzer';
import { clusterMoves, type ClusterMove, type Run } from '@kube-provider-audit/report';
import { audit } from '../audit';
import { pathFrom, realPathOf } from '../files/paths';
import type { AnalysisFlags, PlanFlags } from '../flags';
import { changesSince, type Changes } from '../git/changes';
import { isCheckout } from '../git/checkout';
import { mergeBaseWith } from '../git/mergeBase';
import type { Target } from '../input/target';
import { UsageError } from '../UsageError';
import { baselineOf, type Baseline } from './baseline';
import { carriedOver } from './renamedRoots';
import { filesSpelling, newClaims, sharesClaim, takesNewStateAlong } from './rivals';

/** What `--base` compared. */
export interface Change {
  ref: string;
  /** The merge base. */
  commit: string;
  moves: ClusterMove[];
  /** The findings that were there before. */
  baseline: Baseline;
}

/** Judges the roots that the change since `ref` can touch, as they were and as they are. */
export async function auditChange(
  ref: string,
  target: Target,
  options: AnalyzeOptions,
  flags: AnalysisFlags & PlanFlags & { countExamples?: boolean },
): Promise<{ analysis: Analysis; change: Change }> {
  const { top, folder } = target;
  const snapshot = readingOnce(target.snapshot);
  if (!isCheckout(top)) throw new UsageError(`--base needs a git checkout, and ${top} is in none`);
  const commit = mergeBaseWith(top, ref);
  const changes = changesSince(top, commit, snapshot);
  const settingsFile =
    flags.settings === undefined || flags.settings === '-'
      ? undefined
      : pathFrom(top, realPathOf(flags.settings));
  const given = [settingsFile, ...(options.varFiles ?? []).map(({ path }) => path)];
  const now: RepositoryVersion = { snapshot, options: { ...options, series: {} } };
  const before: RepositoryVersion = {
    snapshot: changes.before,
    options: optionsBefore(now.options, changes, settingsFile),
  };

  const earlier = {
    snapshot: before.snapshot,
    settings: before.options.settings,
    changed: changes.paths,
  };

  const judge = async (roots: string[] | undefined) => {
    const named = options.onlyRoots;
    const onlyRoots = roots?.filter(root => named?.includes(root) ?? true) ?? named;
    const { report } = analyze(before.snapshot, { ...before.options, onlyRoots });
    const withBase = { ...now.options, onlyRoots, baseRuns: report.runs, base: earlier };
    return { base: report, analysis: await audit(snapshot, withBase, flags.plan) };
  };
  // A file that a flag names is read by every root.
  const compared = changes.paths.some(path => given.includes(path))
    ? undefined
    : changedRoots(changes.paths, before, now);
  const planned = (options.plans ?? []).map(({ root }) => root);
  const touched = compared && [...new Set([...compared.roots, ...planned])];
  let { base, analysis } = await judge(touched);

  if (touched) {
    // A root outside the given paths can keep a state that one inside them reads.
    const isWhole = folder === '.' && !options.onlyFiles && !options.onlyRoots;
    const [old, fresh] = isWhole
      ? [base.runs, analysis.report.runs]
      : [runsOf(before, touched), runsOf(now, touched)];
    const readers = compared?.outputsDiffer ? rootsThatDiffer(runsOf(before), runsOf(now)) : [];
    const wider = new Set([
      ...touched,
      ...readers,
      ...rivalsOf(newClaims(old, fresh), touched, now),
    ]);
    // Only the other roots can tell whose cluster it is.
    if (takesNewStateAlong(old, fresh)) ({ base, analysis } = await judge(undefined));
    else if (wider.size > touched.length) ({ base, analysis } = await judge([...wider]));
  }

  changes.checkReads();
  const findings = base.findings.filter(({ example }) => !example || flags.countExamples);
  const wasThere = baselineOf(findings);
  const renamed = carriedOver({ ...base, findings }, analysis.report);
  // Where a root cannot be read, nobody can say what the change does to it.
  const baseline: Baseline = finding =>
    !(finding.rule === 'incomplete-audit' && finding.severity === 'error') &&
    (wasThere(finding) || renamed.has(finding.fingerprint));
  const moves = clusterMoves(base.runs, analysis.report.runs);
  return { analysis, change: { ref, commit, moves, baseline } };
}

/** The two sides share most files. */
function readingOnce(snapshot: Snapshot): Snapshot {
  const contents = new Map<string, ReturnType<Snapshot['read']>>();
  return {
    ...snapshot,
    read(path, maxBytes) {
      const known = contents.get(path);
      const content = known && known.length <= maxBytes ? known : snapshot.read(path, maxBytes);
      contents.set(path, content);
      return content;
    },
  };
}

/** The files that flags name count as they were, where they lie in the repository. */
function optionsBefore(
  options: AnalyzeOptions,
  { before, paths }: Changes,
  settingsFile: string | undefined,
): AnalyzeOptions {
  const earlier = (path: string) =>
    paths.includes(path) && before.files.includes(path) && before.read(path, maxFileBytes);
  const settings = settingsFile !== undefined && earlier(settingsFile);
  return {
    ...options,
    plans: [],
    patches: false,
    varFiles: options.varFiles?.map(file => ({
      ...file,
      content: earlier(file.path) || file.content,
    })),
    settings: settings
      ? validOr(() => parseOrganisationSettings(decodeText(settings)), options.settings)
      : options.settings,
  };
}

/** The change may be the one that mends the file. */
function validOr<Value>(read: () => Value, otherwise: Value): Value {
  try {
    return read();
  } catch {
    return otherwise;
  }
}

/** With paths from the repository's top. */
function runsOf({ snapshot, options }: RepositoryVersion, onlyRoots?: string[]): Run[] {
  const whole = { folder: '.', onlyFiles: undefined, onlyRoots, plans: [], patches: false };
  return analyze(snapshot, { ...options, ...whole }).report.runs;
}

/** The untouched roots that write an object, or keep a state, which a touched one now does too. */
function rivalsOf(
  claims: ReadonlyMap<string, string>,
  touched: string[],
  now: RepositoryVersion,
): string[] {
  if (claims.size === 0) return [];
  const files = filesSpelling([...claims.values()], now.snapshot);
  const judged = new Set(touched);
  const suspects =
    files &&
    rootsTouchedBy(now.snapshot, files, { ...now.options, folder: '.' }).filter(
      root => !judged.has(root),
    );
  if (suspects?.length === 0) return [];
  return runsOf(now, suspects).flatMap(run => (sharesClaim(run, claims) ? run.root : []));
}

function rootsThatDiffer(before: readonly Run[], now: readonly Run[]): string[] {
  const earlier = new Set(before.map(run => JSON.stringify(run)));
  return now.flatMap(run => (earlier.has(JSON.stringify(run)) ? [] : run.root));
}
