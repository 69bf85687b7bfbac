import type { Place } from '../../expressions/provenance';
import type { Decisions } from '../../shell/Decisions';
import { holdsSecrets, overridable, uncommittedFile } from '../../shell/overrides';
import { pathsMatching } from '../../shell/patterns';
import type { Processes } from '../../shell/Processes';
import { absolute } from '../../shell/ShellFiles';
import { isKnown, placesOf } from '../../shell/Unknowns';
import { Expander } from './Expander';
import { argumentsIn, isFilled } from './functions';
import type {
  Assignment,
  Conditional,
  Directive,
  Line,
  RuleHead,
  Statement,
} from './parseMakefile';
import { parseEvaluated, parseMakefile } from './parseMakefile';
import { stemOf, wordsOf } from './textFunctions';
import type { MakeVariable } from './Variables';
import { mayReplace, plain } from './Variables';

export interface Rule {
  /** With a `%` in a pattern rule. */
  readonly target: string;
  readonly prerequisites: readonly string[];
  readonly recipe: Line[];
  /** Of a static pattern rule. */
  readonly stem?: string;
  /** Written with `::`, so that it does not replace an earlier recipe. */
  readonly isAdded: boolean;
  readonly place: Place;
}

export interface TargetVariable {
  readonly target: string;
  readonly assignment: Assignment;
  /** Its value, unless it is added to what the target inherits. */
  readonly variable?: MakeVariable;
}

/** A Makefile with all that it includes, as make holds it before it runs a recipe. */
export class Makefile {
  readonly expander: Expander;
  readonly rules = new Map<string, Rule[]>();
  readonly patternRules: Rule[] = [];
  readonly targetVariables: TargetVariable[] = [];
  readonly exported = new Set<string>();
  readonly unexported = new Set<string>();
  /** Whether make exports these depends on its release. */
  readonly perhapsExported = new Set<string>();
  exportsAll = false;
  private recipe: Line[] = [];
  private readonly including: string[] = [];

  constructor(processes: Processes, decisions: Decisions, folder: string) {
    this.expander = new Expander(processes, decisions, folder, text => {
      const { recipe, expander } = this;
      const { place } = expander;
      this.read(parseEvaluated(text, place));
      this.recipe = recipe;
      expander.place = place;
      return '';
    });
    const given = {
      MAKE: 'make',
      CURDIR: folder,
      MAKEFILE_LIST: '',
      MAKECMDGOALS: '',
      MAKEFLAGS: '',
      '.DEFAULT_GOAL': '',
    };
    for (const [name, text] of Object.entries(given))
      this.expander.variables.set(name, plain(text));
  }

  include(name: string, isOptional = false): void {
    const { decisions, folder, processes, variables } = this.expander;
    const path = decisions.fileAt(absolute(folder, name));
    const source = processes.read(path);
    if (!source) {
      // A file that is not committed may set any variable.
      processes.shell.isOpen = true;
      if (holdsSecrets(name) || (isOptional && !processes.mayExist(path) && !this.mayMake(name)))
        return;
      processes.reader.spend(variables.all.size >> 3);
      for (const [each, variable] of variables.all)
        if (variable.origin === 'file') variables.set(each, overridable(variable, uncommittedFile));
      return;
    }
    // A file with a guard may be included again while it is read, but then includes nothing more.
    if (this.including.filter(each => each === path).length > 1) {
      if (this.expander.isCertain)
        processes.unreadable(this.expander.place, 'its includes go round in a circle');
      return;
    }
    variables.set(
      'MAKEFILE_LIST',
      plain(`${variables.get('MAKEFILE_LIST')?.text} ${isKnown(name) ? name : path}`),
    );
    this.including.push(path);
    this.read(parseMakefile(source));
    this.including.pop();
  }

