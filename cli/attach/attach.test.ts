import { createServer } from 'node:net';
import { afterEach, describe, expect, it } from 'vitest';
import { Database, Mirror, RealService } from '../../engine/index.ts';
import { listen } from '../listen.ts';
import { OPCODE } from '../protocol/frames.ts';
import { protocolServer } from '../protocol/server.ts';
import { DriverLink } from './driver.ts';
import { Login } from './login.ts';
import { isSafeForPassword, parseTarget, tlsOptions } from './target.ts';

const host = '127.0.0.1';
const AUTHENTICATE = 3;
const BAD_CREDENTIALS = [0, 0, 1, 0, 0, 0];
const SETUP = [
  "CREATE KEYSPACE k WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}",
  "CREATE KEYSPACE other WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}",
  'CREATE TABLE k.t (p text, c int, s text static, v text, m map<text, int>, PRIMARY KEY (p, c))',
  'CREATE TABLE other.t (p text PRIMARY KEY)',
  "INSERT INTO k.t (p, c, v, m) VALUES ('it''s', 1, 'a', {'x': 1}) USING TIMESTAMP 9007199254740993",
  "UPDATE k.t USING TTL 500 AND TIMESTAMP 9007199254740995 SET m['y'] = 2 WHERE p = 'it''s' AND c = 1",
  ...Array.from({ length: 450 }, (_, c) => `INSERT INTO k.t (p, c) VALUES ('wide', ${c})`),
];

const cleanups = [];
afterEach(() => Promise.all(cleanups.splice(0).map((cleanup) => cleanup())));

/** Ringside's own protocol server stands in for the cluster. */
async function standIn() {
  const database = Database.inMemory({ now: () => 1_800_000_000_000 });
  const session = database.session();
  for (const statement of SETUP) session.execute(statement);
  const sockets = [];
  const server = protocolServer(database).on('connection', (socket) => sockets.push(socket));
  const port = await listen(server, 0);
  const stop = () => {
    server.close();
    for (const socket of sockets) socket.destroy();
  };
  cleanups.push(stop);
  return { session, port, stop, restart: () => listen(server, port) };
}

async function attached(permissions = {}) {
  const cluster = await standIn();
  const link = await DriverLink.open({ host, port: cluster.port }, {});
  cleanups.push(() => link.close());
  const sent = [];
  const send = (text, request) => sent.push({ text, ...request }) && link.send(text, request);
  const mirror = await Mirror.of({ send, reaches: (id) => link.reaches(id) });
  const page = () => {
    const service = new RealService(mirror, { write: false, trace: true, ...permissions });
    const run = async (script) => {
      const { run, total } = service.start({ script });
      for (let done = 0; done < total; ) done += (await service.advance(run)).briefs.length;
      return service.outcome({ run, index: total - 1 });
    };
    return { service, run };
  };
  sent.length = 0;
  return { ...cluster, ...page(), page, mirror, sent };
}

describe('read-only', () => {
  it('sends nothing but reads', async () => {
    const { run, sent, service } = await attached();
    const scripts = [
      "INSERT INTO k.t (p, c) VALUES ('a', 1);",
      "/* SELECT */ update k.t SET v = 'b' WHERE p = 'a' AND c = 1 IF EXISTS;",
      "-- SELECT\nDELETE FROM k.t WHERE p = 'wide';",
      'cqlsh> DELETE FROM k.t WHERE p = ‘wide’;',
      "BEGIN BATCH DELETE FROM k.t WHERE p = 'wide'; APPLY BATCH;",
      'TRUNCATE k.t;',
      'DROP KEYSPACE k;',
      'ALTER TABLE k.t DROP v;',
      'CREATE INDEX ON k.t (v);',
      "CREATE ROLE r WITH PASSWORD = 'p';",
      'GRANT ALL ON KEYSPACE k TO r;',
      'SELECT * FROM k.t DROP TABLE k.t;',
      'COPY k.t FROM STDIN;\na,1\n\\.',
      "COPY k.t TO 'all.csv';",
      "SOURCE 'writes.cql';",
      ':generate k.t 10',
      ':stop n1',
      'nodetool decommission',
    ];
    for (const script of scripts) expect((await run(script)).error, script).not.toBeNull();
    expect(() => service.start({ script: 'drop keyspace k;', language: 'cli' })).toThrow('only CQL');
    expect(sent).toEqual([]);
    await run('/* a comment */ SELECT p FROM other.t; DROP TABLE k.t;');
    expect(sent.map(({ text }) => text)).toEqual(['SELECT p FROM other.t']);
  });

  it('gives way to --write, and the schema follows', async () => {
    const { run, session, service, sent } = await attached({ write: true });
    await run('USE k; CREATE TABLE fresh (p int PRIMARY KEY); INSERT INTO fresh (p) VALUES (7);');
    expect(session.execute('SELECT * FROM k.fresh').result.rows).toEqual([[7]]);
    expect(service.inspect('catalog', {})[0].tables.map(({ name }) => name)).toEqual(['fresh', 't']);
    await run("CREATE ROLE r WITH PASSWORD = 'p';");
    expect(sent.find(({ text }) => text.includes('PASSWORD')).trace).toBe(false);
  });

  it('offers no fix that writes, even with --write', async () => {
    const { run, service } = await attached({ write: true });
    const query = "SELECT * FROM k.t WHERE v = 'a';";
    for (const { fixes } of [(await run(query)).error, (await service.review(query)).findings[0]])
      expect(fixes.map(({ title }) => title)).toEqual([expect.stringContaining('ALLOW FILTERING')]);
  });
});

