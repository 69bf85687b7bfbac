// Where a workspace or an input picks one of several clusters, no name is certain, but each case's is.
import type { Cluster, Use } from '../run';
import { mayBeSameCluster } from './scopes';
import { stageOf } from './stages';

/** The cluster that a provider reaches when some questions about its inputs have these answers. @public */
export interface ClusterCase {
  readonly given: ReadonlyMap<string, string>;
  /** Absent where that case has no name either. */
  readonly cluster?: Cluster;
}

/** A symbol, since JSON leaves those out. */
const cases = Symbol('cases');

type WithCases = Use & { [cases]?: readonly ClusterCase[] };

/** Lets {@link clusterMoves}, in this process, compare a use case by case. @public */
export function withCases(use: Use, all: readonly ClusterCase[]): Use {
  const marked: WithCases = { ...use, [cases]: all };
  return marked;
}

function casesOf(use: WithCases): readonly ClusterCase[] {
  const cluster = use.cluster?.name === undefined ? undefined : use.cluster;
  return use[cases] ?? [{ given: new Map(), cluster }];
}

function canBothHold(a: ClusterCase, b: ClusterCase): boolean {
  return [...a.given].every(([question, answer]) => (b.given.get(question) ?? answer) === answer);
}

/** The two ends of a move in one case, as when a map by workspace gives `dev` the cluster of `prod`. */
export function byCase(
  before: WithCases,
  now: Use,
  isRunAlike: boolean,
): [Cluster, Cluster] | undefined {
  for (const { cluster: from, given } of before[cases] ?? []) {
    const later = casesOf(now).filter(each => canBothHold({ given }, each));
    const isOther = ({ cluster }: ClusterCase) =>
      from && cluster && cluster.kind === from.kind && !mayBeSameCluster(from, cluster);
    if (later.length === 0 || !later.every(isOther)) continue;
    const to = later[0].cluster!;
    // A choice that is taken out may never have been made, and a first pipeline only writes it down.
    const isAsked = later.some(each => [...each.given.keys()].some(key => given.has(key)));
    const [old, fresh] = [from!, to].map(({ name }) => stageOf(name!));
    if (isAsked || (isRunAlike && old && old !== fresh && fresh === 'production'))
      return [from!, to];
  }
  return undefined;
}
