import { text } from 'node:stream/consumers';
import { expect, test } from './fixtures.ts';

test('Ctrl+Enter runs the statement at the cursor, or else the selection', async ({ explorer, page }) => {
  await explorer.write(
    "SELECT name FROM coast.lighthouses WHERE name = 'old tern';\nSELECT count(*) FROM coast.lighthouses;",
  );
  await page.keyboard.press('Control+Enter');
  await explorer.expectRows(['12']);
  await page.keyboard.press('ArrowUp');
  await page.keyboard.press('Home');
  await page.keyboard.press('Control+Enter');
  await explorer.expectRows(['old tern']);
  await page.keyboard.press('ControlOrMeta+A');
  await page.keyboard.press('Control+Enter');
  await expect(explorer.result).toContainText('Ran 2 statements');
});

test('Ctrl+Enter runs straight after a level is picked, though a menu button has the focus', async ({
  explorer,
  page,
}) => {
  await explorer.choose(/^Consistency/, /^ALL/);
  await expect(explorer.button('Consistency ALL')).toBeFocused();
  await page.keyboard.press('Control+Enter');
  await expect(explorer.region('How it ran')).toContainText('ALL');
  await expect(page.getByRole('menu')).toBeHidden();
});

test('completion and hover help know a table that the script has yet to create', async ({ explorer, page }) => {
  await explorer.write('USE coast;\nCREATE TABLE tides (port text, height int, PRIMARY KEY (port));\nSELECT * FROM ');
  await page.keyboard.type('ti');
  await page.getByRole('option', { name: /^tides/ }).click();
  await page.keyboard.type(' WHERE p');
  await expect(page.getByRole('listbox', { name: 'Completions' }).getByRole('option').first()).toHaveText('porttext');
  await explorer.expectAccessible();
  await page.keyboard.press('Tab');
  await expect(explorer.editor).toContainText('SELECT * FROM tides WHERE port');
  await explorer.editor.getByText('port', { exact: true }).last().hover();
  await expect(page.getByRole('tooltip')).toContainText('Partition key');

  await page.keyboard.type(';\n:sto');
  await page.getByRole('option', { name: /^:stop/ }).click();
  await page.keyboard.type(' n');
  await page.getByRole('option', { name: /^n3/ }).click();
  await expect(explorer.editor).toContainText(':stop n3');
});

test('a live check underlines the words at fault before anything runs, and one click fixes them', async ({
  explorer,
  page,
}) => {
  await explorer.write(
    'CREATE TABLE coast.tides (port text PRIMARY KEY, height int);\nSELECT hieght FROM coast.tides;',
  );
  await expect(explorer.editor.locator('.at-fault')).toHaveText(['hieght']);
  await page.getByRole('note', { name: 'Problem' }).getByRole('button', { name: 'Use height' }).click();
  await expect(explorer.editor).toContainText('SELECT height FROM');
  await expect(explorer.editor.locator('.at-fault')).toHaveCount(0);
  await expect(explorer.region('Schema')).not.toContainText('tides');
});

test('a statement with several ways out offers them in a menu', async ({ explorer }) => {
  await explorer.write('SELECT * FROM coast.logbook WHERE wind > 30;');
  await explorer.choose('Fixes', /^Index wind/);
  await expect(explorer.editor).toContainText(/CREATE .*INDEX/);
  await expect(explorer.editor).toBeFocused();
  await explorer.button('Run all').click();
  await expect(explorer.result).toContainText('1 row');
});

test('a refusal says why, and its fix runs', async ({ explorer }) => {
  await explorer.run('SELECT lighthouse, wind FROM coast.logbook WHERE wind > 30;');
  await expect(explorer.result.getByRole('alert').locator('mark')).toContainText('wind');
  await expect(explorer.editor.locator('.at-fault').first()).toContainText('wind');
  await explorer.expectAccessible();
  await explorer.result.getByRole('button', { name: /ALLOW FILTERING/ }).click();
  await explorer.expectRows(['gull rock | 34']);
  await expect(explorer.editor).toContainText('ALLOW FILTERING');
  await expect(explorer.result).toContainText(/Read 32 rows .* in 12 partitions to return 1\./);
});

