import type { Doubt } from '../expressions/provenance';
import { runnerPresets } from '../knowledge/runners';
import type { Setting } from '../shell/invocation';
import type { Text } from '../shell/text';
import { knownText, textOf } from '../shell/text';
import { literalIn } from '../workspace/Module';
import type { Package } from '../workspace/Package';
import { asText, constant, stringOf, unknown } from './pipeline/data';
import type { DeclaredResource } from './pipeline/declared';
import { folderOfArgument, inThisRepository, linked, targetsOf } from './pipeline/declared';
import { unknownVariables } from './pipeline/document';
import type { RunSource, SeenRun } from './RunSource';

const types = [
  'tfe_workspace',
  'tfe_workspace_settings',
  'tfe_project',
  'tfe_variable',
  'tfe_variable_set',
  'tfe_workspace_variable_set',
  'tfe_project_variable_set',
];

const isOn = (resource: DeclaredResource, flag: string) =>
  stringOf(resource.argument(flag)) === 'true';

/** The folders whose `cloud` block or `remote` backend names one workspace, by that name. */
function foldersByWorkspace(repository: Package): Map<string, string> {
  const named = repository.folders.flatMap(folder => {
    const name = literalIn(
      repository.moduleIn(folder)?.backend?.blocks.find(({ type }) => type === 'workspaces'),
      'name',
    );
    return name === undefined ? [] : [[name, folder] as const];
  });
  return new Map(named);
}

function valueOf(variable: DeclaredResource, name: string): Text {
  const value = asText(
    variable.argument('value') ?? unknown(`the workspace's variable ${name}`, true),
  );
  if (isOn(variable, 'sensitive'))
    return { ...unknown(`the workspace's variable ${name}`, true).text, places: value.places };
  // `-var` takes a string without its quotes, and any other value as HCL.
  const string = isOn(variable, 'hcl')
    ? /^\s*"([^"\\]*)"\s*$/.exec(knownText(value) ?? '')?.[1]
    : undefined;
  return string === undefined ? value : textOf(string, ...value.places);
}

function runOf(
  workspace: DeclaredResource,
  folder: string,
  mode: string | undefined,
  given: readonly DeclaredResource[],
): SeenRun {
  const organization = stringOf(workspace.argument('organization'));
  const variables: Setting[] = [];
  const environment = new Map<string, Text>();
  const doubts: Doubt[] = [];
  for (const variable of given) {
    const name = stringOf(variable.argument('key'));
    if (name === undefined) doubts.push(unknownVariables(variable.place));
    else if (stringOf(variable.argument('category')) === 'env')
      environment.set(name, valueOf(variable, name));
    else variables.push({ kind: 'value', name, value: valueOf(variable, name) });
  }
  const name = workspace.argument('name') ?? constant('');
  const version = stringOf(workspace.argument('terraform_version'));
  const savedPlans = !isOn(workspace, 'auto_apply');
  const agent = { name: 'the HCP Terraform agent', inPod: false, hosted: false };
  return {
    tool: 'terraform',
    name: stringOf(name),
    folder: textOf(folder),
    workspace: asText(name),
    variables,
    environment,
    backendSettings: organization
      ? [{ kind: 'value', name: 'organization', value: textOf(organization) }]
      : [],
    selectedClusters: [],
    vendored: [],
    runner: { ...(mode === 'agent' ? agent : runnerPresets['hcp-terraform']), savedPlans },
    terraformVersion: /^\d+\.\d+\.\d+$/.test(version ?? '') ? version : undefined,
    evidence: [workspace.place, ...workspace.callers],
    doubts,
  };
}

/** Workspaces that a root declares with the `tfe` provider. */
export const hcpTerraform: RunSource = {
  name: 'HCP Terraform',
  kind: 'pipeline',
  read({ repository, declared }) {
    const { resources: all, doubts } = declared(types);
    const unread = doubts.map(doubt => ({ doubt, folders: ['.'] }));
    if (all.length === 0) return { runs: [], unread };
    const [managed, settings, projects, variables, sets, toWorkspace, toProject] = types.map(type =>
      all.filter(each => each.type === type && !each.isLookup),
    );
    const names = new Set(managed.map(each => stringOf(each.argument('name'))));
    const lookedUp = all.filter(
      each =>
        each.type === types[0] && each.isLookup && !names.has(stringOf(each.argument('name'))),
    );
    const workspaces = [...managed, ...lookedUp];
    const settingsOf = linked(settings, 'workspace_id', workspaces);
    const ownVariables = linked(variables, 'workspace_id', workspaces);
    const variablesOfSet = linked(variables, 'variable_set_id', sets);
    const listingSets = linked(sets, 'workspace_ids', workspaces);
    const attachments = linked(toWorkspace, 'workspace_id', workspaces);
    const projectAttachments = linked(toProject, 'project_id', projects);
    const attached = (links: readonly DeclaredResource[]) =>
      links.flatMap(link => targetsOf(link, 'variable_set_id', sets));
    // Of two sets of one scope, the one whose name comes first wins.
    const weakestFirst = (some: DeclaredResource[]) =>
      some.sort((a, b) => (stringOf(a.argument('name'))! < stringOf(b.argument('name'))! ? 1 : -1));

    const named = foldersByWorkspace(repository);
    const tied = new Set(named.values());
    const folderOf = (workspace: DeclaredResource) =>
      folderOfArgument(workspace.argument('working_directory'));
    const here = new Set(
      inThisRepository(managed, repository, each => ({
        repository: stringOf(each.argument('vcs_repo.identifier')),
        folder: folderOf(each),
      })),
    );
    const runs = workspaces.flatMap(workspace => {
      const isFree =
        here.has(workspace) &&
        (workspace.argument('vcs_repo.identifier') || !tied.has(folderOf(workspace)!));
      const folder =
        named.get(stringOf(workspace.argument('name'))!) ??
        (isFree ? folderOf(workspace) : undefined);
      const mode = stringOf(
        [...settingsOf(workspace), workspace]
          .map(each => each.argument('execution_mode'))
          .find(Boolean),
      );
      // In local mode the workspace only keeps the state.
      if (folder === undefined || mode === 'local') return [];
      const scopes = [
        sets.filter(set => isOn(set, 'global')),
        attached(targetsOf(workspace, 'project_id', projects).flatMap(projectAttachments)),
        [...listingSets(workspace), ...attached(attachments(workspace))],
      ].map(weakestFirst);
      const plain = scopes.flat().filter(set => !isOn(set, 'priority'));
      // Among sets with priority, the widest scope wins.
      const overriding = scopes
        .reverse()
        .flat()
        .filter(set => isOn(set, 'priority'));
      const given = [
        ...plain.flatMap(variablesOfSet),
        ...ownVariables(workspace),
        ...overriding.flatMap(variablesOfSet),
      ];
      if (workspace.isLookup && given.length === 0) return [];
      // A set or a workspace that is declared elsewhere has variables that no file here gives.
      const unseen = [
        ...attachments(workspace).filter(link => attached([link]).length === 0),
        ...(workspace.isLookup ? [workspace] : []),
      ];
      const run = runOf(workspace, folder, mode, given);
      return [
        { ...run, doubts: [...run.doubts, ...unseen.map(({ place }) => unknownVariables(place))] },
      ];
    });
    return { runs: runs.map(run => ({ ...run, doubts: [...run.doubts, ...doubts] })), unread };
  },
};
