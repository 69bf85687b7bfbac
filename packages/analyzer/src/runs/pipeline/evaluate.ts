import { spend } from '../../expressions/budget';
import type { Place } from '../../expressions/provenance';
import type { Text } from '../../shell/text';
import { knownText, textOf } from '../../shell/text';
import type { Data, Scalar } from './data';
import {
  asText,
  constant,
  derived,
  entriesOf,
  gapsIn,
  isUnknown,
  list,
  nothing,
  scalar,
  stringOf,
  unknown,
  unknownFrom,
} from './data';
import type { Expression } from './expression';
import { parseExpression, parseTemplate } from './expression';
import { joined, withPlaces } from './texts';

/** Its arguments are evaluated when asked for. */
export type PipelineFunction = (args: readonly (() => Data)[], scope: Scope) => Data;

/** The names and functions of one CI system's expressions, at one place in a pipeline. */
export interface Scope {
  lookup(name: string): Data;
  readonly functions: ReadonlyMap<string, PipelineFunction>;
  /** Decides whether an unknown value is a certain text, where a scenario may assume so. */
  assume?(label: string, value: string): Truth;
}

/** Undefined where it depends on something unknown. */
export type Truth = boolean | undefined;

export function truthOf(data: Data): Truth {
  if (data.kind !== 'scalar') return true;
  const text = knownText(data.text);
  if (text === undefined)
    return data.text.parts.some(part => typeof part === 'string' && part !== '') || undefined;
  if (data.type === 'number') return Number(text) !== 0;
  return data.type === 'boolean' ? text === 'true' : text !== '';
}

export function allOf(truths: readonly Truth[]): Truth {
  if (truths.includes(false)) return false;
  return truths.includes(undefined) ? undefined : true;
}

export function anyOf(truths: readonly Truth[]): Truth {
  if (truths.includes(true)) return true;
  return truths.includes(undefined) ? undefined : false;
}

export function not(truth: Truth): Truth {
  return truth === undefined ? undefined : !truth;
}

export function fromTruth(truth: Truth, ...inputs: readonly Data[]): Data {
  return truth === undefined ? unknownFrom(...inputs) : constant(truth);
}

/** A function that needs all of its arguments known. */
export function whenKnown(
  compute: (...args: Data[]) => Data | string | boolean | number,
): PipelineFunction {
  return lazyArgs => {
    const args = lazyArgs.map(arg => arg());
    if (args.length < compute.length || args.some(arg => gapsIn(arg).length > 0))
      return unknownFrom(...args);
    const result = compute(...args);
    if (typeof result === 'object') return result;
    const { type, text } = constant(result);
    return {
      kind: 'scalar',
      type,
      text: joined([text], ...args.flatMap(arg => asText(arg).places)),
    };
  };
}

/** Keys match in any case, as they do in both GitHub Actions and Azure Pipelines. */
export function memberOf(data: Data, key: string): Data {
  if (data.kind === 'scalar') {
    const [gap] = gapsIn(data);
    return gap ? unknown(`${gap.label}.${key}`, gap.secret) : nothing;
  }
  if (data.kind === 'list') {
    if (data.tag === 'filtered')
      return { ...data, items: data.items.map(item => memberOf(item, key)) };
    return (/^\d+$/.test(key) && data.items[Number(key)]) || nothing;
  }
  const exact = data.entries.get(key);
  if (exact) return exact;
  const lower = key.toLowerCase();
  spend(data.entries.size >> 4);
  for (const [name, value] of data.entries) if (name.toLowerCase() === lower) return value;
  return data.rest?.(key) ?? nothing;
}

function elementsOf(data: Data): Data {
  if (data.kind === 'scalar' || (data.kind === 'map' && data.rest)) return unknownFrom(data);
  return list(data.kind === 'list' ? data.items : [...data.entries.values()], 'filtered');
}

