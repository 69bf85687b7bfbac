import {
  block,
  codesOf,
  contextOf,
  hosted,
  inContext,
  namespace,
  variable,
  verdictOf,
} from '../../__testUtils__/hosts';
import { findingsOf, scan } from '../../__testUtils__/scan';

const unit = 'live/prod/app/terragrunt.hcl';
const source = block('terraform', 'source = "../../../modules//app"');
const include = (...lines: string[]) =>
  block('include "root"', 'path = find_in_parent_folders("root.hcl")', ...lines);
const generate = (contents: string, ...lines: string[]) =>
  block('generate "provider"', 'path = "provider.tf"', `contents = ${contents}`, ...lines);
const heredoc = (text: string) => `<<EOF\n${text}EOF`;

describe('inputs', () => {
  const around = {
    'modules/app/main.tf': variable('v', '"default"') + inContext('var.v'),
    'live/root.hcl':
      block('locals', 'name = "from-root"') + block('feature "tier"', 'default = "gold"'),
    'live/prod/env.hcl': `${block('locals', 'name = basename(get_terragrunt_dir())')}inputs = { v = "from-env" }`,
    'live/prod/env.yaml': 'name: from-yaml',
    'live/prod/env.tfvars': 'v = "from-tfvars"',
  };

  it.each([
    ['null', 'default'],
    ['feature.tier.value', 'gold'],
    ['include.root.locals.name', 'from-root'],
    ['read_terragrunt_config(find_in_parent_folders("env.hcl")).locals.name', 'prod'],
    ['read_terragrunt_config("../env.hcl").inputs.v', 'from-env'],
    ['read_terragrunt_config("none.hcl", { v = "fallback" }).v', 'fallback'],
    ['yamldecode(file(find_in_parent_folders("env.yaml"))).name', 'from-yaml'],
    ['jsondecode(read_tfvars_file("../env.tfvars")).v', 'from-tfvars'],
    ['find_in_parent_folders("none.hcl", "fallback")', 'fallback'],
    ['basename(find_in_parent_folders("modules"))', 'modules'],
    ['basename(get_terragrunt_dir())', 'app'],
    ['basename(get_original_terragrunt_dir())', 'app'],
    ['basename(get_parent_terragrunt_dir("root"))', 'live'],
    ['path_relative_to_include()', 'prod/app'],
    ['path_relative_from_include()', '../..'],
    ['get_path_from_repo_root()', 'live/prod/app'],
    ['get_path_to_repo_root()', '../../..'],
    ['get_env("CONTEXT", "fallback")', 'fallback'],
  ])('%s is %s', (expression, value) => {
    const own = `${source}${include('expose = true')}inputs = { v = ${expression} }`;
    expect(contextOf({ ...around, [unit]: own })).toBe(value);
  });

  it.each([
    ['live/name.txt', 'found'],
    ['live/prod/app/name.txt', '${a file on the runner}'],
  ])('an included file reads `name.txt` from its own folder alone: %s', (path, value) => {
    const included = { 'live/root.hcl': 'inputs = { v = file("name.txt") }', [path]: 'found' };
    expect(contextOf({ ...around, ...included, [unit]: source + include() })).toBe(value);
  });

  it.each([
    ['the included file', '', '', 'root-a/root-b'],
    ['the unit over the included file', '', 'inputs = { v = { a = "own" } }', 'own/none'],
    ['a deep merge', 'merge_strategy = "deep"', 'inputs = { v = { a = "own" } }', 'own/root-b'],
    ['no merge', 'merge_strategy = "no_merge"', '', 'none/none'],
  ])('come from %s', (_, strategy, inputs, value) => {
    const files = {
      'modules/app/main.tf':
        variable('v', '{}') + inContext('"${try(var.v.a, "none")}/${try(var.v.b, "none")}"'),
      'live/root.hcl': 'inputs = { v = { a = "root-a", b = "root-b" } }',
      [unit]: source + include(strategy) + inputs,
    };
    expect(contextOf(files)).toBe(value);
  });

  it('give way to variable files', () => {
    const extra = block(
      'extra_arguments "vars"',
      'optional_var_files = ["${get_terragrunt_dir()}/../env.tfvars", "none.tfvars"]',
    );
    const own = `${block('terraform', 'source = "../../../modules/app"', extra)}inputs = { v = "input" }`;
    expect(contextOf({ ...around, [unit]: own })).toBe('from-tfvars');
  });

  it.each([
    ['{ host = dependency.eks.outputs.host }', 'stable'],
    ['dependency.eks.outputs', 'stable'],
    ['{ host = get_env("HOST") }', 'stable'],
    ['{ host = get_env("HOST", "") }', 'ambient'],
    ['{}', 'ambient'],
    ['{ host = local.undeclared }', 'unverified'],
    ['read_terragrunt_config("none.hcl").inputs', 'unverified'],
  ])('%s give a host that is %s', (inputs, verdict) => {
    const dependency = block(
      'dependency "eks"',
      'config_path = "../eks"',
      'mock_outputs = { host = "" }',
    );
    const files = {
      'modules/app/main.tf': variable('host', '""') + hosted('var.host'),
      [unit]: `${source}${dependency}inputs = ${inputs}`,
    };
    expect(verdictOf(files)).toBe(verdict);
  });

  it.each([
    ['arguments = ["-var", "v=${basename(get_terragrunt_dir())}"]', 'app'],
    ['arguments = ["-var-file=../env.tfvars", "-var=v=flag"]', 'flag'],
    ['arguments = ["-var-file", "../env.tfvars"]', 'from-tfvars'],
    ['env_vars = { TF_VAR_v = "from-env" }', 'from-env'],
    ['env_vars = { TF_VAR_v = "from-env" }\nrequired_var_files = ["../env.tfvars"]', 'from-tfvars'],
  ])('give way to %s', (line, value) => {
    const terraform = block(
      'terraform',
      'source = "../../../modules/app"',
      block('extra_arguments "a"', line),
    );
    expect(contextOf({ ...around, [unit]: `${terraform}inputs = { v = "input" }` })).toBe(value);
  });

  it('may leave a default in force where they come from the runner', () => {
    const files = {
      'modules/app/main.tf':
        variable('path', '"~/.kube/config"') +
        block('provider "kubernetes"', 'config_path = var.path'),
      [unit]: `${source}inputs = merge({ a = 1 }, yamldecode(sops_decrypt_file("secrets.yaml")))`,
    };
    expect(verdictOf(files)).toBe('default-kubeconfig');
  });
});

