import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import axe from 'axe-core';
import type { Browser, BrowserContextOptions, Locator, Page } from 'playwright-core';
import { eventually } from '../support/eventually.ts';

const patienceSeconds = Number(process.env.E2E_PATIENCE ?? 90);
const ours = '[data-plugin="kube-provider-audit"]';

/** The guest, signed in to one app in a browser window of their own. */
export class Visitor {
  readonly page: Page;
  /** What they answer when the app asks for their token for a Git host. */
  hostToken?: string;
  #problems: string[] = [];

  private constructor(page: Page) {
    this.page = page;
    page.on('pageerror', error => this.#problems.push(String(error)));
    page.on('dialog', dialog => {
      if (this.hostToken && dialog.message().startsWith('Your access token for'))
        dialog.accept(this.hostToken);
      else this.#problems.push(`A script opened a dialog: ${dialog.message()}`);
    });
    page.on('console', message => {
      // The browser logs each refusal as an error, and the host's own plugins meet some.
      const { url } = message.location();
      const foreignRequest = url.includes('/api/') && !url.includes('/api/kube-provider-audit/');
      if (message.type() === 'error' && !foreignRequest)
        this.#problems.push(`${message.text()} (${url})`);
    });
  }

  static async signIn(browser: Browser, baseURL: string, options?: BrowserContextOptions) {
    const context = await browser.newContext({
      baseURL,
      viewport: { width: 1400, height: 1000 },
      permissions: ['clipboard-read', 'clipboard-write'],
      ...options,
    });
    context.setDefaultTimeout(patienceSeconds * 1000);
    const visitor = new Visitor(await context.newPage());
    await visitor.page.goto('/kube-provider-audit/rules');
    await visitor.page.getByRole('button', { name: 'Enter' }).click();
    await visitor.region('Rules').waitFor();
    return visitor;
  }

  async open(path: string): Promise<void> {
    await this.page.goto(path);
  }

  /** Gives what the backend answered. It types, since on a slow machine Backstage's page can lose a term that is in the URL. */
  async search(term: string): Promise<unknown> {
    const { page } = this;
    await this.open('/search');
    const box = page.getByRole('textbox', { name: 'Search' });
    await box.waitFor();
    const [response] = await Promise.all([
      page.waitForResponse(each => {
        const { pathname, searchParams } = new URL(each.url());
        const isOfList = searchParams.get('term') === term && !searchParams.has('pageLimit');
        return pathname === '/api/search/query' && isOfList;
      }),
      box.fill(term),
    ]);
    return response.json();
  }

  region(name: string | RegExp): Locator {
    return this.page.getByRole('region', { name, exact: true });
  }

  /** Waits until the text of an element matches, and fails with the text that it has. */
  async reads(element: Locator, ...patterns: RegExp[]): Promise<void> {
    await eventually(async () => {
      const text = (await element.innerText()).replace(/\s+/g, ' ');
      for (const pattern of patterns) assert.match(text, pattern);
    }, patienceSeconds);
  }

  /** Waits until these elements' texts are exactly those expected. */
  async lists(elements: Locator, expected: string[]): Promise<void> {
    await eventually(
      async () => assert.deepEqual(await elements.allInnerTexts(), expected),
      patienceSeconds,
    );
  }

  /** Waits until a table has so many rows. */
  async counts(table: Locator, rows: number): Promise<void> {
    await eventually(
      async () => assert.equal(await table.locator('tbody tr').count(), rows),
      patienceSeconds,
    );
  }

  /** Presses a button, and gives the file that it saves. */
  async saves(button: Locator): Promise<string> {
    const [download] = await Promise.all([this.page.waitForEvent('download'), button.click()]);
    return readFile(await download.path(), 'utf8');
  }

  /** Presses a button, and gives the text that it copies. */
  async copies(button: Locator): Promise<string> {
    await button.click();
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  async seesNoGreen(): Promise<void> {
    assert.equal(await this.page.locator(`${ours} [data-tone="good"]`).count(), 0);
  }

  /** Our part of the page breaks no rule of axe, and none of it lies beyond the window's edge. */
  async findsItAccessible(): Promise<void> {
    await this.page.locator(ours).first().waitFor();
    await this.page.waitForFunction(() => !document.querySelector('[aria-busy="true"]'));
    await this.page.evaluate(axe.source);
    // A colour can be caught in mid-transition.
    await eventually(async () => {
      const { violations } = await this.page.evaluate<axe.AxeResults>(
        `axe.run(${JSON.stringify(ours)})`,
      );
      const faults = violations.flatMap(({ id, nodes }) =>
        nodes.map(node => `${id}: ${node.html} ${node.failureSummary}`),
      );
      assert.deepEqual(faults, []);
    }, 10);
    const overflowing = await this.page
      .locator(`${ours}, ${ours} section, ${ours} section > * > *, ${ours} td`)
      .evaluateAll(elements =>
        elements
          .filter(
            each =>
              each.scrollWidth > each.clientWidth + 4 ||
              each.getBoundingClientRect().right > innerWidth,
          )
          .map(each => each.textContent?.slice(0, 80)),
      );
    assert.deepEqual(overflowing, []);
  }

  /** What went to the console as an error since this was last asked. */
  takeProblems(): string[] {
    return this.#problems.splice(0);
  }
}
