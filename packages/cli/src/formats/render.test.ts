import { moments, whenWords } from '@kube-provider-audit/report';
import { marked } from 'marked';
import { baselineOf } from '../gate/baseline';
import { judge } from '../gate/outcome';
import { plain, styleOf } from '../terminal/style';
import { render } from './render';

const at = (file, line, column = 1, endColumn = 2) => ({
  file,
  line,
  column,
  endLine: line,
  endColumn,
});

const finding = (changes = {}) => ({
  rule: 'insecure-tls',
  severity: 'error',
  when: 'always',
  message: '`insecure` is true.',
  root: 'a',
  address: 'provider.kubernetes',
  location: at('a/main.tf', 10, 2, 17),
  snippet: { startLine: 9, lines: ['provider "kubernetes" {', '\tinsecure = true'] },
  trace: [
    { address: 'var.skip', note: 'is true', location: { ...at('v.tf', 3), module: 'acme/k@1' } },
  ],
  affects: ['kubernetes_namespace.apps'],
  fix: { advice: 'Remove it, then:\n  terraform plan' },
  fingerprint: 'f1',
  group: 'g1',
  ...changes,
});

function shown(format, findings, { gate = {}, style = plain, ...rest } = {}) {
  const report = {
    schemaVersion: 1,
    roots: [{ path: 'a' }],
    providers: [],
    runs: [],
    diagnostics: [],
    findings,
    ...rest,
  };
  const view = {
    folder: 'infra',
    path: file => file,
    runsIn: root => report.runs.filter(run => run.root === root),
    scope: [],
    style,
    all: false,
  };
  return render(format, judge(report, { failOn: 'error', ...gate }), view);
}

describe('text', () => {
  it('shows one cause once, with its lines, trace and fix', () => {
    const twin = finding({ root: 'b', location: at('b/main.tf', 4), fingerprint: 'f2' });
    const text = shown('text', [finding(), twin]);
    expect(text).toContain(`a/main.tf:10:2: error[insecure-tls] provider.kubernetes in a
  \`insecure\` is true.
   9 | provider "kubernetes" {
  10 |  insecure = true
     |  ^^^^^^^^^^^^^^^
  when:    ${whenWords.always.meaning}
  trace:   1. var.skip: is true (acme/k@1//v.tf:3:1)
  affects: kubernetes_namespace.apps
  fix:     Remove it, then:
             terraform plan
  also:    b/main.tf:4:1 provider.kubernetes in b
`);
    expect(text).toContain('2 findings with 1 cause: 2 errors.');
  });

  it.each([
    [undefined, '--context CONTEXT\n'],
    [['dev', 'prod'], '--context ENVIRONMENT=CONTEXT'],
  ])('gives the command that pins a context, in %j', (environments, flag) => {
    const fix = { advice: 'Pin it.', needsContext: true };
    expect(shown('text', [finding({ rule: 'default-kubeconfig', environments, fix })])).toContain(
      `patch:   kube-provider-audit fix --rule default-kubeconfig ${flag}`,
    );
  });

  it('does not call a scan with diagnostics complete', () => {
    const diagnostics = [{ code: 'syntax', message: 'Unclosed block.', location: at('a/x.tf', 2) }];
    expect(shown('text', [], { diagnostics })).toMatch(
      /^a\/x.tf:2:1: diagnostic\[syntax\].*may be incomplete/s,
    );
  });

  it('shows a window of a very long line', () => {
    const snippet = { startLine: 10, lines: [`${'x'.repeat(5000)}HERE${'y'.repeat(5000)}`] };
    const lines = shown('text', [
      finding({ snippet, location: at('a/main.tf', 10, 5001, 5005) }),
    ]).split('\n');
    expect(lines[2].length).toBeLessThan(200);
    expect(lines[3].indexOf('^^^^')).toBe(lines[2].indexOf('HERE'));
  });

  it.each([
    ['a terminal', true, {}, true],
    ['a pipe', false, {}, false],
    ['a terminal with NO_COLOR', true, { NO_COLOR: '1' }, false],
    ['a dumb terminal', true, { TERM: 'dumb' }, false],
  ])('is coloured or not on %s', (_, isTTY, env, coloured) => {
    const text = shown('text', [finding()], { style: styleOf({ isTTY }, env) });
    expect(text.includes('\u001b[')).toBe(coloured);
  });
});

