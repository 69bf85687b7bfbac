export const block = (header: string, ...lines: string[]) =>
  `${header} {\n${lines.join('\n')}\n}\n`;

const namespace = (name = 'apps', ...lines: string[]) =>
  block(
    'resource "kubernetes_namespace_v1" "apps"',
    block('metadata', `name = "${name}"`),
    ...lines,
  );

/** A provider block, and a resource that uses it. */
export const connect = (...lines: string[]) =>
  block('provider "kubernetes"', ...lines) + namespace();

export const onContext = (context: string) =>
  connect('config_path = "~/.kube/config"', `config_context = ${context}`);

export const onLookup = (name: string) =>
  block('data "aws_eks_cluster" "c"', `name = ${name}`) +
  connect('host = data.aws_eks_cluster.c.endpoint');

export const eks = (name: string) => block('resource "aws_eks_cluster" "c"', `name = ${name}`);

export const backend = (type: string, ...lines: string[]) =>
  block('terraform', block(`backend "${type}"`, ...lines));

export const inBucket = (key: string) => backend('s3', 'bucket = "b"', `key = "${key}"`);

export const remoteState = (key: string) =>
  block(
    'data "terraform_remote_state" "s"',
    'backend = "s3"',
    `config = { bucket = "b", key = "${key}" }`,
  );

export const output = (name: string, value: string, ...lines: string[]) =>
  block(`output "${name}"`, `value = ${value}`, ...lines);

/** A workflow that runs some commands, and then applies the top folder. */
export const appliedAfter = (...commands: string[]) => ({
  '.github/workflows/apply.yml': JSON.stringify({
    on: 'push',
    jobs: {
      apply: {
        'runs-on': 'ubuntu-latest',
        steps: [{ run: [...commands, 'terraform apply'].join('\n') }],
      },
    },
  }),
});
