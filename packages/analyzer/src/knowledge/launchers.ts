/** A program that starts the command in its arguments. */
export interface Launcher {
  /** It does so only with this subcommand, and adds variables of its own. */
  readonly subcommand?: string;
  /** It adds them without a subcommand. */
  readonly addsVariables?: boolean;
  /** It starts a command only after one of these words, and gives it nothing but programs. */
  readonly commandAfter?: readonly string[];
  /** How many operands come before the command, where no `--` does. */
  readonly operands?: number;
  readonly valueFlags?: readonly string[];
}

/** Commands whose output or file people load for a tool's path or a cloud's credentials alone. */
export const setsNoInput =
  /ssh-agent|activate|\b(nvm|brew|pyenv|rbenv|goenv|tfenv|asdf|cargo|tfcmt)\b|sdkman|path\.\w+\.inc|completion|os-release|aws-(vault|okta)|saml2aws|assume|awsume|export-credentials|\bsts\b|AWS_(ACCESS|SESSION)|docker-env|ecr get-login/;

export const launchers: ReadonlyMap<string, Launcher> = new Map(
  Object.entries<Launcher>({
    env: { valueFlags: ['-u', '-C'] },
    sudo: { valueFlags: ['-u', '-g'] },
    time: {},
    nohup: {},
    nice: { valueFlags: ['-n'] },
    stdbuf: {},
    retry: { valueFlags: ['-t', '-d'] },
    watch: { valueFlags: ['-n'] },
    timeout: { operands: 1, valueFlags: ['-s', '-k'] },
    flock: { operands: 1, valueFlags: ['-w'] },
    xargs: { valueFlags: ['-I', '-n', '-P', '-L', '-d'] },
    nix: { commandAfter: ['--command', '-c'] },
    devbox: { commandAfter: ['run'] },
    pixi: { commandAfter: ['run'] },
    poetry: { commandAfter: ['run'] },
    pipenv: { commandAfter: ['run'] },
    uv: { commandAfter: ['run'] },
    'aws-vault': { subcommand: 'exec', operands: 2 },
    'aws-okta': { subcommand: 'exec', operands: 2 },
    saml2aws: { subcommand: 'exec', operands: 1, valueFlags: ['-a', '--exec-profile'] },
    'assume-role': { operands: 1, addsVariables: true },
    bws: { subcommand: 'run', operands: 1 },
    chamber: { subcommand: 'exec', operands: 2 },
    direnv: { subcommand: 'exec', operands: 2 },
    doppler: { subcommand: 'run', operands: 1 },
    infisical: { subcommand: 'run', operands: 1 },
    mise: { subcommand: 'exec', operands: 1 },
    teller: { subcommand: 'run', operands: 1 },
    npx: { valueFlags: ['-p'] },
    dotenv: { subcommand: '--' },
    dotenvx: { subcommand: 'run', operands: 1 },
    tfcmt: { subcommand: '--' },
    summon: { addsVariables: true, valueFlags: ['-f', '-p', '--provider', '-e', '-D', '--yaml'] },
    envchain: { addsVariables: true, operands: 1 },
    envconsul: { addsVariables: true, valueFlags: ['-config', '-prefix', '-secret'] },
    berglas: { subcommand: 'exec', operands: 1 },
    esc: { subcommand: 'run', operands: 2 },
    vals: { subcommand: 'exec', operands: 1, valueFlags: ['-f'] },
    op: { subcommand: 'run', operands: 1 },
  }),
);

/** The shell's own commands and common programs whose arguments are data, and no command line to run. */
export const takesNoCommand: ReadonlySet<string> = new Set(
  `: [ test true false echo printf read mapfile readarray getopts cd pushd popd exit return break continue
  set shift unset export local declare typeset readonly let shopt sleep wait trap kill type hash which
  cat head tail tee sort uniq wc tr cut paste column grep egrep rg sed awk jq yq diff cmp base64 envsubst
  ls cp mv ln rm rmdir mkdir mktemp touch chmod chown stat dirname basename realpath readlink tar zip unzip
  date uname tput seq expr openssl sha256sum shasum curl wget git gh az aws gcloud gsutil helm`.split(
    /\s+/,
  ),
);

/** Words of a command whose script only installs a tool. */
export const installsTool = /install|get[-_.]?helm/i;

/** Words of a command that loads nothing but variables. */
export const loadsOnlyVariables = /(?<![a-z])(env|envrc|vars|bashrc|profile|secrets?)(?![a-z])/i;