it.each(['text', 'json', 'sarif', 'github', 'gitlab', 'markdown'])(
  '%s lets no control character and no command to a CI runner through',
  format => {
    const odd = 'x\u001b[2J\u009b\u202e\r\n::notice::y ##vso[task.complete]z ###[error]';
    const text = shown(format, [
      finding({
        message: odd,
        root: odd,
        address: odd,
        location: at(odd, 1),
        snippet: { startLine: 1, lines: [odd] },
        trace: [{ address: odd, note: odd }],
        affects: [odd],
        fix: { advice: odd },
      }),
    ]);
    expect(text.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e]/u);
    expect(text).not.toMatch(/^\s*::notice|##(vso)?\[/m);
  },
);

it("keeps the value of a text in JSON that looks like a runner's command", () => {
  const root = '##vso[task.complete]';
  expect(JSON.parse(shown('json', [finding({ root })])).findings[0].root).toBe(root);
});

describe('with a baseline, a waiver and an example', () => {
  const findings = [
    finding({ message: '100%, new', location: at('../m/a,b.tf', 10, 2, 17) }),
    finding({ fingerprint: 'old' }),
    finding({ fingerprint: 'waived', waiver: { reason: 'lab' } }),
    finding({ fingerprint: 'example', example: true }),
  ];
  const gate = {
    baseline: baselineOf([
      { fingerprint: 'old', severity: 'error' },
      { fingerprint: 'f1', severity: 'warning' },
    ]),
  };

  it('GitHub gets what counts, including what became worse', () => {
    expect(shown('github', findings, { gate }).match(/^::.*/gm)).toEqual([
      '::error file=m/a%2Cb.tf,line=10,endLine=10,col=2,endColumn=17,title=insecure-tls%3A provider.kubernetes in a::100%25, new%0A%0AFix: Remove it, then:%0A  terraform plan',
    ]);
  });

  it('GitLab gets the baseline too', () => {
    const issues = JSON.parse(shown('gitlab', findings, { gate }));
    expect(issues).toMatchObject([
      {
        check_name: 'insecure-tls',
        severity: 'critical',
        location: { path: 'm/a,b.tf', lines: { begin: 10 } },
      },
      { location: { path: 'infra/a/main.tf' } },
    ]);
    expect(issues[0].fingerprint).not.toBe(issues[1].fingerprint);
  });

  it('JSON keeps all, marked', () => {
    const report = JSON.parse(shown('json', findings, { gate }));
    expect(report.findings.map(each => each.inBaseline)).toEqual([
      undefined,
      true,
      undefined,
      undefined,
    ]);
  });

  it('SARIF gets the baseline too, and nothing that GitHub would wrongly open an alert for', () => {
    const [run] = JSON.parse(shown('sarif', findings, { gate })).runs;
    expect(run.results).toMatchObject([
      { baselineState: 'new', partialFingerprints: { primaryLocationLineHash: 'f1' } },
      { baselineState: 'unchanged', partialFingerprints: { primaryLocationLineHash: 'old' } },
    ]);
  });
});

it.each([
  [{}, 'always intended cluster'],
  [
    { 'first-plan': 'error', 'cluster-replaced': 'fallback' },
    'error on the first plan; fallback when the cluster is replaced; otherwise intended cluster',
  ],
])('words an outlook with the exceptions %j', (exceptions, words) => {
  const outlook = { ...Object.fromEntries(moments.map(each => [each, 'intended'])), ...exceptions };
  const provider = {
    root: 'a',
    address: 'provider.kubernetes',
    verdict: 'stable',
    version: { value: '2.31.0' },
    location: at('a/main.tf', 1),
    connection: {},
    outlook,
  };
  expect(shown('text', [], { providers: [provider] })).toContain(`outlook:  ${words}\n`);
});

