import { describe, expect, it } from 'vitest';
import { TestShell } from '../../test/test-shell.ts';
import { planImport } from './import-plan.ts';

/** Plans a new table keyed by the first field, and runs the plan's script if it has one. */
function plan(text, request = {}, definitions = '') {
  const test = TestShell.with(definitions);
  const bytes = typeof text === 'string' ? new TextEncoder().encode(text) : text;
  const key = [{ field: 0, kind: 'partition_key' }];
  const whole = {
    file: "it's, mine.txt",
    settings: {},
    keyspace: 'k',
    table: 't',
    isNew: true,
    choices: {},
    key,
    ...request,
  };
  test.files.set(whole.file, bytes);
  const planned = planImport(test.shell.session.cluster, bytes, whole);
  const errors = test.runAll(planned.script ?? '').flatMap(({ error }) => error?.message ?? []);
  const { output } = test.run(`COPY ${whole.keyspace}.t TO STDOUT WITH FORMAT = 'jsonl';`);
  const rows = output.split('\n').flatMap((line) => (line ? JSON.parse(line) : []));
  return { ...planned, errors, rows, types: planned.fields.map(({ type }) => type) };
}

describe('the suggested type', () => {
  it.each([
    ['int', '1', '-2.0', ''],
    ['bigint', '1', '3000000000'],
    ['varint', '1', '99999999999999999999'],
    ['double', '1', '2.5', 'NA'],
    ['decimal', '1e400', '5'],
    ['decimal', '1e-400'],
    ['double', '1.5e-30', '2E+100'],
    ['decimal', '0.12345678901234567890'],
    ['text', '01234', '90210'],
    ['text', '+4930123456'],
    ['text', '1.2.3', '10.1'],
    ['text', 'NA', 'ZA'],
    ['boolean', 'TRUE', 'false'],
    ['date', '2024-02-29', '2024/3/1'],
    ['date', '31.12.2024'],
    ['timestamp', '2024-02-29', '2024-03-01T10:00:00Z'],
    ['timestamp', '12/31/2024 9:05 PM'],
    ['time', '09:30'],
    ['uuid', '123e4567-e89b-42d3-a456-426614174000'],
    ['inet', '10.0.0.1', '::1'],
    ['list<int>', '"[1, 2]"', '[]'],
    ['set<text>', "{'a'}"],
  ])('of a CSV field is %s for %s', (type, ...fields) => {
    const { types, errors } = plan(['k,v', ...fields.map((field, i) => `${i},${field}`)].join('\n'));
    expect([types, errors]).toEqual([['int', type], []]);
  });

  it.each([
    ['text', '"12"'],
    ['date', '"2024-01-02"'],
    ['list<frozen<list<double>>>', '[[1, 2.5]]'],
    ['map<text, int>', '{"a": 1}'],
    ['text', '{"a": 1, "b": "x"}'],
    ['text', '[1, null]'],
  ])('of a JSON member is %s for %s', (type, member) => {
    const { types, errors } = plan(`[{"k": 1, "v": ${member}}]`);
    expect([types, errors]).toEqual([['int', type], []]);
  });

  it('names the value that keeps numbers as text', () => {
    expect(plan('k,v\n1,2\n2,3\n3,#DIV/0!').fields[1]).toMatchObject({
      type: 'text',
      remark: expect.stringContaining('#DIV/0!'),
    });
  });
});

it.each([
  ['from a German spreadsheet', '\ufeffsep=;\r\nBericht;;\r\n;;\r\nId;Unit Price;Größe\r\n1;1.234,5;"a;b"\r\n'],
  ['typed by hand', 'id, unitPrice, große\n1, 1234.5, "a;b"'],
  ['with tabs', 'ID\tunit_price\tGröße\t\n1\t1,234.50\ta;b\t\n'],
])('reads a file %s', (_, text) => {
  expect(plan(text)).toMatchObject({ errors: [], rows: [{ id: 1, unit_price: 1234.5, große: 'a;b' }] });
});

