import { spawn } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { Explorer, expect, test } from './fixtures.ts';

const SETUP = `
CREATE KEYSPACE harbour WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1};
CREATE TABLE harbour.calls (port text, day int, ship text, PRIMARY KEY (port, day));
INSERT INTO harbour.calls (port, day, ship) VALUES ('Leith', 1, 'Petrel') USING TIMESTAMP 1772355600000123;
INSERT INTO harbour.calls (port, day, ship) VALUES ('Leith', 2, 'Skua') USING TTL 200000;
`;

const children = [];
test.afterAll(() => {
  for (const child of children) child.kill();
});

/** Starts a command, and gives the first thing that it prints which matches. */
async function launch(args, pattern) {
  const child = spawn(process.execPath, ['scripts/ringside.js', ...args], { stdio: ['ignore', 'pipe', 'inherit'] });
  children.push(child);
  for await (const line of createInterface(child.stdout)) if (pattern.test(line)) return [pattern.exec(line)[0], child];
  throw new Error(`ringside ${args[0]} ended early.`);
}

test('an operator explores a cluster, cannot change it, loses it, and simulates a copy', async ({ page }, info) => {
  writeFileSync(info.outputPath('setup.cql'), SETUP);
  const [address, cluster] = await launch(
    ['serve', '--port', '0', '--init', info.outputPath('setup.cql')],
    /127[\d.:]+/,
  );
  const [link] = await launch(['attach', address, '--explore-port', '0'], /http\S+/);
  const explorer = new Explorer(page);
  const [ring, rows, cells] = ['Ring', 'Clustering order', 'Cell versions'].map((name) => explorer.region(name));

  await page.goto(link);
  await expect(explorer.storage).toHaveText('Read-only');
  await expect(explorer.editor).toContainText('SELECT * FROM harbour.calls LIMIT 20');
  await expect(rows).toContainText('does not scan');

  await explorer.button('Find a key').click();
  await ring.getByRole('textbox').fill('Leith');
  await expect(ring).toContainText('-7733966580857083269');
  await expect(rows).toContainText('TTL 2 d 7 h');
  await rows.getByText('Petrel').click();
  await expect(cells).toContainText('2026-03-01 09:00:00.000123');
  await expect(cells).toContainText('only the version that wins');

  await explorer.write("DELETE FROM harbour.calls WHERE port = 'Leith';");
  await explorer.button('Run all').click();
  await expect(explorer.result).toContainText('attached read-only');
  await explorer.write("SELECT day, ship FROM harbour.calls WHERE port = 'Leith';");
  await explorer.button('Run all').click();
  await explorer.expectRows(['1 | Petrel', '2 | Skua']);
  await expect(explorer.region('How it ran')).toContainText('one partition');
  await expect(page.getByRole('list', { name: 'The cluster’s trace' })).toContainText('SELECT day, ship');
  await explorer.expectAccessible();
  await expect(await explorer.view('Inside a node')).toContainText('cannot see inside');

  await explorer.button('Command palette').click();
  const choices = page.getByRole('listbox', { name: 'Command palette' });
  await expect(choices).toContainText('Table: harbour.calls');
  await expect(choices).not.toContainText(/Share|Export|Duplicate|Import CSV|COPY|nodetool|:skip/);
  await page.keyboard.press('Escape');

  cluster.kill();
  await expect(page.getByText('The cluster cannot be read.')).toBeVisible();
  await explorer.button('Simulate a copy').click();
  await expect(explorer.result).toContainText('harbour at QUORUM: 100.0% of the ring is available');
  await explorer.saved();
});
