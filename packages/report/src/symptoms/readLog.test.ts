import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readLog } from './readLog';
import { maxSymptoms } from './symptom';

/** The output of real Terraform runs against a mock API server. */
const recorded = (name: string) => readFileSync(join(__dirname, '__fixtures__', name), 'utf8');
const errorsIn = (log: string) => readLog(log).map(({ run: _, ...error }) => error);
const kindsIn = (log: string) => readLog(log).map(({ kind }) => kind);
const prefixed = (log: string, prefix: string) => log.replace(/^/gm, prefix);
const boxed = (summary: string, address: string, ...detail: string[]) =>
  [
    '╷',
    `│ Error: ${summary}`,
    '│ ',
    `│   with ${address},`,
    ...detail.map(line => `│ ${line}`),
    '╵',
  ].join('\n');

const refused = 'dial tcp 127.0.0.1:80: connect: connection refused';
const settings = 'module.apps.kubernetes_config_map.settings';

it("does not take the API server's own refusal for a release's", () => {
  const log =
    'helm_release.web: Creating...\nError: namespaces is forbidden: User "a" cannot create resource "namespaces"';
  expect(errorsIn(log)).toEqual([{ kind: 'forbidden' }]);
});

it.each([
  ['Cycle: module.gke (close), provider["registry.terraform.io/hashicorp/helm"]', 'provider-cycle'],
  [
    'Cycle: module.gke (close), provider["registry.terraform.io/kbst/kustomization"]',
    'provider-cycle',
  ],
  ['provider not configured: you must configure a path to your kubeconfig', 'no-configuration'],
  [
    'Post "http://10.0.0.2:443/api/v1/namespaces": dial tcp 10.0.0.2:443: i/o timeout',
    'unreachable',
  ],
  [
    "resource [v1/ServiceAccount] isn't valid for cluster, check the APIVersion",
    'forbidden-anonymous',
  ],
  [
    "resource [keda.sh/v1/ScaledJob] isn't valid for cluster, check the APIVersion",
    'kind-not-found',
  ],
  [
    'invalid configuration: client-key-data or client-key must be specified for  to use',
    'key-mismatch',
  ],
  ['error loading config file "/a/.kube": read /a/.kube: is a directory', 'kubeconfig-missing'],
  [
    'Get "https://localhost/api?timeout=32s": dial tcp [::1]:443: connect: connection refused',
    'localhost-refused',
  ],
  ['Get "https://k8s.example.com/version": EOF', 'unreachable'],
  ['Unconfigured Clients: Expected configured provider clients.', 'no-configuration'],
  ['stat /home/ci/.kube/config: no such file or directory', 'kubeconfig-missing'],
  ['The configmap "aws-auth" does not exist', 'patched-object-missing'],
  ['no Auth Provider found for name "gcp"', 'exec-failed'],
  [
    'Role "a" in namespace "b" exists and cannot be imported into the current release',
    'already-exists',
  ],
  ['Attempt to index null value: data.kubernetes_service.web.status is null', 'object-not-found'],
  [
    'Invalid index on main.tf line 2: host = data.a.b.kube_admin_config[0].host',
    'empty-credentials',
  ],
  [
    'Failed to query available provider packages: no provider named hashicorp/kubectl',
    'provider-not-in-registry',
  ],
  [
    'Failed to query available provider packages: no provider named hashicorp/aws',
    'registry-failed',
  ],
])('reads %s', (error, kind) => {
  expect(kindsIn(boxed(error, settings))).toEqual([kind]);
});

describe('recorded logs', () => {
  it.each([
    'refused-1.15.txt',
    'refused-1.15-no-color.txt',
    'refused-1.15-json.txt',
    'refused-0.11.txt',
  ])('finds the error and its resource in %s', name => {
    expect(errorsIn(recorded(name))).toEqual([{ kind: 'localhost-refused', address: settings }]);
  });

  it('blames nothing where Terraform 0.12 does not, whatever an earlier warning points at', () => {
    expect(errorsIn(recorded('refused-0.12.txt'))).toEqual([{ kind: 'localhost-refused' }]);
  });

  it('names the object that already exists', () => {
    expect(errorsIn(recorded('exists-1.15.txt'))).toEqual([
      { kind: 'already-exists', address: settings, name: 'settings' },
    ]);
  });
});

