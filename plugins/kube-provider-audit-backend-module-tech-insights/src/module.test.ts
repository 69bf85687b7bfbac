import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import techInsightsPlugin from '@backstage-community/plugin-tech-insights-backend';
import factChecker from '@backstage-community/plugin-tech-insights-backend-module-jsonfc';
import { createServiceFactory } from '@backstage/backend-plugin-api';
import { mockServices, startTestBackend } from '@backstage/backend-test-utils';
import { kubeProviderAuditServiceRef } from '@kube-provider-audit/plugin-node';
import { parse } from 'yaml';
import techInsightsModule from '.';

const clean = {
  status: 'scanned',
  stale: false,
  verdicts: { deferred: 0, 'default-kubeconfig': 0, ambient: 0, unverified: 0, stable: 2 },
  findings: { error: 0, warning: 0, info: 0 },
  wrongCluster: 0,
  diagnostics: 0,
};

const entities = {
  clean,
  warned: { ...clean, findings: { error: 0, warning: 3, info: 0 } },
  faulty: {
    ...clean,
    verdicts: { ...clean.verdicts, deferred: 1 },
    findings: { error: 2, warning: 1, info: 0 },
  },
  'wrong-cluster': { ...clean, wrongCluster: 1 },
  contested: { ...clean, contested: 1 },
  unverified: { ...clean, verdicts: { ...clean.verdicts, unverified: 1 } },
  'partly-read': { ...clean, diagnostics: 1 },
  stale: { ...clean, stale: true },
  failed: { ...clean, status: 'failed' },
  pending: { ...clean, status: 'pending' },
};

let baseUrl;

beforeAll(async () => {
  const items = Object.entries(entities).map(([name, row]) => ({
    ...row,
    entityRef: `component:default/${name}`,
  }));
  const listEntities = async () => ({ items, total: items.length });
  // The sample check under test is the demo's.
  const { techInsights } = parse(
    readFileSync(resolve(__dirname, '../../../app-config.yaml'), 'utf8'),
  );
  const tasks = [];
  const scheduler = mockServices.scheduler.mock({ scheduleTask: async task => tasks.push(task) });
  const { server } = await startTestBackend({
    features: [
      techInsightsPlugin,
      factChecker,
      techInsightsModule,
      mockServices.rootConfig.factory({ data: { techInsights } }),
      scheduler.factory,
      createServiceFactory({
        service: kubeProviderAuditServiceRef,
        deps: {},
        factory: () => ({ as: () => ({ listEntities }) }),
      }),
    ],
  });
  await Promise.all(tasks.map(task => task.fn()));
  baseUrl = `http://127.0.0.1:${server.port()}/api/tech-insights`;
});

it("stores an entity's facts", async () => {
  const response = await fetch(
    `${baseUrl}/facts/latest?entity=component:default/faulty&ids=kubeProviderAuditFactRetriever`,
  );

  expect((await response.json()).kubeProviderAuditFactRetriever.facts).toEqual({
    kubeProviderAuditComplete: true,
    kubeProviderErrors: 2,
    kubeProviderWarnings: 1,
    kubeProviderWrongClusterRisks: 0,
    kubeProviderHasContestedObject: false,
    kubeProviderConfigurations: 3,
    kubeProviderStableConfigurations: 2,
  });
});

it('passes the sample check only where a full, current audit found no error', async () => {
  const response = await fetch(`${baseUrl}/checks/run`, {
    method: 'POST',
    headers: { 'Content-Type': 'application/json' },
    body: JSON.stringify({ entities: [] }),
  });
  const checked = await response.json();

  expect(checked.flatMap(({ results }) => results)).toHaveLength(Object.keys(entities).length);
  const passed = checked.filter(({ results }) => results[0].result).map(({ entity }) => entity);
  expect(passed.sort()).toEqual(['component:default/clean', 'component:default/warned']);
});
