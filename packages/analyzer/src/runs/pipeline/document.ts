import type { Doubt, Place } from '../../expressions/provenance';
import type { SourceFile } from '../../hcl/SourceFile';
import type { YamlNode, YamlScalar } from '../../settings/readYaml';
import { readYamlDocuments } from '../../settings/readYaml';
import { YamlError } from '../../yamlEvents';
import type { Data, Scalar } from './data';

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

function typeOf({ plain, text }: YamlScalar): Scalar['type'] {
  if (!plain) return 'string';
  if (/^(~|null|Null|NULL|)$/.test(text)) return 'null';
  if (/^(true|True|TRUE|false|False|FALSE)$/.test(text)) return 'boolean';
  return /^-?\d+(\.\d+)?$/.test(text) ? 'number' : 'string';
}

function convert(node: YamlNode, source: SourceFile): Data {
  const place = { source, start: node.start, end: node.end };
  if (node.kind === 'scalar') {
    const type = typeOf(node);
    const written = type === 'boolean' ? node.text.toLowerCase() : node.text;
    const text = { parts: [type === 'null' ? '' : written], places: [place] };
    return { kind: 'scalar', type, text, place };
  }
  if (node.kind === 'list') {
    const items = node.items.map(item => convert(item, source));
    return { kind: 'list', items, tag: node.tag, place };
  }
  const own = new Set(node.entries.flatMap(({ key, merged }) => (merged ? [] : key.text)));
  const entries = new Map<string, Data>();
  for (const { key, value, merged } of node.entries) {
    if (merged && own.has(key.text)) continue;
    // Azure Pipelines lets a key such as `${{ else }}` repeat.
    const repeats = key.text.startsWith('${{') && entries.has(key.text);
    entries.set(repeats ? `${key.text}#${entries.size}` : key.text, convert(value, source));
  }
  return { kind: 'map', entries, place };
}

/** Every document of a YAML file. It throws {@link Unreadable}. */
export function parseDocuments(source: SourceFile): Data[] {
  try {
    return readYamlDocuments(source.text).map(node => convert(node, source));
  } catch (error) {
    if (!(error instanceof YamlError)) throw error;
    const place = { source, start: error.offset, end: error.offset };
    throw new Unreadable('invalid-pipeline', `was not read: ${error.message}`, place);
  }
}
