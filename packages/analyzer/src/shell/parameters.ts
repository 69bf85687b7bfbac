import type {
  ParameterDefaultOperation,
  ParameterExpansionPart,
  ParameterOperation,
  SimpleExpansionPart,
} from 'unbash';
import { numberIn } from './arithmetic';
import { literalOf, matchingLengths } from './patterns';
import type { Frame, Reader } from './Reader';
import type { Word } from './Unknowns';
import { endOfMark, isKnown, isOneMark, knownPartsOf, placesOf, wordOf } from './Unknowns';
import {
  argumentAt,
  lengthOf,
  listsBehind,
  positionOf,
  restOf,
  setVariable,
  shifted,
  variableIn,
} from './variables';
import type { Way } from './way';
import { filledIn } from './way';
import { expandPattern, expandWhole, expandWords, separatorsOf } from './words';

/** `isQuoted` where it must not be split again. */
export type Expanded = Word & { isQuoted?: boolean };

const one = (text: string) => [wordOf(text)];
const joinerOf = (way: Way) => separatorsOf(way).charAt(0);

/** Of `$1`, `$@` and their like. */
function specialValuesOf(name: string, way: Way, reader: Reader): readonly Word[] | undefined {
  const { args } = way.shell;
  if (name === '@') return args;
  if (name === '*') return one(args.map(arg => arg.text).join(joinerOf(way)));
  if (name === '0') return one(way.shell.name);
  if (name === '#')
    return one(
      restOf(args, reader) || listsBehind(args, reader)
        ? reader.unknowns.derived('$#')
        : `${args.length}`,
    );
  if (name === '?' && way.status === true) return one('0');
  if (name === '?' && way.status === false)
    return one(reader.unknowns.add({ gap: { label: '$?' }, isFailure: true }));
  if (!/^\d+$/.test(name))
    return one(reader.unknowns.derived(isKnown(name) ? `$${name}` : 'a variable'));
  const arg = argumentAt(args, Number(name), reader);
  return arg && [arg];
}

/** Undefined where it is surely not set. */
export function valuesOf(
  name: string,
  index: string | undefined,
  way: Way,
  frame: Frame,
): readonly Word[] | undefined {
  const { reader } = frame;
  if (!/^[a-z_]\w*$/i.test(name)) return specialValuesOf(name, way, reader);
  const { isZsh } = way.shell;
  if (isZsh && /^BASH(_|$)/.test(name)) return undefined;
  const variable = variableIn(way.shell, name, reader);
  if (!variable || index === undefined) return variable && [variable];
  const { items, places, text, hasKeys } = variable;
  if (index === '@')
    return items ? [...items.values()].map(item => wordOf(item, places)) : [variable];
  if (index === '*')
    return [wordOf(items ? [...items.values()].join(joinerOf(way)) : text, places)];
  const at = hasKeys ? index : numberIn(index, way, frame);
  if (at === undefined || !isKnown(index) || (!items && (isZsh || !isKnown(text))))
    return one(reader.unknowns.derived(`$${name}`, text, ...(items?.values() ?? [])));
  const key = typeof at === 'number' ? positionOf(at, items ? lengthOf(items) : 1, way.shell) : at;
  const item = (items ?? new Map([['0', text]])).get(`${key}`);
  // A key that is not known may be this one.
  if (item === undefined && hasKeys && [...items!.keys()].some(each => !isKnown(each)))
    return one(reader.unknowns.derived(`$${name}`, ...items!.values()));
  return item === undefined ? undefined : [wordOf(item, places)];
}

