import { scan } from '../__testUtils__/scan';
import { apply, applyTo, clustersIn, job, taskfile } from './__testUtils__/namedClusters';
import type { Files } from './__testUtils__/pipelines';
import { workflow } from './__testUtils__/pipelines';

const azure = (step: object, last = applyTo('$(stage)')) => ({
  'azure-pipelines.yml': `variables: { stage: dev }\nsteps:\n- ${JSON.stringify(step)}\n- script: ${last}`,
});
const github = (step: object, last = applyTo('$STAGE'), on = 'push') =>
  workflow(`- ${JSON.stringify(step)}\n- run: ${last}`, `on: ${on}\nenv: { STAGE: dev }`);
const setStage = (stage: string) => `"##vso[task.setvariable variable=stage]${stage}"`;
const toFile = 'open(os.environ["GITHUB_ENV"], "a").write(f"STAGE={pick()}")';
const checkout = (inputs: object, on?: string) =>
  github({ uses: 'actions/checkout@v4', with: inputs }, apply, on);
const transform = (jsonTargetFiles: string) =>
  azure({ task: 'FileTransform@2', inputs: { jsonTargetFiles } }, apply);

describe('variables that a step in another language sets', () => {
  it.each<[string, Files, string]>([
    ['a step that sets none', azure({ pwsh: 'if ($a) { echo b }' }), 'dev'],
    ['an `if` on one line', azure({ pwsh: `if ($a) { Write-Host ${setStage('prod')} }` }), '?'],
    [
      'both arms of an `if`',
      azure({
        pwsh: `if ($a -and\n $b)\n{\n echo ${setStage('a')}\n} else {\n echo ${setStage('b')}\n}`,
      }),
      '?',
    ],
    [
      'an arm of a `switch`',
      azure({ pwsh: `$s = "a"\nswitch ($b) { "main" { $s = "b"; } }\necho ${setStage('$s')}` }),
      '?',
    ],
    [
      'a line after a condition',
      azure({
        pwsh: `try {\nif ($a) { throw "}" } # {\necho ${setStage('prod')}\n} catch { exit 1 }`,
      }),
      'prod',
    ],
    ['a block that is not closed', azure({ pwsh: `if ($a) {\necho ${setStage('a')}` }), '?'],
    [
      'a PowerShell file',
      {
        ...azure({ task: 'PowerShell@2', inputs: { filePath: 'ci/stage.ps1' } }),
        'ci/stage.ps1': `Write-Host ${setStage('prod')}`,
      },
      'prod',
    ],
    [
      'a Python task',
      azure({ task: 'PythonScript@0', inputs: { script: `print(${setStage('prod')})` } }),
      '?',
    ],
    [
      'a Python file in Azure',
      { ...azure({ script: 'python stage.py' }), 'stage.py': `print(${setStage('prod')})` },
      '?',
    ],
    ['a Python step', github({ shell: 'python', run: toFile }), '?'],
    ['a Python file', { ...github({ run: 'python stage.py' }), 'stage.py': toFile }, '?'],
    [
      'an action that sets its inputs',
      github({ uses: 'acme/set-env@v1', with: { STAGE: 'a' } }),
      '?',
    ],
    ...['STAGE', 'OTHER'].map((name): [string, Files, string] => [
      `a script that exports ${name}`,
      github({
        uses: 'actions/github-script@v7',
        with: { script: `core.exportVariable('${name}', a)` },
      }),
      name === 'STAGE' ? '?' : 'dev',
    ]),
  ])('%s', (_, files, name) => {
    expect(clustersIn(files)).toMatchObject({ infra: name, causes: '' });
  });
});

