import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { clean, faulty, plannedRoot, rootOnContext } from '../testing/terraform';
import { filesIn, sharedTests, Workspace } from '../testing/workspace';

const organisations = join(sharedTests, 'organisations');
const foldersIn = folder =>
  readdirSync(folder, { withFileTypes: true }).flatMap(each =>
    each.isDirectory() ? each.name : [],
  );
const rootsOf = runs => [...new Set(runs.map(run => `${run.repository}:${run.root}`))].sort();

function checkOut(name: string): Workspace {
  const workspace = new Workspace(filesIn(join(organisations, name)));
  for (const repository of foldersIn(workspace.top)) {
    const git = (...args) => workspace.git('-C', repository, ...args);
    git('init');
    git('remote', 'add', 'origin', `https://git.example.com/acme/${repository}.git`);
    git('add', '.');
    git('commit', '-m', 'first');
    git('tag', 'v1.0.0');
  }
  return workspace;
}

it.each(foldersIn(organisations))('maps the organisation %s', async name => {
  const workspace = checkOut(name);
  const expected = JSON.parse(workspace.read('expected.json'));
  const json = async command => {
    const { stdout } = await workspace.run(
      `${command} ${foldersIn(workspace.top).join(' ')} -f json`,
    );
    return JSON.parse(stdout);
  };

  const map = await json('clusters');
  const found = {
    clusters: map.clusters.map(cluster => ({
      name: cluster.name,
      madeBy: rootsOf(cluster.madeBy),
      usedBy: rootsOf(cluster.usedBy),
      contested: cluster.contested.map(object => object.name).sort(),
    })),
    unpinned: rootsOf(map.unpinned),
    steps: expected.impact && (await json(`impact ${expected.impact.cluster}`)).steps.map(rootsOf),
  };
  const clusters = expected.clusters.map(({ madeBy, usedBy, ...rest }) =>
    expect.objectContaining({ ...rest, madeBy: madeBy.toSorted(), usedBy: usedBy.toSorted() }),
  );
  expect(found).toEqual({
    clusters: expect.arrayContaining(clusters),
    unpinned: expected.unpinned?.toSorted() ?? found.unpinned,
    steps: expected.impact?.steps.map(step => step.toSorted()),
  });
});

it('takes a folder of checkouts, and says in text who makes and uses each cluster', async () => {
  const workspace = checkOut('remote-state-chain');
  const { stdout } = await workspace.run('clusters');
  expect(stdout).toMatch(/made by: +platform:cluster\n +used by: +checkout, as /);
  expect(stdout).toMatch(/Unpinned.*\n +scratch: provider.kubernetes/);
});

it('lists the clusters that a name fits, and takes the id of one', async () => {
  const workspace = checkOut('same-name-two-accounts');
  const { clusters } = JSON.parse((await workspace.run('clusters -f json')).stdout);
  const { code, stderr } = await workspace.run(`impact ${clusters[0].name}`);
  expect(code).toBe(2);
  for (const { id } of clusters) expect(stderr).toContain(id);
  expect((await workspace.run(`impact ${clusters[0].id}`)).stdout).toMatch(/^ +1\. \w+/m);
  expect((await workspace.run('impact nowhere')).stderr).toContain(
    `their clusters are ${clusters[0].name}`,
  );
});

it('reports states that read each other', async () => {
  const reading = (own, other) => `${rootOnContext(own, 'shop')}
data "terraform_remote_state" "other" {
  backend = "s3"
  config  = { bucket = "states", key = "${other}" }
}
`;
  const workspace = new Workspace({
    'a/main.tf': reading('a', 'b'),
    'b/main.tf': reading('b', 'a'),
  });
  expect((await workspace.run('impact shop a b')).stdout).toMatch(/circle.*\n +a -> b -> a/);
  const { stdout, stderr } = await workspace.run('impact shop a b -f json');
  expect(JSON.parse(stdout).cycles).toHaveLength(1);
  expect(stderr).toContain('circle');
});

it('names the roots that it could not read', async () => {
  const workspace = new Workspace({ 'a/main.tf': `${clean}\nlocals {\n` });
  expect((await workspace.run('clusters a')).stdout).toMatch(/Not read whole.*\n +a: /);
});

it('keeps scanned text as text in a graph', async () => {
  const odd = 'x"]; click n0 href `a` <b> %%{init} $$ direction TB fa:fa-x';
  const workspace = new Workspace({
    [`a/${odd}/main.tf`]: rootOnContext('a', 'shop'),
    'b/main.tf': faulty,
  });
  for (const command of ['clusters', 'impact shop']) {
    const { stdout } = await workspace.run(`${command} a b -f mermaid`);
    const labels = [...stdout.matchAll(/"([^"]*)"/g)].flatMap(([, text]) =>
      text.replaceAll('<wbr>', '').split('<br>'),
    );
    const decoded = labels.map(text => text.replace(/#(\d+);/g, (_, n) => String.fromCodePoint(n)));
    expect(decoded).toContain(odd);
    expect(stdout).not.toMatch(/#58;fa-|#36;#36;/);
    expect(labels.join('')).not.toMatch(/[`<>%$:[\]]|direction /);
    expect(stdout.replace(/"[^"]*"/g, '')).not.toContain('click');
  }
});

it("names the runs whose context bears a cluster's name", async () => {
  const workspace = new Workspace({
    'a/main.tf': plannedRoot,
    'b/main.tf': rootOnContext('b', 'prod'),
    'c/main.tf': rootOnContext('c', 'dev'),
  });
  expect((await workspace.run('impact eks:prod a b c')).stdout).toMatch(
    /1\. a\n\nThese may use it too.*\n +b\n(?! )/,
  );
  expect((await workspace.run('impact dev a b c')).stdout).not.toContain('may use it too');
});

it('lists in JSON too who else may use a cluster, and no run of another cloud', async () => {
  const lookingUp = (type: string, host: string) =>
    `variable "name" {}\ndata "${type}" "a" { name = var.name }\nprovider "kubernetes" { host = data.${type}.a.${host} }\nresource "kubernetes_namespace" "a" {}\n`;
  const workspace = new Workspace({
    'a/main.tf': plannedRoot,
    'b/main.tf': rootOnContext('b', 'prod'),
    'c/main.tf': lookingUp('azurerm_kubernetes_cluster', 'kube_config[0].host'),
    'd/main.tf': lookingUp('aws_eks_cluster', 'endpoint'),
  });
  expect(JSON.parse((await workspace.run('impact eks:prod a b c d -f json')).stdout)).toMatchObject(
    {
      namesakes: [{ repository: 'b', root: '.' }],
      unknown: [{ repository: 'd', root: '.' }],
    },
  );
  expect((await workspace.run('impact eks:prod a b c d')).stdout).toContain('1 more run with');
});
