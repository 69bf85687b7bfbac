import { symlinkSync } from 'node:fs';
import { backend, onContext } from '../testing/moves';
import { rootOnContext, rootWith } from '../testing/terraform';
import { Workspace } from '../testing/workspace';

const reading = (value: string) => ({
  'shop/main.tf': `variable "env" { default = "dev" }
variable "path" { default = "" }
${rootWith(`config_path = "~/.kube/config"\nconfig_context = ${value}`)}`,
});
const fromYaml = (path: string) => `yamldecode(file(${path})).context`;
const unit = (lines: string) => ({
  'live/shop/main.tf': rootOnContext('shop'),
  'live/shop/terragrunt.hcl': 'include { path = find_in_parent_folders("root.hcl") }',
  'live/root.hcl': `locals { env = "dev" }\n${lines}`,
});
const inRepository = (name: string) => `"\${get_repo_root()}/config/${name}"`;
const data = {
  'config/dev.yaml': 'context: shop-dev\n',
  'config/dev.hcl': 'locals { context = "shop-dev" }\n',
  'config/dev.tfvars': 'context = "shop-dev"\n',
  'config/dev.txt': 'shop-dev',
  'config/dev.tfvars.json': '{ "context": "shop-dev" }',
  'config/dev.env': 'CONTEXT=shop-dev\n',
};

it.each([
  [
    'a path with a variable',
    'yaml',
    reading(fromYaml('"${path.module}/../config/${var.env}.yaml"')),
  ],
  ['a path that is formatted', 'yaml', reading(fromYaml('format("../config/%s.yaml", var.env)'))],
  [
    'a path from a variable file',
    'yaml',
    { ...reading(fromYaml('var.path')), 'shop/terraform.tfvars': 'path = "../config/dev.yaml"' },
  ],
  [
    "a unit's data file",
    'yaml',
    unit(`inputs = { context = ${fromYaml(inRepository('dev.yaml'))} }`),
  ],
  [
    "a unit's data file by a local",
    'yaml',
    unit(`inputs = { context = ${fromYaml(inRepository('${local.env}.yaml'))} }`),
  ],
  [
    'a file that a unit reads',
    'hcl',
    unit(`inputs = read_terragrunt_config(${inRepository('${local.env}.hcl')}).locals`),
  ],
  [
    "a unit's variable file",
    'tfvars',
    unit(`terraform {
  extra_arguments "values" {
    commands           = ["plan", "apply"]
    required_var_files = [${inRepository('${local.env}.tfvars')}]
  }
}`),
  ],
  ['a path that is joined', 'yaml', reading(fromYaml('join("/", ["..", "config", "dev.yaml"])'))],
  [
    'a path with a call in it',
    'yaml',
    reading(fromYaml('"../config/${lookup({ a = "dev" }, "a")}.yaml"')),
  ],
  [
    'a path in a data file',
    'yaml',
    {
      ...reading(fromYaml('yamldecode(file("paths.yaml")).path')),
      'shop/paths.yaml': 'path: ../config/dev.yaml',
    },
  ],
  [
    'a template that reads a file',
    'txt',
    {
      ...reading('templatefile("../templates/context.tftpl", {})'),
      'templates/context.tftpl': '${file("../config/dev.txt")}',
    },
  ],
  [
    'a variable file that is read as data',
    'tfvars.json',
    reading('jsondecode(file("../config/dev.tfvars.json")).context'),
  ],
  [
    'a file that a unit reads at second hand',
    'hcl',
    {
      ...unit(`inputs = read_terragrunt_config(${inRepository('all.hcl')}).locals`),
      'config/all.hcl': 'locals { context = read_terragrunt_config("dev.hcl").locals.context }',
    },
  ],
  [
    'a file that a script prints',
    'txt',
    {
      'shop/main.tf': rootOnContext('shop'),
      'apply.sh': 'terraform -chdir=shop apply -var context=$(cat config/dev.txt)',
    },
  ],
  [
    'a file that make prints',
    'txt',
    {
      'shop/main.tf': rootOnContext('shop'),
      Makefile: 'apply:\n\tterraform -chdir=shop apply -var context=$(shell cat config/dev.txt)',
    },
  ],
  [
    "a script's output",
    'env',
    {
      'shop/main.tf': rootOnContext('shop'),
      'bin/apply.sh': `#!/bin/sh
. config/dev.env
terraform -chdir=shop apply $(echo -var=context=$CONTEXT)`,
      '.gitlab-ci.yml': 'apply: { script: sh bin/apply.sh }',
    },
  ],
])('sees a move through %s', async (_, ending, files) => {
  const other = { 'other/main.tf': rootOnContext('other', 'other') };
  const workspace = new Workspace({ ...data, ...files, ...other }).committed();
  const path = `config/dev.${ending}`;
  workspace.write({ [path]: data[path].replace('shop-dev', 'shop-prod') });
  const { code, stdout } = await workspace.run('scan --base main');
  expect([code, stdout]).toEqual([1, expect.stringContaining('shop-dev -> shop-prod')]);
  expect((await workspace.report('--base main')).roots).toHaveLength(1);
  expect((await workspace.report(path)).roots).toMatchObject([
    { path: expect.stringContaining('shop') },
  ]);
});

