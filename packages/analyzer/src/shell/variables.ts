import type { Reader } from './Reader';
import type { Variable } from './ShellVariables';
import type { Word } from './Unknowns';
import { wordOf } from './Unknowns';
import type { Shell, Way } from './way';
import { filledIn } from './way';

/** The shell sets these itself, so they are never unset. */
const alwaysSet =
  /^(PATH|USER|UID|EUID|RANDOM|SECONDS|HOSTNAME|OSTYPE|SHELL|PPID|LINENO|(BASH|ZSH_)\w*)$/;

/** Undefined where it is surely not set. */
export function variableIn(shell: Shell, name: string, reader: Reader): Variable | undefined {
  reader.used.add(name);
  const variable = heldIn(shell, name, reader);
  if (!variable) reader.guesses++;
  return variable;
}

/** As {@link variableIn}, where the script does not ask for the value. */
export function heldIn(shell: Shell, name: string, reader: Reader): Variable | undefined {
  if (name === 'PWD') return wordOf(shell.folder);
  const variable = shell.variables.get(name);
  if (variable) return variable.isUnset ? undefined : variable;
  if (name === 'HOME') return wordOf('~');
  if (!shell.isOpen && !alwaysSet.test(name) && reader.options.isUnset?.(name)) return undefined;
  return wordOf(reader.unknowns.fromCaller(`$${name}`));
}

export function setVariable(shell: Shell, name: string, value: Variable): void {
  const before = shell.variables.get(name);
  const { exported: wasExported, attributes } = before ?? {};
  const exported = value.exported || shell.exportsAll || wasExported;
  const { places, hasKeys } = value;
  let { text, items } = value;
  if (attributes) {
    text = attributes.convert(text, before!.text);
    items &&= new Map(
      [...items].map(([key, item]) => [
        key,
        attributes.convert(item, before!.items?.get(key) ?? ''),
      ]),
    );
  }
  shell.variables.set(name, { text, places, exported, isUnset: false, items, hasKeys, attributes });
}

/** One more than the last index of a list, which may have holes. */
export function lengthOf(items: ReadonlyMap<string, string>): number {
  return Number([...items.keys()].at(-1) ?? -1) + 1 || items.size;
}

/** Where an index lies in a list, from 0. zsh counts from 1. */
export function positionOf(index: number, length: number, { isZsh }: Shell): number {
  return index < 0 ? index + length : index - Number(isZsh);
}

export function unsetVariable(shell: Shell, name: string): void {
  if (!shell.variables.get(name)?.attributes?.flags.includes('r'))
    shell.variables.set(name, { text: '', places: [], isUnset: true });
}

/** The variables that a program started now gets, of those that were seen to be set. */
export function environmentOf(way: Way): Map<string, Word> {
  const environment = new Map<string, Word>();
  for (const [name, { text, places, exported, isUnset }] of way.shell.variables.all)
    if (exported && !isUnset) environment.set(name, { text: filledIn(text, way), places });
  return environment;
}

/** The arguments of a script whose caller is not known, from the given one on. */
export function unknownArguments(from: number, { unknowns }: Reader): Word {
  return wordOf(unknowns.fromCaller(from === 1 ? '$@' : `\${@:${from}}`, from));
}

/** The number in the caller's list at which the last argument starts, if it stands for all the rest. */
export function restOf(args: readonly Word[], { unknowns }: Reader): number | undefined {
  return unknowns.at(args.at(-1)?.text ?? '')?.argumentsFrom;
}

/** The lists that ways had before they met, where the one argument stands for any of them. */
export function listsBehind(
  args: readonly Word[],
  { unknowns }: Reader,
): readonly string[] | undefined {
  const { gap, options } = unknowns.at(args[0]?.text) ?? {};
  return args.length === 1 && gap?.label === '$@' ? options : undefined;
}

/** Counts from 1. */
export function argumentAt(args: readonly Word[], at: number, reader: Reader): Word | undefined {
  if (listsBehind(args, reader)?.some(list => list.includes(' ')))
    return wordOf(reader.unknowns.derived(`$${at}`, args[0].text));
  const rest = restOf(args, reader);
  if (rest === undefined || at < args.length) return args[at - 1];
  return wordOf(reader.unknowns.fromCaller(`$${rest + at - args.length}`));
}

export function shifted(args: readonly Word[], count: number, reader: Reader): readonly Word[] {
  if (count > 0 && listsBehind(args, reader)?.some(list => list.includes(' ')))
    return [unknownArguments(count + 1, reader)];
  const rest = restOf(args, reader);
  if (rest === undefined || count < args.length) return args.slice(count);
  return [unknownArguments(rest + count - args.length + 1, reader)];
}
