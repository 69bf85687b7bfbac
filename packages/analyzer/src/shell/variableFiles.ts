import type { Place } from '../expressions/provenance';
import { nameOf } from '../paths';
import { isVariableFile } from '../fileKinds';
import { hasLineWith } from './codeEdits';
import { withoutHeredocs } from './heredocs';
import type { Frame } from './Reader';
import type { Word } from './Unknowns';
import { isKnown, wordOf } from './Unknowns';
import type { FileEdit, Way } from './way';

/** What a script did to the values of one file. */
export interface Changes {
  /** Each is `NAME=VALUE`. */
  readonly values: readonly Word[];
  /** The line that wrote the file, if not even the names in it are known. */
  readonly unseenAt?: Place;
}

interface Entries {
  /** The lines of each argument or `variable` block, by its name. */
  readonly byName: ReadonlyMap<string, string>;
  readonly hasOtherLines: boolean;
}

/** The text has gaps, so it is split by lines and not parsed. */
function entriesIn(text = ''): Entries {
  const byName = new Map<string, string>();
  let hasOtherLines = false;
  let name: string | undefined;
  let depth = 0;
  for (const line of withoutHeredocs(text.split(/\r?\n/))) {
    const code = line.replace(/"(?:[^"\\]|\\.)*"?/g, '""').replace(/(#|\/\/).*/, '');
    if (code.trim() === '') continue;
    if (depth <= 0) {
      const match = /^\s*(?:([\w-]+)\s*=|variable\s+"?([\w-]+))/.exec(line);
      name = match?.[1] ?? match?.[2];
      hasOtherLines ||= name === undefined;
    }
    if (name !== undefined) byName.set(name, `${depth > 0 ? byName.get(name) : ''}${line}\n`);
    depth += code.replace(/[^[{(]/g, '').length - code.replace(/[^\]})]/g, '').length;
  }
  return { byName, hasOtherLines };
}

function mayBeOf({ path, words }: FileEdit, file: string): boolean {
  return isKnown(nameOf(path)) ? path === file : words !== undefined;
}

/** The variables to which the script gives other values than the committed file does, or the one that it copied. */
export function changesTo(path: string, way: Way, { reader }: Frame): Changes {
  const written = way.machine.files.get(path);
  const edits = way.machine.edits.filter(
    edit => mayBeOf(edit, path) || (written?.copyOf !== undefined && edit.path === written.copyOf),
  );
  if (!written && edits.length === 0) return { values: [] };
  const read = (file: string) => entriesIn(reader.files.read(file)?.text.replace(/^\uFEFF/, ''));
  const unknown = (name: string, place: Place) =>
    wordOf(`${name}=${reader.unknowns.derived('a value that a script writes')}`, [place]);
  const committed = read(path);
  let now = committed;
  if (written) now = written.copyOf === undefined ? entriesIn(written.text) : read(written.copyOf);
  reader.spend(committed.byName.size + now.byName.size * (1 + edits.length));
  const isTyped = written !== undefined && written.copyOf === undefined;
  if (isTyped && now.hasOtherLines && isVariableFile(path))
    return { values: [], unseenAt: written.place };

  const gone = [...committed.byName.keys()].filter(name => !now.byName.has(name));
  const values = gone.map(name => unknown(name, written!.place));
  for (const [name, lines] of now.byName) {
    const edit = edits.find(({ words }) => hasLineWith(words, lines));
    if (edit) values.push(unknown(name, edit.place));
    else if (isTyped && lines !== committed.byName.get(name)) {
      const [, text, bare] = /^[^=]*=\s*(?:"([^"\\$]*)"|(true|false|\d+))\s*$/.exec(lines) ?? [];
      // People edit a file that a script has started for them.
      const value = reader.options.isByHand ? undefined : (text ?? bare);
      values.push(
        value === undefined
          ? unknown(name, written.place)
          : wordOf(`${name}=${value}`, [written.place]),
      );
    }
  }
  // A file whose lines say nothing, such as JSON, may have been changed anywhere.
  const isBlind = edits.length > 0 && now.hasOtherLines && isVariableFile(path);
  return { values, unseenAt: isBlind ? edits[0].place : undefined };
}