  /** The variable that an assignment leaves. Undefined where a stronger value stays. */
  assigned(
    { operator, value, modifiers, place }: Assignment,
    name: string,
    from: MakeVariable['origin'] = 'file',
  ): MakeVariable | undefined {
    const { expander } = this;
    const origin = modifiers.includes('override') ? 'override' : from;
    const old = expander.variable(name) ?? expander.fromEnvironment(name);
    const isCallers = old?.origin === 'environment' && expander.unknowns.at(old.text)?.fromCaller;
    if (!mayReplace(origin, old) || (operator === '?=' && old && !isCallers)) return undefined;
    const before = operator === '+=' && !isCallers ? old : undefined;
    const isExpanded =
      operator.startsWith(':') ||
      operator === '!=' ||
      (before?.isExpanded === true && before.origin !== 'environment');
    const { text, places } = isExpanded ? expander.wordOf(value) : { text: value, places: [] };
    if (before?.origin === 'file' && text === '' && origin === 'override') return undefined;
    const variable = {
      text: operator === '!=' ? expander.outputOf(text) : text,
      isExpanded,
      origin,
      places: placesOf([place], places),
    };
    if (
      before &&
      !before.before &&
      !before.options &&
      !before.unlessGiven &&
      before.isExpanded === isExpanded
    )
      return {
        ...variable,
        text: expander.reader.sized([before.text, text].filter(Boolean).join(' ')),
      };
    return { ...variable, before, unlessGiven: operator === '?=' ? old?.text : undefined };
  }

  assign(assignment: Assignment, from?: MakeVariable['origin']): void {
    const name = this.expander.expand(assignment.name);
    // A bare `export` has defined it already, as empty.
    const isTaken = assignment.operator === '?=' && this.exported.has(name);
    const variable = this.assigned(isTaken ? { ...assignment, value: '' } : assignment, name, from);
    if (variable) this.expander.variables.set(name, variable);
    if (assignment.modifiers.includes('export')) this.exported.add(name);
  }

  /** For a value that depends on the release of make, or on the order in which it reads and merges. */
  openValue({ name, place }: Assignment): MakeVariable {
    const text = this.expander.unknownFor(
      `$${name}`,
      `${place.source.path} ${place.start}`,
      this.expander.valueOf('@'),
    );
    return { ...plain(text, 'override'), places: [place] };
  }

  /** Make settles `:=` and `?=` where they stand, so they do not see what the target will inherit. */
  private assignFor(target: string, assignment: Assignment): void {
    const { name, operator, modifiers } = assignment;
    this.expander.reader.spend(this.targetVariables.length >> 5);
    const own = this.targetVariables.filter(each => each.target === target);
    const isExported = (each: Assignment) =>
      each.name === name && each.modifiers.includes('export');
    if (!isExported(assignment) && own.some(each => isExported(each.assignment)))
      this.perhapsExported.add(name);
    if (operator === '+=' || (operator === '?=' && target.includes('%'))) {
      this.targetVariables.push({ target, assignment });
      return;
    }
    const isTaken = operator === '?=' && this.exported.has(name);
    const isDefined =
      isTaken ||
      this.expander.variable(name) ||
      this.expander.processes.shell.variables.get(name)?.exported;
    // There `?=` finds the global variable, and gives that its own `export` or lack of one.
    if (operator === '?=' && isDefined) {
      this.perhapsExported.add(name);
      if (modifiers.includes('export')) this.exported.add(name);
    }
    const earlier = (target.includes('%') ? [] : own).flatMap(({ assignment: each, variable }) => {
      const isOpen =
        each.operator === '+=' || this.expander.variable(each.name)?.origin === 'override';
      const value = isOpen ? { ...this.openValue(each), origin: 'file' as const } : variable;
      return value ? [[each.name, value] as const] : [];
    });
    const variable = this.expander.with(earlier, () =>
      this.assigned(isTaken ? { ...assignment, value: '' } : assignment, name),
    );
    // A value that does not count may still be exported.
    this.targetVariables.push({
      target,
      assignment: variable ? assignment : { ...assignment, operator: '?=' },
      variable,
    });
  }

  /** Make runs the rule for a missing include, even one that comes later, and then reads what it wrote. */
  private mayMake(name: string): boolean {
    return this.rules.has(name) || this.expander.place.source.text.includes(`\n${name}:`);
  }

