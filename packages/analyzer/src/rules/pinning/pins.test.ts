import { scan } from '../../__testUtils__/scan';
import { combinePatches } from '../../combinePatches';
import { after, before, patched, patchesOf, testFixes } from '../../fixes/__testUtils__/patches';
import { snapshotOf } from '../../snapshot';

const user = 'resource "kubernetes_namespace" "apps" {\n}\n';
const release = 'resource "helm_release" "app" {\n}\n';
const reader = 'provider "kubernetes" {\n  config_path = "~/.kube/config"\n}\n';
const pinnedTo = (context: string) => `
provider "kubernetes" {
-  config_path = "~/.kube/config"
+  config_path    = "~/.kube/config"
+  config_context = ${context}
}
`;
const making = (...commands: string[]) => `apply:\n${commands.map(each => `\t${each}\n`).join('')}`;
const aks = (name: string) => `az aks get-credentials -g shop -n ${name}`;
const perEnvironment = (apply: (name: string) => string) =>
  ['dev', 'prod'].map(name => `${name}:\n\t${aks(`shop-${name}`)}\n\t${apply(name)}\n`).join('');
const declaration = (rest = '') => `+
+variable "kube_context" {
+  description = "The kubeconfig context of the cluster"
+  type        = string
${rest}+}
`;
const optional = declaration('+  default     = null\n');
const selecting = (command: string, context: string) => ({
  'main.tf': pinnedTo(`"${context}"`) + user,
  Makefile: making(command, 'terraform apply'),
});

testFixes('default-kubeconfig', {
  mends: {
    'an AKS cluster': selecting(`${aks('shop')} --admin`, 'shop-admin'),
    'a GKE cluster': selecting(
      'gcloud container clusters get-credentials shop --region europe-west1 --project acme',
      'gke_acme_europe-west1_shop',
    ),
    'a kind cluster': selecting('kind create cluster --name shop', 'kind-shop'),
    'an EKS cluster with an alias': selecting(
      'aws eks update-kubeconfig --name shop --alias live',
      'live',
    ),
    'an EKS cluster whose account is known': selecting(
      'AWS_ROLE_ARN=arn:aws:iam::210987654321:role/ci aws eks update-kubeconfig --name shop --region eu-west-1',
      'arn:aws:eks:eu-west-1:210987654321:cluster/shop',
    ),
    'an EKS cluster whose account is not': {
      'main.tf': pinnedTo('"shop"') + user,
      Makefile: `apply:
-\taws eks update-kubeconfig --name shop
+\taws eks update-kubeconfig --name shop --alias shop
\tterraform apply
`,
    },
    'one environment that lacks the context': {
      'main.tf': `${reader.replace('\n}', '\n  config_context = var.context\n}')}${user}variable "context" { default = null }\nvariable "replicas" {}\n`,
      'dev.tfvars': 'context = "shop-dev"\n',
      'prod.tfvars': 'replicas = 3\n+\n+context = "shop-prod"\n',
      Makefile: perEnvironment(name => `terraform apply -var-file=${name}.tfvars`),
    },
    'environments with variable files': {
      'main.tf': `${pinnedTo('var.kube_context')}${user}variable "replicas" {}\n${declaration()}`,
      'dev.tfvars': 'replicas = 1\n+\n+kube_context = "shop-dev"\n',
      'prod.tfvars': '# Live\nreplicas = 3\n+\n+kube_context = "shop-prod"\n',
      Makefile: perEnvironment(name => `terraform apply -var-file=${name}.tfvars`),
    },
    'environments that are workspaces': {
      'main.tf':
        pinnedTo('{ "dev" = "shop-dev", "prod" = "shop-prod" }[terraform.workspace]') + user,
      Makefile: perEnvironment(name => `TF_WORKSPACE=${name} terraform apply`),
    },
    'environments that a flag names': {
      'main.tf': `${pinnedTo('{ "dev" = "shop-dev", "prod" = "shop-prod" }[var.env]')}${user}variable "env" {}\n`,
      Makefile: perEnvironment(name => `terraform apply -var env=${name}`),
    },
    'a block in a module': {
      'main.tf':
        'module "apps" {\n-  source = "./apps"\n+  source       = "./apps"\n+  kube_context = "shop"\n}\n',
      'apps/main.tf': pinnedTo('var.kube_context') + user + optional,
      Makefile: making(aks('shop'), 'terraform apply'),
    },
    'a state that makes the cluster which all users wait for': `
resource "azurerm_kubernetes_cluster" "main" {
}
provider "kubernetes" {
-  config_path = "~/.kube/config"
+  host                   = azurerm_kubernetes_cluster.main.kube_config[0].host
+  cluster_ca_certificate = base64decode(azurerm_kubernetes_cluster.main.kube_config[0].cluster_ca_certificate)
+  client_certificate     = base64decode(azurerm_kubernetes_cluster.main.kube_config[0].client_certificate)
+  client_key             = base64decode(azurerm_kubernetes_cluster.main.kube_config[0].client_key)
}
resource "kubernetes_namespace" "apps" {
  depends_on = [azurerm_kubernetes_cluster.main]
}
`,
  },
  leaves: {
    'a root that nothing runs': reader + user,
    'a cluster that no user waits for': `resource "aws_eks_cluster" "main" {}\n${reader}${user}`,
    'a command whose context is not known': {
      'main.tf': reader + user,
      Makefile: making('gcloud container clusters get-credentials shop', 'terraform apply'),
    },
    'runs that nothing tells apart': {
      'main.tf': reader + user,
      Makefile: perEnvironment(() => 'terraform apply'),
    },
    'a name that would leave its string': {
      'main.tf': reader + user,
      Makefile: making(`kubectl config use-context 'a" b'`, 'terraform apply'),
    },
    'a context that another root pins by its ARN': {
      'main.tf': reader + user,
      'other/main.tf':
        'provider "kubernetes" {\n  config_context = "arn:aws:eks:${var.at}:cluster/shop"\n}\n',
      Makefile: making('aws eks update-kubeconfig --name shop', 'terraform apply'),
    },
  },
});

