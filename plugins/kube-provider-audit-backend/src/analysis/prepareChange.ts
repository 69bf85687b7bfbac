import {
  analyze,
  combinePatches,
  folderOf,
  foldersUpFrom,
  maxFileBytes,
  rootsTouchedBy,
  SplitRefusal,
  splitRoot,
} from '@kube-provider-audit/analyzer';
import type { AnalyzeOptions, Snapshot } from '@kube-provider-audit/analyzer';
import type { Report } from '@kube-provider-audit/report';
import type { FileChange } from '../gitHosts/GitHost';
import { foldersOf, isInHiddenFolder, pathsIn } from './changeJob';
import type {
  ChangeJob,
  ChangeOutcome,
  PinJob,
  PreparedChange,
  SplitJob,
  WaiverJob,
} from './changeJob';
import { terraformText } from './entries';
import { moduleKey } from './task';

const settingsFiles = ['.kube-provider-audit.yaml', '.kube-provider-audit.yml'];

type IsHidden = (path: string) => boolean;

/** Works a change out in memory. It runs in a worker thread. */
export async function prepareChange(
  snapshot: Snapshot,
  job: ChangeJob,
  given: AnalyzeOptions,
): Promise<ChangeOutcome> {
  const claimed = new Map(job.claimed);
  const isHidden = (path: string) => isInHiddenFolder(claimed, path);
  const options = { ...given, ...reachOf(snapshot, job, given, isHidden) };
  const { report, missingModules } = analyze(snapshot, { ...options, patches: false });
  const tried = job.triedModules && new Set(job.triedModules);
  if (tried && missingModules.some(each => !tried.has(moduleKey(each)))) return { missingModules };

  if (job.kind === 'patch') return patch(snapshot, job.fingerprints, options, report);
  if (job.kind === 'pin') return pin(snapshot, job, options, report, isHidden);
  if (job.kind === 'split') return split(snapshot, job, options, isHidden);
  return waive(snapshot, job, options, report);
}

/** Keeps the work to the roots that the change can reach, which in a large repository are few. */
function reachOf(
  snapshot: Snapshot,
  job: ChangeJob,
  given: AnalyzeOptions,
  isHidden: IsHidden,
): AnalyzeOptions {
  const within = (folders: ReadonlySet<string>) =>
    snapshot.files.filter(path => {
      const target = snapshot.linkTargets?.get(path) ?? path;
      return folders.has(folderOf(target)) && !isHidden(target);
    });
  if (job.kind === 'patch') return { onlyFiles: within(new Set(job.folders)) };
  const onlyRoots = [job.root];
  if (job.kind !== 'pin') return { onlyRoots };
  // A pin has no patch until it has its names, so its files are not known yet.
  const { contexts, fingerprint, root } = job;
  const { report } = analyze(snapshot, { ...given, onlyRoots, contexts, patches: 'all' });
  const named = report.findings.filter(each => each.fingerprint === fingerprint);
  return { onlyFiles: within(new Set([root, ...foldersOf(named)])), contexts };
}

function reportWith(
  files: readonly FileChange[],
  snapshot: Snapshot,
  options: AnalyzeOptions,
): Report {
  const written = new Map(files.map(({ path, after }) => [path, after]));
  const changed: Snapshot = {
    ...snapshot,
    files: [...new Set([...snapshot.files, ...written.keys()])].sort(),
    read: (path, maxBytes) =>
      written.get(snapshot.linkTargets?.get(path) ?? path) ?? snapshot.read(path, maxBytes),
  };
  return analyze(changed, { ...options, patches: false }).report;
}

async function patch(
  snapshot: Snapshot,
  fingerprints: readonly string[],
  options: AnalyzeOptions,
  earlier: Report,
): Promise<PreparedChange> {
  const wanted = new Set(fingerprints);
  const { files, left, diff } = await combinePatches(snapshot, options, ({ fingerprint }) =>
    wanted.has(fingerprint),
  );
  const parts = diff.split(/^(?=--- .*\n\+\+\+ .*\n@@ )/m);
  const diffs = Map.groupBy(parts, part => pathsIn(part)[0]);
  const existing = new Set(snapshot.files);
  const seen = new Set(earlier.findings.map(({ fingerprint }) => fingerprint));
  const reasons = new Map(left.map(({ finding, ...why }) => [finding.fingerprint, why]));
  for (const fingerprint of fingerprints.filter(each => !seen.has(each)))
    reasons.set(fingerprint, { reason: 'the code that it rests on could not be read again' });
  return {
    files: [...files].map(([path, { before, after }]) => ({
      path,
      before: existing.has(path) ? before : undefined,
      after,
      diff: diffs.get(path)?.join('') ?? '',
    })),
    fingerprints: fingerprints.filter(each => !reasons.has(each)),
    left: [...reasons].map(([fingerprint, why]) => ({ fingerprint, ...why })),
    steps: [],
  };
}

