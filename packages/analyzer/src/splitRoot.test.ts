import {
  eks,
  exec,
  fromEks,
  object,
  provider,
  user,
  variable,
  versions,
} from './__testUtils__/terraform';
import { findingsOf } from './__testUtils__/scan';
import { inInfra, split } from './split/__testUtils__/split';
import { snapshotOf } from './snapshot';
import { splitRoot } from './splitRoot';

const plain = eks + fromEks + user;
const backend = body => `terraform {\n  ${body}\n}\n`;
const fromModule = `module "eks" {\nsource = "terraform-aws-modules/eks/aws"\nversion = "~> 19.0"\nMORE\n}\n${provider('host = module.eks.cluster_endpoint')}${user}`;

it('moves blocks with their comments and what they need, and hands their objects over', async () => {
  const { texts, moved } = await split({
    'main.tf': `variable "team" {}
variable "size" {}

locals {
  name = "plover"

  # Whose it is.
  labels = { team = var.team }
}

resource "aws_eks_cluster" "main" {
  name = local.name
  tags = { size = var.size }
}

provider "kubernetes" {
  host = aws_eks_cluster.main.endpoint
}

/* Where the
   shop runs. */
resource "kubernetes_namespace_v1" "apps" {
  metadata {
    name   = "apps"
    labels = local.labels
  }

  depends_on = [aws_eks_cluster.main]
} # Keep it.

output "namespace" {
  value = kubernetes_namespace_v1.apps.id
}
`,
    'terraform.tfvars': '# The owners.\nteam = "shop"\nsize = 3\n',
  });
  expect(moved).toEqual(['kubernetes_namespace_v1.apps']);
  expect(texts['infra/main.tf']).toBe(`variable "team" {}
variable "size" {}

locals {
  name = "plover"
}

resource "aws_eks_cluster" "main" {
  name = local.name
  tags = { size = var.size }
}
`);
  expect(texts['apps/main.tf']).toBe(`variable "team" {}

locals {
  name = "plover"

  # Whose it is.
  labels = { team = var.team }
}

provider "kubernetes" {
  host = data.aws_eks_cluster.main.endpoint
}

/* Where the
   shop runs. */
resource "kubernetes_namespace_v1" "apps" {
  metadata {
    name   = "apps"
    labels = local.labels
  }
} # Keep it.

output "namespace" {
  value = kubernetes_namespace_v1.apps.id
}
`);
  expect(texts['apps/terraform.tfvars']).toBe('# The owners.\nteam = "shop"\n');
  expect(texts['apps/cluster.tf']).toContain(
    'data "aws_eks_cluster" "main" {\n  name = local.name\n}',
  );
  expect(texts['apps/imports.tf']).toContain('to = kubernetes_namespace_v1.apps\n  id = "apps"');
  expect(texts['infra/removed.tf']).toContain('destroy = false');
});

it('keeps the byte order mark and line ends, and deletes a file that is left empty', async () => {
  const windows = text => `\ufeff${text.replaceAll('\n', '\r\n')}`;
  const { texts } = await split({
    'main.tf': windows(eks + fromEks),
    'apps.tf': windows(`# The apps.\n\n${user}`),
  });
  expect(texts['infra/main.tf']).toBe(windows(eks));
  expect(texts).toHaveProperty(['infra/apps.tf'], undefined);
  expect(texts['apps/apps.tf']).toBe(windows(`# The apps.\n\n${user}`).slice(1));
});

it('copies the variables that it needs from a JSON file', async () => {
  const { texts } = await split({
    'main.tf': eks + fromEks + object('resource "kubernetes_namespace_v1" "a"', 'var.a'),
    'variables.tf.json': '{"variable": {"a": {"default": "shop"}, "b": {}}}',
    'samples/broken.tfvars.json': '{"a": <yours>}',
  });
  expect(JSON.parse(texts['apps/variables.tf.json']!)).toEqual({
    variable: { a: { default: 'shop' } },
  });
  expect(Object.keys(texts)).not.toContain('infra/variables.tf.json');
});

it('keeps the comments in a `depends_on` that it shortens', async () => {
  const waits = (more: string) =>
    `depends_on = [\n${more}  # First.\n  kubernetes_namespace_v1.apps, # Ours.\n]`;
  const secret = object(
    'resource "kubernetes_secret_v1" "a"',
    '"a"',
    '',
    waits('  aws_eks_cluster.main,\n'),
  );
  expect((await split(plain + secret)).texts['apps/main.tf']).toContain(waits(''));
});