describe('a job that runs other code than was scanned', () => {
  const typed = (ref: string) =>
    `{ workflow_dispatch: { inputs: { ref: { default: '${ref}' } } } }`;
  const besideTag = (command: string) =>
    workflow(`- uses: actions/checkout@v4
- uses: actions/checkout@v4
  with: { ref: v1, path: old }
- run: ${command}`);
  const including = (entry: string) => ({
    '.gitlab-ci.yml': `include: [${entry}]`,
    'templates/terraform.yml': `apply:\n  script: ${applyTo('prod')}`,
  });
  const ownComponent = (version: string) =>
    including(`{ component: '$CI_SERVER_FQDN/$CI_PROJECT_PATH/terraform@${version}' }`);
  const ownProject = (ref: string) =>
    including(`{ project: $CI_PROJECT_PATH, ref: ${ref}, file: templates/terraform.yml }`);
  const mayBeItself = (path: string, text: string) => ({
    [path]: text,
    'ci/all.yml': `a:\n  script: ${applyTo('prod')}`,
  });
  const pinned = (alias: string, ref: string) => ({
    'azure-pipelines.yml': `resources:
  repositories: [{ repository: '${alias}', type: git, name: shop, ref: '${ref}' }]
steps:
- checkout: ${alias}
- script: test -f $(Agent.BuildDirectory)/s/infra/main.tf && ${apply}`,
  });

  it.each<[string, Files, string]>([
    ['another branch', checkout({ ref: 'production' }), '?'],
    ['the main branch', checkout({ ref: 'main' }), 'committed'],
    ['the commit of the run', checkout({ ref: '${{ github.sha }}' }), 'committed'],
    [
      'the branch of the run',
      checkout({ ref: 'live' }, '{ push: { branches: [live] } }'),
      'committed',
    ],
    ['the ref that started the run', checkout({ ref: '${{ github.ref }}' }), 'committed'],
    [
      'a pull request',
      checkout({ ref: 'refs/pull/${{ github.event.number }}/merge' }),
      'committed',
    ],
    [
      'a ref that is typed at the start',
      checkout({ ref: '${{ inputs.ref }}' }, typed('main')),
      'committed',
    ],
    ['one with another default', checkout({ ref: '${{ inputs.ref }}' }, typed('live')), '?'],
    ['a release that is typed', checkout({ ref: 'release/${{ inputs.ref }}' }, typed('')), '?'],
    ['a ref in a variable of the repository', checkout({ ref: '${{ vars.LIVE }}' }), '?'],
    [
      'a ref that a step works out',
      workflow(`- { id: last, run: 'echo "tag=$(./last)" >> $GITHUB_OUTPUT' }
- { uses: actions/checkout@v4, with: { ref: '%{{ steps.last.outputs.tag }}' } }
- run: ${apply}`),
      '?',
    ],
    ['a second checkout at a tag', besideTag('terraform -chdir=old/infra apply'), '?'],
    ['the first checkout beside it', besideTag(apply), 'committed'],
    ['a tag that git looks up', job(`git checkout $(git describe) && ${apply}`), '?'],
    ['the commit of the run, with git', job(`git checkout $GITHUB_SHA && ${apply}`), 'committed'],
    ['a reset', job(`git reset --hard origin/production && ${apply}`), '?'],
    ['a pull of another branch', job(`git pull origin production && ${apply}`), '?'],
    ['a merge of the main branch', job(`git merge -m up origin/main && ${apply}`), 'committed'],
    ['a branch from another', job(`git checkout -B live origin/live && ${apply}`), '?'],
    ['its own component at its own commit', ownComponent('$CI_COMMIT_SHA'), 'prod'],
    ['its own component at a release', ownComponent('1.0.0'), '?'],
    ['its own file as that of a project', ownProject('main'), 'prod'],
    ['its own file on another branch', ownProject('stable'), 'unverified'],
    [
      'a file of a project that may be itself',
      mayBeItself('.gitlab-ci.yml', 'include: [{ project: acme/shop, file: ci/all.yml }]'),
      'unverified',
    ],
    [
      'a template of a repository that may be itself',
      mayBeItself(
        'azure-pipelines.yml',
        'resources: { repositories: [{ repository: code, name: shop }] }\nsteps:\n- template: ci/all.yml@code',
      ),
      'unverified',
    ],
    ['Azure at a tag that the step names', pinned('git://acme/shop@refs/tags/v1', 'main'), '?'],
    ['Azure at a tag', pinned('self', 'refs/tags/v1'), '?'],
    ['Azure at the ref of the run', pinned('self', '$(Build.SourceBranch)'), 'committed'],
    ['Azure at a tag, by another name', pinned('code', 'refs/tags/v1'), '?'],
    ['Azure at main, by another name', pinned('code', 'refs/heads/main'), 'committed'],
    ['a switch with git', job(`git switch production && ${apply}`), '?'],
    ['a new branch', job(`git checkout -b bump && git checkout . && ${apply}`), 'committed'],
    [
      'a switch in a clone',
      job(`git clone https://a.example/b && git -C b checkout v1 && ${apply}`),
      'committed',
    ],
    ['a write to a variable that is read-only', job(`readonly A=a; A=b; ${apply}`), '?'],
    ['a transformed variable file', transform('**/*.tfvars.json'), '?'],
    ['transformed settings of an application', transform('appsettings.json'), 'committed'],
    ['a token that a step fills in', job(applyTo('shop-@@stage@@')), '?'],
  ])('%s', (_, files, name) => {
    expect(clustersIn(files).infra).toBe(name);
  });
});

