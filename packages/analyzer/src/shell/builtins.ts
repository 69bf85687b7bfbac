import { assignmentIn } from './assignments';
import { runWords } from './commands';
import { runTest } from './conditions';
import { print } from './files';
import { getopts } from './getopts';
import { runUnread } from './kubeconfigs';
import type { Call, Frame } from './Reader';
import { runSourced, runText } from './scripts';
import { absolute } from './ShellFiles';
import { trap } from './traps';
import { isKnown, wordOf } from './Unknowns';
import { setVariable, shifted, unsetVariable } from './variables';
import type { Way } from './way';
import { ending, open } from './way';
import { separatorsOf } from './words';

export type Builtin = (call: Call, way: Way, frame: Frame) => Way[];

export const textsOf = (call: Call): string[] => call.args.map(arg => arg.text);
export const operandsOf = (call: Call): string[] => textsOf(call).filter(text => !/^-./.test(text));

const changeFolder: Builtin = (call, way) => {
  const { shell } = way;
  const [target = '~'] = operandsOf(call);
  const before = shell.folder;
  shell.folder = absolute(
    before,
    target === '-' ? (shell.variables.get('OLDPWD')?.text ?? '.') : target,
  );
  setVariable(shell, 'OLDPWD', wordOf(before));
  if (call.word === 'pushd') shell.folders = [...shell.folders, before];
  return ending(way, 'likely');
};

const popd: Builtin = (_, way) => {
  const { folder, folders } = way.shell;
  Object.assign(way.shell, { folder: folders.at(-1) ?? folder, folders: folders.slice(0, -1) });
  return ending(way, true);
};

const leave: Builtin = (call, way, { reader }) => {
  const [code] = textsOf(call);
  way.leaving = call.word as Way['leaving'];
  way.moreLoops = /^(break|continue)$/.test(call.word) ? (Number(code) || 1) - 1 : 0;
  if (!/^(exit|return)$/.test(call.word)) return ending(way, true);
  if (code === undefined) return [way];
  return ending(
    way,
    isKnown(code) ? code === '0' : !reader.unknowns.at(code)?.isFailure && 'unknown',
  );
};

const set: Builtin = (call, way) => {
  const texts = textsOf(call);
  const start = texts.findIndex(
    (text, at) => text === '--' || (!/^[-+]/.test(text) && !/^[-+]\w*o$/.test(texts[at - 1])),
  );
  // This is how cmd.exe sets a variable.
  const [name, value] = (start === 0 && assignmentIn(call.args[0], call.place)) || [];
  if (name && value) setVariable(way.shell, name, { ...value, exported: true });
  else if (start >= 0) way.shell.args = call.args.slice(texts[start] === '--' ? start + 1 : start);
  for (const [at, text] of texts.slice(0, start < 0 ? undefined : start).entries()) {
    if (!/^[-+]\w/.test(text)) continue;
    if (text.includes('a')) way.shell.exportsAll = text[0] === '-';
    if (text.includes('e')) way.shell.stopsOnError = text[0] === '-';
    if (text.endsWith('o')) setOption(texts[at + 1] ?? '', text[0] === '-', way);
  }
  // Such as options that were saved earlier.
  if (start === 0 && !isKnown(texts[0])) way.shell.stopsOnError = false;
  return ending(way, true);
};

/** zsh takes any case, underscores, and `no` before a name. */
function setOption(written: string, isOn: boolean, { shell }: Way): void {
  const name = written.toLowerCase().replaceAll('_', '');
  if (name.endsWith('allexport')) shell.exportsAll = isOn !== name.startsWith('no');
  if (name.endsWith('pipefail')) shell.failsInPipes = isOn !== name.startsWith('no');
  if (name.endsWith('errexit')) shell.stopsOnError = isOn !== name.startsWith('no');
}

const setopt: Builtin = (call, way) => {
  for (const name of textsOf(call)) setOption(name, call.word === 'setopt', way);
  return ending(way, true);
};

const shopt: Builtin = (call, way, { reader }) => {
  reader.guesses++;
  const [flags = '', ...names] = textsOf(call);
  if (/^-(?=.*o)(?=.*[su])/.test(flags))
    for (const name of names) setOption(name, flags.includes('s'), way);
  return ending(way, true);
};

const emulate: Builtin = (_, way) => {
  way.shell.stopsOnError = false;
  return ending(way, true);
};

const calculate: Builtin = (call, way, frame) =>
  runText(wordOf(`((${textsOf(call).join(', ')}))`), call.place, way, frame);

const shift: Builtin = (call, way, { reader }) => {
  const count = Number(textsOf(call)[0] ?? 1);
  if (count >= 0) way.shell.args = shifted(way.shell.args, count, reader);
  return ending(way, true);
};

