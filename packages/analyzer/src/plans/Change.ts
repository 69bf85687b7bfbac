import { parseResourceAddress, type ResourceAddress } from './addresses';
import { canonical, isSame, trivialDifference } from './differences';
import { child, leavesOf, listOf, objectOf, textsOf, valueAt } from './json';
import type { JsonObject, Path } from './json';

type Action = 'create' | 'update' | 'replace' | 'delete' | 'read' | 'none';

/** What a plan does to one instance of a resource. It holds values, so it stays in this layer. */
export class Change {
  /** With instance keys. */
  readonly instance: string;
  readonly address: string;
  readonly resource: ResourceAddress;
  readonly action: Action;
  /** Terraform's `action_reason`. */
  readonly reason: unknown;
  readonly before: unknown;
  readonly after: unknown;
  /** Each ends before its first step that is no name or index, such as the element of a set. */
  readonly replacePaths: readonly Path[];
  private readonly unknown: unknown;

  /** Reads an entry of `resource_changes` or `resource_drift`; undefined if it is not one. */
  static of(entry: unknown): Change | undefined {
    const json = objectOf(entry);
    if (typeof json.address !== 'string' || !Array.isArray(child(json.change, 'actions'))) {
      return undefined;
    }
    const resource = parseResourceAddress(json.address);
    return resource && new Change(json.address, resource, json);
  }

  private constructor(instance: string, resource: ResourceAddress, json: JsonObject) {
    const change = objectOf(json.change);
    this.instance = instance;
    this.address = resource.address;
    this.resource = resource;
    this.reason = json.action_reason;
    this.before = change.before;
    this.after = change.after;
    this.unknown = change.after_unknown;
    this.replacePaths = listOf(change.replace_paths).map(leadingPath);
    this.action = json.deposed ? 'none' : this.actionOf(textsOf(change.actions));
  }

  /** Whether the new value at a path, or a part of it, is known only after the apply. */
  isUnknown(path: Path): boolean {
    if (this.unknown === undefined) return this.action !== 'update';
    let marks: unknown = this.unknown;
    for (const step of path) marks = marks === true ? marks : child(marks, step);
    for (const mark of leavesOf(marks)) if (mark === true) return true;
    return false;
  }

  /** Whether the value at a path is, or may be, another one after the apply. */
  alters(path: Path): boolean {
    return this.isUnknown(path) || !isSame(valueAt(this.before, path), valueAt(this.after, path));
  }

  /** Text that is equal wherever the same old value becomes the same new one. */
  transitionAt(path: Path): string {
    return `${canonical(valueAt(this.before, path))}\n${canonical(valueAt(this.after, path))}`;
  }

  trivialDifferenceAt(path: Path): ReturnType<typeof trivialDifference> {
    if (this.isUnknown(path)) return undefined;
    return trivialDifference(valueAt(this.before, path), valueAt(this.after, path));
  }

  private actionOf(actions: readonly string[]): Action {
    if (actions.includes('create')) return actions.length > 1 ? 'replace' : 'create';
    if (actions.includes('read')) {
      // Terraform 0.13 also lists reads that it has done, and a check's read is always repeated.
      return this.isUnknown([]) && this.reason !== 'read_because_check_nested' ? 'read' : 'none';
    }
    return (['update', 'delete'] as const).find(action => actions.includes(action)) ?? 'none';
  }
}

function leadingPath(json: unknown): Path {
  const path: (string | number)[] = [];
  for (const step of listOf(json)) {
    if (typeof step !== 'string' && typeof step !== 'number') break;
    path.push(step);
  }
  return path;
}