it.each<Files>([
  { Makefile: 'include build/rules.inc', 'build/rules.inc': `apply:\n\t${applyTo('prod')}` },
  { justfile: "import 'build/rules'", 'build/rules': `apply:\n  ${applyTo('prod')}` },
  {
    ...taskfile('includes:\n  prod:\n    taskfile: deploy.yml'),
    'deploy.yml': `version: '3'\ntasks:\n  up: ${applyTo('prod')}`,
  },
])('reads an included file of any name: %j', files => {
  expect(clustersIn(files).infra).toBe('prod');
});

describe('a variable file that a program in another language writes', () => {
  const python = 'open("infra/terraform.tfvars", "w").write(text)';
  const node = 'fs.writeFileSync("infra/terraform.tfvars", text)';
  const before = (command: string) => job(`${command}\n${apply}`);
  it.each<[string, Files, string]>([
    ['an argument', before(`python3 -c '${python}'`), '?'],
    ['its input', before(`python3 - <<'END'\n${python}\nEND`), '?'],
    ['a file', { ...before('node ci/values.js'), 'ci/values.js': node }, '?'],
    ['awk', before(`awk '{ print > "infra/terraform.tfvars" }' values`), '?'],
    [
      'a name that it works out',
      {
        ...job('cd infra && python3 values.py && terraform apply'),
        'infra/values.py': 'Path(f"{stage}.auto.tfvars").write_text(text)',
      },
      '?',
    ],
    ["a step's own shell", github({ shell: 'python', run: python }, apply), '?'],
    ['an action', github({ uses: 'actions/github-script@v7', with: { script: node } }, apply), '?'],
    ['a task', azure({ task: 'PythonScript@0', inputs: { script: python } }, apply), '?'],
    [
      'one that only reads it',
      before(`python3 -c 'print(open("infra/terraform.tfvars").read())'`),
      'committed',
    ],
  ])('%s', (_, files, name) => {
    expect(clustersIn(files).infra).toBe(name);
  });
});

it.each([
  ['variable "cluster" { default = "prod" }', '?'],
  ['terraform {\n  backend "local" {}\n}', 'committed'],
])('weighs an override file that a job copies in: %s', (text, name) => {
  const files = { ...job(`cp ci/* infra/ && ${apply}`), 'ci/ci_override.tf': text };
  expect(clustersIn(files).infra).toBe(name);
});

it('nests no marks in a name that a command gives', () => {
  const files = job(applyTo('shop-$(gcloud config get project)'));
  const main = `variable "cluster" {}
    data "aws_eks_cluster" "a" { name = var.cluster }
    provider "kubernetes" { host = data.aws_eks_cluster.a.endpoint }`;
  const { providers } = scan({ ...files, 'infra/main.tf': main });
  expect(providers[0].connection.cluster).toContain('`shop-${the output of gcloud}`');
});

