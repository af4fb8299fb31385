import type { Page } from '@playwright/test';
import { expect, test } from './fixtures.ts';

const background = (page: Page) => page.evaluate(() => getComputedStyle(document.body).backgroundColor);

for (const colorScheme of ['light', 'dark'] as const) {
  test(`the ${colorScheme} theme has no accessibility violations`, async ({ explorer, page }) => {
    await page.emulateMedia({ colorScheme });
    await expect(explorer.region('Cell versions')).toContainText('34');
    await explorer.expectAccessible();
    for (const shortcut of ['Control+K', '?']) {
      await page.keyboard.press(shortcut);
      await expect(page.getByRole('dialog')).toBeVisible();
      await explorer.expectAccessible();
      await page.keyboard.press('Escape');
    }
    await page.getByRole('button', { name: /^Consistency/ }).click();
    await explorer.expectAccessible();
  });
}

test('transitions are off for a user who asks for reduced motion', async ({ explorer, page }) => {
  const chevron = explorer.region('Schema').getByRole('treeitem').first().locator('svg');
  await expect(chevron).not.toHaveCSS('transition-duration', '0s');
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await expect(chevron).toHaveCSS('transition-duration', '0s');
});

test('the theme follows the system until one is chosen, which is remembered', async ({ explorer, page }) => {
  const light = await background(page);
  await page.emulateMedia({ colorScheme: 'dark' });
  expect(await background(page)).not.toBe(light);
  await explorer.choose('Theme', 'Light theme');
  await explorer.open();
  expect(await background(page)).toBe(light);
});

test('at 390 px every view is there and nothing spills sideways', async ({ explorer, page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await expect(explorer.region('Cell versions')).toContainText('34');
  await explorer.run('SELECT count(*) FROM coast.lighthouses;');
  await explorer.expectRows(['12']);
  for (const name of ['Schema', 'Result', 'Ring', 'Partitions', 'Clustering order', 'Cell versions']) {
    const box = await (await explorer.view(name)).boundingBox();
    expect(box && box.x >= 0 && box.x + box.width <= 390, name).toBe(true);
  }
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  await explorer.expectAccessible();
});

test('the palette runs commands and opens any view full screen, from the keyboard', async ({ explorer, page }) => {
  const ask = async (words: string) => {
    await page.keyboard.press('Control+K');
    await page.getByRole('dialog').getByRole('combobox').fill(words);
    await page.keyboard.press('Enter');
  };
  await ask('status nodes');
  await expect(explorer.result).toContainText('Datacenter: datacenter1');
  await ask('full partitions');
  await expect
    .poll(() => explorer.region('Partitions').boundingBox())
    .toEqual({ x: 0, y: 0, width: 1440, height: 900 });
  await explorer.expectAccessible();
  await page.keyboard.press('Escape');
  await expect(explorer.button('Leave full screen')).toBeHidden();
});

test('presenter mode enlarges the type, and its key is left alone in the editor', async ({ explorer, page }) => {
  const size = () => explorer.editor.evaluate((editor) => Number.parseFloat(getComputedStyle(editor).fontSize));
  const usual = await size();
  await page.keyboard.press('p');
  await expect(explorer.button('Presenter mode')).toHaveAttribute('aria-pressed', 'true');
  await expect.poll(size).toBeGreaterThan(usual * 1.3);
  await expect(await explorer.view('Cell versions')).toContainText('34');
  await explorer.view('Schema');
  await page.keyboard.press('Control+Enter');
  await expect(explorer.result).toContainText('3 rows');
  await page.keyboard.press('e');
  await page.keyboard.press('p');
  await expect(explorer.editor).toContainText(/^p--/);
  await expect(explorer.button('Presenter mode')).toHaveAttribute('aria-pressed', 'true');
});

test('a small projector shows the editor beside the ring, under one row of buttons', async ({ explorer, page }) => {
  await page.keyboard.press('p');
  for (const [width, height] of [
    [1024, 768],
    [1280, 720],
  ]) {
    await page.setViewportSize({ width, height });
    await expect(explorer.button('Run all')).toBeInViewport();
    await expect(explorer.region('Ring').getByRole('img', { name: /^The token ring/ })).toBeInViewport({ ratio: 0.99 });
    expect((await page.getByRole('banner').boundingBox())?.height).toBeLessThan(70);
  }
});

test('panels are resized from the keyboard, and stay so', async ({ explorer, page }) => {
  const width = async () => Math.round((await explorer.region('Ring').boundingBox())?.width ?? 0);
  const before = await width();
  await page.getByRole('separator', { name: 'Resize views' }).press('ArrowLeft');
  await expect.poll(width).toBeGreaterThan(before);
  const after = await width();
  await explorer.open();
  expect(await width()).toBe(after);
});

test('the tour leaves the page usable, and does not come back', async ({ explorer, page }) => {
  const tour = page.getByRole('complementary', { name: 'Tour' });
  await explorer.button('Show me').click();
  await explorer.run('SELECT count(*) FROM coast.lighthouses;');
  for (let step = 2; step <= 4; step++) await tour.getByRole('button', { name: 'Next' }).click();
  await expect(explorer.region('Cell versions')).toHaveAttribute('data-spotlit');
  await tour.getByRole('button', { name: 'Done' }).click();
  await explorer.open();
  await expect(tour).toBeHidden();
});

test('the schema tree opens types, indexes, views and system keyspaces', async ({ explorer, page }) => {
  const item = (name: RegExp) => explorer.region('Schema').getByRole('treeitem', { name });
  await explorer.run(`CREATE MATERIALIZED VIEW coast.by_height AS SELECT name, height_m FROM coast.lighthouses
    WHERE height_m IS NOT NULL AND name IS NOT NULL PRIMARY KEY (height_m, name);`);
  await item(/^by_height view of lighthouses/).click();
  await expect(item(/^height_m partition key/)).toBeVisible();
  await item(/^signal/).click();
  await expect(item(/^flashes/)).toBeVisible();
  await item(/^lighthouses$/).click();
  await item(/^lighthouses_by_shore/).click();
  await expect(explorer.region('Clustering order')).toContainText('north');
  await explorer.choose(/^Commands for/, 'Describe the index');
  await expect(explorer.result).toContainText('CREATE CUSTOM INDEX lighthouses_by_shore');

  await expect(item(/^system_schema/)).toBeHidden();
  await item(/^signal/).press('End');
  await page.keyboard.press('ArrowRight');
  await expect(item(/^system_schema/)).toBeVisible();
});

test('a fault in one view leaves the others working', async ({ explorer, page, consoleErrors }) => {
  await page.route('**/PartitionsView-*.js', (route) => route.abort());
  await expect((await explorer.view('Partitions')).getByRole('alert')).toContainText('could not be drawn');
  consoleErrors.length = 0;
  await expect(await explorer.view('Clustering order')).toContainText('gull rock');
  await explorer.run('SELECT count(*) FROM coast.lighthouses;');
  await explorer.expectRows(['12']);
});
