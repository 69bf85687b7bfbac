import { scan } from '../__testUtils__/scan';
import { appliedAfter, block, connect, eks, onContext, onLookup } from './__testUtils__/roots';

const usesOf = files => scan(files).runs.flatMap(run => run.uses);
const exec = (command, ...args) =>
  block(
    'exec',
    'api_version = "client.authentication.k8s.io/v1beta1"',
    `command = "${command}"`,
    `args = ${JSON.stringify(args)}`,
  );
const required = name => `variable "${name}" {}\n`;
const anyHost = (...lines) => required('host') + connect('host = var.host', ...lines);
const role = 'arn:aws:iam::111122223333:role/deployer';
const aws = block(
  'provider "aws"',
  'region = "eu-west-1"',
  block('assume_role', `role_arn = "${role}"`),
);
const inAccount = { account: '111122223333', region: 'eu-west-1' };
const kubeconfig = `current-context: a
contexts: [{ name: a, context: { cluster: one, user: ops } }, { name: b, context: { cluster: gke_p_z_two } }]
clusters: [{ name: one, cluster: { server: "https://one.example.com" } }, { name: gke_p_z_two, cluster: {} }]`;

it.each([
  ['a lookup, with its provider', aws + onLookup('"shop"'), 'eks', 'shop', inAccount],
  ['a resource', eks('"shop"') + connect('host = aws_eks_cluster.c.endpoint'), 'eks', 'shop', {}],
  [
    'a lookup by the id of a resource',
    eks('"shop"') + onLookup('aws_eks_cluster.c.id'),
    'eks',
    'shop',
    {},
  ],
  [
    'an IONOS kubeconfig',
    block('data "ionoscloud_k8s_cluster" "c"', 'name = "shop"') +
      connect(
        'host = yamldecode(data.ionoscloud_k8s_cluster.c.kube_config).clusters[0].cluster.server',
      ),
    'ionos',
    'shop',
    {},
  ],
  [
    'a STACKIT kubeconfig',
    block('resource "stackit_ske_kubeconfig" "c"', 'cluster_name = "shop"') +
      connect('host = yamldecode(stackit_ske_kubeconfig.c.kube_config).clusters[0].cluster.server'),
    'ske',
    'shop',
    {},
  ],
  [
    "a name that holds the provider's region",
    `${aws}data "aws_region" "r" {}\n${onLookup('"shop-${data.aws_region.r.name}"')}`,
    'eks',
    'shop-eu-west-1',
    inAccount,
  ],
  [
    'AKS',
    block('data "azurerm_kubernetes_cluster" "c"', 'name = "shop"', 'resource_group_name = "rg"') +
      connect('host = data.azurerm_kubernetes_cluster.c.kube_config[0].host'),
    'aks',
    'shop',
    { resourceGroup: 'rg' },
  ],
  [
    'a popular module',
    block(
      'module "gke"',
      'source = "terraform-google-modules/kubernetes-engine/google"',
      'name = "shop"',
      'project_id = "p"',
      'region = "r"',
    ) + connect('host = "https://${module.gke.endpoint}"'),
    'gke',
    'shop',
    { project: 'p', region: 'r' },
  ],
  [
    'a decoded kubeconfig',
    block('resource "civo_kubernetes_cluster" "c"', 'name = "shop"') +
      connect('host = yamldecode(civo_kubernetes_cluster.c.kubeconfig).clusters[0].cluster.server'),
    'civo',
    'shop',
    {},
  ],
  [
    'a kubeconfig that is copied from a cluster',
    block('resource "azurerm_kubernetes_cluster" "c"', 'name = "shop"') +
      block(
        'resource "local_file" "k"',
        'filename = "k"',
        'content = azurerm_kubernetes_cluster.c.kube_config_raw',
      ) +
      connect('config_path = local_file.k.filename'),
    'aks',
    'shop',
    {},
  ],
  [
    'exec',
    anyHost(
      exec(
        'aws',
        'eks',
        'get-token',
        '--cluster-name=shop',
        '--region',
        'eu-west-1',
        '--role-arn',
        role,
      ),
    ),
    'eks',
    'shop',
    inAccount,
  ],
  [
    'exec in a shell',
    anyHost(exec('sh', '-c', 'aws eks get-token --cluster-name shop | cat')),
    'eks',
    'shop',
    {},
  ],
  [
    'a token',
    block('data "aws_eks_cluster_auth" "t"', 'name = "shop"') +
      anyHost('token = data.aws_eks_cluster_auth.t.token'),
    'eks',
    'shop',
    {},
  ],
  [
    'the host, and not an exec that differs',
    onLookup('"shop"').replace(
      'host =',
      `${exec('aws', 'eks', 'get-token', '--cluster-name', 'other')}host =`,
    ),
    'eks',
    'shop',
    {},
  ],
  [
    'an ARN',
    onContext('"arn:aws:eks:eu-west-1:111122223333:cluster/shop"'),
    'eks',
    'shop',
    inAccount,
  ],
  [
    'an ARN whose account is open',
    required('a') + onContext('"arn:aws:eks:eu-west-1:${var.a}:cluster/shop"'),
    'eks',
    'shop',
    { region: 'eu-west-1' },
  ],
  ["gcloud's context", onContext('"gke_p_z_shop"'), 'gke', 'shop', { project: 'p', region: 'z' }],
  ["kind's context", onContext('"kind-shop"'), 'kind', 'shop', {}],
  ['another context', onContext('"shop"'), 'context', 'shop', {}],
  [
    'a committed kubeconfig',
    { k: kubeconfig, 'main.tf': connect('config_path = "k"') },
    'context',
    'one',
    { server: 'one.example.com' },
  ],
  [
    'its pinned context',
    { k: kubeconfig, 'main.tf': connect('config_path = "k"', 'config_context = "b"') },
    'gke',
    'two',
    { project: 'p', region: 'z' },
  ],
  [
    'a command that selects it',
    {
      ...appliedAfter('aws eks update-kubeconfig --name shop'),
      'main.tf': connect('config_path = "~/.kube/config"'),
    },
    'eks',
    'shop',
    {},
  ],
  [
    "the run's variables",
    {
      ...appliedAfter('export KUBE_CONFIG_PATH=/etc/k KUBE_CTX=shop'),
      'main.tf': connect(),
    },
    'context',
    'shop',
    {},
  ],
])('names a cluster by %s', (_, files, kind, name, scope) => {
  expect(usesOf(files).map(({ cluster, unnamed }) => [cluster, unnamed])).toEqual([
    [{ kind, name, scope }, undefined],
  ]);
});

