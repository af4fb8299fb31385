import { FIRST_SCREEN_KILOBYTES, measureFirstScreen } from '../bench/first-screen.js';
import { site } from '../playwright.config.ts';
import { Explorer, expect, test } from './fixtures.ts';

const TUTORIAL = `CREATE KEYSPACE shop WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 3};
USE shop;
CREATE TABLE orders (customer text, placed int, total decimal, PRIMARY KEY (customer, placed))
  WITH CLUSTERING ORDER BY (placed DESC);
INSERT INTO orders (customer, placed, total) VALUES ('ada', 1, 9.50);
INSERT INTO orders (customer, placed, total) VALUES ('ada', 2, 20.00);
INSERT INTO orders (customer, placed, total) VALUES (‘bo’, 1, 3.25);
nodetool flush
UPDATE orders SET total = 18.75 WHERE customer = 'ada' AND placed = 2;
SELECT token(customer), placed, total FROM orders WHERE customer = 'ada';`;

test('the first visit has a query run and every view filled', async ({ explorer }) => {
  await expect(explorer.result).toContainText('3 rows · 1 partition');
  await expect(explorer.result).toContainText('Read 3 rows and 2 tombstones in 1 partition to return 3.');
  await expect(explorer.region('Ring')).toContainText('gull rock');
  await expect(explorer.region('Clustering order')).toContainText(/tombstone/);
  await expect(explorer.region('Clustering order')).toContainText(/TTL/);
  for (const version of ['27', '31', '34']) await expect(explorer.region('Cell versions')).toContainText(version);
  await expect(await explorer.view('Partitions')).toContainText('gull rock');
  await expect(explorer.page.getByRole('link')).toHaveText(['Explore', 'Model', 'Learn']);
});

test('the first result needs no more script than is allowed', async () => {
  const { kilobytes } = await measureFirstScreen(`${site}/app`);
  expect(kilobytes).toBeLessThanOrEqual(FIRST_SCREEN_KILOBYTES);
});

test('no statement of a script runs unless the whole engine has been fetched', async ({ page }) => {
  await page.context().route('**/rest-*.js', (route) => route.abort());
  const explorer = new Explorer(page);
  await explorer.open();
  await explorer.write(`CREATE TABLE IF NOT EXISTS coast.visits (name text PRIMARY KEY, n counter);
UPDATE coast.visits SET n = n + 1 WHERE name = 'a';
SELECT n, mask_hash(name, 'MD5') FROM coast.visits;`);
  await explorer.button('Run all').click();
  await expect(page.locator('.toast')).toContainText('fetch');
  await explorer.saved();

  await page.context().unrouteAll();
  await explorer.open();
  await explorer.button('Run all').click();
  await explorer.expectRows(['1 | 0x0cc175b9c0f1b6a831c399e269772661']);
});

test('a pasted tutorial’s row can be followed through every view, and is there after a reload', async ({
  explorer,
  page,
}) => {
  await explorer.run(TUTORIAL);
  await expect(explorer.result).toContainText('Ran 9 statements');
  await expect(explorer.result).not.toContainText('refused');
  await expect(explorer.result).toContainText(/Line 7: .*quot/i);
  const token = await explorer.result.locator('tbody td').first().innerText();
  await explorer.expectRows([`${token} | 2 | 18.75`, `${token} | 1 | 9.50`]);
  await explorer.result.getByText('18.75').click();

  const followTheRow = async () => {
    await expect(explorer.region('Schema').getByRole('treeitem', { name: 'orders', selected: true })).toBeVisible();
    await expect(explorer.region('Ring')).toContainText(token);
    await expect(await explorer.view('Partitions')).toContainText("'bo'");
    await expect(await explorer.view('Clustering order')).toContainText(/18\.75.*9\.50/s);
    await expect(explorer.region('Cell versions')).toContainText(/18\.75.*20\.00/s);
  };
  await followTheRow();

  await page.reload();
  await expect(explorer.editor).toContainText('SELECT token(customer)');
  await followTheRow();
  await explorer.run("SELECT placed, total FROM orders WHERE customer = 'bo';");
  await explorer.expectRows(['1 | 3.25']);
});

test('the page asks no other host for anything', async ({ explorer, page, baseURL }) => {
  const asked: string[] = [];
  page.context().on('request', (request) => asked.push(request.url()));
  await explorer.open();
  expect(asked.length).toBeGreaterThan(0);
  expect(asked.filter((url) => !url.startsWith(String(baseURL)))).toEqual([]);
});

test('the views follow a script to its data, though it has a mistake and ends on a flush', async ({ explorer }) => {
  await explorer.run(`CREATE TABLE coast.buoys (name text PRIMARY KEY, depth int);
SELEC 1;
INSERT INTO coast.buoys (name, depth) VALUES ('bell', 12);
nodetool flush`);
  await expect(explorer.result).toContainText('1 refused');
  await expect(explorer.region('Ring')).toContainText("'bell'");
  await expect(explorer.region('Cell versions')).toContainText('SSTable 1');
});

test('the coordinator and TRACING outlast a reload', async ({ explorer }) => {
  await explorer.run(':coordinator n3\nTRACING ON');
  await explorer.open();
  await explorer.run("SELECT sky FROM coast.logbook WHERE lighthouse = 'gull rock';");
  await expect(explorer.region('How it ran').getByRole('option').first()).toContainText(/n3\s*Finds/);
  await explorer.run('TRACING');
  await expect(explorer.result).toContainText(/TRACING is ON/i);
});
