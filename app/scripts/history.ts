import { type HistoryEntry, notebook } from './notebook.ts';

const MAX_HISTORY_ENTRIES = 500;
const MAX_ENTRY_CHARACTERS = 20_000;

/** Text that ran before moves to the top. A failure to save is not reported here: the scripts' failure says it all. */
export async function recordHistory(text: string): Promise<void> {
  const entry = {
    text: text.slice(0, MAX_ENTRY_CHARACTERS),
    truncated: text.length > MAX_ENTRY_CHARACTERS,
    ranAtMillis: Date.now(),
  };
  try {
    const database = await notebook();
    await database.put('history', entry);
    const excess = (await database.count('history')) - MAX_HISTORY_ENTRIES;
    if (excess <= 0) return;
    for (const key of await database.getAllKeysFromIndex('history', 'time', null, excess)) {
      await database.delete('history', key);
    }
  } catch {
    // The statement still runs.
  }
}

/** Newest first, from every tab. */
export async function readHistory(): Promise<HistoryEntry[]> {
  return (await (await notebook()).getAllFromIndex('history', 'time')).reverse();
}
