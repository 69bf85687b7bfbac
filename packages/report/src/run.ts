import type { Location, Quote, Verdict } from './report';

/** A Kubernetes cluster, as far as committed files make it certain. @public */
export interface Cluster {
  /** `eks`, `gke`, `aks`, `kind` and so on; `context` where only a kubeconfig names it; else `unknown`. */
  kind: string;
  name?: string;
  /** What is known of `account`, `project`, `subscription`, `resourceGroup` and `region`; else of its `server`, or the `kubeconfig` of a context that many clusters have. */
  scope: Record<string, string>;
}

/** As whom a provider calls its cluster. It never holds a secret. @public */
export interface Identity {
  /** An {@link AuthMethod}. */
  method: string;
  /** Such as a role's ARN, a profile or a service account. */
  principal?: string;
}

/** A Kubernetes object whose name is certain. @public */
export interface WrittenObject {
  kind: string;
  namespace?: string;
  name: string;
  /** The resource that writes it. */
  address?: string;
  location?: Location;
  /** A waiver or a setting accepts that another state writes it too. */
  waived?: boolean;
}

/** An output of the run that keeps a state. @public */
export interface StateOutput {
  state: string;
  output: string;
}

/** What one provider configuration does in one run. @public */
export interface Use {
  /** Such as `provider.kubernetes`, as in the report's `providers`. */
  provider: string;
  verdict: Verdict;
  cluster?: Cluster;
  /** The other state's output that identifies the cluster. The cluster map resolves it. */
  through?: StateOutput;
  /** The path of the kubeconfig that it reads, where that is not committed and not the default one. `*` is a part that is not known. */
  kubeconfig?: string;
  /** Where the cluster's name or account is not known: the stages, such as `production`, in the names of the secrets, paths and logins that decide it. */
  stages?: string[];
  /** Why the cluster has no name, and the setting that would supply it, in plain words. */
  unnamed?: string;
  identity: Identity;
  writes: WrittenObject[];
  /** The other resources that use it, and the calls of unread modules that may. */
  otherUsers?: string[];
  /** No resource or data source uses it in this run. */
  unused?: boolean;
}

/**
 * One way in which a root is really applied. `jobs`, `partialState` and a use's `stages` and `otherUsers`
 * serve to find moves, and Backstage's routes leave them out.
 *
 * @public
 */
export interface Run {
  root: string;
  environment?: string;
  workspace?: string;
  /** The tool that runs it, such as "GitHub Actions". */
  source?: string;
  /** The jobs or targets that start it, each as `FILE#NAME`. */
  jobs?: string[];
  /** The pipeline, wrapper or settings lines; none for a run of the defaults. */
  evidence: Location[];
  /** The state that it keeps, in a form that is equal for all who name it, such as `s3://bucket/key`. */
  state?: string;
  /** In place of `state`, a hash of those parts of its location that are known. */
  partialState?: string;
  /** The states that it reads. */
  reads: string[];
  makes: Cluster[];
  /** Its outputs that identify a cluster, or pass on another state's output. */
  outputs?: Record<string, { cluster?: Cluster; through?: StateOutput }>;
  uses: Use[];
  quotes?: Quote[];
  /** Its root lies in an example or test folder. */
  example?: boolean;
}

/** `prod/run-2 (destroy)` is the same run whatever its job is called. @public */
export function withoutHint(name: string): string {
  return name.replace(/(?<=(^|\/)run-\d+) \([^/]*\)/, '');
}
