import type { Doubt, Place } from '../expressions/provenance';
import { checkoutPath } from '../paths';
import type { Aim } from './Aim';
import type { Invocation } from './invocation';
import { maxShellSteps, maxValueLength } from './limits';
import type { Processes } from './Processes';
import type { Script } from './Script';
import type { ShellFiles } from './ShellFiles';
import { MountedFiles } from './ShellFiles';
import type { ShellVariables } from './ShellVariables';
import type { Word } from './Unknowns';
import { Unknowns } from './Unknowns';
import type { Way } from './way';

/** One simple command, with its words expanded. */
export interface Call {
  /** Without its folder. */
  readonly program: string;
  /** The program as it is written. */
  readonly word: string;
  readonly args: readonly Word[];
  readonly place: Place;
}

/** A program such as make, which reads a file of its own and starts commands. */
export type Tool = (call: Call, processes: Processes) => void;

/** Hears of each command and each written file, in order. */
export interface Listener {
  command(call: Call, way: Way, frame: Frame): void;
  written(path: string, frame: Frame, isKubeconfig: boolean): void;
}

export interface ReaderOptions {
  readonly files: ShellFiles;
  readonly tools?: ReadonlyMap<string, Tool>;
  /** Whether a variable that nothing here sets is surely not set. Otherwise it is unknown. */
  readonly isUnset?: (name: string) => boolean;
  /** A person starts it. Arguments that they may add are then no reason for doubt. */
  readonly isByHand?: boolean;
  readonly listener?: Listener;
  /** Hears of each text that the script compares or takes apart. */
  readonly inspect?: (text: string) => void;
}

/** A script or a tool that is being read, and how things stood when it started. */
export interface RunningCall {
  /** What it is, with its arguments. */
  readonly key: string;
  readonly variables: ShellVariables;
  readonly forks: number;
  readonly firstRun: number;
}

/** Where the reading stands. */
export interface Frame {
  readonly reader: Reader;
  readonly script: Script;
  /** The calls that led here, innermost first. */
  readonly callers: readonly Place[];
  readonly depth: number;
  readonly running?: readonly RunningCall[];
  /** It lies in an arm of a `case` that may not be taken. */
  readonly isLoose?: boolean;
  /** Something asks for its status, as `if` does, so `set -e` does not. */
  readonly isTested?: boolean;
  /** Nothing reads what it prints. */
  readonly isUnheard?: boolean;
  /** Set where nothing after this command matters, so that it is read only as far as it may lead to this. */
  aim?: Aim;
  /** What a pipe or a redirection hands it. */
  readonly input?: string;
}

/** Ends the reading of one step. The message is a clause. */
export class LimitReached extends Error {}

export function limitDoubt(cause: string, place: Place): Doubt {
  const reason = `\`${place.source.path}\` was not read to its end: ${cause}`;
  return { code: 'limit', reason, place, hidesNoBlock: true };
}

/** What all ways through one job share. */
export class Reader {
  readonly unknowns: Unknowns;
  readonly invocations: Invocation[] = [];
  readonly doubts: Doubt[] = [];
  /** The absolute paths of the scripts and Makefiles that were called. */
  readonly called = new Set<string>();
  /** The variables whose values were asked for, and the files whose text was printed. */
  readonly used = new Set<string>();
  steps = 0;
  /** Grows with each condition that could not be decided. */
  forks = 0;
  /**
   * Grows with each thing that we only suppose: that the files are those that were committed, that no
   * action sets a variable, that nobody overrides one, that an option of the shell does not matter.
   */
  guesses = 0;
  /** A line whose effect on later ones is not followed. The runs after it name no cluster. */
  unfollowedAt?: Place;

  readonly files: MountedFiles;

  constructor(readonly options: ReaderOptions) {
    this.unknowns = new Unknowns();
    this.files = new MountedFiles(options.files);
  }

  spend(steps = 1): void {
    this.steps += steps;
    if (this.steps > maxShellSteps)
      throw new LimitReached(`it takes more than ${maxShellSteps} steps`);
  }

  /** The script takes this text apart, or compares it. The paths of the checkout and of the home folder are stand-ins. */
  inspect(text: string): void {
    if (text.includes(checkoutPath) || text.includes('~')) this.guesses++;
    this.options.inspect?.(text);
  }

  /** Charges for a text that was put together, which must not grow without bound. */
  sized(text: string): string {
    if (text.length > maxValueLength)
      throw new LimitReached(`a value grows beyond ${maxValueLength} characters`);
    this.spend(text.length >> 7);
    return text;
  }

  /** The doubt also goes to every run that comes later on these ways, and to those from `firstRun` on. */
  doubt(doubt: Doubt, ways: readonly Way[], firstRun = Infinity): void {
    const known = this.doubts.find(({ reason }) => reason === doubt.reason);
    if (!known) this.doubts.push(doubt);
    for (let at = firstRun; at < this.invocations.length; at++) {
      const run = this.invocations[at];
      if (!run.doubts.includes(known ?? doubt))
        this.invocations[at] = { ...run, doubts: [...run.doubts, known ?? doubt] };
    }
    for (const way of ways) {
      const { doubts } = way.machine;
      if (!doubts.includes(known ?? doubt))
        way.machine = { ...way.machine, doubts: [...doubts, known ?? doubt] };
    }
  }
}
