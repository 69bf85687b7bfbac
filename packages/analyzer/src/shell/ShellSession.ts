import type { Doubt, Place } from '../expressions/provenance';
import { checkoutPath } from '../paths';
import type { Aim } from './Aim';
import { runWords } from './commands';
import { dialectOf } from './dialect';
import type { ClusterSelection, Invocation } from './invocation';
import { join, settle, survivorsOf } from './join';
import { fromPowerShell } from './otherLanguages';
import { Processes } from './Processes';
import type { Frame, ReaderOptions, Tool } from './Reader';
import { limitDoubt, LimitReached, Reader } from './Reader';
import { withPlansFollowed } from './savedPlans';
import { Script } from './Script';
import { runScript } from './scripts';
import type { ShellFiles } from './ShellFiles';
import { checkedOut } from './ShellFiles';
import type { Text } from './text';
import { isKnown, wordOf } from './Unknowns';
import { environmentOf, setVariable, unknownArguments } from './variables';
import type { Way } from './way';
import { copyOf, filledIn, firstWay, newShell, readTraps } from './way';

/** How one script or command is started. */
export interface Step {
  /** From the top of the repository, or absolute. */
  readonly folder?: Text;
  readonly environment?: ReadonlyMap<string, Text>;
  readonly args?: readonly Text[];
  /** Any arguments may follow those that are given. */
  readonly takesMoreArgs?: boolean;
  /** The lines that lead to it, innermost first. */
  readonly evidence?: readonly Place[];
  /** It runs in the last step's shell, with its folder, variables and functions. */
  readonly continues?: boolean;
  /** The next step runs in its shell. */
  readonly isContinued?: boolean;
  /** Later steps run even if it fails. */
  readonly mayFail?: boolean;
  readonly isPowerShell?: boolean;
  /** The words that start its shell, such as `bash -e`. */
  readonly shell?: string;
  /** It is the last step, and only this is wanted of it. No shell is left afterwards. */
  readonly aim?: Aim;
}

/**
 * Reads the steps of one job in turn, and never runs them. Selected clusters, workspaces and
 * written files carry over from one step to the next.
 */
export class ShellSession {
  private readonly reader: Reader;
  private ways: Way[];

  constructor(options: ReaderOptions | Reader, ways = [firstWay(checkoutPath)]) {
    this.reader = options instanceof Reader ? options : new Reader(options);
    this.ways = ways;
  }

  /** The plans and applies so far, with those of its copies. */
  get invocations(): Invocation[] {
    return withPlansFollowed(this.reader.invocations);
  }

  /** What could not be read. The invocations that came after have these too. */
  get doubts(): readonly Doubt[] {
    return this.reader.doubts;
  }

  /** The scripts, by path, and the targets that were reached. */
  get called(): ReadonlySet<string> {
    return this.reader.called;
  }

  get used(): ReadonlySet<string> {
    return this.reader.used;
  }

  get steps(): number {
    return this.reader.steps;
  }

  get hasWrittenFiles(): boolean {
    return this.ways.some(({ machine }) => machine.files.size > 0);
  }

  get selectedClusters(): readonly ClusterSelection[] {
    return this.joined().machine.clusters;
  }

  /** What the last step printed. */
  get output(): Text {
    return this.textOf(this.joined().output);
  }

  /** What the last step's shell had exported when it ended. */
  get environment(): Map<string, Text> {
    return new Map(
      [...environmentOf(this.joined())].map(([name, word]) => [
        name,
        this.reader.unknowns.textFrom(word),
      ]),
    );
  }

  /** As a list, each piece of `text` hands its places to the words that it touches. */
  run(text: Text | readonly Text[], place: Place, step: Step = {}): void {
    const words = [text].flat().map(piece => this.reader.unknowns.wordFrom(piece));
    const pieces = step.isPowerShell
      ? [wordOf(fromPowerShell(words.map(word => word.text).join('')))]
      : words;
    const script = new Script(pieces, place);
    this.take(step, script, (way, frame) => runScript(script, way, frame, step.aim));
  }

  /** One command, whose words need no quoting. */
  runCommand(words: readonly Text[], place: Place, step: Step = {}): void {
    const given = words.map(word => this.reader.unknowns.wordFrom(word));
    this.take(step, new Script([], place), (way, frame) => {
      const all = step.takesMoreArgs ? [...given, unknownArguments(1, this.reader)] : given;
      return runWords(
        all.map(word => ({ ...word, text: filledIn(word.text, way) })),
        place,
        way,
        frame,
      );
    });
  }

