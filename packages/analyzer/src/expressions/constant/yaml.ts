import { recently } from '../../recently';
import { readYaml, type YamlNode, type YamlScalar } from '../../yaml/readYaml';
import { YamlError } from '../../yaml/events';
import {
  FunctionError,
  isList,
  isMap,
  NotComputed,
  reserve,
  sortedEntries,
  type Constant,
} from './constant';
import { decimalPattern, exact, string } from './convert';

const lineWidth = 80;
/** What the YAML writer would escape in ways of its own. */
const unusualCharacter = /[^\t\n\r\x20-\x7e\xa0-\u2027\u202a-\ud7ff\ue000-\ufefe\uff00-\ufffd]/;

/** Environments, rescans and sibling roots decode the same manifests, and a chart's definitions run to megabytes. */
const decode = recently(
  text => {
    const node = readYaml(text);
    if (!node) throw new FunctionError('the string holds no YAML document');
    return constantOf(node);
  },
  { maxCharacters: 4_000_000 },
);

export function fromYaml(text: string): Constant {
  try {
    return decode(text);
  } catch (error) {
    if (!(error instanceof YamlError)) throw error;
    throw error.othersMayAccept ? new NotComputed(error.message) : new FunctionError(error.message);
  }
}

function constantOf(node: YamlNode): Constant {
  if (node.kind === 'scalar') return scalarOf(node);
  if (node.kind === 'list') return node.items.map(constantOf);
  return new Map(node.entries.map(({ key, value }) => [string(scalarOf(key)), constantOf(value)]));
}

/** Terraform reads YAML 1.1's booleans, and rewrites its timestamps. */
function scalarOf({ text, plain, tag }: YamlScalar): Constant {
  if (tag && tag !== '!!str') throw new NotComputed('the YAML holds a tag');
  if (!plain) return text;
  if (/^(|~|null|Null|NULL)$/.test(text)) return null;
  if (/^(y|Y|yes|Yes|YES|on|On|ON|true|True|TRUE)$/.test(text)) return true;
  if (/^(n|N|no|No|NO|off|Off|OFF|false|False|FALSE)$/.test(text)) return false;
  if (/^\d{4}-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])$/.test(text)) return `${text}T00:00:00Z`;
  if (/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ$/.test(text)) return text;
  if (/^\d{4}-\d\d?-\d\d?($|[Tt ])|^[+-]?\.(inf|nan)$/i.test(text)) {
    throw new NotComputed('the YAML holds an unusual timestamp or number');
  }
  return decimalPattern.test(text) || /^0(x[\da-fA-F]+|o[0-7]+)$/.test(text)
    ? exact(Number(text))
    : text;
}

/** As `yamlencode` writes it. */
export function toYaml(value: Constant): string {
  const text = nodeText(value, 0, 0);
  return typeof value === 'string' || (typeof value === 'object' && value !== null)
    ? text
    : `${text}...\n`;
}

function isBlock(value: Constant): boolean {
  return isList(value) ? value.length > 0 : isMap(value) && value.size > 0;
}

/** The first line starts at `column`, and later ones are indented by `indent`. */
function nodeText(value: Constant, indent: number, column: number): string {
  if (typeof value === 'string') return stringText(value, Math.max(indent, 2), column);
  if (!isList(value) && !isMap(value)) return `${value === null ? 'null' : string(value)}\n`;
  if (!isBlock(value)) return isList(value) ? '[]\n' : '{}\n';
  const lines = isList(value)
    ? value.map(item => `- ${nodeText(item, indent + 2, indent + 2)}`)
    : sortedEntries(value).map(([key, item]) => entryText(key, item, indent));
  reserve(lines.reduce((size, line) => size + line.length + indent, 0));
  return lines.join(' '.repeat(indent));
}

function entryText(key: string, value: Constant, indent: number): string {
  if (key.length > 128 || /[\r\n]/.test(key)) throw new NotComputed('a key is unusual');
  const label = `${quoted(key)}:`;
  if (!isBlock(value)) return `${label} ${nodeText(value, indent + 2, indent + label.length + 1)}`;
  const inner = isList(value) ? indent : indent + 2;
  return `${label}\n${' '.repeat(inner)}${nodeText(value, inner, inner)}`;
}

function quoted(text: string): string {
  if (unusualCharacter.test(text)) throw new NotComputed('a string holds an unusual character');
  return JSON.stringify(text);
}

function stringText(text: string, indent: number, column: number): string {
  const margin = ' '.repeat(indent);
  const escaped = quoted(text);
  if (text.includes('\n') && !/[\t\r]| \n| $/.test(text)) {
    if (/^[ \n]|\n\n$/.test(text)) throw new NotComputed('a string starts or ends unusually');
    const lines = text.replace(/\n$/, '').split('\n');
    reserve(lines.length * indent);
    const body = lines.map(line => (line ? `${margin}${line}\n` : '\n')).join('');
    return `|${text.endsWith('\n') ? '' : '-'}\n${body}`;
  }
  let lineStart = -column;
  let size = 0;
  const folded = escaped.replace(/ +/g, (spaces, at: number) => {
    if (at - lineStart <= lineWidth || at === 1 || at === escaped.length - 2) return spaces;
    const kept = spaces.length > 1 ? `\\${spaces.slice(1)}` : '';
    lineStart = at + spaces.length - indent - kept.length;
    reserve((size += indent));
    return `\n${margin}${kept}`;
  });
  return `${folded}\n`;
}
