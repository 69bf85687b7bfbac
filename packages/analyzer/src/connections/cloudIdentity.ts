import type { Evaluation } from '../evaluation';
import { isGuess } from '../expressions/alternatives';
import { valuesAt } from '../expressions/bodyValue';
import { stringOf } from '../expressions/inspect';
import type { Place } from '../expressions/provenance';
import type { Single } from '../expressions/value';
import { isBlank } from '../expressions/value';
import { argumentPlace } from '../graph/argumentPlace';
import type { ProviderConfiguration } from '../graph/ProviderConfigurations';
import { attributesIn } from '../graph/ResourceInstance';
import { valuesOfBlock } from '../graph/valuesOfBlock';
import type { Resource } from '../graph/vertices';
import { clusterTypeOf } from '../knowledge/clusters';
import { remoteStateTypes } from '../knowledge/resources';
import type { Connection } from './connection';

/** The cloud provider configuration that makes or reads the cluster behind a connection's host. */
export interface CloudIdentity {
  /** Or the data source that reads the state which has it. */
  readonly cluster: Resource;
  readonly configuration: ProviderConfiguration;
  /** An argument such as `assume_role.role_arn`, where it is sure to be set. */
  setting(path: string): { readonly value: Single; readonly place?: Place } | undefined;
}

export function cloudIdentityOf(
  { certain }: Connection,
  evaluation: Evaluation,
): CloudIdentity | undefined {
  const cluster = certain
    .flatMap(({ set }) => (set.host ? attributesIn(set.host.from) : []))
    .map(({ instance }) => instance.resource)
    .find(({ type }) => clusterTypeOf(type));
  return cluster && identityIn(evaluation.graph.providers.of(cluster), cluster, evaluation);
}

/** For a host from another state: the root's only configuration of that cloud, unless it serves another account. */
export function identityBesideState(
  { certain, targets: [{ cluster }] }: Connection,
  type: string,
  evaluation: Evaluation,
): CloudIdentity | undefined {
  const reader = certain
    .flatMap(({ set }) => (set.host ? attributesIn(set.host.from) : []))
    .map(({ instance }) => instance.resource)
    .find(resource => remoteStateTypes.has(resource.type));
  const [configuration, ...others] = reader ? evaluation.graph.providers.declared(type) : [];
  const identity =
    configuration && others.length === 0
      ? identityIn(configuration, reader!, evaluation)
      : undefined;
  if (!identity) return undefined;
  const account = stringOf(identity.setting('assume_role.role_arn')?.value)?.split(':')[4];
  const isOwn =
    cluster?.name === undefined
      ? !configuration.alias
      : !account || account === cluster.scope.account;
  return isOwn ? identity : undefined;
}

function identityIn(
  configuration: ProviderConfiguration,
  cluster: Resource,
  evaluation: Evaluation,
): CloudIdentity | undefined {
  const { block } = configuration;
  if (!block) return undefined;
  const values = valuesOfBlock(configuration, evaluation);
  const setting = (path: string) => {
    const options = values.flatMap(value => valuesAt(value, path.split('.')));
    // Of a chain of `assume_role` blocks, the last gives the identity.
    const isChain = values.length === 1 && options.every(({ given }) => given.size === 0);
    const last = options.length === 1 || isChain ? options.pop() : undefined;
    const isSure =
      last && !isBlank(last.value) && !isGuess(last.given) && !last.value.from.doubtful;
    return isSure ? { value: last.value, place: argumentPlace(block, path.split('.')) } : undefined;
  };
  return { cluster, configuration, setting };
}
