import type { Doubt } from '../expressions/provenance';
import type { ParsedFile } from '../hcl/ast';
import { parseFile } from '../hcl/parseFile';
import { clusterTypeOf } from '../knowledge/clusters';
import { isAudited } from '../knowledge/providers';
import { nameOf } from '../paths';
import { isConfigurationFile, isStackFile } from '../fileKinds';
import type { RootFolder } from './findRoots';
import { Module, syntaxFaultsOf } from './Module';
import type { Located, ModuleLocator } from './ModuleLocator';
import { missing } from './ModuleLocator';
import type { ModuleTree } from './moduleTree';
import { buildModuleTree } from './moduleTree';
import type { Loaded, Package } from './Package';
import type { UnitRun } from './terragrunt/Config';
import type { Generated } from './terragrunt/generate';
import { generateFiles } from './terragrunt/generate';
import type { Unit } from './terragrunt/readUnit';
import { readUnit } from './terragrunt/readUnit';
import { providersLeftToUnreadModules } from './unreadModules';

/** A root module with everything that it calls. */
export interface Root extends ModuleTree {
  readonly folder: string;
  readonly repository: Package;
  readonly unit?: Unit;
  /** It is a Terraform stack, restated as a root module. */
  readonly isStack?: boolean;
  readonly generated?: Generated;
  /** Each module once, however often it is called. */
  readonly modules: readonly Module[];
  /** Every file of those modules, and the unit's own. */
  readonly files: readonly ParsedFile[];
}

function locateSource(
  unit: Unit,
  folder: string,
  repository: Package,
  locator: ModuleLocator,
): Located {
  const { source } = unit;
  if (!source) return { kind: 'source', package: repository, folder, module: new Module([]) };
  if (source.text === undefined) {
    return missing('module-out-of-reach', 'the source of this unit is not known', source.place);
  }
  if (source.besideTemplate) {
    const { within, path } = source.besideTemplate;
    return locator.local(within, path, source.text, source.place);
  }
  return source.isPath
    ? locator.local(repository, folder, source.text, source.place)
    : locator.remote({ source: source.text, root: folder, key: '' }, source.place);
}

/** Terragrunt copies the unit's own files over its source, and then writes the generated ones. */
function topOfUnit(
  source: Located,
  folder: string,
  repository: Package,
  generated: Generated,
): Located {
  const files = new Map<string, Loaded<ParsedFile>>(
    source.module.files.map(file => [nameOf(file.source.path), { file }]),
  );
  for (const path of repository.configurationFilesIn(folder))
    files.set(nameOf(path), repository.parse(path));
  for (const { name, text, keepsExisting } of generated.files) {
    if (isConfigurationFile(name) && !(keepsExisting && files.has(name)))
      files.set(name, { file: parseFile(text) });
  }
  const faults = source.module.faults.map(fault => ({ fault }));
  return { ...source, module: new Module([...files.values(), ...faults]) };
}

export function loadRoot(
  { folder, isUnit }: RootFolder,
  repository: Package,
  locator: ModuleLocator,
  run?: UnitRun,
): Root {
  const unit = isUnit ? readUnit(repository, folder, run) : undefined;
  const generated = unit && generateFiles(unit, folder);
  const top: Located =
    unit && generated
      ? topOfUnit(locateSource(unit, folder, repository, locator), folder, repository, generated)
      : { kind: 'source', package: repository, folder, module: repository.moduleIn(folder)! };
  const tree = buildModuleTree(top, folder, locator);
  const modules = [...new Set(tree.nodes.map(node => node.module))];
  const faults = [
    tree.faults,
    unit?.faults ?? [],
    generated?.faults ?? [],
    ...modules.map(module => module.faults),
  ];
  const files = [...modules.flatMap(module => module.files), ...(unit?.files ?? [])];
  const isStack = repository.configurationFilesIn(folder).some(isStackFile);
  return {
    ...tree,
    folder,
    repository,
    unit,
    isStack,
    generated,
    modules,
    files,
    faults: faults.flat(),
  };
}

/** Whether a rule could have anything to say of the root. */
export function isWorthAuditing(root: Root): boolean {
  return (
    providersLeftToUnreadModules(root).length > 0 ||
    root.modules.some(
      module =>
        module.providers.some(provider => isAudited(provider.type)) ||
        [...module.resources.values()].some(
          resource =>
            isAudited(module.providerOf(resource).type) ||
            clusterTypeOf(resource.type) ||
            resource.block.blocks.some(block => block.type === 'provisioner'),
        ),
    )
  );
}

/** What keeps us from having seen all of the root's own code. Only `thoroughly` looks inside expressions. */
export function faultsOf(root: Pick<Root, 'faults' | 'files'>, thoroughly: boolean): Doubt[] {
  const files = root.files.filter(
    file => file.problems.length > 0 || (thoroughly && !file.source.module),
  );
  return [...root.faults, ...files.flatMap(syntaxFaultsOf)];
}
