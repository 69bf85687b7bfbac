import type { ParsedFile } from '../hcl/ast';
import { maxRuns } from '../limits';
import { mergeRunners } from '../settings/runner';
import type { RootSettings } from '../settings/RootSettings';
import type { Root } from '../workspace/loadRoot';
import type { ModuleLocator } from '../workspace/ModuleLocator';
import type { Loaded } from '../workspace/Package';
import type { Candidate, RunDoubt } from './Candidate';
import { plainRunIn } from './Candidate';
import { declaredRuns, givenRuns, layoutRuns, withDeclaredRunners } from './declared';
import { deploymentRuns } from './deployments';
import { declaredVariables, withDeclared } from './environment';
import type { Layouts } from './layouts';
import { findLayouts } from './layouts';
import { familiesOf, named } from './names';
import { resolveRun } from './resolveRun';
import type { Run } from './Run';
import type { RunIndex } from './RunIndex';
import { distinctRuns } from './sameRuns';
import { withAppliers } from './savedPlans';
import { unitLoader } from './unitLoader';
import { withLayouts } from './withLayouts';

/** What a root's runs are made from, besides the root. */
export interface RunContext {
  readonly index: Pick<RunIndex, 'runsOf' | 'doubtsOf'>;
  readonly settings: RootSettings;
  readonly locator: ModuleLocator;
  readonly givenFiles?: readonly Loaded<ParsedFile>[];
  /** The root lies in an example or test folder. */
  isExample(): boolean;
}

const noSettings = { providerVersions: {}, severities: {}, countExamples: false, broken: false };

/** The root with its defaults and the variable files that Terraform reads unasked. */
export function defaultRunOf(root: Root): Run {
  return resolveRun(root, plainRunIn(root.folder), noSettings);
}

/** A pipeline that hands an example its cluster only tests it. Those who copy it get no such help. */
function withOwnRun(
  runs: readonly Candidate[],
  folder: string,
  { isExample }: RunContext,
): readonly Candidate[] {
  const isHandedCluster = ({ environment }: Candidate) =>
    [...environment.keys()].some(name => name.startsWith('KUBE_'));
  return runs.length > 0 && runs.every(isHandedCluster) && isExample()
    ? [plainRunIn(folder), ...runs]
    : runs;
}

/** Settings beat pipelines, pipelines beat wrappers, and those beat the layout of the variable files. */
function candidatesFor(
  root: Root,
  context: RunContext,
  layouts: () => Layouts,
): readonly Candidate[] {
  const { folder } = root;
  const isUnit = root.unit !== undefined;
  const { index, settings, givenFiles } = context;
  const runsBy = (kind: 'pipeline' | 'wrapper') =>
    withAppliers(index.runsOf({ folder, isUnit }, kind));
  const seen = () => {
    const piped = withOwnRun(runsBy('pipeline'), folder, context);
    return piped.length > 0 ? piped : runsBy('wrapper');
  };
  const declared = () => {
    const own = declaredRuns(folder, settings, layouts);
    const runs = own.length > 0 && index.doubtsOf(folder, 'pipeline').length === 0 ? seen() : [];
    return runs.length > 0 ? withDeclaredRunners(own, runs, familiesOf(runs, root, layouts)) : own;
  };
  const sources = [
    () => givenRuns(folder, givenFiles),
    () => deploymentRuns(root),
    declared,
    seen,
    () => layoutRuns(folder, layouts()),
  ];
  for (const source of sources) {
    const runs = source();
    if (runs.length > 0) return runs;
  }
  return [plainRunIn(folder)];
}

/** Every way in which the root is run. There is at least one. */
export function runsOf(root: Root, context: RunContext): Run[] {
  const { index, settings } = context;
  const layouts = (): Layouts => (root.unit ? new Map() : findLayouts(root));
  const seen = candidatesFor(root, context, layouts).flatMap(run => {
    const runner = mergeRunners(settings.runner, run.declaredRunner);
    const place = run.declaredRunner ? run.declaredAt : settings.runnerPlace;
    const whole = withDeclared(run, declaredVariables(runner, place));
    return run.kind === 'pipeline' || run.kind === 'wrapper'
      ? withLayouts(root, whole, layouts())
      : whole;
  });
  const candidates = distinctRuns(seen, root);
  const doubts: RunDoubt[] = index.doubtsOf(root.folder, candidates.at(-1)!.kind);
  const rootIn = unitLoader(root, context.locator);
  const runs = named(candidates.slice(0, maxRuns), root, layouts).map(({ run, name, family }) => ({
    ...resolveRun(rootIn(run), run, settings, doubts),
    name,
    family,
  }));
  if (candidates.length <= maxRuns) return runs;
  const reason = `this root is run in more than ${maxRuns} ways`;
  const fault = {
    code: 'too-many-runs',
    reason,
    place: candidates[maxRuns].evidence[0],
    hidesNoBlock: true,
  };
  return runs.map(run => ({ ...run, faults: [...run.faults, fault] }));
}
