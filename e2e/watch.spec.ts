import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { Client, types } from 'cassandra-driver';
import { Explorer, expect, test } from './fixtures.ts';

const INSERT = 'INSERT INTO shop.orders (customer, placed) VALUES (?, ?)';
const children = [];
test.afterAll(() => {
  for (const child of children) child.kill();
});

async function serve(folder, explorePort) {
  const args = ['serve', '--port', '0', '--explore-port', explorePort, '--data', folder];
  const child = spawn(process.execPath, ['scripts/ringside.js', ...args], { stdio: ['ignore', 'pipe', 'inherit'] });
  children.push(child);
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const [address] = /127[\d.:]+/.exec((await lines.next()).value);
  const [link] = /http\S+/.exec((await lines.next()).value);
  return { child, address, link };
}

test('an engineer watches an application, stops a node, and finds the data after a kill', async ({
  page,
  context,
  consoleErrors,
}, info) => {
  // It may have to build the command line first.
  test.slow();
  const folder = info.outputPath('data');
  const { child, address, link } = await serve(folder, '0');
  const explorer = new Explorer(page);
  const activity = explorer.region('Activity');
  const requests = [];
  page.on('request', (request) => requests.push(`${request.url().split('#')[0]} ${request.headers().referer}`));

  await page.goto(link.split('#')[0]);
  await expect(page.getByRole('alert')).toContainText('needs the server’s link');
  await page.goto(link);
  await expect(activity).toContainText('Waiting for your application');
  await expect(explorer.storage).toHaveText('On disk');
  expect([page.url(), ...requests].join()).not.toContain(link.split('=')[1]);

  const client = new Client({ contactPoints: [address], localDataCenter: 'datacenter1' });
  const insert = (placed) =>
    client.execute(INSERT, ['ada', placed], { prepare: true, consistency: types.consistencies.all });
  await client.execute("CREATE KEYSPACE shop WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 6}");
  await client.execute('CREATE TABLE shop.orders (customer text, placed int, PRIMARY KEY (customer, placed))');
  await Promise.all([1, 2].map(insert));
  const entry = activity.getByRole('listitem').filter({ hasText: INSERT });
  await expect(entry).toContainText(/× 2.*one partition.*6 nodes · prepared/);
  await expect(activity).not.toContainText('system_schema');
  await expect(explorer.region('Clustering order')).toContainText('2 stored rows');
  await insert(3);
  await expect(explorer.region('Clustering order')).toContainText('3 stored rows');

  await explorer.region('Ring').getByRole('button', { name: 'Stop n2' }).click();
  await expect(page.getByRole('banner')).toContainText('1 away');
  await expect(insert(4)).rejects.toThrow(/ALL/);
  await client.shutdown();
  await expect(entry).toContainText(/unavailable.*1 failed/);
  await entry.getByRole('button').click();
  await expect(entry).toContainText(/\('ada', 4\).*Down: n2/);
  await explorer.expectAccessible();

  child.kill('SIGKILL');
  await once(child, 'exit');
  await expect(page.getByRole('alert')).toContainText('does not answer');
  await expect(explorer.region('Clustering order')).toContainText('3 stored rows');
  const again = await serve(folder, new URL(link).port);
  await expect(page.getByRole('alert')).toContainText('has started again');
  const other = await context.newPage();
  await other.goto(again.link);
  await expect(new Explorer(other).storage).toHaveText('On disk');
  await other.close();
  await expect(activity).toContainText('Waiting for your application');
  await explorer.write('SELECT placed FROM shop.orders;');
  await explorer.button('Run all').click();
  await explorer.expectRows(['1', '2', '3']);

  // A copy is an ordinary workspace of the browser's.
  await explorer.choose(/^Workspace/, 'Duplicate workspace');
  await explorer.saved();
  await expect(activity).toBeHidden();
  await explorer.expectRows(['1', '2', '3']);
  await explorer.choose(/^Workspace/, 'Local server');
  await expect(explorer.storage).toHaveText('On disk');

  const unexpected = consoleErrors.splice(0).filter((text) => !/net::ERR_|status of 401/.test(text));
  expect(unexpected).toEqual([]);
});
