import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { runGit } from './runGit';

export function isCheckout(folder: string): boolean {
  return existsSync(join(folder, '.git'));
}

/** The nearest folder, at or above this one, that is the top of a git work tree. */
export function gitTopOf(folder: string): string | undefined {
  if (isCheckout(folder)) return folder;
  return dirname(folder) === folder ? undefined : gitTopOf(dirname(folder));
}

/** What is checked out. A detached head has no branch. */
export function headOf(top: string): { commit?: string; branch?: string } {
  return {
    commit: runGit(top, ['rev-parse', '--verify', '--quiet', 'HEAD']).text.trim() || undefined,
    branch: runGit(top, ['symbolic-ref', '--quiet', '--short', 'HEAD']).text.trim() || undefined,
  };
}

export function originOf(top: string): string | undefined {
  return runGit(top, ['config', '--get', 'remote.origin.url']).text.trim() || undefined;
}