describe('the backend', () => {
  const crossing = fromModule.replace('MORE', '');
  it.each([
    [
      'backend "s3" {\nbucket = "b"\nkey = "prod/eks.tfstate"\n}',
      'key = "prod/eks-apps.tfstate"',
      'config = { bucket = "b" key = "prod/eks.tfstate" }',
    ],
    ['backend "gcs" {\nbucket = "b"\n}', 'prefix = "apps"', 'config = { bucket = "b" }'],
    [
      'backend "azurerm" {\nkey = "aks"\n}',
      'key = "aks-apps"',
      'config = merge({ key = "aks" }, var.cluster_state)',
    ],
    ['backend "s3" {}', 'key = "apps.tfstate"', 'config = var.cluster_state'],
    [
      'cloud {\norganization = "o"\nworkspaces {\nname = "eks"\n}\n}',
      'name = "eks-apps"',
      'workspaces = { name = "eks" }',
    ],
    ['required_version = ">= 1.7"', 'required_version', 'path = "../infra/terraform.tfstate"'],
  ])(
    '%j gives the new root a state of its own, and a way to the old one',
    async (written, own, old) => {
      const { squeezed } = await split(backend(written) + crossing);
      expect(squeezed('apps/main.tf')).toContain(own);
      expect(squeezed('apps/cluster.tf')).toContain(old);
      expect(squeezed('infra/outputs_for_apps.tf')).toContain(
        'value = module.eks.cluster_endpoint',
      );
    },
  );

  it('changes the key in a file of settings, and warns against the old one', async () => {
    const { texts, steps } = await split({
      'main.tf': backend('backend "s3" {}') + plain,
      'env/backend.tfvars': 'bucket = "b"\nkey = "eks"\n',
      'env/prod.hcl': 'key = "prod"\n',
    });
    expect(texts['apps/env/prod.hcl']).toBe('key = "prod-apps"\n');
    expect(texts['apps/env/backend.tfvars']).toBe('bucket = "b"\nkey = "eks-apps"\n');
    expect(steps.join()).toContain('Never give `apps` the old `key`');
  });
});

describe('what crosses over', () => {
  const reads = (blocks, value) =>
    plain +
    blocks +
    object('resource "kubernetes_secret_v1" "a"', '"a"', '', `data = { a = ${value} }`);
  it.each([
    [
      'a secret',
      'resource "random_password" "a" {}\n',
      'random_password.a.result',
      'sensitive(data.terraform_remote_state.cluster.outputs.random_password_a_result)',
      'value = random_password.a.result',
    ],
    [
      'the secret of an instance',
      'resource "random_password" "a" {\ncount = 2\n}\n',
      'random_password.a[1].result',
      'sensitive(data.terraform_remote_state.cluster.outputs.random_password_a[1].result)',
      '{ result = instance.result }',
    ],
    [
      'instances',
      'resource "aws_sqs_queue" "a" {\ncount = 2\n}\n',
      'aws_sqs_queue.a[1].url',
      'outputs.aws_sqs_queue_a[1].url',
      '[for instance in aws_sqs_queue.a : { url = instance.url }]',
    ],
  ])('%s', async (_, blocks, value, read, output) => {
    const { squeezed } = await split(reads(blocks, value));
    expect(squeezed('apps/main.tf')).toContain(read);
    expect(squeezed('infra/outputs_for_apps.tf')).toContain(output);
  });

  it.each([
    ['value = aws_sqs_queue.a.url\nsensitive = true', 'sensitive(OUTPUT)'],
    ['value = null', 'try(OUTPUT, null)'],
    ['value = aws_sqs_queue.a.url', 'OUTPUT'],
  ])("keeps what the state drops of a module's output with %j", async (body, read) => {
    const { texts } = await split({
      'main.tf': reads('module "db" {\nsource = "./db"\n}\n', 'module.db.url'),
      'db/main.tf': `resource "aws_sqs_queue" "a" {}\noutput "url" {\n${body}\n}\n`,
    });
    const output = 'data.terraform_remote_state.cluster.outputs.db_url';
    expect(texts['apps/main.tf']).toContain(`{ a = ${read.replace('OUTPUT', output)} }`);
  });

  it('is never a token, which is read anew', async () => {
    const token = 'data "aws_eks_cluster_auth" "a" {\nname = aws_eks_cluster.main.name\n}\n';
    const { texts } = await split(
      `provider "aws" {\nregion = "eu-west-1"\n}\n${eks}${token}${provider('host = aws_eks_cluster.main.endpoint\ntoken = data.aws_eks_cluster_auth.a.token')}${user}`,
    );
    expect(texts['apps/main.tf']).toMatch(
      /provider "aws"[^]*name = data.aws_eks_cluster.main.name/,
    );
    expect(texts['infra/main.tf']).not.toContain('aws_eks_cluster_auth');
  });

  describe("is never a module's token", () => {
    const output = (name: string, value: string) => `output "${name}" {\nvalue = ${value}\n}\n`;
    const withOutputs = (more: string) => ({
      'main.tf': `provider "aws" {\nregion = "eu-west-1"\n}\nmodule "eks" {\nsource = "./eks"\n}\n${provider('host = module.eks.host\ntoken = module.eks.token')}${user}`,
      'eks/main.tf': `${eks}data "aws_eks_cluster_auth" "a" {\nname = aws_eks_cluster.main.name\n}\n${output('host', 'aws_eks_cluster.main.endpoint')}${output('token', 'data.aws_eks_cluster_auth.a.token')}${more}`,
    });

    it('which is read anew', async () => {
      const { texts, squeezed } = await split(
        withOutputs(output('name', 'aws_eks_cluster.main.name')),
      );
      expect(texts['apps/main.tf']).toMatch(
        /provider "aws"[^]*token = data.aws_eks_cluster_auth.eks.token/,
      );
      expect(squeezed('apps/cluster.tf')).toContain(
        'data "aws_eks_cluster_auth" "eks" { name = data.terraform_remote_state.cluster.outputs.eks_name }',
      );
      expect(texts['infra/outputs_for_apps.tf']).not.toContain('token');
    });

    it('where no output names its cluster', async () => {
      await expect(split(withOutputs(''))).rejects.toThrow('would expire in the state');
    });
  });
});

