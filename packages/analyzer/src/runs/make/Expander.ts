import type { Place } from '../../expressions/provenance';
import type { Decisions } from '../../shell/Decisions';
import { maxShellDepth } from '../../shell/limits';
import type { Processes } from '../../shell/Processes';
import type { Reader } from '../../shell/Reader';
import { LimitReached } from '../../shell/Reader';
import type { Unknowns, Word } from '../../shell/Unknowns';
import { addPlaces, isKnown, placesOf, wordOf } from '../../shell/Unknowns';
import { applyText, callFunction, isFunction } from './functions';
import { indexOutside } from './parseMakefile';
import type { MakeVariable } from './Variables';
import { plain, Variables } from './Variables';

/** Where the reference that starts at `start` ends. */
function endOfReference(text: string, start: number): number {
  const open = text[start + 1];
  if (open !== '(' && open !== '{') return start + 2;
  const close = open === '(' ? ')' : '}';
  for (let at = start + 2, depth = 1; at < text.length; at++) {
    if (text[at] === open) depth++;
    else if (text[at] === close && --depth === 0) return at + 1;
  }
  return text.length;
}

/** Make's variables, and the expansion of `$(…)` over them. */
export class Expander {
  readonly variables = new Variables();
  /** The line that is being read. */
  place!: Place;
  /** Those of `$(call)`, `$(foreach)` and the running target, which hide the others. */
  private locals = new Map<string, MakeVariable>();
  private readonly expanding = new Set<MakeVariable>();
  private places: Place[] = [];
  private undecided = 0;
  private depth = 0;

  constructor(
    readonly processes: Processes,
    readonly decisions: Decisions,
    /** Absolute. */
    readonly folder: string,
    /** Reads text as lines of the Makefile, for `$(eval)`. */
    readonly evaluate: (text: string) => '',
  ) {}

  get reader(): Reader {
    return this.processes.reader;
  }

  get unknowns(): Unknowns {
    return this.reader.unknowns;
  }

  /** No condition that we could not decide lies around this place. */
  get isCertain(): boolean {
    return this.undecided === 0;
  }

  get names(): string[] {
    return [...this.variables.all.keys(), ...this.locals.keys()];
  }

  /** It lasts until the `with` around it ends. */
  setLocal(name: string, variable: MakeVariable): void {
    this.locals.set(name, variable);
  }

  variable(name: string): MakeVariable | undefined {
    return this.locals.get(name) ?? this.variables.get(name);
  }

  fromEnvironment(name: string): MakeVariable | undefined {
    const word = /^[\w-]+$/.test(name) ? this.processes.variable(name) : undefined;
    return word && { ...plain(word.text, 'environment'), places: word.places };
  }

  originOf(name: string): string | undefined {
    const variable = this.variable(name) ?? this.fromEnvironment(name);
    if (variable && (variable.options || this.unknowns.at(variable.text)?.fromCaller))
      return undefined;
    return variable?.origin ?? 'undefined';
  }

  with<T>(locals: Iterable<readonly [string, MakeVariable]>, work: () => T): T {
    const outer = this.locals;
    this.reader.spend(1 + (outer.size >> 3));
    this.locals = new Map([...outer, ...locals]);
    const result = this.nested(work);
    this.locals = outer;
    return result;
  }

  nested<T>(work: () => T): T {
    this.reader.spend();
    if (++this.depth > maxShellDepth)
      throw new LimitReached(`its calls nest more than ${maxShellDepth} deep`);
    const result = work();
    this.depth--;
    return result;
  }

  /** Reads both arms of a condition. A variable that they leave different may then have either value. */
  eitherWay<T>(one: () => T, other: () => T): T[] {
    this.undecided++;
    const [first, afterFirst] = this.variables.tentatively(one);
    const [second, afterSecond] = this.variables.tentatively(other);
    this.variables.setEither(afterFirst, afterSecond);
    this.undecided--;
    return [first, second];
  }

