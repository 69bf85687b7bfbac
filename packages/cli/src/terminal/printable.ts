/**
 * Scanned text as one harmless line. Each character is replaced by one, so columns still fit.
 * CI runners obey `##[…]` and `##vso[…]` anywhere in a line, and GitHub's `::` at its start.
 */
export function printable(text: string): string {
  // Controls, line separators, and the marks that reorder text on a screen.
  const unprintable = /[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu;
  return text
    .replace(unprintable, character => (character === '\t' || character === '\n' ? ' ' : '\ufffd'))
    .replace(/##(?=(vso)?\[)/gi, '#\ufffd')
    .replace(/(^|\s)::(?=[a-z])/gi, '$1:\ufffd');
}

export function printableLines(text: string): string[] {
  return text.split(/\r?\n/).map(printable);
}

/** JSON in which nothing can steer a terminal or a CI runner; `JSON.stringify` itself escapes only ASCII controls. */
export function printableJson(value: unknown): string {
  const escaped = JSON.stringify(value, undefined, 2).replace(
    /[\u007f-\u009f\u2028-\u202e\u2066-\u2069]|#(?=#(?:vso)?\[)/gi,
    character => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
  return `${escaped}\n`;
}
