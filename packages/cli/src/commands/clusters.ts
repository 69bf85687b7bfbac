import {
  describeCluster,
  describeRun,
  findClusters,
  impactOf,
  mapClusters,
  trespassesIn,
  type ClusterMap,
  type MappedCluster,
} from '@kube-provider-audit/report';
import type { AnalysisFlags } from '../flags';
import { shortList } from '../formats/wording';
import { clustersText, impactText, type MapView } from '../organisation/mapText';
import { clustersGraph, impactGraph } from '../organisation/mermaid';
import { possibleUsersOf } from '../organisation/possibleUsers';
import { scanOrganisation } from '../organisation/scanOrganisation';
import { print, warn } from '../terminal/output';
import { printableJson } from '../terminal/printable';
import { styleOf } from '../terminal/style';
import { UsageError } from '../UsageError';

export const mapFormats = ['text', 'json', 'mermaid'] as const;

interface MapFlags extends AnalysisFlags {
  format: (typeof mapFormats)[number];
  all?: boolean;
}

export async function clusters(folders: string[], flags: MapFlags): Promise<void> {
  const organisation = await scanOrganisation(folders, flags);
  const { repositories, incomplete } = organisation;
  const map = mapClusters(repositories);
  const trespasses = trespassesIn(map, organisation.clusters);
  if (flags.format === 'json') return print(printableJson({ ...map, incomplete, trespasses }));
  for (const { cluster, ...run } of trespasses)
    warn(`protected-cluster: ${describeRun(run)} reaches ${cluster}, which is not open to it`);
  if (flags.format === 'text') return print(clustersText(map, organisation, viewOf(flags)));
  if (map.unplaced.length + incomplete.length > 0) {
    warn('some runs are not in the graph: `--format text` says which, and why');
  }
  return print(clustersGraph(map));
}

export async function impact(name: string, folders: string[], flags: MapFlags): Promise<void> {
  const organisation = await scanOrganisation(folders, flags);
  const { repositories, incomplete } = organisation;
  const map = mapClusters(repositories);
  const cluster = clusterNamed(name, map);
  const order = impactOf(cluster, repositories);
  const possible = possibleUsersOf(cluster, map);
  if (flags.format === 'text') {
    return print(impactText(cluster, order, possible, organisation, viewOf(flags)));
  }
  if (order.cycles.length > 0) {
    warn('some runs wait for each other in a circle, so no order is right for them');
  }
  const { id, kind, scope } = cluster;
  return print(
    flags.format === 'json'
      ? printableJson({
          cluster: { id, name: cluster.name, kind, scope },
          ...order,
          ...possible,
          incomplete,
        })
      : impactGraph(cluster, order),
  );
}

function viewOf({ all }: MapFlags): MapView {
  return { style: styleOf(process.stdout), limit: all ? Infinity : 30 };
}

function clusterNamed(name: string, map: ClusterMap): MappedCluster {
  const found = findClusters(map, name);
  if (found.length === 1) return found[0];
  if (found.length > 1) {
    const choices = found.map(
      each => `${each.id} for ${describeCluster(each, { wholeScope: true })}`,
    );
    throw new UsageError(
      `${found.length} clusters are named ${name}, so give an id in place of the name: ${choices.join(', or ')}`,
    );
  }
  const known = [...new Set(map.clusters.map(cluster => cluster.name))];
  const hint =
    known.length > 0 ? `their clusters are ${shortList(known, 20)}` : 'no cluster has a name';
  throw new UsageError(`these repositories have no cluster named ${name}: ${hint}`);
}
