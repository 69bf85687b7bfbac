import type { ProviderType } from '@kube-provider-audit/report';
import type { ProviderBehaviour } from './behaviour';
import { argocd, flux, kustomization } from './gitops';
import { helm } from './helm';
import { alekcKubectl, gavinbunneyKubectl } from './kubectl';
import { kubernetes } from './kubernetes';

export type { ConnectionArgument, ProviderBehaviour, Releases, Trait } from './behaviour';
export { connectionArguments, execArguments } from './behaviour';

/** By source address. The first of each type answers for its forks. */
export const providerBehaviours: Readonly<Record<string, ProviderBehaviour>> = {
  'hashicorp/kubernetes': kubernetes,
  'hashicorp/helm': helm,
  'gavinbunney/kubectl': gavinbunneyKubectl,
  'alekc/kubectl': alekcKubectl,
  'fluxcd/flux': flux,
  'kbst/kustomization': kustomization,
  'argoproj-labs/argocd': argocd,
  'oboukili/argocd': argocd,
};

const defaultSources = new Map<string, string>();
for (const [source, { type }] of Object.entries(providerBehaviours)) {
  if (!defaultSources.has(type)) defaultSources.set(type, source);
}

export function isAudited(type: string): type is ProviderType {
  return defaultSources.has(type);
}

/** The source address that a provider has when no `required_providers` gives one. */
export function defaultSourceOf(type: string): string {
  return defaultSources.get(type) ?? `hashicorp/${type}`;
}

/** Where a provider calls a cluster only if one of some arguments is set, their names. */
export function switchesOf(type: string): string[] | undefined {
  const { switchedOnBy } = providerBehaviours[defaultSourceOf(type)];
  return switchedOnBy && Object.keys(switchedOnBy);
}

/** These work on the runner alone, and never call a cluster. */
export const offlineTypes: ReadonlySet<string> = new Set([
  'helm_template',
  'helm_repository',
  'kubectl_file_documents',
  'kubectl_path_documents',
  'kubectl_filename_list',
  'kubectl_kustomize_documents',
  'flux_install',
  'flux_sync',
  'kustomization',
  'kustomization_build',
  'kustomization_overlay',
]);
