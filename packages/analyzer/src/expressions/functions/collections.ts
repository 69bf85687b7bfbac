import { maxElements } from '../../limits';
import {
  assumeAmong,
  elementOf,
  entriesOf,
  hasSureFirst,
  mayHold,
  orDefault,
  orElse,
} from '../access';
import { anyOf, choiceOf, mapValue, mapValues, soleOf } from '../alternatives';
import { spend } from '../budget';
import { objectOf, setOf } from '../collect';
import { deepFrom, stringOf, toConstant } from '../inspect';
import { numberOf } from '../operators';
import { joining, openLeadsOf } from '../provenance';
import type { Fields, List, Single, Value } from '../value';
import {
  chosen,
  failure,
  fieldsOf,
  isBlank,
  isNull,
  itemsOf,
  known,
  listOf,
  tooLarge,
} from '../value';
import type { SymbolicFunction } from './call';
import { computeOrDerive, derive } from './call';

/** What a search finds may well be nothing. */
const searchResult = /^regexall\(|(^|\.)data\..*\.(names|ids|resources|items|clusters)$/;

function asList(value: Single): List | undefined {
  if (value.kind === 'list') return value;
  if (value.kind !== 'opaque') return undefined;
  return listOf([entriesOf(value)!.entries[0].value], value.from, true);
}

function concatLists(values: readonly Single[]): Value {
  const from = joining(values.map(value => value.from));
  const lists = values.flatMap(value => asList(value) ?? []);
  if (lists.length < values.length) return failure(from);
  const length = lists.reduce((sum, list) => sum + list.length, 0);
  if (length > maxElements) return tooLarge();
  spend(length);
  const items = lists.flatMap(list =>
    Array.from({ length: list.length }, (_, index) => () => list.at(index)),
  );
  const open = lists.some(list => list.open);
  // While one of the lists is unknown, so is every element.
  const at = (index: number) => chosen(from, items[index]());
  const first = lists.find(list => list.length > 0);
  return { kind: 'list', length, at, from, open, keepsFirst: first && hasSureFirst(first) };
}

export function concat(values: readonly Value[]): Value {
  return values.length === 1 ? values[0] : mapValues(values, concatLists);
}

function firstWhere(args: readonly Single[], skips: (value: Single) => boolean): Value {
  const index = args.findIndex(arg => !skips(arg));
  const skipped = joining(args.slice(0, index < 0 ? undefined : index).map(arg => arg.from));
  return index < 0 ? failure(skipped) : chosen(skipped, args[index]);
}

/** It stands for an object that may have any key, as the default for a file that git ignores does. */
function isAssumedEmpty({ keys, from }: Fields): boolean {
  return (
    keys.length === 0 &&
    openLeadsOf(from).some(({ origin }) => origin.kind === 'input' && origin.isAssumed)
  );
}

export function merge(args: readonly Single[]): Value {
  const fields = new Map<string, () => Value>();
  let rest: Fields['rest'];
  for (const arg of args) {
    if (isNull(arg)) continue;
    if (arg.kind !== 'fields' && arg.kind !== 'opaque') return failure(arg.from);
    if (arg.kind === 'opaque' || arg.rest) {
      spend(fields.size);
      const own = (key: string) => elementOf(arg, known(key));
      for (const [key, earlier] of fields)
        fields.set(key, () => mayHold(arg, key, own(key), earlier()));
      const others = rest;
      rest = key => {
        if (key !== undefined) return others ? mayHold(arg, key, own(key), others(key)) : own(key);
        const { value } = entriesOf(arg)!.entries.at(-1)!;
        return others ? anyOf([value, others(key)]) : value;
      };
    }
    if (arg.kind === 'fields') {
      spend(arg.keys.length);
      for (const key of arg.keys) fields.set(key, () => arg.get(key)!);
      for (const [key, earlier] of isAssumedEmpty(arg) ? fields : [])
        fields.set(key, () => chosen(arg.from, earlier()));
    }
  }
  const isWhole = (arg: Single) => arg.kind !== 'opaque';
  const merged = fieldsOf(fields, joining(args.filter(isWhole).map(arg => arg.from)), rest);
  // While one of the objects is unknown, so is every field.
  return chosen(joining(args.filter(arg => !isWhole(arg)).map(arg => arg.from)), merged);
}

function flatten(list: List, depth = 0): Value {
  if (depth > 12) return tooLarge();
  spend(list.length);
  return mapValues(itemsOf(list), items => {
    const lists = items.map(item =>
      item.kind === 'list'
        ? flatten(item, depth + 1)
        : listOf([item], undefined, item.kind === 'opaque'),
    );
    // What is unknown beside a list is taken for a list too, whose length Terraform must know.
    const hasList = items.some(item => item.kind === 'list');
    const lengths = items.filter(item => hasList && item.kind === 'opaque').map(item => item.from);
    const all = concat([listOf([], joining([list.from, ...lengths]), list.open), ...lists]);
    return hasSureFirst(list) ? all : mapValue(all, each => ({ ...each, keepsFirst: false }));
  });
}

/** It gives nothing until every element is known. */
function distinct(list: List): Value {
  if (toConstant(list) !== undefined) return computeOrDerive('distinct', [list]);
  const open = list.open || list.length > 1;
  return chosen(deepFrom(list), { ...list, open, keepsFirst: hasSureFirst(list) });
}

function toSet(list: List): Value {
  if (toConstant(list) === undefined) return setOf(list);
  return mapValue(computeOrDerive('toset', [list]), set =>
    set.kind === 'list' ? { ...set, isSet: true } : set,
  );
}

/** The list with other elements of its own, by their positions. */
function rearranged(list: List, positions: readonly number[], by: readonly Single[]): Value {
  const at = (index: number) => list.at(positions[index]);
  const result: List = { kind: 'list', length: positions.length, at, from: list.from };
  return chosen(joining(by.map(value => value.from)), result);
}

function positionsIn(list: List): number[] {
  spend(list.length);
  return Array.from({ length: list.length }, (_, index) => index);
}

const unchanged: SymbolicFunction = ([value]) => value;

export const collectionFunctions: Record<string, SymbolicFunction> = {
  concat: concatLists,
  merge,
  coalesce: args => firstWhere(args, isBlank),
  coalescelist: args =>
    firstWhere(args, arg => isNull(arg) || (arg.kind === 'list' && arg.length === 0)),
  list: args => listOf(args),
  tolist: ([value]) => (value.kind === 'list' ? { ...value, isSet: false } : value),
  tomap: unchanged,
  nonsensitive: unchanged,
  toset: ([value]) => (value.kind === 'list' ? toSet(value) : value),
  distinct: ([value]) => (value.kind === 'list' ? distinct(value) : value),
  reverse: ([list]) =>
    list.kind === 'list' && !list.open
      ? rearranged(list, positionsIn(list).reverse(), [])
      : undefined,
  flatten: ([list]) => (list.kind === 'list' ? flatten(list) : list),

  lookup([collection, key, fallback]) {
    if (!key) return failure();
    const value = elementOf(collection, key, fallback !== undefined);
    if (!fallback || isNull(collection)) return value;
    const found = orElse(value, () => fallback);
    if (collection.kind === 'fields' && !collection.rest) return found;
    if (key.kind !== 'known') return orDefault(key, found, 'an entry', fallback);
    const isAttribute = collection.kind === 'opaque' && collection.child && !collection.absence;
    return isAttribute ? orDefault(collection, found, String(key.value), fallback) : found;
  },

  contains([list, item]) {
    if (item?.kind !== 'opaque' || item.absence || item.mayFail) return undefined;
    const names = toConstant(list);
    if (!Array.isArray(names)) return undefined;
    const from = joining([deepFrom(list), item.from]);
    const answer = (holds: boolean) => ({
      value: known(holds, from),
      given: new Map([assumeAmong(item, names.map(String), holds)]),
    });
    return choiceOf([answer(true), answer(false)]);
  },

  slice([list, ...bounds]) {
    const [start, end] = bounds.map(numberOf);
    if (list.kind !== 'list' || list.open || start === undefined || end === undefined)
      return undefined;
    if (start < 0 || start > end || end > list.length) return failure(list.from);
    return rearranged(list, positionsIn(list).slice(start, end), bounds);
  },

  zipmap([keys, values]) {
    if (keys.kind !== 'list' || values?.kind !== 'list' || keys.open || values.open)
      return undefined;
    if (keys.length !== values.length) return failure(joining([keys.from, values.from]));
    return objectOf(positionsIn(keys).map(i => ({ key: keys.at(i), value: () => values.at(i) })));
  },

  element([list, index]) {
    const position = index && numberOf(index);
    if (list.kind !== 'list' || position === undefined || list.length === 0 || list.open)
      return index && elementOf(list, index);
    const wrapped = ((Math.trunc(position) % list.length) + list.length) % list.length;
    return elementOf(list, known(wrapped, index.from));
  },

  one([value]) {
    const list = asList(value);
    if (!list || (list.length > 1 && !list.open)) return failure(value.from);
    return list.length === 0 ? known(null, list.from) : elementOf(list, known(0));
  },

  compact([list]) {
    if (list.kind !== 'list') return undefined;
    return mapValues(itemsOf(list), items => {
      const kept = listOf(
        items.filter(item => !isBlank(item)),
        list.from,
        list.open,
      );
      return chosen(joining(items.map(item => item.from)), kept);
    });
  },

  length([value]) {
    if (value.kind === 'known') return undefined;
    if (value.kind === 'list' && !value.open) return known(value.length, value.from);
    if (value.kind === 'fields' && !value.rest) return known(value.keys.length, value.from);
    const isCertain =
      !value.from.doubtful && !(value.kind === 'opaque' && searchResult.test(value.label));
    return { ...derive('length', [value]), positive: isCertain };
  },

  keys([value]) {
    const all = value.kind === 'fields' ? entriesOf(value) : undefined;
    return (
      all &&
      listOf(
        all.entries.map(entry => entry.key),
        value.from,
        all.open,
      )
    );
  },

  values([value]) {
    const all = entriesOf(value);
    return (
      all &&
      listOf(
        all.entries.map(entry => entry.value),
        value.from,
        all.open,
      )
    );
  },

  map(args) {
    const names = args.filter((_, index) => index % 2 === 0).map(key => stringOf(soleOf(key)));
    if (args.length % 2 !== 0 || names.includes(undefined)) return undefined;
    return fieldsOf(new Map(names.map((name, index) => [name!, () => args[2 * index + 1]])));
  },
};
