// The files beside a root's code that the new root needs too.
import type { Model } from '../model';
import { folderOf, foldersUpFrom, isWithin, pathIn, relativeTo } from '../paths';
import { isVariableFile } from '../fileKinds';
import { withoutWaivers } from '../settings/settingsFile';
import { keyEdits, keysOf, storesOf } from './backend';
import { only, withKeys } from './fileTexts';

const copiedWhole = [
  '.gitignore',
  '.terraform.lock.hcl',
  '.terraform-version',
  '.opentofu-version',
  '.tool-versions',
];
const settingsFile = '.kube-provider-audit.yaml';
const backendFile = /backend[^/]*\.(tfvars|hcl|conf|config)$|\.tfbackend$/;

/** By their paths from the root. `variables` are the names of those that the new root declares. */
export function companionFiles(
  models: readonly Model[],
  variables: ReadonlySet<string>,
  name: string,
): Map<string, string> {
  const { repository, folder, top } = models[0].graph.root;
  const files = new Map<string, string>();
  const isOwn = (path: string) =>
    isWithin(folder, path) &&
    foldersUpFrom(folderOf(path)).find(each => repository.configurationFilesIn(each).length > 0) ===
      folder;
  const nearby = repository.folders
    .filter(each => isWithin(folder, each))
    .flatMap(each => repository.filesIn(each));
  const passed = new Set(models.flatMap(({ run }) => run.files));
  const backendFiles = new Set(
    models.flatMap(({ run }) =>
      [...run.backendSettings.values()].map(({ place }) => place?.source.path),
    ),
  );

  // A file of backend settings can have any name.
  const { backend, variables: declared } = top.module;
  const setsBackend = (path: string) =>
    /\.(tfvars|hcl|conf|config|backend)$/.test(path) &&
    repository
      .parse(path)
      .file?.attributes.some(
        each =>
          [...keysOf(backend), ...storesOf(backend)].includes(each.name) &&
          !declared.has(each.name),
      );

  for (const path of new Set([...passed, ...nearby].filter(isOwn))) {
    const isBackend =
      backendFile.test(path) || (passed.has(path) ? backendFiles.has(path) : setsBackend(path));
    const file =
      isBackend || passed.has(path) || isVariableFile(path)
        ? repository.parse(path).file
        : undefined;
    // A sample that no run reads need not be valid.
    if (!file || ((file.problems.length > 0 || file.legacySyntax) && !passed.has(path))) continue;
    const kept = file.attributes.filter(attribute => isBackend || variables.has(attribute.name));
    const edits = isBackend ? keyEdits(file, keysOf(backend), name) : [];
    const text = path.endsWith('.json')
      ? `${JSON.stringify(withKeys(JSON.parse(file.source.text), variables), null, 2)}\n`
      : only(
          file,
          kept.map(place => ({ place })),
          edits,
        );
    // A run that passes the file needs it to be there, even with nothing in it.
    if (text !== undefined || (passed.has(path) && models.length > 1))
      files.set(relativeTo(folder, path), text ?? '');
  }

  const textOf = (own: string) =>
    repository.filesIn(folder).includes(pathIn(folder, own))
      ? repository.text(pathIn(folder, own)).file?.text
      : undefined;
  for (const own of copiedWhole) {
    const text = textOf(own);
    if (text !== undefined) files.set(own, text);
  }
  // A waiver was given for a finding of the old root.
  const settings = withoutWaivers(textOf(settingsFile) ?? '');
  if (settings !== undefined) files.set(settingsFile, settings);
  return files;
}
