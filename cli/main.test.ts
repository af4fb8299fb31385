import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Client } from 'cassandra-driver';
import { afterAll, expect, it, onTestFinished } from 'vitest';
import { Database, loadLanguage, Shell } from '../engine/index.ts';
import { completions } from './prompt.ts';

const LAUNCHER = fileURLToPath(new URL('../scripts/ringside.js', import.meta.url));
const SCHEMA = `CREATE KEYSPACE k WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1};
USE k; CREATE TABLE t (k int PRIMARY KEY, v text); INSERT INTO t (k, v) VALUES (1, 'é');\n`;
const folder = mkdtempSync(join(tmpdir(), 'ringside-'));
writeFileSync(join(folder, 'schema.cql'), SCHEMA);
afterAll(() => rmSync(folder, { recursive: true, maxRetries: 10 }));

const ringside = (line, input = '') =>
  spawnSync(process.execPath, [LAUNCHER, ...line.split(' ')], { cwd: folder, input, encoding: 'utf8' });

/** Starts a server, and gives the address that it prints. */
async function started(line) {
  const child = spawn(process.execPath, [LAUNCHER, ...line.split(' ')], { cwd: folder });
  onTestFinished(() => child.kill());
  return /127\.0\.0\.1:\d+/.exec(await once(child.stdout, 'data'))[0];
}

it('runs scripts in one session, with data alone on standard output', () => {
  const { stdout, stderr, status } = ringside('run schema.cql -', "COPY t TO STDOUT; COPY t TO 'out.csv';");
  expect({ stdout, status }).toEqual({ stdout: '1,é\n', status: 0 });
  expect(stderr).toContain('1 row exported');
  expect(readFileSync(join(folder, 'out.csv'), 'utf8')).toBe('1,é\r\n');
});

it('carries on past a refusal, underlines it, and exits 1', () => {
  const { stdout, stderr, status } = ringside('run schema.cql -', '\nSELECT nope FROM t;\nSELECT v FROM t;');
  expect(stderr).toMatch(/<stdin>:2:8: error \(invalid\).*\n {2}SELECT nope FROM t;\n {9}\^{4}\n/);
  expect({ stdout, status }).toEqual({ stdout: '\n v\n---\n é\n\n(1 rows)\n', status: 1 });
});

it('prints a line of JSON for each statement up to EXIT', () => {
  const lines = ringside('run - --json', 'CONSISTENCY\nSELEC;\nEXIT\nHELP').stdout.trimEnd().split('\n');
  expect(lines.map((line) => JSON.parse(line))).toMatchObject([
    { statement: 'CONSISTENCY', output: 'Current consistency level is ONE.', notices: [], error: null },
    { statement: 'SELEC;', output: '', error: { code: 'syntax', line: 2, column: 1 } },
    { statement: 'EXIT' },
  ]);
});

it('mends curly quotes for the HBase shell, except for a program that pipes in and reads JSON', () => {
  const pasted = 'create ‘t’, ‘f’';
  writeFileSync(join(folder, 'pasted.hbase'), pasted);
  expect(ringside('run - --lang hbase', pasted)).toMatchObject({ status: 0, stderr: expect.stringMatching(/Curly/) });
  expect(JSON.parse(ringside('run pasted.hbase --lang hbase --json').stdout).error).toBeNull();
  expect(JSON.parse(ringside('run - --lang hbase --json', pasted).stdout).error.code).toBe('NameError');
});

it.each([
  ['run schema.cql missing.cql', /Cannot read missing\.cql: no such file/],
  ['run - --lang sql', /Allowed choices are cql/],
  ['serve --port 70000', /0 to 65535/],
  ['serve --port 0 --init schema.cql schema.cql', /Not serving/],
  ['serve --port 0 --data schema.cql', /not a folder/],
  ['serve --port 0 --data=', /needs the name of a folder/],
  ['nonsense', /no command nonsense/],
])('refuses `ringside %s` and says why', (line, reason) => {
  expect(ringside(line)).toMatchObject({ status: 1, stdout: '', stderr: expect.stringMatching(reason) });
});

it('takes statements over several lines at the prompt', () => {
  const typed = `${SCHEMA}COPY t\nFROM STDIN;\n2,it's;\n\\.\nSELECT v\nFROM t WHERE k = 2;\nexit\nSELEC;`;
  expect(ringside('shell', typed)).toMatchObject({ status: 0, stdout: expect.stringContaining(" it's;\n\n(1 rows)") });
});

it('completes keywords and names at the prompt', async () => {
  const shell = new Shell(Database.inMemory().session({ strict: false }));
  expect(completions(await loadLanguage('cql'), shell, '', 'USE system; sel')).toEqual([['select'], 'sel']);
  expect(completions(await loadLanguage('cql'), shell, 'SELECT *\n', 'FROM system.loc')).toEqual([['local'], 'loc']);
});

it('serves the data of --init to a driver, and says when its port is taken', async () => {
  const address = await started('serve --port 0 --init schema.cql');
  const client = new Client({ contactPoints: [address], localDataCenter: 'datacenter1' });
  expect((await client.execute('SELECT v FROM k.t')).first().v).toBe('é');
  await client.shutdown();
  const [, taken] = address.split(':');
  expect(ringside(`serve --port ${taken}`).stderr).toContain(`Port ${taken} is taken. Choose another with --port.`);
  expect(ringside(`serve --port 0 --explore-port ${taken}`).stderr).toContain('Choose another with --explore-port.');
});

it('serves the app, and nothing outside it', async () => {
  const address = await started('--port 0 --no-open');
  expect(await (await fetch(`http://${address}/`)).text()).toContain('<title>Ringside');
  expect((await fetch(`http://${address}/..%2fcli/ringside.js`)).status).toBe(404);
});

it('says which nodes of a kept database are away', async () => {
  writeFileSync(join(folder, 'away.cql'), ':stop n2\n:pause n5');
  async function warnings(line) {
    const child = spawn(process.execPath, [LAUNCHER, ...line.split(' ')], { cwd: folder });
    child.stdout.once('data', () => child.kill());
    return (await child.stderr.toArray()).join('');
  }
  await warnings('serve --port 0 --data away --init away.cql');
  expect(await warnings('serve --port 0 --data away')).toContain('Stopped or paused: n2, n5.');
});
