import { describe, expect, it } from 'vitest';
import { Database } from '../../database.ts';
import { Shell } from '../cqlsh/shell.ts';
import { splitScript } from '../cqlsh/split.ts';
import type { Outcome } from '../outcome.ts';
import { cliStrokeAt } from './highlight.ts';
import { parse } from './parser.ts';
import { CASSANDRA_CLI } from './shell.ts';

const TEXT = 'comparator = UTF8Type and key_validation_class = UTF8Type and default_validation_class = UTF8Type';
const SUPER = `column_type = Super and subcomparator = UTF8Type and ${TEXT}`;
const AGE = 'column_metadata = [{column_name: age, validation_class: LongType, index_type: KEYS}]';

/** cassandra-cli and cqlsh on one database, inside a keyspace with three replicas. */
function open(setup = '') {
  const database = Database.inMemory({ seed: 1, now: () => Date.UTC(2027, 0, 4) });
  const session = database.session();
  const shell = CASSANDRA_CLI.open(session);
  const cqlsh = new Shell(session);
  const all = (script: string): Outcome[] =>
    [...CASSANDRA_CLI.statementsOf(script)].map((statement) => database.step('', () => shell.run(statement)));
  const last = (script: string) => all(script).slice(-1)[0];
  const cli = (script: string) => {
    const outcomes = all(script);
    expect(outcomes.flatMap(({ error }) => error?.message ?? [])).toEqual([]);
    return outcomes.slice(-1)[0].output.replace(/, timestamp=\d+/g, '');
  };
  const cql = (text: string) => {
    const { result, error } = cqlsh.run(splitScript(text)[0]);
    expect(error).toBeNull();
    return result?.kind === 'rows' ? [result.columns.map(({ name }) => name), ...result.rows] : [];
  };
  const replica = (table: string) => {
    const { cluster } = database;
    return cluster.state
      .store(cluster.schema.keyspaces.get('k')?.tables.get(table)?.id ?? '')
      .replica(cluster.ring.nodes[0].id);
  };
  cli(`create keyspace k with replication_factor = 3; use k; ${setup}`);
  return { database, shell, all, last, cli, cql, replica };
}

it.each(["set f['k'][7] = 'v'", "SET Fam_1[007]['a]b'][''] = 5", "set f['a;b']['c'] = 'x = y;'"])(
  'reads %s the same with its semicolon, which takes the quick way, as without',
  (text) => expect(parse(`${text};`)).toEqual(parse(text)),
);

describe('a column family in CQL', () => {
  it('has a row for each subcolumn, and takes writes', () => {
    const { cli, cql } = open(`create column family v with ${SUPER}; set v[rex][may][vet] = Ida;`);
    expect(cql('SELECT * FROM v')).toEqual([
      ['key', 'column1', 'column2', 'value'],
      ['rex', 'may', 'vet', 'Ida'],
    ]);
    cql("INSERT INTO v (key, column1, column2, value) VALUES ('rex', 'june', 'kg', '9')");
    expect(cli('get v[rex][june][kg];')).toBe('=> (name=kg, value=9)');
  });

  it('shows only declared columns, and no row that has none', () => {
    const { cli, cql } = open(`create column family p with ${TEXT} and ${AGE};
      set p[ann][age] = 31; set p[ann][town] = Pune; set p[bob][town] = Cork;`);
    expect(cql('SELECT * FROM p')).toEqual([
      ['key', 'age'],
      ['ann', 31],
    ]);
    expect(cql('SELECT key FROM p WHERE age = 31')).toEqual([['key'], ['ann']]);
    cql("UPDATE p SET age = 5 WHERE key = 'bob'");
    expect(cli('get p[bob];')).toBe('=> (name=age, value=5)\n=> (name=town, value=Cork)\nReturned 2 results.');
  });

  it('has a column for each part of a composite', () => {
    const { cql } = open(`create column family c with comparator = 'CompositeType(LongType, UTF8Type)'
      and key_validation_class = 'CompositeType(UTF8Type, Int32Type)' and default_validation_class = CounterColumnType;
      incr c['oslo:7']['1:rain'] by 3;`);
    expect(cql('SELECT * FROM c')).toEqual([
      ['key', 'key2', 'column1', 'column2', 'value'],
      ['oslo', 7, 1, 'rain', 3],
    ]);
  });
});

it('lists a CQL table as markers and composite names', () => {
  const { cli, cql, last } = open();
  cql('CREATE TABLE pets (id text, yr int, kind text, PRIMARY KEY (id, yr))');
  cql("INSERT INTO pets (id, yr, kind) VALUES ('rex', 2024, 'dog')");
  expect(cli('list pets;')).toContain('RowKey: rex\n=> (name=2024:, value=)\n=> (name=2024:kind, value=646f67)\n');
  expect(last("set pets[rex]['2024:kind'] = '00';").error?.message).toContain('made in CQL');
});

