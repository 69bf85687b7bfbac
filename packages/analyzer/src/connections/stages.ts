import { stageOf } from '@kube-provider-audit/report';
import type { Evaluation } from '../evaluation';
import { spend, withinBudget } from '../expressions/budget';
import { elementsOf } from '../expressions/inspect';
import { leadsTo } from '../expressions/provenance';
import { partsOf } from '../expressions/text';
import type { Opaque, Value } from '../expressions/value';
import type { ResourceInstance } from '../graph/ResourceInstance';
import { attributesIn } from '../graph/ResourceInstance';
import { clusterTypeOf } from '../knowledge/clusters';
import { loginOfProvider } from '../naming/cloudSettings';
import type { Target } from '../naming/Target';
import type { Connection } from './connection';

/** A lookup's or a cluster's arguments that say which one is meant. */
function choosersOf(instance: ResourceInstance, evaluation: Evaluation): Value[] {
  const { resource, body } = instance;
  const type = clusterTypeOf(resource.type);
  if (!type && resource.mode === 'resource') return [];
  const own = type ? type.identifiedBy.flatMap(name => body.get(name) ?? []) : [body];
  return [...own, ...loginOfProvider(resource, evaluation)];
}

/** The texts in these values, the names of their unknown parts, and the same of the lookups that give those. */
function wordsBehind(values: readonly Value[], evaluation: Evaluation): string[] {
  const words: string[] = [];
  const pending = new Set(values);
  const seen = new Set<ResourceInstance>();
  const follow = ({ label, from }: Opaque) => {
    const read = attributesIn(from).filter(({ lead }) => lead.origin.computed);
    // A block's own name changes nothing.
    if (read.length === 0) words.push(label);
    for (const { origin } of leadsTo('input', from)) words.push(origin.label, origin.file ?? '');
    for (const { instance, lead } of read) {
      words.push(...lead.origin.path);
      if (!seen.has(instance)) choosersOf(instance, evaluation).forEach(each => pending.add(each));
      seen.add(instance);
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

function wordsDeciding({ variants }: Connection, { cluster }: Target, evaluation: Evaluation) {
  const hosts = variants.flatMap(({ set }) => set.host ?? []);
  if (cluster?.name === undefined) {
    const files = variants.flatMap(({ kubeconfig, context }) => [kubeconfig?.path, context]);
    const values = [...hosts, ...files.flatMap(value => value ?? [])];
    return [...wordsBehind(values, evaluation), ...(evaluation.run.stages ?? [])];
  }
  if (['account', 'project', 'subscription'].some(key => cluster.scope[key])) return [];
  const logins = hosts
    .flatMap(host => attributesIn(host.from))
    .filter(({ instance }) => clusterTypeOf(instance.resource.type))
    .flatMap(({ instance }) => loginOfProvider(instance.resource, evaluation));
  return wordsBehind(logins, evaluation);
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
  const words = withinBudget(() => wordsDeciding(connection, target, evaluation)) ?? [];
  return [...new Set(words.flatMap(word => stageOf(word) ?? []))].sort();
}
