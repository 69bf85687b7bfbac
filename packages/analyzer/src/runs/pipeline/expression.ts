import { recently } from '../../recently';
import type { Scalar } from './data';
import { constant } from './data';

/** An expression of GitHub Actions, of Azure Pipelines or of a GitLab rule; their grammars do not clash. */
export type Expression =
  | { readonly kind: 'constant'; readonly value: Scalar }
  | { readonly kind: 'pattern'; readonly source: string; readonly flags: string }
  | { readonly kind: 'name'; readonly name: string }
  /** Without a key for `.*`. */
  | { readonly kind: 'member'; readonly of: Expression; readonly key?: Expression | string }
  /** An operator is a call too. A function's name is in lower case. */
  | { readonly kind: 'call'; readonly name: string; readonly args: readonly Expression[] };

const maxTokens = 1000;
const tokenPattern =
  /\s*('(?:[^']|'')*'|"[^"]*"|\/(?:[^/\\]|\\.)*\/[a-z]*|\$\{\w+\}|-?\d+(?:\.\d+)*(?![\w-])|\$?\w[\w-]*|&&|\|\||[=!][=~]|[<>]=?|[!()[\].,*])\s*/y;
const templateEnd = /(?:[^'}]|'[^']*'|\}(?!\}))*\}\}/y;
const binaryOperators = [['||'], ['&&'], ['==', '!=', '=~', '!~'], ['<', '<=', '>', '>=']];
const keywords = new Map([
  ['true', true],
  ['false', false],
  ['null', null],
]);

class Parser {
  private next = 0;

  constructor(private readonly tokens: readonly string[]) {}

  whole(): Expression {
    const expression = this.binary(0);
    if (this.next < this.tokens.length) throw new SyntaxError();
    return expression;
  }

  private binary(level: number): Expression {
    if (level === binaryOperators.length) return this.unary();
    let left = this.binary(level + 1);
    while (binaryOperators[level].includes(this.tokens[this.next])) {
      left = { kind: 'call', name: this.take(), args: [left, this.binary(level + 1)] };
    }
    return left;
  }

  private unary(): Expression {
    if (this.accept('!')) return { kind: 'call', name: '!', args: [this.unary()] };
    let of = this.primary();
    for (;;) {
      if (this.accept('.')) {
        const name = this.take();
        of = { kind: 'member', of, key: name === '*' ? undefined : name };
      } else if (this.accept('[')) {
        of = { kind: 'member', of, key: this.accept('*') ? undefined : this.binary(0) };
        this.expect(']');
      } else return of;
    }
  }

  private primary(): Expression {
    const token = this.take();
    if (token === '(') {
      const inner = this.binary(0);
      this.expect(')');
      return inner;
    }
    if (token.startsWith('/')) {
      const end = token.lastIndexOf('/');
      return { kind: 'pattern', source: token.slice(1, end), flags: token.slice(end + 1) };
    }
    const value = constantOf(token);
    if (value) return { kind: 'constant', value };
    if (!/^[$\w]/.test(token)) throw new SyntaxError();
    if (!this.accept('(')) return { kind: 'name', name: token };
    const args: Expression[] = [];
    while (!this.accept(')')) {
      if (args.length > 0) this.expect(',');
      args.push(this.binary(0));
    }
    return { kind: 'call', name: token.toLowerCase(), args };
  }

  private take(): string {
    if (this.next === this.tokens.length) throw new SyntaxError();
    return this.tokens[this.next++];
  }

  private accept(token: string): boolean {
    const isNext = this.tokens[this.next] === token;
    if (isNext) this.next++;
    return isNext;
  }

  private expect(token: string): void {
    if (!this.accept(token)) throw new SyntaxError();
  }
}

function constantOf(token: string): Scalar | undefined {
  if (token.startsWith("'")) return constant(token.slice(1, -1).replaceAll("''", "'"));
  if (token.startsWith('"')) return constant(token.slice(1, -1));
  if (/^-?[\d.]+$/.test(token) && token !== '.') return { ...constant(token), type: 'number' };
  const keyword = keywords.get(token.toLowerCase());
  return keyword === undefined ? undefined : constant(keyword);
}

/** Undefined for text that is no expression, or is too long to be one that people wrote. */
export const parseExpression = recently(parseAnew);

function parseAnew(text: string): Expression | undefined {
  const tokens: string[] = [];
  for (tokenPattern.lastIndex = 0; tokenPattern.lastIndex < text.length;) {
    const match = tokenPattern.exec(text);
    if (!match || tokens.push(match[1]) > maxTokens) return undefined;
  }
  try {
    return new Parser(tokens).whole();
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

/** A text in pieces: those that stand as they are, and the expression of each `${{ … }}` between them. */
export const parseTemplate = recently(text =>
  splitTemplate(text).map((piece, index) => (index % 2 ? parseExpression(piece) : piece)),
);

/** Why the `${{ … }}` in a text cannot be read, as a clause. */
export function faultInTemplate(text: string): string | undefined {
  if (!text.includes('${{')) return undefined;
  const pieces = parseTemplate(text);
  if (pieces.includes(undefined)) return 'an expression in `${{ }}` does not parse';
  return (pieces.at(-1) as string).includes('${{') ? 'a `${{` is not closed' : undefined;
}

/** Splits text at each `${{ … }}`. The pieces at odd positions are the expressions. */
export function splitTemplate(text: string): string[] {
  const pieces: string[] = [];
  let done = 0;
  for (let start = text.indexOf('${{'); start >= 0; start = text.indexOf('${{', done)) {
    templateEnd.lastIndex = start + 3;
    if (!templateEnd.test(text)) break;
    const end = templateEnd.lastIndex - 2;
    pieces.push(text.slice(done, start), text.slice(start + 3, end));
    done = end + 2;
  }
  return [...pieces, text.slice(done)];
}
