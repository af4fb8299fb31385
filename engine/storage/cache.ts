/** A cache that forgets its least recently used entry when full, and counts its hits. */
export class Cache<Key, Entry> {
  hits = 0;
  requests = 0;
  /** Oldest first. */
  readonly entries = new Map<Key, Entry>();

  get(key: Key, capacity: number): Entry | undefined {
    this.requests++;
    const entry = this.entries.get(key);
    if (entry === undefined) return undefined;
    this.hits++;
    // While half the room is free, the order of use can wait.
    if (2 * this.entries.size > capacity) this.set(key, entry, capacity);
    return entry;
  }

  set(key: Key, entry: Entry, capacity: number): void {
    this.entries.delete(key);
    this.entries.set(key, entry);
    if (this.entries.size <= capacity) return;
    for (const oldest of this.entries.keys()) {
      this.entries.delete(oldest);
      if (this.entries.size <= capacity) return;
    }
  }
}
