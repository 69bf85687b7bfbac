// A search of the text finds the roots that may read a file or a state. Their evaluation shows which do.
import { withBudget } from '../expressions/budget';
import { isConfigurationFile, isHclFile, mayBeRead, unitFileName } from '../fileKinds';
import type { SourceFile } from '../hcl/SourceFile';
import { maxSteps } from '../limits';
import { oncePer } from '../oncePer';
import type { RootFolder } from '../workspace/findRoots';
import { isWorthAuditing, loadRoot } from '../workspace/loadRoot';
import type { Loaded, Package } from '../workspace/Package';
import { judgeRoot } from './judgeRoot';
import type { Scan } from './scan';
import { touchedRoots } from './touchedRoots';

/** With the path, where that is one string. */
const readingCall =
  /\b(file(?:base64|exists)?|templatefile|read_terragrunt_config|read_tfvars_file)\(\s*(?:(?:find_in_parent_folders|pathexpand|abspath)\(\s*)?(?:"((?:[^"$\n]|\$\{[^{}\n]{0,200}\}){0,300})"\s*[,)])?/g;
const readsState = /remote.state|tfe_outputs|\bdependency\b|\boutputs\./;
const templateFile = /\.\w*tm?pl$/;

function mayOpen(text: string, files: readonly string[]): boolean {
  const isData = (file: string) => !isHclFile(file) || file.endsWith('.json');
  if (text.includes('before_hook') && files.some(file => isData(file) && mayBeRead(file)))
    return true;
  return [...text.matchAll(readingCall)].some(([, name, path = '']) => {
    const ending = path.split(/[}/]/).at(-1)!;
    if (ending !== '')
      return files.some(file => [ending, `${ending}/${unitFileName}`].some(e => file.endsWith(e)));
    if (name === 'read_terragrunt_config') return files.some(file => /\.(hcl|json)$/.test(file));
    if (name === 'read_tfvars_file') return files.some(file => /\.(tfvars|json)$/.test(file));
    return files.some(file => isData(file) && mayBeRead(file));
  });
}

function codeIn(repository: Package): string[] {
  return repository.folders
    .flatMap(folder => repository.filesIn(folder))
    .filter(path => isHclFile(path) || templateFile.test(path));
}

/** The code that may open one of the files, itself or through other such code. */
function filesOpening(files: readonly string[], repository: Package): string[] {
  const found = new Set<string>();
  const isOpenable = (path: string) => !isConfigurationFile(path);
  for (let sought = files.filter(isOpenable); sought.length > 0;) {
    const next = sought;
    // Terraform has no use for the text of a variable file or of Terragrunt's own.
    const skipsModules = next.every(path => /\.(tfvars|hcl)$/.test(path));
    const openers = codeIn(repository).filter(
      path =>
        !found.has(path) &&
        !(skipsModules && isConfigurationFile(path)) &&
        mayOpen(repository.textIfAny(path)?.text ?? '', next),
    );
    openers.forEach(path => found.add(path));
    sought = openers.filter(isOpenable);
  }
  return [...found];
}

/** What the root's result and its outputs rest on. Undefined where it cannot be evaluated. */
function readBy(root: RootFolder, scan: Scan): { files: string[]; roots: Set<string> } | undefined {
  const { repository, locator, otherStates } = scan;
  const texts = new Map<string, Loaded<SourceFile>>();
  const evaluate = () => {
    const loaded = withBudget(maxSteps, () => loadRoot(root, repository, locator));
    if (isWorthAuditing(loaded)) judgeRoot(loaded, scan, () => []);
    otherStates.offeredBy(root.folder);
  };
  try {
    const roots = repository.notingIn(texts, () => otherStates.rootsReadBy(evaluate));
    return { files: [...texts.keys()], roots };
  } catch {
    return undefined;
  }
}

/** A folder with no provider block or backend looks like a library, and may still keep a state. */
export function rootsAndLibrariesOf({ roots, libraries }: Scan): RootFolder[] {
  return [...roots, ...libraries.map(folder => ({ folder, isUnit: false }))];
}

/** Those of `among` that read one of the files by a path that they work out. */
export function rootsOpening(
  files: readonly string[],
  among: readonly RootFolder[],
  scan: Scan,
): string[] {
  const sought = new Set(files.filter(file => scan.repository.has(file)));
  const openers = among.length > 0 ? filesOpening([...sought], scan.repository) : [];
  if (openers.length === 0) return [];
  const suspects = touchedRoots(openers, scan, among);
  return among
    .filter(root => suspects.has(root.folder))
    .filter(root => readBy(root, scan)?.files.some(file => sought.has(file)) ?? true)
    .map(({ folder }) => folder);
}

/** The other roots whose clusters may be named by the outputs of these, at first or second hand. */
export function rootsReadingOutputs(keepers: ReadonlySet<string>, scan: Scan): string[] {
  const { repository, otherStates, runs } = scan;
  const all = rootsAndLibrariesOf(scan);
  const reached = new Set(keepers);
  const touchedBy = (holds: (text: string) => boolean, among: readonly RootFolder[]) =>
    touchedRoots(
      codeIn(repository).filter(path => holds(repository.textIfAny(path)?.text ?? '')),
      scan,
      among,
    );
  const readersIn = oncePer((among: readonly RootFolder[]) =>
    touchedBy(text => readsState.test(text), among),
  );
  for (let last = [...keepers]; last.length > 0 && all.some(each => !reached.has(each.folder));) {
    const names = last
      .flatMap(folder => otherStates.offeredBy(folder))
      .flatMap(({ outputs }) => [...outputs.keys()].map(name => name.split('.')[0]));
    if (names.length === 0) break;
    const open = all.filter(({ folder }) => !reached.has(folder));
    const distinct = [...new Set(names)];
    const naming = touchedBy(
      text => distinct.some(name => text.includes(name)),
      open.filter(({ folder }) => readersIn(all).has(folder)),
    );
    last = open
      .filter(root => naming.has(root.folder) || runs.runsOf(root).some(run => run.dependsOn))
      .filter(root => [...(readBy(root, scan)?.roots ?? keepers)].some(each => reached.has(each)))
      .map(({ folder }) => folder);
    last.forEach(folder => reached.add(folder));
  }
  return [...reached].filter(folder => !keepers.has(folder));
}
