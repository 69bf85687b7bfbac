import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { exec, host, object, pinned, provider, variable } from '../__testUtils__/terraform';
import { analyze } from '../analyze';
import { snapshotOf } from '../snapshot';
import { after, before, patched, patchesOf } from './__testUtils__/patches';
import { applyPatch } from './applyPatch';
import { maxPatches } from './trials';

const rule = 'exec-api-version';
const oldVersion = (beside = '') =>
  provider(
    `${host}exec {\n\tapi_version = "client.authentication.k8s.io/v1alpha1"\n${beside}\tcommand = "aws"\n}`,
  );
const mended = text => text.replace('v1alpha1', 'v1beta1');
const namespace = object('resource "kubernetes_namespace" "apps"', '"apps"', '', 'count = 1');
const userOf = name =>
  object(`resource "kubernetes_config_map" "${name}"`, `"${name}"`, 'namespace = "apps"');

/** What git makes of the files, when it is run in a folder of a repository. */
function gitApply(files, patches, folder = '.') {
  const top = fs.mkdtempSync(join(tmpdir(), 'patches-'));
  const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: '1' };
  try {
    execFileSync('git', ['init', '--quiet'], { cwd: top, env, stdio: 'pipe' });
    for (const [path, content] of Object.entries<string | Buffer>(files)) {
      fs.mkdirSync(dirname(join(top, path)), { recursive: true });
      fs.writeFileSync(join(top, path), content);
    }
    for (const input of patches)
      execFileSync('git', ['apply'], { cwd: join(top, folder), env, input, stdio: 'pipe' });
    return Object.fromEntries(
      Object.keys(files).map(path => [path, fs.readFileSync(join(top, path))]),
    );
  } finally {
    fs.rmSync(top, { recursive: true });
  }
}

