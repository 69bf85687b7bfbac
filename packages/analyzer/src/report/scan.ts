import { declaredResources } from '../graph/declaredResources';
import type { ParsedFile } from '../hcl/ast';
import { decodeText } from '../hcl/decodeText';
import { parseFile } from '../hcl/parseFile';
import { SourceFile } from '../hcl/SourceFile';
import type { Comparison } from '../model';
import { oncePer } from '../oncePer';
import type { AnalyzeOptions } from '../options';
import { resolve } from '../paths';
import { GivenPlan } from '../plans/GivenPlan';
import { withPlannedRoots } from '../plans/plannedRoots';
import { EarlierReading } from '../runs/EarlierReading';
import { RunIndex } from '../runs/RunIndex';
import type { RunContext } from '../runs/runsOf';
import { runsOf } from '../runs/runsOf';
import { runSources } from '../runs/sources';
import { ChangedSettings } from '../settings/ChangedSettings';
import { Settings } from '../settings/Settings';
import type { Snapshot } from '../snapshot';
import { addedWaivers } from '../waivers/addedWaivers';
import { Waivers } from '../waivers/Waivers';
import { exampleFinder } from '../workspace/examples';
import type { FoundRoots } from '../workspace/findRoots';
import { findRoots } from '../workspace/findRoots';
import { loadRoot } from '../workspace/loadRoot';
import type { LikelyCalls } from '../workspace/likelyCalls';
import { likelyCalls } from '../workspace/likelyCalls';
import { ModuleLocator } from '../workspace/ModuleLocator';
import type { Loaded } from '../workspace/Package';
import { Package } from '../workspace/Package';
import { generateStacks } from '../workspace/terragrunt/generateStacks';
import { RepositoryStates } from './RepositoryStates';

/** What all the roots of one scan share. */
export interface Scan extends FoundRoots {
  readonly options: AnalyzeOptions;
  /** The folder that is scanned, from which the report's paths are written. */
  readonly folder: string;
  readonly repository: Package;
  readonly locator: ModuleLocator;
  /** Roots that the repository excludes. They are judged all the same, for the locked rules alone. */
  readonly excludedRoots: ReadonlySet<string>;
  readonly runs: RunIndex;
  readonly readingOfRuns: Pick<EarlierReading, 'mayRestOn'>;
  readonly otherStates: RepositoryStates;
  /** Set for the second look at a root that a comparison of runs concerns. */
  readonly comparison?: Comparison;
  /** It only tries a patch, so nothing is reported of its providers. */
  readonly isRescan?: boolean;
  readonly settings: Settings;
  readonly waivers: Waivers;
  readonly plans: readonly GivenPlan[];
  readonly givenVariableFiles?: readonly Loaded<ParsedFile>[];
}

/** What a scan reads of the whole repository, whichever roots it judges. */
interface Reading {
  readonly repository: Package;
  readonly locator: ModuleLocator;
  readonly earlier: EarlierReading;
  calls?: LikelyCalls;
  runs?: RunIndex;
}

/** Scans of the versions of one repository. */
interface Series {
  readonly readings: Map<Snapshot, Reading>;
  readonly earlier: EarlierReading;
}

const seriesOf = oncePer<object, Series>(() => ({
  readings: new Map(),
  earlier: new EarlierReading(),
}));

function readingOf(snapshot: Snapshot, { resolveModule, series = {} }: AnalyzeOptions): Reading {
  const { readings, earlier } = seriesOf(series);
  if (!readings.has(snapshot)) {
    const [repository, locator] = [new Package(snapshot), new ModuleLocator(resolveModule)];
    generateStacks(repository, locator);
    readings.set(snapshot, { repository, locator, earlier });
  }
  return readings.get(snapshot)!;
}

function settingsOf(
  snapshot: Snapshot,
  { settings, base, baseRuns = [], folder = '.' }: AnalyzeOptions,
): Settings {
  if (!base) return new Settings(snapshot, settings);
  const guarded = baseRuns
    .filter(({ uses }) => uses.some(use => use.cluster ?? use.through ?? use.kubeconfig))
    .map(({ root }) => resolve(folder, root) ?? root);
  return new ChangedSettings(snapshot, settings, base, new Set(guarded));
}

/** Below this, parsing every folder is quick. */
const manyFolders = 200;

/** With `about`, a large repository's other folders are not parsed. */
export function startScan(
  snapshot: Snapshot,
  options: AnalyzeOptions,
  about = options.onlyRoots,
): Scan {
  const settings = settingsOf(snapshot, options);
  const plans = (options.plans ?? []).map(input => new GivenPlan(input, options.now ?? new Date()));
  const reading = readingOf(snapshot, options);
  const { repository, locator } = reading;
  const focus =
    about && repository.folders.length > manyFolders
      ? { folders: about, ...(reading.calls ??= likelyCalls(snapshot, repository)) }
      : undefined;
  const found = findRoots(repository, path => settings.excludes(path), focus);
  const parsedRoots = found.roots.filter(({ folder }) => !found.presumed.has(folder));
  const rootFolders = new Set(found.roots.map(({ folder }) => folder));
  const sources =
    rootFolders.size + found.libraries.length + settings.lockedRules.length > 0 ? runSources : [];
  const declared = (types: readonly string[]) =>
    declaredResources(types, parsedRoots, repository, locator);
  const runs = (reading.runs ??= new RunIndex(
    reading.earlier.sourcesFor(repository, sources),
    { repository, locator, declared },
    rootFolders,
  ));
  locator.vendoredFor = root => runs.vendoredFor(root);
  const mayHideRoots = settings.lockedRules.length > 0 && settings.files.some(file => file.exclude);
  const excluded = mayHideRoots
    ? findRoots(repository, path => settings.organisationExcludes(path), focus).roots.filter(
        ({ folder }) => !rootFolders.has(folder),
      )
    : [];
  // What a pipeline applies is a root, even if it looks like a library.
  const deployed = found.libraries.filter(
    folder => runs.deploys(folder) && !/(^|[/_-])modules?\//.test(folder),
  );
  const roots = withPlannedRoots(
    [...found.roots, ...excluded, ...deployed.map(folder => ({ folder, isUnit: false }))],
    plans,
    repository,
  );
  const scan: Scan = {
    ...found,
    excludedRoots: new Set(excluded.map(({ folder }) => folder)),
    options,
    folder: options.folder ?? '.',
    repository,
    locator,
    roots,
    otherStates: new RepositoryStates(
      roots,
      repository,
      root => runsOf(loadRoot(root, repository, locator), runContextOf(root.folder, scan)),
      options.resolveOutput,
    ),
    libraries: found.libraries.filter(folder => !deployed.includes(folder)),
    runs,
    readingOfRuns: reading.earlier,
    settings,
    waivers: new Waivers(
      settings,
      options.now ?? new Date(),
      options.base && addedWaivers(snapshot, options.base),
    ),
    plans,
    givenVariableFiles: options.varFiles?.length
      ? options.varFiles.map(({ path, content }) => ({
          file: parseFile(new SourceFile(path, decodeText(content))),
        }))
      : undefined,
  };
  return scan;
}

export function runContextOf(folder: string, scan: Scan): RunContext {
  return {
    index: scan.runs,
    locator: scan.locator,
    settings: scan.settings.forRoot(folder),
    givenFiles: scan.givenVariableFiles,
    isExample: () =>
      exampleFinder(
        scan.roots.map(root => root.folder),
        scan.folder,
        scan.repository,
      )(folder),
  };
}
