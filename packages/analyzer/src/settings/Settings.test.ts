import { runnerPresets } from '../knowledge/runners';
import { resolveRunner } from './runner';
import { snapshotOf } from '../snapshot';
import { Settings } from './Settings';

const name = '.kube-provider-audit.yaml';
const settingsOf = (files, organisation = undefined) =>
  new Settings(snapshotOf(files), organisation);

const runnerIn = ({ runner, usesAtlantis }, implied = usesAtlantis && 'atlantis') =>
  resolveRunner(runner, runnerPresets[implied]);

describe('Settings', () => {
  it('declares nothing without a file', () => {
    const root = settingsOf({ 'main.tf': '' }).forRoot('.');
    expect(root).toMatchObject({
      providerVersions: {},
      severities: {},
      countExamples: false,
      broken: false,
    });
    expect(runnerIn(root)).toEqual({
      from: 'none',
      name: 'the runner',
      hosted: false,
      kubeConfigPath: false,
      kubeHost: false,
      inPod: false,
      managesOwnCluster: false,
      savedPlans: false,
    });
  });

  it('lets nearer files win key by key, but not over a locked rule', () => {
    const settings = settingsOf(
      {
        [`a/${name}`]:
          'versions: { helm: v2.17.0 }\nseverities: { empty-host: info, insecure-tls: off }',
        [name]:
          'versions: { terraform: 1.10, helm: 3.0.2 }\nseverities: { empty-host: warning }\ncountExamples: false',
      },
      {
        severities: { 'empty-host': 'off', 'insecure-tls': 'warning' },
        lockedRules: ['insecure-tls'],
        countExamples: true,
      },
    );
    expect(settings.diagnostics).toEqual([]);
    expect(settings.forRoot('a/b')).toMatchObject({
      terraformVersion: '1.10.0',
      providerVersions: { helm: '2.17.0' },
      severities: { 'empty-host': 'info', 'insecure-tls': 'warning' },
      countExamples: false,
    });
    expect(settings.forRoot('ab').providerVersions).toEqual({ helm: '3.0.2' });
  });

  it('reads one declaration once for any number of roots', () => {
    const roots = Array.from({ length: 1000 }, (_, at) => `teams/${at}/prod`);
    const snapshot = snapshotOf({ [name]: 'runner: { kubeConfigPath: true }' });
    const read = jest.spyOn(snapshot, 'read');
    const settings = new Settings(snapshot, undefined);
    expect(roots.filter(root => runnerIn(settings.forRoot(root)).kubeConfigPath)).toEqual(roots);
    expect(read).toHaveBeenCalledTimes(1);
  });

  it("excludes paths from each file's own folder, and reads no settings there", () => {
    const settings = settingsOf(
      {
        [name]: 'exclude: [old]',
        [`old/${name}`]: 'not: valid',
        [`.terraform/modules/m/${name}`]: 'not: valid',
        [`a/${name}`]: "exclude: ['*.gen.tf']",
        [`c/${name}`]: 'exclude: [.]',
      },
      { exclude: ['**/vendor'] },
    );
    const excluded = ['old', 'old/x/main.tf', 'a/x.gen.tf', 'b/vendor/main.tf', 'c', 'c/main.tf'];
    const kept = ['.', 'a', 'a/old/main.tf', 'x.gen.tf', 'older/main.tf'];
    expect([...excluded, ...kept].filter(path => settings.excludes(path))).toEqual(excluded);
    expect(settings.diagnostics).toEqual([]);
  });

  describe('environments', () => {
    const files = {
      'a/vars/prod.tfvars': '',
      'a/vars/dev.tfvars': '',
      'b/vars/prod.tfvars': '',
      'all.tfvars': '',
    };

    it.each([
      [
        'from each root',
        '{ prod: vars/prod.tfvars, dev: [vars/dev.tfvars] }',
        'b',
        { prod: ['b/vars/prod.tfvars'] },
      ],
      [
        'in order',
        '{ prod: [/all.tfvars, vars/prod.tfvars] }',
        'a',
        { prod: ['all.tfvars', 'a/vars/prod.tfvars'] },
      ],
      [
        'above the root',
        '{ all: ../all.tfvars, plain: [] }',
        'a',
        { all: ['all.tfvars'], plain: [] },
      ],
      [
        'from the settings, into the root',
        '{ dev: a/vars/dev.tfvars }',
        'a',
        { dev: ['a/vars/dev.tfvars'] },
      ],
      ['but not into another root', '{ dev: a/vars/dev.tfvars }', 'b', undefined],
    ])('finds files %s', (_, declared, root, expected) => {
      const settings = settingsOf({ ...files, [name]: `environments: ${declared}` });
      const found = settings
        .forRoot(root)
        .environments?.map(each => [each.name, each.variableFiles]);
      expect(found && Object.fromEntries(found)).toEqual(expected);
      expect(settings.diagnostics).toEqual([]);
    });
  });

  describe('the runner', () => {
    const runnerOf = (text, { implied, files, organisation } = {}) =>
      runnerIn(settingsOf({ ...files, [name]: text }, organisation).forRoot('a/b'), implied);

    it('is implied by a cloud block before an atlantis.yaml', () => {
      const runner = runnerOf('', { implied: 'hcp-terraform', files: { 'atlantis.yaml': '' } });
      expect(runner).toMatchObject({
        from: 'implied',
        name: "HCP Terraform's worker",
        savedPlans: true,
      });
      expect(['sh', 'aws'].filter(command => runner.commands.has(command))).toEqual(['sh']);
    });

    it('is Atlantis, with commands unknown, only at or below an atlantis.yaml', () => {
      expect(runnerOf('', { files: { 'a/atlantis.yaml': '' } })).toMatchObject({
        from: 'implied',
        savedPlans: true,
        commands: undefined,
      });
      expect(runnerOf('', { files: { 'c/atlantis.yaml': '' } }).from).toBe('none');
    });

    it("adds declared commands to the preset's, and overrides its flags", () => {
      const runner = runnerOf('runner: { commands: [aws], savedPlans: false }', {
        implied: 'hcp-terraform',
      });
      expect(runner).toMatchObject({ from: 'declared', savedPlans: false });
      expect([...runner.commands]).toEqual(expect.arrayContaining(['aws', 'bash']));
    });

    it('takes a declared preset over an implied one', () => {
      expect(runnerOf('runner: github-actions', { implied: 'hcp-terraform' }).commands).toContain(
        'aws',
      );
      expect(runnerOf('runner: gitlab-kubernetes')).toMatchObject({
        inPod: true,
        managesOwnCluster: false,
        commands: undefined,
      });
    });

    it('keeps what is declared farther up, unless another preset is named', () => {
      const organisation = { runner: { preset: 'atlantis', kubeHost: true } };
      expect(runnerOf('runner: { inPod: true }', { organisation })).toMatchObject({
        kubeHost: true,
        inPod: true,
      });
      expect(runnerOf('runner: atlantis', { organisation }).kubeHost).toBe(true);
      expect(runnerOf('runner: spacelift', { organisation }).kubeHost).toBe(false);
    });

    it('manages its own cluster only from a pod', () => {
      const organisation = { runner: { managesOwnCluster: true } };
      expect(runnerOf('', { organisation })).toMatchObject({
        inPod: true,
        managesOwnCluster: true,
      });
      expect(runnerOf('runner: { inPod: false }', { organisation }).managesOwnCluster).toBe(false);
    });
  });

  describe('a bad file', () => {
    const doubling = Array.from({ length: 40 }, (_, at) => `&a${at + 1} [*a${at}, *a${at}]`);

    it.each([
      [
        'a misspelt key',
        '\nruner: atlantis',
        2,
        '`runer` is not a known key; did you mean `runner`?',
        true,
      ],
      [
        'a key in another style',
        'runner:\n  kube_config_path: true',
        2,
        'did you mean `kubeConfigPath`?',
        true,
      ],
      [
        'a value of the wrong type',
        'runner:\n  inPod: true\n  kubeHost: hunter2',
        3,
        '`runner.kubeHost` must be true or false',
        true,
      ],
      ['an unknown preset', 'runner: jenkins', 1, '`runner` must be one of hcp-terraform,', true],
      [
        'a constraint for a version',
        'versions:\n  helm: ~> 2.0',
        2,
        '`versions.helm` must be one version',
        true,
      ],
      ['a repeated key', 'runner: atlantis\nrunner: spacelift', 2, '`runner` is given twice', true],
      [
        'a prototype key',
        '__proto__: { runner: atlantis }',
        1,
        '`__proto__` is not a known key',
        true,
      ],
      ['an unknown rule', 'severities:\n  empty-hots: off', 2, 'did you mean `empty-host`?', false],
      [
        'an unknown severity',
        'severities:\n  empty-host: fatal',
        2,
        'one of error, warning, info, off',
        false,
      ],
      ['a bad glob', 'exclude:\n  - a\n  - ../b', 3, '`exclude[1]` cannot lead out', false],
      [
        'a missing variable file',
        'environments:\n  prod: prod.tfvars',
        2,
        '`environments.prod` names no file',
        false,
      ],
      [
        'a waiver without a reason',
        'waivers:\n  - rule: empty-host',
        2,
        '`waivers[0]` needs a `reason`',
        false,
      ],
      [
        'a day that does not exist',
        'waivers:\n  - rule: empty-host\n    reason: x\n    expires: 2030-02-30',
        4,
        '`waivers[0].expires` must be a date',
        false,
      ],
      [
        'a waiver narrowed by nothing',
        'waivers:\n  - rule: empty-host\n    reason: x\n    root:',
        4,
        '`waivers[0].root` must not be empty',
        false,
      ],
      ['a list at the top', '- runner', 1, 'must be a mapping', true],
      [
        'broken YAML',
        'runner:\n\tinPod: hunter2',
        2,
        'not valid YAML (tab characters must not be used in indentation)',
        true,
      ],
      ['an unquoted glob', 'exclude:\n  - **/old', 2, 'needs quotes', true],
      [
        'two documents',
        'runner: atlantis\n---\nrunner: spacelift',
        3,
        'more than one YAML document',
        true,
      ],
      [
        'a merge conflict',
        '<<<<<<< ours\nrunner: atlantis\n=======\nrunner: spacelift\n>>>>>>> theirs',
        2,
        'not valid YAML',
        true,
      ],
      [
        'aliases that double',
        `exclude: [&a0 x, ${doubling.join(', ')}]`,
        1,
        'aliases expand past',
        true,
      ],
      ['an alias of itself', 'exclude: &a [*a]', 1, 'an alias has no', true],
      ['deep nesting', '['.repeat(100_000), 1, 'nests deeper than 64', true],
      ['a huge file', '#'.repeat(600_000), 1, 'larger than', true],
      [
        'binary content',
        new Uint8Array([0x7f, 0x45, 0, 0, 0, 1, 0, 0, 0xff]),
        1,
        'not valid YAML',
        true,
      ],
    ])('reports %s', (_, content, line, cause, broken) => {
      const settings = settingsOf({ [`a/${name}`]: content });
      expect(settings.diagnostics).toMatchObject([
        {
          code: 'invalid-settings',
          message: expect.stringContaining(cause),
          location: { file: `a/${name}`, line },
        },
      ]);
      expect(settings.diagnostics[0].message).not.toContain('hunter2');
      expect(['a/b', 'c'].map(root => settings.forRoot(root).broken)).toEqual([broken, false]);
    });

    it('keeps the parts that are sound', () => {
      const settings = settingsOf({ [name]: 'exclude: [old, "!a"]\nrunner: atlantis' });
      expect(settings.excludes('old')).toBe(true);
      expect(runnerIn(settings.forRoot('.')).from).toBe('declared');
    });

    it('reports a .yml beside a .yaml', () => {
      const settings = settingsOf({ '.kube-provider-audit.yml': '', [name]: '' });
      expect(settings.diagnostics[0].message).toContain('`.kube-provider-audit.yml` is not used');
    });
  });

  const clean = '# é\nrunner:\n  kubeHost: true\nversions:\n  helm: 2.17.0\n';

  it.each([
    ['CRLF', name, clean.replaceAll('\n', '\r\n')],
    ['a BOM', name, Buffer.from(`\ufeff${clean}`)],
    ['UTF-16', name, Buffer.from(`\ufeff${clean}`, 'utf16le')],
    [
      'a merge key',
      name,
      'runner:\n  kubeHost: true\n  <<: { kubeHost: false }\nversions: { helm: 2.17.0 }',
    ],
    ['empty keys', name, `${clean}waivers:\nexclude:\n`],
    ['the ending .yml', '.kube-provider-audit.yml', clean],
  ])('reads a file with %s', (_, path, content) => {
    const settings = settingsOf({ [path]: content });
    expect(settings.diagnostics).toEqual([]);
    expect(runnerIn(settings.forRoot('.')).kubeHost).toBe(true);
    expect(settings.forRoot('.').providerVersions).toEqual({ helm: '2.17.0' });
  });
});
