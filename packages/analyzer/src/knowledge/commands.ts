// What command-line tools do to a cluster or a kubeconfig, from each one's reference.

/** Flags, `$VARIABLES` and numbers of operands that may give a value. The first that is given counts. */
type Sources = readonly (string | number)[];

/** A command that writes a kubeconfig: to the file that one of `fileFlags` or `KUBECONFIG` names, else to the default one. */
export interface KubeconfigCommand {
  readonly program: string;
  readonly words: readonly string[];
  /** One of these flags must be given too. */
  readonly onlyWith?: readonly string[];
  readonly fileFlags?: readonly string[];
  /** The file that it writes unasked, where that is not the default kubeconfig. `NAME` is the cluster's. */
  readonly ownFile?: string;
  /** With one of these, it writes the default kubeconfig in place of its own file. */
  readonly toDefault?: readonly string[];
  /** Its first operand may name the file, or the folder of a file named `kubeconfig`. */
  readonly takesPath?: boolean;
  /** With one of these, it writes no kubeconfig. */
  readonly optOuts?: readonly string[];
  /** It leaves the current context as it is: always, or with one of these. */
  readonly keepsContext?: true | readonly string[];
  /** The kind of cluster. For `context`, it writes no credentials and only chooses among those that are there. */
  readonly kind?: string;
  readonly name?: Sources;
  /** The form of a name that holds its scope too. */
  readonly fullName?: RegExp;
  readonly defaultName?: string;
  /** These name a file that may hold another name than the default. */
  readonly configFlags?: Sources;
  readonly scope?: Readonly<Record<string, Sources>>;
  readonly contextFlags?: Sources;
  /** A switch that adds a suffix to the context's name. */
  readonly contextSuffix?: { readonly flag: string; readonly suffix: string };
  /** What else `context` is given. */
  readonly contextParts?: Readonly<Record<string, Sources>>;
  /** The context's name where no flag gives it, from the cluster's name and scope. */
  readonly context?: (cluster: Readonly<Record<string, string>>) => string | undefined;
  /** Flags without a value that may stand before an operand. */
  readonly switches?: readonly string[];
}

export const defaultKubeconfigPath = '~/.kube/config';

/** The label of what `kubectl config current-context` prints. As a provider's context, it pins nothing. */
export const currentContext = 'the current context';

export function printsCurrentContext(commandLine: string): boolean {
  return /\b(kubectl|oc) config current-context\b|\bkubectx (-c|--current)\b/.test(commandLine);
}

const awsRegion = ['--region', '$AWS_REGION', '$AWS_DEFAULT_REGION'];

// https://eksctl.io/usage/creating-and-managing-clusters/
const eksctl = {
  program: 'eksctl',
  fileFlags: ['--kubeconfig'],
  kind: 'eks',
  scope: { region: ['-r', ...awsRegion] },
  keepsContext: ['--set-kubeconfig-context=false'],
};

// https://cloud.google.com/sdk/gcloud/reference/container/clusters/get-credentials
const gcloud: Omit<KubeconfigCommand, 'words'> = {
  program: 'gcloud',
  kind: 'gke',
  name: [0],
  fullName:
    /^projects\/(?<project>[^/]+)\/(?:locations|zones)\/(?<region>[^/]+)\/clusters\/(?<name>[^/]+)$/,
  scope: {
    project: ['--project', '$CLOUDSDK_CORE_PROJECT'],
    region: ['--location', '--region', '--zone', '-z'],
  },
  context: ({ project, region, name }) => project && region && `gke_${project}_${region}_${name}`,
  switches: ['--internal-ip', '--dns-endpoint', '--quiet', '-q'],
};

// https://docs.digitalocean.com/reference/doctl/reference/kubernetes/cluster/
const doctl: Omit<KubeconfigCommand, 'words'> = {
  program: 'doctl',
  kind: 'doks',
  name: [0],
  scope: { region: ['--region'] },
  contextFlags: ['--alias'],
  context: ({ region, name }) => region && `do-${region}-${name}`,
  keepsContext: ['--set-current-context=false'],
  switches: ['--wait', '--ha', '--auto-upgrade', '--set-current-context'],
};

// https://kind.sigs.k8s.io/docs/user/quick-start/
const kind: Omit<KubeconfigCommand, 'words'> = {
  program: 'kind',
  fileFlags: ['--kubeconfig'],
  kind: 'kind',
  name: ['--name', '-n', '$KIND_CLUSTER_NAME'],
  defaultName: 'kind',
  configFlags: ['--config'],
  context: ({ name }) => `kind-${name}`,
};

