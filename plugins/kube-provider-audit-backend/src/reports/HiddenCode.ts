import type { Knex } from 'knex';
import { folderOf } from '@kube-provider-audit/analyzer';
import { rulePage } from '@kube-provider-audit/report';
import type {
  CodeFile,
  Diagnostic,
  Finding,
  Location,
  Provider,
  Quote,
} from '@kube-provider-audit/report';
import { claimantsOf } from '../database/claimants';
import { Ownership } from '../database/Ownership';
import type { EntityRecord, StoredRun } from '../database/tables';
import type { Visible } from './Scope';
import { unnamedUse, withheld, withoutNames } from './withoutNames';

/**
 * A root can call the code of another entity. This takes what that code says out of the root's
 * results, for a caller from whom that entity is hidden. `slug` names the root's repository.
 */
export class HiddenCode {
  readonly #db: Knex;
  readonly #visible: Visible | (() => Promise<Visible>);
  readonly #ownerships = new Map<string, Promise<Ownership>>();
  #shown?: Promise<Set<string> | undefined>;

  /** A function is asked only once a result leads into another entity's folder. */
  constructor(db: Knex, visible: Visible | (() => Promise<Visible>)) {
    this.#db = db;
    this.#visible = visible;
  }

  async hides(slug: string, root: string, place?: CodeFile): Promise<boolean> {
    if (!place || this.#visible === 'all') return false;
    const others = await this.#othersHolding(slug, root, place);
    return others.length > 0 && this.#areHidden(others);
  }

  /** The entities besides the root's own whose files these are, as far as the caller may see them. */
  async othersBehind(slug: string, root: string, files: CodeFile[]): Promise<string[]> {
    const refs = new Set<string>();
    for (const file of files) {
      for (const entity of await this.#othersHolding(slug, root, file))
        if (!(await this.#areHidden([entity]))) refs.add(entity.ref);
    }
    return [...refs].sort();
  }

  async #othersHolding(slug: string, root: string, place: CodeFile): Promise<EntityRecord[]> {
    const { file, module } = place;
    if (!module && folderOf(file) === root) return [];
    const ownership = await this.#ownershipOf(module?.replace(/@[^@]*$/, '') ?? slug);
    const { claimants } = ownership.of(file);
    const own = module ? [] : ownership.of(root).claimants;
    // An entity can name several folders.
    return own.length > 0 && own.every(entity => claimants.includes(entity)) ? [] : claimants;
  }

  /** The same for a file that an entity's report points at. */
  async hidesFrom(slug: string, entityRef: string, file: string): Promise<boolean> {
    const { claimants } = (await this.#ownershipOf(slug)).of(file);
    const isOthers = claimants.length > 0 && !claimants.some(({ ref }) => ref === entityRef);
    return isOthers && this.#areHidden(claimants);
  }

  /** Each folder that an entity of the repository names, and whether it is hidden from the caller. */
  async folders(slug: string): Promise<Map<string, boolean>> {
    const ownership = await this.#ownershipOf(slug);
    const folders = new Map<string, boolean>();
    for (const folder of ownership.folders)
      folders.set(folder, await this.#areHidden(ownership.of(folder).claimants));
    return folders;
  }

  async finding(slug: string, finding: Finding): Promise<Finding> {
    const { root, rule, location, snippet, fix } = finding;
    const trace = await this.#without(slug, root, finding.trace);
    const patched = [...(fix.patch ?? '').matchAll(/^(?:--- a|\+\+\+ b)\/(.+?)\t?$/gm)];
    const hidesPatch = await this.hidesAny(
      slug,
      root,
      patched.map(([, file]) => file),
    );
    const hidesName = (await this.#hiddenAmong(slug, root, finding.quotes)).length > 0;
    const patch = hidesPatch || hidesName ? undefined : fix.patch;
    const hidesLines = await this.hides(slug, root, location);
    if (!hidesLines && !hidesName && trace.length === finding.trace.length)
      return hidesPatch ? { ...finding, fix: { advice: fix.advice } } : finding;
    return {
      ...finding,
      message: `${rulePage(rule)?.title ?? rule}. ${withheld}`,
      wordedFor: undefined,
      wordings: undefined,
      errorNames: undefined,
      quotes: undefined,
      snippet: hidesLines ? undefined : snippet,
      trace: trace.map(step => ({ ...step, note: '' })),
      fix: { advice: 'Ask the owners of the code that this root calls.', patch },
      waiver: finding.waiver && { ...finding.waiver, reason: withheld },
    };
  }

  async provider(slug: string, provider: Provider): Promise<Provider> {
    const { root, location, quotes } = provider;
    const hidesName = (await this.#hiddenAmong(slug, root, quotes)).length > 0;
    if (!hidesName && !(await this.hides(slug, root, location))) return provider;
    const { auth } = provider.connection;
    const connection = { cluster: 'not shown', identity: 'not shown', auth };
    return { ...provider, reason: withheld, connection, quotes: undefined };
  }

  async diagnostic(slug: string, diagnostic: Diagnostic): Promise<Diagnostic> {
    const { code, root, location } = diagnostic;
    if (root === undefined || !(await this.hides(slug, root, location))) return diagnostic;
    return { code, root, message: `Some code could not be read. ${withheld}` };
  }

  async runs(slug: string, stored: StoredRun[]): Promise<StoredRun[]> {
    const runs: StoredRun[] = [];
    for (const run of stored) runs.push(await this.#run(slug, run));
    return runs;
  }

  async #run(slug: string, run: StoredRun): Promise<StoredRun> {
    const { root } = run;
    const hiddenQuotes = await this.#hiddenAmong(slug, root, run.quotes);
    const unseen = new Set(hiddenQuotes.map(({ text }) => text));
    const uses: StoredRun['uses'] = [];
    for (const use of run.uses) {
      const writes = await this.#without(slug, root, use.writes);
      const isHidden = await this.hidesAny(slug, root, use.origins);
      // What serves only to find moves has no location by which to withhold it.
      const { otherUsers: _, stages: __, ...shown } = isHidden ? unnamedUse(use) : use;
      uses.push({ ...shown, writes });
    }
    const outputs: NonNullable<StoredRun['outputs']> = {};
    for (const [name, output] of Object.entries(run.outputs ?? {})) {
      if (!(await this.hidesAny(slug, root, output.origins))) outputs[name] = output;
    }
    const lines = run.evidence.map(location => ({ location }));
    const evidence = (await this.#without(slug, root, lines)).map(({ location }) => location);
    const { jobs: _, partialState: __, ...rest } = run;
    const shown = { ...rest, evidence, uses, outputs: run.outputs && outputs };
    return unseen.size > 0 ? withoutNames(shown, unseen) : shown;
  }

  async #hiddenAmong(slug: string, root: string, quotes: Quote[] = []): Promise<Quote[]> {
    const hidden = await Promise.all(quotes.map(quote => this.hides(slug, root, quote)));
    return quotes.filter((_, index) => hidden[index]);
  }

  async #without<Part extends { location?: Location }>(
    slug: string,
    root: string,
    parts: Part[],
  ): Promise<Part[]> {
    if (this.#visible === 'all') return parts;
    const hidden = await Promise.all(parts.map(part => this.hides(slug, root, part.location)));
    return parts.filter((_, index) => !hidden[index]);
  }

  async hidesAny(slug: string, root: string, paths: string[] = []): Promise<boolean> {
    // A root's own folder, given as a path, is not a file in the folder above.
    for (const file of paths) if (await this.hides(slug, root, { file: `${file}/.` })) return true;
    return false;
  }

  async #areHidden(entities: EntityRecord[]): Promise<boolean> {
    const shown = await (this.#shown ??= this.#askVisible());
    return shown !== undefined && !entities.some(({ ref }) => shown.has(ref));
  }

  #ownershipOf(slug: string): Promise<Ownership> {
    const ownership =
      this.#ownerships.get(slug) ??
      claimantsOf(this.#db, { slug }).then(entities => new Ownership('', entities));
    this.#ownerships.set(slug, ownership);
    return ownership;
  }

  async #askVisible(): Promise<Set<string> | undefined> {
    const visible = typeof this.#visible === 'function' ? await this.#visible() : this.#visible;
    return visible === 'all' ? undefined : new Set(visible);
  }
}
