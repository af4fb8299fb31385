import { type HistoryEntry, storedNotebook, writing } from './notebook.ts';

const MAX_HISTORY_ENTRIES = 500;
const MAX_ENTRY_CHARACTERS = 20_000;

/** The history of a workspace that is not stored, newest first. */
let passing: HistoryEntry[] = [];

export function forgetPassingHistory(): void {
  passing = [];
}

/** Text that ran before moves to the top. A failure to save is not reported here: the scripts' failure says it all. */
export async function recordHistory(text: string): Promise<void> {
  const entry = {
    text: text.slice(0, MAX_ENTRY_CHARACTERS),
    truncated: text.length > MAX_ENTRY_CHARACTERS,
    ranAtMillis: Date.now(),
  };
  const database = storedNotebook();
  if (!database) {
    passing = [entry, ...passing.filter((other) => other.text !== entry.text)].slice(0, MAX_HISTORY_ENTRIES);
    return;
  }
  try {
    const transaction = writing(database);
    const store = transaction.objectStore('history');
    const trim = async (): Promise<unknown> => {
      const excess = (await store.count()) - MAX_HISTORY_ENTRIES;
      const oldest = excess > 0 ? await store.index('time').getAllKeys(null, excess) : [];
      return Promise.all(oldest.map((key) => store.delete(key)));
    };
    await Promise.all([transaction.done, store.put(entry), trim()]);
  } catch {
    // The statement still runs.
  }
}

/** Newest first, from every tab. */
export async function readHistory(): Promise<HistoryEntry[]> {
  return (await storedNotebook()?.getAllFromIndex('history', 'time'))?.reverse() ?? passing;
}
