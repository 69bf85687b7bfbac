// A path that is lost can empty a `for_each`, and one that is spelt otherwise can change a key. Either destroys objects.
import type { Edit } from '../edits/edit';
import { replace } from '../edits/edit';
import type { Written } from '../edits/entries';
import { entriesAt, entryAt } from '../edits/entries';
import { wrap } from '../edits/holders';
import { entriesOf } from '../expressions/access';
import { attributesLike } from '../expressions/bodyValue';
import { deepFrom, elementsOf } from '../expressions/inspect';
import { leadsTo } from '../expressions/provenance';
import type { Scope } from '../expressions/scope';
import { partsOf } from '../expressions/text';
import type { Single, Value } from '../expressions/value';
import { isBlank, known } from '../expressions/value';
import type { ModuleInstance } from '../graph/ModuleInstance';
import { listedIn } from '../graph/references';
import { repeat } from '../graph/repetition';
import { attributesIn } from '../graph/ResourceInstance';
import type { Attribute, Block } from '../hcl/ast';
import { fileListers, replacingArguments } from '../knowledge/moving';
import { fileWriterTypes } from '../knowledge/resources';
import type { Model } from '../model';
import { escaped } from './hclText';
import type { Item } from './items';
import { itemKeyOf } from './items';
import { MovedInstance, respelt, unmarked } from './MovedInstance';
import type { PathUse } from './pathUses';
import { pathsOf, pathUsesIn, valuesOf } from './pathUses';
import type { OldFolder } from './relocation';
import { SplitRefusal } from './SplitRefusal';

type Place = Block | Attribute;

/** One for each instance of the block. */
function scopesOf(place: Place, module: Scope): Scope[] {
  if (!('blocks' in place)) return [module];
  const maker = { make: (scope: Scope) => scope, valueOf: () => known(null) };
  return repeat(place, '', module, maker)
    .instances()
    .map(({ value }) => value);
}

/** The text with which a quoted string starts. */
function startOf({ source, expression }: Written): string | undefined {
  const first = expression.kind === 'template' ? expression.parts[0] : expression;
  const isQuoted = source.text[expression.start] === '"';
  return isQuoted && first?.kind === 'literal' && typeof first.value === 'string'
    ? first.value
    : undefined;
}

function isRespelt(value: Value): boolean {
  if (value.kind === 'known' || value.kind === 'text')
    return partsOf(value)?.some(part => String(part).includes(respelt)) ?? false;
  return elementsOf(value).some(isRespelt);
}

function refuseRespeltIdentity(place: Block, module: Scope, key: string): void {
  const collections = entriesAt({ block: place }, ['for_each']).flatMap(({ value }) =>
    value ? valuesOf(value, module) : [],
  );
  const isListed = (value: Value) =>
    attributesIn(deepFrom(value)).some(
      ({ instance, lead }) => !lead.control && fileListers.has(instance.resource.type),
    );
  const keys = collections.flatMap(each => entriesOf(each)?.entries ?? []).map(each => each.key);
  const isResource = place.type === 'resource';
  if (
    (isResource || place.type === 'module') &&
    keys.some(each => isRespelt(each) || isListed(each))
  )
    throw new SplitRefusal(
      `The keys of \`${key}\` hold its folder's path, so a move would destroy its instances. Key them by the files' names, as \`fileset()\` gives them, first.`,
    );
  const triggers = (isResource ? attributesLike(place, replacingArguments) : []).flatMap(
    ({ name }) =>
      scopesOf(place, module).flatMap(scope =>
        valuesOf(entryAt({ block: place }, name)!.value!, scope),
      ),
  );
  if (triggers.some(isRespelt))
    throw new SplitRefusal(
      `The triggers of \`${key}\` hold its folder's path, so a move would replace it. Take the path out of them first.`,
    );
}

/** Each instance of a called module and of those below it. */
function instancesBelow(parent: ModuleInstance, name: string): ModuleInstance[] {
  return parent
    .child(name)
    .instances()
    .flatMap(({ value }) => [
      value,
      ...[...value.node.children.keys()].flatMap(child => instancesBelow(value, child)),
    ]);
}

/** Makes the relative paths of what goes to the new root lead to the same files, or refuses. */
export class RelativePaths {
  private readonly roots: ModuleInstance[];
  private readonly rebased = new Map<string, Edit[]>();

  constructor(
    private readonly going: readonly Item[],
    private readonly old: OldFolder,
    models: readonly Model[],
  ) {
    this.roots = models.map(({ graph, run }) => new MovedInstance(graph, run, graph.root.top));
  }

  edits(): Edit[] {
    for (const item of this.going) {
      for (const root of this.roots) this.refuseReplacement(item.place, root, item.key);
      for (const use of pathUsesIn(item.place)) this.rebase(use, item);
    }
    for (const { call, names } of this.going)
      for (const root of call ? this.roots : [])
        instancesBelow(root, names[1]).forEach(module => this.check(module));
    return [...this.rebased.values()].flat();
  }

