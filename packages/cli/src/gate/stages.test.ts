import {
  backend,
  block,
  byVariable,
  connect,
  context,
  files,
  folders,
  main,
  namespace,
  onContext,
  onFile,
  provider,
  workflow,
  type Files,
} from '../testing/moves';
import { Workspace } from '../testing/workspace';

async function reportAfter(before: Files, change: Files) {
  const workspace = new Workspace(before).committed();
  workspace.write(change);
  return workspace.report('--base main');
}

const lookup = (name: string) =>
  block('data "aws_eks_cluster" "c"', `name = ${name}`) +
  connect('host = data.aws_eks_cluster.c.endpoint');
const job = (more: object, run = 'terraform apply') => ({
  '.github/workflows/apply.yml': JSON.stringify({
    on: 'push',
    jobs: { apply: { 'runs-on': 'ubuntu-latest', steps: [{ run }], ...more } },
  }),
});

const azure = (variables: object[], step: object) => ({
  'azure-pipelines.yml': [
    `variables: ${JSON.stringify(variables)}\nsteps:\n-`,
    ...Object.entries(step).map(([key, value]) => `  ${key}: ${JSON.stringify(value)}`),
  ].join('\n'),
});

const bySecret = (stage: string) => ({
  ...main(onFile('kubeconfig')),
  ...workflow(
    [],
    `echo \${{ secrets.KUBECONFIG_${stage} }} | base64 -d > kubeconfig\nterraform apply`,
  ),
});

const ways: [string, (stage: string) => Files][] = [
  ['a secret that fills a kubeconfig', bySecret],
  [
    'a CI variable',
    stage => ({
      ...main(byVariable),
      ...workflow([], `terraform apply -var context=\${{ vars.${stage}_CONTEXT }}`),
    }),
  ],
  [
    'a secret that a job selects the cluster by',
    stage => ({
      ...main(onFile('~/.kube/config')),
      ...workflow(
        [],
        `aws eks update-kubeconfig --name \${{ secrets.EKS_${stage} }}\nterraform apply`,
      ),
    }),
  ],
  [
    'a path in Vault',
    stage =>
      main(
        block('data "vault_kv_secret_v2" "c"', `name = "clusters/${stage}"`) +
          connect('host = data.vault_kv_secret_v2.c.data["host"]'),
      ),
  ],
  [
    'a parameter that gives the name to a lookup',
    stage =>
      main(
        block('data "aws_ssm_parameter" "n"', `name = "/${stage}/cluster"`) +
          lookup('data.aws_ssm_parameter.n.value'),
      ),
  ],
  [
    'the profile of a lookup',
    stage => main(block('provider "aws"', `profile = "shop-${stage}"`) + lookup('"main"')),
  ],
  [
    'the key of a lookup',
    stage => ({
      ...main(lookup('"main"')),
      ...job({ env: { AWS_ACCESS_KEY_ID: `\${{ secrets.${stage}_KEY }}` } }),
    }),
  ],
  [
    'the key that an action signs in with',
    stage => ({
      ...main(lookup('"main"')),
      ...job({
        steps: [
          {
            uses: 'aws-actions/configure-aws-credentials@v4',
            with: { 'aws-access-key-id': `\${{ secrets.${stage}_KEY }}` },
          },
          { run: 'terraform apply' },
        ],
      }),
    }),
  ],
  [
    'a secret, in a job whose login stays that of dev',
    stage => ({
      ...main(byVariable),
      ...job(
        { env: { AWS_ACCESS_KEY_ID: '${{ secrets.DEV_KEY }}' } },
        `terraform apply -var context=\${{ secrets.${stage}_CONTEXT }}`,
      ),
    }),
  ],
  [
    'a service connection',
    stage => ({
      ...main(lookup('"main"')),
      ...azure([], {
        task: 'TerraformTaskV4@4',
        inputs: { command: 'apply', environmentServiceNameAWS: `shop-${stage}` },
      }),
    }),
  ],
  [
    'a variable group',
    stage => ({
      ...main(byVariable),
      ...azure([{ group: `shop-${stage}` }], { script: 'terraform apply -var context=$(context)' }),
    }),
  ],
  [
    'the input of a module that is out of reach',
    stage =>
      main(
        block(
          'module "c"',
          'source = "git::https://git.example.com/a/b"',
          `cluster_name = "shop-${stage}"`,
        ) + connect('host = module.c.endpoint'),
      ),
  ],
  [
    'the environment whose secrets a job gets',
    stage => ({
      ...main(backend('app') + byVariable),
      ...job({ environment: stage }, 'terraform apply -var context=${{ secrets.CONTEXT }}'),
    }),
  ],
];

