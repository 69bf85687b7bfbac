import type { SymptomKind } from '@kube-provider-audit/report';
import type { Releases } from './providers';

/** Releases of a provider with a fault that keeps a sound configuration from its cluster. */
export interface BrokenRelease {
  readonly source: string;
  /** `before` is the first release without the fault. */
  readonly releases: Required<Pick<Releases, 'from' | 'before'>>;
  /** What a configuration does to meet the fault. */
  readonly metBy:
    'anything' | 'exec' | 'own-credential-in-pod' | 'conflicting-arguments' | 'lookup';
  /** It completes "helm 2.4.0 …". */
  readonly fault: string;
  readonly symptoms: readonly SymptomKind[];
}

/** client-go 0.22 began to require `InteractiveMode`: from the tag whose go.mod has it, to the one that sets it. */
function withoutInteractiveMode(source: string, from: string, before: string): BrokenRelease {
  return {
    source,
    releases: { from, before },
    metBy: 'exec',
    fault:
      'cannot run an `exec` plugin: it leaves out `interactiveMode`, which its own client requires',
    // The kubectl providers swallow the error, and go on with an empty configuration.
    symptoms: source.endsWith('/kubectl') ? ['localhost-refused'] : ['exec-unusable'],
  };
}

export const brokenReleases: readonly BrokenRelease[] = [
  withoutInteractiveMode('hashicorp/helm', '2.4.0', '2.4.1'),
  withoutInteractiveMode('gavinbunney/kubectl', '1.15.0', '1.16.0'),
  withoutInteractiveMode('alekc/kubectl', '2.0.0', '2.0.1'),
  withoutInteractiveMode('oboukili/argocd', '2.2.2', '3.0.1'),
  // `providerConfigure` in kubernetes/provider.go; pull request 679 rewrote it.
  {
    source: 'hashicorp/kubernetes',
    releases: { from: '1.10.0', before: '1.11.0' },
    metBy: 'own-credential-in-pod',
    fault:
      "starts from the pod's own configuration when it loads no kubeconfig, and sends the pod's token to the `host` in place of the block's credential",
    symptoms: ['unauthorized', 'forbidden-service-account'],
  },
  // Pull request 2084, which 2131 reverted.
  {
    source: 'hashicorp/kubernetes',
    releases: { from: '2.21.0', before: '2.21.1' },
    metBy: 'conflicting-arguments',
    fault: 'refuses arguments together that every other release accepts, so every plan fails',
    symptoms: ['conflicting-arguments'],
  },
  // hashicorp/terraform-provider-kubernetes#2434, reverted by #2464.
  {
    source: 'hashicorp/kubernetes',
    releases: { from: '2.25.0', before: '2.29.0' },
    metBy: 'lookup',
    fault: 'fails when a data source finds nothing, where other releases give null',
    symptoms: ['object-not-found'],
  },
  // alekc/terraform-provider-kubectl#275.
  {
    source: 'alekc/kubectl',
    releases: { from: '2.3.0', before: '2.3.1' },
    metBy: 'anything',
    fault: 'does not start: its two halves declare different schemas, so every plan fails',
    symptoms: ['provider-does-not-start'],
  },
];

/** What kubernetes 2.21.0 refuses beside each argument. */
export const conflictingArguments: Readonly<Record<string, readonly string[]>> = {
  host: ['config_path', 'config_paths'],
  insecure: ['cluster_ca_certificate'],
  client_certificate: ['config_path', 'config_paths'],
  client_key: ['config_path', 'config_paths', 'exec'],
  // Each conflicts even with the default of `token`.
  username: ['username'],
  password: ['password'],
};

/** Releases of a cloud's provider whose data source gives no token. */
export interface BrokenTokenSource extends Omit<BrokenRelease, 'metBy' | 'source'> {
  readonly type: string;
  /** It works where the cloud provider's block sets all of these. */
  readonly unlessSet?: readonly string[];
}

const emptyToken = {
  type: 'google_client_config',
  fault: 'gives an empty `access_token`, so requests carry no credential',
  symptoms: ['forbidden-anonymous', 'unauthorized'],
} as const;

/** From the changelog of hashicorp/terraform-provider-google. */
export const brokenTokenSources: readonly BrokenTokenSource[] = [
  { ...emptyToken, releases: { from: '4.65.0', before: '4.65.1' } },
  { ...emptyToken, releases: { from: '4.65.1', before: '4.65.2' }, unlessSet: ['region', 'zone'] },
];
