import { mapValue } from '../expressions/alternatives';
import { bodyValue, valuesAt } from '../expressions/bodyValue';
import { shortId } from '../expressions/inspect';
import type { Lead, Provenance } from '../expressions/provenance';
import { leadsTo, nowhere, startingAt } from '../expressions/provenance';
import type { Scope } from '../expressions/scope';
import type { Fields, Opaque, Single, Value } from '../expressions/value';
import { chosen, isNull, opaque, retrace } from '../expressions/value';
import type { Body } from '../hcl/ast';
import { encodingOf } from '../knowledge/clusters';
import {
  fileWriterTypes,
  isSecretAttribute,
  mapArguments,
  passThroughs,
  remoteStateTypes,
} from '../knowledge/resources';
import { oncePer } from '../oncePer';
import { argumentPlace } from './argumentPlace';
import type { Resource } from './vertices';

const metaArguments = new Set(['count', 'for_each', 'provider', 'depends_on']);
const metaBlocks = new Set(['lifecycle', 'provisioner', 'connection', 'timeouts']);

const argumentsIn = oncePer(({ attributes, blocks }: Body): Body => ({
  attributes: attributes.filter(({ name }) => !metaArguments.has(name)),
  blocks: blocks.filter(({ type }) => !metaBlocks.has(type)),
}));

function startingAlsoAt(
  { step, origin }: Pick<Provenance, 'step' | 'origin'>,
  value: Value,
): Value {
  return retrace(value, from => ({
    step,
    origin,
    parts: [from],
    inert: false,
    doubtful: from.doubtful,
  }));
}

/** One instance of a resource or data source. */
export class ResourceInstance {
  readonly address: string;
  /** Its arguments, as they are written. */
  readonly body: Fields;
  /** What a reference to it gives: its arguments, and any other attribute as computed. */
  readonly value: Fields;

  constructor(
    readonly resource: Resource,
    readonly scope: Scope,
    /** Tells it from every other instance. */
    private readonly id: string,
    /** Its `count.index` or `each.key`, where that is known. */
    readonly key?: string | number,
  ) {
    this.address = resource.address;
    this.body = bodyValue(argumentsIn(resource.block), scope);
    this.value = this.expose(this.body, []);
  }

  /** Every value that an argument may have, such as `metadata.name`. */
  valuesOf(path: string): Single[] {
    return valuesAt(this.body, path.split('.')).map(option => option.value);
  }

  private expose(fields: Fields, path: readonly string[]): Fields {
    const get = (key: string) => {
      const value = fields.get(key);
      // No plan runs with such a name, so the runner gives other values, and some file is written.
      if (
        value?.kind === 'failure' &&
        key === 'filename' &&
        fileWriterTypes.has(this.resource.type)
      )
        return this.argument(opaque(`${this.address}.${key}`, value.from), [key]);
      return value && mapValue(value, single => this.argument(single, [...path, key]));
    };
    const rest = (key: string | undefined) =>
      this.passedThrough(path, key) ?? this.computed([...path, key ?? '*']);
    return { kind: 'fields', keys: fields.keys, get, rest, from: nowhere };
  }

  private argument(value: Single, path: readonly string[]): Value {
    if (isNull(value)) return chosen(value.from, this.computed(path));
    const place = argumentPlace(this.resource.block, path);
    if (value.kind === 'list' && place && 'blocks' in place) {
      if (value.length === 0) return chosen(value.from, this.computed(path));
      const at = (index: number) =>
        mapValue(value.at(index), block =>
          block.kind === 'fields' ? this.expose(block, path) : block,
        );
      return { ...value, at };
    }
    const step = { address: this.address, place, note: `its \`${path.join('.')}\` is set here` };
    const origin = { kind: 'attribute', subject: this, path, computed: false } as const;
    if (value.kind !== 'fields' || value.rest || mapArguments.has(path[path.length - 1]))
      return startingAlsoAt({ step, origin }, value);
    // Newer providers take an object in place of a block, and compute the rest of it.
    const get = (key: string) => value.get(key) ?? this.computed([...path, key]);
    return startingAlsoAt({ step, origin }, { ...value, get });
  }

  private passedThrough(path: readonly string[], key: string | undefined): Value | undefined {
    const pass = passThroughs.get(this.resource.type);
    const value =
      path.length === 0 && pass && pass.attribute === key && this.body.get(pass.argument);
    if (!value) return undefined;
    return startingAlsoAt(this.computed([key]).from, value);
  }

  private computed(path: readonly string[]): Opaque {
    const { type, mode, block } = this.resource;
    const names = path.filter(name => !/^(\d+|\*)$/.test(name));
    const last = names[names.length - 1];
    const what = last === undefined ? 'its attributes' : `\`${names.join('.')}\``;
    const step = {
      address: this.address,
      place: { source: block.source, start: block.start, end: block.headerEnd },
      note: mode === 'resource' ? `computes ${what} when it is created` : `reads ${what}`,
      sensitive: isSecretAttribute(type, names),
    };
    return {
      kind: 'opaque',
      id: shortId(`${this.id}.${names.join('.')}`),
      label: [this.address, ...names].join('.'),
      from: startingAt({ kind: 'attribute', subject: this, path: names, computed: true }, step),
      encoding: encodingOf(type, last),
      absence: remoteStateTypes.has(type) ? this.id : undefined,
      child: key => this.computed([...path, key ?? '*']),
    };
  }
}

export function instanceOf(lead: Lead<'attribute'>): ResourceInstance {
  return lead.origin.subject as ResourceInstance;
}

/** The attributes of resources and data sources that became part of a value. */
export function attributesIn(
  from: Provenance,
): { instance: ResourceInstance; lead: Lead<'attribute'> }[] {
  return leadsTo('attribute', from).map(lead => ({ instance: instanceOf(lead), lead }));
}
