import { readFile } from 'node:fs/promises';
import { expect, test } from './fixtures.ts';

const NOON = "lighthouse = 'gull rock' AND at = '2026-03-01 12:00Z'";

test('the rows show the slice that was read, statics, elements and every kind of tombstone', async ({ explorer }) => {
  const rows = explorer.region('Clustering order');
  await expect(rows.locator('tr.in-slice')).toHaveCount(4);
  await expect(rows.locator('tr.static')).toContainText('Ines');
  await expect(rows.getByRole('row', { name: /11:00/ })).toContainText("'Petrel'");
  await expect(rows.getByRole('row', { name: /10:00/ })).toContainText('row tombstone');
  await expect(rows.getByRole('row', { name: /09:00/ })).toContainText('cell tombstone');
  await explorer.run("DELETE FROM coast.logbook WHERE lighthouse = 'gull rock' AND at > '2026-03-01 11:00Z';");
  await expect(rows.getByRole('row', { name: /range tombstone/ })).toContainText('purgeable in');
  await expect(rows.locator('.struck', { hasText: 'squall' })).toBeVisible();
  await explorer.run("DELETE FROM coast.logbook WHERE lighthouse = 'gull rock';");
  await expect(rows.getByRole('row', { name: /partition tombstone/ })).toBeVisible();
  await explorer.expectAccessible();
});

test('a TTL counts down by a clock that can be paused and skipped', async ({ explorer }) => {
  const noon = explorer.region('Clustering order').getByRole('row', { name: /12:00/ });
  await explorer.choose(/^Clock/, 'Pause the clock');
  await explorer.run(`UPDATE coast.logbook USING TTL 30 SET sky = 'hail' WHERE ${NOON};`);
  await expect(noon).toContainText('TTL 30 s');
  await explorer.choose(/^Clock, paused/, 'Skip 10 seconds');
  await expect(noon).toContainText('TTL 20 s');
  await explorer.choose(/^Clock/, 'Resume the clock');
  await expect(noon).toContainText(/TTL 1\d s/);
  await explorer.choose(/^Clock/, 'Skip 1 minute');
  await expect(noon).toContainText('expired');
  await expect(explorer.region('Cell versions')).toContainText('Merging all replicas gives null.');
});

test('the same partition is one wide row, whose cells can be picked', async ({ explorer }) => {
  await explorer.button('Wide row').click();
  await explorer
    .region('Clustering order')
    .getByRole('button', { name: /12:00:00: sky squall/ })
    .click();
  await expect(explorer.region('Cell versions').getByRole('row', { name: /wins/ })).toContainText('squall');
  await explorer.expectAccessible();
});

test('versions lie in the memtable and SSTables until a flush and a compaction drop the losers', async ({
  explorer,
}) => {
  const cells = explorer.region('Cell versions');
  await expect(cells.getByRole('rowheader')).toHaveText([/34.*wins/, '31', '27']);
  await expect(cells).toContainText('The highest timestamp wins.');
  await explorer.button('Flush').click();
  await expect(cells.getByRole('row', { name: /wins/ })).toContainText('SSTable 3');
  await explorer.button('Compact').click();
  await expect(cells.getByRole('rowheader')).toHaveText([/34.*wins/]);

  const node = await explorer.view('Inside a node');
  await expect(node.getByRole('row', { name: /^Compaction/ }).getByRole('cell')).toHaveText([
    /SSTables 1, 2, 3/,
    /SSTable 4/,
    /^\d+ cells/,
  ]);
  await explorer.expectAccessible();
  await node.getByRole('button', { name: /SSTable 4.*holds the key/ }).click();
  await expect(explorer.result).toContainText('gull rock');
});

test('a replica that missed a write is shown as stale, with its hint, until it is repaired', async ({ explorer }) => {
  const [ring, rows, cells] = ['Ring', 'Clustering order', 'Cell versions'].map((name) => explorer.region(name));
  const away = await ring.getByRole('rowheader').first().innerText();
  await explorer.run(`:clock pause\n:stop ${away}\nUPDATE coast.logbook SET wind = 99 WHERE ${NOON};`);
  await expect(ring.getByRole('row', { name: /Replica:/ }).first()).toContainText(/stale.*1 hint waiting/);
  await expect(cells.getByRole('row', { name: /wins/ })).toContainText(/hint on n\d/);
  await expect(cells).toContainText(`${away} alone would give 34.`);
  await explorer.choose('All replicas', away);
  await expect(rows.getByRole('row', { name: /12:00/ })).toContainText('34');
  await explorer.expectAccessible();
  await explorer.button(`Start ${away}`).click();
  await explorer.button('Repair').click();
  await expect(rows.getByRole('row', { name: /12:00/ })).toContainText('99');
  await expect(rows).not.toContainText('Replicas disagree');
});

