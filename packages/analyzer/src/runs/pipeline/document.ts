import type { Doubt, Place } from '../../expressions/provenance';
import type { SourceFile } from '../../hcl/SourceFile';
import type { YamlNode, YamlScalar } from '../../yaml/readYaml';
import { refuseRepeatedKeys, readYamlDocuments } from '../../yaml/readYaml';
import { YamlError } from '../../yaml/events';
import type { Data, Scalar } from './data';
import { list, mappingOf } from './data';
import { faultInTemplate } from './expression';

/** What a CI system refuses, although it is YAML to others. */
export interface Refusals {
  readonly repeatedKeys?: boolean;
  /** A `${{ }}` that does not parse. */
  readonly brokenExpressions?: boolean;
}

/** `cause` follows the file's name, and quotes no value. */
export function doubtAt(code: string, cause: string, place: Place): Doubt {
  return { code, reason: `\`${place.source.path}\` ${cause}`, place };
}

/** Ends the reading of a pipeline, or of one of its jobs. */
export class Unreadable extends Error {
  readonly doubt: Doubt;

  constructor(code: string, cause: string, place: Place) {
    super(cause);
    this.doubt = doubtAt(code, cause, place);
  }
}

export function unknownVariables(place: Place): Doubt {
  return doubtAt('pipeline-variables-unknown', 'sets variables whose names no file gives', place);
}

export function startOf(source: SourceFile): Place {
  return { source, start: 0, end: 0 };
}

const typesOfWords = new Map<string, Scalar['type']>([
  ...['', '~', 'null', 'Null', 'NULL'].map(word => [word, 'null'] as const),
  ...['true', 'True', 'TRUE', 'false', 'False', 'FALSE'].map(word => [word, 'boolean'] as const),
]);

function scalarOf({ plain, text }: YamlScalar, place: Place): Scalar {
  let type: Scalar['type'] = 'string';
  if (plain) type = typesOfWords.get(text) ?? (/^-?\d+(\.\d+)?$/.test(text) ? 'number' : 'string');
  const written = type === 'boolean' ? text.toLowerCase() : text;
  const parts = [type === 'null' ? '' : written];
  return { kind: 'scalar', type, text: { parts, places: [place] }, place };
}

function convert(node: YamlNode, source: SourceFile, refusals: Refusals): Data {
  const place = { source, start: node.start, end: node.end };
  if (node.kind === 'scalar') {
    const fault = refusals.brokenExpressions && faultInTemplate(node.text);
    if (fault) throw new YamlError(fault, node.start);
    return scalarOf(node, place);
  }
  if (node.kind === 'list') {
    const items = node.items.map(item => convert(item, source, refusals));
    return list(items, node.tag, place);
  }
  const entries = new Map<string, Data>();
  let own: Set<string> | undefined;
  node.entries.forEach(({ key: { text: key }, value, merged }) => {
    if (merged) {
      own ??= new Set(node.entries.filter(each => !each.merged).map(each => each.key.text));
      if (own.has(key)) return;
    }
    // Azure Pipelines lets a key such as `${{ else }}` repeat.
    const repeats = entries.has(key) && key.startsWith('${{');
    entries.set(
      repeats ? `${key}#${entries.size}` : key,
      convert(value, source, key === 'description' ? {} : refusals),
    );
  });
  if (refusals.repeatedKeys && entries.size < node.entries.length)
    refuseRepeatedKeys(node, /^\$\{\{/);
  return mappingOf(entries, place);
}

/** Every document of a YAML file. It throws {@link Unreadable}. */
export function parseDocuments(source: SourceFile, refusals: Refusals = {}): Data[] {
  try {
    return readYamlDocuments(source.text).map(node => convert(node, source, refusals));
  } catch (error) {
    if (!(error instanceof YamlError)) throw error;
    const place = { source, start: error.offset, end: error.offset };
    throw new Unreadable('invalid-pipeline', `was not read: ${error.message}`, place);
  }
}
