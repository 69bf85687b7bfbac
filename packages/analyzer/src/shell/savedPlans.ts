import { addTo } from '../groupBy';
import { oncePer } from '../oncePer';
import { nameOf } from '../paths';
import type { Invocation, Setting } from './invocation';
import type { Text } from './text';
import { knownText } from './text';

/** A job asks for its invocations after each step. */
/** Equal for invocations that differ in nothing. */
export const keyOf = oncePer(summaryOf);

function summaryOf(invocation: Invocation): string {
  const settings = (list: readonly Setting[]) =>
    list.map(each => (each.kind === 'file' ? each.path.parts : [each.name, each.value.parts]));
  return JSON.stringify([
    invocation.tool,
    invocation.folder.parts,
    invocation.startedIn?.parts,
    invocation.recursive,
    invocation.excluded,
    invocation.included,
    invocation.workspace?.parts,
    invocation.planIn?.parts,
    invocation.planOut?.parts,
    settings(invocation.variables),
    settings(invocation.backendSettings),
    [...invocation.environment].map(([name, value]) => [name, value.parts]).sort(),
    invocation.selectedClusters.map(({ cluster, context, file }) => [
      cluster,
      context,
      file?.parts,
    ]),
    invocation.vendored.map(({ folder, source }) => [folder, source]),
    invocation.doubts.map(doubt => doubt.reason),
  ]);
}

function mayBeSameFile(one: Text, other: Text): boolean {
  const [name, again] = [one, other].map(knownText);
  return name === undefined || again === undefined || nameOf(name) === nameOf(again);
}

/**
 * A saved plan fixes the values, so `apply FILE` is no run of its own: it marks the `plan -out` that
 * wrote the file. Invocations that differ in nothing are given once.
 */
export function withPlansFollowed<T extends Invocation>(invocations: readonly T[]): T[] {
  const distinct = new Map<string, T>();
  for (const each of invocations) {
    const key = keyOf(each);
    if (!distinct.has(key)) distinct.set(key, each);
  }
  const plansByFolder = new Map<string, T[]>();
  for (const plan of [...distinct.values()].filter(each => each.planOut)) {
    const key = JSON.stringify(plan.folder.parts);
    addTo(plansByFolder, key, plan);
  }
  const applied = new Set<T>();
  const kept = [...distinct.values()].filter(({ planIn, folder }) => {
    const plans =
      (planIn &&
        plansByFolder
          .get(JSON.stringify(folder.parts))
          ?.filter(plan => mayBeSameFile(plan.planOut!, planIn))) ??
      [];
    plans.forEach(plan => applied.add(plan));
    return plans.length === 0;
  });
  return kept.map(each => (applied.has(each) ? { ...each, savesPlan: true } : each));
}
