import type { Lead } from '../expressions/provenance';
import { leadsOf } from '../expressions/provenance';
import type { Opaque } from '../expressions/value';
import type { ResourceInstance } from '../graph/ResourceInstance';
import { instanceOf } from '../graph/ResourceInstance';
import { outputHolders } from '../knowledge/backends';
import { remoteStateTypes } from '../knowledge/resources';
import type { StateReference } from './Sources';

/** An output of another state that a value comes from. */
export interface OutputRead {
  /** Absent where it is not known which state that is. */
  readonly state?: StateReference;
  /** The output's name, and the keys within it. */
  readonly path: readonly string[];
  /** The value is the output itself, and no function of it. */
  readonly isExact: boolean;
}

/** Undefined unless one output is all that the value is made of, besides constants. */
export function outputReadBy(
  { from, label }: Opaque,
  stateOf: (reader: ResourceInstance) => string | undefined,
): OutputRead | undefined {
  const open = leadsOf(from).filter(
    ({ origin, control }) =>
      !control && origin.kind !== 'literal' && (origin.kind !== 'attribute' || origin.computed),
  );
  if (open.length !== 1) return undefined;
  const [{ origin }] = open;
  if (origin.kind === 'input' && origin.dependency?.output) {
    const { folder, stack, output: path } = origin.dependency;
    const isExact = label === [origin.label, 'outputs', ...path].join('.');
    return {
      state: folder === undefined ? undefined : { unit: folder, stack },
      path: path.filter(key => !/^\d+$/.test(key)),
      isExact,
    };
  }
  if (origin.kind !== 'attribute') return undefined;
  const reader = instanceOf(open[0] as Lead<'attribute'>);
  if (!remoteStateTypes.has(reader.resource.type)) return undefined;
  const state = stateOf(reader);
  return {
    state: state === undefined ? undefined : { state },
    path: origin.path.slice(outputHolders.has(origin.path[0]) ? 1 : 0),
    isExact: label === [reader.address, ...origin.path].join('.'),
  };
}
