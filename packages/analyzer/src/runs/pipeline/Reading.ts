import { BudgetSpent, spend, withBudget } from '../../expressions/budget';
import type { Doubt, Place } from '../../expressions/provenance';
import type { SourceFile } from '../../hcl/SourceFile';
import { maxSteps } from '../../limits';
import { recently } from '../../recently';
import { harmlessText } from '../../redaction/harmlessText';
import type { Package } from '../../workspace/Package';
import { isBroken } from '../Candidate';
import type { SeenRun, SeenRuns, SourceFiles } from '../RunSource';
import type { Data } from './data';
import { DistinctRuns } from './DistinctRuns';
import type { Refusals } from './document';
import { doubtAt, parseDocuments, startOf, Unreadable } from './document';
import type { Mentions } from './Mentions';
import { mentionsIn, terraformVariable } from './Mentions';

/** Files that include or call one another, counted from the pipeline's own. */
const maxCallDepth = 20;
/** For all the jobs of one CI system, each of which may spend `maxSteps`. */
const maxStepsInAll = 5 * maxSteps;
const tooManySteps = 'takes too many steps to follow';

/** A pipeline's file, and the way to it. */
export interface PipelineFile {
  readonly package: Package;
  readonly source: SourceFile;
  readonly documents: readonly Data[];
  /** The lines that call it, from the nearest outwards. */
  readonly callers: readonly Place[];
}

interface PipelineTool {
  /** It runs nothing else, so its files need not name Terraform. */
  readonly onlyRunsTerraform?: boolean;
  readonly refuses?: Refusals;
}

/** Collects what one source sees in a repository. A fault in one pipeline or job costs no other its runs. */
export class Reading {
  private readonly runs = new DistinctRuns();
  private readonly unread = new Map<
    string,
    { doubt: Doubt; folders: Set<string>; variables: Set<string> }
  >();
  private readonly parsed = new Map<SourceFile, Data[] | Unreadable>();
  private readonly others = new Map<string, Package | undefined>();
  private readonly refused = new Set<SourceFile>();
  private readonly passedOver = new Set<string>();
  private steps = 0;

  constructor(
    private readonly files: SourceFiles,
    private readonly tool: PipelineTool = {},
  ) {}

  get repository(): Package {
    return this.files.repository;
  }

  get mentions(): Mentions {
    return mentionsIn(this.repository);
  }

  /** Another repository, at a ref; undefined where it is out of reach. */
  other(url: string, ref: string | undefined, onOwnHost = true): Package | undefined {
    const source = gitSource(url, ref);
    if (!this.others.has(source))
      this.others.set(source, this.files.locator.repository(source, onOwnHost));
    return this.others.get(source);
  }

  /** Reads each of the repository's own pipelines that passes `matters`, which sees its text. */
  eachFile(
    paths: readonly string[],
    matters: (text: string) => boolean,
    read: (file: PipelineFile) => void,
  ): SeenRuns {
    for (const path of paths) {
      const { file: source, fault } = this.repository.text(path);
      if (fault) this.doubt(fault, '');
      else if (matters(source.text))
        this.attempt({ source, start: 0, end: source.text.length }, () =>
          read(this.open(this.repository, path, [])),
        );
    }
    return this.result();
  }

  /** It throws {@link Unreadable} for a file that is missing, does not parse or calls itself. */
  open(within: Package, path: string, callers: readonly Place[], mayRecur = false): PipelineFile {
    const source = within.textIfAny(path);
    const [caller] = callers;
    if (!source)
      throw new Unreadable(
        'pipeline-out-of-reach',
        `uses \`${harmlessText(path)}\`, which is missing or cannot be read`,
        caller,
      );
    if (
      callers.some(place => place.source === source) &&
      (!mayRecur || callers.length > maxCallDepth)
    )
      throw new Unreadable('pipeline-cycle', `uses \`${path}\`, which leads back to it`, caller);
    if (callers.length > maxCallDepth)
      throw new Unreadable(
        'pipeline-too-large',
        `lies more than ${maxCallDepth} files deep in its pipeline`,
        caller,
      );
    if (!this.parsed.has(source)) {
      try {
        this.parsed.set(source, parseDocuments(source, this.tool.refuses));
      } catch (error) {
        if (!(error instanceof Unreadable)) throw error;
        this.parsed.set(source, error);
      }
    }
    const documents = this.parsed.get(source)!;
    if (documents instanceof Unreadable) throw documents;
    return { package: within, source, documents, callers };
  }

