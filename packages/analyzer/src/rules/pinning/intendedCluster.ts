import type { Connection } from '../../connections/connection';
import { selectionsFor } from '../../connections/kubeconfigInForce';
import { deepFrom } from '../../expressions/inspect';
import type { Value } from '../../expressions/value';
import { attributesIn } from '../../graph/ResourceInstance';
import type { Resource } from '../../graph/vertices';
import { clusterTypeOf } from '../../knowledge/clusters';
import { isRelease } from '../../knowledge/objects';
import type { Model } from '../../model';
import { fetchesKubeconfig } from '../../provisioners/provisioners';

function clustersBehind(values: readonly Value[]): Resource[] {
  return values
    .flatMap(value => attributesIn(deepFrom(value)))
    .map(({ instance }) => instance.resource)
    .filter(({ type }) => clusterTypeOf(type));
}

/** Those that a provisioner fetches the kubeconfig of, by a reference or by their name. */
function clustersFetchedBy(writer: Resource, model: Model): Resource[] {
  const { graph, instances, placeholders } = model;
  const words = new Set(
    model
      .provisioners()
      .filter(each => each.resource === writer && fetchesKubeconfig(each))
      .flatMap(({ commands }) => commands.filter(({ writes }) => writes.length > 0))
      .flatMap(({ args }) => args.map(arg => arg.replace(/^--[\w-]+=/, ''))),
  );
  return graph.resources.filter(cluster => {
    const [naming] = clusterTypeOf(cluster.type)?.identifiedBy ?? [];
    if (!naming || (cluster !== writer && !graph.hasPath(writer, cluster))) return false;
    return instances
      .of(cluster)
      .flatMap(({ value }) => [...value.valuesOf(naming), ...value.valuesOf('id')])
      .some(name => words.has(placeholders.write(name) ?? ''));
  });
}

function clustersWrittenBy({ generated }: Connection, model: Model): Resource[] {
  const { writer, byProvisioner } = generated!;
  if (!byProvisioner && clusterTypeOf(writer.type)) return [writer];
  if (!byProvisioner) {
    const contents = ['content', 'sensitive_content', 'content_base64'];
    const files = model.instances.of(writer);
    return clustersBehind(
      files.flatMap(({ value }) => contents.flatMap(name => value.valuesOf(name))),
    );
  }
  const named = clustersFetchedBy(writer, model);
  const scripts = model.provisioners().filter(each => each.resource === writer);
  return named.length > 0 ? named : clustersBehind(scripts.map(({ script }) => script));
}

/** An object that holds a cluster's address or credentials may well register it with another, as with Argo CD. */
function registers(caller: Resource, cluster: Resource, { instances }: Model): boolean {
  return (
    !isRelease(caller) &&
    instances
      .of(caller)
      .flatMap(({ value }) => attributesIn(deepFrom(value.body)))
      .some(
        ({ instance, lead }) =>
          instance.resource === cluster &&
          /endpoint|host|cert|config|auth/.test(lead.origin.path[0]),
      )
  );
}

/** The state may make one cluster and write to another, so every user must wait for the one that it makes. */
function clustersAwaitedBy(
  { callers, variants, configuration }: Connection,
  model: Model,
): Resource[] {
  const made = [...model.graph.clusters].filter(({ mode }) => mode === 'resource');
  const isSelected = [...variants, { kubeconfig: { isDefault: true } }].some(
    variant => selectionsFor(variant, model).length > 0,
  );
  if (made.length !== 1 || isSelected || callers.length === 0) return [];
  // An alias is there to tell one cluster from another.
  if (configuration.alias || callers.some(caller => registers(caller, made[0], model))) return [];
  return callers.every(caller => model.graph.hasPath(caller, made[0])) ? made : [];
}

/** The cluster of this state that a provider is meant to reach through a kubeconfig, if the source leaves no doubt. */
export function intendedCluster(connection: Connection, model: Model): Resource | undefined {
  const clusters = new Set(
    connection.generated
      ? clustersWrittenBy(connection, model)
      : clustersAwaitedBy(connection, model),
  );
  return clusters.size === 1 ? [...clusters][0] : undefined;
}
