import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { anyType, samples } from '../../../test/arbitrary-values.ts';
import { TestShell } from '../../../test/test-shell.ts';
import { EMPTY, literalOf } from '../../values/index.ts';
import { csvRecords } from './csv.ts';

function rowsOf(test, table = 't') {
  const { columns, rows } = test.run(`SELECT * FROM ${table};`).result;
  return rows.map((row) => row.map((value, i) => literalOf(columns[i].type, value)).join(' | ')).sort();
}

function load(text, options, columns = 'v text') {
  const test = TestShell.with(`CREATE TABLE t (k int PRIMARY KEY, ${columns});`);
  test.files.set('f', text);
  const { error, notices } = test.run(`COPY t FROM 'f' WITH ${options};`);
  return { test, error, said: [error?.message, ...notices].join('\n'), rows: rowsOf(test) };
}

const JSON_FORMAT = "FORMAT = 'json'";
const TWO_ROWS = ["1 | 'a'", "2 | '}]'"];

describe('a file of JSON', () => {
  it.each([
    ['an array', '[{"k": 1, "v": "a"}, {"k": 2, "v": "}]"}]'],
    ['lines', '\ufeff{"k": 1, "v": "a"}\r\n\r\n{"K": "2", "V": "}]"}'],
    ['objects in a row', '{\n  "k": 1, "v": "a"\n}\n{\n  "k": 2, "v": "}]"\n}\n'],
    ['an answer of a service', '{"total": 2, "data": [{"k": 1, "v": "a"}, {"k": 2, "v": "}]"}], "next": null}'],
  ])('may be %s', (_, text) => {
    expect(load(text, JSON_FORMAT)).toMatchObject({ error: null, rows: TWO_ROWS });
  });

  it('loses only its broken lines, each with its reason', () => {
    const lines = ['{"k": 1, "v": "a"}', '{"k": 3, "v": "cut', '{"k": 2, "v": "}]"}', '7', '{"v": "x"}'];
    const { rows, said } = load(
      [...lines, '{"k": 4, "w": 1}', '{"k": 5, "k": 6}', '{"k": 7} x'].join('\n'),
      JSON_FORMAT,
    );
    expect(rows).toEqual(TWO_ROWS);
    expect(said).toMatch(
      /Line 2 .*not JSON.*Line 4 .*object.*Line 5 .*key.*Line 6 .*'w'.*Line 7 .*same name.*Line 8 /s,
    );
  });

  it.each(['[{"k": 1},', '[{"k": 1}, {"k": 2'])('says that %s is cut off', (text) => {
    expect(load(text, JSON_FORMAT)).toMatchObject({ rows: ['1 | null'], said: expect.stringContaining('cut off') });
  });

  it('keeps every digit, and deletes for null but not for a missing member', () => {
    const text = '{"k": 1, "a": 9007199254740993, "b": 1.10, "c": 1}\n{"k": 1, "c": null}';
    expect(load(text, JSON_FORMAT, 'a bigint, b decimal, c int').rows).toEqual(['1 | 9007199254740993 | 1.10 | null']);
  });

  it('is offered its option', () => {
    const test = TestShell.with('CREATE TABLE t (k int PRIMARY KEY);');
    test.files.set('f.jsonl', '{"k": 1}');
    test.run(test.run("COPY t FROM 'f.jsonl';").error.fixes[0].statement);
    expect(rowsOf(test)).toEqual(['1']);
  });
});