it.each([
  ['a required variable', required('c') + onLookup('var.c'), '`TF_VAR_c` under `runner.env`'],
  [
    'a sensitive value',
    block('variable "c"', 'default = "shop"', 'sensitive = true') + onLookup('var.c'),
    'sensitive',
  ],
  ['an empty part', onLookup('"shop-${""}"'), 'placeholder'],
  ['the hash of nothing', onLookup('"k8s-${substr(sha256(""), 0, 16)}"'), 'placeholder'],
  ['a placeholder', onContext('"<cluster>"'), 'placeholder'],
  ['words that ask to be replaced', onLookup('"YOUR_CLUSTER_NAME"'), 'placeholder'],
  ['one of two', required('p') + onLookup('var.p ? "a" : "b"'), 'one of several'],
  [
    'a random suffix',
    `resource "random_pet" "p" {}\n${onLookup('"a-${random_pet.p.id}"')}`,
    '`random_pet.p`',
  ],
  ['the workspace', onContext('"shop-${terraform.workspace}"'), '`workspaces`'],
  ['an address', connect('host = "https://shop.example.com"'), 'address'],
  ['a kubeconfig on the runner', connect('config_path = "/etc/k"'), '`config_context`'],
  [
    'a file that does not parse',
    { 'main.tf': onContext('"shop"'), 'x.tf': 'locals {' },
    'could not be followed',
  ],
  [
    'a module whose name is a label',
    block('module "e"', 'source = "cloudposse/eks-cluster/aws"', 'name = "shop"') +
      connect('host = module.e.eks_cluster_endpoint'),
    '',
  ],
  [
    'a cluster that is selected into another file',
    {
      ...appliedAfter('aws eks update-kubeconfig --name shop --kubeconfig /tmp/k'),
      'main.tf': connect('config_path = "~/.kube/config"'),
    },
    'at hand',
  ],
  [
    'a mock output',
    {
      'main.tf': required('c') + onLookup('var.c'),
      'terragrunt.hcl': `${block('dependency "d"', 'config_path = "../d"', 'skip_outputs = true', 'mock_outputs = { c = "shop" }')}inputs = { c = dependency.d.outputs.c }`,
    },
    'mock',
  ],
])('gives no name for %s, and says why', (_, files, why) => {
  const [{ cluster, unnamed }] = usesOf(files);
  expect(cluster?.name).toBeUndefined();
  expect(unnamed).toContain(why);
});

