import { scan } from '../__testUtils__/scan';
import type { Files } from './__testUtils__/pipelines';
import { workflow } from './__testUtils__/pipelines';

const root = `data "aws_eks_cluster" "a" { name = "main" }
provider "kubernetes" { host = data.aws_eks_cluster.a.endpoint }
resource "kubernetes_namespace" "a" {}
`;
const [hub, spoke, other] = ['1', '2', '3'].map(digit => digit.repeat(12));
const role = (account: string) => `arn:aws:iam::${account}:role/deployer`;
const login = (inputs: object) => ({
  uses: 'aws-actions/configure-aws-credentials@v4',
  with: inputs,
});
const afterLogin = (steps: object[], head?: string) =>
  workflow(
    [login({ 'role-to-assume': role(hub) }), ...steps]
      .map(step => `- ${JSON.stringify(step)}`)
      .join('\n'),
    head,
  );
const apply = { run: 'terraform apply' };
const unit = (text: string) => ({ 'terragrunt.hcl': text });
const terragrunt = (flags = '') => afterLogin([{ run: `terragrunt apply ${flags}` }]);

it.each<[string, Files, string | undefined]>([
  ["the job's role", afterLogin([apply]), hub],
  [
    'keys that only sign the job in',
    afterLogin([apply], 'on: push\nenv: { AWS_ACCESS_KEY_ID: "%{{ secrets.KEY }}" }'),
    hub,
  ],
  ['a second role', afterLogin([login({ 'role-to-assume': role(spoke) }), apply]), spoke],
  ['a second login by keys', afterLogin([login({ 'aws-access-key-id': 'a' }), apply]), undefined],
  [
    'keys that a script gets for another role',
    afterLogin([
      { run: 'export AWS_ACCESS_KEY_ID=$(aws sts assume-role | jq -r .a); terraform apply' },
    ]),
    undefined,
  ],
  ["a unit's role", { ...terragrunt(), ...unit(`iam_role = "${role(spoke)}"`) }, spoke],
  ["a unit's role with no pipeline", unit(`iam_role = "${role(spoke)}"`), spoke],
  ['an empty role', { ...terragrunt(), ...unit('iam_role = ""') }, hub],
  [
    'a role that no file gives',
    { ...terragrunt(), ...unit('iam_role = get_env("ROLE")') },
    undefined,
  ],
  [
    "a flag, which beats the unit's role",
    { ...terragrunt(`--iam-assume-role ${role(other)}`), ...unit(`iam_role = "${role(spoke)}"`) },
    other,
  ],
  [
    'a command that signs in',
    { ...terragrunt('--auth-provider-cmd ./login'), ...unit('') },
    undefined,
  ],
])('takes the account of a cluster from %s', (_, files, account) => {
  const { runs } = scan({ 'main.tf': root, ...files });
  expect(runs.map(({ uses }) => [uses[0].cluster.name, uses[0].cluster.scope.account])).toEqual([
    ['main', account],
  ]);
});
