import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { CASES_FOLDER, readCases } from '../../../test/case-file.ts';
import { TestShell } from '../../../test/test-shell.ts';
import { splitScript } from './split.ts';

describe('what real cqlsh printed', () => {
  it.each(readCases(join(CASES_FOLDER, 'cqlsh')))('$title', ({ steps }) => {
    const outcomes = new TestShell().runAll(steps.map(({ text }) => text).join('\n'));
    const answers = outcomes.map(({ output, error }) => {
      if (error) return [error.code === 'server' ? error.message : '! error'];
      return output
        .split('\n')
        .map((line) => line.trim().replace(/\s+/g, ' '))
        .filter(Boolean);
    });
    expect(steps.map(({ text }, i) => [text, ...answers[i]])).toEqual(
      steps.map(({ text, expected }) => [text, ...expected]),
    );
  });
});

const ROWS = `CREATE TABLE t (k int, name text, PRIMARY KEY (k, name));
  INSERT INTO t (k, name) VALUES (1, 'al'); INSERT INTO t (k, name) VALUES (1, 'barbara');`;

describe('a shell', () => {
  it('aligns names left and values right', () => {
    expect(TestShell.with(ROWS).run('SELECT * FROM t;').output).toBe(
      ' k | name\n---+---------\n 1 |      al\n 1 | barbara\n\n(2 rows)',
    );
  });

  it.each([
    ['SHOW TABLES;', 'DESCRIBE TABLES;'],
    ['show databases', 'DESCRIBE KEYSPACES;'],
  ])('answers %s with %s', (typed, meant) => {
    expect(TestShell.with(ROWS).run(typed).error.fixes).toMatchObject([{ statement: meant }]);
  });

  it('points at the words at fault in the text as it was pasted', () => {
    const script = 'USE k;\r\ncqlsh:k> SELECT *\u00a0FROM t\r\n     ... WHERE nmae = ‘al’;';
    const { error } = TestShell.with(ROWS).run(script);
    expect(error).toMatchObject({ code: 'invalid', line: 3, column: 16 });
    expect(script.slice(error.span.start, error.span.end)).toBe('nmae');
  });

  it.each([
    ['consistancy quorum;', 'CONSISTENCY quorum;'],
    ['nodetol status', 'nodetool status'],
    [
      "INSERT INTO t (k, name) VALUES (2, 'x')\nSELECT * FROM t;",
      "INSERT INTO t (k, name) VALUES (2, 'x');\nSELECT * FROM t;",
    ],
  ])('offers to mend %j', (typed, mended) => {
    expect(TestShell.with(ROWS).run(typed).error.fixes[0].statement).toBe(mended);
  });

  it('gives one page to a caller that asks for pages', () => {
    const test = TestShell.with(ROWS);
    const first = test.run('SELECT name FROM t;', { pageSize: 1, print: false, trace: true });
    expect(first).toMatchObject({ output: '', result: { rows: [['al']] }, trace: { partitions: 1 } });
    const { pagingState } = first.result;
    expect(test.run('SELECT name FROM t;', { pageSize: 1, pagingState }).result.rows).toEqual([['barbara']]);
  });

  it('checks a statement without running it', () => {
    const test = TestShell.with(ROWS);
    const errors = splitScript('DROP TABLE t; SELECT x FROM t; EXPAND ON').map((each) => test.shell.check(each)?.code);
    expect(errors).toEqual([undefined, 'invalid', undefined]);
    expect(test.run('SELECT * FROM t;').result.rows).toHaveLength(2);
  });

  it('turns a fault into a server error, and carries on', () => {
    const test = TestShell.with(ROWS);
    vi.spyOn(test.shell.session, 'execute').mockImplementationOnce(() => null.oops);
    expect(test.runAll('SELECT * FROM t; SELECT * FROM t;').map(({ error }) => error?.code)).toEqual([
      'server',
      undefined,
    ]);
  });

  it('prints a trace after the result, and keeps it', () => {
    const test = TestShell.with(ROWS);
    const { output } = test.run('TRACING ON\nCONSISTENCY QUORUM\nSELECT * FROM t WHERE k = 1;');
    const [trace, id] = /Tracing session: (\S+).*digest.*Request complete.*/s.exec(output);
    expect(test.run(`TRACING OFF\nSHOW SESSION ${id}`).output).toBe(trace);
    expect(test.run(`SELECT activity FROM system_traces.events WHERE session_id = ${id};`).output).toContain('digest');
  });

  it('shows the version, the coordinator and replicas', () => {
    const test = TestShell.with(ROWS);
    expect(test.run('SHOW VERSION').output).toMatch(/Cassandra 5\.0.*CQL spec 3\.4\.7/);
    expect(test.run(':coordinator n2\nSHOW HOST').output).toBe('Connected to Ringside at 127.0.0.2:9042');
    const names = test.run(':replicas k -5').output.split('\n');
    expect(test.run('SHOW REPLICAS -5').output).toBe(`[${names.map((name) => `'127.0.0.${name[1]}'`).join(', ')}]`);
  });

  it('has help on commands and statements, and refuses by name what it lacks', () => {
    const test = new TestShell();
    expect(test.run('HELP').output).toMatch(/CONSISTENCY.*CREATE_TABLE/s);
    expect(test.run('help create table;').output).toMatch(/^CREATE TABLE/);
    expect(test.run('HELP copi').error.fixes[0].statement).toBe('HELP COPY');
    expect(test.run("CAPTURE 'out'").error.message).toContain('CAPTURE');
    expect(test.runAll('cls\nquit').map(({ action }) => action)).toEqual(['clear', 'exit']);
  });
});

describe('SOURCE', () => {
  it('carries on past a refusal, names its line, and restores the settings', () => {
    const test = TestShell.with(ROWS);
    test.files.set(
      'a.cql',
      '\ufeffCONSISTENCY ALL\r\nSELEC;\r\nSELECT name FROM t;\r\nUSE system;\r\nEXIT\r\nDROP TABLE k.t;',
    );
    const { output, error, action } = test.run("SOURCE 'a.cql'");
    expect(output).toContain('barbara');
    expect(error).toMatchObject({ code: 'syntax', message: expect.stringMatching(/^a\.cql:2:1: /) });
    expect(action).toBeUndefined();
    expect(test.shell.session).toMatchObject({ keyspace: 'k', consistency: 'ONE' });
    expect(test.run('SELECT * FROM t;').error).toBeNull();
  });

  it('refuses a file that runs itself, or is not UTF-8', () => {
    const test = new TestShell();
    test.files.set('loop', "SOURCE 'loop'\nSOURCE 'loop'").set('latin', Uint8Array.of(0x27, 0xe9, 0x27));
    expect(test.run("SOURCE 'loop'").error.message).toContain('never end');
    expect(test.run("SOURCE 'latin'").error.message).toContain('UTF-8');
  });
});
