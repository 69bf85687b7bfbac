import { attributeIn } from '../expressions/bodyValue';
import type { Doubt } from '../expressions/provenance';
import type { Setting } from '../shell/invocation';
import { knownText } from '../shell/text';
import type { Root } from '../workspace/loadRoot';
import type { Candidate } from './Candidate';
import { variableFileFlags } from './declared';
import { variablesFromEnvironment } from './environmentArguments';
import { valuesIn } from './inputs';
import type { Layouts } from './layouts';
import { findLayouts } from './layouts';
import { chosenWorkspaceOf } from './resolveRun';
import type { Run } from './Run';
import { automaticFilesOf, committedFilesAmong } from './variableFiles';

const mostFilesNamed = 3;

function isUnknownFile(flag: Setting): boolean {
  return flag.kind === 'file' && knownText(flag.path) === undefined;
}

/** A CI variable that holds the whole path may name a file that only the runner has. */
function mayLieOnRunner(flag: Setting, run: Candidate): boolean {
  const [first, ...rest] = flag.kind === 'file' ? flag.path.parts : [];
  const isTypedIn = (label: string) => /\b(inputs|parameters|matrix)\./.test(label);
  return (
    run.kind === 'pipeline' &&
    typeof first === 'object' &&
    rest.length === 0 &&
    !isTypedIn(first.label)
  );
}

/** Whether what the run is seen to pass cannot be, or need not be, all that Terraform is given. */
function leavesRoomFor(
  layouts: Layouts,
  run: Candidate,
  flags: readonly Setting[],
  root: Root,
): boolean {
  const files = [...layouts.values()]
    .flat()
    .flatMap(path => root.repository.parse(path).file ?? []);
  const variables = [...root.top.module.variables].filter(([name]) =>
    files.some(file => valuesIn(file).has(name)),
  );
  const isPassed = (name: string) =>
    run.environment.has(`TF_VAR_${name}`) ||
    flags.some(flag => flag.kind === 'value' && flag.name === name);
  // People add flags to a wrapper. One that picks no environment itself leaves that to them.
  const workspace = knownText(chosenWorkspaceOf(run));
  const picksNone =
    (workspace === undefined || layouts.has(workspace)) &&
    !variables.some(([name]) => isPassed(name));
  if (run.kind === 'wrapper' && picksNone) return true;
  const automatic = [...automaticFilesOf(root).values()].flatMap(({ file }) => file ?? []);
  return variables.some(
    ([name, block]) =>
      !attributeIn(block, 'default') &&
      !isPassed(name) &&
      !automatic.some(file => valuesIn(file).has(name)),
  );
}

/** The one that has the run's name, else the only one that is a part of its name, as `dev` for `eks-dev`. */
function layoutOf(run: Candidate, layouts: Layouts): string | undefined {
  const names = [run.name, knownText(chosenWorkspaceOf(run))].flatMap(name => name ?? []);
  const fitting = [...layouts.keys()].filter(layout =>
    names.some(name => `-${name.replace(/[_ ]/g, '-')}-`.includes(`-${layout}-`)),
  );
  return names.find(name => layouts.has(name)) ?? (fitting.length === 1 ? fitting[0] : undefined);
}

/** A run whose variable file its caller picks stands for one run with each of the root's layouts. */
export function withLayouts(root: Root, run: Candidate, layouts: Layouts): Candidate[] {
  const flags = [...variablesFromEnvironment(run.environment), ...run.variables];
  if (layouts.size === 0 || committedFilesAmong(flags, root).length > 0) return [run];
  if (!run.takesAnyFiles && !flags.some(isUnknownFile) && !leavesRoomFor(layouts, run, flags, root))
    return [run];
  const at = Math.max(0, run.variables.findIndex(isUnknownFile));
  const before = run.variables.slice(0, at);
  const after = run.variables
    .slice(at)
    .filter(flag => !isUnknownFile(flag) || mayLieOnRunner(flag, run));
  const own = layoutOf(run, layouts);
  return (own ? [layouts.get(own)!] : [...layouts.values()]).map(paths => ({
    ...run,
    variables: [...before, ...variableFileFlags(paths), ...after],
  }));
}

/** Pipelines and wrappers take the place of a root's layouts, which must not drop an environment in silence. */
export function unjudgedLayouts(runs: readonly Run[]): Doubt[] {
  const [{ root, tool, evidence }] = runs;
  if (!tool || root.unit) return [];
  const passed = new Set(runs.flatMap(({ files }) => files));
  const left = [...findLayouts(root).values()]
    .map(paths => paths[paths.length - 1])
    .filter(path => !passed.has(path));
  if (left.length === 0) return [];
  const named = left
    .slice(0, mostFilesNamed)
    .map(path => `\`${path}\``)
    .join(', ');
  const more = left.length > mostFilesNamed ? ` and ${left.length - mostFilesNamed} more` : '';
  const reason = `no run passes ${named}${more}, so the root was not judged with those values. If someone applies them, declare \`environments\` in the settings`;
  return [{ code: 'variable-file-not-judged', reason, place: evidence[0] }];
}
