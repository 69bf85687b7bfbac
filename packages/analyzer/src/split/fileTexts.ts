import type { Edit } from '../edits/edit';
import { edited, lineText, replace } from '../edits/edit';
import type { Place } from '../expressions/provenance';
import type { Block, ParsedFile, Span } from '../hcl/ast';
import type { SourceFile } from '../hcl/SourceFile';

/** A block or an argument, and for a local the block that holds it. */
export interface Entry {
  readonly place: Place;
  readonly within?: Block;
}

/** Its whole lines, with the comments just above them. */
function extentOf({ source, start, end }: Place, floor: number): Span {
  let first = source.lineOf(start);
  for (let isInComment = false; first > 1 && source.startOfLine(first - 1) >= floor; first--) {
    const above = lineText(source, first - 1).trim();
    isInComment ||= above.endsWith('*/');
    if (!isInComment && !/^(#|\/\/)/.test(above)) break;
    if (above.startsWith('/*')) isInComment = false;
  }
  return { start: source.startOfLine(first), end: source.startOfLine(source.lineOf(end) + 1) };
}

/** The extent of each of some siblings, which never reaches into the one before. */
function extentsOf(siblings: readonly Place[], floor: number): Map<Place, Span> {
  const sorted = [...siblings].sort((a, b) => a.start - b.start);
  return new Map(
    sorted.map((place, index) => [place, extentOf(place, sorted[index - 1]?.end ?? floor)]),
  );
}

/** Removes extents, in the order of the file, and leaves no blank line doubled or at a block's edge. */
function removalsOf(source: SourceFile, extents: readonly Span[]): Edit[] {
  const joined: Span[] = [];
  for (const extent of extents) {
    const last = joined.at(-1);
    const follows = last && source.text.slice(last.end, extent.start).trim() === '';
    joined.push(follows ? { start: joined.pop()!.start, end: extent.end } : extent);
  }
  return joined.map(({ start, end }) => {
    const [first, next] = [source.lineOf(start), source.lineOf(end)];
    const [above, below] = [first - 1, next].map(line => lineText(source, line).trim());
    if (below === '' && (above === '' || above.endsWith('{')))
      return replace({ source, start, end: source.startOfLine(next + 1) }, '');
    const isLast = below === '}' && above === '';
    return replace({ source, start: isLast ? source.startOfLine(first - 1) : start, end }, '');
  });
}

/** The top-level entries that go whole, and the removals of those locals that go alone. */
function sort(
  file: ParsedFile,
  entries: readonly Entry[],
): { whole: Set<Place>; partly: Map<Place, Set<Place>> } {
  const partly = new Map<Place, Set<Place>>();
  const whole = new Set<Place>();
  for (const { place, within } of entries.filter(entry => entry.place.source === file.source)) {
    if (!within) whole.add(place);
    else partly.set(within, (partly.get(within) ?? new Set<Place>()).add(place));
  }
  for (const [block, locals] of partly) {
    if (locals.size < (block as Block).attributes.length) continue;
    whole.add(block);
    partly.delete(block);
  }
  return { whole, partly };
}

function removalsIn(block: Block, goes: (local: Place) => boolean): Edit[] {
  const extents = [...extentsOf(block.attributes, block.headerEnd)];
  return removalsOf(
    block.source,
    extents.flatMap(([local, extent]) => (goes(local) ? extent : [])),
  );
}

function apply(source: SourceFile, edits: readonly Edit[], within: Span): string {
  const own = edits.filter(
    edit => edit.source === source && edit.start >= within.start && edit.end <= within.end,
  );
  return edited(
    source,
    own.sort((a, b) => a.start - b.start || a.end - b.end),
    within,
  );
}

function ended(text: string, { text: original }: SourceFile): string {
  return text.trimEnd() + (original.includes('\r\n') ? '\r\n' : '\n');
}

/** The file without these entries; undefined where only comments would be left. */
export function without(file: ParsedFile, entries: readonly Entry[]): string | undefined {
  const { source } = file;
  const { whole, partly } = sort(file, entries);
  const all = [...file.attributes, ...file.blocks];
  if (whole.size + partly.size === 0) return source.text;
  if (whole.size === all.length) return undefined;
  const edits = [
    ...removalsOf(
      source,
      [...extentsOf(all, 0)].flatMap(([place, extent]) => (whole.has(place) ? extent : [])),
    ),
    ...[...partly].flatMap(([block, locals]) =>
      removalsIn(block as Block, local => locals.has(local)),
    ),
  ];
  return ended(apply(source, edits, { start: 0, end: source.text.length }), source);
}

/** These entries of the file alone, with their comments and with the edits made; undefined where it has none. */
export function only(
  file: ParsedFile,
  entries: readonly Entry[],
  edits: readonly Edit[],
): string | undefined {
  const { source } = file;
  const { whole, partly } = sort(file, entries);
  const all = [...file.attributes, ...file.blocks];
  if (whole.size + partly.size === 0) return undefined;
  if (whole.size === all.length)
    return ended(apply(source, edits, { start: 0, end: source.text.length }), source);
  const pieces = [...extentsOf(all, 0)].flatMap(([place, extent]) => {
    const kept = partly.get(place);
    if (!kept && !whole.has(place)) return [];
    const others = kept ? removalsIn(place as Block, local => !kept.has(local)) : [];
    return ended(apply(source, [...edits, ...others], extent), source);
  });
  return pieces.join(file.blocks.length > 0 ? ended('', source) : '');
}

/** A JSON object with these of its keys alone. */
export function withKeys(object: object, keys: ReadonlySet<string>): object {
  return Object.fromEntries(Object.entries(object).filter(([key]) => keys.has(key)));
}

/** The declarations of these variables in a JSON file; undefined where it has none. */
export function onlyVariables(file: ParsedFile, names: ReadonlySet<string>): string | undefined {
  if (!file.blocks.some(({ type, labels }) => type === 'variable' && names.has(labels[0])))
    return undefined;
  // At each level, a list of objects may stand for one.
  const groups = [JSON.parse(file.source.text)].flat().flatMap(each => each.variable ?? []);
  const variable = withKeys(Object.assign({}, ...groups), names);
  return `${JSON.stringify({ variable }, null, 2)}\n`;
}
