import {
  appendFileSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
} from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { SplitRefusal, splitRoot, type Split } from '@kube-provider-audit/analyzer';
import { requireGrammar } from '../audit';
import { holds, pathFrom, realPathOf } from '../files/paths';
import { writeFiles } from '../files/writeFiles';
import type { AnalysisFlags } from '../flags';
import { count } from '../formats/wording';
import { analysisOptions } from '../input/analysisOptions';
import { openTarget } from '../input/target';
import { printDiff } from '../terminal/diff';
import { printLines, warn } from '../terminal/output';
import { printable } from '../terminal/printable';
import { UsageError } from '../UsageError';

interface SplitFlags extends AnalysisFlags {
  to: string;
  dryRun?: boolean;
}

const readByTerraform = /\.(tf|tofu|tfvars)(\.json)?$|\.tfbackend$|\.terraform\.lock\.hcl$/;

function holdsVariables(path: string): boolean {
  const isFolder = lstatSync(path).isDirectory();
  return isFolder && readdirSync(path).some(name => /\.tfvars(\.json)?$/.test(name));
}

/** The copy of a file that git ignores may hold secrets too. */
function ignoreCopies(ignored: ReadonlySet<string>, to: string): void {
  const lines = [...ignored]
    .filter(path => existsSync(join(to, path)))
    .map(path => `/${path.replace(/[[*?\\]/g, '\\$&')}\n`);
  if (lines.length > 0) appendFileSync(join(to, '.gitignore'), `\n${lines.join('')}`);
}

/** The nearest folder above one that is there. */
function standingAbove(path: string): string {
  return existsSync(dirname(path)) ? dirname(path) : standingAbove(dirname(path));
}

export async function split(root: string, flags: SplitFlags): Promise<void> {
  requireGrammar('split');
  const wanted = resolve(flags.to);
  const above = standingAbove(wanted);
  const to = join(realPathOf(above), relative(above, wanted));
  // The snapshot leaves out what git ignores, such as a state file.
  if (existsSync(to) && (!statSync(to).isDirectory() || readdirSync(to).length > 0))
    throw new UsageError(`${flags.to} is not empty, so nothing was changed`);
  // Terraform reads them whatever git thinks, and with their defaults the variables may name another cluster.
  const [rootOnDisk, ignored] = [realPathOf(root), new Set<string>()];
  const isKept = (path: string) => {
    const isRead = holds(rootOnDisk, path) && (readByTerraform.test(path) || holdsVariables(path));
    if (isRead) ignored.add(pathFrom(rootOnDisk, path));
    return isRead;
  };
  const own = openTarget([root], isKept);
  if (own.onlyFiles) throw new UsageError(`${root} is a file: give the root module's folder`);
  const folder = join(own.top, own.folder);
  // Outside a git checkout, the snapshot must reach as far as the new folder.
  const target = holds(own.top, to) ? own : openTarget([folder, above]);
  if (target.top !== own.top && existsSync(join(own.top, '.git')))
    throw new UsageError(`${flags.to} lies outside the repository of ${root}`);

  const options = await analysisOptions(target, flags);
  const result = await splitRoot(
    target.snapshot,
    pathFrom(target.top, folder),
    pathFrom(target.top, to),
    options,
  ).catch(error => {
    throw error instanceof SplitRefusal
      ? new UsageError(`${root} was not split. ${error.message}`)
      : error;
  });
  const isCopied = (path: string) =>
    result.files.some(file => join(target.top, file.path) === join(to, path));
  const hidden = [...ignored].find(path => /\.(tf|tofu)(\.json)?$/.test(path) && isCopied(path));
  if (hidden)
    throw new UsageError(
      `${root} was not split. Git ignores ${hidden}, and parts of it could reach files that are committed. Commit it first, with its secrets in variables.`,
    );
  const summary = `${count(result.moved.length, 'block')} to ${flags.to}, in ${count(result.files.length, 'file')}.`;
  const steps = result.steps
    .flatMap((step, index) => `${index + 1}. ${step}`.split('\n'))
    .map(printable);
  if (flags.dryRun) {
    await printDiff(result.files.map(({ diff }) => diff).join(''));
    if (result.files.some(({ isMasked }) => isMasked))
      warn('the diff shows * for what may be a secret, so do not apply it: run without --dry-run');
    warn(`would move ${summary} Then:`);
    return steps.forEach(warn);
  }
  await write(result, target.top);
  ignoreCopies(ignored, to);
  return printLines([printable(`Moved ${summary} Nothing was applied. Next:`), '', ...steps]);
}

async function write({ files }: Split, top: string): Promise<void> {
  for (const { path, before } of files) {
    const file = join(top, path);
    if (before ? !readFileSync(file).equals(before) : existsSync(file))
      throw new UsageError(
        `${path} ${before ? 'changed during the run' : 'is there already'}, so nothing was written`,
      );
  }
  const written = files.flatMap(({ path, after }) =>
    after ? [[join(top, path), after] as const] : [],
  );
  const made = written.flatMap(([file]) => mkdirSync(dirname(file), { recursive: true }) ?? []);
  await writeFiles(new Map(written)).catch(error => {
    for (const folder of made) rmSync(folder, { recursive: true, force: true });
    throw error;
  });
  for (const { path, after } of files) if (!after) rmSync(join(top, path));
}
