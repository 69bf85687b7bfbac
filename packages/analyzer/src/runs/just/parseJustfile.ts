import type { Place } from '../../expressions/provenance';
import type { SourceFile } from '../../hcl/SourceFile';
import { oncePer } from '../../oncePer';
import { withoutMarks } from '../../shell/Unknowns';

/** An expression, as its tokens. */
export type Expression = readonly string[];

export interface Parameter {
  readonly name: string;
  readonly fallback?: Expression;
  readonly isExported: boolean;
  readonly isVariadic: boolean;
}

export interface Dependency {
  readonly name: string;
  /** One expression after another. */
  readonly args: Expression;
  /** It comes after `&&`. */
  readonly isLater: boolean;
}

export interface Recipe {
  readonly name: string;
  /** Each with the tokens of its arguments. */
  readonly attributes: ReadonlyMap<string, Expression>;
  readonly parameters: readonly Parameter[];
  readonly dependencies: readonly Dependency[];
  readonly body: { readonly text: string; readonly place: Place }[];
  readonly place: Place;
}

export interface Justfile {
  readonly variables: Map<string, { value: Expression; isExported: boolean; place: Place }>;
  readonly settings: Map<string, Expression>;
  readonly aliases: Map<string, string>;
  readonly recipes: Map<string, Recipe>;
  /** `mod` has a name, and may lack a path. */
  readonly imports: { name?: string; path?: Expression }[];
}

const token =
  /[ \t\r]+|\\\r?\n|#[^\n]*|'''[^]*?'''|"""[^]*?"""|```[^]*?```|'[^']*'|"(?:[^"\\]|\\[^])*"|`[^`]*`|[\w-]+(?:::[\w-]+)*|:=|[=!][=~]|&&|\|\||[^]/y;

/** The tokens from `start` to the end of the line, or of the last bracket that opens on it. */
export function tokensIn(text: string, start = 0): { tokens: string[]; end: number } {
  const pattern = new RegExp(token);
  const tokens: string[] = [];
  pattern.lastIndex = start;
  for (let depth = 0, match = pattern.exec(text); match; match = pattern.exec(text)) {
    const [found] = match;
    if (found === '\n' && depth <= 0) return { tokens, end: match.index };
    // A quote that never closes would be searched for again from each later one.
    if (/^['"`]$/.test(found)) break;
    if (/^[([{]$/.test(found)) depth++;
    if (/^[)\]}]$/.test(found)) depth--;
    if (!/^[\s\\#]/.test(found)) tokens.push(found.replaceAll('\r\n', '\n'));
  }
  return { tokens, end: text.length };
}

/** The index after the value, or the brackets, that start at `at`. */
function endOfValue(tokens: Expression, at: number): number {
  let end = tokens[at] !== '(' && tokens[at + 1] === '(' && /^\w/.test(tokens[at]) ? at + 1 : at;
  let depth = 0;
  do depth += Number(tokens[end] === '(') - Number(tokens[end] === ')');
  while (++end < tokens.length && depth > 0);
  return end;
}

function recipeIn(
  tokens: Expression,
  attributes: Recipe['attributes'],
  place: Place,
): Recipe | undefined {
  let at = tokens[0] === '@' ? 1 : 0;
  const name = tokens[at++];
  const parameters: Parameter[] = [];
  const dependencies: Dependency[] = [];
  while (at < tokens.length && tokens[at] !== ':') {
    let signs = '';
    while (/^[+*$]$/.test(tokens[at])) signs += tokens[at++];
    const end = tokens[at + 1] === '=' ? endOfValue(tokens, at + 2) : at + 1;
    parameters.push({
      name: tokens[at],
      fallback: end > at + 1 ? tokens.slice(at + 2, end) : undefined,
      isExported: signs.includes('$'),
      isVariadic: /[+*]/.test(signs),
    });
    at = end;
  }
  if (tokens[at++] !== ':') return undefined;
  for (let isLater = false; at < tokens.length;) {
    const end = tokens[at] === '(' ? endOfValue(tokens, at) : at + 1;
    const [called, ...args] = end > at + 1 ? tokens.slice(at + 1, end - 1) : [tokens[at]];
    if (called === '&&') isLater = true;
    else dependencies.push({ name: called, args, isLater });
    at = end;
  }
  return { name, attributes, parameters, dependencies, body: [], place };
}

export function emptyJustfile(): Justfile {
  return {
    variables: new Map(),
    settings: new Map(),
    aliases: new Map(),
    recipes: new Map(),
    imports: [],
  };
}

function parse(source: SourceFile): Justfile {
  const text = withoutMarks(source.text);
  const file = emptyJustfile();
  let attributes = new Map<string, Expression>();
  let recipe: Recipe | undefined;
  for (let start = 0, end; start < text.length; start = end + 1) {
    end = text.indexOf('\n', start) < 0 ? text.length : text.indexOf('\n', start);
    const line = text.slice(start, end).trimEnd();
    if (line === '') continue;
    if (/^\s/.test(line)) {
      recipe?.body.push({
        text: line,
        place: {
          source,
          start: start + line.length - line.trimStart().length,
          end: start + line.length,
        },
      });
      continue;
    }
    const { tokens, end: last } = tokensIn(text, start);
    end = last;
    const place = { source, start, end: start + text.slice(start, end).trimEnd().length };
    const [first, second] = tokens;
    const sign = tokens.indexOf(':=');
    const rest = tokens.slice(second === '?' ? 2 : 1);
    recipe = undefined;
    if (first === undefined) continue;
    if (first === '[') {
      for (const [at, name] of tokens.entries()) {
        if (!/^[[,]$/.test(tokens[at - 1])) continue;
        // `env` takes a name and a value, and may come again.
        const before = name === 'env' ? [...(attributes.get(name) ?? []), tokens[at + 2]] : [];
        const value = at + (name === 'env' ? 4 : 2);
        attributes.set(name, [...before, ...tokens.slice(value, value + 1)]);
      }
      continue;
    }
    if (first === 'alias' && sign === 2) file.aliases.set(second, tokens[3]);
    else if (first === 'set' && (sign === 2 || tokens.length === 2))
      file.settings.set(second, sign < 0 ? ['true'] : tokens.slice(3));
    else if (sign > 0)
      file.variables.set(tokens[sign - 1], {
        value: tokens.slice(sign + 1),
        isExported: sign === 2,
        place,
      });
    else if (first === 'import' && !tokens.includes(':')) file.imports.push({ path: rest });
    else if (first === 'mod' && !tokens.includes(':'))
      file.imports.push({ name: rest[0], path: rest.length > 1 ? rest.slice(1) : undefined });
    else recipe = recipeIn(tokens, attributes, place);
    // Of a recipe's forms for several systems, that for Linux counts.
    const isForLinux = attributes.has('linux') || attributes.has('unix');
    const isForOther = attributes.has('macos') && file.recipes.has(recipe?.name ?? '');
    if (recipe && (isForLinux || !(attributes.has('windows') || isForOther)))
      file.recipes.set(recipe.name, recipe);
    attributes = new Map();
  }
  return file;
}

export const parseJustfile = oncePer(parse);
