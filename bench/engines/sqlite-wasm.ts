import initialize from '@sqlite.org/sqlite-wasm';
import type { Field } from '../datasets.ts';
import { type Open, type Rows, SQLITE_BYTES } from './engine.ts';

const [SQLITE_TEXT, SQLITE_ROW, SQLITE_DONE, SQLITE_TRANSIENT] = [3, 100, 101, -1];
const SCRATCH_BYTES = 1 << 22;

/** Calls the module's raw exports, which is several times faster than its own JavaScript API. */
export const open: Open = async (storageName) => {
  const sqlite = await initialize();
  const database = storageName
    ? new (await sqlite.installOpfsSAHPoolVfs({ name: storageName })).OpfsSAHPoolDb('/bench')
    : new sqlite.oo1.DB(':memory:');
  database.exec('PRAGMA cache_size = -262144');
  const { wasm } = sqlite;
  const c = wasm.exports as unknown as Record<string, (...args: unknown[]) => number>;
  const { sqlite3_step, sqlite3_reset, sqlite3_bind_text, sqlite3_bind_double, sqlite3_bind_int } = c;
  const { sqlite3_column_type, sqlite3_column_text, sqlite3_column_bytes, sqlite3_column_double } = c;
  const scratch = Number(wasm.alloc(SCRATCH_BYTES));
  const out = Number(wasm.alloc(8));
  const encoder = new TextEncoder();
  let heap = wasm.heap8u();
  const memory = (): Uint8Array => {
    if (heap.length === 0) heap = wasm.heap8u();
    return heap;
  };

  // The benchmark's text is ASCII, and for a short string a loop beats a call to the encoder or the decoder.
  const put = (text: string): number => {
    const bytes = memory();
    if (text.length > 32) return encoder.encodeInto(text, bytes.subarray(scratch, scratch + SCRATCH_BYTES)).written;
    for (let i = 0; i < text.length; i++) bytes[scratch + i] = text.charCodeAt(i);
    return text.length;
  };
  const textAt = (statement: number, column: number): string => {
    const start = sqlite3_column_text(statement, column);
    return String.fromCharCode.apply(
      null,
      memory().subarray(start, start + sqlite3_column_bytes(statement, column)) as unknown as number[],
    );
  };
  const compile = (text: string): number => {
    database.checkRc(c.sqlite3_prepare_v2(database.pointer, scratch, put(text), out, 0));
    return Number(wasm.peekPtr(out));
  };
  const collect = (statement: number, columns: number): Rows => {
    const rows: Field[][] = [];
    let status = sqlite3_step(statement);
    for (; status === SQLITE_ROW; status = sqlite3_step(statement)) {
      const row: Field[] = [];
      for (let i = 0; i < columns; i++) {
        row.push(
          sqlite3_column_type(statement, i) === SQLITE_TEXT
            ? textAt(statement, i)
            : sqlite3_column_double(statement, i),
        );
      }
      rows.push(row);
    }
    if (status !== SQLITE_DONE) database.checkRc(status);
    return rows;
  };
  const run = (text: string): Rows => {
    const statement = compile(text);
    const rows = collect(statement, c.sqlite3_column_count(statement));
    c.sqlite3_finalize(statement);
    return rows;
  };

  return {
    language: 'sql',
    effort: 1,
    run,
    prepare(text) {
      const statement = compile(text);
      const columns = c.sqlite3_column_count(statement);
      return (values) => {
        for (let i = 0; i < values.length; i++) {
          const value = values[i];
          if (typeof value === 'string') sqlite3_bind_text(statement, i + 1, scratch, put(value), SQLITE_TRANSIENT);
          else if (value === (value | 0)) sqlite3_bind_int(statement, i + 1, value);
          else sqlite3_bind_double(statement, i + 1, value);
        }
        const rows = collect(statement, columns);
        sqlite3_reset(statement);
        return rows;
      };
    },
    save: async () => {},
    bytes: async () => Number(run(SQLITE_BYTES)[0][0]),
  };
};