function withDefault(
  name: string,
  values: readonly Word[] | undefined,
  { operator, operand }: ParameterDefaultOperation,
  way: Way,
  frame: Frame,
): readonly Expanded[] {
  const { unknowns } = frame.reader;
  const text = values?.map(value => value.text).join(' ');
  const isMissing = text === undefined || (text === '' && operator.startsWith(':'));
  const isUnsure = text !== undefined && !isKnown(text) && knownPartsOf(text).join('') === '';
  if (operator.endsWith('?')) {
    if (isUnsure && operator === ':?') way.excluded = new Set(way.excluded).add(text);
    if (!isMissing) return values!;
    // The script goes on only if something that we do not see has set it.
    const given = wordOf(unknowns.derived(`$${name}`));
    if (/^[a-z_]/i.test(name) && !way.shell.variables.get(name)?.items)
      setVariable(way.shell, name, { ...given, exported: text === undefined });
    return [given];
  }
  if (operator.endsWith('+')) {
    if (isMissing) return [wordOf('')];
    if (!isUnsure && /["']/.test(operand.text))
      return expandWords(operand, way, frame).map(word => ({ ...word, isQuoted: true }));
    const other = expandWhole(operand, way, frame);
    return [isUnsure ? { ...other, text: unknowns.oneOf(`$${name}`, ['', other.text]) } : other];
  }
  if (!isMissing && !(isUnsure && isOneMark(text))) return values!;
  const fallback = expandWhole(operand, way, frame);
  const value = isMissing
    ? fallback
    : wordOf(
        unknowns.withFallback(text, fallback.text),
        placesOf(values![0].places, fallback.places),
      );
  if (operator.endsWith('=')) setVariable(way.shell, name, value);
  return [value];
}

/** Undefined where the result depends on what a gap holds. */
function withoutEnd(
  text: string,
  operator: string,
  pattern: string,
  { reader }: Frame,
): string | undefined {
  const fromEnd = operator[0] === '%';
  const lengths = matchingLengths(pattern, text, reader, fromEnd);
  const length = (operator.length === 2 ? lengths.at(-1) : lengths[0]) ?? 0;
  const cut = fromEnd ? text.length - length : length;
  const [kept, removed] = fromEnd
    ? [text.slice(0, cut), text.slice(cut)]
    : [text.slice(cut), text.slice(0, cut)];
  const isSure =
    length > 0 &&
    isKnown(removed) &&
    !removed.includes(endOfMark) &&
    (operator.length === 1 || !pattern.includes('*'));
  // `${path##*/}` needs only the known end, and a closing slash changes no path.
  const keepsLastName =
    operator === '##' && /^\*[^*?[]$/.test(pattern) && length > 0 && isKnown(kept);
  return isKnown(text) || isSure || keepsLastName || pattern === '/' ? kept : undefined;
}

function replaced(
  text: string,
  operator: string,
  pattern: string,
  replacement: string,
  { reader }: Frame,
): string {
  if (operator === '/%') {
    const length = matchingLengths(pattern, text, reader, true).at(-1);
    return length === undefined ? text : text.slice(0, text.length - length) + replacement;
  }
  const literal = literalOf(pattern);
  let result = '';
  for (let at = 0; at < text.length || at === 0; at++) {
    reader.spend();
    const rest = text.slice(at, literal === undefined ? undefined : at + literal.length);
    const length = matchingLengths(pattern, rest, reader).at(-1);
    if (operator === '/#') return length === undefined ? text : replacement + text.slice(length);
    result = reader.sized(result + (length ? replacement : text.charAt(at)));
    if (length && operator === '/') return result + text.slice(at + length);
    if (length) at += length - 1;
  }
  return result;
}

function changed(
  text: string,
  operation: ParameterOperation,
  way: Way,
  frame: Frame,
): string | undefined {
  if (operation.type === 'Remove') {
    const pattern = expandPattern(operation.operand, way, frame);
    return isKnown(pattern) ? withoutEnd(text, operation.operator, pattern, frame) : undefined;
  }
  if (!isKnown(text)) return undefined;
  if (operation.type === 'Replace') {
    const pattern = expandPattern(operation.pattern, way, frame);
    const replacement = expandWhole(operation.replacement, way, frame).text;
    return isKnown(pattern)
      ? replaced(text, operation.operator, pattern, replacement, frame)
      : undefined;
  }
  if (operation.type !== 'CaseModification' || operation.operand?.text) return undefined;
  const end = operation.operator.length === 2 ? text.length : 1;
  const start = text.slice(0, end);
  return (
    (operation.operator[0] === '^' ? start.toUpperCase() : start.toLowerCase()) + text.slice(end)
  );
}

function sliced(
  part: ParameterExpansionPart,
  values: readonly Word[],
  way: Way,
  frame: Frame,
): readonly Word[] | undefined {
  if (part.operation?.type !== 'Slice') return undefined;
  const { offset, length } = part.operation;
  const from = numberIn(expandWhole(offset, way, frame).text, way, frame);
  const count = length ? numberIn(expandWhole(length, way, frame).text, way, frame) : Infinity;
  if (from === undefined || count === undefined) return undefined;
  const isOfArguments = /^[@*]$/.test(part.parameter);
  if (isOfArguments && from > 0) return shifted(values, from - 1, frame.reader).slice(0, count);
  if (!values.every(value => isKnown(value.text))) return undefined;
  if (isOfArguments || /^[@*]$/.test(part.index?.text ?? ''))
    return values.slice(from).slice(0, count);
  const partOf = (text: string) => (-from > text.length ? '' : text.slice(from).slice(0, count));
  return values.map(value => ({ ...value, text: partOf(value.text) }));
}

/** Several words for `$@` and `${list[@]}`. */
export function expandParameter(
  part: SimpleExpansionPart | ParameterExpansionPart,
  way: Way,
  frame: Frame,
): readonly Expanded[] {
  if (part.type === 'SimpleExpansion')
    return valuesOf(part.text.slice(1), undefined, way, frame) ?? [wordOf('')];
  const { unknowns } = frame.reader;
  const { parameter, prefix, operation } = part;
  const index = part.index && expandWhole(part.index, way, frame).text;
  const read = (name: string, at = index) =>
    valuesOf(name, at, way, frame)?.map(value => wordOf(filledIn(value.text, way), value.places));
  let values = read(parameter);
  if (prefix || (operation && operation.type !== 'Default'))
    for (const { text } of values ?? []) frame.reader.inspect(text);
  const unknown = () => [
    wordOf(unknowns.partOf(`$${parameter}`, (values ?? []).map(value => value.text).join(''))),
  ];
  if (prefix === '!' && index === '@') {
    const keys = way.shell.variables.get(parameter)?.items?.keys();
    return keys ? [...keys].map(key => wordOf(key)) : unknown();
  }
  if (prefix === '!') values = read(values?.[0]?.text ?? '');
  if (prefix === '#') {
    if (values?.some(value => !isKnown(value.text))) return unknown();
    return [
      wordOf(`${(index === '@' || parameter === '@' ? values : values?.[0].text)?.length ?? 0}`),
    ];
  }
  if (operation?.type === 'Default') return withDefault(parameter, values, operation, way, frame);
  values ??= index === '@' ? [] : [wordOf('')];
  if (!operation) return values;
  if (operation.type === 'Slice' && (parameter === '*' || index === '*')) {
    const items = sliced(part, (index ? read(parameter, '@') : read('@')) ?? [], way, frame);
    return items ? [wordOf(items.map(item => item.text).join(joinerOf(way)))] : unknown();
  }
  if (operation.type === 'Slice') return sliced(part, values, way, frame) ?? unknown();
  return values.map(value => ({
    ...value,
    text: changed(value.text, operation, way, frame) ?? unknown()[0].text,
  }));
}
