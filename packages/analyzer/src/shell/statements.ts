import type {
  AndOr,
  Case,
  CompoundList,
  Elif,
  If,
  Pipeline,
  PipelineNode,
  Statement,
} from 'unbash';
import type { Aim } from './Aim';
import { arithmetic } from './arithmetic';
import { runCommand } from './commands';
import { either, matching, negated, runTestExpression } from './conditions';
import { joinAlike, settle, survivorsOf } from './join';
import { maxShellDepth } from './limits';
import { runFor, runWhile } from './loops';
import type { Frame } from './Reader';
import { LimitReached } from './Reader';
import { redirected } from './redirections';
import { isKnown } from './Unknowns';
import type { Shell, Status, Way } from './way';
import { copyOf, copyOfShell, ending, readTraps, withEntry } from './way';
import { expandPattern, expandWhole } from './words';

type Step = (way: Way) => Way[];

export function deeper(outer: Frame): Frame {
  outer.reader.spend();
  if (outer.depth >= maxShellDepth)
    throw new LimitReached(`its calls nest more than ${maxShellDepth} deep`);
  return { ...outer, depth: outer.depth + 1 };
}

/** What `step` does to the shell is undone, and its `exit` ends only itself. A caller that tests its status goes on after a failure too. */
export function inSubshell(way: Way, step: Step, isTested = false): Way[] {
  const { shell } = way;
  const ended = step(copyOf(way));
  const ways = isTested ? ended : survivorsOf(ended);
  readTraps(ways, shell.traps);
  for (const each of ways) {
    each.shell = each === ways[0] ? shell : copyOfShell(shell);
    each.leaving = undefined;
  }
  return ways;
}

/** The way on which a status that is not known turns out to be this one. */
function turningOut(status: boolean, way: Way): Way {
  if (way.implied) way.excluded = new Set(way.excluded).add(way.implied[status ? 0 : 1]);
  return ending(way, status)[0];
}

/** Goes on by the status of each way. Where that is not known it takes both, and joins them after. */
function branch(ways: readonly Way[], onSuccess: Step, onFailure: Step, { reader }: Frame): Way[] {
  const results: Way[] = [];
  for (const way of ways) {
    if (way.leaving) results.push(way);
    else if (way.status === true) results.push(...onSuccess(way));
    else if (way.status === false) results.push(...onFailure(way));
    else {
      reader.forks++;
      const other = copyOf(way);
      const both = onSuccess(turningOut(true, way)).concat(onFailure(turningOut(false, other)));
      results.push(...joinAlike(both, reader));
    }
  }
  return settle(results, reader);
}

/** The last command's status no longer keeps apart the ways that it added. */
function settledSince(count: number, ways: Way[], { reader }: Frame): Way[] {
  if (ways.length <= count) return ways;
  for (const way of ways) if (!way.leaving) ending(way, 'likely');
  return settle(ways, reader);
}

/** For a command whose status is asked for. */
export function tested(frame: Frame): Frame {
  return frame.isTested ? frame : { ...frame, isTested: true };
}

function runStatement(
  { command, background }: Statement,
  ways: Way[],
  frame: Frame,
  aim?: Aim,
): Way[] {
  const run = (way: Way) => {
    if (way.leaving) return [way];
    if (!background) return runNode(command, way, frame, aim);
    const ended = inSubshell(way, each => runNode(command, each, tested(frame), aim), true);
    return ended.flatMap(each => ending(each, true));
  };
  return ways.length === 1 ? run(ways[0]) : ways.flatMap(run);
}

export function runStatements(
  statements: readonly Statement[],
  start: readonly Way[],
  frame: Frame,
  aim?: Aim,
): Way[] {
  if (aim) return runTowards(aim, statements, start, frame);
  let ways = start.slice();
  let count = ways.length;
  for (const statement of statements) {
    ways = settledSince(count, ways, frame);
    count = ways.length;
    ways = runStatement(statement, ways, frame);
  }
  return ways.length > count ? settle(ways, frame.reader) : ways;
}

function hasTrappedRun(way: Way): boolean {
  return way.shell.traps.some(trap => trap.mayRunTerraform(way));
}

