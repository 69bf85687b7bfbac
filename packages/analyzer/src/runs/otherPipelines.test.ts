import { runsIn } from '../__testUtils__/runs';
import type { Files } from './__testUtils__/pipelines';
import { read, rootModule, workflow, workflowPath } from './__testUtils__/pipelines';

const apply = '- run: terraform -chdir=infra apply';

/** The variables of `infra` whose defaults give no name. */
function assumed(files: Files): string[] {
  const [{ run }] = runsIn({ 'infra/main.tf': rootModule, ...files }).runs;
  return ['a', 'b'].filter(name => run.input(name).isAssumed);
}

it.each<[string, Files]>([
  ['a step whose folder holds no root', workflow('- run: terraform apply -var a=prod')],
  ['an alias', workflow(`- run: alias tf=terraform; tf apply -var a=prod\n${apply}`)],
  ['mise', { 'mise.toml': '[env]\nTF_VAR_a = "prod"' }],
  ['Docker Compose', { 'compose.yml': 'services: { tf: { environment: [TF_VAR_a=prod] } }' }],
  ['a task of mise', { '.mise/tasks/up': 'tf apply -var a=prod' }],
  ['Devbox', { 'devbox.json': '{ "env": { "TF_VAR_a": "prod" } }' }],
  ['Nix', { 'flake.nix': '{ TF_VAR_a = "prod"; }' }],
  ['a Dockerfile', { Dockerfile: 'ENV TF_VAR_a=prod' }],
  ['a template of `.env`', { '.env.example': 'TF_VAR_a=prod' }],
  ['Rake', { Rakefile: 'sh "terraform apply -var a=#{stage}"' }],
  ['Digger', { 'digger.yml': 'extra_args: ["-var=a=prod"]' }],
  ['env0', { 'infra/env0.yml': 'after: [echo TF_VAR_a=prod >> $ENV0_ENV]' }],
  ['Terrateam', { '.terrateam/config.yml': 'name: TF_VAR_a' }],
  [
    'Concourse',
    { 'ci/pipeline.yml': 'params:\n  terraform_source: repo/infra\n  vars:\n    a: prod' },
  ],
  ['Terramate', { 'infra/stack.tm.hcl': 'env { TF_VAR_a = "prod" }' }],
  ["CircleCI's orb", { '.circleci/config.yml': '- terraform/apply:\n    var: c=1,a=prod' }],
  [
    "Flux's controller",
    {
      'flux/infra.yaml':
        'apiVersion: infra.contrib.fluxcd.io/v1alpha2\nspec:\n  vars:\n    - name: a\n      value: prod',
    },
  ],
  [
    'Crossplane',
    { 'workspace.yaml': 'apiVersion: tf.upbound.io/v1beta1\nvars:\n  - key: a\n    value: prod' },
  ],
  [
    'a controller with a list on one line',
    { 'tf.yaml': 'apiVersion: tf.upbound.io/v1beta1\nvars: [{ key: a, value: prod }]' },
  ],
  [
    'Ansible with a map on one line',
    { 'site.yml': '- terraform:\n    project_path: infra\n    variables: { a: prod }' },
  ],
  ['PowerShell', { 'up.ps1': 'terraform apply -var "a=$Stage"' }],
  [
    'Ansible',
    { 'site.yml': '- terraform:\n    project_path: infra\n    variables:\n      a: prod' },
  ],
])('doubts a default that %s may replace', (_, files) => {
  expect(assumed(files)).toEqual(['a']);
});

it("doubts the defaults where another tool passes a file that is not the root's own", () => {
  const Jenkinsfile = 'sh "terraform apply -var-file=$VALUES"';
  expect(assumed({ Jenkinsfile })).toEqual(['a', 'b']);
  expect(assumed({ Jenkinsfile, 'infra/prod.tfvars': 'a = "prod"' })).toEqual([]);
  expect(assumed({ Jenkinsfile: 'sh "packer build -var-file=image.json ."' })).toEqual([]);
});

