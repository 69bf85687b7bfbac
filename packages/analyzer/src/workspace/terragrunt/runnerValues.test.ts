import { block, hosted, namespace, variable, verdictOf } from '../../__testUtils__/hosts';
import { findingsOf, scan, verdictsOf } from '../../__testUtils__/scan';

const generating = (text: string, more = '') => ({
  'app/terragrunt.hcl':
    block('generate "k8s"', 'path = "k8s.tf"', `contents = <<EOF\n${text}EOF`) + more,
});
const provider = (...lines: string[]) => block('provider "kubernetes"', ...lines) + namespace;
const host = 'host = "https://a"';

describe('a value that Terragrunt puts into generated text', () => {
  it.each([
    ['a heredoc', '<<-KEY\n${dependency.k8s.outputs.token}\nKEY'],
    ['a heredoc, from the runner', '<<KEY\n${get_env("TOKEN")}\nKEY'],
    ['a string within a string', '"$${trimspace("${get_env("TOKEN")}")}"'],
    ['a string, before a digit', '"${get_env("TOKEN")}1"'],
  ])('is no constant in %s', (_, token) => {
    const { providers, findings } = scan(generating(provider(host, `token = ${token}`)));
    expect(providers).toMatchObject([{ verdict: 'stable' }]);
    expect(findings).toEqual([]);
  });

  it.each([
    '${get_env("LINES")}',
    '%{ if file(find_in_parent_folders("a")) }\nhost = "a"\n%{ endif }',
  ])('may be whole lines, as in %j, which may set anything', lines => {
    const report = scan(generating(provider('config_path = "~/.kube/config"', lines)));
    expect(report).toMatchObject({
      providers: [{ verdict: 'unverified' }],
      findings: [],
      diagnostics: [{ code: 'generate-not-evaluated' }],
    });
  });

  it.each(['kubernetes', 'kustomization', 'argocd'])('may choose between blocks of %s', type => {
    const texts = [`provider "${type}" {\n  context = "a"\n}`, `provider "${type}" {}`];
    const [one, other] = texts.map(text => JSON.stringify(text));
    const contents = `contents = get_env("PIN") == "yes" ? ${one} : ${other}`;
    const report = scan({
      'app/terragrunt.hcl': block('generate "k8s"', 'path = "k8s.tf"', contents),
    });
    expect(report.diagnostics).toMatchObject([{ code: 'generate-not-evaluated' }]);
  });

  it('may name any provider in a label', () => {
    const other = block('provider "${get_env("KIND")}"');
    expect(verdictOf(generating(provider(host) + other))).toBe('unverified');
  });

  it.each([
    ['/etc/kube/prod', []],
    ['~/.kube/config', [{ rule: 'default-kubeconfig', severity: 'info' }]],
  ])('may fall back to %s while a dependency lacks its output', (fallback, expected) => {
    const path = `config_path = "\${try(dependency.k8s.outputs.path, "${fallback}")}"`;
    const { providers, findings } = scan(generating(provider(path)));
    expect(providers).toMatchObject([{ verdict: 'stable' }]);
    expect(findings).toMatchObject(expected);
  });

  it('may be empty in one alternative', () => {
    const files = generating(provider('host = "${get_env("CI") == "1" ? "https://a" : ""}"'));
    expect(verdictOf(files)).toBe('ambient');
    expect(findingsOf('empty-host', files)).toHaveLength(1);
  });

  it.each([
    ['an argument', '${get_env("CI") == "1" ? "host" : "username"} = "https://a"'],
    ['an interpolation', 'host = "${get_env("CI") == "1" ? "$${var.a}" : "https://a"}"'],
  ])('is not followed where alternatives differ in %s', (_, line) => {
    expect(verdictOf(generating(variable('a', '"https://b"') + provider(line)))).toBe('unverified');
  });
});

