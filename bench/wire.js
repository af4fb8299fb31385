// `ringside serve` through the npm driver, beside a real Cassandra if commands to start and stop one are given.
import { execSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import cassandra from 'cassandra-driver';
import { median } from 'd3-array';
import { root } from '../scripts/project.js';

const HOST = '127.0.0.1';
const OPERATIONS = 20_000;
const IN_FLIGHT = 64;
const FIXTURE_ROWS = 100;
const START_SECONDS = 300;
const table = (name) => `CREATE TABLE ${name} (sensor text, at int, temp double, note text, PRIMARY KEY (sensor, at))`;
const insert = (name) => `INSERT INTO ${name} (sensor, at, temp, note) VALUES (?, ?, ?, ?)`;
const row = (i) => [`sensor-${i % 200}`, i, i / 4, `note ${i}`];

async function freePort() {
  const server = createServer().listen(0, HOST);
  await once(server, 'listening');
  const { port } = server.address();
  await new Promise((closed) => server.close(closed));
  return port;
}

function accepts(port) {
  const socket = connect(port, HOST);
  return once(socket, 'connect')
    .then(
      () => true,
      () => false,
    )
    .finally(() => socket.destroy());
}

/** Launches a server, and gives a connected client with the milliseconds until its first answer. */
async function launch(port, start) {
  if (await accepts(port)) throw new Error(`Something listens on port ${port} already, so it would be timed instead.`);
  const started = performance.now();
  const stop = start();
  while (!(await accepts(port))) {
    if (performance.now() - started > START_SECONDS * 1000) throw new Error(`Nothing came to listen on port ${port}.`);
    await sleep(5);
  }
  const client = new cassandra.Client({ contactPoints: [`${HOST}:${port}`], localDataCenter: 'datacenter1' });
  await client.execute('SELECT release_version FROM system.local');
  return { client, stop, millis: performance.now() - started };
}

async function perSecond(count, inFlight, operation) {
  let next = 0;
  const started = performance.now();
  const work = async () => {
    while (next < count) await operation(next++);
  };
  await Promise.all(Array.from({ length: inFlight }, work));
  return count / ((performance.now() - started) / 1000);
}

const write = (client, name) => (i) => client.execute(insert(name), row(i), { prepare: true });

const read = (client) => async (i) => {
  const [sensor, at, , note] = row(i);
  const query = 'SELECT temp, note FROM bench.t WHERE sensor = ? AND at = ?';
  const { rows } = await client.execute(query, [sensor, at], { prepare: true });
  if (rows[0]?.note !== note) throw new Error(`Wrong answer for row ${i}.`);
};

let fixtures = 0;
async function fixture(client) {
  const name = `bench.fixture${fixtures++}`;
  await client.execute(table(name));
  await perSecond(FIXTURE_ROWS, IN_FLIGHT, write(client, name));
  const { rows } = await client.execute(`SELECT count(*) FROM ${name}`);
  if (Number(rows[0].count) !== FIXTURE_ROWS) throw new Error(`${name} has ${rows[0].count} rows.`);
  await client.execute(`DROP TABLE ${name}`);
}

const WORKLOADS = {
  [`Prepared writes, ${IN_FLIGHT} at once`]: (client) => perSecond(OPERATIONS, IN_FLIGHT, write(client, 'bench.t')),
  [`Prepared reads, ${IN_FLIGHT} at once`]: (client) => perSecond(OPERATIONS, IN_FLIGHT, read(client)),
  'Prepared writes, one at a time': (client) => perSecond(OPERATIONS / 4, 1, write(client, 'bench.t')),
  'Prepared reads, one at a time': (client) => perSecond(OPERATIONS / 4, 1, read(client)),
  'Create, fill and drop a table': (client) => perSecond(3, 1, () => fixture(client)),
};

/** `real` has the `port` of a Cassandra on this machine, and the shell commands that `start` and `stop` it. */
export async function compareServers(real, rounds, report) {
  const port = await freePort();
  const servers = {};
  try {
    servers.Ringside = await launch(port, () => {
      const server = spawn(process.execPath, [join(root, 'dist/cli/ringside.js'), 'serve', '--port', String(port)]);
      return () => server.kill();
    });
    if (real.start) {
      servers.Cassandra = await launch(real.port, () => {
        spawn(real.start, { shell: true, stdio: 'ignore' });
        return () => execSync(real.stop);
      });
    }
    const each = (pick) => Object.fromEntries(Object.entries(servers).map(([name, own]) => [name, pick(own)]));
    report({ workload: 'Launch to first answer', unit: 'ms', medians: each(({ millis }) => millis) });
    for (const { client } of Object.values(servers)) {
      await client.execute(
        "CREATE KEYSPACE IF NOT EXISTS bench WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}",
      );
      await client.execute('DROP TABLE IF EXISTS bench.t');
      await client.execute(table('bench.t'));
    }
    for (const [workload, run] of Object.entries(WORKLOADS)) {
      const rates = new Map(Object.values(servers).map((server) => [server, []]));
      // Two rounds more, and not counted, let Java's compiler warm up.
      for (let round = 0; round < rounds + 2; round++)
        for (const [{ client }, own] of rates) own.push(await run(client));
      report({ workload, unit: 'per second', medians: each((server) => median(rates.get(server).slice(2))) });
    }
  } finally {
    for (const { client, stop } of Object.values(servers)) {
      await client.shutdown();
      stop();
    }
  }
}
