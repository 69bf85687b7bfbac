import type {
  Explanation,
  Finding,
  PlanSummary,
  Provider,
  ProviderType,
  AuthMethod,
  Report,
  Severity,
  Symptom,
  Verdict,
} from '@kube-provider-audit/report';
import type { EntityCluster } from './clusters';

/** How far an entity's audit has come. `not-applicable`: no Terraform, no source location, or opted out. @public */
export type AuditStatus = 'pending' | 'scanned' | 'failed' | 'not-applicable';

/** When a finding was seen, by its fingerprint. Times are ISO 8601. @public */
export interface Sighting {
  firstSeen: string;
  lastSeen: string;
  resolvedAt?: string;
  /** It is from an earlier scan: the last one failed, or could not read the code that it lies in. */
  stale?: boolean;
}

/** What a pipeline derived from a plan. @public */
export interface PlanUpload {
  /** From the repository's top, as is every path here. */
  root: string;
  environment?: string;
  commit: string;
  /** Set for a pull request's plan, which never changes the default branch's card. */
  pullRequest?: string;
  /** The branch that was planned. A plan of another branch than the scanned one changes no card either. */
  branch?: string;
  summary: PlanSummary;
  /** The findings that rest on the plan. */
  findings: Finding[];
  /** The same with no setting of the repository applied, so that the backend can apply its locked rules. */
  unsettled?: Finding[];
}

/** An uploaded plan, as it is shown. @public */
export interface ImportedPlan extends PlanUpload {
  uploadedAt: string;
  /** Its findings are part of the entity's report. */
  counted: boolean;
  /** In the answer to an upload: why it is not counted, as a sentence. */
  notCounted?: string;
}

/** `GET /entities/:kind/:namespace/:name` @public */
export interface EntityAudit {
  status: AuditStatus;
  /** Why the status is `not-applicable`. */
  reason?: 'no-terraform' | 'no-source' | 'opted-out' | 'kind-not-scanned';
  /** The repository's URL, or its folder's name where it is read from disk. */
  repository?: string;
  /** When the report was last known to match the repository. */
  scannedAt?: string;
  commit?: string;
  /** The last scan failed, and `report` is the last good one. */
  stale: boolean;
  error?: string;
  /** A scan that is waiting or under way. */
  scan?: 'queued' | 'running';
  /** In plain words: what a queued scan or a routine check is waiting for, or why there is nothing to scan. */
  note?: string;
  /** The part of the repository's report that belongs to this entity. Paths are from the repository's top. */
  report?: Report;
  /** The repository's top folder on the web, at the scanned commit. Absent for a folder on disk. */
  sourceUrl?: string;
  /** A link to a line at the scanned commit, with `{path}` and `{line}` to fill in. */
  lineUrl?: string;
  /** The same for each remote package of the report, by its id. */
  moduleLineUrls?: Record<string, string>;
  /** By fingerprint. */
  history?: Record<string, Sighting>;
  plans?: ImportedPlan[];
  /** Absent for a caller who may not read the organisation's report. */
  clusters?: EntityCluster[];
}

/** `GET /entities/:kind/:namespace/:name/source?file=`: only for entities read from disk, which have no web page to link to. Constants are masked. @public */
export interface SourceView {
  file: string;
  lines: string[];
}

/** Narrows the organisation's report. Values of one key are alternatives; in a URL the key repeats. @public */
export interface ReportFilter {
  entity?: string[];
  /** Entity references, such as `group:default/payments`. */
  owner?: string[];
  system?: string[];
  rule?: string[];
  severity?: Severity[];
  verdict?: Verdict[];
  provider?: ProviderType[];
  /** A provider version, or its first parts: `2` and `2.31` both match 2.31.0. */
  version?: string[];
  /** Ways of authenticating. */
  auth?: AuthMethod[];
  /** Programs that `exec` runs, such as `aws`. */
  command?: string[];
  /** Only findings by which requests can reach another cluster. */
  wrongCluster?: boolean;
  /** Only findings that were first seen within so many days. */
  newWithinDays?: number;
  group?: string;
  text?: string;
  /** Default: `open`, which leaves out waived and resolved findings. */
  state?: 'open' | 'waived' | 'resolved' | 'all';
  /** Takes in roots in example and test folders. Default: false. */
  examples?: boolean;
}

/** Which page of a list. @public */
export interface Paging {
  offset?: number;
  /** Default 25, at most 200. */
  limit?: number;
}

/** Which page of a list, in which order. @public */
export interface PageRequest<Sort extends string> extends Paging {
  sort?: Sort;
  order?: 'asc' | 'desc';
}

/** One page of a list. @public */
export interface Page<Item> {
  items: Item[];
  total: number;
}

/** Whose a row is. @public */
export interface Ownership {
  /** Absent for a root that no entity's folder holds. */
  entityRef?: string;
  owner?: string;
  system?: string;
  /** The repository's URL, or its folder's name where it is read from disk. */
  repository: string;
}

