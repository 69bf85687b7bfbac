// Roots that make a cluster and write to it, to be split after they are applied.
import { block, cluster, computed, exec, file, namedHost } from '../hcl.ts';
import { account } from '../sandbox/eks.ts';
import { kubeconfigOf } from '../sandbox/layout.ts';
import type { Files, Stack } from '../scenario.ts';
import { sourceOf } from '../scenario.ts';
import { eksEndpoint } from '../scenarios/eks.ts';
import { manifest, provider, written } from '../server/scenarios/parts.ts';
import { stacks } from '../stacks.ts';

/** A root in `infra`, which is split into `apps`. Each of its objects has its name in its own. */
export interface SplitScenario {
  name: string;
  stack: Stack;
  files: Files;
  /** Each is a workspace, with the variable file `envs/NAME.tfvars`. */
  environments?: string[];
  ci?: boolean;
}

const standIn = [
  block('variable "label"', 'default = "a"'),
  block('variable "generation"', 'default = "1"'),
  cluster.block(),
  block('locals', `endpoint = ${computed(namedHost)}`),
];
const connection = ['host = local.endpoint', exec()];
const kubernetes = provider('kubernetes', ...connection);
const configMap = (label: string, name: string, ...more: string[]): string =>
  block(
    `resource "kubernetes_config_map_v1" "${label}"`,
    ...more,
    block('metadata', `name = "${name}"`),
  );
const namespace = block(
  'resource "kubernetes_namespace_v1" "own"',
  block('metadata', 'name = "NAME"'),
);
const inOwn = '${kubernetes_namespace_v1.own.metadata[0].name}';
const mapObject = (name: string) => ({
  apiVersion: 'v1',
  kind: 'ConfigMap',
  metadata: { name, namespace: 'default' },
  data: { a: 'b' },
});

type Sketch = Partial<SplitScenario> & { blocks: string[]; backend?: string };

