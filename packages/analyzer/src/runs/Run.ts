import type { Doubt, Place, StackReference } from '../expressions/provenance';
import type { Value } from '../expressions/value';
import type { Attribute } from '../hcl/ast';
import type { Runner } from '../settings/types';
import type { CodeEdit } from '../shell/codeEdits';
import type { ClusterSelection, Invocation } from '../shell/invocation';
import type { Root } from '../workspace/loadRoot';
import type { Passed } from '../workspace/passed';

/** What a run says of one input variable. With nothing here, it is left to its default. */
export interface Input {
  /** The value that wins: an argument in a variable file, or a flag or an environment variable. */
  readonly given?: Attribute | Passed;
  /** A variable file that is not committed, and that may set it later. */
  readonly unseenFile?: Passed;
  /** An encrypted variable file that may set it. */
  readonly encrypted?: Doubt;
  /** Something that was not read, and that may give it another value. */
  readonly doubt?: Doubt;
  /** Something that was not read might give it another value, though nothing points to that. */
  readonly isAssumed?: boolean;
}

/** One way in which a root is really applied, with precedence applied. Unknown is never empty. */
export interface Run {
  /** As this run has it: a Terragrunt unit can read the run's environment. */
  readonly root: Root;
  /** Runs of one root that share a name differ in nothing that Terraform is given. */
  readonly name?: string;
  /** The environment that it belongs to: `prod`, for `prod/eu` and for `prod` itself. */
  readonly family?: string;
  /** The tool that says so, such as "GitHub Actions". Absent for a run of the defaults or of a layout. */
  readonly source?: string;
  /** The jobs or targets that start it, each with its file. */
  readonly jobs: readonly string[];
  readonly evidence: readonly Place[];
  input(name: string): Input;
  /** The environment variables that are known to be set. Others may be. */
  readonly environment: ReadonlyMap<string, Passed>;
  /** `path.cwd`, as a path from the root's folder. Absent where it is not known. */
  readonly startedIn?: string;
  /** The value of `terraform.workspace`. */
  readonly workspace: Value;
  /** The workspace's name, where one is chosen and may be shown. */
  readonly workspaceName?: string;
  /** What `-backend-config` puts over the backend block. The key `*` stands for a file that was not read. */
  readonly backendSettings: ReadonlyMap<string, Passed>;
  readonly selectedClusters: readonly ClusterSelection[];
  /** As {@link Invocation.stages}. */
  readonly stages?: readonly string[];
  readonly codeEdits: readonly CodeEdit[];
  /** What its service calls it. */
  readonly stack?: string;
  /** The runs that its service starts first. */
  readonly dependsOn: readonly StackReference[];
  readonly runner: Runner;
  readonly tool?: Invocation['tool'];
  readonly terraformVersion?: string;
  readonly savesPlan: boolean;
  /** The environment of the later job that applies its saved plan. `environment` is the planner's. */
  readonly applierEnvironment?: ReadonlyMap<string, Passed>;
  /** Its variable files that could not be read or parsed. */
  readonly faults: readonly Doubt[];
  /** What else was not read, and puts in doubt only the values that it may change. */
  readonly doubts: readonly Doubt[];
  /** The paths of its variable files and backend files. */
  readonly files: readonly string[];
}
