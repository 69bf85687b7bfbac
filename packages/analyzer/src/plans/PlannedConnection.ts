import { addTo } from '../groupBy';
import type { Change } from './Change';
import { isCluster } from './clusterTypes';
import type { ModuleOutput, Source } from './Configuration';
import type { Plan } from './Plan';

interface User {
  address: string;
  isData: boolean;
}

/** What the source says of a provider configuration. It sees through locals, which a plan does not. */
export interface SourceProvider {
  address: string;
  users: readonly User[];
  /** The resources, data sources and module outputs that its connection traces to. */
  reaches: readonly (Source | ModuleOutput)[];
}

/** A provider configuration, as one plan affects it. */
export interface PlannedConnection {
  address: string;
  /** The resources that it manages and that exist. */
  objects: string[];
  /** Resources and deferred data sources that leave its connection unknown in this plan. */
  unknownThrough: string[];
  /** Replaced resources that its connection comes from. */
  replaced: string[];
  /** Its cluster was deleted outside Terraform, so its objects are really gone. */
  clusterIsGone: boolean;
  /** Its objects that the refresh did not find, and that the plan creates again. */
  vanished: string[];
}

/** The Kubernetes objects that the refresh did not find, and that the plan creates again. */
export function vanishedIn(plan: Plan): string[] {
  const gone = new Set(deletedOutside(plan).map(({ instance }) => instance));
  const again = plan.changes.filter(
    ({ action, instance, resource }) =>
      action === 'create' && gone.has(instance) && resource.isKubernetesObject,
  );
  return [...new Set(again.map(({ address }) => address))];
}

/** Joins what the source and the plan each know of the audited providers. */
export function connectionsIn(plan: Plan, known: readonly SourceProvider[]): PlannedConnection[] {
  const usersOf = new Map(known.map(({ address, users }) => [address, [...users]]));
  const placed = new Set(known.flatMap(({ users }) => users.map(({ address }) => address)));
  for (const resource of plan.configuration.resources) {
    const { address, isKubernetesObject } = resource;
    const provider =
      isKubernetesObject && !placed.has(address) && plan.configuration.providerOf(address);
    if (!provider) continue;
    addTo(usersOf, provider, resource);
  }

  const vanished = new Set(vanishedIn(plan));
  const exists = (address: string) => vanished.has(address) || plan.holds(address);
  const goneClusters = new Set(
    deletedOutside(plan)
      .filter(({ resource }) => isCluster(resource))
      .map(({ address }) => address),
  );
  const reachesOf = new Map(known.map(({ address, reaches }) => [address, reaches]));

  return [...usersOf].map(([address, users]) => {
    const sources = sourcesOf(plan, address, reachesOf.get(address) ?? []);
    const managed = users.filter(({ isData }) => !isData).map(user => user.address);
    return {
      address,
      objects: managed.filter(exists),
      unknownThrough: addressesOf(sources.filter(source => isUnknown(plan, source))),
      replaced: addressesOf(throughLookups(plan, sources).filter(source => isLost(plan, source))),
      clusterIsGone: sources.some(source => goneClusters.has(source.address)),
      vanished: managed.filter(user => vanished.has(user)),
    };
  });
}

function deletedOutside(plan: Plan): Change[] {
  return plan.drift.filter(({ action }) => action === 'delete');
}

function sourcesOf(plan: Plan, provider: string, reaches: SourceProvider['reaches']): Source[] {
  const followed = reaches.flatMap(source => {
    if ('address' in source) return source;

    const { sources, incomplete } = plan.configuration.sourcesOfOutput(source);
    if (!incomplete) return sources;
    // Neither side sees through a remote module's local, which most likely holds its cluster.
    const clusters = plan.changes.filter(
      ({ address, resource }) => address.startsWith(source.prefix) && isCluster(resource),
    );
    return [...sources, ...clusters.map(({ address }) => ({ address }))];
  });
  return [...plan.configuration.sourcesOfConnection(provider), ...followed];
}

/** Adds what the data sources among the sources look up. */
function throughLookups(plan: Plan, sources: readonly Source[]): Source[] {
  const all = [...sources];
  const seen = new Set<string>();
  for (const { address } of all) {
    if (!plan.configuration.resourceAt(address)?.isData || seen.has(address)) continue;
    seen.add(address);
    for (const source of plan.configuration.sourcesOf(address, []).sources) all.push(source);
  }
  return all;
}

function isUnknown(plan: Plan, { address, attribute }: Source): boolean {
  if (attribute) return plan.changeOf(address)?.isUnknown(attribute) ?? false;
  // Which attribute is used is not known, and an update leaves most as they are.
  return (['create', 'replace', 'read'] as const).some(action => plan.does(action, address));
}

/** A cluster's replacement ends the connection even if its name stays the same. */
function isLost(plan: Plan, { address, attribute }: Source): boolean {
  const change = plan.changeOf(address);
  return change?.does('replace') ? isCluster(change.resource) || change.alters(attribute) : false;
}

function addressesOf(sources: readonly Source[]): string[] {
  return [...new Set(sources.map(({ address }) => address))];
}
