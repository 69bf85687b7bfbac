import type { Place } from '../expressions/provenance';
import { groupBy } from '../groupBy';
import type { Span } from '../hcl/ast';
import type { SourceFile } from '../hcl/SourceFile';

/** Puts text in a span's place. Its line ends are LF, and become the file's own when it is applied. */
export interface Edit extends Place {
  readonly text: string;
  /** It only aligns, so it is left out where its line may not be shown. */
  readonly isCosmetic?: boolean;
  /** Where its text quotes the source. */
  readonly quotes?: readonly Place[];
  /** What it replaces is a constant that is known to be no secret. */
  readonly isPublic?: boolean;
}

export function replace({ source, start, end }: Place, text: string): Edit {
  return { source, start, end, text };
}

export function insert(source: SourceFile, at: number, text: string): Edit {
  return { source, start: at, end: at, text };
}

export function textOf({ source, start, end }: Place): string {
  return source.text.slice(start, end);
}

export function placeIn(source: SourceFile, { start, end }: Span): Place {
  return { source, start, end };
}

/** A line without its line end. Lines count from 1. */
export function lineText(source: SourceFile, line: number): string {
  if (line < 1) return '';
  const text = source.text.slice(source.startOfLine(line), source.startOfLine(line + 1));
  return text.replace(/\r?\n$/, '');
}

export function indentAt(source: SourceFile, offset: number): string {
  return /^[ \t]*/.exec(lineText(source, source.lineOf(offset)))![0];
}

/** One step of the file's indentation. */
export function indentStep(source: SourceFile): string {
  return /\{\r?\n([ \t]+)\S/.exec(source.text)?.[1] ?? '  ';
}

/** Each file's edits, from the top down. */
export function byFile(edits: readonly Edit[]): Map<SourceFile, Edit[]> {
  const sorted = [...edits].sort((a, b) => a.start - b.start || a.end - b.end);
  return groupBy(sorted, edit => edit.source);
}

/** Two insertions at one place clash too, since nothing says which comes first. */
export function haveClash(edits: readonly Edit[]): boolean {
  return [...byFile(edits).values()].some(sorted =>
    sorted
      .slice(1)
      .some((edit, index) => edit.start < sorted[index].end || edit.end === sorted[index].start),
  );
}

/** Equal for edits that do the same. */
export function signatureOf(edits: readonly Edit[]): string {
  return JSON.stringify(
    edits.map(({ source, start, end, text }) => [source.path, start, end, text]),
  );
}

/** A stretch of a file as sorted edits within it leave it. */
export function edited(source: SourceFile, edits: readonly Edit[], within?: Span): string {
  let at = within?.start ?? 0;
  let result = '';
  for (const { start, end, text } of edits) {
    result += source.text.slice(at, start) + text.replace(/\r?\n/g, lineEndAt(source, start));
    at = end;
  }
  return result + source.text.slice(at, within?.end);
}

function lineEndAt({ text }: SourceFile, offset: number): string {
  const next = text.indexOf('\n', offset);
  return text[(next < 0 ? text.lastIndexOf('\n') : next) - 1] === '\r' ? '\r\n' : '\n';
}
