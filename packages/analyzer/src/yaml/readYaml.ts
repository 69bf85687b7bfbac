import { EVENT_ID, getScalarValue, SCALAR_STYLE } from 'js-yaml';
import type { AliasEvent, Event, MappingEvent, ScalarEvent, SequenceEvent } from 'js-yaml';
import type { Span } from '../hcl/ast';
import { maxYamlDepth, maxYamlLength, tooDeep, YamlError, yamlEvents } from './events';

/** Its type is left to the reader, since Terraform and the settings resolve plain text differently. */
export interface YamlScalar extends Span {
  readonly kind: 'scalar';
  readonly text: string;
  /** Written without quotes or a tag, so that it may mean a number, a boolean or null. */
  readonly plain: boolean;
  /** As it is written, such as `!!str`. */
  readonly tag?: string;
}

interface YamlEntry {
  readonly key: YamlScalar;
  readonly value: YamlNode;
  /** It came through `<<`. */
  readonly merged?: boolean;
}

/** An alias is the very node that its anchor names. Keys may repeat. */
export type YamlNode =
  | YamlScalar
  | (Span & { readonly kind: 'list'; readonly items: readonly YamlNode[]; readonly tag?: string })
  | (Span & { readonly kind: 'map'; readonly entries: readonly YamlEntry[] });

type NodeEvent = ScalarEvent | SequenceEvent | MappingEvent;

/** Characters and nodes, with every alias written out. */
const maxExpandedSize = 4 * maxYamlLength;

