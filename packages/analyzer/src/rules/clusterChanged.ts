import type { ClusterMove } from '@kube-provider-audit/report';
import { showCluster } from '../wording/clusters';
import type { Rule } from './rule';
import { atProvider, eachConnection } from './rule';
import { usersIn } from './shared/consequences';
import { traceToCluster } from './shared/clusters';

function messageOf({ provider, from, to, stateOf, newState }: ClusterMove, users: string): string {
  const before = showCluster(from, to);
  const now = to ? showCluster(to, from) : 'whichever cluster is at hand';
  const isByStage = [from.kind, to?.kind].includes('stage');
  const basis = isByStage ? 'That goes by the names of its secrets, paths and logins. ' : '';
  const harm = `${basis}The next apply makes the objects of ${users} again there, and leaves the old ones behind with nothing to manage them.`;
  if (stateOf !== undefined)
    return `This run now keeps the state of \`${stateOf}\`, whose objects are in ${before}, but \`${provider}\` reaches ${now}. ${harm}`;
  const how = newState ? ", which is production's, with a new state" : ' with the same state';
  return `\`${provider}\` reached ${before} before this change, and now reaches ${now}${how}. ${harm}`;
}

export const clusterChanged: Rule = {
  id: 'cluster-changed',
  severity: 'error',
  when: 'always',
  check: eachConnection((connection, { comparison, run }) => {
    const { address } = connection.configuration;
    const move = comparison?.moves.find(
      each => each.provider === address && each.environment === run.name,
    );
    if (!move) return undefined;
    const { from, to } = move;
    return {
      ...atProvider(connection),
      cause: `${from.name} -> ${to?.name ?? ''}`,
      wrongCluster: true,
      message: messageOf(move, usersIn(connection)),
      trace: traceToCluster(connection),
      advice: `If the move is not meant, undo it. If it is, remove the objects from the old cluster first${move.newState ? '' : ' or give the new one a state of its own'}, and waive this finding in the same change.`,
    };
  }),
};
