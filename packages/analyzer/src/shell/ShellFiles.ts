import type { Place } from '../expressions/provenance';
import type { SourceFile } from '../hcl/SourceFile';
import { oncePer } from '../oncePer';
import { checkoutPath, folderOf, nameOf, normalise, resolve } from '../paths';
import { isKnown, isOneMark, knownPartsOf } from './Unknowns';

/** The files that a script can see. Paths are absolute, and the checkout is at `checkoutPath`. */
export interface ShellFiles {
  read(path: string): SourceFile | undefined;
  kindOf(path: string): 'file' | 'folder' | undefined;
  /** The files and folders in a folder, sorted. It may leave out those that lack the path `holding`. */
  namesIn(folder: string, holding?: string): readonly string[];
}

interface Repository {
  readonly folders: readonly string[];
  filesIn(folder: string): readonly string[];
  has(path: string): boolean;
  hasFolder(folder: string): boolean;
  textIfAny(path: string | undefined): SourceFile | undefined;
}

/** A relative path is from `folder`. The home folder is `~`. */
export function absolute(folder: string, path: string): string {
  const startsUnknown = !isKnown(path) && knownPartsOf(path)[0] === '';
  const whole = /^([/~]|[a-z]:)/i.test(path) || (startsUnknown && !isInCheckout(folder));
  const joined = whole ? path : `${folder}/${path}`;
  // An unknown part may be any number of folders, so a `..` cannot take it back.
  const climbsOverGap = !isKnown(joined) && knownPartsOf(joined).slice(1).join('').includes('/..');
  return climbsOverGap || isOneMark(joined) ? joined : normalise(joined);
}

export function isInCheckout(path: string): boolean {
  return path.startsWith(checkoutPath) && (path[checkoutPath.length] ?? '/') === '/';
}

/** From the top of the repository; undefined for what lies outside. */
export function pathInCheckout(path: string): string | undefined {
  return isInCheckout(path) ? path.slice(checkoutPath.length + 1) || '.' : undefined;
}

export function checkedOut(path: string): string {
  return absolute(checkoutPath, path);
}

function subfoldersOf({ folders }: Repository): Map<string, string[]> {
  const subfolders = new Map<string, string[]>();
  const seen = new Set(['.']);
  for (const start of folders) {
    for (let folder = start; !seen.has(folder); folder = folderOf(folder)) {
      seen.add(folder);
      if (!subfolders.get(folderOf(folder))?.push(folder))
        subfolders.set(folderOf(folder), [folder]);
    }
  }
  return subfolders;
}

export const filesOf = oncePer((repository: Repository): ShellFiles => {
  let subfolders: Map<string, string[]> | undefined;
  const inside = (path: string) => (isInCheckout(path) ? resolve('.', path) : undefined);
  const kindOf = (own: string | undefined) => {
    if (own === undefined) return undefined;
    if (repository.has(own)) return 'file';
    return repository.hasFolder(own) ? 'folder' : undefined;
  };
  return {
    read: path => repository.textIfAny(inside(path)),
    kindOf: path => kindOf(inside(path)),
    namesIn(path, holding) {
      const folder = inside(path);
      if (folder === undefined) return [];
      subfolders ??= subfoldersOf(repository);
      const below = subfolders.get(folder) ?? [];
      const paths = holding
        ? below.filter(each => kindOf(`${each}/${holding}`))
        : [...repository.filesIn(folder), ...below];
      return paths.map(nameOf).sort();
    },
  };
});

/** The checkout, and what a job has put at other paths. */
export class MountedFiles implements ShellFiles {
  private readonly mounts = new Map<string, [files: ShellFiles, top: string, otherRef?: Place]>();
  /** The step that checked the repository out at another ref, once something in that copy was used. */
  usedOtherRef?: Place;

  constructor(private readonly checkout: ShellFiles) {}

  mount(path: string, files: ShellFiles, folder: string, otherRef?: Place): void {
    this.mounts.set(path, [files, checkedOut(folder), otherRef]);
  }

  /** The path below `checkoutPath`, where it leads to the scanned repository by another name. */
  canonical(path: string): string {
    const [files, inner] = this.find(path, true);
    return files === this.checkout ? inner : path;
  }

  /** It lies in a repository, so we know whether it is committed. */
  covers(path: string): boolean {
    return isInCheckout(this.find(path)[1]);
  }

  /** It lies in another repository than the scanned one. */
  isForeign(path: string): boolean {
    return this.find(path)[0] !== this.checkout;
  }

  read(path: string): SourceFile | undefined {
    const [files, inner] = this.find(path, true);
    return files.read(inner);
  }

  kindOf(path: string): 'file' | 'folder' | undefined {
    const [files, inner] = this.find(path);
    return files.kindOf(inner);
  }

  namesIn(path: string, holding?: string): readonly string[] {
    const [files, inner] = this.find(path);
    return files.namesIn(inner, this.mounts.size === 0 ? holding : undefined);
  }

  private find(path: string, isUse = false): [ShellFiles, string] {
    if (this.mounts.size === 0) return [this.checkout, path];
    const [folder] = [...this.mounts.keys()]
      .filter(each => `${path}/`.startsWith(`${each}/`))
      .sort()
      .reverse();
    if (folder === undefined) return [this.checkout, path];
    const [files, top, otherRef] = this.mounts.get(folder)!;
    if (isUse) this.usedOtherRef ??= otherRef;
    return [files, top + path.slice(folder.length)];
  }
}
