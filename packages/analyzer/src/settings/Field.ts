import type { Span } from '../hcl/ast';
import { isPlainName } from '../redaction/secrets';
import { Glob } from './Glob';
import type { YamlNode } from '../yaml/readYaml';
import { unknownName } from './wording';

/** A fault in some settings. */
export interface Problem extends Span {
  /** Such as `runner.commands[0]`; empty for the settings as a whole. */
  readonly key: string;
  /** It starts with the key, and quotes no value that could be a secret. */
  readonly message: string;
}

/** One value in some settings. Each way to read it notes a problem and gives undefined if the value does not fit. */
export class Field {
  constructor(
    private readonly node: YamlNode,
    private readonly problems: Problem[],
    private readonly key = '',
    /** Its key where it has one, else the value. */
    readonly span: Span = node,
  ) {}

  get kind(): YamlNode['kind'] {
    return this.node.kind;
  }

  private get isEmpty(): boolean {
    const { node } = this;
    return node.kind === 'scalar' && node.plain && /^(|~|null|Null|NULL)$/.test(node.text);
  }

  refuse(predicate: string): undefined {
    const { key, span } = this;
    const message = `${key ? `\`${key}\`` : 'the settings'} ${predicate}`;
    this.problems.push({ key, message, start: span.start, end: span.end });
    return undefined;
  }

  scalar(): string | undefined {
    return this.node.kind === 'scalar' ? this.node.text : this.refuse('must be text');
  }

  text(): string | undefined {
    if (this.node.kind !== 'scalar') return this.refuse('must be text');
    const text = this.node.text.trim();
    return this.isEmpty || text === '' ? this.refuse('must not be empty') : text;
  }

  /** `faultOf` says what is wrong with a text, if anything is. */
  checked(faultOf: (text: string) => string | undefined): string | undefined {
    const text = this.text();
    const fault = text === undefined ? undefined : faultOf(text);
    return fault ? this.refuse(fault) : text;
  }

  boolean(): boolean | undefined {
    const { node } = this;
    const text = node.kind === 'scalar' && node.plain ? node.text.toLowerCase() : '';
    return text === 'true' || text === 'false'
      ? text === 'true'
      : this.refuse('must be true or false');
  }

  oneOf<Choice extends string>(choices: readonly Choice[]): Choice | undefined {
    const { node } = this;
    const choice = choices.find(each => node.kind === 'scalar' && node.text === each);
    return choice ?? this.refuse(`must be one of ${choices.join(', ')}`);
  }

  glob(): Glob | undefined {
    const text = this.text();
    const glob = text === undefined ? undefined : Glob.parse(text);
    return typeof glob === 'string' ? this.refuse(glob) : glob;
  }

  /** Leaves out the items that do not fit. */
  list<Item>(read: (item: Field) => Item | undefined, maxItems = 1000): Item[] | undefined {
    if (this.node.kind !== 'list') return this.refuse('must be a list');
    if (this.node.items.length > maxItems) return this.refuse(`has more than ${maxItems} items`);
    return this.node.items
      .map((item, index) => read(new Field(item, this.problems, `${this.key}[${index}]`)))
      .filter(item => item !== undefined);
  }

  /** A mapping with keys of the author's choice. Leaves out the values that do not fit. */
  record<Item>(
    read: (item: Field, key: string) => Item | undefined,
  ): Record<string, Item> | undefined {
    const fields = this.fields();
    if (!fields) return undefined;
    const entries = [...fields].map(([key, field]) => [key, read(field, key)] as const);
    return Object.fromEntries(
      entries.filter((entry): entry is [string, Item] => entry[1] !== undefined),
    );
  }

  /** A mapping with fixed keys. Leaves out the values that do not fit, and empty ones unless they are to be read. */
  object(
    shapes: Record<string, { read(field: Field): unknown }>,
    { readEmpty = false } = {},
  ): Record<string, unknown> | undefined {
    const keys = Object.keys(shapes);
    return this.record<unknown>((field, key) => {
      if (!keys.includes(key)) return field.refuse(unknownName('key', key, keys));
      return field.isEmpty && !readEmpty ? undefined : shapes[key].read(field);
    });
  }

  /** Gives undefined if any part of the value is at fault. */
  whole<Result>(read: () => Result): Result | undefined {
    const before = this.problems.length;
    const result = read();
    return this.problems.length === before ? result : undefined;
  }

  private fields(): Map<string, Field> | undefined {
    const fields = new Map<string, Field>();
    if (this.isEmpty) return fields;
    if (this.node.kind !== 'map') return this.refuse('must be a mapping of keys to values');
    const written = new Set<string>();
    for (const { key, value, merged } of this.node.entries) {
      const shown = isPlainName(key.text) ? key.text : '…';
      const field = new Field(value, this.problems, this.key ? `${this.key}.${shown}` : shown, key);
      if (!written.has(key.text)) fields.set(key.text, field);
      else if (!merged) field.refuse('is given twice');
      if (!merged) written.add(key.text);
    }
    return fields;
  }
}
