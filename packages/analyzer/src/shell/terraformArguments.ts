import { terraformPrograms } from '../knowledge/commands';
import type { Invocation } from './invocation';
import { maxWays } from './limits';
import type { Reader } from './Reader';
import type { Word } from './Unknowns';
import { isKnown, marksIn, wordOf } from './Unknowns';

/** A command line of Terraform, OpenTofu or Terragrunt. Flags are without their dashes. */
export interface TerraformArguments {
  readonly operands: readonly Word[];
  readonly flags: readonly { readonly name: string; readonly value: Word }[];
}

const takesValue =
  /^(var|var-file|backend-config|out|target|exclude|replace|state|state-out|backup|lock-timeout|parallelism|plugin-dir|from-module|generate-config-out|(terragrunt-)?(working-dir|config|tfpath|tf-path|source|iam-role|iam-assume-role|auth-provider-cmd|log-level|log-format|download-dir|parallelism|(queue-)?(in|ex)clude-dir|filter|feature|out-dir))$/;
const settingFlag = /(^|\s)--?(var|chdir|backend-config|out)\b/;

function split(text: string, { places }: Word): Word[] {
  return text
    .split(/\s+/)
    .filter(Boolean)
    .map(each => wordOf(each.replace(/["']/g, ''), places));
}

function flagOf(word: Word | undefined): string | undefined {
  return /^--?([a-z][\w-]*)$/.exec(word?.text ?? '')?.[1];
}

/** A word such as `$ARGS` may stand for flags. Gives one command line for each of its values that we have seen. */
export function commandLinesOf(args: readonly Word[], reader: Reader): Word[][] {
  const { unknowns } = reader;
  const at = args.findIndex(({ text }, index) => {
    const { options, fallback, fromCaller } = unknowns.at(text) ?? {};
    const hasDefault =
      fromCaller && fallback !== undefined && (fallback === '' || fallback.startsWith('-'));
    return (
      (options ?? hasDefault) &&
      !takesValue.test(flagOf(args[index - 1]) ?? '') &&
      !args.some(arg => arg.text === 'workspace')
    );
  });
  if (at < 0) return [[...args]];
  reader.spend(args.length);
  const { options, fallback } = unknowns.at(args[at].text)!;
  const all = options ?? [fallback!];
  const matters = (option: string) =>
    settingFlag.test(option) || /^[^-\s]/.test(option.trim()) || marksIn(option).length > 0;
  const chosen = all.some(matters) ? all : all.slice(0, 1);
  const lines = chosen.flatMap(option =>
    commandLinesOf(args.toSpliced(at, 1, ...split(option, args[at])), reader),
  );
  return lines.length <= maxWays
    ? lines
    : [args.toSpliced(at, 1, wordOf(unknowns.derived('one of many arguments')))];
}

export function parseTerraformArguments(args: readonly Word[]): TerraformArguments {
  const operands: Word[] = [];
  const flags: { name: string; value: Word }[] = [];
  for (let at = 0; at < args.length; at++) {
    const { text, places } = args[at];
    const [, name, value] = /^--?([\w-]*)(?:=([^]*))?/.exec(text) ?? [];
    if (name === undefined || (value === undefined && !isKnown(text))) operands.push(args[at]);
    else if (value === undefined && takesValue.test(name))
      flags.push({ name, value: args[++at] ?? wordOf('') });
    else flags.push({ name, value: wordOf(value ?? 'true', places) });
  }
  return { operands: operands.filter(operand => operand.text !== ''), flags };
}

/** A program's name may end in a version, as `terraform_1.5` does. */
export function toolOf(program: string): Invocation['tool'] | undefined {
  return terraformPrograms.get(program.replace(/[-_]?v?[\d.]+$/, ''));
}

/** The subcommands that read variables and configure providers. */
export const planningCommands: readonly string[] = ['plan', 'apply', 'destroy', 'refresh'];
export const planning = new RegExp(`^(${planningCommands.join('|')})(-all)?$`);

export function valuesOf({ flags }: TerraformArguments, wanted: RegExp): Word[] {
  return flags.filter(({ name }) => wanted.test(name)).map(flag => flag.value);
}