describe('a file whose name the runner completes', () => {
  const reading = (call: string, hosts: Record<string, string>) => ({
    ...generating(hosted('"${local.env.locals.host}"'), block('locals', `env = ${call}`)),
    ...Object.fromEntries(
      Object.entries(hosts).map(([name, url]) => [
        `envs/${name}.hcl`,
        block('locals', `host = "${url}"`),
      ]),
    ),
  });
  const path = '"${get_terragrunt_dir()}/../envs/${get_env("ENV")}.hcl"';
  const sound = { dev: 'https://dev', prod: 'https://prod' };

  it.each([
    ['each that it can name', `read_terragrunt_config(${path})`, sound, 'stable'],
    ['the worst of them', `read_terragrunt_config(${path})`, { ...sound, test: '' }, 'ambient'],
    [
      'or its fallback',
      `read_terragrunt_config(${path}, { locals = { host = "" } })`,
      sound,
      'ambient',
    ],
    [
      'not known where it can name any',
      'read_terragrunt_config(get_env("FILE"), { locals = { host = "https://a" } })',
      sound,
      'unverified',
    ],
  ])('is %s', (_, call, hosts, verdict) => {
    expect(verdictOf(reading(call, hosts))).toBe(verdict);
  });
});

describe("a dependency's mocks", () => {
  const dependency = (...lines: string[]) =>
    block('dependency "k8s"', 'config_path = "../k8s"', ...lines);
  const mocks = 'mock_outputs = { host = "" }';
  const text = hosted('"${dependency.k8s.outputs.host}"');

  it.each([
    ['', 'stable'],
    ['skip_outputs = false', 'stable'],
    ['skip_outputs = true', 'ambient'],
    ['enabled = false', 'ambient'],
  ])('beside `%s` give %s', (setting, verdict) => {
    expect(verdictOf(generating(text, dependency(mocks, setting)))).toBe(verdict);
  });

  it('may come from an included file', () => {
    const include = block('include "k8s"', 'path = "../k8s.hcl"', 'merge_strategy = "deep"');
    const unit = generating(text, include + dependency('skip_outputs = true'));
    expect(verdictOf({ ...unit, 'k8s.hcl': dependency(mocks) })).toBe('ambient');
  });
});

describe('an interpolation that needs a file which is not in the repository', () => {
  const secret = 'yamldecode(file(find_in_parent_folders("secrets.yaml"))).token';
  const helm = block('provider "helm"', 'kubernetes = { config_path = "~/.kube/config" }');

  it.each([
    ['in the block', generating(provider(host, `token = "\${${secret}}"`) + helm)],
    [
      'in a local',
      generating(
        provider(host, 'token = "${local.token}"') + helm,
        block('locals', `token = ${secret}`),
      ),
    ],
  ])('leaves only its own provider unverified, %s', (_, files) => {
    expect(verdictsOf(files)).toEqual({
      'app provider.kubernetes': 'unverified',
      'app provider.helm': 'default-kubeconfig',
    });
  });

  it('is still caught by try', () => {
    const caught = 'try("https://${find_in_parent_folders("host")}", "")';
    expect(verdictOf(generating(hosted(`"\${${caught}}"`)))).toBe('ambient');
  });
});

describe('a unit of which nothing can be read', () => {
  it.each([
    ['../modules/gone', 'module-not-found'],
    ['git::https://example.com/infra.git//apps?ref=v1', 'module-out-of-reach'],
  ])('says so of the source %s', (source, code) => {
    const files = { 'app/terragrunt.hcl': block('terraform', `source = "${source}"`) };
    const { diagnostics } = scan(files);
    expect(diagnostics).toMatchObject([{ code, location: { file: 'app/terragrunt.hcl' } }]);
    expect(diagnostics[0].message).not.toContain('terraform init');
  });
});

it("works out an include's path as if nothing were included yet", () => {
  const files = {
    'root.hcl': '',
    'shared/kube.hcl': generating(provider(host))['app/terragrunt.hcl'],
    'app/main.tf': '',
    'app/terragrunt.hcl':
      block('include "root"', 'path = find_in_parent_folders("root.hcl")') +
      block('include "kube"', 'path = "${path_relative_to_include()}/../shared/kube.hcl"'),
  };
  expect(verdictOf(files)).toBe('stable');
});

it.each([
  [{}, 'unverified'],
  [{ 'app/terragrunt.values.hcl': 'path = "~/.kube/config"' }, 'default-kubeconfig'],
])("takes a stack's values only from their file: %j", (values, verdict) => {
  const unit = generating(provider('config_path = "${values.path}"'));
  expect(verdictOf({ ...unit, ...values })).toBe(verdict);
});
