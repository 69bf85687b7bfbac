import type { Place } from '../../expressions/provenance';
import type { SourceFile } from '../../hcl/SourceFile';
import { oncePer } from '../../oncePer';
import { withoutMarks } from '../../shell/Unknowns';

export interface Line {
  readonly text: string;
  readonly place: Place;
  /** It lies under a condition that we cannot decide. */
  readonly isUncertain?: boolean;
}

export interface Assignment {
  readonly kind: 'assignment';
  readonly name: string;
  readonly operator: string;
  readonly value: string;
  /** `export` and `override`. */
  readonly modifiers: string;
  readonly place: Place;
}

export interface Conditional extends Line {
  readonly kind: 'conditional';
  readonly test: string;
  readonly ifTrue: Statement[];
  readonly ifFalse: Statement[];
}

/** `include`, `export` and their like. `text` is what follows the word. */
export interface Directive extends Line {
  readonly kind: 'directive';
  readonly name: string;
}

/** The first line of a rule, or of a variable that holds for some targets. Nothing in it is expanded yet. */
export interface RuleHead {
  readonly kind: 'rule';
  readonly targets: string;
  /** Written with `::`. */
  readonly isAdded: boolean;
  readonly prerequisites: string;
  /** What follows a `;`. */
  readonly recipe?: string;
  readonly assignment?: Assignment;
  readonly place: Place;
}

/** What `other` is may show only once it is expanded. */
export type Statement =
  Assignment | Conditional | Directive | RuleHead | (Line & { readonly kind: 'recipe' | 'other' });

/** The first of these characters that lies outside every `$(…)` and `(…)`. */
export function indexOutside(text: string, characters: string, from = 0): number {
  let depth = 0;
  for (let at = from; at < text.length; at++) {
    const character = text[at];
    if (depth === 0 && characters.includes(character)) return at;
    if (character === '(' || character === '{') depth++;
    else if ((character === ')' || character === '}') && depth > 0) depth--;
  }
  return -1;
}

export function assignmentIn(text: string, place: Place): Assignment | undefined {
  const equals = indexOutside(text, '=');
  if (equals < 0) return undefined;
  const operator = /(:{1,3}|[?+!])?=$/.exec(text.slice(Math.max(0, equals - 3), equals + 1))![0];
  const head = text.slice(0, equals + 1 - operator.length).trim();
  const [modifiers] = /^((export|override|private)\s+)*/.exec(head)!;
  const name = head.slice(modifiers.length);
  if (name === '' || indexOutside(name, ': \t') >= 0) return undefined;
  return {
    kind: 'assignment',
    name,
    operator,
    value: text.slice(equals + 1).trimStart(),
    modifiers,
    place,
  };
}

function directiveIn(text: string, place: Place): Directive | undefined {
  const [head, name] =
    /^([-s]?include|export|unexport|undefine|vpath)(?:\s+|$)(?!:)/.exec(text) ?? [];
  return head
    ? { kind: 'directive', name: name!, text: text.slice(head.length), place }
    : undefined;
}

function ruleHeadIn(text: string, place: Place): RuleHead | undefined {
  const colon = indexOutside(text, ':');
  if (colon < 0) return undefined;
  const isAdded = text[colon + 1] === ':';
  const rest = text.slice(colon + (isAdded ? 2 : 1));
  const semicolon = indexOutside(rest, ';');
  return {
    kind: 'rule',
    targets: text.slice(0, colon).replace(/&$/, ''),
    isAdded,
    prerequisites: semicolon < 0 ? rest : rest.slice(0, semicolon),
    recipe: semicolon < 0 ? undefined : rest.slice(semicolon + 1),
    assignment:
      semicolon < 0 || semicolon > rest.indexOf('=') ? assignmentIn(rest, place) : undefined,
    place,
  };
}

