import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { splitScript } from './split.ts';

const texts = (script) => splitScript(script).map(({ text }) => text);
const sources = (script) => splitScript(script).map(({ source }) => source);

describe('splitting', () => {
  it.each([
    ['INSERT \'a;b\'; USE "x;y";', ["INSERT 'a;b';", 'USE "x;y";']],
    ["INSERT $$it's;$$;;\nUSE x;", ["INSERT $$it's;$$;", 'USE x;']],
    ["-- don't;\nUSE /* ; */ a; // ;\n/* x */ USE b -- last", ['USE /* ; */ a;', 'USE b']],
    [
      "BEGIN BATCH a; b 'apply batch'; APPLY /* */\nbatch; USE x;",
      ["BEGIN BATCH a; b 'apply batch'; APPLY /* */\nbatch;", 'USE x;'],
    ],
    ['BEGIN; USE x;', ['BEGIN;', 'USE x;']],
    [
      'consistency all -- why\r\ndesc tables\r\n:stop n1; :start n1',
      ['consistency all', 'desc tables', ':stop n1;', ':start n1'],
    ],
    ['nodetool repair --full ks -- all\nnodetool move -- -5', ['nodetool repair --full ks', 'nodetool move -- -5']],
    ["nodetool getendpoints k t o'brien\nUSE x;", ["nodetool getendpoints k t o'brien", 'USE x;']],
    [":ring\na; b's\n:end\nUSE x;", [":ring\na; b's\n:end", 'USE x;']],
    ["COPY t\nFROM 'f'\nWITH a = 1\nAND b = ';'\nUSE x;", ["COPY t\nFROM 'f'\nWITH a = 1\nAND b = ';'", 'USE x;']],
    ['showcase;\ndescription\nx;', ['showcase;', 'description\nx;']],
  ])('cuts %j', (script, expected) => expect(texts(script)).toEqual(expected));

  it('gives COPY FROM STDIN the lines up to its end mark', () => {
    for (const mark of ['\\.', '.']) {
      const [copy, next] = splitScript(`COPY t FROM STDIN;\r\n1,it's;\r\n${mark}\r\nUSE x;`);
      expect(copy).toMatchObject({ source: 'COPY t FROM STDIN;', stdin: "1,it's;\r\n", complete: true });
      expect(next).toMatchObject({ text: 'USE x;', line: 4, column: 1 });
    }
  });

  it.each(['USE x', "INSERT 'a;", '/* a;', 'BEGIN BATCH a;', "COPY t FROM 'f'\n", 'COPY t FROM STDIN;\n1\n'])(
    'knows that %j has not ended',
    (script) => expect(splitScript(script).map(({ complete }) => complete)).toEqual([false]),
  );

  it('keeps every statement in its place, whatever the text', () => {
    const piece = fc.constantFrom(
      ...';\'"‘’“”–\u00a0\n\r :-/*a',
      '$$',
      'cqlsh> ',
      '... ',
      'copy t from stdin',
      'begin ',
      'apply batch',
      'nodetool ',
      '--',
    );
    const law = fc.property(fc.array(piece, { maxLength: 25, size: 'max' }), (pieces) => {
      const script = pieces.join('');
      let previousEnd = 0;
      for (const { text, source, start, end, stdin } of splitScript(script)) {
        expect(start).toBeGreaterThanOrEqual(previousEnd);
        expect(end).toBeGreaterThan(start);
        expect(text).toBe(script.slice(start, end));
        if (stdin === undefined) expect(source).toHaveLength(text.length);
        previousEnd = end;
      }
    });
    fc.assert(law, { seed: 1, numRuns: 3000 });
  });
});

describe('pasted text', () => {
  it.each([
    ['SET a = ‘x;y’, “B” = ’O’Brien’, c = ‘it’’s’;', `SET a = 'x;y', "B" = 'O’Brien', c = 'it''s';`, /Curly/],
    ['\ufeffUSE\u00a0x\u200b;', 'USE x ;', /spaces/],
    ['– a comment\nSET a = –5;', 'SET a = -5;', /dashes/],
    ['ann@cqlsh:shop> USE\r\n   ... x;', 'USE\r\n       x;', /prompts/],
    ['USE x', 'USE x', /no semicolon/],
  ])('mends %j and says so', (script, source, notice) => {
    expect(splitScript(script)).toMatchObject([{ source, notices: [expect.stringMatching(notice)] }]);
  });

  it('never alters a proper string', () => {
    const script = "INSERT '‘a’\u00a0–\r\ncqlsh> x\n... y', $$“b”$$;";
    expect(splitScript(script)).toMatchObject([{ source: script, notices: [] }]);
  });

  it('leaves out the results in a transcript', () => {
    const applied = '\n [applied]\n-----------\n      True\n\n';
    const rows = "\n k | v\n---+------\n 1 | it's\n\n(1 rows)\n";
    expect(sources(`cqlsh> INSERT a;\n${applied}cqlsh> SELECT b;\n${rows}cqlsh> USE c;`)).toEqual([
      'INSERT a;',
      'SELECT b;',
      'USE c;',
    ]);
  });

  it.each([
    ['a banner', '$ cqlsh\nConnected to Test Cluster at 127.0.0.1:9042\nUse HELP for help.'],
    ['an error', `InvalidRequest: Error from server: code=2200 [Invalid query] message="It's slow; use a key"`],
    ['a confirmation', 'Consistency level set to QUORUM.'],
    ['a list of names', '\norders  users\n'],
    ['a table with a warning', ' count\n-------\n     2\n\n(1 rows)\n\nWarnings :\nAggregation query used'],
    ['prose', 'Now let’s read it back:'],
  ])('leaves out %s before and between prompts', (_, output) => {
    for (const lineEnd of ['\n', '\r\n']) {
      const statements = splitScript(`${output}\ncqlsh> USE a;\n${output}\ncqlsh:a> USE b;`.replaceAll('\n', lineEnd));
      expect(statements.map(({ source }) => source)).toEqual(['USE a;', 'USE b;']);
      expect(statements[1].notices.join()).toMatch(/output was left out/);
    }
  });

  it.each(['SELEC 1;', ':stop n2', 'nodetool flush', 'CONSISTENCY ALL'])('keeps %s between prompts', (typed) => {
    expect(sources(`cqlsh> USE a;\n${typed}\ncqlsh> USE b;`)).toEqual(['USE a;', typed, 'USE b;']);
  });

  it('ends a statement that lacks its semicolon where the next is prompted for', () => {
    expect(splitScript('cqlsh> SELECT *\ncqlsh> FROM t\ncqlsh> USE b;')).toMatchObject([
      { source: 'SELECT *\n       FROM t', notices: [expect.any(String), expect.stringMatching(/no semicolon/)] },
      { source: 'USE b;' },
    ]);
  });
});
