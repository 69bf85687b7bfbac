import type { Cluster, ClusterCase, StateOutput } from '@kube-provider-audit/report';
import { mayBeSameCluster } from '@kube-provider-audit/report';
import { always, together } from '../expressions/alternatives';
import type { Doubt } from '../expressions/provenance';
import type { Assumptions } from '../expressions/value';

/** What keeps a name from being certain. */
export type Gap =
  | { readonly kind: 'doubt'; readonly doubt?: Doubt }
  /** Given at run time; or replaced by a default, if `assumed`, or by a mock. */
  | {
      readonly kind: 'input' | 'assumed' | 'mock';
      readonly label: string;
      /** The name of the root's variable that takes it. */
      readonly variable?: string;
    }
  /** Made or read by a resource or data source. */
  | { readonly kind: 'computed'; readonly address: string }
  /** `behind` is what keeps the run that gives the output from naming the cluster. */
  | { readonly kind: 'state'; readonly through?: StateOutput; readonly behind?: Gap }
  | {
      readonly kind:
        | 'secret'
        | 'placeholder'
        | 'several'
        | 'imported'
        | 'unset'
        | 'address'
        | 'kubeconfig'
        | 'missing-context'
        | 'selection'
        | 'runner'
        | 'unpinned';
    };

/** The cluster that something leads to, as far as committed files make it certain. */
export interface Target {
  /** Without a name, it holds what else is known. */
  readonly cluster?: Cluster;
  /** The other state's output that gives the name, or would. */
  readonly through?: StateOutput;
  /** The path of the kubeconfig that leads to it, where that is not committed. */
  readonly kubeconfig?: string;
  /** Set unless the cluster has a name. */
  readonly gap?: Gap;
  /** The name that the source suggests, where it may not be claimed. It can be a secret, so it is only compared. */
  readonly likelyName?: string;
  /** Set where inputs that the source does not give pick among alternatives. */
  readonly cases?: readonly ClusterCase[];
}

export function nameOf(target: Target | undefined): string | undefined {
  return target?.cluster?.name;
}

export function withoutName({ cluster, likelyName }: Target, gap: Gap): Target {
  return { gap, likelyName: cluster?.name ?? likelyName };
}

function agree(a: Target, b: Target): boolean {
  return (
    (nameOf(a) !== undefined ||
      (a.kubeconfig === b.kubeconfig &&
        a.through?.state === b.through?.state &&
        a.through?.output === b.through?.output)) &&
    (a.cluster && b.cluster ? mayBeSameCluster(a.cluster, b.cluster) : a.cluster === b.cluster)
  );
}

/** What all of several alternatives say. */
export function commonTarget(targets: readonly Target[]): Target {
  const [first] = targets;
  if (targets.length <= 1) return first ?? { gap: { kind: 'unset' } };
  if (!targets.every(each => agree(first, each))) {
    const unnamed = targets.find(each => each.gap && !each.through);
    return { gap: unnamed?.gap ?? { kind: 'several' } };
  }
  if (!first.cluster) return first;
  const scope = Object.entries(first.cluster.scope).filter(([key, value]) =>
    targets.every(each => each.cluster!.scope[key] === value),
  );
  return { ...first, cluster: { ...first.cluster, scope: Object.fromEntries(scope) } };
}

/** The same, with the cluster of each alternative by what it assumes. */
export function targetAmong(options: readonly { given: Assumptions; target: Target }[]): Target {
  const common = commonTarget(options.map(({ target }) => target));
  if (options.every(({ given }) => given.size === 0) && options.length <= 1) return common;
  const cases = options.flatMap(({ given, target }) => {
    const cluster = nameOf(target) === undefined ? undefined : target.cluster;
    return (target.cases ?? [{ given: always, cluster }]).flatMap(inner => {
      const both = together(given, inner.given);
      return both ? { ...inner, given: both } : [];
    });
  });
  return { ...common, cases };
}
