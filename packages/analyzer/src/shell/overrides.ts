import type { Place } from '../expressions/provenance';

/**
 * The line of a value that something unseen may replace, such as a later variable group. It travels
 * with the value's other lines. The value still picks folders and files, but names no cluster.
 */
export interface OverridablePlace extends Place {
  /** Such as "a variable group". */
  readonly overrider: string;
}

interface Placed {
  readonly places: readonly Place[];
}

/** Secrets add to what the committed files say, and do not contradict them. */
export function holdsSecrets(name: string): boolean {
  return /secret|credential|sensitive|password|(?<![a-z])creds(?![a-z])/i.test(name);
}

export function overriderOf({ places }: Placed): string | undefined {
  return places.find((place): place is OverridablePlace => 'overrider' in place)?.overrider;
}

export function overridable<Value extends Placed>(value: Value, overrider: string): Value {
  const [first, ...others] = value.places;
  if (!first || overriderOf(value)) return value;
  const place: OverridablePlace = {
    source: first.source,
    start: first.start,
    end: first.end,
    overrider,
  };
  return { ...value, places: [place, ...others] };
}

export const uncommittedFile = 'a file that is not committed';
