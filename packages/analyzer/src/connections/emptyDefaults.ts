import type { Place } from '../expressions/provenance';
import { leadsOf } from '../expressions/provenance';
import type { Opaque } from '../expressions/value';
import { isHclFile } from '../fileKinds';
import type { SourceFile } from '../hcl/SourceFile';
import { oncePer } from '../oncePer';
import type { Root } from '../workspace/loadRoot';

const mayStop =
  /exit|return|false|err(?:or|\b)|\bdie|fail|fatal|abort|bail|panic|usage|help|\bread\b|select|-var|terra(?:form|grunt)|tofu/i;

/** The test at `start` with its arms: an `if` up to its end, else a list of commands. */
function statementAt(text: string, start: number): string {
  const rest = text.slice(text.lastIndexOf('\n', start) + 1, start + 2000);
  const [list] = /^(?:\{\s*\n[^}]*|(?:\\|&&|\|\|)\s*\n|.)*/.exec(rest)!;
  const opens = /\b(?:(?:el)?if|ifn?(?:eq|def))\b/.test(list);
  return (opens && /^[^]*?\b(?:fi|endif)\b/.exec(rest)?.[0]) || list;
}

/** The functions that may end the script. */
const stoppersIn = oncePer(({ text }: SourceFile) =>
  [...text.matchAll(/^\s*(?:function +)?([\w-]+) *(?:\(\))? *\{[^]{0,600}?^\}/gm)]
    .filter(([body]) => /\b(exit|return)\b/.test(body))
    .map(([, called]) => called),
);

/** A test that only prints, or sets something else, lets an empty value through. */
function mayKeepOut(statement: string, name: string, source: SourceFile): boolean {
  // What a message says is no command.
  const code = statement.replace(
    /\b(?:echo|printf) +(?:-\w+ +)?("[^"]*"|'[^']*')|\$\((?:info|warning) .*/g,
    '',
  );
  return (
    !/\b(?:then|endif)\b|&&|\|\|/.test(statement) ||
    mayStop.test(code) ||
    new RegExp(`${name} *[:?+]?=(?!=)`).test(code.replace(/\[[^\]\n]*\]/g, '')) ||
    stoppersIn(source).some(called => code.includes(called))
  );
}

/** Whether a wrapper seems to stop at an empty value, replace it or leave it out. Each tool has many ways, so this goes by words. */
function isGuardedByWrapper(label: string, places: readonly Place[]): boolean {
  const assigned = places.flatMap(
    ({ source, start, end }) =>
      /^\W*(?:\w+ )?(\w+) *[:?]?=/.exec(source.text.slice(start, end))?.[1] ?? [],
  );
  const own = /^\$\d/.test(label) ? '\\$#' : (label.match(/\w+/g)?.at(-1) ?? '\\$#');
  const name = `(?<!\\w)(?:${[own, ...assigned].join('|')})(?!\\w)`;
  const demand = String.raw`(?:\bfor\b|require|guard|assert|check|ensure).{0,80}|requires:[^]{0,200}`;
  const demanded = new RegExp(`(?:${demand})${name}|${name}(?::[?+]| != '')`);
  const tested = new RegExp(String.raw`(?:\[|\b(?:test|if\w*)\b)[^\];\n]{0,80}${name}`, 'g');
  return [...new Set(places.map(({ source }) => source))].some(
    source =>
      demanded.test(source.text) ||
      [...source.text.matchAll(tested)].some(({ index }) =>
        mayKeepOut(statementAt(source.text, index), name, source),
      ),
  );
}

function isTestedByCode(name: string, { modules, files }: Root): boolean {
  const test = new RegExp(`(?:coalesce|length)\\(.{0,200}\\.${name}\\b|\\.${name} *[=!]=`);
  return (
    files.some(({ source }) => test.test(source.text)) ||
    modules.some(({ variables }) =>
      variables.get(name)?.blocks.some(({ type }) => type === 'validation'),
    )
  );
}

/** A wrapper or a pipeline passes "" unless its caller gives a value, and nothing deals with that. */
export function isEmptyByDefault({ id, from }: Opaque, root: Root): boolean {
  return leadsOf(from).some(({ origin, steps }) => {
    if (origin.kind !== 'input' || origin.label !== id || origin.byDefault !== '') return false;
    const places = steps().flatMap(({ place }) =>
      place && !isHclFile(place.source.path) ? place : [],
    );
    return (
      !isGuardedByWrapper(id, places) &&
      !steps().some(({ name }) => name && /^[\w-]+$/.test(name) && isTestedByCode(name, root))
    );
  });
}
