import type { Place } from '../expressions/provenance';
import { syntaxDoubt } from '../expressions/provenance';
import { isShell, mattersToRuns, terraformPrograms } from '../knowledge/commands';
import { nameOf } from '../paths';
import type { Aim } from './Aim';
import { assumptionsFor, offersNoChoice } from './candidates';
import { dialectOf, interpreterOf } from './dialect';
import { settle } from './join';
import { runUnread } from './kubeconfigs';
import { maxScriptLength } from './limits';
import { otherLanguageOf, scriptName } from './otherLanguages';
import { holdsSecrets, overridable, uncommittedFile } from './overrides';
import type { Call, Frame, Reader } from './Reader';
import { limitDoubt } from './Reader';
import { withCall } from './recursion';
import { Script } from './Script';
import { absolute } from './ShellFiles';
import type { Variable } from './ShellVariables';
import { ShellVariables } from './ShellVariables';
import { inSubshell, runStatements } from './statements';
import type { Word } from './Unknowns';
import { isKnown, wordOf } from './Unknowns';
import { setVariable } from './variables';
import type { Shell, Way } from './way';
import { copyOf, ending, filledIn, newShell, open } from './way';
import { isBeyondUs } from './zsh';

/** Reads a script in the shell of `way`. */
export function runScript(script: Script, way: Way, frame: Frame, aim?: Aim): Way[] {
  const { reader } = frame;
  const { text, place } = script;
  reader.spend(1 + (Math.min(text.length, maxScriptLength) >> 8));
  if (text.length > maxScriptLength) {
    const start = { ...place, end: place.start };
    if (mattersToRuns(text))
      reader.doubt(limitDoubt(`it is longer than ${maxScriptLength} characters`, start), [way]);
    return ending(way, 'likely');
  }
  const [error] = script.tree.errors ?? [];
  if (error && mattersToRuns(text)) {
    const { start, end } = script.placeOf({ pos: error.pos, end: error.pos });
    // The parser's own message quotes the script, which may hold a secret.
    const message = `line ${place.source.lineOf(start)} is not valid shell`;
    reader.doubt(
      {
        ...syntaxDoubt(place.source, { code: 'syntax-error', message, start, end }),
        hidesNoBlock: true,
      },
      [way],
    );
  }
  if (way.shell.isZsh && isBeyondUs(text)) {
    // All of it is still read, so only the runs that follow are in doubt.
    const cause = 'it uses a feature of zsh that is not followed';
    const doubts = [...way.machine.doubts, limitDoubt(cause, { ...place, end: place.start })];
    way.machine = { ...way.machine, doubts };
  }
  if (script.tree.commands.length === 0) ending(way, true);
  return runStatements(script.tree.commands, [way], { ...frame, script }, aim);
}

export function runText(text: Word, place: Place, way: Way, frame: Frame): Way[] {
  return runScript(new Script([text], place), way, frame);
}

/** The shell of a process that `shell` starts. */
export function childOf(parent: Shell, reader: Reader): Shell {
  const { folder, variables, isOpen, loadedAt, functions, exportsFunctions } = parent;
  const inherited = new Map<string, Variable>();
  const { all } = variables;
  reader.spend(all.size >> 5);
  all.forEach((variable, name) => {
    if (variable.exported || variable.isUnset)
      inherited.set(name, variable.attributes ? { ...variable, attributes: undefined } : variable);
  });
  const child = { ...newShell(folder, new ShellVariables(inherited)), isOpen, loadedAt };
  return exportsFunctions ? { ...child, functions, exportsFunctions } : child;
}

/** Scripts find their like by ways that we do not all follow, so an unknown folder is tried as the script's own. */
function pathOf(name: string, way: Way, { reader }: Frame): string {
  const path = absolute(way.shell.folder, reader.unknowns.byDefault(name));
  const own = way.shell.variables.get('BASH_SOURCE')?.text;
  const [first, ...rest] = name.split('/');
  if (isKnown(path) || !own || isKnown(first) || rest.length === 0)
    return way.machine.files.get(path)?.copyOf ?? path;
  return absolute(own, `../${rest.join('/')}`);
}

function runFile(path: string, call: Call, way: Way, frame: Frame, aim?: Aim): Way[] | undefined {
  const { reader } = frame;
  const source = reader.files.read(path);
  if (!source) return undefined;
  const key = [path, ...way.shell.args.map(arg => arg.text)].join(' ');
  const running = withCall(key, call.place, way, frame);
  if (!running) return ending(way, 'likely');
  reader.called.add(path);
  const other = otherLanguageOf(source);
  setVariable(way.shell, 'BASH_SOURCE', wordOf(path));
  const callers = [call.place, ...frame.callers];
  return runScript(
    other?.script ?? Script.of(source),
    way,
    {
      ...frame,
      callers,
      running,
      isLoose: frame.isLoose || other?.isLoose,
    },
    aim,
  );
}

