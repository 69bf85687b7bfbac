import type { SourceFile } from '../hcl/SourceFile';
import type { Origin, Place } from './provenance';
import type { Single, Value } from './value';

/** What names and files mean where an expression stands. */
export interface Scope {
  /** The folder that Terraform runs in, where that is one of the repository. */
  readonly folder?: string;
  /** The value of a top-level name such as `var`, `local` or a resource type. */
  lookup(name: string): Value;
  /** A file of the repository, by a path as `file()` would be given it. */
  readFile(path: string): SourceFile | undefined;
  /** What may stand between `before` and `after` in the path of a file that `readFile` gives. */
  namesBetween?(before: string, after: string): string[];
  /** Functions beyond Terraform's own. */
  call?(name: string, args: readonly Single[], place: Place): Value | undefined;
  /** Says that the run changes these lines before Terraform reads them. */
  changeTo?(place: Place): Origin | undefined;
  /** What stands for an interpolation that fails, where the text around it is worth reading. */
  readonly failedInterpolation?: (place: Place) => Value;
}

/** The scope, with more names. */
export function withNames(outer: Scope, names: Readonly<Record<string, Value>>): Scope {
  return {
    folder: outer.folder,
    lookup: name => (Object.hasOwn(names, name) ? names[name] : outer.lookup(name)),
    readFile: path => outer.readFile(path),
    namesBetween: (before, after) => outer.namesBetween?.(before, after) ?? [],
    call: (name, args, place) => outer.call?.(name, args, place),
    changeTo: place => outer.changeTo?.(place),
    failedInterpolation: outer.failedInterpolation,
  };
}
