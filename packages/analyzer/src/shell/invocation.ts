import type { Cluster } from '@kube-provider-audit/report';
import type { Doubt, Place } from '../expressions/provenance';
import type { Text } from './text';

/** `-var` and `-var-file`, or the two forms of `-backend-config`. A file's path starts at the root's folder. */
export type Setting = (
  | { readonly kind: 'value'; readonly name: string; readonly value: Text }
  | { readonly kind: 'file'; readonly path: Text }
) & {
  /** It is no flag: a script has put it into the file of this name, which Terraform reads unasked. */
  readonly placedIn?: string;
};

/** A command, earlier in the same job, that put a cluster into a kubeconfig and made it current. */
export interface ClusterSelection {
  /** Without a name where the command's arguments are not known. */
  readonly cluster: Cluster;
  /** Its name when the caller replaces no default. It is only compared. */
  readonly likelyName?: string;
  /** `currentContext` where the file is a copy of the runner's default kubeconfig. */
  readonly context?: string;
  /** Absolute, with `checkoutPath` for the repository. Absent for the default kubeconfig. */
  readonly file?: Text;
  /** Whose default kubeconfig that is. It is only compared. */
  readonly home?: string;
  readonly place: Place;
}

/** A folder that a wrapper fills before `init`, from another repository or from this one. */
export interface VendoredFolder {
  /** From the top of the repository. */
  readonly folder: string;
  /** A module source, or a path from the top of the repository. */
  readonly source: string;
  readonly place: Place;
}

/** One plan or apply, with what the commands before it set up. No precedence is applied yet. */
export interface Invocation {
  readonly tool: 'terraform' | 'tofu' | 'terragrunt';
  /** From the top of the repository. */
  readonly folder: Text;
  /** Where `-chdir` led away from, as a path from `folder`. */
  readonly startedIn?: Text;
  /** The value that chose it among several, such as `prod` for `env/$STAGE.tfvars`. */
  readonly name?: string;
  /** It also runs every Terragrunt unit below `folder`. */
  readonly recursive?: boolean;
  /** Patterns for the units that it leaves out, from the top of the repository. */
  readonly excluded?: readonly string[];
  /** The same for the only units that it runs. */
  readonly included?: readonly string[];
  /** From the command line, in order. */
  readonly variables: readonly Setting[];
  readonly backendSettings: readonly Setting[];
  /** `TF_VAR_`, `TF_CLI_ARGS` and `TF_WORKSPACE` are left in here. */
  readonly environment: ReadonlyMap<string, Text>;
  /** From `workspace select` or `workspace new`. */
  readonly workspace?: Text;
  /** The plan is saved, and applied by a later command. */
  readonly savesPlan?: boolean;
  /** The file of `plan -out`. */
  readonly planOut?: Text;
  /** The file of `apply FILE`, where the plan that wrote it was not seen. */
  readonly planIn?: Text;
  readonly selectedClusters: readonly ClusterSelection[];
  /** The stages in the names of the job's logins, and of its secrets for a cluster, such as `KUBECONFIG_DEV`. */
  readonly stages?: readonly string[];
  readonly vendored: readonly VendoredFolder[];
  /** The lines that say so, from the command outwards. */
  readonly evidence: readonly Place[];
  /** What could not be followed on the way to it. */
  readonly doubts: readonly Doubt[];
}
