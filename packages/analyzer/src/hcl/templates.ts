import type { Expression, ForClause, Span } from './ast';
import { DOLLAR, OPEN_BRACE, QUOTE, TILDE } from './characters';
import type { Cursor } from './Cursor';
import { syntaxError, unclosedHeredoc, unclosedString } from './problems';
import type { Heredoc } from './Scanner';
import { flush, stripEnd, stripStart, unescapeBare, unescapeQuoted } from './templateText';
import type { Text } from './templateText';

type Parser = Cursor & { expression(): Expression; forClause(): ForClause };

type Sequence = Span & { readonly kind: 'other' } & (
    | { readonly role: 'value' | 'if'; readonly expression: Expression }
    | { readonly role: 'for'; readonly clause: ForClause }
    | { readonly role: 'else' | 'endif' | 'endfor' }
  );
type Piece = Text | Sequence;

/** Each heredoc in a heredoc searches the same lines again, so few may nest. */
const heredocLevels = 20;
/** Most strings have no pieces to put together. */
const plainString = /"[^"\\\n{]*"/y;

export function parseQuoted(parser: Parser, start: number, mayBeUnclosed: boolean): Expression {
  plainString.lastIndex = start;
  if (plainString.test(parser.text) && plainString.lastIndex <= parser.limit) {
    parser.at = plainString.lastIndex;
    return literal(parser.text.slice(start + 1, parser.at - 1), start, parser.at);
  }
  parser.at = start + 1;
  const pieces = readPieces(parser, true);
  if (parser.codeAt(parser.at) === QUOTE) parser.at++;
  else if (!mayBeUnclosed) return parser.fail(syntaxError(start, parser.at, unclosedString));
  return assemble(parser, pieces, start, parser.at);
}

export function parseHeredoc(parser: Parser, start: number, heredoc: Heredoc): Expression {
  const { limit } = parser;
  if (heredoc.end < 0 || heredoc.end > limit) {
    return parser.fail(syntaxError(start, start + 2, unclosedHeredoc));
  }
  parser.at = heredoc.body.start;
  parser.limit = heredoc.body.end;
  parser.descend(heredocLevels);
  const pieces = readPieces(parser, false);
  parser.depth -= heredocLevels;
  parser.limit = limit;
  parser.at = heredoc.end;
  if (heredoc.flush) flush(pieces);
  return assemble(parser, pieces, start, heredoc.end);
}

/** All that is left, as a template with no quotes round it. */
export function parseText(parser: Parser): Expression {
  const start = parser.at;
  return assemble(parser, readPieces(parser, false), start, parser.limit);
}

function readPieces(parser: Parser, isQuoted: boolean): Piece[] {
  const pieces: Piece[] = [];
  let stripsNext = false;
  while (!parser.fault) {
    const start = parser.at;
    const stop = isQuoted
      ? parser.scanner.skipStringText(start, parser.limit)
      : nextSequence(parser);
    const hasSequence = parser.codeAt(stop) === OPEN_BRACE;
    const end = hasSequence ? stop - 1 : stop;
    const stripsPrevious = hasSequence && parser.codeAt(stop + 1) === TILDE;
    if (end > start) {
      const raw = parser.text.slice(start, end);
      let value = isQuoted ? unescapeQuoted(raw) : unescapeBare(raw);
      if (value === undefined) {
        parser.fail(
          syntaxError(
            start,
            end,
            'This string has an unknown escape; write `\\\\` for a backslash.',
          ),
        );
        break;
      }
      if (stripsNext) value = stripStart(value, !isQuoted);
      if (stripsPrevious) value = stripEnd(value, !isQuoted);
      pieces.push({ kind: 'text', start, end, value });
    }
    parser.at = end;
    if (!hasSequence) break;
    parser.countPart();
    parser.at = stop + (stripsPrevious ? 2 : 1);
    pieces.push(parser.within(true, () => readSequence(parser, end)));
    stripsNext = parser.codeAt(parser.at - 2) === TILDE;
  }
  return pieces;
}

