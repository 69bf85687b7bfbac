import {
  describeCluster,
  describeIdentity,
  describeRun,
  type ClusterMap,
  type ClusterUser,
  type ContestedObject,
  type Impact,
  type MappedCluster,
  type UnplacedRun,
} from '@kube-provider-audit/report';
import { joinBlocks, paragraph } from '../formats/textLayout';
import { count, groupBy, shortList } from '../formats/wording';
import { printable } from '../terminal/printable';
import type { Style } from '../terminal/style';
import type { PossibleUsers } from './possibleUsers';
import type { Organisation } from './scanOrganisation';

export interface MapView {
  style: Style;
  /** How many of a list are shown. */
  limit: number;
}

export function clustersText(map: ClusterMap, organisation: Organisation, view: MapView): string {
  const { clusters, unpinned, unplaced } = map;
  const facts = [
    `${count(clusters.length, 'cluster')} in ${count(organisation.repositories.length, 'repository')}.`,
    unpinned.length > 0 && `${count(unpinned.length, 'run')} unpinned.`,
  ];
  return joinBlocks([
    ...clusters.map(cluster => clusterLines(cluster, view)),
    section(
      'Unpinned: these reach whichever cluster is at hand',
      unpinned.map(run => `${describeRun(run)}: ${run.providers.join(', ')}`),
      view,
    ),
    ...gapsIn(unplaced, organisation, view),
    [view.style.paint('bold', facts.filter(Boolean).join(' '))],
  ]);
}

export function impactText(
  cluster: MappedCluster,
  { steps, cycles }: Impact,
  { namesakes, unknown }: PossibleUsers,
  organisation: Organisation,
  view: MapView,
): string {
  const title = `If ${describeCluster(cluster, { wholeScope: true })} is replaced, apply in this order:`;
  return joinBlocks([
    [
      view.style.paint('bold', printable(title)),
      ...steps.flatMap((runs, index) =>
        field(`  ${index + 1}. `, runs.map(describeRun), { ...view, limit: Infinity }),
      ),
    ],
    section(
      'These wait for each other in a circle, so no order is right for them',
      cycles.map(runs => [...runs, runs[0]].map(describeRun).join(' -> ')),
      view,
    ),
    section(
      'These may use it too, since a kubeconfig context can bear the name of its cluster',
      namesakes.map(describeRun),
      view,
    ),
    ...gapsIn([], organisation, view),
    [
      cluster.madeBy.length === 0 && 'None of these repositories makes the cluster.',
      steps.some(runs => runs.length > 1) && 'The runs of one step can be applied in any order.',
      unknown.length > 0 &&
        `${count(unknown.length, 'more run')} with no known cluster may use it too: \`kube-provider-audit clusters\` lists them.`,
    ].flatMap(hint => hint || []),
  ]);
}

function clusterLines(cluster: MappedCluster, view: MapView): string[] {
  const { madeBy, usedBy, contested } = cluster;
  const makers = madeBy.length > 0 ? madeBy.map(describeRun) : ['none of these repositories'];
  return [
    view.style.paint('bold', printable(describeCluster(cluster, { wholeScope: true }))),
    ...field('  made by:   ', makers, view),
    ...field('  used by:   ', usedBy.map(userWords), view),
    ...field('  contested: ', contested.map(contestWords), view),
  ];
}

function userWords(user: ClusterUser): string {
  const identities = new Set(user.uses.map(({ identity }) => describeIdentity(identity)));
  return `${describeRun(user)}, as ${[...identities].join(' and ')}`;
}

function contestWords({ kind, namespace, name, writers }: ContestedObject): string {
  const runs = shortList([...new Set(writers.map(describeRun))], 5);
  return `${kind} ${namespace ? `${namespace}/` : ''}${name}, written by ${runs}`;
}

/** What the map cannot show. */
function gapsIn(
  unplaced: readonly UnplacedRun[],
  { incomplete }: Organisation,
  view: MapView,
): string[][] {
  const byReason = (runs: readonly UnplacedRun[]) =>
    groupBy(runs, ({ reason }) => reason).map(same => {
      const names = shortList([...new Set(same.map(describeRun))], Math.max(3, view.limit / 10));
      const { reason, candidates } = same[0];
      return `${names}: ${reason}${candidates ? ` It may be ${candidates.join(' or ')}.` : ''}`;
    });
  return [
    section('Not on the map', byReason(unplaced), view),
    section('Not read whole, so they may reach more', byReason(incomplete), view),
  ];
}

function section(title: string, items: readonly string[], view: MapView): string[] {
  return items.length > 0 ? [view.style.paint('bold', title), ...field('  ', items, view)] : [];
}

function field(name: string, items: readonly string[], { style, limit }: MapView): string[] {
  const more = items.length > limit ? [`and ${items.length - limit} more (--all lists them)`] : [];
  const lines = [...items.slice(0, limit).map(printable), ...more];
  return lines.length > 0 ? paragraph(name, lines.join('\n'), style) : [];
}
