// Nearly all Terraform is written in a small part of HCL. To recognise that part takes a fraction of
// the time that building its tree does, and most values are only asked whether they are sound and
// what they refer to. Whatever is not recognised here goes to the parser, which alone reports faults.
import { OPEN_BRACE, OPEN_PAREN, closerOf, isNamePart, isOpener } from './characters';
import { maxParts } from './problems';

// Each repeated group is bounded, so no text can exhaust the matcher or reach the parser's limits.
const name = String.raw`[a-zA-Z_][\w-]*`;
const index = String.raw`\[(?:\d{1,9}|\*|"[\w-]*"|${name}(?:\.${name}){0,9})\]`;
const steps = String.raw`(?:\.${name}|${index}){0,12}`;
const ordinary = String.raw`[^"\\\r\n$%]*`;
const special = String.raw`\\["nt\\]|[$%](?![{$%])|\$\{${name}${steps}\}`;
const quoted = `"${ordinary}(?:(?:${special})${ordinary}){0,50}"`;
const number = String.raw`\d{1,15}(?:\.\d{1,15})?`;
const leaf = `(?:${quoted}|-?${number}|${name}${steps})`;
const comment = String.raw`(?:#|\/\/)[^\n]*`;
const blanks = String.raw`[ \t]*`;
const lines = String.raw`(?:[ \t\r\n]*${comment}\n){0,50}[ \t\r\n]*`;
const lineEnd = String.raw`(?=${blanks}(?:\r?\n|#|\/\/|$))`;
const maxLevels = 8;
const maxOperands = 12;

const sticky = (pattern: string) => new RegExp(pattern, 'y');

function joinersAcross(gap: string) {
  return {
    operator: sticky(String.raw`${gap}(?:[=!<>]=|&&|\|\||[<>+*%-])${gap}`),
    question: sticky(String.raw`${gap}\?${gap}`),
    colon: sticky(`${gap}:${gap}`),
    /** Spares trying each of the others. */
    any: sticky(`${gap}[=!<>&|+*%?-]`),
  };
}

const onOneLine = joinersAcross(blanks);
const inBrackets = joinersAcross(lines);
const operand = sticky(String.raw`!?(?:${name}\(|${leaf}|[[{(])`);
const stepsAfterBrackets = sticky(steps);
const gap = sticky(lines);
const closingParenthesis = sticky(String.raw`${lines}\)`);
const key = sticky(`(?:${name}|${quoted})${blanks}[=:]${blanks}`);
const afterField = sticky(String.raw`(?:${blanks},|${lineEnd}|(?=${blanks}\}))${lines}`);
const afterItem = sticky(String.raw`${lines}(?:,${lines}|(?=[\])]))`);
const endOfLine = sticky(lineEnd);

/** Each function here takes and gives an offset, or this once the text has left the common syntax. */
export const UNCOMMON = -1;

function past(pattern: RegExp, text: string, at: number): number {
  pattern.lastIndex = at;
  return at !== UNCOMMON && pattern.test(text) ? pattern.lastIndex : UNCOMMON;
}

function pastValue(text: string, start: number, joiners: typeof onOneLine, level: number): number {
  let at = start;
  for (let count = 0; count < maxOperands && at !== UNCOMMON; count++) {
    const end = pastOperand(text, at, level);
    if (past(joiners.any, text, end) === UNCOMMON) return end;
    at = past(joiners.operator, text, end);
    if (at !== UNCOMMON) continue;
    const whenTrue = past(joiners.question, text, end);
    at = past(joiners.colon, text, pastValue(text, whenTrue, joiners, level + 1));
  }
  return UNCOMMON;
}

function pastOperand(text: string, start: number, level: number): number {
  const end = level > maxLevels ? UNCOMMON : past(operand, text, start);
  if (end === UNCOMMON) return UNCOMMON;
  const opener = text.charCodeAt(end - 1);
  if (!isOpener(opener)) return end;
  let at = past(gap, text, end);
  const isCall = end - 1 > start && isNamePart(text.charCodeAt(end - 2));
  if (opener === OPEN_PAREN && !isCall)
    return past(closingParenthesis, text, pastValue(text, at, inBrackets, level + 1));
  const closer = closerOf(opener);
  while (at !== UNCOMMON && text.charCodeAt(at) !== closer) {
    at =
      opener === OPEN_BRACE
        ? past(afterField, text, pastValue(text, past(key, text, at), onOneLine, level + 1))
        : past(afterItem, text, pastValue(text, at, inBrackets, level + 1));
  }
  return at === UNCOMMON ? UNCOMMON : past(stepsAfterBrackets, text, at + 1);
}

/** The end of a value that is sure to be sound, and that ends its line. */
export function pastCommonValue(text: string, start: number): number {
  const end = pastValue(text, start, onOneLine, 0);
  return end - start < maxParts && past(endOfLine, text, end) !== UNCOMMON ? end : UNCOMMON;
}

/**
 * Blank lines and comments, then a closing brace or a name. After the name comes either `=` and
 * perhaps all of a short value, or a block's labels and its brace.
 */
export const commonItem = sticky(
  String.raw`(${lines})(?:\}|(${name})(?:${blanks}=${blanks}(?:(${leaf})${lineEnd})?|((?:[ \t]+"[\w-]+"){0,2})${blanks}\{))`,
);

const tokens = new RegExp(String.raw`${comment}|${quoted}|\.${name}|${name}${steps}`, 'g');
const interpolations = new RegExp(String.raw`(?<=\$\{)${name}${steps}`, 'g');
const namesInIndexes = /(?<=\[)[a-z_][\w-]*\.[^\]]+/gi;
const isConstant = /^(?:"[^"{]*"|[^.[]*)$/;
const isOneReference = /^[a-z_][\w-]*\.[\w.-]+$/i;

/** The names of each reference in a value that {@link pastCommonValue} took, as they are written. */
export function referencesInCommonValue(written: string): string[][] {
  if (isOneReference.test(written)) return [written.split('.')];
  if (isConstant.test(written)) return [];
  const references: string[][] = [];
  const add = (chain: string) => {
    if (chain.includes('[')) {
      references.push(chain.replace(/\[\*\].*|\[[^\]]*\]/g, '').split('.'));
      chain.match(namesInIndexes)?.forEach(add);
    } else if (chain.includes('.')) references.push(chain.split('.'));
  };
  written.match(tokens)?.forEach(token => {
    if (token[0] === '"') token.match(interpolations)?.forEach(add);
    else if (!'#/.'.includes(token[0])) add(token);
  });
  return references;
}
