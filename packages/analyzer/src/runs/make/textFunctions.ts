import { posix } from 'node:path';

export const wordsOf = (text = ''): string[] => text.match(/\S+/g) ?? [];

/** What `%` stands for, if the word fits the pattern. */
export function stemOf(pattern: string, word: string): string | undefined {
  const at = pattern.indexOf('%');
  if (at < 0) return pattern === word ? '' : undefined;
  const [before, after] = [pattern.slice(0, at), pattern.slice(at + 1)];
  const fits = word.length >= pattern.length - 1 && word.startsWith(before) && word.endsWith(after);
  return fits ? word.slice(before.length, word.length - after.length) : undefined;
}

function patsubst(pattern: string, replacement: string, text: string): string[] {
  return wordsOf(text).map(word => {
    const stem = stemOf(pattern.trim(), word);
    return stem === undefined ? word : replacement.trim().replace('%', () => stem);
  });
}

interface TextFunction {
  /** The last argument takes any further commas. */
  readonly arity: number;
  /** Its result is right whatever one word a gap in its last argument holds. */
  readonly keepsGaps?: boolean;
  apply(...args: string[]): string | string[];
}

const eachWord = (change: (word: string) => string | string[]): TextFunction => ({
  arity: 1,
  apply: text => wordsOf(text).flatMap(change),
});

/** GNU make's functions that work on text alone. */
export const textFunctions: ReadonlyMap<string, TextFunction> = new Map(
  Object.entries<TextFunction>({
    subst: {
      arity: 3,
      apply: (from, to, text) => (from === '' ? text + to : text.replaceAll(from, () => to)),
    },
    patsubst: { arity: 3, apply: patsubst },
    strip: { arity: 1, keepsGaps: true, apply: wordsOf },
    findstring: { arity: 2, apply: (wanted, text) => (text.includes(wanted) ? wanted : '') },
    sort: { arity: 1, apply: text => [...new Set(wordsOf(text))].sort() },
    word: { arity: 2, apply: (at, text) => wordsOf(text)[Number(at) - 1] ?? '' },
    wordlist: {
      arity: 3,
      apply: (from, to, text) => wordsOf(text).slice(Number(from) - 1, Number(to)),
    },
    words: { arity: 1, apply: text => `${wordsOf(text).length}` },
    firstword: { arity: 1, keepsGaps: true, apply: text => wordsOf(text).slice(0, 1) },
    lastword: { arity: 1, keepsGaps: true, apply: text => wordsOf(text).slice(-1) },
    addprefix: {
      arity: 2,
      keepsGaps: true,
      apply: (prefix, text) => wordsOf(text).map(word => prefix + word),
    },
    addsuffix: {
      arity: 2,
      keepsGaps: true,
      apply: (suffix, text) => wordsOf(text).map(word => word + suffix),
    },
    dir: eachWord(word => word.slice(0, word.lastIndexOf('/') + 1) || './'),
    notdir: eachWord(word => word.slice(word.lastIndexOf('/') + 1)),
    suffix: eachWord(word => posix.extname(word) || []),
    basename: eachWord(word => word.slice(0, word.length - posix.extname(word).length)),
  }),
);
