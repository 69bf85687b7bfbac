import { stageOf } from '@kube-provider-audit/report';
import type { Evaluation } from '../evaluation';
import { spend, withinBudget } from '../expressions/budget';
import { evaluateAttribute } from '../expressions/evaluate';
import { elementsOf } from '../expressions/inspect';
import type { Doubt } from '../expressions/provenance';
import { leadsTo, openLeadsOf } from '../expressions/provenance';
import { partsOf } from '../expressions/text';
import type { Opaque, Value } from '../expressions/value';
import type { ResourceInstance } from '../graph/ResourceInstance';
import { attributesIn } from '../graph/ResourceInstance';
import { clusterTypeOf } from '../knowledge/clusters';
import { loginOfProvider } from '../naming/cloudSettings';
import type { Target } from '../naming/Target';
import { unreadCallsOf } from '../workspace/unreadModules';
import type { Connection } from './connection';

/** A lookup's or a cluster's arguments that say which one is meant. */
function choosersOf(instance: ResourceInstance, evaluation: Evaluation): Value[] {
  const { resource, body } = instance;
  const type = clusterTypeOf(resource.type);
  if (!type && resource.mode === 'resource') return [];
  const own = type ? type.identifiedBy.flatMap(name => body.get(name) ?? []) : [body];
  return [...own, ...loginOfProvider(resource, evaluation)];
}

const picksCluster = /^(name|env|environment|stage)$|(cluster|context)(_name|_id)?$/;

/** The same for the call of a module that was not read. */
function inputsOfUnread({ place }: Doubt, { graph, instances }: Evaluation): Value[] {
  const { call, parent } =
    unreadCallsOf(graph.root).find(({ doubt }) => doubt.place === place)?.node ?? {};
  const inputs = call?.attributes.filter(({ name }) => picksCluster.test(name)) ?? [];
  const [caller] = parent ? instances.ofModule(parent) : [];
  return caller ? inputs.map(input => evaluateAttribute(input, caller.value)) : [];
}

/** The texts in these values, the names of their unknown parts, and the same of the lookups that give those. */
function wordsBehind(values: readonly Value[], evaluation: Evaluation): string[] {
  const words: string[] = [];
  const pending = new Set(values);
  const seen = new Set<unknown>();
  const visit = (block: unknown, valuesOf: () => Value[]) => {
    if (!seen.has(block)) valuesOf().forEach(each => pending.add(each));
    seen.add(block);
  };
  const follow = ({ label, from }: Opaque) => {
    const read = attributesIn(from).filter(({ lead }) => lead.origin.computed);
    // A block's own name changes nothing.
    if (read.length === 0) words.push(label);
    for (const { origin } of leadsTo('input', from)) words.push(origin.label, origin.file ?? '');
    for (const { origin } of leadsTo('doubt', from))
      visit(origin.doubt.place, () => inputsOfUnread(origin.doubt, evaluation));
    for (const { instance, lead } of read) {
      words.push(...lead.origin.path);
      visit(instance, () => choosersOf(instance, evaluation));
    }
  };
  for (const value of pending) {
    spend();
    elementsOf(value).forEach(each => pending.add(each));
    for (const part of (value.kind !== 'choice' && partsOf(value)) || [])
      if (typeof part === 'string') words.push(part);
      else follow(part);
  }
  return words;
}

function stagesIn(words: readonly string[]): string[] {
  return [...new Set(words.flatMap(word => stageOf(word) ?? []))].sort();
}

/** A secret or a variable gives it as it stands, so no login has a say in it. */
function isHandedIn(value: Value): boolean {
  const leads = value.kind === 'opaque' ? openLeadsOf(value.from) : [];
  return (
    leads.length > 0 &&
    leads.every(({ origin }) => origin.kind === 'input' && /^(secrets|vars?)\./.test(origin.label))
  );
}

/** The job's logins may be for anything, so they count only where the values say nothing. */
function stagesOf(values: readonly Value[], evaluation: Evaluation, mayUseLogin = true): string[] {
  const own = stagesIn(wordsBehind(values, evaluation));
  return own.length > 0 || !mayUseLogin ? own : stagesIn(evaluation.run.stages ?? []);
}

function stagesDeciding({ variants }: Connection, { cluster }: Target, evaluation: Evaluation) {
  const hosts = variants.flatMap(({ set }) => set.host ?? []);
  if (cluster?.name === undefined) {
    const files = variants.flatMap(({ kubeconfig, context }) => [kubeconfig?.path, context]);
    const values = [...hosts, ...files.flatMap(value => value ?? [])];
    return stagesOf(values, evaluation, hosts.length === 0 || !hosts.every(isHandedIn));
  }
  if (['account', 'project', 'subscription'].some(key => cluster.scope[key])) return [];
  const found = hosts
    .flatMap(host => attributesIn(host.from))
    .flatMap(({ instance: { resource } }) => (clusterTypeOf(resource.type) ? resource : []));
  const logins = found.flatMap(resource => loginOfProvider(resource, evaluation));
  return found.length > 0 ? stagesOf(logins, evaluation) : [];
}

/**
 * The stages in the names of what decides a cluster that has no name, or no known account. When
 * `KUBECONFIG_DEV` becomes `KUBECONFIG_PROD`, they are all that shows the move.
 */
export function stagesBehind(
  connection: Connection,
  target: Target,
  evaluation: Evaluation,
): string[] {
  if (target.through) return [];
  return withinBudget(() => stagesDeciding(connection, target, evaluation)) ?? [];
}
