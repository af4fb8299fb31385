import { once } from 'node:events';
import { connect } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { Client, types } from 'cassandra-driver';
import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { Database, Shell, splitScript } from '../../engine/index.ts';
import { LOOPBACK, listen } from '../listen.ts';
import { protocolServer } from './server.ts';

const database = Database.inMemory({ seed: 1, now: Date.now });
const server = protocolServer(database);
const prepare = true;
let port: number;
let client: Client;

const newClient = () => new Client({ contactPoints: [`${LOOPBACK}:${port}`], localDataCenter: 'datacenter1' });
const failure = (promise) =>
  promise.then(
    () => expect.unreachable(),
    (error) => Object.values(error.innerErrors ?? {})[0] ?? error,
  );
const operate = (line) => new Shell(database.session({ strict: false })).run(splitScript(line)[0]);

beforeAll(async () => {
  port = await listen(server, 0);
  client = newClient();
  await client.execute("CREATE KEYSPACE k WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 3}");
  await client.execute('USE k');
  await client.execute('CREATE TABLE t (k int, c int, v text, PRIMARY KEY (k, c))');
});

afterAll(async () => {
  await client.shutdown();
  server.close();
});

describe('the npm driver', () => {
  it('steps down to version 4, sees one node, and reads the schema', async () => {
    expect(client.controlConnection.protocolVersion).toBe(4);
    expect(client.hosts.length).toBe(1);
    const table = await client.metadata.getTable('k', 't');
    expect([table.partitionKeys[0].name, table.clusteringKeys[0].name]).toEqual(['k', 'c']);
  });

  it('gets back values of every kind', async () => {
    await client.execute('CREATE TYPE place (street text, at frozen<tuple<int, double>>)');
    const columns = {
      k: ['uuid PRIMARY KEY', types.Uuid.random()],
      big: ['bigint', types.Long.MAX_VALUE],
      bytes: ['blob', Buffer.from([0, 255])],
      day: ['date', types.LocalDate.fromString('2024-02-29')],
      dec: ['decimal', types.BigDecimal.fromString('-1.10')],
      home: ['place', { street: 'Ø 🙂', at: new types.Tuple(1, 0.5) }],
      ip: ['inet', types.InetAddress.fromString('::1')],
      m: ['map<text, frozen<list<smallint>>>', { a: [1, -2] }],
      s: ['set<boolean>', [false, true]],
      span: ['duration', types.Duration.fromString('1mo2d3ns')],
      stamp: ['timestamp', new Date(-1500)],
      vec: ['vector<float, 2>', new Float32Array([0.5, 2])],
    };
    const entries = Object.entries(columns);
    await client.execute(`CREATE TABLE kinds (${entries.map(([name, [type]]) => `${name} ${type}`)})`);
    const values = entries.map(([, [, value]]) => value);
    await client.execute(`INSERT INTO kinds (${Object.keys(columns)}) VALUES (${values.map(() => '?')})`, values, {
      prepare,
    });
    const row = (await client.execute('SELECT * FROM kinds')).first().values();
    const plain = (list) =>
      JSON.stringify(list.map((value) => (value.subarray || value.elements ? [...value] : value)));
    expect(plain(row)).toBe(plain(values));
  });

  it('pages through a batch of prepared and plain statements', async () => {
    const inserts = [1, 2, 3, 4].map((c) => ({ query: 'INSERT INTO t (k, c) VALUES (1, ?)', params: [c] }));
    await client.batch(inserts, { prepare });
    await client.batch(['INSERT INTO t (k, c) VALUES (1, 5)'], { logged: false });
    const result = await client.execute('SELECT c FROM t WHERE k = ?', [1], { prepare, fetchSize: 2 });
    expect(result.rows).toHaveLength(2);
    const all = [];
    for await (const { c } of result) all.push(c);
    expect(all).toEqual([1, 2, 3, 4, 5]);
  });

  it('binds named, unset and null values, and sets the timestamp', async () => {
    const insert = 'INSERT INTO t (k, c, v) VALUES (2, 1, :v)';
    const read = async () =>
      (await client.execute('SELECT v, writetime(v) FROM t WHERE k = 2')).first().values().map(String);
    await client.execute(insert, { v: 'kept' }, { timestamp: 7 });
    await client.execute(insert, [types.unset], { prepare });
    expect(await read()).toEqual(['kept', '7']);
    await client.execute(insert, [null], { prepare });
    expect(await read()).toEqual(['null', 'null']);
    expect(await failure(client.execute(insert, ['a', 'b']))).toMatchObject({ code: 0x2200 });
  });

  it('sees a new column through a statement prepared before it', async () => {
    await client.execute('CREATE TABLE grows (k int PRIMARY KEY)');
    await client.execute('INSERT INTO grows (k) VALUES (1)');
    await client.execute('SELECT * FROM grows', [], { prepare });
    await client.execute('ALTER TABLE grows ADD v int');
    expect({ ...(await client.execute('SELECT * FROM grows', [], { prepare })).first() }).toEqual({ k: 1, v: null });
  });

  it('gets each error with its fields', async () => {
    const all = {
      consistency: types.consistencies.all,
      retry: { onUnavailable: rethrow, onReadTimeout: rethrow, onWriteTimeout: rethrow },
    };
    function rethrow() {
      return { decision: 0 };
    }
    expect(await failure(client.execute('SELEC'))).toMatchObject({
      code: 0x2000,
      message: expect.stringMatching(/^line 1:1 /),
    });
    expect(await failure(client.execute('CREATE TABLE t (k int PRIMARY KEY)'))).toMatchObject({
      keyspace: 'k',
      table: 't',
    });
    const replica = operate('nodetool getendpoints k t 3')
      .output.split('\n')
      .find((address) => address !== LOOPBACK);
    operate(`:pause ${replica}`);
    const counts = { received: 2, blockFor: 3 };
    expect(await failure(client.execute('SELECT * FROM t WHERE k = 3', [], all))).toMatchObject({
      code: 0x1200,
      ...counts,
    });
    const insert = 'INSERT INTO t (k, c) VALUES (3, 1)';
    expect(await failure(client.execute(insert, [], all))).toMatchObject({
      code: 0x1100,
      writeType: 'SIMPLE',
      ...counts,
    });
    operate(`:stop ${replica}`);
    expect(await failure(client.execute(insert, [], all))).toMatchObject({ code: 0x1000, required: 3, alive: 2 });
    operate(`:start ${replica}`);
  });

  it('gets warnings and traces', async () => {
    const { info } = await client.execute('SELECT count(*) FROM t', [], { traceQuery: true });
    expect(info.warnings).toHaveLength(1);
    const trace = await client.metadata.getTrace(info.traceId);
    expect(trace.parameters.query).toBe('SELECT count(*) FROM t');
    expect(trace.events.length).toBeGreaterThan(1);
  });

  it("hears of another client's schema changes", async () => {
    const other = newClient();
    await other.connect();
    await client.execute(
      "CREATE KEYSPACE news WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}",
    );
    await vi.waitFor(() => expect(other.metadata.keyspaces).toHaveProperty('news'), 20_000);
    await client.execute('DROP KEYSPACE news');
    await vi.waitFor(() => expect(other.metadata.keyspaces).not.toHaveProperty('news'), 20_000);
    await other.shutdown();
  });
});

