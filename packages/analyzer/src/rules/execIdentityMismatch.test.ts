import { eks, eksLookup, exec, lookedUpHost, provider, variable } from '../__testUtils__/terraform';
import { testRule } from '../__testUtils__/testRule';

const role = provider('assume_role {\nrole_arn = "arn:aws:iam::1:role/deployer"\n}', 'aws');
const signingIn = (args, more) => eksLookup + provider(lookedUpHost + exec(args, 'aws', more));
const throughState = (maker: string) => ({
  'cluster/main.tf': `${maker}${eks}output "host" {\nvalue = aws_eks_cluster.main.endpoint\n}\n`,
  'main.tf': `${role}data "terraform_remote_state" "c" {\nbackend = "local"\nconfig = { path = "cluster/terraform.tfstate" }\n}\n${provider(`host = data.terraform_remote_state.c.outputs.host\n${exec('["eks"]')}`)}`,
});

testRule('exec-identity-mismatch', {
  fires: {
    'the last of a chain of roles': [
      role.replace('{', '{\nassume_role {\nrole_arn = "hub"\n}') + signingIn('["eks"]'),
      { at: 'args', says: 'role/deployer' },
    ],
    'a role that exec lacks': [
      role + signingIn('["eks"]'),
      { at: 'args', says: 'the role `arn:aws:iam::1:role/deployer`', passes: ['provider.aws'] },
    ],
    'another role': [
      role + signingIn('["--role-arn", "arn:aws:iam::1:role/viewer"]'),
      { at: 'args', says: 'another identity' },
    ],
    'a profile that exec lacks': [
      provider('profile = "prod"', 'aws') + signingIn('["eks"]'),
      { at: 'args', says: 'the profile `prod`' },
    ],
  },
  quiet: {
    "a role in another account than that of a state's cluster": throughState(''),
    'the default profile': provider('profile = "default"', 'aws') + signingIn('["eks"]'),
    'another profile, which may assume the role':
      role.replace('{', '{\nprofile = "base"') + signingIn('["--profile", "deployer"]'),
    'the same profile in env':
      provider('profile = "prod"', 'aws') + signingIn('["eks"]', 'env = { AWS_PROFILE = "prod" }'),
    'a profile that is null':
      variable('profile', 'default = null') +
      provider('profile = var.profile', 'aws') +
      signingIn('["eks"]'),
    'a role on a configuration that does not read the cluster':
      role.replace('{', '{\nalias = "dns"') + signingIn('["eks"]'),
  },
});
