/** Keeps a store equal to the journal's present chapter. docs/storage-format.md describes what is stored. */
import type { PackedRows } from '../storage/packed/packed-rows.ts';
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

type Run = [first: number, count: number];

function runsOf(numbers: readonly number[]): Run[] {
  const runs: Run[] = [];
  for (const number of numbers) {
    const last = runs.at(-1);
    if (last && last[0] + last[1] === number) last[1]++;
    else runs.push([number, 1]);
  }
  return runs;
}

/** The one entry that changes. It names all the others, which never do. */
interface Head {
  readonly image: number;
  readonly blocks: readonly number[];
  /** The records' numbers. There can be thousands, and they nearly always follow one another. */
  readonly records: readonly Run[];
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

/** Where a part is stored: under `kind/number`. */
interface Place {
  readonly key: string;
  readonly number: number;
  /** The last save that needed it. */
  neededAt: number;
}

export class Archive {
  /** Each part that the store holds. */
  private readonly stored = new Map<object, Place>();
  private saves = 0;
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
    const named = new Set<string>();
    const part = <T extends object>(kind: string, number: number): T => {
      const key = `${kind}/${number}`;
      if (named.has(key)) throw damaged(`its entry "${key}" is named twice`);
      named.add(key);
      const value = fromCloneable<T>(checked(key));
      this.stored.set(value, { key, number, neededAt: this.saves });
      return value;
    };
    const snapshot = {
      image: part<Image>('image', head.image),
      blocks: head.blocks.map((number) => part<PackedRows>('block', number)),
    };
    const records: JournalRecord[] = [];
    for (const [first, count] of head.records) for (let i = 0; i < count; i++) records.push(part('record', first + i));
    const { start, bytes, position, lastMicros } = head;
    this.nextKey = head.nextKey;
    return { chapter: { snapshot, start, bytes, records }, position, lastMicros };
  }

  /** Writes what the store lacks and deletes what it no longer needs, in one transaction. Calls must not overlap. */
  async save({ chapter: { snapshot, start, bytes, records }, position, lastMicros }: Saved): Promise<void> {
    const changes = new Map<string, unknown>();
    const added = new Map<object, Place>();
    const neededAt = ++this.saves;
    const numberOf = (kind: string, part: object): number => {
      let place = this.stored.get(part);
      if (!place) {
        place = { key: `${kind}/${this.nextKey}`, number: this.nextKey++, neededAt };
        changes.set(place.key, entryOf(place.key, toCloneable(part)));
        added.set(part, place);
      }
      place.neededAt = neededAt;
      return place.number;
    };
    const parts = {
      image: numberOf('image', snapshot.image),
      blocks: snapshot.blocks.map((block) => numberOf('block', block)),
      records: runsOf(records.map((record) => numberOf('record', record))),
    };
    const needless: object[] = [];
    this.stored.forEach((place, part) => {
      if (place.neededAt === neededAt) return;
      needless.push(part);
      changes.set(place.key, undefined);
    });
    const head: Head = { ...parts, start, bytes, position, lastMicros, nextKey: this.nextKey };
    await this.store.write(changes.set(HEAD, entryOf(HEAD, head)));
    for (const part of needless) this.stored.delete(part);
    for (const [part, place] of added) this.stored.set(part, place);
  }
}
