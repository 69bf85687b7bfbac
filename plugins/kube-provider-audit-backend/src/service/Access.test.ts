import { everyEngine } from '../../test/databases';
import { namesOf, rulesOf, site, startOrganisation } from '../../test/organisation';
import { findingIn, providerIn, storeReport } from '../../test/reports';
import { callers, component } from '../../test/startAudit';
import type { Audit } from '../../test/startAudit';

describe.each(everyEngine)('access on %s', engine => {
  let audit: Audit;
  beforeAll(async () => {
    audit = await startOrganisation(engine);
  });

  const reportRoutes = ['/findings', '/groups', '/providers', '/entities', '/summary', '/export'];
  afterEach(() => audit.denied.clear());

  it.each([...reportRoutes, '/entities/component/default/web'])(
    'refuses %s without a token',
    async path => {
      expect((await audit.request(path, {}, callers.nobody)).status).toBe(401);
    },
  );

  it.each([
    ...reportRoutes.flatMap(path => [
      `${path}?state=all&examples=true`,
      `${path}?entity=vault`,
      `${path}?text=vault`,
    ]),
    '/export?format=csv',
    '/export?format=sarif',
  ])(
    "shows nothing of a hidden entity, or of its repository's unowned roots, in %s",
    async path => {
      const response = await audit.request(path, {}, callers.outsider);
      expect(response.status).toBe(200);
      expect(await response.text()).not.toMatch(/[/"@]vault|group:default\/security|[/"@]network/);
    },
  );

  it('counts only what the caller may see, and withholds the trend', async () => {
    expect(await audit.as(callers.outsider).getSummary()).toMatchObject({
      coverage: { total: 8 },
      findings: { error: 2, warning: 2 },
      unownedRoots: 1,
      trend: [],
    });
    expect((await audit.as(callers.outsider).listGroups()).items[0]).toMatchObject({
      group: 'shared',
      findings: 1,
    });
  });

  it('explains nothing from a hidden entity', async () => {
    const symptoms = [{ kind: 'unauthorized' as const }];
    expect(namesOf(await audit.api.explain(symptoms))).toContain('vault');
    expect(namesOf(await audit.as(callers.outsider).explain(symptoms))).not.toContain('vault');
  });

  it('answers for a hidden entity as for one that does not exist', async () => {
    const outsider = audit.as(callers.outsider);
    for (const name of ['vault', 'missing']) {
      const calls = [
        outsider.getAudit(name),
        outsider.requestScan(name),
        outsider.getSource(name, 'main.tf'),
        outsider.explain([], { entity: [name] }),
      ];
      expect(await Promise.all(calls.map(call => call.catch(error => error.statusCode)))).toEqual([
        404, 404, 404, 404,
      ]);
    }
  });

  it('shows nothing to a service whose token does not reach the catalog', async () => {
    await expect(audit.as(callers.pipeline).listFindings()).rejects.toMatchObject({
      statusCode: 403,
    });
    await expect(audit.as(callers.pipeline).getAudit('web')).rejects.toMatchObject({
      statusCode: 403,
    });
    expect(await audit.as(callers.service).listFindings()).toMatchObject({ total: 7 });
  });

  it('shows nothing to a user who may read no entity', async () => {
    audit.denied.add('catalog.entity.read');
    expect(await audit.api.listFindings()).toEqual({ items: [], total: 0 });
  });

  it.each([
    ...reportRoutes.map(path => ['report.read', 'GET', path]),
    ['audit.read', 'GET', '/entities/component/default/web'],
    ['scan.create', 'POST', '/entities/component/default/web/scan'],
  ])('needs %s to %s %s', async (permission, method, path) => {
    audit.denied.add(`kube-provider-audit.${permission}`);
    expect((await audit.request(path, { method })).status).toBe(403);
  });

  describe('beside a hidden entity', () => {
    const hidden = { owner: 'security', system: 'keys', labels: { hidden: 'yes' } };
    const infra = `${site}/acme/infra`;
    let own: Audit;
    let outsider: Audit['api'];

    // A backend of its own, since a caller's visible entities are cached.
    beforeAll(async () => {
      own = await startOrganisation(engine);
      outsider = own.as(callers.outsider);
      own.entities = [
        component('a-secret', `${infra}/tree/main/shared`, hidden),
        component('sharer', `${infra}/tree/main/shared`, { owner: 'data', system: 'lake' }),
        component('elsewhere', `${site}/acme/twice/tree/main/vault`, hidden),
        component('unpinned', `${site}/acme/twice`, {
          annotations: { 'kube-provider-audit/paths': 'app' },
        }),
      ];
      await own.run('sync');
      await storeReport(own.db, 'sharer', {
        providers: [providerIn('shared', 'default-kubeconfig')],
        findings: [findingIn('shared', 'default-kubeconfig')],
      });
      await storeReport(own.db, 'unpinned', { findings: [findingIn('vault', 'insecure-tls')] });
    });

    it('does not show its roots as unowned where the branch is spelt in another way', async () => {
      expect(rulesOf(await outsider.listFindings())).toEqual(['default-kubeconfig']);
      expect(await outsider.getSummary()).toMatchObject({ unownedRoots: 0 });
    });

    it('counts a shared folder under the entity that is visible', async () => {
      const owner = 'group:default/data';
      const row = { entityRef: 'component:default/sharer', owner, system: 'system:default/lake' };
      const filters = [{ entity: ['sharer'] }, { owner: ['data'] }, { text: 'sharer' }];
      for (const filter of filters) {
        const { items } = await outsider.listFindings({ ...filter, sort: 'owner' });
        expect(items).toMatchObject([row]);
      }
      expect((await outsider.listProviders()).items).toMatchObject([row]);
      expect((await outsider.listGroups()).items).toMatchObject([{ entities: 1, sample: row }]);
      expect((await outsider.explain([{ kind: 'unauthorized' }])).items[0]).toMatchObject(row);
      expect(await (await outsider.exportFindings('json')).json()).toMatchObject({ items: [row] });
      const summary = await outsider.getSummary();
      expect(summary.teams).toMatchObject([{ owner, entities: 1, findings: { error: 1 } }]);
      expect(JSON.stringify(summary)).not.toMatch(/secret|security|keys/);
    });

    it.each([
      { entity: ['a-secret'] },
      { owner: ['security'] },
      { system: ['keys'] },
      { text: 'a-secret' },
    ])('finds nothing by %j', async filter => {
      const pages = [await outsider.listFindings(filter), await outsider.listEntities(filter)];
      expect(pages).toMatchObject([{ total: 0 }, { total: 0 }]);
    });

    it('puts an entity on the map of a caller who opens it while their listing is cached', async () => {
      await outsider.listEntities();
      own.register(component('fresh', `${site}/acme/fresh`));
      await own.run('sync');
      const makes = [{ kind: 'eks', name: 'fresh', scope: {} }];
      await storeReport(own.db, 'fresh', {
        runs: [{ root: '.', evidence: [], reads: [], makes, uses: [] }],
      });
      expect(await outsider.listClusters()).toMatchObject({ total: 0 });
      expect((await outsider.getAudit('fresh')).clusters).toMatchObject([{ id: 'eks.fresh' }]);
    });
  });
});
