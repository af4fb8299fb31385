import { openDB } from 'idb';
import type { Store } from './store.ts';

const ENTRIES = 'entries';

export async function openIndexedDbStore(name: string): Promise<Store> {
  const database = await openDB(name, 1, {
    upgrade: (created) => created.createObjectStore(ENTRIES),
    // Another tab is deleting it. Later writes then fail, and say so.
    blocking: (): void => database.close(),
  });
  return {
    async readAll() {
      const { store } = database.transaction(ENTRIES);
      const [keys, values] = await Promise.all([store.getAllKeys(), store.getAll()]);
      return new Map(keys.map((key, i) => [String(key), values[i]]));
    },

    async write(changes) {
      const transaction = database.transaction(ENTRIES, 'readwrite', { durability: 'strict' });
      const { store, done } = transaction;
      // Every request fails along with its transaction, and `done` has the cause.
      const ignore = (): void => {};
      try {
        for (const [key, value] of changes)
          (value === undefined ? store.delete(key) : store.put(value, key)).catch(ignore);
      } catch (error) {
        done.catch(ignore);
        transaction.abort();
        throw error;
      }
      await done;
    },
  };
}