test('a mistake at the end of a 5,000-line script is found', async ({ explorer }) => {
  const inserts = Array.from({ length: 5000 }, (_, n) => `INSERT INTO coast.n (k, v) VALUES (${n}, ${n});`);
  await explorer.write(
    ['CREATE TABLE coast.n (k int PRIMARY KEY, v int);', ...inserts, 'SELECT w FROM coast.n;'].join('\n'),
  );
  await expect(explorer.editor.locator('.at-fault')).toHaveText(['w']);
});

test('scripts can be added, renamed, deleted and brought back, and outlast a reload', async ({ explorer, page }) => {
  await explorer.choose(/^Script:/, 'New script');
  await expect(explorer.editor).not.toContainText('gull rock');
  await explorer.write('-- my notes');
  await explorer.choose(/^Script:/, 'Rename script…');
  await page.getByRole('textbox', { name: 'Name' }).fill('Week 2');
  await page.keyboard.press('Enter');
  await explorer.choose('Script: Week 2', 'Delete script');
  await expect(explorer.editor).toContainText('gull rock');
  await explorer.choose(/^Script:/, 'Bring back the deleted script');
  await explorer.saved();
  await page.reload();
  await expect(explorer.button('Script: Week 2')).toBeVisible();
  await expect(explorer.editor).toHaveText('-- my notes');
});

test('a script keeps its undo history while another is open', async ({ explorer, page }) => {
  await explorer.write('-- a slip');
  await explorer.choose(/^Script:/, 'Sample data');
  await explorer.choose(/^Script:/, 'Start here');
  await expect(page.getByRole('menu')).toBeHidden();
  await explorer.editor.press('ControlOrMeta+z');
  await expect(explorer.editor).toContainText('gull rock');
});

test('history holds what was typed and what buttons ran, and can be searched after a reload', async ({
  explorer,
  page,
}) => {
  await explorer.run('SELECT shore FROM coast.lighthouses;');
  await explorer.choose(/^Consistency/, /^QUORUM/);
  await expect(explorer.button('Consistency QUORUM')).toBeVisible();
  await explorer.write('-- empty');
  await explorer.saved();
  await page.reload();
  await expect(explorer.button('Consistency QUORUM')).toBeVisible();
  await explorer.button('History').click();
  await expect(page.getByRole('dialog').getByRole('option').first()).toContainText('CONSISTENCY QUORUM');
  await page.keyboard.type('shore');
  await expect(page.getByRole('dialog').getByRole('option')).toHaveCount(1);
  await page.keyboard.press('Enter');
  await expect(explorer.editor).toContainText('SELECT shore FROM');
  await expect(explorer.editor).toBeFocused();
});

test('SOURCE and COPY FROM read attached files, and COPY TO is a download', async ({ explorer, page }) => {
  await explorer.run("SOURCE 'tides.cql';");
  await expect(explorer.result.getByRole('alert')).toContainText('is attached');
  await explorer.choose(/^Script:/, 'Files for SOURCE and COPY…');
  const chooser = page.waitForEvent('filechooser');
  await explorer.button('Attach files').click();
  const file = (name: string, body: string) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(body) });
  await (await chooser).setFiles([
    file('tides.cql', 'CREATE TABLE coast.tides (port text PRIMARY KEY, height int);'),
    file('tides.csv', 'hull,7\n'),
  ]);
  await expect(page.getByRole('list', { name: 'Attached files' }).getByRole('listitem')).toHaveCount(2);
  await page.keyboard.press('Escape');
  const download = page.waitForEvent('download');
  await explorer.run("SOURCE 'tides.cql';\nCOPY coast.tides FROM 'data/tides.csv';\nCOPY coast.tides TO 'out.csv';");
  expect(await text(await (await download).createReadStream())).toBe('hull,7\r\n');
});
