import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import {
  clean,
  faulty,
  plan,
  plannedRoot,
  planSecret,
  rootWith,
  unorderedUser,
} from '../testing/terraform';
import { cli, Workspace } from '../testing/workspace';

const rootsOf = report => report.providers.map(({ root }) => root);
const rulesOf = report => report.findings.map(({ rule }) => rule);

describe('the exit code', () => {
  const warned = { 'main.tf': clean, 'map.tf': unorderedUser('a') };
  const waiver = '# kube-provider-audit:waive default-kubeconfig reason="a laptop cluster"\n';

  it.each([
    ['clean code', { 'main.tf': clean }, '', 0],
    ['no Terraform', { 'README.md': '' }, '', 0],
    ['an error', { 'main.tf': faulty }, '', 1],
    ['an error that may not fail', { 'main.tf': faulty }, '--fail-on never', 0],
    ['a root that cannot be read', { 'main.tf': `${clean}\nlocals {\n` }, '', 1],
    ['a warning', warned, '', 0],
    ['a warning that fails', warned, '--fail-on warning', 1],
    ['a waived error', { 'main.tf': waiver + faulty }, '', 0],
    ['an example', { 'examples/a/main.tf': faulty }, '', 0],
    ['an example that counts', { 'examples/a/main.tf': faulty }, '--count-examples', 1],
    [
      'a softened rule',
      { 'main.tf': faulty, 'org.yaml': 'severities: { default-kubeconfig: info }' },
      '--settings org.yaml',
      0,
    ],
  ])('of %s', async (_, files, flags, code) => {
    expect(await new Workspace(files).run(`scan ${flags}`)).toMatchObject({ code, stderr: '' });
  });
});

