import { aFinding, aProvider } from '../__testUtils__/builders';
import type { Connection, Finding, Provider } from '../report';
import { describeSymptom, suspectsOf } from './causes';
import { explain } from './explain';
import { readLog } from './readLog';

const refused = 'dial tcp 127.0.0.1:80: connect: connection refused';
const logOf = (error: string, address?: string) =>
  `Error: ${error}\n\n${address ? `  with ${address},` : ''}`;
const connected = (connection: Partial<Connection>, overrides: Partial<Provider> = {}) =>
  aProvider({ connection: { ...aProvider().connection, ...connection }, ...overrides });

function explained(log: string, providers: Provider[], findings: Finding[] = []) {
  return explain(readLog(log), { providers, findings });
}
function briefly(log: string, providers: Provider[], findings: Finding[] = []) {
  return explained(log, providers, findings).map(({ confidence, finding, provider }) =>
    [confidence, finding?.rule ?? 'connection', provider?.address].join(' '),
  );
}

describe('with findings', () => {
  const east = 'provider.kubernetes.east';
  const providers = [
    aProvider({ verdict: 'deferred' }),
    aProvider({ address: east, verdict: 'ambient', usedBy: ['module.shop.kubernetes_secret.db'] }),
  ];
  const findings = [
    aFinding('ambient-connection', { provider: east }),
    aFinding('unknown-connection'),
    aFinding('insecure-tls'),
  ];

  it('gives every finding that causes the error, the likeliest first', () => {
    expect(briefly(refused, providers, findings)).toEqual([
      'medium unknown-connection provider.kubernetes',
      `medium ambient-connection ${east}`,
    ]);
  });

  it("picks the provider by the log's address", () => {
    const log = logOf(refused, 'module.shop["eu"].kubernetes_secret.db[0]');
    expect(briefly(log, providers, findings)).toEqual([`high ambient-connection ${east}`]);
  });

  it('picks it where an old Terraform leaves the module out', () => {
    const log = `Error: ${refused}\n  on db.tf line 1, in resource "kubernetes_secret" "db":`;
    expect(briefly(log, providers, findings)).toEqual([`high ambient-connection ${east}`]);
  });

  it('picks it by the call of a module that is out of reach', () => {
    const handed = [providers[0], { ...providers[1], mayBeUsedBy: ['module.addons'] }];
    const log = logOf(refused, 'module.addons[0].module.dns.kubernetes_secret.key');
    expect(briefly(log, handed, findings)).toEqual([`high ambient-connection ${east}`]);
  });

  it('is not certain where another root has the address, unless the log names the folder', () => {
    const both = [aProvider({ root: 'prod' }), aProvider({ root: 'dev', verdict: 'ambient' })];
    const faults = [aFinding('unknown-connection', { root: 'prod' })];
    const log = logOf(refused, 'kubernetes_namespace.apps');
    expect(explained(log, both, faults)[0].confidence).toBe('medium');
    expect(explained(`$ cd prod\n${log}`, both, faults)[0].confidence).toBe('high');
  });

  it.each([
    [['shop', 'web'], 'high'],
    [['${var.name}'], 'high'],
    [['shop'], 'low'],
  ])('trusts a missing order for %j, where `web` is not found: %s', (errorNames, confidence) => {
    const log = logOf('namespaces "web" not found', 'kubernetes_namespace.apps');
    const found = explained(log, [aProvider()], [aFinding('missing-dependency', { errorNames })]);
    expect(found.find(({ finding }) => finding)!.confidence).toBe(confidence);
  });

  it('does not take a proxy on localhost for a provider without a host', () => {
    const log = logOf(`Get "https://a.example.com/api": proxyconnect tcp: ${refused}`);
    expect(readLog(log).map(({ kind }) => kind)).toEqual(['unreachable']);
  });

  it('has little faith in a report that lacks the resource', () => {
    const found = explained(logOf(refused, 'kubernetes_job.other'), providers, findings);
    expect(new Set(found.map(({ confidence }) => confidence))).toEqual(new Set(['low']));
  });

  it("does not offer a kubernetes provider for a release's error", () => {
    expect(briefly(logOf(refused, 'helm_release.other'), providers, findings)).toEqual([]);
  });

  it.each([
    ['Kubernetes cluster unreachable: ', 'helm'],
    ['failed to create kubernetes rest client for read of resource: ', 'kubectl'],
    ['Failed to load config (/ci/config; default context): ', 'kubernetes'],
    ['Bootstrap run error: ', 'flux'],
  ])('with no address, blames "%s" on %s alone', (words, type) => {
    const all = (['kubernetes', 'helm', 'kubectl', 'flux'] as const).map(each =>
      aProvider({ type: each, address: `provider.${each}` }),
    );
    const faults = all.map(({ address }) =>
      aFinding('unknown-connection', { address, provider: address }),
    );
    expect(briefly(logOf(words + refused), all, faults)).toEqual([
      `medium unknown-connection provider.${type}`,
    ]);
  });

  it.each([
    ['Get "https://https//a.example.com/api": EOF', 'wrong-credential-source', 'invalid-host'],
    ['Get "https://a.example.com/api": EOF', 'wrong-credential-source', 'unreachable'],
    ['failed to decode base64 data', 'wrong-credential-source', 'certificate-not-base64'],
    ['x509: certificate signed by unknown authority', 'unusable-credential', 'unknown-authority'],
  ] as const)('explains %s by the %s that lists it', (error, rule, kind) => {
    const log = logOf(error, 'kubernetes_namespace.apps');
    expect(briefly(log, [aProvider()], [aFinding(rule, { symptoms: [kind] })])[0]).toBe(
      `high ${rule} provider.kubernetes`,
    );
  });

  it('has little faith in a report that lacks the provider of those words', () => {
    const found = explained(
      logOf(`Kubernetes cluster unreachable: ${refused}`),
      providers,
      findings,
    );
    expect(found.map(({ confidence }) => confidence)).toEqual(['low', 'low']);
  });

  it('does not blame an untrusted server on a credential that only gets refused', () => {
    const log = logOf('x509: certificate signed by unknown authority', 'kubernetes_namespace.apps');
    expect(briefly(log, [aProvider()], [aFinding('unusable-credential')])).toEqual([
      'high connection provider.kubernetes',
    ]);
  });

  it("adds the cluster's replacement behind the provider's own fault", () => {
    const replaced = aFinding('cluster-replacement', {
      address: 'aws_eks_cluster.main',
      provider: undefined,
    });
    const elsewhere = { ...replaced, root: 'other' };
    const log = logOf(refused, 'kubernetes_namespace.apps');
    const found = explained(log, providers, [elsewhere, replaced, ...findings]);
    expect(found.map(({ finding }) => finding)).toEqual([findings[1], replaced]);
  });

  it("explains a runner pod's forbidden request by the lost connection", () => {
    const error =
      'namespaces "apps" is forbidden: User "system:serviceaccount:ci:runner" cannot get';
    expect(briefly(logOf(error, 'kubernetes_namespace.apps'), providers, findings)).toEqual([
      'high unknown-connection provider.kubernetes',
    ]);
  });

  it.each([
    ['Unauthorized', 'expiring-token', 'unknown-connection'],
    ['namespaces "apps" already exists', 'phantom-recreate', 'unknown-connection'],
  ])('for %s, puts %s before %s', (error, first, second) => {
    const found = explained(logOf(error), [aProvider()], [aFinding(second), aFinding(first)]);
    expect(found.map(({ finding }) => finding?.rule)).toEqual([first, second]);
    expect(found[0]).toMatchObject({
      message: `The message of ${first}.`,
      advice: `The advice of ${first}.`,
    });
  });

  it("does not explain one resource's error by another's fault", () => {
    const provider = aProvider({ usedBy: ['kubernetes_secret.a', 'kubernetes_secret.b'] });
    const finding = aFinding('missing-dependency', { address: 'kubernetes_secret.a' });
    const about = (address: string) =>
      briefly(logOf('namespaces "apps" not found', address), [provider], [finding]);
    expect(about('kubernetes_secret.a')).toEqual(['high missing-dependency provider.kubernetes']);
    expect(about('kubernetes_secret.b')).toEqual(['high connection provider.kubernetes']);
  });

  it('counts a deferred read only against the same data source', () => {
    const finding = aFinding('deferred-data-source', { address: 'data.aws_eks_cluster.main' });
    const about = (address: string) =>
      briefly(`# ${address} will be read during apply`, providers, [finding]);
    expect(about('data.aws_eks_cluster.main')).toHaveLength(1);
    expect(about('data.aws_iam_policy_document.logs')).toEqual([]);
  });

  it('blames a deferred read for a lost connection only if the provider depends on it', () => {
    const read = (affects: string[]) =>
      aFinding('deferred-data-source', { address: 'data.a_b.c', affects });
    const rulesFor = (finding: Finding) =>
      explained(refused, [], [finding]).map(each => each.finding?.rule);
    expect(rulesFor(read(['provider.kubernetes']))).toEqual(['deferred-data-source']);
    expect(rulesFor(read(['aws_route53_record.shop']))).toEqual([]);
  });

  it.each([
    ['exec.command', 'exec-shell-syntax'],
    ['exec.args', 'connection'],
  ])('explains a missing executable, with shell syntax in %s, by %s', (argument, by) => {
    const symptoms = argument === 'exec.args' ? ['exec-failed'] : undefined;
    const finding = aFinding('exec-shell-syntax', { symptoms });
    expect(briefly('executable aws not found', [connected({ command: 'aws' })], [finding])).toEqual(
      [`high ${by} provider.kubernetes`],
    );
  });

  it('puts an example last, and gives a finding once for many errors', () => {
    const example = aFinding('unknown-connection', { root: 'examples/full', example: true });
    const log = [logOf(refused), logOf('no configuration has been provided')].join('\n');
    const found = explained(log, [], [example, findings[1]]);
    expect(found.map(({ finding }) => finding?.root)).toEqual(['.', 'examples/full']);
  });
});

