import { parseEvents, YAMLException, type Event } from 'js-yaml';

/** Its message never quotes the text. */
export class YamlError extends Error {
  constructor(
    message: string,
    readonly offset: number,
    /** Another reader may accept the text: it is past our limits, or breaks a rule that some do not enforce. */
    readonly othersMayAccept = false,
  ) {
    super(message);
  }
}

export const maxYamlLength = 512 * 1024;
export const maxYamlDepth = 64;

export function tooDeep(offset: number): YamlError {
  return new YamlError(`it nests deeper than ${maxYamlDepth} levels`, offset, true);
}

/**
 * The space before a bracket that starts a line, unless that is the first line of a `|` or `>`.
 * Terraform and the CI systems let such a bracket stand right under its key, while the standard and
 * js-yaml want it one column further in.
 */
const beforeClosingBracket = /\n *(?=[\]}])(?<![|>][-+]?\s*)/g;

/** The nodes of a text in their order, with their offsets. It throws {@link YamlError}. */
export function yamlEvents(text: string): Event[] {
  if (text.length > maxYamlLength) {
    throw new YamlError(`it is longer than ${maxYamlLength} characters`, 0, true);
  }
  const brackets = Array.from(text.matchAll(beforeClosingBracket), m => m.index + m[0].length);
  const inText = (offset: number) => offset - spacesAddedBefore(offset, brackets);
  try {
    if (brackets.length === 0) return parseEvents(text, {});
    const events = parseEvents(text.replace(beforeClosingBracket, '$& '), {});
    for (const event of events) move(event, inText);
    return events;
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    const offset = inText(error.mark?.position ?? 0);
    if (error.reason.includes('maxDepth')) throw tooDeep(offset);
    const withoutQuote = error.reason.replace(/(: | ").*/s, '');
    throw new YamlError(`it is not valid YAML (${withoutQuote})`, offset, true);
  }
}

/** `offset` is in the text that has a space added at each of the brackets. */
function spacesAddedBefore(offset: number, brackets: readonly number[]): number {
  let low = 0;
  for (let high = brackets.length; low < high;) {
    const middle = (low + high) >> 1;
    if (brackets[middle] + middle < offset) low = middle + 1;
    else high = middle;
  }
  return low;
}

function move(event: Event, to: (offset: number) => number): void {
  if (!('anchorStart' in event)) return;
  event.anchorStart = to(event.anchorStart);
  event.anchorEnd = to(event.anchorEnd);
  if (!('tagStart' in event)) return;
  event.tagStart = to(event.tagStart);
  event.tagEnd = to(event.tagEnd);
  if ('start' in event) event.start = to(event.start);
  else {
    event.valueStart = to(event.valueStart);
    event.valueEnd = to(event.valueEnd);
  }
}
