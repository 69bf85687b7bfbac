import { isGuess, together } from '../expressions/alternatives';
import { valuesAt } from '../expressions/bodyValue';
import { boolOf, stringOf } from '../expressions/inspect';
import { soleAt } from '../expressions/soleAt';
import type { Single } from '../expressions/value';
import { isBlank, itemsOf } from '../expressions/value';
import type { Graph } from '../graph/Graph';
import { attributesIn } from '../graph/ResourceInstance';
import type { Resource } from '../graph/vertices';
import { addTo, groupBy } from '../groupBy';
import {
  builtInNamespaces,
  objectResources,
  plansOnCluster,
  referencesOfKind,
  referredKinds,
} from '../knowledge/objects';
import { apiGroupOf, definitionsIn } from './definitions';
import type { KubernetesObject } from './objects';
import { isSameCluster, objectKey } from './objects';

/** A name by which one object refers to another. */
export interface ObjectReference {
  readonly kind: string;
  readonly name: Single;
  readonly namespace?: Single;
  /** The argument that holds the name. */
  readonly path: readonly string[];
  /** The API server refuses the object until the other exists. Otherwise it works once both are there. */
  readonly isRequired?: boolean;
}

/** An object that names another of the same state, with nothing to make Terraform create that one first. */
export interface UnorderedReference {
  readonly user: KubernetesObject;
  readonly reference: ObjectReference;
  readonly maker: KubernetesObject;
}

/** A manifest spells the provider's `init_container` as `initContainers`. */
function inManifest(name: string): string {
  const camel = name.replace(/_(\w)/g, (_, letter: string) => letter.toUpperCase());
  return /^(volume|container|init_container|subject|image_pull_secret)$/.test(name)
    ? `${camel}s`
    : camel;
}

/** The values at a path of the provider's schema, and the argument that holds them. */
function readFrom({ instance, manifest }: KubernetesObject, path: readonly string[]) {
  const options = manifest
    ? valuesAt(manifest, path.map(inManifest))
    : valuesAt(instance.body, path);
  return {
    values: options
      .filter(({ value, given }) => !isBlank(value) && !isGuess(given))
      .map(({ value }) => value),
    path: manifest ? [objectResources.get(instance.resource.type)!.manifest!.argument] : path,
  };
}

function bindingReferences(object: KubernetesObject): ObjectReference[] {
  return ['role_ref', 'subject'].flatMap(argument =>
    readFrom(object, [argument])
      .values.flatMap(value => (value.kind === 'list' ? itemsOf(value) : [value]))
      .flatMap(block => {
        const kind = stringOf(soleAt(block, 'kind'))?.toLowerCase();
        const name = soleAt(block, 'name');
        const namespace = soleAt(block, 'namespace') ?? object.namespace;
        const { path } = readFrom(object, [argument, 'name']);
        return kind && name ? [{ kind, name, namespace, path }] : [];
      }),
  );
}

function isCustomNamespace(namespace: Single | undefined): namespace is Single {
  return namespace !== undefined && !builtInNamespaces.has(stringOf(namespace) ?? '');
}

function createsNamespace({ kind, instance }: KubernetesObject): (boolean | undefined)[] {
  return kind === 'release' ? instance.valuesOf('create_namespace').map(boolOf) : [];
}

export function referencesOf(object: KubernetesObject): ObjectReference[] {
  const { kind, namespace, namespaceArgument } = object;
  const own =
    isCustomNamespace(namespace) && createsNamespace(object).every(flag => flag === false)
      ? [{ kind: 'namespace', name: namespace, path: namespaceArgument, isRequired: true }]
      : [];
  const named = referencesOfKind(kind).flatMap(([target, argument]) => {
    const { values, path } = readFrom(object, argument.split('.'));
    return values.map(name => ({
      kind: target,
      name,
      namespace,
      path,
      isRequired: kind === 'pod' && target === 'serviceaccount',
    }));
  });
  return [...own, ...named, ...(kind.endsWith('rolebinding') ? bindingReferences(object) : [])];
}