function nextSequence({ text, scanner, at: start, limit }: Parser): number {
  const rest = text.slice(start, limit);
  for (let at = rest.indexOf('{'); at >= 0; at = rest.indexOf('{', at + 1)) {
    if (scanner.opensSequence(start + at, start)) return start + at;
  }
  return limit;
}

function readSequence(parser: Parser, start: number): Sequence {
  const close = () => {
    if (!parser.take('~}')) parser.expect('}');
    return { kind: 'other', start, end: parser.at } as const;
  };
  const role = parser.text.charCodeAt(start) === DOLLAR ? 'value' : parser.takeName();
  if (role === 'for') return { role, clause: parser.forClause(), ...close() };
  if (role === 'else' || role === 'endif' || role === 'endfor') return { role, ...close() };
  const isValue = parser.text.charCodeAt(start) === DOLLAR;
  if (!isValue && role !== 'if') {
    parser.fail(
      syntaxError(start, start + 2, 'A directive is `if`, `else`, `endif`, `for` or `endfor`.'),
    );
  }
  return { role: isValue ? 'value' : 'if', expression: parser.expression(), ...close() };
}

/** Nests what stands between directives. */
function assemble(
  parser: Parser,
  pieces: readonly Piece[],
  start: number,
  end: number,
): Expression {
  let index = 0;

  function parts(): Expression[] {
    const found: Expression[] = [];
    while (index < pieces.length && !parser.fault) {
      const piece = pieces[index];
      if (piece.kind === 'other' && /^e/.test(piece.role)) break;
      index++;
      if (piece.kind === 'text') found.push(literal(piece.value, piece.start, piece.end));
      else found.push(piece.role === 'value' ? piece.expression : directive(piece));
    }
    return found;
  }

  function branch(from: number): Expression {
    parser.descend(2);
    const found = parts();
    parser.depth -= 2;
    const to = pieces[index]?.start ?? from;
    // A branch is always a string, which a template of one value alone is not.
    if (found.length === 1 && !isText(found[0])) found.push(literal('', to, to));
    return join(found, from, to);
  }

  function take(role: Sequence['role']): boolean {
    const piece = pieces[index];
    if (piece?.kind !== 'other' || piece.role !== role) return false;
    index++;
    return true;
  }

  function directive(opening: Sequence): Expression {
    const body = branch(opening.end);
    const reached = () => pieces[index - 1].end;
    if (opening.role === 'for' && take('endfor')) {
      return {
        kind: 'template-for',
        start: opening.start,
        end: reached(),
        ...opening.clause,
        body,
      };
    }
    if (opening.role === 'if') {
      const whenFalse = take('else') ? branch(reached()) : literal('', body.end, body.end);
      const condition = opening.expression;
      if (take('endif')) {
        return {
          kind: 'conditional',
          start: opening.start,
          end: reached(),
          condition,
          whenTrue: body,
          whenFalse,
        };
      }
    }
    return parser.fail(
      syntaxError(opening.start, opening.end, `This directive has no \`end${opening.role}\`.`),
    );
  }

  const all = parts();
  if (index < pieces.length) {
    return parser.fail(
      syntaxError(pieces[index].start, pieces[index].end, 'This directive ends nothing.'),
    );
  }
  return join(all, start, end);
}

function isText(part: Expression): part is Expression & { kind: 'literal'; value: string } {
  return part.kind === 'literal' && typeof part.value === 'string';
}

function join(parts: Expression[], start: number, end: number): Expression {
  if (parts.length === 0) return literal('', start, end);
  if (parts.length === 1 && isText(parts[0])) return literal(parts[0].value, start, end);
  return { kind: 'template', start, end, parts };
}

function literal(value: string, start: number, end: number): Expression {
  return { kind: 'literal', start, end, value };
}
