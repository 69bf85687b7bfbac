import { withinBudget } from '../expressions/budget';
import type { Doubt } from '../expressions/provenance';
import { addTo } from '../groupBy';
import { checkoutPath, foldersUpFrom, isWithin, resolve } from '../paths';
import { Glob } from '../settings/Glob';
import type { VendoredFolder } from '../shell/invocation';
import { gapOf, knownText } from '../shell/text';
import { isTerraformFile } from '../fileKinds';
import type { SourceFile } from '../hcl/SourceFile';
import { oncePer } from '../oncePer';
import type { RootFolder } from '../workspace/findRoots';
import type { Package } from '../workspace/Package';
import type { Candidate, RunDoubt } from './Candidate';
import { isBroken } from './Candidate';
import { variablesFromEnvironment } from './environmentArguments';
import type { RunSource, SeenRuns, SourceFiles, SourceKind, UnreadRuns } from './RunSource';
import { sourceKinds } from './RunSource';
import { unitFileOf } from './terragruntFlags';

/** A run whose folder is not known, or a file that could not be read. */
interface UnplacedRun extends RunDoubt {
  readonly kind: SourceKind;
  /** It may be part of a run that was seen. */
  readonly isMention?: boolean;
  mayRun(folder: string): boolean;
}

function variablesOf(run: Candidate): string[] {
  const flags = [...variablesFromEnvironment(run.environment), ...run.variables];
  return [
    ...flags.flatMap(flag => (flag.kind === 'value' ? flag.name : [])),
    ...[...run.environment.keys()].flatMap(name => /^TF_VAR_(.+)/.exec(name)?.[1] ?? []),
  ];
}

function unplacedRun(run: Candidate): UnplacedRun {
  const pattern = run.folder.parts
    .map(part => (typeof part === 'string' ? part.replace(checkoutPath, '.') : '*'))
    .join('')
    .replace(/^(\.\/)+/, '');
  const glob = Glob.parse(pattern.replace(/(^|\/)\*+(?=\/|$)/g, '$1**'));
  const [place] = run.evidence;
  const reason = `\`${place?.source.path}\` sets variables for a run whose folder is not known`;
  return {
    kind: run.kind,
    doubt: { code: 'unknown-run', reason, place },
    variables: run.passesOtherFile ? 'unset' : new Set(variablesOf(run)),
    isSlight: !/[^*/]/.test(pattern),
    isForBareRoots: run.passesOtherFile,
    mayRun: folder => typeof glob === 'string' || pattern === '*' || glob.matches(folder),
  };
}

function leavesOut({ included, excluded = [] }: Candidate, folder: string): boolean {
  const fits = (pattern: string) => {
    const glob = Glob.parse(`/${pattern}`);
    const deeper = folder.split('/').length - pattern.split('/').length;
    const isAsDeep = pattern.includes('**')
      ? deeper >= (pattern.endsWith('**') ? 0 : -1)
      : deeper === 0;
    return isAsDeep && typeof glob !== 'string' && glob.matches(folder);
  };
  return excluded.some(fits) || included?.some(fits) === false;
}

/** Every run that the repository's pipelines and wrappers show, by the folder that it is in. */
export class RunIndex {
  readonly unread: Doubt[] = [];
  readonly passedOver: string[] = [];
  private readonly byFolder = new Map<string, Candidate[]>();
  private readonly vague: UnplacedRun[] = [];
  /** The broken files that name their roots. All that they set is in doubt there, and nowhere else. */
  private readonly pointing = new Set<SourceFile>();
  /** The same for the variables that only a part of a file names, such as a job past a limit. */
  private readonly ofBrokenParts = new Set<string>();
  private readonly rootsNamedIn = oncePer(({ text }: SourceFile) =>
    [...new Set(text.match(/[\w./-]+/g))]
      .map(word => resolve('.', word.replace(/^\/+/, '')) ?? '.')
      .filter(folder => folder !== '.' && this.rootFolders.has(folder)),
  );

  constructor(
    sources: readonly RunSource[],
    files: SourceFiles,
    private readonly rootFolders: ReadonlySet<string>,
  ) {
    const all: Candidate[] = [];
    for (const source of sources) {
      const { name, kind } = source;
      const reason = `the files of ${name} take too many steps to read`;
      const {
        runs,
        unread,
        passedOver = [],
      }: SeenRuns = withinBudget(() => source.read(files), Infinity) ?? {
        runs: [],
        unread: [{ doubt: { code: 'too-complex', reason }, folders: ['.'] }],
      };
      for (const run of runs) all.push({ ...run, kind, source: name });
      this.passedOver.push(...passedOver);
      for (const each of unread) this.addUnread(each, kind);
    }
    for (const run of all) if (!run.isMention) this.add(run);
    this.addMentions(all, files.repository);
  }

