/** Where a fact about a cloud provider's configuration is found: the first that is set decides. */
export interface CloudSetting {
  readonly argument?: string;
  readonly variable?: string;
  /** The fact is this pattern's group in the value. */
  readonly within?: RegExp;
  /** It says nothing itself, but keeps the later ones out, as a key does. */
  readonly isOpaque?: boolean;
  /** Words that go before the value. */
  readonly noun?: string;
}

/** From each provider's documentation. */
export interface Cloud {
  readonly scope: Readonly<Record<string, readonly CloudSetting[]>>;
  readonly principal: readonly CloudSetting[];
  /** The other variables that decide whose clusters it finds. */
  readonly keys: readonly string[];
}

const accountInArn = /^arn:[\w-]+:iam::(\d{12}):/;

const google: Cloud = {
  scope: {
    project: [
      { argument: 'project' },
      ...['GOOGLE_PROJECT', 'GOOGLE_CLOUD_PROJECT', 'GCLOUD_PROJECT', 'CLOUDSDK_CORE_PROJECT'].map(
        variable => ({ variable }),
      ),
    ],
  },
  principal: [
    { argument: 'impersonate_service_account' },
    { variable: 'GOOGLE_IMPERSONATE_SERVICE_ACCOUNT' },
    { argument: 'credentials', isOpaque: true },
    { argument: 'access_token', isOpaque: true },
    { variable: 'GOOGLE_SERVICE_ACCOUNT' },
  ].map(setting => ({ ...setting, noun: 'service account' })),
  keys: ['GOOGLE_CREDENTIALS', 'GOOGLE_APPLICATION_CREDENTIALS'],
};

/** By the provider's type. */
export const clouds: ReadonlyMap<string, Cloud> = new Map<string, Cloud>([
  [
    'aws',
    {
      scope: {
        region: [
          { argument: 'region' },
          { variable: 'AWS_REGION' },
          { variable: 'AWS_DEFAULT_REGION' },
        ],
        account: [
          { argument: 'allowed_account_ids' },
          { argument: 'assume_role.role_arn', within: accountInArn },
          { argument: 'assume_role_with_web_identity.role_arn', within: accountInArn },
          { argument: 'profile', isOpaque: true },
          { argument: 'access_key', isOpaque: true },
          { variable: 'AWS_ROLE_ARN', within: accountInArn },
        ],
      },
      principal: [
        { argument: 'assume_role.role_arn' },
        { argument: 'assume_role_with_web_identity.role_arn' },
        { argument: 'access_key', isOpaque: true },
        { argument: 'profile', noun: 'profile' },
        { variable: 'AWS_ROLE_ARN' },
        { variable: 'AWS_PROFILE', noun: 'profile' },
      ],
      keys: ['AWS_ACCESS_KEY_ID'],
    },
  ],
  [
    'azurerm',
    {
      scope: {
        subscription: [{ argument: 'subscription_id' }, { variable: 'ARM_SUBSCRIPTION_ID' }],
      },
      principal: [],
      keys: ['ARM_CLIENT_ID'],
    },
  ],
  ['google', google],
  ['google-beta', google],
]);

/** Attributes that give back a part of their provider's scope. */
export const scopeAttributes: ReadonlyMap<string, string> = new Map([
  ['aws_region.name', 'region'],
  ['aws_region.id', 'region'],
  ['aws_region.region', 'region'],
  ['aws_caller_identity.account_id', 'account'],
  ['google_client_config.project', 'project'],
  ['azurerm_client_config.subscription_id', 'subscription'],
]);

/** The names that a cloud's CLI gives to contexts and to a kubeconfig's clusters. Groups other than `name` are the scope. */
export const contextForms: readonly (readonly [kind: string, form: RegExp])[] = [
  ['eks', /^arn:[^:]+:eks:(?<region>[^:]+):(?<account>[^:]+):cluster\/(?<name>[^/]+)$/],
  ['eks', /^(?:.*@)?(?<name>[^.@]+)\.(?<region>[^.@]+)\.eksctl\.io$/],
  ['gke', /^gke_(?<project>[^_]+)_(?<region>[^_]+)_(?<name>[^_]+)$/],
  ['digitalocean', /^do-(?<region>[a-z]{3}\d)-(?<name>.+)$/],
  ['kind', /^kind-(?<name>.+)$/],
  ['k3d', /^k3d-(?<name>.+)$/],
];

/** An `exec` plugin that is told which cluster its token is for, or as whom to sign in. */
export interface CredentialPlugin {
  /** The program, or words among its arguments where another program may wrap it. */
  readonly program?: string;
  readonly words?: readonly string[];
  readonly cluster?: { readonly kind: string; readonly flags: readonly string[] };
  readonly scope?: Readonly<Record<string, readonly PluginSetting[]>>;
  readonly principal: readonly PluginSetting[];
}

export interface PluginSetting extends Omit<CloudSetting, 'argument'> {
  readonly flags?: readonly string[];
}

export const roleFlags = ['--role-arn', '--role', '-r'];
const awsPlugin = {
  scope: {
    region: [
      { flags: ['--region'] },
      { variable: 'AWS_REGION' },
      { variable: 'AWS_DEFAULT_REGION' },
    ],
    account: [
      { flags: roleFlags, within: accountInArn },
      { flags: ['--profile'], isOpaque: true },
      { variable: 'AWS_ROLE_ARN', within: accountInArn },
    ],
  },
  principal: [
    { flags: roleFlags },
    { flags: ['--profile'], noun: 'profile' },
    { variable: 'AWS_PROFILE', noun: 'profile' },
    { variable: 'AWS_ROLE_ARN' },
  ],
};

export const credentialPlugins: readonly CredentialPlugin[] = [
  {
    ...awsPlugin,
    words: ['eks', 'get-token'],
    cluster: { kind: 'eks', flags: ['--cluster-name'] },
  },
  {
    ...awsPlugin,
    program: 'aws-iam-authenticator',
    cluster: { kind: 'eks', flags: ['-i', '--cluster-id'] },
  },
  {
    program: 'gke-gcloud-auth-plugin',
    principal: [
      { flags: ['--impersonate_service_account'] },
      { variable: 'CLOUDSDK_AUTH_IMPERSONATE_SERVICE_ACCOUNT' },
      { variable: 'GOOGLE_SERVICE_ACCOUNT' },
    ].map(setting => ({ ...setting, noun: 'service account' })),
  },
  {
    program: 'kubelogin',
    principal: [
      { flags: ['--client-id'] },
      { variable: 'AAD_SERVICE_PRINCIPAL_CLIENT_ID' },
      { variable: 'AZURE_CLIENT_ID' },
      { variable: 'ARM_CLIENT_ID' },
    ].map(setting => ({ ...setting, noun: 'Entra application' })),
  },
];

/** The contexts in the kubeconfigs that k3s, RKE2, kubeadm and MicroK8s write, whatever the cluster. */
export const stockContexts: ReadonlySet<string> = new Set([
  'default',
  'kubernetes-admin@kubernetes',
  'microk8s',
]);
