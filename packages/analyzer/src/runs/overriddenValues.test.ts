import { apply, applyTo, clustersIn, job, taskfile } from './__testUtils__/namedClusters';
import type { Files } from './__testUtils__/pipelines';

const [dev, group] = ['{ name: c, value: dev }', '{ group: shop }'];
const azure = (variables: string[], script = applyTo('$(c)')) => ({
  'azure-pipelines.yml': `variables: [${variables}]\nsteps:\n- script: ${script}\n`,
});
const gitlab = (includes: string[], more = '', script = applyTo('$C')) => ({
  '.gitlab-ci.yml': `include: [${includes}]\n${more}\na:\n  script: ${script}\n`,
  'a.yml': 'variables: { C: dev }',
});
const unread = (file: string) => `{ project: acme/ci, file: ${file} }`;
const makefile = (top: string) => ({ Makefile: `${top}\napply:\n\t${applyTo('$(C)')}\n` });
const including = (entry: string, own = '') =>
  taskfile(
    `includes: { a: ${entry} }\nvars: { C: dev }\ntasks: { a: { ${own} cmd: '${applyTo('{{.C}}')}' } }`,
  );
const remote = '"https://example.com/shared.yml"';
const envrc = (line: string) => ({ 'infra/.envrc': `export TF_VAR_cluster=dev\n${line}` });
const dotenv = {
  ...taskfile(`dotenv: [.env.local, .env]\ntasks: { a: ${apply} }`),
  '.env': 'TF_VAR_cluster=dev',
};

it.each<[string, string, Files]>([
  ['a later variable group', '?', azure([dev, group])],
  ['an earlier variable group', 'dev', azure([group, dev])],
  ['a later group of secrets', 'dev', azure([dev, '{ group: shop-secrets }'])],
  ['a later group, in the environment', '?', azure([dev, group], applyTo('$C'))],
  [
    'a later group, for a template expression',
    'dev',
    azure([dev, group], applyTo('${{ variables.c }}')),
  ],
  [
    'a later group, for another argument',
    'own',
    azure([dev, group], `${applyTo('own')} -var a=$(c)`),
  ],
  [
    'a later group, for a variable file',
    '?',
    {
      ...azure([dev, group], `${apply} -var-file=$(c).tfvars`),
      'infra/dev.tfvars': 'cluster = "dev"',
    },
  ],
  [
    'a later group in a template',
    '?',
    { ...azure([dev, '{ template: v.yml }']), 'v.yml': `variables: [${group}]` },
  ],
  ['a later template that is out of reach', '?', azure([dev, '{ template: v.yml@other }'])],
  [
    "a job's group",
    '?',
    {
      'azure-pipelines.yml': `variables: { c: dev }\njobs:\n- job: a\n  variables: [${group}]\n  steps:\n  - script: ${applyTo('$(c)')}`,
    },
  ],
  ['a later include', '?', gitlab(['a.yml', unread('shop.yml')])],
  ['an earlier include', 'dev', gitlab([unread('shop.yml'), 'a.yml'])],
  ['a later linter', 'dev', gitlab(['a.yml', unread('lint.yml')])],
  [
    "an include that the pipeline's own file beats",
    'own',
    gitlab([unread('vars.yml')], 'variables: { TF_VAR_cluster: own }', apply),
  ],
  ['an include of variables, for a default', '?', gitlab([unread('vars.yml')], '', apply)],
  ['another include, for a default', 'committed', gitlab([unread('docker.yml')], '', apply)],
  ['a remote Taskfile', '?', including(remote)],
  ["a remote Taskfile, for a task's own variable", 'own', including(remote, 'vars: { C: own },')],
  ["a laptop's own Taskfile", '?', including('{ taskfile: local.yml, optional: true }')],
  [
    "a laptop's own Taskfile, in a job",
    'dev',
    { ...including('{ taskfile: local.yml, optional: true }'), ...job('task a') },
  ],
  ['local.mk', '?', makefile('C = dev\n-include local.mk')],
  ['an earlier local.mk', 'dev', makefile('-include local.mk\nC = dev')],
  ['secrets.mk', 'dev', makefile('C = dev\n-include secrets.mk')],
  [
    'local.mk, in a job',
    'dev',
    { ...makefile('C = dev\n-include local.mk'), ...job('make apply') },
  ],
  [
    'an include that make writes',
    '?',
    { ...makefile('C = dev\n-include a.mk\na.mk:\n\tlist > $@'), ...job('make apply') },
  ],
  ['.envrc.local', '?', envrc('source_env_if_exists .envrc.local')],
  ['.envrc.local behind a test', '?', envrc('[ -f .envrc.local ] && source .envrc.local')],
  ['.env.local', '?', dotenv],
  ['.env.local, in a job', 'dev', { ...dotenv, ...job('task a') }],
  ["a script's own settings", '?', { 'a.sh': `C=dev\n. ./local.env\n${applyTo('$C')}` }],
])('names the cluster with %s as %s', (_, name, files) => {
  expect(clustersIn(files)).toMatchObject({ infra: name, other: 'committed' });
});

it('says that a remote Taskfile may run Terraform', () => {
  const files = taskfile(
    'includes: { tf: "https://example.com/terraform.yml" }\ntasks: { a: { dir: infra, deps: [tf:apply] } }',
  );
  expect(clustersIn(files)).toMatchObject({
    infra: 'unverified',
    causes: expect.stringContaining('cannot be read'),
  });
});

describe('a Terragrunt unit', () => {
  const unit = {
    'infra/terragrunt.hcl':
      'feature "stage" { default = "dev" }\ninputs = { cluster = feature.stage.value }',
    'infra/prod.hcl': 'inputs = { cluster = "prod" }',
    'elsewhere.hcl': '',
  };

  it.each([
    ['--feature stage=a; terragrunt apply --feature stage=b', 'a b'],
    ['--feature other=a', 'dev'],
    ['--source ../elsewhere', '?'],
    ['--terragrunt-source=../elsewhere', '?'],
    ['--feature stage=${{ vars.STAGE }}', '?'],
    ['--feature ${{ vars.FLAG }}', '?'],
    ['--config prod.hcl; terragrunt apply', 'prod dev'],
    ['--config ../elsewhere.hcl', '?'],
    ['--config ${{ vars.FILE }}', '?'],
  ])('has with %s the cluster %s', (flags, names) => {
    expect(clustersIn({ ...unit, ...job(`cd infra; terragrunt apply ${flags}`) }).infra).toBe(
      names,
    );
  });
});

it.each(['sh', 'bash', 'zsh'])('takes the value that a .%s script passes', ending => {
  expect(clustersIn({ [`deploy.${ending}`]: applyTo('prod') }).infra).toBe('prod');
});
