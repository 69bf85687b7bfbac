// How the programs that `exec` runs are told whom to sign in as, from each one's reference.

export interface ExecProgram {
  readonly name: RegExp;
  /** The provider whose block may choose an identity that the program must be given too. */
  readonly cloud?: string;
  /** It takes an AWS role and profile, or passes them on. */
  readonly takesRole?: boolean;
  readonly roleFlag?: string;
  /** The flag that takes the name of a cluster of this resource type. */
  readonly cluster?: { readonly flag: string; readonly type: string };
  /** How it acts as another account, and the provider's argument for the same. */
  readonly impersonation?: {
    readonly argument: string;
    readonly flag: string;
    readonly variable: string;
  };
  /** A flag that takes a secret, and the variable that can give it instead. */
  readonly secret?: { readonly flag: string; readonly variable: string };
  /** It signs in to Entra ID, and these are its accounts by login mode. */
  readonly entraLogins?: ReadonlyMap<string, string>;
}

/** The first that fits counts. */
const execPrograms: readonly ExecProgram[] = [
  {
    name: /^aws$/,
    cloud: 'aws',
    takesRole: true,
    roleFlag: '--role-arn',
    cluster: { flag: '--cluster-name', type: 'aws_eks_cluster' },
  },
  { name: /^aws-iam-authenticator$/, cloud: 'aws', takesRole: true, roleFlag: '--role' },
  // Wrappers such as aws-vault may choose an identity of their own.
  { name: /^aws/, takesRole: true },
  {
    name: /^gke-gcloud-auth-plugin$/,
    cloud: 'google',
    impersonation: {
      argument: 'impersonate_service_account',
      flag: '--impersonate_service_account',
      variable: 'CLOUDSDK_AUTH_IMPERSONATE_SERVICE_ACCOUNT',
    },
  },
  {
    name: /^kubelogin$/,
    secret: { flag: '--client-secret', variable: 'AAD_SERVICE_PRINCIPAL_CLIENT_SECRET' },
    entraLogins: new Map([
      ['spn', 'a service principal'],
      ['msi', "the runner's managed identity"],
      ['workloadidentity', "the runner's workload identity"],
      ['azurepipelines', "the pipeline's service connection"],
      ['azd', 'whoever `azd` is signed in as on the runner'],
      ['azurecli', 'whoever `az` is signed in as on the runner'],
    ]),
  },
];

/** Empty for a program that has no row. */
export function execProgramOf(program = ''): Omit<ExecProgram, 'name'> {
  return execPrograms.find(({ name }) => name.test(program)) ?? {};
}

/** Two tools have this name: Azure's, and one for any OIDC issuer, which kubectl runs as `oidc-login`. */
export function isKubelogin(program: string | undefined, firstWord: string | undefined): boolean {
  return program === 'kubelogin' || (program === 'kubectl' && firstWord === 'oidc-login');
}