describe('git and applyPatch', () => {
  const oneLine = `locals { api = "client.authentication.k8s.io/v1alpha1" }`;
  const fromLocal = oldVersion().replace(/"client.*"/, 'local.api');

  it.each([
    ['LF', oldVersion(), 'utf8'],
    ['CRLF', oldVersion().replaceAll('\n', '\r\n'), 'utf8'],
    ['mixed line ends', oldVersion().replace('alpha1"\n', 'alpha1"\r\n'), 'utf8'],
    ['a byte order mark on the changed line', `\ufeff${oneLine}\n${fromLocal}`, 'utf8'],
    ['no final newline after the changed line', fromLocal + oneLine, 'utf8'],
    ['no final newline in the context', oldVersion().trimEnd(), 'utf8'],
    ['text that is not ASCII', oldVersion('# 東京 (Tokyo)\n'), 'utf8'],
    ['Latin-1 nearby', oldVersion('\n# für alle die hier lesen\n'), 'latin1'],
  ] as const)('both apply a patch of a file with %s', (_, text, encoding) => {
    const [content, wanted] = [text, mended(text)].map(each => Buffer.from(each, encoding));
    const [patch] = patchesOf(rule, { 'main.tf': content });
    expect(gitApply({ 'main.tf': content }, [patch])['main.tf']).toEqual(wanted);
    expect(Buffer.from(applyPatch(content, patch!)!)).toEqual(wanted);
  });

  it('has paths from the scanned folder', () => {
    const files = { 'infra/my cluster/main.tf': oldVersion() };
    const result = gitApply(files, patchesOf(rule, files, { folder: 'infra' }), 'infra');
    expect(Object.values(result).map(String)).toEqual([mended(oldVersion())]);
  });

  it('applies the patches of one file from the top down, each in its place', () => {
    const names = [...'abcdef'];
    const withLabels = name => userOf(name).replace('"apps"', '"apps"\ngeneration = 1');
    const files = { 'main.tf': pinned + namespace, 'maps.tf': names.map(withLabels).join('\n') };
    const blocks = String(gitApply(files, patchesOf('missing-dependency', files))['maps.tf']);
    expect(blocks.match(/"\w" \{|depends_on/g)).toEqual(
      names.flatMap(name => [`"${name}" {`, 'depends_on']),
    );
  });

  it.each([
    ['does not fit', '--- a/a\n+++ b/a\n@@ -1 +1 @@\n-x\n+b\n'],
    ['is no patch', 'Hello'],
    ['is cut short', '--- a/a\n+++ b/a\n@@ -1,2 +1,2 @@\n-a\n'],
    ['is of two files', '--- a/a\n+++ b/a\n@@ -1 +1 @@\n-a\n+b\n'.repeat(2)],
  ])('refuses what %s', (_, patch) => {
    expect(applyPatch(Buffer.from('a\n'), patch)).toBeUndefined();
  });
});

describe('files that get no patch', () => {
  const calling = source => `module "apps" {\nsource = "${source}"\n}\n`;
  const remote = { id: 'apps', folder: '.', snapshot: snapshotOf({ 'main.tf': oldVersion() }) };

  it.each([
    ['UTF-16', { 'main.tf': Buffer.from(`\ufeff${oldVersion()}`, 'utf16le') }, {}],
    ['a syntax error', { 'main.tf': `${oldVersion()}locals {\na = [1 2]\n}\n` }, {}],
    ['a remote module', { 'main.tf': calling('acme/apps/aws') }, { resolveModule: () => remote }],
    [
      'a module outside the folder',
      { 'prod/main.tf': calling('../apps'), 'apps/main.tf': oldVersion() },
      { folder: 'prod' },
    ],
    ['patches turned off', { 'main.tf': oldVersion() }, { patches: false }],
  ])('%s', (_, files, options) => {
    expect(patchesOf(rule, files, options)).toEqual([undefined]);
  });

  it('a link', () => {
    const snapshot = {
      ...snapshotOf({ 'main.tf': oldVersion() }),
      linkTargets: new Map([['main.tf', 'real.txt']]),
    };
    expect(analyze(snapshot).report.findings.map(({ fix }) => fix.patch)).toEqual([undefined]);
  });
});

describe('Terragrunt', () => {
  const unit = line => ({
    'terragrunt.hcl': `
locals {
  url = "https://k8s.example.com"
}
generate "provider" {
  path     = "provider.tf"
  contents = <<-EOF
    provider "kubectl" {
      host = "\${local.url}"
      insecure = true

${line}
    }
  EOF
}
`,
    'main.tf': variable('token'),
  });

  it('edits the lines that are generated as they are written', () => {
    const drawn = unit(
      '-      token = var.token\n+      token            = var.token\n+      load_config_file = false',
    );
    const [patch] = patchesOf('mixed-connection', before(drawn));
    expect(patched(before(drawn), patch)).toEqual(after(drawn));
  });

  it('leaves a line that Terragrunt fills in', () => {
    const files = before(unit('      token = ${"var.token"}'));
    expect(patchesOf('mixed-connection', files)).toEqual([undefined]);
  });
});

describe('secrets', () => {
  const inLocals = line =>
    `${oldVersion().replace(/"client.*"/, 'local.api')}locals {\napi = "client.authentication.k8s.io/v1alpha1"\n${line}\n}\n`;

  it.each([
    [
      'a token on the removed line',
      'conflicting-auth',
      provider(`${host}token = "swordfish"\n${exec('[]')}`),
    ],
    [
      'an old token in a comment',
      'conflicting-auth',
      provider(`${host}token = var.token # swordfish\n${exec('[]')}`) + variable('token'),
    ],
    ['a variable of exec on the next line', rule, oldVersion('env = { A = "swordfish" }\n')],
    [
      'an argument of exec on the next line',
      rule,
      oldVersion('args = ["--password", "swordfish"]\n'),
    ],
    ['code in a comment on the next line', rule, oldVersion('# value = "swordfish"\n')],
    ['a local on the next line, whatever its name', rule, inLocals('colour = "swordfish"')],
    [
      'a harmless argument that is also the password',
      rule,
      oldVersion('args = ["swordfish"]\n').replace('exec {', 'password = "swordfish"\n\nexec {'),
    ],
  ] as const)('gives advice alone for %s', (_, id, text) => {
    expect(patchesOf(id, { 'main.tf': text })).toEqual([undefined]);
  });

  it('shows less context, which git still takes', () => {
    const text = oldVersion()
      .replace('exec {', 'exec {\nenv = { A = "swordfish" }')
      .replace('"aws"', '"aws"\nargs = ["--token", "swordfish"]');
    const [patch] = patchesOf(rule, { 'main.tf': text });
    expect(patch).not.toContain('swordfish');
    expect(String(gitApply({ 'main.tf': text }, [patch])['main.tf'])).toBe(mended(text));
  });

  it('does not align a line that holds one', () => {
    const text = provider(
      `insecure = true\n\ntoken       = "swordfish"\nhost        = "https://k8s.example.com"\nconfig_path = "~/.kube/config"`,
    );
    const [patch] = patchesOf('mixed-connection', { 'main.tf': text });
    expect(patched({ 'main.tf': text }, patch)['main.tf']).toBe(
      text.replace(/config_path.*\n/, ''),
    );
  });
});

describe('rescans', () => {
  it('takes one for many findings, and patches only so many at a time', () => {
    // Each scan of the root asks for the module once.
    const resolveModule = jest.fn();
    const call = 'module "network" {\nsource = "acme/network/aws"\n}\n';
    const users = Array.from({ length: maxPatches + 20 }, (_, index) => userOf(`map${index}`));
    const files = { 'main.tf': pinned + call + namespace + users.join('') };
    const patches = patchesOf('missing-dependency', files, { resolveModule });
    expect(patches.filter(Boolean)).toHaveLength(maxPatches);
    expect(resolveModule).toHaveBeenCalledTimes(2);
  });

  it('gives no patch that brings an error with it', () => {
    const inheriting = root => ({
      'main.tf': `${provider(root)}module "apps" {\nsource = "./apps"\n}\n`,
      'apps/main.tf': provider('') + namespace,
    });
    expect(patchesOf('provider-in-module', inheriting(host))).toEqual([expect.any(String)]);
    expect(patchesOf('provider-in-module', inheriting('host = ""'))).toEqual([undefined]);
  });

  it('changes nothing else in the analysis', () => {
    const files = {
      'main.tf': `# kube-provider-audit:waive ${rule} reason="soon" expires=2999-01-01
${oldVersion()}# kube-provider-audit:waive insecure-tls reason="stale"
module "network" {\nsource = "acme/network/aws"\n}\n`,
    };
    const [plain, withPatches] = [false, true].map(patches =>
      analyze(snapshotOf(files), { patches }),
    );
    const [{ fix }] = withPatches.report.findings.filter(finding => finding.rule === rule);
    expect(fix.patch).toContain('v1beta1');
    delete fix.patch;
    expect(withPatches).toEqual(plain);
  });
});
