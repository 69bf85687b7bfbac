import { statSync } from 'node:fs';
import { basename, dirname, join, posix } from 'node:path';
import type { Snapshot } from '@kube-provider-audit/analyzer';
import { readFolder } from '@kube-provider-audit/folder';
import { fileError } from '../files/fileError';
import { holds, pathFrom, realPathOf } from '../files/paths';
import { gitTopOf } from '../git/checkout';
import { IgnoredPaths } from '../git/IgnoredPaths';
import { UsageError } from '../UsageError';

/** What the paths on the command line stand for. */
export interface Target {
  /** The snapshot's top on disk: the git top level, else the folder that holds all of the paths. */
  top: string;
  snapshot: Snapshot;
  /** The folder, in the snapshot, from which the report's paths start. */
  folder: string;
  /** Set for files or several paths: only the roots that read one of these are judged. */
  onlyFiles?: string[];
  /** Some path is a file, as when a commit hook names what was edited. */
  namesFiles?: boolean;
}

interface Named {
  path: string;
  isFolder: boolean;
}

/** `isKept` is asked of each path on disk that git ignores. */
export function openTarget(paths: readonly string[], isKept?: (path: string) => boolean): Target {
  const named = (paths.length > 0 ? paths : ['.']).map(locate);
  const common = named
    .map(({ path, isFolder }) => (isFolder ? path : dirname(path)))
    .reduce(commonFolder);
  const gitTop = gitTopOf(common);
  const top = gitTop ?? common;
  const wanted = named.map(({ path }) => pathFrom(top, path));

  // What the user names is scanned, ignored or not.
  const kept = new Set(wanted.flatMap(withFoldersAbove));
  const snapshot = list(top, path => kept.has(path) || (isKept?.(join(top, path)) ?? false));
  const hidden = wanted.find(path => /(^|\/)\.(git|terraform|terragrunt-cache)(\/|$)/.test(path));
  if (hidden) throw new UsageError(`${hidden} lies in a tool's own folder, which is never scanned`);

  if (named.length === 1 && named[0].isFolder) return { top, snapshot, folder: wanted[0] };
  const selected = new Set(wanted);
  const onlyFiles = snapshot.files.filter(file =>
    withFoldersAbove(file).some(path => selected.has(path)),
  );
  return { top, snapshot, folder: '.', onlyFiles, namesFiles: named.some(each => !each.isFolder) };
}

/** Where a path of the report lies on disk. */
export function pathOnDisk({ top, folder }: Target, file: string): string {
  return join(top, folder, file);
}

/** A path of the report as the user can open it: from the current folder, if the scan lies near. */
export function shownPaths(target: Target): (file: string) => string {
  const here = process.cwd();
  const near = holds(here, target.top) || holds(target.top, here);
  return file => (near ? pathFrom(here, pathOnDisk(target, file)) : pathOnDisk(target, file));
}

function locate(given: string): Named {
  const real = realPathOf(given);
  if (statSync(real).isDirectory()) return { path: real, isFolder: true };
  // A link to a file belongs to the module in which the link lies.
  return { path: join(realPathOf(dirname(given)), basename(given)), isFolder: false };
}

function commonFolder(folder: string, other: string): string {
  if (holds(folder, other)) return folder;
  if (dirname(folder) === folder) throw new UsageError('the paths must lie on one drive');
  return commonFolder(dirname(folder), other);
}

function withFoldersAbove(path: string): string[] {
  return path === '.' ? [path] : [path, ...withFoldersAbove(posix.dirname(path))];
}

function list(top: string, isKept: (path: string) => boolean): Snapshot {
  const ignored = new IgnoredPaths(top);
  try {
    return readFolder(top, {
      onCheckout: folder => ignored.addCheckout(folder),
      ignore: path => ignored.has(path) && !isKept(path),
    });
  } catch (error) {
    throw fileError('read', top, error);
  }
}
