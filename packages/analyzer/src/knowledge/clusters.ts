import type { Releases } from './providers';
import { aksReplacement, eksReplacement, gkeReplacement } from './replacements';

/** A kind of cluster. A data source of the same type looks one up. */
export interface ClusterType {
  /** As a message names it: "the AKS cluster". */
  readonly product: string;
  /** As the report names it, where that is not `product` in lower case. */
  readonly kind?: string;
  /** The argument that gives each part of its scope. What is left out comes from its provider's block. */
  readonly scope?: Readonly<Record<string, string>>;
  /** The arguments that tell one cluster from another; the first is its name. */
  readonly identifiedBy: readonly string[];
  /** It lies in the region of its provider's block, unless it sets `region` itself. */
  readonly inProviderRegion?: boolean;
  /** Arguments whose every change replaces the cluster, from the provider's schema. */
  readonly forcedBy: readonly string[];
  /** Those whose change replaces it on some releases of its provider only. */
  readonly forcedOn?: {
    readonly provider: string;
    readonly by: Readonly<Record<string, Releases>>;
  };
  /** How its certificates and keys come, by the last name in their path. */
  readonly encodings?: Readonly<Record<string, 'base64' | 'pem'>>;
  /** The attribute that holds the path of a kubeconfig that it writes. */
  readonly writesKubeconfig?: string;
  /** What it writes where that attribute is not set. */
  readonly writesUnasked?: {
    /** It adds a context of this prefix and its name to the default kubeconfig. */
    readonly contextPrefix: string;
    readonly defaultName?: string;
    /** It does so only if this argument is true. */
    readonly onlyWith?: string;
    /** It also writes a file of its name and this suffix, where Terraform runs. */
    readonly fileSuffix?: string;
  };
}

const certificates = (encoding: 'base64' | 'pem') => ({
  cluster_ca_certificate: encoding,
  client_certificate: encoding,
  client_key: encoding,
});

const named = (product: string, name = 'name'): ClusterType => ({
  product,
  identifiedBy: [name],
  forcedBy: [],
});

const clusterTypes = new Map<string, ClusterType>(
  Object.entries<ClusterType>({
    azurerm_kubernetes_cluster: {
      product: 'AKS',
      scope: { resourceGroup: 'resource_group_name', region: 'location' },
      identifiedBy: ['name', 'resource_group_name'],
      ...aksReplacement,
      encodings: certificates('base64'),
    },
    aws_eks_cluster: {
      product: 'EKS',
      scope: { region: 'region' },
      identifiedBy: ['name'],
      inProviderRegion: true,
      ...eksReplacement,
      encodings: { data: 'base64' },
    },
    google_container_cluster: {
      product: 'GKE',
      scope: { project: 'project', region: 'location' },
      identifiedBy: ['name', 'location', 'project'],
      ...gkeReplacement,
      encodings: certificates('base64'),
    },
    // From here on, each provider's documentation.
    digitalocean_kubernetes_cluster: {
      ...named('DigitalOcean'),
      scope: { region: 'region' },
      forcedBy: ['region', 'vpc_uuid'],
      encodings: certificates('base64'),
    },
    kind_cluster: {
      ...named('kind'),
      forcedBy: ['name', 'node_image', 'kind_config'],
      encodings: certificates('pem'),
      writesKubeconfig: 'kubeconfig_path',
      // tehcyx/terraform-provider-kind, kind/resource_cluster.go
      writesUnasked: { contextPrefix: 'kind-', fileSuffix: '-config' },
    },
    alicloud_cs_managed_kubernetes: { ...named('ACK'), writesKubeconfig: 'kube_config' },
    alicloud_cs_kubernetes: named('ACK'),
    alicloud_cs_serverless_kubernetes: named('ACK'),
    civo_kubernetes_cluster: named('Civo'),
    exoscale_sks_cluster: { ...named('SKS'), scope: { region: 'zone' } },
    gridscale_k8s: named('gridscale'),
    huaweicloud_cce_cluster: { ...named('CCE'), scope: { region: 'region' } },
    ibm_container_cluster: { ...named('IBM Cloud'), kind: 'ibm' },
    ibm_container_vpc_cluster: { ...named('IBM Cloud'), kind: 'ibm' },
    ionoscloud_k8s_cluster: named('IONOS'),
    k3d_cluster: {
      ...named('k3d'),
      encodings: certificates('pem'),
      writesUnasked: { contextPrefix: 'k3d-', onlyWith: 'kubeconfig.update_default_kubeconfig' },
    },
    linode_lke_cluster: { ...named('LKE', 'label'), scope: { region: 'region' } },
    minikube_cluster: {
      ...named('minikube', 'cluster_name'),
      encodings: certificates('pem'),
      writesUnasked: { contextPrefix: '', defaultName: 'terraform-provider-minikube' },
    },
    ncloud_nks_cluster: named('NKS'),
    nebius_mk8s_v1_cluster: named('Nebius'),
    oci_containerengine_cluster: named('OKE'),
    opentelekomcloud_cce_cluster_v3: named('CCE'),
    openstack_containerinfra_cluster_v1: { ...named('Magnum'), encodings: certificates('pem') },
    ovh_cloud_project_kube: {
      ...named('OVHcloud'),
      kind: 'ovh',
      encodings: certificates('base64'),
      scope: { project: 'service_name', region: 'region' },
    },
    rancher2_cluster: named('Rancher'),
    rancher2_cluster_v2: named('Rancher'),
    rke_cluster: {
      ...named('RKE', 'cluster_name'),
      encodings: { ca_crt: 'pem', client_cert: 'pem', client_key: 'pem' },
    },
    scaleway_k8s_cluster: { ...named('Kapsule'), encodings: { cluster_ca_certificate: 'base64' } },
    selectel_mks_cluster_v1: { ...named('Selectel'), scope: { region: 'region' } },
    spot_cloudspace: { ...named('Rackspace Spot', 'cloudspace_name'), kind: 'rackspace' },
    stackit_ske_cluster: { ...named('SKE'), scope: { project: 'project_id' } },
    tencentcloud_kubernetes_cluster: named('TKE', 'cluster_name'),
    twc_k8s_cluster: named('Timeweb'),
    upcloud_kubernetes_cluster: { ...named('UpCloud'), scope: { region: 'zone' } },
    vkcs_kubernetes_cluster: { ...named('VK Cloud'), kind: 'vkcs' },
    vultr_kubernetes: {
      ...named('VKE', 'label'),
      scope: { region: 'region' },
      encodings: certificates('base64'),
    },
    yandex_kubernetes_cluster: {
      ...named('Yandex Cloud'),
      kind: 'yandex',
      encodings: { cluster_ca_certificate: 'pem' },
    },
  }),
);

