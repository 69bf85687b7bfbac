import fc from 'fast-check';
import { block, change, planOf, recorded, replaced } from './__testUtils__/plans';
import { factsOf } from './facts';
import { Plan } from './Plan';
import { PlanError } from './PlanError';
import type { SourceProvider } from './PlannedConnection';

const summaryOf = (content: Uint8Array | string, providers: SourceProvider[] = []) =>
  factsOf(new Plan(content), providers).summary;
const replacementsIn = (content: Uint8Array | string, providers?: SourceProvider[]) =>
  Object.fromEntries(summaryOf(content, providers).replacements.map(each => [each.address, each]));
const configured = (...resources: object[]) => ({ configuration: { root_module: { resources } } });

const aks = 'azurerm_kubernetes_cluster.main';

describe('cascades', () => {
  it.each([
    ['0.12.31', true],
    ['0.13.7', true],
    ['1.15.5', undefined],
  ])('follows one through a local and a module on Terraform %s', (version, inferred) => {
    const found = replacementsIn(recorded(`cascade/${version}.json`));
    const cluster = 'module.cluster.null_resource.this';
    const causeOf = (address: string) => [found[address].forcedBy, found[address].cascade];

    expect(Object.keys(found)).toHaveLength(4);
    expect(causeOf('null_resource.gateway')).toEqual([
      [{ path: 'triggers', unknown: true, from: cluster, inferred }],
      [cluster, 'null_resource.subnet'],
    ]);
    expect(causeOf('null_resource.subnet')).toEqual([
      [{ path: 'triggers', differsOnlyIn: 'case', inferred }],
      [],
    ]);
    expect(causeOf('null_resource.dns')).toEqual([
      [{ path: 'triggers', differsOnlyIn: 'spacing', inferred }],
      [],
    ]);
  });

  it.each([
    ['0.12.31', true],
    ['1.15.5', undefined],
  ])(
    'names a cluster in a root with no Kubernetes provider on Terraform %s',
    (version, inferred) => {
      const [cluster, role] = summaryOf(recorded(`eks/${version}.json`)).replacements;
      expect(cluster).toEqual({
        address: 'aws_eks_cluster.main',
        cluster: true,
        forcedBy: [{ path: 'role_arn', unknown: true, from: 'aws_iam_role.cluster', inferred }],
        cascade: ['aws_iam_role.cluster'],
        providers: [],
        atRisk: [],
      });
      expect(role.forcedBy).toContainEqual({ path: 'name', differsOnlyIn: 'case', inferred });
    },
  );

  it('ends at a replacement that was asked for', () => {
    const found = replacementsIn(recorded('cascade/requested.json'));
    expect(found['null_resource.subnet']).toMatchObject({ reason: 'requested', forcedBy: [] });
    expect(found['null_resource.gateway'].cascade.at(-1)).toBe('null_resource.subnet');
  });

  it('passes a deferred lookup on the way', () => {
    const lookup = 'data.azurerm_resource_group.main';
    const plan = planOf(
      [
        replaced(aks, 'location', 'chinanorth3'),
        change(lookup, ['read'], { after_unknown: { location: true } }),
        replaced('module.base.azurerm_resource_group.this', 'name', 'RG', 'rg'),
      ],
      configured(
        block(aks, { location: [`${lookup}.location`, lookup] }),
        block(lookup, {}, { depends_on: ['module.base'] }),
      ),
    );
    expect(replacementsIn(plan)[aks]).toMatchObject({
      forcedBy: [{ path: 'location', unknown: true, from: lookup }],
      cascade: ['module.base.azurerm_resource_group.this'],
    });
  });

  it('follows a value that changes but is known', () => {
    const group = 'azurerm_resource_group.main';
    const plan = planOf(
      [replaced(aks, 'resource_group_name', 'old', 'new'), replaced(group, 'name', 'old', 'new')],
      configured(block(aks, { resource_group_name: [`${group}.name`, group] }), block(group, {})),
    );
    expect(replacementsIn(plan)[aks].cascade).toEqual([group]);
  });

  it('does not blame a replaced resource whose attribute stays the same', () => {
    const group = 'azurerm_resource_group.main';
    const plan = planOf(
      [replaced(aks, 'name', 'a', 'b'), replaced(group, 'location', 'east', 'west')],
      configured(block(aks, { name: ['var.prefix', `${group}.name`, group] }), block(group, {})),
    );
    expect(replacementsIn(plan)[aks].cascade).toEqual([]);
  });

  it('does not link two resources that one variable changes alike', () => {
    const plan = planOf([
      replaced(aks, 'location', 'east', 'west'),
      replaced('a_b.c', 'location', 'east', 'west'),
    ]);
    expect(summaryOf(plan).replacements.map(({ cascade }) => cascade)).toEqual([[], []]);
  });

  it('links by the old id alone, survives a cycle and cuts a long chain', () => {
    const ring = (size: number) =>
      planOf(
        Array.from({ length: size }, (_, n) =>
          replaced(`a_b.r${n}`, 'parent', `id of a_b.r${(n + 1) % size}`),
        ),
      );
    expect(replacementsIn(ring(3))['a_b.r0'].cascade).toEqual(['a_b.r1', 'a_b.r2']);
    expect(replacementsIn(ring(2000))['a_b.r0'].cascade).toHaveLength(100);
  });
});

