import type { Expression, SyntaxProblem } from './ast';
import { HASH, SLASH, isNameStart } from './characters';
import { invalid, maxDepth, maxParts, syntaxError, tooDeep, tooManyParts } from './problems';
import type { Scanner } from './Scanner';

/** What `peek` gives at the limit. */
export const END = -1;

/**
 * A place in an expression. After a fault it reads as ended, so every loop of the parser stops by
 * itself, and the fault is dealt with at the nearest list item or at the top.
 */
export class Cursor {
  readonly text: string;
  fault?: SyntaxProblem;
  /** False directly inside an object, where a line's end ends an item. */
  acrossLines = true;
  depth = 0;
  private parts = 0;

  constructor(
    readonly scanner: Scanner,
    /** Just past the last token that was taken. */
    public at: number,
    public limit: number,
  ) {
    this.text = scanner.text;
  }

  /** Where the next token starts. */
  next(): number {
    const { at, limit } = this;
    // It is asked many times at each token, and mostly stands on it already.
    if (at >= limit) return limit;
    const code = this.text.charCodeAt(at);
    if (code > 32 && code !== HASH && code !== SLASH) return at;
    return this.scanner.skipTrivia(at, limit, this.acrossLines);
  }

  peek(): number {
    return this.codeAt(this.next());
  }

  codeAt(at: number): number {
    return this.fault || at >= this.limit ? END : this.text.charCodeAt(at);
  }

  take(token: string): boolean {
    const start = this.next();
    const end = start + token.length;
    if (this.codeAt(end - 1) === END || !this.text.startsWith(token, start)) return false;
    this.at = end;
    return true;
  }

  expect(token: string): void {
    if (!this.take(token)) this.failAtNext(`\`${token}\` is expected here.`);
  }

  takeName(): string | undefined {
    const start = this.next();
    if (!isNameStart(this.codeAt(start))) return undefined;
    this.at = Math.min(this.scanner.skipName(start), this.limit);
    return this.text.slice(start, this.at);
  }

  expectName(): string {
    const name = this.takeName();
    if (name === undefined) this.failAtNext('A name is expected here.');
    return name ?? '';
  }

  takeKeyword(keyword: string): boolean {
    const { at } = this;
    if (this.takeName() === keyword) return true;
    this.at = at;
    return false;
  }

  /** Runs `parse` with line ends ignored or heeded. */
  within<Result>(acrossLines: boolean, parse: () => Result): Result {
    const outer = this.acrossLines;
    this.acrossLines = acrossLines;
    const result = parse();
    this.acrossLines = outer;
    return result;
  }

  /** Goes one level down. The caller comes up again with `depth--`. */
  descend(levels = 1): void {
    this.depth += levels;
    if (this.depth > maxDepth) this.fail(tooDeep(this.at, this.at));
  }

  countPart(): void {
    if (++this.parts > maxParts) this.fail(tooManyParts(this.at));
  }

  failAtNext(message: string): Expression {
    const start = this.next();
    if (start >= this.limit) return this.fail(syntaxError(this.at, this.at, message));
    return this.fail(syntaxError(start, start + 1, message));
  }

  fail(problem: SyntaxProblem): Expression {
    this.fault ??= problem;
    return invalid(this.fault);
  }
}
