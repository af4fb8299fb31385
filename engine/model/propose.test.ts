import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { READINGS, sessionWith } from '../../test/model-session.ts';
import { Trace } from '../cluster/trace.ts';
import type { CqlSession } from '../cql/session.ts';
import type { RowsResult } from '../cql/statement.ts';
import { Refusal } from '../errors.ts';
import type { Value } from '../values/index.ts';
import { advisors, type EntityRequest } from './index.ts';

const { proposeForEntity, proposeForQuery } = advisors;

/** Runs a statement with named markers. */
function runWith(session: CqlSession, text: string, values: Record<string, Value>) {
  const prepared = session.prepare(text);
  return session.execute(prepared, { values: prepared.variables.map(({ name }) => values[name]) });
}

function rowsOf(session: CqlSession, text: string) {
  return (session.execute(text).result as RowsResult).rows;
}

describe('a proposed table', () => {
  /** Each type with its values for 0 to 3, which rise in the type's own order. */
  const TYPES: Record<string, (n: number) => Value> = {
    int: (n) => n - 1,
    text: (n) => 'abcd'[n],
    timestamp: (n) => n * 1000,
    double: (n) => n / 2,
    'frozen<list<int>>': (n) => [n],
  };
  const NAMES = ['a', 'b', 'Mixed Case', 'select', '__proto__'];
  const some = (minLength: number, maxLength: number) => fc.shuffledSubarray(NAMES, { minLength, maxLength });
  const design = fc.record({
    types: fc.array(fc.constantFrom(...Object.keys(TYPES)), { minLength: 5, maxLength: 5 }),
    equal: some(1, 2),
    range: some(0, 2),
    ordered: some(0, 2),
    descending: fc.array(fc.boolean(), { minLength: 2, maxLength: 2 }),
    unique: some(1, 4),
    rows: fc.array(fc.array(fc.nat(3), { minLength: 5, maxLength: 5 }), { minLength: 30, maxLength: 80 }),
  });

  it('answers its query from one partition, in order, and loses no row to overwriting', () => {
    fc.assert(
      fc.property(design, ({ types, equal, unique, descending, ...drawn }) => {
        const place = (name: string) => NAMES.indexOf(name);
        const value = (name: string, n: number) => TYPES[types[place(name)]](n);
        const range = drawn.range.filter((name) => !equal.includes(name));
        const ordered = drawn.ordered.map((name, at) => ({ name, descending: descending[at] }));
        const fields = NAMES.map((name, at) => ({ name, type: types[at] }));
        const session = sessionWith();
        const proposal = proposeForEntity(session.cluster, {
          keyspace: 'k',
          entity: 'things',
          fields,
          equal,
          range,
          ordered,
          unique,
        });
        session.execute(proposal.create);

        const rows = [
          ...new Map(drawn.rows.map((row) => [unique.map((name) => row[place(name)]).join(), row])).values(),
        ];
        const record = (row: number[]) => Object.fromEntries(NAMES.map((name, at) => [name, value(name, row[at])]));
        for (const row of rows) runWith(session, proposal.writes[0].cql, record(row));
        expect(rowsOf(session, `SELECT count(*) FROM "${proposal.table}"`)).toEqual([[rows.length]]);

        const values = [
          ...equal.map((name) => value(name, rows[0][place(name)])),
          ...range.flatMap((name) => [value(name, 1), value(name, 3)]),
        ];
        const trace = new Trace();
        const result = session.execute(proposal.select, { values, trace }).result as RowsResult;
        expect(trace.command?.partitions).toHaveLength(1);
        const wanted = rows.filter(
          (row) =>
            equal.every((name) => row[place(name)] === rows[0][place(name)]) &&
            range.every((name) => row[place(name)] >= 1 && row[place(name)] < 3),
        );
        const spelt = (row: number[]) =>
          JSON.stringify(result.columns.map(({ name }) => value(name, row[place(name)])));
        const got = result.rows.map((row) => wanted.find((each) => spelt(each) === JSON.stringify(row)) as number[]);
        expect(got.toSorted()).toEqual(wanted.toSorted());

        const sorts = ordered.filter(({ name }) => !equal.includes(name));
        const servable = range.length < 2 && (range.length === 0 || sorts.length === 0 || sorts[0].name === range[0]);
        if (!servable) return void expect(proposal.caveats).not.toEqual([]);
        expect(proposal.caveats).toEqual([]);
        expect(trace.rowsRead).toBe(wanted.length);
        const order = (a: number[], b: number[]) =>
          sorts.map((by) => (a[place(by.name)] - b[place(by.name)]) * (by.descending ? -1 : 1)).find(Boolean) ?? 0;
        expect(got).toEqual(got.toSorted(order));
      }),
      { seed: 9, numRuns: 250 },
    );
  });

  const HOTTEST = "SELECT * FROM readings WHERE sky = 'fog' ORDER BY temp DESC LIMIT 5";

  it('is the one that the refusal of the query offers', () => {
    const session = sessionWith(READINGS);
    const { create, select, reasons } = proposeForQuery(session.cluster, { keyspace: 'k', query: HOTTEST });
    expect(reasons.map(({ name, kind }) => `${name} ${kind}`)).toEqual([
      'sky partition_key',
      'temp clustering',
      'city clustering',
      'at clustering',
    ]);
    const fixes = expect.arrayContaining([expect.objectContaining({ statement: `${create}\n${select}` })]);
    expect(() => session.plan(HOTTEST)).toThrow(
      expect.objectContaining({ lesson: expect.objectContaining({ fixes }) }),
    );
  });

  it('comes with writes that keep it in step with its source, through a change of key and a delete', () => {
    const session = sessionWith(READINGS);
    const { create, writes, table } = proposeForQuery(session.cluster, { keyspace: 'k', query: HOTTEST });
    session.execute(create);
    const both = () => ['readings', table].map((name) => rowsOf(session, `SELECT city, sky, temp FROM ${name}`));
    const row = { city: 'Oslo', at: 5, temp: 3, sky: 'fog', tags: ['a'] };
    runWith(session, writes[0].cql, row);
    expect(both()).toEqual(Array(2).fill([['Oslo', 'fog', 3]]));
    expect(writes[1].when).toBe('When sky or temp changes');
    runWith(session, writes[1].cql, { ...row, sky: 'rain', old_sky: 'fog', old_temp: 3 });
    expect(both()).toEqual(Array(2).fill([['Oslo', 'rain', 3]]));
    runWith(session, writes[2].cql, { ...row, sky: 'rain' });
    expect(both()).toEqual([[], []]);
  });

  it('has a row for each element, if the query looks inside a collection', () => {
    const session = sessionWith(READINGS);
    const query = 'SELECT city FROM readings WHERE tags CONTAINS ? ALLOW FILTERING;';
    const { create, select } = proposeForQuery(session.cluster, { keyspace: 'k', query });
    expect(create).toContain('PRIMARY KEY (tag, city, at)');
    expect(select).toBe('SELECT city FROM readings_by_tag WHERE tag = ?;');
  });

  it.each<[Partial<EntityRequest>, string]>([
    [{ equal: [] }, 'nothing can name a partition'],
    [{ unique: [] }, 'make a row unique'],
    [{ unique: ['tags'] }, 'tags is of type set<text>, which cannot be in a key'],
    [{ range: ['nope'] }, 'no field nope'],
    [{ entity: 'a b' }, 'Name the entity'],
    [{ fields: [{ name: 'id', type: 'int); DROP TABLE x' }] }, 'is not a type of CQL'],
    [{ fields: [{ name: 'id', type: 'string' }] }, 'The nearest is text'],
    [{ fields: Array(2).fill({ name: 'id', type: 'int' }) }, 'Two fields'],
  ])('is refused for %j', (change, message) => {
    const fields = [
      { name: 'id', type: 'uuid' },
      { name: 'tags', type: 'set<text>' },
    ];
    const request = { keyspace: 'k', entity: 'things', fields, equal: ['id'], range: [], ordered: [], unique: ['id'] };
    const propose = () => proposeForEntity(sessionWith().cluster, { ...request, ...change });
    expect(propose).toThrow(Refusal);
    expect(propose).toThrow(message);
  });
});

