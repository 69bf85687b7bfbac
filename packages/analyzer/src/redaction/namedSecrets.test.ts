import { scan } from '../__testUtils__/scan';
import { provider, user, variable } from '../__testUtils__/terraform';

const onContext = (value: string) =>
  provider(`config_path = "~/.kube/config"\nconfig_context = ${value}`) + user;
const apply = 'terraform apply -var context=';
const step = (script: string) => ({
  '.github/workflows/a.yml': `on: push\nenv:\n  NAME: marmot\njobs:\n  a:\n    steps:\n      - run: ${JSON.stringify(script)}\n`,
});

// Each shows the word under the name `cluster`, and none may under the name `password`.
it.each<[string, Record<string, string>]>([
  [
    'a variable',
    { 'main.tf': variable('NAME_prod', 'default = "marmot"') + onContext('var.NAME_prod') },
  ],
  ['a map', { 'main.tf': `locals {\ndb = { NAME = "marmot" }\n}\n${onContext('local.db.NAME')}` }],
  [
    'a document',
    { 'main.tf': onContext('yamldecode(file("a.yaml")).NAME'), 'a.yaml': 'NAME: marmot\n' },
  ],
  [
    'an output',
    {
      'main.tf': `module "m" { source = "./m" }\n${onContext('module.m.NAME')}`,
      'm/main.tf': 'output "NAME" {\nvalue = "marmot"\n}\n',
    },
  ],
  ['an expression of a workflow', step(`${apply}\${{ env.NAME }}`)],
  ['a workspace', step('terraform workspace select $NAME; terraform apply')],
  [
    'a selected context',
    {
      ...step('kubectl config use-context $NAME; terraform apply'),
      'main.tf': provider('config_path = "~/.kube/config"') + user,
    },
  ],
  [
    'GitLab CI',
    {
      '.gitlab-ci.yml':
        'variables:\n  NAME: marmot\n  TF_VAR_context: $NAME\na:\n  script: terraform apply\n',
    },
  ],
  [
    'Azure Pipelines',
    {
      'azure-pipelines.yml': `variables:\n  - name: NAME\n    value: marmot\nsteps:\n  - script: ${apply}$(NAME)\n`,
    },
  ],
  ['a Makefile', { Makefile: `NAME = marmot\napply:\n\t${apply}$(NAME)\n` }],
  ['a script', { 'a.sh': `A=1; export NAME=marmot\nC=$NAME\n${apply}$C\n` }],
  ['a justfile', { justfile: `NAME := "marmot"\napply:\n  ${apply}{{NAME}}\n` }],
])('shows no plain word that %s calls a password', (_, files) => {
  const shows = (name: string) => {
    const named = Object.entries(files).map(([path, text]) => [
      path,
      text.replaceAll('NAME', name),
    ]);
    const main = variable('context') + onContext('var.context');
    return JSON.stringify(scan({ 'main.tf': main, ...Object.fromEntries(named) })).includes(
      'marmot',
    );
  };
  expect([shows('cluster'), shows('password')]).toEqual([true, false]);
});

it.each([
  [
    'is ephemeral',
    { 'main.tf': variable('a', 'default = "marmot"\nephemeral = true') + onContext('var.a') },
  ],
  [
    'a job masks',
    {
      'main.tf': variable('context') + onContext('var.context'),
      ...step(`echo "::add-mask::$NAME"; ${apply}$NAME`),
    },
  ],
])('shows no plain word that %s', (_, files) => {
  expect(JSON.stringify(scan(files))).not.toContain('marmot');
});
