import type { Place } from '../../expressions/provenance';
import { folderOf, foldersUpFrom, pathIn } from '../../paths';
import type { ShellSession } from '../../shell/ShellSession';
import type { Text } from '../../shell/text';
import { textOf } from '../../shell/text';
import type { Package } from '../../workspace/Package';
import type { SeenRun, UnreadRuns } from '../RunSource';

/** What the functions of https://direnv.net/man/direnv-stdlib.1.html do to variables. */
const standardLibrary = `
dotenv() { set -a; . "\${1:-.env}"; set +a; }
dotenv_if_exists() { dotenv "$@"; }
expand_path() { realpath "$1"; }
source_env() {
  local file="$1"
  [ -d "$file" ] && file="$file/.envrc"
  pushd "$(dirname "$file")"; . "./$(basename "$file")"; popd
}
source_env_if_exists() { source_env "$@"; }
source_up() { [ -n "$ENVRC_ABOVE" ] || return 0; local file; set -- $ENVRC_ABOVE; file=$1; shift; ENVRC_ABOVE="$*"; source_env "$file"; }
source_up_if_exists() { source_up; }
`;
const mattersToTerraform = /^(TF_(VAR_|WORKSPACE$|CLI_ARGS)|KUBE_|KUBECONFIG$|HELM_KUBE)/;

/** The variables that direnv gives a shell in each folder. */
export class Direnv {
  /** The repository has an `.envrc`. */
  readonly isUsed: boolean;
  readonly unread: UnreadRuns[] = [];
  private readonly byFile = new Map<string, ReadonlyMap<string, Text>>();

  constructor(
    private readonly repository: Package,
    private readonly newSession: () => ShellSession,
  ) {
    this.isUsed = repository.folders.some(folder => repository.has(pathIn(folder, '.envrc')));
  }

  environmentIn(folder: string): ReadonlyMap<string, Text> {
    const [path, ...above] = this.isUsed ? this.filesAbove(folder) : [];
    const source = this.repository.textIfAny(path);
    if (!source) return new Map();
    if (!this.byFile.has(path)) {
      const session = this.newSession();
      const others = above.map(each => `"$TOP"/${each.replace(/[^\w./-]/g, '\\$&')}`).join('\\ ');
      const script = `${standardLibrary}TOP=$(git rev-parse --show-toplevel); ENVRC_ABOVE=${others}; . ./.envrc`;
      session.run(textOf(script), { source, start: 0, end: 0 }, { folder: textOf(folderOf(path)) });
      const { environment, doubts } = session;
      this.byFile.set(path, environment);
      if ([...environment.keys()].some(name => mattersToTerraform.test(name)))
        this.unread.push(...doubts.map(doubt => ({ doubt, folders: [folderOf(path)] })));
    }
    return this.byFile.get(path)!;
  }

  /** A plain `terraform apply` in the folder, where an `.envrc` gives it something to read. */
  runIn(folder: string): SeenRun[] {
    const environment = this.environmentIn(folder);
    const evidence: Place[] = [...environment].flatMap(([name, { places }]) =>
      mattersToTerraform.test(name) ? places.slice(0, 1) : [],
    );
    if (evidence.length === 0) return [];
    const loaded = folderOf(this.filesAbove(folder)[0]);
    const nothing = {
      variables: [],
      backendSettings: [],
      selectedClusters: [],
      vendored: [],
      doubts: this.unread.flatMap(({ doubt, folders }) => (folders[0] === loaded ? doubt : [])),
    };
    return [
      {
        ...nothing,
        tool: 'terraform',
        folder: textOf(folder),
        environment,
        evidence: evidence.slice(0, 3),
        takesAnyFiles: true,
      },
    ];
  }

  private filesAbove(folder: string): string[] {
    return foldersUpFrom(folder)
      .map(each => pathIn(each, '.envrc'))
      .filter(path => this.repository.has(path));
  }
}
