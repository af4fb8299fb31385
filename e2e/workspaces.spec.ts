import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Explorer, expect, test } from './fixtures.ts';

const add = (name: string) => `INSERT INTO coast.lighthouses (name) VALUES ('${name}');`;
const COUNT = 'SELECT count(*) FROM coast.lighthouses;';
const NO_ICON = '<link rel="icon" href="data:,">';
const MENU = /^Workspace /;

async function expectIn(explorer: Explorer, name: string): Promise<void> {
  await expect(explorer.button(`Workspace ${name}`)).toBeVisible();
  await explorer.saved();
}

async function downloaded({ page }: Explorer, start: () => Promise<void>): Promise<Buffer> {
  const [download] = await Promise.all([page.waitForEvent('download'), start()]);
  expect(download.suggestedFilename()).toBe('Lighthouses.ringside');
  return readFileSync(await download.path());
}

async function importFile(explorer: Explorer, buffer: Buffer): Promise<void> {
  const chooser = explorer.page.waitForEvent('filechooser');
  await explorer.choose(MENU, 'Import a workspace');
  await (await chooser).setFiles({ name: 'sent.ringside', mimeType: '', buffer });
}

test('workspaces are made, renamed, copied and deleted, and each keeps its own data', async ({
  explorer,
  page,
  context,
}) => {
  await explorer.run(add('original'));
  await explorer.choose(MENU, 'Duplicate');
  await expectIn(explorer, 'Lighthouses copy');
  await expect(explorer.editor).toContainText('original');
  await explorer.run(`${add('copy')}\n${COUNT}`);
  await explorer.expectRows(['14']);

  const other = new Explorer(await context.newPage());
  await other.open();
  await explorer.choose(MENU, 'Rename');
  await page.getByLabel('Name', { exact: true }).fill('<b>Mine</b>');
  await explorer.button('Rename').click();
  await expectIn(other, '<b>Mine</b>');

  // The owner leaves, and the other tab carries on.
  await explorer.choose(MENU, /^Lighthouses$/);
  await expectIn(explorer, 'Lighthouses');
  await explorer.run(COUNT);
  await explorer.expectRows(['13']);
  await other.run(COUNT);
  await other.expectRows(['14']);

  await explorer.choose(MENU, '<b>Mine</b>');
  await expectIn(explorer, '<b>Mine</b>');
  await explorer.choose(MENU, 'Delete');
  await explorer.button('Delete').click();
  await expectIn(explorer, 'Lighthouses');
  await expectIn(other, 'Lighthouses');
  const stored = () => page.evaluate(async () => (await indexedDB.databases()).map(({ name }) => name).sort());
  await expect.poll(stored).toEqual(['ringside-workspaces', 'ringside/first', 'ringside/first/notebook']);

  await explorer.choose(MENU, 'New empty');
  await expectIn(explorer, 'Untitled');
  await expect(explorer.region('Schema')).not.toContainText('coast');
  await explorer.choose(MENU, 'New from sample');
  await explorer.expectAccessible();
  await page.getByRole('list', { name: 'Samples' }).getByText('Lighthouses', { exact: true }).click();
  await expectIn(explorer, 'Lighthouses 2');
  await expect(explorer.result).toContainText('3 rows');
});

test('a file restores the workspace, and a bad one changes nothing', async ({ explorer, page }) => {
  await explorer.run(`${add('exported')}\n:stop n2\n${COUNT}`);
  const file = await downloaded(explorer, () => explorer.choose(MENU, 'Export'));
  await importFile(explorer, file.subarray(0, -20));
  await expect(page.getByText(/sent.ringside could not be imported.*cut short/)).toBeVisible();
  await expectIn(explorer, 'Lighthouses');

  await importFile(explorer, file);
  await expectIn(explorer, 'Lighthouses 2');
  await page.reload();
  await expectIn(explorer, 'Lighthouses 2');
  await expect(explorer.editor).toContainText('exported');
  await explorer.run(COUNT);
  await explorer.expectRows(['13']);
  await explorer.run('nodetool status');
  await expect(explorer.result).toContainText(/DN +127.0.0.2/);

  await importFile(explorer, readFileSync('engine/persist/fixtures/format-1.ringside'));
  await expectIn(explorer, 'Zoo');
  await expect(explorer.editor).toContainText('SELECT JSON * FROM natives');
  await page.getByRole('tab', { name: 'HBase shell' }).click();
  await expect(explorer.editor).toContainText("describe_namespace 'sea'");
});

