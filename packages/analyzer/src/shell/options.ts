/** The value of a flag, given as `--flag value` or as `--flag=value`; empty for a flag that ends the line. */
export function optionIn(args: readonly string[], names: readonly string[]): string | undefined {
  for (let at = args.length - 1; at >= 0; at--) {
    const arg = args[at];
    if (arg[0] !== '-') continue;
    for (const name of names) {
      if (arg === name) return args[at + 1] ?? '';
      if (arg[name.length] === '=' && arg.startsWith(name)) return arg.slice(name.length + 1);
    }
  }
  return undefined;
}

/** The arguments that are neither flags nor their values. */
export function operandsIn(
  args: readonly string[],
  takesValue: (flag: string) => boolean,
): string[] {
  const isFlag = (arg: string | undefined) => arg !== undefined && /^-./.test(arg);
  return args.filter(
    (arg, at) =>
      !isFlag(arg) &&
      !(isFlag(args[at - 1]) && !args[at - 1].includes('=') && takesValue(args[at - 1])),
  );
}