describe.each(['text', 'markdown'])('%s', format => {
  const run = (environment, name, line) => ({
    root: 'a',
    environment,
    source: 'GitHub Actions',
    evidence: [at('apply.yml', line)],
    uses: [
      {
        provider: 'provider.kubernetes',
        cluster: { kind: 'eks', name, scope: { region: 'eu-west-1' } },
        identity: { method: 'exec', principal: 'arn:aws:iam::1:role/deployer' },
      },
    ],
  });
  const runs = [run('dev', 'shop-dev', 7), run('prod', 'shop-prod', 9)];
  const provider = (environments: string[]) => ({
    root: 'a',
    address: 'provider.kubernetes',
    environments,
    verdict: 'stable',
    version: { value: '2.31.0' },
    location: at('a/main.tf', 1),
    connection: { cluster: 'the cluster at `var.host`' },
    outlook: Object.fromEntries(moments.map(moment => [moment, 'intended'])),
  });

  it('says which run a finding belongs to', () => {
    const text = shown(format, [finding({ environments: ['prod'] })], { runs });
    expect(text).toMatch(/run: +prod, by GitHub Actions \((infra\/)?apply.yml:9:1\)/i);
    expect(text).not.toContain('dev');
  });

  it('leads a provider with its cluster', () => {
    expect(shown(format, [], { runs, providers: [provider(['prod'])] })).toMatch(
      /^(- | +stable )shop-prod \(EKS, eu-west-1\), as role deployer: `?provider.kubernetes/m,
    );
  });

  it("names each environment's cluster, where a provider has several", () => {
    expect(shown(format, [], { runs, providers: [provider(['dev', 'prod'])] })).toMatch(
      /shop-dev .* in dev; shop-prod .* in prod: /,
    );
  });

  it('tells two clusters of one name apart', () => {
    const namesakes = [run('dev', 'main', 7), run('prod', 'main', 9)];
    namesakes.forEach(({ uses }, index) =>
      Object.assign(uses[0].cluster.scope, { account: `${index + 1}` }),
    );
    expect(shown(format, [], { runs: namesakes, providers: [provider(['dev', 'prod'])] })).toMatch(
      /main \(EKS, account 1, .* in dev; main \(EKS, account 2, .* in prod: /,
    );
  });

  it('lists what to fetch, in place of each call that was not read', () => {
    const calls = Array.from({ length: 500 }, (_, index) => `module.m${index}`);
    const text = shown(
      format,
      calls.map(address =>
        finding({ rule: 'incomplete-audit', severity: 'info', address, group: address }),
      ),
      {
        diagnostics: calls.map(message => ({ code: 'module-out-of-reach', message })),
        unreadModules: [{ source: 'github.com/acme/modules', calls: 500, roots: 1, needed: false }],
      },
    );
    expect(text).toMatch(/`github.com\/acme\/modules`: 500 calls in 1 root.*--with FOLDER/s);
    expect(text).not.toContain('module.m');
  });

  it('does not call an incomplete plan harmless, and names what it defers', () => {
    const empty = { root: 'a', replacements: [], deferredReads: [], vanished: [] };
    const replacement = { address: 'aws_eks_cluster.a', cluster: true, deferred: true };
    const lists = { forcedBy: [], cascade: [], providers: [], atRisk: [] };
    const targeted = shown(format, [], { plans: [{ ...empty, incomplete: true }] });
    expect(targeted).toContain('The plan is incomplete');
    expect(targeted).not.toContain('Replaces nothing');
    expect(
      shown(format, [], { plans: [{ ...empty, replacements: [{ ...replacement, ...lists }] }] }),
    ).toContain('Leaves to a later plan the replacement of the cluster `aws_eks_cluster.a`');
  });
});

describe('Markdown', () => {
  it('keeps scanned text as text', () => {
    const odd = '<img src=x> [a](b) https://example.com @team **b** ` </details>';
    const html = marked.parse(
      shown('markdown', [
        finding({
          message: odd,
          address: odd,
          fix: { advice: `# ${odd}` },
          snippet: { startLine: 1, lines: ['```', odd] },
        }),
      ]),
    );
    expect(html).not.toMatch(/<(img|a|strong|h1)\b/);
    expect(html.match(/<\/details>/g)).toHaveLength(1);
    expect(html.replace(/<code.*?<\/code>/gs, '')).not.toContain('@team');
  });

  it('fits a comment', () => {
    const text = shown(
      'markdown',
      Array.from({ length: 500 }, (_, index) => finding({ group: `g${index}` })),
    );
    expect(text.length).toBeLessThan(65_536);
    expect(text).toMatch(/500 findings.*\d+ more sections did not fit/s);
  });
});
