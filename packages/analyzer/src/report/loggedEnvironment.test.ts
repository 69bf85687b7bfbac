import { explain, readLog } from '@kube-provider-audit/report';
import { scan } from '../__testUtils__/scan';
import {
  eksLookup,
  exec,
  lookedUpHost,
  provider,
  user,
  variable,
} from '../__testUtils__/terraform';

const report = scan({
  'main.tf': `${variable('profile')}${provider('profile = var.profile', 'aws')}${eksLookup}${provider(lookedUpHost + exec('["eks", "get-token", "--cluster-name", "plover"]'))}${user}`,
  'dev.tfvars': 'profile = "sandbox"\n',
  'prod.tfvars': 'profile = "shop"\n',
});
const answerIn = (environment: string) =>
  explain(
    readLog(`$ terraform plan -var-file=${environment}.tfvars\nError: Unauthorized`),
    report,
  )[0].message;

it('quotes the values of the logged environment, and no others', () => {
  expect(answerIn('prod')).toMatch(/^`provider.aws` .*`shop`/);
  expect(answerIn('prod')).not.toMatch(/sandbox|`dev`/);
  expect(answerIn('dev')).toMatch(/^`provider.aws` .*`sandbox`/);
});

it('says whose values it quotes where the report has no others', () => {
  const findings = report.findings.map(finding => ({ ...finding, wordings: undefined }));
  const symptoms = readLog('$ terraform plan -var-file=prod.tfvars\nError: Unauthorized');
  expect(explain(symptoms, { ...report, findings })[0].message).toMatch(
    /^`prod`, which the log names, .* In `dev`: .*`sandbox`/,
  );
});

it('reads no sentence to tell which environment a finding describes', () => {
  const findings = report.findings.map(finding => ({ ...finding, message: 'Reworded.' }));
  const symptoms = readLog('$ terraform plan -var-file=prod.tfvars\nError: Unauthorized');
  expect(explain(symptoms, { ...report, findings })[0].message).toContain('`shop`');
});

it("names only the logged environment's cluster where no finding explains the error", () => {
  const sound = scan({
    'main.tf':
      variable('context') +
      provider('config_path = "~/.kube/config"\nconfig_context = var.context') +
      user,
    'dev.tfvars': 'context = "sandbox"\n',
    ...Object.fromEntries(
      ['eu', 'fr', 'nl'].map(name => [`${name}.tfvars`, `context = "sandbox-${name}"\n`]),
    ),
    'prod.tfvars': 'context = "shop"\n',
  });
  const [{ message }] = explain(
    readLog('$ terraform plan -var-file=prod.tfvars\nError: Unauthorized'),
    sound,
  );
  expect(message).toContain('`shop`');
  expect(message).not.toContain('sandbox');
});
