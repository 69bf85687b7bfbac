import type { Assignment, Command } from 'unbash';
import type { Place } from '../expressions/provenance';
import {
  cloudLogin,
  currentContext,
  defaultKubeconfigPath,
  programOf,
  printsCurrentContext,
} from '../knowledge/commands';
import { assign, declare, isDeclaration } from './assignments';
import { builtins } from './builtins';
import { carriedBy } from './carriers';
import { runClusterCommand } from './clusters';
import { dispatchesOf } from './dispatch';
import { editInPlace } from './edits';
import { writeByArguments } from './fetchedFiles';
import { fileCommands, print } from './files';
import { git } from './git';
import { settle } from './join';
import { kubeconfigText, printsDefaultKubeconfig } from './kubeconfigs';
import { launchedBy } from './launchers';
import { Processes } from './Processes';
import type { Call, Frame, Tool } from './Reader';
import { withCall } from './recursion';
import { redirected } from './redirections';
import { runAsScript, runFromPath, runText } from './scripts';
import { deeper, inSubshell, runNode } from './statements';
import { runTerraform } from './terraform';
import { toolOf } from './terraformArguments';
import type { Word } from './Unknowns';
import { isKnown, placesOf, wordOf } from './Unknowns';
import { printedBy } from './utilities';
import { setVariable } from './variables';
import type { Shell, ShellFunction, Status, Way } from './way';
import { ending, filledIn } from './way';
import { addWords, expandWhole } from './words';

/** A function that says so has the shell's options put back when it returns. */
const hasOwnOptions = /\blocal -[\s;]|\bemulate -\w*L|\blocal_?options\b/i;

function restore(shell: Shell, hidden: Shell['hidden']): void {
  hidden?.forEach((variable, name) => shell.variables.set(name, variable));
}

function runFunction({ body, script }: ShellFunction, call: Call, way: Way, frame: Frame): Way[] {
  const { args, hidden, name, isZsh, stopsOnError } = way.shell;
  if (isZsh) way.shell.name = call.word;
  way.shell.args = call.args;
  way.shell.hidden = new Map();
  const callers = [call.place, ...frame.callers];
  const ways = runNode(body, way, { ...frame, script, callers }, frame.aim);
  for (const each of ways) {
    restore(each.shell, each.shell.hidden);
    each.shell.args = args;
    each.shell.name = name;
    each.shell.hidden = hidden;
    if (
      each.shell.stopsOnError !== stopsOnError &&
      hasOwnOptions.test(script.text.slice(body.pos, body.end))
    )
      each.shell.stopsOnError = stopsOnError;
    if (each.leaving === 'return') each.leaving = undefined;
  }
  return ways;
}

/** A program in a variable that the caller may set is taken to be its default, or what its name says. */
function programWordsOf(first: Word, way: Way, { reader: { unknowns } }: Frame): Word[] {
  const text = filledIn(unknowns.byDefault(first.text), way);
  const { options = [], gap } = unknowns.at(text) ?? {};
  const named =
    /^\$(terraform|tf|tofu|terragrunt|kubectl|helm|make)(_(bin|binary|cmd|exe|path))?$/i.exec(
      gap?.label ?? '',
    );
  const chosen =
    options.map(each => unknowns.byDefault(each)).find(each => each !== '' && isKnown(each)) ??
    named?.[1].toLowerCase().replace(/^tf$/, 'terraform') ??
    text;
  return chosen
    .split(/\s+/)
    .filter(Boolean)
    .map(each => wordOf(each, first.places));
}

function labelOfOutput({ program, args }: Call): string {
  if (args.length <= 2 && printsCurrentContext(`${program} ${args[0]?.text} ${args[1]?.text}`))
    return currentContext;
  return /^[a-z][a-z.-]{0,19}$/.test(program)
    ? `the output of \`${program}\``
    : 'the output of a command';
}

function runTool(tool: Tool, call: Call, way: Way, frame: Frame): Way[] {
  const { callers, reader } = frame;
  const key = [way.shell.folder, call.program, ...call.args.map(arg => arg.text)].join(' ');
  const running = withCall(key, call.place, way, frame);
  if (!running) return ending(way, 'likely');
  reader.options.inspect?.(key);
  return inSubshell(
    way,
    start => {
      const processes = new Processes(ending(start, true)[0], {
        ...frame,
        callers: [call.place, ...callers],
        running,
      });
      tool(call, processes);
      return processes.ways;
    },
    frame.isTested,
  );
}

function runProgram(call: Call, way: Way, frame: Frame): Way[] {
  const { reader } = frame;
  if (call.program === 'printf' && call.args[0]?.text === '-v' && call.args.length > 1) {
    const [, name, ...args] = call.args;
    const text =
      printedBy({ ...call, args }, way, frame) ??
      reader.unknowns.derived(`$${name.text}`, ...args.map(arg => arg.text));
    setVariable(way.shell, name.text, wordOf(text, [call.place]));
    return ending(way, true);
  }
  const printed =
    printedBy(call, way, frame) ??
    (printsDefaultKubeconfig(call, way)
      ? kubeconfigText(defaultKubeconfigPath, way, frame)
      : undefined);
  if (printed !== undefined)
    return ending(
      print(printed, way, frame),
      (isKnown(printed) && call.program !== 'grep') || 'likely',
    );
  const launched =
    launchedBy(call, way, frame) ?? runFromPath(call, way, frame) ?? runAsScript(call, way, frame);
  if (launched) return launched;
  const tool = reader.options.tools?.get(call.program);
  if (tool) return runTool(tool, call, way, frame);
  const carried = carriedBy(call, way, frame);
  if (carried) return carried;
  runTerraform(call, way, frame);
  runClusterCommand(call, way, frame);
  const write = call.program === 'git' ? git : fileCommands.get(call.program);
  (write ?? writeByArguments)(call, way, frame);
  if ((!write || write === editInPlace) && !frame.isUnheard) {
    const label = labelOfOutput(call);
    const inputs = [frame.input ?? '', ...call.args.map(arg => arg.text)];
    const output = () => reader.unknowns.derived(label, ...inputs);
    // What is assumed of such an output then holds wherever it is worked out again, as in a nested make.
    const isPure = frame.input !== undefined && /^(tr|cut)$/.test(call.program);
    print(
      `${isPure ? reader.unknowns.once([call.program, ...inputs].join('\0'), output) : output()}\n`,
      way,
      frame,
    );
  }
  return ending(
    way,
    /^(e?grep|which|type|hash|diff|cmp)$/.test(call.program) ? 'unknown' : 'likely',
  );
}

