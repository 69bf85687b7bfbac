import { cloudIdentityOf } from '../connections/cloudIdentity';
import type { Connection } from '../connections/connection';
import { flagOf, variableOf } from '../connections/exec';
import type { Evaluation } from '../evaluation';
import { isGuess } from '../expressions/alternatives';
import { valuesAt } from '../expressions/bodyValue';
import { boolOf, deepFrom, identityOf, stringOf } from '../expressions/inspect';
import { soleAt } from '../expressions/soleAt';
import type { Single } from '../expressions/value';
import { isEmpty } from '../expressions/value';
import type { ResourceInstance } from '../graph/ResourceInstance';
import { attributesIn } from '../graph/ResourceInstance';
import type { Resource } from '../graph/vertices';
import { callerLookups, creatorFlags, grantingCommands, grantTypes } from '../knowledge/access';
import { roleFlags } from '../knowledge/clouds';
import { clusterTypeOf } from '../knowledge/clusters';
import { execProgramOf } from '../knowledge/execPrograms';
import { madeClusterOf } from './sources';

/** How a run gets into a cluster that its own state makes. */
export interface AccessToOwnCluster {
  readonly cluster: ResourceInstance;
  /** The path of the setting by which the cluster grants its creator nothing. */
  readonly closedBy?: readonly string[];
  /** What may give anyone rights in it. */
  readonly grants: readonly ResourceInstance[];
  /** Those of them of which the run needs one; none where it may get in without. */
  readonly needed: readonly Resource[];
}

function closingSetting({ resource, body }: ResourceInstance): string[] | undefined {
  const { block, flag } = creatorFlags.get(resource.type) ?? {};
  if (!block || !flag) return undefined;
  const blocks = valuesAt(body, [block]);
  const isWritten = ({ value, given }: (typeof blocks)[number]) =>
    value.kind === 'list' && value.length > 0 && !value.open && !isGuess(given);
  const isClosed =
    blocks.length > 0 &&
    blocks.every(isWritten) &&
    valuesAt(body, [block, flag]).every(({ value }) => boolOf(value) === false);
  return isClosed ? [block, flag] : undefined;
}

function mayGrant(grant: ResourceInstance, cluster: ResourceInstance): boolean {
  const { cluster: argument, onlyWith } = grantTypes.get(grant.resource.type)!;
  const clusters = grant
    .valuesOf(argument)
    .flatMap(value => attributesIn(deepFrom(value)))
    .filter(
      ({ instance: { resource } }) => resource.mode === 'resource' && clusterTypeOf(resource.type),
    );
  if (clusters.length > 0 && !clusters.some(({ instance }) => instance === cluster)) return false;
  if (!onlyWith) return true;
  const [setting, pattern] = onlyWith;
  return grant
    .valuesOf(setting)
    .some(value => (pattern ? pattern.test(stringOf(value) ?? '') : !isEmpty(value)));
}

function principalOf(grant: ResourceInstance): Single | undefined {
  return soleAt(grant.body, grantTypes.get(grant.resource.type)!.principal);
}

function isForCaller(grant: ResourceInstance): boolean {
  const principal = principalOf(grant);
  // An account's number from the caller's identity, inside an ARN, is not the caller.
  return (
    principal?.kind === 'opaque' &&
    attributesIn(principal.from).some(
      ({ instance, lead }) =>
        callerLookups.has(instance.resource.type) && /arn$|^object_id$/.test(lead.origin.path[0]),
    )
  );
}

function neededAmong(
  grants: readonly ResourceInstance[],
  isClosed: boolean,
  connection: Connection,
  evaluation: Evaluation,
): readonly ResourceInstance[] {
  const creator = cloudIdentityOf(connection, evaluation)?.setting('assume_role.role_arn')?.value;
  const grantsTo = (role: Single | undefined) =>
    grants.filter(grant => {
      const principal = principalOf(grant);
      return role && principal && identityOf(principal) === identityOf(role);
    });
  const [exec] = connection.execs;
  const assumed = exec && flagOf(exec, ...roleFlags);
  if (
    assumed &&
    (!creator || identityOf(assumed) !== identityOf(creator)) &&
    grantsTo(assumed).length > 0
  )
    return grantsTo(assumed);
  // With Entra ID the creator has no rights of its own in the cluster.
  if (!isClosed) return execProgramOf(exec?.program).entraLogins ? grants.filter(isForCaller) : [];
  const own = [
    ...grants.filter(isForCaller),
    ...grantsTo(assumed ?? creator ?? (exec && variableOf(exec, 'AWS_ROLE_ARN'))),
  ];
  return own.length > 0 ? own : grants;
}

/** Undefined unless the connection is sure to reach one cluster that this state makes. */
export function entranceOf(
  connection: Connection,
  evaluation: Evaluation,
): AccessToOwnCluster | undefined {
  const { graph, instances } = evaluation;
  if (graph.clusters.size === 0) return undefined;
  const clusters = new Set(
    connection.certain
      .filter(({ set }) => set.host)
      .map(variant => madeClusterOf(variant, evaluation)?.cluster),
  );
  const [cluster] = clusters;
  if (!cluster || clusters.size > 1) return undefined;
  const grants = graph.resources
    .filter(
      ({ mode, type }) =>
        mode === 'resource' && grantTypes.get(type)?.clusterType === cluster.resource.type,
    )
    .flatMap(resource => instances.of(resource).map(({ value }) => value))
    .filter(grant => mayGrant(grant, cluster));
  const closedBy = closingSetting(cluster);
  const needed = neededAmong(grants, closedBy !== undefined, connection, evaluation);
  return {
    cluster,
    closedBy,
    grants,
    needed: [...new Set(needed.map(({ resource }) => resource))],
  };
}

/** Something that we cannot see into comes after the cluster, and may grant access to it. */
export function mayGrantUnseen(cluster: Resource, { graph }: Evaluation): boolean {
  const isGrantingScript = ({ block: { source, start, end } }: Resource) =>
    grantingCommands.test(source.text.slice(start, end));
  return (
    graph.resources.some(isGrantingScript) ||
    graph.root.nodes.some(
      node =>
        node.located.kind === 'missing' &&
        /access|auth|admin|team|rbac/i.test(node.prefix) &&
        graph.hasPath(graph.whole(node), cluster),
    )
  );
}
