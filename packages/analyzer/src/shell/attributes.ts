import type { Place } from '../expressions/provenance';
import type { Reader } from './Reader';
import type { Attributes } from './ShellVariables';

const plainNumber = /^(0|-?[1-9]\d{0,14})$/;

/** For `-i`. Only a number, and the sum that `+=` makes of two, is worked out. */
function asNumber(text: string, { unknowns }: Reader): string {
  const terms = text.split('+').map(term => term || '0');
  return terms.every(term => plainNumber.test(term))
    ? `${terms.reduce((sum, term) => sum + Number(term), 0)}`
    : unknowns.derived('a number', text);
}

/** `flags` are those of the `declare` at `place`, after those that the variable had. */
export function attributesOf(
  flags: string,
  isLocal: boolean,
  place: Place,
  reader: Reader,
): Attributes {
  const casing = flags.match(/[lu]/g)?.at(-1);
  return {
    flags,
    isLocal,
    convert(text, before) {
      if (flags.includes('r')) {
        // The value stays. How much of the script is skipped after that error depends on the shell.
        reader.unfollowedAt ??= place;
        return before;
      }
      if (flags.includes('i')) return asNumber(text, reader);
      if (!casing) return text;
      return casing === 'l' ? text.toLowerCase() : text.toUpperCase();
    },
  };
}
