import type { Span, SyntaxProblem } from './ast';
import {
  BACKSLASH,
  CLOSE_BRACE,
  COMMA,
  DOLLAR,
  EQUALS,
  HASH,
  LESS,
  MINUS,
  NEWLINE,
  OPEN_BRACE,
  PERCENT,
  QUOTE,
  SLASH,
  STAR,
  closerOf,
  isBlank,
  isCloser,
  isNamePart,
  isNameStart,
  isOpener,
} from './characters';
import {
  maxDepth,
  syntaxError,
  tooDeep,
  unclosed,
  unclosedHeredoc,
  unclosedString,
  unopened,
} from './problems';

export interface Heredoc {
  readonly flush: boolean;
  readonly body: Span;
  /** Just past the closing marker; -1 where there is none. */
  readonly end: number;
}

/** Why a value could not be skipped. */
export interface Fault {
  readonly problem: SyntaxProblem;
  /** The quote, bracket or heredoc that was open. */
  readonly opener: number;
  /** How far the scanner had read. */
  readonly reached: number;
}

// Bounded, so that a line of many words is not read again from each of them.
const itemStart =
  /(?:[\w.-]{1,200}|"[^"\n]{0,200}")(?:[ \t]{0,99}=(?![=>])|(?:[ \t]{1,9}"[^"\n]{0,200}"){0,2}[ \t]{0,9}\{)/y;

