import { stageOf } from '@kube-provider-audit/report';
import type { Place } from '../expressions/provenance';
import { currentContext } from '../knowledge/commands';
import type { ClusterSelection } from './invocation';
import type { Gap, Text } from './text';

/** A {@link Text} as the readers handle it: one string, with a mark in place of each gap. */
export interface Word {
  readonly text: string;
  readonly places: readonly Place[];
}

/** What is known about a gap. */
export interface Unknown {
  readonly gap: Gap;
  /** Whoever starts the script may give it, as an argument or a variable. */
  readonly fromCaller?: boolean;
  /** Its value when the caller gives none. */
  readonly fallback?: string;
  /** It is one of these. */
  readonly options?: readonly string[];
  /** It is the status of a command that failed. */
  readonly isFailure?: boolean;
  /** It stands for all of the script's arguments from this one on. */
  readonly argumentsFrom?: number;
  /** It is the path of `<(…)`, which holds this. */
  readonly printed?: string;
  /** It is a kubeconfig's text, with what the job had selected in that. */
  readonly selected?: readonly ClusterSelection[];
}

// Marks are made of Unicode's noncharacters, which splitting, quoting and replacing all leave alone.
const firstDigit = 0xfdd0;
const markPattern = /\ufde0[\ufdd0-\ufddf]+\ufde1/g;
export const endOfMark = '\ufde1';
const maxPlaces = 8;
const namesCluster = /kube|k8s|cluster|(?<![a-z])(eks|aks|gke)(?![a-z])/i;

export const noPlaces: readonly Place[] = [];

export function wordOf(text: string, places = noPlaces): Word {
  return { text, places };
}

/** Adds those that `places` lacks, while it has room. */
export function addPlaces(places: Place[], more: readonly Place[]): Place[] {
  for (let at = 0; at < more.length && places.length < maxPlaces; at++)
    if (!places.includes(more[at])) places.push(more[at]);
  return places;
}

export function placesOf(...lists: (readonly Place[])[]): Place[] {
  const places: Place[] = [];
  for (const list of lists) addPlaces(places, list);
  return places;
}

export function isKnown(text: string): boolean {
  return !text.includes('\ufde0');
}

export function marksIn(text: string): string[] {
  return text.match(markPattern) ?? [];
}

export function isOneMark(text: string): boolean {
  return marksIn(text)[0] === text;
}

/** The known text before, between and after the marks. */
export function knownPartsOf(text: string): string[] {
  return text.split(markPattern);
}

export function replaceMarks(text: string, replace: (mark: string) => string | undefined): string {
  return isKnown(text) ? text : text.replace(markPattern, mark => replace(mark) ?? mark);
}

/** For text from a file, which must not pass for a mark. */
export function withoutMarks(text: string): string {
  return text.replace(/[\ufdd0-\ufdef]/g, '\ufffd');
}

/** The gaps of one reading. Equal marks stand for equal values. */
export class Unknowns {
  /** Those in the names of the secrets and variables for a cluster that were met so far. */
  readonly stages = new Set<string>();
  private readonly byMark = new Map<string, Unknown>();
  private readonly byKey = new Map<string | Gap, string>();

  private hasSecrets = false;

  /** A value like no other. */
  add(unknown: Unknown): string {
    let digits = '';
    for (let rest = this.byMark.size + 1; rest > 0; rest >>= 4)
      digits += String.fromCharCode(firstDigit + (rest & 15));
    const mark = `\ufde0${digits}\ufde1`;
    this.byMark.set(mark, unknown);
    this.hasSecrets ||= unknown.gap.secret === true;
    this.byKey.set(unknown.gap, mark);
    return mark;
  }

  /** The same mark for the same key. */
  shared(key: string, unknown: Unknown): string {
    return this.once(key, () => {
      const { label } = unknown.gap;
      const stage = namesCluster.test(label) && stageOf(label);
      if (stage) this.stages.add(stage);
      return this.add(unknown);
    });
  }

