import type { Assignment, Command } from 'unbash';
import type { Place } from '../expressions/provenance';
import { numberIn } from './arithmetic';
import { attributesOf } from './attributes';
import type { Frame } from './Reader';
import type { Word } from './Unknowns';
import { isKnown, placesOf, wordOf } from './Unknowns';
import { heldIn, lengthOf, positionOf, setVariable, unsetVariable, variableIn } from './variables';
import type { Status, Way } from './way';
import { ending, withEntry, open } from './way';
import { expandWhole, expandWords } from './words';

const declarations = new Set(['export', 'local', 'declare', 'typeset', 'readonly']);

export function isDeclaration(name: string): boolean {
  return declarations.has(name);
}

/** `NAME=value` in one word, as `env` takes it. */
export function assignmentIn({ text, places }: Word, place: Place): [string, Word] | undefined {
  const name = /^([a-z_][\w.-]*)=/i.exec(text)?.[1];
  return name ? [name, wordOf(text.slice(name.length + 1), placesOf([place], places))] : undefined;
}

export function assign(
  { name, value, index, append }: Assignment,
  place: Place,
  way: Way,
  frame: Frame,
  declaresKeys = false,
): void {
  const { reader } = frame;
  const before = append || index ? variableIn(way.shell, name, reader) : undefined;
  if (value.type === 'Word' && !index && !before?.items) {
    const { text, places } = expandWhole(value, way, frame);
    const all = placesOf([place], places, before?.places ?? []);
    const sign = before?.attributes?.flags.includes('i') ? '+' : '';
    setVariable(way.shell, name, wordOf(reader.sized((before?.text ?? '') + sign + text), all));
    return;
  }
  const hasKeys = declaresKeys || way.shell.variables.get(name)?.hasKeys;
  const items = new Map(
    before?.items ?? (before?.text && (append || !hasKeys) ? [['0', before.text]] : []),
  );
  const words =
    value.type === 'Word'
      ? [expandWhole(value, way, frame)]
      : value.elements.flatMap(element =>
          hasKeys ? expandWhole(element, way, frame) : expandWords(element, way, frame),
        );
  const key = index ? expandWhole(index, way, frame).text : '0';
  reader.spend((items.size + words.length) >> 2);
  const position = index && !hasKeys ? numberIn(key, way, frame) : undefined;
  const mayBeList =
    before &&
    !before.items &&
    reader.unknowns.at(before.text)?.gap.label === `$${name}` &&
    !reader.unknowns.at(before.text)?.fromCaller;
  if (index && !hasKeys && (position === undefined || mayBeList)) {
    // It may replace any element, or none.
    const text = reader.unknowns.derived(`$${name}`, words[0].text, ...items.values());
    setVariable(way.shell, name, wordOf(text, [place]));
    return;
  }
  const put = (at: string, text: string) => {
    for (const [other, old] of isKnown(at) ? [] : items)
      items.set(other, reader.unknowns.oneOf(`$${name}`, [old, text]));
    items.set(at, text);
  };
  let next = lengthOf(items);
  for (const [at, { text }] of words.entries()) {
    const entry = hasKeys && value.type !== 'Word' ? /^\[([^\]]*)\]=([^]*)$/.exec(text) : null;
    if (entry) put(entry[1], entry[2]);
    else if (value.type === 'Word')
      put(
        position === undefined ? key : `${positionOf(position, lengthOf(items), way.shell)}`,
        text,
      );
    else if (!hasKeys || !isKnown(words[0].text)) items.set(`${next++}`, text);
    else if (at % 2 === 1) put(words[at - 1].text, text);
  }
  const places = placesOf([place], ...words.map(word => word.places));
  const sorted = hasKeys || !index ? items : new Map([...items].sort(([a], [b]) => +a - +b));
  setVariable(way.shell, name, { text: items.get('0') ?? '', places, items: sorted, hasKeys });
}

/** `export`, `local` and their like. */
export function declare(
  { name: command, args }: Command,
  place: Place,
  way: Way,
  frame: Frame,
): Way[] {
  const { shell } = way;
  let flags = '';
  for (const arg of args) if (arg.type === 'Word' && arg.value.startsWith('-')) flags += arg.value;
  const exports = command?.value === 'export' ? !flags.includes('n') : flags.includes('x');
  const isLocal =
    command?.value === 'local' ||
    (/^(declare|typeset)$/.test(command?.value ?? '') && !!shell.hidden && !flags.includes('g'));
  const added = command?.value === 'readonly' ? 'r' : flags.replace(/[^ilur]/g, '');
  const removed = args.map(arg => /^\+([a-z]+)$/.exec(arg.text)?.[1] ?? '').join('');
  const mark = (name: string, more: string) => {
    const variable = shell.variables.get(name) ?? heldIn(shell, name, frame.reader);
    const own =
      [...(variable?.attributes?.flags ?? '')]
        .filter(flag => flag === 'r' || !removed.includes(flag))
        .join('') + more;
    const attributes = attributesOf(own, !!shell.hidden?.has(name) || isLocal, place, frame.reader);
    shell.variables.set(name, { ...(variable ?? { ...wordOf(''), isUnset: true }), attributes });
  };
  let status: Status = true;
  const declared = (name: string, set?: () => void) => {
    const isNew = isLocal && !shell.hidden?.has(name);
    const outer = shell.variables.get(name);
    if (isNew && shell.hidden) shell.hidden = withEntry(shell.hidden, name, outer);
    // Only a local variable that is read-only can be hidden by another.
    const isFixed = outer?.attributes?.flags.includes('r') && !(isNew && outer.attributes.isLocal);
    if (isFixed && (set || isNew || removed)) {
      status = 'unknown';
      if (!exports || isNew) return;
    }
    if (isNew && outer?.attributes) shell.variables.set(name, { ...outer, attributes: undefined });
    if (!set && flags.includes('A'))
      setVariable(shell, name, { ...wordOf(''), items: new Map(), hasKeys: true });
    else if (!set && isNew) unsetVariable(shell, name);
    if (removed || /[ilu]/.test(added)) mark(name, added.replace('r', ''));
    if (!isFixed) set?.();
    if (added.includes('r')) mark(name, 'r');
    const variable = shell.variables.get(name) ?? variableIn(shell, name, frame.reader);
    if (variable && command?.value === 'export' && !exports)
      shell.variables.set(name, { ...variable, exported: false });
    if (exports)
      shell.variables.set(name, {
        ...(variable ?? { ...wordOf(''), isUnset: true }),
        exported: true,
      });
  };
  for (const arg of /[fp]/.test(flags) ? [] : args) {
    if (arg.type === 'Assignment') {
      declared(arg.name, () => assign(arg, place, way, frame, flags.includes('A')));
      // What is written through a reference is not followed.
      if (flags.includes('n') && command?.value !== 'export') {
        for (const name of [shell.variables.get(arg.name)!.text, arg.name])
          setVariable(shell, name, wordOf(frame.reader.unknowns.derived(`$${arg.name}`), [place]));
      }
      continue;
    }
    for (const word of expandWords(arg, way, frame)) {
      const [name, value] = assignmentIn(word, place) ?? [];
      if (name && value) declared(name, () => setVariable(shell, name, value));
      else if (/^\w+$/.test(word.text)) declared(word.text);
      else if (!isKnown(word.text)) open(shell, place);
    }
  }
  return ending(way, status);
}
