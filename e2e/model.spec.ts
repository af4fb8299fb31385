import { readFile } from 'node:fs/promises';
import type { Locator } from '@playwright/test';
import { type Explorer, expect, test } from './fixtures.ts';

async function goTo({ page }: Explorer, screen: string): Promise<void> {
  await page.getByRole('link', { name: screen, exact: true }).click();
}

function query(explorer: Explorer, label: string): Locator {
  return explorer.region('Queries').getByRole('listitem').filter({ hasText: label });
}

function line(view: Locator, name: string): Locator {
  return view.getByRole('row', { name: new RegExp(`^${name}`) }).getByRole('cell');
}

async function downloaded({ page }: Explorer, act: () => Promise<void>): Promise<Buffer> {
  const [download] = await Promise.all([page.waitForEvent('download'), act()]);
  return readFile(await download.path());
}

async function rowsInLogbook(explorer: Explorer): Promise<number> {
  await goTo(explorer, 'Explore');
  await explorer.run('SELECT count(*) FROM coast.logbook WHERE wind >= 0 ALLOW FILTERING;');
  return Number(await explorer.result.getByRole('grid').locator('tbody td:not(.token)').first().textContent());
}

test.beforeEach(async ({ explorer }) => {
  await goTo(explorer, 'Model');
  await expect(query(explorer, 'Q1')).toContainText('one partition');
});

test('each query gets a verdict, and the list outlasts a reload', async ({ explorer, page }) => {
  await expect(query(explorer, 'Q1')).toContainText('1 row · 1 partition · 1 of 6 nodes');
  await expect(query(explorer, 'Q2')).toContainText('grows without bound');
  await expect(query(explorer, 'Q3')).toContainText('index across nodes');
  await expect(query(explorer, 'Q4')).toContainText('refused');

  await explorer.button('Add a query').click();
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('What it finds').fill('Gales <b>anywhere</b>');
  await dialog.getByLabel('CQL').fill('SELECT * FROM logbok WHERE wind > 50 ALLOW FILTERING');
  await dialog.getByRole('button', { name: 'Use logbook' }).click();
  await expect(dialog.getByRole('status')).toContainText('full scan');
  await explorer.expectAccessible();
  await dialog.getByRole('button', { name: 'Save' }).click();

  await query(explorer, 'Q1').getByRole('button').first().click();
  await explorer.button('Remove').click();
  await expect(query(explorer, 'Q1')).toContainText('Logbook by lighthouse');
  await explorer.button('Put back').click();
  await explorer.saved();
  await page.reload();
  await expect(query(explorer, 'Q1')).toContainText('Lighthouses by name');
  await expect(query(explorer, 'Q5')).toContainText(/Gales <b>anywhere<\/b>.*9,600 rows read for/);
});

test('a refused query gets a table that serves it', async ({ explorer, page }) => {
  await query(explorer, 'Q4').getByRole('button', { name: 'Derive a table' }).click();
  const dialog = page.getByRole('dialog');
  await expect(dialog).toContainText('PRIMARY KEY (sky, lighthouse, at)');
  await expect(dialog).toContainText(/BEGIN BATCH\s+INSERT INTO coast.logbook /);
  await expect(dialog).toContainText('Few distinct keys');
  await explorer.expectAccessible();
  await dialog.getByRole('button', { name: 'Create the table' }).click();
  await expect(query(explorer, 'Q4')).toContainText('logbook_by_sky · one partition');
  await expect(explorer.region('Diagram').getByRole('button', { name: /^logbook_by_sky: sky K/ })).toBeVisible();
});

test('an entity and an access pattern give a table, also in an empty database', async ({ explorer, page }) => {
  await goTo(explorer, 'Explore');
  await explorer.run('DROP KEYSPACE coast;');
  await goTo(explorer, 'Model');
  await expect(explorer.button('Create a keyspace')).toBeEnabled();
  await explorer.expectAccessible();
  await explorer.button('Create a keyspace').click();
  await explorer.button('Design a table').click();
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Equal on customer').uncheck();
  await expect(dialog.getByRole('alert')).toContainText('nothing can name a partition');
  await dialog.getByRole('button', { name: 'Add a field' }).click();
  await dialog.getByLabel('Name of field 5').fill('shop');
  await dialog.getByLabel('Equal on shop').check();
  await expect(dialog).toContainText('PRIMARY KEY (shop, placed_at, order_id)');
  await explorer.expectAccessible();
  await dialog.getByRole('button', { name: 'Create the table' }).click();
  await expect(query(explorer, 'Q1')).toContainText('orders_by_shop · one partition');
});

test('the diagram is saved as SVG and PNG, and the model as CQL', async ({ explorer, page }) => {
  const diagram = explorer.region('Diagram');
  const picture = (format: string): Promise<Buffer> =>
    downloaded(explorer, async () => {
      await diagram.getByRole('button', { name: 'Save picture' }).click();
      await page.getByRole('menuitem', { name: `Save as ${format}` }).click();
    });
  const svg = String(await picture('SVG'));
  for (const text of ['>logbook<', '>{ships}<', '>*light*<', '>C↓<', '>IDX<', '>Q2<']) expect(svg).toContain(text);
  expect((await picture('PNG')).toString('latin1', 1, 4)).toBe('PNG');
  const cql = String(await downloaded(explorer, () => explorer.button('Export CQL').click()));
  expect(cql).toMatch(/^CREATE KEYSPACE coast.*CREATE TABLE coast.logbook.*\n-- Q2 Logbook by lighthouse\n-- SELECT/s);

  await diagram.getByRole('button', { name: /^lighthouses:/ }).press('Enter');
  await expect(page.getByRole('combobox', { name: 'Table' })).toHaveValue('lighthouses');
});

