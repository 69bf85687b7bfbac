import { posix } from 'node:path';
import type { Place } from '../../expressions/provenance';
import { absolute } from '../../shell/ShellFiles';
import type { Word } from '../../shell/Unknowns';
import { wordOf } from '../../shell/Unknowns';
import type { Makefile, Rule } from './Makefile';
import type { Assignment, Line } from './parseMakefile';
import { stemOf } from './textFunctions';
import { plain } from './Variables';

/** The names of the variables that came on the command line, which a nested make takes as its own. */
export const overridesVariable = 'MAKEOVERRIDES';

function isPhony(target: string, { rules }: Makefile): boolean {
  return rules.get('.PHONY')?.some(rule => rule.prerequisites.includes(target)) ?? false;
}

/** The rules that make uses for a target: its own, and a pattern rule if they have no recipe. */
export function rulesFor(target: string, makefile: Makefile): Rule[] {
  const own = makefile.rules.get(target) ?? [];
  const last = own.findLast(rule => rule.recipe.length > 0);
  if (last)
    return own.map(rule => (rule === last || rule.isAdded ? rule : { ...rule, recipe: [] }));
  makefile.expander.reader.spend(makefile.patternRules.length >> 3);
  const fitting = makefile.patternRules.flatMap(rule => {
    const stem = rule.recipe.length > 0 && stemOf(rule.target, target);
    return stem
      ? {
          ...rule,
          stem,
          prerequisites: rule.prerequisites.map(each => each.replace('%', () => stem)),
        }
      : [];
  });
  if (own.length + fitting.length === 0) return makefile.rules.get('.DEFAULT') ?? [];
  return isPhony(target, makefile)
    ? own
    : [...fitting.sort((a, b) => a.stem.length - b.stem.length).slice(0, 1), ...own];
}

/** A `define` gives several commands, and `@`, `-` and `+` may start each. */
function commandsIn(
  pieces: readonly Word[],
  keepsLines: boolean,
): { pieces: Word[]; mayFail: boolean }[] {
  const commands = [{ pieces: [] as Word[], mayFail: false }];
  for (const piece of pieces) {
    for (const [index, line] of piece.text.split(/(?<!\\)\n/).entries()) {
      if (index > 0) commands.push({ pieces: [], mayFail: false });
      const command = commands.at(-1)!;
      const [prefix] = command.pieces.length === 0 ? /^[\s@+-]*/.exec(line)! : [''];
      command.mayFail ||= prefix.includes('-');
      if (line.length > prefix.length)
        command.pieces.push({ ...piece, text: line.slice(prefix.length) });
    }
  }
  const all = commands.flatMap(command => [...command.pieces, wordOf('\n')]);
  return (keepsLines ? [{ pieces: all, mayFail: false }] : commands).filter(
    command => command.pieces.length > 0,
  );
}

/** Runs the recipes of targets, each once, after those of their prerequisites. */
export class Recipes {
  private readonly done = new Set<string>();

  constructor(private readonly makefile: Makefile) {}

  make(target: string, callers: readonly Place[], exported: readonly string[] = []): void {
    if (this.done.has(target)) return;
    this.done.add(target);
    const { expander, targetVariables } = this.makefile;
    const rules = rulesFor(target, this.makefile);
    expander.reader.spend(targetVariables.length >> 3);
    const own = targetVariables
      .filter(each => stemOf(each.target, target) !== undefined)
      .sort((a, b) => Number(b.target.includes('%')) - Number(a.target.includes('%')));
    const names = own
      .filter(each => each.assignment.modifiers.includes('export'))
      .map(each => each.assignment.name);
    const prerequisites = rules.flatMap(rule => rule.prerequisites);
    // A committed file that depends on nothing is up to date.
    if (
      prerequisites.length === 0 &&
      !isPhony(target, this.makefile) &&
      expander.reader.files.kindOf(absolute(expander.folder, target)) === 'file'
    )
      return;
    const stem = rules.find(rule => rule.stem)?.stem ?? '';
    const automatic = {
      '@': target,
      '*': stem,
      '<': prerequisites[0] ?? '',
      '^': prerequisites.join(' '),
      '@D': posix.dirname(target),
      '@F': posix.basename(target),
    };
    expander.with(
      Object.entries(automatic).map(([name, text]) => [name, plain(text)]),
      () => {
        const meetsOverride = (assignment: Assignment) =>
          expander.variable(assignment.name)?.origin === 'override' ||
          (assignment.modifiers.includes('override') &&
            own.some(
              each => each.assignment !== assignment && each.assignment.name === assignment.name,
            ));
        const assign = (isPrivate: boolean) => {
          for (const { assignment, variable: settled } of own) {
            if (assignment.modifiers.includes('private') !== isPrivate) continue;
            const variable = meetsOverride(assignment)
              ? this.makefile.openValue(assignment)
              : (settled ?? this.makefile.assigned(assignment, assignment.name));
            if (variable) expander.setLocal(assignment.name, variable);
          }
        };
        assign(false);
        const here = [...rules.slice(-1).map(rule => rule.place), ...callers];
        for (const each of prerequisites) this.make(each, here, [...exported, ...names]);
        assign(true);
        for (const rule of rules) {
          expander.reader.called.add(`${expander.folder}:${rule.target}`);
          this.run(rule.recipe, [rule.place, ...callers], [...exported, ...names]);
        }
      },
    );
  }

