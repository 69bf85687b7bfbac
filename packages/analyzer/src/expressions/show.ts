import { oncePer } from '../oncePer';
import { gap, harmlessSpans, keeping, type TextKind } from '../redaction/harmlessText';
import { isWrittenAsSecret } from '../redaction/namedSecrets';
import { namesSecret, secretStem } from '../redaction/secrets';
import { spend } from './budget';
import { deepFrom } from './inspect';
import { leadsTo, type Step } from './provenance';
import { noteQuote } from './QuoteLog';
import { partsOf, textOf } from './text';
import type { Single } from './value';

const maxShown = 160;

/** The text of a value, with `${…}` for what is not known. For comparing; it may hold a secret. */
export function textWithGaps(value: Single | undefined): string {
  const parts = value && partsOf(value);
  return parts?.map(part => (typeof part === 'string' ? part : `\${${part.label}}`)).join('') ?? '';
}

/** `credentials` as often names a file that holds them. */
function isNamedAsSecret({ name }: Step, text: string): boolean {
  if (name === undefined || !secretStem.test(name)) return false;
  return namesSecret(name) || (/(^|_)(credentials?|creds)$/i.test(name) && !/[./]/.test(text));
}

/** Some of its text is marked sensitive, or has passed through a name such as `var.password`. */
export const mayHoldSecret = oncePer((value: Single): boolean => {
  const text = textWithGaps(value);
  const reached = new Set([deepFrom(value)]);
  for (const at of reached) {
    const { step, origin } = at;
    spend();
    if (step?.sensitive || (origin?.kind === 'literal' && isWrittenAsSecret(text, origin.place)))
      return true;
    if (step && isNamedAsSecret(step, text) && leadsTo('literal', at).length > 0) return true;
    for (const part of at.parts) reached.add(part);
  }
  return false;
});

/** As much of a value as has the form of a name, a path or an address, with `${…}` for what is not known. */
export function plainTextOf(value: Single, kind?: TextKind): string {
  if (value.kind === 'opaque') return `\${${value.label}}`;
  let written = '';
  const labels = new Map<number, string>();
  for (const part of partsOf(value) ?? []) {
    if (typeof part !== 'string') labels.set(written.length, `\${${part.label}}`);
    written += typeof part === 'string' ? part : gap;
  }
  const hasOwnText = !/^(https?:\/\/)?%*(:\d+)?\/?$/.test(written);
  if (hasOwnText && mayHoldSecret(value)) return '(hidden)';
  const text = keeping(written, harmlessSpans(written, kind), offset => labels.get(offset));
  if (text === '…') return '(hidden)';
  const shown = text.length > maxShown ? `${text.slice(0, maxShown)}…` : text;
  noteQuote(shown, value.from);
  return shown;
}

/** The program of a command. Words after it belong in `args`, and an assignment in `env`; either may hold a secret. */
export function programTextOf(command: Single): string {
  const parts = partsOf(command) ?? [];
  const last = parts.findIndex(part => typeof part === 'string' && /[\s=]/.test(part));
  if (last < 0) return plainTextOf(command);
  const text = last === 0 ? String(parts[0]).trimStart() : String(parts[last]);
  const [start, word, sign] = /^([^\s=]*)(=?)\s*/.exec(text)!;
  const program = plainTextOf(textOf([...parts.slice(0, last), word], command.from));
  return start === text && last === parts.length - 1 ? program : `${program}${sign || ' '}…`;
}

/** The same, as a name in a message. A label may have marks of its own, as in "the output of `jq`". */
export function show(value: Single, kind?: TextKind): string {
  const text = value.kind === 'opaque' ? value.label : plainTextOf(value, kind);
  return `\`${text.replaceAll('`', '')}\``;
}