describe('forcing attributes', () => {
  const profile = (mode: string, cidr?: string) => [{ network_plugin_mode: mode, pod_cidr: cidr }];
  const fields = {
    before: { network_profile: profile('overlay', '10.244.0.0/16'), tags: { a: '1' } },
    after: { network_profile: profile('Overlay'), tags: { a: '2' } },
    after_unknown: { network_profile: [{ pod_cidr: true }] },
  };
  const expected = { path: 'network_profile[0].network_plugin_mode', differsOnlyIn: 'case' };

  it('gives a nested one, also where the new cluster is made first', () => {
    const paths = { replace_paths: [['network_profile', 0, 'network_plugin_mode']] };
    const plan = planOf([change(aks, ['create', 'delete'], { ...fields, ...paths })]);
    expect(replacementsIn(plan)[aks].forcedBy).toEqual([expected]);
  });

  it('infers it from an old plan, without tags or what the cloud filled in', () => {
    const plan = planOf([change(aks, ['delete', 'create'], fields)], configured(block(aks, {})));
    expect(replacementsIn(plan)[aks].forcedBy).toEqual([{ ...expected, inferred: true }]);
  });

  it('infers nothing of a tainted resource', () => {
    const plan = planOf([change(aks, ['delete', 'create'], fields, 'replace_because_tainted')]);
    expect(replacementsIn(plan)[aks]).toMatchObject({ reason: 'tainted', forcedBy: [] });
  });

  it('calls a difference trivial only if it is so in every instance', () => {
    const plan = planOf([
      replaced(`${aks}[0]`, 'name', 'a', 'A'),
      replaced(`${aks}[1]`, 'name', 'b', 'c'),
    ]);
    expect(replacementsIn(plan)[aks].forcedBy).toEqual([{ path: 'name' }]);
  });
});

