import { Forerunners } from './clusters/Forerunners';
import { mayBeSameCluster, namedIn } from './clusters/scopes';
import { stageOf } from './clusters/stages';
import { unnamedMove } from './clusters/unnamedMoves';
import type { Cluster, Run, Use, WrittenObject } from './run';

/** A provider that reaches another cluster than before. @public */
export interface ClusterMove {
  root: string;
  environment?: string;
  provider: string;
  from: Cluster;
  /** Absent where it now reaches whichever cluster is at hand. */
  to?: Cluster;
  /** The run, by its environment or its root, whose state this one now keeps. `from` is that run's cluster. */
  stateOf?: string;
  /** It has a new state too, and counts only because it now reaches the cluster of production. */
  newState?: boolean;
}

const objectOf = ({ kind, namespace, name }: WrittenObject) =>
  JSON.stringify([kind, namespace, name]);

/** As {@link mayBeSameCluster}, and also true of a context that is called after the cluster. @public */
export function isSameOrItsContext(a: Cluster, b: Cluster): boolean {
  const [context, other] = a.kind === 'context' ? [a, b] : [b, a];
  if (context.kind === 'context' && other.kind !== 'context')
    return [context.name, context.name?.replace(/^.*@|-admin$/g, '')].includes(other.name);
  return mayBeSameCluster(a, b);
}

/** Kubeconfig files are compared on their own, so that one may be put into another folder. */
function inAnyFile({ scope: { kubeconfig: _, ...scope }, ...cluster }: Cluster): Cluster {
  return { ...cluster, scope };
}

/** People call a context after its cluster, but often leave a part out, as in `dev` for `shop-dev`. */
function isShortFor(context: Cluster, cluster: Cluster): boolean {
  if (context.kind !== 'context' || cluster.kind === 'context') return false;
  const [short, long] = [context, cluster].map(({ name = '' }) => name.split(/[^\p{L}\d]+/u));
  return (
    short.every(word => long.includes(word)) && stageOf(context.name!) === stageOf(cluster.name!)
  );
}

/** Nothing tells an address from the name that a refactoring puts in its place. */
function mayBeUnmoved(a: Cluster, b: Cluster): boolean {
  return (
    (a.kind === 'unknown') !== (b.kind === 'unknown') ||
    isSameOrItsContext(inAnyFile(a), b) ||
    isShortFor(a, b) ||
    isShortFor(b, a)
  );
}

function isUnpinned({ verdict }: Use): boolean {
  return verdict === 'default-kubeconfig' || verdict === 'ambient';
}

function inUse({ uses }: Run): Use[] {
  return uses.filter(({ unused }) => !unused);
}

function addressesIn({ writes, otherUsers = [] }: Use): string[] {
  return [...writes.flatMap(({ address }) => address ?? []), ...otherUsers];
}

/** A resource takes its object along when it is given another provider, or moves to a module with one. */
function giversTo(use: Use, run: Run, earlier: readonly Use[]): Use[] {
  const addresses = new Set(addressesIn(use));
  const objects = new Set(use.writes.map(objectOf));
  // One module may write objects of the same names to several clusters.
  const isStillWritten = (object: WrittenObject, giver: Use) =>
    run.uses.some(
      each =>
        namedIn([each]).some(now => namedIn([giver]).some(old => mayBeUnmoved(old, now))) &&
        each.writes.some(other => objectOf(other) === objectOf(object)),
    );
  const had = new Set(
    earlier.flatMap(each => (each.provider === use.provider ? addressesIn(each) : [])),
  );
  return earlier.filter(each => {
    if (each.provider === use.provider) return false;
    const left = run.uses.filter(({ provider }) => provider === each.provider);
    // A module that was not read may be handed several providers.
    const kept = new Set(left.flatMap(addressesIn));
    const isHandedOver = (address: string) =>
      addresses.has(address) && !kept.has(address) && !had.has(address);
    const isTaken = (object: WrittenObject) =>
      objects.has(objectOf(object)) && !isStillWritten(object, each);
    return addressesIn(each).some(isHandedOver) || (left.length === 0 && each.writes.some(isTaken));
  });
}

function moveOf(
  use: Use,
  run: Run,
  earlier: readonly Use[],
  givers: readonly Use[],
): Pick<ClusterMove, 'from' | 'to'> | undefined {
  const own = earlier.filter(each => each.provider === use.provider);
  const [to] = namedIn([use]);
  if (!to) {
    const wasPinned = [...own, ...givers].filter(each => !isUnpinned(each) || !use.cluster);
    const [from] = isUnpinned(use) ? namedIn(wasPinned) : [];
    return from && { from };
  }
  // A block with several instances may gain a cluster, and lose none.
  const reached = namedIn(run.uses.filter(each => each.provider === use.provider));
  const isNew = !namedIn(own).some(each => mayBeUnmoved(each, to));
  const from = namedIn([...(isNew ? own : []), ...givers]).find(
    each => !reached.some(now => mayBeUnmoved(each, now)),
  );
  return from && { from, to };
}

/**
 * Compares the `runs` of two reports of one repository. A run is the earlier one of its folder and
 * environment unless its state differs, and else the one that kept its state.
 *
 * @public
 */
export function clusterMoves(before: readonly Run[], after: readonly Run[]): ClusterMove[] {
  const forerunners = new Forerunners(before, after);
  const moves = after.flatMap(run => {
    const { root, environment } = run;
    const moveFrom = (runs: readonly Run[], use: Use) => {
      const earlier = runs.flatMap(inUse);
      const givers = giversTo(use, run, earlier);
      const unnamedFrom = (isFrom: (each: Use) => boolean) =>
        runs.flatMap(old =>
          inUse(old)
            .filter(isFrom)
            .map(each => unnamedMove([each, old], [use, run], forerunners.isRenamed)),
        );
      const own = unnamedFrom(({ provider }) => provider === use.provider);
      const move =
        moveOf(use, run, earlier, givers) ??
        (own.every(Boolean) ? own[0] : undefined) ??
        unnamedFrom(each => givers.includes(each)).find(Boolean);
      return move && { ...move, ...forerunners.handoverTo(run, runs[0]) };
    };
    const candidates = forerunners.of(run);
    return inUse(run).flatMap(use => {
      const move = candidates.map(runs => moveFrom(runs, use)).find(Boolean);
      const where = { root, ...(environment !== undefined && { environment }) };
      return move ? { ...where, provider: use.provider, ...move } : [];
    });
  });
  return [...new Map(moves.map(move => [JSON.stringify(move), move])).values()];
}
