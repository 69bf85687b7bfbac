import type { Place } from '../expressions/provenance';
import type { SourceFile } from '../hcl/SourceFile';
import { namesSecret } from './secrets';

const hint = /pass|pwd|pat\b|secret|token|key/i;
/** `NAME=value`, `NAME: value`, `NAME ?= value` and `"name" = "value"`, and `name: NAME` above `value: value`. */
const assignment =
  /(?<![\w-])([\w-]{1,80})["']?(?:[ \t]{0,80}[:?]{0,2}[=:]|\s{1,80}(?:value|default):)[ \t]{0,80}(?=([^\n]{1,300}))/g;
const longest = 100_000;

const maskedBySource = new WeakMap<SourceFile, string[]>();

/** The variables that the file tells GitHub Actions to mask. */
function maskedIn(source: SourceFile): string[] {
  if (!maskedBySource.has(source)) {
    const matches = source.text.matchAll(/::add-mask::\$(?:\{\{ ?\w+\.|\{)?([\w-]+)/g);
    maskedBySource.set(
      source,
      [...matches].map(([, name]) => name),
    );
  }
  return maskedBySource.get(source)!;
}

/** Whether the lines of the place give a part of `text` to a name such as `DB_PASSWORD`, or to one that is masked. */
export function isWrittenAsSecret(text: string, { source, start, end }: Place): boolean {
  const lineStart = source.text.lastIndexOf('\n', start) + 1;
  const isBelowName = /^\s*(value|default):/.test(source.text.slice(lineStart, lineStart + 100));
  const from = isBelowName ? source.text.lastIndexOf('\n', lineStart - 2) + 1 : lineStart;
  const lines = source.text.slice(Math.max(from, start - 400), Math.min(end, start + longest));
  const masked = maskedIn(source);
  if (masked.length === 0 && !hint.test(lines)) return false;
  return [...lines.matchAll(assignment)].some(([, name, rest]) => {
    const values =
      rest[0] === '['
        ? rest.split(']')[0].split(/[\s,"'[]+/)
        : /^["']?([^\s"';,}\\]*)/.exec(rest)!.slice(1);
    return (
      (namesSecret(name) || masked.includes(name)) &&
      values.some(value => value.length > 2 && text.includes(value))
    );
  });
}