testFixes('provisioner-default-kubeconfig', {
  mends: {
    'each call in a command': {
      'main.tf': `
resource "terraform_data" "setup" {
  provisioner "local-exec" {
-    command = "kubectl apply -f a.yaml && helm repo update && helm upgrade a b"
+    command = "kubectl --context shop apply -f a.yaml && helm repo update && helm --kube-context shop upgrade a b"
  }
}
`,
      Makefile: making(aks('shop'), 'terraform apply'),
    },
    ...Object.fromEntries(
      [
        'kubectl config use-context edge && kubectl apply -f b.yaml',
        'aws eks update-kubeconfig --name edge && kubectl apply -f b.yaml',
        'kubectx edge && kubectl delete -f b.yaml',
        'KUBECONFIG=edge.yaml kubectl apply -f b.yaml',
      ].map(rest => [
        `no call that has a cluster, as in ${rest}`,
        {
          'main.tf': `
resource "terraform_data" "setup" {
  provisioner "local-exec" {
-    command = "kubectl apply -f a.yaml; ${rest}"
+    command = "kubectl --context shop apply -f a.yaml; ${rest}"
  }
}
`,
          Makefile: making(aks('shop'), 'terraform apply'),
        },
      ]),
    ),
  },
  leaves: {
    'a call in a script': {
      'main.tf':
        'resource "terraform_data" "a" {\n  provisioner "local-exec" {\n    command = "sh a.sh"\n  }\n}\n',
      'a.sh': 'kubectl apply -f a.yaml\n',
      Makefile: making(aks('shop'), 'terraform apply'),
    },
  },
});

const eks = 'resource "aws_eks_cluster" "main" {\n  name = "shop"\n}\n';
const fetching = (name: string) => `resource "terraform_data" "login" {
  depends_on = [aws_eks_cluster.main]
  provisioner "local-exec" {
    command = "aws eks update-kubeconfig --name ${name} --kubeconfig kubeconfig"
  }
}
`;

