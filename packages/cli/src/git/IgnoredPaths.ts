import { join } from 'node:path';
import { folderOf } from '@kube-provider-audit/analyzer';
import { warn } from '../terminal/output';
import { runGit } from './runGit';

const listTracked = ['ls-files', '-z'];
const listIgnored = [...listTracked, '--others', '--ignored', '--exclude-standard', '--directory'];

/**
 * The untracked files and folders that git ignores, by their paths from `top`. To find them git walks
 * every folder, so it is not asked until something untracked turns up. In a fresh clone nothing does.
 */
export class IgnoredPaths {
  private readonly tracked = new Set(['.']);
  private readonly ignored = new Set<string>();
  private readonly notAsked: string[] = [];

  constructor(private readonly top: string) {}

  /** A submodule, or another checkout inside this one, has an index and ignore rules of its own. */
  addCheckout(folder: string): void {
    this.notAsked.push(folder);
    for (const file of this.list(folder, listTracked).paths)
      for (let path = file; !this.tracked.has(path); path = folderOf(path)) this.tracked.add(path);
  }

  has(path: string): boolean {
    if (this.tracked.has(path)) return false;
    for (const folder of this.notAsked.splice(0)) {
      const { paths, failure } = this.list(folder, listIgnored);
      if (failure) warn(`files that git ignores are scanned too, since ${failure}`);
      for (const each of paths) this.ignored.add(each);
    }
    return this.ignored.has(path);
  }

  private list(folder: string, args: string[]): { paths: string[]; failure?: string } {
    const { text, failure } = runGit(join(this.top, folder), args);
    const paths = text.split(/\/?\0/).slice(0, -1);
    return { paths: folder === '.' ? paths : paths.map(path => `${folder}/${path}`), failure };
  }
}
