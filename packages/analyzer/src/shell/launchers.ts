import { launchers } from '../knowledge/launchers';
import { assignmentIn } from './assignments';
import { runWords } from './commands';
import { maxRounds } from './limits';
import type { Call, Frame } from './Reader';
import { LimitReached } from './Reader';
import { absolute } from './ShellFiles';
import { inSubshell } from './statements';
import type { Word } from './Unknowns';
import { isKnown, wordOf } from './Unknowns';
import { environmentOf, setVariable, unsetVariable } from './variables';
import type { Way } from './way';
import { open } from './way';

/** `xargs` takes the quotes off, which is why people pipe a `.env` file through it. */
function itemsIn(input: string, item: RegExp): string[] {
  return (input.match(item) ?? []).map(each => each.replace(/"([^"]*)"|'([^']*)'/g, '$1$2'));
}

/** `xargs -I {}` runs its command once a line; plain `xargs` adds its input as arguments. */
function commandsOfXargs(
  words: readonly Word[],
  flags: ReadonlyMap<string, string>,
  { input, reader }: Frame,
): Word[][] {
  const token = flags.get('-I');
  const items =
    input !== undefined && isKnown(input)
      ? itemsIn(input, token ? /[^\n]+/g : /(?:"[^"\n]*"|'[^'\n]*'|\S)+/g)
      : [reader.unknowns.derived('the input of `xargs`', input ?? '')];
  const command = words.length > 0 ? words : [wordOf('echo')];
  if (!token && flags.get('-n') !== '1') return [[...command, ...items.map(item => wordOf(item))]];
  if (items.length > maxRounds) throw new LimitReached(`a loop has more than ${maxRounds} rounds`);
  return items.map(item =>
    token
      ? command.map(word => ({ ...word, text: word.text.replaceAll(token, () => item) }))
      : [...command, wordOf(item)],
  );
}

/** Only what Terraform reads is taken away, since the machine's own settings for `sudo` may keep more. */
function dropsEnvironment(program: string, flags: readonly Word[]): boolean {
  const has = (flag: RegExp) => flags.some(({ text }) => flag.test(text));
  if (program === 'sudo') return !has(/^(-\w*E|--preserve-env)/);
  return program === 'env' && has(/^(-i?|--ignore-environment)$/);
}

/** Undefined unless the program only starts another, as `env` and `sudo` do. */
export function launchedBy(
  { program, args, place }: Call,
  way: Way,
  frame: Frame,
): Way[] | undefined {
  const launcher = launchers.get(program);
  if (!launcher || (launcher.subcommand && !args.some(arg => arg.text === launcher.subcommand)))
    return undefined;
  // With no command to start, it prints the variables.
  if (program === 'assume-role' && args.length === 1) return undefined;
  const start = args.findIndex(arg => launcher.commandAfter?.includes(arg.text)) + 1;
  if (launcher.commandAfter && start === 0) return undefined;
  return inSubshell(way, child => {
    const flags = new Map<string, string>();
    const dashes = launcher.subcommand ? args.findIndex(arg => arg.text === '--') : -1;
    let operands = dashes < 0 ? (launcher.operands ?? 0) : 0;
    let at = Math.max(start, dashes + 1);
    const given = new Map<string, Word>();
    for (; at < args.length; at++) {
      const { text } = args[at];
      const [name, value] = assignmentIn(args[at], place) ?? [];
      if (launcher.valueFlags?.includes(text)) flags.set(text, args[++at]?.text ?? '');
      else if (text.startsWith('-')) flags.set(text.slice(0, 2), text.slice(2));
      else if (name && value) given.set(name, value);
      else if (operands-- <= 0) break;
    }
    if (dropsEnvironment(program, args.slice(0, at))) {
      for (const name of environmentOf(child).keys())
        if (/^(TF_|KUBE|HELM_)/.test(name)) unsetVariable(child.shell, name);
      if (program === 'sudo') {
        given.set('SUDO_USER', wordOf(frame.reader.unknowns.derived('$USER')));
        given.set('USER', wordOf(flags.get('-u') ?? 'root'));
      }
    }
    for (const [name, value] of given) setVariable(child.shell, name, { ...value, exported: true });
    if (program === 'env' && flags.has('-u')) unsetVariable(child.shell, flags.get('-u')!);
    if (program === 'env')
      child.shell.folder = absolute(child.shell.folder, flags.get('-C') ?? '.');
    if (launcher.subcommand || launcher.addsVariables) open(child.shell, place);
    const commands =
      program === 'xargs' ? commandsOfXargs(args.slice(at), flags, frame) : [args.slice(at)];
    const inner = commands.length > 1 ? { ...frame, aim: undefined } : frame;
    return commands.reduce(
      (ways, words) => ways.flatMap(each => runWords(words, place, each, inner, true)),
      [child],
    );
  });
}