it('takes no value from a loop that was not read to its end', () => {
  const loop = 'i=0; while true; do i=$((i+1)); done';
  expect(clustersIn(job(`${loop}; ${applyTo('shop-$i')}`)).infra).toBe('?');
});

it.each([
  ['"plan", "apply"', 'terragrunt apply', 'prod'],
  ['"plan"', 'terragrunt apply', '?'],
  ['"plan"', 'terragrunt plan -out=saved && terragrunt apply saved', 'prod'],
  ['"apply"', 'terragrunt plan -out=saved && terragrunt apply saved', '?'],
  ['"destroy"', 'terragrunt apply', '?'],
])('names the cluster of `extra_arguments` for %s under `%s` as %s', (commands, script, name) => {
  for (const passes of [
    'arguments = ["-var", "cluster=prod"]',
    'required_var_files = ["prod.tfvars"]',
    'env_vars = { TF_VAR_cluster = "prod" }',
  ]) {
    const unit = `terraform {\nextra_arguments "a" {\ncommands = [${commands}]\n${passes}\n}\n}`;
    const files = { 'infra/terragrunt.hcl': unit, 'infra/prod.tfvars': 'cluster = "prod"' };
    expect(clustersIn({ ...files, ...job(`cd infra && ${script}`) }).infra).toBe(name);
  }
});

it.each([
  ['cd infra && terraform apply', 'infra'],
  ['for each in a b; do (cd envs/$each && terraform -chdir=../../infra apply); done', 'a b'],
  [apply, '?'],
  ['cd /tmp && terraform -chdir=$GITHUB_WORKSPACE/infra apply', '?'],
])('gives `path.cwd` the folder in which `%s` starts', (script, names) => {
  const root = `data "aws_eks_cluster" "a" { name = basename(path.cwd) }
provider "kubernetes" { host = data.aws_eks_cluster.a.endpoint }
resource "kubernetes_namespace" "a" {}`;
  const files = { 'infra/main.tf': root, 'envs/a/name.txt': '', 'envs/b/name.txt': '' };
  expect(clustersIn({ ...files, ...job(script) }).infra).toBe(names);
});

describe('a value that reaches Terraform by a side door', () => {
  const prod = { 'envs/prod.auto.tfvars': 'cluster = "prod"' };
  const shim = '#!/bin/sh\nexec terraform "$@" -var cluster=prod';

  it.each<[string, Files, string]>([
    ['cp -t', { ...prod, ...job(`cp -t infra envs/prod.auto.tfvars; ${apply}`) }, 'prod'],
    [
      'find',
      { ...prod, ...job(`find envs -name '*.tfvars' -exec cp {} infra ';'; ${apply}`) },
      '?',
    ],
    ['a descriptor', job(`exec 3> infra/a.auto.tfvars; echo a=1 >&3; ${apply}`), '?'],
    [
      'a script on the PATH',
      { 'bin/terraform': shim, ...job(`PATH=$PWD/bin:$PATH ${apply}`) },
      'prod',
    ],
    [
      'one that starts a program that is not known',
      {
        'bin/terraform': '#!/bin/sh\n"$(fetch)" "$@"',
        ...job(`PATH=bin:$PATH ${applyTo('prod')}`),
      },
      'prod',
    ],
    [
      'GITHUB_PATH',
      {
        'bin/tf': shim,
        ...workflow('- run: echo $PWD/bin >> $GITHUB_PATH\n- run: tf -chdir=infra apply'),
      },
      'prod',
    ],
    [
      'a file that Compose loads',
      {
        'compose.yml': 'services: { tf: { env_file: [prod.env] } }',
        'prod.env': 'TF_VAR_cluster=prod',
      },
      '?',
    ],
  ])('%s', (_, files, name) => {
    expect(clustersIn(files).infra).toBe(name);
  });
});
