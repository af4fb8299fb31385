import { appendFileSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { Client } from 'cassandra-driver';
import { afterAll, describe, expect, it, onTestFinished } from 'vitest';
import { Database, Host } from '../../engine/index.ts';
import { LOOPBACK, listen } from '../listen.ts';
import { protocolServer } from '../protocol/server.ts';
import { GroupCommit } from './keeper.ts';
import { DATA_FILE, DiskStore } from './store.ts';

const root = mkdtempSync(join(tmpdir(), 'ringside-'));
afterAll(() => rmSync(root, { recursive: true }));
let folders = 0;

async function stored(...commits) {
  const folder = join(root, `${folders++}`, 'a name too long for a socket '.repeat(5).trim());
  const store = await DiskStore.open(folder);
  for (const commit of commits) await store.write(new Map(Object.entries(commit)));
  store.close();
  return { folder, file: join(folder, DATA_FILE) };
}

async function read(folder) {
  const store = await DiskStore.open(folder);
  return Object.fromEntries(await store.readAll().finally(store.close));
}

describe('the store', () => {
  it('gives back the last value of each key, as structured cloning would', async () => {
    const value = new Map([['é', [-0, Number.NaN, 2n ** 70n, new Float64Array([1.5]), undefined]]]);
    const { folder } = await stored({ a: 1, b: 2 }, { a: value, b: undefined, c: 3 });
    expect(await read(folder)).toStrictEqual({ a: value, c: 3 });
  });

  it('ignores a commit that was cut off at any byte, and writes over it', async () => {
    const before = readFileSync((await stored({ a: 1 })).file);
    const { folder, file } = await stored({ a: 1 }, { a: 2, b: 2 });
    const tail = readFileSync(file).subarray(before.length);
    for (let length = 0; length <= tail.length; length++) {
      writeFileSync(file, before);
      appendFileSync(file, tail.subarray(0, length));
      expect(await read(folder)).toEqual({ a: 1 });
    }
    const store = await DiskStore.open(folder);
    await store.write(new Map([['c', 3]])).finally(store.close);
    expect(await read(folder)).toEqual({ a: 1, c: 3 });
  });

  it('refuses a file with any byte changed or missing, and leaves it as it is', async () => {
    const { folder, file } = await stored({ a: 1, b: 2 }, { a: 3, b: undefined });
    const sound = readFileSync(file);
    for (let at = 0; at < sound.length; at++) {
      for (const bytes of [sound.map((byte, i) => (i === at ? byte ^ 0x10 : byte)), sound.subarray(0, at)]) {
        writeFileSync(file, bytes);
        await expect(read(folder)).rejects.toThrow(/damaged/);
        expect(readFileSync(file).equals(bytes)).toBe(true);
      }
    }
    expect(readdirSync(folder)).toEqual([DATA_FILE]);
  });

  it('refuses a newer layout', async () => {
    const { folder, file } = await stored({ a: 1 });
    const bytes = readFileSync(file);
    bytes.writeUInt32BE(2, 8);
    bytes.writeUInt32BE(crc32(bytes.subarray(0, 24)), 24);
    writeFileSync(file, bytes);
    await expect(read(folder)).rejects.toThrow(/newer Ringside/);
  });

  it('keeps the file in proportion to what is live', async () => {
    const commits = Array.from({ length: 30 }, (_, i) => ({ big: new Uint8Array(2 ** 20).fill(i) }));
    const { folder, file } = await stored({ small: 1 }, ...commits);
    expect(statSync(file).size).toBeLessThan(12 * 2 ** 20);
    const { small, big } = await read(folder);
    expect([small, big.at(-1)]).toEqual([1, 29]);
  });

  it('lets no two have a folder at once', async () => {
    const { folder } = await stored();
    const racers = await Promise.allSettled([1, 2, 3].map(() => DiskStore.open(folder)));
    const winners = racers.filter(({ value }) => value);
    expect(winners.length).toBeLessThan(2);
    const first = winners[0]?.value ?? (await DiskStore.open(folder));
    await expect(DiskStore.open(folder)).rejects.toThrow(/Another Ringside/);
    first.close();
    expect(await read(folder)).toEqual({});
  });
});

describe('a server that saves', () => {
  async function serving() {
    const disk = { commits: 0, before: async () => {} };
    const write = async () => {
      await disk.before();
      disk.commits++;
    };
    const database = await Database.open({ readAll: async () => new Map(), write });
    const news = [];
    const keeper = new GroupCommit(new Host('test', database), (line) => news.push(line));
    const server = protocolServer(database, { keeper });
    const contactPoints = [`${LOOPBACK}:${await listen(server, 0)}`];
    const client = new Client({ contactPoints, localDataCenter: 'datacenter1' });
    onTestFinished(() => client.shutdown().then(() => void server.close()));
    await client.execute("CREATE KEYSPACE k WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}");
    await client.execute('CREATE TABLE k.t (k int PRIMARY KEY)');
    const insert = (k) => client.execute(`INSERT INTO k.t (k) VALUES (${k})`);
    const keys = async () => (await client.execute('SELECT k FROM k.t')).rows.map(({ k }) => k).sort();
    return { disk, keeper, news, insert, keys };
  }

  it('answers only after the commit, and gathers many writes into one', async () => {
    const { disk, insert } = await serving();
    disk.commits = 0;
    disk.before = () => new Promise((resume) => setTimeout(resume, 50));
    const seen = await Promise.all(Array.from({ length: 200 }, (_, k) => insert(k).then(() => disk.commits)));
    expect(Math.min(...seen)).toBeGreaterThan(0);
    expect(disk.commits).toBeLessThan(50);
  });

  it('acknowledges no write while the disk is full, answers reads, and recovers', async () => {
    const { disk, keeper, news, insert, keys } = await serving();
    disk.before = () => Promise.reject(new Error('no space left'));
    await expect(insert(1)).rejects.toThrow(/not on disk.*no space left/);
    await expect(insert(2)).rejects.toThrow(/takes no writes.*no space left/);
    expect(await keys()).toEqual([1]);
    disk.before = async () => {};
    await expect.poll(() => keeper.failure, { timeout: 10_000 }).toBeUndefined();
    await insert(3);
    expect(await keys()).toEqual([1, 3]);
    expect(news).toEqual([expect.stringMatching(/no space left/), 'The database is saved again.']);
  });
});
