import type { PlanSummary } from './plan';
import type { Run } from './run';
import type { Unread, UnreadModule } from './unread';

/** Every verdict, in the order in which they are tried: a configuration gets the first that fits. @public */
export const verdicts = [
  'deferred',
  'default-kubeconfig',
  'ambient',
  'unverified',
  'stable',
] as const;
/** Which cluster a provider configuration reaches. @public */
export type Verdict = (typeof verdicts)[number];

/** Every severity, worst first. @public */
export const severities = ['error', 'warning', 'info'] as const;
/** How bad a finding is. @public */
export type Severity = (typeof severities)[number];

/** On which plans a finding bites. @public */
export type When = 'always' | 'on-change' | 'environment';

/** The moments in a cluster's life for which an outlook is given. @public */
export const moments = [
  'first-plan',
  'no-change',
  'cluster-updated',
  'cluster-replaced',
  'destroy',
] as const;
/** A moment in a cluster's life. @public */
export type Moment = (typeof moments)[number];

/** Where a provider's requests go at one moment. @public */
export type Destination = 'intended' | 'fallback' | 'error' | 'no-request' | 'unverified';

/** Every provider that is audited. @public */
export const providerTypes = [
  'kubernetes',
  'helm',
  'kubectl',
  'flux',
  'kustomization',
  'argocd',
] as const;
/** The providers that are audited. @public */
export type ProviderType = (typeof providerTypes)[number];

/** The kind of credential that a provider presents. @public */
export type AuthMethod =
  'exec' | 'token' | 'client-certificate' | 'password' | 'kubeconfig' | 'runner' | 'none';

/** A span of a file. Lines and columns count from 1; the end column is one past the last character. @public */
export interface Location {
  /** From the scanned root, with `/`; or, with `module`, from the top of that module's package. */
  file: string;
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
  /** The `id` of an entry in the report's `modules`. Only trace steps lie in remote modules. */
  module?: string;
}

/** A file of the repository or, with `module`, of a remote module's package. @public */
export type CodeFile = Pick<Location, 'file' | 'module'>;

/** A name that a result shows, and a file outside the root's folder in which some of it is written. Only Backstage's reports have them. @public */
export interface Quote extends CodeFile {
  text: string;
}

/** A version, and how it is known. @public */
export interface Version {
  value: string;
  from: 'lock' | 'constraint' | 'declared' | 'assumed';
  /** Set where `value` is newer than any release that the analyzer knows: the one that it was judged as. */
  newestKnown?: string;
  /** The lock entry or the constraint. */
  location?: Location;
}

/** One provider configuration of a root module. @public */
export interface Provider {
  /** The root module's folder, `.` at the top. */
  root: string;
  /** Set where the root's environments differ. */
  environment?: string;
  /** The names of all the runs that it stands for, as in the report's `runs`. Absent where they have none. */
  environments?: string[];
  /** Such as `provider.kubernetes` or `module.apps.provider.helm.east`. */
  address: string;
  type: ProviderType;
  alias?: string;
  /** The block, else its first user. */
  location: Location;
  verdict: Verdict;
  reason: string;
  /** How many resources and data sources use it; 0 shows as unused. */
  users: number;
  /** The addresses of those users, without instance keys; at most 200. */
  usedBy: string[];
  /** Calls of modules out of reach that are handed it. With any, 0 `users` does not mean unused. */
  mayBeUsedBy?: string[];
  version: Version;
  connection: Connection;
  /** Where its requests go: the worst case among its users, on the declared runner. */
  outlook: Record<Moment, Destination>;
  quotes?: Quote[];
  /** Its root lies in an example or test folder. */
  example?: boolean;
}

/** Which cluster a provider talks to, and as whom. @public */
export interface Connection {
  /** In plain words, as are `identity` and `fallback`. Names stand in backticks. */
  cluster: string;
  identity: string;
  fallback?: string;
  auth: AuthMethod;
  /** The program that `exec` runs. */
  command?: string;
  /** The kubeconfig file that is read, with `${…}` for parts that the source does not give. */
  kubeconfig?: string;
  /** The kubeconfig context that is pinned. */
  context?: string;
  /** Where `cluster` or `identity` lists several environments: what holds in each, for the first 20 that differ. */
  wordings?: { environments: string[]; cluster: string; identity: string }[];
}

