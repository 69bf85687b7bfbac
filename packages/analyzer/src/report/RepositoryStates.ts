import { withinBudget } from '../expressions/budget';
import { stringOf } from '../expressions/inspect';
import { noteQuote, QuoteLog } from '../expressions/QuoteLog';
import { Graph } from '../graph/Graph';
import { Instances } from '../graph/Instances';
import { addTo } from '../groupBy';
import { stateOfStack } from '../knowledge/backends';
import { fileWriterTypes } from '../knowledge/resources';
import { Names } from '../naming/Names';
import { outputAt, outputsOf } from '../naming/outputs';
import type { OtherStates, Output, Sources, StateReference, WrittenFile } from '../naming/Sources';
import { folderOfLocalState, localStateIn, statesKeptBy } from '../naming/stateNames';
import type { AnalyzeOptions } from '../options';
import { headerOf } from '../planning/waits';
import type { Run } from '../runs/Run';
import type { RootFolder } from '../workspace/findRoots';
import type { Root } from '../workspace/loadRoot';
import { faultsOf } from '../workspace/loadRoot';
import type { Package } from '../workspace/Package';

/** What one run of a root leaves for others. */
interface RunOutputs {
  readonly folder: string;
  readonly state?: string;
  readonly stack?: string;
  readonly outputs: ReadonlyMap<string, Output>;
  readonly files: readonly WrittenFile[];
  /** Where the texts of its outputs are written. */
  readonly quotes: QuoteLog;
}

const longestChain = 16;
const outputHeader = /^\s*output\s+"?([\w-]+)/gm;

function filesIn({ graph, instances }: Sources): WrittenFile[] {
  return graph.resources
    .filter(({ type, mode }) => mode === 'resource' && fileWriterTypes.has(type))
    .flatMap(writer =>
      instances
        .of(writer)
        .flatMap(({ value }) => value.valuesOf('filename'))
        .flatMap(name => stringOf(name) ?? [])
        .map(path => ({ path, address: writer.address, place: headerOf(writer)! })),
    );
}

/** Whoever reads an output quotes the code that gives it. */
function quotedOutput({ outputs, quotes }: RunOutputs, path: readonly string[]): Output {
  const output = outputAt(outputs, path);
  const { name, scope = {} } = output.target?.cluster ?? {};
  for (const text of [output.text, name, ...Object.values(scope)])
    noteQuote(text, quotes.filesOf(text ?? ''));
  return output;
}

/** Answers for the roots of the repository, whether or not they are scanned. */
export class RepositoryStates implements OtherStates {
  private readonly byFolder: ReadonlyMap<string, RootFolder>;
  private readonly states = new Map<string, readonly (string | undefined)[]>();
  private readonly outputsByRoot = new Map<string, readonly RunOutputs[]>();
  private readonly keepers = new Map<string, string[]>();
  private byOutput?: Map<string, string[]>;
  private asked?: Set<string>;
  private depth = 0;

  constructor(
    roots: readonly RootFolder[],
    private readonly repository: Package,
    private readonly load: (root: RootFolder) => Run[],
    private readonly resolveOutput?: AnalyzeOptions['resolveOutput'],
  ) {
    this.byFolder = new Map(roots.map(root => [root.folder, root]));
  }

  stateOfUnit(folder: string, stack?: string): string {
    if (stack !== undefined)
      return (
        this.outputsOfRoot(folder).find(left => left.stack === stack)?.state ?? stateOfStack(stack)
      );
    const [state, ...others] = new Set(this.statesOf(folder));
    return (others.length === 0 ? state : undefined) ?? localStateIn(folder)!;
  }

  filesWrittenBy(unit: string): readonly WrittenFile[] {
    return this.outputsOfRoot(unit).flatMap(({ files }) => files);
  }

  /** The roots whose outputs `work` reads. */
  rootsReadBy(work: () => void): Set<string> {
    const asked = (this.asked = new Set());
    try {
      work();
    } finally {
      this.asked = undefined;
    }
    return asked;
  }

  /** The outputs that can name a cluster, by the state that holds them. They are worked out anew, so that a caller sees what they read. */
  offeredBy(folder: string): Pick<RunOutputs, 'state' | 'outputs'>[] {
    if (this.outputNamesIn(folder).length === 0) return [];
    return this.eachRun(folder, (run, graph, state) => this.outputsOfRun(run, graph, state))
      .map(({ state, outputs }) => ({
        state,
        outputs: new Map([...outputs].filter(([, { text, target }]) => text ?? target)),
      }))
      .filter(({ outputs }) => outputs.size > 0);
  }