describe('a file from a spreadsheet', () => {
  it.each([
    ['titles', 'Report,\n,\nk,v\n1,a\n2,}]'],
    ['an empty last column', 'k,v,\r\n1,a,\r\n2,}],\r\n'],
    ['old line endings', 'k,v\r1,a\r2,}]\r'],
  ])('may have %s', (_, text) => {
    expect(load(text, "FORMAT = 'spreadsheet'")).toMatchObject({ error: null, rows: TWO_ROWS });
  });

  it.each([
    ['a column too many', 'k,notes,v\n1,x,a\n2,y,}]'],
    ['a line that names its delimiter', 'sep=;\nk;v\n1;a\n2;}]'],
  ])('is offered a way to import it with %s', (_, text) => {
    const { test, error, rows } = load(text, 'HEADER = true');
    expect(rows).toEqual([]);
    test.run(error.fixes[0].statement);
    expect(rowsOf(test)).toEqual(TWO_ROWS);
  });

  it('has its rows that share a key counted', () => {
    expect(load('k,v\n1,a\n2,b\n1,c\n+1,d', 'HEADER = true').said).toMatch(/2 rows overwrote .* line 4, .* line 2/);
  });

  it('is not taken to be of the year 24', () => {
    expect(load('1,1/2/24', "DATETIMEFORMAT = '%d/%m/%Y'", 'v date').rows).toEqual([]);
  });

  it('gives days and times of day with one format', () => {
    const { rows } = load(
      '1,2/1/2024,2/1/2024 12:05 AM,9:30 pm',
      "DATETIMEFORMAT = '%d/%m/%Y'",
      'a date, b timestamp, c time',
    );
    expect(rows).toEqual(["1 | '2024-01-02' | '2024-01-02T00:05:00.000Z' | '21:30:00.000000000'"]);
  });

  it('reads the same however its rows fall across the pieces that are parsed', () => {
    const fields = Array.from({ length: 3000 }, (_, i) => [
      String(i),
      `"\r\n,${'x'.repeat(i === 1500 ? 200_000 : i % 97)}`,
    ]);
    const text = fields.map(([k, v]) => `${k},"${v.replaceAll('"', '""')}"\r\n`).join('');
    const records = [...csvRecords(text, { delimiter: ',', quote: '"', escape: '"' })];
    expect(records.map(({ line, fields }) => [line, fields])).toEqual(fields.map((row, i) => [2 * i + 1, row]));
  });
});

describe.each(['spreadsheet', 'json', 'jsonl'])("FORMAT = '%s'", (format) => {
  function roundTrip(test) {
    expect(test.run(`COPY t TO 'f' WITH FORMAT = '${format}';`).error).toBeNull();
    expect(test.run(`COPY back FROM 'f' WITH FORMAT = '${format}';`).error).toBeNull();
    expect(rowsOf(test, 'back')).toEqual(rowsOf(test));
  }

  it('gives back any text, null, and static values without a row', () => {
    const columns = '(k int, c text, s int STATIC, "=V" text, PRIMARY KEY (k, c))';
    const test = TestShell.with(
      `CREATE TABLE t ${columns}; CREATE TABLE back ${columns}; UPDATE t SET s = 1 WHERE k = 0;`,
    );
    const text = fc.string({ unit: fc.constantFrom(...',;"\'\\\n\r\t =+-@1é\ufeff'), maxLength: 4 });
    for (const values of fc.sample(fc.tuple(text, fc.option(text)), { seed: 1, numRuns: 600 })) {
      test.shell.session.execute('INSERT INTO t (k, c, "=V") VALUES (1, ?, ?)', { values });
    }
    roundTrip(test);
    if (format !== 'spreadsheet') return;
    const fields = [...csvRecords(test.files.get('f'), { delimiter: ',', quote: '"', escape: '"' })].flatMap(
      (each) => each.fields,
    );
    expect(fields.filter((field) => /^(?:\s*[=+@]|[\t\r]|-(?!1+$))/.test(field))).toEqual([]);
  });

  it('gives back a value of any type', () => {
    const hasEmpty = (value) => value === EMPTY || (Array.isArray(value) && value.some(hasEmpty));
    for (const [type, ...values] of fc.sample(samples(anyType), { seed: 1, numRuns: 150 })) {
      if (/pair|counter/.test(type.name) || values.some(hasEmpty)) continue;
      const test = TestShell.with('');
      if (test.run(`CREATE TABLE t (k int PRIMARY KEY, v ${type.name});`).error) continue;
      test.run(`CREATE TABLE back (k int PRIMARY KEY, v ${type.name});`);
      for (const [k, v] of values.entries())
        test.shell.session.execute('INSERT INTO t (k, v) VALUES (?, ?)', { values: [k, v] });
      roundTrip(test);
    }
  });

  it('gives back a user type', () => {
    const test = TestShell.with(`CREATE TYPE u ("A ""b" text, n float);
      CREATE TABLE t (k int PRIMARY KEY, v u); CREATE TABLE back (k int PRIMARY KEY, v u);
      INSERT INTO t (k, v) VALUES (1, {"A ""b": 'null', n: NaN}); INSERT INTO t (k, v) VALUES (2, {n: 1});`);
    roundTrip(test);
  });
});