describe('frames', () => {
  const frame = (opcode, body = '', version = 4, length = body.length) => {
    const header = Buffer.from([version, 0, 0, 7, opcode, 0, 0, 0, 0]);
    header.writeUInt32BE(length, 5);
    return Buffer.concat([header, Buffer.from(body, 'latin1')]);
  };
  const STARTUP = frame(1, '\0\x01\0\x0bCQL_VERSION\0\x053.0.0');
  const QUERY = frame(7, '\0\0\0\x05USE k\0\x01\0');

  /** The opcode of each answer, or an error's code, up to the end of the connection. */
  async function answers(chunks, hangUp = false) {
    const socket = connect({ port, host: LOOPBACK, noDelay: true });
    await once(socket, 'connect');
    for (const chunk of chunks) await new Promise((resolve) => socket.write(chunk, () => setImmediate(resolve)));
    if (hangUp) socket.end();
    const found = [];
    for (let bytes = await buffer(socket); bytes.length > 0; bytes = bytes.subarray(9 + bytes.readInt32BE(5))) {
      found.push(bytes[4] === 0 ? `error ${bytes.readInt32BE(9).toString(16)}` : bytes[4]);
    }
    return found;
  }

  it('may come a byte at a time, or many at once', async () => {
    const bytes = Buffer.concat([STARTUP, QUERY, QUERY]);
    expect(
      await answers(
        [...bytes].map((byte) => Buffer.of(byte)),
        true,
      ),
    ).toEqual([2, 8, 8]);
    expect(await answers([bytes], true)).toEqual([2, 8, 8]);
  });

  it('ask the driver to prepare an unknown statement again', async () => {
    expect(await answers([STARTUP, frame(10, '\0\x01x\0\x01\0'), QUERY], true)).toEqual([2, 'error 2500', 8]);
  });

  it.each([
    ['of another version', frame(5, '', 5)],
    ['of a version with a shorter header', Buffer.from([2, 0, 0, 5, 0, 0, 0, 0])],
    ['that are too large', frame(7, '', 4, 2 ** 31)],
    ['that are cut short', frame(7, '\0\0\0\x09USE')],
    ['that are not UTF-8', frame(7, '\0\0\0\x01\xff\0\x01\0')],
    ['with an unknown opcode', frame(99)],
    ['that are HTTP', Buffer.from('GET / HTTP/1.1\r\n\r\n')],
  ])('%s end their own connection and no other', async (_, bad) => {
    expect(await answers([Buffer.concat([STARTUP, bad, QUERY])])).toEqual([2, 'error a']);
    expect((await client.execute('SELECT key FROM system.local')).rowLength).toBe(1);
  });

  it('of random bytes never cause a server error', async () => {
    const bodies = fc.string({ unit: fc.constantFrom(...'\0\0\0\x01\x02\x7f\xffa'), maxLength: 24, size: 'max' });
    const law = fc.asyncProperty(fc.constantFrom(7, 9, 10, 11, 13), bodies, async (opcode, body) => {
      const got = await answers([Buffer.concat([STARTUP, frame(opcode, body)])], true);
      expect(got).toHaveLength(2);
      expect(got).not.toContain('error 0');
    });
    await fc.assert(law, { seed: 1, numRuns: 200 });
  });
});
