import { nameOf } from '../../paths';
import { textOf } from '../../shell/text';
import { isKnown } from '../../shell/Unknowns';
import type { Entry, Wrapper } from '../wrapper/Wrapper';
import type { Makefile, Rule } from './Makefile';
import { rulesFor } from './recipes';
import { makefileNames, runMake, withMakefile } from './runMake';
import type { MakeVariable } from './Variables';

function writtenIn(variable: MakeVariable | undefined, depth = 0): string[] {
  const inner = depth < 8 ? [variable?.before, ...(variable?.options ?? [])].filter(Boolean) : [];
  return [variable?.text ?? '', ...inner.flatMap(each => writtenIn(each, depth + 1))];
}

/** The recipes of a rule and of its prerequisites, with the variables that they name, as they are written. */
function textBehind(start: Rule, makefile: Makefile): { text: string; targets: Set<string> } {
  const { expander } = makefile;
  const targets = new Set([start.target]);
  const texts = new Set<string>();
  for (const target of targets) {
    for (const rule of target === start.target && target.includes('%')
      ? [start]
      : rulesFor(target, makefile)) {
      if (target.length < 200) rule.prerequisites.forEach(each => targets.add(each));
      for (const { text } of rule.recipe) {
        // A nested make of this same file is as good as a prerequisite.
        const isElsewhere = /\s-[Cf]|--directory|\bcd\s/.test(text);
        const called = isElsewhere
          ? []
          : (/\$[({]MAKE[)}](.*)/s.exec(text)?.[1].split(/[\s;]+/) ?? []);
        for (const each of called) if (rulesFor(each, makefile).length > 0) targets.add(each);
        texts.add(
          isElsewhere || called.some(each => /\$[@*]|plan|apply/.test(each))
            ? text
            : text.replaceAll('MAKE', ''),
        );
      }
    }
    expander.reader.spend();
  }
  for (const text of texts) {
    expander.reader.spend(1 + (text.length >> 8));
    for (const [, name] of text.matchAll(/\$[({](?:call )?([\w.-]+)/g))
      writtenIn(expander.variable(name)).forEach(each => texts.add(each));
  }
  return { text: [...texts].join('\n'), targets };
}

function onlySets(target: string, { rules }: Makefile): boolean {
  const lines = (rules.get(target) ?? []).flatMap(rule =>
    rule.recipe.map(line => line.text.trim()),
  );
  return (
    lines.some(line => /\$[({]eval\s/.test(line)) &&
    lines.every(line => /^@?(\$[({][a-z]+\s|echo|true|:|#|$)/.test(line))
  );
}

function entriesIn(makefile: Makefile, mayRun: (text: string) => boolean): Entry[] {
  const { folder } = makefile.expander;
  const rules = [...[...makefile.rules.values()].map(([first]) => first), ...makefile.patternRules];
  const goals = rules
    .filter(({ target }) => !/^\.[A-Z_]+$/.test(target) && isKnown(target))
    .map(rule => ({ rule, ...textBehind(rule, makefile) }));
  const runs = ({ text }: (typeof goals)[number]) =>
    mayRun(text.replace(/\$[({]eval -?include .*/g, ''));

  const neededByRuns = new Set(goals.filter(runs).flatMap(({ targets }) => [...targets]));
  // In `make prod apply`, the first goal only sets variables for the second.
  const setters = goals.filter(
    ({ rule: { target } }) => !neededByRuns.has(target) && onlySets(target, makefile),
  );
  const outer = setters.filter(
    ({ rule }) => !setters.some(other => other.rule !== rule && other.targets.has(rule.target)),
  );
  return goals.filter(runs).map(({ rule: { target, place } }) => {
    const [before, after] = target.split('%');
    const goal =
      after === undefined
        ? textOf(target)
        : { parts: [before, { label: '$*' }, after], places: [] };
    return {
      key: `${folder}:${target}`,
      name: target,
      place,
      command: [textOf('make'), goal],
      variants: outer.map(({ rule }) => ({
        name: rule.target,
        command: [textOf('make'), textOf(rule.target), goal],
      })),
    };
  });
}

export const makefiles: Wrapper = {
  name: 'make',
  tool: { programs: ['make', 'gmake'], run: runMake },
  isEntry: path => makefileNames.includes(nameOf(path)),
  isPart: path => /\.(mk|make)$|(^|\/)Makefile\.[\w.-]+$/.test(path),
  calledAs: ['MAKE', 'Makefile'],
  entriesIn(call, processes, mayRun) {
    const entries = new Map<string, Entry>();
    withMakefile(call, processes, makefile =>
      entriesIn(makefile, mayRun).forEach(entry => entries.set(entry.key, entry)),
    );
    return [...entries.values()];
  },
};
