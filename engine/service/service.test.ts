import { readFileSync } from 'node:fs';
import Papa from 'papaparse';
import { describe, expect, it, vi } from 'vitest';
import { FUNCTIONS, TABLE_OPTIONS } from '../cql/assist/glossary.ts';
import { Database } from '../database.ts';
import { Host } from './host.ts';
import { Service } from './service.ts';

const SETUP = `CREATE KEYSPACE ks WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 3};
USE ks;
CREATE TABLE t (k text, c int, s int STATIC, v text, d double, PRIMARY KEY (k, c));
`;

async function open(script = SETUP) {
  const host = new Host('host', Database.inMemory());
  const service = new Service(host);
  const run = async (script: string, selection?: { start: number; end: number }) => {
    const { run, total } = await service.start({ script, selection });
    for (let done = 0; done < total; ) done += (await service.advance(run)).briefs.length;
    return service.outcome({ run, index: total - 1 });
  };
  if (script) await run(script);
  return { host, service, run };
}

describe('running', () => {
  it('does not call a write refused when it timed out, since some replicas keep it', async () => {
    const { run } = await open();
    const write = "CONSISTENCY ALL\nINSERT INTO t (k, c) VALUES ('a', 1);";
    expect((await run(`:cluster 3\n:pause n2\n${write}`)).summary).toBe('Timed out');
    expect((await run(`:stop n2\n${write}`)).summary).toBe('Refused');
  });

  it.each([
    ['HELP|;\nSHOW HOST;', 'HELP;'],
    ['HELP;  |\nSHOW HOST;', 'HELP;'],
    ['HELP;\n-- the h|ost\nSHOW HOST;', 'SHOW HOST;'],
    ['HELP;\nSHOW HOST;\n\n|', 'SHOW HOST;'],
  ])('takes the cursor in %j to mean %s', async (marked, statement) => {
    const at = marked.indexOf('|');
    const { run } = await open('');
    expect((await run(marked.replace('|', ''), { start: at, end: at })).statement).toBe(statement);
  });

  it('points into the whole script when a selection is refused', async () => {
    const script = "-- it's 🌊\nSELECT nope FROM t;";
    const { error } = await (await open()).run(script, { start: script.indexOf('SELECT'), end: script.length });
    expect([error?.line, script.slice(error?.span.start, error?.span.end)]).toEqual([2, 'nope']);
  });

  it('answers only after the commit, and is never "saved" before it', async () => {
    const { host, service, run } = await open();
    let finish = () => {};
    vi.spyOn(host.database, 'commit').mockReturnValue(new Promise((resolve) => (finish = resolve)));
    const answered = vi.fn();
    const running = run("INSERT INTO t (k, c) VALUES ('a', 1);").then(answered);
    await new Promise((resolve) => setTimeout(resolve));
    expect([answered.mock.calls.length, service.status().storage.state]).toEqual([0, 'saving']);
    finish();
    await running;
    expect(service.status().storage.state).toBe('saved');
  });

  it('undoes the last statement that changed something, not the read after it', async () => {
    const { service, run } = await open(`${SETUP}INSERT INTO t (k, c) VALUES ('a', 1);\nSELECT * FROM t;`);
    expect(await service.undo()).toBe("INSERT INTO t (k, c) VALUES ('a', 1);");
    expect((await run('SELECT * FROM t;')).grid?.rows).toBe(0);
  });

  it('reads later pages in the keyspace of the first', async () => {
    const rows = Array.from({ length: 5001 }, (_, c) => `INSERT INTO t (k, c) VALUES ('a', ${c});`).join('');
    const { service, run } = await open(SETUP + rows);
    const last = await run('SELECT c FROM t; USE system;');
    const { rows: window, grid } = await service.rows({ run: last.run, index: 0 }, 5000, 5050);
    expect([window.map(({ cells }) => cells), grid.more, service.status().keyspace]).toEqual([
      [['5000']],
      false,
      'system',
    ]);
  });

  it('loads the sample into an empty database only', async () => {
    const sample = readFileSync('public/samples/lighthouses.cql', 'utf8');
    expect(await (await open('')).service.seed({ script: sample })).toBe(true);
    expect(await (await open()).service.seed({ script: sample })).toBe(false);
  });
});

describe('copying', () => {
  const rows = `INSERT INTO t (k, c, s, v, d) VALUES ('it''s', -1, 7, '=1+1', 0.123456789);
    INSERT INTO t (k, c) VALUES ('it''s', 2); INSERT INTO t (k, s) VALUES ('b', 3);`;

  it('writes CQL that gives the same rows back', async () => {
    const { service, run } = await open(SETUP + rows);
    const first = await run('SELECT * FROM t;');
    const [cql, json] = [await service.copy(first, 'CQL'), await service.copy(first, 'JSON')];
    expect(JSON.parse(json.text)).toHaveLength(3);
    expect(await service.copy(await run(`TRUNCATE t; ${cql.text} SELECT * FROM t;`), 'JSON')).toEqual(json);
  });

  it('writes counters as additions', async () => {
    const { service, run } = await open(`${SETUP}CREATE TABLE n (k int PRIMARY KEY, n counter);`);
    const result = await run('UPDATE n SET n = n - 4 WHERE k = 1; SELECT * FROM n;');
    expect((await service.copy(result, 'CQL')).text).toBe('UPDATE ks.n SET n = n + -4 WHERE k = 1;');
  });

  it('keeps a spreadsheet from running a value, and rounds nothing', async () => {
    const { service, run } = await open(SETUP + rows);
    const result = await run("SELECT c, v, d FROM t WHERE k = 'it''s';");
    expect(Papa.parse((await service.copy(result, 'CSV')).text).data).toEqual([
      ['c', 'v', 'd'],
      ['-1', "'=1+1", '0.123456789'],
      ['2', '', ''],
    ]);
  });

  it('is not misled by an alias', async () => {
    const { grid } = await (await open(SETUP + rows)).run('SELECT ttl(v) AS k, c AS v FROM t;');
    expect(grid?.columns.map(({ source }) => source?.name)).toEqual([undefined, 'c']);
    expect(grid?.formats).not.toContain('CQL');
  });
});

