import { eks, fromEks, object, provider, user } from '../__testUtils__/terraform';
import { split } from './__testUtils__/split';

const plain = eks + fromEks + user;
const declared = `variable "env" {}
variable "file" {
  default = "values.yaml"
}
locals {
  anchored = "\${path.module}/values.yaml"
  home     = "~/values.yaml"
}
resource "local_file" "made" {
  filename = "\${path.module}/made.yaml"
}
`;
const files = { 'values.yaml': '', 'dev/values.yaml': '', 'charts/web/Chart.yaml': '' };
const configMap = (body: string) =>
  object('resource "kubernetes_config_map_v1" "a"', '"a"', '', body);
const helm = provider('kubernetes = { host = aws_eks_cluster.main.endpoint }', 'helm');
const release = (body: string) => `resource "helm_release" "a" {\nname = "a"\n${body}\n}\n`;
const calling = (inputs: string, body: string) => ({
  ...files,
  'main.tf': `${plain}${helm}module "a" {\nsource = "./a"\n${inputs}\n}\n`,
  'a/main.tf': `variable "chart" {\ndefault = ""\n}\nvariable "file" {\ndefault = ""\n}\n${user}${body}`,
});

it.each([
  ['file("values.yaml")', 'file("../infra/values.yaml")'],
  ['file("${path.module}/values.yaml")', 'file("${path.module}/../infra/values.yaml")'],
  ['basename(path.cwd)', 'basename(abspath("${path.cwd}/../infra"))'],
  ['basename(path.module)', 'basename(path.module)'],
  ['"./run.sh"', '"./run.sh"'],
  ['file(var.file)', 'file("../infra/${var.file}")'],
  ['file("${var.env}/values.yaml")', 'file("../infra/${var.env}/values.yaml")'],
  ['file(abspath(var.file))', 'file(abspath("../infra/${var.file}"))'],
  ['file(local.anchored)', 'file(local.anchored)'],
  ['file(local.home)', 'file(local.home)'],
  [
    'file(local_file.made.filename)',
    'file("../infra/${data.terraform_remote_state.cluster.outputs.local_file_made_filename}")',
  ],
  [
    '[for f in fileset(path.module, "**") : file(f)]',
    '[for f in fileset("${path.module}/../infra", "**") : file("../infra/${f}")]',
  ],
])('keeps what %s means in the new folder', async (before, after) => {
  const main = plain + declared + configMap(`data = { a = ${before} }`);
  const { texts } = await split({ ...files, 'main.tf': main });
  expect(texts['apps/main.tf']).toContain(`{ a = ${after} }`);
});

it.each([
  [
    configMap('for_each = fileset(".", "*.yaml")\ndata = { a = file(each.value) }'),
    'file("../infra/${each.value}")',
  ],
  [
    configMap('dynamic "a" {\nfor_each = ["a"]\ncontent {\nb = file(a.value)\n}\n}'),
    'file("../infra/${a.value}")',
  ],
  [
    `data "kubectl_path_documents" "a" {\npattern = "./dev/*.yaml"\n}\n${provider('host = aws_eks_cluster.main.endpoint\nload_config_file = false', 'kubectl')}`,
    'pattern = "../infra/dev/*.yaml"',
  ],
  [
    `data "sops_file" "a" {\nsource_file = "a.yaml"\n}\n${configMap('data = data.sops_file.a.data')}`,
    'source_file = "../infra/a.yaml"',
  ],
  [
    `locals {\nchart = "charts/web"\n}\n${helm}${release('chart = local.chart')}`,
    'chart = "../infra/${local.chart}"',
  ],
  ...['{ command = "./a.sh" }', '{\ncommand = "./a.sh ${filemd5("${path.module}/a.sh")}"\n}'].map(
    body => [configMap(`provisioner "local-exec" ${body}`), 'working_dir = "../infra"'],
  ),
  [helm + release('chart = "bitnami/nginx"'), 'chart = "bitnami/nginx"'],
  [
    provider('kubernetes = { config_path = "kubeconfig", config_context = "a" }', 'helm') +
      release('chart = "a"'),
    'config_path = "../infra/kubeconfig"',
  ],
])('keeps the path in %j', async (blocks, after) => {
  const { texts } = await split({ ...files, 'main.tf': plain + blocks });
  expect(texts['apps/main.tf']).toContain(after);
});

it.each([
  ['file = "${path.module}/values.yaml"', configMap('data = { a = file(var.file) }')],
  ['chart = "./charts/web"', release('chart = var.chart')],
  ['', configMap('data = { a = file("${path.module}/a.yaml") }')],
  ['', 'resource "local_file" "a" {\nfilename = "${path.root}/out"\n}\n'],
  ['', configMap('count = 0\ndata = { a = file("a.yaml") }')],
])('moves a module that is given %j and has %j', async (inputs, body) => {
  expect((await split(calling(inputs, body))).moved).toContain('module.a');
});

it.each([
  [
    'a relative path that a module reads',
    calling('file = "values.yaml"', configMap('data = { a = file(var.file) }')),
    "gives `file` a path from the root's folder",
  ],
  [
    "a module that lists the root's files",
    calling('', configMap('for_each = fileset(path.root, "*.yaml")')),
    "gives `fileset` a path from the root's folder",
  ],
  [
    'a path that is relative in one environment',
    {
      'main.tf': `${plain}variable "file" {}\n${configMap('data = { a = file(var.file) }')}`,
      'dev.tfvars': 'file = "a.yaml"\n',
      'prod.tfvars': 'file = "/etc/a.yaml"\n',
    },
    'relative in some cases only',
  ],
  [
    'keys that hold the path',
    plain + configMap('for_each = toset(["${path.module}/a.yaml"])'),
    'would destroy its instances',
  ],
  [
    'keys that a data source makes of paths',
    `${plain}data "kubectl_filename_list" "a" {\npattern = "*.yaml"\n}\n${configMap('for_each = toset(data.kubectl_filename_list.a.matches)')}`,
    'would destroy its instances',
  ],
  [
    'a trigger that holds the path',
    `${plain}resource "null_resource" "a" {\ntriggers = { a = path.module, b = kubernetes_namespace_v1.apps.id }\n}\n`,
    'would replace it',
  ],
  [
    "a module's trigger that holds the path",
    calling('', 'resource "terraform_data" "a" {\ntriggers_replace = ["${path.module}/a.sh"]\n}\n'),
    'would replace it',
  ],
  [
    'a chart whose new path would replace another object',
    plain +
      helm +
      release('chart = "./charts/web"') +
      configMap('lifecycle {\nreplace_triggered_by = [helm_release.a]\n}'),
    'which replaces `kubernetes_config_map_v1.a`',
  ],
])('refuses %s', async (_, root, reason) => {
  await expect(split(root)).rejects.toThrow(reason);
});
