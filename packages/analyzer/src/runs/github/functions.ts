import { knownText } from '../../shell/text';
import type { Data } from '../pipeline/data';
import {
  asText,
  constant,
  fromJson,
  isUnknown,
  itemsOf,
  nothing,
  stringOf,
  toJson,
  unknownFrom,
} from '../pipeline/data';
import type { PipelineFunction, Truth } from '../pipeline/evaluate';
import { anyOf, format, fromTruth, not, truthOf, whenKnown } from '../pipeline/evaluate';

/** The label of a branch that is none of those which the workflow names. */
export const otherBranch = 'github.ref_name';

const lower = (data: Data) => (stringOf(data) ?? '').toLowerCase();

function numberOf(data: Data): number {
  if (data.kind !== 'scalar') return NaN;
  return data.type === 'boolean' ? Number(truthOf(data)) : Number(knownText(data.text));
}

/** Whether text with gaps may start with, or equal, a constant. */
function mayStartAlike(partial: Data, whole: Data): boolean {
  const [first] = asText(partial).parts;
  const [start, text] = [typeof first === 'string' ? first.toLowerCase() : '', lower(whole)];
  return text.startsWith(start) || start.startsWith(text);
}

function equals(a: Data, b: Data, namedBranches: readonly string[]): Truth {
  if (isUnknown(a) && isUnknown(b)) return undefined;
  if (isUnknown(b)) return equals(b, a, namedBranches);
  if (isUnknown(a)) {
    const last = asText(a).parts.at(-1);
    const branch = stringOf(b)?.replace(/^refs\/heads\//, '') ?? '';
    const isOther =
      typeof last === 'object' && last.label === otherBranch && namedBranches.includes(branch);
    return isOther || !mayStartAlike(a, b) ? false : undefined;
  }
  if (a.kind !== 'scalar' || b.kind !== 'scalar') return a === b;
  return a.type === 'string' && b.type === 'string'
    ? lower(a) === lower(b)
    : numberOf(a) === numberOf(b);
}

/** `&&` and `||` give one of their operands. An unknown one is never taken to be empty. */
function logical(stopsAt: boolean): PipelineFunction {
  return ([first, second]) => {
    const left = first();
    const truth = truthOf(left);
    if (truth !== undefined) return truth === stopsAt ? left : second();
    const right = second();
    // `unknown && false` is false, whatever comes first.
    const decides =
      right.kind === 'scalar' && right.type === 'boolean' && truthOf(right) === stopsAt;
    return decides ? right : unknownFrom(left, right);
  };
}

function ordering(holds: (sign: number) => boolean): PipelineFunction {
  return whenKnown((a, b) => {
    const areText = [a, b].every(each => each.kind === 'scalar' && each.type === 'string');
    return holds(
      areText
        ? Number(lower(a) > lower(b)) - Number(lower(a) < lower(b))
        : numberOf(a) - numberOf(b),
    );
  });
}

function parseJson(text: Data): Data {
  try {
    return fromJson(JSON.parse(stringOf(text) ?? ''));
  } catch (error) {
    if (error instanceof SyntaxError) return unknownFrom(text);
    throw error;
  }
}

const choose: PipelineFunction = ([condition, value, ...others], scope) => {
  if (!value) return condition?.() ?? nothing;
  const given = condition();
  const truth = truthOf(given);
  if (truth === undefined) return unknownFrom(given, value(), choose(others, scope));
  return truth ? value() : choose(others, scope);
};

/** docs.github.com/actions/reference/workflows-and-actions/expressions. Any other function gives an unknown value. */
export function functionsFor(
  namedBranches: readonly string[],
): ReadonlyMap<string, PipelineFunction> {
  const ofTwo =
    (test: (a: Data, b: Data) => Truth): PipelineFunction =>
    args => {
      const [a = nothing, b = nothing] = args.map(arg => arg());
      return fromTruth(test(a, b), a, b);
    };
  const ofTexts = (test: (a: string, b: string) => boolean) => (a: Data, b: Data) =>
    isUnknown(a) || isUnknown(b) ? undefined : test(lower(a), lower(b));
  const contains = (within: Data, item: Data) =>
    within.kind === 'list'
      ? anyOf(within.items.map(each => equals(each, item, namedBranches)))
      : ofTexts((a, b) => a.includes(b))(within, item);
  const startsWith = (text: Data, start: Data) =>
    !isUnknown(start) && !mayStartAlike(text, start)
      ? false
      : ofTexts((a, b) => a.startsWith(b))(text, start);
  return new Map<string, PipelineFunction>([
    ['&&', logical(false)],
    ['||', logical(true)],
    ['!', ofTwo(a => not(truthOf(a)))],
    ['==', ofTwo((a, b) => equals(a, b, namedBranches))],
    ['!=', ofTwo((a, b) => not(equals(a, b, namedBranches)))],
    ['<', ordering(sign => sign < 0)],
    ['<=', ordering(sign => sign <= 0)],
    ['>', ordering(sign => sign > 0)],
    ['>=', ordering(sign => sign >= 0)],
    ['contains', ofTwo(contains)],
    ['startswith', ofTwo(startsWith)],
    ['endswith', ofTwo(ofTexts((a, b) => a.endsWith(b)))],
    ['format', format],
    ['case', choose],
    [
      'join',
      whenKnown((items, between = constant(',')) =>
        itemsOf(items).map(stringOf).join(stringOf(between)),
      ),
    ],
    [
      'tojson',
      whenKnown(value =>
        value.kind === 'map' && value.rest
          ? unknownFrom(value.rest('*'))
          : JSON.stringify(toJson(value), null, 2),
      ),
    ],
    ['fromjson', whenKnown(parseJson)],
    // A step that cleans up after a failure may run, so `failure()` stays unknown.
    ['success', () => constant(true)],
    ['always', () => constant(true)],
    ['cancelled', () => constant(false)],
  ]);
}
