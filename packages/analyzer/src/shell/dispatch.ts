import { maxWays } from './limits';
import type { Frame } from './Reader';
import type { Word } from './Unknowns';
import { knownPartsOf, marksIn, wordOf } from './Unknowns';
import { shifted } from './variables';
import type { Way } from './way';
import { assuming, copyOf } from './way';

/** Other functions are mostly helpers, which nobody starts. */
const namesTask = /plan|apply|deploy|destroy|provision|^(up|down)$/;

/** `"cmd_$1"` or `"$@"` lets the caller pick a function. Gives each that fits, with the way on which it is picked. */
export function dispatchesOf(
  words: readonly Word[],
  way: Way,
  { reader }: Frame,
): { words: Word[]; way: Way }[] {
  const [{ text, places }] = words;
  const [before, after, ...more] = knownPartsOf(text);
  const [mark] = marksIn(text);
  const { fromCaller, argumentsFrom, gap } = reader.unknowns.at(mark) ?? {};
  const isBare = before + after === '';
  if (!fromCaller || more.length > 0 || (isBare && !/^\$\{?[\d@]/.test(gap!.label))) return [];
  const rest = shifted(argumentsFrom ? words.slice(0, 1) : words, 1, reader);
  return [...way.shell.functions.keys()]
    .filter(name =>
      isBare ? namesTask.test(name) : name.startsWith(before) && name.endsWith(after),
    )
    .map(name => [name, name.slice(before.length, name.length - after.length)])
    .filter(([, value]) => !way.excluded.has(mark + value))
    .slice(0, 4 * maxWays)
    .map(([name, value]) => ({
      words: [wordOf(name, places), ...rest],
      way: argumentsFrom ? copyOf(way) : assuming(way, mark, value),
    }));
}