describe.each(['refused-1.15.txt', 'refused-1.15-no-color.txt', 'refused-0.11.txt'])('%s', name => {
  const escape = '\u001b';
  it.each<[string, (log: string) => string]>([
    ['with CRLF', log => log.replaceAll('\n', '\r\n')],
    ['copied from a browser, which drops the escape character', log => log.replaceAll(escape, '')],
    ['through cat -v', log => log.replaceAll(escape, '^[')],
    ['from GitHub Actions', log => prefixed(log, '2026-03-01T10:00:00.1234567Z ')],
    [
      'from gh run view',
      log => prefixed(log, 'plan\tTerraform plan\t2026-03-01T10:00:00.1234567Z '),
    ],
    ['from GitLab', log => prefixed(log, '2026-03-01T10:00:00.123456Z 01E ')],
    ['from Jenkins', log => prefixed(log, '[2026-03-01T10:00:00.123Z] ')],
    ['from Terragrunt', log => prefixed(log, '10:00:00.123 STDERR [apps] terraform: ')],
    ['among other steps', log => `${'npm warn deprecated\n'.repeat(5000)}${log}\nexit code 1\n`],
  ])('reads the same %s', (_, garble) => {
    expect(errorsIn(garble(recorded(name)))).toEqual([
      { kind: 'localhost-refused', address: settings },
    ]);
  });
});

describe('one pasted message', () => {
  it.each([
    [refused, { kind: 'localhost-refused' }],
    ['dial tcp [::1]:80: connect: connection refused', { kind: 'localhost-refused' }],
    ['Unauthorized', { kind: 'unauthorized' }],
    ['unauthorized', { kind: 'unauthorized' }],
    ['error: You must be logged in to the server (Unauthorized)', { kind: 'unauthorized' }],
    [
      'secrets is forbidden: User "system:serviceaccount:ci:runner" cannot list resource "secrets"',
      { kind: 'forbidden-service-account', name: 'system:serviceaccount:ci:runner' },
    ],
    ['forbidden: User "system:anonymous" cannot get path "/"', { kind: 'forbidden-anonymous' }],
    ['pods is forbidden: User "deployer" cannot list resource "pods"', { kind: 'forbidden' }],
    ['namespaces "apps" already exists', { kind: 'already-exists', name: 'apps' }],
    ['already exists', { kind: 'already-exists' }],
    ['exec: executable kubelogin not found', { kind: 'executable-not-found', name: 'kubelogin' }],
    ['executable not found', { kind: 'executable-not-found' }],
    [
      'exec: "aws-iam-authenticator": executable file not found in $PATH',
      { kind: 'executable-not-found', name: 'aws-iam-authenticator' },
    ],
    ['context "prod" does not exist', { kind: 'context-missing', name: 'prod' }],
    [
      'Kubernetes cluster unreachable: stat /ci/kubeconfig: no such file or directory',
      { kind: 'kubeconfig-missing', name: '/ci/kubeconfig' },
    ],
    [
      'Get "https://10.0.0.4/api/v1/namespaces/apps": dial tcp 10.0.0.4:443: i/o timeout',
      { kind: 'unreachable' },
    ],
    ['host must be a URL or a host:port pair: "https://"', { kind: 'invalid-host' }],
    ['getting credentials: decoding stdout: json parse error', { kind: 'exec-bad-answer' }],
    ['serviceaccounts "web" not found', { kind: 'object-not-found', name: 'web' }],
    [
      '# module.aks.azurerm_kubernetes_cluster.this[0] must be replaced',
      { kind: 'cluster-replaced', address: 'module.aks.azurerm_kubernetes_cluster.this' },
    ],
  ])('%s', (message, symptom) => {
    expect(errorsIn(message)).toEqual([symptom]);
  });

  it.each([
    ['nothing', ''],
    ['a healthy run', 'kubernetes_namespace.apps: Creation complete after 1s [id=apps]'],
    ['another port', 'dial tcp 127.0.0.1:8005: connect: connection refused'],
    ["another provider's error", boxed('Unauthorized', 'datadog_monitor.cpu')],
    ["another provider's object", boxed('role "admin" already exists', 'postgresql_role.admin')],
  ])('finds nothing in %s', (_, log) => {
    expect(errorsIn(log)).toEqual([]);
  });
});

