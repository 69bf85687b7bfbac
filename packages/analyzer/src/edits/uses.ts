import { listedIn } from '../graph/references';
import { addTo } from '../groupBy';
import type { Block, Body, Expression } from '../hcl/ast';
import { childrenOf } from '../hcl/walk';
import { isOverrideFile } from '../fileKinds';
import { oncePer } from '../oncePer';
import type { Module } from '../workspace/Module';
import type { Written } from './entries';
import { referenceIn, writtenAs } from './entries';

/** A reference to a data source or a local. */
export interface Use extends Written {
  readonly names: readonly string[];
  /** The top-level block that holds it. */
  readonly holder: Block;
  /** The argument that holds it. */
  readonly argument: string;
}

const indexOf = oncePer((module: Module): Map<string, Use[]> => {
  const index = new Map<string, Use[]>();
  const add = (use: Use) => {
    const [first] = use.names;
    if (first !== 'data' && first !== 'local') return;
    const key = use.names.slice(0, first === 'data' ? 3 : 2).join('.');
    addTo(index, key, use);
  };
  const visit = (body: Body, holder: Block): void => {
    for (const { source, name: argument, expression } of body.attributes) {
      const pending: Expression[] = argument === 'depends_on' ? [] : [expression];
      for (const each of pending) {
        const value = writtenAs(source, each);
        if (each.kind === 'traversal')
          add({ ...value, names: referenceIn(value), holder, argument });
        for (const child of childrenOf(each)) pending.push(child);
      }
    }
    for (const { names, attribute } of listedIn(body, 'depends_on')) {
      add({
        ...writtenAs(attribute.source, attribute.expression),
        names,
        holder,
        argument: 'depends_on',
      });
    }
    for (const block of body.blocks) visit(block, holder);
  };
  for (const block of module.files.flatMap(file => file.blocks)) visit(block, block);
  return index;
});

/** Every reference to `data.TYPE.NAME` or `local.NAME` in a module. */
export function usesOf(key: string, module: Module): readonly Use[] {
  return indexOf(module).get(key) ?? [];
}

/** Each block is written once, and no reference can hide in a file that was not read. */
export function isFullyKnown({ files, faults }: Module): boolean {
  return (
    faults.length === 0 &&
    files.every(({ source, problems }) => problems.length === 0 && !isOverrideFile(source.path))
  );
}