function withoutComment(text: string): string {
  let at = indexOutside(text, '#');
  while (at > 0 && text[at - 1] === '\\') at = indexOutside(text, '#', at + 1);
  return (at < 0 ? text : text.slice(0, at)).replaceAll('\\#', '#');
}

/** Lines that end in a backslash are one with the next. */
function linesOf(text: string, placeOf: (start: number, end: number) => Place): Line[] {
  const lines: Line[] = [];
  let pending: string[] = [];
  let [start, end] = [0, -1];
  for (const written of `${text}\n`.split('\n')) {
    const line = written.replace(/\r$/, '');
    if (pending.length === 0) start = end + 1 + line.length - line.trimStart().length;
    end += written.length + 1;
    pending.push(line);
    if (line.endsWith('\\') && !line.endsWith('\\\\')) continue;
    lines.push({
      text: pending.join('\n'),
      place: placeOf(start, Math.max(start, end - (written.length - line.length))),
    });
    pending = [];
  }
  return lines;
}

function unfolded(text: string): string {
  return text.includes('\n')
    ? text
        .split('\\\n')
        .map(part => part.trim())
        .join(' ')
    : text;
}

function statementsOf(lines: readonly Line[]): Statement[] {
  const top: Statement[] = [];
  const open: { conditional: Conditional; outer: Statement[]; isChained: boolean }[] = [];
  let current = top;
  let isInRule = false;
  let recipePrefix = '\t';
  for (let at = 0; at < lines.length; at++) {
    const { text: written, place } = lines[at];
    if (isInRule && written.startsWith(recipePrefix)) {
      current.push({
        kind: 'recipe',
        text: written.slice(1).replaceAll(`\n${recipePrefix}`, '\n'),
        place,
      });
      continue;
    }
    const text = withoutComment(unfolded(written)).trimStart();
    const [, isElse, test, condition] =
      /^(else\s+)?(ifeq|ifneq|ifdef|ifndef)\b(.*)$/s.exec(text) ?? [];
    const [, modifiers, name, operator] =
      /^((?:export\s+|override\s+)*)define\s+([^\s:?+=]+)\s*([:?+]*=)?/.exec(text) ?? [];
    if (/^else\b/.test(text) && open.length > 0) current = open.at(-1)!.conditional.ifFalse;
    if (test) {
      const conditional: Conditional = {
        kind: 'conditional',
        test,
        text: condition.trim(),
        place,
        ifTrue: [],
        ifFalse: [],
      };
      current.push(conditional);
      open.push({ conditional, outer: current, isChained: isElse !== undefined });
      current = conditional.ifTrue;
    } else if (/^endif\b/.test(text)) {
      while (open.at(-1)?.isChained) open.pop();
      current = open.pop()?.outer ?? top;
    } else if (name) {
      const body: string[] = [];
      for (let depth = 1; ++at < lines.length; body.push(lines[at].text)) {
        if (/^ *define\s/.test(lines[at].text)) depth++;
        if (/^\s*endef\b/.test(lines[at].text) && --depth === 0) break;
      }
      current.push({
        kind: 'assignment',
        name,
        operator: operator ?? '=',
        value: body.join('\n'),
        modifiers,
        place,
      });
    } else if (text.trim() !== '' && !/^else\b/.test(text)) {
      const assignment = assignmentIn(text, place);
      if (assignment?.name === '.RECIPEPREFIX') recipePrefix = assignment.value[0] ?? '\t';
      isInRule = !assignment;
      current.push(
        assignment ??
          directiveIn(text, place) ??
          ruleHeadIn(text, place) ?? { kind: 'other', text, place },
      );
    }
  }
  return top;
}

export const parseMakefile = oncePer((source: SourceFile): Statement[] =>
  statementsOf(linesOf(withoutMarks(source.text), (start, end) => ({ source, start, end }))),
);

/** The text that `$(eval)` is given. */
export function parseEvaluated(text: string, place: Place): Statement[] {
  return statementsOf(linesOf(text, () => place));
}