/** Runs a command whose words are expanded. */
export function runWords(
  words: readonly Word[],
  place: Place,
  way: Way,
  outer: Frame,
  skipsFunctions = false,
): Way[] {
  if (words.length === 0) return ending(way, true);
  const frame = deeper(outer);
  const picked = isKnown(words[0].text) || skipsFunctions ? [] : dispatchesOf(words, way, frame);
  if (picked.length > 0) {
    frame.reader.forks++;
    const ways = picked.flatMap(each => runWords(each.words, place, each.way, frame));
    return settle(ways, frame.reader);
  }
  const all = isKnown(words[0].text)
    ? words
    : programWordsOf(words[0], way, frame).concat(words.slice(1));
  if (all.length === 0) return ending(way, true);
  const word = all[0].text;
  const call = { program: programOf(word), word, args: all.slice(1), place };
  const own = skipsFunctions ? undefined : way.shell.functions.get(call.word);
  if (own) return runFunction(own, call, way, frame);
  frame.reader.options.listener?.command(call, way, frame);
  return builtins.get(call.word)?.(call, way, frame) ?? runProgram(call, way, frame);
}

/** `A=1 command` sets `A` for that command alone. */
function runWithPrefix(
  assignments: readonly Assignment[],
  words: readonly Word[],
  place: Place,
  way: Way,
  frame: Frame,
): Way[] {
  if (assignments.length === 0) return runWords(words, place, way, frame);
  const hidden = new Map(assignments.map(({ name }) => [name, way.shell.variables.get(name)]));
  for (const { name, value } of assignments) {
    if (value.type !== 'Word') continue;
    const { text, places } = expandWhole(value, way, frame);
    setVariable(way.shell, name, { text, places: placesOf([place], places), exported: true });
  }
  const ways = runWords(words, place, way, frame);
  for (const each of ways) restore(each.shell, hidden);
  return ways;
}

/** The status of a command that changes nothing that we follow, so that its words need no expanding. */
function statusIfIdle(
  { name, redirects, pos, end }: Command,
  way: Way,
  frame: Frame,
): Status | undefined {
  if (!name || !(frame.isUnheard || redirects.length > 0)) return undefined;
  const written = frame.script.text.slice(pos, end);
  const text = written.replace(/ 1?>&2$/, '');
  if ((!frame.isUnheard && text === written) || way.shell.functions.has(name.text))
    return undefined;
  const prints = name.text === 'echo' || (name.text === 'printf' && !text.includes(' -v'));
  if (!(prints || cloudLogin.test(text)) || /[`>(]|\$\{\w+:?=/.test(text)) return undefined;
  return prints || 'likely';
}

/** A command that only assigns, or whose words came to nothing. */
function runAssignments(
  assignments: readonly Assignment[],
  place: Place,
  way: Way,
  frame: Frame,
): Way[] {
  way.implied = undefined;
  const keepsStatus = assignments.some(({ text }) => text.includes('$?'));
  if (!keepsStatus) way.status = true;
  for (const assignment of assignments) assign(assignment, place, way, frame);
  if (keepsStatus && way.status === false) way.status = true;
  return [way];
}

/** Only another name for Terraform is followed, since not every shell expands an alias in a script. */
function runAlias({ args: [arg] }: Command, place: Place, way: Way, frame: Frame): Way[] {
  if (arg?.type !== 'Assignment' || arg.value.type !== 'Word' || toolOf(arg.name))
    return ending(way, true);
  const { text } = expandWhole(arg.value, way, frame);
  return toolOf(text.split(' ', 1)[0])
    ? runText(wordOf(`${arg.name}() { ${text} "$@"; }`), place, way, frame)
    : ending(way, true);
}

export function runCommand(command: Command, way: Way, frame: Frame): Way[] {
  const idle = statusIfIdle(command, way, frame);
  if (idle) return ending(way, idle);
  const { name, prefix, redirects } = command;
  const place = frame.script.placeOf(command);
  if (name?.value === 'export' && command.args[0]?.text === '-f') way.shell.exportsFunctions = true;
  if (name?.value === 'alias') return runAlias(command, place, way, frame);
  if (name && isDeclaration(name.value)) return declare(command, place, way, frame);
  const assignments = prefix.filter(each => each.type === 'Assignment');
  const words: Word[] = [];
  if (name) addWords(words, name, way, frame);
  for (const arg of command.args) if (arg.type === 'Word') addWords(words, arg, way, frame);
  // As in `$(< file)`.
  if (!name && assignments.length === 0 && redirects[0]?.operator === '<')
    words.push(wordOf('cat'));
  const run = (start: Way, inner: Frame) =>
    words.length > 0
      ? runWithPrefix(assignments, words, place, start, inner)
      : runAssignments(assignments, place, start, inner);
  return redirects.length === 0 ? run(way, frame) : redirected(redirects, way, frame, run);
}
