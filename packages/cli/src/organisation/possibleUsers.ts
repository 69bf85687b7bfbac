import {
  isSameOrItsContext,
  keyOfRun,
  mayBeSameCluster,
  type ClusterMap,
  type MappedCluster,
  type RunRef,
  type UnplacedRun,
} from '@kube-provider-audit/report';

/** The runs that may reach a cluster, besides those that the map puts on it. */
export interface PossibleUsers {
  /** `az aks get-credentials` names a context after its cluster, but so can anyone, so the map keeps the two apart. */
  namesakes: RunRef[];
  /** Their cluster is not known, and nothing says that it is another. */
  unknown: RunRef[];
}

const saysNoCloud = (kind: string) => ['context', 'unknown'].includes(kind);

function mayReach({ cluster: own, candidates }: UnplacedRun, cluster: MappedCluster): boolean {
  if (candidates) return candidates.includes(cluster.id) || saysNoCloud(cluster.kind);
  if (!own || saysNoCloud(own.kind) || saysNoCloud(cluster.kind)) return true;
  return mayBeSameCluster({ ...own, name: cluster.name }, cluster);
}

export function possibleUsersOf(cluster: MappedCluster, map: ClusterMap): PossibleUsers {
  const listed = new Set([...cluster.madeBy, ...cluster.usedBy].map(keyOfRun));
  const unlisted = (runs: readonly RunRef[]) =>
    runs
      .filter(run => !listed.has(keyOfRun(run)) && listed.add(keyOfRun(run)))
      .map(({ repository, root, environment, workspace }) => ({
        repository,
        root,
        environment,
        workspace,
      }));
  const namesakes = map.clusters.filter(
    each => each.kind !== cluster.kind && isSameOrItsContext(each, cluster),
  );
  return {
    namesakes: unlisted(namesakes.flatMap(({ usedBy }) => usedBy)),
    unknown: unlisted([...map.unpinned, ...map.unplaced.filter(run => mayReach(run, cluster))]),
  };
}