describe('passages', () => {
  it('joins a line that Terraform wrapped', () => {
    const log = boxed(
      'Provider configuration: cannot load Kubernetes client config',
      'module.apps.provider["registry.terraform.io/hashicorp/kubernetes"].east',
      'invalid configuration: default cluster has no',
      'server defined',
    );
    expect(errorsIn(log)).toEqual([
      { kind: 'no-server', address: 'module.apps.provider.kubernetes.east' },
    ]);
  });

  it('reads a box that a one-line field has flattened', () => {
    const log = boxed('Unauthorized', 'helm_release.shop').replaceAll('\n', ' ');
    expect(errorsIn(log)).toEqual([{ kind: 'unauthorized', address: 'helm_release.shop' }]);
  });

  it('gives each error its own resource, and a repeated one once', () => {
    const first = boxed(refused, 'kubernetes_secret.db[0]');
    const log = [first, boxed('Unauthorized', 'helm_release.shop'), first].join('\n');
    expect(errorsIn(log)).toEqual([
      { kind: 'localhost-refused', address: 'kubernetes_secret.db' },
      { kind: 'unauthorized', address: 'helm_release.shop' },
    ]);
  });

  it('takes the address from the quoted block where there is no other', () => {
    const log = 'Error: Unauthorized\n\n  on main.tf line 3, in data "kubernetes_secret" "db":';
    expect(errorsIn(log)).toEqual([{ kind: 'unauthorized', address: 'data.kubernetes_secret.db' }]);
  });

  it('does not blame a resource for what follows its progress line', () => {
    const log = `aws_s3_bucket.logs: Refreshing state... [id=logs]\n${refused}`;
    expect(errorsIn(log)).toEqual([{ kind: 'localhost-refused' }]);
  });

  it("blames a provisioner's resource for its output", () => {
    const log =
      'null_resource.mesh (local-exec): The connection to the server localhost:8080 was refused';
    expect(errorsIn(log)).toEqual([{ kind: 'kubectl-no-cluster', address: 'null_resource.mesh' }]);
  });
});

describe('the run', () => {
  it('gives the phase, folder, workspace and identity, and no more of the log', () => {
    const log = [
      '$ cd /home/robin/infra/apps',
      'Switched to workspace "prod".',
      'kubernetes_secret.db: Destroying... [id=apps/db]',
      'Error: secrets "db" is forbidden: User "arn:aws:sts::1:assumed-role/viewer/session" cannot delete resource',
    ].join('\n');
    expect(readLog(log)).toEqual([
      {
        kind: 'forbidden',
        address: 'kubernetes_secret.db',
        run: { phase: 'destroy', folder: 'infra/apps', environment: 'prod', identity: 'viewer' },
      },
    ]);
  });

  it('gives the host that was dialled without its password', () => {
    const log =
      'Get "https://me@example.com:hunter2@API.example.com:6443/version": x509: certificate signed by unknown authority';
    expect(readLog(log)).toEqual([{ kind: 'unknown-authority', run: { host: 'api.example.com' } }]);
  });
});

describe('limits', () => {
  it('keeps neither instance keys nor the rest of a command line', () => {
    const log = boxed(
      'getting credentials: exec: executable kubelogin --client-secret hunter2 not found',
      'module.tenant["hunter3"].kubernetes_secret.db["hunter4"]',
    );
    expect(errorsIn(log)).toEqual([
      {
        kind: 'executable-not-found',
        address: 'module.tenant.kubernetes_secret.db',
        name: 'kubelogin',
      },
    ]);
  });

  it('does not let one error of many resources crowd out another', () => {
    const many = Array.from({ length: 500 }, (_, n) => boxed(refused, `kubernetes_secret.s${n}`));
    const kinds = kindsIn([...many, boxed('Unauthorized', 'helm_release.shop')].join('\n'));
    expect(kinds.length).toBeLessThanOrEqual(maxSymptoms);
    expect(new Set(kinds)).toEqual(new Set(['localhost-refused', 'unauthorized']));
  });

  it.each([
    'module.a.',
    'executable ',
    '"',
    '[0;',
    'with a_b.',
    'terraform ',
    '-var-file=',
    'Get "https://@',
  ])('finds the error after a very long line of %j', piece => {
    expect(kindsIn(`${piece.repeat(50_000)}\nError: ${refused}`)).toEqual(['localhost-refused']);
  });
});