describe.each(ways)('%s', (_, filesFor) => {
  it('is stopped when production takes the place of another stage', async () => {
    const { base, findings } = await reportAfter(filesFor('DEV'), filesFor('PROD'));
    expect(findings.map(({ rule }) => rule)).toContain('cluster-changed');
    expect(base.moves).toMatchObject([
      { from: { name: 'development' }, to: { name: 'production' } },
    ]);
  });

  it('passes when it is only spelt in another way', async () => {
    const { base } = await reportAfter(filesFor('PRD'), filesFor('PRODUCTION'));
    expect(base.moves).toEqual([]);
  });
});

it.each<[string, Files, Files]>([
  [
    'a first name for the login of production',
    { ...main(`${lookup('var.name')}variable "name" {}`), ...job({ environment: 'production' }) },
    job({ environment: 'production', env: { AWS_PROFILE: 'dev' } }),
  ],
  [
    'a login for something else, where a secret gives the host',
    ...([undefined, '${{ secrets.PROD_REGISTRY_KEY }}'].map(key => ({
      ...main(`variable "host" {}\n${connect('host = var.host')}`),
      ...job({
        environment: 'dev',
        steps: [
          { uses: 'aws-actions/configure-aws-credentials@v4', with: { 'aws-access-key-id': key } },
          { run: 'terraform apply -var host=${{ secrets.HOST }}' },
        ],
      }),
    })) as unknown as [Files, Files]),
  ],
  ['a secret that gains a stage', bySecret('MAIN'), bySecret('PROD')],
  ['a secret for two stages that are not production', bySecret('DEV'), bySecret('NONPROD')],
  [
    'a lookup that is renamed',
    ...(['dev', 'prod'].map(name =>
      main(
        block(`data "aws_ssm_parameter" "${name}"`, 'name = "/host"') +
          connect(`host = data.aws_ssm_parameter.${name}.value`),
      ),
    ) as [Files, Files]),
  ],
  [
    'a profile that has no say in the cluster',
    ...(['dev', 'prod'].map(name =>
      main(block('provider "aws"', `profile = "${name}"`) + onContext('"shop"')),
    ) as [Files, Files]),
  ],
  [
    'a lookup in the place of a shorter context',
    main(onContext('"dev"')),
    main(lookup('"shop-dev"')),
  ],
  [
    'a new state on a cluster that production does not use',
    folders,
    { 'dev/main.tf': backend('new') + onContext('"shop-next"') },
  ],
])('passes %s', async (_, before, change) => {
  expect((await reportAfter(before, change)).base.moves).toEqual([]);
});

it("stops a run that takes a new state along to production's cluster", async () => {
  const change = { 'dev/main.tf': backend('new') + onContext('"shop-prod"') };
  const { base, findings } = await reportAfter(folders, change);
  expect(base.moves).toMatchObject([{ root: 'dev', to: { name: 'shop-prod' }, newState: true }]);
  expect(findings.find(({ rule }) => rule === 'cluster-changed').message).toContain('a new state');
});

it("tells production's cluster by an untouched root, where its name does not", async () => {
  const root = (key: string, name: string, object: string) =>
    backend(key) + provider(...context(`"${name}"`)) + namespace(`"${object}"`);
  const before = {
    'dev/main.tf': root('dev', 'ant', 'a'),
    'prod/main.tf': root('prod', 'bee', 'b'),
  };
  const { base } = await reportAfter(before, { 'dev/main.tf': root('new', 'bee', 'a') });
  expect(base.moves).toMatchObject([{ root: 'dev', to: { name: 'bee' }, newState: true }]);
});

