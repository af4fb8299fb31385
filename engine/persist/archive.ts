/** Keeps a store equal to the journal's present chapter. docs/storage-format.md describes what is stored. */
import type { PackedRows } from '../storage/packed-rows.ts';
import { checksum } from './checksum.ts';
import { fromCloneable, toCloneable } from './cloneable.ts';
import type { Chapter } from './journal.ts';
import type { JournalRecord } from './record.ts';
import type { Image } from './snapshot.ts';
import type { Entries, Store } from './store.ts';
import { damaged, Unreadable } from './unreadable.ts';

export const FORMAT_VERSION = 1;
const HEAD = 'head';

interface Entry {
  readonly format: number;
  readonly checksum: number;
  readonly value: unknown;
}

function entryOf(key: string, value: unknown): Entry {
  return { format: FORMAT_VERSION, checksum: checksum(key, value), value };
}

export function refuseNewer(format: unknown): void {
  if (typeof format !== 'number' || format <= FORMAT_VERSION) return;
  throw new Unreadable(
    `The data was saved by a newer Ringside, in format ${format}. This one reads up to format ${FORMAT_VERSION}.`,
  );
}

/** The one entry that changes. It names all the others, which never do. */
interface Head {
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

  /** Takes all that the store holds. Undefined if nothing was ever saved. What cannot be read is refused. */
  load(entries: Entries): Saved | undefined {
    if (entries.size === 0) return undefined;
    refuseNewer((entries.get(HEAD) as Partial<Entry> | undefined)?.format);
    const checked = (key: string): unknown => {
      const entry = entries.get(key) as Partial<Entry> | undefined;
      if (entry === undefined) throw damaged(`its entry "${key}" is missing`);
      if (entry?.format !== FORMAT_VERSION || entry.checksum !== checksum(key, entry.value))
        throw damaged(`its entry "${key}" has changed since it was written`);
      return entry.value;
    };
    const head = checked(HEAD) as Head;
    const part = <T extends object>(key: string): T => {
      const value = fromCloneable<T>(checked(key));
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
      if (!this.stored.has(part)) changes.set(key, entryOf(key, toCloneable(part)));
      wanted.set(part, key);
      return key;
    };
    const keys = {
      image: keyOf('image', snapshot.image),
      blocks: snapshot.blocks.map((block) => keyOf('block', block)),
      records: records.map((record) => keyOf('record', record)),
    };
    for (const [part, key] of this.stored) if (!wanted.has(part)) changes.set(key, undefined);
    const head: Head = { ...keys, start, bytes, position, lastMicros, nextKey: this.nextKey };
    await this.store.write(changes.set(HEAD, entryOf(HEAD, head)));
    this.stored = wanted;
  }
}
