import type { Cluster } from '@kube-provider-audit/report';
import { optionsOf } from '../expressions/alternatives';
import { valuesAt } from '../expressions/bodyValue';
import { noteQuote } from '../expressions/QuoteLog';
import { textWithGaps } from '../expressions/show';
import type { Option, Single } from '../expressions/value';
import { isBlank, itemsOf } from '../expressions/value';
import { valuesOfBlock } from '../graph/valuesOfBlock';
import type { Resource } from '../graph/vertices';
import type { CloudSetting } from '../knowledge/clouds';
import { clouds } from '../knowledge/clouds';
import { certainAmong, isPlaceholder, objectionTo } from './certainty';
import type { Sources } from './Sources';

/** The values that one place gives to a setting; none where it is not set there. */
export type Reader<Setting> = (setting: Setting) => readonly Option[];

/** An account that the source does not give still leaves the role's name. */
function roleIn([only, ...others]: readonly Option[]): string | undefined {
  const role = /^arn:.*:role\/(?:[\w/-]*\/)?([\w+=,.@-]+)$/.exec(textWithGaps(only.value))?.[1];
  noteQuote(role, only.value.from);
  return role && others.length === 0 && !objectionTo(only.value) ? `role ${role}` : undefined;
}

function firstSet<Setting extends CloudSetting>(
  settings: readonly Setting[],
  read: Reader<Setting>,
) {
  for (const setting of settings) {
    const options = read(setting);
    if (options.some(({ value }) => !isBlank(value)))
      return setting.isOpaque ? undefined : { setting, options };
  }
  return undefined;
}

export function principalFrom<Setting extends CloudSetting>(
  settings: readonly Setting[],
  read: Reader<Setting>,
): string | undefined {
  const found = firstSet(settings, read);
  if (!found) return undefined;
  const { text } = certainAmong(found.options);
  if (text === undefined) return roleIn(found.options);
  return isPlaceholder(text) ? undefined : [found.setting.noun ?? [], text].flat().join(' ');
}

export function scopeFrom<Setting extends CloudSetting>(
  parts: Readonly<Record<string, readonly Setting[]>>,
  read: Reader<Setting>,
): Cluster['scope'] {
  return Object.fromEntries(
    Object.entries(parts).flatMap(([key, settings]) => {
      const found = firstSet(settings, read);
      const text = found && certainAmong(found.options).text;
      const value = text && found.setting.within ? found.setting.within.exec(text)?.[1] : text;
      return value && !isPlaceholder(value) ? [[key, value]] : [];
    }),
  );
}

/** Reads the block of a resource's provider, and the run's environment. */
function readerFor(resource: Resource, sources: Sources): Reader<CloudSetting> {
  const blocks = valuesOfBlock(sources.graph.providers.of(resource), sources);
  return ({ argument, variable }) => {
    if (argument === undefined) {
      const passed = sources.run.environment.get(variable!);
      return passed ? optionsOf(passed.value) : [];
    }
    return blocks
      .flatMap(block => valuesAt(block, argument.split('.')))
      .flatMap(option =>
        option.value.kind === 'list' ? itemsOf(option.value).flatMap(optionsOf) : option,
      );
  };
}

/** The account, project, subscription and region that a resource's provider works in. */
export function scopeOfProvider(resource: Resource, sources: Sources): Cluster['scope'] {
  const cloud = clouds.get(sources.graph.providers.of(resource).type);
  return cloud ? scopeFrom(cloud.scope, readerFor(resource, sources)) : {};
}

/** As whom a resource's provider calls its cloud. */
export function principalOfProvider(resource: Resource, sources: Sources): string | undefined {
  const cloud = clouds.get(sources.graph.providers.of(resource).type);
  return cloud && principalFrom(cloud.principal, readerFor(resource, sources));
}

/** Every value that has a say in which account a resource's provider works in. */
export function loginOfProvider(resource: Resource, sources: Sources): Single[] {
  const cloud = clouds.get(sources.graph.providers.of(resource).type);
  if (!cloud) return [];
  const { region: _, ...accounts } = cloud.scope;
  const keys = cloud.keys.map(variable => ({ variable }));
  return [...Object.values(accounts).flat(), ...cloud.principal, ...keys]
    .flatMap(readerFor(resource, sources))
    .map(({ value }) => value);
}