describe('the handover', () => {
  const named = name => eks + fromEks + object('resource "kubernetes_namespace_v1" "apps"', name);

  const release = (more: string) =>
    `${provider('kubernetes = { host = aws_eks_cluster.main.endpoint }', 'helm')}resource "helm_release" "a" {\nname = "a"\nchart = "a"\n${more}\n}\n`;

  it('imports a release that nothing watches', async () => {
    const { texts } = await split(plain + release(''));
    expect(texts['apps/imports.tf']).toContain('id = "default/a"');
  });

  it('imports by a variable that the runner gives', async () => {
    const { texts } = await split(variable('team') + named('"apps-${var.team}"'));
    expect(texts['apps/imports.tf']).toContain('id = "apps-${var.team}"');
  });

  it('tells environments apart by a variable, which the new root then gets', async () => {
    const { texts } = await split({
      'main.tf': variable('stage') + variable('space') + named('var.space'),
      'dev.tfvars': 'stage = "dev"\nspace = "a"\n',
      'prod.tfvars': 'stage = "prod"\nspace = "b"\n',
    });
    expect(texts['apps/imports.tf']).toContain(
      '{ "dev" = "a", "prod" = "b" } : key => id if key == tostring(var.stage)',
    );
    expect(texts['apps/prod.tfvars']).toContain('stage = "prod"');
  });

  it.each([
    ['a name that is computed', named('aws_eks_cluster.main.id'), 'kubernetes_namespace_v1.apps'],
    [
      'instances that the runner decides',
      `${variable('n')}${plain}${object('resource "kubernetes_secret_v1" "a"', '"a"', '', 'count = var.n')}`,
      'kubernetes_secret_v1.a',
    ],
    [
      'a name that is sensitive',
      variable('a', 'default = "marmot"\nsensitive = true') + named('var.a'),
      'kubernetes_namespace_v1.apps',
    ],
    [
      'a key that may hold a secret',
      plain +
        object(
          'resource "kubernetes_secret_v1" "a"',
          '"a"',
          '',
          'for_each = toset(["bob:marmot"])',
        ),
      'kubernetes_secret_v1.a',
    ],
    [
      'a type with no import',
      plain + object('resource "kubernetes_labels" "a"', '"a"'),
      'kubernetes_labels.a',
    ],
    [
      'what the update after an import would replace',
      plain + object('resource "kubernetes_secret_v1" "a"', '"a"', '', 'immutable = true'),
      'kubernetes_secret_v1.a',
    ],
    [
      'a release whose values an import would lose',
      plain + release('lifecycle {\nignore_changes = [values]\n}'),
      'helm_release.a',
    ],
    [
      'a release whose upgrade would replace another object',
      plain +
        release('') +
        object(
          'resource "kubernetes_secret_v1" "a"',
          '"a"',
          '',
          'lifecycle {\nreplace_triggered_by = [helm_release.a]\n}',
        ),
      'helm_release.a',
    ],
    [
      'a release whose upgrade would make a value unknown',
      `${plain}${release('')}output "a" {\nvalue = helm_release.a.metadata\n}\n`,
      'helm_release.a',
    ],
    [
      'a module that was not read',
      `${plain}module "addons" {\nsource = "acme/addons/aws"\n}\n`,
      'module.addons',
    ],
    [
      'what depends on an object',
      `${plain}resource "aws_route53_record" "a" {\nname = kubernetes_namespace_v1.apps.id\n}\n`,
      'aws_route53_record.a',
    ],
  ])(
    'moves %s by a command, and has the old root destroy nothing without it',
    async (_, files, address) => {
      const { texts } = await split(files);
      expect(texts['apps/move-state.sh'].match(/(?<=^ {2}move ').*(?=')/gm)).toEqual([address]);
      expect(texts['infra/removed.tf']).toContain(`from = ${address}`);
    },
  );

  it.each([
    ['OpenTofu', { 'main.tofu': plain }],
    ['Terraform 1.7', versions({ terraform: '~> 1.7.0' }) + plain],
  ])('leaves %s its provider, with which it reads what it forgets', async (_, files) => {
    const { texts } = await split(files);
    expect(texts['infra/removed.tf']).toContain(fromEks);
  });

  it('keeps a local that an import of the old root reads', async () => {
    const { texts } = await split(
      `locals {\nname = "a"\n}\nimport {\nto = aws_eks_cluster.main\nid = local.name\n}\n${named('local.name')}`,
    );
    expect(texts['infra/main.tf']).toContain('locals {');
  });

  it('moves a check with the data source in it', async () => {
    const check = `check "up" {\n${object('data "kubernetes_service_v1" "a"', '"a"')}}\n`;
    const { texts } = await split(plain + check);
    expect(texts['apps/main.tf']).toContain(check);
  });

  it('uses commands alone before Terraform 1.7', async () => {
    const { texts, steps } = await split(versions({ terraform: '~> 1.5.0' }) + plain);
    expect(Object.keys(texts).filter(path => /removed|imports|\.sh/.test(path))).toEqual([
      'apps/move-state.sh',
    ]);
    expect(steps.join()).toContain('An apply before it would destroy them');
  });
});

