import fc from 'fast-check';
import { beforeEach, describe, expect, it } from 'vitest';
import { anyType, samples } from '../../../test/arbitrary-values.ts';
import { Sandbox } from '../../../test/run-case.ts';
import { Refusal } from '../../errors.ts';
import { NATIVE } from '../../values/index.ts';
import { type Execution, UNSET } from '../statement.ts';
import type { Update } from '../syntax/ast.ts';
import { parse } from '../syntax/parser.ts';
import { planTerm } from './index.ts';

let sandbox: Sandbox;

beforeEach(() => {
  sandbox = new Sandbox();
  sandbox.ask('CREATE TYPE point (x int, y text)');
  sandbox.ask(`CREATE TABLE t (k int PRIMARY KEY, i int, big varint, m decimal, s text, ok boolean, raw blob, u uuid,
    tu timeuuid, at timestamp, day date, span duration, l list<int>, tags set<text>, attrs map<text, int>,
    pair tuple<int, text>, p point, fp frozen<point>)`);
  sandbox.ask('INSERT INTO t (k, i) VALUES (1, 2)');
});

const update = (assignment: string) => `UPDATE t SET ${assignment} WHERE k = 1`;

function refusalOf(text: string): Refusal {
  try {
    sandbox.ask(text);
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
  throw new Error(`Not refused: ${text}`);
}

it('reads the literal of any value back as that value', () => {
  const { cluster } = sandbox.database;
  const law = fc.property(samples(anyType), ([type, value]) => {
    const text = update(`v = ${type.literal(value)}`);
    const planning = { text, schema: cluster.schema, cluster, keyspace: 'ks', strict: true, variables: [] };
    const [assignment] = (parse(text) as Update).assignments;
    const term = planTerm(assignment.value, { keyspace: 'ks', table: 't', name: 'v', type }, planning);
    expect(term({} as Execution)).toEqual(value);
  });
  fc.assert(law, { seed: 5, numRuns: 1000 });
});

describe('bind markers', () => {
  // The names and types are those that Cassandra 5.0 gives a driver.
  it.each([
    [update('pair = (?, ?)'), 'pair[0] int, pair[1] text'],
    [update('p = {y: ?, x: :mine}'), 'p.y text, mine int'],
    [update('i = (int) ? + 1'), 'arg0(system._add) int'],
    [update('at = ? + 1d'), 'arg0(system._add) timestamp'],
    [update('i = fromJson(?)'), 'arg0(system.fromjson) text'],
    [update('i = (?)'), 'i int'],
    ['INSERT INTO t JSON ?', '[json] text'],
    ['SELECT (int) ?, floor(at, ?) FROM t', '[selection] int, [selection] duration'],
    ['SELECT attrs[?], tags[?..] FROM t', 'key(attrs) text, value(tags) text'],
  ])('describes those of %s', (text, expected) => {
    const { variables } = sandbox.session.prepare(text);
    expect(variables.map(({ name, type }) => `${name} ${type.name}`).join(', ')).toBe(expected);
  });

  it.each(['l = [?]', 'l = [abs((int) ?)]', 'attrs = {?: 1}', 'i = ? + 1', 's = toJson(?)'])(
    'refuses %s',
    (assignment) => {
      expect(() => sandbox.session.prepare(update(assignment))).toThrow(Refusal);
    },
  );

  it('lets only a field of an unfrozen user type be unset', () => {
    const run = (assignment: string) => sandbox.session.execute(update(assignment), { values: [UNSET] });
    run("p = {x: ?, y: 'a'}");
    expect(sandbox.ask('SELECT p FROM t')[1]).toBe("{x: null, y: 'a'}");
    for (const assignment of ['fp = {x: ?}', 'pair = (?)', 'i = abs(?)'])
      expect(() => run(assignment)).toThrow(/unset/);
  });
});

describe('refusals', () => {
  it.each([
    [update("i = '42'"), "'42'", '42'],
    [update('i = 3.0'), '3.0', '3'],
    [update('s = 42'), '42', "'42'"],
    [update("ok = 'true'"), "'true'", 'true'],
    [update('ok = 1'), '1', 'true'],
    [update("span = '1h30m'"), "'1h30m'", '1h30m'],
    [update("raw = 'hi'"), "'hi'", "textAsBlob('hi')"],
    [
      update("u = 'aaaaaaaa-0000-4000-8000-00000000000b'"),
      "'aaaaaaaa-0000-4000-8000-00000000000b'",
      'aaaaaaaa-0000-4000-8000-00000000000b',
    ],
    [update("tu = '2024-01-01'"), "'2024-01-01'", "minTimeuuid('2024-01-01')"],
    [update('tu = uuid()'), 'uuid()', 'now()'],
    [update('at = now()'), 'now()', 'toTimestamp(now())'],
    [update('day = toTimestamp(now())'), 'toTimestamp(now())', 'toDate(toTimestamp(now()))'],
    [update('s = uuid()'), 'uuid()', 'CAST(uuid() AS text)'],
    [update('at = dateOf(now())'), 'dateOf', 'toTimestamp(now())'],
    [update('at = now() - 1d'), 'now() - 1d', 'toTimestamp(now()) - 1d'],
    [update('tu = now() - 1d'), 'now() - 1d', 'minTimeuuid(toTimestamp(now()) - 1d)'],
    [update('at = getdate()'), 'getdate', 'currentTimestamp()'],
    [update("tags = ['a']"), "['a']", "{'a'}"],
    [update("tags = 'a'"), "'a'", "{'a'}"],
    [update('l = {1, 2}'), '{1, 2}', '[1, 2]'],
    [update("p = {'x': 1}"), "{'x': 1}", '{x: 1}'],
    [update('attrs = {a: 1}'), '{a: 1}', "{'a': 1}"],
    ['SELECT to_timestmp(tu) FROM t', 'to_timestmp', 'to_timestamp'],
    ["SELECT concat(s, '!') FROM t", 'concat', "s + '!'"],
    ['SELECT mod(i, 2) FROM t', 'mod', 'i % 2'],
    ['SELECT CAST(i AS varchar) FROM t', 'varchar', 'AS text'],
    ['SELECT 1 FROM t', '1', '(int) 1'],
    ["SELECT 's' FROM t", "'s'", 'SELECT s FROM'],
    ['SELECT (i + 1) FROM t', '(i + 1)', 'SELECT i + 1 FROM'],
  ])('points at the fault in %s, and offers a fix that runs', (text, fault, fix) => {
    const { span, fixes = [] } = refusalOf(text).lesson;
    expect(text.slice(span?.start, span?.end)).toBe(fault);
    expect(fixes[0].statement).toContain(fix);
    for (const { statement } of fixes) sandbox.ask(statement);
  });

  it.each([
    update('m = 1e2000000000 + 1'),
    update('m = 1e-2000000000 * 1e-2000000000'),
    update('m = 1e2000000000 / 3'),
    update('m = 1e2000000000 % 7'),
    update('m = round(1e2000000000)'),
    update('m = exp(1e2000000000)'),
    update('big = exp((varint) 99999999)'),
    update('big = CAST(1e2000000000 AS varint)'),
    update(`big = ${Array(12).fill('9'.repeat(9000)).join(' * ')}`),
  ])('refuses a number too large to work out (%#)', (text) => {
    expect(refusalOf(text).message).toMatch(/digits|32 bits|beyond/);
  });

  it('resolves deeply nested arithmetic without trying every combination of overloads', () => {
    sandbox.ask(update(`i = ${'(1 + '.repeat(40)}1${')'.repeat(40)}`));
    expect(sandbox.ask('SELECT i FROM t')[1]).toBe('41');
  });
});

it('makes each now() later than the last, within a statement and between them', () => {
  const calls = 'SELECT now(), now(), now() FROM t';
  const made = [calls, calls].flatMap((text) => sandbox.ask(text)[1].split(' | '));
  expect(new Set(made).size).toBe(6);
  expect(made.toSorted(NATIVE.timeuuid.compare)).toEqual(made);
});
