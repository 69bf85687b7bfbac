import { execsOf, flagOf } from '../connections/exec';
import { certificateArguments } from '../connections/rejections';
import type { Variant } from '../connections/variants';
import { stringOf } from '../expressions/inspect';
import { leadsTo } from '../expressions/provenance';
import { textWithGaps } from '../expressions/show';
import { soleAt } from '../expressions/soleAt';
import type { Single } from '../expressions/value';
import type { ResourceInstance } from '../graph/ResourceInstance';
import { clusterTypeOf } from '../knowledge/clusters';
import {
  certificateNames,
  gkeCertificateAuthority,
  gkeDnsEndpoint,
  kubeconfigAttributes,
  talosCertificates,
} from '../knowledge/credentials';
import { execProgramOf } from '../knowledge/execPrograms';
import type { ConnectionArgument } from '../knowledge/providers';
import type { MalformedValue } from './malformedValues';
import { malformedValuesIn } from './malformedValues';
import { sourceOf } from './sources';

/** An argument that is given a value of another kind, or of another cluster. */
export type MisplacedValue = { readonly argument: ConnectionArgument } & (
  | {
      readonly kind:
        'document' | 'list' | 'path' | 'talos' | 'dns-endpoint' | MalformedValue['kind'];
    }
  | {
      readonly kind: 'not-a-name';
      readonly cluster: ResourceInstance;
      readonly lookups: readonly ResourceInstance[];
    }
  | { readonly kind: 'swapped'; readonly madeFor: ConnectionArgument }
  | {
      readonly kind: 'other-cluster';
      readonly host: ResourceInstance;
      readonly other: Single | ResourceInstance;
    }
);

const kubeconfigName = /kube-?config|\.kube\/config|\.(ya?ml|conf)$/i;

/** The path of the runner's file that a value is the whole text of. */
function runnerFileOf(value: Single): string | undefined {
  if (value.kind !== 'opaque' || !value.id.startsWith('file(')) return undefined;
  return leadsTo('input', value.from)[0]?.origin.file ?? '';
}

function holdsKubeconfig(value: Single): boolean {
  if (value.kind !== 'opaque')
    return /^\s*(\{|apiVersion:)|\n(apiVersion|clusters):/.test(textWithGaps(value));
  if (value.encodes) return value.encodes.format !== 'base64';
  const source = sourceOf(value);
  const isWhole =
    source && value.label.replace(/^\w+\(|\)$/g, '').endsWith(source.lead.origin.path.at(-1)!);
  return isWhole
    ? kubeconfigAttributes.test(source.name)
    : kubeconfigName.test(runnerFileOf(value) ?? '');
}

function* ofAnotherKind({ set }: Variant): Iterable<MisplacedValue> {
  for (const argument of ['config_path', 'config_paths', 'token'] as const) {
    const value = set[argument];
    if (value?.kind === 'list') yield { kind: 'list', argument };
    else if (value && holdsKubeconfig(value)) yield { kind: 'document', argument };
  }
  for (const argument of certificateArguments) {
    const value = set[argument];
    if (!value) continue;
    // A key of a decoded kubeconfig shows only in the label.
    const key =
      value.kind === 'opaque' ? /\.[a-z-]+-data(?=\)*$)/.exec(value.label)?.[0] : undefined;
    const name = key ?? sourceOf(value)?.name ?? '';
    const [madeFor = argument] = certificateNames.find(([, pattern]) => pattern.test(name)) ?? [];
    if (/^[^\n]+\.(crt|pem|key|cer)$/.test(textWithGaps(value)) && value.kind !== 'opaque')
      yield { kind: 'path', argument };
    else if (talosCertificates.test(name)) yield { kind: 'talos', argument };
    else if (madeFor !== argument) yield { kind: 'swapped', argument, madeFor };
  }
}

function nameOf({ resource, body }: ResourceInstance): Single | undefined {
  return soleAt(body, clusterTypeOf(resource.type)?.identifiedBy[0] ?? 'name');
}

function areOtherNames(a: Single | undefined, b: Single | undefined): boolean {
  return a?.kind === 'known' && b?.kind === 'known' && stringOf(a) !== stringOf(b);
}

function areTwoClusters(a: ResourceInstance, b: ResourceInstance): boolean {
  if (a.resource.type !== b.resource.type) return false;
  const areMadeApart =
    a.resource !== b.resource && [a, b].every(({ resource }) => resource.mode === 'resource');
  return areMadeApart || areOtherNames(nameOf(a), nameOf(b));
}

function* ofAnotherCluster(variant: Variant): Iterable<MisplacedValue> {
  const { set } = variant;
  const source = sourceOf(set.host);
  const isDnsEndpoint = gkeDnsEndpoint.test(source?.name ?? textWithGaps(set.host));
  if (isDnsEndpoint && sourceOf(set.cluster_ca_certificate)?.name === gkeCertificateAuthority)
    yield { kind: 'dns-endpoint', argument: 'cluster_ca_certificate' };
  const host = source?.instance;
  if (!host || !clusterTypeOf(host.resource.type)) return;

  for (const argument of [...certificateArguments, 'token'] as const) {
    const other = sourceOf(set[argument])?.instance;
    // An EKS token is signed for one cluster's name.
    const isEksToken = other?.resource.type === `${host.resource.type}_auth`;
    if (
      other &&
      (isEksToken ? areOtherNames(nameOf(host), nameOf(other)) : areTwoClusters(host, other))
    )
      yield { kind: 'other-cluster', argument, host, other };
  }
  for (const exec of execsOf([variant])) {
    const { cluster } = execProgramOf(exec.program);
    const other = cluster?.type === host.resource.type ? flagOf(exec, cluster.flag) : undefined;
    if (other && areOtherNames(nameOf(host), other))
      yield { kind: 'other-cluster', argument: 'exec', host, other };
  }
}

/** An EKS cluster has a `cluster_id` only on Outposts. The EKS module's output of that name was its name until 19. */
function clusterWithEmptyId(name: Single | undefined): ResourceInstance | undefined {
  const source = sourceOf(name);
  if (source?.name !== 'aws_eks_cluster.cluster_id') return undefined;
  return source.instance.valuesOf('outpost_config').length === 0 ? source.instance : undefined;
}

function* withoutClusterName(variant: Variant): Iterable<MisplacedValue> {
  const given = (['host', 'token'] as const).flatMap(argument => {
    const lookup = sourceOf(variant.set[argument])?.instance;
    const isLookup = lookup && /^aws_eks_cluster(_auth)?$/.test(lookup.resource.type);
    const cluster = isLookup ? clusterWithEmptyId(nameOf(lookup)) : undefined;
    return lookup && cluster ? [{ argument, cluster, lookup }] : [];
  });
  const lookups = given.map(({ lookup }) => lookup);
  for (const { argument, cluster } of given)
    yield { kind: 'not-a-name', argument, cluster, lookups };
  for (const exec of execsOf([variant])) {
    const cluster = clusterWithEmptyId(flagOf(exec, '--cluster-name', '--cluster-id', '-i'));
    if (cluster) yield { kind: 'not-a-name', argument: 'exec', cluster, lookups };
  }
}

/** The first is the one that the provider meets first. */
export function misplacedValuesIn(variant: Variant): MisplacedValue[] {
  return [
    ...withoutClusterName(variant),
    ...ofAnotherKind(variant),
    ...malformedValuesIn(variant),
    ...ofAnotherCluster(variant),
  ];
}