it('names the pipeline that must run the new root', async () => {
  const workflow =
    'on: push\njobs:\n  a:\n    runs-on: ubuntu-latest\n    steps:\n      - run: terraform -chdir=infra apply\n';
  const { steps } = await splitRoot(
    snapshotOf({ ...inInfra(plain), '.github/workflows/a.yml': workflow }),
    'infra',
    'apps',
  );
  expect(steps.at(-1)).toContain(
    'Make `.github/workflows/a.yml:6` (GitHub Actions) run `apps` too',
  );
});

it('has the workspaces created in the new root, where there are any', async () => {
  const { steps } = await split({
    'main.tf': plain,
    '.kube-provider-audit.yaml': 'workspaces: [dev, prod]\n',
  });
  expect(steps[2]).toContain('In `apps`, first create `dev` and `prod`');
  expect(steps.at(-1)).toContain('the same variables and workspace');
  expect((await split(plain)).steps.join()).not.toContain('workspace');
});

it('shows no secret in a diff', async () => {
  const secret = object(
    'resource "kubernetes_secret_v1" "a"',
    '"a"',
    '',
    'data = { a = "Wint3rmarmot" }',
  );
  const { files, texts } = await split(plain + secret);
  expect(texts['apps/main.tf']).toContain('Wint3rmarmot');
  expect(files.map(({ diff }) => diff).join()).not.toContain('Wint3rmarmot');
});

it.each([
  [
    'a local that reaches a secret',
    'locals {\n  a = local.b\n  b = "Wint3rmarmot"\n}\n',
    'resource "kubernetes_secret_v1" "a"',
    'data = { a = local.a }',
  ],
  [
    'a sensitive variable',
    'variable "a" {\n  default = "Wint3rmarmot"\n  sensitive = true\n}\n',
    'resource "kubernetes_config_map_v1" "a"',
    'data = { a = var.a }',
  ],
  [
    'a value beside its name',
    '',
    'resource "kubernetes_pod_v1" "a"',
    'env {\n name = "DB_PASSWORD"\n value = "Wint3rmarmot"\n }',
  ],
  [
    'a document',
    '',
    'resource "kubernetes_config_map_v1" "a"',
    'data = { a = <<X\npassword:\n  Wint3rmarmot\nX\n}',
  ],
  [
    'a value that nothing ties to a secret',
    '',
    'resource "kubernetes_config_map_v1" "a"',
    'data = { db = "Wint3rmarmot" }',
  ],
  ['a comment', '', 'resource "kubernetes_config_map_v1" "a"', '# old token: Wint3rmarmot'],
])('masks %s in the diff', async (_, declared, header, body) => {
  const { files } = await split(plain + declared + object(header, '"a"', '', body));
  const { diff, isMasked } = files.find(({ path }) => path === 'apps/main.tf')!;
  expect([isMasked, diff.includes('Wint3rmarmot')]).toEqual([true, false]);
});

