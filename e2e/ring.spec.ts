import { readFile } from 'node:fs/promises';
import type { Locator } from '@playwright/test';
import { expect, test } from './fixtures.ts';

const replicas = (ring: Locator) => ring.getByRole('row').filter({ hasText: 'Replica:' }).getByRole('rowheader');
const picture = (ring: Locator) => ring.getByRole('img', { name: /The token ring/ });

test('any key can be found, with the token and replicas that the engine gives it', async ({ explorer, page }) => {
  const ring = explorer.region('Ring');
  await explorer.button('Find a key').click();
  await page.keyboard.type('nowhere');
  await expect(picture(ring)).toHaveAccessibleName(/'nowhere' has the token/);
  await expect(explorer.region('Clustering order')).toContainText("Nothing is stored under 'nowhere'");
  const [, token, names] = /token (-?\d+) and is held by (.*)\.$/.exec(await picture(ring).getAttribute('aria-label'));
  await expect(replicas(ring)).toHaveText(names.split(', '));
  await explorer.expectAccessible();

  await explorer.run(
    "INSERT INTO coast.lighthouses (name) VALUES ('nowhere'); SELECT token(name) FROM coast.lighthouses WHERE name = 'nowhere';",
  );
  await explorer.expectRows([token]);
  await explorer.run(`:replicas coast ${token}`);
  await expect(explorer.result).toContainText(names.replaceAll(', ', ' '));
});

test('a key of the wrong type is explained', async ({ explorer, page }) => {
  await explorer.run('CREATE TABLE coast.n (k int PRIMARY KEY); INSERT INTO coast.n (k) VALUES (1);');
  await expect(explorer.region('Ring')).toContainText('coast.n');
  await explorer.button('Find a key').click();
  await page.keyboard.type('one');
  await expect(explorer.region('Ring').getByRole('alert')).toContainText('one');
});

test('a partition or a node picked on the ring is picked everywhere', async ({ explorer }) => {
  const ring = explorer.region('Ring');
  await ring.locator('circle', { hasText: 'far ness' }).click();
  await expect(explorer.region('Clustering order').getByRole('grid')).toHaveAccessibleName(
    "Rows of partition 'far ness'",
  );
  await expect((await explorer.view('Partitions')).getByRole('row', { selected: true })).toContainText('far ness');
  await ring.locator('.seat[data-node="n4"]').click();
  await expect((await explorer.view('Inside a node')).getByRole('button', { name: 'On n4' })).toBeVisible();
});

test('nodes are stopped, paused and started in place, and availability follows', async ({ explorer }) => {
  const ring = explorer.region('Ring');
  await explorer.choose('Owners', 'Availability');
  await ring.getByLabel('Level').selectOption('QUORUM');
  await explorer.choose('More for n1', 'Stop its rack');
  await expect(ring.locator('.seat.down')).toHaveCount(2);
  await expect(ring.getByRole('status')).toHaveText('Every range has enough live replicas for QUORUM.');
  await ring.getByLabel('Suppose we lose').selectOption('datacenter1/rack2');
  await expect(ring.getByRole('status')).toContainText('100% of the ring has too few');
  await ring.getByLabel('Suppose we lose').selectOption('');
  await explorer.choose('More for n2', /^Pause/);
  await expect(ring.getByRole('status')).toContainText(/^\d\d% of the ring/);
  await explorer.expectAccessible();
  await explorer.button('Start n2').click();
  await expect(ring.getByRole('status')).toContainText('Every range');
});

test('adding and removing a node shows which ranges moved', async ({ explorer }) => {
  const ring = explorer.region('Ring');
  await explorer.button('Add a node').click();
  await expect(ring.getByRole('status')).toContainText(/Gained: n7 \d+%/);
  await explorer.choose('More for n7', /^Decommission/);
  await expect(ring.getByRole('status')).toContainText(/Lost: n7 \d+%/);
  await explorer.button('Stop n6').click();
  await expect(explorer.button('Start n6')).toBeVisible();
  await explorer.choose('More for n6', /^Remove/);
  await expect(picture(ring)).toHaveAccessibleName(/5 nodes, 80 ranges/);
});

