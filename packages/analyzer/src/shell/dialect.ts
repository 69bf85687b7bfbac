/** What makes one shell read the same text in another way than the next. */
export interface Dialect {
  isZsh: boolean;
  /** `set -e`. */
  stopsOnError: boolean;
  /** `set -o pipefail`. */
  failsInPipes: boolean;
}

/** From the words that start a shell, such as `bash -eu` or a script's first line. */
export function dialectOf(commandLine: string): Dialect {
  return {
    isZsh: /\bzsh\b/.test(commandLine),
    failsInPipes: commandLine.includes('o pipefail'),
    stopsOnError: /\b(ba|z|da|a|k)?sh\b.*\s-([a-z]{0,5}e[a-z]{0,5}|\w*o errexit)\b/.test(
      commandLine,
    ),
  };
}

export function shebangOf(text: string): string | undefined {
  return /^#!.{0,200}/.exec(text)?.[0];
}

/** The words that start a script which is called by its own name. */
export function interpreterOf({ path, text }: { path: string; text: string }): string {
  return shebangOf(text) ?? (path.endsWith('.zsh') ? 'zsh' : 'sh');
}
