import type { Cluster, ClusterMove, MappedCluster, Run, RunRef } from '@kube-provider-audit/report';
import { clusterMoves, mapClusters, stageOfRun } from '@kube-provider-audit/report';
import type { Comparison, Contest } from '../model';
import { resolve } from '../paths';

/** Each writer of an object is compared with this many others. */
const mostWriters = 50;

/** Where no account says so, `main` in `dev` and `main` in `prod` are taken for two clusters. */
function shareCluster(
  { kind }: Cluster,
  a: RunRef,
  b: RunRef,
  isPlaced: (run: RunRef) => boolean,
): boolean {
  if (kind === 'context' || (isPlaced(a) && isPlaced(b))) return true;
  const [first, second] = [a, b].map(stageOfRun);
  const isOneRoot = a.repository === b.repository && a.root === b.root;
  return !isOneRoot && (first === second || first === undefined || second === undefined);
}

/**
 * Each writer of a cluster's contested objects that surely has a rival, as `contested-object` judges it.
 *
 * @public
 */
export function contestsIn(cluster: MappedCluster, runOf: (ref: RunRef) => Run): Contest[] {
  const stateOf = (ref: RunRef) => {
    const { state = `local:${ref.root}` } = runOf(ref);
    return state.startsWith('local:') ? `${ref.repository}\0${state}` : state;
  };
  const isPlaced = (ref: RunRef) =>
    runOf(ref).uses.some(
      use =>
        use.cluster?.name === cluster.name &&
        ['account', 'project', 'subscription'].some(key => use.cluster!.scope[key]),
    );
  return cluster.contested.flatMap(object =>
    object.writers.flatMap(own => {
      const rivals = object.writers
        .slice(0, mostWriters)
        .filter(
          other => stateOf(other) !== stateOf(own) && shareCluster(cluster, own, other, isPlaced),
        );
      return rivals.length > 0 ? { cluster, object, own, rivals } : [];
    }),
  );
}

function contestsAmong(runs: readonly Run[]): Contest[] {
  const byKey = new Map(runs.map(run => [keyOf(run), run]));
  return mapClusters([{ repository: '', runs }]).clusters.flatMap(cluster =>
    contestsIn(cluster, ref => byKey.get(keyOf(ref))!),
  );
}

function keyOf({ root, environment, workspace }: Omit<RunRef, 'repository'>): string {
  return JSON.stringify([root, environment, workspace]);
}

/** What each root's runs show beside the others and the base's. The base's paths start at `folder`. */
export function comparisonsOf(
  runs: readonly Run[],
  baseRuns: readonly Run[],
  folder: string,
): Map<string, Comparison> {
  const byRoot = new Map<string, { moves: ClusterMove[]; contests: Contest[] }>();
  const at = (root: string) => {
    if (!byRoot.has(root)) byRoot.set(root, { moves: [], contests: [] });
    return byRoot.get(root)!;
  };
  const before = baseRuns.map(run => ({ ...run, root: resolve(folder, run.root) ?? run.root }));
  for (const move of before.length > 0 ? clusterMoves(before, runs) : [])
    at(move.root).moves.push(move);
  for (const contest of contestsAmong(runs)) at(contest.own.root).contests.push(contest);
  return byRoot;
}