  oneOf(label: string, options: readonly string[]): string {
    return this.unknowns.once(`${label} ${options.join('\0')}`, () =>
      this.unknowns.oneOf(label, options),
    );
  }

  unknownFor(label: string, ...inputs: string[]): string {
    return this.unknowns.once(`${label} ${inputs.join('\0')}`, () =>
      this.unknowns.derived(label, ...inputs),
    );
  }

  outputOf(command: string): string {
    return this.processes
      .outputOf(wordOf(command), this.place, { folder: this.folder })
      .replaceAll('\n', ' ');
  }

  valueOf(name: string, mayRecur = false): string {
    if (!isKnown(name)) return this.unknownFor('a variable', name);
    return this.decisions.filledIn(this.textOf(this.variable(name), name, mayRecur));
  }

  expand(text: string): string {
    return text.includes('$') ? this.wordOf(text).text : text;
  }

  /** The expanded text, with the lines that set its variables. */
  wordOf(text: string): Word {
    let whole = '';
    const places: Place[] = [];
    for (const piece of this.piecesOf(text)) {
      whole += piece.text;
      addPlaces(places, piece.places);
    }
    return wordOf(this.reader.sized(whole), places);
  }

  piecesOf(text: string): Word[] {
    const pieces: Word[] = [];
    const outer = this.places;
    let done = 0;
    for (let at = text.indexOf('$'); at >= 0; at = text.indexOf('$', done)) {
      pieces.push(wordOf(text.slice(done, at)));
      done = endOfReference(text, at);
      const reference = done > at + 2 ? text.slice(at + 2, done - 1) : text.slice(at + 1, done);
      this.places = [];
      const value = reference === '$' ? '$' : this.nested(() => this.resolve(reference));
      const places = placesOf(this.places);
      pieces.push(wordOf(this.reader.sized(value), places));
      outer.push(...places);
    }
    this.places = outer;
    pieces.push(wordOf(text.slice(done)));
    return pieces;
  }

  private resolve(reference: string): string {
    this.reader.spend(reference.length >> 7);
    const [head, name] = /^([a-z-]+)\s+/.exec(reference) ?? [];
    if (head && isFunction(name!)) return callFunction(name!, reference.slice(head.length), this);
    const colon = reference.includes(':') ? indexOutside(reference, ':') : -1;
    const equals = colon < 0 ? -1 : indexOutside(reference, '=', colon);
    if (equals < 0) return this.valueOf(this.expand(reference));
    const [variable, from, to] = [
      reference.slice(0, colon),
      reference.slice(colon + 1, equals),
      reference.slice(equals + 1),
    ].map(each => this.expand(each));
    const stem = from.includes('%') ? '' : '%';
    return applyText('patsubst', [stem + from, stem + to, this.valueOf(variable)], this);
  }

  private textOf(own: MakeVariable | undefined, name: string, mayRecur: boolean): string {
    const variable = own ?? this.fromEnvironment(name);
    if (!variable) return '';
    this.places.push(...variable.places);
    const { text, isExpanded, options, before, unlessGiven } = variable;
    if (this.expanding.has(variable) && !mayRecur) {
      // `A ?= $(A)` works for a caller who gives `A`.
      if (this.isCertain && !unlessGiven)
        this.processes.unreadable(variable.places[0] ?? this.place, 'a variable depends on itself');
      return this.unknownFor(`$${name}`);
    }
    const inner = (each: MakeVariable | undefined) =>
      this.nested(() => this.textOf(each, name, mayRecur));
    if (options)
      return this.oneOf(
        `$${name}`,
        this.eitherWay(
          () => inner(options[0]),
          () => inner(options[1]),
        ),
      );
    this.expanding.add(variable);
    const value = [before ? inner(before) : '', isExpanded ? text : this.expand(text)]
      .filter(Boolean)
      .join(' ');
    this.expanding.delete(variable);
    return unlessGiven ? this.unknowns.withFallback(unlessGiven, value) : value;
  }
}
