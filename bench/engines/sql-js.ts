import initialize, { type SqlValue } from 'sql.js';
import wasmUrl from 'sql.js/dist/sql-wasm-browser.wasm?url';
import { type Open, type Rows, SQLITE_BYTES } from './engine.ts';

export const open: Open = async () => {
  const database = new (await initialize({ locateFile: () => wasmUrl })).Database();
  database.run('PRAGMA cache_size = -262144');
  const run = (text: string): Rows => database.exec(text)[0]?.values ?? [];
  return {
    language: 'sql',
    effort: 1,
    run,
    prepare(text) {
      const statement = database.prepare(text);
      return (values) => {
        const rows: SqlValue[][] = [];
        statement.bind(values as SqlValue[]);
        while (statement.step()) rows.push(statement.get());
        statement.reset();
        return rows;
      };
    },
    save: async () => {},
    bytes: async () => Number(run(SQLITE_BYTES)[0][0]),
  };
};
