import type { Verdict } from '@kube-provider-audit/report';
import type { Connection } from '../connections/connection';
import { canBeDecidedBy, isIdle } from '../connections/connection';
import type { Doubt } from '../expressions/provenance';
import { listOfNames, occasionOf } from '../planning/words';

/** How a block that reads the default kubeconfig comes to have no context. */
export function contextLackOf({ variants }: Connection): string {
  return variants.some(({ context, kubeconfig }) => context && kubeconfig?.isDefault)
    ? 'its context can be empty'
    : 'pins no context';
}

function whyDeferred(connection: Connection): string {
  const { generated, writtenElsewhere, causes, unknown, lostOnDestroy } = connection;
  if (writtenElsewhere)
    return `Its kubeconfig is written only by an apply of the unit \`${writtenElsewhere.unit}\`.`;
  if (generated)
    return `Its kubeconfig is written by \`${generated.writer.address}\` in the same run.`;
  if (lostOnDestroy)
    return `\`${lostOnDestroy.argument}\` is unknown on a destroy, which never reads \`${lostOnDestroy.lookup.address}\`.`;
  const names = [...unknown.keys()];
  return `${listOfNames(names)} ${names.length > 1 ? 'are' : 'is'} unknown ${occasionOf(causes)}.`;
}

function whyAmbient(connection: Connection): string {
  if (canBeDecidedBy('empty-host', connection))
    return 'Its host can be empty, and the runner then decides the cluster.';
  const isSometimes = connection.certain.some(
    ({ set, kubeconfig }) => set.host ?? kubeconfig?.path,
  );
  const subject = connection.configuration.block
    ? `${isSometimes ? 'On one branch its' : 'Its'} block names no host and no kubeconfig`
    : 'No block configures it';
  const idle = isIdle(connection) ? ' Nothing calls a cluster through it yet.' : '';
  return `${subject}, so the runner decides the cluster.${idle}`;
}

function whatNamesCluster({ variants }: Connection): string {
  const overruler = variants.find(({ overruledBy }) => overruledBy)?.overruledBy;
  switch (variants[0]?.decidedBy) {
    case 'context':
      return variants[0].set.config_context
        ? 'a pinned context'
        : "a pinned entry of the kubeconfig's clusters";
    case 'kubeconfig':
      return 'a kubeconfig of its own';
    case 'runner':
      return overruler
        ? `the declared runner's \`${overruler}\`, which overrules the block's kubeconfig`
        : 'the declared runner';
    default:
      return 'its host';
  }
}

function describeDoubt({ reason }: Doubt): string {
  return `The source cannot tell: ${reason.replace(/\.$/, '')}.`;
}

export function reasonFor(
  verdict: Verdict,
  connection: Connection,
  faults: readonly Doubt[],
): string {
  switch (verdict) {
    case 'deferred':
      return whyDeferred(connection);
    case 'default-kubeconfig':
      return `It reads the runner's default kubeconfig and ${contextLackOf(connection)}.`;
    case 'ambient':
      return whyAmbient(connection);
    case 'unverified':
      return describeDoubt(connection.doubts[0] ?? faults[0]);
    default:
      if (connection.variants.every(({ decidedBy }) => decidedBy === 'unneeded'))
        return 'It calls no cluster.';
      return `The cluster is named by ${whatNamesCluster(connection)}, and everything is known at plan time.`;
  }
}
