// What it takes to move a resource to another state. From each provider's and backend's documentation.

const words = (text: string): ReadonlySet<string> => new Set(text.split(' '));

/**
 * The kinds of the kubernetes provider that an import leaves as they are. A job and a pod can be imported
 * too, but the server fills in fields of theirs whose change replaces them.
 */
export const importableKinds = {
  namespaced: words(
    'configmap cronjob daemonset deployment endpoints horizontalpodautoscaler ingress limitrange networkpolicy ' +
      'resourcequota role rolebinding secret service serviceaccount',
  ),
  clusterScoped: words(
    'clusterrole clusterrolebinding ingressclass mutatingwebhookconfiguration namespace priorityclass ' +
      'validatingwebhookconfiguration',
  ),
};

/** What identifies an object. */
export interface ObjectName<Part> {
  readonly apiVersion: Part;
  readonly kind: Part;
  readonly name: Part;
  readonly namespace?: Part;
}

/** The import id of each resource that takes a whole manifest. */
export const manifestImportIds: Readonly<Record<string, (object: ObjectName<string>) => string>> = {
  kubernetes_manifest: ({ apiVersion, kind, name, namespace }) =>
    `apiVersion=${apiVersion},kind=${kind},${namespace ? `namespace=${namespace},` : ''}name=${name}`,
  kubectl_manifest: ({ apiVersion, kind, name, namespace }) =>
    [apiVersion, kind, name, ...(namespace ? [namespace] : [])].join('//'),
};

/** The attributes that a cluster's data source gives just as its resource does. */
export const lookupAttributes: Readonly<Record<string, ReadonlySet<string>>> = {
  aws_eks_cluster: words('arn certificate_authority endpoint id identity name version'),
  azurerm_kubernetes_cluster: words(
    'fqdn kube_admin_config kube_config location name node_resource_group oidc_issuer_url resource_group_name',
  ),
  digitalocean_kubernetes_cluster: words('endpoint id kube_config name'),
  google_container_cluster: words(
    'endpoint location master_auth name private_cluster_config project',
  ),
};

/** The data sources that give a short-lived token, and the attribute that holds it. */
export const tokenLookups: ReadonlyMap<string, string> = new Map([
  ['aws_eks_cluster_auth', 'token'],
  ['google_client_config', 'access_token'],
]);

/** Nodes are part of their cluster, and stay with it. */
export const nodePoolTypes = /_(node_?(group|pool)|fargate_profile)$|^aws_autoscaling_group$/;

/** The inputs that make a popular cluster module write Kubernetes objects itself. */
export const kubernetesInputs: ReadonlySet<string> = words(
  'apply_config_map_aws_auth configure_ip_masq create_aws_auth_configmap manage_aws_auth manage_aws_auth_configmap ' +
    'map_additional_iam_roles map_roles map_users stub_domains upstream_nameservers',
);

/** The arguments that tell one state from another, by backend. The first is the one that a message names. */
export const stateKeys: Readonly<Record<string, readonly string[]>> = {
  azurerm: ['key'],
  consul: ['path'],
  cos: ['key'],
  gcs: ['prefix'],
  kubernetes: ['secret_suffix'],
  local: [],
  oci: ['key'],
  oss: ['key'],
  pg: ['schema_name'],
  s3: ['key'],
};

/** Where a backend keeps its states. A block that lacks one of these gets it from `terraform init`. */
export const stateStores: Readonly<Record<string, readonly string[]>> = {
  azurerm: ['storage_account_name', 'container_name'],
  cos: ['bucket'],
  gcs: ['bucket'],
  oci: ['bucket'],
  oss: ['bucket'],
  s3: ['bucket'],
};

/** Functions whose first argument is a path from the folder in which Terraform runs. */
export const pathFunctions =
  /^(abspath|templatefile|file(base64|base64sha256|base64sha512|exists|md5|set|sha1|sha256|sha512)?)$/;

interface PathArguments {
  readonly names: ReadonlySet<string>;
  /** Of the block's type and first label, as in `data local_file`. */
  readonly of: RegExp;
  /** Only a value that starts with a dot, or that names a file, is a path. */
  readonly only?: 'dotted' | 'existing';
}

/** Arguments that take such a path, or a list of them. The first row that fits counts. */
export const pathArguments: readonly PathArguments[] = [
  { names: words('source'), of: /^module /, only: 'dotted' },
  { names: words('chart'), of: /^/, only: 'existing' },
  { names: words('binary_path repository'), of: / helm_/, only: 'dotted' },
  { names: words('args command'), of: /^provider /, only: 'dotted' },
  { names: words('credentials'), of: /^provider google/, only: 'existing' },
  { names: words('pattern'), of: /^data kubectl_/ },
  { names: words('components crds path resources'), of: /^data kustomization/ },
  { names: words('path'), of: /^data terraform_remote_state$/, only: 'dotted' },
  { names: words('source'), of: /^(resource|data) (?!kubernetes_)/, only: 'existing' },
  {
    names: words(
      'config_path config_paths filename keyring kubeconfig_path output_path shared_config_files ' +
        'shared_credentials_file shared_credentials_files source_dir source_file working_dir',
    ),
    of: /^(provider |module |(resource|data) (?!kubernetes_|cloudinit_|template_))/,
  },
];

/** Data sources that give the paths of the files that they find. */
export const fileListers: ReadonlySet<string> = words('kubectl_filename_list');

/** Arguments whose every change replaces their resource. */
export const replacingArguments = /\b(triggers|triggers_replace|keepers)\b/;

/** With these, the update that follows an import replaces the object or restarts its pods. */
export const forcingArguments: ReadonlySet<string> = words(
  'force_new force_update immutable recreate_pods',
);