test("an index's entries and a view's rows are shown as stored", async ({ explorer }) => {
  const rows = explorer.region('Clustering order');
  await explorer.run(`USE coast; CREATE MATERIALIZED VIEW by_shore AS SELECT * FROM lighthouses
    WHERE shore IS NOT NULL AND name IS NOT NULL PRIMARY KEY (shore, name);
    UPDATE lighthouses SET shore = 'east' WHERE name = 'gull rock'; SELECT * FROM by_shore WHERE shore = 'north';`);
  await expect(rows).toContainText('whenever lighthouses changes');
  await expect(rows.locator('.struck', { hasText: 'gull rock' })).toBeVisible();
  await explorer.run("SELECT * FROM coast.lighthouses WHERE shore = 'east';");
  await explorer.region('Schema').getByText('lighthouses_by_shore').click();
  await expect(rows.getByRole('row', { name: /north.*gull rock/ })).toContainText('stale');
  await rows.getByRole('row', { name: /east.*gull rock/ }).dblclick();
  await expect(rows.getByRole('grid')).toHaveAccessibleName("Rows of partition 'gull rock'");
});

test('thousands of partitions and rows are reached from the keyboard, a few dozen at a time', async ({
  explorer,
  page,
}) => {
  const lines = Array.from({ length: 3000 }, (_, i) => `${i + 1},0,x\n0,${i},row ${i}`).join('\n');
  await explorer.run(`CREATE TABLE coast.big (k int, c int, v text, PRIMARY KEY (k, c));
COPY coast.big (k, c, v) FROM STDIN;\n${lines}\n\\.\nSELECT * FROM coast.big WHERE k = 7;`);
  const partitions = await explorer.view('Partitions');
  await expect(partitions).toContainText('3,001 partitions');
  await expect(partitions).toContainText('Skewed');
  await expect(partitions.getByRole('row', { selected: true }).getByRole('gridcell').first()).toHaveText('7');
  await explorer.choose('Token order', 'Largest first');
  await expect(explorer.button('Largest first')).toBeFocused();
  await partitions.getByRole('grid').press('Home');
  await expect(partitions.getByRole('row', { selected: true })).toContainText('3,000');
  await explorer.expectAccessible();
  await page.keyboard.press('Enter');

  const rows = explorer.region('Clustering order');
  await expect(rows).toContainText('3,000 stored rows');
  await rows.getByRole('grid').press('End');
  await expect(rows.getByRole('row', { selected: true })).toContainText('row 2999');
  for (const key of ['ArrowUp', 'ArrowRight', 'ArrowRight']) await page.keyboard.press(key);
  await expect(explorer.region('Cell versions').getByRole('row', { name: /wins/ })).toContainText('row 2998');
  expect(await rows.getByRole('row').count()).toBeLessThan(30);
});

test('a table of versions is saved as a drawing, in which a value stays text', async ({ explorer, page }) => {
  await explorer.run(`UPDATE coast.logbook SET sky = '<script>' WHERE ${NOON};`);
  const cells = explorer.region('Cell versions');
  await expect(cells).toContainText('<script>');
  const save = async (format) => {
    const download = page.waitForEvent('download');
    await cells.getByRole('button', { name: 'Save picture' }).click();
    await page.getByRole('menuitem', { name: `Save as ${format}` }).click();
    return readFile(await (await download).path(), 'latin1');
  };
  expect(await save('SVG')).toMatch(/>&lt;script&gt;<\/text>.*line-through">squall<\/text>/);
  expect(await save('PNG')).toMatch(/^.PNG/);
});

test('with nothing stored, each view says what to do next', async ({ explorer }) => {
  await explorer.run('TRUNCATE coast.logbook; DROP KEYSPACE coast;');
  await expect(explorer.region('Ring')).toContainText('Pick one of your tables');
  for (const name of ['Clustering order', 'Partitions', 'Cell versions', 'Inside a node']) {
    await expect(await explorer.view(name)).toContainText(/Pick one in the schema|Insert a row/);
  }
  await explorer.expectAccessible();
});

for (const colorScheme of ['light', 'dark'] as const) {
  test(`every view fits a phone and is accessible in the ${colorScheme} theme`, async ({ explorer, page }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width: 390, height: 844 });
    for (const names of [
      ['Clustering order', 'Cell versions'],
      ['Partitions', 'Inside a node'],
    ]) {
      for (const name of names) await expect(await explorer.view(name)).toContainText(/gull rock|SSTable/);
      await explorer.expectAccessible();
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
    }
  });
}

test('the first visit does not scroll the static row out of sight', async ({ explorer }) => {
  await expect(explorer.region('Clustering order').getByRole('grid')).toContainText('3 versions');
  expect(
    await explorer
      .region('Clustering order')
      .locator('.paged-grid')
      .evaluate((grid) => grid.scrollTop),
  ).toBe(0);
});
