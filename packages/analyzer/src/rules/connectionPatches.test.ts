import {
  eksLookup,
  exec,
  host,
  onRunner,
  pinned,
  provider,
  user,
  variable,
  versions,
} from '../__testUtils__/terraform';
import { testFixes } from '../fixes/__testUtils__/patches';

const token = variable('token');
const plugin = exec('["eks", "get-token"]');
const block = (lines, type = 'kubernetes') => `provider "${type}" {${lines}}\n${token}`;

testFixes('conflicting-auth', {
  mends: {
    'a token, and aligns what is left': block(`
-  host  = "https://k8s.example.com"
-  token = var.token
+  host = "https://k8s.example.com"

${plugin}`),
    'a token, and keeps its comment and a layout that was not aligned': block(`
  host   = "https://k8s.example.com"
-  token = var.token # from the old days
+  # from the old days
${plugin}`),
    'a certificate and its key, and leaves one blank line': block(`
  host = "https://k8s.example.com"

-  client_certificate = file("user.crt")
-  client_key         = file("user.key")
-
${plugin}`),
    "helm 3's object": block(
      `
  kubernetes = {
-    host  = "https://k8s.example.com",
-    token = var.token,
+    host = "https://k8s.example.com",
    exec = {
      command = "aws"
    }
  }
`,
      'helm',
    ),
  },
  leaves: {
    'an exec that can be off': block(`
${host}token = var.token
dynamic "exec" {
for_each = var.token == "x" ? [1] : []
content {
command = "aws"
}
}
`),
    "an exec that lacks the role of the cloud's provider":
      provider('assume_role {\nrole_arn = "arn:aws:iam::111122223333:role/deployer"\n}', 'aws') +
      eksLookup +
      block(`\nhost = data.aws_eks_cluster.main.endpoint\ntoken = var.token\n${plugin}`),
    'a command that the runner lacks': onRunner(
      'hcp-terraform',
      block(`\n${host}token = var.token\n${plugin}`),
    ),
  },
});

const kubeconfig = '  config_path = "~/.kube/config"\n';

const ca = 'cluster_ca_certificate = file("ca.pem")\n';

testFixes('mixed-connection', {
  mends: {
    'a kubeconfig and its context': block(`
${ca}
-  host           = "https://k8s.example.com"
-  token          = var.token
-  config_path    = "~/.kube/config"
-  config_context = "prod"
+  host  = "https://k8s.example.com"
+  token = var.token
`),
    'a kubeconfig that is loaded unasked': block(
      `
${ca}
-  host  = "https://k8s.example.com"
-  token = var.token
+  host             = "https://k8s.example.com"
+  token            = var.token
+  load_config_file = false
`,
      'kubectl',
    ),
    'load_config_file that is true':
      block(
        `\n${host}${ca}token = var.token\n-load_config_file = true\n+load_config_file = false\n`,
      ) + versions({ kubernetes: '~> 1.13' }),
  },
  leaves: {
    'a block whose only credential is in the kubeconfig': block(`\n${host}${kubeconfig}`),
    'a block whose only CA is in the kubeconfig': block(
      `\n${host}token = var.token\n${kubeconfig}`,
    ),
    'a host that one environment leaves empty': {
      'main.tf':
        block(`\nhost = var.host\n${ca}token = var.token\n${kubeconfig}`) + variable('host'),
      'dev.tfvars': 'host = ""\n',
      'prod.tfvars': host,
    },
  },
});

const authority = 'data.aws_eks_cluster.main.certificate_authority.0.data';
const withCa = (from, to = from) =>
  provider(`${host}-cluster_ca_certificate = ${from}\n+cluster_ca_certificate = ${to}`) + eksLookup;

testFixes('certificate-encoding', {
  mends: {
    'one that is not decoded': withCa(authority, `base64decode(${authority})`),
    'one in the syntax of 0.11': withCa(`"\${${authority}}"`, `"\${base64decode(${authority})}"`),
    'one that is decoded twice': withCa(
      `base64decode(base64decode(${authority}))`,
      `base64decode(${authority})`,
    ),
    'one that a local has decoded': `${withCa('base64decode(local.ca)', 'local.ca')}locals {\nca = base64decode(${authority})\n}\n`,
  },
  leaves: {
    'one that may come from a file':
      withCa(`var.own ? file("ca.pem") : ${authority}`) + variable('own'),
  },
});

const child = text => ({
  'main.tf': `${pinned}module "apps" {\nsource = "./apps"\n}\n`,
  'apps/main.tf': text + user,
});

testFixes('provider-in-module', {
  mends: { 'an empty block': child('-provider "kubernetes" {\n-}\n-\n') },
  leaves: {
    'a block with a connection': child(provider(host)),
    'an empty block with nothing to inherit': {
      ...child(provider('')),
      'main.tf': 'module "apps" {\nsource = "./apps"\n}\n',
    },
  },
});

const aks = mode => `${versions({ azurerm: '3.64.0' })}${provider('', 'azurerm')}
resource "azurerm_kubernetes_cluster" "main" {
  network_profile {
${mode}
    network_policy      = "calico"
  }
}
`;
const respelled = name => `-${name} = "Overlay"\n+${name} = "overlay"\n`;
const fromVariable = aks('network_plugin_mode = var.mode');

testFixes('cluster-replacement', {
  mends: {
    '"Overlay"': aks(respelled('    network_plugin_mode')),
    '"Overlay" in the variable file of each environment': {
      'main.tf': fromVariable + variable('mode'),
      'dev.tfvars': respelled('mode'),
      'prod.tfvars': respelled('mode'),
    },
  },
  leaves: {
    'a default that a validation insists on':
      fromVariable +
      variable('mode', 'default = "Overlay"\nvalidation {\ncondition = var.mode == "Overlay"\n}'),
    'a volatile name': 'resource "aws_eks_cluster" "main" {\nname = timestamp()\n}\n',
  },
});
