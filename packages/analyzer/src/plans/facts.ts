import type { PlanSummary, Replacement } from '@kube-provider-audit/report';
import type { ResourceAddress } from './addresses';
import { Causes } from './Causes';
import { isCluster } from './clusterTypes';
import type { Plan } from './Plan';
import { connectionsIn, vanishedIn } from './PlannedConnection';
import type { PlannedConnection, SourceProvider } from './PlannedConnection';

/** All that is derived from a plan. It holds addresses and attribute names, and never a value. */
export interface PlanFacts {
  summary: Omit<PlanSummary, 'root' | 'environment'>;
  connections: readonly PlannedConnection[];
  /** The parts of an address that the plan changes. */
  resourceAt(address: string): ResourceAddress;
  /** What is pending at a resource or data source that the plan changes. */
  pendingAt(address: string): PlannedCause;
  /** The changes behind a resource's or a data source's own, from its cause back to the first. */
  causesOf(address: string): PlannedCause[];
}

/** A pending change that leads to another. */
export interface PlannedCause {
  address: string;
  action: 'replace' | 'read' | 'create' | 'update';
}

const readReasons = new Map<unknown, PlanSummary['deferredReads'][number]['reason']>([
  ['read_because_dependency_pending', 'dependency-pending'],
  ['read_because_config_unknown', 'config-unknown'],
]);

/** Derives the facts of a plan, given what the source says of the root's providers. */
export function factsOf(plan: Plan, providers: readonly SourceProvider[]): PlanFacts {
  const causes = new Causes(plan);
  const connections = connectionsIn(plan, providers);
  const lostWith = connections.map(({ replaced, unknownThrough }) => {
    const deferring = unknownThrough.flatMap(address =>
      plan.does('read', address) ? causes.chainOf(address).slice(0, 1) : [],
    );
    return new Set([...replaced, ...deferring]);
  });

  const deferredChanges = [...new Set(plan.deferred.map(({ address }) => address))];
  const deferred = new Set(plan.deferred);
  const isDeferred = (address: string) =>
    plan
      .changeOf(address)
      ?.instances.every(change => change.action !== 'replace' || deferred.has(change));

  const resourceAt = (address: string) => plan.changeOf(address)!.resource;
  const replacements = plan.addressesWith('replace').map((address): Replacement => {
    const losers = connections.filter((_, index) => lostWith[index].has(address));
    return {
      address,
      cluster: isCluster(resourceAt(address)),
      ...(isDeferred(address) && { deferred: true }),
      ...causes.forcingOf(address),
      cascade: causes.chainOf(address).filter(cause => plan.does('replace', cause)),
      providers: losers.map(connection => connection.address),
      atRisk: losers.flatMap(({ objects }) => objects),
    };
  });

  const pendingAt = (address: string): PlannedCause => ({
    address,
    action:
      (['replace', 'read', 'create'] as const).find(each => plan.does(each, address)) ?? 'update',
  });

  return {
    summary: {
      terraformVersion: plan.terraformVersion,
      ...(plan.plannedAt && { plannedAt: plan.plannedAt }),
      errored: plan.errored,
      ...(plan.incomplete && { incomplete: true }),
      ...(deferredChanges.length > 0 && { deferredChanges }),
      replacements: replacements.sort((a, b) => weightOf(b) - weightOf(a)),
      deferredReads: plan.addressesWith('read').map(address => ({
        address,
        reason: readReasons.get(plan.changeOf(address)?.instances[0].reason) ?? 'unstated',
      })),
      vanished: vanishedIn(plan),
    },
    connections,
    resourceAt,
    pendingAt,
    causesOf: effect => causes.chainOf(effect).map(pendingAt),
  };
}

function weightOf({ cluster, providers }: Replacement): number {
  return 2 * Number(cluster) + Number(providers.length > 0);
}
