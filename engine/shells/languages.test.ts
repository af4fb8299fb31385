import { describe, expect, it } from 'vitest';
import { Database } from '../database.ts';
import { HIGHLIGHTERS } from './highlighters.ts';
import { loadLanguage } from './languages.ts';

const SCRIPTS = {
  cql: `-- A comment
CREATE KEYSPACE k WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1};
CREATE TABLE k.t (
  k text PRIMARY KEY // the key
);
:skip 1h
INSERT INTO k.t (k) VALUES ('kept');
SELECT * FROM k.t;`,
  hbase: `# A comment
create 't', {NAME => 'f',
  VERSIONS => 2}
:skip 1h
for i in 1..2 do
  put 't', i, 'f:q', \\
    'kept'
end
scan 't'`,
  cli: `-- A comment
create keyspace k;
use k;
create column family t with comparator = UTF8Type -- the names
  and default_validation_class = UTF8Type;
:skip 1h
set t[utf8('r')]['q'] = 'kept';
list t;`,
};

async function open(name, host?) {
  const { open, statementsOf } = await loadLanguage(name);
  const session = Database.inMemory({ seed: 1, now: () => 1e12 }).session();
  const shell = open(session, host);
  const runAll = (script) =>
    [...statementsOf(script)].map((statement) => {
      const { error, output } = shell.run(statement);
      return { line: statement.line, error, output };
    });
  return { session, shell, runAll };
}

const run = async (name, script) => (await open(name)).runAll(script);
const errorsOf = (outcomes) => outcomes.flatMap(({ error }) => error?.message ?? []);

it.each(Object.entries(SCRIPTS))('a %s script runs alike with any line ending', async (name, script) => {
  const outcomes = await run(name, script);
  expect(errorsOf(outcomes)).toEqual([]);
  expect(outcomes.at(-1).output).toContain('kept');
  for (const lineEnd of ['\r\n', '\r']) expect(await run(name, script.replaceAll('\n', lineEnd))).toEqual(outcomes);
});

describe.each([
  ['cql', '--', (value) => `INSERT INTO k.t (k) VALUES (${value});\nSELECT * FROM k.t;`],
  ['hbase', '#', (value) => `put 't', 'r', 'f:q', ${value}\nscan 't', FORMATTER => 'toString'`],
  ['cli', '--', (value) => `set t[utf8('r')]['q'] = ${value};\nlist t;`],
])('the %s shell', (name, comment, store) => {
  it.each([
    ['‘O’Brien’', 'O’Brien'],
    ['‘room 42′', 'room 42'],
    ['‚low‘', 'low'],
    ["\u00ad\u2060\u205f'spaced'", 'spaced'],
  ])('reads the pasted %j', async (typed, value) => {
    const outcomes = await run(name, `${SCRIPTS[name]}\n${store(typed)}`);
    expect(errorsOf(outcomes)).toEqual([]);
    expect(outcomes.at(-1).output).toMatch(new RegExp(`[ =]${value}(?:,|$)`, 'm'));
  });

  it('ends a colon command at a semicolon or a comment', async () => {
    const outcomes = await run(name, `:stop n1; :stop n2 ${comment} it's slow; leave it\n:nodes;`);
    expect(errorsOf(outcomes)).toEqual([]);
    expect(outcomes.at(-1).output.match(/stopped/g)).toHaveLength(2);
  });

  it('gives :ring the lines up to :end', async () => {
    const [, { output }] = await run('cql', ':cluster 2 tokens=1\nnodetool ring');
    const outcomes = await run(name, `:ring\n${output}\n:end\n:nodes`);
    expect(errorsOf(outcomes)).toEqual([]);
    expect(outcomes.at(-1).output.match(/running/g)).toHaveLength(2);
  });

  it('lets a colon command write a file', async () => {
    const written = [];
    const { session, runAll } = await open(name, { writeFile: (file) => written.push(file) });
    session.execute("CREATE KEYSPACE k WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}");
    expect(errorsOf(runAll(':dump --to all.cql'))).toEqual([]);
    expect(written).toEqual(['all.cql']);
  });

  it('colours, completes and explains a colon command', async () => {
    const { shell } = await open(name);
    expect(HIGHLIGHTERS[name](':stop n2', 0, '')).toEqual({ end: 5, colour: 'keyword', open: '' });
    expect(shell.complete(':stop n', 7).options.map(({ label }) => label)).toContain('n2');
    expect(shell.explain(':stop n2', 2).title).toMatch(/^:stop/);
  });
});
