import { Client, types } from 'cassandra-driver';
import { afterAll, beforeAll, beforeEach, expect, it } from 'vitest';
import { Database, Host } from '../../engine/index.ts';
import { LOOPBACK, listen } from '../listen.ts';
import { protocolServer } from '../protocol/server.ts';
import { Watch } from './watch.ts';

const database = Database.inMemory({ seed: 1 });
const host = new Host('test', database);
const watcher = new Watch(host);
const server = protocolServer(database, { watcher, listeners: host.listeners });
const page = watcher.connect(undefined);
const prepare = true;
const INSERT = 'INSERT INTO t (k, c, v) VALUES (?, ?, ?)';
let client: Client;

const tallies = () => page.activity().tallies.filter(({ housekeeping }) => !housekeeping);

async function run(script) {
  const { run } = await page.start({ script });
  await page.advance(run);
  return run;
}

beforeAll(async () => {
  const address = `${LOOPBACK}:${await listen(server, 0)}`;
  watcher.attend(server, address);
  client = new Client({ contactPoints: [address], localDataCenter: 'datacenter1' });
  await client.execute("CREATE KEYSPACE k WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 3}");
  await client.execute('USE k');
  await client.execute('CREATE TABLE t (k int, c int, v text, PRIMARY KEY (k, c))');
  expect(tallies().map(({ latest }) => latest.reach.kind)).toEqual(['schema', 'schema']);
  expect(page.activity().connections).toBeGreaterThan(0);
});

beforeEach(() => page.clearActivity());

afterAll(async () => {
  await client.shutdown();
  server.close();
});

it('shows each statement with its values, verdict and cost', async () => {
  await client.execute(INSERT, [1, 1, "it's"], { prepare });
  await client.batch(
    [2, 3].map((k) => ({ query: INSERT, params: [k, 1, null] })),
    { prepare },
  );
  await client.execute("SELECT * FROM t WHERE v = 'it''s' ALLOW FILTERING");
  await client.execute('UPDATE t SET v = ? WHERE k = 1 AND c = 1 IF EXISTS', ['x']);
  expect(page.activity().arrivals.toReversed()).toMatchObject([
    {
      text: "INSERT INTO t (k, c, v) VALUES (1, 1, 'it''s')",
      form: 'prepared',
      consistency: 'LOCAL_ONE',
      reach: { kind: 'partition' },
      work: { nodes: 3 },
      selection: { keyspace: 'k', table: 't' },
    },
    { text: expect.stringMatching(/^BEGIN BATCH .*\(2, 1, null\); .*\(3, 1, null\); APPLY/), work: { partitions: 2 } },
    { form: 'plain', reach: { kind: 'scan' }, work: { rowsRead: 3, rowsReturned: 1 } },
    { text: "UPDATE t SET v = 'x' WHERE k = 1 AND c = 1 IF EXISTS", reach: { conditional: true } },
  ]);
});

it('shows a refusal, whether it comes in preparing, binding or running', async () => {
  await expect(client.execute('SELECT * FROM t WHERE v = ?', ['a'], { prepare })).rejects.toThrow();
  await expect(client.execute('SELECT * FROM t WHERE k = ?', [1, 2])).rejects.toThrow();
  await expect(client.batch(['DELETE FROM nope WHERE k = 1'])).rejects.toThrow();
  await expect(client.execute(INSERT, [null, 1, 'a'], { prepare })).rejects.toThrow();
  expect(tallies()).toMatchObject(Array(4).fill({ runs: 1, failures: 1, latest: { failure: { code: 'invalid' } } }));
  expect(tallies()[0].latest.failure.why).toMatch(/every row of the table/);
});

it('lets the page stop nodes under the application', async () => {
  const write = (consistency) => client.execute(INSERT, [1, 2, 'a'], { prepare, consistency });
  const { nodes } = page.outcome({ run: await run('SELECT * FROM k.t WHERE k = 1;'), index: 0 }).trace;
  await run(`:stop ${nodes[0]}`);
  await write(types.consistencies.quorum);
  expect(tallies()[0].latest.trouble.join()).toMatch(/hint/);
  await expect(write(types.consistencies.all)).rejects.toThrow();
  expect(tallies()[0].latest.failure.code).toBe('unavailable');
  await run(`:start ${nodes[0]}`);
  await write(types.consistencies.all);
  expect(tallies()[0]).toMatchObject({ latest: { trouble: [] }, latestFailure: { consistency: 'ALL' } });
});

it('never lets undo take back an application’s write, and keeps no journal of them', async () => {
  await run('DELETE FROM k.t WHERE k = 2;');
  await client.execute('SELECT * FROM t WHERE k = 2');
  expect(page.status().undo).toMatch(/DELETE/);
  const { version } = page.status();
  await client.execute(INSERT, [9, 9, 'kept'], { prepare });
  await expect(page.undo()).rejects.toThrow(/nothing to undo/);
  expect(database.cluster.journal).toBeUndefined();
  expect(page.status().version).not.toBe(version);

  await run('TRUNCATE k.t;');
  await page.undo();
  expect((await client.execute('SELECT v FROM t WHERE k = 9')).first().v).toBe('kept');
});

it('tells drivers of a change of schema that the page makes', async () => {
  await run("CREATE KEYSPACE added WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1};");
  await expect.poll(() => client.metadata.keyspaces.added, { timeout: 10_000 }).toBeDefined();
});