testFixes('generated-kubeconfig', {
  mends: {
    'a file that a provisioner fetches': `${eks}${fetching('shop')}provider "helm" {
  kubernetes = {
-    config_path = "kubeconfig"
+    host                   = aws_eks_cluster.main.endpoint
+    cluster_ca_certificate = base64decode(aws_eks_cluster.main.certificate_authority[0].data)
+    exec = {
+      api_version = "client.authentication.k8s.io/v1beta1"
+      command     = "aws"
+      args        = ["eks", "get-token", "--cluster-name", aws_eks_cluster.main.name]
+    }
  }
}
${release}`,
    'a file that is copied from the cluster': `
resource "digitalocean_kubernetes_cluster" "main" {
}
resource "local_file" "config" {
  filename = "kubeconfig"
  content  = digitalocean_kubernetes_cluster.main.kube_config[0].raw_config
}
provider "kubernetes" {
-  config_path = local_file.config.filename
+  host                   = digitalocean_kubernetes_cluster.main.kube_config[0].host
+  cluster_ca_certificate = base64decode(digitalocean_kubernetes_cluster.main.kube_config[0].cluster_ca_certificate)
+  token                  = digitalocean_kubernetes_cluster.main.kube_config[0].token
}
${user}`,
  },
  leaves: {
    'the file of another cluster': `${eks}${fetching('hub')}provider "kubernetes" {\n  config_path = "kubeconfig"\n}\n${user}`,
  },
});

describe('a root that makes a cluster, and reads the default kubeconfig', () => {
  const aws = (body: string) => `provider "aws" {\n${body}\n}\n`;
  const role = (more = '') =>
    aws(`assume_role {\nrole_arn = "arn:aws:iam::111122223333:role/deployer"\n${more}}`);
  const secret = (body: string) => `resource "kubernetes_secret" "a" {\n${body}\n}\n`;
  const waits = 'depends_on = [aws_eks_cluster.main]';
  const patchOf = (text: string) => patchesOf('default-kubeconfig', { 'main.tf': eks + text })[0];

  it("signs in as the cluster's maker", () => {
    expect(patchOf(role() + reader + secret(waits))).toContain(
      'aws_eks_cluster.main.name, "--role-arn", "arn:aws:iam::111122223333:role/deployer"]',
    );
  });

  it('passes no flag for a setting that is null', () => {
    expect(patchOf(aws('profile = null') + reader + secret(waits))).toContain('main.name]');
  });

  it.each([
    ['no flag gives that identity', role('external_id = "a"\n') + reader + secret(waits)],
    [
      'it registers the cluster',
      reader + secret('data = { server = aws_eks_cluster.main.endpoint }'),
    ],
    [
      'the provider has an alias',
      reader.replace('{', '{\n  alias = "hub"') + secret(`provider = kubernetes.hub\n${waits}`),
    ],
  ])('is not connected to that cluster where %s', (_, text) => {
    expect(patchOf(text)).toBeUndefined();
  });
});

