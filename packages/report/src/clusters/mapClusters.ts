import type { Cluster, Use } from '../run';
import type {
  ClusterMap,
  ClusterUser,
  MappedCluster,
  RepositoryRuns,
  UnpinnedRun,
  UnplacedRun,
} from './clusterMap';
import { contestedIn } from './contested';
import type { PlacedRun } from './placedRuns';
import { addTo, compareText, placeRuns } from './placedRuns';
import { clustersOfScopes, keyOfScope } from './scopes';
import { States } from './States';

type Scope = Cluster['scope'];

/** A run names a cluster: as one that it calls or, with no `use`, as one that it makes. */
interface Mention {
  readonly placed: PlacedRun;
  readonly cluster: Cluster;
  readonly use?: Use;
}

function usersOf(calls: readonly { placed: PlacedRun; use: Use }[]): ClusterUser[] {
  const users = new Map<string, ClusterUser>();
  for (const { placed, use } of calls) {
    const { provider, verdict, identity } = use;
    if (!users.has(placed.key)) users.set(placed.key, { ...placed.ref, uses: [] });
    const { uses } = users.get(placed.key)!;
    const isListed = uses.some(
      each => each.provider === provider && each.identity.principal === identity.principal,
    );
    if (!isListed) uses.push({ provider, verdict, identity });
  }
  return [...users.values()];
}

function clusterOf(id: string, scope: Scope, mentions: readonly Mention[]): MappedCluster {
  const { kind, name } = mentions[0].cluster;
  const cluster = { id, name: name!, kind, scope };
  const makers = mentions.flatMap(({ placed, use }) => (use ? [] : placed));
  const calls = mentions.flatMap(({ placed, use }) => (use ? { placed, use } : []));
  return {
    ...cluster,
    madeBy: [...new Map(makers.map(({ key, ref }) => [key, ref])).values()],
    usedBy: usersOf(calls),
    contested: contestedIn(cluster, makers, calls),
  };
}

/** An id holds only those parts of the scope in which namesakes differ. */
function idsOf({ kind, name }: Cluster, scopes: readonly Scope[]): Map<Scope, string> {
  const telling = [...new Set(scopes.flatMap(Object.keys))]
    .filter(key => scopes.some(scope => scope[key] !== scopes[0][key]))
    .sort();
  return new Map(
    scopes.map(scope => [scope, [kind, name, ...telling.map(key => scope[key] ?? '')].join(':')]),
  );
}

/** The clusters behind the mentions of one kind and name. */
function joinNamesakes(mentions: readonly Mention[], map: ClusterMap): void {
  const distinct = new Map<string, Scope>();
  const scopes = mentions.map(({ cluster: { scope } }) => {
    const key = keyOfScope(scope);
    if (!distinct.has(key)) distinct.set(key, scope);
    return distinct.get(key)!;
  });
  const homes = clustersOfScopes([...distinct.values()]);
  const ids = idsOf(mentions[0].cluster, [...new Set([...homes.values()].flat())]);
  const members = new Map<Scope, Mention[]>();
  mentions.forEach((mention, index) => {
    const fits = homes.get(scopes[index])!;
    if (fits.length === 1) {
      addTo(members, fits[0], mention);
      return;
    }
    map.unplaced.push({
      ...mention.placed.ref,
      ...(mention.use ? { provider: mention.use.provider } : {}),
      reason: `${fits.length} clusters are named \`${mention.cluster.name}\`, and nothing says in which account, project or region this one is.`,
      candidates: fits.slice(0, 20).map(scope => ids.get(scope)!),
    });
  });
  for (const [scope, own] of members) map.clusters.push(clusterOf(ids.get(scope)!, scope, own));
}

/**
 * Joins the runs of many repositories into the organisation's clusters. It uses nothing but its
 * argument, so a map of the runs that one viewer may read shows nothing of the others.
 *
 * @public
 */
export function mapClusters(repositories: readonly RepositoryRuns[]): ClusterMap {
  const runs = placeRuns(repositories);
  const states = new States(runs);
  const namesakes = new Map<string, Mention[]>();
  const unpinned = new Map<string, UnpinnedRun>();
  const unplaced: UnplacedRun[] = [];
  const mention = (placed: PlacedRun, cluster: Cluster, use?: Use) =>
    addTo(namesakes, `${cluster.name}\0${cluster.kind}`, { placed, cluster, use });

  for (const placed of runs) {
    for (const made of placed.run.makes) if (made.name !== undefined) mention(placed, made);
    for (const use of placed.run.uses.filter(({ unused }) => !unused)) {
      const { provider, verdict, unnamed = 'The source does not name its cluster.' } = use;
      const { cluster, reason = unnamed } = states.clusterOf(placed, use) ?? {};
      if (cluster) {
        mention(placed, cluster, use);
      } else if (verdict === 'default-kubeconfig' || verdict === 'ambient') {
        const known = unpinned.get(placed.key)?.providers ?? [];
        unpinned.set(placed.key, { ...placed.ref, providers: [...new Set([...known, provider])] });
      } else {
        unplaced.push({
          ...placed.ref,
          provider,
          ...(use.cluster && { cluster: use.cluster }),
          reason,
        });
      }
    }
  }
  const map: ClusterMap = { clusters: [], unpinned: [...unpinned.values()], unplaced };
  for (const mentions of namesakes.values()) joinNamesakes(mentions, map);
  map.clusters.sort((a, b) => compareText(a.name, b.name) || compareText(a.id, b.id));
  return map;
}

/** The cluster with this id or, failing that, all with this name. @public */
export function findClusters({ clusters }: ClusterMap, nameOrId: string): MappedCluster[] {
  const exact = clusters.filter(({ id }) => id === nameOrId);
  return exact.length > 0 ? exact : clusters.filter(({ name }) => name === nameOrId);
}
