import type { Run, Use } from '@kube-provider-audit/report';
import { everyEngine } from '../../test/databases';
import { site, startWithoutScans } from '../../test/organisation';
import { findingIn, storeReport } from '../../test/reports';
import { callers, component } from '../../test/startAudit';
import type { Audit } from '../../test/startAudit';

const eks = (name: string, scope = {}) => ({ kind: 'eks', name, scope });
const runIn = (root: string, more: Partial<Run> = {}): Run => ({
  root,
  evidence: [],
  reads: [],
  makes: [],
  uses: [],
  ...more,
});
const using = (use: Partial<Use>, more: Partial<Run> = {}, root = '.') =>
  runIn(root, {
    ...more,
    uses: [
      {
        provider: 'provider.kubernetes',
        verdict: 'stable',
        identity: { method: 'exec' },
        writes: [],
        ...use,
      },
    ],
  });
const making = (name: string) =>
  runIn(name, {
    state: `s3://states/${name}`,
    makes: [eks(name)],
    outputs: { host: { cluster: eks(name) } },
  });
const reading = (name: string, use: Partial<Use> = {}) =>
  using(
    { through: { state: `s3://states/${name}`, output: 'host' }, ...use },
    { reads: [`s3://states/${name}`] },
  );
const namespace = { kind: 'Namespace', name: 'shop' };
const namesOf = page => page.items.map(row => row.cluster?.name ?? row.entityRef.split('/')[1]);

