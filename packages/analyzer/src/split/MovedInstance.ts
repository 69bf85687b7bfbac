import { absolutePath } from '../expressions/functions/files';
import { stringOf } from '../expressions/inspect';
import { nowhere } from '../expressions/provenance';
import type { Single, Value } from '../expressions/value';
import { input, known, listOf, namespace } from '../expressions/value';
import { ModuleInstance } from '../graph/ModuleInstance';
import type { SourceFile } from '../hcl/SourceFile';

/** Starts a path that still leads to its file from the new root, but is spelt otherwise there. */
export const respelt = '/<respelt>/';
/** Starts one into a remote module, which each root installs in the same place. */
const installed = '/<installed>/';

export function unmarked(path: string): string {
  return path.replace(respelt, '').replace(installed, '');
}

/** A module in which only the paths that a move would lead astray are relative. */
export class MovedInstance extends ModuleInstance {
  override lookup(name: string): Value {
    const own = super.lookup(name);
    if (name !== 'path' || own.kind !== 'fields') return own;
    return namespace(which => {
      // The root's own are rewritten. In a module, these become the new root's folder.
      if (this.node.parent && which !== 'module') return known('.');
      if (which === 'cwd') return this.call('abspath', [known('.')])!;
      const path = stringOf(own.rest!(which))!;
      return known((path.startsWith('.terraform/') ? installed : respelt) + path);
    });
  }

  override readFile(path: string): SourceFile | undefined {
    return super.readFile(unmarked(path));
  }

  call(name: string, [path]: readonly Single[]): Value | undefined {
    // Whatever the pattern, it gives relative paths.
    if (name === 'fileset') return { ...listOf([known('*')], nowhere, true), isSet: true };
    if (name !== 'abspath') return undefined;
    const text = stringOf(path);
    const absolute = text && absolutePath(known(unmarked(text)), this).absolute;
    return absolute ? known(absolute) : input('abspath()');
  }
}
