/** Keeps a store equal to the journal's present chapter. docs/storage-format.md describes what is stored. */
import type { PackedRows } from '../storage/packed-rows.ts';
import { fromCloneable, toCloneable } from './cloneable.ts';
import type { Chapter } from './journal.ts';
import type { JournalRecord } from './record.ts';
import type { Image } from './snapshot.ts';
import type { Store } from './store.ts';

export const FORMAT_VERSION = 1;
const HEAD = 'head';

/** The one entry that changes. It names all the others, which never do. */
interface Head {
  readonly format: number;
  readonly image: string;
  readonly blocks: readonly string[];
  readonly records: readonly string[];
  readonly start: number;
  readonly bytes: number;
  readonly position: number;
  readonly lastMicros: number;
  readonly nextKey: number;
}

export interface Saved {
  readonly chapter: Chapter;
  readonly position: number;
  /** The clock's last reading, so that a later write is never stamped earlier. */
  readonly lastMicros: number;
}

export class Archive {
  /** The key of each part that the store holds. */
  private stored = new Map<object, string>();
  private nextKey = 0;

  constructor(private readonly store: Store) {}

  /** Undefined if nothing was ever saved. What cannot be read is refused, and left as it is. */
  async load(): Promise<Saved | undefined> {
    const entries = await this.store.readAll();
    if (entries.size === 0) return undefined;
    const head = entries.get(HEAD) as Head | undefined;
    if (head && head.format > FORMAT_VERSION) {
      throw new Error(
        `This database was saved by a newer Ringside (format ${head.format}; this one reads up to ${FORMAT_VERSION}). It has been left untouched.`,
      );
    }
    const damaged = (key: string): Error =>
      new Error(`The saved database is damaged: its entry "${key}" is missing. It has been left untouched.`);
    if (head?.format !== FORMAT_VERSION) throw damaged(HEAD);
    const part = <T extends object>(key: string): T => {
      if (!entries.has(key)) throw damaged(key);
      const value = fromCloneable<T>(entries.get(key));
      this.stored.set(value, key);
      return value;
    };
    const snapshot = { image: part<Image>(head.image), blocks: head.blocks.map(part<PackedRows>) };
    const { start, bytes, position, lastMicros } = head;
    this.nextKey = head.nextKey;
    return {
      chapter: { snapshot, start, bytes, records: head.records.map(part<JournalRecord>) },
      position,
      lastMicros,
    };
  }

  /** Writes what the store lacks and deletes what it no longer needs, in one transaction. Calls must not overlap. */
  async save({ chapter: { snapshot, start, bytes, records }, position, lastMicros }: Saved): Promise<void> {
    const changes = new Map<string, unknown>();
    const wanted = new Map<object, string>();
    const keyOf = (kind: string, part: object): string => {
      const key = this.stored.get(part) ?? `${kind}/${this.nextKey++}`;
      if (!this.stored.has(part)) changes.set(key, toCloneable(part));
      wanted.set(part, key);
      return key;
    };
    const keys = {
      image: keyOf('image', snapshot.image),
      blocks: snapshot.blocks.map((block) => keyOf('block', block)),
      records: records.map((record) => keyOf('record', record)),
    };
    for (const [part, key] of this.stored) if (!wanted.has(part)) changes.set(key, undefined);
    const head: Head = { format: FORMAT_VERSION, ...keys, start, bytes, position, lastMicros, nextKey: this.nextKey };
    await this.store.write(changes.set(HEAD, head));
    this.stored = wanted;
  }
}
