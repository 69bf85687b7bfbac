import type { Change } from './Change';
import { forcesReplacement } from './clusterTypes';
import type { Configuration } from './Configuration';
import { isUnset } from './differences';
import { isObject, listOf, objectOf, valueAt, type Path } from './json';

const attributeName = /^[a-z][a-z\d_]{0,79}$/;
const neverForcing = new Set(['id', 'tags', 'tags_all', 'timeouts']);
const maxBlockDepth = 8;

/** Plans from before Terraform 0.15 do not say what forces a replacement: any edited argument may. */
export function inferredPaths(change: Change, configuration: Configuration): Path[] {
  const edited = [...editedPaths(change, [])].filter(path => {
    if (neverForcing.has(String(path[0]))) return false;
    // A replacement leaves unknown or null whatever the cloud had filled in.
    const filledIn = change.isUnknown(path) || isUnset(valueAt(change.after, path));
    const isSet = configuration.sets(change.address, path);
    return !filledIn || (isSet ?? forcesReplacement(change.resource, path));
  });
  const isSure = (path: Path) => forcesReplacement(change.resource, path);
  if (!edited.some(isSure)) return edited;
  return edited.filter(path => isSure(path) || change.trivialDifferenceAt(path));
}

function* editedPaths(change: Change, block: Path): Generator<Path> {
  const before = objectOf(valueAt(change.before, block));
  const after = objectOf(valueAt(change.after, block));
  for (const name of new Set([...Object.keys(before), ...Object.keys(after)])) {
    const path = [...block, name];
    if (!change.alters(path)) continue;

    const blocks = listOf(after[name]);
    const paired = blocks.length > 0 && blocks.length === listOf(before[name]).length;
    if (paired && blocks.every(isObject) && path.length < 2 * maxBlockDepth) {
      for (const index of blocks.keys()) yield* editedPaths(change, [...path, index]);
    } else {
      yield path;
    }
  }
}

/** A path as Terraform writes it. It ends before a map's key, which is a value like any other. */
export function pathText(path: Path): string {
  let text = '';
  for (const [index, step] of path.entries()) {
    if (typeof step === 'number') text += `[${step}]`;
    else if (typeof path[index - 1] === 'string' || !attributeName.test(step)) break;
    else text += index > 0 ? `.${step}` : step;
  }
  return text;
}