  private read(statements: readonly Statement[]): void {
    this.expander.nested(() => {
      for (const statement of statements) {
        this.expander.reader.spend();
        this.expander.place = statement.place;
        if (statement.kind === 'assignment') this.assign(statement);
        else if (statement.kind === 'conditional') this.readConditional(statement);
        else if (statement.kind === 'recipe') this.recipe.push(statement);
        else if (statement.kind === 'directive') this.readDirective(statement);
        else if (statement.kind === 'rule') this.readRule(statement);
        else this.readExpanded(statement);
      }
    });
  }

  private holds({ test, text }: Conditional): boolean | undefined {
    const { expander } = this;
    if (test.endsWith('def')) {
      // What counts is the text as it is written, even if it expands to nothing.
      const name = expander.expand(text).trim();
      const own = expander.variable(name);
      return (own && !own.isExpanded && own.text !== '') || isFilled(expander.valueOf(name));
    }
    const written = text.startsWith('(')
      ? argumentsIn(text.slice(1, text.lastIndexOf(')')), 2).map(each => each.trim())
      : (text.match(/"[^"]*"|'[^']*'/g) ?? []).map(each => each.slice(1, -1));
    const [one = '', other = ''] = written.map(each => expander.expand(each));
    const isQuoted = [one, other].every(each => /^".*"$/.test(each));
    return isQuoted
      ? expander.decisions.equals(one.slice(1, -1), other.slice(1, -1))
      : expander.decisions.equals(one, other);
  }

  private readConditional(conditional: Conditional): void {
    const { test, ifTrue, ifFalse } = conditional;
    const holds = this.holds(conditional);
    if (holds !== undefined) {
      this.read(holds !== test.startsWith('ifn') ? ifTrue : ifFalse);
      return;
    }
    const { recipe } = this;
    const start = recipe.length;
    this.expander.eitherWay(
      () => this.read(ifTrue),
      () => this.read(ifFalse),
    );
    recipe.push(...recipe.splice(start).map(line => ({ ...line, isUncertain: true })));
  }

  private readDirective({ name: directive, text }: Directive): void {
    const { expander } = this;
    const names = wordsOf(expander.expand(text));
    if (directive === 'export' && text === '') this.exportsAll = true;
    for (const name of names) {
      if (directive === 'export') this.exported.add(name);
      else if (directive === 'unexport') this.unexported.add(name);
      else if (directive === 'undefine') this.undefine(name);
      else if (directive === 'vpath') break;
      else
        for (const path of name.includes('*')
          ? pathsMatching(name, expander.folder, expander.reader)
          : [name])
          this.include(path, directive !== 'include');
    }
  }

  private undefine(name: string): void {
    const { variables } = this.expander;
    if (mayReplace('file', variables.get(name))) variables.set(name, undefined);
  }

  private readExpanded({ text }: Line): void {
    const expanded = this.expander.expand(text);
    if (expanded !== text && /[:=]/.test(expanded)) this.expander.evaluate(expanded);
  }

  private readRule(head: RuleHead): void {
    const { expander } = this;
    const { isAdded, assignment, place } = head;
    const targets = wordsOf(expander.expand(head.targets));
    expander.reader.spend(targets.length >> 2);
    if (assignment) {
      for (const target of targets) this.assignFor(target, assignment);
      return;
    }
    this.recipe = head.recipe === undefined ? [] : [{ text: head.recipe, place }];
    const [after, pattern] = expander.expand(head.prerequisites).split(':').reverse();
    const written = wordsOf(after).filter(word => word !== '|');
    for (const target of targets) {
      const stem = pattern && stemOf(pattern.trim(), target);
      const prerequisites = stem ? written.map(word => word.replace('%', () => stem)) : written;
      const rule = { target, prerequisites, recipe: this.recipe, stem, isAdded, place };
      if (target.includes('%')) this.patternRules.push(rule);
      else if (!this.rules.get(target)?.push(rule)) this.rules.set(target, [rule]);
    }
  }
}
