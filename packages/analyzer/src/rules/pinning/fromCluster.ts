import type { Connection } from '../../connections/connection';
import type { Edit } from '../../edits/edit';
import { indentAt, replace, textOf } from '../../edits/edit';
import type { Written } from '../../edits/entries';
import { entriesAt, entriesIn, entryAt, isPortable, isRepeated } from '../../edits/entries';
import type { Pair } from '../../edits/holders';
import { addLines, isNative } from '../../edits/holders';
import { assignments, removeEntries, replaceEntry } from '../../edits/layout';
import { valuesAt } from '../../expressions/bodyValue';
import { isBlank } from '../../expressions/value';
import { valuesOfBlock } from '../../graph/valuesOfBlock';
import type { Resource } from '../../graph/vertices';
import type { ClusterConnection } from '../../knowledge/clusterConnections';
import { clusterConnections } from '../../knowledge/clusterConnections';
import { clusterTypeOf } from '../../knowledge/clusters';
import { connectionArguments } from '../../knowledge/providers';
import type { Model } from '../../model';
import type { Draft, Remedies } from '../rule';
import { addOutputs, outputNameOf, outputsOf } from '../shared/clusterOutputs';
import { allOf } from '../shared/patches';
import { addNested, holderOf, nestedText } from './connectionText';
import { intendedCluster } from './intendedCluster';
import { newBlock } from './newBlock';
import { asArgument } from './passDown';

const attributePath = /<([\w.[\]]+)>/g;
const kubeconfigArgument = /^(config_|load_config_file$)/;