describe('an update of types', () => {
  const FAMILY = `create column family p with ${TEXT}; set p[ann][age] = long(31);`;

  it('is undone in one step', () => {
    const { database, cli, cql } = open(`${FAMILY} update column family p with ${AGE};`);
    database.undo();
    expect(cql('SELECT column1 FROM p')).toEqual([['column1'], ['age']]);
    database.redo();
    expect(cli('get p where age = 31;')).toContain('RowKey: ann');
  });

  it('leaves a stale replica stale, and keeps its hint', () => {
    const { cli } = open(`${FAMILY}\n:stop n3\nset p[ann][age] = long(32); update column family p with ${AGE};`);
    cli(':start n3\n:skip 60s\n:stop n1\n:stop n2');
    expect(cli('get p[ann][age];')).toBe('=> (name=age, value=32)');
  });

  it('changes nothing if a stored value does not fit', () => {
    const { cli, last } = open(`${FAMILY} set p[bob][age] = utf8(old);`);
    expect(last(`update column family p with ${AGE};`).error?.message).toContain('Row bob does not fit');
    expect(cli('get p[bob][age];')).toBe('=> (name=age, value=old)');
  });
});

describe('the cache attributes', () => {
  const keys = [...'abcdefghij'];
  const filled = (attributes: string) =>
    open(`\n:cluster 1\ncreate column family t with ${TEXT} and ${attributes};
      ${keys.map((key) => `set t[${key}][c] = 1;`).join('')}\nnodetool flush\n${keys.map((key) => `get t[${key}];`).join('')}`);

  it.each([
    ['keys_cached = 4', 4, 0],
    ['keys_cached = 0', 0, 0],
    ['keys_cached = 0.5 and rows_cached = 3', 5, 3],
    ['keys_cached = 1 and rows_cached = 0.2', 10, 2],
  ])('%s holds %i keys and %i rows', (attributes, cachedKeys, cachedRows) => {
    const { keyCache, rowCache } = filled(attributes).replica('t');
    expect([keyCache.entries.size, rowCache.entries.size]).toEqual([cachedKeys, cachedRows]);
  });

  it.each([
    [true, ['a', 'c']],
    [false, []],
  ])('with preload_row_cache = %s, a node starts with the rows %j', (preload, rows) => {
    const { cli, replica } = filled(`rows_cached = 2 and preload_row_cache = ${preload}`);
    cli(':stop n1\n:start n1');
    expect([...replica('t').rowCache.entries.keys()].map(({ key }) => key[0])).toEqual(rows);
  });
});

it('prints a schema that makes the same schema again', () => {
  const { cli } =
    open(`create column family s with ${SUPER} and keys_cached = 0.5 and rows_cached = 9 and comment = 'it\\'s'
    and column_metadata = [{column_name: 'a b', validation_class: 'CompositeType(UTF8Type,LongType)'}];
    create column family t with ${TEXT} and ${AGE};`);
  const schema = cli('show schema;');
  expect(cli(`drop keyspace k; ${schema} show schema;`)).toBe(schema);
});

describe('a mistake', () => {
  it.each([
    ['set t[r][count] = 1;', 'count'],
    ['set t["r"]["c"] = "v";', '"r"'],
    ['set t[r][c] = two words;', 'words'],
    ['delete t[r];', 'delete'],
    ['get tt[r];', 'tt'],
    ["set raw['rex']['00'] = '00';", "'rex'"],
    ["list t['pear':];", "'pear'"],
    ['create column family u with comparator = utf8;', 'utf8'],
    ['create column family u with comparater = UTF8Type;', 'comparater'],
    ['use k\nlist t;', 'list'],
  ])('in %j points at %s, and its fix runs', (text, fault) => {
    const { cli, last } = open(`create column family t with ${TEXT}; create column family raw;`);
    const { span, fixes } = last(text).error ?? expect.unreachable();
    expect(text.slice(span.start, span.end)).toBe(fault);
    cli(fixes[0].statement);
  });
});

it('runs a pasted transcript, and says what it mended', () => {
  const { all } = open();
  const outcomes = all(`[default@k] create column family t
...\twith ${TEXT};
5f1c-11e0
Waiting for schema agreement...
[default@k] set t[‘o’brien’][‘c’]\u00a0= ‘v’;
Value inserted.
[default@k] get t['o’brien'];
=> (name=c, value=v, timestamp=1)`);
  expect(outcomes.map(({ error }) => error)).toEqual([null, null, null]);
  expect(outcomes[1].notices.join()).toMatch(/output was left out.*prompts.*Curly quotes/);
  expect(outcomes[2].output).toContain('value=v');
});

it.each([
  ['', 'get'],
  ['li', 'list'],
  ['get ', 'people'],
  ['get people where ', 'age'],
  ['create ', 'column family'],
  ['create column family t with ', 'rows_cached'],
  ['create column family t with comparator = ', 'LongType'],
  ['update column family people with column_metadata = [{', 'column_name'],
  ['list people ', 'columns'],
])('completes %j with %s', (text, label) => {
  const { shell } = open(`create column family people with ${TEXT} and ${AGE};`);
  expect(shell.complete(text, text.length).options.map((option) => option.label)).toContain(label);
});

it('colours a string that goes on in the next line', () => {
  expect(cliStrokeAt("set t[k] = 'a", 11, '')).toEqual({ end: 13, colour: 'string', open: "'" });
  expect(cliStrokeAt("b';", 0, "'")).toEqual({ end: 2, colour: 'string', open: '' });
});
