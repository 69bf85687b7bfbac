import {
  block,
  byVariable,
  connect,
  context,
  main,
  namespace,
  onContext,
  provider,
  workflow,
  type Files,
} from '../testing/moves';
import { Workspace } from '../testing/workspace';

async function movesAfter(before: Files, change: Files) {
  const workspace = new Workspace(before).committed();
  workspace.write(change);
  const { base } = await workspace.report('--base main');
  return base.moves.map(({ from, to }) => `${from.name} -> ${to?.name}`);
}

describe('runs that have only numbers', () => {
  const jobs = (stages: Record<string, string>) => ({
    '.gitlab-ci.yml': JSON.stringify(
      Object.fromEntries(
        Object.entries(stages).map(([job, stage]) => [
          job,
          { script: [`terraform apply -var context=shop-${stage}`] },
        ]),
      ),
    ),
  });
  const before = { ...main(byVariable), ...jobs({ a: 'dev', b: 'prod', c: 'qa' }) };

  it.each([
    ['jobs in another order', { c: 'qa', b: 'prod', a: 'dev' }, []],
    ['a job in between', { a: 'dev', new: 'stage', b: 'prod', c: 'qa' }, []],
    ['a job that is gone', { b: 'prod', c: 'qa' }, []],
    ['renamed jobs', { z: 'qa', y: 'prod', x: 'dev' }, []],
    ['a job that moves', { a: 'other', b: 'prod', c: 'qa' }, ['shop-dev -> shop-other']],
    [
      'a job that becomes like another',
      { a: 'prod', b: 'prod', c: 'qa' },
      ['shop-dev -> shop-prod'],
    ],
    [
      'jobs that swap their clusters',
      { a: 'qa', b: 'prod', c: 'dev' },
      ['shop-dev -> shop-qa', 'shop-qa -> shop-dev'],
    ],
  ])('%s', async (_, stages, moves) => {
    expect(await movesAfter(before, jobs(stages))).toEqual(moves);
  });

  it.each([
    [['stage', 'dev', 'prod'], []],
    [['prod', 'other'], ['shop-dev -> shop-other']],
  ])('a matrix that becomes %j', async (names, moves) => {
    const matrix = (all: string[]) =>
      workflow(
        all.map(value => ({ value })),
        'terraform apply -var context=shop-${{ matrix.value }}',
      );
    const first = { ...main(byVariable), ...matrix(['dev', 'prod']) };
    expect(await movesAfter(first, matrix(names))).toEqual(moves);
  });
});

describe.each([
  ['a module whose objects have no known names', './app'],
  ['a module that is out of reach', 'git::https://git.example.com/acme/app'],
])('%s', (_, source) => {
  const calling = (alias: string, on: (stage: string) => string[]) => ({
    'app/main.tf': `variable "name" {}\n${block('resource "kubernetes_namespace" "a"', block('metadata', 'name = var.name'))}`,
    'main.tf': [
      'variable "name" {}\n',
      ...['dev', 'prod'].map(stage => provider(`alias = "${stage}"`, ...on(stage))),
      ...[
        ['a', alias],
        ['b', 'prod'],
      ].map(([name, passed]) =>
        block(
          `module "${name}"`,
          `source = "${source}"`,
          'name = var.name',
          `providers = { kubernetes = kubernetes.${passed} }`,
        ),
      ),
    ].join(''),
  });

  it.each([
    [(stage: string) => context(`"shop-${stage}"`), 'shop-dev -> shop-prod'],
    [(stage: string) => [`config_path = "${stage}.yaml"`], 'dev.yaml -> prod.yaml'],
  ])('moves when it is handed another provider (%#)', async (on, move) => {
    expect(await movesAfter(calling('dev', on), calling('prod', on))).toEqual([move]);
  });
});

describe.each([
  ['a context', (name: string) => onContext(name)],
  [
    'a lookup',
    (name: string) =>
      block('data "aws_eks_cluster" "c"', `name = ${name}`) +
      connect('host = data.aws_eks_cluster.c.endpoint'),
  ],
])('%s that an unknown workspace or input picks', (_, on) => {
  const byMap = (names: object, key = 'terraform.workspace') => `${JSON.stringify(names)}[${key}]`;
  const usual = { dev: 'shop-dev', prod: 'shop-prod' };
  const test = (sign: string) => `terraform.workspace ${sign} "prod" ? "shop-prod" : "shop-dev"`;
  const toProd = ['shop-dev -> shop-prod'];

  it.each([
    ['an entry of a map', byMap(usual), byMap({ ...usual, dev: 'shop-prod' }), toProd],
    [
      'the same by an input',
      byMap(usual, 'var.a'),
      byMap({ ...usual, dev: 'shop-prod' }, 'var.a'),
      toProd,
    ],
    ['a test that is turned round', test('=='), test('!='), ['shop-prod -> shop-dev']],
    ['production in the place of the choice', byMap(usual), '"shop-prod"', toProd],
    ['a new entry', byMap(usual), byMap({ ...usual, qa: 'shop-qa' }), []],
    ['an entry that is gone', byMap(usual), byMap({ prod: 'shop-prod' }), []],
    ['a renamed input', byMap(usual, 'var.a'), byMap(usual, 'var.b'), []],
    ['a map in the place of a test', test('=='), byMap(usual), []],
  ])('%s', async (__, before, now, moves) => {
    const rootOn = (name: string) => main(`variable "a" {}\nvariable "b" {}\n${on(name)}`);
    expect(await movesAfter(rootOn(before), rootOn(now))).toEqual(moves);
  });
});

it("passes the job of prod when it takes the name of dev's, which is retired", async () => {
  const jobs = (stages: Record<string, string>) => ({
    '.gitlab-ci.yml': Object.entries(stages)
      .map(([job, stage]) => `${job}: { script: [terraform apply -var-file=${stage}.tfvars] }`)
      .join('\n'),
  });
  const before = {
    ...main(byVariable),
    'dev.tfvars': 'context = "shop-dev"',
    'prod.tfvars': 'context = "shop-prod"',
    ...jobs({ deploy: 'dev', release: 'prod' }),
  };
  expect(await movesAfter(before, jobs({ deploy: 'prod' }))).toEqual([]);
  expect(await movesAfter(before, jobs({ deploy: 'prod', release: 'prod' }))).toHaveLength(1);
});

it('passes a first pipeline that picks production from a map', async () => {
  const root = `variable "a" {}\n${onContext('{ dev = "shop-dev", prod = "shop-prod" }[var.a]')}`;
  expect(await movesAfter(main(root), workflow([], 'terraform apply -var a=prod'))).toEqual([]);
});

it.each([
  ['metrics', ['ops -> shop']],
  ['orders', []],
])(
  'pairs a removed root that wrote `metrics` with a new one that writes `%s`',
  async (name, moves) => {
    const root = (cluster: string, object: string) =>
      provider(...context(`"${cluster}"`)) + namespace(`"${object}"`);
    const workspace = new Workspace({ 'old/main.tf': root('ops', 'metrics') }).committed();
    workspace.git('rm', '-qr', 'old');
    workspace.write({ 'new/main.tf': root('shop', name) });
    const { base } = await workspace.report('--base main');
    expect(base.moves.map(({ from, to }) => `${from.name} -> ${to.name}`)).toEqual(moves);
  },
);