// https://k3d.io/stable/usage/kubeconfig/
const k3d: Omit<KubeconfigCommand, 'words'> = {
  program: 'k3d',
  kind: 'k3d',
  name: [0],
  defaultName: 'k3s-default',
  configFlags: ['--config', '-c'],
  context: ({ name }) => `k3d-${name}`,
  keepsContext: ['--kubeconfig-switch-context=false'],
  switches: ['--wait', '--no-lb', '-d', '-s', '--kubeconfig-merge-default', '--overwrite'],
};
const k3dKubeconfig = {
  ...k3d,
  fileFlags: ['--output', '-o'],
  ownFile: '~/.config/k3d/kubeconfig-NAME.yaml',
  toDefault: ['--kubeconfig-merge-default', '-d'],
};

// https://kops.sigs.k8s.io/cli/kops_export_kubeconfig/
const kops: Omit<KubeconfigCommand, 'words'> = {
  program: 'kops',
  name: ['--name', '$KOPS_CLUSTER_NAME'],
  context: ({ name }) => name,
  optOuts: ['--create-kube-config=false'],
};

// https://github.com/alexellis/k3sup
const k3sup = {
  program: 'k3sup',
  fileFlags: ['--local-path'],
  ownFile: 'kubeconfig',
  contextFlags: ['--context'],
};

// https://kubernetes.io/docs/reference/kubectl/generated/kubectl_config/
const switching = { fileFlags: ['--kubeconfig'], kind: 'context', name: [0], contextFlags: [0] };
/** Afterwards the current context may lead anywhere. */
const leaving = { program: 'kubectl', fileFlags: ['--kubeconfig'], kind: 'context' };