describe('reading', () => {
  it('reads a page at a time, once each, and copies only what it has read', async () => {
    const { run, service, sent } = await attached();
    const outcome = await run("SELECT c FROM k.t WHERE p = 'wide';");
    expect(outcome.summary).toBe('200+ rows · 1+ partitions');
    expect(await service.copy(outcome, 'CSV')).toMatchObject({ rows: 200, complete: false });
    expect(sent).toHaveLength(1);
    await Promise.all([service.rows(outcome, 190, 210), service.rows(outcome, 195, 215)]);
    const { rows, summary } = await service.rows(outcome, 0, 450);
    expect(rows.map(({ cells }) => Number(cells[0]))).toEqual([...Array(450).keys()]);
    expect([summary, sent.length]).toEqual(['450 rows · 1 partition', 3]);
  });

  it('gives the verdict and the trace, unless tracing is off', async () => {
    const { run, service } = await attached();
    const outcome = await run("SELECT v FROM k.t WHERE p = 'it''s';");
    expect(service.passage(outcome).verdict.kind).toBe('partition');
    expect((await service.trace(outcome)).events[0].activity).toContain('SELECT v FROM k.t');
    expect(outcome.grid.formats).not.toContain('CQL');
    const quiet = await attached({ trace: false });
    expect(await quiet.service.trace(await quiet.run('SELECT * FROM k.t;'))).toBeNull();
  });

  it('keeps what the driver’s own values would lose', async () => {
    const { run, service } = await attached();
    const selectors =
      'c AS x, v AS x, blobAsInt(0x), (timestamp) 9000000000000000000, (map<int, duration>) {10: 1h, 2: 1d}, (vector<float, 2>) [1.5, 2], ttl(m)';
    const { rows } = await service.rows(await run(`SELECT ${selectors} FROM k.t WHERE p = 'it''s';`), 0, 1);
    expect(rows[0].cells).toEqual([
      '1',
      'a',
      "''",
      '9000000000000000000',
      '{2: 1d, 10: 1h}',
      '[1.5, 2]',
      '[null, 500]',
    ]);
  });

  it('reads a partition with write times and TTLs, and nothing without its key', async () => {
    const { service, sent } = await attached();
    const table = { keyspace: 'k', table: 't' };
    const keyed = (key) => ({ ...table, partition: service.inspect('findKey', { ...table, parts: [key] }) });
    expect(await service.partition(table)).toBeNull();
    expect(service.inspect('walk', table)).toBeUndefined();
    expect(sent).toEqual([]);
    const [{ columns }] = (await service.partition(keyed("it's"))).rows;
    expect(columns.map((column) => column?.cells)).toEqual([
      [{ value: '1' }],
      undefined,
      [
        { value: "'x': 1", writtenMicros: '9007199254740993' },
        { value: "'y': 2", writtenMicros: '9007199254740995', ttlSeconds: 500 },
      ],
      [{ value: 'a', writtenMicros: '9007199254740993' }],
    ]);
    const { next } = await service.partition(keyed('wide'));
    const { rows } = await service.partition({ ...keyed('wide'), after: next });
    expect([rows.length, rows[0].columns[0].value]).toEqual([100, '100']);
    expect((await service.partition({ ...keyed('wide'), row: rows[5].ref })).rows).toEqual([rows[5]]);
  });

  it('keeps each page in its own keyspace', async () => {
    const { run, page } = await attached();
    const [second, third] = [page(), page()];
    await Promise.all([run('USE k;'), second.run('USE other;')]);
    const outcomes = await Promise.all([run, second.run, third.run].map((each) => each('SELECT p FROM t LIMIT 1;')));
    expect(outcomes.map(({ grid }) => grid?.rows)).toEqual([1, 0, undefined]);
  });
});

