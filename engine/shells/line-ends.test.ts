import { expect, it } from 'vitest';
import { Database } from '../database.ts';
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

async function run(name, script) {
  const { open, statementsOf } = await loadLanguage(name);
  const shell = open(Database.inMemory({ seed: 1, now: () => 1e12 }).session());
  return [...statementsOf(script)].map((statement) => {
    const { error, output } = shell.run(statement);
    return { line: statement.line, error, output };
  });
}

it.each(Object.entries(SCRIPTS))('a %s script runs alike with any line ending', async (name, script) => {
  const outcomes = await run(name, script);
  expect(outcomes.flatMap(({ error }) => error ?? [])).toEqual([]);
  expect(outcomes.at(-1).output).toContain('kept');
  for (const lineEnd of ['\r\n', '\r']) expect(await run(name, script.replaceAll('\n', lineEnd))).toEqual(outcomes);
});
