import type { Cluster, Identity } from '../run';
import type { RunRef } from './clusterMap';

const kindWords: Readonly<Record<string, string>> = {
  context: 'kubeconfig context',
  digitalocean: 'DigitalOcean',
  ionos: 'IONOS',
  k3d: 'k3d',
  kind: 'kind',
  kubeconfig: 'kubeconfig file',
  kops: 'kOps',
  minikube: 'minikube',
  openshift: 'OpenShift',
  ovh: 'OVHcloud',
  stage: 'going by the name of a secret, a path or a login',
  state: 'through another state',
  unknown: 'Kubernetes',
  withheld: 'its name is not shown',
  upcloud: 'UpCloud',
  vkcs: 'VK Cloud',
};

/** A cluster's kind as people write it, such as "EKS" or "Scaleway". @public */
export function describeKind(kind: string): string {
  if (Object.hasOwn(kindWords, kind)) return kindWords[kind];
  return kind.length <= 3 ? kind.toUpperCase() : kind[0].toUpperCase() + kind.slice(1);
}

const scopeWords = [
  ['account', 'account '],
  ['subscription', 'subscription '],
  ['project', 'project '],
  ['resourceGroup', 'resource group '],
  ['region', ''],
  ['kubeconfig', 'in '],
] as const;

/** Such as "account 111122223333, eu-west-1". @public */
export function describeScope(scope: Cluster['scope']): string {
  return scopeWords.flatMap(([key, word]) => (scope[key] ? word + scope[key] : [])).join(', ');
}

/** Such as "shop-prod (EKS, eu-west-1)". `wholeScope` adds what tells it from a namesake. @public */
export function describeCluster(
  { kind, name, scope }: Cluster,
  { wholeScope }: { wholeScope?: boolean } = {},
): string {
  const details = [describeKind(kind), wholeScope ? describeScope(scope) : scope.region];
  return `${name ?? 'an unnamed cluster'} (${details.filter(Boolean).join(', ')})`;
}

/** Such as "role deployer". Undefined where the source does not say who calls. @public */
export function describePrincipal({ principal }: Identity): string | undefined {
  const arn = /^arn:[\w-]+:iam::\d*:(role|user)\/(?:.*\/)?(.+)$/.exec(principal ?? '');
  return arn ? `${arn[1]} ${arn[2]}` : principal;
}

const methodWords: Readonly<Record<string, string>> = {
  exec: 'whoever runs Terraform',
  token: "a token's holder",
  'client-certificate': "a client certificate's holder",
  password: 'a user with a password',
  kubeconfig: "the kubeconfig's user",
  runner: "the runner's own identity",
  none: 'nobody',
};

/** Completes "as …": the principal where it is known, else the kind of credential. @public */
export function describeIdentity(identity: Identity): string {
  return describePrincipal(identity) ?? methodWords[identity.method] ?? identity.method;
}

/** Such as "shop-prod (EKS, eu-west-1), as role deployer". Undefined where the cluster has no name. @public */
export function describeUse(use: { cluster?: Cluster; identity: Identity }): string | undefined {
  if (use.cluster?.name === undefined) return undefined;
  const principal = describePrincipal(use.identity);
  return describeCluster(use.cluster) + (principal ? `, as ${principal}` : '');
}

/** Such as "platform:addons (prod)". @public */
export function describeRun({ repository, root, environment, workspace }: RunRef): string {
  const name = environment ?? workspace;
  return `${repository}${root === '.' ? '' : `:${root}`}${name ? ` (${name})` : ''}`;
}
