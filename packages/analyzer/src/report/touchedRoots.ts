import type { Place } from '../expressions/provenance';
import { folderOf, foldersUpFrom, isWithin, nameOf, normalise, resolve } from '../paths';
import type { Candidate } from '../runs/Candidate';
import { variablesFromEnvironment } from '../runs/environmentArguments';
import type { Text } from '../shell/text';
import { knownText } from '../shell/text';
import { isConfigurationFile, unitFileName } from '../fileKinds';
import type { RootFolder } from '../workspace/findRoots';
import { reachedFrom } from '../workspace/findRoots';
import { filesNaming } from './filesNaming';
import type { Scan } from './scan';

/** They apply to every root at or below their folder. */
const inheritedFile =
  /^(\.kube-provider-audit\.ya?ml|atlantis\.ya?ml|\.(terraform|opentofu)-version|\.tool-versions|\.tfswitchrc|\.?mise\.toml|terragrunt\.stack\.hcl)$/;

/** The files that say how the root is run, and those that its runs pass. */
function filesOfRun(run: Candidate, folder: string): string[] {
  const flags = [
    ...variablesFromEnvironment(run.environment),
    ...run.variables,
    ...run.backendSettings,
  ];
  const texts: Text[] = [
    ...flags.map(flag => (flag.kind === 'file' ? flag.path : flag.value)),
    ...run.environment.values(),
    ...(run.workspace ? [run.workspace] : []),
  ];
  const places: Place[] = [
    ...run.evidence,
    ...texts.flatMap(({ places: own }) => own),
    ...[...run.selectedClusters, ...run.vendored, ...run.doubts].flatMap(
      ({ place }) => place ?? [],
    ),
  ];
  return [
    ...places.map(({ source }) => source.path),
    ...texts.flatMap(text => resolve(folder, knownText(text) ?? '.') ?? []),
  ];
}

/** A file that is no module's, such as a variable file, counts for the nearest module above it. */
function ownerOf(file: string, { repository }: Scan, roots: ReadonlySet<string>): string {
  const isOwner = (folder: string) =>
    roots.has(folder) || repository.configurationFilesIn(folder).length > 0;
  return foldersUpFrom(folderOf(file)).find(isOwner) ?? '.';
}

/** The folders that must be parsed to find the roots that these files touch. */
export function foldersAbout(files: readonly string[]): string[] {
  return [...new Set(files.flatMap(file => foldersUpFrom(folderOf(file))))];
}

/** The roots whose result may rest on one of the files, found without loading any root. */
export function touchedRoots(
  given: readonly string[],
  scan: Scan,
  among = scan.roots,
): Set<string> {
  const { roots, callers, filesOfUnits, runs, settings } = scan;
  const files = [...given, ...filesNaming(given, scan.repository)];
  const changed = new Set(files);
  const folders = new Set(roots.map(({ folder }) => folder));
  // A module whose last file was deleted is no owner any more, but its callers are touched.
  const owners = files.flatMap(file => [
    ownerOf(file, scan, folders),
    ...(isConfigurationFile(file) ? [folderOf(file)] : []),
  ]);
  const modules = reachedFrom(owners, callers);
  const inherited = files.filter(file => inheritedFile.test(nameOf(file))).map(folderOf);
  // Terragrunt also reads data files, such as `env.yaml`, from the folders above a unit.
  const aboveUnits = new Set(
    files
      .filter(file => /\.(hcl|ya?ml|json|tfvars)$/.test(file) && nameOf(file) !== unitFileName)
      .map(folderOf),
  );
  const isChanged = (path: string) =>
    changed.has(path) || (isConfigurationFile(path) && modules.has(folderOf(path)));

  const isTouched = ({ folder, isUnit }: RootFolder) =>
    modules.has(folder) ||
    inherited.some(outer => isWithin(outer, folder)) ||
    (isUnit && foldersUpFrom(folder).some(outer => aboveUnits.has(outer))) ||
    filesOfUnits.get(folder)?.some(isChanged) ||
    settings
      .forRoot(folder)
      .environments?.some(({ variableFiles }) => variableFiles.some(isChanged)) ||
    runs.runsOf({ folder, isUnit }).some(run => filesOfRun(run, folder).some(isChanged)) ||
    runs
      .doubtsOf(folder, 'layout')
      .some(({ doubt }) => doubt.place && isChanged(doubt.place.source.path)) ||
    runs
      .vendoredFor(folder)
      .some(({ source }) => files.some(file => isWithin(normalise(source), file)));
  return new Set(among.filter(isTouched).map(({ folder }) => folder));
}