/** The namespaces that Helm releases make on the way, after the objects themselves. */
function withReleaseNamespaces(objects: readonly KubernetesObject[]): KubernetesObject[] {
  const namespaces = objects
    .filter(
      object => isCustomNamespace(object.namespace) && createsNamespace(object).includes(true),
    )
    .map(release => ({ ...release, kind: 'namespace', name: release.namespace }));
  return [...objects, ...namespaces];
}

/** Finds the managed objects that have a kind, a name and a namespace. */
export function indexOfMakers(objects: readonly KubernetesObject[]) {
  const makers = new Map<string, KubernetesObject[]>();
  for (const object of withReleaseNamespaces(objects)) {
    if (object.instance.resource.mode !== 'resource' || !object.name) continue;
    const key = objectKey(object.kind, object.name, object.namespace);
    addTo(makers, key, object);
  }
  return (
    user: KubernetesObject,
    { kind, name, namespace }: Omit<ObjectReference, 'path'>,
  ): KubernetesObject[] =>
    (makers.get(objectKey(kind, name, namespace)) ?? []).filter(
      maker =>
        maker.instance.resource !== user.instance.resource &&
        together(maker.given, user.given) !== undefined &&
        isSameCluster(maker.connection, user.connection),
    );
}

/** Custom resources that do not wait for their definition. One that plans on the cluster fails whatever it waits for. */
function beforeTheirDefinitions(
  objects: readonly KubernetesObject[],
  graph: Graph,
): UnorderedReference[] {
  const users = objects.filter(
    ({ manifest, instance }) => manifest && !plansOnCluster(instance.resource),
  );
  const definitions = users.length > 0 ? definitionsIn(objects) : [];
  return users.flatMap(user => {
    const own = user.instance.resource;
    const name = soleAt(user.manifest, 'kind');
    const makers = definitions
      .filter(
        ({ groups, kinds = [user.kind] }) =>
          groups.includes(apiGroupOf(user) ?? '') && kinds.includes(user.kind),
      )
      .map(({ installer }) => installer)
      .filter(
        maker =>
          together(maker.given, user.given) && isSameCluster(maker.connection, user.connection),
      );
    const isOrdered = ({ instance: { resource } }: KubernetesObject) =>
      resource === own || graph.hasPath(own, resource);
    if (!name || makers.length === 0 || makers.some(isOrdered)) return [];
    const { path } = readFrom(user, ['kind']);
    return {
      user,
      reference: { kind: 'customresourcedefinition', name, path, isRequired: true },
      maker: makers[0],
    };
  });
}

/** By the resource that names the other. */
export function unorderedReferencesIn(
  objects: readonly KubernetesObject[],
  graph: Graph,
): Map<Resource, UnorderedReference[]> {
  const all = [...beforeWhatTheyName(objects, graph), ...beforeTheirDefinitions(objects, graph)];
  return groupBy(all, ({ user }) => user.instance.resource);
}

function beforeWhatTheyName(
  objects: readonly KubernetesObject[],
  graph: Graph,
): UnorderedReference[] {
  const referred = objects.filter(({ kind }) => referredKinds.has(kind) || kind === 'release');
  if (referred.length === 0) return [];
  const makersOf = indexOfMakers(referred);
  return objects
    .filter(user => user.instance.resource.mode === 'resource')
    .flatMap(user =>
      referencesOf(user).flatMap(reference => {
        const makers = makersOf(user, reference);
        if (makers.length === 0) return [];
        const own = user.instance.resource;
        const taken = attributesIn(reference.name.from).map(({ instance }) => instance.resource);
        const isOrdered = ({ instance: { resource } }: KubernetesObject) =>
          taken.includes(resource) || graph.hasPath(own, resource) || graph.hasPath(resource, own);
        return makers.some(isOrdered) ? [] : [{ user, reference, maker: makers[0] }];
      }),
    );
}
