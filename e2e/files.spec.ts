import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { Explorer, expect, test } from './fixtures.ts';

async function drop(page: Page, name: string, content: string | number[]): Promise<void> {
  const dataTransfer = await page.evaluateHandle(
    (file) => {
      const transfer = new DataTransfer();
      transfer.items.add(
        new File([typeof file.content === 'string' ? file.content : Uint8Array.from(file.content)], file.name),
      );
      return transfer;
    },
    { name, content },
  );
  const editor = page.getByRole('textbox', { name: 'Editor' });
  await editor.dispatchEvent('dragenter', { dataTransfer });
  await expect(page.getByText('Drop to open')).toBeVisible();
  await editor.dispatchEvent('drop', { dataTransfer });
}

const SALES = [
  '\ufeffShop;Sold on;Amount;Note',
  'Köln;01/02/2024;1.234,50;=1+1',
  'Köln;03/02/2024;7,25;<b>bold</b>',
  ';04/02/2024;2,00;no shop',
].join('\r\n');

test('a dropped CSV file becomes a table, in one step to undo, and comes out again', async ({ explorer, page }) => {
  await drop(page, 'Sales 2024.csv', SALES);
  const dialog = page.getByRole('dialog', { name: 'Import Sales 2024.csv' });
  await expect(dialog.getByText('What does 01/02/2024 mean')).toBeVisible();
  await expect(explorer.button('Import')).toBeDisabled();
  await explorer.button('1 February 2024').click();
  await dialog.getByLabel('Key role of Shop').selectOption('Partition key');
  await expect(dialog.getByRole('status')).toHaveText('1 row to store · 1 overwritten · 1 rejected');
  await expect(dialog.getByRole('region', { name: 'Rejected rows' })).toContainText('Line 4');
  await explorer.expectAccessible();

  await dialog.getByLabel('Key role of Sold on').selectOption('Clustering ↓');
  await expect(dialog.getByRole('status')).toHaveText('2 rows to store · 1 rejected');
  const rejected = page.waitForEvent('download');
  await explorer.button('Import').click();
  expect(readFileSync(await (await rejected).path(), 'utf8')).toBe(';04/02/2024;2,00;no shop\n');
  await expect(explorer.result).toContainText('2 rows imported and 1 rejected');

  await explorer.choose('Import / export', 'Export data…');
  await page.getByRole('radio', { name: /^CSV/ }).check();
  await explorer.expectAccessible();
  const exported = page.waitForEvent('download');
  await explorer.button('Export').click();
  expect(readFileSync(await (await exported).path(), 'utf8')).toBe(
    "\ufeffshop,sold_on,amount,note\r\nKöln,2024-02-03,7.25,<b>bold</b>\r\nKöln,2024-02-01,1234.5,'=1+1\r\n",
  );

  await expect(explorer.region('Schema')).toContainText('sales_2024');
  await page.getByRole('button', { name: /^Undo/ }).click();
  await expect(explorer.region('Schema')).not.toContainText('sales_2024');
});

test('a dropped script runs past its refusals, which are listed by line', async ({ explorer, page }) => {
  await drop(page, 'latin.cql', [0x2d, 0x2d, 0xe9]);
  await expect(page.getByText('latin.cql is not UTF-8 text')).toBeVisible();
  await drop(
    page,
    'setup.cql',
    '\ufeffCREATE TABLE coast.t (k int PRIMARY KEY);\r\nSELEC 1;\r\nINSERT INTO coast.t (k) VALUES (1);\r\nSELECT * FROM coast.nowhere;',
  );
  await expect(explorer.editor).toContainText('SELEC 1');
  await explorer.button('Run all').click();
  await explorer.button('2 refused').click();
  const rows = explorer.result.getByRole('grid', { name: 'Statements' }).locator('tbody tr');
  await expect(rows).toHaveText([/^2SELEC 1;/, /^4SELECT.*no table nowhere/]);
});

test('a long import shows its progress, and can be cancelled', async ({ explorer, page }) => {
  await drop(page, 'many.jsonl', Array.from({ length: 400_000 }, (_, id) => `{"id":${id}}`).join('\n'));
  await page.getByLabel('Key role of id').selectOption('Partition key');
  await explorer.button('Import').click();
  await expect(explorer.result.getByText(/ of [\d,]+ rows/)).toBeVisible();
  await explorer.button('Cancel').click();
  await expect(explorer.result).toContainText('The import stopped before the end of the file');
});

test('an import that waits its turn does not follow the user into another workspace', async ({ explorer, page }) => {
  await explorer.write('CREATE TABLE coast.t (k bigint PRIMARY KEY, v int);\n:generate coast.t 5000000');
  await explorer.button('Run all').click();
  await drop(page, 'waiting.csv', 'id\n1');
  await page.getByLabel('Keyspace', { exact: true }).fill('fresh');
  await page.getByLabel('Key role of id').selectOption('Partition key');
  await explorer.button('Import').click();
  await expect(explorer.result.getByText(/ of 5,000,000 rows/)).toBeVisible();
  await explorer.choose(/^Workspace /, 'New empty');
  await expect(explorer.button('Workspace Untitled')).toBeVisible();
  await explorer.run("SELECT count(*) FROM system_schema.keyspaces WHERE keyspace_name = 'fresh';");
  await explorer.expectRows(['0']);
});

test('a statement that will not end is stopped from another tab than the one it runs in, and nothing is lost', async ({
  explorer,
  context,
}) => {
  await explorer.run('CREATE TABLE coast.t (k int PRIMARY KEY); INSERT INTO coast.t (k) VALUES (1);');
  const second = new Explorer(await context.newPage());
  await second.open();
  await second.choose('Import / export', 'Files for SOURCE and COPY…');
  const chooser = second.page.waitForEvent('filechooser');
  await second.button('Attach files').click();
  const files = {
    a: `INSERT INTO coast.t (k) VALUES (2);${"SOURCE 'b';".repeat(5000)}`,
    b: "SOURCE 'c';".repeat(5000),
    c: ';'.repeat(50_000),
  };
  await (await chooser).setFiles(
    Object.entries(files).map(([name, text]) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(text) })),
  );
  await expect(second.page.getByRole('list', { name: 'Attached files' })).toHaveText('abc');
  await second.button('Close').click();

  await second.write("SOURCE 'a';");
  await second.button('Run all').click();
  await second.button('Cancel').click();
  await second.button('Stop it').click();
  await expect(second.page.getByText('The statement was stopped')).toBeVisible();
  for (const tab of [second, explorer]) {
    await tab.run('SELECT * FROM coast.t;');
    await tab.expectRows(['1']);
  }
});
