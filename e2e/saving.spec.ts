import { Explorer, expect, test } from './fixtures.ts';

const add = (name: string) => `INSERT INTO coast.lighthouses (name) VALUES ('${name}');`;
const COUNT = 'SELECT count(*) FROM coast.lighthouses;';

test('tabs share one database, keep their own level, and carry on when the first closes', async ({
  explorer: first,
  context,
}) => {
  const [second, third] = [new Explorer(await context.newPage()), new Explorer(await context.newPage())];
  await second.open();
  await third.open();
  await second.run(`CONSISTENCY ALL\nCREATE TABLE coast.tides (port text PRIMARY KEY);\n${add('two')}`);
  await expect(first.region('Schema')).toContainText('tides');
  await expect(first.editor).toContainText('coast.tides');
  await expect(first.button('Consistency ONE')).toBeVisible();
  await first.run(add('one'));

  await first.page.close();
  await third.run(add('three'));
  await second.run(`${add('four')}\n${COUNT}`);
  await second.expectRows(['16']);
  await expect(second.button('Consistency ALL')).toBeVisible();

  await second.page.close();
  await third.page.reload();
  await third.run(COUNT);
  await third.expectRows(['16']);
});

test('if the owning tab closes during another’s script, that tab says so and repeats nothing', async ({
  explorer: first,
  context,
}) => {
  const second = new Explorer(await context.newPage());
  await second.open();
  await second.run('CREATE TABLE coast.log (k int, at timeuuid, PRIMARY KEY (k, at));');
  const pair = (k: number) => `INSERT INTO coast.log (k, at) VALUES (${k}, now());\nSELECT count(*) FROM coast.log;`;
  await second.write(Array.from({ length: 15_000 }, (_, k) => pair(k)).join('\n'));
  await second.button('Run all').click();
  await expect(second.result).toContainText(/[1-9][\d,]* of 30,000/);
  await first.page.close();

  const message = await second.page.getByText(/at least as far as line/).innerText();
  const reported = Math.ceil(Number(message.match(/line (\d+)/)?.[1]) / 2);
  await second.run('SELECT count(*), max(k) FROM coast.log;');
  await expect(second.result.getByRole('gridcell')).toHaveCount(2);
  const [rows, highest] = (await second.result.getByRole('gridcell').allInnerTexts()).map(Number);
  expect(rows).toBe(highest + 1);
  expect(rows).toBeGreaterThanOrEqual(reported);
});

test('two first visits at once load the sample once', async ({ context }) => {
  const tabs = [new Explorer(await context.newPage()), new Explorer(await context.newPage())];
  await Promise.all(tabs.map((tab) => tab.open()));
  await tabs[1].run(COUNT);
  await tabs[1].expectRows(['12']);
});

test('when storage fails the page says so, and trying again saves everything', async ({ explorer, page }) => {
  const [worker] = page.workers();
  await worker.evaluate(() => {
    const { transaction } = IDBDatabase.prototype;
    Object.assign(globalThis, { mend: () => Object.assign(IDBDatabase.prototype, { transaction }) });
    IDBDatabase.prototype.transaction = () => {
      throw new DOMException('The disk is full.', 'QuotaExceededError');
    };
  });
  await explorer.write(add('one'));
  await explorer.button('Run all').click();
  await expect(explorer.storage).toHaveText('Not saved');
  await expect(page.getByRole('alert')).toContainText('The disk is full.');
  await explorer.expectAccessible();

  await worker.evaluate('void mend()');
  await explorer.button('Try again').click();
  await explorer.saved();
  await page.reload();
  await explorer.run(COUNT);
  await explorer.expectRows(['13']);
});

test('a browser that gives no storage still gets a working database, and is told', async ({ page, context }) => {
  await context.route('**/worker-*.js', async (route) => {
    const response = await route.fetch();
    const blocked = "indexedDB.open = () => { throw new DOMException('Blocked.', 'SecurityError'); };";
    await route.fulfill({ response, body: blocked + (await response.text()) });
  });
  await page.goto('./');
  const explorer = new Explorer(page);
  await expect(explorer.storage).toHaveText('Not saved');
  await expect(page.getByRole('alert')).toContainText('lasts until this tab closes');
  await expect(explorer.result).toContainText('3 rows');
});
