import type { Model } from '../../model';
import { offlineTypes } from '../../knowledge/providers';
import { listOfNames } from '../../planning/words';
import type { PlanFacts } from '../../plans/facts';
import { atAddress, clauseOf, stepOf } from '../shared/planned';
import type { Draft } from '../rule';

/** The side of `deferred-data-source` that reads a plan. `suspected` are those that the source gave. */
export function plannedReads(model: Model, plan: PlanFacts, suspected: readonly Draft[]): Draft[] {
  const known = new Set(suspected.map(({ address }) => address));
  return plan.summary.deferredReads.flatMap(({ address }): Draft | [] => {
    const providers = plan.connections
      .filter(({ unknownThrough }) => unknownThrough.includes(address))
      .map(connection => connection.address);
    const { isKubernetesObject, type } = plan.resourceAt(address);
    const asksCluster = isKubernetesObject && !offlineTypes.has(type);
    if (providers.length === 0 && !asksCluster && !known.has(address)) return [];

    const causes = plan.causesOf(address);
    const why = causes.length > 0 ? `, because ${clauseOf(causes[0])}` : '';
    const lost =
      providers.length > 0
        ? `part of the connection of ${listOfNames(providers)}`
        : 'what it reads';
    return {
      ...atAddress(address, model),
      provider: providers[0],
      severity: 'warning',
      when: 'on-change',
      fromPlan: true,
      message: known.has(address)
        ? `The plan does defer it${why}.`
        : `The plan reads \`${address}\` only at apply${why}. Until then, ${lost} is unknown.`,
      trace: [{ address, action: 'read' as const }, ...causes].map(cause => stepOf(cause, model)),
      affects: providers,
      advice:
        "Remove the `depends_on`, on it or on a module call around it, or the reference that makes it wait. For a provider, use the cluster's own attributes in place of a lookup.",
    };
  });
}