  /** Whether a pipeline plans or applies the folder. */
  deploys(folder: string): boolean {
    return this.runsOf({ folder, isUnit: false }, 'pipeline').length > 0;
  }

  runsOf({ folder, isUnit }: RootFolder, kind?: SourceKind): Candidate[] {
    const own = (this.byFolder.get(folder) ?? []).filter(
      run => isUnit || run.tool !== 'terragrunt' || unitFileOf(run) !== undefined,
    );
    const above = (isUnit ? foldersUpFrom(folder).slice(1) : []).flatMap(
      outer =>
        this.byFolder.get(outer)?.filter(run => run.recursive && !leavesOut(run, folder)) ?? [],
    );
    return [...own, ...above].filter(run => kind === undefined || run.kind === kind);
  }

  vendoredFor(root: string): VendoredFolder[] {
    return foldersUpFrom(root).flatMap(
      folder => this.byFolder.get(folder)?.flatMap(({ vendored }) => vendored) ?? [],
    );
  }

  /**
   * What may run the root besides its runs of this kind. A weaker kind would not count, and one of
   * the same kind counts only where it points to this root.
   */
  doubtsOf(folder: string, kind: SourceKind): RunDoubt[] {
    const rank = sourceKinds.indexOf(kind);
    return this.vague.filter(({ kind: own, variables, isMention, mayRun }) => {
      const strength = rank - sourceKinds.indexOf(own);
      return (
        (strength > 0 || (strength === 0 && (isMention || variables === 'any'))) && mayRun(folder)
      );
    });
  }

  private add(run: Candidate): void {
    const written = knownText(run.folder);
    const folder = written === undefined ? undefined : resolve('.', written);
    if (folder === undefined) {
      // A folder outside the checkout may hold a copy of any root.
      const anywhere = gapOf({ label: 'a folder on the runner' });
      this.vague.push(unplacedRun(written === undefined ? run : { ...run, folder: anywhere }));
      return;
    }
    addTo(this.byFolder, folder, run);
  }

  /** A variable that a pipeline names and no run gets must reach Terraform in a way that was not followed. */
  private addMentions(all: readonly Candidate[], repository: Package): void {
    const mentions = all.filter(run => run.isMention);
    const reachesRoot = ({ folder, recursive, isMention }: Candidate) => {
      const path = resolve('.', knownText(folder) ?? '/');
      return (
        !isMention &&
        (path === undefined || recursive || repository.filesIn(path).some(isTerraformFile))
      );
    };
    // Azure Pipelines changes a name's case.
    const passed = new Set(
      (mentions.length > 0 ? all : [])
        .filter(reachesRoot)
        .flatMap(variablesOf)
        .concat([...this.ofBrokenParts])
        .map(name => name.toLowerCase()),
    );
    for (const run of mentions.filter(({ evidence }) => !this.pointing.has(evidence[0]?.source))) {
      const variables = new Set(variablesOf(run).filter(name => !passed.has(name.toLowerCase())));
      if (variables.size > 0) this.vague.push({ ...unplacedRun(run), variables, isMention: true });
    }
  }

  /** A file that names some roots may run those. One that names none casts a lesser doubt on all. */
  private addUnread({ doubt, folders, variables = [] }: UnreadRuns, kind: SourceKind): void {
    this.unread.push(doubt);
    const isInReach = (folder: string) => folders.some(outer => isWithin(outer, folder));
    const named = doubt.place ? this.rootsNamedIn(doubt.place.source) : [];
    const mentioned = new Set(named.filter(isInReach));
    const isPointed = mentioned.size > 0 || !folders.includes('.') || this.rootFolders.size === 1;
    const mayRun = (folder: string) => {
      if (mentioned.size > 0) return mentioned.has(folder);
      return isPointed ? isInReach(folder) : kind === 'pipeline' || folder === '.';
    };
    if (isPointed && doubt.place && doubt.code === 'invalid-pipeline')
      this.pointing.add(doubt.place.source);
    if (isPointed) for (const name of variables) this.ofBrokenParts.add(name);
    this.vague.push({
      kind,
      doubt,
      mayRun,
      variables: isPointed && isBroken(doubt) ? 'any' : 'unset',
      isSlight: !isPointed && !isBroken(doubt),
    });
  }
}