describe('live checks', () => {
  const faults = async (service: Service, script: string) =>
    (await service.review(script)).findings.map(({ span }) => script.slice(span.start, span.end));

  it('plan each statement against what the script has built so far, and change nothing', async () => {
    const { host, service } = await open('');
    const { schema } = host.database.cluster;
    const script = `${SETUP}SELECT x FROM t; ALTER TABLE t ADD x int; SELECT x, y FROM t; DROP TABLE t; SELECT * FROM t;`;
    expect(await faults(service, script)).toEqual(['x', 'y', 't']);
    expect(await faults(service, `-- moved\n${script}`)).toEqual(['x', 'y', 't']);
    expect(host.database.cluster.schema).toBe(schema);
  });

  it('do not fault a script for having been run', async () => {
    const script = `${SETUP}ALTER TABLE t ADD x int;`;
    expect(await faults((await open(script)).service, script)).toEqual([]);
  });

  it('follow the real schema as it changes', async () => {
    const { service, run } = await open();
    expect(await faults(service, 'SELECT x FROM t;')).toEqual(['x']);
    await run('ALTER TABLE t ADD x int;');
    expect(await faults(service, 'SELECT x FROM t;')).toEqual([]);
  });

  it('check only syntax after a command whose effect they cannot foresee', async () => {
    expect(await faults((await open()).service, "SOURCE 'more.cql';\nSELECT * FROM more; SELEC 1;")).toEqual(['SELEC']);
  });
});

describe('completion and help', () => {
  const labels = async (service: Service, marked: string) =>
    (await service.complete(marked.replace('|', ''), marked.indexOf('|'))).options.map(({ label }) => label);

  it.each([
    ['|', 'SELECT'],
    ['HELP;\nco|', 'CONSISTENCY'],
    ['SELECT | FROM t;', 'v'],
    [':|', ':stop'],
    ['HELP;\n:sk|\nHELP;', ':skip'],
    [':stop n1 |', 'n2'],
    [':stop datacenter1/r|', 'datacenter1/rack2'],
    [':clock |', 'pause'],
    [':generate |', 't'],
    [':generate t 10 --p|', '--partitions'],
    ['nodetool -h n2 fl|', 'flush'],
    ['nodetool flush |', 'ks'],
    ['nodetool flush ks |', 't'],
    ['SELECT * FROM |', 't'],
    ['SELECT * FROM system.|', 'local'],
    ['USE system; SELECT * FROM |', 'ks.t'],
    ["SELECT * FROM t WHERE k = 'a' |", 'ALLOW FILTERING'],
    ['CREATE TABLE "Big" (id int PRIMARY KEY); INSERT INTO |', '"Big"'],
    ['CREATE TABLE u (id |', 'timeuuid'],
    ['ALTER TABLE t WITH |', 'gc_grace_seconds'],
    ["BEGIN BATCH DELETE FROM system.local WHERE key = 'a'; UPDATE t SET |", 'v'],
  ])('%j offers %s', async (marked, label) => {
    expect(await labels((await open()).service, marked)).toContain(label);
  });

  it.each(["SELECT * FROM t WHERE k = 'a|", 'HELP;\n-- se|', 'SELECT * FROM t LIMIT 1|'])(
    '%j offers nothing',
    async (marked) => {
      expect(await labels((await open()).service, marked)).toEqual([]);
    },
  );

  it.each([
    ['SELECT |c FROM t;', 'c int'],
    [':sk|ip 1h', ':skip TIME'],
    ['SELECT * FROM t ALLOW FIL|TERING;', 'ALLOW FILTERING'],
    ['SELECT * FROM |t;', 'ks.t'],
    ['SELECT tt|l(v) FROM t;', 'ttl(column)'],
  ])('%j is explained as %s', async (marked, title) => {
    expect((await (await open()).service.help(marked.replace('|', ''), marked.indexOf('|')))?.title).toBe(title);
  });

  it('describes only functions and options that exist', async () => {
    const { service, host } = await open();
    const complaint = async (name: string) =>
      (await service.review(`SELECT ${name}(k) FROM t;`)).findings[0]?.message.replace(name, '');
    const unknown = (await complaint('qqqqqqqq')) as string;
    for (const name of FUNCTIONS.keys()) expect((await complaint(name))?.startsWith(unknown), name).not.toBe(true);
    const options = host.database.cluster.schema.keyspaces.get('ks')?.tables.get('t')?.options ?? {};
    expect(Object.keys(options)).toEqual(expect.arrayContaining([...TABLE_OPTIONS.keys()]));
  });
});
