import { optionsOf } from '../expressions/alternatives';
import { bodyValue, valuesAt } from '../expressions/bodyValue';
import { withinBudget } from '../expressions/budget';
import { stringOf } from '../expressions/inspect';
import type { Place } from '../expressions/provenance';
import type { Scope } from '../expressions/scope';
import { soleAt } from '../expressions/soleAt';
import type { Option, Value } from '../expressions/value';
import { input, isBlank } from '../expressions/value';
import type { Graph } from '../graph/Graph';
import { ModuleInstance } from '../graph/ModuleInstance';
import type { ResourceInstance } from '../graph/ResourceInstance';
import { valuesOfBlock } from '../graph/valuesOfBlock';
import type { ParsedFile } from '../hcl/ast';
import type { BackendSetting } from '../knowledge/backends';
import { backendVariables, stateLocations, stateOfStack } from '../knowledge/backends';
import { oncePer } from '../oncePer';
import { folderOf, resolve } from '../paths';
import type { Run } from '../runs/Run';
import type { Root } from '../workspace/loadRoot';
import type { Filler } from './certainty';
import { certainAmong } from './certainty';
import type { Sources } from './Sources';

type Settings = (name: string) => readonly Option[];

/** Where a root keeps its state. */
export interface Backend {
  readonly type: string;
  readonly place: Place;
  readonly config: Value | undefined;
}

const local = 'local:';
const localFile = 'terraform.tfstate';
/** It spoils the name that it becomes part of. */
const unknown = '\0';

export function localStateIn(folder: string, file = localFile): string | undefined {
  const path = resolve(folder, file);
  return path === undefined ? undefined : local + path;
}

/** The folder in which a local state lies. */
export function folderOfLocalState(state: string): string | undefined {
  return state.startsWith(local) ? folderOf(state.slice(local.length)) : undefined;
}

/** It holds {@link unknown} for each part that no file gives. */
function nameOfState(
  type: string,
  settings: Settings,
  workspace: string,
  folder: string,
  fill?: Filler,
): string | undefined {
  const get: BackendSetting = (name, otherwise = unknown) => {
    const options = settings(name).filter(({ value }) => !isBlank(value));
    if (options.length === 0) return otherwise;
    const { text, gap, likely } = certainAmong(options, fill);
    // A flag named `key` is taken for a secret elsewhere, but a backend's is a path.
    const isPath =
      name === 'key' &&
      gap?.kind === 'secret' &&
      /^[\w./-]+$/.test(likely ?? '') &&
      /tfstate|[./]state$/.test(likely!);
    return (isPath ? likely : text) ?? unknown + ((name === 'key' && likely) || '');
  };
  const own = workspace === 'default' ? '' : workspace;
  const file = () =>
    own
      ? `${get('workspace_dir', 'terraform.tfstate.d')}/${own}/${localFile}`
      : get('path', localFile);
  return type === 'local' ? localStateIn(folder, file()) : stateLocations.get(type)?.(get, own);
}

function ifWhole(name: string | undefined): string | undefined {
  return name === undefined || /[\0<>{}$]/.test(name) ? undefined : name;
}

/** `scope` is the root's, whose variables OpenTofu lets a backend read. */
export function backendOf({ top, unit }: Root, scope: Scope): Backend | undefined {
  const remote = unit?.remoteState();
  if (remote) {
    const type = stringOf(soleAt(remote.value, 'backend')) ?? unknown;
    return { type, place: remote.place, config: soleAt(remote.value, 'config') };
  }
  const block = top.module.backend;
  return (
    block && { type: block.labels[0] ?? block.type, place: block, config: bodyValue(block, scope) }
  );
}

function hasNoWorkspace({ workspace }: Run): boolean {
  return workspace.kind === 'opaque' && workspace.id === input('terraform.workspace').id;
}

const asksForWorkspace = oncePer(({ source }: ParsedFile) =>
  /\.workspace(?<=(terraform|tofu)\.workspace)/.test(source.text),
);

/** A workspace that nothing selects is the default one, unless the root asks which it is. */
function workspaceOf(run: Run): string {
  const { workspace, root } = run;
  if (!hasNoWorkspace(run)) return certainAmong(optionsOf(workspace)).text ?? unknown;
  return root.files.some(asksForWorkspace) ? unknown : '';
}

function stateKeptBy(run: Run, scope: Scope): string | undefined {
  const { root, backendSettings, environment } = run;
  // HCP Terraform keeps the state of a workspace that it runs, whether or not a block says so.
  const implied = backendSettings.has('organization') ? 'cloud' : 'local';
  const { type = implied, config } = backendOf(root, scope) ?? {};
  const mayLieUnread = !config && root.top.module.files.some(file => file.problems.length > 0);
  if (backendSettings.has('*') || root.faults.length > 0 || mayLieUnread) return undefined;
  if (run.stack !== undefined && !config) return stateOfStack(run.stack);
  const settings: Settings = name => {
    const passed = backendSettings.get(name);
    if (passed) return optionsOf(passed.value);
    const written = valuesAt(config, name.split('.'));
    const variable = environment.get(backendVariables.get(`${type}.${name}`) ?? '');
    return written.length === 0 && variable ? optionsOf(variable.value) : written;
  };
  const isFixed = type === 'http' || settings('workspaces.name').length > 0;
  return nameOfState(type, settings, isFixed ? '' : workspaceOf(run), root.folder);
}

export interface KeptState {
  readonly state?: string;
  /** Where it has no name, as with a bucket from a secret: what is known of it. It is only compared. */
  readonly partial?: string;
}

/**
 * The state that each run of a root keeps, in a form that is equal for all who name it. Environments
 * that seem to share one are kept apart by workspaces or backend settings that no file shows.
 */
export function statesKeptBy(runs: readonly Run[], graphOf: (root: Root) => Graph): KeptState[] {
  const names = runs.map(run =>
    withinBudget(() => stateKeptBy(run, new ModuleInstance(graphOf(run.root), run, run.root.top))),
  );
  const states = names.map(ifWhole);
  const lastName = new Map(runs.map((run, index) => [states[index], run.name]));
  const shared = new Set(states.filter((state, index) => lastName.get(state) !== runs[index].name));
  return states.map((state, index) => {
    if (state === undefined) return { partial: names[index] };
    return shared.has(state) && (hasNoWorkspace(runs[index]) || state.startsWith(local))
      ? {}
      : { state };
  });
}

/** The state that a `terraform_remote_state` or a `tfe_outputs` reads. */
export function stateReadBy(
  { resource, body }: ResourceInstance,
  sources: Sources,
  fill?: Filler,
): string | undefined {
  const { graph } = sources;
  const at = (path: string) => valuesAt(body, path.split('.'));
  const { folder } = graph.root;
  if (resource.type === 'tfe_outputs') {
    const [block] = valuesOfBlock(graph.providers.of(resource), sources);
    const settings: Settings = name => {
      const own = at(name === 'workspaces.name' ? 'workspace' : name);
      return own.length > 0 ? own : valuesAt(block, [name]);
    };
    return ifWhole(nameOfState('remote', settings, '', folder, fill));
  }
  const type = certainAmong(at('backend')).text;
  const workspace = at('workspace').length > 0 ? certainAmong(at('workspace'), fill).text : '';
  if (type === undefined || workspace === undefined) return undefined;
  return ifWhole(nameOfState(type, name => at(`config.${name}`), workspace, folder, fill));
}
