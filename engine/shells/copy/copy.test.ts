import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { TestShell } from '../../../test/test-shell.ts';
import { literalOf } from '../../values/index.ts';

function rowsOf(test, select = 'SELECT * FROM t;') {
  const { columns, rows } = test.run(select).result;
  return rows.map((row) => row.map((value, i) => literalOf(columns[i].type, value)).join(' | ')).sort();
}

function load(columns, csv, options = '') {
  const test = TestShell.with(`CREATE TYPE u (a text, n int); CREATE TABLE t (k int PRIMARY KEY, ${columns});`);
  test.files.set('f', csv);
  const outcome = test.run(`COPY t FROM 'f'${options && ` WITH ${options}`};`);
  return { test, ...outcome, rows: rowsOf(test) };
}

describe('a field', () => {
  it.each([
    ['text', '""', 'null'],
    ['text', '', "''", "NULL = 'NA'"],
    ['text', ' null ', "' null '"],
    ['text', String.raw`"a \"q\", b\\"`, String.raw`'a "q", b\'`],
    ['text', '"a ""q""\r\nb"', `'a "q"\r\nb'`],
    ['text', String.raw`C:\new`, String.raw`'C:\new'`],
    ['text', String.raw`"a\\"`, String.raw`'a\\'`, `ESCAPE = '"'`],
    ['boolean', 'YES', 'true'],
    ['boolean', '0', 'false'],
    ['boolean', 'nein', 'false', "BOOLSTYLE = 'ja,nein'"],
    ['int', ' +7 ', '7'],
    ['int', '−7.0', '-7'],
    ['double', '-inf', '-Infinity'],
    ['date', '2024/01/02', "'2024-01-02'"],
    ['decimal', '"1.234,50"', '1234.50', "DECIMALSEP = ',' AND THOUSANDSSEP = '.'"],
    ['blob', 'cafe', '0xcafe'],
    ['timestamp', '2024-01-02T03:04:05.678Z', "'2024-01-02T03:04:05.678Z'"],
    ['timestamp', '2024-01-02 03:04', "'2024-01-02T03:04:00.000Z'"],
    ['timestamp', '1704164645000', "'2024-01-02T03:04:05.000Z'"],
    ['timestamp', '2/1/2024 03:04:05.5+02:00', "'2024-01-02T01:04:05.500Z'", "DATETIMEFORMAT = '%d/%m/%Y %T.%f%z'"],
    ['date', '02 Jan 2024', "'2024-01-02'", "DATETIMEFORMAT = '%d %b %Y'"],
    ['set<text>', `"{b, 'a,''', ""c""}"`, "{'a,''', 'b', 'c'}"],
    ['map<time, frozen<list<int>>>', '"{12:00:00: [1, 2]}"', "{'12:00:00.000000000': [1, 2]}"],
    ['list<int>', '[]', 'null'],
    ['frozen<u>', '"{n: 2, a: }"', '{a: null, n: 2}'],
    ['tuple<int, text>', '"(None, x)"', "(null, 'x')"],
  ])('of type %s reads %j as %s', (type, field, literal, options = '') => {
    expect(load(`v ${type}`, `1,${field}\r\n`, options)).toMatchObject({ error: null, rows: [`1 | ${literal}`] });
  });

  it.each([
    ['boolean', 'maybe'],
    ['int', '1.5'],
    ['int', '1.000'],
    ['int', '3000000000'],
    ['double', '1f'],
    ['double', '"1,5"', "THOUSANDSSEP = ','"],
    ['double', '1.234', "DECIMALSEP = ','"],
    ['timestamp', '2023-02-30 10:00'],
    ['timestamp', '01/02/2024'],
    ['timestamp', '01/13/2024', "DATETIMEFORMAT = '%d/%m/%Y'"],
    ['date', '45000'],
    ['date', '2024-01-02 10:00'],
    ['time', '930'],
    ['inet', '10.1'],
    ['list<int>', '"[1, 2"'],
    ['list<text>', '"[a] b"'],
    ['vector<float, 2>', '[1]'],
    ['frozen<u>', '{z: 1}'],
    ['tuple<int>', '"(1, 2)"'],
  ])('of type %s rejects %j', (type, field, options = '') => {
    const error = { code: 'invalid', message: expect.stringContaining('Line 1 of f: Column v') };
    expect(load(`v ${type}`, `1,${field}`, options)).toMatchObject({ error, rows: [] });
  });
});

