import type { ParsedFile } from '../hcl/ast';
import { checkoutPath } from '../paths';
import type { RootSettings } from '../settings/RootSettings';
import type { Setting } from '../shell/invocation';
import { knownText, textOf } from '../shell/text';
import type { Loaded } from '../workspace/Package';
import type { Candidate } from './Candidate';
import { plainRunIn } from './Candidate';
import type { Layouts } from './layouts';

export function variableFileFlags(paths: readonly string[]): Setting[] {
  return paths.map(path => ({ kind: 'file', path: textOf(`${checkoutPath}/${path}`) }));
}

/** The one run that `--var-file` asks for. */
export function givenRuns(folder: string, givenFiles?: readonly Loaded<ParsedFile>[]): Candidate[] {
  return givenFiles ? [{ ...plainRunIn(folder), kind: 'settings', givenFiles }] : [];
}

/** The settings' `environments`, else their `workspaces`, each with the variable files of its name. */
export function declaredRuns(
  folder: string,
  settings: RootSettings,
  layouts: () => Layouts,
): Candidate[] {
  const environments =
    settings.environments ??
    settings.workspaces?.map(({ name, place }) => ({
      name,
      place,
      workspace: name,
      variableFiles: layouts().get(name) ?? [],
      runner: undefined,
    }));
  return (environments ?? []).map(({ name, place, workspace, variableFiles, runner }) => ({
    ...plainRunIn(folder),
    kind: 'settings',
    source: 'the settings',
    name,
    evidence: [place],
    variables: variableFileFlags(variableFiles),
    workspace: workspace === undefined ? undefined : textOf(workspace, place),
    declaredRunner: runner,
    declaredAt: place,
  }));
}

function declaresOnlyRunner({ variables, workspace, declaredRunner }: Candidate): boolean {
  return declaredRunner !== undefined && variables.length === 0 && !workspace;
}

/** A `TF_VAR_` that is declared for one environment also stands for a flag whose value no file gives. */
function onRunnerOf({ name, declaredRunner, declaredAt }: Candidate, run: Candidate): Candidate {
  const isDeclared = (flag: Setting) =>
    flag.kind === 'value' &&
    knownText(flag.value) === undefined &&
    declaredRunner?.env?.[`TF_VAR_${flag.name}`] !== undefined;
  const variables = run.variables.filter(flag => !isDeclared(flag));
  return { ...run, name, declaredRunner, declaredAt, variables };
}

/**
 * Environments that declare nothing but a runner fill in the runs that a pipeline or a wrapper has for
 * them, and do not replace those. `families` has each run's environment; one without stands for all.
 */
export function withDeclaredRunners(
  declared: readonly Candidate[],
  runs: readonly Candidate[],
  families: readonly (string | undefined)[],
): readonly Candidate[] {
  if (!declared.every(declaresOnlyRunner) || runs.some(({ doubts }) => doubts.length > 0))
    return declared;
  const filled = runs.flatMap((run, at) => {
    const own = declared.filter(({ name }) => (families[at] ?? name) === name);
    return own.length > 0 ? own.map(each => onRunnerOf(each, run)) : run;
  });
  const names = new Set(filled.map(({ name }) => name));
  return [...declared.filter(({ name }) => !names.has(name)), ...filled];
}

export function layoutRuns(folder: string, layouts: Layouts): Candidate[] {
  return [...layouts].map(([name, paths]) => ({
    ...plainRunIn(folder),
    name,
    variables: variableFileFlags(paths),
  }));
}
