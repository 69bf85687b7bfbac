import { spend } from '../../expressions/budget';
import type { Place } from '../../expressions/provenance';
import { oncePer } from '../../oncePer';
import { recently } from '../../recently';
import type { Data, List, Mapping } from '../pipeline/data';
import {
  at,
  constant,
  entriesOf,
  itemsOf,
  list,
  mapping,
  mappingOf,
  nothing,
  scalar,
  stringOf,
  wordsOf,
} from '../pipeline/data';
import { Unreadable } from '../pipeline/document';
import type { Truth } from '../pipeline/evaluate';
import { evaluate, interpolate, truthOf } from '../pipeline/evaluate';
import type { PipelineFile } from '../pipeline/Reading';
import type { Scenario } from '../pipeline/scenarios';
import { Frame } from './Frame';
import { written } from './functions';
import type { Variables } from './Variables';
import { variablesIn } from './Variables';

interface Directive {
  readonly word: string;
  readonly rest: string;
  /** Its condition joins others with `and` or `or`. */
  readonly isCompound: boolean;
}

const parseDirective = recently((key): Directive | undefined => {
  const [, word, rest] =
    /^\$\{\{\s*(if|elseif|else|each|insert)\b(.*)\}\}(#\d+)?$/s.exec(key) ?? [];
  return word ? { word, rest: rest.trim(), isCompound: /\b(and|or)\s*\(/i.test(rest) } : undefined;
});

export function directiveOf(key: string): Directive | undefined {
  return key.startsWith('${{') ? parseDirective(key) : undefined;
}

/** The `if`, `elseif` and `else` of one mapping or list. */
interface Branches {
  isTaken: boolean;
}

const stepsOfRound = 100;
export const trueOrFalse = [true, false].map(constant);
const unread = mapping([['unread', nothing]]);

const holdsOnlyPlain = oncePer((node: Exclude<Data, { kind: 'scalar' }>): boolean => {
  if (node.kind === 'list') return node.items.every(isPlain);
  let plain = !node.entries.has('template') && !node.entries.has('steps');
  node.entries.forEach((value, key) => (plain &&= !key.includes('${{') && isPlain(value)));
  return plain;
});

/** It holds no expression, no call of a template and no steps, whose callers must be noted. */
function isPlain(node: Data): boolean {
  return node.kind === 'scalar' ? !wordsOf(node).includes('${{') : holdsOnlyPlain(node);
}

/** An item of a list that stands for the items below its directives. */
function holdsItems(item: Data): item is Mapping {
  if (item.kind !== 'map' || item.entries.size === 0) return false;
  for (const key of item.entries.keys())
    if (!directiveOf(key) || item.entries.get(key)!.kind === 'map') return false;
  return true;
}

/** What Azure Pipelines does before a run starts: it fills in `${{ }}`, in keys too, and puts templates in their places. */
export class Expander {
  /** For each step of a template, the lines that call it. */
  readonly callers = new Map<Data, readonly Place[]>();
  private mayAssume = true;
  private readonly assumed = new Map<string, string>();

  constructor(
    private readonly scenario: Scenario,
    /** The expanded content of the template that a node calls; undefined where it is out of reach. */
    private readonly template: (call: Data, frame: Frame) => Data | undefined,
  ) {}

  frameAtTop(file: PipelineFile, parameters: Data, variables: Variables): Frame {
    const names = new Map<string, Data>().set('parameters', parameters);
    return new Frame(file, names, variables, (label, value) => this.assume(label, value));
  }

  expand(node: Data, frame: Frame): Data {
    spend();
    if (node.kind === 'scalar') return interpolate(node, frame, written);
    if (node.kind === 'list') return this.expandList(node, frame, false);
    return isPlain(node) ? node : this.expandMapping(node, frame, false);
  }

  /** The branch and the reason of a run are not known, but each has one value. */
  private assume(label: string, value: string): Truth {
    if (!/^\$\((Build|System)\./i.test(label)) return undefined;
    const key = label.toLowerCase().replace('sourcebranchname', 'sourcebranch');
    const name = value.replace(/^refs\/heads\//, '');
    if (this.assumed.has(key)) return this.assumed.get(key) === name;
    if (!this.mayAssume) return undefined;
    const holds = this.either(`${key} is ${name}`);
    if (holds) this.assumed.set(key, name);
    return holds;
  }

  private decide({ rest: condition, isCompound }: Directive, frame: Frame): Truth {
    // A compound condition is one question, or each of its comparisons would multiply the scenarios.
    this.mayAssume = !isCompound;
    const holds = truthOf(evaluate(condition, frame));
    this.mayAssume = true;
    return holds ?? this.either(condition);
  }

  private either(question: string): Truth {
    return truthOf(this.scenario.pick(question, trueOrFalse));
  }

  /** One for each time that the directive's body is put in. */
  private framesOf(directive: Directive, body: Data, frame: Frame, branches: Branches): Frame[] {
    const { word } = directive;
    if (word === 'insert') return [frame];
    if (word === 'each') return this.loop(directive.rest, frame);
    if (word !== 'if' && branches.isTaken) return [];
    const holds = word === 'else' || this.decide(directive, frame);
    if (holds === undefined)
      throw new Unreadable(
        'pipeline-too-large',
        'has too many conditions that no file decides',
        body.place!,
      );
    branches.isTaken = holds;
    return holds ? [frame] : [];
  }

  private loop(header: string, frame: Frame): Frame[] {
    const [, name = '', source = ''] = /^(\w+)\s+in\s+(.*)$/s.exec(header) ?? [];
    const over = evaluate(source, frame);
    spend(stepsOfRound * (entriesOf(over).length + itemsOf(over).length));
    const pairs = entriesOf(over).map(([key, value]) =>
      mapping([
        ['key', constant(key)],
        ['value', value],
      ]),
    );
    return (over.kind === 'map' ? pairs : itemsOf(over)).map(item => frame.withName(name, item));
  }

  /** Where it `definesVariables`, each may use those before it. */
  private expandMapping(node: Mapping, frame: Frame, definesVariables: boolean): Mapping {
    const entries = new Map<string, Data>();
    this.addEntries(node, frame, entries, definesVariables);
    return mappingOf(entries, node.place);
  }

  private addEntries(
    node: Mapping,
    outer: Frame,
    into: Map<string, Data>,
    definesVariables: boolean,
  ): void {
    const branches = { isTaken: false };
    let frame = outer;
    // What follows may use the variables, wherever they are written.
    const variables = definesVariables ? undefined : node.entries.get('variables');
    if (variables) {
      into.set('variables', this.expandVariables(variables, frame));
      frame = frame.withVariables(frame.variables.withThoseOf(into.get('variables')));
    }
    node.entries.forEach((value, key) => {
      if (variables && key === 'variables') return;
      if (key === 'parameters' && node === frame.file.documents[0]) return;
      const isComputed = key.includes('${{');
      if (definesVariables && (isComputed || !isPlain(value)))
        frame = outer.withVariables(outer.variables.with(variablesIn(mappingOf(into))));
      const directive = isComputed && directiveOf(key);
      if (!directive) {
        const name = isComputed ? stringOf(this.expand(constant(key), frame)) : key;
        into.set(name ?? key, this.expand(value, frame));
        return;
      }
      for (const each of this.framesOf(directive, value, frame, branches)) {
        if (value.kind === 'map') this.addEntries(value, each, into, definesVariables);
        else for (const entry of entriesOf(this.expand(value, each))) into.set(...entry);
      }
    });
  }

  private expandVariables(node: Data, frame: Frame): Data {
    if (isPlain(node)) return node;
    if (node.kind === 'scalar') return this.expand(node, frame);
    return node.kind === 'list'
      ? this.expandList(node, frame, true)
      : this.expandMapping(node, frame, true);
  }

  private expandList(node: List, frame: Frame, definesVariables: boolean): List {
    const items: Data[] = [];
    this.addItems(node.items, frame, items, definesVariables);
    return list(items, node.tag, node.place);
  }

  private addItems(
    items: readonly Data[],
    outer: Frame,
    into: Data[],
    definesVariables: boolean,
  ): void {
    const branches = { isTaken: false };
    let frame = outer;
    for (const item of items) {
      const first = into.length;
      if (holdsItems(item)) {
        for (const [key, body] of item.entries)
          for (const each of this.framesOf(directiveOf(key)!, body, frame, branches))
            this.addItems(itemsOf(body), each, into, definesVariables);
      } else for (const each of this.expandItem(item, frame)) into.push(each);
      if (definesVariables)
        frame = frame.withVariables(frame.variables.with(variablesIn(list(into.slice(first)))));
    }
  }

  private expandItem(item: Data, frame: Frame): readonly Data[] {
    const expanded = this.expand(item, frame);
    // A list that an expression gives is spliced in.
    if (item.kind === 'scalar') return expanded.kind === 'list' ? expanded.items : [expanded];
    if (!at(expanded, 'template')) {
      if (frame.file.callers.length === 0) return [expanded];
      // A template's plain step is one node, whoever calls it.
      const own = { ...expanded };
      this.callers.set(own, frame.file.callers);
      return [own];
    }
    const content = this.template(expanded, frame);
    if (!content) return [unread];
    const items = at(content, 'stages') ?? at(content, 'jobs') ?? at(content, 'steps');
    if (items) return itemsOf(items);
    return variablesIn(at(content, 'variables')).map(([name, text]) =>
      mapping([
        ['name', constant(name)],
        ['value', scalar(text)],
      ]),
    );
  }
}
