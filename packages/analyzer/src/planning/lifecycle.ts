import { attributeIn, valuesAt } from '../expressions/bodyValue';
import { deepFrom } from '../expressions/inspect';
import type { Provenance } from '../expressions/provenance';
import { joining } from '../expressions/provenance';
import type { Single } from '../expressions/value';
import { listedIn } from '../graph/references';
import type { ResourceInstance } from '../graph/ResourceInstance';
import type { Resource } from '../graph/vertices';
import type { Block } from '../hcl/ast';
import { clusterTypeOf } from '../knowledge/clusters';
import { replacingArgumentsOf } from '../knowledge/resources';
import type { Module } from '../workspace/Module';
import { literalIn } from '../workspace/Module';
import { isAmong } from '../workspace/versionInUse';
import type { Versions } from '../workspace/Versions';

export function lifecycleOf(resource: Resource): Block | undefined {
  return resource.block.blocks.find(block => block.type === 'lifecycle');
}

export function preventsDestroy(resource: Resource): boolean {
  return literalIn(lifecycleOf(resource), 'prevent_destroy') === 'true';
}

/** Each entry of `ignore_changes`, with the keys in its brackets as names: `tags["a"]` gives tags and a. */
function ignoredPaths(resource: Resource): string[][] {
  const [first] = listedIn(lifecycleOf(resource), 'ignore_changes');
  if (!first) return [];
  const { expression, source } = first.attribute;
  return (expression.kind === 'tuple' ? expression.items : [expression]).map(({ start, end }) => {
    const names = source.text.slice(start, end).match(/[\w*-]+/g) ?? [];
    return /^(all|\*)$/.test(names.join()) ? [] : names.filter(name => !/^\d+$/.test(name));
  });
}

export function isIgnored(resource: Resource, path: readonly string[]): boolean {
  return ignoredPaths(resource).some(ignored =>
    ignored.every((name, index) => name === path[index]),
  );
}

/** The `import` blocks of the root that are for this resource, whatever its instance. */
export function importsOf({ address }: Resource, root: Module): Block[] {
  const isFor = (block: Block) => {
    const to = attributeIn(block, 'to')?.expression;
    return to && block.source.text.slice(to.start, to.end).replace(/\[.*?\]/g, '') === address;
  };
  return root.files.flatMap(({ blocks }) =>
    blocks.filter(each => each.type === 'import' && isFor(each)),
  );
}

/** The provenance of an argument, less the parts of it that `ignore_changes` names. */
export function watchedPartOf(
  { resource, body }: ResourceInstance,
  path: readonly string[],
): Provenance {
  const ignored = ignoredPaths(resource);
  const visit = (value: Single, at: readonly string[]): Provenance[] => {
    const below = ignored.filter(entry =>
      at.every((name, index) => index >= entry.length || name === entry[index]),
    );
    if (below.some(entry => entry.length <= at.length)) return [];
    if (below.length === 0) return [deepFrom(value)];
    const parts =
      value.kind === 'list'
        ? Array.from({ length: value.length }, (_, index) => ({ inner: value.at(index), to: at }))
        : [];
    if (value.kind === 'fields')
      parts.push(...value.keys.map(key => ({ inner: value.get(key)!, to: [...at, key] })));
    return [
      value.from,
      ...parts.flatMap(({ inner, to }) =>
        valuesAt(inner, []).flatMap(option => visit(option.value, to)),
      ),
    ];
  };
  return joining(valuesAt(body, path).flatMap(option => visit(option.value, path)));
}

/** The paths of the arguments whose change replaces the resource. */
export function forcingPathsOf(
  instance: ResourceInstance,
  versions: Versions,
): (readonly string[])[] {
  const { type } = instance.resource;
  const { forcedBy: paths = replacingArgumentsOf(type), forcedOn } = clusterTypeOf(type) ?? {};
  const dated = Object.keys(forcedOn?.by ?? {}).filter(path =>
    isAmong(versions.provider(forcedOn!.provider).value, forcedOn!.by[path]),
  );
  return [...(paths === 'all' ? instance.body.keys : paths), ...dated].map(path => path.split('.'));
}
