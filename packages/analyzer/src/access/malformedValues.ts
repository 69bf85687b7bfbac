import { execsOf, flagOf } from '../connections/exec';
import type { Variant } from '../connections/variants';
import { stringOf } from '../expressions/inspect';
import { partsOf } from '../expressions/text';
import type { Single } from '../expressions/value';
import { clusterTypeOf } from '../knowledge/clusters';
import { endpointsWithScheme, plainTokens } from '../knowledge/credentials';
import { execProgramOf } from '../knowledge/execPrograms';
import type { ConnectionArgument } from '../knowledge/providers';
import { sourceOf } from './sources';

/** An argument whose value comes from the right place, in a form that cannot work. */
export interface MalformedValue {
  readonly argument: ConnectionArgument;
  readonly kind:
    | 'not-an-address'
    | 'two-schemes'
    | 'plain-http'
    | 'quoted-reference'
    | 'decoded-token'
    | 'arn-as-name'
    | 'shell-variable'
    | 'folder'
    | 'padded';
}

/** No host has an underscore in its name, or ends in one of these words. */
const reference =
  /^(?=.*(_|\.(endpoint|host|token)$))(var|local|module|data|(aws|azurerm|google)_\w+)\.[\w.[\]-]+$/;

/** The `TYPE.PATH` of the attribute that a value is, with no function around it but `wrapper`. */
function attributeThatIs(value: Single | undefined, wrapper?: string): string | undefined {
  const source = sourceOf(value);
  if (!source || value?.kind !== 'opaque') return undefined;
  const calls = value.id.match(/\w+(?=\()/g) ?? [];
  return calls.join() === (wrapper ?? '') ? source.name : undefined;
}

function isOfCluster(attribute: string | undefined): attribute is string {
  return attribute !== undefined && clusterTypeOf(attribute.split('.')[0]) !== undefined;
}

function faultOfHost(host: Single): MalformedValue['kind'] | undefined {
  const whole = attributeThatIs(host);
  if (isOfCluster(whole) && /^\w+\.(arn|id|self_link)$/.test(whole)) return 'not-an-address';
  const [scheme, rest] = partsOf(host) ?? [];
  const attribute = typeof rest === 'object' ? attributeThatIs(rest) : undefined;
  if (typeof scheme !== 'string' || !/^https?:\/\/$/.test(scheme) || !isOfCluster(attribute))
    return undefined;
  if (endpointsWithScheme.test(attribute)) return 'two-schemes';
  return scheme === 'http://' ? 'plain-http' : undefined;
}

export function* malformedValuesIn(variant: Variant): Iterable<MalformedValue> {
  const { set } = variant;
  const ofHost = set.host && faultOfHost(set.host);
  if (ofHost) yield { kind: ofHost, argument: 'host' };
  for (const argument of ['host', 'token', 'cluster_ca_certificate'] as const)
    if (reference.test(stringOf(set[argument]) ?? '')) yield { kind: 'quoted-reference', argument };
  if (plainTokens.test(attributeThatIs(set.token, 'base64decode') ?? ''))
    yield { kind: 'decoded-token', argument: 'token' };
  for (const exec of execsOf([variant])) {
    const { cluster } = execProgramOf(exec.program);
    if (!cluster) continue;
    const name = flagOf(exec, cluster.flag);
    if (attributeThatIs(name) === `${cluster.type}.arn` || stringOf(name)?.startsWith('arn:'))
      yield { kind: 'arn-as-name', argument: 'exec' };
  }
  for (const argument of variant.kubeconfig ? (['config_path', 'config_context'] as const) : [])
    if (/^\s+\S|\S\s+$/.test(stringOf(set[argument]) ?? '')) yield { kind: 'padded', argument };
  const path = stringOf(set.config_path) ?? '';
  if (/^\$\{?[A-Z_]+\}?(\/|$)|^%[A-Z_]+%/.test(path))
    yield { kind: 'shell-variable', argument: 'config_path' };
  else if (/^~\/\.kube\/?$/.test(path)) yield { kind: 'folder', argument: 'config_path' };
}