test('damaged data is reported, left as it is, and can be exported', async ({ explorer, page }) => {
  const position = (step: number) =>
    page.evaluate(async (step) => {
      const done = (request) => new Promise<never>((resolve) => (request.onsuccess = () => resolve(request.result)));
      const database: IDBDatabase = await done(indexedDB.open('ringside/first'));
      const entries = database.transaction('entries', 'readwrite').objectStore('entries');
      const head: { value: { position: number } } = await done(entries.get('head'));
      head.value.position += step;
      entries.put(head, 'head');
      await new Promise((resolve) => (entries.transaction.oncomplete = resolve));
    }, step);
  await position(-1);
  await page.reload();
  await expect(page.getByRole('alert')).toContainText('damaged');
  await explorer.expectAccessible();
  const file = await downloaded(explorer, () => explorer.button('Export workspace').click());
  await importFile(explorer, file);
  await expect(page.getByText(/could not be imported.*"head" has changed/)).toBeVisible();

  await position(1);
  await page.reload();
  await explorer.run(COUNT);
  await explorer.expectRows(['12']);
});

test('a database that has vanished is reported, and not started afresh', async ({ explorer, page }) => {
  const address = page.url();
  await page.route('**/blank', (route) => route.fulfill({ contentType: 'text/html', body: NO_ICON }));
  await page.goto('blank');
  await page.evaluate(() => {
    const request = indexedDB.deleteDatabase('ringside/first');
    return new Promise((resolve) => (request.onsuccess = resolve)).then(() => {});
  });
  await page.goto(address);
  await expect(page.getByRole('alert')).toContainText('no longer has any of it');
  await expect(explorer.storage).toHaveText('Not open');
});

test('on a full disk the page offers a file that has the unsaved work', async ({ explorer, page, context }) => {
  await page.workers()[0].evaluate(() => {
    IDBDatabase.prototype.transaction = () => {
      throw new DOMException('The disk is full.', 'QuotaExceededError');
    };
  });
  await explorer.write(add('unsaved'));
  await explorer.button('Run all').click();
  const file = await downloaded(explorer, () => explorer.button('Export workspace').click());

  const asked = page.waitForEvent('dialog').then((dialog) => dialog.dismiss().then(() => dialog.message()));
  await explorer.choose(MENU, 'New empty');
  expect(await asked).toContain('not saved');
  await expect(explorer.button('Workspace Lighthouses')).toBeVisible();

  const other = new Explorer(await context.newPage());
  await page.close();
  await other.open();
  await importFile(other, file);
  await expectIn(other, 'Lighthouses 2');
  await other.run(COUNT);
  await other.expectRows(['13']);
});

test('a link opens as a new workspace on the same views, with the clock paused', async ({
  explorer,
  page,
  context,
}) => {
  await explorer.run(`CREATE TABLE coast.passes (id uuid PRIMARY KEY, gate int);
INSERT INTO coast.passes (id, gate) VALUES (uuid(), 7) USING TTL 600;
SELECT id, token(id), gate FROM coast.passes;`);
  await explorer.view('Partitions');
  const row = await explorer.result.locator('tbody').textContent();
  await explorer.button('Share').click();
  const link = await page.getByRole('textbox', { name: 'Link' }).inputValue();
  const iframe = await page.getByRole('textbox', { name: 'Iframe' }).inputValue();
  await explorer.expectAccessible();

  const reader = new Explorer(await context.newPage());
  await reader.page.goto(link.slice(0, -50));
  await expect(reader.page.getByText('The link has been cut off')).toBeVisible();
  await expectIn(reader, 'Lighthouses');
  await reader.page.goto(`${link}).`);
  await expectIn(reader, 'Lighthouses 2');
  await expect(reader.result.locator('tbody')).toHaveText(row);
  await expect(reader.region('Partitions')).toBeVisible();
  await expect(reader.page.getByRole('button', { name: /^Clock.*paused/i })).toBeVisible();
  expect(reader.page.url()).not.toContain('share');

  // The notes are on another site, as they would be.
  const notes = createServer((_, response) => response.setHeader('Content-Type', 'text/html').end(NO_ICON + iframe));
  await new Promise<void>((listening) => notes.listen(0, '127.0.0.1', listening));
  await reader.page.goto(`http://localhost:${(notes.address() as AddressInfo).port}/`);
  notes.close();
  const embedded = reader.page.frameLocator('iframe');
  await expect(embedded.getByRole('region', { name: 'Result' }).locator('tbody')).toHaveText(row);
  await expect(embedded.getByRole('region', { name: 'Ring' })).toBeVisible();
  await reader.page.goto(reader.page.frames()[1].url());
  await expect(reader.result.locator('tbody')).toHaveText(row);
  await reader.expectAccessible();
  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: MENU }).click();
  await expect(page.getByRole('menuitemradio')).toHaveText(['Lighthouses', 'Lighthouses 2']);
});

test('a workspace too big for a link is offered as a file', async ({ explorer, page }) => {
  const noise = Array.from({ length: 2000 }, () => crypto.randomUUID() + crypto.randomUUID());
  await explorer.write(noise.map((line) => `-- ${line}`).join('\n'));
  await explorer.button('Share').click();
  await expect(page.getByRole('dialog')).toContainText('does not fit in a link');
  await downloaded(explorer, () => explorer.button('Save as a file').click());
});
