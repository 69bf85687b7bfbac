import type { Run } from '../run';
import type { RepositoryRuns, RunRef } from './clusterMap';

/** A run, and where it stands in the organisation. */
export interface PlacedRun {
  readonly run: Run;
  readonly ref: RunRef;
  readonly key: string;
}

/** Equal for two references to one run. @public */
export function keyOfRun({ repository, root, environment, workspace }: RunRef): string {
  return [repository, root, environment ?? '', workspace ?? ''].join('\0');
}

export function compareText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

export function addTo<K, V>(lists: Map<K, V[]>, key: K, value: V): void {
  const list = lists.get(key);
  if (list) list.push(value);
  else lists.set(key, [value]);
}

/** Sorted, so that no result depends on the order of the repositories. */
export function placeRuns(repositories: readonly RepositoryRuns[]): PlacedRun[] {
  return repositories
    .flatMap(({ repository, runs, stale }) =>
      runs
        .filter(run => !run.example)
        .map(run => {
          const { root, environment, workspace } = run;
          const ref: RunRef = {
            repository,
            root,
            ...(environment === undefined ? {} : { environment }),
            ...(workspace === undefined ? {} : { workspace }),
            ...(stale ? { stale } : {}),
          };
          return { run, ref, key: keyOfRun(ref) };
        }),
    )
    .sort((a, b) => compareText(a.key, b.key));
}

/** It leaves out the runs that have no key. */
export function groupedBy(
  runs: readonly Run[],
  keyOf: (run: Run) => string | undefined,
): Map<string, Run[]> {
  const groups = new Map<string, Run[]>();
  for (const run of runs) {
    const key = keyOf(run);
    if (key !== undefined) addTo(groups, key, run);
  }
  return groups;
}