describe('with what the log says of the run', () => {
  const address = 'kubernetes_namespace.apps';
  const inRoots = (...roots: string[]) => ({
    providers: roots.map(root => aProvider({ root, verdict: 'ambient' })),
    findings: roots.map(root => aFinding('ambient-connection', { root })),
  });
  const rootsOf = (log: string, report) =>
    explain(readLog(log), report).map(
      ({ confidence, finding }) => `${confidence} ${finding?.root}`,
    );

  it.each([
    '$ terraform -chdir=teams/hazel plan',
    '+ cd ./teams/hazel/',
    "make: Entering directory '/builds/acme/infra/teams/hazel'",
    'Ran Plan for dir: `teams/hazel` workspace: `default`',
    'running "/usr/bin/terraform plan" in "/atlantis/repos/acme/infra/7/default/teams/hazel": exit status 1',
    '  working-directory: teams/hazel',
  ])('picks the root by %s', line => {
    const report = inRoots('.', 'hazel', 'teams/fir', 'teams/hazel');
    expect(rootsOf(`${line}\n${logOf(refused, address)}`, report)).toEqual(['high teams/hazel']);
  });

  it("picks the root by Terragrunt's prefix", () => {
    const log = logOf(refused, address).replace(/^/gm, '10:00:00.123 STDERR [hazel] tofu: ');
    expect(rootsOf(log, inRoots('teams/fir', 'teams/hazel'))).toEqual(['high teams/hazel']);
  });

  it('is certain of neither of two roots that fit alike', () => {
    expect(rootsOf(logOf(refused, address), inRoots('a', 'b'))).toEqual(['medium a', 'medium b']);
  });

  it.each(['Switched to workspace "prod".', '$ terraform plan -var-file=envs/prod.tfvars'])(
    'picks the environment by %s',
    line => {
      const environments = ['dev', 'prod'];
      const found = explain(readLog(`${line}\n${logOf(refused, address)}`), {
        providers: [aProvider()],
        findings: environments.map(environment => aFinding('empty-host', { environment })),
        runs: environments.map(environment => ({ root: '.', environment, uses: [], makes: [] })),
      });
      expect(found.map(({ finding }) => finding?.environment)).toEqual(['prod']);
    },
  );

  it.each([
    ['a plan', `${address}: Refreshing state... [id=apps]`, 'low'],
    ['a short apply', `${address}: Creating...`, 'medium'],
    [
      'a long apply',
      `helm_release.db: Still creating... [15m10s elapsed]\n${address}: Creating...`,
      'high',
    ],
  ])('weighs an expiring token in %s', (_, progress, confidence) => {
    const log = `${progress}\n${logOf('Unauthorized', address)}`;
    expect(briefly(log, [aProvider()], [aFinding('expiring-token')])).toEqual([
      `${confidence} expiring-token provider.kubernetes`,
    ]);
  });

  it('doubts an unknown connection once Terraform creates, when every value is known', () => {
    const log = logOf(`Post "http://localhost/api/v1/namespaces": ${refused}`, address);
    const findings = [aFinding('unknown-connection'), aFinding('empty-host')];
    expect(briefly(log, [aProvider()], findings)).toEqual([
      'high empty-host provider.kubernetes',
      'low unknown-connection provider.kubernetes',
    ]);
  });

  it.each([
    ['0a1b.gr7.eu-west-1.eks.amazonaws.com', 'low'],
    ['0a1b.gr7.us-east-2.eks.amazonaws.com', 'high'],
    ['kubernetes.docker.internal:6443', 'high'],
    ['10.0.0.4', 'low'],
  ])("rates the default kubeconfig by whether %s can be the root's cluster", (host, confidence) => {
    const log = logOf(
      `Get "https://${host}/api/v1/namespaces/apps": dial tcp: i/o timeout`,
      address,
    );
    const makes = [{ kind: 'eks', name: 'shop', scope: { region: 'eu-west-1' } }];
    const [first] = explain(readLog(log), {
      providers: [aProvider()],
      findings: [aFinding('default-kubeconfig', { wrongCluster: true })],
      runs: [{ root: '.', makes, uses: [] }],
    });
    expect([first.finding?.rule, first.confidence]).toEqual(['default-kubeconfig', confidence]);
  });

  it("does not blame a provider for a pipeline's own kubectl", () => {
    const log = 'error: You must be logged in to the server (Unauthorized)';
    expect(briefly(log, [aProvider()], [aFinding('conflicting-auth')])).toEqual([
      'low conflicting-auth provider.kubernetes',
    ]);
  });
});

