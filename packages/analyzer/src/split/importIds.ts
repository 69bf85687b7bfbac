import { isSensitive, stringOf } from '../expressions/inspect';
import { soleAt } from '../expressions/soleAt';
import { partsOf } from '../expressions/text';
import type { Option, Single } from '../expressions/value';
import type { ModuleInstance } from '../graph/ModuleInstance';
import type { ResourceInstance } from '../graph/ResourceInstance';
import type { Resource } from '../graph/vertices';
import type { Block } from '../hcl/ast';
import { importableKinds, manifestImportIds } from '../knowledge/moving';
import { isRelease } from '../knowledge/objects';
import { maxInstances } from '../limits';
import type { Model } from '../model';
import type { KubernetesObject } from '../objects/objects';
import { looksLikeSecret } from '../redaction/secrets';
import type { ModuleNode } from '../workspace/moduleTree';
import { escaped, quoted } from './hclText';

/** Instance addresses, each with its import id as the text between a string's quotes. */
export type Imports = Map<string, string>;

/** Import blocks are committed and shown unmasked. A key can be a whole manifest, or a URL with a password. */
function isShowable(key: string | number | undefined): boolean {
  return typeof key !== 'string' || (/^[\w./ -]*$/.test(key) && !looksLikeSecret(key));
}

/** Undefined unless it is made of constants and of the root's own variables, and of no secret. */
function written(value: Single | undefined): string | undefined {
  if (value && isSensitive(value)) return undefined;
  const parts = (value && partsOf(value))?.map(part => {
    if (typeof part === 'string') return escaped(part);
    return /^var\.[\w-]+$/.test(part.id) ? `\${${part.id}}` : undefined;
  });
  return parts && !parts.includes(undefined) ? parts.join('') : undefined;
}

function importIdOf({ instance, kind, manifest, ...object }: KubernetesObject): string | undefined {
  const { resource } = instance;
  const [name, namespace] = [written(object.name), written(object.namespace)];
  if (!name) return undefined;
  if (manifest) {
    const [apiVersion, ownKind] = ['apiVersion', 'kind'].map(key => written(soleAt(manifest, key)));
    const isPlaced =
      namespace || (!object.namespace && soleAt(manifest, 'metadata')?.kind === 'fields');
    return apiVersion && ownKind && isPlaced
      ? manifestImportIds[resource.type]({ apiVersion, kind: ownKind, name, namespace })
      : undefined;
  }
  if (importableKinds.clusterScoped.has(kind)) return name;
  return namespace && (isRelease(resource) || importableKinds.namespaced.has(kind))
    ? `${namespace}/${name}`
    : undefined;
}

/** Each with its address. Undefined unless the source shows exactly which there are. */
function certain<Instance extends { key?: string | number }>(
  options: readonly Option<Instance>[],
  address: string,
  { attributes }: Block,
): [string, Instance][] | undefined {
  const isRepeated = attributes.some(({ name }) => name === 'count' || name === 'for_each');
  const isCertain = ({ value, given }: Option<Instance>) =>
    given.size === 0 && (!isRepeated || value.key !== undefined) && isShowable(value.key);
  if (options.length >= maxInstances || !options.every(isCertain)) return undefined;
  return options.map(({ value }) => {
    const key = typeof value.key === 'string' ? quoted(value.key) : value.key;
    return [isRepeated ? `${address}[${key}]` : address, value];
  });
}

function allOf<Thing>(lists: readonly (Thing[] | undefined)[] | undefined): Thing[] | undefined {
  return lists?.every(list => list !== undefined) ? (lists.flat() as Thing[]) : undefined;
}

function moduleInstances(node: ModuleNode, model: Model): [string, ModuleInstance][] | undefined {
  if (!node.parent) return [['', model.instances.ofModule(model.graph.root.top)[0].value]];
  const [name] = node.call!.labels;
  return allOf(
    moduleInstances(node.parent, model)?.map(([prefix, parent]) =>
      certain(parent.child(name).instances(), `${prefix}module.${name}`, node.call!)?.map(
        ([address, child]): [string, ModuleInstance] => [`${address}.`, child],
      ),
    ),
  );
}

/** Undefined unless every instance of these resources can be imported in this run. */
export function importsOf(resources: readonly Resource[], model: Model): Imports | undefined {
  const objects = new Map(model.objects().map(object => [object.instance, object]));
  const instances = allOf<[string, ResourceInstance]>(
    resources.map(({ module, key, block }) =>
      allOf(
        moduleInstances(module, model)?.map(([prefix, within]) =>
          certain(within.resource(key).instances(), prefix + key, block),
        ),
      ),
    ),
  );
  const ids = instances?.map(([address, instance]) => {
    const object = objects.get(instance);
    return [address, object && importIdOf(object)] as const;
  });
  return ids?.every(([, id]) => id) ? new Map(ids as [string, string][]) : undefined;
}

/** The value that a root's variable, or the workspace, has in a run. */
export function valueInRun(name: string, { instances, graph, run }: Model): string | undefined {
  if (name === 'terraform.workspace') return stringOf(run.workspace);
  const [{ value: top }] = instances.ofModule(graph.root.top);
  const variables = top.lookup('var');
  return variables?.kind === 'fields'
    ? stringOf(variables.rest?.(name.slice('var.'.length)))
    : undefined;
}
