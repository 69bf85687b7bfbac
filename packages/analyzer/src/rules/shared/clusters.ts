import type { Connection } from '../../connections/connection';
import { usualVariants } from '../../connections/variants';
import { isGuess } from '../../expressions/alternatives';
import type { Step } from '../../expressions/provenance';
import { leadsOf } from '../../expressions/provenance';
import { argumentPlace } from '../../graph/argumentPlace';
import type { ResourceInstance } from '../../graph/ResourceInstance';
import { attributesIn } from '../../graph/ResourceInstance';
import type { Resource } from '../../graph/vertices';
import { clusterTypeOf } from '../../knowledge/clusters';
import type { Model } from '../../model';
import type { Subject } from '../rule';
import { atResource, stepAt } from '../rule';

/** The clusters that the root makes. */
export function clustersIn({ graph, instances }: Model): ResourceInstance[] {
  return [...graph.clusters]
    .flatMap(cluster => instances.of(cluster))
    .flatMap(({ value, given }) => (isGuess(given) ? [] : value));
}

/** At an argument of a cluster; what suffers is the cluster, the providers that connect to it, and their users. */
export function atCluster(
  cluster: Resource,
  path: readonly string[],
  { connections }: Model,
): Subject {
  const connected = connections.filter(({ causes }) =>
    causes.some(cause => cause.resources.includes(cluster)),
  );
  const suffering = connected.flatMap(({ configuration }) => [
    configuration,
    ...configuration.users,
  ]);
  return {
    ...atResource(cluster, argumentPlace(cluster.block, path)),
    affects: [cluster, ...suffering].map(({ address }) => address),
  };
}

/** From the argument that decides a connection's cluster to where its name is written. */
export function traceToCluster(connection: Connection): Step[] {
  const [variant] = usualVariants(connection);
  const argument = (
    ['host', 'config_context_cluster', 'config_context', 'config_path', 'config_paths'] as const
  ).find(name => variant?.set[name]);
  if (!argument) return [];
  const { from } = variant.set[argument]!;
  const lookup = attributesIn(from).find(({ instance }) => clusterTypeOf(instance.resource.type));
  if (!lookup) return connection.traceOf(argument, from);
  const { resource } = lookup.instance;
  const [naming] = clusterTypeOf(resource.type)!.identifiedBy;
  const [name] = lookup.instance.valuesOf(naming);
  return [
    ...connection.traceOf(argument),
    ...lookup.lead.steps().slice(0, -1),
    stepAt(resource, `names the cluster in \`${naming}\``, argumentPlace(resource.block, [naming])),
    ...((name && leadsOf(name.from)[0]?.steps()) ?? []),
  ];
}
