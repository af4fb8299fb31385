import { PGlite } from '@electric-sql/pglite';
import type { Open, Rows } from './engine.ts';

export const open: Open = async (storageName) => {
  const database = await PGlite.create(storageName ? { dataDir: `idb://${storageName}` } : {});
  const run = async (text: string): Promise<Rows> =>
    (await database.exec(text.replace(' WITHOUT ROWID', ''), { rowMode: 'array' }))[0].rows as unknown as Rows;
  let statements = 0;
  return {
    language: 'sql',
    effort: 0.02,
    run,
    // EXECUTE takes one exchange with the server, and a query with parameters takes several.
    prepare(text) {
      const name = `s${statements++}`;
      let marker = 0;
      const prepared = run(`PREPARE ${name} AS ${text.replace(/\?/g, () => `$${++marker}`)}`);
      return async (values) => {
        await prepared;
        return run(`EXECUTE ${name}${values.length > 0 ? `(${values.map((value) => `'${value}'`).join()})` : ''}`);
      };
    },
    save: () => database.syncToFs(),
    bytes: async () => Number((await run("SELECT pg_total_relation_size('t')"))[0][0]),
  };
};
