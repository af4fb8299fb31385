import { expect, test } from './fixtures.ts';

const TABLE = 'CREATE TABLE coast.n (k int, c int, PRIMARY KEY (k, c));';
const inserts = (count: number) =>
  Array.from({ length: count }, (_, c) => `INSERT INTO coast.n (k, c) VALUES (0, ${c});`).join('\n');

test('a script carries on past a refusal, and each statement has its own result', async ({ explorer }) => {
  await explorer.run('SELECT count(*) FROM coast.lighthouses;\nSELEC 1;\nSELECT count(*) FROM coast.logbook;');
  await expect(explorer.result.getByRole('alert')).toContainText('Line 2');
  await expect(explorer.button('1 refused')).toBeVisible();
  await explorer.button('Ran 3 statements').click();
  await explorer.result.getByRole('grid', { name: 'Statements' }).getByRole('gridcell').first().click();
  await explorer.expectRows(['12']);
  await explorer.expectAccessible();
  await explorer.page.keyboard.press('End');
  await explorer.expectRows(['32']);
});

test('rows are banded by partition, keys are marked, and arrow keys move the selection', async ({ explorer, page }) => {
  await explorer.run("SELECT lighthouse, at, wind FROM coast.logbook WHERE lighthouse IN ('grey nab', 'old tern');");
  const rows = explorer.result.locator('tbody tr');
  await expect
    .poll(() => rows.evaluateAll((all) => all.map((row) => row.className)))
    .toEqual(['band', 'band', 'band odd', 'band odd']);
  await expect(explorer.result.getByRole('columnheader', { name: 'lighthouse partition key' })).toBeVisible();
  await expect(explorer.result.getByRole('columnheader', { name: 'at clustering column, descending' })).toBeVisible();
  await explorer.result.getByRole('grid').focus();
  await page.keyboard.press('End');
  await expect(rows.last()).toHaveAttribute('aria-selected', 'true');
  await expect(explorer.region('Clustering order')).toContainText('old tern');
});

test('a long result draws only what is in sight, and fetches more pages on the way down', async ({ explorer }) => {
  await explorer.run(`${TABLE}\n${inserts(6000)}\nSELECT c FROM coast.n;`);
  await expect(explorer.result).toContainText('5,000+ rows');
  const toTheEnd = () => explorer.result.getByRole('grid').evaluate((grid) => grid.parentElement?.scrollTo(0, 1e9));
  await toTheEnd();
  await expect(explorer.result).toContainText('6,000 rows');
  await toTheEnd();
  await expect(explorer.result.getByText('5999')).toBeVisible();
  expect(await explorer.result.getByRole('row').count()).toBeLessThan(40);
});

test('rows are copied as CSV, JSON or CQL', async ({ explorer, page, context }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await explorer.run("SELECT shore FROM coast.lighthouses WHERE name = 'old tern';");
  const expected = {
    CSV: 'shore\nnorth',
    JSON: '[\n  {"shore": "north"}\n]',
    CQL: "INSERT INTO coast.lighthouses (name, shore) VALUES ('old tern', 'north');",
  };
  for (const [format, text] of Object.entries(expected)) {
    await explorer.choose('Copy', `Copy as ${format}`);
    await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe(text);
  }
});

test('a long script shows its progress, and cancelling keeps exactly what had run', async ({ explorer }) => {
  await explorer.run(`${TABLE}\n${inserts(2000)}`);
  const slowPair = (k: number) => `SELECT sum(c) FROM coast.n;\nINSERT INTO coast.n (k, c) VALUES (1, ${k});`;
  await explorer.write(Array.from({ length: 15_000 }, (_, k) => slowPair(k)).join('\n'));
  await explorer.button('Run all').click();
  await expect(explorer.result).toContainText(/[1-9][\d,]* of 30,000 statements/);
  await explorer.button('Cancel').click();
  const summary = await explorer.result.getByRole('button', { name: /^Cancelled after/ }).innerText();
  const ran = Number(summary.match(/[\d,]+/)?.[0].replace(',', ''));
  await explorer.run('SELECT count(*) FROM coast.n WHERE k = 1;');
  await explorer.expectRows([String(Math.floor(ran / 2))]);
});

test('a DROP can be undone and redone, and an undo outlasts a reload', async ({ explorer, page }) => {
  const schema = explorer.region('Schema');
  await explorer.run('DROP KEYSPACE coast;');
  await expect(schema).toContainText('No keyspaces yet');
  await expect(explorer.region('Cell versions')).not.toContainText('wins');
  await expect(page.getByRole('alert')).toHaveCount(0);
  await explorer.button('Undo').click();
  await expect(explorer.region('Cell versions')).toContainText('34');
  await page.keyboard.press('Control+Shift+Z');
  await expect(schema).toContainText('No keyspaces yet');
  await page.keyboard.press('Control+Z');
  await expect(schema).toContainText('logbook');
  await explorer.saved();
  await page.reload();
  await explorer.run('SELECT count(*) FROM coast.logbook;');
  await explorer.expectRows(['32']);
});

test('markup in a value stays text', async ({ explorer }) => {
  const name = '<img src=x onerror=console.error(1)>';
  await explorer.run(`INSERT INTO coast.lighthouses (name) VALUES ('${name}');
    SELECT name FROM coast.lighthouses WHERE name = '${name}';`);
  await explorer.expectRows([name]);
});

test('a wide result opens on its key, and not on the column that was selected before', async ({ explorer }) => {
  await explorer.run("SELECT * FROM coast.logbook WHERE lighthouse = 'gull rock';");
  await expect(explorer.result.locator('[data-picked]')).toHaveText('34');
  await expect(explorer.result.getByRole('columnheader', { name: 'lighthouse' })).toBeInViewport({ ratio: 0.9 });
});
