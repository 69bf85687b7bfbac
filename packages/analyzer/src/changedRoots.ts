import type { AnalyzeOptions } from './options';
import { rootsAndLibrariesOf, rootsOpening, rootsReadingOutputs } from './report/indirectRoots';
import type { Scan } from './report/scan';
import { startScan } from './report/scan';
import { foldersAbout, touchedRoots } from './report/touchedRoots';
import { withoutPlaces } from './runs/withoutPlaces';
import type { Snapshot } from './snapshot';
import type { RootFolder } from './workspace/findRoots';

/**
 * One version of a repository.
 *
 * @public
 */
export interface RepositoryVersion {
  readonly snapshot: Snapshot;
  readonly options: AnalyzeOptions;
}

/**
 * The roots that a change to these files concerns. Besides those of {@link rootsTouchedBy}, it finds
 * those that read one by a computed path, and those that a pipeline or a wrapper now runs in another
 * way, since a value need not lead back to its file.
 *
 * @public
 */
export function changedRoots(
  files: readonly string[],
  before: RepositoryVersion,
  now: RepositoryVersion,
): {
  roots: string[];
  /** One of them gives other outputs than before, which any other root may read. */
  outputsDiffer: boolean;
} {
  const [old, fresh] = [before, now].map(({ snapshot, options }) =>
    startScan(snapshot, { ...options, plans: [] }, foldersAbout(files)),
  );
  const roots = new Set([
    ...rootsReading(files, fresh),
    ...touchedRoots(files, old, rootsAndLibrariesOf(old)),
    ...rootsRunOtherwise(old, fresh),
  ]);
  // What still exists is read in both versions or in neither, unless the root is touched anyway.
  const removed = files.filter(file => !fresh.repository.has(file));
  for (const root of rootsOpening(removed, othersThan(roots, old), old)) roots.add(root);
  const outputsDiffer =
    fresh.roots.some(({ folder }) => !roots.has(folder)) &&
    [...roots].some(root => differ(old, fresh, scan => scan.otherStates.offeredBy(root)));
  const isRoot = ({ roots: all }: Scan, root: string) => all.some(({ folder }) => folder === root);
  return {
    roots: [...roots].filter(root => isRoot(old, root) || isRoot(fresh, root)),
    outputsDiffer,
  };
}

/**
 * The roots that an edit of these files may concern, where the version before it is not at hand.
 * Besides those of {@link rootsTouchedBy}, it finds those that get a value from one of the files
 * through a link, a computed path, a script or another root's output.
 *
 * @public
 */
export function rootsAffectedBy(
  given: readonly string[],
  { snapshot, options }: RepositoryVersion,
): string[] {
  const named = new Set(given);
  const links = [...(snapshot.linkTargets ?? [])].filter(([, target]) => named.has(target));
  const files = [...given, ...links.map(([link]) => link)];
  const own = { ...options, plans: [], series: options.series ?? {} };
  const scan = startScan(snapshot, own, foldersAbout(files));
  const roots = new Set(rootsReading(files, scan));
  const read = new Set(files.filter(file => scan.readingOfRuns.mayRestOn(file, scan.repository)));
  if (read.size > 0 && othersThan(roots, scan).length > 0) {
    const blind = startScan(unreadable(read, snapshot), own, foldersAbout(files));
    for (const root of rootsRunOtherwise(blind, scan)) roots.add(root);
  }
  for (const root of rootsReadingOutputs(roots, scan)) roots.add(root);
  return scan.roots.map(({ folder }) => folder).filter(folder => roots.has(folder));
}

function othersThan(roots: ReadonlySet<string>, scan: Scan): RootFolder[] {
  return rootsAndLibrariesOf(scan).filter(({ folder }) => !roots.has(folder));
}

function rootsReading(files: readonly string[], scan: Scan): string[] {
  const touched = touchedRoots(files, scan, rootsAndLibrariesOf(scan));
  return [...touched, ...rootsOpening(files, othersThan(touched, scan), scan)];
}

function differ(one: Scan, other: Scan, facts: (scan: Scan) => unknown): boolean {
  return withoutPlaces(facts(one)) !== withoutPlaces(facts(other));
}

function rootsRunOtherwise(old: Scan, fresh: Scan): string[] {
  return fresh.roots
    .filter(root => differ(old, fresh, ({ runs }) => runs.runsOf(root)))
    .map(({ folder }) => folder);
}

/** A value need not lead back to its file, but it is unknown without that file. */
function unreadable(files: ReadonlySet<string>, snapshot: Snapshot): Snapshot {
  return {
    ...snapshot,
    read(path, maxBytes) {
      if (files.has(path)) throw new Error('it is left out');
      return snapshot.read(path, maxBytes);
    },
  };
}