function unsetItem(name: string, key: string, { shell }: Way, { reader }: Frame): void {
  const variable = shell.variables.get(name);
  const items = new Map(variable?.items);
  if (variable && items.delete(key))
    setVariable(shell, name, { ...variable, text: items.get('0') ?? '', items });
  else setVariable(shell, name, wordOf(reader.unknowns.derived(`$${name}`, ...items.values())));
}

const unset: Builtin = (call, way, frame) => {
  if (!textsOf(call).includes('-f'))
    for (const operand of operandsOf(call)) {
      const [, name, key] = /^(\w+)\[(.*)\]$/.exec(operand) ?? [];
      if (name) unsetItem(name, key, way, frame);
      else unsetVariable(way.shell, operand);
    }
  else
    way.shell.functions = new Map(
      [...way.shell.functions].filter(([name]) => !textsOf(call).includes(name)),
    );
  return ending(way, true);
};

const read: Builtin = (call, way, { input, reader }) => {
  const texts = textsOf(call);
  const takesValue = call.word === 'read' ? /^-\w*[pdntu]$/ : /^-\w*[dnOsuCc]$/;
  const given = texts.filter(
    (text, at) => !text.startsWith('-') && !takesValue.test(texts[at - 1]),
  );
  // In zsh, a prompt follows the first name.
  const names = (given.length > 0 ? given : ['']).map(name => name.split('?')[0] || 'REPLY');
  const line =
    call.word === 'read' &&
    input !== undefined &&
    isKnown(input) &&
    !texts.some(text => /^-\w*[dnu]/.test(text))
      ? input.split('\n', 1)[0]
      : undefined;
  reader.inspect(line ?? '');
  const separators = separatorsOf(way);
  const separator = new RegExp(
    `[${separators.replace(/[\\\]^-]/g, '\\$&')}]${separators.includes(' ') ? '+' : ''}`,
  );
  const fields = (separators.includes(' ') ? line?.trim() : line)?.split(separator);
  for (const [at, name] of names.entries()) {
    const own =
      at === names.length - 1
        ? fields?.slice(at).join(separators.charAt(0))
        : fields && (fields[at] ?? '');
    const text = own ?? reader.unknowns.derived(`$${name}`, input ?? '');
    const isList = fields && texts.some(each => /^-\w*[aA]$/.test(each));
    const listed = fields?.at(-1) === '' ? fields.slice(0, -1) : fields;
    const items = isList ? new Map(listed!.map((field, index) => [`${index}`, field])) : undefined;
    setVariable(way.shell, name, { text: items?.get('0') ?? text, places: [call.place], items });
  }
  return ending(way, line === undefined ? 'unknown' : input !== '');
};

const command: Builtin = (call, way, frame) => {
  const [flag, name = ''] = textsOf(call);
  if (/^-[vV]$/.test(flag)) return ending(print(`${name}\n`, way, frame), 'unknown');
  const ways = runWords(call.args.slice(/^-/.test(flag) ? 1 : 0), call.place, way, frame, true);
  if (call.word === 'exec' && call.args.length > 0) for (const each of ways) each.leaving = 'exit';
  return ways;
};

const evaluate: Builtin = (call, way, frame) => {
  const text = textsOf(call).join(' ');
  const { options } = frame.reader.unknowns.at(text) ?? {};
  if (frame.reader.unknowns.at(text) && !options) {
    open(way.shell, call.place);
    runUnread(call, way);
  }
  return runText(
    wordOf(
      text,
      call.args.flatMap(arg => arg.places),
    ),
    call.place,
    way,
    frame,
  );
};

const succeed: Builtin = (_, way) => ending(way, true);

/** The commands that change the shell itself. */
export const builtins: ReadonlyMap<string, Builtin> = new Map(
  Object.entries<Builtin>({
    cd: changeFolder,
    pushd: changeFolder,
    popd,
    exit: leave,
    return: leave,
    break: leave,
    continue: leave,
    set,
    setopt,
    unsetopt: setopt,
    shift,
    unset,
    read,
    mapfile: read,
    readarray: read,
    getopts: (...given) => getopts(...given),
    command,
    builtin: command,
    exec: command,
    eval: evaluate,
    source: (...given) => runSourced(...given),
    '.': (...given) => runSourced(...given),
    test: (call, way, frame) => runTest(textsOf(call), way, frame),
    '[': (call, way, frame) => runTest(textsOf(call).slice(0, -1), way, frame),
    false: (_, way) => ending(way, false),
    true: succeed,
    ':': succeed,
    trap: (...given) => trap(...given),
    shopt,
    emulate,
    let: calculate,
    sleep: succeed,
    wait: succeed,
  }),
);
