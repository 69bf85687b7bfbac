import type { Doubt, Place } from '../../expressions/provenance';
import { addTo } from '../../groupBy';
import { resolve } from '../../paths';
import { isTerraformFile } from '../../fileKinds';
import type { Package } from '../../workspace/Package';
import type { Data } from './data';
import { stringOf } from './data';

/** One instance of a resource or data source with which a root sets up a service that runs Terraform. */
export interface DeclaredResource {
  readonly type: string;
  readonly isLookup: boolean;
  readonly place: Place;
  /** The module calls that lead to it, from the nearest outwards. */
  readonly callers: readonly Place[];
  /** Its value, with a gap for what the source does not give. Undefined where it is not set. */
  argument(path: string): Data | undefined;
  /** The resources whose attributes make up the argument, as in `workspace_id = tfe_workspace.apps.id`. */
  referredToBy(argument: string): DeclaredResource[];
}

export interface Declared {
  readonly resources: readonly DeclaredResource[];
  /** Why there may be more. */
  readonly doubts: readonly Doubt[];
}

/** The id that Spacelift makes of a name. */
export function slugOf(resource: DeclaredResource): string | undefined {
  const name = stringOf(resource.argument('name'));
  return stringOf(resource.argument('slug')) ?? name?.toLowerCase().replace(/[^a-z0-9_]+/g, '-');
}

/** Those of `candidates` that an argument means: by a reference, by a lookup of the same name, or by that name itself. */
export function targetsOf(
  resource: DeclaredResource,
  argument: string,
  candidates: readonly DeclaredResource[],
): DeclaredResource[] {
  const referred = resource.referredToBy(argument);
  const names = [
    resource.argument(argument),
    ...referred.map(each => (each.isLookup ? each.argument('name') : undefined)),
  ].flatMap(name => stringOf(name) ?? []);
  return candidates.filter(
    each =>
      referred.includes(each) ||
      (names.length > 0 &&
        [stringOf(each.argument('name')), slugOf(each)].some(name => names.includes(name!))),
  );
}

/** For each target, the resources whose argument means it. */
export function linked(
  resources: readonly DeclaredResource[],
  argument: string,
  targets: readonly DeclaredResource[],
) {
  const links = new Map<DeclaredResource, DeclaredResource[]>();
  for (const resource of resources) {
    for (const target of targetsOf(resource, argument, targets)) addTo(links, target, resource);
  }
  return (target: DeclaredResource) => links.get(target) ?? [];
}

export function folderOfArgument(folder: Data | undefined): string | undefined {
  const path = folder ? stringOf(folder) : '.';
  return path === undefined ? undefined : resolve('.', `./${path}`);
}

/**
 * Those that run this repository. A snapshot does not know its own name, so of the repositories that
 * they name it is the one with the most folders that are here. The top folder tells nothing: every repository has one.
 */
export function inThisRepository<T>(
  all: readonly T[],
  repository: Package,
  describe: (each: T) => { repository?: string; folder?: string },
): T[] {
  const described = all.map(each => ({ each, ...describe(each) }));
  const isHere = (folder: string | undefined) =>
    folder !== undefined && folder !== '.' && repository.filesIn(folder).some(isTerraformFile);
  const scores = new Map<string | undefined, number>();
  for (const { repository: name, folder } of described) {
    if (name !== undefined && folder !== undefined && folder !== '.')
      scores.set(name, (scores.get(name) ?? 0) + (isHere(folder) ? 1 : -1));
  }
  const [best, second] = [...scores].sort((a, b) => b[1] - a[1]);
  const own = best && best[1] >= 0 && best[1] !== second?.[1] ? best[0] : undefined;
  return described
    .filter(({ repository: name, folder }) =>
      name === undefined ? isHere(folder) : name === own && (folder === '.' || isHere(folder)),
    )
    .map(({ each }) => each);
}
