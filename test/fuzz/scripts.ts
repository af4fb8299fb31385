/** Runs a recorded case, and between its statements slipped copies of them, through all that the editor and a shell do. */
import { join } from 'node:path';
import { Database, HIGHLIGHTERS, type LanguageName, loadLanguage } from '../../engine/index.ts';
import { readCases } from '../case-file.ts';
import type { Target } from './round.ts';

const KEYSPACE = "CREATE KEYSPACE ks WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}; USE ks;";
const MAX_STATEMENTS = 40;

export async function scriptTarget(name: LanguageName, sources: readonly string[][]): Promise<Target> {
  const { statementsOf, open } = await loadLanguage(name);
  const highlight = HIGHLIGHTERS[name];
  return (round) => {
    const { chance } = round;
    const session = Database.inMemory({ seed: 1, now: () => Date.UTC(2027, 0) }).session();
    const shell = open(session);
    const run = (script: string): void => {
      for (const statement of statementsOf(script)) shell.run(statement);
    };
    if (name === 'cql') run(KEYSPACE);
    const texts = chance.pick(sources).slice(0, MAX_STATEMENTS);
    for (const text of texts) {
      const script = chance.mutate(text, chance.pick(chance.below(2) ? texts : chance.pick(sources)) ?? '');
      const cursor = chance.below(script.length + 1);
      round.attempt(script, () => {
        for (const line of script.split('\n', 3)) {
          for (let stroke = { end: 0, open: '' }; stroke.end < line.length; )
            stroke = highlight(line, stroke.end, stroke.open);
        }
        shell.complete(script, cursor);
        shell.explain(script, cursor);
        const errors = [...statementsOf(script)]
          .slice(0, MAX_STATEMENTS)
          .flatMap((statement) => [shell.check(statement), shell.run(statement, { trace: true }).error]);
        return errors.find((error) => error?.code === 'server') ?? errors.at(-1);
      });
      run(text);
    }
  };
}

/** The statements of each case in some folders of `cases/`. */
export function recordedScripts(root: string, ...folders: string[]): string[][] {
  return folders
    .flatMap((folder) => readCases(join(root, 'cases', folder)))
    .map(({ steps }) => steps.flatMap((step) => ('text' in step ? step.text : [])));
}

/** What cases do not cover: the tools, the `:` commands and pasted transcripts. */
export const COMMANDS = `CREATE TABLE t (k int, c text, v set<int>, PRIMARY KEY (k, c));
cqlsh:ks> INSERT INTO t (k, c, v) VALUES (1, ‘a’, {1}) USING TTL 60;
:generate t 20 skewed --partitions 3 --every 1h --from 2026-01-01 --seed 2
:stop n2
:skip 1h30m
:skew n1 -5s
:start n2
:coordinator n3
nodetool flush ks t
nodetool getendpoints ks t 1
nodetool repair --full ks
nodetool compact ks t
nodetool status ks
nodetool tablehistograms ks t
sstabledump ks.t -k 1
:availability ks QUORUM
:dump ks.t --schema
COPY t (k, c) TO STDOUT WITH FORMAT = 'json' AND BEGINTOKEN = '-5';
COPY t TO STDOUT WITH DATETIMEFORMAT = '%d' AND FLOATPRECISION = 3 AND DELIMITER = ';';
PAGING 2
SHOW REPLICAS 5 ks`
  .split('\n')
  .concat(
    'Connected to a cluster\ncqlsh> SELECT k\n   ... FROM t;\n\n k\n---\n 1\n\n(1 rows)\ncqlsh> USE ks\ncqlsh:ks> DESC t',
    'cqlsh> CONSISTENCY ONE\nConsistency level set to ONE.\ncqlsh> USE x;\nInvalidRequest: Error from server: no\ncqlsh>',
  );