describe('source', () => {
  it.each([
    '"../../..//modules/app"',
    '"../../../modules/app?ref=v1"',
    '"${get_repo_root()}/modules//app"',
    '"${get_parent_terragrunt_dir()}/../modules/${basename(get_terragrunt_dir())}"',
    '"${dirname(find_in_parent_folders("root.hcl"))}/../modules/app"',
    '"${path_relative_from_include()}/../modules//app"',
  ])('%s', text => {
    const files = {
      'modules/app/main.tf': hosted('"https://a"'),
      'live/root.hcl': block('terraform', `source = ${text}`),
      [unit]: include(),
    };
    expect(scan(files).providers).toMatchObject([{ root: 'live/prod/app', verdict: 'stable' }]);
  });

  it("is overlaid by the unit's own files", () => {
    const files = {
      'modules/app/main.tf': inContext('"source"'),
      'live/prod/app/main.tf': inContext('"own"'),
      [unit]: source,
    };
    expect(contextOf(files)).toBe('own');
  });

  it.each([
    [
      'tfr:///terraform-aws-modules/eks/aws?version=20.8.4',
      'aws_eks_cluster.this[0].endpoint',
      'deferred',
    ],
    ['git::https://example.com/app.git', 'aws_eks_cluster.this.endpoint', 'deferred'],
    ['git::https://example.com/app.git', 'var.given', 'stable'],
    ['git::https://example.com/app.git', 'var.not_given', 'unverified'],
    ['git::https://example.com/app.git', 'data.aws_eks_cluster.this.endpoint', 'unverified'],
  ])('%s, out of reach, leaves %s %s', (text, host, verdict) => {
    const own = `${block('terraform', `source = "${text}"`)}${generate(heredoc(hosted(host)))}inputs = { given = "https://a" }`;
    expect(verdictOf({ [unit]: own })).toBe(verdict);
  });
});

