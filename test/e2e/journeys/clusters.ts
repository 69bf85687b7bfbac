import assert from 'node:assert/strict';
import { eventually } from '../../support/eventually.ts';
import { repositories } from '../organisation.ts';
import { overviewOf, tabOf } from '../samples.ts';
import type { Site } from '../stack.ts';
import type { Journeys } from './Journeys.ts';

const clustersView = '/kube-provider-audit/clusters';
const graph = 'Who makes it and who uses it';

/** Both organisations have the demo's teams on shop-dev and shop-prod. */
export const clusters: Journeys<Site> = {
  async 'gets from a component to its cluster, and on to another team’s component'(visitor) {
    const { page } = visitor;
    await visitor.open(overviewOf('payouts'));
    await page.getByRole('link', { name: 'shop-prod (EKS, eu-west-1), as role deployer' }).click();

    await visitor.reads(
      visitor.region('shop-prod'),
      /Made by shop-clusters cluster · prod/,
      /4 runs in 4 components/,
    );
    await visitor.reads(
      visitor.region('Who writes to it'),
      /payouts payments deploy · prod GitHub Actions role deployer/,
    );
    await visitor.reads(
      visitor.region('Contested objects'),
      /ConfigMap shop\/feature-flags coupons .* payouts /,
    );
    await visitor.reads(
      visitor.region('If it is replaced'),
      /Step 1 .*shop-clusters cluster .* Step 2 .*shop-clusters base .* Step 3 .*wishlist/,
    );
    const wishlist = visitor.region(graph).getByRole('link', { name: /wishlist/ });
    await wishlist.waitFor();
    await visitor.findsItAccessible();

    await wishlist.click();
    await page.waitForURL(`**${tabOf('wishlist')}`);
    await visitor.reads(
      visitor.region('Provider audit'),
      /shop-prod \(EKS, eu-west-1\), as role deployer prod GitLab CI/,
    );
  },

  async 'lists the clusters, with the unpinned roots beside them'(visitor) {
    await visitor.open(clustersView);
    const row = visitor
      .region('Clusters')
      .getByRole('row')
      .filter({ hasText: /^shop-prod/ });
    await visitor.reads(row, /1 contested object EKS .* shop-clusters 4 .*payments/);
    await visitor.reads(visitor.region('Unpinned roots'), /payments provider\./);
    await visitor.findsItAccessible();
  },

  async 'finds a cluster with Backstage’s search'(visitor, { backend }) {
    await eventually(async () => {
      const found = await backend.api('/search/query?term=shop-dev&types[0]=kube-provider-audit');
      assert.match(JSON.stringify(found), /"role":"makes"/);
    });
    await visitor.search('shop-dev');
    await visitor.page.getByRole('link').filter({ hasText: 'shop-dev (EKS)' }).first().click();
    await visitor.region('shop-dev').waitFor();
  },
};

export const clustersUnderPermissions: Journeys = {
  async 'sees no run, name or count that only a hidden component gives'(visitor, { backend }) {
    const { page } = visitor;
    const whole = await backend.api('/kube-provider-audit/clusters/strongroom/users');
    assert.match(JSON.stringify(whole), /journal/);
    assert.partialDeepStrictEqual(await backend.api('/kube-provider-audit/clusters/shop-prod'), {
      users: 5,
    });

    for (const [path, region, loaded] of [
      [clustersView, 'Clusters', /shop-prod/],
      [`${clustersView}/shop-prod`, 'If it is replaced', /Step 3/],
    ] as const) {
      await visitor.open(path);
      await visitor.reads(visitor.region(region), loaded);
      await page.waitForFunction(() => !document.querySelector('[aria-busy="true"]'));
      assert.doesNotMatch(await page.locator('main').innerText(), /vault|security|strongroom/);
    }
    await visitor.open(overviewOf('journal'));
    await visitor.reads(visitor.region('Provider audit'), /^(?!.*strongroom).*Cluster not named/);

    assert.deepEqual(await visitor.search('strongroom'), { results: [] });
    await page.getByText('Sorry, no results were found').waitFor();
    await visitor.open(`${clustersView}/strongroom`);
    await page.getByText('There is no such cluster').waitFor();
    for (const problem of visitor.takeProblems()) assert.match(problem, /404/);
  },

  async 'finds one root among the 1,400 on a cluster'(visitor) {
    await visitor.open(`${clustersView}/production`);
    const users = visitor.region('Who writes to it');
    await visitor.reads(users, /1–20 of 1401/);
    await visitor
      .region(graph)
      .getByRole('link', { name: /tenants: platform · 1400 runs/ })
      .waitFor();
    await users.getByLabel('Component, folder or environment').fill('t1399');
    await visitor.counts(users, 1);
  },

  async 'learns which run has a finding, and follows its trace into the pipeline'(
    visitor,
    { github },
  ) {
    const { page } = visitor;
    await visitor.open(overviewOf('rates'));
    const item = visitor
      .region('Provider audit')
      .getByRole('listitem')
      .filter({ hasText: 'certificate' });
    await visitor.reads(item, / dev GitHub Actions/);
    await item.getByRole('link', { name: /certificate is not checked/ }).click();
    await page.getByRole('heading', { name: 'In this run' }).waitFor();
    const step = visitor
      .region('Trace')
      .getByRole('listitem')
      .filter({ hasText: 'How it is run' })
      .last();
    assert.match(
      (await step.getByRole('link').getAttribute('href')) ?? '',
      new RegExp(`^${github.origin}/acme/rates/.*/\\.github/workflows/apply\\.yaml#L\\d+$`),
    );
  },
};

export const moves: Journeys = {
  async 'hears that a run has moved, and finds the move on the cluster’s page'(
    visitor,
    { github, backend },
  ) {
    const workflow = '.github/workflows/deploy.yaml';
    const moved = String(repositories.payouts[workflow]).replace(
      /cluster=shop-[^"]+/,
      'cluster=shop-prod',
    );
    github.push('acme/payouts', { ...repositories.payouts, [workflow]: moved });
    await backend.api('/kube-provider-audit/entities/component/default/payouts/scan', { body: {} });

    const title = 'Terraform in payouts now reaches shop-prod';
    const session = await backend.api<{ backstageIdentity: { token: string } }>(
      '/auth/guest/refresh',
    );
    await eventually(async () => {
      const inbox = await backend.api('/notifications', session.backstageIdentity);
      assert.ok(JSON.stringify(inbox).includes(title));
    });
    await visitor.open('/notifications');
    await visitor.page.getByRole('link', { name: title }).click();
    await visitor.reads(
      visitor.region('Moves'),
      /From shop-dev .* to shop-prod .* payouts deploy · dev/,
    );
  },
};