/** The user named the cluster of one root. Through shared code, that name must not reach another. */
async function pin(
  snapshot: Snapshot,
  { root, fingerprint }: PinJob,
  options: AnalyzeOptions,
  earlier: Report,
  isHidden: IsHidden,
): Promise<ChangeOutcome> {
  const pinned = await patch(snapshot, [fingerprint], options, earlier);
  const connectionsOf = ({ providers }: Report) =>
    new Map(
      providers
        .filter(each => each.root !== root)
        .map(each => [JSON.stringify([each.root, each.address, each.connection]), each.root]),
    );
  const before = connectionsOf(earlier);
  const after = connectionsOf(reportWith(pinned.files, snapshot, options));
  const moved = [...after].find(([connection]) => !before.has(connection))?.[1];
  if (moved === undefined) return pinned;
  const other = isHidden(moved) ? 'another root' : `the root \`${moved}\``;
  return {
    refusal: `This would pin ${other} too, which shares the code. Give the module a variable for the context, and set it in each root.`,
  };
}

/** A root's own code, or a variable file in or below its folder. */
function isOfRoot(path: string, root: string): boolean {
  return /\.tfvars(\.json)?$/.test(path)
    ? foldersUpFrom(path).includes(root)
    : folderOf(path) === root && terraformText.test(path);
}

async function split(
  snapshot: Snapshot,
  { root, to }: SplitJob,
  options: AnalyzeOptions,
  isHidden: IsHidden,
): Promise<ChangeOutcome> {
  if (isHidden(to)) return { refusal: 'That folder belongs to an entity that you may not see.' };
  // The new root would repeat what that code says, such as the names of its objects.
  const hidden = snapshot.files.filter(isHidden);
  if (hidden.length > 0 && rootsTouchedBy(snapshot, hidden, options).includes(root))
    return { refusal: 'This root rests on the code of an entity that you may not see.' };
  try {
    const { files, steps } = await splitRoot(snapshot, root, to, options);
    const written = new Set(files.map(({ path }) => path));
    const read = snapshot.files
      .filter(
        path => isOfRoot(path, root) && !written.has(path) && !snapshot.linkTargets?.has(path),
      )
      .map(path => ({ path, before: Buffer.from(snapshot.read(path, maxFileBytes)) }));
    return { files, read, steps, fingerprints: [], left: [] };
  } catch (error) {
    if (error instanceof SplitRefusal) return { refusal: error.message };
    throw error;
  }
}

function waive(
  snapshot: Snapshot,
  { fingerprint, text }: WaiverJob,
  options: AnalyzeOptions,
  earlier: Report,
): ChangeOutcome {
  const settingsFile =
    settingsFiles.find(name => snapshot.files.includes(name)) ?? settingsFiles[0];
  const path = snapshot.linkTargets?.get(settingsFile) ?? settingsFile;
  const before = snapshot.files.includes(path)
    ? Buffer.from(snapshot.read(path, maxFileBytes))
    : undefined;
  const old = before?.toString() ?? '';
  const added = (old ? text : text.trimStart()).replaceAll(
    '\n',
    old.includes('\r\n') ? '\r\n' : '\n',
  );
  const after = Buffer.concat([before ?? Buffer.alloc(0), Buffer.from(added)]);

  const report = reportWith([{ path, after }], snapshot, options);
  // Only an uploaded plan shows some findings, so this one may be absent.
  const stays = report.findings.some(each => each.fingerprint === fingerprint && !each.waiver);
  if (stays || report.diagnostics.length > earlier.diagnostics.length) {
    return {
      refusal: `A waiver at the end of \`${settingsFile}\` would not take effect. Check that the file is valid YAML in UTF-8, or add the waiver by hand.`,
    };
  }
  // The file's other lines may be another entity's, so the diff has no context.
  const lines = added.trim().split(/\r?\n/);
  const start = old ? old.split('\n').length : 0;
  const diff = [
    before ? `--- a/${path}` : '--- /dev/null',
    `+++ b/${path}`,
    `@@ -${start},0 +${start + 1},${lines.length} @@`,
    ...lines.map(line => `+${line}`),
    '',
  ].join('\n');
  return {
    files: [{ path, before, after, diff }],
    fingerprints: [fingerprint],
    left: [],
    steps: [],
  };
}