describe('connecting', () => {
  it('says when the cluster is lost, and carries on when it is back', async () => {
    const { run, mirror, stop, restart } = await attached();
    const trouble = () => mirror.refresh().then(() => mirror.overview.trouble);
    await run('USE other; SELECT * FROM t;');
    stop();
    await expect.poll(trouble, { timeout: 20_000 }).toContain('can be reached');
    expect((await run('SELECT * FROM other.t;')).error.why).toContain('was not sent');
    await restart();
    await expect.poll(trouble, { timeout: 20_000 }).toBeUndefined();
    await expect.poll(async () => (await run('SELECT * FROM t;')).summary, { timeout: 20_000 }).toBe('0 rows');
  });

  it('names a wrong data centre and a closed port', async () => {
    const { port, stop } = await standIn();
    await expect(DriverLink.open({ host, port }, { dc: 'west' })).rejects.toThrow('It has datacenter1');
    stop();
    await expect(DriverLink.open({ host, port }, {})).rejects.toThrow('Nothing listens');
  });

  it('reads an address, and never repeats one that it refuses', () => {
    expect(['db.example', 'db.example:9142', '::1', '[::1]:7'].map(parseTarget)).toEqual([
      { host: 'db.example', port: 9042 },
      { host: 'db.example', port: 9142 },
      { host: '::1', port: 9042 },
      { host: '::1', port: 7 },
    ]);
    for (const text of ['me:secret@db', 'db:secret', 'db:0', 'db:65536', ''])
      expect(() => parseTarget(text)).toThrow(/^(?!.*secret)/);
  });

  it('sends a password unencrypted only on this computer, or when told to', () => {
    for (const name of ['db.example', '127.db.example', '192.0.2.1']) expect(isSafeForPassword(name, {})).toBe(false);
    for (const name of [host, '::1', 'localhost']) expect(isSafeForPassword(name, {})).toBe(true);
    for (const tls of [true, false]) expect(isSafeForPassword('db.example', { tls })).toBe(true);
  });

  it.each([
    [true, 'did not let ada in'],
    [false, `to the node ${host} unencrypted`],
  ])('tells the password to a node that asks only if that is safe (%s)', async (safe, message) => {
    let heard = '';
    const node = createServer((socket) =>
      socket.on('data', (frame) => {
        heard += frame;
        const answer = (opcode, body) =>
          socket.write(Buffer.from([0x84, 0, frame[2], frame[3], opcode, 0, 0, 0, body.length, ...body]));
        if (frame[4] === OPCODE.options) answer(OPCODE.supported, [0, 0]);
        else if (frame[4] === OPCODE.startup) answer(AUTHENTICATE, [0, 0]);
        else answer(OPCODE.error, BAD_CREDENTIALS);
      }),
    );
    cleanups.push(() => void node.close());
    const login = new Login('ada', 'open sesame', (asking) => asking === host && safe);
    await expect(DriverLink.open({ host, port: await listen(node, 0) }, { login })).rejects.toThrow(message);
    expect(heard.includes('open sesame')).toBe(safe);
  });

  it('verifies a certificate against the node’s address, or else the name that was given', () => {
    const accepts = (flags, subjectaltname) =>
      !tlsOptions({ host: 'db.example' }, { tls: true, ...flags }).checkServerIdentity(host, { subjectaltname });
    expect(tlsOptions({ host }, { tls: true }).rejectUnauthorized).toBe(true);
    expect([`IP Address:${host}`, 'DNS:db.example', 'DNS:nodes.example'].map((name) => accepts({}, name))).toEqual([
      true,
      true,
      false,
    ]);
    expect(accepts({ tlsName: 'nodes.example' }, 'DNS:nodes.example')).toBe(true);
  });
});