test('the largest ring stays a small drawing, and zooms from the keyboard down to single ranges', async ({
  explorer,
  page,
}) => {
  const ring = explorer.region('Ring');
  await explorer.run(':cluster 100 tokens=256');
  await expect(picture(ring)).toHaveAccessibleName(/100 nodes, 25,600 ranges/);
  expect(await ring.locator('.ranges path').count()).toBeLessThan(200);
  await picture(ring).focus();
  for (let i = 0; i < 5; i++) await page.keyboard.press('+');
  await expect(picture(ring)).toContainText('×1,024');
  await expect(
    ring.locator('.owner-labels .taken', { hasText: await replicas(ring).first().innerText() }),
  ).toBeVisible();
  for (let i = 0; i < 3; i++) await explorer.button('Higher tokens').click();
  await expect(ring.locator('.key-pin')).toHaveCount(0);
  await picture(ring).press('0');
  await expect(explorer.button('Zoom out')).toBeDisabled();
});

test('the ring is saved as a drawing that carries its own colours', async ({ explorer, page }) => {
  const download = page.waitForEvent('download');
  await explorer.region('Ring').getByRole('button', { name: 'Save picture' }).click();
  await page.getByRole('menuitem', { name: 'Save as SVG' }).click();
  const svg = await readFile(await (await download).path(), 'utf8');
  expect(svg).toContain('gull rock');
  expect(svg).toContain('fill: rgb(0, 114, 178)');
});

test('the cluster is reshaped from its dialog, and drawn as a ring for each data centre', async ({
  explorer,
  page,
}) => {
  await page.getByRole('button', { name: /^Cluster:/ }).click();
  const dialog = page.getByRole('dialog', { name: 'Cluster' });
  await dialog.getByLabel('Nodes').fill('101');
  await expect(dialog.getByRole('alert')).toContainText('at most 100 nodes');
  await dialog.getByLabel('Nodes').fill('4');
  await dialog.getByLabel('Partitioner').selectOption('RandomPartitioner');
  await dialog.getByLabel('Tokens a node').fill('1');
  await dialog.getByRole('button', { name: 'Add a data centre' }).click();
  await expect(dialog).toContainText('datacenter2');
  await explorer.expectAccessible();
  await dialog.getByRole('button', { name: 'Replace the cluster' }).click();
  await expect(page.getByRole('button', { name: 'Cluster: 7 nodes · 2 DCs · Random' })).toBeVisible();
  await explorer.choose('Owners', 'A ring for each data centre');
  await expect(explorer.region('Ring').locator('.caption')).toHaveText(['datacenter1', 'datacenter2']);
  const [first, second] = await explorer.region('Ring').locator('.walked').all();
  expect(await first.getAttribute('d'), 'each walk ends at a replica on its own ring').not.toBe(
    await second.getAttribute('d'),
  );
  await expect(explorer.region('Clustering order')).toContainText('squall');
});

test("a real cluster's nodetool ring becomes the ring", async ({ explorer, page }) => {
  await page.getByRole('button', { name: /^Cluster:/ }).click();
  const dialog = page.getByRole('dialog', { name: 'Cluster' });
  await dialog.getByRole('tab', { name: 'Paste nodetool ring' }).click();
  await dialog.getByRole('textbox').fill('not a ring');
  await expect(dialog.getByRole('alert')).toBeVisible();
  await dialog.getByRole('textbox').fill(`Datacenter: east
==========
Address   Rack  Status State   Load     Owns    Token
                                                3000000000000000000
10.0.0.1  r1    Up     Normal  1.2 MiB  50.00%  -3000000000000000000
10.0.0.2  r2    Down   Normal  1.1 MiB  50.00%  3000000000000000000`);
  await expect(dialog).toContainText(/would have no replicas.*coast/);
  await dialog.getByRole('button', { name: 'Replace the cluster' }).click();
  await expect(picture(explorer.region('Ring'))).toHaveAccessibleName(/2 nodes, 2 ranges/);
  await expect(explorer.button('Start n2')).toBeVisible();
});

test('a crowded ring names only the ranges on the walk, and all of them once zoomed in', async ({ explorer }) => {
  const ring = explorer.region('Ring');
  const labels = ring.locator('.owner-labels text');
  await expect(labels).toHaveText(['n4', 'n5', 'n6']);
  await picture(ring).press('+');
  await expect.poll(() => labels.count()).toBeGreaterThan(20);
});