it.each<[string, Files, string[]]>([
  ['a secret gives', workflow(`${apply}\n  env: { TF_CLI_ARGS: "%{{ secrets.A }}" }`), ['a', 'b']],
  [
    'a job only adds to',
    workflow('- run: TF_CLI_ARGS="$TF_CLI_ARGS -no-color" terraform -chdir=infra apply'),
    [],
  ],
])('weighs the TF_CLI_ARGS that %s', (_, files, doubted) => {
  expect(assumed(files)).toEqual(doubted);
});

it('doubts the defaults beside an encrypted variable file, unless that holds only secrets', () => {
  expect(assumed({ 'infra/terraform.tfvars.gpg': '' })).toEqual(['a', 'b']);
  expect(assumed({ 'infra/secrets.auto.tfvars.gpg': '' })).toEqual([]);
});

it.each(['summon -p vault', 'envchain prod', 'esc run prod --', 'vals exec -f env.yaml --'])(
  'doubts the defaults of a run that `%s` starts',
  launcher => {
    expect(assumed(workflow(`- run: ${launcher} terraform -chdir=infra apply`))).toEqual([
      'a',
      'b',
    ]);
  },
);

it.each<[string, Files]>([
  ['only a comment names', workflow(`# TF_VAR_a: prod\n${apply}`)],
  [
    "another root's run gets",
    {
      ...workflow(`${apply}\n- run: terraform -chdir=other apply -var a=prod`),
      'other/main.tf': rootModule,
    },
  ],
])('trusts a default that %s', (_, files) => {
  expect(assumed(files)).toEqual([]);
});

it.each<[string, Files]>([
  [
    'GitHub Actions',
    workflow(`- { uses: actions/download-artifact@v4, with: { name: tfvars } }\n${apply}`),
  ],
  [
    'GitLab CI',
    {
      '.gitlab-ci.yml': `values: { script: ./values, artifacts: { paths: [infra/ci.auto.tfvars] } }
apply: { script: terraform -chdir=infra apply }`,
    },
  ],
])('doubts the defaults where a job of %s gets a variable file from another', (_, files) => {
  expect(assumed(files)).toEqual(['a', 'b']);
});

it.each<[string, Files]>([
  ['Gitea', { '.gitea/workflows/a.yml': workflow(`${apply} -var a=prod`)[workflowPath] }],
  [
    'azure/cli',
    workflow(
      '- { uses: azure/cli@v2, with: { inlineScript: terraform -chdir=infra apply -var a=prod } }',
    ),
  ],
  [
    'the arguments of `bash -s`',
    workflow(`- run: echo 'terraform -chdir=infra apply -var a=$1' | bash -s prod`),
  ],
  [
    'a step after `python -`, whose operand is no script',
    {
      'values.sh': 'terraform -chdir=infra apply -var a=dev',
      ...workflow(`- run: echo pass | python3 - values.sh\n${apply} -var a=prod`),
    },
  ],
  [
    'Out-File',
    workflow(
      `- { shell: pwsh, run: '"TF_VAR_a=prod" | Out-File -Append -Encoding utf8 $env:GITHUB_ENV' }\n${apply}`,
    ),
  ],
  [
    'a Windows runner',
    {
      [workflowPath]: workflow(
        '- run: |\n    $env:TF_VAR_a = "prod"\n    cd .\\infra\n    terraform.exe apply',
      )[workflowPath].replace('ubuntu', 'windows'),
    },
  ],
  [
    'paths with backslashes',
    {
      'infra/env/prod.tfvars': 'a = "prod"',
      'azure-pipelines.yml': String.raw`steps:
  - task: TerraformTaskV4@4
    inputs:
      command: plan
      workingDirectory: $(Build.SourcesDirectory)\infra
      commandOptions: -var-file="env\prod.tfvars"`,
    },
  ],
  [
    "Azure's CopyFiles",
    {
      'prod/terraform.tfvars': 'a = "prod"',
      'azure-pipelines.yml': `steps:
  - task: CopyFiles@2
    inputs: { SourceFolder: prod, Contents: terraform.tfvars, TargetFolder: infra }
  - script: terraform -chdir=infra apply`,
    },
  ],
])('follows a value through %s', (_, files) => {
  expect(read(files).lines).toEqual(['infra a=prod']);
});