describe('errors of other tools', () => {
  const untrusted = 'x509: certificate signed by unknown authority';
  it.each([
    ['git-failed', 'Failed to download module: fatal: Authentication failed: Unauthorized'],
    [
      'git-failed',
      `failed to clone repository: Get "https://git.example.com/x/info/refs": ${untrusted}`,
    ],
    [
      'registry-failed',
      'could not login to OCI registry "r.example.com": status code 401: Unauthorized',
    ],
    [
      'chart-repository-failed',
      `could not download chart: Get "https://c.example.com/index.yaml": ${untrusted}`,
    ],
    [
      'webhook-failed',
      `failed calling webhook "v.example.com": Post "https://a.b.svc:443/apis/x": ${untrusted}`,
    ],
    ['backend-failed', `Error acquiring the state lock: ${untrusted}`],
    [
      'kubernetes-backend-failed',
      `Failed to get existing workspaces: Get "http://localhost/api/v1/namespaces/default/secrets?labelSelector=tfstate%3Dtrue": ${refused}`,
    ],
    [undefined, `Get "https://gitlab.example.com/api/v4/user": ${untrusted}`],
  ])('are read as %s, and blamed on nothing', (kind, error) => {
    const log = logOf(error, 'kubernetes_namespace.apps');
    const findings = ['mixed-connection', 'ambient-connection'].map(rule => aFinding(rule));
    expect(readLog(log).map(symptom => symptom.kind)).toEqual(kind ? [kind] : []);
    expect(explained(log, [aProvider()], findings)).toEqual([]);
  });

  it('are not found in a run that succeeded', () => {
    expect(
      readLog('namespaces "apps" already exists\n\nApply complete! Resources: 0 added.'),
    ).toEqual([]);
  });
});

