// Runs that nothing names get numbers, which shift when a job is added, removed or moved.
import type { Run } from '../run';
import { withoutHint } from '../run';
import { groupedBy } from './placedRuns';

const number = /(?<=(^|\/)run-)\d+/;

const familyOf = ({ root, environment = '' }: Run) =>
  number.test(environment) ? `${root} ${withoutHint(environment).replace(number, '')}` : undefined;

/** What shows that two of them are one run, the surest first. */
const likenesses: readonly ((run: Run) => string | undefined)[] = [
  ({ jobs }) => jobs?.join(),
  ({ state, uses }) =>
    JSON.stringify([
      state,
      uses.map(use => [use.cluster, use.through, use.kubeconfig, use.stages]),
    ]),
];

function pairsAmong(before: readonly Run[], after: readonly Run[]): [Run, Run][] {
  const [old, fresh] = [new Set(before), new Set(after)];
  const pairs: [Run, Run][] = [];
  const pairUp = (earlier: readonly Run[], later: readonly Run[]) =>
    earlier.slice(0, later.length).forEach((run, at) => {
      pairs.push([run, later[at]]);
      old.delete(run);
      fresh.delete(later[at]);
    });
  for (const [rank, keyOf] of likenesses.entries()) {
    const later = groupedBy([...fresh], keyOf);
    for (const [key, earlier] of groupedBy([...old], keyOf)) {
      const alike = later.get(key) ?? [];
      // The jobs of a matrix share their name.
      if (rank > 0 || (earlier.length === 1 && alike.length === 1)) pairUp(earlier, alike);
    }
  }
  if (old.size === fresh.size) pairUp([...old], [...fresh]);
  return pairs;
}

/** A name for each numbered run, which it shares with its self in the other report and with no other run. */
export function lastingNamesOf(before: readonly Run[], after: readonly Run[]): Map<Run, string> {
  const [earlier, later] = [before, after].map(runs => groupedBy(runs, familyOf));
  const all = [...earlier.values(), ...later.values()].flat();
  const names = new Map(all.map((run, at) => [run, `\0${at}`]));
  for (const [family, runs] of earlier)
    for (const [old, fresh] of pairsAmong(runs, later.get(family) ?? []))
      names.set(fresh, names.get(old)!);
  return names;
}
