import type { AuthMethod, Connection as Description } from '@kube-provider-audit/report';
import type { Connection } from '../connections/connection';
import type { Exec } from '../connections/exec';
import { flagOf, kubeloginModeOf, variableOf } from '../connections/exec';
import { canLoseCluster, fallbackOf } from '../connections/fallback';
import { methodOf } from '../connections/identity';
import type { Variant } from '../connections/variants';
import { usualVariants } from '../connections/variants';
import { leadsOf } from '../expressions/provenance';
import { plainTextOf, programTextOf, show } from '../expressions/show';
import type { Single } from '../expressions/value';
import { isBlank } from '../expressions/value';
import { attributesIn } from '../graph/ResourceInstance';
import { roleFlags } from '../knowledge/clouds';
import { clusterTypeOf } from '../knowledge/clusters';
import { defaultKubeconfigPath } from '../knowledge/commands';
import { execProgramOf } from '../knowledge/execPrograms';
import { remoteStateTypes } from '../knowledge/resources';
import type { Runner } from '../settings/types';
import { describeFallback } from './fallbacks';

const mostAlternatives = 3;

function describeHost(host: Single): string {
  const cluster = attributesIn(host.from).find(({ instance }) =>
    clusterTypeOf(instance.resource.type),
  )?.instance;
  if (cluster && host.kind !== 'known') {
    const { product, identifiedBy } = clusterTypeOf(cluster.resource.type)!;
    const names = cluster.valuesOf(identifiedBy[0]);
    const [sole] = names.length === 1 && names[0].kind !== 'opaque' ? names : [];
    const name = sole && !isBlank(sole) ? ` ${show(sole)}` : '';
    const flaw = sole && isBlank(sole) ? ', whose name is left empty' : '';
    const how = cluster.resource.mode === 'resource' ? 'this state makes in' : 'is looked up by';
    return `the ${product} cluster${name} that ${how} \`${cluster.address}\`${flaw}`;
  }
  const state = attributesIn(host.from).find(({ instance }) =>
    remoteStateTypes.has(instance.resource.type),
  );
  if (state && !host.from.doubtful) {
    return `the host that another state gives as \`${state.lead.origin.path.at(-1)}\`, read by \`${state.instance.address}\``;
  }
  if (host.from.doubtful) return `the host in ${show(host, 'address')}, which cannot be followed`;
  return host.kind === 'opaque'
    ? `the host in ${show(host, 'address')}`
    : `the cluster at ${show(host, 'address')}`;
}

function describeCluster(variant: Variant, runner: Runner): string {
  const { set, context, kubeconfig } = variant;
  let file = "the kubeconfig in the runner's `KUBE_CONFIG_PATH`";
  if (kubeconfig?.path) file = show(kubeconfig.path);
  else if (kubeconfig?.isDefault) file = 'the default kubeconfig';
  switch (variant.decidedBy) {
    case 'host':
      return describeHost(set.host!);
    case 'context':
      return `${set.config_context ? 'context' : 'the cluster entry'} ${show(context!)} of ${file}`;
    case 'kubeconfig':
      return `the current context of ${file}`;
    case 'default-kubeconfig':
      return `whichever cluster ${file} selects at the time`;
    case 'unneeded':
      return 'none: it calls no cluster';
    case 'runner':
      return `the cluster that ${runner.name} is declared to supply`;
    default:
      return 'none that it names: the runner decides';
  }
}

/** Names where a credential comes from, and never shows it. */
function describeSource(value: Single): string {
  if (value.kind === 'known') return 'written in the repository';
  const [lead] = leadsOf(value.from).filter(
    ({ origin }) => origin.kind === 'attribute' || origin.kind === 'input',
  );
  if (lead?.origin.kind === 'attribute') return `from \`${lead.origin.subject.address}\``;
  if (lead?.origin.kind === 'input')
    return lead.origin.label.includes(' ')
      ? `from ${lead.origin.label}`
      : `from \`${lead.origin.label}\``;
  return 'from a source that cannot be followed';
}

function describeExec(exec: Exec | undefined): string {
  if (!exec?.command) return 'whoever its `exec` plugin signs in as';
  const role = flagOf(exec, ...roleFlags);
  const profile = flagOf(exec, '--profile') ?? variableOf(exec, 'AWS_PROFILE');
  const command = `\`${programTextOf(exec.command)}\``;
  const { takesRole, entraLogins } = execProgramOf(exec.program);
  if (takesRole && role)
    return `${role.kind === 'opaque' && role.label.length > 60 ? 'a role that it assumes' : `the role ${show(role)}`}, through ${command}`;
  if (takesRole && profile) return `the AWS profile ${show(profile)}, through ${command}`;
  const login = entraLogins && kubeloginModeOf(exec);
  const account = login && entraLogins.get(plainTextOf(login).toLowerCase());
  return account
    ? `${account}, through ${command}`
    : `whoever ${command} is signed in as on the runner`;
}

function describeIdentity(variant: Variant, connection: Connection): string {
  const { set, context } = variant;
  if (variant.decidedBy === 'unneeded') return 'nobody';
  switch (methodOf(variant)) {
    case 'token':
      return `the holder of a token ${describeSource(set.token!)}`;
    case 'client-certificate':
      return `the holder of a client certificate ${describeSource(set.client_certificate!)}`;
    case 'exec':
      return describeExec(connection.execs[0]);
    case 'password':
      return `a user whose password is ${describeSource(set.password!)}`;
    case 'kubeconfig':
      return context && !set.host && !set.config_context && !set.config_context_auth_info
        ? "the user of whichever context is the kubeconfig's current one"
        : "the user of the kubeconfig's context";
    case 'none':
      return 'nobody, unless the runner supplies a credential';
    default:
      return 'whoever the runner happens to be';
  }
}

function either(phrases: readonly string[]): string {
  const distinct = [...new Set(phrases)];
  const more = distinct.length - mostAlternatives;
  return (
    distinct.slice(0, mostAlternatives).join('; or ') + (more > 0 ? `; or one of ${more} more` : '')
  );
}

/** Which cluster, as whom, and what it falls back to, in plain words. */
export function describe(connection: Connection, runner: Runner): Description {
  const variants = usualVariants(connection);
  const unnamed = connection.variants.filter(variant =>
    ['empty-host', 'nothing'].includes(variant.decidedBy),
  );
  const canLose = canLoseCluster(connection);
  const kubeconfig = variants.find(variant => variant.kubeconfig)?.kubeconfig;
  const context = variants.find(variant => variant.context)?.context;
  const command = connection.execs[0]?.command;
  const file = kubeconfig?.path ? plainTextOf(kubeconfig.path) : defaultKubeconfigPath;
  return {
    cluster: either(variants.map(variant => describeCluster(variant, runner))),
    identity: either(variants.map(variant => describeIdentity(variant, connection))),
    ...(unnamed.length > 0 || canLose
      ? {
          fallback: describeFallback(
            fallbackOf(connection, runner, canLose ? undefined : unnamed),
            runner,
          ),
        }
      : {}),
    auth: connection.identity.method as AuthMethod,
    ...(command ? { command: programTextOf(command) } : {}),
    ...(kubeconfig?.path || kubeconfig?.isDefault ? { kubeconfig: file } : {}),
    ...(context ? { context: plainTextOf(context) } : {}),
  };
}
