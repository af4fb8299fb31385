/** The package's entry point, for Node and for browsers. */
import type { Database, DatabaseOptions } from './api.ts';
import { OpenDatabase } from './database.ts';

export * from './api.ts';

/** Opens an empty database of its own. It holds nothing that needs closing. */
export async function openDatabase(options: DatabaseOptions = {}): Promise<Database> {
  return new OpenDatabase(options);
}