  /** Calls a tool as if it were started without arguments. */
  runTool(tool: Tool, place: Place, step: Step = {}): void {
    this.take(step, new Script([], place), (way, frame) => {
      tool(
        { program: '', word: '', args: [], place },
        new Processes(way, { ...frame, callers: [place] }),
      );
      return [way];
    });
  }

  /**
   * The lines `NAME=value` and `NAME<<END` that were written to a file such as `$GITHUB_ENV`, which
   * is then emptied. A line whose name is not known is under the empty name.
   */
  takeAssignments(path: string): Map<string, Text> {
    const file = this.joined().machine.files.get(path);
    const assignments = new Map<string, Text>();
    const lines = file?.text.split('\n') ?? [];
    for (let at = 0; at < lines.length; at++) {
      const [, name, sign, rest] = /^([\w.-]+)(=|<<)(.*)$/.exec(lines[at]) ?? [];
      const end = sign === '<<' ? lines.indexOf(rest, at + 1) : at;
      const value = end > at ? lines.slice(at + 1, end).join('\n') : rest;
      if (name || !isKnown(lines[at]))
        assignments.set(name ?? '', this.textOf(value ?? lines[at], file!.place));
      at = Math.max(at, end);
    }
    for (const way of file ? this.ways : []) {
      const files = new Map(way.machine.files);
      if (files.delete(path)) way.machine = { ...way.machine, files };
    }
    return assignments;
  }

  /** What the steps so far have written to a file. */
  writtenTo(path: string): Text {
    return this.textOf(this.joined().machine.files.get(path)?.text ?? '');
  }

  /** From now on, this absolute path leads to that folder of those files, which may be the scanned repository's own. */
  mount(path: string, files: ShellFiles, folder = '.', otherRef?: Place): void {
    this.reader.files.mount(path, files, folder, otherRef);
  }

  /** A session for each way that the steps so far can have gone. */
  split(): ShellSession[] {
    return this.ways.map(way => new ShellSession(this.reader, [copyOf(way)]));
  }

  copy(): ShellSession {
    return new ShellSession(this.reader, this.ways.map(copyOf));
  }

  private joined(): Way {
    // Reading a result must not fail, however much the steps have spent.
    const { steps } = this.reader;
    this.reader.steps = 0;
    const way = join(this.ways, this.reader);
    this.reader.steps = steps;
    return way;
  }

  private textOf(text: string, ...places: Place[]): Text {
    return this.reader.unknowns.textFrom(wordOf(text, places));
  }

  private started(before: Way, step: Step): Way {
    const { unknowns } = this.reader;
    const way = { ...copyOf(before), output: '', leaving: undefined };
    if (!step.continues)
      way.shell = Object.assign(newShell(checkoutPath), dialectOf(step.shell ?? ''));
    if (step.folder)
      way.shell.folder = checkedOut(filledIn(unknowns.wordFrom(step.folder).text, way));
    for (const [name, text] of step.environment ?? []) {
      if (!step.continues || !way.shell.variables.get(name))
        setVariable(way.shell, name, { ...unknowns.wordFrom(text), exported: true });
    }
    way.shell.args = step.args?.map(arg => unknowns.wordFrom(arg)) ?? [];
    return way;
  }

  private take(step: Step, script: Script, read: (way: Way, frame: Frame) => Way[]): void {
    const { reader } = this;
    const frame: Frame = {
      reader,
      script,
      callers: step.evidence ?? [],
      depth: 0,
      running: [],
      isLoose: false,
      isTested: false,
      input: undefined,
      isUnheard: reader.options.isByHand,
      aim: step.aim,
    };
    const firstRun = reader.invocations.length;
    try {
      const ended = this.ways.flatMap(way => read(this.started(way, step), frame));
      // A step with a shell of its own may be allowed to fail, and others may run after a failure.
      for (const way of step.isContinued ? ended : [])
        if (way.leaving === 'error') way.leaving = 'exit';
      this.ways = settle(step.mayFail ? ended : survivorsOf(ended), reader);
      if (!step.isContinued) readTraps(this.ways);
    } catch (error) {
      // The parser works out nested words when they are first read, and may overflow the stack then.
      if (!(error instanceof LimitReached || error instanceof RangeError)) throw error;
      const cause = error instanceof LimitReached ? error.message : 'it nests too deeply';
      reader.doubt(limitDoubt(cause, script.place), this.ways, firstRun);
    }
  }
}
