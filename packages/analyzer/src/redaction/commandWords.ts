// A command line can hold a secret anywhere, so only the words that are known to be harmless are shown.

const wordsIn = (...lines: string[]) => new Set(lines.join(' ').split(' '));

/** Only for these do we know what a short flag means: `-n` is a namespace to kubectl, and not to echo. */
const clusterPrograms = wordsIn(
  'aws aws-iam-authenticator eksctl az kubelogin gcloud gke-gcloud-auth-plugin doctl oci yc ibmcloud',
  'kubectl kubectx oc helm kustomize flux istioctl kind k3d k3sup minikube kops talosctl rke',
  'terraform tofu terragrunt make just task',
);

/** What these are given is data, even where it reads like a word of the lists here. */
export const printingPrograms = wordsIn('echo printf yes');

export const plainWords = wordsIn(
  ...clusterPrograms,
  // The shell, and other programs
  'sh bash zsh dash ash cmd pwsh powershell -Command sudo env export set source exit true false',
  'local readonly declare unset eval exec return shift trap pipefail pushd popd pwd dirname basename',
  'echo printf cat cd mkdir rm cp mv chmod tee sleep test grep sed awk cut tr head tail base64 jq yq',
  'curl wget ssh scp python python3 git clone checkout aws-vault docker vault tsh rancher',
  // Their subcommands
  'eks get-token token update-kubeconfig write-kubeconfig sts assume-role configure aks account',
  'get-credentials convert-kubeconfig login oidc-login container cluster clusters auth config',
  'config-helper kubernetes kubeconfig exec-credential save ce generate-token create-kubeconfig k8s',
  'create-token kube credentials utils start up merge write use-context set-context repo add update',
  'annotate apply cordon create delete describe drain get label logs patch replace rollout restart',
  'run scale status taint wait init install upgrade uninstall rollback list template',
  'plan destroy validate fmt output show import refresh workspace select new run-all stack tfplan',
  // Kinds of object
  'namespace ns node nodes pod pods deployment deploy daemonset ds statefulset job service svc ingress',
  'configmap cm secret generic serviceaccount sa clusterrolebinding storageclass sc crd pvc',
);

/** What these take is a name, a place, a mode or a public identifier, whatever the program. */
const plainFlags = wordsIn(
  '--cluster-name --cluster-id --cluster --name --namespace --context --kube-context --alias',
  '--region --zone --location --project --resource-group --subscription --environment',
  '--role-arn --role --profile --session-name --impersonate_service_account',
  '--login --server-id --client-id --tenant-id --tenant --oidc-issuer-url --oidc-client-id',
  '--oidc-extra-scope --grant-type --token-cache-dir --api-version --version',
  '--kubeconfig --file --filename --output --format --query --server --timeout --for',
  '-chdir -var-file --var-file -out -input -lock -target --working-dir --terragrunt-working-dir',
);
const plainAfterClusterProgram = wordsIn(
  '-n -i -g -r -l -f -o -C select new use-context get-credentials kubectx',
);

const plainVariable =
  /^(KUBECONFIG|KUBE_(CONFIG_PATHS?|CTX|HOST)|AWS_(PROFILE|(DEFAULT_)?REGION)|AAD_LOGIN_METHOD|TF_(WORKSPACE|ROOT|IN_AUTOMATION)|CLUSTER_NAME|ENV|ENVIRONMENT|REGION|WORKSPACE)$/;

/** Whether the word after this one is a name or an address. */
export function takesPlainValue(word: string, program: string): boolean {
  return (
    plainFlags.has(word) ||
    (word === program && /^(cd|pushd)$/.test(word)) ||
    (clusterPrograms.has(program) && plainAfterClusterProgram.has(word))
  );
}

/** Whether the value of this environment variable is a name or an address. */
export function isPlainVariable(name: string): boolean {
  return plainVariable.test(name);
}