  private refuseReplacement(place: Place, module: ModuleInstance, key: string): void {
    if (!('blocks' in place)) return;
    refuseRespeltIdentity(place, module, key);
    const watcher = [...module.node.module.resources.values()].find(({ block }) =>
      listedIn(entryAt({ block }, 'lifecycle')?.block, 'replace_triggered_by').some(
        ({ names: [type, name, attribute = 'metadata'] }) =>
          `${type}.${name}` === place.labels.join('.') && attribute === 'metadata',
      ),
    );
    const changes = (use: PathUse) =>
      !use.isCall &&
      scopesOf(place, module)
        .flatMap(scope => pathsOf(use, scope))
        .some(value => isRespelt(value) || this.goesAstray(value, use, module));
    if (watcher && pathUsesIn(place).some(changes))
      throw new SplitRefusal(
        `\`${key}\` would be updated with a new path, which replaces \`${watcher.key}\`. Take it out of that \`replace_triggered_by\` until the split is applied.`,
      );
  }

  private isRelative(text: string, { only }: PathUse): boolean {
    if (/^([/~]|\w+:)/.test(text)) return false;
    const isDotted = /^\.\.?(\/|$)/.test(text);
    return !only || isDotted || (only === 'existing' && this.old.has(text));
  }

  /** Undefined where the source does not tell. */
  private goesAstray(value: Single, use: PathUse, scope: Scope): boolean | undefined {
    if (isBlank(value)) return use.isCall ? undefined : false;
    const [start, next, more] = partsOf(value) ?? [];
    if (typeof start !== 'string') {
      const isInOld = typeof next === 'string' && !more && scope.namesBetween?.('', next).length;
      return isInOld ? true : undefined;
    }
    // A resource's own path is rewritten if it moves, and else comes through the state as it is.
    const owner = attributesIn(value.from).find(({ lead }) => lead.origin.path[0] === 'filename');
    if (!owner) return this.isRelative(start, use);
    const ownerKey = itemKeyOf(owner.instance.resource);
    return !this.going.some(({ key }) => key === ownerKey) && this.isRelative(unmarked(start), use);
  }

  private rebase(use: PathUse, { place, key }: Item): void {
    const { source, start, taker } = use;
    const prefix = `${escaped(this.old.path)}/`;
    const text = startOf(use);
    if (text !== undefined) {
      const end = start + 1 + (text.startsWith('./') ? 2 : 0);
      if (text !== '' && this.isRelative(text, use))
        this.keep(use, [replace({ source, start: start + 1, end }, prefix)]);
      return;
    }
    const answers = this.roots.flatMap(root => {
      const scopes = scopesOf(place, root);
      return (scopes.length > 0 ? scopes : [root]).flatMap(scope =>
        pathsOf(use, scope).map(value => this.goesAstray(value, use, scope)),
      );
    });
    if (!answers.includes(true)) return;
    if (answers.includes(false))
      throw new SplitRefusal(
        `\`${key}\` gives \`${taker}\` a path that is relative in some cases only. Start it with \`path.module\` where it is, first.`,
      );
    const isQuoted = source.text[start] === '"' && use.expression.kind === 'template';
    this.keep(
      use,
      isQuoted
        ? [replace({ source, start, end: start + 1 }, `"${prefix}`)]
        : wrap(use, `"${prefix}\${`, '}"'),
    );
  }

  private keep({ source, start }: Pick<Written, 'source' | 'start'>, edits: Edit[]): void {
    this.rebased.set(`${start} ${source.path}`, edits);
  }

  /** A module may have other callers, so it is not edited. */
  private check(module: ModuleInstance): void {
    const { prefix, module: code } = module.node;
    const blocks = code.files.flatMap(file => file.blocks);
    for (const place of blocks.flatMap((each): readonly Place[] =>
      each.type === 'locals' ? each.attributes : [each],
    )) {
      const name = 'blocks' in place ? place.labels.join('.') : `local.${place.name}`;
      this.refuseReplacement(place, module, prefix + name);
      const isWriter =
        'blocks' in place && place.type === 'resource' && fileWriterTypes.has(place.labels[0]);
      const isLost = (value: Single, use: PathUse) =>
        this.goesAstray(value, use, module) &&
        !leadsTo('literal', value.from).some(({ origin: { place: at } }) =>
          this.rebased.has(`${at.start} ${at.source.path}`),
        );
      const lost = pathUsesIn(place)
        // A module's source starts at its caller, and a file that is written can be written anew.
        .filter(({ taker, isCall }) => taker !== 'source' && (isCall || !isWriter))
        .find(use =>
          scopesOf(place, module).some(scope =>
            pathsOf(use, scope).some(each => isLost(each, use)),
          ),
        );
      if (lost)
        throw new SplitRefusal(
          `\`${prefix}${name}\` gives \`${lost.taker}\` a path from the root's folder, which leads elsewhere from the new root. Pass the module a path that starts with the root's \`path.module\` first.`,
        );
    }
  }
}
