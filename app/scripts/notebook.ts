/** The user's own text, kept in IndexedDB beside the database: named scripts, and the history of what ran. */
import { type DBSchema, type IDBPDatabase, openDB } from 'idb';
import type { LanguageName } from '../../engine/index.ts';

export interface Script {
  readonly id: string;
  readonly name: string;
  /** CQL unless it is given. */
  readonly language?: LanguageName;
  readonly text: string;
  readonly createdAtMillis: number;
}

export interface HistoryEntry {
  readonly text: string;
  /** Only the start of a long script is kept. */
  readonly truncated: boolean;
  readonly ranAtMillis: number;
}

interface Stores extends DBSchema {
  scripts: { key: string; value: Script };
  history: { key: string; value: HistoryEntry; indexes: { time: number } };
}

export type Notebook = IDBPDatabase<Stores>;

let opened: Promise<Notebook> | undefined;

export async function notebook(): Promise<Notebook> {
  opened ??= openDB<Stores>('ringside-notebook', 1, {
    upgrade(database) {
      database.createObjectStore('scripts', { keyPath: 'id' });
      database.createObjectStore('history', { keyPath: 'text' }).createIndex('time', 'ranAtMillis');
    },
  });
  return opened;
}
