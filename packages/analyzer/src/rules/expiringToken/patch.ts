import type { Edit } from '../../edits/edit';
import { textOf } from '../../edits/edit';
import type { Written } from '../../edits/entries';
import { entriesIn, entryAt, isPortable, isRepeated, referenceIn } from '../../edits/entries';
import { assignments, braced, removeEntries, replaceEntry } from '../../edits/layout';
import { isFullyKnown, usesOf } from '../../edits/uses';
import { attributesIn } from '../../graph/ResourceInstance';
import type { Resource } from '../../graph/vertices';
import { tokenSources } from '../../knowledge/tokenSources';
import { isAmong } from '../../workspace/versionInUse';
import { toEphemeral } from '../shared/ephemeralToken';
import type { ProviderSubject } from '../shared/patches';
import { providerPatch } from '../shared/patches';

/** With only these, a cloud's provider signs in as its command on the same runner would. */
const neutralSettings =
  /^(alias|version|region|zone|project|default_tags|default_labels|ignore_tags|allowed_account_ids)$/;

export const patch = providerPatch(subject => {
  const { connection, model } = subject;
  const lookups = connection.certain
    .flatMap(({ set }) => (set.token ? attributesIn(set.token.from) : []))
    .map(({ instance }) => instance.resource)
    .filter(({ mode, type }) => mode === 'data' && tokenSources.has(type));
  return [...new Set(lookups)].flatMap(lookup => [
    toEphemeral(lookup, model, true),
    toExec(lookup, subject),
  ]);
});

function toExec(lookup: Resource, { connection, model, argument }: ProviderSubject): Edit[] {
  const { command, beforeName } = tokenSources.get(lookup.type)!;
  const { configuration, behaviour, version } = connection;
  const cloud = model.graph.providers.of(lookup);
  const token = argument('token');
  const isPlain =
    token &&
    referenceIn(token.value).slice(0, 3).join('.') === lookup.key &&
    lookup.module === configuration.module &&
    cloud.module === configuration.module &&
    !isRepeated(lookup.block) &&
    !argument('exec') &&
    entriesIn(cloud).every(({ name }) => neutralSettings.test(name));
  if (!isPlain || !command || !model.runner.commands?.has(command)) return [];
  // The first releases, which are all that Terraform 0.11 runs, have no `exec`.
  if (model.versions.isLegacyTerraform) return [];

  const fields: [string, string][] = [
    ['api_version', '"client.authentication.k8s.io/v1beta1"'],
    ['command', `"${command}"`],
  ];
  const quotes: Written[] = [];
  if (beforeName) {
    const [name, region] = [entryAt(lookup, 'name')?.value, entryAt(cloud, 'region')?.value];
    if (!isPortable(name) || (region && !isPortable(region))) return [];
    quotes.push(name, ...(region ? [region] : []));
    const inRegion = region ? `, "--region", ${textOf(region)}` : '';
    const words = beforeName.map(word => `"${word}"`).join(', ');
    fields.push(['args', `[${words}, ${textOf(name)}${inRegion}]`]);
  }
  const { nestedIn, blockForms } = behaviour;
  const isBlock = isAmong(version.value, blockForms[nestedIn ? `${nestedIn}.exec` : 'exec']);
  const exec = `exec${isBlock ? '' : ' ='} ${braced(token.source, assignments(fields))}`;
  const [replacement, ...alignment] = replaceEntry(token, exec);
  if (!replacement) return [];
  const { module } = lookup.module;
  const isSpent = isFullyKnown(module) && usesOf(lookup.key, module).length === 1;
  return [
    { ...replacement, quotes },
    ...alignment,
    ...removeEntries(isSpent ? [lookup.block] : []),
  ];
}
