import type { Place } from '../../expressions/provenance';
import type { Gap, Text } from '../../shell/text';
import { knownText } from '../../shell/text';
import { withStars } from './texts';

export interface Scalar {
  readonly kind: 'scalar';
  readonly type: 'string' | 'number' | 'boolean' | 'null';
  /** As written, so that `1.10` stays so. Empty for null. */
  readonly text: Text;
  readonly place?: Place;
}

export interface List {
  readonly kind: 'list';
  readonly items: readonly Data[];
  readonly tag?: string;
  readonly place?: Place;
}

export interface Mapping {
  readonly kind: 'map';
  readonly entries: ReadonlyMap<string, Data>;
  /** What any other key gives, where the keys are not all listed. */
  readonly rest?: (key: string) => Data;
  readonly place?: Place;
}

/** A node of a pipeline's YAML, or the value of one of its expressions. An unknown value is a scalar with a gap. */
export type Data = Scalar | List | Mapping;

export function scalar(text: Text, place?: Place): Scalar {
  return { kind: 'scalar', type: 'string', text, place };
}

export function constant(value: string | number | boolean | null): Scalar {
  const type = value === null ? 'null' : (typeof value as Scalar['type']);
  const text = { parts: [String(value ?? '')], places: [] };
  return { kind: 'scalar', type, text, place: undefined };
}

export const nothing = constant(null);

export function unknown(label: string, secret = false): Scalar {
  return scalar({ parts: [secret ? { label, secret } : { label }], places: [] });
}

/** Starts the label of a gap that an expression computes. */
export const derived = 'the result of ';

/** An unknown result, which is as secret as what it is made from. */
export function unknownFrom(...inputs: readonly Data[]): Scalar {
  const gaps = inputs.flatMap(gapsIn);
  const places = inputs.flatMap(input => (input.kind === 'scalar' ? input.text.places : []));
  const first = gaps[0]?.label.replace(derived, '');
  const label = `${derived}${first ?? 'an expression'}`;
  return scalar({
    ...unknown(
      label,
      gaps.some(gap => gap.secret),
    ).text,
    places,
  });
}

export function gapsIn(data: Data): Gap[] {
  if (data.kind === 'scalar') return data.text.parts.filter(part => typeof part !== 'string');
  return (data.kind === 'list' ? data.items : [...data.entries.values()]).flatMap(gapsIn);
}

export function list(items: readonly Data[], tag?: string, place?: Place): List {
  return { kind: 'list', items, tag, place };
}

export function mapping(
  entries: Iterable<readonly [string, Data]> = [],
  rest?: Mapping['rest'],
): Mapping {
  return { kind: 'map', entries: new Map(entries), rest, place: undefined };
}

/** It keeps `entries`, and makes no copy of them. */
export function mappingOf(entries: ReadonlyMap<string, Data>, place?: Place): Mapping {
  return { kind: 'map', entries, rest: undefined, place };
}

/** The node at a path of keys, exactly as they are written. */
export function at(data: Data | undefined, ...keys: readonly string[]): Data | undefined {
  let node = data;
  for (let index = 0; index < keys.length; index++)
    node = node?.kind === 'map' ? node.entries.get(keys[index]) : undefined;
  return node;
}

export function entriesOf(data: Data | undefined): [string, Data][] {
  return data?.kind === 'map' ? [...data.entries] : [];
}

/** A single node counts as a list of one. */
export function itemsOf(data: Data | undefined): readonly Data[] {
  if (!data || isNull(data)) return [];
  return data.kind === 'list' ? data.items : [data];
}

export function isNull(data: Data): boolean {
  return data.kind === 'scalar' && data.type === 'null';
}

export function isUnknown(data: Data | undefined): boolean {
  return data?.kind === 'scalar' && knownText(data.text) === undefined;
}

/** Undefined unless it is a scalar that is known and not null. */
export function stringOf(data: Data | undefined): string | undefined {
  return data?.kind === 'scalar' && data.type !== 'null' ? knownText(data.text) : undefined;
}

export function stringsOf(data: Data | undefined): string[] {
  return itemsOf(data).flatMap(item => stringOf(item) ?? []);
}

export function asText(data: Data): Text {
  return data.kind === 'scalar' ? data.text : unknownFrom(data).text;
}

/** Equal for nodes with equal content. */
export function contentOf(data: Data): string {
  if (data.kind === 'scalar') return JSON.stringify(data.text.parts);
  if (data.kind === 'list') return `[${data.items.map(contentOf)}]`;
  return `{${entriesOf(data)
    .map(([key, value]) => `${key}:${contentOf(value)}`)
    .sort()}}`;
}

/** Its keys and the known parts of its values, a line each, to search for words. */
export function wordsOf(data: Data | undefined): string {
  if (!data) return '';
  if (data.kind === 'scalar') return withStars(data.text);
  if (data.kind === 'list') return data.items.map(wordsOf).join('\n');
  const lines: string[] = [];
  data.entries.forEach((value, key) => lines.push(`${key}: ${wordsOf(value)}`));
  return lines.join('\n');
}

export function fromJson(value: unknown): Data {
  if (Array.isArray(value)) return list(value.map(fromJson));
  if (typeof value !== 'object' || value === null) return constant(value as string | null);
  return mapping(Object.entries(value).map(([key, field]) => [key, fromJson(field)]));
}

/** Only for a node without gaps. */
export function toJson(data: Data): unknown {
  if (data.kind === 'list') return data.items.map(toJson);
  if (data.kind === 'map')
    return Object.fromEntries(entriesOf(data).map(([key, value]) => [key, toJson(value)]));
  const text = knownText(data.text);
  return { null: null, string: text, number: Number(text), boolean: text === 'true' }[data.type];
}