test('partition size follows the rates, the bucket and the shards', async ({ explorer, page }) => {
  const size = await explorer.view('Size');
  await expect(size).toContainText(/6,307,200 rows.*Over the guidelines/);
  await size.getByRole('slider', { name: 'Time bucket' }).fill('4');
  await expect(size).toContainText(/\(lighthouse, day\), at DESC.*8,640 rows.*Within the guidelines/);
  await page.getByRole('spinbutton', { name: 'Time between rows' }).fill('1');
  await expect(size).toContainText(/86,400 rows.*Over the guidelines/);
  await size.getByRole('slider', { name: 'Shards' }).fill('4');
  await expect(size).toContainText(/21,600 rows.*Within the guidelines/);
  await page.getByRole('spinbutton', { name: 'Time between rows' }).fill('-3');
  await explorer.saved();
  await page.reload();
  await expect(await explorer.view('Size')).toContainText('21,600 rows');
  await explorer.button('Compare').click();
  await expect(line(explorer.region('Compare keys'), 'Largest partition').nth(1)).toContainText('21,600 rows');
});

test('keys are compared on the same rows, and the best can be created and explored', async ({ explorer, page }) => {
  const compare = explorer.region('Compare keys');
  await expect(line(compare, 'Verdict')).toContainText(['unbounded partition', 'Even and bounded', 'hot partition']);
  const third = page.getByRole('textbox', { name: 'Candidate 3' });
  await third.fill('(lighthouse), day');
  await third.press('Enter');
  await expect(line(compare, 'Rows overwritten')).toHaveText(['None', 'None', '8,000 (83%)']);
  await third.fill('(lighthous)');
  await third.press('Enter');
  await expect(compare.getByRole('alert')).toContainText('Did you mean lighthouse?');
  await explorer.button('Create and explore').click();
  await expect(explorer.region('Clustering order')).toContainText(/\('[\w ]+', \d{4}-\d\d-\d\d\)/);
  await explorer.run('SELECT count(*) FROM coast.logbook_by_lighthouse_day;');
  await explorer.expectRows(['2000']);
});

test('generating shows its progress, can be cancelled, and is one step to undo', async ({ explorer, page }) => {
  const before = await rowsInLogbook(explorer);
  await goTo(explorer, 'Model');
  await explorer.button('Generate rows').click();
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Rows to generate').fill('1000000');
  await expect(dialog).toContainText(':generate coast.logbook 1000000 series --partitions 400 --every 10s');
  await dialog.getByRole('button', { name: 'Generate', exact: true }).click();
  await expect(dialog).toContainText(/\d\d,\d{3} of 1,000,000 rows/);
  await dialog.getByRole('button', { name: /^Cancel/ }).click();
  await expect(dialog.getByRole('status')).toContainText('Stopped after');
  const [written] = (await dialog.getByRole('status').innerText()).replaceAll(',', '').match(/\d+/) ?? [];
  await explorer.expectAccessible();
  await page.keyboard.press('Escape');
  expect(await rowsInLogbook(explorer)).toBe(before + Number(written));
  await explorer.button('Undo').click();
  await explorer.saved();
  expect(await rowsInLogbook(explorer)).toBe(before);
});

test('a pasted schema is reviewed, and is not run', async ({ explorer }) => {
  const review = await explorer.view('Review');
  await expect(review).toContainText('1 risk in 2 tables');
  const paste = review.getByRole('textbox');
  await paste.fill(
    'DROP KEYSPACE IF EXISTS coast; CREATE TABLE jobs (status text, id uuid, PRIMARY KEY (status, id));',
  );
  await expect(review).toContainText('Few distinct keys');
  await paste.fill('CREATE TABLE users (id uuid PRIMARY KEY, email text);');
  await expect(review.getByRole('status')).toHaveText('No risk found in 1 table');
  await expect(query(explorer, 'Q1')).toContainText('one partition');
});

test('HBase row keys are compared on real regions', async ({ explorer }) => {
  const view = await explorer.view('HBase row keys');
  await expect(line(view, 'Verdict')).toContainText(['Hot region', 'Hot region', 'Writes spread', 'Writes spread']);
  await expect(line(view, 'Ids 100').nth(2)).toContainText('4,000 rows read for 100');
  await view.getByLabel('Number of salts').selectOption('8');
  await expect(line(view, 'Ids 100').nth(3)).toContainText('8 scans');
});

for (const [colorScheme, width] of [
  ['light', 1440],
  ['dark', 390],
] as const) {
  test(`every view is accessible in ${colorScheme} at ${width} px`, async ({ explorer, page }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 900 });
    await query(explorer, 'Q2').getByRole('button').first().click();
    const ready = { 'Compare keys': 'Verdict', Size: 'guidelines', Review: 'Sound', 'HBase row keys': 'Verdict' };
    for (const [name, text] of Object.entries(ready)) {
      await expect(await explorer.view(name)).toContainText(text);
      await explorer.expectAccessible();
    }
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
  });
}
