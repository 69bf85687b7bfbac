import { startMockGithub } from '../../../../test/mocks/github';
import type { MockGithub } from '../../../../test/mocks/github';
import { databases, everyEngine } from '../../test/databases';
import { callers, component, startAudit, until } from '../../test/startAudit';
import type { Audit } from '../../test/startAudit';
import { rootWith } from '../../test/terraform';

const hidden = { labels: { hidden: 'yes' } };
const exec = (command: string) =>
  `exec {\n api_version = "client.authentication.k8s.io/v1beta1"\n command = ${command}\n}`;
const pinned = (context: string) =>
  `insecure = true\n config_path = "~/.kube/config"\n config_context = ${context}`;
const call = (source: string) => `module "m" {\n  source = "${source}"\n}\n`;
const giving = (name: string) => `output "name" {\n  value = "${name}"\n}\n`;
const backend = 'terraform {\n  backend "s3" {}\n}\n';

describe.each(everyEngine)("a hidden entity's code on %s", engine => {
  let github: MockGithub;
  let audit: Audit;
  let files: Record<string, string>;
  const at = (repository: string, folder = '') =>
    `${github.origin}/acme/${repository}/tree/main/${folder}`;

  beforeAll(async () => {
    github = await startMockGithub();
    audit = await startAudit(await databases.init(engine), {
      integrations: { github: [github.integration] },
      kubeProviderAudit: { limits: { workers: 1 } },
    });
    files = {
      'vault/names/main.tf': giving('marker-output'),
      'vault/block/main.tf': rootWith(`${pinned('"marker-block"')}\n${exec('"marker-program"')}`),
      'vault/cluster/main.tf': 'resource "aws_eks_cluster" "c" {\n  name = "marker-made"\n}\n',
      'app/output/main.tf': rootWith(pinned('module.m.name'), call('../../vault/names')),
      'vault/path/main.tf': giving('/home/marker-path/.kube/config'),
      'app/path/main.tf': rootWith('config_path = module.m.name', call('../../vault/path')),
      'app/block/main.tf': backend + call('../../vault/block'),
      'app/maker/main.tf': backend + call('../../vault/cluster'),
      'app/remote/main.tf': rootWith(
        pinned('module.m.name'),
        call(`git::${github.origin}/acme/names.git`),
      ),
      'app/own/main.tf': rootWith(pinned('"open"'), call('../../vault/names')),
      'vault/secret/main.tf': `data "aws_ssm_parameter" "a" {\n  name = "/prod/host"\n}\n${giving('${data.aws_ssm_parameter.a.value}')}`,
      'app/secret/main.tf': rootWith('host = module.m.name', call('../../vault/secret')),
      'vault/context/main.tf': giving('marker-wording'),
      // The finding's message is that of `dev`, so only its wording for `prod` has the name.
      'app/stages/main.tf': rootWith(
        'config_path = "kubeconfig"\n config_context = var.own ? "plover" : module.m.name',
        `variable "own" {}\n${call('../../vault/context')}`,
      ),
      'app/stages/kubeconfig': 'contexts: [{ name: shop }]\n',
      'app/stages/dev.tfvars': 'own = true\n',
      'app/stages/prod.tfvars': 'own = false\n',
      'app/object/main.tf': rootWith(pinned('"open"'), call('../../vault/names')).replace(
        '"app"\n  }',
        'module.m.name\n  }',
      ),
    };
    github.push('acme/mono', files);
    github.push('acme/names', { 'main.tf': giving('marker-remote') });
    audit.register(
      component('app', at('mono', 'app')),
      component('vault', at('mono', 'vault'), hidden),
      component('names', at('names'), hidden),
    );
    await audit.scheduledRun();
  });
  afterAll(() => github.stop());

  const markersIn = async (path: string, caller: string) => {
    const response = await audit.request(path, {}, caller);
    expect(response.status).toBe(200);
    return [...new Set((await response.text()).match(/marker-\w+/g))].sort();
  };

  it.each([
    '/entities/component/default/app',
    '/findings',
    '/providers',
    '/summary',
    '/clusters',
    '/export?format=sarif',
  ])('gives no name to %s', async path => {
    expect(await markersIn(path, callers.admin)).not.toEqual([]);
    expect(await markersIn(path, callers.outsider)).toEqual([]);
  });

  it("withholds a finding's wordings for other environments", async () => {
    const shownTo = async (caller: string) => {
      const { report } = await audit.as(caller).getAudit('app');
      return report!.findings.find(
        ({ root, rule }) => root === 'app/stages' && rule === 'wrong-credential-source',
      )!;
    };
    const whole = await shownTo(callers.admin);
    expect(whole.message).not.toContain('marker');
    expect(whole.wordings).toMatchObject([
      { environments: ['prod'], message: expect.stringContaining('`marker-wording`') },
    ]);
    for (const field of ['wordings', 'wordedFor', 'errorNames'])
      expect(await shownTo(callers.outsider)).not.toHaveProperty(field);
  });

  it.each([undefined, { entity: ['app'] }])(
    'explains with no such wording, in %j',
    async filter => {
      const symptoms = [
        { kind: 'context-missing' as const, run: { folder: 'app/stages', environment: 'prod' } },
      ];
      const answerTo = async (caller: string) =>
        (await audit.as(caller).explain(symptoms, filter)).items;
      expect((await answerTo(callers.admin))[0].explanation.message).toContain('`marker-wording`');
      const withheld = await answerTo(callers.outsider);
      expect(withheld[0].explanation.finding?.root).toBe('app/stages');
      expect(JSON.stringify(withheld)).not.toContain('marker');
    },
  );

  it('gives no caller what only serves to find moves', async () => {
    const { report } = await audit.as(callers.outsider).getAudit('app');
    const { uses } = report!.runs.find(({ root }) => root === 'app/secret')!;
    expect(uses).toMatchObject([{ provider: 'provider.kubernetes' }]);
    expect(JSON.stringify(uses)).not.toMatch(/production|otherUsers/);
  });

  it('withholds nothing of a root that calls it and takes no name from it', async () => {
    const { report } = await audit.as(callers.outsider).getAudit('app');
    const own = ({ root }: { root: string }) => root === 'app/own';
    expect(report!.providers.find(own)!.connection.context).toBe('open');
    expect(report!.findings.find(own)!.message).toContain('`insecure');
    expect(await audit.as(callers.outsider).getCluster('open')).toMatchObject({ users: 2 });
  });

  it.each([
    ['listProviders', { text: 'marker-output' }],
    ['listProviders', { text: 'marker-remote' }],
    ['listProviders', { command: ['marker-program'] }],
    ['listFindings', { command: ['marker-program'] }],
    ['listFindings', { text: 'marker' }],
    ['listGroups', { text: 'marker' }],
    ['listEntities', { text: 'marker' }],
    ['listClusters', { text: 'marker' }],
  ])('cannot be probed for with %s(%j)', async (list, filter) => {
    expect((await audit.api[list](filter)).total).toBeGreaterThan(0);
    expect(await audit.as(callers.outsider)[list](filter)).toEqual({ items: [], total: 0 });
  });

  it('leaves a withheld finding to be found by what is shown of it', async () => {
    const filter = { text: 'app/block' };
    const { total } = await audit.as(callers.outsider).listFindings(filter);
    expect([total > 0, total]).toEqual([true, (await audit.api.listFindings(filter)).total]);
  });

  it('is named to the modules that publish a cluster', async () => {
    const namedWith = ['component:default/vault'];
    expect(await audit.api.getCluster('marker-made')).toMatchObject({ madeBy: [{ namedWith }] });
    expect((await audit.api.listClusterUsers('marker-output')).items).toMatchObject([
      { namedWith, namedByOwnFiles: false },
    ]);
    expect((await audit.api.listClusterUsers('open')).items[0].namedByOwnFiles).toBe(true);
  });

  it('is named to the module that indexes findings', async () => {
    const { items } = await audit.api.listFindings({ entity: ['app'], restsOn: true, limit: 200 });
    const restsOn = (root: string) => items.find(row => row.finding.root === root)!.restsOn;
    const vault = ['component:default/vault'];
    expect(['app/block', 'app/path', 'app/own'].map(restsOn)).toEqual([vault, vault, []]);
  });

  it('gives no name to a move', async () => {
    github.push('acme/mono', { ...files, 'app/own/main.tf': files['app/output/main.tf'] });
    await audit.scanNow('app');
    expect(await markersIn('/clusters/open/moves', callers.admin)).toEqual(['marker-output']);
    expect(await markersIn('/clusters/open/moves', callers.outsider)).toEqual([]);
    await until(() => audit.moved.length);
    expect(audit.moved).toMatchObject([{ root: 'app/own', namedByOwnFiles: false }]);
  });
});
