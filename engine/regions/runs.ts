/** Sorted runs of one family's cells: the MemStore, which grows, and HFiles, which never change. */
import { BloomFilter, type KeyHash } from '../storage/lsm/bloom-filter.ts';
import { PackedRows } from '../storage/packed/packed-rows.ts';
import { GrowingOrder, type RowOrder, WrittenOrder } from '../storage/packed/row-order.ts';
import { type Bytes, compareInRow, KEY_ORDER, type KeyValue, keyOf, PUT, pack, sizeOf, unpack } from './cell.ts';
import { BLOOM_PREFIX_KEY, type Family } from './descriptor.ts';

const BLOOM_FALSE_POSITIVE_CHANCE = 0.01;

export interface Run {
  readonly rows: PackedRows;
  readonly order: RowOrder;
}

export class MemStore implements Run {
  /** In the order of writing, so they are this store's part of the write-ahead log as well. */
  readonly rows = new PackedRows(KEY_ORDER.orders.length);
  readonly order = new GrowingOrder();
  bytes = 0;

  add(cell: KeyValue): void {
    const { rows, order } = this;
    const key = keyOf(cell);
    const position = order.seek(KEY_ORDER, rows, key, -1);
    const id = pack(rows, cell, key);
    if (position < order.end && rows.compareTo(KEY_ORDER, order.idAt(position), key) === 0) order.replace(position, id);
    else order.insert(position, id);
    this.bytes += sizeOf(cell);
  }
}

export interface FileFacts {
  readonly number: number;
  readonly origin: 'flush' | 'compaction' | 'split' | 'merge';
  readonly writtenAtMillis: number;
  /** The family as it was then. A file keeps its compression and Bloom filter until it is rewritten. */
  readonly family: Family;
}

export class HFile implements Run {
  readonly order: WrittenOrder;
  readonly bytes: number = 0;
  readonly markers: number = 0;
  readonly earliestPutMillis: number = Infinity;
  private filter: BloomFilter | undefined = undefined;

  constructor(
    readonly facts: FileFacts,
    readonly rows: PackedRows,
  ) {
    this.order = new WrittenOrder(0, rows.length);
    for (let id = 0; id < rows.length; id++) {
      this.bytes += rows.sizes[id];
      if (rows.clustering[3].get(id) !== PUT) this.markers++;
      else this.earliestPutMillis = Math.min(this.earliestPutMillis, Number(rows.clustering[2].get(id)));
    }
  }

  /** False only if the Bloom filter rules it out. A ROWCOL filter can say nothing of a whole row. */
  mightHold(row: Bytes, qualifier: Bytes | undefined): boolean {
    const { bloomFilter, name } = this.facts.family;
    if (bloomFilter === 'NONE' || (bloomFilter === 'ROWCOL' && qualifier === undefined)) return true;
    if (!this.filter) {
      const cells = Array.from({ length: this.rows.length }, (_, id) => unpack(this.rows, id, name));
      const keys = new Set(cells.map((cell) => this.bloomKey(cell.row, cell.qualifier)));
      this.filter = new BloomFilter([...keys].map(hash), BLOOM_FALSE_POSITIVE_CHANCE);
    }
    return this.filter.mightContain(hash(this.bloomKey(row, qualifier ?? '')));
  }

  private bloomKey(row: Bytes, qualifier: Bytes): Bytes {
    const { bloomFilter, configuration } = this.facts.family;
    if (bloomFilter === 'ROW') return row;
    return bloomFilter === 'ROWCOL' ? row + qualifier : row.slice(0, Number(configuration.get(BLOOM_PREFIX_KEY)));
  }
}

/** FNV-1a, and the same walk with another multiplier. */
function hash(key: Bytes): KeyHash {
  let first = 0x811c9dc5;
  let second = first;
  for (let i = 0; i < key.length; i++) {
    first = Math.imul(first ^ key.charCodeAt(i), 0x01000193);
    second = Math.imul(second ^ key.charCodeAt(i), 0x5bd1e995);
  }
  return [first >>> 2, second >>> 2];
}

/** Adds to `cells` up to `limit` of those in a run whose key starts with `prefix`. */
export function collect({ rows, order }: Run, family: Bytes, prefix: Bytes[], cells: KeyValue[], limit: number): void {
  const { end } = order;
  let position = order.seek(KEY_ORDER, rows, prefix, -1);
  for (let taken = 0; position < end && taken < limit; position = order.next(position), taken++) {
    const id = order.idAt(position);
    if (rows.compareTo(KEY_ORDER, id, prefix) !== 0) return;
    cells.push(unpack(rows, id, family));
  }
}

/** Puts in order the cells that several runs gave for one row. Of those under one key, the last written stays. */
export function merged(cells: KeyValue[]): KeyValue[] {
  cells.sort((a, b) => compareInRow(a, b) || b.sequence - a.sequence);
  return cells.filter((cell, i) => i === 0 || compareInRow(cells[i - 1], cell) !== 0);
}

/** Walks one run, a row at a time. */
class RunCursor {
  /** The row that it is at, or undefined after the last. */
  row: Bytes | undefined = undefined;
  private position = 0;
  private id = 0;

  constructor(
    private readonly run: Run,
    from: Bytes,
    private readonly reversed: boolean,
  ) {
    const { rows, order } = run;
    const bound = order.seek(KEY_ORDER, rows, from === '' ? [] : [from], reversed ? 1 : -1);
    this.moveTo(reversed ? order.previous(bound) : bound);
  }

  take(family: Bytes, cells: KeyValue[]): void {
    const { rows, order } = this.run;
    for (const { row } = this; this.row === row; ) {
      cells.push(unpack(rows, this.id, family));
      this.moveTo(this.reversed ? order.previous(this.position) : order.next(this.position));
    }
  }

  private moveTo(position: number): void {
    const { rows, order } = this.run;
    this.position = position;
    if (position < 0 || position >= order.end) this.row = undefined;
    else {
      this.id = order.idAt(position);
      this.row = rows.clustering[0].get(this.id) as Bytes;
    }
  }
}

/** The row that comes first among some cursors, in the direction of the walk. */
export function nextRow(cursors: readonly { readonly row: Bytes | undefined }[], reversed: boolean): Bytes | undefined {
  let next: Bytes | undefined;
  for (const { row } of cursors) {
    if (row !== undefined && (next === undefined || (reversed ? row > next : row < next))) next = row;
  }
  return next;
}

/** Walks several runs of one family as if they were one, from the row `from` or, if that is empty, from their end. */
export class FamilyCursor {
  row: Bytes | undefined;
  private readonly cursors: RunCursor[];

  constructor(
    runs: readonly Run[],
    readonly family: Family,
    from: Bytes,
    private readonly reversed: boolean,
  ) {
    this.cursors = runs.map((run) => new RunCursor(run, from, reversed)).filter(({ row }) => row !== undefined);
    this.row = nextRow(this.cursors, reversed);
  }

  /** All the stored cells of the current row, in order. It moves on to the next. */
  take(): KeyValue[] {
    const cells: KeyValue[] = [];
    let sources = 0;
    for (const cursor of this.cursors) {
      if (cursor.row !== this.row) continue;
      cursor.take(this.family.name, cells);
      sources++;
    }
    this.row = nextRow(this.cursors, this.reversed);
    if (sources > 1) return merged(cells);
    return this.reversed ? cells.reverse() : cells;
  }
}
