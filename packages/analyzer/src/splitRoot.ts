import { Buffer } from 'node:buffer';
import type { Finding, Report } from '@kube-provider-audit/report';
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import { analyze } from './analyze';
import { BudgetSpent, withBudget } from './expressions/budget';
import { decodeText } from './hcl/decodeText';
import { maxFileBytes, maxSteps } from './limits';
import type { Model } from './model';
import type { AnalyzeOptions } from './options';
import { isWithin } from './paths';
import { maskSource } from './redaction/snippet';
import { RootEvaluator } from './report/RootEvaluator';
import { runContextOf, startScan } from './report/scan';
import { runsOf } from './runs/runsOf';
import type { Snapshot } from './snapshot';
import type { SplitPlan } from './split/planSplit';
import { planSplit } from './split/planSplit';
import { SplitRefusal } from './split/SplitRefusal';
import { isValidSyntax } from './verify';
import { isConfigurationFile, isInToolFolder, isVariableFile } from './fileKinds';
import { loadRoot } from './workspace/loadRoot';

/** One file that a split writes. Its path is from the snapshot's top. @public */
export interface SplitFile {
  path: string;
  /** Absent for a new file. */
  before?: Uint8Array;
  /** Absent for a file that is deleted. */
  after?: Uint8Array;
  /** A unified diff, with every constant masked that is not known to be harmless. */
  diff: string;
  /** Something is masked in `diff`, so `git apply` would not give `after`. */
  isMasked: boolean;
}

/** A root, split in two. @public */
export interface Split {
  files: SplitFile[];
  /** The resources and modules that move. */
  moved: string[];
  /** What to do once the files are written, in order. Names stand in backticks, and an indented line is a command. */
  steps: string[];
}

const byteOrderMark = '\ufeff';

function modelsOf(snapshot: Snapshot, folder: string, options: AnalyzeOptions): Model[] {
  const scan = startScan(snapshot, options);
  const found = scan.roots.find(each => each.folder === folder);
  if (!found) throw new SplitRefusal(`\`${folder}\` is not a root module.`);
  const root = loadRoot(found, scan.repository, scan.locator);
  if (root.unit || root.top.module.files.some(({ source }) => !isConfigurationFile(source.path)))
    throw new SplitRefusal(
      'A Terragrunt unit or a stack is not split. Split the module that it names.',
    );
  const context = runContextOf(folder, scan);
  const models: Model[] = [];
  // Runs that a scan judges as one can still differ in what a split reads.
  const failures = runsOf(root, context).map(run =>
    new RootEvaluator([run], context.settings, scan).evaluateEach(
      (_, { model }) => model && models.push(model),
    ),
  );
  const failed = failures.includes(true);
  const [fault] = models.flatMap(({ faults }) => faults);
  if (failed || fault)
    throw new SplitRefusal(
      `Not all of this root could be read${fault ? `: ${fault.reason.replace(/\.$/, '')}` : ''}.`,
    );
  if (models[0].versions.isLegacyTerraform)
    throw new SplitRefusal('This root is written for Terraform 0.11. Upgrade it to 0.12 first.');
  const writer = models.flatMap(({ connections }) =>
    connections.flatMap(({ generated }) => generated ?? []),
  )[0]?.writer;
  if (writer) {
    throw new SplitRefusal(
      `A provider reads the kubeconfig that \`${writer.address}\` writes, which the new root's runner would not have. Mend \`generated-kubeconfig\` first.`,
    );
  }
  return models;
}

function filesOf({ texts, generated, headed }: SplitPlan, snapshot: Snapshot): SplitFile[] {
  const existing = new Set(snapshot.files);
  const shared = new Set(snapshot.linkTargets?.values());
  return [...texts].map(([path, text]) => {
    const before = existing.has(path) ? Buffer.from(snapshot.read(path, maxFileBytes)) : undefined;
    const mark = before?.toString().startsWith(byteOrderMark) ? byteOrderMark : '';
    if (snapshot.linkTargets?.has(path) || shared.has(path))
      throw new SplitRefusal(
        `\`${path}\` is a link or is linked to, so other roots may read it too.`,
      );
    if (before && !before.equals(Buffer.from(mark + decodeText(before))))
      throw new SplitRefusal(`\`${path}\` is not UTF-8, so it cannot be rewritten without loss.`);
    const after = text === undefined ? undefined : Buffer.from(mark + text);
    const names = [before ? `a/${path}` : '/dev/null', after ? `b/${path}` : '/dev/null'] as const;
    const diffWith = (mask: (text: string) => string) => {
      const [old, fresh] = [before, after].map(content => {
        const own = content ? decodeText(content) : '';
        return content ? mark + (generated.has(path) ? own : mask(own)) : '';
      });
      return createTwoFilesPatch(...names, old, fresh, undefined, undefined, {
        context: 3,
        headerOptions: FILE_HEADERS_ONLY,
      });
    };
    const diff = diffWith(own => {
      const heading = headed.has(path) ? own.indexOf('\n') : 0;
      return own.slice(0, heading) + maskSource(path, own.slice(heading));
    });
    return { path, before, after, diff, isMasked: diff !== diffWith(own => own) };
  });
}

