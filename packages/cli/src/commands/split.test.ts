import { filesIn, Workspace } from '../testing/workspace';

const main = `resource "aws_eks_cluster" "main" {
  name = "shop"
}

provider "kubernetes" {
  host = aws_eks_cluster.main.endpoint
}
`;
const apps =
  'resource "kubernetes_namespace_v1" "apps" {\n  metadata {\n    name = "apps"\n  }\n}\n';
const files = { 'infra/main.tf': main, 'infra/apps.tf': apps };

it.each([
  ['in a repository', (workspace: Workspace) => workspace.committed()],
  ['outside one', (workspace: Workspace) => workspace],
])('splits a root %s, after which a scan passes', async (_, prepare) => {
  const workspace = prepare(new Workspace(files));
  expect((await workspace.run('scan --fail-on warning')).code).toBe(1);

  const { code, stdout } = await workspace.run('split infra --to live/apps');
  expect([code, stdout]).toEqual([0, expect.stringContaining('Moved 1 block to live/apps')]);
  expect(workspace.read('live/apps/apps.tf')).toBe(apps);
  expect(Object.keys(filesIn(workspace.path('infra')))).toEqual(['main.tf', 'removed.tf']);
  expect((await workspace.run('scan --fail-on warning')).code).toBe(0);
});

it.each(['\n', '\r\n'])(
  'prints the diff of just what it writes, with the line end %j',
  async end => {
    const texts = Object.entries(files).map(([path, text]) => [
      path,
      (end === '\n' ? '' : '\ufeff') + text.replaceAll('\n', end),
    ]);
    const [written, patched] = [0, 1].map(() => new Workspace(Object.fromEntries(texts)));
    const { stdout } = await written.run('split infra --to apps --dry-run');
    await written.run('split infra --to apps');
    for (const each of [written, patched]) each.write({ 'split.diff': stdout });
    patched.git('apply', 'split.diff');
    expect(filesIn(patched.top)).toEqual(filesIn(written.top));
  },
);

it('masks in a dry run what a snippet would, and says so', async () => {
  const more =
    'resource "kubernetes_config_map_v1" "db" {\n  metadata {\n    name = "db"\n  }\n  data = { login = "marmot" }\n}\n';
  const { stdout, stderr } = await new Workspace({ ...files, 'infra/db.tf': more }).run(
    'split infra --to apps --dry-run',
  );
  expect(stdout).toContain('+  data = { login = "******" }');
  expect(stdout).not.toContain('marmot');
  expect(stderr).toContain('do not apply it');
});

it('changes nothing in a dry run, or when it refuses', async () => {
  const workspace = new Workspace({ ...files, 'taken/terraform.tfstate': '{}' });
  const before = filesIn(workspace.top);

  const dry = await workspace.run('split infra --to apps --dry-run');
  expect([dry.code, dry.stdout]).toEqual([0, expect.stringContaining('+++ b/apps/imports.tf')]);
  expect(dry.stderr).toContain('Apply `apps`');
  expect(await workspace.run('split infra --to taken')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('not empty'),
  });
  expect(await workspace.run('split taken --to apps')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('not a root module'),
  });
  expect(filesIn(workspace.top)).toEqual(before);
});

it('takes the values of a variable file that git ignores, and has its copy ignored', async () => {
  const workspace = new Workspace({
    ...files,
    '.gitignore': '/infra/terraform.tfvars\n',
    'infra/apps.tf': `variable "space" {\n  default = "dev"\n}\n${apps.replace('= "apps"', '= var.space')}`,
    'infra/terraform.tfvars': 'space = "prod"\n',
  }).committed();
  await workspace.run('split infra --to apps');
  expect(workspace.read('apps/imports.tf')).toContain('id = "prod"');
  expect(workspace.read('apps/terraform.tfvars')).toBe('space = "prod"\n');
  expect(workspace.git('status', '--short', '--untracked-files')).not.toContain('tfvars');
});

it('refuses to copy code that git ignores', async () => {
  const workspace = new Workspace({ ...files, '.gitignore': 'apps.tf\n' }).committed();
  expect(await workspace.run('split infra --to apps')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('Git ignores apps.tf'),
  });
});
