import type { Connection } from '../connections/connection';
import { overrulerOfManifests } from '../connections/decider';
import { isMixed } from '../connections/variants';
import { replace } from '../edits/edit';
import { addEntry, removeEntries } from '../edits/layout';
import { boolOf } from '../expressions/inspect';
import { show } from '../expressions/show';
import { plansOnCluster } from '../knowledge/objects';
import type { Runner } from '../settings/types';
import { literalOf } from '../workspace/Module';
import type { Draft, Rule } from './rule';
import { atProvider, eachConnection, restingOn } from './rule';
import { canTurnKubeconfigOff, unaskedReleases } from './shared/consequences';
import { providerPatch } from './shared/patches';

const kubeconfigArguments = [
  'config_path',
  'config_paths',
  'config_context',
  'config_context_cluster',
  'config_context_auth_info',
];

const patch = providerPatch(({ connection, argument }) => {
  const { variants, does } = connection;
  // A block with no credential or no CA of its own relies on the file's.
  const standsAlone = variants.every(
    ({ set }) =>
      set.host &&
      (set.token ?? set.exec ?? set.client_key ?? set.password) &&
      (set.cluster_ca_certificate ?? boolOf(set.insecure)),
  );
  if (!standsAlone) return [];
  const entries = kubeconfigArguments.flatMap(name => argument(name) ?? []);
  if (!does('loadsKubeconfigUnasked')) return [removeEntries(entries)];

  const flag = argument('load_config_file')?.value;
  if (flag) {
    const isConstant = literalOf(flag.expression) !== undefined;
    return isConstant ? [[replace(flag, 'false'), ...removeEntries(entries)]] : [];
  }
  const [last] = ['host', 'cluster_ca_certificate', 'token', 'client_certificate', 'client_key']
    .flatMap(name => argument(name) ?? [])
    .sort((a, b) => b.start - a.start);
  return last ? [addEntry(last, 'load_config_file', 'false')] : [];
});

export const mixedConnection: Rule = {
  id: 'mixed-connection',
  severity: 'error',
  when: 'environment',
  patch,
  check: eachConnection((connection, { runner }) => {
    const { configuration, version, certain } = connection;
    const named = `\`${configuration.address}\` names a \`host\``;
    const variant = certain.find(isMixed);
    if (variant && !canTurnKubeconfigOff(connection)) return undefined;
    if (variant) {
      const path = variant.kubeconfig?.path;
      const argument = variant.set.config_path ? 'config_path' : 'config_paths';
      const how = path
        ? `also reads ${show(path)}`
        : `${version.name} ${version.value} also loads a kubeconfig unasked`;
      return restingOn(unaskedReleases(connection, variant), {
        ...atProvider(connection, path ? argument : 'host'),
        wrongCluster: true,
        message: `${named}, and ${how}. The two are merged, so the credentials of that file's cluster can be sent to this host, and its cluster takes over whenever the host is empty or unknown.`,
        trace: path ? connection.traceOf(argument, path.from) : connection.traceOf('host'),
        advice: path
          ? `Remove \`${argument}\`, or remove \`host\` and pin \`config_context\`: keep one way to name the cluster.`
          : 'Add `load_config_file = false`.',
      });
    }
    const overruler = certain.find(({ overruledBy }) => overruledBy)?.overruledBy;
    const straying = overruler ? undefined : strayingManifests(connection, runner);
    if (straying) return straying;
    if (overruler) {
      const outcome =
        overruler === 'KUBE_HOST'
          ? "That file's credential is sent to the variable's host"
          : `${version.name} ${version.value} reads the variable's file in place of \`config_paths\``;
      return {
        ...atProvider(connection),
        severity: 'warning',
        wrongCluster: true,
        message: `\`${configuration.address}\` names its cluster by a kubeconfig, and ${runner.name} sets \`${overruler}\`. ${outcome}.`,
        advice: `Unset \`${overruler}\` for this root, and say so under \`runner\` in a \`.kube-provider-audit.yaml\` beside it.`,
      };
    }
    const isOverruled = certain.some(
      ({ set, takesVariable }) => takesVariable && set.host && set.exec && !set.token,
    );
    if (!isOverruled || !connection.does('kubeconfigBeatsExec')) return undefined;
    return {
      ...atProvider(connection, 'exec'),
      severity: 'warning',
      message: `${named}, and ${runner.name} sets \`KUBE_CONFIG_PATH\`. A token or certificate in that file is sent to this host in place of the one that \`exec\` would give.`,
      advice:
        'Unset `KUBE_CONFIG_PATH` for this root, and say so with `runner.kubeConfigPath: false` in a `.kube-provider-audit.yaml` beside it.',
    };
  }),
};

function strayingManifests(connection: Connection, runner: Runner): Draft | undefined {
  const { certain, does, callers, configuration, version, behaviour } = connection;
  const variable = certain
    .map(variant => overrulerOfManifests(variant, does, runner))
    .find(Boolean);
  const manifests = callers.filter(plansOnCluster).map(({ address }) => address);
  if (!variable || manifests.length === 0) return undefined;
  return {
    ...atProvider(connection),
    wrongCluster: true,
    affects: manifests,
    message: `\`${configuration.address}\` names its cluster, and ${runner.name} sets \`${variable}\`. In ${version.name} ${version.value} the variable wins for \`kubernetes_manifest\`, so \`${manifests[0]}\` goes to the variable's cluster, and other resources to the block's.`,
    advice: `Move to ${version.name} ${behaviour.variablesBeatBlockForManifests!.before} or later, or unset \`${variable}\` for this root.`,
  };
}
