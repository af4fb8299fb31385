import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { Database, type LanguageName, loadLanguage, type ShellOutcome } from '../engine/index.ts';

const FOLDER = new URL('../public/samples/', import.meta.url);
const LANGUAGES: Record<string, LanguageName> = { cql: 'cql', hbase: 'hbase', cli: 'cli' };
const samples = readdirSync(FOLDER).filter((file) => !file.includes('-queries.'));

/** Runs a sample's data and then its queries, in one database. */
async function outcomesOf(file: string): Promise<ShellOutcome[][]> {
  const { open, statementsOf } = await loadLanguage(LANGUAGES[file.split('.')[1]]);
  const shell = open(Database.inMemory({ seed: 1 }).session());
  return [file, file.replace('.', '-queries.')].map((name) =>
    Array.from(statementsOf(readFileSync(new URL(name, FOLDER), 'utf8')), (statement) => shell.run(statement)),
  );
}

describe('the samples', () => {
  it.each(samples)('%s loads, and opens with a query that finds data', async (file) => {
    const [data, queries] = await outcomesOf(file);
    const refused = [...data, ...queries].filter(({ error }) => error).map(({ statement }) => statement);
    // The first sample shows a refusal on purpose.
    expect(refused).toEqual(file === 'lighthouses.cql' ? [expect.stringContaining('wind > 25')] : []);
    expect(queries[0].output).toMatch(/\([1-9]\d* rows\)|[1-9]\d* row\(s\)|Returned [1-9]/);
  });

  it('books a cabin only if it is free, and lets a hold lapse', async () => {
    const [, queries] = await outcomesOf('night-ferry.cql');
    const gist = queries.slice(1).flatMap(({ output }) => /False|True|\d rows/.exec(output) ?? []);
    expect(gist).toEqual(['False', 'True', '1 rows', '0 rows']);
  });

  it('keeps a week of every gauge under each key', async () => {
    const [, [, , byGauge, byDay]] = await outcomesOf('river-gauges.cql');
    expect([byGauge.output.match(/ 336$/gm)?.length, byDay.output.match(/ 576$/gm)?.length]).toEqual([12, 7]);
  });
});
