import { eksLookup, variable } from '../__testUtils__/terraform';
import { testFixes } from '../fixes/__testUtils__/patches';

const beta = '"client.authentication.k8s.io/v1beta1"';
const alpha = '"client.authentication.k8s.io/v1alpha1"';
const withExec = (lines, apiVersion = `    api_version = ${beta}\n`) => `
provider "kubernetes" {
  host = data.aws_eks_cluster.main.endpoint

  exec {
${apiVersion}${lines.replace(/^\n/, '')}  }
}
${eksLookup}${variable('name')}`;
const running = (command, from, to) =>
  withExec(
    `    command     = "${command}"\n-    args        = ${from}\n+    args        = ${to ?? from}\n`,
  );

testFixes('exec-shell-syntax', {
  mends: {
    'a pipe': running(
      'aws',
      '["eks", "get-token", "|", "jq", ".status.token"]',
      '["eks", "get-token"]',
    ),
    'a pipe in one argument': running('aws', '["eks", "| jq -r .status.token"]', '["eks"]'),
    'a pipe on lines of its own': withExec(`
    command     = "aws"
    args = [
      "eks", # the service
-      "|",
-      "jq", ".status.token",
    ]
`),
    'words in one argument': running(
      'aws',
      '["eks get-token --cluster-name ${var.name} --region eu-${var.name}"]',
      '["eks", "get-token", "--cluster-name", var.name, "--region", "eu-${var.name}"]',
    ),
    "words, but not a flag's value": running(
      'aws',
      '["eks get-token", "--profile", "Two Words"]',
      '["eks", "get-token", "--profile", "Two Words"]',
    ),
    'a whole line in the command': withExec(`
-    command     = "aws eks get-token | jq .status"
+    command     = "aws"
+    args        = ["eks", "get-token"]
`),
    'a command with words, beside arguments': withExec(`
-    command     = "aws eks"
-    args        = ["get-token"]
+    command     = "aws"
+    args        = ["eks", "get-token"]
`),
  },
  leaves: {
    'a substitution': running('aws', '["eks", "--cluster-name", "$(cat name)"]'),
    'quoted words': running('aws', `["eks get-token --profile 'Two Words'"]`),
    'a pipeline that builds the credential': running(
      'vault',
      '["read", "|", "jq", "{kind:ExecCredential}"]',
    ),
  },
});

testFixes('exec-api-version', {
  mends: {
    v1alpha1: withExec(
      '    command     = "aws"\n',
      `-    api_version = ${alpha} # since 2019\n+    api_version = ${beta} # since 2019\n`,
    ),
    'a version in a local': `${withExec('    command = "aws"\n', '    api_version = local.api\n')}
locals {
-  api = ${alpha}
+  api = ${beta}
}
`,
    'a file in JSON': {
      'main.tf.json': `{"provider": {"kubernetes": {
  "host": "https://k8s.example.com",
  "exec": {
-    "api_version": ${alpha},
+    "api_version": ${beta},
    "command": "aws"
  }
}}}
`,
    },
  },
  leaves: {
    'a version whose change would replace a resource': `${withExec('    command = "aws"\n', '    api_version = local.api\n')}
locals {
  api = ${alpha}
}
resource "null_resource" "login" {
  triggers = { kubeconfig = "apiVersion: \${local.api}" }
}
`,
    'a version that is put together': withExec(
      '    command = "aws"\n',
      '    api_version = join("/", ["client.authentication.k8s.io", "v1alpha1"])\n',
    ),
  },
});

testFixes('secret-on-command-line', {
  mends: {
    "kubelogin's secret": withExec(`
    command     = "kubelogin"
-    args        = ["get-token", "--client-secret", var.name, "--login", "spn"]
+    args        = ["get-token", "--login", "spn"]
+    env = {
+      AAD_SERVICE_PRINCIPAL_CLIENT_SECRET = var.name
+    }
`),
    'a secret beside other variables': withExec(`
    command     = "kubelogin"
    args = [
      "get-token",
-      "--client-secret",
-      var.name,
    ]
    env = {
-      AZURE_TENANT_ID = var.name
+      AZURE_TENANT_ID                     = var.name
+      AAD_SERVICE_PRINCIPAL_CLIENT_SECRET = var.name
    }
`),
  },
  leaves: {
    'a secret that is written there': running(
      'kubelogin',
      '["get-token", "--client-secret", "abc"]',
    ),
    'a program whose variables we do not know': running(
      'login',
      '["now", "--client-secret", var.name]',
    ),
  },
});

const aws = lines => `provider "aws" {\n${lines}\n}\n`;
const role = (more = '') => aws(`assume_role {\nrole_arn = var.name\n${more}\n}`);

testFixes('exec-identity-mismatch', {
  mends: {
    'a role': running('aws', '["eks"]', '["eks", "--role-arn", var.name]') + role(),
    'a profile':
      withExec(`
    command     = "aws"
    args        = ["eks"]
+    env = {
+      AWS_PROFILE = "prod"
+    }
`) + aws('profile = "prod"'),
  },
  leaves: {
    'a role that needs an external id': running('aws', '["eks"]') + role('external_id = var.name'),
    'another profile': running('aws', '["eks", "--profile", "dev"]') + aws('profile = "prod"'),
  },
});
