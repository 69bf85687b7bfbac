// The places where Terraform or a provider takes a value for a path from the folder that it runs in.
import { textOf } from '../edits/edit';
import type { Entry, Written } from '../edits/entries';
import { entriesIn, entryAt, entryOf, writtenAs } from '../edits/entries';
import { entriesOf } from '../expressions/access';
import { soundOptionsOf } from '../expressions/alternatives';
import { blockName, iterationOf, namesIn } from '../expressions/bodyValue';
import { evaluate } from '../expressions/evaluate';
import type { Scope } from '../expressions/scope';
import { withNames } from '../expressions/scope';
import type { Single, Value } from '../expressions/value';
import type { Attribute, Block } from '../hcl/ast';
import { childrenOf } from '../hcl/walk';
import { pathArguments, pathFunctions } from '../knowledge/moving';

/** A `for` or a `dynamic` block around an expression. */
interface Loop {
  readonly collection: Written;
  names(key: Value, value: Value): Record<string, Value>;
}

export interface PathUse extends Written {
  /** The function or the argument. */
  readonly taker: string;
  readonly isCall?: boolean;
  /** Some of its values are no paths: only those that start with a dot, or that name a file. */
  readonly only?: 'dotted' | 'existing';
  readonly loops: readonly Loop[];
}

export function valuesOf({ source, expression }: Written, scope: Scope): Single[] {
  return soundOptionsOf(evaluate(expression, { source, scope })).map(({ value }) => value);
}

/** What it is given in every turn of its loops. */
export function pathsOf(use: PathUse, scope: Scope): Single[] {
  const turnsOf = ({ collection, names }: Loop, outer: Scope) =>
    valuesOf(collection, outer)
      .flatMap(each => entriesOf(each)?.entries ?? [])
      .map(({ key, value }) => withNames(outer, names(key, value)));
  return use.loops
    .reduce((scopes, loop) => scopes.flatMap(outer => turnsOf(loop, outer)), [scope])
    .flatMap(inner => valuesOf(use, inner));
}

function callsIn({ source, expression }: Written, loops: readonly Loop[]): PathUse[] {
  const inner = childrenOf(expression).flatMap(child => {
    const isLoop = expression.kind === 'for' || expression.kind === 'template-for';
    if (!isLoop || child === expression.collection) return callsIn(writtenAs(source, child), loops);
    const { collection, keyName = '', valueName } = expression;
    const names: Loop['names'] = (key, value) => ({ [keyName]: key, [valueName]: value });
    const loop = { collection: writtenAs(source, collection), names };
    return callsIn(writtenAs(source, child), [...loops, loop]);
  });
  if (expression.kind !== 'call' || !pathFunctions.test(expression.name) || !expression.args[0])
    return inner;
  const own = writtenAs(source, expression.args[0]);
  return [{ ...own, taker: expression.name, isCall: true, loops }, ...inner];
}

function argumentsIn(entry: Entry, holder: Block, loops: readonly Loop[]): PathUse[] {
  const { source, expression } = entry.value!;
  const kind = `${holder.type} ${holder.labels[0]}`;
  // In other blocks, an object is data that the block passes on.
  if (expression.kind === 'object' && /^(provider|data) |^resource helm_/.test(kind))
    return entriesIn(entry).flatMap(item => argumentsIn(item, holder, loops));
  const known = pathArguments.find(({ names, of }) => names.has(entry.name) && of.test(kind));
  if (!known) return [];
  const isInRepository =
    entry.name === 'chart' &&
    !textOf(entry).includes('/') &&
    entryAt({ block: holder }, 'repository');
  const only = isInRepository ? 'dotted' : known.only;
  return (expression.kind === 'tuple' ? expression.items : [expression]).map(each => ({
    ...writtenAs(source, each),
    taker: entry.name,
    only,
    loops,
  }));
}

function usesWithin(block: Block, holder: Block, loops: readonly Loop[]): PathUse[] {
  const own = (name: string) => block.attributes.filter(each => each.name === name).map(entryOf)[0];
  const collection = block.type === 'dynamic' ? own('for_each')?.value : undefined;
  const iterator = own('iterator')?.value;
  const name = (iterator && namesIn(iterator.expression)[0]) ?? blockName(block);
  const names: Loop['names'] = (key, value) => ({ [name]: iterationOf(key, value) });
  return [
    ...block.attributes
      .map(entryOf)
      .flatMap(entry => [...argumentsIn(entry, holder, loops), ...callsIn(entry.value!, loops)]),
    ...block.blocks.flatMap(inner =>
      usesWithin(inner, holder, collection ? [...loops, { collection, names }] : loops),
    ),
  ];
}

/** In a top-level block, or in one local. */
export function pathUsesIn(place: Block | Attribute): PathUse[] {
  return 'blocks' in place ? usesWithin(place, place, []) : callsIn(entryOf(place).value!, []);
}
