import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Ajv from 'ajv';
import { load } from 'js-yaml';
import schema from '../../settings.schema.json';
import { snapshotOf } from '../snapshot';
import { folderSettings } from './keys';
import { parseOrganisationSettings } from './organisation';
import { Settings } from './Settings';

const fitsSchema = new Ajv().compile(schema);

function faultsOf(text) {
  const files = {
    '.kube-provider-audit.yaml': text,
    'common.tfvars': '',
    'vars/prod.tfvars': '',
    'vars/dev.tfvars': '',
  };
  return new Settings(snapshotOf(files), undefined).diagnostics.map(({ message }) => message);
}

describe('the JSON Schema', () => {
  it('is in step with the readers (if not, run `yarn docs:rules`)', () => {
    const { $schema: _draft, title: _title, ...written } = schema;
    expect(written).toEqual(folderSettings.schema);
  });

  it.each([
    ['runner: spacelift', true],
    ['runner: { preset: atlantis, inPod: true, commands: [aws] }', true],
    ['runner: { inPod: "true" }', false],
    ['runner: { commands: aws }', false],
    ['versions: { terraform: 1.5, helm: v3.0.0-pre1 }', true],
    ['versions: { helm: latest }', false],
    ['environments: { prod: vars/prod.tfvars, dev: [vars/dev.tfvars] }', true],
    ['environments: [prod]', false],
    ['exclude: ["!a"]', false],
    ['severities: { empty-host: off }', true],
    ['severities: { empty-host: false }', false],
    ['severities: { other: off }', false],
    [
      'waivers: [{ rule: empty-host, reason: x, expires: 2030-01-31, root: a, path: b, address: c, environment: d }]',
      true,
    ],
    ['waivers: [{ rule: empty-host, reason: " " }]', false],
    ['waivers: [{ rule: empty-host, reason: x, expires: soon }]', false],
    ['waivers: [{ reason: x }]', false],
    ['lockedRules: [empty-host]', false],
    ['clusters: [{ name: prod }]', false],
    ['runner: { env: { TF_VAR_size: 3, KUBE_CTX: "" }, identity: { aws: { profile: a } } }', true],
    ['runner: { env: { "a b": c } }', false],
    [
      'environments: { prod: { variableFiles: vars/prod.tfvars, workspace: p, runner: atlantis } }',
      true,
    ],
    ['workspaces: [dev, prod]', true],
    ['workspaces: dev', false],
  ])('agrees with the reader on %s', (text, valid) => {
    expect([fitsSchema(load(text)), faultsOf(text).length === 0]).toEqual([valid, valid]);
  });
});

describe('docs/settings.md', () => {
  const page = readFileSync(join(__dirname, '../../../../docs/settings.md'), 'utf8');
  const samples = [...page.matchAll(/```yaml\r?\n(.*?)```/gs)].map(([, text]) => text);
  const isOrganisations = text => text.includes('kubeProviderAudit:');

  it.each(samples.filter(text => !isOrganisations(text)))(
    'has a sound settings file as sample %#',
    text => {
      expect(faultsOf(text)).toEqual([]);
      expect(fitsSchema(load(text))).toBe(true);
    },
  );

  it('has sound settings for an organisation', () => {
    const { settings } = load(samples.find(isOrganisations)).kubeProviderAudit;
    expect(parseOrganisationSettings(settings)).toEqual(settings);
  });
});
