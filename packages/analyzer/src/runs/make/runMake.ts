import { Decisions } from '../../shell/Decisions';
import type { Processes } from '../../shell/Processes';
import type { Call } from '../../shell/Reader';
import { absolute } from '../../shell/ShellFiles';
import { placesOf, wordOf } from '../../shell/Unknowns';
import { environmentOf } from '../../shell/variables';
import { Makefile } from './Makefile';
import { assignmentIn } from './parseMakefile';
import { overridesVariable, Recipes } from './recipes';
import { wordsOf } from './textFunctions';
import { plain } from './Variables';

export const makefileNames = ['GNUmakefile', 'makefile', 'Makefile'];

function commandLineOf({ args: given, place }: Call, processes: Processes) {
  const line = {
    folder: processes.shell.folder,
    files: [] as string[],
    goals: [] as string[],
    assignments: [] as ReturnType<typeof assignmentIn>[],
    evaluated: [] as string[],
    isDryRun: false,
    prefersEnvironment: false,
  };
  const inherited = processes.shell.variables.get('MAKEFLAGS');
  const args = [
    ...wordsOf(inherited?.text)
      .filter(text => /^-e$|=/.test(text))
      .map(text => wordOf(text, inherited!.places)),
    ...given,
  ];
  for (let at = 0; at < args.length; at++) {
    const { text, places } = args[at];
    const [, flag, attached] = /^(-[CfI]|--directory|--(?:make)?file)=?([^]*)$/.exec(text) ?? [];
    const value = flag && (attached || (args[++at]?.text ?? ''));
    const assignment = assignmentIn(text, placesOf(places, [place])[0]);
    if (flag === '-C' || flag === '--directory') line.folder = absolute(line.folder, value);
    else if (flag && flag !== '-I') line.files.push(value);
    else if (text.startsWith('--eval=')) line.evaluated.push(text.slice('--eval='.length));
    else if (/^(-e|--environment-overrides)$/.test(text)) line.prefersEnvironment = true;
    else if (text.startsWith('-')) line.isDryRun ||= /^(-n|--dry-run|--just-print)$/.test(text);
    else if (assignment) line.assignments.push(assignment);
    else if (!/^\d+$/.test(text)) line.goals.push(text);
  }
  return line;
}

/** Reads the Makefile as `make` would for this call, and hands it to `use`, once for each way through its conditions. */
export function withMakefile(
  call: Call,
  processes: Processes,
  use: (makefile: Makefile, goals: string[]) => void,
): void {
  const { reader, shell } = processes;
  const {
    folder: wanted,
    files,
    goals,
    assignments,
    evaluated,
    isDryRun,
    prefersEnvironment,
  } = commandLineOf(call, processes);
  if (isDryRun) return;
  Decisions.readEachWay(processes, decisions => {
    const chosen =
      files.length > 0
        ? decisions.filledIn(wanted)
        : absolute(decisions.fileAt(`${wanted}/Makefile`), '..');
    const names =
      files.length > 0
        ? files
        : makefileNames.filter(name => reader.files.kindOf(`${chosen}/${name}`)).slice(0, 1);
    const makefile = new Makefile(processes, decisions, chosen);
    const { expander } = makefile;
    expander.place = call.place;
    expander.variables.set('MAKECMDGOALS', plain(goals.join(' ')));
    const overriding = prefersEnvironment ? environmentOf(processes.ways[0]).keys() : [];
    for (const name of [...overriding, ...wordsOf(shell.variables.get(overridesVariable)?.text)]) {
      const { text, places } = shell.variables.get(name) ?? wordOf('');
      expander.variables.set(name, { ...plain(text, 'command line'), places });
    }
    for (const assignment of assignments) makefile.assign(assignment!, 'command line');
    evaluated.forEach(expander.evaluate);
    for (const name of names) makefile.include(name);
    use(
      makefile,
      goals.map(goal => decisions.filledIn(goal)),
    );
  });
}

export function runMake(call: Call, processes: Processes): void {
  withMakefile(call, processes, (makefile, goals) => {
    const { expander, rules } = makefile;
    const targets = [...rules.keys()].filter(target => !target.startsWith('.'));
    const recipes = new Recipes(makefile);
    for (const goal of goals.length > 0
      ? goals
      : [expander.valueOf('.DEFAULT_GOAL').trim() || targets[0]]) {
      if (goal === undefined) return;
      // A goal with a gap is each of the targets that fit it.
      expander.decisions.chooseName(goal, targets);
      recipes.make(goal, []);
    }
  });
}