describe('providers', () => {
  const settings = 'kubernetes_config_map_v1.settings';

  it.each(['no-changes/plan.json', 'cascade/destroy.json'])('has nothing to say of %s', path => {
    expect(summaryOf(recorded(path))).toMatchObject({
      errored: false,
      replacements: [],
      deferredReads: [],
      vanished: [],
    });
  });

  it('names those that lose their connection, and their objects', () => {
    expect(summaryOf(recorded('cluster-replaced/plan.json'))).toEqual({
      terraformVersion: '1.15.5',
      plannedAt: '2026-12-25T12:10:00Z',
      errored: false,
      replacements: [
        {
          address: 'terraform_data.cluster',
          cluster: false,
          forcedBy: [{ path: 'triggers_replace' }],
          cascade: [],
          providers: ['provider.kubernetes'],
          atRisk: [settings],
        },
      ],
      deferredReads: [],
      vanished: [settings],
    });
  });

  it('names the deferred read that leaves a connection unknown, and its cause', () => {
    const lookup = 'data.null_data_source.cluster';
    const facts = factsOf(new Plan(recorded('deferred-read/plan.json')), []);
    expect(facts.summary.deferredReads).toEqual([
      { address: lookup, reason: 'dependency-pending' },
    ]);
    expect(facts.connections).toMatchObject([{ unknownThrough: [lookup], vanished: [settings] }]);
    expect(facts.causesOf(lookup)).toEqual([
      { address: 'terraform_data.cluster', action: 'update' },
    ]);
  });

  it("takes the source's word for what lies behind a local, in a plan that failed", () => {
    const provider = {
      address: 'provider.kubernetes',
      users: [],
      reaches: [{ address: 'null_resource.cluster', attribute: 'id' }],
    };
    expect(summaryOf(recorded('apps/failed.json'), [provider])).toMatchObject({
      errored: true,
      replacements: [
        { providers: [provider.address], atRisk: ['module.apps.kubernetes_config_map.settings'] },
      ],
    });
  });

  it('sees into a remote module, and resolves inheritance that an old plan leaves open', () => {
    const cluster = 'aws_eks_cluster.this';
    const release = (name: string) =>
      block(`helm_release.${name}`, {}, { provider_config_key: 'eks:helm' });
    const module = {
      resources: [block(cluster, {}), release('dns'), release('new')],
      outputs: { host: { expression: { references: [cluster] } } },
    };
    const plan = planOf(
      [
        replaced(`module.eks.${cluster}[0]`, 'name', 'a', 'b'),
        change('module.eks.helm_release.new', ['create']),
      ],
      { configuration: { root_module: { module_calls: { eks: { module } } } } },
    );
    const provider = {
      address: 'provider.helm',
      users: [],
      reaches: [{ prefix: 'module.eks.', name: 'host' }],
    };
    expect(summaryOf(plan, [provider]).replacements).toMatchObject([
      { providers: ['provider.helm'], atRisk: ['module.eks.helm_release.dns'] },
    ]);
  });

  it('counts as vanished only a Kubernetes object that is created again under the same key', () => {
    const gone = ['kubernetes_secret.a[0]', 'kubernetes_secret.b[0]', 'aws_s3_bucket.c'];
    const created = ['kubernetes_secret.a[0]', 'kubernetes_secret.b[1]', 'aws_s3_bucket.c'];
    const plan = planOf(
      created.map(address => change(address, ['create'])),
      { resource_drift: gone.map(address => change(address, ['delete'])) },
    );
    expect(summaryOf(plan).vanished).toEqual(['kubernetes_secret.a']);
  });

  it('counts an object of the kustomization provider, and none that only an Argo CD server holds', () => {
    const both = ['kustomization_resource.a', 'argocd_application.b'];
    const plan = planOf(
      both.map(address => change(address, ['create'])),
      { resource_drift: both.map(address => change(address, ['delete'])) },
    );
    expect(summaryOf(plan).vanished).toEqual(['kustomization_resource.a']);
  });

  it("does not count a read that is done, or a check's, as deferred", () => {
    const unknown = { after_unknown: { id: true } };
    const plan = planOf([
      change('data.a_b.done', ['read']),
      change('data.a_b.check', ['read'], unknown, 'read_because_check_nested'),
      change('data.a_b.old', ['read'], unknown),
    ]);
    expect(summaryOf(plan).deferredReads).toEqual([
      { address: 'data.a_b.old', reason: 'unstated' },
    ]);
  });
});

describe('hostile plans', () => {
  it('lets no value through as a key, a path, a version or a date', () => {
    const paths = [
      ['triggers', 'hunter2'],
      ['rule', { password: 'hunter2' }, 'port'],
    ];
    const address = 'module.a["hunter2\\"]"].null_resource.b["hunter2"]';
    const plan = planOf([change(address, ['delete', 'create'], { replace_paths: paths })], {
      terraform_version: 'hunter2',
      timestamp: 'hunter2',
    });
    expect(JSON.stringify(summaryOf(plan))).not.toContain('hunter2');
    expect(summaryOf(plan).replacements).toMatchObject([
      { address: 'module.a.null_resource.b', forcedBy: [{ path: 'triggers' }, { path: 'rule' }] },
    ]);
  });

  it('survives a deeply nested value', () => {
    const deep = `${'['.repeat(50_000)}1${']'.repeat(50_000)}`;
    const plan = planOf([replaced(aks, 'name', 'DEEP', 'b')]).replace('"DEEP"', deep);
    expect(replacementsIn(plan)[aks].forcedBy).toEqual([{ path: 'name' }]);
  });

  it('reads or refuses a plan in which any one part has another shape', () => {
    const plans = ['cascade/0.12.31.json', 'deferred-read/plan.json', 'eks/1.15.5.json'];
    const outcome = (path: string, position: number, junk: unknown) => {
      let count = 0;
      const json = JSON.parse(recorded(path).toString());
      try {
        return typeof summaryOf(
          JSON.stringify(json, (_, part) => (count++ === position ? junk : part)),
        ).errored;
      } catch (error) {
        return error instanceof PlanError ? 'boolean' : error;
      }
    };
    fc.assert(
      fc.property(fc.constantFrom(...plans), fc.nat(400), fc.jsonValue(), (...input) => {
        expect(outcome(...input)).toBe('boolean');
      }),
      { seed: 1, numRuns: 1000 },
    );
  });
});