describe("a dependency's cluster that is named by the default of `get_env`", () => {
  const units = (apps: string, read: string) => ({
    'cluster/main.tf': `${required('c')}${eks('var.c')}${['endpoint', 'name']
      .map(name => block(`output "${name}"`, `value = aws_eks_cluster.c.${name}`))
      .join('')}`,
    'cluster/terragrunt.hcl': 'inputs = { c = "shop-${get_env("STAGE", "dev")}" }',
    'apps/main.tf': required('c') + apps,
    'apps/terragrunt.hcl': `${block('dependency "d"', 'config_path = "../cluster"')}inputs = { c = dependency.d.outputs.${read} }`,
  });

  it.each([
    ['endpoint', connect('host = var.c')],
    ['name', onLookup('var.c')],
  ])('is named once the variable that its %s asks for is given', (read, apps) => {
    expect(usesOf(units(apps, read))[0].unnamed).toMatch(
      /the default of the environment variable `STAGE`.* under `runner.env`/,
    );
    const settings = { '.kube-provider-audit.yaml': 'runner: { env: { STAGE: prod } }' };
    expect(usesOf({ ...units(apps, read), ...settings })[0].cluster?.name).toBe('shop-prod');
  });
});

it('gives a use for each instance of a block', () => {
  const main = block(
    'provider "kubernetes"',
    'alias = "each"',
    'for_each = toset(["a", "b"])',
    'config_path = "/k"',
    'config_context = each.key',
  );
  const uses = usesOf({
    'main.tofu': main + eks('"x"') + block('terraform', block('backend "local"')),
  });
  expect(uses.map(({ cluster }) => cluster.name)).toEqual(['a', 'b']);
});

it.each([
  [
    anyHost(exec('aws', 'eks', 'get-token', '--role-arn', role)),
    { method: 'exec', principal: role },
  ],
  [
    required('a') +
      anyHost(exec('aws', 'eks', 'get-token', '--role-arn', 'arn:aws:iam::${var.a}:role/ci')),
    { method: 'exec', principal: 'role ci' },
  ],
  [
    anyHost(exec('aws', 'eks', 'get-token', '--profile', 'dev')),
    { method: 'exec', principal: 'profile dev' },
  ],
  [aws + anyHost(exec('aws', 'eks', 'get-token')), { method: 'exec' }],
  [
    aws +
      block('data "aws_eks_cluster_auth" "t"', 'name = "shop"') +
      anyHost('token = data.aws_eks_cluster_auth.t.token'),
    { method: 'token', principal: role },
  ],
  [
    { k: kubeconfig, 'main.tf': connect('config_path = "k"') },
    { method: 'kubeconfig', principal: 'user ops' },
  ],
])('says as whom it calls (%#)', (files, identity) => {
  expect(usesOf(files)[0].identity).toEqual(identity);
});

it('lists the objects whose names are certain', () => {
  const typed = (type, name, ...lines) =>
    block(`resource "${type}" "x"`, ...lines, block('metadata', `name = ${name}`));
  const main = [
    required('n'),
    onContext('"shop"'),
    typed('kubernetes_config_map_v1', '"settings"'),
    typed('kubernetes_secret_v1', 'var.n'),
    typed('kubernetes_service_v1', '"maybe"', 'count = var.n ? 1 : 0'),
    typed('kubernetes_labels', '"shared"'),
    block(
      'resource "kubernetes_manifest" "x"',
      'manifest = { kind = "Issuer", metadata = { name = "i", namespace = "a" } }',
    ),
    block('resource "helm_release" "x"', 'name = "r"', 'namespace = "a"'),
  ].join('');
  expect(
    usesOf(main).flatMap(use =>
      use.writes.map(({ kind, namespace, name }) => [kind, namespace, name]),
    ),
  ).toEqual([
    ['Namespace', undefined, 'apps'],
    ['ConfigMap', 'default', 'settings'],
    ['Issuer', 'a', 'i'],
    ['Helm release', 'a', 'r'],
  ]);
});

