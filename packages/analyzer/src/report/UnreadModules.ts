import type { UnreadModule } from '@kube-provider-audit/report';
import type { Doubt } from '../expressions/provenance';
import { groupsOf } from '../groupBy';

/** One call of a module that is out of reach. */
export interface UnreadUse {
  readonly source: string;
  readonly doubt: Doubt;
  /** A connection depends on it. */
  readonly needed: boolean;
}

/** A repository's host and owner, or a registry module's namespace. */
const publisher = /^(?:([\w-]+\.[\w.:-]+\/[\w.-]+)\/.+|([\w-]+)\/[\w-]+\/\w+)$/;
/** One `terraform init` or one integration reaches all of a publisher's modules, so more than these stand as one. */
const maxOfPublisher = 5;

/** Gathers the calls of unread modules into one entry for each thing to fetch. */
export class UnreadModules {
  private readonly uses: (UnreadUse & { root: string })[] = [];

  add(root: string, uses: readonly UnreadUse[]): void {
    for (const { source, doubt, needed } of uses) this.uses.push({ root, source, doubt, needed });
  }

  /** Those that a connection needs come first, then the most called. */
  list(): { module: UnreadModule; root: string; doubt: Doubt }[] {
    const isNeeded = (uses: readonly UnreadUse[]) => uses.some(({ needed }) => needed);
    const publisherOf = (uses: readonly UnreadUse[]) =>
      isNeeded(uses) ? uses[0].source : uses[0].source.replace(publisher, '$1$2/*');
    return groupsOf(
      groupsOf(this.uses, ({ source }) => source),
      publisherOf,
    )
      .flatMap(sources =>
        sources.length > maxOfPublisher
          ? { source: publisherOf(sources[0]), uses: sources.flat() }
          : sources.map(uses => ({ source: uses[0].source, uses })),
      )
      .map(({ source, uses }) => {
        const { root, doubt } = uses.find(({ needed }) => needed) ?? uses[0];
        const roots = new Set(uses.map(use => use.root)).size;
        const more =
          uses.length > 1 ? `, and \`${source}\` is called ${uses.length} times in all` : '';
        const module = { source, calls: uses.length, roots, needed: isNeeded(uses) };
        return { module, root, doubt: { ...doubt, reason: doubt.reason + more } };
      })
      .sort(
        ({ module: a }, { module: b }) => Number(b.needed) - Number(a.needed) || b.calls - a.calls,
      );
  }
}
