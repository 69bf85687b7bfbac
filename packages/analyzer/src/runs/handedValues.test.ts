import { block } from '../__testUtils__/hosts';
import { scan } from '../__testUtils__/scan';
import type { Files } from './__testUtils__/pipelines';
import { workflow } from './__testUtils__/pipelines';

const rootNaming = (name: string) => `variable "cluster" { default = "committed" }
data "aws_eks_cluster" "a" { name = ${name} }
provider "kubernetes" { host = data.aws_eks_cluster.a.endpoint }
resource "kubernetes_namespace" "a" {}
`;
const byWorkspace = { 'infra/main.tf': rootNaming('terraform.workspace') };
const apply = 'terraform -chdir=infra apply';
const job = (script: string) => workflow(`- run: ${JSON.stringify(script)}`);
const afterAction = (step: string) => workflow(`- ${step}\n- run: ${apply}`);
const gitlab = (earlier: string, script = apply) => ({
  '.gitlab-ci.yml': `variables: { C: dev }\nearlier: { ${earlier} }\nlater:\n  script: ${script}\n`,
});
const azure = (task: string, script = apply) => ({
  'azure-pipelines.yml': `variables: { c: dev }\nsteps:\n  - ${task}\n  - script: ${script}\n`,
});
const admin = (...blocks: string[]) => ({ 'admin/main.tf': blocks.join('\n') });
const stack = block('resource "spacelift_stack" "a"', 'name = "A b"', 'project_root = "infra"');
const unit = (body: string) => ({
  'infra/terragrunt.hcl': `inputs = { cluster = "dev" }\n${body}`,
});
const hook = (command: string) =>
  unit(
    block(
      'terraform',
      block('before_hook "a"', 'commands = ["apply"]', `execute = ["sh", "-c", "${command}"]`),
    ),
  );
const makefile = { Makefile: `C = dev\napply:\n\t${apply} -var cluster=$(C)\n` };

