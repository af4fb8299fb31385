export type Entries = ReadonlyMap<string, unknown>;

/** Somewhere to keep values that survive structured cloning, each under a key. */
export interface Store {
  readAll(): Promise<Entries>;
  /**
   * Makes all the changes or none, and resolves once they would survive a crash. `undefined` deletes a key. It must copy
   * the values before it returns: they share arrays with the running database, which goes on adding to them.
   */
  write(changes: Entries): Promise<void>;
}

/** Holds copies, as IndexedDB does, so what it is given may go on changing. */
export class MemoryStore implements Store {
  constructor(readonly entries = new Map<string, unknown>()) {}

  async readAll(): Promise<Entries> {
    return this.entries;
  }

  async write(changes: Entries): Promise<void> {
    for (const [key, value] of structuredClone(changes)) {
      if (value === undefined) this.entries.delete(key);
      else this.entries.set(key, value);
    }
  }
}
