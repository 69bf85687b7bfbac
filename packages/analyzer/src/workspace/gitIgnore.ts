import ignore from 'ignore';
import type { SourceFile } from '../hcl/SourceFile';
import { oncePer } from '../oncePer';
import { folderOf, foldersUpFrom, pathIn, relativeTo } from '../paths';
import type { Package } from './Package';

/** A pattern with many stars can take very long to match. */
const rulesIn = oncePer(({ text }: SourceFile) =>
  ignore({ ignorecase: false, allowRelativePaths: true }).add(
    text.split(/\r?\n/).filter(line => line.split(/\*+/).length <= 4),
  ),
);

/** Whether git would leave the file out, so that each checkout may have one of its own. */
export function isGitIgnored(path: string, repository: Package): boolean {
  for (const folder of foldersUpFrom(folderOf(path))) {
    const list = pathIn(folder, '.gitignore');
    const file = repository.has(list) ? repository.text(list).file : undefined;
    const verdict = file && rulesIn(file).test(relativeTo(folder, path));
    if (verdict?.ignored || verdict?.unignored) return verdict.ignored;
  }
  return false;
}