describe('where no finding matches', () => {
  it.each<[string, Provider, string]>([
    [
      refused,
      connected({ kubeconfig: 'ci/kubeconfig' }),
      'needs the kubeconfig file `ci/kubeconfig`, which nothing here writes.',
    ],
    [
      refused,
      aProvider(),
      'should talk to the cluster `shop`, so what supplies that was empty or missing in this run.',
    ],
    [
      refused,
      aProvider({ verdict: 'unverified', reason: 'A module is out of reach.' }),
      'is `unverified`. A module is out of reach.',
    ],
    [
      'Unauthorized',
      aProvider(),
      'talks to the cluster `shop`. Its identity is the token `var.token`.',
    ],
    [
      'exec: executable aws not found',
      connected({ command: 'aws' }),
      'runs `aws` on the runner to get its credential.',
    ],
    [
      'context "prod" does not exist',
      connected({ context: 'prod', kubeconfig: '~/.kube/config' }),
      'needs the context `prod` in `~/.kube/config`.',
    ],
    [
      'namespaces "apps" already exists',
      aProvider(),
      'always talks to the cluster `shop`, so something else probably made the object.',
    ],
  ])('answers %s from the connection', (error, provider, answer) => {
    const [{ message, advice, finding }] = explained(error, [provider]);
    expect(message).toBe(`\`provider.kubernetes\` ${answer}`);
    expect(advice).toBe(describeSymptom(readLog(error)[0]).advice);
    expect(finding).toBeUndefined();
  });

  it.each<[string, keyof Connection, string, string]>([
    ['exec: executable kubelogin not found', 'command', '/usr/bin/kubelogin', 'aws'],
    [
      'cluster unreachable: stat /home/ci/prod.yaml: no such file',
      'kubeconfig',
      '~/${…}.yaml',
      'kubeconfig',
    ],
    ['context "shop-prod" does not exist', 'context', 'shop-${…}', 'blog-${…}'],
  ])('picks the provider by the name in %s', (error, field, right, wrong) => {
    const providers = [
      connected({ [field]: wrong }),
      connected({ [field]: right }, { address: 'provider.helm' }),
    ];
    expect(briefly(error, providers)).toEqual(['high connection provider.helm']);
  });

  it("doubts the log's own provider if it runs another command", () => {
    const log = logOf('executable kubelogin not found', 'kubernetes_namespace.apps');
    expect(briefly(log, [connected({ command: 'aws' })])).toEqual([
      'low connection provider.kubernetes',
    ]);
  });

  it('takes a service account, where a plugin should have signed in, for a lost host', () => {
    const log = 'forbidden: User "system:serviceaccount:ci:runner"';
    expect(explained(log, [connected({ auth: 'exec' })])[0].message).toContain(
      'was empty or missing',
    );
    expect(explained(log, [connected({ auth: 'token' })])[0].message).toContain('Its identity is');
  });

  it('leaves out a provider that nothing uses, or that cannot give the error', () => {
    expect(briefly(refused, [aProvider({ usedBy: [] })])).toEqual([]);
    expect(briefly('exec: executable aws not found', [aProvider()])).toEqual([]);
  });
});

