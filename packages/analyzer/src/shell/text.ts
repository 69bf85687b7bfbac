import type { Place, StackReference } from '../expressions/provenance';

/** A part of a text that no committed file gives. It is unknown, never empty. */
export interface Gap {
  /** Names it without a value, such as `secrets.KUBE_TOKEN` or `$CLUSTER`. */
  readonly label: string;
  readonly secret?: boolean;
  /** It is this output of another run. */
  readonly output?: StackReference & { readonly name: string };
  /** The script has a value for when nobody gives one. */
  readonly hasDefault?: boolean;
  /** That value, where only the caller can replace it. It may be a secret, so it is only compared. */
  readonly byDefault?: string;
  /** The script sets the variable only to something that the caller gives, and may leave it alone. */
  readonly mayBeUnset?: boolean;
}

/** A word of a command, or a value in a pipeline, of which some parts may be unknown. */
export interface Text {
  readonly parts: readonly (string | Gap)[];
  /** The lines that gave it, from where it is used back to where it starts. */
  readonly places: readonly Place[];
}

export function textOf(value: string, ...places: Place[]): Text {
  return { parts: [value], places };
}

export function gapOf(gap: Gap, ...places: Place[]): Text {
  return { parts: [gap], places };
}

/** Undefined unless every part is known. */
export function knownText(text: Text | undefined): string | undefined {
  const first = text?.parts[0];
  if (typeof first === 'string' && text!.parts.length === 1) return first;
  return text?.parts.every(part => typeof part === 'string') ? text.parts.join('') : undefined;
}

/** Undefined unless every part is known or has a default. */
export function defaultText({ parts }: Text): string | undefined {
  const pieces = parts.map(part => (typeof part === 'string' ? part : part.byDefault));
  return pieces.includes(undefined) ? undefined : pieces.join('');
}