it.each([
  ['scna', /unknown command.*scan/],
  ['docs', /as in `kube-provider-audit scan docs`/],
  ['scan --fromat json', /unknown option.*--format/],
  ['scan --format xml', /'xml'.*sarif/],
  ['scan --fail-on high', /'high'.*warning/],
  ['scan nowhere', /nowhere: it does not exist/],
  ['scan --var-file no.tfvars', /no.tfvars: it does not exist/],
  ['scan --terraform-version latest', /Give one version/],
  ['scan --provider-version 2.0.0', /helm=3.0.2/],
  ['scan --provider-version kubernets=2.0.0', /one of kubernetes/],
  ['scan --settings bad.yaml', /bad.yaml: .*line 1.*runer/],
  ['scan --baseline bad.yaml', /not a baseline.*not valid JSON/],
  ['scan --baseline terraform.tfstate', /not a baseline: make one/],
  ['scan --baseline merged.json', /merge conflict on line 2: mend it/],
  ['scan --baseline high.json', /entry 2 of `findings` \(insecure-tls in b\), `severity` must be/],
  ['scan --baseline unversioned.json', /`baselineVersion` must be given/],
  ['scan --base main', /needs a git checkout/],
  ['scan --base=', /Give a branch or a commit/],
  ['scan --base main --write-baseline b.json', /cannot be used with/],
  ['scan --with docs', /not the top of a git checkout/],
  ['scan --baseline docs/index.md', /it is empty/],
  ['scan --baseline=', /--baseline.*Give a file's path/],
  ['scan --write-baseline -', /Give a file's path/],
  ['explain empty-host docs', /takes no path/],
  ['scan --write-baseline main.tf', /would overwrite/],
  ['scan --output terraform.tfstate', /would overwrite/],
  ['fix --rule insecure-tsl', /did you mean insecure-tls\?/],
  ['scan --baseline future.json', /version 2: upgrade/],
  ['scan --output docs', /cannot write docs: it is a folder/],
  ['scan --plan docs', /docs: it is a folder/],
  ['scan --plan terraform.tfstate', /terraform.tfstate: .*show -json/],
  ['scan --plan terraform.tfstate --plan-root docs', /not a folder of Terraform files/],
  ['scan --environment prod', /needs --plan/],
])('refuses `%s` in one line', async (args, message) => {
  const { code, stdout, stderr } = await new Workspace({
    'main.tf': clean,
    'docs/index.md': '',
    'bad.yaml': 'runer: atlantis',
    'merged.json': '{\n<<<<<<< HEAD\n',
    'high.json': JSON.stringify({
      baselineVersion: 1,
      findings: [
        { fingerprint: 'a', severity: 'error' },
        { fingerprint: 'b', severity: 'high', rule: 'insecure-tls', root: 'b' },
      ],
    }),
    'unversioned.json': '{ "findings": [] }',
    'future.json': '{ "baselineVersion": 2 }',
    'terraform.tfstate':
      '{ "version": 4, "terraform_version": "1.9.8", "serial": 1, "lineage": "x", "resources": [] }',
  }).run(args);
  expect({ code, stdout }).toEqual({ code: 2, stdout: '' });
  expect(stderr.trimEnd().split('\n')).toEqual([expect.stringMatching(message)]);
});

describe('what is scanned', () => {
  const layout = {
    'infra/prod/main.tf': 'module "k" {\n  source = "../../modules/k"\n}\n',
    'infra/dev/main.tf': faulty,
    'modules/k/main.tf': faulty,
  };

  it('is reported alike inside and outside a repository', async () => {
    const workspace = new Workspace({ 'test/a/main.tf': faulty });
    const outside = await workspace.report('test/a');
    expect(outside.findings[0].location.file).toBe('main.tf');
    const findings = outside.findings.map(each => ({ ...each, fingerprint: expect.any(String) }));
    // A fingerprint and a local state are named from the repository's top.
    const runs = outside.runs.map(each => ({ ...each, state: expect.any(String) }));
    expect(await workspace.committed().report('test/a')).toEqual({ ...outside, findings, runs });
  });

  it('follows modules above a subfolder', async () => {
    const report = await new Workspace(layout).committed().report('', { cwd: 'infra/prod' });
    expect(report.providers).toMatchObject([
      { root: '.', location: { file: '../../modules/k/main.tf' } },
    ]);
  });

  it('is, for files, the roots that read them', async () => {
    const workspace = new Workspace(layout).committed();
    expect(rootsOf(await workspace.report('modules/k/main.tf'))).toEqual(['infra/prod']);
    expect(rootsOf(await workspace.report('infra/dev modules/k/main.tf'))).toEqual([
      'infra/dev',
      'infra/prod',
    ]);
  });

  it('is not a reusable module on its own, and the summary says so', async () => {
    const { stdout } = await new Workspace({ 'main.tf': 'variable "name" {}' }).run('scan');
    expect(stdout).toMatch(/No Terraform root module found.*judged through the root modules/s);
  });

  it('may hold no Terraform at all, and the summary says so', async () => {
    const workspace = new Workspace({ 'a/main.tf': clean, 'docs/index.md': '' }).committed();
    for (const path of ['docs', 'docs/index.md'])
      expect((await workspace.run(`scan ${path}`)).stdout).toContain('There is no Terraform file');
  });

  it('leaves out what a checkout inside this one ignores', async () => {
    const workspace = new Workspace({ 'main.tf': clean }).committed();
    workspace.git('init', 'inner');
    workspace.write({
      'inner/.gitignore': 'b\n',
      'inner/a/main.tf': clean,
      'inner/b/main.tf': faulty,
    });
    expect(rootsOf(await workspace.report())).toEqual(['.', 'inner/a']);
  });

  it('leaves out what git ignores, unless it is tracked or named', async () => {
    const workspace = new Workspace({ 'old/tracked/main.tf': faulty }).committed();
    workspace.write({
      '.gitignore': 'old/\nbuild/\n*_local.tf\n',
      'old/untracked/main.tf': faulty,
      'build/a/main.tf': faulty,
      'new/main.tf': clean,
      'new/map_local.tf': unorderedUser('a'),
    });
    const report = await workspace.report();
    expect(rootsOf(report)).toEqual(['new', 'old/tracked']);
    expect(rulesOf(report)).toEqual(['default-kubeconfig']);
    expect(rootsOf(await workspace.report('build/a'))).toEqual(['.']);
  });

  it('leaves out the one ignored file of a checkout in which all else is tracked', async () => {
    const files = { '.gitignore': '*_local.tf\n', 'a/b/main.tf': clean };
    const workspace = new Workspace({ ...files, 'a/b/c/x_local.tf': faulty }).committed();
    expect(rootsOf(await workspace.report())).toEqual(['a/b']);
  });

  it("does not start the file system monitor that the repository's git configuration names", async () => {
    const workspace = new Workspace({ 'main.tf': clean }).committed();
    workspace.write({ 'untracked.tf': '' });
    workspace.git('config', 'core.fsmonitor', `touch ${workspace.path('ran')} #`);
    await workspace.report();
    expect(existsSync(workspace.path('ran'))).toBe(false);
    workspace.git('status');
    expect(existsSync(workspace.path('ran'))).toBe(true);
  });

  it('is everything, with a word of warning, where git is missing', async () => {
    const workspace = new Workspace({ '.gitignore': '*.tf', 'main.tf': faulty }).committed();
    const { code, stderr } = await workspace.run('scan', { env: { PATH: workspace.top } });
    expect({ code, stderr }).toEqual({
      code: 1,
      stderr: expect.stringContaining('git did not run'),
    });
  });
});

it('takes versions and variables from flags', async () => {
  const workspace = new Workspace({
    'a/main.tf': `variable "skip" {\n  default = false\n}\n${rootWith('host = "https://k.example"\n  insecure = var.skip')}`,
    'a/values/lab.txt': 'skip = true\n',
  });
  const report = await workspace.report(
    'a --var-file values/lab.txt --terraform-version 1.6.2 --provider-version kubernetes=2.33.0',
  );
  expect(rulesOf(report)).toContain('insecure-tls');
  expect(report.providers[0].version.value).toBe('2.33.0');
  expect(report.roots[0].terraform.value).toBe('1.6.2');
});

it('reads remote modules that Terraform installed', async () => {
  const workspace = new Workspace({
    'main.tf': `module "c" {\n  source = "acme/cluster/aws"\n}\n${rootWith('host = module.c.host')}`,
  });
  expect((await workspace.report()).providers[0].verdict).toBe('unverified');
  workspace.write({
    '.terraform/modules/modules.json': JSON.stringify({
      Modules: [
        { Key: 'c', Source: 'acme/cluster/aws', Version: '1.0.0', Dir: '.terraform/modules/c' },
      ],
    }),
    '.terraform/modules/c/main.tf':
      'resource "aws_eks_cluster" "a" {}\noutput "host" {\n  value = aws_eks_cluster.a.endpoint\n}\n',
  });
  expect((await workspace.report()).providers[0].verdict).toBe('deferred');
});

it('fails only on findings that are not in the baseline', async () => {
  const workspace = new Workspace({ 'a/main.tf': faulty });
  expect((await workspace.run('scan --write-baseline base.json')).code).toBe(0);
  const written = workspace.read('base.json');
  expect(JSON.parse(written)).toMatchObject({ baselineVersion: 1, findings: [{ root: 'a' }] });

  workspace.write({ 'a/main.tf': `# moved down\n\n${faulty}` });
  expect((await workspace.run('scan --baseline base.json')).code).toBe(0);
  await workspace.run('scan --write-baseline base.json');
  expect(workspace.read('base.json')).toBe(written);

  workspace.write({ 'b/main.tf': faulty });
  const { code, stdout } = await workspace.run('scan --baseline base.json');
  expect(code).toBe(1);
  expect(stdout).toContain('1 new finding: 1 error.\nNot counted: 1 in the baseline.');

  await workspace.run('scan --format json --output report.json');
  expect((await workspace.run('scan --baseline report.json')).code).toBe(0);
});

describe('a baseline that was written for another folder', () => {
  it.each(['.', 'a'])('fits any scan of the repository, if it is of `%s`', async folder => {
    const workspace = new Workspace({ 'a/main.tf': faulty }).committed();
    await workspace.run(`scan ${folder} --write-baseline base.json`);
    for (const path of ['.', 'a', 'a/main.tf']) {
      const run = await workspace.run(`scan ${path} --baseline base.json`);
      expect(run).toMatchObject({ code: 0, stderr: '' });
    }
    workspace.write({ 'b/main.tf': faulty });
    expect((await workspace.run('scan b --baseline base.json')).code).toBe(1);
  });

  it('does not change the fingerprints of the report', async () => {
    const workspace = new Workspace({ 'a/main.tf': faulty }).committed();
    await workspace.run('scan --write-baseline base.json');
    await workspace.run('scan a --baseline base.json -f json -o report.json');
    expect((await workspace.run('scan a --baseline report.json')).code).toBe(0);
  });

  it('may be a report of the whole repository', async () => {
    const workspace = new Workspace({ 'a/main.tf': faulty }).committed();
    await workspace.run('scan -f json -o report.json');
    expect((await workspace.run('scan a --baseline report.json')).code).toBe(0);
  });

  it('gets a warning in a copy of one folder, which git does not place', async () => {
    const workspace = new Workspace({ 'a/main.tf': faulty }).committed();
    await workspace.run('scan a --write-baseline base.json');
    const copy = new Workspace({ 'main.tf': faulty, 'base.json': workspace.read('base.json') });
    expect((await copy.run('scan --baseline base.json')).stderr).toContain(
      'was written for other roots',
    );
  });

  it('may name that folder, and hold fingerprints from there', async () => {
    const workspace = new Workspace({ 'a/main.tf': faulty }).committed();
    const { findings } = await workspace.report('a');
    workspace.write({ 'base.json': JSON.stringify({ baselineVersion: 1, folder: 'a', findings }) });
    expect(await workspace.run('scan a --baseline base.json')).toMatchObject({
      code: 0,
      stderr: '',
    });
  });
});

it.each([
  ['beside its root', '--plan a/plan.json', 'a'],
  ['with a named root', '--plan kept/plan.json --plan-root a', 'a'],
  ['from a pipe, of the scanned folder', 'a --plan -', '.'],
])('reads a plan %s', async (_, args, root) => {
  const workspace = new Workspace({
    'a/main.tf': plannedRoot,
    'a/plan.json': plan,
    'kept/plan.json': plan,
  });
  const report = await workspace.report(args, { input: args.endsWith('-') ? plan : undefined });
  expect(report.plans).toMatchObject([
    { root, replacements: [{ address: 'aws_eks_cluster.this' }] },
  ]);
  expect(JSON.stringify(report)).not.toContain(planSecret);
});

it("reads the UTF-16 that PowerShell's `>` writes", async () => {
  const utf16 = text => Buffer.from(`\ufeff${text}`, 'utf16le');
  const workspace = new Workspace({ 'main.tf': plannedRoot, 'plan.json': utf16(plan) });
  const report = await workspace.report('--plan plan.json');
  expect(report.plans[0].replacements).toHaveLength(1);
  workspace.write({ 'base.json': utf16(JSON.stringify(report)).swap16() });
  expect((await workspace.run('scan --plan plan.json --baseline base.json')).code).toBe(0);
});

describe('output', () => {
  const many = Object.fromEntries(
    Array.from({ length: 200 }, (_, index) => [`r${index}/main.tf`, faulty]),
  );

  it('goes to a file, with the text report for the log', async () => {
    const workspace = new Workspace({ 'infra/main.tf': faulty }).committed();
    const { stdout } = await workspace.run('scan infra --format sarif --output out/audit.sarif');
    expect(stdout).toMatch(/^infra\/main.tf:\d+:\d+: error\[default-kubeconfig\]/m);
    expect(stdout).not.toContain('\u001b');
    const [result] = JSON.parse(workspace.read('out/audit.sarif')).runs[0].results;
    expect(result.locations[0].physicalLocation.artifactLocation.uri).toBe('infra/main.tf');
  });

  it('says in the log what can be mended, though the file shows no patch', async () => {
    const workspace = new Workspace({ 'main.tf': clean, 'map.tf': unorderedUser('a') });
    const { stdout } = await workspace.run('scan --format sarif --output audit.sarif');
    expect(stdout).toContain('audit fix --rule missing-');
    expect((await workspace.run('scan --format sarif')).stdout).toBe(workspace.read('audit.sarif'));
  });

  it('names the scanned folder in the command that fixes it', async () => {
    const workspace = new Workspace({ 'a/main.tf': clean, 'a/map.tf': unorderedUser('a') });
    expect((await workspace.run('scan a')).stdout).toContain('audit fix a --rule missing-');
    expect((await workspace.run('scan')).stdout).toContain('audit fix --rule missing-');
  });

  it('repeats there the files and the flags that were given', async () => {
    const workspace = new Workspace({ 'a/main.tf': clean, 'a/map.tf': unorderedUser('a') });
    const given = 'a/map.tf --terraform-version 1.9.0 --provider-version helm=3.0.2';
    expect((await workspace.run(`scan ${given}`)).stdout).toContain(
      `audit fix ${given}\` can mend`,
    );
  });

  it.each(['json', 'sarif', 'gitlab'])(
    'in %s knows a finding alike from any folder',
    async format => {
      const workspace = new Workspace({ 'a/main.tf': faulty, 'b/main.tf': faulty }).committed();
      const [a, b, both] = await Promise.all(
        ['a', 'b', '.'].map(async folder => {
          const { stdout } = await workspace.run(`scan ${folder} -f ${format}`);
          return stdout.match(/"(fingerprint|kubeProviderAudit\/v1)": ?"\w+"/g);
        }),
      );
      expect(new Set(both).size).toBe(2);
      expect([...a, ...b]).toEqual(both);
    },
  );

  it('is whole on a pipe', async () => {
    expect((await new Workspace(many).report()).findings).toHaveLength(200);
  });

  it.each([
    ['--format=json', 1],
    ['--help', 0],
  ])('of %s ends quietly, with its exit code, when the reader leaves', async (flag, expected) => {
    const child = spawn(process.execPath, [cli, 'scan', flag, new Workspace(many).top]);
    child.stdout.destroy();
    const [errors, [code]] = await Promise.all([child.stderr.toArray(), once(child, 'close')]);
    expect({ code, stderr: errors.join('') }).toEqual({ code: expected, stderr: '' });
  });
});