  outputsAt(reference: StateReference, path: readonly string[]): Output[] {
    const keepers =
      'unit' in reference
        ? this.outputsOfRoot(reference.unit).filter(
            ({ stack }) => !reference.stack || stack === reference.stack,
          )
        : this.keepersOf(reference.state, path[0])
            .flatMap(folder => this.outputsOfRoot(folder))
            .filter(({ state }) => state === reference.state);
    if (keepers.length === 0 && 'state' in reference && !folderOfLocalState(reference.state)) {
      const cluster = this.resolveOutput?.({ state: reference.state, output: path.join('.') });
      return cluster ? [{ target: { cluster } }] : [];
    }
    for (const { folder } of keepers) this.asked?.add(folder);
    return keepers.map(keeper => quotedOutput(keeper, path));
  }

  /** Only a root that has such an output is loaded to see which state it keeps. */
  private keepersOf(state: string, output = ''): string[] {
    const owner = folderOfLocalState(state);
    if (owner !== undefined && this.statesOf(owner).includes(state)) return [owner];
    const byOutput = (this.byOutput ??= this.indexOutputs());
    return [output, '*'].flatMap(name => {
      if (!this.keepers.has(name)) {
        this.keepers.set(name, []);
        for (const folder of byOutput.get(name) ?? []) {
          for (const kept of new Set(this.statesOf(folder)))
            addTo(this.keepers, `${name} ${kept}`, folder);
        }
      }
      return this.keepers.get(`${name} ${state}`) ?? [];
    });
  }

  /** A unit's outputs lie in its source, and those of a JSON file are not looked for: they stand under `*`. */
  private outputNamesIn(folder: string): string[] {
    const paths = this.repository.configurationFilesIn(folder);
    return this.byFolder.get(folder)?.isUnit || paths.some(path => path.endsWith('.json'))
      ? ['*']
      : paths.flatMap(path =>
          [...(this.repository.textIfAny(path)?.text.matchAll(outputHeader) ?? [])].map(
            ([, name]) => name,
          ),
        );
  }

  private indexOutputs(): Map<string, string[]> {
    const index = new Map<string, string[]>();
    for (const folder of this.byFolder.keys())
      for (const name of new Set(this.outputNamesIn(folder))) addTo(index, name, folder);
    return index;
  }

  private statesOf(folder: string): readonly (string | undefined)[] {
    if (!this.states.has(folder))
      this.states.set(
        folder,
        this.eachRun(folder, (_, __, state) => state),
      );
    return this.states.get(folder)!;
  }

  private outputsOfRoot(folder: string): readonly RunOutputs[] {
    if (!this.outputsByRoot.has(folder) && this.depth < longestChain) {
      // States that read one another in a circle give each other nothing.
      this.outputsByRoot.set(folder, []);
      this.depth++;
      try {
        this.outputsByRoot.set(
          folder,
          this.eachRun(folder, (run, graph, state) => this.outputsOfRun(run, graph, state)),
        );
      } finally {
        this.depth--;
      }
    }
    return this.outputsByRoot.get(folder) ?? [];
  }

  private outputsOfRun(run: Run, graph: Graph, state: string | undefined): RunOutputs {
    const sources = { graph, run, instances: new Instances(graph, run), otherStates: this };
    const isWhole = run.faults.length + faultsOf(run.root, true).length === 0;
    const log = new QuoteLog();
    const outputs = isWhole ? log.during(() => outputsOf(sources, new Names(sources))) : new Map();
    const { folder } = run.root;
    return { folder, state, stack: run.stack, outputs, files: filesIn(sources), quotes: log };
  }

  /** A root that is too large to follow says nothing here; its own scan reports it. */
  private eachRun<T>(
    folder: string,
    read: (run: Run, graph: Graph, state: string | undefined) => T,
  ): T[] {
    // A folder with no provider block or backend looks like a library, until its state is read.
    const isLibrary = this.repository.configurationFilesIn(folder).length > 0;
    const root = this.byFolder.get(folder) ?? (isLibrary ? { folder, isUnit: false } : undefined);
    const readAll = () => {
      const runs = root ? this.load(root) : [];
      const roots = [...new Set(runs.map(run => run.root))];
      const graphs = new Map(roots.map(each => [each, new Graph(each)]));
      const graphOf = (each: Root) => graphs.get(each)!;
      const states = statesKeptBy(runs, graphOf).map(({ state }) => state);
      return runs.map((run, index) => read(run, graphOf(run.root), states[index]));
    };
    // What that root quotes is not the reader's.
    return new QuoteLog().during(() => withinBudget(readAll)) ?? [];
  }
}