describe('a context that is given', () => {
  const contexts = [{ name: 'shop' }];
  const both = (margin: string) =>
    `+${margin}config_path    = "~/.kube/config"\n+${margin}config_context = "shop"\n`;
  const requiring = (name: string, source: string, version: string) =>
    `terraform {\n  required_providers {\n    ${name} = { source = "${source}", version = "${version}" }\n  }\n}\n`;
  const helm = (version: string) => requiring('helm', 'hashicorp/helm', version);
  const kubectl = 'resource "kubectl_manifest" "a" {\n}\n';
  const generating = (body: string) =>
    `generate "k8s" {\n  path      = "k8s.tf"\n  if_exists = "overwrite"\n  contents  = <<EOF\n${body}EOF\n}\n`;
  const including = 'include "root" {\n  path = find_in_parent_folders("root.hcl")\n}\n';

  const shapes: [
    string,
    'default-kubeconfig' | 'ambient-connection',
    string | Record<string, string>,
  ][] = [
    ['no block', 'ambient-connection', `${user}+\n+provider "kubernetes" {\n${both('  ')}+}\n`],
    [
      'an empty block',
      'ambient-connection',
      `-provider "kubernetes" {}\n+provider "kubernetes" {\n${both('  ')}+}\n${user}`,
    ],
    [
      'helm 2',
      'ambient-connection',
      `${helm('~> 2.0')}provider "helm" {\n+  kubernetes {\n${both('    ')}+  }\n}\n${release}`,
    ],
    [
      'helm 3',
      'ambient-connection',
      `${helm('~> 3.0')}+\n+provider "helm" {\n+  kubernetes = {\n${both('    ')}+  }\n+}\n${release}`,
    ],
    [
      'flux',
      'default-kubeconfig',
      `${requiring('flux', 'fluxcd/flux', '~> 1.0')}provider "flux" {
-  kubernetes = { config_path = "~/.kube/config" }
+  kubernetes = {
+    config_path = "~/.kube/config"
+    config_context = "shop"
+  }
}
resource "flux_bootstrap_git" "a" {}
`,
    ],
    [
      'kubectl, which only a module requires',
      'default-kubeconfig',
      {
        'main.tf': `module "a" {
  source = "./a"
}
+
+terraform {
+  required_providers {
+    kubectl = {
+      source = "gavinbunney/kubectl"
+    }
+  }
+}
+
+provider "kubectl" {
+  config_context = "shop"
+}
`,
        'a/main.tf': requiring('kubectl', 'gavinbunney/kubectl', '~> 1.14') + kubectl,
      },
    ],
    [
      'an alias with `config_paths`',
      'default-kubeconfig',
      `
provider "kubernetes" {
  alias = "east"

-  config_paths = ["~/.kube/config"]
+  config_paths   = ["~/.kube/config"]
+  config_context = "shop"
}
`,
    ],
    [
      'a context that is left empty',
      'default-kubeconfig',
      `
variable "context" {
  default = null
}
provider "kubernetes" {
  config_path    = "~/.kube/config"
-  config_context = var.context
+  config_context = coalesce(var.context, "shop")
}
`,
    ],
    [
      'a module for Terraform 0.11',
      'default-kubeconfig',
      {
        '.terraform-version': '0.11.14\n',
        'main.tf':
          'module "a" {\n-  source = "./a"\n+  source       = "./a"\n+  kube_context = "shop"\n}\n',
        'a/main.tf': `provider "kubernetes" {
-  version = "~> 1.5"
+  version        = "~> 1.5"
+  config_context = "\${var.kube_context}"
}
${user}+
+variable "kube_context" {
+  description = "The kubeconfig context of the cluster"
+  default     = ""
+}
`,
      },
    ],
    [
      'a block that Terragrunt generates for many units',
      'default-kubeconfig',
      {
        'root.hcl': generating(pinnedTo('var.kube_context').slice(1) + optional),
        'dev/terragrunt.hcl': `${including}+\n+inputs = {\n+  kube_context = "shop"\n+}\n`,
        'dev/main.tf': user,
      },
    ],
    [
      'a unit whose source has no block',
      'ambient-connection',
      {
        'modules/a/main.tf': user,
        'dev/terragrunt.hcl': `terraform {
  source = "../modules/a"
}
+
+generate "provider_kubernetes" {
+  path      = "provider_kubernetes.tf"
+  if_exists = "overwrite_terragrunt"
+  contents  = <<-EOF
+    provider "kubernetes" {
${both('      ')}+    }
+  EOF
+}
`,
      },
    ],
  ];

  it.each(shapes)('pins %s', (_, rule, drawn) => {
    for (const end of ['\n', '\r\n']) {
      const saved = (files: Record<string, string>) =>
        Object.fromEntries(
          Object.entries(files).map(([path, text]) => [path, text.replaceAll('\n', end)]),
        );
      const files = saved(before(drawn));
      const finding = scan(files, { patches: true }).findings.find(each => each.rule === rule);
      expect(finding?.fix).toEqual({ advice: expect.any(String), needsContext: true });
      expect(patched(files, patchesOf(rule, files, { contexts })[0])).toEqual(saved(after(drawn)));
    }
  });

  async function contextsAfter(
    files: Record<string, string>,
    given: { name: string; environment?: string }[],
  ) {
    const combined = await combinePatches(snapshotOf(files), { contexts: given });
    const changed = [...combined.files].map(([path, file]) => [path, file.after]);
    const { runs, diagnostics } = scan({ ...files, ...Object.fromEntries(changed) });
    expect(diagnostics).toEqual([]);
    return runs.flatMap(({ uses }) => uses.map(({ cluster }) => cluster?.name));
  }
  const each = ['dev', 'prod'].map(environment => ({ environment, name: `shop-${environment}` }));

  it('takes the name of a numbered run without its job', async () => {
    const files = {
      'main.tf': `variable "a" {}\n${reader}${user}`,
      Makefile: 'up:\n\tterraform apply -var a=x\ndown:\n\tterraform apply -var a=y\n',
    };
    const given = ['run-1', 'run-2 (old)'].map(environment => ({ environment, name: 'shop' }));
    expect(await contextsAfter(files, given)).toEqual(['shop', 'shop']);
  });

  it('gives the callers of one module a context each', async () => {
    const call = 'module "a" {\n  source = "../../modules/a"\n}\n';
    const helmReader =
      'provider "helm" {\n  kubernetes {\n    config_path = "~/.kube/config"\n  }\n}\n';
    const files = {
      'envs/dev/main.tf': call,
      'envs/prod/main.tf': call,
      'modules/a/main.tf': reader + user + helmReader + release,
    };
    expect(await contextsAfter(files, each)).toEqual([
      'shop-dev',
      'shop-dev',
      'shop-prod',
      'shop-prod',
    ]);
  });

  it('gives the units of one `generate` block a context each', async () => {
    const files = {
      'root.hcl': generating(reader),
      'dev/terragrunt.hcl': including,
      'dev/main.tf': user,
      'prod/terragrunt.hcl': `${including}inputs = {\n  replicas = 3\n}\n`,
      'prod/main.tf': user,
    };
    expect(await contextsAfter(files, each)).toEqual(['shop-dev', 'shop-prod']);
  });

  it('lets two providers share the variable', async () => {
    const files = {
      'main.tf': `${reader}${user}${release}variable "replicas" {}\n`,
      'env/dev.tfvars': 'replicas = 1\n',
      'env/prod.tfvars': 'replicas = 3\n',
    };
    expect(await contextsAfter(files, each)).toEqual([
      'shop-dev',
      'shop-dev',
      'shop-prod',
      'shop-prod',
    ]);
  });

  it('keeps the context that a run selects', () => {
    const drawn = selecting(aks('live'), 'live');
    const [patch] = patchesOf('default-kubeconfig', before(drawn), { contexts });
    expect(patched(before(drawn), patch)).toEqual(after(drawn));
  });

  it('does not stand for runs that select different clusters', () => {
    const Makefile = ['dev', 'prod']
      .map(
        name =>
          `${name}:\n\tgcloud container clusters get-credentials ${name}\n\tTF_WORKSPACE=${name} terraform apply\n`,
      )
      .join('');
    expect(
      patchesOf('default-kubeconfig', { 'main.tf': reader + user, Makefile }, { contexts }),
    ).toEqual([undefined]);
  });

  it.each(['', 'a"b', '${x}', 'a b', 'a;b', '-x', 'a\nb', '$(id)'])('is refused as %j', name => {
    expect(() => scan(reader, { contexts: [{ name }] })).toThrow('cannot be used');
  });
});

