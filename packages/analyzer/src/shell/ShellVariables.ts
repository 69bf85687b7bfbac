import type { Word } from './Unknowns';

/** What `declare` has said of a variable. They end with its shell. */
export interface Attributes {
  /** Of `-i`, `-l`, `-u` and `-r`. */
  readonly flags: string;
  readonly isLocal: boolean;
  /** What the variable holds after it is given `text`. */
  convert(text: string, before: string): string;
}

export interface Variable extends Word {
  readonly exported?: boolean;
  /** It is surely not set, unlike a variable that we have not seen. */
  readonly isUnset?: boolean;
  /** An array's elements, by index or key. */
  readonly items?: ReadonlyMap<string, string>;
  readonly hasKeys?: boolean;
  readonly attributes?: Attributes;
}

/** More than these are not worth carrying into each copy. */
const maxChanges = 12;

/**
 * The variables of a shell. Every branch and substitution copies them, and changes few. So copies
 * share all but their latest changes, and only those are compared when ways meet again.
 */
export class ShellVariables {
  /** Undefined for a variable that was taken away. */
  private changes?: Map<string, Variable | undefined>;
  private sharesChanges = false;

  constructor(private base: ReadonlyMap<string, Variable> = new Map()) {}

  /** The names for which these may hold different things. */
  static namesThatMayDiffer(copies: readonly ShellVariables[]): Set<string> {
    const [first] = copies;
    const names = new Set<string>();
    if (copies.every(({ base, changes }) => base === first.base && changes === first.changes))
      return names;
    for (const { base, changes } of copies) {
      if (base !== first.base) {
        first.base.forEach((variable, name) => base.get(name) !== variable && names.add(name));
        base.forEach((_, name) => first.base.has(name) || names.add(name));
      }
      changes?.forEach((_, name) => names.add(name));
    }
    return names;
  }

  get all(): ReadonlyMap<string, Variable> {
    if (!this.changes) return this.base;
    const all = new Map(this.base);
    this.changes.forEach((variable, name) =>
      variable ? all.set(name, variable) : all.delete(name),
    );
    return all;
  }

  get(name: string): Variable | undefined {
    return this.changes?.has(name) ? this.changes.get(name) : this.base.get(name);
  }

  set(name: string, variable: Variable | undefined): void {
    if (!this.changes || this.sharesChanges) this.changes = new Map(this.changes);
    this.sharesChanges = false;
    this.changes.set(name, variable);
  }

  copy(): ShellVariables {
    if (this.changes && this.changes.size > maxChanges) {
      this.base = this.all;
      this.changes = undefined;
    }
    const copy = new ShellVariables(this.base);
    copy.changes = this.changes;
    copy.sharesChanges = this.sharesChanges = true;
    return copy;
  }
}
