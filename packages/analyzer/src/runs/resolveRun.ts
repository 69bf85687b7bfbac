import { evaluateAttribute } from '../expressions/evaluate';
import type { Doubt } from '../expressions/provenance';
import type { Scope } from '../expressions/scope';
import { failure, input, known } from '../expressions/value';
import { runnerPresets } from '../knowledge/runners';
import { mergeRunners, resolveRunner } from '../settings/runner';
import type { RootSettings } from '../settings/RootSettings';
import type { Runner } from '../settings/types';
import type { CodeEdit } from '../shell/codeEdits';
import { isCodeEdit } from '../shell/codeEdits';
import type { Text } from '../shell/text';
import { gapOf, knownText } from '../shell/text';
import type { Root } from '../workspace/loadRoot';
import { literalIn } from '../workspace/Module';
import type { Passed } from '../workspace/passed';
import type { Unit } from '../workspace/terragrunt/readUnit';
import type { Candidate, RunDoubt } from './Candidate';
import { doubtOnRun, isBroken, jobsOf } from './Candidate';
import { backendFromEnvironment } from './environmentArguments';
import { withHooks } from './hooks';
import { inputsOf, valuesIn } from './inputs';
import { hasVariableFiles } from './layouts';
import type { Run } from './Run';
import type { SeenRun } from './RunSource';
import { roleGivenTo, roleOfLoginCommand } from './terragruntFlags';
import { asName, openText, passedAs, valueOfText } from './values';
import { committedFile, committedFilesAmong } from './variableFiles';

const constantsOnly: Scope = { lookup: () => failure(), readFile: () => undefined };

/** A `cloud` block, or the `remote` backend, runs on HCP Terraform unless it names another host. */
function runsOnHcpTerraform({ top }: Root): boolean {
  const { backend } = top.module;
  const isRemote = backend?.type === 'cloud' || backend?.labels[0] === 'remote';
  return (
    isRemote && /(^|\.)terraform\.io$/.test(literalIn(backend, 'hostname') ?? 'app.terraform.io')
  );
}

/** Workspaces that share their code and have no variable files differ in the variables that the service holds. */
function unseenWorkspaces(root: Root): Doubt[] {
  const place = root.top.module.backend?.blocks.find(({ type }) => type === 'workspaces');
  const isShared = place?.attributes.some(({ name }) => name === 'tags' || name === 'prefix');
  const reason = 'several workspaces run this root, and no file gives their variables';
  return isShared ? [{ code: 'not-computed', reason, place, hidesNoBlock: true }] : [];
}

/** Terraform reads no `.tofu` file, but the command may be a link to OpenTofu. */
function filesOnlyForTofu(
  { files }: Root,
  { tool, kind, evidence: [place] }: Candidate,
): CodeEdit[] {
  if (tool !== 'terraform' || (kind !== 'pipeline' && kind !== 'wrapper')) return [];
  return files
    .filter(({ source }) => /\.tofu(\.json)?$/.test(source.path))
    .map(({ source: { path } }) => ({
      code: 'not-computed',
      reason: `it is run with \`terraform\`, which does not read \`${path}\``,
      place,
      hidesNoBlock: true,
      lines: { path },
    }));
}

function runnerOf(root: Root, run: Candidate, settings: RootSettings): Runner {
  // A job that fetches a kubeconfig plans on its own machine, and only keeps its state remotely.
  const isRemote = runsOnHcpTerraform(root) && run.selectedClusters.length === 0;
  const implied = isRemote ? runnerPresets['hcp-terraform'] : run.runner;
  return resolveRunner(
    mergeRunners(settings.runner, run.declaredRunner),
    implied ?? (settings.usesAtlantis ? runnerPresets.atlantis : undefined),
  );
}

/** `TF_WORKSPACE` beats `workspace select`. Terraform takes an empty one for none. */
export function chosenWorkspaceOf({ environment, workspace }: Candidate): Text | undefined {
  const variable = environment.get('TF_WORKSPACE');
  return variable && knownText(variable) !== '' ? variable : workspace;
}

