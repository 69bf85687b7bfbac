import { groupsOf } from '../groupBy';
import { oncePer } from '../oncePer';
import type { Setting } from '../shell/invocation';
import type { Root } from '../workspace/loadRoot';
import type { Candidate } from './Candidate';
import { jobsOf } from './Candidate';
import { backendFromEnvironment, variablesFromEnvironment } from './environmentArguments';
import { chosenWorkspaceOf } from './resolveRun';
import { terragruntVariables } from './terragruntFlags';
import { identityOfText } from './values';
import { committedFile } from './variableFiles';

/** What Terraform's providers and the clouds' credential plugins read from the environment. */
export const connectionVariables =
  /^(KUBE|HELM_KUBE|AWS_|ARM_|AZURE_|AAD_|GOOGLE_|CLOUDSDK_|HOME$)/;

const readsStartFolder = oncePer(({ files }: Root) =>
  files.some(({ source }) => source.text.includes('path.cwd')),
);

/** Equal for runs that give Terraform the same. It holds values, so it is never shown. */
export function substanceOf(run: Candidate, root: Root): string {
  const ofFlag = (flag: Setting) =>
    flag.kind === 'file'
      ? (committedFile(flag.path, root) ?? identityOfText(flag.path))
      : [flag.name, identityOfText(flag.value)];
  const isRead = (name: string) =>
    name.startsWith('TF_VAR_') ||
    connectionVariables.test(name) ||
    terragruntVariables.test(name) ||
    root.unit?.files.some(({ source }) => source.text.includes(`"${name}"`));
  const workspace = chosenWorkspaceOf(run);
  return JSON.stringify([
    [...variablesFromEnvironment(run.environment), ...run.variables].map(ofFlag),
    [...backendFromEnvironment(run.environment), ...run.backendSettings].map(ofFlag),
    [...run.environment]
      .flatMap(([name, text]) => (isRead(name) ? `${name}=${identityOfText(text)}` : []))
      .sort(),
    workspace && identityOfText(workspace),
    run.selectedClusters.map(({ cluster, context, file }) => [
      cluster,
      context,
      file && identityOfText(file),
    ]),
    run.startedIn && readsStartFolder(root) ? identityOfText(run.startedIn) : '.',
    run.stack,
    run.runner,
    run.terraformVersion,
  ]);
}

function joined(runs: readonly Candidate[]): Candidate {
  const places = runs.flatMap(({ evidence }) => evidence);
  return {
    ...runs[0],
    name: runs.find(({ name }) => name !== undefined)?.name,
    applier: runs.find(({ applier }) => applier)?.applier,
    savesPlan: runs.some(({ savesPlan }) => savesPlan),
    jobs: [...new Set(runs.flatMap(jobsOf))],
    stages: [...new Set(runs.flatMap(({ stages }) => stages ?? []))],
    evidence: groupsOf(places, ({ source, start }) => `${source.path} ${start}`).map(
      ([first]) => first,
    ),
    doubts: [...new Set(runs.flatMap(({ doubts }) => doubts))],
  };
}

/** A plan and the apply that follows it are one run. The jobs of a matrix are not, if any variable tells them apart. */
export function distinctRuns(runs: readonly Candidate[], root: Root): Candidate[] {
  if (runs.length === 1) return [...runs];
  return groupsOf(runs, run => substanceOf(run, root)).flatMap(alike => {
    const shared = [...alike[0].environment.keys()].filter(name =>
      alike.every(run => run.environment.has(name)),
    );
    const valuesOf = ({ environment }: Candidate) =>
      JSON.stringify(shared.map(name => identityOfText(environment.get(name)!)));
    return groupsOf(alike, valuesOf).flatMap(same => {
      const names = new Set(same.flatMap(({ name }) => name ?? []));
      return names.size > 1 ? groupsOf(same, ({ name }) => name).map(joined) : joined(same);
    });
  });
}
