import { couldHaveSeen, StoredFindings } from '@kube-provider-audit/report';
import { dump } from 'js-yaml';
import { findingsOf, scan, verdictsOf } from '../__testUtils__/scan';
import { evaluateRun } from '../report/evaluateRun';

jest.mock('../report/evaluateRun', () => {
  const actual = jest.requireActual('../report/evaluateRun');
  return { ...actual, evaluateRun: jest.fn(actual.evaluateRun) };
});

const settingsFile = '.kube-provider-audit.yaml';
const workflowFile = '.github/workflows/deploy.yml';

const withContext = (context: string, more = 'variable "context" { default = "lab" }') => `${more}
  provider "kubernetes" {
    config_path    = "~/.kube/config"
    config_context = ${context}
  }
  resource "kubernetes_namespace" "a" {}`;
const root = withContext('var.context');
const sets = (value: string) => `context = "${value}"`;
const workflow = (run: string, job = {}) => ({
  [workflowFile]: dump({
    on: 'push',
    jobs: { apply: { 'runs-on': 'ubuntu-latest', ...job, steps: [{ run }] } },
  }),
});

/** The context that each run reaches, by the run's name. */
function contextsOf(files, options?) {
  const { runs } = scan({ 'main.tf': root, ...files }, options);
  return Object.fromEntries(
    runs.map(({ environment = '', uses }) => [environment, uses[0].cluster?.name]),
  );
}
const contextOf = files => Object.values(contextsOf(files)).join();

describe("Terraform's order of variables", () => {
  const variable = { env: { TF_VAR_context: 'variable' } };
  const flags = (env: object) => ({ env: { ...variable.env, ...env } });

  it.each([
    ['variable', workflow('terraform apply', variable)],
    [
      'automatic',
      { ...workflow('terraform apply', variable), 'terraform.tfvars': sets('automatic') },
    ],
    [
      'auto',
      {
        ...workflow('terraform apply'),
        'terraform.tfvars': sets('first'),
        'a.auto.tfvars': sets('auto'),
      },
    ],
    [
      'plan',
      {
        ...workflow('terraform plan', flags({ TF_CLI_ARGS_plan: "-var 'context=plan'" })),
        'terraform.tfvars': sets('no'),
      },
    ],
    [
      'all',
      workflow(
        'terraform plan',
        flags({ TF_CLI_ARGS_plan: '-var=context=plan', TF_CLI_ARGS: '-var context=all' }),
      ),
    ],
    [
      'line',
      workflow('terraform plan -var context=line', flags({ TF_CLI_ARGS: '-var context=all' })),
    ],
    [
      'file',
      {
        ...workflow('terraform plan -var context=line -var-file=a.tfvars'),
        'a.tfvars': sets('file'),
      },
    ],
    [
      'line',
      {
        ...workflow('terraform plan -var-file=a.tfvars -var context=line'),
        'a.tfvars': sets('file'),
      },
    ],
    [
      'settings',
      {
        ...workflow('terraform apply', variable),
        [settingsFile]: 'runner: { env: { TF_VAR_context: settings } }',
      },
    ],
    [
      'filled',
      {
        ...workflow('terraform apply -var context=${{ vars.TARGET }}'),
        [settingsFile]: 'runner: { env: { TARGET: filled } }',
      },
    ],
  ])('lets the value "%s" win (%#)', (winner, files) => {
    expect(contextOf(files)).toBe(winner);
  });

  it("puts a Terragrunt block's files after its own -var, and its inputs below all", () => {
    const unit = (more: string) => ({
      'a.tfvars': sets('file'),
      'terragrunt.hcl': `inputs = { context = "input" }
        terraform {
          extra_arguments "a" {
            commands = ["plan"]
            ${more}
          }
        }`,
    });
    const flag = 'arguments = ["-var", "context=flag"]';
    expect(contextOf(unit(`${flag}\nrequired_var_files = ["a.tfvars"]`))).toBe('file');
    expect(contextOf(unit(flag))).toBe('flag');
    expect(contextOf({ ...unit(flag), ...workflow('terragrunt plan -var context=line') })).toBe(
      'line',
    );
    expect(contextOf({ ...unit(''), ...workflow('terragrunt plan', variable) })).toBe('variable');
    expect(contextOf(unit(''))).toBe('input');
  });

  it.each([
    ['bool', 'true', 'var.value == true ? "yes" : "no"'],
    ['number', '2', 'var.value == 2 ? "yes" : "no"'],
    ['map(string)', `'{ a = "yes" }'`, 'var.value.a'],
  ])('reads a flag as a %s', (type, value, context) => {
    const main = withContext(context, `variable "value" { type = ${type} }`);
    expect(contextOf({ 'main.tf': main, ...workflow(`terraform apply -var value=${value}`) })).toBe(
      'yes',
    );
  });
});

