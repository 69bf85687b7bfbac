import { spend } from '../../expressions/budget';
import type { Place } from '../../expressions/provenance';
import type { Gap, Text } from '../../shell/text';
import { knownText } from '../../shell/text';

const maxPlaces = 16;

/** The pieces one after the other. `places` come before the pieces' own. */
export function joined(pieces: readonly (Text | string)[], ...places: Place[]): Text {
  const parts: (string | Gap)[] = [];
  let all = withPlaces([], places);
  for (const piece of pieces) {
    if (typeof piece === 'string') append(parts, piece);
    else {
      for (const part of piece.parts) append(parts, part);
      all = withPlaces(all, piece.places);
    }
  }
  return { parts, places: all };
}

function append(parts: (string | Gap)[], part: string | Gap): void {
  spend(typeof part === 'string' ? 1 + (part.length >> 5) : 1);
  const last = parts.length - 1;
  if (typeof part === 'string' && last >= 0 && typeof parts[last] === 'string') parts[last] += part;
  else if (part !== '') parts.push(part);
}

/** Each once, and no more than a trace can show. */
export function withPlaces(first: readonly Place[], others: readonly Place[]): Place[] {
  const all = first.slice();
  for (let index = 0; index < others.length && all.length < maxPlaces; index++)
    if (!all.includes(others[index])) all.push(others[index]);
  return all;
}

/** Replaces each match in the known parts. The pattern must have the flag `g`. */
export function replaced(
  text: Text,
  pattern: RegExp,
  replace: (match: RegExpMatchArray) => Text | string,
): Text {
  const pieces = text.parts.flatMap((part): (Text | string)[] => {
    if (typeof part !== 'string') return [{ parts: [part], places: [] }];
    let done = 0;
    const some = [...part.matchAll(pattern)].flatMap(match => {
      const before = part.slice(done, match.index);
      done = match.index + match[0].length;
      return [before, replace(match)];
    });
    return [...some, part.slice(done)];
  });
  return joined(pieces, ...text.places);
}

/** Splits at a separator in the known parts. */
export function split(text: Text, separator: RegExp, keepsEmpty = false): Text[] {
  const groups: (string | Gap)[][] = [[]];
  for (const part of text.parts) {
    const [first, ...others] = typeof part === 'string' ? part.split(separator) : [part];
    groups[groups.length - 1].push(first);
    for (const other of others) groups.push([other]);
  }
  return groups
    .map(parts => ({ parts: parts.filter(part => part !== ''), places: text.places }))
    .filter(({ parts }) => keepsEmpty || parts.length > 0);
}

/** Where the text starts with a match: its groups, and the text after it. */
export function afterPrefix(
  text: Text,
  prefix: RegExp,
): { groups: string[]; rest: Text } | undefined {
  const [first, ...others] = joined([text]).parts;
  const match = typeof first === 'string' ? prefix.exec(first) : null;
  if (!match) return undefined;
  const parts = [match.input.slice(match[0].length), ...others];
  return { groups: match.slice(1), rest: { parts, places: text.places } };
}

/** The known parts, with `*` for each gap. It is for matching, never for showing. */
export function withStars(text: Text): string {
  return (
    knownText(text) ?? text.parts.map(part => (typeof part === 'string' ? part : '*')).join('')
  );
}

/** As one word of a shell command. */
export function quoted(text: Text): Text {
  return joined(["'", replaced(text, /'/g, () => "'\\''"), "'"]);
}
