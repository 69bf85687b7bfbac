import { programOf, terraformPrograms } from '../knowledge/commands';
import { isWithin } from '../paths';
import { assignmentIn } from './assignments';
import { runWords } from './commands';
import type { Call, Frame } from './Reader';
import { runText } from './scripts';
import { absolute } from './ShellFiles';
import { inSubshell } from './statements';
import { planning } from './terraformArguments';
import type { Word } from './Unknowns';
import { wordOf } from './Unknowns';
import { setVariable } from './variables';
import type { Way } from './way';
import { newShell, open } from './way';

/** Also the image of one, such as `hashicorp/terraform:1.9`. */
function terraformIn({ text }: Word): string | undefined {
  const program = /^[^\s=]+$/.test(text) ? programOf(text).replace(/[:@].*/, '') : '';
  return terraformPrograms.has(program) ? program : undefined;
}

function valuesAfter(flags: RegExp, args: readonly Word[]): Word[] {
  return args.filter((_, at) => at > 0 && flags.test(args[at - 1].text));
}

/** A container has only the variables and folders that it is given. */
function enterContainer(flags: readonly Word[], call: Call, way: Way, { reader }: Frame): void {
  const outer = way.shell;
  const inside = valuesAfter(/^(-w|--workdir)$/, flags).at(-1)?.text ?? '';
  const volumes = valuesAfter(/^(-v|--volume)$/, flags).map(({ text }) => text.split(':'));
  const [from, to] = volumes.findLast(([, path]) => path && isWithin(path, inside)) ?? [];
  const folder = from
    ? absolute(outer.folder, from + inside.slice(to.length))
    : reader.unknowns.derived('a folder in a container');
  way.shell = newShell(folder);
  for (const word of valuesAfter(/^(-e|--env)$/, flags)) {
    const [name, value] = assignmentIn(word, call.place) ?? [
      word.text,
      outer.variables.get(word.text) ?? wordOf(reader.unknowns.fromCaller(`$${word.text}`)),
    ];
    setVariable(way.shell, name, { ...value, exported: true });
  }
  if (flags.some(({ text }) => text.startsWith('--env-file'))) open(way.shell, call.place);
}

/**
 * Undefined unless a program that we do not know has another command among its arguments: a container, `find -exec`,
 * a tool that loads secrets. Where and with what else it runs that command is mostly unknown.
 */
export function carriedBy(call: Call, way: Way, frame: Frame): Way[] | undefined {
  const { program, args, place } = call;
  const { unknowns } = frame.reader;
  const start =
    program === 'find' ? args.findIndex(({ text }) => /^-exec(dir)?$/.test(text)) + 1 : 0;
  const executed = start > 0 ? args[start]?.text : '';
  const bringsValues =
    /^(cp|mv|ln)$/.test(executed) && args.some(({ text }) => text.includes('tfvars'));
  if (bringsValues || /^g?sed$|^perl$/.test(executed)) {
    const found = wordOf(
      unknowns.derived('a file that `find` finds') + (bringsValues ? '*.tfvars' : ''),
    );
    const words = args.slice(start, -1).map(word => (word.text === '{}' ? found : word));
    return runWords(words, place, way, frame, true);
  }
  if (terraformPrograms.has(program) || !/^[\w.-]+$/.test(program)) return undefined;
  const isCommandAt = (word: Word, at: number) =>
    terraformIn(word) &&
    planning.test(args.slice(at + 1).find(({ text }) => text[0] !== '-')?.text ?? '');
  const at = args.some(({ text }) => planning.test(text)) ? args.findLastIndex(isCommandAt) : -1;
  const script = args.at(-1);
  const isScript =
    /^(sops|ssh|su|nix-shell|docker|podman)$/.test(program) &&
    /\b(terraform|tofu|terragrunt) /.test(script?.text ?? '');
  if (at < 0 && !isScript) return undefined;
  const { machine } = way;
  const ways = inSubshell(way, child => {
    if (/^(docker|podman)$/.test(program)) {
      const flags = args.slice(0, at < 0 ? -1 : at);
      enterContainer(flags, call, child, frame);
      if (!flags.some(({ text }) => text.includes('kube')))
        child.machine = { ...machine, clusters: [] };
    } else if (program === 'sops') open(child.shell, place);
    else child.shell.folder = unknowns.derived('the folder that another program picks');
    return at < 0
      ? runText(script!, place, child, frame)
      : runWords(
          [wordOf(terraformIn(args[at])!), ...args.slice(at + 1)],
          place,
          child,
          frame,
          true,
        );
  });
  return ways.map(each => ({ ...each, machine: { ...each.machine, clusters: machine.clusters } }));
}