// A regular expression is quick from its first use; a loop only once it has been compiled.
const asciiName = /[\w-]*/y;
const blanks = /[ \t\r]*/y;
const blanksAndLineEnds = /[ \t\r\n]*/y;
const ordinaryText = /[^"\n\\{]*/y;
/** Within brackets, names, numbers and most operators say nothing of where the value ends. */
const ordinaryOperands = /[\w \t\r\n.,=:?!&|*+>-]*/y;

function endOfMatch(sticky: RegExp, text: string, start: number): number {
  sticky.lastIndex = start;
  return sticky.test(text) ? sticky.lastIndex : start;
}

/** Finds where things end, without building anything. */
export class Scanner {
  /** Set by `skipValue`. */
  fault?: Fault;
  private lastCommentEnd?: number;
  private lastMarkers?: Map<string, number>;

  constructor(readonly text: string) {}

  endOfLine(at: number): number {
    const end = this.text.indexOf('\n', at);
    return end < 0 ? this.text.length : end;
  }

  skipBlanks(start: number): number {
    let at = start;
    while (isBlank(this.text.charCodeAt(at))) at++;
    return at;
  }

  /** Where the text before `end` stops being white space. */
  trimEnd(start: number, end: number): number {
    let at = end;
    while (at > start && this.text.charCodeAt(at - 1) <= 32) at--;
    return at;
  }

  skipName(start: number): number {
    let at = endOfMatch(asciiName, this.text, start);
    if (this.text.charCodeAt(at) < 128) return at;
    while (isNamePart(this.text.charCodeAt(at))) at++;
    return at;
  }

  /** Gives `at` where no whole comment starts. A line comment's line end is left. */
  skipComment(at: number): number {
    const code = this.text.charCodeAt(at);
    if (code === HASH) return this.endOfLine(at);
    if (code !== SLASH) return at;
    const next = this.text.charCodeAt(at + 1);
    if (next === SLASH) return this.endOfLine(at);
    if (next !== STAR) return at;
    this.lastCommentEnd ??= this.text.lastIndexOf('*/');
    return this.lastCommentEnd < at + 2 ? at : this.text.indexOf('*/', at + 2) + 2;
  }

  /** Skips blanks and comments. */
  skipTrivia(start: number, limit: number, acrossLines: boolean): number {
    for (let at = start; at < limit;) {
      const blanksEnd = endOfMatch(acrossLines ? blanksAndLineEnds : blanks, this.text, at);
      const next = this.text.charCodeAt(blanksEnd);
      at = next === HASH || next === SLASH ? this.skipComment(blanksEnd) : blanksEnd;
      if (at === blanksEnd) return at < limit ? at : limit;
    }
    return limit;
  }

  /** From within a string, to its closing quote, the brace of its next `${` or `%{`, or its line's end. */
  skipStringText(start: number, limit: number): number {
    const { text } = this;
    for (let at = start; at < limit; at++) {
      at = endOfMatch(ordinaryText, text, at);
      if (at >= limit) break;
      const code = text.charCodeAt(at);
      if (code === BACKSLASH) {
        if (text.charCodeAt(at + 1) !== NEWLINE) at++;
      } else if (code !== OPEN_BRACE || this.opensSequence(at, start)) return at;
    }
    return limit;
  }

  /** Whether the brace is that of `${` or `%{`, and not of their escapes `$${` and `%%{`. */
  opensSequence(brace: number, textStart: number): boolean {
    if (brace <= textStart) return false;
    const sigil = this.text.charCodeAt(brace - 1);
    if (sigil !== DOLLAR && sigil !== PERCENT) return false;
    return brace - 1 === textStart || this.text.charCodeAt(brace - 2) !== sigil;
  }

  heredocAt(at: number): Heredoc | undefined {
    const { text } = this;
    if (text.charCodeAt(at) !== LESS || text.charCodeAt(at + 1) !== LESS) return undefined;
    const flush = text.charCodeAt(at + 2) === MINUS;
    const markerStart = at + (flush ? 3 : 2);
    const markerEnd = this.skipName(markerStart);
    const lineEnd = this.skipBlanks(markerEnd);
    if (markerEnd === markerStart || text.charCodeAt(lineEnd) !== NEWLINE) return undefined;

    const marker = text.slice(markerStart, markerEnd);
    const start = lineEnd + 1;
    if (!this.lastMarkers || (this.lastMarkers.get(marker) ?? -1) >= start) {
      const nesting = { read: start, braces: 0 };
      for (let line = start; line < text.length; line = this.endOfLine(line) + 1) {
        const word = this.skipBlanks(line);
        if (text.startsWith(marker, word) && this.endsLine(word + marker.length)) {
          if (this.endsInnerHeredoc(marker, line, nesting)) continue;
          return { flush, body: { start, end: line }, end: word + marker.length };
        }
      }
      this.lastMarkers = this.findMarkers();
    }
    return { flush, body: { start, end: start }, end: -1 };
  }

  /** Whether an argument or a block starts here. Terraform 0.11 allows several on one line. */
  startsItem(at: number): boolean {
    itemStart.lastIndex = at;
    return itemStart.test(this.text);
  }

  /**
   * Gives the end of the value at `start`: that of its last token before a comma, a closing
   * bracket or, with `endsAtLine`, the line's end. Sets `fault` where it is not well formed.
   */
  skipValue(start: number, limit: number, endsAtLine: boolean): number {
    const { text } = this;
    const open: number[] = [];
    let end = start;
    let at = start;
    let inString = false;
    let afterOperand = false;
    let deepest = 0;
    this.fault = undefined;

    while (at < limit) {
      if (inString) {
        at = this.skipStringText(at, limit);
        const stop = text.charCodeAt(at);
        if (at === limit || stop === NEWLINE) break;
        if (stop === QUOTE) open.pop();
        else open.push(at);
        inString = false;
        afterOperand = true;
        end = ++at;
        continue;
      }
      if (open.length > 0) {
        at = Math.min(endOfMatch(ordinaryOperands, text, at), limit);
        if (at === limit) break;
      }
      const code = text.charCodeAt(at);
      if (code <= 32) {
        if (code === NEWLINE && endsAtLine && open.length === 0) break;
        at++;
        continue;
      }
      if (code === QUOTE || isNameStart(code)) {
        if (open.length === 0 && afterOperand && endsAtLine && at > end && this.startsItem(at))
          break;
        inString = code === QUOTE;
        if (inString) open.push(at++);
        else at = this.skipName(at);
        afterOperand = true;
      } else if (isOpener(code)) {
        deepest = Math.max(deepest, open.push(at++));
      } else if (isCloser(code)) {
        if (open.length === 0) break;
        const opener = open.pop()!;
        if (closerOf(text.charCodeAt(opener)) !== code) return this.mismatch(opener, at);
        inString = open.length > 0 && text.charCodeAt(open[open.length - 1]) === QUOTE;
        afterOperand = true;
        at++;
      } else if (code === COMMA && open.length === 0) {
        break;
      } else {
        const commentEnd = this.skipComment(at);
        if (commentEnd > at) {
          at = commentEnd;
          continue;
        }
        const heredoc = this.heredocAt(at);
        if (heredoc && heredoc.end < 0) {
          const problem = syntaxError(at, this.trimEnd(at, heredoc.body.start), unclosedHeredoc);
          return this.fail(problem, at, heredoc.body.start);
        }
        afterOperand = code >= 48 && code <= 57;
        at = heredoc ? heredoc.end : at + 1;
      }
      end = at;
    }

    if (deepest > maxDepth)
      return this.fail(tooDeep(start, start + 1), start, open.length ? at : end);
    if (open.length === 0) return Math.min(end, limit);
    const opener = open[open.length - 1];
    const problem = inString
      ? syntaxError(
          opener,
          this.trimEnd(opener, Math.min(at, this.endOfLine(opener))),
          unclosedString,
        )
      : syntaxError(opener, opener + 1, unclosed(text[opener]));
    return this.fail(problem, opener, at);
  }

  /** Whether a lone `=` stands here. */
  assignsAt(at: number): boolean {
    return this.text.charCodeAt(at) === EQUALS && this.text.charCodeAt(at + 1) !== EQUALS;
  }

  private mismatch(opener: number, closer: number): number {
    const { text } = this;
    // A closer that starts its line most likely belongs to something further out.
    const startsLine = text.charCodeAt(this.trimBlanks(closer) - 1) === NEWLINE;
    const problem =
      startsLine || text.charCodeAt(closer) === CLOSE_BRACE
        ? syntaxError(opener, opener + 1, unclosed(text[opener]))
        : syntaxError(closer, closer + 1, unopened(text[closer]));
    return this.fail(problem, opener, closer);
  }

  private trimBlanks(end: number): number {
    let at = end;
    while (isBlank(this.text.charCodeAt(at - 1))) at--;
    return at;
  }

  private fail(problem: SyntaxProblem, opener: number, reached: number): number {
    this.fault = { problem, opener, reached };
    return reached;
  }

  /** A heredoc inside `${…}` may use the marker of the one around it. `nesting` carries on from the last marker. */
  private endsInnerHeredoc(
    marker: string,
    line: number,
    nesting: { read: number; braces: number },
  ): boolean {
    const passed = this.text.slice(nesting.read, line);
    nesting.read = line;
    const opener = Math.max(passed.lastIndexOf(`<<${marker}`), passed.lastIndexOf(`<<-${marker}`));
    if (opener < 0) return false;
    for (const [token] of passed.slice(0, opener).matchAll(/\$\$\{|%%\{|[$%]?\{|\}/g)) {
      if (token === '}') nesting.braces = Math.max(0, nesting.braces - 1);
      else if (token.length === 2 || nesting.braces > 0) nesting.braces++;
    }
    return nesting.braces > 0;
  }

  private endsLine(at: number): boolean {
    const next = this.skipBlanks(at);
    return next >= this.text.length || this.text.charCodeAt(next) === NEWLINE;
  }

  /** Where each word last stands alone on a line, so that only one unclosed heredoc reads to the end. */
  private findMarkers(): Map<string, number> {
    const markers = new Map<string, number>();
    for (let line = 0; line < this.text.length; line = this.endOfLine(line) + 1) {
      const start = this.skipBlanks(line);
      const end = this.skipName(start);
      if (end > start && this.endsLine(end)) markers.set(this.text.slice(start, end), line);
    }
    return markers;
  }
}
