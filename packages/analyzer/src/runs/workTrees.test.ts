import { scan } from '../__testUtils__/scan';
import { apply, clustersIn, job } from './__testUtils__/namedClusters';
import { workflow } from './__testUtils__/pipelines';

const values = { 'prod.tfvars': 'cluster = "prod"' };

describe('a run in a copy of a root', () => {
  it.each([
    ['cp -r infra /tmp/w; cd /tmp/w; terraform apply', 'committed'],
    ['cp -r infra w; terraform -chdir=w apply -var cluster=prod', 'prod'],
    ['cp -r infra w; cp prod.tfvars w/terraform.tfvars; terraform -chdir=w apply', '?'],
    ['cp -r infra /tmp/w; terraform -chdir=/tmp/w apply -var-file=../prod.tfvars', '?'],
    ['git worktree add ../old v1; cd ../old/infra; terraform apply', '?'],
    ['git worktree add w main; cd w/infra; terraform apply -var-file=../prod.tfvars', 'prod'],
    [`git worktree add old v1; ${apply}`, 'committed'],
  ])('%s', (script, name) => {
    expect(clustersIn({ ...values, ...job(script) }).infra).toBe(name);
  });
});

describe('a variable file that was copied in', () => {
  const copy = 'cp prod.tfvars infra/terraform.tfvars';
  const committed = { 'infra/terraform.tfvars': 'cluster = "dev"' };

  it.each([
    ['git clean -fdx', {}, '?'],
    ['git clean -fdx', committed, 'prod'],
    ['git reset --hard', {}, 'prod'],
    ['git reset --hard', committed, '?'],
    ['git checkout -- .', committed, '?'],
    ['git checkout -b bump', committed, 'prod'],
    ['git status', committed, 'prod'],
  ])('before `%s`, with %j', (command, files, name) => {
    const pipeline = job(`${copy}; ${command}; ${apply}`);
    expect(clustersIn({ ...values, ...files, ...pipeline }).infra).toBe(name);
  });

  it.each([
    [true, '?'],
    [false, 'prod'],
  ])('before a checkout with clean: %s', (clean, name) => {
    const steps = `- run: ${copy}\n- { uses: actions/checkout@v4, with: { clean: ${clean} } }`;
    expect(clustersIn({ ...values, ...workflow(`${steps}\n- run: ${apply}`) }).infra).toBe(name);
  });
});

it.each([
  ['local.hcl', '?'],
  ['*.hcl\n!local.hcl', 'dev'],
  ['other.hcl', 'dev'],
])(
  "takes the default of Terragrunt's optional file, where git ignores %j, for %s",
  (list, name) => {
    const unit = `locals { own = read_terragrunt_config("local.hcl", { locals = {} }) }
inputs = merge({ cluster = "dev" }, local.own.locals)`;
    expect(clustersIn({ '.gitignore': list, 'infra/terragrunt.hcl': unit }).infra).toBe(name);
  },
);

it.each([
  ['true', '111122223333'],
  ['eval "$(assume-role prod)"', undefined],
])('takes the account from the login of a job after `%s`: %s', (command, account) => {
  const { runs } = scan({
    'main.tf': `data "aws_eks_cluster" "a" { name = "shop" }
provider "kubernetes" { host = data.aws_eks_cluster.a.endpoint }`,
    ...workflow(`- uses: aws-actions/configure-aws-credentials@v4
  with: { role-to-assume: "arn:aws:iam::111122223333:role/ci" }
- run: ${command}; terraform apply`),
  });
  expect(runs[0].uses[0].cluster).toEqual({ kind: 'eks', name: 'shop', scope: { account } });
});
