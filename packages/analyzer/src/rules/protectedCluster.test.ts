import { scan } from '../__testUtils__/scan';
import { block, onContext, onLookup } from '../naming/__testUtils__/roots';

const settings = { clusters: [{ name: 'shop', protected: { environments: ['prod'] } }] };
const countingIn = files =>
  scan(files, { settings }).findings.filter(
    ({ rule, severity, waiver, example }) =>
      rule === 'protected-cluster' && severity === 'error' && !waiver && !example,
  );
const main = onContext('"shop"');
const own = text => ({ 'dev/main.tf': main, '.kube-provider-audit.yaml': text });
const byMap = dev => onContext(`{ dev = "${dev}", prod = "shop" }[terraform.workspace]`);
const passingProd = (environment, first = 'true') => ({
  'main.tf': block('variable "c"') + onContext('var.c'),
  'prod.tfvars': 'c = "shop"',
  '.gitlab-ci.yml': JSON.stringify({
    apply: { environment, script: [first, 'terraform apply -var-file=prod.tfvars'] },
  }),
});

it.each([
  ["prod's variable file in a job for dev", passingProd('dev')],
  [
    "prod's variable file in the workspace dev",
    passingProd('prod', 'terraform workspace select dev'),
  ],
  ['a workspace that is not known', byMap('shop')],
  ['a folder of another environment', { 'live/dev/main.tf': onLookup('"shop"') }],
  ['a root of no environment', main],
  [
    'a sensitive name',
    block('variable "c"', 'default = "shop"', 'sensitive = true') + onContext('var.c'),
  ],
  ['a waiver', `# kube-provider-audit:waive protected-cluster reason="we need it"\n${main}`],
  ['a lower severity', own('rules: { protected-cluster: off }')],
  ['an exclusion', own('exclude: ["dev/**"]')],
  ['a folder of examples', { 'examples/dev/main.tf': main }],
])('fires despite %s', (_, files) => {
  expect(countingIn(files)).toHaveLength(1);
});

it.each([
  ['a folder of a listed environment', { 'live/prod/apps/main.tf': main }],
  ['a job whose name for production is its own', passingProd('live')],
  ['a map that gives only prod the cluster', byMap('shop-dev')],
  ['another cluster', onContext('"shop-dev"')],
])('is quiet on %s', (_, files) => {
  expect(countingIn(files)).toEqual([]);
});
