import {
  destinationWords,
  moments,
  type Moment,
  type Provider,
  type Verdict,
} from '@kube-provider-audit/report';
import { printable } from '../terminal/printable';
import type { Colour } from '../terminal/style';
import { clusterWords, runWords, whyUnnamed } from './runs';
import { paragraph } from './textLayout';
import { placeOf, type View } from './view';
import { count, groupBy, shortList, subjectOf } from './wording';

/** With more providers than this, each gets one line. */
const maxDetailed = 12;

const verdictColours: Record<Verdict, Colour> = {
  deferred: 'red',
  'default-kubeconfig': 'yellow',
  ambient: 'yellow',
  unverified: 'magenta',
  stable: 'green',
};

const whenWords: Record<Moment, string> = {
  'first-plan': 'on the first plan',
  'no-change': 'when nothing has changed',
  'cluster-updated': 'when the cluster is updated',
  'cluster-replaced': 'when the cluster is replaced',
  destroy: 'on a destroy',
};

export function providerLines(providers: readonly Provider[], view: View): string[] {
  if (providers.length === 0) return [];
  const { paint } = view.style;
  const detailed = view.all || providers.length <= maxDetailed;
  const column = providers.reduce((widest, { verdict }) => Math.max(widest, verdict.length), 0);

  const lines = providers.flatMap(provider => {
    const { verdict, version, example, location } = provider;
    const facts = [
      placeOf(location, view),
      `version ${version.value}${version.from === 'assumed' ? ' assumed' : ''}`,
      ...(version.newestKnown
        ? [`newer than this tool knows, judged as ${version.newestKnown}`]
        : []),
      usersOf(provider),
      ...(example ? ['example'] : []),
    ];
    const label = paint(verdictColours[verdict], verdict.padEnd(column));
    const cluster = clusterWords(provider, view);
    const lead = cluster ? `${paint('bold', printable(cluster))}: ` : '';
    const first = `  ${label} ${lead}${printable(subjectOf(provider))} ${paint('dim', printable(`(${facts.join(', ')})`))}`;
    return detailed ? [first, ...details(provider, view)] : [first];
  });
  return [
    paint('bold', 'Providers') + (detailed ? '' : paint('dim', ' (--all shows each connection)')),
    ...lines,
  ];
}

function details(provider: Provider, view: View): string[] {
  const { verdict, reason, connection, outlook } = provider;
  const fields = {
    cluster: connection.cluster,
    unnamed: whyUnnamed(provider, view),
    identity: connection.identity,
    fallback: connection.fallback,
    because: verdict === 'stable' ? undefined : reason,
    outlook: outlookWords(outlook),
    run: shortList(runWords(provider, view), view.all ? Infinity : 3, '; '),
  };
  return Object.entries(fields).flatMap(([label, text]) =>
    text ? paragraph(`    ${label}:`.padEnd(14), printable(text), view.style) : [],
  );
}

/** The exceptions first, then what holds at most moments. */
function outlookWords(outlook: Provider['outlook']): string {
  const where = ([moment]: Moment[]) => destinationWords[outlook[moment]].label.toLowerCase();
  const groups = groupBy(moments, moment => outlook[moment]);
  if (groups.length === 1) return `always ${where(groups[0])}`;
  const usual = groups.reduce((most, each) => (each.length > most.length ? each : most));
  const exceptions = groups
    .filter(same => same !== usual)
    .map(same => `${where(same)} ${same.map(moment => whenWords[moment]).join(' and ')}`);
  return [...exceptions, `otherwise ${where(usual)}`].join('; ');
}

function usersOf({ users, mayBeUsedBy = [] }: Provider): string {
  if (users > 0) return `used by ${count(users, 'block')}`;
  return mayBeUsedBy.length > 0 ? 'handed to a module that is out of reach' : 'unused';
}