it.each(
  [
    [
      'nodes that depend on an object',
      `${plain}resource "aws_eks_node_group" "a" {\ndepends_on = [kubernetes_namespace_v1.apps]\n}\n`,
      'depends on `kubernetes_namespace_v1.apps`, which would move',
    ],
    [
      'a remote module with both sides',
      fromModule.replace('MORE', 'manage_aws_auth_configmap = true'),
      'It is a remote module',
    ],
    [
      'a local module with both sides',
      {
        'main.tf': `module "all" {\nsource = "./all"\n}\n${provider('host = module.all.host')}`,
        'all/main.tf': `${eks}${user}output "host" {\nvalue = aws_eks_cluster.main.endpoint\n}\n`,
      },
      'Take those objects out',
    ],
    [
      'an unread module that gives the host',
      `module "all" {\nsource = "acme/all/aws"\n}\n${provider('host = module.all.host')}${user}`,
      'was not read',
    ],
    [
      'a folder that is not empty',
      { 'main.tf': plain, 'apps/README.md': '' },
      'is not empty',
      'infra/apps',
    ],
    ['a folder outside the repository', plain, 'a folder of its own', '../apps'],
    ['a file that does not parse', `${plain}resource "a" {`, 'could be read'],
    [
      'an override',
      { 'main.tf': plain, 'override.tf': provider(exec('[]')) },
      '`infra/override.tf`',
    ],
    [
      'a kubeconfig that the run writes',
      `${eks}resource "local_file" "a" {\nfilename = "config"\ncontent = aws_eks_cluster.main.endpoint\n}\n${provider('config_path = local_file.a.filename')}${user}`,
      'generated-kubeconfig',
    ],
    ['a backend with no key', backend('backend "http" {}') + plain, 'has no key'],
    [
      'a workspace whose name is read, and would change',
      backend('cloud {\norganization = "o"\nworkspaces {\nname = "eks"\n}\n}') +
        plain +
        object('resource "kubernetes_secret_v1" "a"', 'terraform.workspace'),
      'reads `terraform.workspace`',
    ],
    ['a root with nothing else', provider('host = "https://a"') + user, 'nothing to split'],
  ].map(([name, files, reason, to = 'apps']) => [name, files, reason, to]),
)('refuses %s', async (_, files, reason, to) => {
  await expect(split(files, to)).rejects.toMatchObject({
    name: 'SplitRefusal',
    message: expect.stringContaining(reason),
  });
});

describe('an `exec` that lacks the role of its cloud provider', () => {
  const role = provider(
    'assume_role {\nrole_arn = "arn:aws:iam::111122223333:role/deployer"\n}',
    'aws',
  );
  const signingIn = (host: string) =>
    provider(`host = ${host}\n${exec('["eks", "get-token"]')}`) + user;
  const inModule = (more: string) => ({
    'main.tf': `module "eks" {\nsource = "./eks"\n}\n${signingIn('module.eks.host')}`,
    'eks/main.tf': `${more}${eks}output "host" {\nvalue = aws_eks_cluster.main.endpoint\n}\n`,
  });

  it.each([
    ['a lookup', { 'main.tf': role + eks + signingIn('aws_eks_cluster.main.endpoint') }],
    ['the state', { ...inModule(''), 'aws.tf': role }],
  ])('is still found where the new root takes its host from %s', async (_, files) => {
    const { texts } = await split(files);
    const after = Object.entries({ ...inInfra(files), ...texts }).filter(([, text]) => text);
    expect(findingsOf('exec-identity-mismatch', Object.fromEntries(after))).toMatchObject([
      { root: 'apps' },
    ]);
  });

  it('stops the split where it would be hidden', async () => {
    await expect(split(inModule(role))).rejects.toThrow('Mend `exec-identity-mismatch` first');
  });
});
