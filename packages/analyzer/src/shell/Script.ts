import type { ParsedScript } from 'unbash';
import type { Place } from '../expressions/provenance';
import { SourceFile } from '../hcl/SourceFile';
import { bash } from '../libraries';
import { oncePer } from '../oncePer';
import { checkoutPath } from '../paths';
import { recently } from '../recently';
import type { Word } from './Unknowns';
import { knownPartsOf, noPlaces, withoutMarks, wordOf } from './Unknowns';

/** The checkout's stand-in holds `<` and `>`, which a shell would take for redirections. */
const maskedCheckout = '/\ufde2';
const linesSearched = 50;
/** One script is often linked into many folders, and one recipe read for many targets. */
const parse = recently(text => bash().parse(text));
export function unmasked(literal: string): string {
  return literal.includes(maskedCheckout)
    ? literal.replaceAll(maskedCheckout, checkoutPath)
    : literal;
}

/** The text of a script, and the way back from its offsets to the lines that a person wrote. */
export class Script {
  readonly text: string;
  private readonly lines: SourceFile;
  private readonly pieces: { start: number; end: number; places: readonly Place[] }[] = [];
  private readonly places = new Map<object, Place>();
  private sourceLines?: number[];
  private parsed?: ParsedScript;

  /** `place` is where all of it stands, such as a YAML scalar or a line of a recipe. */
  constructor(
    pieces: readonly Word[],
    readonly place: Place,
    readonly isFile = false,
  ) {
    let text = '';
    for (const piece of pieces) {
      const start = text.length;
      text += piece.text.replaceAll('\r\n', '\n').replaceAll(checkoutPath, maskedCheckout);
      if (piece.places.length > 0)
        this.pieces.push({ start, end: text.length, places: piece.places });
    }
    this.text = text;
    this.lines = text === place.source.text ? place.source : new SourceFile('', text);
  }

  static readonly of = oncePer((source: SourceFile): Script => {
    const place = { source, start: 0, end: source.text.length };
    return new Script([wordOf(withoutMarks(source.text))], place, true);
  });

  get tree(): ParsedScript {
    return (this.parsed ??= parse(this.text));
  }

  /** Whole lines, without their indentation. */
  placeOf(node: { pos: number; end: number }): Place {
    let place = this.places.get(node);
    if (!place) {
      const { source } = this.place;
      const first = this.sourceLineOf(node.pos);
      const last = this.sourceLineOf(Math.max(node.pos, node.end - 1));
      const from = Math.max(this.place.start, source.startOfLine(first));
      const to = Math.min(this.place.end, source.startOfLine(last + 1));
      const written = source.text.slice(from, to);
      const start = from + written.length - written.trimStart().length;
      place = { source, start, end: start + written.trim().length };
      this.places.set(node, place);
    }
    return place;
  }

  /** The lines that gave the values which were put into this part of the text. */
  originsOf({ pos, end }: { pos: number; end: number }): readonly Place[] {
    if (this.pieces.length === 0) return noPlaces;
    return this.pieces.flatMap(piece => (piece.start < end && pos < piece.end ? piece.places : []));
  }

  private sourceLineOf(offset: number): number {
    const line = this.lines.lineOf(offset);
    return this.isFile ? line : (this.sourceLines ??= this.align())[line - 1];
  }

  /** Indentation, folding and templates change the text, so each line is found by its first word. */
  private align(): number[] {
    const { source, start, end } = this.place;
    const first = source.lineOf(start);
    const written = source.text.slice(start, end).split('\n');
    let next = 0;
    return this.text.split('\n').map(line => {
      const [word] = knownPartsOf(line.trim())[0].split(/\s/, 1);
      const found = written
        .slice(next, next + linesSearched)
        .findIndex(each => each.includes(word));
      if (line.trim() !== '' && found >= 0) next += found + 1;
      return first + Math.max(0, next - 1);
    });
  }
}