/** What does not parse is unknown. */
function valueOf(expression: Expression | undefined, scope: Scope): Data {
  if (!expression) return unknown('an expression');
  spend();
  switch (expression.kind) {
    case 'constant':
      return expression.value;
    case 'pattern':
      return constant(`/${expression.source}/${expression.flags}`);
    case 'name':
      return scope.lookup(expression.name);
    case 'member': {
      const of = valueOf(expression.of, scope);
      if (typeof expression.key === 'string') return memberOf(of, expression.key);
      if (!expression.key) return elementsOf(of);
      const key = valueOf(expression.key, scope);
      // Any key tells whether the mapping holds secrets.
      if (isUnknown(key)) return unknownFrom(key, memberOf(of, '*'));
      return memberOf(of, stringOf(key) ?? '');
    }
    default: {
      const args = expression.args.map(arg => () => valueOf(arg, scope));
      return (
        scope.functions.get(expression.name)?.(args, scope) ??
        unknownFrom(...args.map(arg => arg()))
      );
    }
  }
}

export function evaluate(text: string, scope: Scope): Data {
  return valueOf(parseExpression(text), scope);
}

/** Gaps with equal labels count as equal, which the results of two expressions are not. */
function labelled(text: Text, place: Place | undefined): Text {
  if (knownText(text) !== undefined) return text;
  const line = place ? ` on line ${place.source.lineOf(place.start)}` : '';
  const parts = text.parts.map(part =>
    typeof part !== 'string' && part.label.startsWith(derived) && !/ on line \d+$/.test(part.label)
      ? { ...part, label: part.label + line }
      : part,
  );
  return { ...text, parts };
}

/** A scalar's text in pieces, with each `${{ … }}` filled in. Each piece has its own places. */
export function piecesOf(node: Scalar, scope: Scope, write = asText): Text[] {
  const written = stringOf(node);
  if (written === undefined) return [node.text];
  if (!written.includes('${{')) return [textOf(written)];
  return parseTemplate(written).map(piece =>
    typeof piece === 'string' ? textOf(piece) : labelled(write(valueOf(piece, scope)), node.place),
  );
}

/** Fills in each `${{ … }}`. A scalar that is one expression takes that expression's type. */
export function interpolate(node: Scalar, scope: Scope, write = asText): Data {
  const { place, text } = node;
  const written = knownText(text) ?? '';
  spend(written.length >> 8);
  if (!written.includes('${{')) return node;
  const pieces = parseTemplate(written);
  if (pieces.length === 1) return node;
  if (pieces.length > 3 || pieces[0] !== '' || (pieces[2] as string).trim() !== '')
    return scalar(joined(piecesOf(node, scope, write), ...text.places), place);
  const value = valueOf(pieces[1] as Expression | undefined, scope);
  if (value.kind !== 'scalar') return value;
  const { parts } = knownText(value.text) ? value.text : joined([labelled(value.text, place)]);
  const filled = { parts, places: withPlaces(text.places, value.text.places) };
  return { kind: 'scalar', type: value.type, text: filled, place };
}

/** The node with every scalar in it changed. */
export function mapScalars(node: Data, change: (leaf: Scalar) => Data): Data {
  spend();
  if (node.kind === 'scalar') return change(node);
  if (node.kind === 'list')
    return { ...node, items: node.items.map(item => mapScalars(item, change)) };
  const entries = entriesOf(node).map(([key, value]) => [key, mapScalars(value, change)] as const);
  return { ...node, entries: new Map(entries) };
}

/** `format('{0}-{1}', a, b)`, which keeps what is known of its arguments. */
export const format: PipelineFunction = args => {
  const [pattern = nothing, ...values] = args.map(arg => arg());
  const pieces = stringOf(pattern)?.split(/(\{\{|\}\}|\{\d+(?::[^{}]*)?\})/);
  if (!pieces) return unknownFrom(pattern, ...values);
  const fill = (mark: string) =>
    mark.length === 2 ? mark[0] : asText(values[Number(mark.slice(1, -1))] ?? unknownFrom());
  return scalar(joined(pieces.map((piece, index) => (index % 2 ? fill(piece) : piece))));
};
