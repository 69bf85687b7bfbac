import type { Edit } from '../edits/edit';
import { insert, replace, textOf } from '../edits/edit';
import { attributeOf } from '../expressions/access';
import { optionsOf } from '../expressions/alternatives';
import { isNull } from '../expressions/value';
import type { Block, Step } from '../hcl/ast';
import { clusterTypeOf } from '../knowledge/clusters';
import { lookupAttributes } from '../knowledge/moving';
import { isSecretAttribute } from '../knowledge/resources';
import type { Model } from '../model';
import { literalIn } from '../workspace/Module';
import { isAmong } from '../workspace/versionInUse';
import { block, freeName } from './hclText';
import type { Item, Mention } from './items';
import { isWait } from './items';
import type { ModuleToken } from './moduleTokens';
import type { Partition } from './partition';

/** How the new root reads what stays in the old one. */
export interface Crossings {
  /** To the items that go to the new root. */
  readonly edits: readonly Edit[];
  /** Data sources for the new root. */
  readonly lookups: readonly string[];
  /** For the old root. With any, the new one needs the data source `stateName`. */
  readonly outputs: readonly string[];
  readonly stateName: string;
}

function argumentOf({ place }: Item, name: string) {
  return (place as Block).attributes.find(attribute => attribute.name === name);
}

function attributeIn([first]: readonly Step[]): string | undefined {
  return first?.kind === 'attribute' ? first.name : undefined;
}

/** The attribute that is read of one instance, or of each. */
function attributeOfInstances([first, ...rest]: readonly Step[]): string | undefined {
  if (first?.kind === 'splat') return attributeIn(first.each);
  return first?.kind === 'index' ? attributeIn(rest) : undefined;
}

/** The arguments that a data source finds a cluster by, where they rest on variables alone. */
function lookupArguments(item: Item, items: readonly Item[]): string[] | undefined {
  const [resource] = item.resources;
  if (
    item.kind !== 'resource' ||
    !lookupAttributes[resource.type] ||
    argumentOf(item, 'count') ||
    argumentOf(item, 'for_each')
  )
    return undefined;
  const names = [...clusterTypeOf(resource.type)!.identifiedBy, 'region', 'provider'].filter(name =>
    argumentOf(item, name),
  );
  const keys = new Set(
    item.mentions
      .filter(
        ({ attribute }) =>
          names.includes(attribute.name) && attribute === argumentOf(item, attribute.name),
      )
      .map(({ key }) => key),
  );
  for (const key of keys) {
    const needed = items.find(each => each.key === key);
    if (!needed || !['variable', 'local'].includes(needed.kind)) return undefined;
    if (needed.kind === 'local') needed.mentions.forEach(mention => keys.add(mention.key));
  }
  return names;
}

function mentionsOf(item: Item, { moved, copied }: Partition): Mention[] {
  return [...moved, ...copied].flatMap(({ mentions }) =>
    mentions.filter(each => each.key === item.key && !isWait(each)),
  );
}

/** The clusters that the new root can look up, each with the arguments to do it by. */
export function lookupsAmong(partition: Partition, items: readonly Item[]): Map<Item, string[]> {
  const lookups = new Map<Item, string[]>();
  for (const item of partition.crossing) {
    const names = lookupArguments(item, items);
    const isGiven = ({ steps }: Mention) =>
      lookupAttributes[item.resources[0].type].has(attributeIn(steps) ?? '');
    if (names && mentionsOf(item, partition).every(isGiven)) lookups.set(item, names);
  }
  return lookups;
}

/** For a block with instances, only the attributes that are read; else the whole of it. */
function wholeValueOf(item: Item, mentions: readonly Mention[]): string {
  const attributes = [...new Set(mentions.map(({ steps }) => attributeOfInstances(steps)))];
  const fields = `{ ${attributes.map(name => `${name} = instance.${name}`).join(', ')} }`;
  if (attributes.includes(undefined)) return item.key;
  if (argumentOf(item, 'count')) return `[for instance in ${item.key} : ${fields}]`;
  return argumentOf(item, 'for_each')
    ? `{ for key, instance in ${item.key} : key => ${fields} }`
    : item.key;
}