function workspaceOf(root: Root, run: Candidate, isInDoubt: boolean): Run['workspace'] {
  const chosen = chosenWorkspaceOf(run);
  if (chosen) return valueOfText(chosen, 'workspace');
  const { backend } = root.top.module;
  if (backend?.type === 'cloud') {
    const name = literalIn(
      backend.blocks.find(({ type }) => type === 'workspaces'),
      'name',
    );
    return name === undefined ? input('terraform.workspace') : known(name);
  }
  // A laptop keeps the workspace that was last selected; a pipeline starts from a fresh checkout.
  return run.kind === 'pipeline' && !isInDoubt ? known('default') : input('terraform.workspace');
}

function backendSettingsOf(root: Root, run: Candidate, by: string): Map<string, Passed> {
  const settings = new Map<string, Passed>();
  for (const flag of [...backendFromEnvironment(run.environment), ...run.backendSettings]) {
    if (flag.kind === 'value') {
      settings.set(flag.name, passedAs(flag.name, flag.value, by));
      continue;
    }
    const path = committedFile(flag.path, root);
    const file = path === undefined ? undefined : root.repository.parse(path).file;
    if (!file || file.problems.length > 0)
      settings.set('*', passedAs('*', gapOf({ label: 'a backend file' }, ...flag.path.places), by));
    for (const [name, place] of file ? valuesIn(file) : [])
      settings.set(name, { value: evaluateAttribute(place, constantsOnly), place, by });
  }
  return settings;
}

/** Terragrunt hands Terraform the keys of this role, in place of the job's own. */
function roleOfUnit(unit: Unit, run: Candidate, by: string): Passed | undefined {
  const passed = (text: Text | undefined) => text && passedAs('AWS_ROLE_ARN', text, by);
  return passed(roleGivenTo(run)) ?? unit.role() ?? passed(roleOfLoginCommand(run));
}

/** The one place where what a source saw becomes what Terraform gets. The run has no name yet. */
export function resolveRun(
  root: Root,
  seen: Candidate,
  settings: RootSettings,
  doubtsOfRoot: readonly RunDoubt[] = [],
): Run {
  const run = withHooks(root, seen);
  const by = run.source ?? 'the settings';
  const environmentOf = (job: SeenRun) =>
    new Map([...job.environment].map(([name, text]) => [name, passedAs(name, text, by)]));
  const environment = environmentOf(run);
  const role = root.unit && roleOfUnit(root.unit, run, by);
  if (role) environment.set('AWS_ROLE_ARN', role);
  for (const [name, passed] of root.unit?.extraArguments.environment ?? [])
    environment.set(name, passed);
  // Where committed files give the values, a pipeline that lies elsewhere most likely passes those.
  const hasOwnValues = () => root.unit !== undefined || hasVariableFiles(root);
  const doubts = [
    ...doubtsOfRoot
      .filter(each => !each.isForBareRoots || !hasOwnValues())
      .map(each => ({
        ...each,
        isSlight: each.isSlight || (!isBroken(each.doubt) && hasOwnValues()),
      })),
    ...[
      ...run.doubts.filter(doubt => !isCodeEdit(doubt)),
      ...(run.kind === 'layout' && !hasOwnValues() ? unseenWorkspaces(root) : []),
    ].map(doubtOnRun),
  ];
  const inputs = inputsOf(root, run, by, environment, doubts);
  return {
    ...inputs,
    root,
    source: run.source,
    jobs: jobsOf(run),
    evidence: run.evidence,
    codeEdits: [...run.doubts.filter(isCodeEdit), ...filesOnlyForTofu(root, run)],
    stack: run.stack,
    dependsOn: run.dependsOn ?? [],
    environment,
    startedIn: run.startedIn ? knownText(run.startedIn) : '.',
    workspace: workspaceOf(root, run, inputs.doubts.length > 0),
    workspaceName: asName(openText(chosenWorkspaceOf(run))),
    backendSettings: backendSettingsOf(root, run, by),
    selectedClusters: run.selectedClusters,
    stages: run.stages,
    runner: runnerOf(root, run, settings),
    tool: run.kind === 'pipeline' || run.kind === 'wrapper' ? run.tool : undefined,
    terraformVersion: run.terraformVersion,
    applierEnvironment: run.applier && environmentOf(run.applier),
    savesPlan: run.savesPlan ?? false,
    files: [...inputs.files, ...committedFilesAmong(run.backendSettings, root)],
  };
}
