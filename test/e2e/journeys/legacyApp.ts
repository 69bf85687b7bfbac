import { overviewOf } from '../samples.ts';
import type { Journeys } from './Journeys.ts';

export const legacyApp: Journeys = {
  async 'has the card, the tab and the pages of findings'(visitor) {
    const { page } = visitor;
    await visitor.open(overviewOf('orders'));
    await page.getByRole('link', { name: 'Open the full audit' }).click();
    await visitor
      .region('Root modules')
      .getByRole('link', { name: /unknown at plan time/ })
      .click();
    await visitor.reads(visitor.region('Trace'), /aws_eks_cluster\.main/);
    await visitor.findsItAccessible();
  },

  async 'has the summary card and the report'(visitor) {
    await visitor.open(overviewOf('storefront', 'group'));
    await visitor.page.getByRole('link', { name: 'Open the report' }).click();
    await visitor.lists(visitor.region('Teams').getByRole('link'), ['storefront']);
    await visitor.findsItAccessible();
  },

  async 'has findings among the results of a search'(visitor) {
    await visitor.search('certificate');
    const result = visitor.page.getByRole('listitem').filter({ hasText: 'refunds' });
    await visitor.reads(result.first(), /^Error .*certificate is not checked/);
  },
};
