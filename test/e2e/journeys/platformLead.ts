import assert from 'node:assert/strict';
import { eventually } from '../../support/eventually.ts';
import { failedRunLog, overviewOf, secretInLog } from '../samples.ts';
import type { Journeys } from './Journeys.ts';

export const platformLead: Journeys = {
  async 'sees the coverage, and which teams can hit the wrong cluster'(visitor) {
    await visitor.page
      .getByRole('navigation', { name: 'sidebar nav' })
      .getByRole('link', { name: 'Provider audit' })
      .click();
    await visitor.reads(
      visitor.region('Coverage'),
      /Scanned 21 of 24 components Failed 1 .* Unverified 1 .* No Terraform 2 /,
      /4 findings can send a run to the wrong cluster/,
    );
    await visitor.reads(
      visitor.region('Verdicts'),
      /Default kubeconfig 4 .* Deferred 1 .* Unverified 1 /,
    );
    await visitor.reads(
      visitor.region('Teams'),
      /storefront 6 components 1 failed scan 2 2 .* payments 5 components 1 2 /,
    );
    await visitor.reads(
      visitor.region('Fix these first').getByRole('listitem').first(),
      /Wrong cluster/,
    );
    await visitor.reads(visitor.region('Waivers about to expire'), /Ends .* previews/);
    await visitor.reads(visitor.region('Components'), /unreadable storefront Failed .*500/);

    await visitor.region('Coverage').getByRole('link', { name: 'Unverified' }).click();
    await visitor.lists(visitor.region('Components').getByRole('link'), ['reviews']);
  },

  async 'narrows the report to their own teams, shares the link, and exports it'(visitor) {
    const { page } = visitor;
    await visitor.open('/kube-provider-audit');
    await page.getByLabel('My teams').click();
    await page.getByLabel('Severity').selectOption('error');
    await page.getByRole('link', { name: 'Findings', exact: true }).click();
    await page.reload();
    await visitor.lists(visitor.region('Findings').locator('td:nth-child(2)'), [
      'billing',
      'refunds',
    ]);

    const csv = await visitor.saves(page.getByRole('button', { name: 'Export as CSV' }));
    assert.deepEqual(csv.match(/component:default\/\w+/g)?.sort(), [
      'component:default/billing',
      'component:default/refunds',
    ]);
    const sarif = await visitor.saves(page.getByRole('button', { name: 'Export as SARIF' }));
    assert.equal(JSON.parse(sarif).version, '2.1.0');
  },

  async 'follows a verdict into the inventory'(visitor) {
    await visitor.open('/kube-provider-audit');
    await visitor.region('Verdicts').getByRole('link', { name: 'Deferred' }).click();
    await visitor.reads(visitor.region('Provider versions'), /kubernetes 2\.31\.0 1 /);
    await visitor.reads(visitor.region('Ways of authenticating'), /Token 1 /);
    await visitor.lists(visitor.region('Provider configurations').getByRole('link'), ['orders']);
  },

  async 'explains a log across all components, without sending it'(visitor) {
    const { page } = visitor;
    await visitor.open('/kube-provider-audit/explain');
    const asked = page.waitForRequest(
      request => request.url().endsWith('/explain') && request.method() === 'POST',
    );
    await page.getByLabel('Paste an error or a whole CI log').fill(failedRunLog);
    assert.doesNotMatch((await (await asked).postData()) ?? '', new RegExp(secretInLog));
    await visitor.reads(
      visitor.region('Explain an error'),
      /likeliest first Warning The connection can be unknown .*? Likely orders/,
    );
  },

  async 'reads the summary of a team and of a system'(visitor) {
    await visitor.open(overviewOf('storefront-system', 'system'));
    await visitor.reads(
      visitor.region('Provider audit'),
      /2 findings can send a run to the wrong cluster/,
    );
    await visitor.open(overviewOf('payments', 'group'));
    await visitor.reads(visitor.region('Provider audit'), /1 finding can send .* billing/);
    await visitor.page.getByRole('link', { name: 'Open the report' }).click();
    await visitor.lists(visitor.region('Teams').getByRole('link'), ['payments']);
  },

  async "reaches a finding from Backstage's search"(visitor, { backend }) {
    await eventually(async () => {
      const { results } = await backend.api<{ results: object[] }>(
        '/search/query?term=certificate&types[0]=kube-provider-audit',
      );
      assert.notDeepEqual(results, []);
    });
    await visitor.search('certificate');
    await visitor.page
      .getByRole('link', { name: /certificate is not checked.* in refunds/ })
      .click();
    await visitor.reads(visitor.region('Lines at fault'), /insecure = true/);
  },
};
