import { attributeOf } from '../expressions/access';
import {
  combinationsOf,
  isGuess,
  soleOf,
  soundOptionsOf,
  together,
} from '../expressions/alternatives';
import { stringOf } from '../expressions/inspect';
import type { Single, Value } from '../expressions/value';
import { isBlank, itemsOf, known } from '../expressions/value';
import { programOf } from '../knowledge/commands';
import type { Passed } from '../workspace/passed';
import { textWithGaps } from '../expressions/show';
import type { Variant } from './variants';

/** One way in which an `exec` block can turn out. */
export interface Exec {
  readonly command?: Single;
  /** The command without its folder, where it is known. */
  readonly program?: string;
  readonly apiVersion?: string;
  readonly args: readonly Single[];
  readonly env?: Single;
  /** What the plugin inherits from Terraform's own environment, as far as the source shows. */
  readonly inherited?: ReadonlyMap<string, Passed>;
  /** Some arguments or variables are not known, so that one's absence proves nothing. */
  readonly open: boolean;
}

const maxExecs = 16;

function fieldOf(exec: Single, name: string): Value {
  const value = attributeOf(exec, name);
  return soundOptionsOf(value).length > 0 ? value : known(null);
}

export function execsOf(variants: readonly Variant[], inherited?: Exec['inherited']): Exec[] {
  const execs: Exec[] = [];
  for (const { set, given: outer, guessed } of variants) {
    if (!set.exec || guessed || execs.length >= maxExecs) continue;
    const fields = ['command', 'api_version', 'args', 'env'].map(name => fieldOf(set.exec!, name));
    for (const {
      value: [command, apiVersion, args, env],
      given,
    } of combinationsOf(fields) ?? []) {
      const whole = together(outer, given);
      const words = combinationsOf(args.kind === 'list' ? itemsOf(args) : [])?.filter(
        // With an argument that fails, Terraform stops before any plugin runs.
        row =>
          whole && together(whole, row.given) && !row.value.some(arg => arg.kind === 'failure'),
      );
      const text = stringOf(command);
      for (const row of isGuess(given) ? [] : (words ?? []).slice(0, maxExecs)) {
        execs.push({
          command: isBlank(command) ? undefined : command,
          program: text === undefined ? undefined : programOf(text),
          apiVersion: stringOf(apiVersion),
          args: row.value,
          env: isBlank(env) ? undefined : env,
          inherited,
          open:
            args.kind === 'opaque' ||
            (args.kind === 'list' && args.open === true) ||
            env.kind === 'opaque' ||
            (env.kind === 'fields' && env.rest !== undefined),
        });
      }
    }
  }
  return execs;
}

/** The value of a flag, given as `--flag value` or as `--flag=value`. */
export function flagOf({ args }: Exec, ...names: string[]): Single | undefined {
  // The last of a repeated flag wins.
  for (const [index, arg] of [...args.entries()].reverse()) {
    const text = textWithGaps(arg);
    if (names.includes(text)) return args[index + 1];
    const name = names.find(candidate => text.startsWith(`${candidate}=`));
    if (name !== undefined)
      return arg.kind === 'known' ? known(text.slice(name.length + 1), arg.from) : arg;
  }
  return undefined;
}

export function variableOf({ env, inherited }: Exec, name: string): Single | undefined {
  const value = (env?.kind === 'fields' ? env.get(name) : undefined) ?? inherited?.get(name)?.value;
  const single =
    value && (soleOf(value) ?? soundOptionsOf(value).find(option => !isBlank(option.value))?.value);
  return single && !isBlank(single) ? single : undefined;
}

/** How Azure's kubelogin signs in. Its variable beats its flag: `UpdateFromEnv` in pkg/internal/token/options.go. */
export function kubeloginModeOf(exec: Exec): Single | undefined {
  const ignoresVariables = exec.args.some(arg =>
    /^--disable-environment-override(=true)?$/.test(textWithGaps(arg)),
  );
  return (
    (ignoresVariables ? undefined : variableOf(exec, 'AAD_LOGIN_METHOD')) ??
    flagOf(exec, '--login', '-l')
  );
}
