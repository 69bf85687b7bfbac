import { createHash } from 'node:crypto';
import { maxElements } from '../limits';
import { spend } from './budget';
import type { Constant } from './constant';
import type { Provenance } from './provenance';
import { joining, leadsOf } from './provenance';
import type { Single, Value } from './value';
import { known, tooLarge, uniqueId } from './value';

const maxNesting = 200;
const maxIdLength = 200;
const maxCompared = 100;

export function elementsOf(value: Value): Value[] {
  switch (value.kind) {
    case 'choice':
      return value.options.map(option => option.value);
    case 'list':
      return Array.from({ length: value.length }, (_, index) => value.at(index));
    case 'fields': {
      const fields = value.keys.flatMap(key => value.get(key) ?? []);
      return value.rest ? [...fields, value.rest(undefined)] : fields;
    }
    default:
      return [];
  }
}

/** The provenance of a value and of everything in it. */
export function deepFrom(value: Value): Provenance {
  if (value.kind !== 'choice' && value.kind !== 'list' && value.kind !== 'fields')
    return value.from;
  const parts: Provenance[] = [];
  const queue = [{ at: value as Value, depth: 0 }];
  for (const { at, depth } of queue) {
    spend(1 + (depth >> 1));
    if (queue.length > maxElements || depth > maxNesting)
      return joining([...parts, tooLarge().from]);
    if (at.kind !== 'choice') parts.push(at.from);
    for (const element of elementsOf(at)) queue.push({ at: element, depth: depth + 1 });
  }
  return joining(parts);
}

export function isSensitive(value: Value): boolean {
  return leadsOf(deepFrom(value)).some(lead => lead.sensitive);
}

/** Undefined unless the value is known through and through, and of bounded size. */
export function toConstant(whole: Value): Constant | undefined {
  let room = maxElements;
  const convert = (value: Value | undefined, depth: number): Constant | undefined => {
    spend(1 + (depth >> 1));
    if (!value || --room < 0 || depth > maxNesting) return undefined;
    if (value.kind === 'known') return value.value;
    if (value.kind === 'list' && !value.open) {
      const items: Constant[] = [];
      for (let index = 0; index < value.length; index++) {
        const item = convert(value.at(index), depth + 1);
        if (item === undefined) return undefined;
        items.push(item);
      }
      return items;
    }
    if (value.kind !== 'fields' || value.rest) return undefined;
    const fields = new Map<string, Constant>();
    for (const key of value.keys) {
      const field = convert(value.get(key), depth + 1);
      if (field === undefined) return undefined;
      fields.set(key, field);
    }
    return fields;
  };
  return convert(whole, 0);
}

function isList(constant: Constant): constant is readonly Constant[] {
  return Array.isArray(constant);
}

export function fromConstant(
  constant: Constant,
  from: Provenance,
  fromString: (text: string) => Value = text => known(text, from),
): Value {
  if (typeof constant === 'string') return fromString(constant);
  if (constant === null || typeof constant !== 'object') return known(constant, from);
  const convert = (element: Constant) => fromConstant(element, from, fromString);
  if (isList(constant)) {
    return { kind: 'list', length: constant.length, at: index => convert(constant[index]), from };
  }
  const get = (key: string) => (constant.has(key) ? convert(constant.get(key)!) : undefined);
  return { kind: 'fields', keys: [...constant.keys()], get, from };
}

export function shortId(id: string): string {
  if (id.length <= maxIdLength) return id;
  spend(id.length >> 8);
  return createHash('sha1').update(id).digest('base64');
}

/** Equal for scalars that are sure to be equal: the same constant, or made alike of the same variables. */
export function identityOf(value: Single): string {
  switch (value.kind) {
    case 'known':
      return value.value === null ? 'null' : `'${value.value}`;
    case 'opaque':
      return value.id;
    case 'text':
      return `'${value.parts.map(part => (typeof part === 'string' ? part : `\0${part.id}\0`)).join('')}`;
    default:
      return uniqueId();
  }
}

/** As {@link identityOf}, and equal too for small, flat collections of the same elements. */
export function contentIdOf(value: Single): string {
  if (value.kind !== 'list' && value.kind !== 'fields') return identityOf(value);
  const keys = value.kind === 'fields' ? value.keys : [];
  const isClosed = value.kind === 'list' ? !value.open : !value.rest;
  if (!isClosed || (value.kind === 'list' ? value.length : keys.length) > maxCompared)
    return uniqueId();
  const ids = elementsOf(value).map(each =>
    each.kind === 'choice' ? uniqueId() : shortId(identityOf(each)),
  );
  return JSON.stringify([keys, ids]);
}

/** A known string, number or bool as text. */
export function stringOf(value: Value | undefined): string | undefined {
  return value?.kind === 'known' && value.value !== null ? String(value.value) : undefined;
}

/** As Terraform converts: 0.11 and `"true"` included. */
export function boolOf(value: Value | undefined): boolean | undefined {
  const text = stringOf(value);
  if (text === 'true' || text === '1') return true;
  return text === 'false' || text === '0' ? false : undefined;
}
