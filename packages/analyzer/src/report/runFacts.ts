import type {
  Cluster,
  Provider,
  Run as ReportedRun,
  Use,
  WrittenObject,
} from '@kube-provider-audit/report';
import { withCases, withholdName } from '@kube-provider-audit/report';
import type { Connection } from '../connections/connection';
import { isIdle } from '../connections/connection';
import { stagesBehind } from '../connections/stages';
import { withinBudget } from '../expressions/budget';
import { leadsOf } from '../expressions/provenance';
import type { Resource } from '../graph/vertices';
import { remoteStateTypes } from '../knowledge/resources';
import type { Model } from '../model';
import { clustersOf, outputsOf } from '../naming/outputs';
import { isPlaceholder } from '../naming/certainty';
import type { Target } from '../naming/Target';
import { nameOf } from '../naming/Target';
import { writeOf } from '../objects/writes';
import { headerOf } from '../planning/waits';
import type { Run } from '../runs/Run';
import { describeGap } from '../wording/gaps';
import { addressOf } from '../workspace/moduleTree';
import { locate, ownPlace } from './locations';

/** What the report says of a run that takes an evaluation to know. */
export type RunFacts = Pick<ReportedRun, 'reads' | 'makes' | 'outputs' | 'uses'>;

const maxWrites = 1000;

function distinct<T>(items: readonly T[]): T[] {
  return [...new Map(items.map(item => [JSON.stringify(item), item])).values()];
}

function published({ cluster, through }: Target): Pick<Use, 'cluster' | 'through'> {
  return { ...(cluster && { cluster }), ...(through && { through }) };
}

function writesOf(connection: Connection, model: Model): WrittenObject[] {
  const writes = model
    .objects()
    .flatMap(object => (object.connection === connection && writeOf(object)) || [])
    .slice(0, maxWrites)
    .map(({ object, kind, namespace, name }) => {
      const { resource } = object.instance;
      const location = locate(ownPlace(headerOf(resource)!, resource.module, model.graph.root));
      return { kind, ...(namespace && { namespace }), name, address: resource.address, location };
    });
  return distinct(writes);
}

function usersBesides(writes: readonly WrittenObject[], connection: Connection): string[] {
  const named = new Set(writes.map(({ address }) => address));
  return [
    ...connection.callers.flatMap(({ mode, address }) => (mode === 'resource' ? address : [])),
    ...connection.configuration.possibleUsers.map(addressOf),
  ]
    .filter(address => address !== '' && !named.has(address))
    .slice(0, maxWrites);
}

function usesOf(connection: Connection, { address, verdict }: Provider, model: Model): Use[] {
  const { targets, identity } = connection;
  const uses = distinct(
    targets.map(target => ({
      ...published(target),
      ...(target.kubeconfig && { kubeconfig: target.kubeconfig }),
      ...(target.gap && { unnamed: describeGap(target.gap) }),
    })),
  );
  // Of a block with several instances, it is not known which one a resource takes.
  const writes = uses.length === 1 && model.faults.length === 0 ? writesOf(connection, model) : [];
  const otherUsers = uses.length === 1 ? usersBesides(writes, connection) : [];
  const unused = isIdle(connection) && { unused: true };
  const stages = targets.length === 1 ? stagesBehind(connection, targets[0], model) : [];
  const reported = uses.map(use => ({
    provider: address,
    verdict,
    ...use,
    ...(stages.length > 0 && { stages }),
    identity,
    writes,
    ...(otherUsers.length > 0 && { otherUsers }),
    ...unused,
  }));
  if (targets.length !== 1) return reported;
  const [{ cases }] = targets;
  const use = cases ? withCases(reported[0], cases) : reported[0];
  const withheld = withheldNameOf(targets[0]);
  return [withheld ? withholdName(use, withheld, defaultsOfState(model.run)) : use];
}

/** That of a `sensitive` value or of a default that the caller may replace. A mock is never applied. */
function withheldNameOf({ gap, likelyName }: Target): string | undefined {
  const isInForce = ['secret', 'input', 'assumed', 'selection'].includes(gap?.kind ?? '');
  return isInForce && likelyName && !isPlaceholder(likelyName) ? likelyName : undefined;
}

/** A default that also picks the state takes the run along to the other cluster. */
function defaultsOfState({ workspace, backendSettings }: Run): string {
  return [workspace, ...[...backendSettings.values()].map(({ value }) => value)]
    .flatMap(value => (value.kind === 'choice' ? [] : leadsOf(value.from)))
    .flatMap(({ origin }) => (origin.kind === 'input' && origin.byDefault) || [])
    .join();
}

function readsState({ type }: Resource): boolean {
  return remoteStateTypes.has(type);
}

function readsOf({ graph, instances, names, otherStates, run }: Model): string[] {
  const read = graph
    .where(readsState)
    .flatMap(reader => instances.of(reader))
    .flatMap(({ value }) => names.stateReadBy(value) ?? []);
  const units = graph.root.unit?.dependencies() ?? [];
  const stacks = run.dependsOn.map(({ folder, stack }) => otherStates.stateOfUnit(folder, stack));
  return [
    ...new Set([...read, ...stacks, ...units.map(unit => otherStates.stateOfUnit(unit))]),
  ].sort();
}

/** `providers` are those of the model's connections, in their order. */
export function runFactsOf(model: Model, providers: readonly Provider[]): RunFacts {
  const { names, faults } = model;
  const isWhole = faults.length === 0;
  const made = clustersOf('resource', model, names).flatMap(({ cluster }): Cluster | [] => {
    if (!cluster) return [];
    return isWhole ? cluster : { kind: cluster.kind, scope: {} };
  });
  const reads = readsOf(model);
  const mayPassOn =
    isWhole &&
    model.graph.root.top.module.outputs.size > 0 &&
    (reads.length > 0 || made.length > 0 || clustersOf('data', model, names).length > 0);
  const outputs = [...((mayPassOn && withinBudget(() => outputsOf(model, names))) || [])].flatMap(
    ([name, { target }]) =>
      target && (nameOf(target) !== undefined || target.through) ? [[name, published(target)]] : [],
  );
  return {
    reads,
    makes: distinct(made),
    ...(outputs.length > 0 && { outputs: Object.fromEntries(outputs) }),
    uses: model.connections.flatMap((connection, index) =>
      usesOf(connection, providers[index], model),
    ),
  };
}
