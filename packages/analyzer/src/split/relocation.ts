// The edits that make a block mean the same in another folder and another state.
import type { Edit } from '../edits/edit';
import { indentAt, indentStep, insert, placeIn, replace, textOf } from '../edits/edit';
import { addToBlock, removeEntries } from '../edits/layout';
import { attributeIn } from '../expressions/bodyValue';
import type { Attribute, Block, Expression, Span } from '../hcl/ast';
import { escaped, quoted } from './hclText';
import type { Item } from './items';
import { attributesWithin, expressionsIn, isWait } from './items';
import { pathUsesIn } from './pathUses';

/** The old root, as the new one sees it. */
export interface OldFolder {
  /** Such as `..` or `../cluster`. */
  readonly path: string;
  /** Whether a file or a folder lies at this path from it. */
  has(path: string): boolean;
}

function isFolderOfRoot(expression: Expression): boolean {
  if (expression.kind !== 'traversal' || expression.base.kind !== 'name') return false;
  const [step] = expression.steps;
  return (
    expression.base.name === 'path' &&
    step.kind === 'attribute' &&
    ['module', 'root', 'cwd'].includes(step.name)
  );
}

/** Has `path.module` and its like name the old folder. */
function folderEdits({ source, expression: whole }: Attribute, old: OldFolder): Edit[] {
  const edits: Edit[] = [];
  const interpolated = new Set<Expression>();
  const unchanged = new Set<Expression>();
  const isAbsolute = (folder: Expression) => textOf(placeIn(source, folder)).endsWith('cwd');
  for (const [expression] of expressionsIn(whole)) {
    if (expression.kind === 'template') expression.parts.forEach(part => interpolated.add(part));
    // In any root, `path.module` itself is `.`.
    if (expression.kind === 'call' && expression.name === 'basename')
      unchanged.add(expression.args[0]);
    if (!isFolderOfRoot(expression) || (unchanged.has(expression) && !isAbsolute(expression)))
      continue;
    const place = placeIn(source, expression);
    const moved = `"\${${textOf(place)}}/${escaped(old.path)}"`;
    // `path.cwd` is absolute, and names are often made of its last part.
    if (isAbsolute(expression)) edits.push(replace(place, `abspath(${moved})`));
    else if (interpolated.has(expression) && source.text[expression.end] === '}')
      edits.push(insert(source, expression.end + 1, `/${escaped(old.path)}`));
    else edits.push(replace(place, moved));
  }
  return edits;
}

function isLookup({ kind, names }: Item, type: string): boolean {
  return kind === 'data' && names[1] === type;
}

/** Commands keep running in the old folder, where their scripts are. */
function workingFolderEdits(item: Item, old: OldFolder): Edit[] {
  const { place } = item;
  if (!('blocks' in place)) return [];
  const runners: Block[] = isLookup(item, 'external')
    ? [place]
    : place.blocks.filter(
        ({ type, labels }) => type === 'provisioner' && labels[0] === 'local-exec',
      );
  const reads = pathUsesIn(place).filter(({ isCall }) => isCall);
  const isIn = (outer: Span, { start }: Span) => outer.start <= start && start < outer.end;
  // One that is given `path.module` gets that path changed instead.
  const folders = item.mentions.filter(
    each => /^path\.(module|root)$/.test(each.key) && !reads.some(read => isIn(read, each)),
  );
  const line = `working_dir = ${quoted(old.path)}`;
  return runners
    .filter(
      runner => !attributeIn(runner, 'working_dir') && !folders.some(each => isIn(runner, each)),
    )
    .flatMap(runner => {
      const added = addToBlock(runner, line);
      const [sole] = runner.attributes;
      if (added.length > 0 || !sole) return added;
      // It is written on one line. Other edits may lie in its argument, so only the gaps are replaced.
      const { source, headerEnd, end } = runner;
      const margin = `\n${indentAt(source, runner.start)}`;
      const inner = margin + indentStep(source);
      return [
        replace({ source, start: headerEnd, end: sole.start }, ` {${inner}`),
        replace({ source, start: sole.end, end }, `\n${inner}${line}${margin}}`),
      ];
    });
}

/** The old root is applied first, so there is nothing in it to wait for. */
function waitEdits({ mentions }: Item, isInNewRoot: (key: string) => boolean): Edit[] {
  const stale = mentions.filter(mention => isWait(mention) && !isInNewRoot(mention.key));
  return [...new Set(stale.map(({ attribute }) => attribute))].flatMap(attribute => {
    const { expression, source } = attribute;
    const elements = expression.kind === 'tuple' ? expression.items : [];
    const kept = elements.filter(element => !stale.some(({ start }) => start === element.start));
    const places = (each: readonly Expression[]) => each.map(one => placeIn(source, one));
    const list = placeIn(source, expression);
    if (kept.length > 0 && !textOf(list).includes('\n'))
      return [replace(list, `[${places(kept).map(textOf).join(', ')}]`)];
    const spare =
      kept.length > 0 ? places(elements.filter(each => !kept.includes(each))) : [attribute];
    return removeEntries(spare).filter(({ isCosmetic }) => !isCosmetic);
  });
}

export function relocationEdits(
  item: Item,
  old: OldFolder,
  isInNewRoot: (key: string) => boolean,
): Edit[] {
  const attributes = attributesWithin(item.place).filter(({ name }) => name !== 'depends_on');
  return [
    ...attributes.flatMap(attribute => folderEdits(attribute, old)),
    ...workingFolderEdits(item, old),
    ...waitEdits(item, isInNewRoot),
  ];
}
