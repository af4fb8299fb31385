import AxeBuilder from '@axe-core/playwright';
import { test as base, expect, type Locator, type Page } from '@playwright/test';

export { expect };

/** The Explore screen, found the way a screen reader finds it. */
export class Explorer {
  readonly editor: Locator;
  readonly result: Locator;
  readonly storage: Locator;

  constructor(readonly page: Page) {
    this.editor = page.getByRole('textbox', { name: 'Editor' });
    this.result = this.region('Result');
    this.storage = page.getByRole('status', { name: 'Storage' });
  }

  region(name: string): Locator {
    return this.page.getByRole('region', { name, exact: true });
  }

  button(name: string): Locator {
    return this.page.getByRole('button', { name, exact: true });
  }

  async open(): Promise<void> {
    await this.page.goto('./');
    await expect(this.editor).toBeVisible();
    await this.saved();
  }

  async saved(): Promise<void> {
    await expect(this.storage).toHaveText('Saved', { timeout: 60_000 });
  }

  /** Replaces the script, by pasting over it. */
  async write(script: string): Promise<void> {
    await this.editor.focus();
    await this.page.keyboard.press('ControlOrMeta+A');
    await this.editor.evaluate((editor, text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData('text/plain', text);
      editor.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }));
    }, script);
  }

  /** Runs a script, and waits until its result is on show. */
  async run(script: string): Promise<void> {
    await this.write(script);
    await this.button('Run all').click();
    await this.saved();
  }

  /** Brings a view in front of any that shares its place. */
  async view(name: string): Promise<Locator> {
    const region = this.region(name);
    if (!(await region.isVisible())) await this.page.getByRole('tab', { name, exact: true }).click();
    return region;
  }

  async choose(menu: string | RegExp, item: string | RegExp): Promise<void> {
    await this.page.getByRole('button', { name: menu, exact: true }).click();
    await this.page.getByRole('menu').getByText(item).first().click();
  }

  /** The rows of the result that are in sight, each with its cells joined by ` | `. */
  async expectRows(expected: readonly string[]): Promise<void> {
    const rows = this.result.getByRole('grid', { name: 'Rows' }).locator('tbody tr');
    const read = (): Promise<string[]> =>
      rows.evaluateAll((all) =>
        all.map((row) => [...row.querySelectorAll('td:not(.token)')].map((cell) => cell.textContent).join(' | ')),
      );
    await expect.poll(read).toEqual(expected);
  }

  async expectAccessible(): Promise<void> {
    const { violations } = await new AxeBuilder({ page: this.page }).analyze();
    const found = violations.flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
    );
    expect(found).toEqual([]);
  }
}

export const test = base.extend<{ explorer: Explorer; consoleErrors: string[] }>({
  /** Any error in any tab's console fails the test, unless the test takes it out of this list. */
  consoleErrors: [
    async ({ context }, use) => {
      const errors: string[] = [];
      context.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
      context.on('weberror', (event) => errors.push(String(event.error().stack)));
      await use(errors);
      expect(errors).toEqual([]);
    },
    { auto: true },
  ],
  /** A first visit, with the sample's query run, and the views loaded that follow it. */
  explorer: async ({ page }, use) => {
    const explorer = new Explorer(page);
    await explorer.open();
    await expect(explorer.result.getByRole('grid')).toBeVisible();
    await expect(page.getByRole('status').filter({ hasText: 'Loading…' })).toHaveCount(0);
    await use(explorer);
  },
});