/** Stops where no statement that is left may lead to the aim. Only a way with a trap that may goes on. */
function runTowards(
  aim: Aim,
  statements: readonly Statement[],
  start: readonly Way[],
  frame: Frame,
): Way[] {
  const { reader } = frame;
  let ways = start.slice();
  let count = ways.length;
  let last = -1;
  let functions: Shell['functions'] | undefined;
  let isLast = false;
  for (let at = 0; ways.length > 0; at++) {
    if (ways.some(hasTrappedRun)) return runStatements(statements.slice(at), ways, frame);
    if (isLast || at === statements.length) break;
    const statement = statements[at];
    // A name that was taken for a program may now be a function, which is less likely to lead to it.
    if (ways[0].shell.functions !== functions && statement.command.type !== 'Function') {
      ({ functions } = ways[0].shell);
      last = aim.lastIn(statements, at, last + 1, ways, reader);
    }
    if (last <= at) last = aim.lastIn(statements, at, statements.length, ways, reader);
    if (last < at) break;
    isLast =
      at === statements.length - 1 ||
      (at === last && !aim.mayDefineFunctions(statement, ways, reader));
    ways = settledSince(count, ways, frame);
    count = ways.length;
    ways = runStatement(statement, ways, frame, isLast ? aim : undefined);
  }
  return [];
}

function runAndOr({ commands, operators }: AndOr, start: Way, frame: Frame): Way[] {
  let ways = runNode(commands[0], start, tested(frame));
  for (const [index, operator] of operators.entries()) {
    const own = index === operators.length - 1 ? frame : tested(frame);
    const next: Step = way =>
      commands[index + 1] ? runNode(commands[index + 1], way, own) : [way];
    const stay: Step = way => [way];
    ways = ways.flatMap(way => {
      if (operator === '||') return branch([way], stay, next, frame);
      if (way.status !== 'likely' || way.leaving) return branch([way], next, stay, frame);
      return next(way).flatMap(each => (each.status === true ? ending(each, 'likely') : each));
    });
    if (ways.length > 2) ways = settle(ways, frame.reader);
  }
  return ways;
}

function isNegated({ prefixes }: Pipeline): boolean {
  return prefixes.filter(prefix => prefix.type === 'Negation').length % 2 === 1;
}

function worseOf(...statuses: Status[]): Status {
  return ([false, 'unknown', 'likely'] as const).find(each => statuses.includes(each)) ?? true;
}

function runPipeline({ commands }: Pipeline, start: Way, frame: Frame): Way[] {
  const { output } = start;
  let ways = commands.length === 1 ? runNode(commands[0], start, frame) : [start];
  for (const [index, command] of commands.length === 1 ? [] : commands.entries()) {
    const piped = ways.flatMap(way => {
      const input = index === 0 ? frame.input : way.output;
      const isLast = index === commands.length - 1;
      const before = isLast ? output : '';
      const isUnheard = isLast && frame.isUnheard;
      const run: Step = each => runNode(command, each, { ...frame, input, isUnheard });
      const own = { ...way, output: before };
      const earlier = index > 0 && way.shell.failsInPipes ? way.status : true;
      const ended =
        isLast && way.shell.isZsh
          ? run(own)
          : inSubshell(own, run, way.shell.failsInPipes && frame.isTested);
      return earlier === true
        ? ended
        : ended.flatMap(each => ending(each, worseOf(earlier, each.status)));
    });
    ways = settle(piped, frame.reader);
  }
  return ways;
}

function runIf(node: If, index: number, way: Way, frame: Frame): Way[] {
  const arm: If | Elif | undefined = index === 0 ? node : node.elif[index - 1];
  if (!arm) return node.else ? runNode(node.else, way, frame, frame.aim) : ending(way, true);
  return branch(
    runNode(arm.clause, way, tested(frame)),
    each => runNode(arm.then, each, frame, frame.aim),
    each => runIf(node, index + 1, each, deeper(frame)),
    frame,
  );
}