describe('generate', () => {
  const loose = block('provider "kubernetes"', 'config_path = "~/.kube/config"', 'insecure = true');
  const around = { 'modules/app/main.tf': namespace, [unit]: source + include() };
  const placeOf = (files: Record<string, string>) =>
    findingsOf('insecure-tls', { ...around, ...files }).map(
      ({ location }) => `${location.file}:${location.line}`,
    );

  it.each([
    ['inline', { 'live/root.hcl': generate(heredoc(loose)) }, 'live/root.hcl:6'],
    [
      'with CRLF',
      { 'live/root.hcl': generate(heredoc(loose)).replaceAll('\n', '\r\n') },
      'live/root.hcl:6',
    ],
    [
      'after a value of many lines',
      {
        'live/root.hcl':
          generate(heredoc(`\${local.note}\n${loose}`)) +
          block('locals', 'note = join("\\n", ["#", "#", "#"])'),
      },
      'live/root.hcl:7',
    ],
    [
      'by file()',
      {
        'live/root.hcl': generate('file("${get_parent_terragrunt_dir()}/k8s.txt")'),
        'live/k8s.txt': loose,
      },
      'live/k8s.txt:3',
    ],
    [
      'by templatefile()',
      {
        'live/root.hcl': generate('templatefile("k8s.tftpl", { skip = true })'),
        'live/k8s.tftpl': `\n${loose.replace('true', '${skip}')}`,
      },
      'live/k8s.tftpl:4',
    ],
    [
      'from another file',
      {
        'live/root.hcl':
          'generate = read_terragrunt_config(find_in_parent_folders("k8s.hcl")).generate',
        'live/k8s.hcl': generate(heredoc(loose)),
      },
      'live/k8s.hcl:6',
    ],
  ])('reports a provider written %s where it is written', (_, files, place) => {
    expect(placeOf(files)).toEqual([place]);
  });

  it.each([
    [
      'a quoted dependency',
      generate(heredoc(hosted('"${dependency.eks.outputs.host}"'))),
      'stable',
    ],
    [
      'a bare dependency',
      generate(heredoc(hosted('${jsonencode(dependency.eks.outputs.host)}'))),
      'stable',
    ],
    [
      'an escaped interpolation',
      generate(heredoc(variable('a', '""') + hosted('"$${var.a}"'))),
      'ambient',
    ],
    ['a disabled block', generate(heredoc(loose), 'disable = true'), 'ambient'],
    ['a file on the runner', generate('file("none.txt")'), 'unverified'],
    [
      'a condition that is not known',
      generate(heredoc(`%{ if get_env("CI") == "1" }\n${hosted('"https://a"')}%{ endif }\n`)),
      'unverified',
    ],
  ])('with %s is %s', (_, root, verdict) => {
    expect(verdictOf({ ...around, 'live/root.hcl': root })).toBe(verdict);
  });

  it.each([
    ['skip', 'source'],
    ['overwrite', 'generated'],
  ])('with if_exists = %s keeps the %s file', (mode, value) => {
    const own = source + generate(heredoc(inContext('"generated"')), `if_exists = "${mode}"`);
    expect(contextOf({ 'modules/app/provider.tf': inContext('"source"'), [unit]: own })).toBe(
      value,
    );
  });

  it("lets a unit's block replace the included one of its name", () => {
    const own = source + include() + generate(heredoc(inContext('"own"')));
    expect(contextOf({ ...around, 'live/root.hcl': generate(heredoc(loose)), [unit]: own })).toBe(
      'own',
    );
  });

  it('may write a variable file', () => {
    const own =
      source +
      block('generate "v"', 'path = "v.auto.tfvars"', `contents = ${heredoc('v = "generated"\n')}`);
    const files = { 'modules/app/main.tf': variable('v') + inContext('var.v'), [unit]: own };
    expect(contextOf(files)).toBe('generated');
  });

  it('need not be known where it only sets up another provider', () => {
    const aws = block('provider "aws"', '%{ if get_env("CI") == "1" }profile = "ci"%{ endif }');
    expect(
      verdictOf({
        'modules/app/main.tf': hosted('"https://a"'),
        [unit]: source + generate(heredoc(aws)),
      }),
    ).toBe('stable');
  });

  it('may write all of a unit', () => {
    expect(verdictOf({ [unit]: generate(heredoc(loose)) })).toBe('default-kubeconfig');
  });
});

describe('bad units', () => {
  const reads = (path: string) => block('locals', `a = read_terragrunt_config("${path}").locals.a`);

  it.each([
    ['an include that is missing', { [unit]: source + include() }, 'include-not-found'],
    [
      'locals in a cycle',
      { [unit]: source + block('locals', 'a = local.b', 'b = local.a') },
      'cycle',
    ],
    [
      'a conflict in a file that it reads',
      {
        [unit]: source + reads('../env.hcl'),
        'live/prod/env.hcl': 'locals {\n<<<<<<< a\na = 1\n=======\na = 2\n>>>>>>> b\n}\n',
      },
      'merge-conflict',
    ],
    [
      'files that read one another',
      {
        [unit]: `${source}${reads('a.hcl')}inputs = { host = local.a }`,
        'live/prod/app/a.hcl': reads('terragrunt.hcl'),
      },
      'cycle',
    ],
    [
      'a source that the runner picks',
      {
        [unit]: block(
          'terraform',
          'source = get_env("CI") == "1" ? "acme/app/aws" : "../../../modules/app"',
        ),
      },
      'invalid-expression',
    ],
    [
      'a variable file that the runner picks',
      {
        [unit]:
          source +
          block(
            'terraform',
            block('extra_arguments "a"', 'required_var_files = ["${get_env("ENV")}.tfvars"]'),
          ),
      },
      'invalid-expression',
    ],
    [
      'a source outside the repository',
      {
        [unit]:
          block('terraform', 'source = "../../../../app"') +
          generate(heredoc(hosted('"https://a"'))),
      },
      'module-outside-repository',
    ],
  ])('%s', (_, files, code) => {
    const all = { 'modules/app/main.tf': variable('host') + hosted('var.host'), ...files };
    expect(scan(all).providers[0]).toMatchObject({ root: 'live/prod/app', verdict: 'unverified' });
    expect(codesOf(all)).toContain(code);
  });
});

it.each([
  [include(), `The file \`root.hcl\` that \`include "root"\` in \`${unit}\` names was not found.`],
  [
    generate('run_cmd("a")'),
    `The text that \`generate "provider"\` in \`${unit}\` writes is not known.`,
  ],
])('names the block and its file in a diagnostic (%#)', (text, message) => {
  const files = { 'modules/app/main.tf': hosted('"https://a"'), [unit]: source + text };
  expect(scan(files).diagnostics).toMatchObject([{ message }]);
});