describe('which runs a root has', () => {
  const layouts = { 'envs/dev.tfvars': sets('d'), 'envs/prod.tfvars': sets('p') };
  const pipeline = workflow('terraform apply -var-file=envs/prod.tfvars', {
    environment: 'production',
  });

  it('has one of its defaults where nothing runs it', () => {
    expect(scan(root).runs).toMatchObject([{ root: '.', evidence: [] }]);
  });

  it('takes those of the strongest source', () => {
    const declared = { [settingsFile]: 'environments: { mine: envs/dev.tfvars }' };
    expect(contextsOf(layouts)).toEqual({ dev: 'd', prod: 'p' });
    expect(contextsOf({ ...layouts, ...pipeline })).toEqual({ prod: 'p' });
    expect(contextsOf({ ...layouts, ...pipeline, ...declared })).toEqual({ mine: 'd' });
    const varFiles = [{ path: 'x.tfvars', content: sets('given') }];
    expect(contextsOf({ ...layouts, ...pipeline, ...declared }, { varFiles })).toEqual({
      '': 'given',
    });
  });

  it('takes a plan and its apply for one run', () => {
    const { runs } = scan({ 'main.tf': root, ...workflow('terraform plan\nterraform apply') });
    expect(runs).toMatchObject([{ source: 'GitHub Actions' }]);
    expect(runs[0].evidence[0].file).toBe(workflowFile);
  });

  it('keeps the layouts of a run that cannot work without one', () => {
    const main = withContext('var.context', 'variable "context" {}');
    expect(contextsOf({ 'main.tf': main, ...layouts, ...workflow('terraform apply') })).toEqual({
      dev: 'd',
      prod: 'p',
    });
  });

  it.each(['', '$(ARGS)'])(
    'keeps the layouts beside a wrapper that picks no environment (%j)',
    more => {
      expect(contextsOf({ ...layouts, Makefile: `apply:\n\tterraform apply ${more}\n` })).toEqual({
        dev: 'd',
        prod: 'p',
      });
    },
  );

  it('takes a wrapper over the layouts, and says which of them it leaves out', () => {
    const files = { ...layouts, Makefile: 'apply:\n\tterraform apply -var-file=envs/dev.tfvars\n' };
    expect(contextsOf(files)).toEqual({ dev: 'd' });
    expect(contextsOf({ ...files, ...pipeline })).toEqual({ prod: 'p' });
    expect(scan({ 'main.tf': root, ...files }).diagnostics).toMatchObject([
      { code: 'variable-file-not-judged', message: expect.stringContaining('envs/prod.tfvars') },
    ]);
  });

  it('gives terraform.workspace its value', () => {
    const main = { 'main.tf': withContext('"shop-${terraform.workspace}"') };
    const select = 'terraform workspace select blue\nterraform apply';
    expect(contextsOf({ ...main, ...workflow(select) })).toEqual({ blue: 'shop-blue' });
    expect(contextOf({ ...main, ...workflow(select, { env: { TF_WORKSPACE: 'red' } }) })).toBe(
      'shop-red',
    );
    expect(contextOf({ ...main, ...workflow('terraform apply') })).toBe('shop-default');
    expect(contextsOf({ ...main, [settingsFile]: 'workspaces: [a, b]' })).toEqual({
      a: 'shop-a',
      b: 'shop-b',
    });
    expect(contextsOf(main)).toEqual({ '': undefined });
  });

  it("takes an environment's own workspace and runner from the settings", () => {
    const text = `environments:
      dev: { workspace: blue, runner: { env: { TF_VAR_context: d } } }
      prod: { variableFiles: envs/prod.tfvars }`;
    const files = { ...layouts, [settingsFile]: text };
    expect(contextsOf(files)).toEqual({ dev: 'd', prod: 'p' });
    expect(scan({ 'main.tf': root, ...files }).runs[0]).toMatchObject({
      workspace: 'blue',
      evidence: [{ file: settingsFile, line: 2 }],
    });
  });
});

describe('a root that gains runs', () => {
  const before = { 'main.tf': root, 'envs/dev.tfvars': sets(''), 'envs/prod.tfvars': sets('p') };
  const after = {
    ...before,
    ...workflow(
      'terraform apply -var-file=envs/${{ matrix.stage }}.tfvars -var region=${{ matrix.region }}',
      {
        strategy: { matrix: { stage: ['dev', 'prod'], region: ['eu', 'us'] } },
      },
    ),
  };

  it('keeps its findings accepted', () => {
    const stored = new StoredFindings(scan(before).findings);
    const { findings } = scan(after);
    expect(findings).toMatchObject([{ environment: 'dev', environments: ['dev/eu', 'dev/us'] }]);
    expect(stored.covering(findings[0])).toHaveLength(1);
  });

  it('keeps the waivers of an environment', () => {
    const waiver = 'waivers: [{ rule: default-kubeconfig, reason: Lab, environment: dev }]';
    const { findings } = scan({ ...after, [settingsFile]: waiver });
    expect(findings.map(finding => finding.waiver?.reason)).toEqual(['Lab']);
  });

  it("traces a value into the pipeline's lines", () => {
    const main =
      'variable "host" {}\nprovider "kubernetes" { host = var.host }\nresource "kubernetes_namespace" "a" {}';
    const [{ trace }] = findingsOf('empty-host', {
      'main.tf': main,
      ...workflow('terraform apply', { env: { TF_VAR_host: '' } }),
    });
    expect(trace.map(step => step.location?.file)).toContain(workflowFile);
  });
});

