import { providerTypes, ruleIds, severities } from '@kube-provider-audit/report';
import type { Span } from '../hcl/ast';
import { runnerPresets } from '../knowledge/runners';
import type { Field } from './Field';
import type { Glob } from './Glob';
import type { Shape } from './shapes';
import {
  checked,
  described,
  either,
  flag,
  glob,
  list,
  mapped,
  object,
  oneOf,
  record,
  scalar,
  text,
  wholeObject,
} from './shapes';
import type {
  CloudIdentity,
  ClusterSettings,
  OrganisationSettings,
  RuleLevel,
  RunnerPreset,
  RunnerSettings,
} from './types';
import {
  faultOfDay,
  faultOfFingerprint,
  faultOfReason,
  faultOfRule,
  maxReasonLength,
  type WaiverTerms,
} from './waiverTerms';

/** What narrows a waiver in a settings file. Globs start at that file's folder. */
export interface WaiverScope {
  root?: Glob;
  path?: Glob;
  address?: string;
  finding?: string;
  environment?: string;
}

/** One entry of `environments`, as it is written. */
export interface EnvironmentSettings {
  variableFiles?: { path: string; field: Field }[];
  workspace?: string;
  runner?: RunnerSettings;
}

type Spanned<Value> = Value & { span: Span };

/** What one settings file says. */
export interface FolderSettings {
  $schema?: string;
  /** By `terraform` or a provider's name. */
  versions?: Record<string, string | undefined>;
  environments?: Record<string, Spanned<EnvironmentSettings>>;
  workspaces?: Spanned<{ name: string }>[];
  exclude?: Glob[];
  severities?: Record<string, RuleLevel>;
  runner?: Spanned<RunnerSettings>;
  waivers?: Spanned<WaiverTerms & WaiverScope>[];
  countExamples?: boolean;
}

function spanned<Value extends object>(shape: Shape<Value>): Shape<Spanned<Value>> {
  return mapped(shape, (value, { span }) => ({ ...value, span }));
}

const rule = checked(faultOfRule, { enum: ruleIds });
const preset = oneOf(Object.keys(runnerPresets) as RunnerPreset[]);

const versionPattern = /^v?\d{1,6}\.\d{1,6}(\.\d{1,6}(-[\w.]{1,40})?)?$/;
const version = mapped(
  checked(
    written => (versionPattern.test(written) ? undefined : 'must be one version, such as 1.5.7'),
    {
      anyOf: [{ type: 'string', pattern: versionPattern.source }, { type: 'number' }],
    },
  ),
  written => written.replace(/^v/, '').replace(/^\d+\.\d+$/, '$&.0'),
);
const products = ['terraform', ...providerTypes, 'azurerm', 'aws', 'google'];

const variableName = /^[A-Za-z_][\w-]*$/;
const variableNames = {
  schema: { pattern: variableName.source },
  faultOf: (name: string) =>
    variableName.test(name) ? undefined : 'is not the name of a variable',
};

const identity = object<CloudIdentity>({
  aws: object({ role: text, profile: text, region: text }),
  azure: object({ subscription: text, client: text }),
  google: object({ project: text, serviceAccount: text }),
});

const runner = described(
  'The machine that runs Terraform.',
  either<RunnerSettings>({
    scalar: mapped(preset, name => ({ preset: name })),
    map: object<RunnerSettings>({
      preset,
      kubeConfigPath: described('It sets KUBE_CONFIG_PATH.', flag),
      kubeHost: described('It sets KUBE_HOST.', flag),
      inPod: described('It runs in a pod that has a service account token.', flag),
      managesOwnCluster: described(
        "That pod's own cluster is the one that a provider with no connection is meant to reach.",
        flag,
      ),
      savedPlans: described('Plans are saved and wait for approval before they are applied.', flag),
      commands: described("The commands that it has, besides the preset's.", list(text)),
      env: described(
        'The values of its environment variables. Put no secret here.',
        record(scalar, { keys: variableNames }),
      ),
      identity: described('As whom it is signed in to each cloud.', identity),
    }),
  }),
);

const variableFile = mapped(text, (path, field) => ({ path: path.replaceAll('\\', '/'), field }));
const variableFiles = described(
  "In Terraform's order. A path starts at each root module, or with a leading / at this folder.",
  either({ scalar: mapped(variableFile, file => [file]), list: list(variableFile, 20) }),
);
const environment = either<EnvironmentSettings>({
  scalar: mapped(variableFile, file => ({ variableFiles: [file] })),
  list: mapped(list(variableFile, 20), files => ({ variableFiles: files })),
  map: object<EnvironmentSettings>({ variableFiles, workspace: text, runner }),
});

const waiver = wholeObject<WaiverTerms & WaiverScope>(
  {
    rule,
    reason: described(
      'Why the finding is accepted.',
      checked(faultOfReason, { ...text.schema, maxLength: maxReasonLength }),
    ),
    expires: described(
      'The last day on which it holds, in UTC.',
      checked(faultOfDay, { type: 'string', pattern: '^\\d{4}-\\d\\d-\\d\\d$' }),
    ),
    finding: described(
      'Only the finding with this fingerprint.',
      checked(faultOfFingerprint, { type: 'string', pattern: '^[0-9a-f]{20}$' }),
    ),
    root: described('Only in these root modules.', glob),
    path: described('Only in these files or folders, or through a module call in them.', glob),
    address: described('Only at this block, provider configuration or module.', text),
    environment: described('Only in this environment.', text),
  },
  ['rule', 'reason'],
);

const levels = described(
  "A rule's severity, or off.",
  record(oneOf<RuleLevel>([...severities, 'off']), {
    keys: { faultOf: faultOfRule, schema: rule.schema },
  }),
);
const countExamples = described(
  'Whether roots in example and test folders count like any other. Default: false.',
  flag,
);

/** `yarn docs:rules` writes settings.schema.json from this. */
export const folderSettings = described(
  'What kube-provider-audit cannot learn from the source of this folder and those below it.',
  object<FolderSettings>({
    $schema: text,
    versions: described(
      'The versions in use, where the source does not say.',
      object<Record<string, string>>(
        Object.fromEntries(products.map(product => [product, version])),
      ),
    ),
    environments: described(
      'How each environment is run: its variable files, workspace and runner.',
      record(spanned(environment), { maxKeys: 100 }),
    ),
    workspaces: described(
      'The workspaces that each root is applied in.',
      list(spanned(mapped(text, name => ({ name }))), 100),
    ),
    exclude: described('Files and folders that are not scanned.', list(glob)),
    severities: levels,
    runner: spanned(runner),
    waivers: described(
      'Findings that stay in the report, but count toward nothing.',
      list(spanned(waiver), 5000),
    ),
    countExamples,
  }),
);

const cluster = wholeObject<ClusterSettings>(
  {
    name: text,
    protected: wholeObject<{ environments: string[] }>({ environments: list(text) }, [
      'environments',
    ]),
  },
  ['name'],
);

export const organisationSettings = object<OrganisationSettings>({
  runner,
  severities: levels,
  lockedRules: list(rule),
  exclude: list(mapped(glob, pattern => pattern.text)),
  countExamples,
  clusters: list(cluster),
});