describe.each(everyEngine)('the cluster map on %s', engine => {
  let audit: Audit;
  let outsider: Audit['api'];
  const store = (name: string, ...runs: Run[]) => storeReport(audit.db, name, { runs });

  beforeAll(async () => {
    audit = await startWithoutScans(engine);
    outsider = audit.as(callers.outsider);
  });
  beforeEach(async () => {
    await audit.forgetAll();
    audit.register(
      component('platform', `${site}/acme/platform`, {
        owner: 'platform',
        labels: { hidden: 'yes' },
      }),
      component('shop', `${site}/acme/shop`),
      component('web', `${site}/acme/web`, { owner: 'frontend' }),
      component('tools', `${site}/acme/tools`),
    );
    await audit.run('sync');
    await store('platform', making('prod'), making('dev'));
    await store('shop', reading('prod', { writes: [namespace] }));
    await storeReport(audit.db, 'web', {
      runs: [
        using(
          {
            cluster: eks('prod'),
            writes: [namespace],
            identity: { method: 'exec', principal: 'profile ci' },
          },
          { environment: 'live' },
        ),
      ],
      findings: [
        findingIn('.', 'insecure-tls', { environments: ['preview'] }),
        findingIn('.', 'expiring-token', { severity: 'warning' }),
      ],
    });
    await store('tools', using({ verdict: 'default-kubeconfig' }));
  });

  it('says who makes, uses and contests a cluster, and in which order to apply them', async () => {
    const { api } = audit;
    expect((await api.listClusters()).items).toMatchObject([
      {
        id: 'eks.prod',
        madeBy: [{ entityRef: 'component:default/platform', root: 'prod' }],
        users: 2,
        contested: 1,
        worst: { finding: { rule: 'expiring-token' } },
        stale: false,
      },
      { id: 'eks.dev', users: 0, teams: ['group:default/platform'] },
    ]);
    expect(await api.getCluster('prod')).toMatchObject({ entities: 2, identities: { length: 2 } });
    expect((await api.listClusterUsers('eks.prod')).items).toMatchObject([
      { entityRef: 'component:default/shop', namedByOwnFiles: false },
      {
        environment: 'live',
        namedByOwnFiles: true,
        uses: [{ identity: { principal: 'profile ci' } }],
      },
    ]);
    expect((await api.listContested('prod')).items).toMatchObject([
      { ...namespace, writerCount: 2 },
    ]);
    expect(await api.getImpact('prod', { limit: 1 })).toMatchObject({
      total: 3,
      steps: [1, 2],
      items: [{ root: 'prod', step: 1 }],
    });
    expect(namesOf(await api.listUnpinned())).toEqual(['tools']);
    expect((await api.getAudit('shop')).clusters).toMatchObject([
      { id: 'eks.prod', root: '.', provider: 'provider.kubernetes' },
    ]);
  });

  describe('an object that two repositories write', () => {
    const counts = async (api: Audit['api'], filter = {}) => {
      const { items } = await api.listEntities({ ...filter, sort: 'entity' });
      const rows = items.flatMap(row => (row.contested ? `${row.entityRef} ${row.contested}` : []));
      return [...rows, (await api.getSummary(filter)).contested];
    };
    const [shop, web] = ['shop', 'web'].map(name => `component:default/${name} 1`);
    const writing = (more: Partial<Run>, object = {}) =>
      using({ cluster: eks('main'), writes: [{ ...namespace, ...object }] }, more);

    it('counts in the row of each, for those who see both', async () => {
      expect(await counts(audit.api)).toEqual([shop, web, 1]);
      expect(await counts(audit.api, { owner: ['frontend'] })).toEqual([web, 1]);
      expect(await counts(audit.api, { owner: ['platform'] })).toEqual([undefined]);
      expect(await counts(outsider)).toEqual([undefined]);
      expect(namesOf(await audit.api.listEntities())).toEqual(['web', 'shop', 'platform', 'tools']);
    });

    it('lists its writers by entity, and the runs of a step by repository', async () => {
      const names = ['a', 'b', 'c', 'd', 'e', 'f'];
      audit.register(...names.map((name, at) => component(name, `${site}/acme/code-${9 - at}`)));
      await audit.run('sync');
      for (const name of names) await store(name, writing({}));
      const [{ writers }] = (await audit.api.listContested('main')).items;
      expect(namesOf({ items: writers })).toEqual(names);
      expect(namesOf(await audit.api.getImpact('main'))).toEqual(names.toReversed());
    });

    it('does not count for a root that waives it', async () => {
      await store('shop', writing({}, { waived: true }));
      await store('web', writing({}));
      expect(await counts(audit.api)).toEqual([web, 1]);
      expect((await audit.api.getAudit('shop')).clusters![0].contested).toBeUndefined();
    });

    it('does not count between namesakes in dev and prod, or two branches of one root', async () => {
      await store('shop', writing({ environment: 'dev' }));
      await store('web', writing({ environment: 'prod' }));
      expect(await counts(audit.api)).toEqual([undefined]);

      audit.register(
        component('one', `${site}/acme/twice/tree/one`),
        component('two', `${site}/acme/twice/tree/two`),
      );
      await audit.run('sync');
      for (const name of ['one', 'two']) await store(name, writing({}, { name: 'other' }));
      expect(await counts(audit.api)).toEqual([undefined]);
    });
  });

  it('filters, sorts and pages', async () => {
    const { api } = audit;
    expect(namesOf(await api.listClusters({ sort: 'name' }))).toEqual(['dev', 'prod']);
    expect(namesOf(await api.listClusters({ offset: 1 }))).toEqual(['dev']);
    expect(namesOf(await api.listClusters({ owner: ['frontend'] }))).toEqual(['prod']);
    expect(namesOf(await api.listClusters({ text: 'DEV ' }))).toEqual(['dev']);
    expect(namesOf(await api.listClusterUsers('prod', { text: 'live' }))).toEqual(['web']);
  });

  it('gives a viewer no run, name or count that only a hidden entity gives', async () => {
    expect((await outsider.listClusters()).items).toMatchObject([
      {
        id: 'eks.prod',
        madeBy: [],
        makers: 0,
        users: 1,
        contested: 0,
        teams: ['group:default/frontend'],
      },
    ]);
    await expect(outsider.getCluster('eks.dev')).rejects.toMatchObject({ statusCode: 404 });
    expect((await outsider.getAudit('shop')).clusters).toEqual([]);
    expect(namesOf(await outsider.listUnplaced())).toEqual(['shop']);
    expect(namesOf(await outsider.getImpact('prod'))).toEqual(['web']);
  });

  it("hides a name that a hidden entity's state in the same repository gives", async () => {
    audit.register(
      component('platform', `${site}/acme/shop/tree/HEAD/inner`, { labels: { hidden: 'yes' } }),
    );
    await audit.run('sync');
    await store(
      'shop',
      { ...making('unseen'), root: 'inner', state: 's3://states/a' },
      reading('a', { cluster: eks('unseen') }),
    );
    const told = async api =>
      JSON.stringify([await api.getAudit('shop'), await api.listClusters()]);
    expect(await told(audit.api)).toContain('unseen');
    expect(await told(outsider)).not.toContain('unseen');
  });

  it('follows a scan and a change of owner, and needs the permission to read the report', async () => {
    await audit.api.listClusters();
    await store('tools', using({ cluster: eks('dev') }));
    expect(await audit.api.getCluster('dev')).toMatchObject({ users: 1 });
    audit.register(component('tools', `${site}/acme/tools`, { owner: 'ops' }));
    await audit.run('sync');
    expect((await audit.api.getCluster('dev')).byOwner).toMatchObject([
      { owner: 'group:default/ops' },
    ]);
    audit.unregister('tools');
    await audit.run('sync');
    expect(await audit.api.getCluster('dev')).toMatchObject({ users: 0 });

    audit.denied.add('kube-provider-audit.report.read');
    const [refusal, { clusters }] = [
      await audit.request('/clusters'),
      await audit.api.getAudit('web'),
    ];
    audit.denied.clear();
    expect([refusal.status, clusters]).toEqual([403, undefined]);
  });

  it('keeps the place of a repository whose scan failed, and of a root that could not be read', async () => {
    await audit.api.listClusters();
    await audit.db('repositories').whereLike('name', '%shop').update({ error: 'It is gone.' });
    expect(await audit.api.getCluster('prod')).toMatchObject({ users: 2, stale: true });
    await storeReport(audit.db, 'web', {
      runs: [runIn('.')],
      unread: [{ code: 'syntax-error', root: '.' }],
    });
    expect((await audit.api.listClusterUsers('prod')).items).toMatchObject([
      { stale: true },
      { stale: true },
    ]);
    await store('web', runIn('.'));
    expect(namesOf(await audit.api.listClusterUsers('prod'))).toEqual(['shop']);
  });

  it('tells namesakes apart by ids that hold no account, and that hold for every viewer', async () => {
    await store('platform', runIn('.', { makes: [eks('main/eu', { account: '111122223333' })] }));
    await store('web', using({ cluster: eks('main/eu', { account: '444455556666' }) }));
    const { items } = await audit.api.listClusters({ name: 'main/eu' });
    const ids = items.map(({ id }) => id);
    expect(ids).toEqual(Array(2).fill(expect.stringMatching(/^eks\.main-eu-\w{6}\.\w{6}$/)));
    await expect(audit.api.getCluster('main/eu')).rejects.toMatchObject({
      statusCode: 409,
      cause: { message: expect.stringContaining(ids[1]) },
    });
    expect(await outsider.getCluster(items.find(({ users }) => users)!.id)).toMatchObject({
      users: 1,
    });
  });

  describe('a move', () => {
    it('is recorded for both clusters, once', async () => {
      for (const _ of [1, 2])
        await store('web', using({ cluster: eks('dev') }, { environment: 'live' }));
      const move = {
        entityRef: 'component:default/web',
        environment: 'live',
        commit: 'c0ffee',
        from: { id: 'eks.prod' },
        to: { id: 'eks.dev' },
      };
      for (const name of ['prod', 'dev'])
        expect((await audit.api.listMoves(name)).items).toMatchObject([move]);
    });

    it('is seen when a root reads another state, by those who may see that state', async () => {
      await store('shop', reading('dev'));
      expect((await audit.api.listMoves('prod')).items).toMatchObject([{ to: { id: 'eks.dev' } }]);
      expect(await outsider.getCluster('prod')).toMatchObject({ moves: 0 });
    });

    it('is not recorded for an example', async () => {
      for (const name of ['prod', 'dev'])
        await store('web', using({ cluster: eks(name) }, { example: true }, 'examples/a'));
      expect(await audit.db('moves')).toEqual([]);
    });

    it('is not what another analyzer names differently', async () => {
      await audit.db('repositories').update({ settings_hash: 'of another build' });
      await store('web', using({ cluster: eks('dev') }, { environment: 'live' }));
      expect(await audit.api.getCluster('dev')).toMatchObject({ moves: 0 });
    });
  });

  // It comes last, since so large a map is kept for a while.
  it('stays small with 1,400 roots on one cluster', async () => {
    await store(
      'web',
      ...[...Array(1400).keys()].map(n => using({ cluster: eks('dev') }, {}, `r${n}`)),
    );
    const detail = await audit.api.getCluster('dev');
    expect([detail.users, JSON.stringify(detail).length < 2000]).toEqual([1400, true]);
    expect(await audit.api.getImpact('dev')).toMatchObject({ total: 1401, items: { length: 25 } });
  });
});
