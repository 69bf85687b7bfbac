import { isConfigurationFile, isHclFile, unitFileName } from '../fileKinds';
import { groupBy } from '../groupBy';
import { folderOf, nameOf, resolve } from '../paths';
import type { Package } from '../workspace/Package';

/** What a variable or a pattern fills in. One that holds a path of its own is searched like any text. */
const gap = /\$\{(?!path\.)[^{}/]{0,200}\}|%[sv]|\*+/g;
const path = /(\$\{path\.(module|root)\})?[\w./*-]+/g;

/** A `*` may stand for anything. */
function fits(pattern: string, name: string): boolean {
  const pieces = pattern.split('*');
  return pieces.length === 1
    ? pattern === name
    : name.startsWith(pieces[0]) && name.endsWith(pieces.at(-1)!);
}

/** Whether a path whose name has a gap may be that of one of the files. */
function mayFit(written: string, files: readonly string[]): boolean {
  // The files below a module count for it anyway.
  if (written.startsWith('${') && !written.includes('..')) return false;
  const [name, folder = '*'] = written.split('/').reverse();
  const isOfAnyFolder = /^(\*|\.{0,2})$/.test(folder);
  if (isOfAnyFolder && !/\.\w+$/.test(name)) return false;
  return files.some(
    file => fits(name, nameOf(file)) && (isOfAnyFolder || fits(folder, nameOf(folderOf(file)))),
  );
}

/** Many modules have a `values.yaml` of their own, so the folders that a path spells out must fit too. */
function mayLeadTo(file: string, written: string, own: string): boolean {
  if (written.startsWith('${path.module}/') && !written.includes('*') && isConfigurationFile(own))
    return resolve(folderOf(own), written.replace('${path.module}', '.')) === file;
  const end = written.replace(/^.*(\*[^/]*|\.\.|\})\/|^\.?\//, '');
  return `/${file}`.endsWith(`/${end}`) || end.endsWith(`/${file}`);
}

function searchFor(files: readonly string[], repository: Package): (own: string) => boolean {
  const byName = groupBy(files, nameOf);
  const isSought = (written: string, own: string) =>
    nameOf(written).includes('*')
      ? mayFit(written, files)
      : written.includes('/') &&
        byName.get(nameOf(written))?.some(file => mayLeadTo(file, written, own));
  return own =>
    files.length > 0 &&
    [...new Set(repository.textIfAny(own)?.text.replace(gap, '*').match(path))].some(written =>
      isSought(written, own),
    );
}

/** The Terraform and Terragrunt files that may name one of these from another folder, as `file()` or a provisioner would. */
export function filesNaming(files: readonly string[], repository: Package): string[] {
  const others = files.filter(
    file => !isConfigurationFile(file) && nameOf(file) !== unitFileName && !file.endsWith('.md'),
  );
  if (others.length === 0) return [];
  // Only Terragrunt reads variable files and its own as data.
  const inTerragrunt = searchFor(others, repository);
  const inTerraform = searchFor(
    others.filter(file => !isHclFile(file)),
    repository,
  );
  return repository.folders
    .flatMap(folder => repository.filesIn(folder))
    .filter(own => isHclFile(own) && (own.endsWith('.hcl') ? inTerragrunt : inTerraform)(own));
}
