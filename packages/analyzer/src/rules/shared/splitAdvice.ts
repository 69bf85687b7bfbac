import type { Connection } from '../../connections/connection';
import { listOfNames } from '../../planning/words';
import type { Model } from '../../model';
import { addressOf } from '../../workspace/moduleTree';
import type { Target } from './targets';
import {
  addressOfTarget,
  applyInTwoSteps,
  commandOf,
  isBoundTo,
  mostTargets,
  targetsOf,
  workloadsOf,
} from './targets';

const mostClusters = 20;

/** What a connection waits for may only stand for a cluster behind it, as a `time_sleep` does. */
function withClusters(first: readonly Target[], { graph }: Model): Target[] {
  const resources = first.flatMap(({ resource }) => resource ?? []).slice(0, mostTargets);
  if (resources.some(each => graph.clusters.has(each))) return [...first];
  const behind = [...graph.clusters]
    .slice(0, mostClusters)
    .filter(cluster => resources.some(each => graph.hasPath(each, cluster)));
  return [...behind.map(resource => ({ resource })), ...first];
}

/** A module that was not read may hold objects of its own, as the EKS module does `aws-auth`. */
function outcomeOfMove({ configuration }: Connection, command: string): string {
  const unread = configuration.possibleUsers.map(addressOf).filter(Boolean);
  return unread.length === 0
    ? 'Both roots should then plan no change.'
    : `${listOfNames(unread)} ${unread.length > 1 ? 'were' : 'was'} not read, and may use this provider too. Look for such objects with \`${command} state list\`, and move them as well; until then, this root still needs the provider.`;
}

/** To move their module would take the cluster along. */
function whatStays(staying: readonly Target[]): string {
  return `The module that makes the cluster also uses this provider, for ${listOfNames(staying.map(addressOfTarget))}, so do not move that module. Take that out of it and write it in the new root; until then, this root still needs the provider.`;
}

/** How to give a cluster's workloads a state of their own, and what to do where that is not possible. */
export function splitAdvice(
  connection: Connection,
  first: readonly Target[],
  model: Model,
): string {
  const command = commandOf(model);
  const kept = withClusters(first, model);
  const staying = workloadsOf(connection).filter(each => isBoundTo(kept, each));
  const workloads = targetsOf(workloadsOf(connection).filter(each => !isBoundTo(kept, each)));
  const sources = listOfNames(kept.map(addressOfTarget));
  const moves = workloads
    .slice(0, mostTargets)
    .map(
      address =>
        `    ${command} state mv -state=old.tfstate -state-out=new.tfstate ${address} ${address}`,
    );
  const more =
    workloads.length > mostTargets
      ? [`    # and ${workloads.length - mostTargets} more, as the finding lists them`]
      : [];
  const steps = [
    ...(model.graph.root.unit
      ? ['With no change pending, move the code and then the state:']
      : [
          "Run this in the root's folder. It writes the new root and the steps that move the state, so that no object is touched:",
          '    kube-provider-audit split . --to NEW_FOLDER',
          'Or by hand, with no change pending, move the code and then the state:',
        ]),
    `    ${command} state pull > old.tfstate`,
    ...moves,
    ...more,
    `    ${command} state push /path/to/new.tfstate  # in the new root`,
    `    ${command} state push old.tfstate  # here`,
  ];
  const hasUnread = connection.configuration.possibleUsers.some(node => node.parent);
  return [
    `Keep ${sources} here, and move what uses \`${connection.configuration.address}\` to a root of its own that looks the cluster up by name or reads this root's outputs.`,
    ...(moves.length > 0 ? steps : []),
    ...(staying.length > 0 ? [whatStays(staying)] : []),
    ...(hasUnread || (moves.length > 0 && staying.length === 0)
      ? [outcomeOfMove(connection, command)]
      : []),
    'If one state must stay, apply in two steps on the first run and whenever a plan shows that change:',
    applyInTwoSteps(first, model, connection),
  ].join('\n');
}