it('judges the roots into which a named file is linked', async () => {
  const workspace = new Workspace({
    'config/dev.tfvars': data['config/dev.tfvars'],
    'shop/main.tf': rootOnContext('shop'),
  }).committed();
  symlinkSync('../config/dev.tfvars', workspace.path('shop/dev.auto.tfvars'));
  expect((await workspace.report('config/dev.tfvars')).roots).toMatchObject([{ path: 'shop' }]);
});

it('passes over a root whose own file merely has the same name', async () => {
  const { 'shop/main.tf': code } = reading(fromYaml('"${path.module}/dev.yaml"'));
  const workspace = new Workspace({
    'a/main.tf': code,
    'a/dev.yaml': 'context: a',
    'b/main.tf': code,
    'b/dev.yaml': 'context: b',
    'a/kube/config': '',
  }).committed();
  expect((await workspace.report('a/dev.yaml a/kube/config')).roots).toMatchObject([{ path: 'a' }]);
});

const stateOf = (key: string) => `data "terraform_remote_state" "${key}" {
  backend = "s3"
  config  = { bucket = "states", key = "${key}" }
}
`;
const output = 'output "context" { value = "shop-dev" }';

it.each([
  [
    "another state's plain output",
    'base/main.tf',
    {
      'base/main.tf': backend('base') + output,
      'shop/main.tf':
        stateOf('base') + onContext('data.terraform_remote_state.base.outputs.context'),
    },
  ],
  [
    'a folder that only gives outputs, and keeps its state beside them',
    'base/main.tf',
    {
      'base/main.tf': output,
      'shop/main.tf': `data "terraform_remote_state" "base" {
  backend = "local"
  config  = { path = "../base/terraform.tfstate" }
}
${onContext('data.terraform_remote_state.base.outputs.context')}`,
    },
  ],
  [
    'a root that passes an output on',
    'base/main.tf',
    {
      'base/main.tf': backend('base') + output,
      'between/main.tf': `${backend('between')}${stateOf('base')}
output "name" { value = data.terraform_remote_state.base.outputs.context }`,
      'shop/main.tf':
        stateOf('between') + onContext('data.terraform_remote_state.between.outputs.name'),
    },
  ],
  [
    'a dependency whose state is not known',
    'live/base/main.tf',
    {
      'live/base/main.tf': output,
      'live/base/terragrunt.hcl': `remote_state {
  backend = "s3"
  config  = { bucket = get_env("BUCKET"), key = "base" }
}`,
      'live/shop/main.tf': rootOnContext('shop'),
      'live/shop/terragrunt.hcl': `dependency "base" { config_path = "../base" }
inputs = { context = dependency.base.outputs.context }`,
    },
  ],
])('sees a move through %s', async (_, path, files) => {
  const other = stateOf('other') + onContext('data.terraform_remote_state.other.outputs.context');
  const workspace = new Workspace({ ...files, 'other/main.tf': other }).committed();
  workspace.write({ [path]: files[path].replace('shop-dev', 'shop-prod') });
  for (const command of ['scan --base main', `scan --base main ${path}`]) {
    const { code, stdout } = await workspace.run(command);
    expect([code, stdout]).toEqual([1, expect.stringContaining('shop-dev -> shop-prod')]);
  }
  const { runs } = await workspace.report(path);
  expect(runs.flatMap(({ uses }) => uses)).toMatchObject([{ cluster: { name: 'shop-prod' } }]);
});
