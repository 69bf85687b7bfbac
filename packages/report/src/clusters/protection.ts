import type { Cluster, StateOutput } from '../run';
import type { ClusterMap, RepositoryRuns, RunRef } from './clusterMap';
import { placeRuns } from './placedRuns';
import { stageOf } from './stages';
import { States } from './States';

/** A run that reaches a protected cluster from an environment that is not listed for it. @public */
export interface Trespass extends RunRef {
  cluster: string;
}

/** The name is a stage's and nothing else, as `dev` is and `dev-tools` is not. @public */
export function isOtherThanProduction(name: string): boolean {
  return /^[a-z]+$/i.test(name) && (stageOf(name) ?? 'production') !== 'production';
}

/**
 * The environments that a run counts as. One with no name of its own belongs to its workspace, or
 * else to each folder of its path, as in `live/prod/apps`.
 *
 * @public
 */
export function environmentsOfRun({
  root,
  environment,
  workspace,
}: Omit<RunRef, 'repository'>): string[] {
  if (environment !== undefined) {
    const steps = environment.split('/');
    // A job for `dev` that passes the variable file of `prod` is still one for `dev`.
    const others = [...steps.slice(1), workspace ?? ''].filter(isOtherThanProduction);
    if (others.length > 0 && stageOf(steps[0]) === 'production') return others;
    return steps.map((_, at) => steps.slice(0, at + 1).join('/'));
  }
  return workspace !== undefined && workspace !== 'default'
    ? [workspace]
    : [root, ...root.split('/')];
}

/** Also finds those whose cluster only another repository's state names. @public */
export function trespassesIn(
  map: ClusterMap,
  clusters: readonly { name: string; protected?: { environments: readonly string[] } }[],
): Trespass[] {
  return clusters.flatMap(({ name, protected: protection }) =>
    map.clusters
      .filter(cluster => protection && [name, `${name}-admin`].includes(cluster.name))
      .flatMap(({ usedBy }) => usedBy)
      .filter(run => !environmentsOfRun(run).some(each => protection!.environments.includes(each)))
      .map(({ uses: _, ...run }) => ({ ...run, cluster: name })),
  );
}

/** Gives the cluster that an output identifies, for a reader in none of these repositories. @public */
export function clustersOfOutputs(
  repositories: readonly RepositoryRuns[],
): (output: StateOutput) => Cluster | undefined {
  const states = new States(placeRuns(repositories));
  const run = { root: '.', evidence: [], reads: [], makes: [], uses: [] };
  const reader = { run, ref: { repository: '', root: '.' }, key: '' };
  return through => states.clusterOf(reader, { through })?.cluster;
}
