/** Kills `ringside serve --data` while a driver writes. RINGSIDE_KILLS sets how often, and RINGSIDE_SEED the moments. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { Client } from 'cassandra-driver';
import fc from 'fast-check';
import { afterAll, expect, it, onTestFinished } from 'vitest';

const KILLS = Number(process.env.RINGSIDE_KILLS ?? 4);
const SEED = Number(process.env.RINGSIDE_SEED ?? 1);
const LAUNCHER = fileURLToPath(new URL('../../scripts/ringside.js', import.meta.url));
const WRITERS = 16;
const folder = mkdtempSync(join(tmpdir(), 'ringside-'));
writeFileSync(
  join(folder, 'schema.cql'),
  `CREATE KEYSPACE k WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 3};
  CREATE TABLE k.a (k int PRIMARY KEY, n int, v blob); CREATE TABLE k.b (k int PRIMARY KEY, n int);`,
);
writeFileSync(join(folder, 'bad.cql'), 'SELEC;');
afterAll(() => rmSync(folder, { recursive: true, maxRetries: 10 }));

function launch(...args) {
  const child = spawn(process.execPath, [LAUNCHER, 'serve', '--port', '0', '--data', 'data', ...args], { cwd: folder });
  onTestFinished(() => child.kill());
  return { child, exited: once(child, 'exit'), complaints: text(child.stderr) };
}

it('loses no acknowledged write to a kill, and keeps each batch whole', {
  timeout: 120_000 + KILLS * 20_000,
}, async () => {
  expect(await launch('--init', 'schema.cql', 'bad.cql').complaints).toMatch(/Not serving/);
  expect(readdirSync(join(folder, 'data'))).toEqual([]);

  // Each writer goes round 200 keys of its own, so that the file fills with dead entries and is rewritten.
  const acknowledged = new Map<number, number>();
  let last = 0;
  const delays = fc.sample(fc.integer({ min: 0, max: 900 }), { seed: SEED, numRuns: KILLS, unbiased: true });
  for (const [round, delayMillis] of [...delays, undefined].entries()) {
    const { child, exited, complaints } = launch('--init', 'schema.cql');
    const greeting = await Promise.race([once(child.stdout, 'data'), complaints]);
    expect(String(greeting)).toMatch(/kept in data/);
    const client = new Client({ contactPoints: [/127[\d.:]+/.exec(greeting)[0]], localDataCenter: 'datacenter1' });
    const read = async (table) =>
      new Map((await client.execute(`SELECT k, n FROM k.${table}`)).rows.map(({ k, n }) => [k, n]));
    const found = await read('a');
    expect(await read('b')).toEqual(found);
    expect([...acknowledged].filter(([k, n]) => !(found.get(k) >= n))).toEqual([]);
    if (round === 0) expect(await launch().complaints).toMatch(/Another Ringside is using it/);

    const write = async (k) => {
      const n = ++last;
      const queries = [
        { query: 'INSERT INTO k.a (k, n, v) VALUES (?, ?, ?)', params: [k, n, Buffer.alloc(4000, n)] },
        { query: 'INSERT INTO k.b (k, n) VALUES (?, ?)', params: [k, n] },
      ];
      await client.batch(queries, { prepare: true });
      acknowledged.set(k, n);
    };
    await write(-1);
    const writers = Array.from({ length: WRITERS }, async (_, writer) => {
      for (let i = 0; delayMillis !== undefined; i++) await write(writer * 200 + (i % 200));
    });
    const stopped = Promise.allSettled(writers);
    await sleep(delayMillis);
    child.kill(delayMillis === undefined ? 'SIGTERM' : 'SIGKILL');
    await Promise.all([exited, stopped]);
    await client.shutdown();
    expect(await complaints).toMatch(round === 0 ? /^$/ : /--init was not run/);
  }
  expect(acknowledged.size).toBeGreaterThan(WRITERS);
  expect(readdirSync(join(folder, 'data'))).toContain('ringside.data');
});
