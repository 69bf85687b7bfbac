import { posix } from 'node:path';
import { groupBy } from '../groupBy';
import type { SourceFile } from '../hcl/SourceFile';
import { folderOf, isWithin, nameOf } from '../paths';
import type { DeclaredEnvironment } from './RootSettings';
import type { FolderSettings } from './keys';

type Environments = NonNullable<FolderSettings['environments']>;

/** Finds the variable files that declared environments name. */
export class VariableFiles {
  private readonly files: ReadonlySet<string>;
  private readonly byName: ReadonlyMap<string, readonly string[]>;

  constructor(files: readonly string[]) {
    this.files = new Set(files);
    this.byName = groupBy(files, nameOf);
  }

  /** Refuses each path that no root could find, which would else leave an environment unjudged in silence. */
  check(environments: Environments): void {
    for (const { path, field } of Object.values(environments).flatMap(
      each => each.variableFiles ?? [],
    )) {
      const ending = posix.normalize(path).replace(/^(\.\.\/|\/)+/, '');
      const namesakes = this.byName.get(nameOf(ending)) ?? [];
      if (!namesakes.some(file => file === ending || file.endsWith(`/${ending}`))) {
        field.refuse('names no file in the repository');
      }
    }
  }

  /** The environments that fit the root, or undefined if none says anything of it. */
  resolve(
    environments: Environments,
    source: SourceFile,
    root: string,
  ): DeclaredEnvironment[] | undefined {
    const found = Object.entries(environments).flatMap(
      ([name, { variableFiles: paths = [], span, ...rest }]) => {
        const variableFiles = paths.flatMap(
          ({ path }) => this.find(path, folderOf(source.path), root) ?? [],
        );
        const place = { source, start: span.start, end: span.end };
        // One without files takes every default.
        return variableFiles.length > 0 || paths.length === 0
          ? [{ ...rest, name, place, variableFiles }]
          : [];
      },
    );
    return found.some(each => each.variableFiles.length > 0 || each.workspace || each.runner)
      ? found
      : undefined;
  }

  private find(path: string, declaredIn: string, root: string): string | undefined {
    const fromSettings = posix.join(declaredIn, path);
    const candidates = path.startsWith('/')
      ? [fromSettings]
      : [posix.join(root, path), ...(isWithin(root, fromSettings) ? [fromSettings] : [])];
    return candidates.find(file => this.files.has(file));
  }
}
