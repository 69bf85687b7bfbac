import { identityOf } from '../expressions/inspect';
import type { Place, Provenance } from '../expressions/provenance';
import { joining, nowhere, passing, startingAt } from '../expressions/provenance';
import { textOf } from '../expressions/text';
import type { Opaque, Single } from '../expressions/value';
import { opaque, uniqueId } from '../expressions/value';
import { isWrittenAsSecret } from '../redaction/namedSecrets';
import { looksLikeSecret, mayNameSecret } from '../redaction/secrets';
import { overriderOf } from '../shell/overrides';
import type { Gap, Text } from '../shell/text';
import { knownText } from '../shell/text';
import type { Passed } from '../workspace/passed';

const identities = new WeakMap<Passed, string>();

function stepAt(place: Place, isFirst: boolean, sensitive: boolean) {
  const { file, line } = place.source.locate(place);
  const note = isFirst ? 'gives the value' : 'passes the value on';
  return { address: `${file}:${line}`, place, note, sensitive };
}

function passesSecretName({ parts, places }: Text): boolean {
  const known = parts.filter(part => typeof part === 'string').join('\0');
  return places.some(place => isWrittenAsSecret(known, place));
}

/** A text that is known, and that no name on its way calls a secret. */
export function openText(text: Text | undefined): string | undefined {
  return text && !passesSecretName(text) ? knownText(text) : undefined;
}

function inputFor({ label, byDefault, output }: Gap): Opaque {
  if (output) {
    const { name, ...run } = output;
    const dependency = { ...run, output: [name] };
    return opaque(label, startingAt({ kind: 'input', label: run.stack, dependency }), label);
  }
  return opaque(label, startingAt({ kind: 'input', label, byDefault }), label);
}

/** The text as Terraform gets it under this name, with a trace through the lines that gave it. */
export function valueOfText(text: Text, name: string): Single {
  const { parts, places } = text;
  const pieces = parts.map(part => (typeof part === 'string' ? part : inputFor(part)));
  const sensitive =
    mayNameSecret(name) ||
    passesSecretName(text) ||
    parts.some(part => (typeof part === 'string' ? looksLikeSecret(part) : part.secret));
  const start = places[places.length - 1];
  const unknown = pieces.flatMap(piece => (typeof piece === 'string' ? [] : piece.from));
  const written =
    start && unknown.length === 0 ? startingAt({ kind: 'literal', place: start }) : nowhere;
  const overrider = overriderOf(text);
  const assumed = overrider
    ? [
        startingAt({
          kind: 'input',
          label: `a value that ${overrider} may replace`,
          isAssumed: true,
        }),
      ]
    : [];
  const from = places.reduceRight<Provenance>(
    (inner, place, index) => passing(stepAt(place, index === places.length - 1, sensitive), inner),
    joining([written, ...unknown, ...assumed]),
  );
  const hidden = { address: name, note: 'may be a secret', sensitive };
  return textOf(pieces, sensitive && !start ? passing(hidden, from) : from);
}

/** Most of a job's environment is never read, so the value is made when it is asked for. */
export function passedAs(name: string, text: Text, by: string): Passed {
  let value: Single | undefined;
  const passed = {
    by,
    place: text.places[0],
    get value() {
      return (value ??= valueOfText(text, name));
    },
  };
  identities.set(passed, identityOfText(text) + (overriderOf(text) ? '\0' : ''));
  return passed;
}

export function identityOfText({ parts }: Text): string {
  return parts
    .map(part => (typeof part === 'string' ? part : `\0${part.label}${part.byDefault ?? ''}\0`))
    .join('');
}

/** Equal for values that are sure to be equal. It holds the value, so it is never shown. */
export function identityOfPassed(passed: Passed): string {
  if (!identities.has(passed)) {
    const { value } = passed;
    identities.set(passed, value.kind === 'choice' ? uniqueId() : identityOf(value));
  }
  return identities.get(passed)!;
}

/** A pipeline's word is shown only if it has the form of a name. */
export function asName(text: string | undefined): string | undefined {
  const isName = text !== undefined && /^\w[\w./ -]{0,62}$/.test(text) && !looksLikeSecret(text);
  return isName ? text : undefined;
}
