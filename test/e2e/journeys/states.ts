import assert from 'node:assert/strict';
import { eventually } from '../../support/eventually.ts';
import { failedRunLog, overviewOf, tabOf } from '../samples.ts';
import type { Journeys } from './Journeys.ts';

export const states: Journeys = {
  async 'all clear, and stale once its repository cannot be read'(visitor, { github }) {
    await visitor.open(overviewOf('invoices'));
    const card = visitor.region('Provider audit');
    await visitor.reads(card.locator('[data-tone="good"]').first(), /All clear/);

    github.fail('acme/invoices', 500);
    await card.getByRole('button', { name: 'Scan now' }).click();
    await visitor.reads(card, /Stale.*500.* Stable provider\.kubernetes/);
    await visitor.seesNoGreen();
    await visitor.findsItAccessible();
  },

  async 'stale, in the report’s list of findings'(visitor, { github, backend }) {
    github.fail('acme/banners', 500);
    await backend.api('/kube-provider-audit/entities/component/default/banners/scan', { body: {} });
    await visitor.open(overviewOf('banners'));
    await visitor.reads(visitor.region('Provider audit'), /Stale/);

    await visitor.open('/kube-provider-audit/findings');
    const stale = visitor.region('Findings').getByRole('row').filter({ hasText: 'Stale' });
    await visitor.lists(stale.locator('td:nth-child(2)'), ['banners']);
  },

  async 'stale, among the verdicts, the answers to an error and the results of a search'(
    visitor,
    { backend },
  ) {
    const { page } = visitor;
    await visitor.open('/kube-provider-audit?entity=invoices&entity=payouts');
    await visitor.reads(visitor.region('Verdicts'), /Stable 1 stale/);

    await visitor.open('/kube-provider-audit/explain?entity=banners&entity=billing');
    await page.getByLabel('Paste an error or a whole CI log').fill(failedRunLog);
    const answers = visitor.region('Explain an error').getByRole('listitem');
    await visitor.reads(answers.filter({ hasText: 'banners' }).first(), /Stale/);
    assert.doesNotMatch(await answers.filter({ hasText: 'billing' }).first().innerText(), /Stale/);

    await eventually(async () => {
      const found = await backend.api('/search/query?term=banners&types[0]=kube-provider-audit');
      assert.match(JSON.stringify(found), /"stale":true/);
    });
    await visitor.search('banners');
    await page.getByText('Stale', { exact: true }).first().waitFor();
  },

  async 'failed, with its cause'(visitor) {
    await visitor.open(overviewOf('unreadable'));
    await visitor.reads(visitor.region('Provider audit'), /The scan failed.*500/);
    await visitor.seesNoGreen();
  },

  async 'unverified, with its reason'(visitor) {
    await visitor.open(tabOf('reviews'));
    await visitor.reads(visitor.region('Provider audit'), /Cluster not named .*could not be read/);
    await visitor.reads(
      visitor.region('Root modules'),
      /Unverified provider\.kubernetes .*module\.cluster/,
    );
    await visitor.reads(
      visitor.region('Modules to fetch'),
      /git\.example\.com\/acme\/cluster Needed 1 1/,
    );
    assert.equal(await visitor.region('Provider audit').locator('[data-tone="good"]').count(), 0);
  },

  async 'no Terraform: a tab that says so, and no card'(visitor) {
    const { page } = visitor;
    await visitor.open(tabOf('handbook'));
    await visitor.reads(visitor.region('Provider audit'), /No Terraform was found/);
    await page.getByRole('link', { name: 'Overview' }).click();
    await page.getByRole('heading', { name: 'About' }).waitFor();
    await visitor.region('Provider audit').waitFor({ state: 'detached' });
  },

  async 'waived, for a reason that looks like markup'(visitor) {
    await visitor.open(tabOf('previews'));
    await visitor.page
      .getByRole('link', { name: 'The default kubeconfig picks the cluster' })
      .click();
    await visitor.reads(visitor.region('Waiver'), /Waived: <img /);
    assert.equal(await visitor.region('Waiver').locator('img, a').count(), 0);
  },
};
