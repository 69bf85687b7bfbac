import type { CompoundCommand, CompoundList, Redirected } from 'unbash';
import type { Doubt, Place } from '../expressions/provenance';
import { setsNoInput } from '../knowledge/launchers';
import type { Dialect } from './dialect';
import type { ClusterSelection } from './invocation';
import type { Script } from './Script';
import type { Variable } from './ShellVariables';
import { ShellVariables } from './ShellVariables';
import type { Word } from './Unknowns';
import { isKnown, replaceMarks } from './Unknowns';

export interface ShellFunction {
  readonly body: CompoundCommand | Redirected | CompoundList;
  readonly script: Script;
}

/** What `trap` has set for some signals. */
export interface Trap {
  readonly signals: readonly string[];
  mayRunTerraform(way: Way): boolean;
  /** Records its runs, and changes nothing else. */
  read(way: Way): void;
}

const noTraps: readonly Trap[] = [];

/** What ends with a process. */
export interface Shell extends Dialect {
  /** Absolute. */
  folder: string;
  /** For `popd`. */
  folders: readonly string[];
  variables: ShellVariables;
  functions: ReadonlyMap<string, ShellFunction>;
  /** `$0`. */
  name: string;
  args: readonly Word[];
  /** What the running function's `local`s hide. Undefined outside a function. */
  hidden?: ReadonlyMap<string, Variable | undefined>;
  traps: readonly Trap[];
  /** `set -a`. */
  exportsAll?: boolean;
  /** `export -f`, which is taken to concern them all. */
  exportsFunctions?: boolean;
  /** It ran text that we could not read, which may have set any variable. */
  isOpen?: boolean;
  /** The line that may have set Terraform's variables in that way. */
  loadedAt?: Place;
}

export interface WrittenFile {
  readonly text: string;
  /** The absolute path of the committed file that it is a copy of. */
  readonly copyOf?: string;
  /** The kubeconfig that it is a link to. */
  readonly linksTo?: string;
  readonly place: Place;
}

/** A change to a file in place, of which only the reach is followed. */
export interface FileEdit {
  readonly path: string;
  /** It changes only lines that hold these, in this order. A space separates them. */
  readonly words?: string;
  readonly place: Place;
}

export interface FolderCopy {
  readonly source: string;
  readonly place: Place;
  /** It is of another version than was read, or lies over an earlier copy. */
  readonly mayDiffer?: boolean;
}

/** What outlasts a process. Keys are absolute paths. */
export interface Machine {
  readonly clusters: readonly ClusterSelection[];
  readonly files: ReadonlyMap<string, WrittenFile>;
  readonly edits: readonly FileEdit[];
  /** Folders that hold a copy of a committed folder, by its absolute path, or of a module source. */
  readonly copies: ReadonlyMap<string, FolderCopy>;
  /** The values of `-backend-config` in each folder's last `init`. */
  readonly backends: ReadonlyMap<string, readonly Word[]>;
  readonly workspaces: ReadonlyMap<string, Word>;
  readonly doubts: readonly Doubt[];
}

/** `likely` is a program's: it is taken to succeed, except where the script asks. */
export type Status = boolean | 'likely' | 'unknown';

/** One way through a script: the state after the commands so far. */
export interface Way {
  shell: Shell;
  machine: Machine;
  status: Status;
  /** `error` is by `set -e`, after which whatever started the shell may well go on. */
  leaving?: 'exit' | 'error' | 'return' | 'break' | 'continue';
  /** The loops that `break 2` or `continue 2` ends before the one that it is about. */
  moreLoops?: number;
  output: string;
  /** The values that gaps have on this way, such as `dev` for `$1` in that arm of a `case`. */
  assumed: ReadonlyMap<string, string>;
  /** A mark followed by a value that it does not have. */
  excluded: ReadonlySet<string>;
  /** What `excluded` gains if an unknown status turns out true, and what if false. */
  implied?: readonly [string, string];
}

// A shell and a way have every field from the start, since objects of one shape are quick to copy.

export function newShell(folder: string, variables = new ShellVariables()): Shell {
  return {
    folder,
    folders: [],
    variables,
    functions: new Map(),
    name: 'sh',
    args: [],
    hidden: undefined,
    traps: noTraps,
    isZsh: false,
    stopsOnError: false,
    failsInPipes: false,
    exportsAll: false,
    exportsFunctions: false,
    isOpen: false,
    loadedAt: undefined,
  };
}

export function firstWay(folder: string): Way {
  const [files, copies, backends, workspaces] = [new Map(), new Map(), new Map(), new Map()];
  return {
    shell: newShell(folder),
    machine: { clusters: [], doubts: [], edits: [], files, copies, backends, workspaces },
    status: true,
    leaving: undefined,
    moreLoops: 0,
    output: '',
    assumed: new Map(),
    excluded: new Set(),
    implied: undefined,
  };
}

/** The command at `place` brings in text or variables that we cannot read. */
export function open(shell: Shell, place: Place): void {
  shell.isOpen = true;
  shell.stopsOnError = false;
  if (!setsNoInput.test(place.source.text.slice(place.start, place.end))) shell.loadedAt = place;
}

/** The shell ends here. The traps that it `inherited` are not its own to run. */
export function readTraps(ways: readonly Way[], inherited = noTraps): void {
  for (const way of ways) {
    if (way.shell.traps === inherited) continue;
    for (const trap of way.shell.traps) if (!inherited.includes(trap)) trap.read(way);
  }
}

export function copyOfShell(shell: Shell): Shell {
  return { ...shell, variables: shell.variables.copy() };
}

export function copyOf(way: Way): Way {
  return { ...way, shell: copyOfShell(way.shell) };
}

export function withEntry<K, V>(map: ReadonlyMap<K, V>, key: K, value: V): Map<K, V> {
  return new Map(map).set(key, value);
}

export function filledIn(text: string, { assumed }: Pick<Way, 'assumed'>): string {
  if (assumed.size === 0 || isKnown(text)) return text;
  return assumed.get(text) ?? replaceMarks(text, mark => assumed.get(mark));
}

export function assuming(way: Way, mark: string, value: string): Way {
  const copy = copyOf(way);
  copy.assumed = withEntry(way.assumed, mark, value);
  return copy;
}

export function excluding(way: Way, mark: string, value: string): Way {
  const copy = copyOf(way);
  copy.excluded = new Set(way.excluded).add(mark + value);
  return copy;
}

export function ending(way: Way, status: Status): Way[] {
  way.status = status;
  way.implied = undefined;
  return [way];
}
