import { oncePer } from '../oncePer';
import type { ReaderOptions, Tool } from '../shell/Reader';
import { filesOf } from '../shell/ShellFiles';
import { ShellSession } from '../shell/ShellSession';
import type { Package } from '../workspace/Package';
import { justfiles } from './just/justfiles';
import { makefiles } from './make/makefiles';
import type { RunSource } from './RunSource';
import { taskfiles } from './task/taskfiles';
import { scripts } from './wrapper/scripts';
import type { Wrapper } from './wrapper/Wrapper';
import { WrapperRuns } from './wrapper/WrapperRuns';

/** A file belongs to the first that claims it. */
const wrappers: readonly Wrapper[] = [makefiles, taskfiles, justfiles, scripts];

/** The programs that run a file of their own, by name. */
export const wrapperTools: ReadonlyMap<string, Tool> = new Map(
  wrappers.flatMap(({ tool }) => tool?.programs.map(program => [program, tool.run] as const) ?? []),
);

/** A session that follows calls into the repository's scripts, Makefiles, Taskfiles and justfiles. */
export function sessionIn(repository: Package, options: Partial<ReaderOptions> = {}): ShellSession {
  return new ShellSession({ files: filesOf(repository), tools: wrapperTools, ...options });
}

const runsIn = oncePer(
  (repository: Package) =>
    new WrapperRuns(repository, wrappers, options => sessionIn(repository, options)),
);

/** The files that people start by hand. */
export const wrapperSources: readonly RunSource[] = [
  ...wrappers.map((wrapper): RunSource => ({
    name: wrapper.name,
    kind: 'wrapper',
    read: ({ repository }) => runsIn(repository).of(wrapper),
  })),
  { name: 'direnv', kind: 'wrapper', read: ({ repository }) => runsIn(repository).ofDirenv() },
];
