import type { Text } from '../../shell/text';
import { knownText } from '../../shell/text';
import type { Data } from '../pipeline/data';
import {
  asText,
  constant,
  entriesOf,
  gapsIn,
  isUnknown,
  itemsOf,
  list,
  nothing,
  stringOf,
  toJson,
  unknownFrom,
} from '../pipeline/data';
import type { PipelineFunction, Scope, Truth } from '../pipeline/evaluate';
import { allOf, anyOf, format, not, truthOf, whenKnown } from '../pipeline/evaluate';

/** As Azure Pipelines writes it: a boolean is `True` or `False`. */
export function written(data: Data): Text {
  const text = asText(data);
  if (data.kind !== 'scalar' || data.type !== 'boolean') return text;
  return { ...text, parts: [truthOf(data) ? 'True' : 'False'] };
}

const plain = (data: Data) => knownText(written(data)) ?? '';
const lower = (data: Data) => plain(data).toLowerCase();

/** The right operand is converted to the type of the left. */
function equals(a: Data, b: Data, scope: Scope): Truth {
  if (isUnknown(a) || isUnknown(b)) {
    const [partial, other] = isUnknown(a) ? [a, b] : [b, a];
    const isOneGap = asText(partial).parts.length === 1 && !isUnknown(other);
    return isOneGap ? scope.assume?.(gapsIn(partial)[0].label, lower(other)) : undefined;
  }
  if (a.kind !== 'scalar' || b.kind !== 'scalar') return a === b;
  if (a.type === 'boolean') return truthOf(a) === truthOf(b);
  return a.type === 'number' ? Number(plain(a)) === Number(plain(b)) : lower(a) === lower(b);
}

const firstGiven: PipelineFunction = args =>
  args
    .map(arg => arg())
    .map(value => (truthOf(value) === undefined ? unknownFrom(value) : value))
    .find(value => knownText(asText(value)) !== '') ?? nothing;

const either: PipelineFunction = ([condition, yes, no]) => {
  const given = condition?.() ?? nothing;
  const truth = truthOf(given);
  return (truth === undefined ? undefined : (truth ? yes : no)?.()) ?? unknownFrom(given);
};

function test(holds: (first: Data, others: Data[], scope: Scope) => Truth): PipelineFunction {
  return (args, scope) => {
    const values = args.map(arg => arg());
    const truth = holds(values[0] ?? nothing, values.slice(1), scope);
    return truth === undefined ? unknownFrom(...values) : constant(truth);
  };
}

function isAmong(value: Data, others: readonly Data[], scope: Scope): Truth {
  return anyOf(others.map(other => equals(value, other, scope)));
}

const isNotAmong: typeof isAmong = (value, others, scope) => not(isAmong(value, others, scope));

const valuesOf = (data: Data) => (data.kind === 'map' ? [...data.entries.values()] : itemsOf(data));

const ordering = (holds: (difference: number) => boolean) =>
  whenKnown((a, b) => holds(Number(plain(a)) - Number(plain(b))));

/** learn.microsoft.com/azure/devops/pipelines/process/expressions. Any other function gives an unknown value. */
export const functions: ReadonlyMap<string, PipelineFunction> = new Map<string, PipelineFunction>([
  ['and', test((first, others) => allOf([first, ...others].map(truthOf)))],
  ['or', test((first, others) => anyOf([first, ...others].map(truthOf)))],
  ['not', test(first => not(truthOf(first)))],
  ['xor', whenKnown((a, b) => truthOf(a) !== truthOf(b))],
  ['eq', test(isAmong)],
  ['in', test(isAmong)],
  ['ne', test(isNotAmong)],
  ['notin', test(isNotAmong)],
  ['containsvalue', test((all, [value = nothing], scope) => isAmong(value, valuesOf(all), scope))],
  ['lt', ordering(difference => difference < 0)],
  ['le', ordering(difference => difference <= 0)],
  ['gt', ordering(difference => difference > 0)],
  ['ge', ordering(difference => difference >= 0)],
  ['contains', whenKnown((a, b) => lower(a).includes(lower(b)))],
  ['startswith', whenKnown((a, b) => lower(a).startsWith(lower(b)))],
  ['endswith', whenKnown((a, b) => lower(a).endsWith(lower(b)))],
  ['lower', whenKnown(lower)],
  ['upper', whenKnown(text => plain(text).toUpperCase())],
  ['trim', whenKnown(text => plain(text).trim())],
  [
    'replace',
    whenKnown((text, old, fresh) =>
      plain(old) ? plain(text).split(plain(old)).join(plain(fresh)) : text,
    ),
  ],
  [
    'split',
    whenKnown((text, separator) => list(plain(text).split(plain(separator)).map(constant))),
  ],
  ['join', whenKnown((separator, items) => itemsOf(items).map(plain).join(plain(separator)))],
  [
    'length',
    whenKnown(
      value => stringOf(value)?.length ?? (entriesOf(value).length || itemsOf(value).length),
    ),
  ],
  ['converttojson', whenKnown(value => JSON.stringify(toJson(value), null, 2))],
  ['coalesce', firstGiven],
  ['iif', either],
  ['format', format],
  ['succeeded', () => constant(true)],
  ['succeededorfailed', () => constant(true)],
  ['always', () => constant(true)],
  ['canceled', () => constant(false)],
]);
