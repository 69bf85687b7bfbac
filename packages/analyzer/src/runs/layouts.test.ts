import { block, contextOf, inContext, namespace, variable } from '../__testUtils__/hosts';
import { scan, verdictsOf } from '../__testUtils__/scan';

const main =
  variable('context', '""') +
  variable('size', '1') +
  block('provider "kubernetes"', 'config_path = "~/.kube/config"', 'config_context = var.context') +
  namespace;
const [pinned, loose] = ['context = "prod"', 'context = ""'];

describe('layouts', () => {
  it.each([
    'env/NAME/terraform.tfvars',
    'envs/NAME.tfvars',
    'NAME.tfvars',
    'terraform.NAME.tfvars',
    'terraform.tfvars.NAME',
    'NAME/terraform.tfvars',
    'NAME/app.tfvars',
    'NAME/vars/terraform.tfvars',
    'environments/NAME/app.auto.tfvars',
  ])('%s', layout => {
    const files = {
      'main.tf': main,
      [layout.replace('NAME', 'dev')]: loose,
      [layout.replace('NAME', 'prod')]: pinned,
    };
    expect(verdictsOf(files)).toEqual({
      'dev provider.kubernetes': 'default-kubeconfig',
      'prod provider.kubernetes': 'stable',
    });
    expect(scan(files).findings).toMatchObject([
      { rule: 'default-kubeconfig', environment: 'dev' },
    ]);
  });

  it.each([
    ['an empty file', { 'dev.tfvars': '# defaults\n', 'prod.tfvars': pinned }, ['dev', 'prod']],
    ['JSON', { 'dev.tfvars.json': '{"context": ""}', 'prod.tfvars': pinned }, ['dev', 'prod']],
    [
      'rivals in one folder',
      {
        'env/prod/eu.tfvars': loose,
        'env/prod/us.tfvars': pinned,
        'env/prod/common.tfvars': loose,
      },
      ['prod/eu', 'prod/us'],
    ],
    [
      'parts of one environment',
      { 'env/a/x.tfvars': loose, 'env/a/y.tfvars': 'size = 2', 'env/b/x.tfvars': pinned },
      ['a', 'b'],
    ],
    [
      'secrets beside each',
      {
        'a/terraform.tfvars': 'size = 2',
        'a/secrets.tfvars': loose,
        'b/terraform.tfvars': 'size = 2',
        'b/secrets.tfvars': pinned,
      },
      ['a', 'b'],
    ],
    [
      'a shared file',
      { 'common.tfvars': loose, 'a.tfvars': 'size = 2', 'b.tfvars': pinned },
      ['a', 'b'],
    ],
    [
      'files that are no environment',
      {
        'a.tfvars': loose,
        'b.tfvars': pinned,
        'example.tfvars': loose,
        'backend.tfvars': '',
        'state.tfvars': 'bucket = "b"',
        'm/main.tf': '',
        'm/c.tfvars': loose,
      },
      ['a', 'b'],
    ],
    [
      'the settings',
      {
        'x.tfvars': loose,
        'y.tfvars': pinned,
        '.kube-provider-audit.yaml': 'environments: { a: [x.tfvars], b: [x.tfvars, y.tfvars] }',
      },
      ['a', 'b'],
    ],
  ])('with %s', (_, files, [first, second]) => {
    expect(verdictsOf({ 'main.tf': main, ...files })).toEqual({
      [`${first} provider.kubernetes`]: 'default-kubeconfig',
      [`${second} provider.kubernetes`]: 'stable',
    });
  });

  it.each(['PART-STAGE.tfvars', 'vars/STAGE.PART.tfvars'])('joins the parts in %s', layout => {
    const path = (stage: string, part: string) =>
      layout.replace('STAGE', stage).replace('PART', part);
    const { runs } = scan({
      'main.tf': main.replace(/default = .*/g, ''),
      [path('dev', 'cluster')]: 'context = "shop-dev"',
      [path('dev', 'nodes')]: 'size = 1',
      [path('prod', 'cluster')]: 'context = "shop-prod"',
      [path('prod', 'nodes')]: 'size = 2',
    });
    expect(runs.map(({ environment, uses }) => [environment, uses[0].cluster?.name])).toEqual([
      ['dev', 'shop-dev'],
      ['prod', 'shop-prod'],
    ]);
  });

  it('keeps files apart that can each be passed alone', () => {
    const files = { 'main.tf': main, 'eu-prod.tfvars': pinned, 'us-prod.tfvars': 'size = 2' };
    expect(scan(files).runs.map(run => run.environment)).toEqual(['eu-prod', 'us-prod']);
  });

  it('reports once, with no environment, where they agree', () => {
    const { roots, providers, findings } = scan({
      'main.tf': main,
      'a.tfvars': 'size = 2',
      'b.tfvars': 'size = 3',
    });
    expect(roots[0].environments).toEqual(['a', 'b']);
    expect([...providers, ...findings].map(each => each.environment)).toEqual([
      undefined,
      undefined,
    ]);
  });

  it('costs a broken file only its own environment', () => {
    expect(
      verdictsOf({ 'main.tf': main, 'a.tfvars': `${pinned}\nsize = [`, 'b.tfvars': pinned }),
    ).toEqual({
      'a provider.kubernetes': 'unverified',
      'b provider.kubernetes': 'stable',
    });
  });
});

describe('precedence', () => {
  const layers = [
    'terraform.tfvars',
    'terraform.tfvars.json',
    'a.auto.tfvars',
    'b.auto.tfvars.json',
    'prod.tfvars',
  ];
  const filesUpTo = (last: string) => ({
    'main.tf': variable('v', '"default"') + inContext('var.v'),
    ...Object.fromEntries(
      layers
        .slice(0, layers.indexOf(last) + 1)
        .map(name => [name, name.endsWith('.json') ? `{"v": "${name}"}` : `v = "${name}"`]),
    ),
  });

  it.each(layers)('%s overrides what comes before it', name => {
    expect(contextOf(filesUpTo(name))).toBe(name);
  });

  it('lets given files replace the environments', () => {
    const files = filesUpTo('prod.tfvars');
    expect(contextOf(files, { varFiles: [{ path: 'x.tfvars', content: 'v = "given"' }] })).toBe(
      'given',
    );
    expect(contextOf(files, { varFiles: [{ path: 'x.tfvars', content: '' }] })).toBe(
      'b.auto.tfvars.json',
    );
  });
});

it('gives a job that needs a variable file the one that its environment is named after', () => {
  const job = { environment: 'shop-dev', script: ['terraform apply'] };
  const { runs } = scan({
    'main.tf': main,
    'env/dev.tfvars': 'context = "dev"\nrequired = 1',
    'env/prod.tfvars': `${pinned}\nrequired = 1`,
    '.gitlab-ci.yml': JSON.stringify({ apply: job }),
    'variables.tf': variable('required'),
  });
  expect(runs.map(({ uses }) => uses[0].cluster?.name)).toEqual(['dev']);
});