describe('beside the tables that exist', () => {
  const { cluster } = sessionWith(
    'CREATE TABLE comments_by_video (video uuid, id timeuuid, author text, mood text, PRIMARY KEY (video, id))',
    'CREATE TABLE comments_by_author (video uuid, id timeuuid, author text, mood text, PRIMARY KEY (author, id))',
    'CREATE TABLE readings (sensor text, day date, at timestamp, PRIMARY KEY ((sensor, day), at))',
  );
  const proposal = (query: string) => proposeForQuery(cluster, { keyspace: 'k', query });

  it('a proposal says when no new table is needed', () => {
    expect(proposal('SELECT * FROM comments_by_video WHERE author = ? ORDER BY id DESC').caveats).toEqual([
      expect.stringContaining('comments_by_author already serves'),
    ]);
    expect(proposal('SELECT * FROM readings WHERE sensor = ? AND at > ?').caveats).toEqual([
      expect.stringContaining('once for each day'),
    ]);
    expect(proposal('SELECT * FROM comments_by_video WHERE mood = ?').caveats).toEqual([]);
  });

  it('a change deletes only from the copies whose key it changes', () => {
    const [, { cql }] = proposal('SELECT * FROM comments_by_video WHERE mood = ?').writes;
    expect(cql.match(/DELETE FROM \S+/g)).toEqual(['DELETE FROM k.comments_by_mood']);
  });
});
