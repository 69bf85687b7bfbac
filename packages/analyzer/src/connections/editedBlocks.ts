import type { Evaluation } from '../evaluation';
import type { Doubt } from '../expressions/provenance';
import type { Block } from '../hcl/ast';
import { changes, hasLineWith } from '../shell/codeEdits';

/** A new version of a module is the usual reason to edit a unit. */
const sourceLine = /^\s*(source|version)\s*=.*/gm;

/** The run's edits that may add or remove a provider's arguments. Those that change a value go with the value. */
export function editsOfBlock(block: Block | undefined, { run, graph }: Evaluation): Doubt[] {
  return run.codeEdits.filter(edit => {
    const { path, words, addsProvider } = edit.lines;
    if (path === undefined) return false;
    const isOfUnit = graph.root.unit?.files.some(
      ({ source }) =>
        source.path === path && hasLineWith(words, source.text.replace(sourceLine, '')),
    );
    return addsProvider || isOfUnit || (block && changes(edit, block));
  });
}
