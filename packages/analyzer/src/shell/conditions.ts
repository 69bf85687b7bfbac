import type { TestExpression } from 'unbash';
import { re2 } from '../libraries';
import { recently } from '../recently';
import { calculate } from './arithmetic';
import { escapePattern, literalOf, matches } from './patterns';
import type { Frame } from './Reader';
import { absolute } from './ShellFiles';
import { deeper } from './statements';
import { isKnown, isOneMark, knownPartsOf } from './Unknowns';
import { setVariable } from './variables';
import type { Status, Way } from './way';
import { assuming, ending, excluding, filledIn } from './way';
import { expandPattern, expandWhole } from './words';

type Test = (way: Way) => Way[];

const comparisons = new Map(
  Object.entries({ '-eq': '==', '-ne': '!=', '-lt': '<', '-le': '<=', '-gt': '>', '-ge': '>=' }),
);
/** Other files that the repository lacks may be ignored by git, or made by a command. */
const alwaysCommitted = /\.(tf|tofu|tfvars|tfbackend|hcl)(\.json)?$|\/Makefile$/;
const maxRegexLength = 200;
const compiled = recently(regex => re2().RE2JS.compile(regex, re2().RE2JS.DOTALL), {
  maxTexts: 32,
});

/** Such a value switches a feature or names a platform. It is no environment, so it earns no way of its own. */
const isSwitch =
  /^(|true|false|y|n|yes|no|on|off|\d|(windows|cygwin|mingw|msys)[\w.-]*|darwin|macos|linux|(free|open)bsd|x86_64|a(md|rm|arch)64)$/i;

export function negated(ways: Way[]): Way[] {
  for (const way of ways) {
    if (way.leaving) continue;
    way.status = typeof way.status === 'boolean' ? !way.status : 'unknown';
    way.implied &&= [way.implied[1], way.implied[0]];
  }
  return ways;
}

/** Within an arm of `if [ -n "$A" ]`, the same test gives the same answer. */
function isFilled(text: string, way: Way): Way[] {
  if (isKnown(text) || knownPartsOf(text).join('') !== '') return ending(way, text !== '');
  const implied = [text, `${text}\0anything`] as const;
  if (implied.some(each => way.excluded.has(each))) return ending(way, way.excluded.has(text));
  way.status = 'unknown';
  way.implied = implied;
  return [way];
}

/** Comparing a gap with a constant gives two ways, and on the first the gap has that value. */
export function matching(
  text: string,
  pattern: string,
  way: Way,
  { reader }: Pick<Frame, 'reader'>,
): Way[] {
  const subject = filledIn(text, way);
  const wanted = filledIn(pattern, way);
  const result = matches(wanted, subject, reader);
  if (result !== undefined) return ending(way, result);
  const [mark, value] = isOneMark(subject) ? [subject, literalOf(wanted)] : [wanted, subject];
  const unknown = reader.unknowns.at(mark);
  if (!unknown || !value || !isKnown(value) || unknown.gap.secret) return ending(way, 'unknown');
  const isRuledOut = unknown.options?.every(option => isKnown(option) && option !== value);
  if (isRuledOut || way.excluded.has(mark + value)) return ending(way, false);
  if (isSwitch.test(value)) return ending(way, 'unknown');
  const hasOthers =
    unknown.options?.some(each => each !== value && !way.excluded.has(mark + each)) ?? true;
  return [
    ...ending(assuming(way, mark, value), true),
    ...(hasOthers ? ending(excluding(way, mark, value), false) : []),
  ];
}

function fileTest(operator: string, name: string, way: Way, { reader }: Frame): Status {
  const path = absolute(way.shell.folder, name);
  reader.guesses++;
  if (name === '') return false;
  if (!isKnown(path)) return 'unknown';
  const kind = way.machine.files.has(path) ? 'file' : reader.files.kindOf(path);
  if (!kind) return reader.files.covers(path) && alwaysCommitted.test(path) ? false : 'unknown';
  if (operator === '-d') return kind === 'folder';
  if (operator === '-f') return kind === 'file';
  return /^-[er]$/.test(operator) || 'unknown';
}

function unary(operator: string, text: string, way: Way, frame: Frame): Way[] {
  if (operator === '-z') return negated(unary('-n', text, way, frame));
  if (operator === '-n') return isFilled(text, way);
  return ending(
    way,
    /^-[defrsx]$/.test(operator) ? fileTest(operator, text, way, frame) : 'unknown',
  );
}

