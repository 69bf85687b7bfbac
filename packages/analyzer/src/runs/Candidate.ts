import type { Doubt, Place } from '../expressions/provenance';
import type { ParsedFile } from '../hcl/ast';
import type { RunnerSettings } from '../settings/types';
import { textOf } from '../shell/text';
import type { Loaded } from '../workspace/Package';
import type { SeenRun, SourceKind } from './RunSource';
import { asName } from './values';

/** A run that some source saw of one root, before precedence is applied. */
export interface Candidate extends SeenRun {
  readonly kind: SourceKind;
  readonly source?: string;
  /** Variable files that the host hands over, after all others. */
  readonly givenFiles?: readonly Loaded<ParsedFile>[];
  /** The later job that applies its saved plan. */
  readonly applier?: SeenRun;
  /** Set where it stands for the runs of several jobs. */
  readonly jobs?: readonly string[];
  /** What the settings declare for this run alone. */
  readonly declaredRunner?: RunnerSettings;
  readonly declaredAt?: Place;
}

/** Something that may run a root in a way that we could not follow. */
export interface RunDoubt {
  readonly doubt: Doubt;
  /** The variables that it may set: any, those that no file or flag sets, those that nothing sets, or those named. */
  readonly variables: 'any' | 'unset' | 'defaults' | ReadonlySet<string>;
  /** Nothing says that it sets them, so it costs a cluster its name, but no provider its verdict. */
  readonly isSlight?: boolean;
  /** It passes a variable file. For a root that has some, that is most likely one of them. */
  readonly isForBareRoots?: boolean;
}

/** A plain `terraform apply` in the folder. */
export function plainRunIn(folder: string): Candidate {
  return {
    kind: 'layout',
    tool: 'terraform',
    folder: textOf(folder),
    variables: [],
    backendSettings: [],
    environment: new Map(),
    selectedClusters: [],
    vendored: [],
    evidence: [],
    doubts: [],
  };
}

/** The jobs or targets that start the run, each with its file. */
export function jobsOf({ jobs, startedBy, evidence }: Candidate): readonly string[] {
  const file = evidence.at(-1)?.source;
  const name = asName(startedBy?.replace(/[:/]/g, ' '));
  return jobs ?? (name && file && !file.module ? [`${file.path}#${name}`] : []);
}

/** A file that does not parse or passes a limit, unlike one that merely lies elsewhere. */
export function isBroken({ code }: Doubt): boolean {
  return /syntax|invalid|cycle|limit|too-/.test(code);
}

/** A part of a pipeline that is out of reach, and that its other parts beat. */
export const unreadDefaults = 'pipeline-defaults-unknown';

/** What a doubt on the way to a run means for that run's variables. */
export function doubtOnRun(doubt: Doubt): RunDoubt {
  if (isBroken(doubt)) return { doubt, variables: 'any' };
  return { doubt, variables: doubt.code === unreadDefaults ? 'defaults' : 'unset', isSlight: true };
}