/** `GET /findings`. The default order, `priority`, goes by severity, and within one puts wrong-cluster risks first. @public */
export interface FindingRow extends Ownership, Sighting {
  finding: Finding;
  /** The verdict of the provider configuration concerned. */
  verdict?: Verdict;
  url?: string;
  /** If it was asked for: the other entities in whose code the finding lies, or from which it quotes. */
  restsOn?: string[];
}
/** The query of `GET /findings`. @public */
export interface FindingFilter extends ReportFilter {
  /** Gives each row its `restsOn`. */
  restsOn?: boolean;
}
/** @public */
export type FindingSort = 'priority' | 'severity' | 'rule' | 'entity' | 'owner' | 'firstSeen';

/** `GET /groups`: findings with one cause, in the order in which to fix them. @public */
export interface FindingGroup {
  group: string;
  findings: number;
  entities: number;
  /** The worst of them. */
  sample: FindingRow;
}

/** `GET /providers` @public */
export interface ProviderRow extends Ownership {
  provider: Provider;
  /** Its repository's last scan failed, so this is from an earlier one. */
  stale?: boolean;
}
/** @public */
export type ProviderSort = 'verdict' | 'entity' | 'owner' | 'provider' | 'version';

/** Open findings, by severity. @public */
export type SeverityCounts = Record<Severity, number>;
/** Provider configurations, by verdict. @public */
export type VerdictCounts = Record<Verdict, number>;

/** `GET /entities`: every entity but those that are `not-applicable`, worst first. @public */
export interface EntityRow extends Ownership {
  entityRef: string;
  status: AuditStatus;
  stale: boolean;
  error?: string;
  scannedAt?: string;
  verdicts: VerdictCounts;
  findings: SeverityCounts;
  wrongCluster: number;
  /** How many diagnostics say that some of its code was not read. Above 0, it is not all clear. */
  diagnostics: number;
  /** How many of its objects another state writes too, in any repository, without a waiver. Absent for none. */
  contested?: number;
  /** Under an owner filter: its findings that the counts leave out, because another team owns their root. */
  ownedElsewhere?: { owner?: string; findings: number }[];
}
/** Narrows `GET /entities` to those that a count of the summary's `coverage` stands for, whether or not they have a finding that fits. @public */
export interface EntityFilter extends ReportFilter {
  status?: ('pending' | 'scanned' | 'failed' | 'unverified')[];
}
/** @public */
export type EntitySort = 'priority' | 'entity' | 'owner' | 'scannedAt';

/** `GET /summary` @public */
export interface Summary {
  /** Entities. `unverified` counts those of `scanned` that have an unverified provider, or code that was not read. */
  coverage: {
    total: number;
    scanned: number;
    pending: number;
    failed: number;
    unverified: number;
    noTerraform: number;
    notScanned: number;
  };
  /** Roots that no entity's folder holds. */
  unownedRoots: number;
  verdicts: VerdictCounts;
  /** Those of `verdicts` that come from before a scan that failed. */
  staleVerdicts: VerdictCounts;
  /** These counts, `rules` and `teams` follow the filter's `state`. */
  findings: SeverityCounts;
  wrongCluster: number;
  waived: number;
  /** How many objects of the selected roots another state writes too, without a waiver. Absent for none. */
  contested?: number;
  /** Under an owner filter: findings of the selected entities whose root another team owns. */
  ownedElsewhere: number;
  rules: { rule: string; findings: number }[];
  /** Worst first. `entities` counts those with a root of the team's, and `failed` the team's own whose last scan failed. */
  teams: {
    owner?: string;
    entities: number;
    failed?: number;
    findings: SeverityCounts;
    wrongCluster: number;
  }[];
  /** Oldest day first. It follows the owner filter only, and is empty for a caller who may not see every entity. */
  trend: { day: string; findings: SeverityCounts; wrongCluster: number }[];
  versions: { provider: ProviderType; version: string; count: number }[];
  authentication: { auth: AuthMethod; command?: string; count: number }[];
  /** Waived findings whose waiver ends within 30 days, soonest first. */
  expiringWaivers: FindingRow[];
  /** What the owner, system and version filters can be set to. */
  facets: { owners: string[]; systems: string[]; versions: string[] };
}

/** `GET /export?format=` @public */
export type ExportFormat = 'csv' | 'json' | 'sarif';

/** The body of `POST /explain`, with either `symptoms` or `log`. @public */
export interface ExplainRequest {
  /** What `readLog` derives from a log. Kinds that the backend does not know are ignored. */
  symptoms?: (Omit<Symptom, 'kind'> & { kind: string })[];
  /** An error or a whole CI log. */
  log?: string;
  filter?: ReportFilter;
}

/** What explains a symptom in one entity. @public */
export interface ExplanationRow extends Ownership {
  explanation: Explanation;
  /** It comes from an earlier scan than the last one. */
  stale?: boolean;
}

/** `POST /explain`, best first. @public */
export interface Explanations {
  items: ExplanationRow[];
  /** There is more, which a narrower filter would show. */
  truncated: boolean;
}