export const kubeconfigCommands: readonly KubeconfigCommand[] = [
  // https://learn.microsoft.com/cli/azure/aks#az-aks-get-credentials
  {
    program: 'az',
    words: ['aks', 'get-credentials'],
    fileFlags: ['--file', '-f'],
    kind: 'aks',
    name: ['--name', '-n'],
    scope: { resourceGroup: ['--resource-group', '-g'] },
    contextFlags: ['--context'],
    contextSuffix: { flag: '--admin', suffix: '-admin' },
    context: ({ name }) => name,
  },
  // https://docs.aws.amazon.com/cli/latest/reference/eks/update-kubeconfig.html
  {
    program: 'aws',
    words: ['update-kubeconfig'],
    fileFlags: ['--kubeconfig'],
    kind: 'eks',
    name: ['--name'],
    scope: { region: awsRegion },
    contextFlags: ['--alias', '--user-alias'],
    contextParts: { role: ['--profile', '$AWS_PROFILE', '$AWS_ROLE_ARN'] },
    context({ name, region, role = '' }) {
      const [, partition, account] = /^arn:([\w-]+):iam::(\d{12}):role\//.exec(role) ?? [];
      return region && account && `arn:${partition}:eks:${region}:${account}:cluster/${name}`;
    },
  },
  { ...eksctl, words: ['write-kubeconfig'], name: ['--cluster', '-c', '--name'] },
  {
    ...eksctl,
    words: ['create', 'cluster'],
    name: ['--name', '-n'],
    optOuts: ['--write-kubeconfig=false'],
  },
  { ...gcloud, words: ['clusters', 'get-credentials'] },
  { ...gcloud, words: ['container', 'clusters', 'create'], optOuts: ['--async'] },
  { ...gcloud, words: ['container', 'clusters', 'create-auto'], optOuts: ['--async'] },
  { program: 'gcloud', words: ['memberships', 'get-credentials'] },
  { ...doctl, words: ['kubeconfig', 'save'] },
  { ...doctl, words: ['kubernetes', 'cluster', 'create'], optOuts: ['--update-kubeconfig=false'] },
  { ...doctl, words: ['k8s', 'cluster', 'create'], optOuts: ['--update-kubeconfig=false'] },
  { ...kind, words: ['create', 'cluster'] },
  { ...kind, words: ['export', 'kubeconfig'] },
  { ...k3d, words: ['cluster', 'create'], optOuts: ['--kubeconfig-update-default=false'] },
  { ...k3dKubeconfig, words: ['kubeconfig', 'merge'] },
  { ...k3dKubeconfig, words: ['kubeconfig', 'write'] },
  { ...kops, words: ['export'], fileFlags: ['--kubeconfig'] },
  { ...kops, words: ['update', 'cluster', '--yes'] },
  { ...kops, words: ['create', 'cluster', '--yes'] },
  { ...k3sup, words: ['get-config'] },
  { ...k3sup, words: ['install'] },
  // https://minikube.sigs.k8s.io/docs/commands/start/
  {
    program: 'minikube',
    words: ['start'],
    kind: 'minikube',
    name: ['--profile', '-p', '$MINIKUBE_PROFILE'],
    defaultName: 'minikube',
    context: ({ name }) => name,
    keepsContext: ['--keep-context'],
  },
  // https://yandex.cloud/en/docs/managed-kubernetes/operations/connect/
  { program: 'yc', words: ['get-credentials'], fileFlags: ['--kubeconfig'] },
  // https://docs.oracle.com/iaas/tools/oci-cli/latest/oci_cli_docs/cmdref/ce/cluster/create-kubeconfig.html
  { program: 'oci', words: ['create-kubeconfig'], fileFlags: ['--file'] },
  // https://cloud.ibm.com/docs/containers?topic=containers-access_cluster
  { program: 'ibmcloud', words: ['cluster', 'config'] },
  // https://www.scaleway.com/en/docs/kubernetes/how-to/connect-cluster-kubectl/
  { program: 'scw', words: ['kubeconfig', 'install'] },
  // https://rke.docs.rancher.com/kubeconfig
  { program: 'rke', words: ['up'], ownFile: 'kube_config_cluster.yml' },
  // https://www.talos.dev/latest/reference/cli/#talosctl-kubeconfig
  {
    program: 'talosctl',
    words: ['kubeconfig'],
    takesPath: true,
    switches: ['-f', '--force', '-m', '--merge'],
  },
  // https://docs.openshift.com/container-platform/latest/cli_reference/openshift_cli/getting-started-cli.html
  { program: 'oc', words: ['login'], fileFlags: ['--kubeconfig'] },
  { ...switching, program: 'oc', words: ['config', 'use-context'] },
  // https://goteleport.com/docs/reference/cli/tsh/
  { program: 'tsh', words: ['kube', 'login'], name: [0], switches: ['--all'] },
  // https://www.vcluster.com/docs/vcluster/manage/accessing-vcluster
  { program: 'vcluster', words: ['connect'], optOuts: ['--print', '--update-current=false', '--'] },
  {
    program: 'vcluster',
    words: ['create'],
    optOuts: ['--connect=false', '--update-current=false'],
  },
  // https://github.com/civo/cli#downloading-the-clusters-configuration
  { program: 'civo', words: ['--save'], fileFlags: ['--local-path', '-p'] },
  {
    program: 'kubectl',
    words: ['config', 'set-cluster'],
    fileFlags: ['--kubeconfig'],
    keepsContext: true,
  },
  { ...switching, program: 'kubectl', words: ['config', 'use-context'] },
  { ...switching, program: 'kubectl', words: ['config', 'use'] },
  { ...switching, program: 'kubectl', words: ['config', 'set', 'current-context'] },
  { program: 'kubectl', words: ['vsphere', 'login'] },
  { program: 'az', words: ['connectedk8s', 'proxy'], fileFlags: ['--file', '-f'] },
  { ...leaving, words: ['config', 'set-context'], onlyWith: ['--cluster'] },
  { ...leaving, words: ['config', 'unset', 'current-context'] },
  // https://github.com/ahmetb/kubectx
  { ...switching, program: 'kubectl', words: ['ctx'], optOuts: ['-c', '--current', '-d'] },
  { ...switching, program: 'kubectx', words: [], optOuts: ['-c', '--current', '-d'] },
];

/** Programs that take Terraform's command line. */
export const terraformPrograms: ReadonlyMap<string, 'terraform' | 'tofu' | 'terragrunt'> = new Map([
  ['terraform', 'terraform'],
  ['tofu', 'tofu'],
  ['terragrunt', 'terragrunt'],
]);

export function programOf(command: string): string {
  if (/^[\w-]*$/.test(command)) return command;
  const start = Math.max(command.lastIndexOf('/'), command.lastIndexOf('\\')) + 1;
  return command.slice(start).replace(/\.exe$/i, '');
}

export function isShell(program: string | undefined): boolean {
  return /^(sh|bash|zsh|dash|ash|ksh|fish|cmd|powershell|pwsh)$/i.test(program ?? '');
}

/** A command that chooses a cloud's account or logs in to it, and touches no kubeconfig. */
export const cloudLogin = /^(az (account|login)|gcloud (auth|config)|aws (configure|sso)) /;

/** Whether a script that cannot be read could have run Terraform or chosen a cluster. */
export function mattersToRuns(text: string): boolean {
  return /terraform|tofu|terragrunt|TF_|kube_?config|get-credentials|use-context/i.test(text);
}