const sketches: Record<string, Sketch> = {
  plain: { ci: true, blocks: [...standIn, kubernetes, namespace, written('kubernetes', inOwn)] },
  repeated: {
    blocks: [
      ...standIn,
      kubernetes,
      configMap('counted', 'NAME-${count.index}', 'count = 2'),
      configMap('each', 'NAME-${each.key}', 'for_each = toset(["a", "b.c"])'),
      configMap('none', 'NAME-none', 'count = 0'),
    ],
  },
  modules: {
    blocks: [
      ...standIn,
      kubernetes,
      block(
        'module "team"',
        'source = "./team"',
        'for_each = toset(["red", "blue"])',
        'name = "NAME-${each.key}"',
      ),
    ],
    files: {
      'team/main.tf': file(
        block('variable "name"'),
        configMap('settings', '${var.name}-${count.index}', 'count = 2'),
      ),
    },
  },
  helm: {
    blocks: [
      ...standIn,
      provider('helm', ...connection),
      block(
        'resource "helm_release" "web"',
        'name = "NAME"',
        'chart = "./chart"',
        'wait = false',
        'values = [file("${path.module}/values.yaml")]',
      ),
    ],
    files: {
      'values.yaml': 'colour: red\n',
      'chart/Chart.yaml': 'apiVersion: v2\nname: web\nversion: 1.0.0\n',
      'chart/templates/map.yaml': JSON.stringify({
        ...mapObject('{{ .Release.Name }}'),
        data: { a: '{{ .Values.colour }}' },
      }),
    },
  },
  manifests: {
    blocks: [
      ...standIn,
      provider('kubernetes', `config_path = "${kubeconfigOf('named')}"`),
      provider('kubectl', ...connection),
      manifest('kubernetes', 'map', mapObject('NAME-a')),
      manifest('kubernetes', 'space', {
        apiVersion: 'v1',
        kind: 'Namespace',
        metadata: { name: 'NAME' },
      }),
      manifest('kubectl', 'map', mapObject('NAME-b')),
    ],
  },
  'relative-paths': {
    blocks: [
      ...standIn,
      provider('kubectl', ...connection),
      block('data "kubectl_path_documents" "all"', 'pattern = "./listed/*.yaml"'),
      block(
        'resource "kubectl_manifest" "listed"',
        'for_each = data.kubectl_path_documents.all.manifests',
        'yaml_body = each.value',
      ),
      block(
        'resource "kubectl_manifest" "read"',
        'for_each = fileset(path.module, "read/*.yaml")',
        'yaml_body = file(each.value)',
        'force_new = true',
      ),
    ],
    files: {
      'listed/a.yaml': JSON.stringify(mapObject('NAME-a')),
      'read/b.yaml': JSON.stringify(mapObject('NAME-b')),
    },
  },
  environments: {
    environments: ['dev', 'prod'],
    blocks: [
      ...standIn,
      kubernetes,
      block('variable "stage"'),
      block('variable "replicas"'),
      configMap(
        'settings',
        'NAME-${var.stage}-${count.index}',
        'count = var.replicas',
        'data = { workspace = terraform.workspace }',
      ),
    ],
    files: {
      'envs/dev.tfvars': 'stage = "dev"\nreplicas = 1\n',
      'envs/prod.tfvars': 'stage = "prod"\nreplicas = 2\n',
    },
  },
  'not-importable': {
    ci: true,
    blocks: [
      ...standIn,
      kubernetes,
      configMap('settings', 'NAME'),
      block(
        'resource "kubernetes_labels" "more"',
        'api_version = "v1"',
        'kind = "Namespace"',
        'labels = { NAME = "yes" }',
        block('metadata', 'name = "kube-public"'),
      ),
      configMap('generated', 'NAME-${substr(terraform_data.cluster.id, 0, 8)}'),
      block('resource "terraform_data" "after"', 'input = kubernetes_config_map_v1.settings.id'),
      block('output "after"', 'value = terraform_data.after.id'),
    ],
  },
  aliased: {
    blocks: [
      ...standIn,
      provider('kubernetes', 'alias = "east"', ...connection),
      configMap('settings', 'NAME', 'provider = kubernetes.east'),
      block(
        'data "kubernetes_config_map_v1" "read"',
        'provider = kubernetes.east',
        block('metadata', 'name = kubernetes_config_map_v1.settings.metadata[0].name'),
      ),
    ],
  },
  'state-in-a-backend': {
    backend: block(
      'backend "kubernetes"',
      'secret_suffix = "NAME"',
      `config_path = "${kubeconfigOf('named')}"`,
    ),
    blocks: [
      ...standIn,
      kubernetes,
      configMap('settings', 'NAME'),
      configMap('generated', 'NAME-${substr(terraform_data.cluster.id, 0, 8)}'),
    ],
  },
  'eks-by-lookup': {
    blocks: [
      block(
        'resource "aws_eks_cluster" "main"',
        'name = "NAME"',
        `role_arn = "arn:aws:iam::${account}:role/cluster"`,
        block('vpc_config', 'subnet_ids = ["a", "b"]'),
      ),
      provider('kubernetes', ...eksEndpoint('aws_eks_cluster.main'), exec()),
      configMap('settings', 'NAME', 'depends_on = [aws_eks_cluster.main]'),
    ],
  },
};

function define(
  short: string,
  stack: Stack,
  { blocks, backend, files = {}, ...more }: Sketch,
): SplitScenario {
  const name = `split-${short}`;
  const text = file(...blocks);
  const required = Object.keys(stack.providers)
    .filter(each => new RegExp(`"${each}[_"]`).test(text))
    .map(
      each => `${each} = { source = "${sourceOf(each)}", version = "${stack.providers[each]}" }`,
    );
  const versions = block(
    'terraform',
    `required_version = "${stack.version}"`,
    block('required_providers', ...required),
    backend,
  );
  const own = stack.program === 'opentofu' ? { '.opentofu-version': stack.version } : {};
  const all = Object.entries({ 'main.tf': text, 'versions.tf': file(versions), ...own, ...files });
  return {
    ...more,
    name,
    stack,
    files: Object.fromEntries(all.map(([path, each]) => [path, each.replaceAll('NAME', name)])),
  };
}

const tofu: Stack = { ...stacks.server, program: 'opentofu', version: stacks.tofu.version };
/** It has no `removed` block. */
const older: Stack = { ...stacks.server, version: '1.5.7' };

export const splitScenarios: SplitScenario[] = [
  ...Object.entries(sketches).map(([name, sketch]) => define(name, stacks.server, sketch)),
  ...['repeated', 'modules', 'helm', 'environments', 'not-importable', 'aliased'].map(name =>
    define(`tofu-${name}`, tofu, { ...sketches[name], ci: name === 'modules' }),
  ),
  define('older-terraform', older, sketches.modules),
];
