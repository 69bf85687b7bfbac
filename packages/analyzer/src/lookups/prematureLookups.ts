import type { Connection } from '../connections/connection';
import { canLoseCluster } from '../connections/fallback';
import type { Evaluation } from '../evaluation';
import { isGuess, together } from '../expressions/alternatives';
import { identityOf, stringOf } from '../expressions/inspect';
import { textWithGaps } from '../expressions/show';
import { soleAt } from '../expressions/soleAt';
import type { Option } from '../expressions/value';
import type { ResourceInstance } from '../graph/ResourceInstance';
import { valuesOfBlock } from '../graph/valuesOfBlock';
import type { Resource } from '../graph/vertices';
import { clusterTypeOf } from '../knowledge/clusters';
import type { KubernetesObject } from '../objects/objects';
import { isSameCluster } from '../objects/objects';
import { indexOfMakers, referencesOf } from '../objects/unorderedReferences';

/** A data source that the first plan reads before the same state has made what it reads. */
export type PrematureLookup = { readonly lookup: ResourceInstance } & (
  | { readonly of: 'cluster' | 'object'; readonly maker: Resource }
  /** Its provider has no cluster yet. */
  | { readonly of: 'fallback'; readonly connection: Connection }
);

function isReadAtPlan(lookup: ResourceInstance, { planning }: Evaluation): boolean {
  const { causes, doubts } = planning.deferralOf(lookup);
  return causes.length === 0 && doubts.length === 0;
}

function namesSameCluster(
  lookup: Option<ResourceInstance>,
  cluster: Option<ResourceInstance>,
): boolean {
  if (isGuess(lookup.given) || isGuess(cluster.given) || !together(lookup.given, cluster.given))
    return false;
  return clusterTypeOf(lookup.value.resource.type)!.identifiedBy.every((argument, index) => {
    const [a, b] = [soleAt(lookup.value.body, argument), soleAt(cluster.value.body, argument)];
    if (a && b && identityOf(a) === identityOf(b)) return true;
    return index > 0 && !(a?.kind === 'known' && b?.kind === 'known');
  });
}

/** An EKS cluster's name is unique only in its region, which its provider block may give. */
function areInOtherRegions(pair: readonly ResourceInstance[], evaluation: Evaluation): boolean {
  const [a, b] = pair.map(({ resource, body }) => {
    const configuration = evaluation.graph.providers.of(resource);
    const [block] = configuration ? valuesOfBlock(configuration, evaluation) : [];
    return clusterTypeOf(resource.type)?.inProviderRegion
      ? stringOf(soleAt(body, 'region') ?? soleAt(block, 'region'))
      : undefined;
  });
  return a !== undefined && b !== undefined && a !== b;
}

/** The cluster of the same state that a lookup names, if there is one. */
export function clusterReadBy(
  lookup: Option<ResourceInstance>,
  evaluation: Evaluation,
): ResourceInstance | undefined {
  const { graph, instances } = evaluation;
  return [...graph.clusters]
    .filter(({ type }) => type === lookup.value.resource.type)
    .flatMap(maker => instances.of(maker))
    .find(
      cluster =>
        namesSameCluster(lookup, cluster) &&
        !areInOtherRegions([lookup.value, cluster.value], evaluation),
    )?.value;
}

export function prematureClusterLookups(evaluation: Evaluation): PrematureLookup[] {
  const { graph, instances } = evaluation;
  const madeTypes = new Set([...graph.clusters].map(({ type }) => type));
  if (madeTypes.size === 0) return [];
  return graph.resources
    .filter(({ mode, type }) => mode === 'data' && madeTypes.has(type))
    .flatMap(data => instances.of(data))
    .flatMap(lookup => {
      const maker = clusterReadBy(lookup, evaluation)?.resource;
      return maker && isReadAtPlan(lookup.value, evaluation)
        ? [{ of: 'cluster' as const, lookup: lookup.value, maker }]
        : [];
    });
}

/** Charts name their objects after the release, in its namespace. */
function isMadeByRelease(read: KubernetesObject, release: KubernetesObject): boolean {
  if (release.kind !== 'release' || !release.name || !release.namespace || !read.namespace)
    return false;
  return (
    identityOf(read.namespace) === identityOf(release.namespace) &&
    `${textWithGaps(read.name)}-`.startsWith(`${textWithGaps(release.name)}-`) &&
    together(read.given, release.given) !== undefined &&
    isSameCluster(read.connection, release.connection)
  );
}

export function prematureObjectLookups(
  connections: readonly Connection[],
  objects: () => readonly KubernetesObject[],
  evaluation: Evaluation,
): PrematureLookup[] {
  let makersOf: ReturnType<typeof indexOfMakers> | undefined;
  const makerOf = (lookup: ResourceInstance) => {
    const read = objects().find(object => object.instance === lookup);
    if (!read?.name) return undefined;
    makersOf ??= indexOfMakers(objects());
    const wanted = [
      { kind: read.kind, name: read.name, namespace: read.namespace },
      ...referencesOf(read),
    ];
    const [maker] = wanted.flatMap(reference => makersOf!(read, reference));
    return (objects().find(release => isMadeByRelease(read, release)) ?? maker)?.instance.resource;
  };
  return connections.flatMap(connection =>
    connection.callers
      .filter(({ mode }) => mode === 'data')
      .flatMap(data => evaluation.instances.of(data))
      .filter(({ value, given }) => !isGuess(given) && isReadAtPlan(value, evaluation))
      .flatMap(({ value: lookup }): PrematureLookup[] => {
        if (canLoseCluster(connection)) return [{ of: 'fallback', lookup, connection }];
        const maker = makerOf(lookup);
        return maker ? [{ of: 'object', lookup, maker }] : [];
      }),
  );
}