it('stops an account that takes both the state and the cluster to production', async () => {
  const root = (key: string, digit: string) =>
    backend(key) +
    block('provider "aws"', `allowed_account_ids = ["${digit.repeat(12)}"]`) +
    lookup('"main"');
  const before = { 'dev/main.tf': root('dev', '1'), 'prod/main.tf': root('prod', '2') };
  const { base } = await reportAfter(before, { 'dev/main.tf': root('new', '2') });
  expect(base.moves).toMatchObject([{ root: 'dev', newState: true }]);
});

it("stops a run that takes another's key in a bucket that no file gives", async () => {
  const applying = (key: string) =>
    workflow(
      [
        { stage: 'dev', key },
        { stage: 'prod', key: 'prod' },
      ],
      `terraform init -backend-config=bucket=\${{ vars.BUCKET }} -backend-config=key=\${{ matrix.key }}
       terraform apply -var-file=env/\${{ matrix.stage }}.tfvars`,
    );
  const before = {
    ...main(block('terraform', block('backend "s3"')) + byVariable),
    ...files,
    ...applying('dev'),
  };
  const movesTo = async (key: string) => (await reportAfter(before, applying(key))).base.moves;
  expect(await movesTo('prod')).toMatchObject([{ environment: 'dev', stateOf: 'prod' }]);
  expect(await movesTo('development')).toEqual([]);
});

it('says whose state a run has taken', async () => {
  const change = { 'dev/main.tf': backend('prod') + onContext('"shop-dev"') };
  const { base, findings } = await reportAfter(folders, change);
  expect(base.moves).toMatchObject([{ root: 'dev', stateOf: 'prod', from: { name: 'shop-prod' } }]);
  expect(findings.find(({ rule }) => rule === 'cluster-changed').message).toContain(
    'keeps the state of `prod`',
  );
});

it('passes renamed aliases that write objects of one name to two clusters', async () => {
  const twice = (suffix: string) => ({
    'app/main.tf': namespace(),
    'main.tf': ['dev', 'prod']
      .map(
        name =>
          provider(`alias = "${name}${suffix}"`, ...context(`"shop-${name}"`)) +
          block(
            `module "${name}"`,
            'source = "./app"',
            `providers = { kubernetes = kubernetes.${name}${suffix} }`,
          ),
      )
      .join(''),
  });
  expect((await reportAfter(twice(''), twice('_cluster'))).base.moves).toEqual([]);
});

it("sees a pipeline's edit in a root whose runners are declared", async () => {
  const applying = (name: string) =>
    job(
      { strategy: { matrix: { stage: ['dev', 'prod'] } }, environment: '${{ matrix.stage }}' },
      `terraform apply -var context=${name}`,
    );
  const runners = ['dev', 'prod'].map(
    name => `  ${name}: { runner: { env: { CLUSTER: shop-${name} } } }`,
  );
  const before = {
    ...main(byVariable),
    ...applying('${{ vars.CLUSTER }}'),
    '.kube-provider-audit.yaml': ['environments:', ...runners].join('\n'),
  };
  expect((await reportAfter(before, applying('shop-prod'))).base.moves).toMatchObject([
    { environment: 'dev', from: { name: 'shop-dev' }, to: { name: 'shop-prod' } },
  ]);
});

it.each([
  ['apps', 'live/apps', 0],
  ['dev/apps', 'prod/apps', 1],
])(
  'counts the old findings of a root that moves from %s to %s as %i new',
  async (from, to, code) => {
    const text = connect(...context('"shop"'), 'insecure = true');
    const workspace = new Workspace({ [`${from}/main.tf`]: text }).committed();
    workspace.git('rm', '-qr', from);
    workspace.write({ [`${to}/main.tf`]: text });
    const { findings } = await workspace.report('--base main');
    expect(findings.filter(({ inBaseline }) => !inBaseline)).toHaveLength(code);
  },
);