  private environmentWith(names: readonly string[]): Map<string, Word> {
    const { expander, exported, perhapsExported, unexported, exportsAll, rules } = this.makefile;
    const all = exportsAll || rules.has('.EXPORT_ALL_VARIABLES');
    const given = [...expander.variables.all].flatMap(([name, { origin }]) =>
      origin === 'command line' ? name : [],
    );
    const inherited = [...expander.processes.shell.variables.all].flatMap(([name, variable]) =>
      variable.exported && expander.variable(name) ? name : [],
    );
    // A variable that runs commands or takes arguments is a function, and expanding it would call it.
    const plainNames = all
      ? expander.names.filter(name => !/\$[({]?(\d|eval|error)/.test(expander.variable(name)!.text))
      : [];
    // A target's `override` need not reach the environment, where the command line's value may stay.
    const overridden = expander.names.filter(name => {
      const own = expander.variable(name)!;
      return own.origin === 'override' && own !== expander.variables.get(name);
    });
    const mayBeGiven = overridden.filter(
      name => expander.variables.get(name)?.origin === 'override',
    );
    const wanted = [
      ...new Set([...exported, ...names, ...given, ...inherited, ...plainNames, ...mayBeGiven]),
    ].filter(
      name =>
        /^[a-z_]\w*$/i.test(name) && !/^(MAKE|CURDIR|SHELL)/.test(name) && !unexported.has(name),
    );
    const { variables } = expander.processes.shell;
    for (const name of unexported) {
      const variable = variables.get(name);
      if (variable?.exported) variables.set(name, { ...variable, exported: false });
    }
    const environment = new Map(wanted.map(name => [name, expander.wordOf(`$(${name})`)]));
    for (const [name, { text, places }] of environment) {
      if ((overridden.includes(name) && !names.includes(name)) || perhapsExported.has(name))
        environment.set(name, wordOf(expander.unknownFor(`$${name}`, text), places));
    }
    return environment.set(overridesVariable, wordOf(given.join(' ')));
  }

  private run(
    recipe: readonly Line[],
    callers: readonly Place[],
    exported: readonly string[],
  ): void {
    const { expander, rules } = this.makefile;
    if (recipe.length === 0) return;
    // Make expands a whole recipe before it runs the first line.
    const lines = recipe.map(line => {
      expander.place = line.place;
      const expand = () => expander.piecesOf(line.text);
      return {
        ...line,
        pieces: line.isUncertain ? expander.eitherWay(expand, () => [])[0] : expand(),
      };
    });
    const isOneShell = rules.has('.ONESHELL');
    const [first, last] = [recipe[0].place, recipe.at(-1)!.place];
    const whole = {
      place:
        first.source === last.source ? { ...first, end: Math.max(first.end, last.end) } : first,
      isUncertain: false,
    };
    const guarded = lines.flatMap(({ pieces, isUncertain }) =>
      isUncertain && /^[\s@]*exit\b/.test(pieces[0].text) ? [] : [...pieces, wordOf('\n')],
    );
    const shell = `${expander.variable('SHELL')?.text ?? 'sh'} ${expander.variable('.SHELLFLAGS')?.text ?? ''}`;
    let environment: Map<string, Word> | undefined;
    for (const { pieces, place, isUncertain } of isOneShell
      ? [{ ...whole, pieces: guarded }]
      : lines) {
      for (const command of commandsIn(pieces, isOneShell)) {
        environment ??= this.environmentWith(exported);
        expander.processes.run(command.pieces, place, {
          folder: expander.folder,
          environment,
          callers,
          shell,
          mayFail: command.mayFail,
          isUncertain,
        });
      }
    }
  }
}
