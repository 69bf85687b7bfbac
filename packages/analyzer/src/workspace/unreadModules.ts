import type { Doubt } from '../expressions/provenance';
import { plainModules, plainSubmodules } from '../knowledge/plainModules';
import { isAudited } from '../knowledge/providers';
import { oncePer } from '../oncePer';
import { pathIn } from '../paths';
import type { Root } from './loadRoot';
import type { ModuleSource } from './moduleSource';
import type { ModuleNode } from './moduleTree';

/** A call of a module whose code we lack. */
export interface UnreadCall {
  readonly node: ModuleNode;
  readonly doubt: Doubt;
  /** What to fetch: a repository or a registry module, without version, folder or credentials. */
  readonly source: string;
  /** Neither a lock file nor a table rules out a Kubernetes provider in it. */
  readonly mayHoldProviders: boolean;
}

/** These keep the whole tree from loading, and are reported as the root's faults. */
const refusals = new Set(['too-many-modules', 'module-cycle']);

export function lockFileOf({ folder, unit, repository }: Root): string | undefined {
  return [folder, unit?.sourceFolder ?? folder]
    .map(each => pathIn(each, '.terraform.lock.hcl'))
    .find(path => repository.has(path));
}

/** `terraform init` locks the providers of every module in the tree. */
function locksOutKubernetes(root: Root): boolean {
  const path = lockFileOf(root);
  const file = path === undefined ? undefined : root.repository.parse(path).file;
  if (!file || file.problems.length > 0 || file.blocks.length === 0) return false;
  return !file.blocks.some(({ labels: [source = ''] }) => isAudited(source.split('/').pop()!));
}

function packageOf(source: ModuleSource | undefined): string {
  if (!source) return 'a source that is not known';
  if (source.kind === 'git') return `${source.host}/${source.repository}`;
  if (source.kind === 'registry') return [source.host ?? [], source.name].flat().join('/');
  return source.display;
}

const isPlain = oncePer((source: ModuleSource): boolean => {
  // The public registry takes its names from those of the repositories.
  const name = packageOf(source)
    .toLowerCase()
    .replace(/^github\.com\/([^/]+)\/terraform-([a-z]+)-(.+)$/, '$1/$3/$2');
  const subfolder = 'subfolder' in source ? source.subfolder : '';
  return plainModules.test(name) || plainSubmodules.test(`${name}//${subfolder}`);
});

/** Whether a module may have Kubernetes resources that we do not see. */
export function mayHideObjects({ located }: ModuleNode): boolean {
  if (located.kind === 'source') return false;
  if (located.kind === 'stand-in') return located.hidesObjects === true;
  return !located.source || !isPlain(located.source);
}

export const unreadCallsOf = oncePer((root: Root): readonly UnreadCall[] => {
  let isLockedOut: boolean | undefined;
  return root.nodes.flatMap((node): UnreadCall[] => {
    const { located } = node;
    if (located.kind === 'source' || refusals.has(located.doubt.code)) return [];
    const source = packageOf(located.source);
    const mayHoldProviders =
      located.kind === 'missing' &&
      mayHideObjects(node) &&
      !(isLockedOut ??= locksOutKubernetes(root));
    return [{ node, doubt: located.doubt, source, mayHoldProviders }];
  });
});

/** The audited providers that the root requires and never configures, where an unread module may use them. */
export function providersLeftToUnreadModules(root: Root): string[] {
  const { module } = root.top;
  const required = [...module.requirements.keys()].map(name => module.providerType(name));
  const unconfigured = required.filter(
    type =>
      isAudited(type) &&
      !root.modules.some(({ providers }) => providers.some(each => each.type === type)),
  );
  return unconfigured.length > 0 &&
    unreadCallsOf(root).some(call => call.mayHoldProviders && call.node.parent)
    ? unconfigured
    : [];
}
