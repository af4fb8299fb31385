import cassandra from 'cassandra-driver';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { EMPTY } from '../engine/index.ts';
import { anyType, samples } from '../test/arbitrary-values.ts';
import { openDatabase, RingsideError } from './index.ts';
import { startServer } from './server.ts';
import { fromJavaScript, toJavaScript } from './values.ts';

async function shop() {
  const database = await openDatabase();
  await database.run(`
    CREATE KEYSPACE shop WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 3};
    USE shop;
    CREATE TYPE address (street text, "Zip" int);
    CREATE TABLE t (k int PRIMARY KEY, at timestamp, big bigint, price decimal, day date, data blob, name text,
      tags set<text>, stock map<int, float>, home frozen<address>, pair tuple<int, text>);`);
  return database;
}

describe('execute', () => {
  it('takes and gives the values of JavaScript', async () => {
    const database = await shop();
    const row = {
      k: 1,
      at: new Date(1_700_000_000_123),
      big: 2n ** 60n,
      price: '1.50',
      day: '2027-01-04',
      data: new Uint8Array([1, 2]),
      name: "'); DROP TABLE t; --",
      tags: ['a', 'b'],
      stock: new Map([[7, 0.5]]),
      home: { street: 'Elm', Zip: null },
      pair: [1, null],
    };
    const names = Object.keys(row);
    await database.execute(`INSERT INTO t (${names}) VALUES (${names.map(() => '?')})`, Object.values(row));
    expect((await database.execute('SELECT * FROM t WHERE k = ?', [1])).rows).toEqual([row]);
  });

  it('leaves a column alone for undefined, and deletes it for null', async () => {
    const database = await shop();
    const update = 'UPDATE t SET name = ?, big = ? WHERE k = 1';
    await database.execute(update, ['a', 1]);
    await database.execute(update, [undefined, null]);
    expect((await database.execute('SELECT name, big FROM t')).rows).toEqual([{ name: 'a', big: null }]);
  });

  it('stores bytes of its own', async () => {
    const database = await shop();
    const bytes = new Uint8Array([1]);
    const read = async () => (await database.execute('SELECT data FROM t')).rows[0].data;
    await database.execute('INSERT INTO t (k, data) VALUES (1, ?)', [bytes]);
    bytes[0] = 2;
    (await read())[0] = 3;
    expect(await read()).toEqual(new Uint8Array([1]));
  });

  it.each([
    ['name', 5, 'A JavaScript number is no value of type text'],
    ['big', 2 ** 60, 'holds exactly'],
    ['big', 1.5, 'not a whole number'],
    ['big', '', 'string is no value'],
    ['at', new Date(Number.NaN), 'Invalid Date'],
    ['day', new Date(0), 'Give a date as text'],
    ['tags', ['a', null], 'cannot hold null'],
    ['tags', 'a', 'string is no value'],
    ['home', { zip: 1 }, 'no field zip'],
    ['pair', [1], 'has 2 elements'],
  ])('refuses for %s the value %o', async (column, value, message) => {
    const refused = (await shop()).execute(`UPDATE t SET ${column} = ? WHERE k = 1`, [value]);
    await expect(refused).rejects.toMatchObject({ code: 'invalid', message: expect.stringContaining(message) });
  });

  it('reads back whatever it gave', () => {
    const hasEmpty = (value) => value === EMPTY || (Array.isArray(value) && value.some(hasEmpty));
    const property = fc.property(samples(anyType), ([type, ...values]) => {
      for (const value of values.filter((each) => !hasEmpty(each)))
        expect(type.compare(fromJavaScript(type, toJavaScript(type, value)), value)).toBe(0);
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });

  it('fails as the cluster that a script staged does', async () => {
    const database = await shop();
    await database.run(':stop rack1\n:stop rack2');
    const refused = database.execute('SELECT * FROM t', [], { consistency: 'QUORUM' });
    await expect(refused).rejects.toMatchObject({ name: 'RingsideError', code: 'unavailable' });
  });
});

it('a script stops at its first refusal, and says where', async () => {
  const database = await shop();
  const error = await database
    .run('INSERT INTO t (k) VALUES (1);\nSELEC;\nINSERT INTO t (k) VALUES (2);')
    .catch((e) => e);
  expect(error).toBeInstanceOf(RingsideError);
  expect(error).toMatchObject({ code: 'syntax', line: 2 });
  expect((await database.execute('SELECT k FROM t')).rows).toEqual([{ k: 1 }]);
});

it('names the mistake when plain JavaScript passes the wrong kind of argument', async () => {
  const database = await openDatabase();
  await expect(database.run(Buffer.from('HELP'))).rejects.toThrow('The script must be a string');
  await expect(database.execute(undefined)).rejects.toThrow('The statement must be a string');
  for (const now of [5, new Date(), () => new Date()])
    await expect(openDatabase({ now })).rejects.toThrow('now must be a function that gives milliseconds');
});

it('a server shares its database, and closes while a driver is connected', async () => {
  const server = await startServer({ database: await shop() });
  const { contactPoints, localDataCenter, port } = server;
  const client = new cassandra.Client({ contactPoints, localDataCenter });
  await client.execute('INSERT INTO shop.t (k, name) VALUES (?, ?)', [1, 'ann'], { prepare: true });
  expect((await server.database.execute('SELECT name FROM t')).rows).toEqual([{ name: 'ann' }]);
  await server.close();
  await client.shutdown();
  await (await startServer({ port })).close();
});