/** One step from an argument to the cause of a finding. @public */
export interface TraceStep {
  /** Terraform's own address, without instance keys. */
  address: string;
  location?: Location;
  note: string;
}

/** The lines at fault, with every constant that is not known to be harmless masked. @public */
export interface Snippet {
  startLine: number;
  /** Masking keeps each line's length, so a location's columns still fit. */
  lines: string[];
}

/** One fault. @public */
export interface Finding {
  rule: string;
  severity: Severity;
  when: When;
  /** This configuration's cause and consequence. Plain text; names stand in backticks. */
  message: string;
  root: string;
  /** Set where the root's environments differ. */
  environment?: string;
  /** The names of all the runs that have it, as in the report's `runs`. Absent where they have none. */
  environments?: string[];
  /** The one of those whose values `message` quotes, where it would differ for others. */
  wordedFor?: string;
  /** What it says in those others, for the first 20 that differ. */
  wordings?: { environments: string[]; message: string; advice: string }[];
  /** The address of the provider configuration concerned. */
  provider?: string;
  /** The address of the block at fault. */
  address: string;
  location: Location;
  snippet?: Snippet;
  /** From the argument to the cause. */
  trace: TraceStep[];
  /** Addresses that suffer. */
  affects: string[];
  /** `advice` is plain text, in which an indented line is a command; `patch` is a unified diff. */
  fix: {
    advice: string;
    patch?: string;
    /** It has no patch only because nothing names its cluster: the name of a context would give it one. */
    needsContext?: boolean;
    /** Its remedy is `kube-provider-audit split`, which may still refuse the root. */
    needsSplit?: boolean;
  };
  waiver?: { reason: string; expires?: string };
  /**
   * Of rule, root from the repository's top, address and cause; never of a value or a line number.
   * It is unique in a report: findings that differ only by environment also take that in.
   */
  fingerprint: string;
  /** The fingerprints that it has with other environments beside it. {@link StoredFindings} matches by them. */
  aliases?: string[];
  /** The `id` of each of the report's `unread` that concerns it, and that it was found without. */
  foundDespite?: string[];
  /** The CI systems that run its root, as in a run's `source`. */
  pipelines?: string[];
  /**
   * Equal for findings with one cause: in a shared module, in copies of one file, or in the
   * provider blocks of one root. Groups that match across repositories mean the same text.
   */
  group: string;
  /** Requests can reach a real cluster other than the intended one. */
  wrongCluster?: boolean;
  /** Its root lies in an example or test folder, so by default it counts toward nothing. */
  example?: boolean;
  /** The kinds of error that it causes, where they are not those of its whole rule. */
  symptoms?: string[];
  /** What those errors would quote, such as an object's name or an argument. */
  errorNames?: string[];
  /** It rests on a plan, and not on the source alone. */
  fromPlan?: boolean;
  quotes?: Quote[];
}

/** Something that kept the analyzer from seeing all of the code. @public */
export interface Diagnostic {
  code: string;
  message: string;
  root?: string;
  location?: Location;
}

/** A folder that Terraform is run in. @public */
export interface RootModule {
  path: string;
  /** Every environment that was judged; empty where there is one set of variables. */
  environments: string[];
  /** Absent where nothing in the root is audited. */
  terraform?: Version;
  example?: boolean;
}

/** A package from another repository that a trace passes through. @public */
export interface RemotePackage {
  id: string;
  /** Its top folder on the web, where the host knows it. */
  url?: string;
}

/** What one scan found. @public */
export interface Report {
  schemaVersion: 1;
  roots: RootModule[];
  providers: Provider[];
  /** One for each run, never merged. */
  runs: Run[];
  findings: Finding[];
  diagnostics: Diagnostic[];
  /** What the scan could not read. {@link couldHaveSeen} tells what that may hide. */
  unread?: Unread[];
  /** What to fetch for a fuller scan, the most needed first. */
  unreadModules?: UnreadModule[];
  modules?: RemotePackage[];
  plans?: PlanSummary[];
}
