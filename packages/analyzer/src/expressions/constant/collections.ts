import { addTo } from '../../groupBy';
import {
  compareText,
  FunctionError,
  isList,
  isMap,
  sortedEntries,
  type Constant,
  type ConstantFunction,
} from './constant';
import {
  anything,
  bool,
  integer,
  list,
  map,
  number,
  string,
  strings,
  takes,
  unify,
} from './convert';
import { toJson } from './json';
import { distinct } from './sets';
import { charactersOf } from './strings';

type List = readonly Constant[];

function chunklist(values: List, size: number): Constant {
  if (size < 0) throw new FunctionError('the size must not be negative');
  const items = unify(values);
  const step = size || items.length || 1;
  return Array.from({ length: Math.ceil(items.length / step) }, (_, at) =>
    items.slice(at * step, (at + 1) * step),
  );
}

function flatten(values: List): Constant[] {
  return values.flatMap(value => (isList(value) ? flatten(value) : [value]));
}

function indexOf(values: List, wanted: Constant): number {
  if (wanted === null) throw new FunctionError('the value must not be null');
  if (typeof wanted !== 'object') return values.indexOf(wanted);
  const key = toJson(wanted);
  return values.findIndex(value => toJson(value) === key);
}

function length(value: Constant): number {
  if (typeof value === 'string') return charactersOf(value).length;
  return isMap(value) ? value.size : list(value).length;
}

function matchkeys(values: List, keys: List, wanted: List): Constant {
  if (values.length !== keys.length) throw new FunctionError('the lists differ in length');
  const texts = unify([...keys, ...wanted]).map(toJson);
  const searched = new Set(texts.slice(keys.length));
  return unify(values).filter((_, at) => searched.has(texts[at]));
}

function slice(values: List, start: number, end: number): Constant {
  if (start < 0 || start > end || end > values.length) {
    throw new FunctionError('the indexes do not fit the list');
  }
  return values.slice(start, end);
}

function transpose(lists: ReadonlyMap<string, Constant>): Constant {
  const transposed = new Map<string, string[]>();
  for (const [key, values] of sortedEntries(lists)) {
    for (const value of strings(values)) addTo(transposed, value, key);
  }
  return transposed;
}

function zipmap(keys: readonly string[], values: List): Constant {
  if (keys.length !== values.length) throw new FunctionError('the lists differ in length');
  return new Map(keys.map((key, at) => [key, values[at]]));
}

/** The `map("a", 1, "b", 2)` of Terraform before 0.15. */
function mapOfPairs(args: List): Constant {
  const everyOther = (parity: number) => args.filter((_, at) => at % 2 === parity);
  return zipmap(everyOther(0).map(string), everyOther(1));
}

function conversion(convert: (value: Constant) => Constant): ConstantFunction {
  return takes([anything], value => (value === null ? null : convert(value)));
}

const truths = (values: Constant) => list(values).map(value => value !== null && bool(value));

export const collectionFunctions: Record<string, ConstantFunction> = {
  alltrue: takes([truths], values => !values.includes(false)),
  anytrue: takes([truths], values => values.includes(true)),
  chunklist: takes([list, integer], chunklist),
  compact: takes([list], values => strings(values.filter(each => each !== null && each !== ''))),
  contains: takes([list, anything], (values, wanted) => indexOf(values, wanted) >= 0),
  distinct: takes([list], distinct),
  flatten: takes([list], flatten),
  index: takes([list, anything], (values, wanted) => {
    const index = indexOf(values, wanted);
    if (index < 0) throw new FunctionError('the list does not hold the value');
    return index;
  }),
  keys: takes([map], value => [...value.keys()].sort(compareText)),
  length: takes([anything], length),
  list: args => [...args],
  map: mapOfPairs,
  matchkeys: takes([list, list, list], matchkeys),
  reverse: takes([list], values => [...values].reverse()),
  slice: takes([list, integer, integer], slice),
  sort: takes([strings], values => values.sort(compareText)),
  tobool: conversion(bool),
  tolist: conversion(value => unify(list(value))),
  tomap: conversion(value => zipmap([...map(value).keys()], unify([...map(value).values()]))),
  tonumber: conversion(number),
  tostring: conversion(string),
  transpose: takes([map], transpose),
  values: takes([map], value => sortedEntries(value).map(([, item]) => item)),
  zipmap: takes([strings, list], zipmap),
};
