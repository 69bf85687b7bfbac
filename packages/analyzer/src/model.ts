import type { Cluster, ClusterMove, ContestedObject } from '@kube-provider-audit/report';
import type { Connection } from './connections/connection';
import { connectionOf } from './connections/connection';
import type { Evaluation } from './evaluation';
import type { Doubt } from './expressions/provenance';
import type { ProviderConfiguration } from './graph/ProviderConfigurations';
import type { Resource } from './graph/vertices';
import type { PrematureLookup } from './lookups/prematureLookups';
import { prematureClusterLookups, prematureObjectLookups } from './lookups/prematureLookups';
import type { KubernetesObject } from './objects/objects';
import { objectsOf } from './objects/objects';
import type { UnorderedReference } from './objects/unorderedReferences';
import { unorderedReferencesIn } from './objects/unorderedReferences';

/** An object that this root writes, and that another state writes too. @public */
export interface Contest {
  readonly cluster: Cluster;
  readonly object: ContestedObject;
  readonly own: ContestedObject['writers'][number];
  readonly rivals: ContestedObject['writers'];
}

/** What a root's runs show only beside the repository's other runs, and beside those of the base. */
export interface Comparison {
  readonly moves: readonly ClusterMove[];
  readonly contests: readonly Contest[];
}

/** One root in one environment, as the rules read it. */
export interface Model extends Evaluation {
  readonly connections: readonly Connection[];
  /** What kept us from reading all of the root. */
  readonly faults: readonly Doubt[];
  readonly prematureLookups: readonly PrematureLookup[];
  /** Set once all roots are judged, for a root that it concerns. */
  readonly comparison?: Comparison;
  objects(): readonly KubernetesObject[];
  unorderedReferences(): ReadonlyMap<Resource, readonly UnorderedReference[]>;
}

/** Only a popular module's optional objects ask for it, and the call leaves them all out. */
function isImpliedInVain(
  { block, users, possibleUsers }: ProviderConfiguration,
  { instances }: Evaluation,
): boolean {
  return (
    !block &&
    possibleUsers.length === 0 &&
    users.length > 0 &&
    users.every(user => user.module.located.kind === 'stand-in' && instances.of(user).length === 0)
  );
}

export function modelOf(
  evaluation: Evaluation,
  faults: readonly Doubt[],
  comparison?: Comparison,
): Model {
  const connections = evaluation.graph.providers.audited
    .filter(each => !isImpliedInVain(each, evaluation))
    .map(each => connectionOf(each, evaluation, faults));
  let found: KubernetesObject[] | undefined;
  const objects = () => (found ??= objectsOf(connections, evaluation));
  let unordered: Map<Resource, UnorderedReference[]> | undefined;
  const unorderedReferences = () =>
    (unordered ??= unorderedReferencesIn(objects(), evaluation.graph));
  const prematureLookups = [
    ...prematureClusterLookups(evaluation),
    ...prematureObjectLookups(connections, objects, evaluation),
  ];
  return {
    ...evaluation,
    connections,
    faults,
    objects,
    unorderedReferences,
    prematureLookups,
    comparison,
  };
}