it.each([
  ['k,v\n1,01/02/2024', ['1 February 2024', '2 January 2024'], '2024-01-02'],
  ['k;v\n1;1.234', ['1.234', '1234'], 1234],
  ['k,v\n1,"1,234"', ['1234', '1.234'], 1.234],
])('asks what %j means, and imports nothing until it is told', (text, titles, second) => {
  const { questions, script } = plan(text);
  expect([questions[0].answers.map(({ title }) => title), script]).toEqual([titles, undefined]);
  expect(plan(text, { settings: questions[0].answers[1].settings }).rows).toEqual([{ k: 1, v: second }]);
});

it.each([
  ['k,born\n1,13/01/55', /two digits/],
  ['k,at\n1,2024-01-02 03:04:05.123456', /finer digits/],
  ['{"order": 7, "items": [{"k": 1}]}', /rows are those in 'items'/],
])('says what it assumed or left out in %j', (text, notice) => {
  expect(plan(text).preview.notices).toEqual([expect.stringMatching(notice)]);
});

it('previews the rejected and overwritten rows that the import then has, and changes nothing itself', () => {
  const { preview, errors, rows } = plan('k,v\n1,5\n1,6\n2,x', { choices: { 1: 'int' }, keyspace: 'fresh' });
  expect(preview).toMatchObject({
    imported: 2,
    overwritten: 1,
    rejections: [{ line: 4 }],
    rows: [['1', '6']],
    complete: true,
  });
  expect([errors, rows]).toEqual([[expect.stringContaining('2 rows imported and 1 rejected')], [{ k: 1, v: 6 }]]);
});

it('puts fields into the columns chosen for them, and leaves out the rest', () => {
  const request = { isNew: false, choices: { 2: 'v' } };
  const { rows } = plan('notes,K,other\nx,1,y', request, 'CREATE TABLE t (k int PRIMARY KEY, v text);');
  expect(rows).toEqual([{ k: 1, v: 'y' }]);
});

it('makes a name of its own for each field, whatever the header holds', () => {
  const { errors, fields } = plan('select,a,A,a,,"x); DROP KEYSPACE k; --",__proto__,%\n1,2,3,4,5,6,7,8');
  expect([errors, new Set(fields.map(({ column }) => column)).size]).toEqual([[], 8]);
});

it.each([
  [0, Buffer.from('k\r\né', 'latin1')],
  [1, Buffer.from('\ufeffk\r\né', 'utf16le')],
])('asks for the encoding of a file that is not UTF-8, and reads it by answer %i', (answer, bytes) => {
  const { questions, script } = plan(bytes);
  expect([questions[0].text, script]).toEqual([expect.stringMatching(/not UTF-8/), undefined]);
  expect(plan(bytes, { settings: questions[0].answers[answer].settings }).rows).toEqual([{ k: 'é' }]);
  expect(() => plan(bytes, { settings: { ENCODING: 'utf-8' } })).toThrow(/not utf-8/);
});

it.each([
  ['double', '1.234,5', '7,25', 1234.5],
  ['date', '01/02/2024', '13/02/2024', '2024-02-01'],
])('tells how a %s is written, though a stray word stands among them', (type, first, second, value) => {
  const text = `k;v\n1;${first}\n2;${second}\n3;unknown`;
  expect(plan(text).fields[1].remark).toContain('unknown');
  expect(plan(text, { choices: { 1: type } }).rows[0]).toEqual({ k: 1, v: value });
});

it('asks what 1.234 means, though a stray word stands among such numbers', () => {
  expect(plan('k;v\n1;1.234\n2;2.500\n3;unknown', { choices: { 1: 'double' } }).questions).toHaveLength(1);
});

it('previews a new table apart from the tables beside it', () => {
  const { preview } = plan('k\n9007199254740993', {}, 'CREATE TABLE other (k int PRIMARY KEY);');
  expect(preview.rows).toEqual([['9007199254740993']]);
});

it('refuses a row of too many fields, and passes over any number of empty ones', () => {
  expect(() => plan('a,'.repeat(2001))).toThrow(/at most 2000 fields/);
  expect(plan(`k${','.repeat(5000)}\n1${','.repeat(5000)}\n${',\n'.repeat(20_000)}`).rows).toEqual([{ k: 1 }]);
});