export function clusterTypeOf(resourceType: string): ClusterType | undefined {
  return clusterTypes.get(resourceType);
}

/** The same as `encodings`, for types that only give credentials. */
const credentialEncodings = new Map<string, ClusterType['encodings']>([
  ['talos_cluster_kubeconfig', { ca_certificate: 'base64', ...certificates('base64') }],
]);

/** How a type's certificate or key comes, by the last name in its path. */
export function encodingOf(resourceType: string, name: string): 'base64' | 'pem' | undefined {
  const encodings =
    clusterTypeOf(resourceType)?.encodings ?? credentialEncodings.get(resourceType) ?? {};
  return Object.hasOwn(encodings, name) ? encodings[name] : undefined;
}

export function kindOf({ kind, product }: ClusterType): string {
  return kind ?? product.toLowerCase();
}

/** The computed attributes of a cluster that lead to it and to no other. */
export const identifyingAttributes =
  /endpoint|host|fqdn|server|api_?url|kube_?(admin_)?config|^(cluster_)?(id|arn)$|^self_link$/;

export interface SharedSecrets {
  readonly argument: string;
  readonly madeBy: string;
  readonly namedBy: { readonly type: string; readonly argument: string; readonly name: string };
}

// siderolabs/terraform-provider-talos, docs
const talosSecrets: SharedSecrets = {
  argument: 'client_configuration',
  madeBy: 'talos_machine_secrets',
  namedBy: {
    type: 'talos_machine_configuration',
    argument: 'machine_secrets',
    name: 'cluster_name',
  },
};

/** A type that gives the credentials of a cluster, and the argument that says of which. */
export interface CredentialType {
  readonly kind: string;
  readonly byName?: string;
  readonly byId?: string;
  /** Its cluster is named by the blocks of another type, which take their secrets from the same resource. */
  readonly bySecrets?: SharedSecrets;
  /** As a resource, it starts the cluster. */
  readonly makesCluster?: boolean;
}

/** Types whose kubeconfig always signs in by running a command, from each provider's documentation. */
export const kubeconfigCommands: ReadonlyMap<string, string> = new Map([
  ['oci_containerengine_cluster_kube_config', 'oci'],
]);

export const credentialTypes: ReadonlyMap<string, CredentialType> = new Map([
  ['aws_eks_cluster_auth', { kind: 'eks', byName: 'name' }],
  ['alicloud_cs_cluster_credential', { kind: 'ack', byId: 'cluster_id' }],
  ['exoscale_sks_kubeconfig', { kind: 'sks', byId: 'cluster_id' }],
  ['ibm_container_cluster_config', { kind: 'ibm', byId: 'cluster_name_id' }],
  ['oci_containerengine_cluster_kube_config', { kind: 'oke', byId: 'cluster_id' }],
  ['selectel_mks_kubeconfig_v1', { kind: 'selectel', byId: 'cluster_id' }],
  ['spot_kubeconfig', { kind: 'rackspace', byName: 'cloudspace_name' }],
  ['stackit_ske_kubeconfig', { kind: 'ske', byName: 'cluster_name' }],
  ['talos_cluster_kubeconfig', { kind: 'talos', bySecrets: talosSecrets }],
  ['talos_machine_bootstrap', { kind: 'talos', bySecrets: talosSecrets, makesCluster: true }],
]);

/** A value that the cloud stores in another form, so that every plan replaces the cluster. */
export interface ReplacingValue {
  readonly type: string;
  readonly path: string;
  readonly value: string;
  readonly storedAs: string;
  readonly provider: string;
  readonly releases: Releases;
}

export const replacingValues: readonly ReplacingValue[] = [
  {
    type: 'azurerm_kubernetes_cluster',
    path: 'network_profile.network_plugin_mode',
    value: 'Overlay',
    storedAs: 'overlay',
    provider: 'azurerm',
    releases: { from: '3.61.0', before: '3.72.0' },
  },
];