/** `source FILE`. A name with a gap gives one way for each file that it may be. */
export function runSourced(call: Call, start: Way, frame: Frame): Way[] {
  const [name, ...args] = call.args;
  if (!name) return ending(start, false);
  const { printed } = frame.reader.unknowns.at(name.text) ?? {};
  if (printed !== undefined && isKnown(printed))
    return runText(wordOf(printed), call.place, start, frame);
  const wanted = absolute(start.shell.folder, name.text);
  const isFound =
    isKnown(nameOf(wanted)) && frame.reader.files.read(pathOf(name.text, start, frame));
  const choices =
    isFound || offersNoChoice(name.text, frame.reader)
      ? []
      : assumptionsFor(wanted, 'file', start, frame.reader);
  const results = (choices.length > 0 ? choices : [start]).flatMap(({ assumed }) => {
    const way = { ...copyOf(start), assumed };
    const before = {
      args: way.shell.args,
      name: way.shell.name,
      own: way.shell.variables.get('BASH_SOURCE'),
    };
    const path = pathOf(filledIn(name.text, way), way, frame);
    const written = way.machine.files.get(path);
    if (args.length > 0) way.shell.args = args;
    if (way.shell.isZsh) way.shell.name = isKnown(name.text) ? name.text : path;
    const ways = written
      ? runText(wordOf(written.text), written.place, way, frame)
      : runFile(path, call, way, frame);
    if (!ways || (written && !isKnown(written.text)))
      for (const each of ways ?? [way]) open(each.shell, call.place);
    if (!ways) runUnread(call, way);
    if (!ways && frame.reader.files.covers(path) && !holdsSecrets(path)) {
      const { variables } = way.shell;
      frame.reader.spend(variables.all.size >> 3);
      for (const [each, variable] of variables.all)
        variables.set(each, overridable(variable, uncommittedFile));
    }
    for (const each of ways ?? []) {
      if (each.leaving === 'return') each.leaving = undefined;
      if (args.length > 0) each.shell.args = before.args;
      each.shell.name = before.name;
      if (before.own) each.shell.variables.set('BASH_SOURCE', before.own);
    }
    return ways ?? ending(way, 'likely');
  });
  return settle(results, frame.reader);
}

function isScript(path: string, { reader }: Frame): boolean {
  const text = reader.files.read(path)?.text;
  return (
    text !== undefined &&
    (scriptName.test(path) ||
      /^#!.*(sh\b|python)/.test(text) ||
      (!nameOf(path).includes('.') && !text.startsWith('#!')))
  );
}

/** `commandLine` holds the words that start the child's shell. */
function inChild(
  commandLine: string,
  name: string,
  args: readonly Word[],
  way: Way,
  { reader, isTested }: Frame,
  step: (child: Way) => Way[] | undefined,
): Way[] {
  return inSubshell(
    way,
    child => {
      child.shell = { ...childOf(child.shell, reader), ...dialectOf(commandLine), name, args };
      return step(child) ?? ending(child, 'likely');
    },
    isTested,
  ).flatMap(each => (each.status === true ? ending(each, 'likely') : each));
}

/** Undefined unless `PATH` leads the name to a committed script. One that hides a program calls the real one. */
export function runFromPath(call: Call, way: Way, frame: Frame): Way[] | undefined {
  const folders = way.shell.variables.get('PATH')?.text.split(':');
  if (!folders || call.word.includes('/')) return undefined;
  const path = folders
    .filter(folder => folder !== '' && isKnown(folder))
    .map(folder => absolute(way.shell.folder, `${folder}/${call.word}`))
    .find(
      each =>
        isScript(each, frame) &&
        !frame.running?.some(({ key }) => `${key} `.startsWith(`${each} `)),
    );
  if (path === undefined) return undefined;
  const { invocations } = frame.reader;
  const before = invocations.length;
  const ways = runAsScript({ ...call, word: path }, way, frame);
  // It may start Terraform by a name that we do not know.
  return terraformPrograms.has(call.program) && invocations.length === before ? undefined : ways;
}

/** Undefined unless the command runs a committed script, or text that it hands to a shell. */
export function runAsScript(call: Call, way: Way, outer: Frame): Way[] | undefined {
  const { program, args, place } = call;
  const interprets = isShell(program) || /^python[\d.]*$/.test(program);
  if (!interprets && !call.word.includes('/') && !scriptName.test(call.word)) return undefined;
  const frame = { ...outer, isTested: false };
  const start = args.findIndex(
    ({ text }, at) =>
      !/^[-+]/.test(text) && !/^([-+][a-z]*o|-ExecutionPolicy)$/i.test(args[at - 1]?.text),
  );
  const flags = args.slice(0, start < 0 ? undefined : start).map(arg => arg.text);
  const shell = [program, ...flags].join(' ');
  if (
    isShell(program) &&
    start >= 0 &&
    flags.some(flag => /^-([a-z]*c[a-z]*|Command)$/.test(flag))
  ) {
    const [text, name, ...rest] = args.slice(start);
    return inChild(shell, name?.text ?? program, rest, way, outer, child =>
      runText(text, place, child, frame),
    );
  }
  // After `bash -s` or `python -`, the operands are arguments of the script on standard input.
  const readsInput = start < 0 || flags.includes(isShell(program) ? '-s' : '-');
  if (isShell(program) && readsInput && frame.input !== undefined)
    return inChild(shell, program, start < 0 ? [] : args.slice(start), way, outer, child =>
      runText(wordOf(frame.input!), place, child, { ...frame, input: undefined }),
    );
  if (interprets && readsInput) return undefined;
  const name = interprets ? args[start].text : call.word;
  const path = pathOf(name, way, frame);
  if (interprets ? !frame.reader.files.read(path) : !isScript(path, frame)) {
    if (isShell(program) || scriptName.test(name)) runUnread(call, way);
    return undefined;
  }
  const own = isKnown(name) ? name : path;
  const commandLine = interprets ? shell : interpreterOf(frame.reader.files.read(path)!);
  return inChild(commandLine, own, args.slice(interprets ? start + 1 : 0), way, outer, child =>
    runFile(path, call, child, frame, frame.aim),
  );
}