// Events leave out the offsets of punctuation. Only comments, anchors and tags lie between it.
const upToBlockHeader = /(?:#.*|[&!]\S*|[^|>#&!]+)*/y;
const pastClosingBracket = /(?:#.*|[^\]}#]+)*./y;
const pastIndicator = /(?:#.*|\s+)*(?:(?:---|[-:]) *)?/y;

class TreeBuilder {
  private readonly events: readonly Event[];
  private readonly anchors = new Map<string, { node: YamlNode; size: number; height: number }>();
  private next = 0;
  /** The end of what has been read. */
  private offset = 0;
  private size = 0;
  private deepest = 0;

  constructor(
    private readonly text: string,
    private readonly mergesLists = false,
  ) {
    this.events = yamlEvents(text);
  }

  documents(): YamlNode[] {
    const documents: YamlNode[] = [];
    // An event opens each document, and another closes it.
    for (; this.next++ < this.events.length; this.next++) documents.push(this.node(0));
    return documents;
  }

  private node(depth: number): YamlNode {
    const event = this.events[this.next++] as NodeEvent | AliasEvent;
    if (event.type === EVENT_ID.ALIAS) return this.alias(event, depth);
    const { size, deepest } = this;
    this.deepest = depth;
    let node: YamlNode;
    if (event.type === EVENT_ID.SCALAR) node = this.scalar(event);
    else node = event.type === EVENT_ID.MAPPING ? this.map(event, depth) : this.list(event, depth);
    this.count(1 + (node.kind === 'scalar' ? node.text.length : 0), depth, node.start);
    if (event.anchorStart >= 0) {
      const name = this.text.slice(event.anchorStart, event.anchorEnd);
      this.anchors.set(name, { node, size: this.size - size, height: this.deepest - depth });
    }
    if (deepest > this.deepest) this.deepest = deepest;
    return node;
  }

  private alias({ anchorStart, anchorEnd }: AliasEvent, depth: number): YamlNode {
    const anchor = this.anchors.get(this.text.slice(anchorStart, anchorEnd));
    if (!anchor)
      throw new YamlError(
        'an alias has no finished anchor before it (text that starts with `*` needs quotes)',
        anchorStart - 1,
      );
    this.offset = anchorEnd;
    this.count(anchor.size, depth + anchor.height, anchorStart - 1);
    return anchor.node;
  }

  private scalar(event: ScalarEvent): YamlScalar {
    const { style } = event;
    let { valueStart: start, valueEnd: end } = event;
    if (start < 0) start = end = this.find(pastIndicator);
    else if (style === SCALAR_STYLE.SINGLE_QUOTED || style === SCALAR_STYLE.DOUBLE_QUOTED) {
      start--;
      end++;
    } else if (style !== SCALAR_STYLE.PLAIN) {
      start = this.find(upToBlockHeader);
      // Blank lines after its last line are not part of it.
      const lastLine = start + this.text.slice(start, end).trimEnd().length;
      end = Math.min(end, this.text.indexOf('\n', lastLine) + 1 || end);
    }
    this.offset = end;
    const tag = this.tagOf(event);
    const plain = style === SCALAR_STYLE.PLAIN && !tag;
    return { kind: 'scalar', text: getScalarValue(this.text, event), plain, tag, start, end };
  }

  private list(event: SequenceEvent, depth: number): YamlNode {
    const { start } = event;
    const items: YamlNode[] = [];
    this.offset = start;
    while (this.hasMore()) items.push(this.node(depth + 1));
    if (this.text[start] === '[') this.offset = this.find(pastClosingBracket);
    return { kind: 'list', items, tag: this.tagOf(event), start, end: this.offset };
  }

  private map({ start }: MappingEvent, depth: number): YamlNode {
    const entries: YamlEntry[] = [];
    this.offset = start;
    while (this.hasMore()) {
      const key = this.node(depth + 1);
      if (key.kind !== 'scalar') throw new YamlError('a key is not text', key.start);
      const value = this.node(depth + 1);
      if (key.plain && key.text === '<<') this.merge(value, entries);
      else entries.push({ key, value });
    }
    if (this.text[start] === '{') this.offset = this.find(pastClosingBracket);
    return { kind: 'map', entries, start, end: this.offset };
  }

  private merge(value: YamlNode, into: YamlEntry[]): void {
    // Of several mappings the first wins, so it comes last.
    const maps = this.mergesLists && value.kind === 'list' ? [...value.items].reverse() : [value];
    for (const map of maps) {
      if (map.kind !== 'map') throw new YamlError('`<<` takes a mapping', map.start);
      for (const entry of map.entries) into.push({ ...entry, merged: true });
    }
  }

  /** Steps over the end of a list or a mapping, if that comes next. */
  private hasMore(): boolean {
    if (this.events[this.next].type !== EVENT_ID.POP) return true;
    this.next++;
    return false;
  }

  private find(pattern: RegExp): number {
    pattern.lastIndex = this.offset;
    return pattern.test(this.text) ? pattern.lastIndex : this.offset;
  }

  private tagOf({ tagStart, tagEnd }: NodeEvent): string | undefined {
    return tagStart < 0 ? undefined : this.text.slice(tagStart, tagEnd);
  }

  private count(size: number, depth: number, offset: number): void {
    this.size += size;
    if (depth > this.deepest) this.deepest = depth;
    if (depth > maxYamlDepth) throw tooDeep(offset);
    if (this.size > maxExpandedSize) {
      throw new YamlError(`its aliases expand past ${maxExpandedSize} characters`, offset, true);
    }
  }
}

/** Throws for a key that a mapping has twice, unless it `mayRepeat`. */
export function refuseRepeatedKeys(node: YamlNode | undefined, mayRepeat?: RegExp): void {
  if (node?.kind !== 'map') return;
  const seen = new Set<string>();
  for (const { key, merged } of node.entries) {
    if (merged) continue;
    if (seen.has(key.text) && !mayRepeat?.test(key.text))
      throw new YamlError('a mapping has the same key twice', key.start);
    seen.add(key.text);
  }
}

/** Reads one document, or gives undefined where the text holds none. */
export function readYaml(text: string): YamlNode | undefined {
  const [document, second] = new TreeBuilder(text).documents();
  if (second) throw new YamlError('it holds more than one YAML document', second.start);
  return document;
}

/** Reads every document as CI systems do, for which `<<` also takes a list. */
export function readYamlDocuments(text: string): YamlNode[] {
  return new TreeBuilder(text, true).documents();
}
