import type { Graph } from '../graph/Graph';
import type { Resource } from '../graph/vertices';
import { groupBy } from '../groupBy';
import type { Attribute, Block, Body, Expression, Span, Step } from '../hcl/ast';
import { childrenOf } from '../hcl/walk';
import { literalIn } from '../workspace/Module';
import type { ModuleNode } from '../workspace/moduleTree';
import { lineageOf } from '../workspace/moduleTree';

/** A reference to an item. Its span is that of the item's own name, as in `module.eks`. */
export interface Mention extends Span {
  readonly key: string;
  readonly attribute: Attribute;
  /** What follows the name. */
  readonly steps: readonly Step[];
}

/** Something at the top of a root that moves or stays as a whole: a block, or one local. */
export interface Item {
  /** As a reference writes it, such as `var.a` or `module.b`; else like `provider.helm.east`. */
  readonly key: string;
  /** The block's type, or `local`. */
  readonly kind: string;
  /** The parts of `key`. */
  readonly names: readonly string[];
  readonly place: Block | Attribute;
  /** The `locals` block that holds a local. */
  readonly within?: Block;
  readonly mentions: readonly Mention[];
  /** The resource itself, or all in a module. */
  readonly resources: readonly Resource[];
  readonly call?: ModuleNode;
}

const notReferences = new Set(['ignore_changes', 'provider', 'providers']);
const prefixes: Readonly<Record<string, string>> = { variable: 'var', resource: '' };

export function attributesWithin(body: Body | Attribute): Attribute[] {
  return 'blocks' in body ? [...body.attributes, ...body.blocks.flatMap(attributesWithin)] : [body];
}

/** Every expression in one, with the names that a `for` around it binds. */
export function* expressionsIn(
  expression: Expression,
  bound: readonly unknown[] = [],
): Generator<[Expression, readonly unknown[]]> {
  yield [expression, bound];
  const loop =
    expression.kind === 'for' || expression.kind === 'template-for' ? expression : undefined;
  for (const child of childrenOf(expression))
    yield* expressionsIn(
      child,
      loop && child !== loop.collection ? [...bound, loop.keyName, loop.valueName] : bound,
    );
}

function mentionsIn(place: Block | Attribute): Mention[] {
  const mentions: Mention[] = [];
  for (const attribute of attributesWithin(place)) {
    if (attribute !== place && notReferences.has(attribute.name)) continue;
    for (const [expression, bound] of expressionsIn(attribute.expression)) {
      if (expression.kind !== 'traversal') continue;
      const { base, steps } = expression;
      if (base.kind !== 'name' || bound.includes(base.name)) continue;
      const length = ['data', 'ephemeral', 'resource'].includes(base.name) ? 2 : 1;
      const names = steps
        .slice(0, length)
        .flatMap(step => (step.kind === 'attribute' ? step.name : []));
      if (names.length < length) continue;
      const key = [base.name, ...names].join('.').replace(/^resource\./, '');
      mentions.push({
        key,
        attribute,
        start: base.start,
        end: steps[length - 1].end,
        steps: steps.slice(length),
      });
    }
  }
  return mentions;
}

export function isWait({ attribute }: Mention): boolean {
  return attribute.name === 'depends_on';
}

/** The item that holds a resource. */
export function itemKeyOf({ module, key, block }: Resource): string {
  const call = lineageOf(module).find(node => node.parent && !node.parent.parent)?.call;
  if (call) return `module.${call.labels[0]}`;
  const check = module.module.files
    .flatMap(file => (file.source === block.source ? file.blocks : []))
    .find(({ type, start, end }) => type === 'check' && start < block.start && block.end < end);
  return check ? `check.${check.labels[0]}` : key;
}

/** The root's items, in the order in which they are written. */
export function itemsOf({ root: { top }, resources }: Graph): Item[] {
  const held = groupBy(resources, itemKeyOf);
  const namesOf = (block: Block): string[] => {
    const { type, labels, source, start } = block;
    if (type === 'provider')
      return [type, top.module.providerType(labels[0]), literalIn(block, 'alias')].flatMap(
        name => name || [],
      );
    const names = labels.length > 0 ? labels : [`${source.path}:${start}`];
    return [prefixes[type] ?? type, ...names].filter(Boolean);
  };
  return top.module.files
    .flatMap(file => file.blocks)
    .flatMap((block): Item[] => {
      if (block.type === 'locals') {
        return block.attributes.map(place => ({
          key: `local.${place.name}`,
          kind: 'local',
          names: ['local', place.name],
          place,
          within: block,
          mentions: mentionsIn(place),
          resources: [],
        }));
      }
      const names = namesOf(block);
      const key = names.join('.');
      const call = block.type === 'module' ? top.children.get(block.labels[0]) : undefined;
      return [
        {
          key,
          names,
          kind: block.type,
          place: block,
          mentions: mentionsIn(block),
          resources: held.get(key) ?? [],
          call,
        },
      ];
    });
}