  /** The same text for the same key, for a reader that starts over and must meet the same marks. */
  once(key: string, make: () => string): string {
    if (!this.byKey.has(key)) this.byKey.set(key, make());
    return this.byKey.get(key)!;
  }

  /** A variable or an argument that nothing in the repository sets. */
  fromCaller(label: string, argumentsFrom?: number): string {
    return (
      this.byKey.get(label) ??
      this.shared(label, { gap: { label }, fromCaller: true, argumentsFrom })
    );
  }

  /** What is worked out from `inputs` in a way that we do not follow. It is as secret as they are. */
  derived(label: string, ...inputs: string[]): string {
    return this.add({ gap: this.gapFor(label, inputs) });
  }

  /** A part or a changed form of `text`. What the caller gives stays the caller's. */
  partOf(label: string, text: string): string {
    const fromCaller = marksIn(text).every(mark => this.at(mark)?.fromCaller);
    return this.add({ gap: this.gapFor(label, [text]), fromCaller });
  }

  /** `mark`, or `fallback` where that is empty. */
  withFallback(mark: string, fallback: string): string {
    const { gap, fromCaller, fallback: own } = this.at(mark) ?? {};
    if (own) return mark;
    const unknown = {
      gap: {
        ...this.gapFor(gap?.label ?? 'a value', [mark, fallback]),
        ...this.defaultOf(fallback, fromCaller),
      },
      fromCaller,
    };
    return this.shared(`${mark}:-${fallback}`, { ...unknown, fallback });
  }

  oneOf(label: string, values: readonly string[]): string {
    if (values.length > 0 && values.every(value => value === values[0])) return values[0];
    const options = [...new Set(values)];
    const given = options.filter(option => this.at(option)?.fromCaller);
    const written = options.filter(option => !given.includes(option));
    const fromCaller = given.length > 0 && written.length <= 1;
    const fallback = fromCaller ? (written[0] ?? this.at(given[0])?.fallback) : undefined;
    const gap = {
      ...this.gapFor(label, options),
      ...(fallback !== undefined && this.defaultOf(fallback, true)),
      ...(given.length > 1 && given.includes(this.byKey.get(label)!) && { mayBeUnset: true }),
    };
    return this.add({ gap, options, fromCaller, fallback });
  }

  /** Undefined unless the text is one mark. */
  at(text: string): Unknown | undefined {
    return this.byMark.get(text);
  }

  /** The text as it is when the caller gives nothing that has a default. */
  byDefault(text: string): string {
    return replaceMarks(text, mark => {
      const { fallback, fromCaller } = this.at(mark) ?? {};
      return fromCaller && fallback !== undefined ? this.byDefault(fallback) : undefined;
    });
  }

  wordFrom({ parts, places }: Text): Word {
    const pieces = parts.map(part =>
      typeof part === 'string'
        ? withoutMarks(part)
        : (this.byKey.get(part) ?? this.shared(`given ${part.label}`, { gap: part })),
    );
    return { text: pieces.join(''), places };
  }

  textFrom({ text, places }: Word): Text {
    if (isKnown(text)) return { parts: [text], places };
    const marks = marksIn(text);
    const parts = knownPartsOf(text).flatMap((known, index) => [
      ...(known === '' ? [] : [known]),
      ...(index < marks.length ? [this.at(marks[index])?.gap ?? { label: 'a value' }] : []),
    ]);
    return { parts, places };
  }

  private defaultOf(fallback: string, fromCaller = false): Partial<Gap> {
    const text = this.byDefault(fallback);
    if (fromCaller && this.at(text)?.gap.label === currentContext)
      return { hasDefault: true, label: currentContext };
    return { hasDefault: true, byDefault: fromCaller && isKnown(text) ? text : undefined };
  }

  private gapFor(label: string, inputs: readonly string[]): Gap {
    const secret =
      this.hasSecrets && inputs.flatMap(marksIn).some(mark => this.at(mark)?.gap.secret);
    return secret ? { label, secret } : { label };
  }
}