it('names each Talos cluster by the machines that share its secrets', () => {
  const cluster = (name: string) =>
    block(`resource "talos_machine_secrets" "${name}"`) +
    block(
      `data "talos_machine_configuration" "${name}"`,
      `cluster_name = "${name}"`,
      `machine_secrets = talos_machine_secrets.${name}.machine_secrets`,
    ) +
    ['talos_machine_bootstrap', 'talos_cluster_kubeconfig']
      .map(type =>
        block(
          `resource "${type}" "${name}"`,
          `client_configuration = talos_machine_secrets.${name}.client_configuration`,
        ),
      )
      .join('');
  const [{ makes, uses }] = scan(
    cluster('lab') +
      cluster('shop') +
      connect('host = talos_cluster_kubeconfig.shop.kubernetes_client_configuration.host'),
  ).runs;
  expect(makes.map(({ name }) => name)).toEqual(['lab', 'shop']);
  expect(uses.map(use => use.cluster)).toEqual([{ kind: 'talos', name: 'shop', scope: {} }]);
});

it('tells the context that every k3s has apart by its file', () => {
  const on = (path: string, context = 'default') =>
    connect(`config_path = "${path}"`, `config_context = "${context}"`);
  const uses = usesOf({
    'a/main.tf': on('~/.kube/config'),
    'b/main.tf': on('~/.kube/lab.yaml'),
    'c/main.tf': on('./k3s.yaml'),
    'd/main.tf': on('../c/k3s.yaml'),
    'e/main.tf': on('~/.kube/lab.yaml', 'shop'),
  });
  expect(uses.map(({ cluster }) => [cluster.name, cluster.scope.kubeconfig])).toEqual([
    ['default', '~/.kube/config'],
    ['default', '~/.kube/lab.yaml'],
    ['default', 'c/k3s.yaml'],
    ['default', 'c/k3s.yaml'],
    ['shop', undefined],
  ]);
});

describe('a name that an expression picks', () => {
  const nameOf = (declaration, name) =>
    usesOf(block('variable "v"', ...declaration) + onLookup(name))[0].cluster?.name;
  const optional = 'type = object({ region = string, name = optional(string, "dev") })';

  it.each([
    [[optional], 'var.v.name'],
    [[], 'merge({ name = "dev" }, { for k, v in var.v : k => v if v != null }).name'],
    [[], 'merge({ name = "dev" }, merge({ region = "a" }, var.v)).name'],
    [[], 'keys(merge({ dev = "a" }, var.v))[0]'],
    [[], 'concat(var.v, ["dev"])[1]'],
    [[], 'flatten([var.v, ["dev"]])[1]'],
    [[], 'tolist(toset(["dev", var.v]))[0]'],
    [['type = bool', 'default = true'], 'var.v == "true" ? "dev" : "prod"'],
    [[], 'lookup({ (var.v) = "dev" }, "prod", "prod")'],
  ])('is not given with the variable %j in %s', (declaration, name) => {
    expect(nameOf(declaration, name)).toBeUndefined();
  });

  it.each([
    [[optional, 'default = { region = "a" }'], 'var.v.name'],
    [['type = set(string)', 'default = ["prod", "dev"]'], 'tolist(var.v)[0]'],
    [[], 'merge({ for k, v in var.v : k => v }, { name = "dev" }).name'],
    [[], 'concat(["dev"], var.v)[0]'],
    [['type = bool', 'default = "true"'], 'var.v == true ? "dev" : "prod"'],
    [['type = map(string)', 'default = { a = 1 }'], 'var.v.a == "1" ? "dev" : "prod"'],
  ])('is given with the variable %j in %s', (declaration, name) => {
    expect(nameOf(declaration, name)).toBe('dev');
  });
});

it('takes the last of a repeated flag', () => {
  const args = ['eks', 'get-token', '--cluster-name', 'old', '--cluster-name=shop'];
  expect(usesOf({ 'main.tf': anyHost(exec('aws', ...args)) })[0].cluster.name).toBe('shop');
});

it.each([
  ['[name]', 'legacy', undefined],
  ['all', 'legacy', undefined],
  ['[name]', 'shop', 'shop'],
  ['[tags]', 'legacy', 'shop'],
])('names a cluster that ignores %s and is imported as %s: %s', (ignored, id, name) => {
  const lifecycle = block('lifecycle', `ignore_changes = ${ignored}`);
  const text =
    block('resource "aws_eks_cluster" "c"', 'name = "shop"', lifecycle) +
    block('import', 'to = aws_eks_cluster.c', `id = "${id}"`) +
    connect(
      'host = aws_eks_cluster.c.endpoint',
      exec('aws', 'eks', 'get-token', '--cluster-name', '${aws_eks_cluster.c.name}'),
    );
  expect(usesOf({ 'main.tf': text })[0].cluster?.name).toBe(name);
});
