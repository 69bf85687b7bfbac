import { stageOf } from './stages';

it.each([
  ['KUBECONFIG_PROD', 'production'],
  ['kubeconfigProd', 'production'],
  ['AzureDevOps-Prod', 'production'],
  ['dev-portal/prod/apps', 'production'],
  ['prod/pre-prod', 'staging'],
  ['NonProd', 'staging'],
  ['GitLab', undefined],
  ['products', undefined],
])('%s speaks of %s', (name, stage) => {
  expect(stageOf(name)).toBe(stage);
});