it('pins no root that only links to the file of another', async () => {
  const snapshot = {
    ...snapshotOf({ 'trial/main.tf': reader + user, 'live/main.tf': reader + user }),
    linkTargets: new Map([['live/main.tf', 'trial/main.tf']]),
  };
  const { files, left } = await combinePatches(
    snapshot,
    { contexts: [{ name: 'trial' }] },
    ({ root }) => root === 'trial',
  );
  expect([files.size, left[0].reason]).toEqual([0, 'its patch would also pin the root live']);
});

it('pins both providers of a root whose release does not wait for its namespace', async () => {
  const main = `${reader}provider "helm" {
  kubernetes {
    config_path = "~/.kube/config"
  }
}
resource "kubernetes_namespace" "apps" {
  metadata {
    name = "apps"
  }
}
resource "helm_release" "app" {
  namespace = "apps"
}
`;
  const { applied, left } = await combinePatches(
    snapshotOf({ 'main.tf': main }),
    { contexts: [{ name: 'shop' }], providerVersions: { helm: '2.17.0' } },
    ({ rule }) => rule === 'default-kubeconfig',
  );
  expect([applied.length, left]).toEqual([2, []]);
});

it('asks for no context where the worker has no kubeconfig', () => {
  const main = `terraform {\n  cloud {}\n}\nprovider "kubernetes" {\n}\n${user}`;
  const { findings } = scan({ 'main.tf': main }, { patches: true });
  expect(findings).toMatchObject([{ rule: 'ambient-connection' }]);
  expect(findings[0].fix.needsContext).toBeUndefined();
});