/** What remote state drops of an attribute: the mark of a secret, and an output that is null. */
function lossesOf(
  { names: [type, label], call }: Item,
  attribute: string,
  models: readonly Model[],
) {
  const output = call?.module.outputs.get(attribute);
  const isSecret = call
    ? literalIn(output, 'sensitive') === 'true'
    : isSecretAttribute(type, [attribute]);
  const mayBeNull = ({ instances, graph }: Model) => {
    const [{ value: top }] = instances.ofModule(graph.root.top);
    return optionsOf(attributeOf(top.child(label).value, attribute)).some(({ value }) =>
      isNull(value),
    );
  };
  return {
    isSecret: isSecret && isAmong(models[0].versions.terraform.value, { from: '0.15.0' }),
    mayBeNull: call !== undefined && models.some(mayBeNull),
  };
}

export function crossingsOf(
  partition: Partition,
  items: readonly Item[],
  models: readonly Model[],
): Crossings {
  const taken = new Set(items.map(({ key }) => key));
  const stateName = freeName('cluster', taken, name => `data.terraform_remote_state.${name}`);
  const lookedUp = lookupsAmong(partition, items);
  const [edits, lookups, outputs]: [Edit[], string[], string[]] = [[], [], []];
  const outputNames = new Map<string, string>();
  const rewrite = (mention: Mention, end: number, text: string) =>
    edits.push(replace({ source: mention.attribute.source, start: mention.start, end }, text));
  const read = (wanted: string, value: string): string => {
    if (!outputNames.has(value)) {
      const name = freeName(wanted, taken, each => `output.${each}`);
      outputNames.set(value, name);
      outputs.push(block(`output "${name}"`, ['value', value], ['sensitive', 'true']));
    }
    return `data.terraform_remote_state.${stateName}.outputs.${outputNames.get(value)}`;
  };

  const tokenValues = new Map<ModuleToken, string>();
  const readAnew = (token: ModuleToken, module: string): string => {
    if (!tokenValues.has(token)) {
      const { type } = token.lookup;
      const name = freeName(module, taken, each => `data.${type}.${each}`);
      const pairs = token.arguments.map(
        ([argument, output]) =>
          [argument, read(`${module}_${output}`, `module.${module}.${output}`)] as const,
      );
      lookups.push(block(`data "${type}" "${name}"`, ...pairs));
      tokenValues.set(token, `data.${type}.${name}.${token.attribute}`);
    }
    return tokenValues.get(token)!;
  };

  for (const item of partition.crossing) {
    const mentions = mentionsOf(item, partition);
    const [type, label] = item.names;
    const names = lookedUp.get(item);
    if (names) {
      const name = freeName(label, taken, each => `data.${type}.${each}`);
      const pairs = names
        .map(each => argumentOf(item, each)!)
        .map(
          found =>
            [
              found.name,
              textOf({ source: found.source, start: found.valueStart, end: found.end }),
            ] as const,
        );
      lookups.push(block(`data "${type}" "${name}"`, ...pairs));
      for (const mention of mentions) rewrite(mention, mention.end, `data.${type}.${name}`);
      continue;
    }
    const prefix = type === 'module' ? label : `${type}_${label}`;
    const isRepeated = argumentOf(item, 'count') ?? argumentOf(item, 'for_each');
    const ofWhole = mentions.filter(({ steps }) => isRepeated || !attributeIn(steps));
    for (const mention of ofWhole) {
      const value = read(prefix, wholeValueOf(item, ofWhole));
      const attribute = attributeOfInstances(mention.steps);
      const isSecret = attribute !== undefined && lossesOf(item, attribute, models).isSecret;
      rewrite(mention, mention.end, isSecret ? `sensitive(${value}` : value);
      if (isSecret) edits.push(insert(mention.attribute.source, mention.steps.at(-1)!.end, ')'));
    }
    for (const mention of mentions.filter(each => !ofWhole.includes(each))) {
      const attribute = attributeIn(mention.steps)!;
      const token = partition.tokens.get(item)!.find(({ output }) => output === attribute);
      if (token) {
        rewrite(mention, mention.steps[0].end, readAnew(token, label));
        continue;
      }
      const output = read(`${prefix}_${attribute}`, `${item.key}.${attribute}`);
      const { isSecret, mayBeNull } = lossesOf(item, attribute, models);
      const value = mayBeNull ? `try(${output}, null)` : output;
      rewrite(mention, mention.steps[0].end, isSecret ? `sensitive(${value})` : value);
    }
  }
  return { edits, lookups, outputs, stateName };
}
