import type { Command, Redirect, Statement, SyntaxNode } from 'unbash';
import { isShell, programOf } from '../knowledge/commands';
import { launchers } from '../knowledge/launchers';
import { bash } from '../libraries';
import { scriptName } from './otherLanguages';
import type { Reader } from './Reader';
import { isKnown } from './Unknowns';
import type { Shell, Way } from './way';

/** What a statement or a function may do, by its text alone. */
interface Prospect {
  /** It may meet the aim, whatever the names in it stand for. */
  mayMeet: boolean;
  mayDefineFunctions: boolean;
  /** The names that it calls, and for each whether a program of that name may meet the aim. */
  readonly calls: Map<string, boolean>;
}

const mayReadIntoShell = /^(source|\.|eval|command|builtin|alias)$/;

export function isLiteral({ text }: { text: string }): boolean {
  return !/[$`*?{]/.test(text) && isKnown(text);
}

/** Whether the command hands on to one that is written elsewhere, or in its arguments. */
function runsOtherCode(name: string, program: string): boolean {
  return (
    mayReadIntoShell.test(name) ||
    name === 'exec' ||
    name.includes('/') ||
    scriptName.test(name) ||
    isShell(program) ||
    launchers.has(program)
  );
}

/**
 * The one thing that a reading is for. What follows the last statement that may lead to it changes
 * nothing of interest, and is not read. In doubt, a statement may.
 */
export class Aim {
  private readonly prospects = new WeakMap<SyntaxNode, Prospect>();

  constructor(
    private readonly mayBeMetBy: {
      command(program: string, args: Command['args']): boolean;
      redirection?(redirection: Redirect): boolean;
    },
  ) {}

  /** The index of the last statement, from `first` up to `end`, that may lead to it. Below `first` if none does. */
  lastIn(
    statements: readonly Statement[],
    first: number,
    end: number,
    ways: readonly Way[],
    reader: Reader,
  ): number {
    const { tools } = reader.options;
    const leads = ({ mayMeet, calls }: Prospect, { functions }: Shell) => {
      for (const [name, mayMeetAsProgram] of calls)
        if (!functions.has(name) && (mayMeetAsProgram || tools?.has(programOf(name)))) return true;
      return mayMeet;
    };
    let last = end - 1;
    while (last >= first && !this.anyBehind(statements[last], ways, reader, leads)) last--;
    return last;
  }

  /** Whether the statement may change what the names after it stand for. */
  mayDefineFunctions(statement: Statement, ways: readonly Way[], reader: Reader): boolean {
    return this.anyBehind(statement, ways, reader, prospect => prospect.mayDefineFunctions);
  }

  /** Whether the test holds for the statement, or for a function that it may come to call. */
  private anyBehind(
    statement: Statement,
    ways: readonly Way[],
    reader: Reader,
    test: (prospect: Prospect, shell: Shell) => boolean,
  ): boolean {
    return ways.some(({ shell }, at) => {
      if (at > 0 && shell.functions === ways[0].shell.functions) return false;
      const nodes = new Set<SyntaxNode>().add(statement);
      for (const node of nodes) {
        const prospect = this.prospectOf(node);
        reader.spend(1 + (prospect.calls.size >> 4));
        if (test(prospect, shell)) return true;
        for (const name of prospect.calls.keys()) {
          const called = shell.functions.get(name);
          if (called) nodes.add(called.body);
        }
      }
      return false;
    });
  }

  private prospectOf(whole: SyntaxNode): Prospect {
    const known = this.prospects.get(whole);
    if (known) return known;
    const { forEachChild, parse } = bash();
    const prospect: Prospect = { mayMeet: false, mayDefineFunctions: false, calls: new Map() };
    const visit = (node: SyntaxNode) => {
      // The parser works out the parts of a word when they are first read, and few words hold a command.
      if ('text' in node && !/[`(]/.test(node.text)) return;
      if (node.type === 'Command') {
        this.noteCommand(node, prospect);
        const handler = node.name?.text === 'trap' && node.args.find(({ text }) => text !== '--');
        if (handler && handler.type === 'Word') parse(handler.value).commands.forEach(visit);
      } else if (node.type === 'Function') prospect.mayDefineFunctions = true;
      else if (node.type === 'Redirect' && this.mayBeMetBy.redirection?.(node))
        prospect.mayMeet = true;
      forEachChild(node, visit);
    };
    visit(whole);
    this.prospects.set(whole, prospect);
    return prospect;
  }

  private noteCommand({ name, args }: Command, prospect: Prospect): void {
    if (!name || (name.text === 'command' && /^-[vV]$/.test(args[0]?.text))) return;
    if (!isLiteral(name)) {
      prospect.mayMeet = prospect.mayDefineFunctions = true;
      return;
    }
    const { value } = name;
    const program = programOf(value);
    prospect.mayDefineFunctions ||= mayReadIntoShell.test(value);
    if (!prospect.calls.get(value))
      prospect.calls.set(
        value,
        runsOtherCode(value, program) || this.mayBeMetBy.command(program, args),
      );
  }
}
