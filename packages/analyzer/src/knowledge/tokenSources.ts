/** What can stand in for a data source that gives a short-lived token. */
export interface TokenSource {
  readonly provider: string;
  /** The first release of the provider that has an `ephemeral` resource of the same type and arguments. */
  readonly ephemeralFrom: string;
  /** The credential plugin that gives the same token. */
  readonly command?: string;
  /** Its arguments up to the cluster's name, where it must be told that. */
  readonly beforeName?: readonly string[];
}

// From each provider's changelog.
export const tokenSources: ReadonlyMap<string, TokenSource> = new Map<string, TokenSource>([
  [
    'aws_eks_cluster_auth',
    {
      provider: 'aws',
      ephemeralFrom: '5.84.0',
      command: 'aws',
      beforeName: ['eks', 'get-token', '--cluster-name'],
    },
  ],
  [
    'google_client_config',
    { provider: 'google', ephemeralFrom: '7.10.0', command: 'gke-gcloud-auth-plugin' },
  ],
  ['google_service_account_access_token', { provider: 'google', ephemeralFrom: '6.13.0' }],
]);

/** Tokens that a cluster's resource keeps in the state, as `TYPE.PATH`. From each provider's documentation. */
export const storedTokens: ReadonlyMap<string, { lifetime: string; plugin: string }> = new Map([
  [
    'digitalocean_kubernetes_cluster.kube_config.token',
    { lifetime: 'seven days', plugin: 'doctl kubernetes cluster kubeconfig exec-credential' },
  ],
]);