/** How the provider's module refers to attributes of the cluster, and the outputs that this takes. */
function referencesTo(cluster: Resource, { configuration }: Connection, model: Model) {
  const { call, parent } = cluster.module;
  const lacking = new Set<string>();
  const isBeside = cluster.module === configuration.module;
  const isReachable = isBeside
    ? !isRepeated(cluster.block)
    : parent === configuration.module && !isRepeated(call!);
  if (!isReachable || model.instances.of(cluster).length !== 1) return undefined;
  const outputs = isBeside ? [] : [...outputsOf(cluster.module, model)];
  const withoutKeys = (path: string) => path.replace(/\[\d+\]/g, '');
  const outputOf = (path: string) =>
    outputs.find(
      ([name, value]) =>
        (path === 'name' && name === 'cluster_name') ||
        (value?.kind === 'opaque' &&
          value.encoding !== 'pem' &&
          withoutKeys(value.label) === withoutKeys(`${cluster.address}.${path}`)),
    )?.[0];
  return {
    to(path: string): string {
      if (isBeside) return `${cluster.key}.${path}`;
      const output = outputOf(path);
      if (!output) lacking.add(path.split(/[.[]/)[0]);
      return `module.${call!.labels[0]}.${output ?? outputNameOf(path)}`;
    },
    steps: (): Edit[][] => (lacking.size > 0 ? [addOutputs(cluster, [...lacking], model)] : []),
  };
}

/** The settings of the cloud's provider that `aws` takes as flags. */
const awsFlags = [
  ['--region', 'region'],
  ['--profile', 'profile'],
  ['--role-arn', 'assume_role', 'role_arn'],
];
/** No flag gives the identity that these do. */
const otherIdentities = [
  ['access_key'],
  ['assume_role', 'external_id'],
  ['assume_role_with_web_identity'],
  ['impersonate_service_account'],
];

/** `exec` must sign for the cluster's region and as its maker, which the runner's own settings need not give. */
function flagsOf(
  cluster: Resource,
  { configuration }: Connection,
  model: Model,
): (readonly [flag: string, value: Written])[] | undefined {
  const cloud = model.graph.providers.of(cluster);
  if (otherIdentities.some(path => entriesAt(cloud, path).length > 0)) return undefined;
  const flags: [string, Written][] = [];
  for (const [flag, ...path] of clusterTypeOf(cluster.type)?.inProviderRegion ? awsFlags : []) {
    const given = valuesOfBlock(cloud, model).flatMap(each => valuesAt(each, path));
    if (given.every(({ value }) => isBlank(value))) continue;
    const value = entryAt(cloud, ...path)?.value;
    // An empty setting is none, but an empty flag is an error.
    const isSure =
      flag === '--region' ||
      (entryAt(cloud, path[0])?.block?.type !== 'dynamic' &&
        given.every(each => each.given.size === 0));
    if (cloud.module === configuration.module && isSure && isPortable(value))
      flags.push([flag, value]);
    else if (flag !== '--region') return undefined;
  }
  return flags;
}

function writeLines(lines: readonly string[], connection: Connection, model: Model): Edit[] {
  const holder = holderOf(connection);
  if (!connection.configuration.block) return newBlock(lines, connection, model);
  if (!holder) return addNested(lines, connection);
  const [first, ...others] = entriesIn(holder).filter(({ name }) => kubeconfigArgument.test(name));
  if (!first) return addLines(holder, lines);
  if (!isNative(first.source)) return [];
  const [replacement] = replaceEntry(first, lines.join('\n'));
  if (replacement) return [replacement, ...removeEntries(others).filter(edit => !edit.isCosmetic)];
  // It shares its line with the braces around it.
  const { source, start, end } = first;
  const opening = /\{[ \t]*$/.exec(
    source.text.slice(source.startOfLine(source.lineOf(start)), start),
  );
  const closing = /^[ \t]*\}/.exec(source.text.slice(end, end + 80));
  if (!opening || !closing) return [];
  const margin = indentAt(source, start);
  const inner = lines.join('\n').replace(/^/gm, `${margin}  `);
  const place = { source, start: start - opening[0].length, end: end + closing[0].length };
  return [replace(place, `{\n${inner}\n${margin}}`)];
}

function connect(
  way: ClusterConnection,
  cluster: Resource,
  connection: Connection,
  model: Model,
): Edit[] {
  const references = referencesTo(cluster, connection, model);
  const { isLegacyTerraform } = model.versions;
  if (!references || (way.exec && isLegacyTerraform)) return [];
  const fill = (text: string) =>
    text.replace(attributePath, (_, path: string) =>
      references.to(isLegacyTerraform ? path.replace(/\[(\d+)\]/g, '.$1') : path),
    );
  const pairs = Object.entries(way.arguments).map(([name, text]): Pair => [
    name,
    asArgument(fill(text), model),
  ]);
  if (connection.does('loadsKubeconfigUnasked')) pairs.push(['load_config_file', 'false']);
  const lines = assignments(pairs);
  const flags = way.exec ? flagsOf(cluster, connection, model) : [];
  if (!flags) return [];
  const quotes = flags.map(([, value]) => value);
  if (way.exec) {
    const { command, args = [] } = way.exec;
    const words = [
      ...args.map(fill),
      ...flags.flatMap(([flag, value]) => [`"${flag}"`, textOf(value)]),
    ];
    const fields: Pair[] = [
      ['api_version', '"client.authentication.k8s.io/v1beta1"'],
      ['command', `"${command}"`],
    ];
    if (words.length > 0) fields.push(['args', `[${words.join(', ')}]`]);
    const path = [connection.behaviour.nestedIn ?? [], 'exec'].flat().join('.');
    lines.push(nestedText(path, assignments(fields), connection.place.source, connection));
  }
  const edits = writeLines(lines, connection, model).map(edit => ({ ...edit, quotes }));
  return allOf(edits, ...references.steps());
}

/** Connects a provider from the attributes of the cluster that its state has, in place of a kubeconfig. */
export function fromCluster({ connection }: Draft, model: Model): Remedies {
  if (!connection) return [];
  // A credential or a host of its own, or a choice among the file's entries, says that something else is meant.
  const isPlain = entriesIn(holderOf(connection)).every(
    ({ name }) =>
      /^(config_paths?|config_context|load_config_file)$/.test(name) ||
      !connectionArguments.some(argument => argument === name),
  );
  const isAlwaysWritten = !connection.generated || connection.variants.length === 1;
  const cluster = isPlain && isAlwaysWritten ? intendedCluster(connection, model) : undefined;
  const ways = clusterConnections.get(cluster?.type ?? '') ?? [];
  return ways.map(way => connect(way, cluster!, connection, model));
}
