// A name that may be a secret is in no report, and `scan --base` must still see that it changed.
import type { Cluster, Use } from '../run';

/** A symbol, since JSON leaves those out. */
const withheld = Symbol('withheld name');

type Withholding = Use & { [withheld]?: { name: string; stateChoice: string } };

/**
 * Lets {@link clusterMoves}, in this process, compare the name that a use's source suggests.
 * Two uses that each have a `stateChoice`, and not the same, belong to different states.
 *
 * @public
 */
export function withholdName(use: Use, name: string, stateChoice: string = ''): Use {
  const marked: Withholding = { ...use, [withheld]: { name, stateChoice } };
  return marked;
}

function bareNameOf(use: Withholding): string | undefined {
  return (use.cluster?.name ?? use[withheld]?.name)?.replace(/^.*@|-admin$/g, '');
}

/** The two ends of a move in which a name is withheld. */
export function byWithheldName(before: Use, now: Use): [Cluster, Cluster] | undefined {
  const [from, to] = [before, now].map(bareNameOf);
  if (!from || !to || from === to || !(withheld in before || withheld in now)) return undefined;
  const [old, fresh] = [before, now].map((use: Withholding) => use[withheld]?.stateChoice);
  if (old && fresh && old !== fresh) return undefined;
  const endOf = (use: Withholding, name: string): Cluster =>
    withheld in use ? { kind: 'withheld', name, scope: {} } : use.cluster!;
  return [endOf(before, 'old'), endOf(now, 'new')];
}