describe('what no committed file gives', () => {
  const blankHost = `variable "host" { default = "" }
    provider "kubernetes" { host = var.host }
    resource "kubernetes_namespace" "a" {}`;

  it.each([
    '-var host=${{ secrets.HOST }}',
    '-var host=${{ vars.HOST }}',
    '-var-file=private.tfvars',
  ])('is unknown and not empty, as with %s', flag => {
    const verdicts = verdictsOf({ 'main.tf': blankHost, ...workflow(`terraform apply ${flag}`) });
    expect(verdicts).toEqual({ 'provider.kubernetes': 'stable' });
  });

  it('leaves no name to a default that it may replace', () => {
    expect(contextOf(workflow('terraform apply -var-file=local.tfvars'))).toBe('');
  });

  it('shows no credential that a pipeline passes', () => {
    const main = `variable "a" {}
      variable "b" {}
      provider "kubernetes" {
        host     = "https://a"
        token    = var.a
        password = var.b
      }`;
    const matrix = {
      strategy: { matrix: { a: ['Wint3rmarmot', 'Summ3rmarmot'] } },
      env: { TF_VAR_b: 'Spr1ngmarmot' },
    };
    const report = scan(
      { 'main.tf': main, ...workflow('terraform apply -var a=${{ matrix.a }}', matrix) },
      { patches: true },
    );
    expect(report.findings.map(({ rule }) => rule)).toContain('hardcoded-credential');
    expect(JSON.stringify(report)).not.toContain('marmot');
  });
});

describe('a pipeline that was not read', () => {
  const roots = { 'a/main.tf': root, 'b/main.tf': root, 'c/main.tf': withContext('"fixed"') };

  it('puts in doubt the root that it names, and no other', () => {
    const files = {
      ...roots,
      [workflowFile]: 'jobs:\n  a: [\n    run: terraform -chdir=a apply\n',
    };
    const report = scan(files);
    expect(report.providers.map(({ verdict }) => verdict)).toEqual([
      'unverified',
      'stable',
      'stable',
    ]);
    expect(report.runs.map(({ uses }) => uses[0].cluster?.name)).toEqual([
      undefined,
      'lab',
      'fixed',
    ]);
    expect(report.diagnostics.map(({ location }) => location?.file)).toEqual([workflowFile]);
    expect(['a', 'b'].map(folder => couldHaveSeen(report, { root: folder, address: 'x' }))).toEqual(
      [false, true],
    );
  });

  it('takes the name, and not the verdict, from what a run in an unknown folder sets', () => {
    const usesWith = (flag: string) =>
      scan({
        ...roots,
        ...workflow(`terraform -chdir=\${{ secrets.DIR }} apply ${flag}`),
      }).runs.map(({ uses: [{ verdict, cluster }] }) => `${verdict} ${cluster?.name}`);
    expect(usesWith('-var other=1')).toEqual(['stable lab', 'stable lab', 'stable fixed']);
    expect(usesWith('-var context=x')).toEqual([
      'stable undefined',
      'stable undefined',
      'stable fixed',
    ]);
  });

  it('leaves its verdict to a root with variable files, where it only lies in another repository', () => {
    const remote = {
      [workflowFile]: 'on: push\njobs:\n  a:\n    uses: acme/ci/.github/workflows/terraform.yml@v1',
    };
    const verdictWith = files =>
      Object.values(verdictsOf({ 'main.tf': root, ...remote, ...files }));
    expect(verdictWith({})).toEqual(['unverified']);
    expect(verdictWith({ 'prod.tfvars': '' })).toEqual(['stable']);
  });
});

it('evaluates a matrix once for each value that a connection reads', () => {
  jest.mocked(evaluateRun).mockClear();
  const tenant = Array.from({ length: 100 }, (_, at) => `t${at}`);
  const { runs, providers } = scan({
    'main.tf': `variable "tenant" {}\n${root}`,
    ...workflow(
      'terraform apply -var tenant=${{ matrix.tenant }} -var context=${{ matrix.context }}',
      {
        strategy: { matrix: { tenant, context: ['east', 'west'] } },
      },
    ),
  });
  expect(new Set(runs.map(run => run.environment)).size).toBe(200);
  expect(runs.filter(({ uses }) => uses[0].cluster?.name === 'west')).toHaveLength(100);
  expect(providers[0].environments).toHaveLength(200);
  expect(evaluateRun).toHaveBeenCalledTimes(2);
});