it.each<[string, string, Files]>([
  [
    'what Python prints',
    '?',
    { 'a.py': 'print(1)', ...job(`python a.py > infra/a.auto.tfvars; ${apply}`) },
  ],
  [
    'what Python writes',
    '?',
    { 'a.py': 'open("infra/a.auto.tfvars", "w").write(a)', ...job(`python a.py; ${apply}`) },
  ],
  [
    'a folder that is copied over the root',
    'prod',
    { 'prod/terraform.tfvars': 'cluster = "prod"', ...job(`cp -r prod/. infra/; ${apply}`) },
  ],
  [
    'hcledit',
    '?',
    job(`hcledit attribute set variable.cluster.default a -f infra/main.tf -u; ${apply}`),
  ],
  ['a diff', '?', { 'a.patch': '+++ b/infra/main.tf\n', ...job(`git apply a.patch; ${apply}`) }],
  [
    "the workspace's file",
    'prod',
    { ...byWorkspace, ...job(`echo prod > infra/.terraform/environment; ${apply}`) },
  ],
  ['printf -v', 'a-prod', job(`c=dev; printf -v c a-%s prod; ${apply} -var cluster=$c`)],
  ['a reference', '?', job(`c=dev; f() { local -n r=$1; r=prod; }; f c; ${apply} -var cluster=$c`)],
  ['mapfile', '?', job(`c=dev; mapfile -t c < <(list); ${apply} -var cluster=$c`)],
  ['dotenv', '?', job(`npx dotenv -e a.env -- ${apply}`)],
  ['BASH_ENV', '?', workflow(`- run: ${apply}\n  env: { BASH_ENV: a.sh }`)],
  [
    'an action that replaces text',
    '?',
    afterAction('{ uses: acme/find-replace@v1, with: { find: committed, replace: prod } }'),
  ],
  [
    'an action that replaces other text',
    'committed',
    afterAction('{ uses: acme/find-replace@v1, with: { find: IMAGE, replace: a } }'),
  ],
  ['make -e', 'prod', { ...makefile, ...job('C=prod make -e apply') }],
  ['MAKEFLAGS', 'prod', { ...makefile, ...job('MAKEFLAGS=C=prod make apply') }],
  [
    'just --dotenv-path',
    'prod',
    {
      justfile: `apply:\n  ${apply}\n`,
      'a.env': 'TF_VAR_cluster=prod\n',
      ...job('just --dotenv-path a.env apply'),
    },
  ],
  [
    'a dotenv report of a program',
    '?',
    gitlab('script: "list > a.env", artifacts: { reports: { dotenv: a.env } }'),
  ],
  [
    'a dotenv report of a script',
    '?',
    {
      'a.sh': 'echo C=prod > a.env',
      ...gitlab(
        'script: ./a.sh, artifacts: { reports: { dotenv: a.env } }',
        `${apply} -var cluster=$C`,
      ),
    },
  ],
  [
    'edited code among artifacts',
    '?',
    gitlab('script: sed -i s/a/b/ infra/main.tf, artifacts: { paths: [infra] }'),
  ],
  [
    'other artifacts',
    'committed',
    gitlab('script: sed -i s/a/b/ app.yaml, artifacts: { paths: [infra] }'),
  ],
  [
    'a workspace among artifacts',
    '?',
    {
      ...byWorkspace,
      ...gitlab(
        'script: terraform -chdir=infra workspace select prod, artifacts: { paths: [infra/.terraform] }',
      ),
    },
  ],
  [
    'a task that copies variable files',
    '?',
    azure('{ task: CopyFiles@2, inputs: { Contents: "*.tfvars", TargetFolder: infra } }'),
  ],
  [
    "a key vault's secret",
    '?',
    azure('{ task: AzureKeyVault@2, inputs: { SecretsFilter: c } }', `${apply} -var cluster=$(c)`),
  ],
  [
    'a variable set that is declared elsewhere',
    '?',
    admin(
      block('resource "tfe_workspace" "a"', 'name = "a"', 'working_directory = "infra"'),
      block(
        'resource "tfe_workspace_variable_set" "a"',
        'workspace_id = tfe_workspace.a.id',
        'variable_set_id = "varset-1"',
      ),
    ),
  ],
  [
    'a variable of a workspace that is looked up',
    'prod',
    {
      'infra/cloud.tf': block('terraform', block('cloud', block('workspaces', 'name = "a"'))),
      ...admin(
        block('data "tfe_workspace" "a"', 'name = "a"'),
        block(
          'resource "tfe_variable" "a"',
          'workspace_id = data.tfe_workspace.a.id',
          'key = "cluster"',
          'value = "prod"',
        ),
      ),
    },
  ],
  [
    'a context that is declared elsewhere',
    '?',
    admin(
      stack,
      block(
        'resource "spacelift_context_attachment" "a"',
        'stack_id = spacelift_stack.a.id',
        'context_id = "prod"',
      ),
    ),
  ],
  [
    "a variable for a stack's slug",
    'prod',
    admin(
      stack,
      block(
        'resource "spacelift_environment_variable" "a"',
        'stack_id = "a-b"',
        'name = "TF_VAR_cluster"',
        'value = "prod"',
      ),
    ),
  ],
  [
    'a hook that selects a workspace',
    'prod',
    { ...byWorkspace, ...hook('terraform workspace select prod') },
  ],
  ['a hook that writes a variable file', '?', hook('sops -d a > terraform.tfvars')],
  [
    'TG_WORKING_DIR',
    'prod',
    { ...unit(''), ...job('TG_WORKING_DIR=infra TF_VAR_cluster=prod terragrunt apply') },
  ],
])('names the cluster after %s as %s', (_, name, files) => {
  const { runs } = scan({ 'infra/main.tf': rootNaming('var.cluster'), ...files });
  expect(runs.flatMap(({ uses }) => uses.map(use => use.cluster?.name ?? '?'))).toEqual([name]);
});

it.each([
  [`sudo ${apply}`, 'ambient'],
  [`sudo -HE ${apply}`, 'stable'],
  [`sudo KUBE_CONFIG_PATH=~/.kube/config ${apply}`, 'default-kubeconfig'],
  [`env -i PATH=/bin ${apply}`, 'ambient'],
  ['make apply', 'default-kubeconfig'],
])("judges a provider that rests on the job's environment after `%s` as %s", (script, verdict) => {
  const { providers } = scan({
    'infra/main.tf': 'provider "kubernetes" {}\nresource "kubernetes_namespace" "a" {}\n',
    Makefile: `unexport KUBE_CTX\napply:\n\t${apply}\n`,
    ...job(`export KUBE_CONFIG_PATH=~/.kube/config KUBE_CTX=prod; ${script}`),
  });
  expect(providers).toMatchObject([{ verdict }]);
});