function runCase({ word, items }: Case, start: Way, outer: Frame): Way[] {
  const { reader } = outer;
  const subject = expandWhole(word, start, outer).text;
  const frame = isKnown(subject) ? outer : { ...outer, isLoose: true };
  const done: Way[] = [];
  let open = [start];
  let isUndecided = false;
  for (const [index, item] of items.entries()) {
    const tests = item.pattern.map(
      (pattern): Step =>
        way =>
          matching(subject, expandPattern(pattern, way, frame), way, frame),
    );
    const matched = open.flatMap(way => either(tests, way));
    isUndecided ||= matched.some(way => way.status === 'unknown');
    if (isUndecided) reader.forks++;
    open = matched.filter(way => way.status !== true);
    let taken = matched.filter(way => way.status !== false).map(copyOf);
    let ends = ';&';
    for (let at = index; taken.length > 0 && at < items.length && ends === ';&'; at++) {
      ends = items[at].terminator ?? ';;';
      taken = runStatements(
        items[at].body.commands,
        taken,
        frame,
        ends === ';;' ? frame.aim : undefined,
      );
    }
    // After `;;&` the later patterns are tried too.
    for (const way of taken) (ends === ';;&' && !way.leaving ? open : done).push(way);
  }
  if (frame.aim) return done.filter(hasTrappedRun);
  // A caller who is offered a list of choices takes one of them.
  const isMenu = !isUndecided && done.length > 1 && reader.unknowns.at(subject)?.fromCaller;
  const ways = [...done, ...(isMenu ? [] : open.flatMap(way => ending(way, true)))];
  return settle(isUndecided ? joinAlike(ways, reader) : ways, reader);
}

/**
 * `set -e`. A run that we dropped could hide a fault, so a failure that may rest on a guess stops
 * nothing. After an earlier guess, a command only chooses among the ways that it has parted itself.
 */
function stoppedByFailure(ways: Way[], guessesBefore: number, frame: Frame): Way[] {
  if (frame.isTested || frame.reader.guesses > guessesBefore) return ways;
  if (guessesBefore > 0 && ways.every(way => way.status === false)) return ways;
  for (const way of ways)
    if (way.status === false && way.shell.stopsOnError) way.leaving ??= 'error';
  return ways;
}

/** Each `read` of a group takes another line, which is not followed. */
function sharingInput({ pos, end }: { pos: number; end: number }, frame: Frame): Frame {
  const { input, reader, script } = frame;
  const reads = input ? script.text.slice(pos, end).match(/\bread\b(?![^\n;<]{0,200}<)/g) : null;
  return reads && reads.length > 1
    ? { ...frame, input: reader.unknowns.derived('a line of the input', input!) }
    : frame;
}

/** Only a caller that does nothing more afterwards hands on its `aim`. */
export function runNode(
  node: PipelineNode | AndOr | CompoundList,
  way: Way,
  outer: Frame,
  aim?: Aim,
): Way[] {
  const frame = deeper(outer);
  frame.aim = aim;
  const { guesses } = frame.reader;
  switch (node.type) {
    case 'Command':
      return stoppedByFailure(runCommand(node, way, frame), guesses, frame);
    case 'AndOr':
      return runAndOr(node, way, frame);
    case 'Pipeline':
      return isNegated(node)
        ? negated(runPipeline(node, way, tested(frame)))
        : stoppedByFailure(runPipeline(node, way, frame), guesses, frame);
    case 'CompoundList':
      return runStatements(node.commands, [way], outer, aim);
    case 'BraceGroup':
    case 'Coproc':
      return runNode(node.body, way, sharingInput(node, outer), aim);
    case 'Subshell':
      return stoppedByFailure(
        inSubshell(way, each => runNode(node.body, each, frame, aim), frame.isTested),
        guesses,
        frame,
      );
    case 'Redirected':
      return redirected(node.redirects, way, frame, (each, inner) =>
        runNode(node.command, each, inner, inner.aim),
      );
    case 'If':
      return runIf(node, 0, way, frame);
    case 'Case':
      return runCase(node, way, frame);
    case 'For':
    case 'Select':
      return runFor(node, way, frame);
    case 'While':
    case 'ArithmeticFor':
      return runWhile(node, way, frame);
    case 'TestCommand':
      return stoppedByFailure(runTestExpression(node.expression, way, frame), guesses, frame);
    case 'ArithmeticCommand': {
      const number = arithmetic(node.expression, way, frame);
      const status = number === undefined ? 'unknown' : number !== 0;
      return stoppedByFailure(ending(way, status), guesses, frame);
    }
    default:
      frame.reader.spend(way.shell.functions.size >> 6);
      way.shell.functions = withEntry(way.shell.functions, node.name.value, {
        body: node.body,
        script: frame.script,
      });
      return ending(way, true);
  }
}
