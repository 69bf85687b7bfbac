import type { Diagnostic } from '@kube-provider-audit/report';
import { addTo } from '../groupBy';
import type { Span } from '../hcl/ast';
import type { SourceFile } from '../hcl/SourceFile';
import { folderOf, foldersUpFrom } from '../paths';
import type { Snapshot } from '../snapshot';
import { Glob, pathWithin } from './Glob';
import type { FolderSettings } from './keys';
import { mergeRunners } from './runner';
import { invalid, readSettingsFile, type SettingsFile } from './settingsFile';
import type { RootSettings, SettingsPlace } from './RootSettings';
import type { OrganisationSettings, RuleLevel, RunnerSettings } from './types';
import { VariableFiles } from './VariableFiles';

/** What is in force in a folder. Folders that declare nothing share their parent's. */
interface InForce {
  versions: Readonly<Record<string, string>>;
  environments?: { declared: NonNullable<FolderSettings['environments']>; source: SourceFile };
  exclusions: readonly { glob: Glob; folder: string }[];
  severities: Readonly<Record<string, RuleLevel>>;
  workspaces?: RootSettings['workspaces'];
  runner?: RunnerSettings;
  runnerPlace?: SettingsPlace;
  countExamples: boolean;
  brokenFile?: SourceFile;
  usesAtlantis: boolean;
}

const settingsName = /(^|\/)\.kube-provider-audit\.ya?ml$/;
const atlantisName = /(^|\/)atlantis\.ya?ml$/;
const downloadedFolder = /(^|\/)\.(git|terraform|terragrunt-cache)\//;

/** What an organisation and the settings files of one repository declare. */
export class Settings {
  readonly diagnostics: Diagnostic[] = [];
  /** Every settings file that is not itself excluded; a folder's comes before those below it. */
  readonly files: SettingsFile[] = [];
  private readonly pathsByFolder = new Map<string, string[]>();
  private readonly atlantisFolders = new Set<string>();
  private readonly inForceByFolder = new Map<string, InForce>();
  private top?: InForce;
  private variableFiles?: VariableFiles;

  constructor(
    private readonly snapshot: Snapshot,
    private readonly organisation: OrganisationSettings | undefined,
  ) {
    const candidates = snapshot.files.filter(path => path.endsWith('ml')).sort();
    for (const path of candidates.filter(each => !downloadedFolder.test(each))) {
      const folder = folderOf(path);
      if (atlantisName.test(path)) this.atlantisFolders.add(folder);
      if (settingsName.test(path)) addTo(this.pathsByFolder, folder, path);
    }
    for (const folder of this.pathsByFolder.keys()) this.inForce(folder);
  }

  /** Whether a file or folder, or a folder above it, is excluded. */
  excludes(path: string): boolean {
    const folder = this.pathsByFolder.has(path) ? path : folderOf(path);
    return isExcluded(path, this.inForce(folder));
  }

  /** Whether the organisation's own `exclude` covers it, which not even a locked rule overrides. */
  organisationExcludes(path: string): boolean {
    return isExcluded(path, (this.top ??= this.ofOrganisation()));
  }

  /** A repository cannot loosen the protection of a cluster either. */
  get lockedRules(): readonly string[] {
    const { lockedRules = [], clusters = [] } = this.organisation ?? {};
    return clusters.some(cluster => cluster.protected)
      ? [...lockedRules, 'protected-cluster']
      : lockedRules;
  }

  /** Whether the organisation forbids waiving the rule or changing its severity. */
  locks(rule: string): boolean {
    return this.lockedRules.includes(rule);
  }

  forRoot(folder: string): RootSettings {
    const inForce = this.inForce(folder);
    const { terraform, ...providerVersions } = inForce.versions;
    const {
      environments,
      workspaces,
      severities,
      countExamples,
      brokenFile,
      runner,
      runnerPlace,
      usesAtlantis,
    } = inForce;
    return {
      terraformVersion: terraform,
      providerVersions,
      environments:
        environments &&
        this.variables().resolve(environments.declared, environments.source, folder),
      severities,
      countExamples,
      broken: brokenFile !== undefined,
      brokenFile,
      workspaces,
      runner,
      runnerPlace,
      usesAtlantis,
      clusters: this.organisation?.clusters,
    };
  }

  private inForce(folder: string): InForce {
    const unsettled: string[] = [];
    let above: InForce | undefined;
    for (const at of foldersUpFrom(folder)) {
      above = this.inForceByFolder.get(at);
      if (above) break;
      unsettled.push(at);
    }
    let inForce = above ?? this.ofOrganisation();
    for (const at of unsettled.reverse()) {
      inForce = this.enter(at, inForce);
      this.inForceByFolder.set(at, inForce);
    }
    return inForce;
  }

  private ofOrganisation(): InForce {
    const { exclude = [], severities = {}, runner, countExamples } = this.organisation ?? {};
    const globs = exclude.map(text => Glob.parse(text)).filter(glob => glob instanceof Glob);
    return {
      versions: {},
      exclusions: globs.map(glob => ({ glob, folder: '.' })),
      severities,
      runner,
      countExamples: countExamples ?? false,
      usesAtlantis: false,
    };
  }

  private enter(folder: string, parent: InForce): InForce {
    const above = this.atlantisFolders.has(folder) ? { ...parent, usesAtlantis: true } : parent;
    const paths = this.pathsByFolder.get(folder);
    if (!paths || isExcluded(folder, above)) return above;
    const file = this.read(paths);
    const unlocked = Object.entries(file.severities ?? {}).filter(([rule]) => !this.locks(rule));
    const { source } = file;
    const placeAt = ({ start, end }: Span) => ({ source, start, end });
    const { span, ...runner } = file.runner ?? {};
    // Both keys say which runs there are, so the nearer one replaces both.
    const runs = (file.environments ?? file.workspaces) ? undefined : above;
    return {
      versions: { ...above.versions, ...(file.versions as Record<string, string>) },
      environments: file.environments
        ? { declared: file.environments, source }
        : runs?.environments,
      workspaces:
        file.workspaces?.map(each => ({ name: each.name, place: placeAt(each.span) })) ??
        runs?.workspaces,
      exclusions: [...above.exclusions, ...(file.exclude ?? []).map(glob => ({ glob, folder }))],
      severities: { ...above.severities, ...Object.fromEntries(unlocked) },
      runner: mergeRunners(above.runner, span && runner),
      runnerPlace: span ? placeAt(span) : above.runnerPlace,
      countExamples: file.countExamples ?? above.countExamples,
      brokenFile: file.broken ? file.source : above.brokenFile,
      usesAtlantis: above.usesAtlantis,
    };
  }

  private read([path, twin]: readonly string[]): SettingsFile {
    const file = readSettingsFile(this.snapshot, path, ({ environments }) => {
      if (environments) this.variables().check(environments);
    });
    if (twin) {
      const message = `\`${twin}\` is not used, since this file lies beside it; merge the two`;
      file.diagnostics.push(invalid(file.source, { message, start: 0, end: 0 }));
      file.broken = true;
    }
    this.files.push(file);
    this.diagnostics.push(...file.diagnostics);
    return file;
  }

  private variables(): VariableFiles {
    return (this.variableFiles ??= new VariableFiles(this.snapshot.files));
  }
}

function isExcluded(path: string, { exclusions }: InForce): boolean {
  return exclusions.some(({ glob, folder }) => glob.covers(pathWithin(folder, path) ?? path));
}