function withFiles(snapshot: Snapshot, files: readonly SplitFile[]): Snapshot {
  const written = new Map(files.map(({ path, after }) => [path, after]));
  return {
    ...snapshot,
    files: [
      ...snapshot.files.filter(path => !written.has(path)),
      ...files.flatMap(({ path, after }) => (after ? path : [])),
    ],
    read: (path, maxBytes) => written.get(path) ?? snapshot.read(path, maxBytes),
  };
}

/** The first thing that the two roots have wrong, and that the one root had not, or that the split was to mend. */
function regressionIn(before: Report, after: Report, to: string): string | undefined {
  const keyOf = ({ rule, address }: Finding) => `${rule} ${address}`;
  const known = new Set(before.findings.filter(({ severity }) => severity === 'error').map(keyOf));
  const finding = after.findings.find(each =>
    each.rule === 'unknown-connection'
      ? each.root === to
      : each.severity === 'error' && !known.has(keyOf(each)),
  );
  if (finding)
    return `\`${finding.root}\` would have the finding \`${finding.rule}\`: ${finding.message}`;
  const mismatchesIn = ({ findings }: Report) =>
    findings.filter(
      ({ rule, severity }) => rule === 'exec-identity-mismatch' && severity !== 'info',
    );
  const left = mismatchesIn(after).map(keyOf);
  const lost = mismatchesIn(before).find(each => !each.waiver && !left.includes(keyOf(each)));
  if (lost)
    return `No scan of the two roots would show that \`${lost.address}\` signs in as another identity than its cluster's. Mend \`${lost.rule}\` first.`;
  const namesIn = ({ runs }: Report) =>
    runs.flatMap(({ uses }) =>
      uses.flatMap(({ writes }) =>
        writes.map(({ address, namespace, name }) => ({ address, name: `${namespace}/${name}` })),
      ),
    );
  // A pipeline's values do not reach the new root until it runs that too.
  const old = before.runs.some(({ source }) => source) ? [] : namesIn(before);
  const renamed = namesIn(after).find(({ address, name }) => {
    const own = old.filter(each => each.address === address);
    return own.length > 0 && !own.some(each => each.name === name);
  });
  if (renamed) return `The object of \`${renamed.address}\` would get another name.`;
  const codes = new Set(before.diagnostics.map(({ code }) => code));
  return after.diagnostics.find(
    ({ code, location }) => !codes.has(code) && isConfigurationFile(location?.file ?? ''),
  )?.message;
}

/**
 * Moves all that uses a Kubernetes provider from the root in `folder` to a new one in `to`, in memory.
 * Both are scanned again. It throws a {@link SplitRefusal} where a split would not be safe.
 *
 * @public
 */
export async function splitRoot(
  snapshot: Snapshot,
  folder: string,
  to: string,
  given: AnalyzeOptions = {},
): Promise<Split> {
  if (
    !/^[\w.@+ /-]+$/.test(to) ||
    to.split('/').some(part => /^(\.{0,2}|-.*)$/.test(part)) ||
    isInToolFolder(`${to}/main.tf`)
  )
    throw new SplitRefusal(
      'The new root needs a folder of its own in the repository, with a plain name.',
    );
  if (snapshot.files.some(path => isWithin(to, path) || isWithin(path, to)))
    throw new SplitRefusal(`\`${to}\` is not empty.`);
  const options: AnalyzeOptions = {
    ...given,
    folder: '.',
    onlyFiles: undefined,
    onlyRoots: [folder, to],
    plans: [],
    patches: false,
    // What `terraform init` installed for the old root serves the new one.
    resolveModule: request =>
      given.resolveModule?.(request.root === to ? { ...request, root: folder } : request),
  };
  const models = modelsOf(snapshot, folder, options);
  let plan: SplitPlan;
  try {
    plan = withBudget(maxSteps * models.length, () =>
      planSplit(models, to, path => snapshot.files.some(file => isWithin(path, file))),
    );
  } catch (error) {
    throw error instanceof BudgetSpent
      ? new SplitRefusal('This root takes too many steps to evaluate.')
      : error;
  }
  const files = filesOf(plan, snapshot);
  for (const { path, after } of files) {
    if (
      after &&
      (isConfigurationFile(path) || isVariableFile(path)) &&
      !(await isValidSyntax(path, after))
    )
      throw new SplitRefusal(`\`${path}\` would not be valid Terraform after the split.`);
  }
  const [before, after] = [snapshot, withFiles(snapshot, files)].map(
    each => analyze(each, options).report,
  );
  const regression = regressionIn(before, after, to);
  if (regression) throw new SplitRefusal(`The split is not safe. ${regression}`);
  return { files, moved: [...plan.moved], steps: [...plan.steps] };
}