describe('COPY FROM', () => {
  it('imports the good rows, and lists and saves the bad ones', () => {
    const { test, rows, error, notices } = load('v text', 'k,v\n1,"a\nb"\n\n2\n,c\n3,d\n4,"e\n5,f');
    expect(rows).toEqual(["1 | 'a\nb'", "3 | 'd'"]);
    expect(error.message).toMatch(/^2 rows imported and 4 rejected\. Line 1 .*header/);
    expect(notices.join('\n')).toMatch(/Line 5 .*1 field.*Line 6 .*key.*Line 8 .*quote/s);
    expect(test.files.get('import_k_t.err')).toBe('k,v\n2\n,c\n4,"e\n5,f\n');
  });

  it('follows a header that names the columns in another order, and otherwise goes by position', () => {
    expect(load('a text, b text', '\ufeffK,b,a\n1,x,y', 'HEADER = true').rows).toEqual(["1 | 'y' | 'x'"]);
    expect(load('a text, b text', 'one,two,three\n1,x,y', 'HEADER = true').rows).toEqual(["1 | 'x' | 'y'"]);
  });

  it('leaves alone the columns that a header does not name, and skips rows of empty fields', () => {
    expect(load('a text, b text', 'b,k\nx,1\n,\n', 'HEADER = true')).toMatchObject({
      error: null,
      rows: ["1 | null | 'x'"],
    });
  });

  it('imports nothing under a header that only partly fits', () => {
    const { error, rows } = load('a text, b text', 'k,b,other\n1,x,y', 'HEADER = true');
    expect([error.message, rows]).toEqual([expect.stringContaining("'other'"), []]);
  });

  it.each(['\t', ';'])('offers the delimiter %j to a file that seems to have it', (delimiter) => {
    const { test, error, rows } = load('v text', `"1"${delimiter}a,b`);
    expect(rows).toEqual([]);
    expect(test.run(error.fixes[0].statement).error).toBeNull();
    expect(rowsOf(test)).toEqual(["1 | 'a,b'"]);
  });

  it('skips, limits and expires as its options say', () => {
    const { test } = load(
      'a text, b text',
      '1,a,b\n2,a,b\n3,a,b',
      "SKIPROWS = 1 AND MAXROWS = 1 AND SKIPCOLS = 'a' AND TTL = 60",
    );
    expect(rowsOf(test, 'SELECT k, a, ttl(b) FROM t;')).toEqual(['2 | null | 60']);
    expect(load('v int', '1,1\n2,x\n3,3', 'MAXPARSEERRORS = 0').rows).toEqual(['1 | 1']);
    expect(load('v text', Uint8Array.of(0x31, 0x2c, 0xe9), "ENCODING = 'latin1'").rows).toEqual(["1 | 'é'"]);
  });

  it('adds to counters, from the lines after it', () => {
    const test = TestShell.with('CREATE TABLE t (k int PRIMARY KEY, a counter, b counter);');
    expect(test.run('COPY t FROM STDIN;\n1,2,\n1,3,\n\\.').error).toBeNull();
    expect(rowsOf(test)).toEqual(['1 | 5 | null']);
  });

  it('writes at the consistency of the shell', () => {
    const test = TestShell.with('CREATE TABLE t (k int PRIMARY KEY);\n:stop n2 n3 n4 n5 n6\nCONSISTENCY ALL');
    expect(test.run('COPY t FROM STDIN;\n1\n.').error.code).toBe('unavailable');
  });
});

it('imports exactly what it exported', () => {
  const columns = '(k int PRIMARY KEY, v text, l list<text>, m map<text, timestamp>, d double)';
  const test = TestShell.with(`CREATE TABLE t ${columns}; CREATE TABLE back ${columns};`);
  const text = fc.string({ unit: fc.constantFrom(...',;"\'\\\n\r\t []{}:né🙂'), minLength: 1 });
  const dialect = fc.constantFrom("NULL = ''", `ESCAPE = '"'`, "DELIMITER = ';' AND HEADER = true", "QUOTE = ''''");
  const law = fc.property(text, text, fc.double(), dialect, (a, b, d, options) => {
    const values = [a, [a, b], [[b, 1500]], d];
    test.shell.session.execute('INSERT INTO t (k, v, l, m, d) VALUES (1, ?, ?, ?, ?)', { values });
    test.run(`COPY t TO 'f' WITH ${options} AND DOUBLEPRECISION = 21;`);
    expect(test.run(`COPY back FROM 'f' WITH ${options};`).error).toBeNull();
    expect(rowsOf(test, 'SELECT * FROM back;')).toEqual(rowsOf(test));
  });
  fc.assert(law, { seed: 1, numRuns: 300 });
});