it('names the rules and verdicts that are worth fetching for a log', () => {
  expect(suspectsOf(readLog('exec: executable aws not found'))).toEqual({
    rules: ['exec-command-missing', 'exec-shell-syntax'],
    verdicts: [],
  });
  expect(suspectsOf(readLog(refused)).verdicts).toContain('ambient');
});

describe('an error that says little', () => {
  const release = aProvider({
    address: 'provider.helm',
    type: 'helm',
    usedBy: ['helm_release.web'],
  });
  const ofHelm = (rule: Parameters<typeof aFinding>[0]) =>
    aFinding(rule, { provider: 'provider.helm', address: 'provider.helm' });

  it("does not blame an unknown value for helm 1's failure in an apply of Terraform 0.11", () => {
    const log = 'Error: Error applying plan:\n\n* helm_release.web: Kubernetes cluster unreachable';
    expect(
      briefly(log, [release], [ofHelm('unknown-connection'), ofHelm('expiring-token')]),
    ).toEqual(['medium expiring-token provider.helm', 'low unknown-connection provider.helm']);
  });

  it('puts a provider that nothing uses last', () => {
    const idle = aProvider({ address: 'provider.kubernetes.idle', users: 0, usedBy: [] });
    const findings = [
      aFinding('unknown-connection', { provider: idle.address }),
      aFinding('ambient-connection'),
    ];
    expect(briefly(refused, [aProvider(), idle], findings)).toEqual([
      'medium ambient-connection provider.kubernetes',
      'low unknown-connection provider.kubernetes.idle',
    ]);
  });

  it('takes a missing block for a possible cause of a crash only in flux', () => {
    const flux = aProvider({
      address: 'provider.flux',
      type: 'flux',
      usedBy: ['flux_bootstrap_git.this'],
    });
    const findings = [
      ofHelm('ambient-connection'),
      aFinding('ambient-connection', { provider: flux.address, address: flux.address }),
    ];
    const crashOf = (address: string) =>
      briefly(logOf('Plugin did not respond', address), [flux, release], findings);
    expect(crashOf('flux_bootstrap_git.this')).toEqual(['low ambient-connection provider.flux']);
    expect(crashOf('helm_release.web')).toEqual([]);
    expect(readLog(logOf('Plugin did not respond', 'aws_vpc.main'))).toEqual([]);
  });
});
