import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Refusal } from '../../errors.ts';
import { tokenize } from './lexer.ts';
import { MAX_NESTING, MAX_NUMBER_LENGTH, MAX_STATEMENT_LENGTH } from './limits.ts';
import { expectedAfter, parse, parseWhere } from './parser.ts';
import { printRelations } from './print.ts';

it('numbers markers in the order of the text', () => {
  expect(parse('UPDATE t USING TTL ? SET v = :v WHERE k IN ?')).toMatchObject({
    using: { ttl: { index: 0 } },
    assignments: [{ value: { index: 1, name: { text: 'v' } } }],
    where: { relations: [{ values: { index: 2 } }] },
  });
});

it('leaves comments and the semicolon out of a statement’s span', () => {
  expect(parse('/* a */ USE ks; -- b').span).toEqual({ start: 8, end: 14 });
});

it('refuses a last comment without a line break only when strict', () => {
  expect(() => parse('USE ks -- b', true)).toThrow(/line break/);
  expect(parse('USE ks -- b\n', true).kind).toBe('use');
});

it('prints a condition so that it reads back the same', () => {
  const text = `"A" IN (1, - -2) AND (b, c) > ('it''s', {1: [0x00]}) AND d = (frozen<set<int>>){} AND e = {f: abs(1 + 2)}`;
  expect(printRelations(parseWhere(text).relations)).toBe(text);
});

describe('limits', () => {
  const deep = 100 * MAX_NESTING;
  it.each([
    ['lists', `INSERT INTO t (k) VALUES (${'['.repeat(deep)})`],
    ['sums', `INSERT INTO t (k) VALUES (1${' + 1'.repeat(deep)})`],
    ['hints', `SELECT ${'(int) '.repeat(deep)}1 FROM t`],
    ['signs', `SELECT ${'- '.repeat(deep)}a FROM t`],
    ['fields', `SELECT a${'.b'.repeat(deep)} FROM t`],
    ['conditions', `SELECT * FROM t WHERE ${'('.repeat(deep)}`],
    ['types', `CREATE TYPE t (a ${'list<'.repeat(deep)})`],
  ])('refuses %s that nest too deep', (_, text) => {
    expect(() => parse(text)).toThrow(/nest at most/);
  });

  it('takes a long flat list', () => {
    const statement = parse(`SELECT * FROM t WHERE k IN (${'1, '.repeat(200_000)}1)`);
    expect(statement.kind).toBe('select');
  });

  it('refuses a number or a statement that is too long', () => {
    expect(() => parse(`SELECT ${'9'.repeat(MAX_NUMBER_LENGTH + 1)} FROM t`)).toThrow(/number can be at most/);
    expect(() => parse(' '.repeat(MAX_STATEMENT_LENGTH + 1))).toThrow(/statement can be at most/);
  });
});

describe('what can come next', () => {
  it('offers the clauses that are still open', () => {
    expect(expectedAfter('SELECT * FROM t WHERE k = 1 ').keywords).toEqual([
      'AND',
      'GROUP',
      'ORDER',
      'PER',
      'LIMIT',
      'ALLOW',
    ]);
  });

  it('says what kind of name is wanted', () => {
    expect(expectedAfter('DROP INDEX ks.').slots).toEqual(['index']);
    expect(expectedAfter('SELECT DISTINCT ').slots).toContain('column');
    expect(expectedAfter('DESCRIBE TYPE ').slots).toContain('user type');
  });

  it('offers nothing after a mistake or inside a string', () => {
    expect(expectedAfter('SELEC * ').keywords).toEqual([]);
    expect(expectedAfter("SELECT * FROM t WHERE k = 'a").slots).toEqual([]);
  });
});

it('answers any damaged statement with a tree, or a refusal that points inside it', () => {
  const statements = [
    "SELECT a, count(*) AS n FROM ks.t WHERE k IN (1, 2) AND c > 'x' OR d BETWEEN 1 AND 2 ORDER BY c DESC LIMIT 1 OFFSET 2",
    "INSERT INTO t (a, b) VALUES (1, {'a': [2]}), (2, null) IF NOT EXISTS USING TTL 1",
    'BEGIN BATCH UPDATE t USING TTL 1 SET a = a + 1, m[1] = 2 WHERE k = 1 IF v = 1; DELETE a FROM t WHERE k = 1 APPLY BATCH',
    "CREATE TABLE t (k varchar(5) NOT NULL, c map<int, text> STATIC, PRIMARY KEY ((k), c)) WITH caching = {'a': 1}",
    'ALTER TABLE t ADD COLUMN a int, b int',
  ].map((text) => tokenize(text).map(({ start, end }) => text.slice(start, end)));
  const edit = fc.tuple(
    fc.nat(40),
    fc.nat(3),
    fc.array(fc.constantFrom(...statements.flat(), "'", '‘', ';'), { maxLength: 2 }),
  );
  fc.assert(
    fc.property(fc.constantFrom(...statements), fc.array(edit, { maxLength: 3 }), (words, edits) => {
      const text = edits.reduce((rest, [at, count, added]) => rest.toSpliced(at, count, ...added), words).join(' ');
      try {
        parse(text);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        const { start, end } = error.lesson.span ?? { start: -1, end: -1 };
        expect(start >= 0 && start <= end && end <= text.length).toBe(true);
      }
    }),
    { seed: 1, numRuns: 1500 },
  );
});

it.each([
  ['SELEC;', 'SELECT'],
  ['updte', 'UPDATE'],
])('says what %s was meant to be, though nothing follows it', (text, meant) => {
  expect(() => parse(text)).toThrow(`Did you mean ${meant}?`);
});