function regexTest(text: string, regex: string, way: Way, frame: Frame): Way[] {
  const choices = /^\^\(([\w|-]+)\)\$$/.exec(regex)?.[1].split('|');
  if (choices && !isKnown(text))
    return either(
      choices.map(choice => each => matching(text, choice, each, frame)),
      way,
    );
  way.shell.variables.set('BASH_REMATCH', undefined);
  if (!isKnown(text + regex) || regex.length > maxRegexLength) return ending(way, 'unknown');
  frame.reader.spend(100);
  frame.reader.inspect(text);
  try {
    const matcher = compiled(regex).matcher(text);
    if (!matcher.find()) return ending(way, false);
    const groups = Array.from(
      { length: matcher.groupCount() + 1 },
      (_, at) => [`${at}`, matcher.group(at) ?? ''] as const,
    );
    setVariable(way.shell, 'BASH_REMATCH', {
      text: groups[0][1],
      places: [],
      items: new Map(groups),
    });
    return ending(way, true);
  } catch {
    return ending(way, 'unknown');
  }
}

/** For `=` and its like, `right` is a pattern. */
function binary(left: string, operator: string, right: string, way: Way, frame: Frame): Way[] {
  if (operator === '=' || operator === '==') return matching(left, right, way, frame);
  if (operator === '!=') return negated(matching(left, right, way, frame));
  const [one, other] = [left, right].map(text => (/^-?\d+$/.test(text) ? Number(text) : undefined));
  const result = calculate(comparisons.get(operator) ?? '', one, other);
  return ending(way, result === undefined ? 'unknown' : result === 1);
}

/** Tries the tests in turn until one gives `decisive`. */
function chain(tests: readonly Test[], start: Way, decisive: boolean): Way[] {
  let ways = ending(start, !decisive);
  for (const test of tests) {
    ways = ways.flatMap(way => {
      const { status } = way;
      if (status === decisive) return way;
      const results = test(way);
      return status === !decisive
        ? results
        : results.flatMap(each => (each.status === decisive ? each : ending(each, 'unknown')));
    });
  }
  return ways;
}

export function either(tests: readonly Test[], way: Way): Way[] {
  return chain(tests, way, true);
}

/** `[[ … ]]`. */
export function runTestExpression(test: TestExpression, way: Way, outer: Frame): Way[] {
  const frame = deeper(outer);
  switch (test.type) {
    case 'TestUnary':
      return unary(test.operator, expandWhole(test.operand, way, frame).text, way, frame);
    case 'TestBinary': {
      const left = expandWhole(test.left, way, frame).text;
      if (test.operator !== '=~')
        return binary(left, test.operator, expandPattern(test.right, way, frame), way, frame);
      const isPlain = !/["']|\$[\w{(]/.test(test.right.text);
      if (!isPlain && test.right.parts?.length !== 1) return ending(way, 'unknown');
      const regex = isPlain ? test.right.text : expandWhole(test.right, way, frame).text;
      return regexTest(
        left,
        /^["']/.test(test.right.text) ? re2().RE2JS.quote(regex) : regex,
        way,
        frame,
      );
    }
    case 'TestLogical':
      return chain(
        test.operands.map(operand => each => runTestExpression(operand, each, frame)),
        way,
        test.operator === '||',
      );
    case 'TestNot': {
      const ways = runTestExpression(test.operand, way, frame);
      return test.negations.length % 2 === 1 ? negated(ways) : ways;
    }
    default:
      return runTestExpression(test.expression, way, frame);
  }
}

/** `test …` and `[ … ]`. */
export function runTest(words: readonly string[], way: Way, outer: Frame): Way[] {
  const frame = deeper(outer);
  for (const joiner of words.length > 3 ? ['-o', '-a'] : []) {
    const at = words.indexOf(joiner);
    const sides = [words.slice(0, at), words.slice(at + 1)];
    if (at > 0)
      return chain(
        sides.map(side => each => runTest(side, each, frame)),
        way,
        joiner === '-o',
      );
  }
  if (words[0] === '!' && words.length > 1) return negated(runTest(words.slice(1), way, frame));
  if (words.length <= 1) return unary('-n', words[0] ?? '', way, frame);
  if (words.length === 2) return unary(words[0], words[1], way, frame);
  return words.length === 3
    ? binary(words[0], words[1], escapePattern(words[2]), way, frame)
    : ending(way, 'unknown');
}