  /** Does a piece of work on a budget of its own. If it fails, which gives false, the roots that its text may run get a doubt. */
  attempt(
    place: Place,
    work: () => void,
    about = () => place.source.text.slice(place.start, place.end),
  ): boolean {
    if (this.steps > maxStepsInAll) {
      // One doubt stands for the rest of a file, so that refusing costs no more than reading.
      const { source } = place;
      if (!this.refused.has(source))
        this.doubt(doubtAt('pipeline-too-large', tooManySteps, startOf(source)), source.text);
      this.refused.add(source);
      return false;
    }
    try {
      withBudget(maxSteps, work);
      return true;
    } catch (error) {
      const isSpent = error instanceof BudgetSpent || error instanceof RangeError;
      if (isSpent) this.steps += maxSteps;
      const fault = isSpent ? new Unreadable('pipeline-too-large', tooManySteps, place) : error;
      if (!(fault instanceof Unreadable)) throw fault;
      const faulty = fault.doubt.place?.source;
      // A file that does not parse may name folders of its own.
      const own =
        fault.doubt.code === 'invalid-pipeline' && faulty !== place.source ? faulty?.text : '';
      const text = `${about()}\n${own}`;
      if (this.tool.onlyRunsTerraform || this.mentions.mayRunTerraform(text))
        this.doubt(fault.doubt, text);
      return false;
    }
  }

  spend(steps: number): void {
    spend(steps);
    this.steps += steps;
    if (this.steps > maxStepsInAll) throw new BudgetSpent();
  }

  /** Puts in doubt the roots that `text` may run. */
  doubt(doubt: Doubt, text: string): void {
    const key = `${doubt.reason} ${doubt.place?.source.path} ${doubt.place?.start}`;
    const { folders = new Set<string>(), variables = new Set<string>() } =
      this.unread.get(key) ?? {};
    for (const folder of this.mentions.reachOf(text)) folders.add(folder);
    if (isBroken(doubt))
      for (const [, name] of text.matchAll(terraformVariable)) variables.add(name);
    this.unread.set(key, { doubt, folders, variables });
  }

  /** For a workflow, an action or a template that cannot be read. Only its name and its inputs say what it may run. */
  lacks(name: string, inputs: string, place: Place, around?: () => string): void {
    if (this.mentions.mayDeploy(name, inputs))
      this.doubt(outOfReach(name, place), around ? `${inputs}\n${around()}` : inputs);
    else if (around || !this.mentions.isChore(name)) this.passedOver.add(name);
  }

  /** No file says what this repository is called, so one that is out of reach and has this file may be itself. */
  mayBeOwn(path: string, place: Place): void {
    const own = this.repository.textIfAny(path[0] === '/' ? path.slice(1) : path);
    if (own && own !== place.source && this.mentions.mayRunTerraform(own.text))
      this.doubt(outOfReach(path, place), own.text);
  }

  /** `scenario` stands for one way to start the pipeline. */
  add(runs: readonly SeenRun[], scenario?: object): void {
    this.runs.add(runs, scenario);
  }

  result(): SeenRuns {
    return {
      runs: this.runs.all,
      unread: [...this.unread.values()].map(({ doubt, folders, variables }) => ({
        doubt,
        folders: [...folders],
        variables: [...variables],
      })),
      passedOver: [...this.passedOver].map(name => harmlessText(name)),
    };
  }
}

export function gitSource(url: string, ref: string | undefined): string {
  const name = ref?.replace(/^refs\/(tags|heads)\//, '');
  return `git::https://${url}${name ? `?ref=${encodeURIComponent(name)}` : ''}`;
}

/** Many pipelines call the same few templates. */
const shownName = recently(harmlessText);

export function outOfReach(name: string, place: Place): Doubt {
  const cause = `uses \`${shownName(name)}\`, which may run Terraform and cannot be read`;
  return doubtAt('pipeline-out-of-reach', cause, place);
}
