import type { SourceFile } from '../hcl/SourceFile';
import type { Loaded, Package } from '../workspace/Package';
import type { RunSource, SeenRuns, SourceFiles } from './RunSource';

/** What one source saw, and the other repositories that it asked for. */
interface Seen {
  readonly runs: SeenRuns;
  readonly others: readonly { source: string; onOwnHost: boolean; id?: string }[];
}

/**
 * What the sources saw in one version of a repository. Pipelines and wrappers can cost more than all
 * the roots that a change touches, and most changes leave them and all that they read alone.
 */
export class EarlierReading {
  private repository?: Package;
  /** Of all sources together, since they share what they work out. */
  private readonly texts = new Map<string, Loaded<SourceFile>>();
  /** Some root declares how others are run. */
  private hasDeclaredRuns = false;
  private readonly seen = new Map<RunSource, Seen>();

  /** The sources to read `repository` with. Those of the first repository note what they see. */
  sourcesFor(repository: Package, sources: readonly RunSource[]): readonly RunSource[] {
    if (!this.repository) {
      this.repository = repository;
      return sources.map(source => ({ ...source, read: files => this.note(source, files) }));
    }
    if (!repository.hasPathsOf(this.repository) || !repository.adopt(this.texts)) return sources;
    return sources.map(source => ({ ...source, read: files => this.recall(source, files) }));
  }

  /** Whether what the sources saw in the repository may rest on the file. */
  mayRestOn(path: string, repository: Package): boolean {
    return repository !== this.repository || this.hasDeclaredRuns || this.texts.has(path);
  }

  private note(source: RunSource, files: SourceFiles): SeenRuns {
    const others: Seen['others'][number][] = [];
    let readsRoots = false;
    const watched: SourceFiles = {
      repository: files.repository,
      locator: {
        repository(address, onOwnHost) {
          const other = files.locator.repository(address, onOwnHost);
          others.push({ source: address, onOwnHost, id: other?.id });
          return other;
        },
      },
      declared: types => {
        readsRoots = true;
        // No other source depends on the roots' files.
        const declared = files.repository.notingIn(new Map(), () => files.declared(types));
        this.hasDeclaredRuns ||= declared.resources.length > 0;
        return declared;
      },
    };
    const runs = files.repository.notingIn(this.texts, () => source.read(watched));
    if (!readsRoots) this.seen.set(source, { runs, others });
    return runs;
  }

  private recall(source: RunSource, files: SourceFiles): SeenRuns {
    const seen = this.seen.get(source);
    const holds = seen?.others.every(
      other => files.locator.repository(other.source, other.onOwnHost)?.id === other.id,
    );
    return seen && holds ? seen.runs : source.read(files);
  }
}
