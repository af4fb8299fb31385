import type { Value } from '../../values/type.ts';
import type { KeyOrder } from '../rows/layout.ts';
import { type ColumnData, isComplex, type Row, SHADOWING_TTL, type Stamp } from '../rows/row.ts';
import { CollectionVector, hasOnlyStamp } from './collection-vector.ts';
import { ColumnVector, capacityFor, trimmed, valuesAt } from './column-vector.ts';

const MARKER = 1;
const TOMBSTONES = 2;
const EXPIRING = 4;
/** Kept whole in `loose`, since it has no one stamp. */
const LOOSE = 8;
const COLLECTIONS = 16;
/** Fewer rows than this are quicker to copy one by one. */
const SHORT_RUN = 8;

/**
 * Many rows, a column at a time, each known by its number. Most rows were written by one statement, so they need one
 * stamp and not one for each cell. The rest (counters, row tombstones, mixed ages) are kept as objects.
 * Rows are only ever added, so replicas that agree can point at the same ones.
 */
export class PackedRows {
  length = 0;
  flags: Uint8Array = new Uint8Array(0);
  timestamps: Float64Array = new Float64Array(0);
  /** Each row's size in bytes. */
  sizes: Uint32Array = new Uint32Array(0);
  clustering: ColumnVector[];
  /** By slot. */
  cells: ColumnVector[] = [];
  /** By slot too, for the columns that are not frozen. */
  collections: (CollectionVector | undefined)[] = [];
  /** These two are filled only for rows that expire, or hold a tombstone or a collection. */
  writtenAt = new ColumnVector();
  ttls = new ColumnVector();
  loose: (Row | undefined)[] = [];

  constructor(clusteringColumns: number) {
    this.clustering = Array.from({ length: clusteringColumns }, () => new ColumnVector());
  }

  append(row: Row, bytes: number): number {
    const stamp = onlyStamp(row);
    if (!stamp) return this.appendLoose(row, bytes);
    const id = this.appendKey(row.clustering, bytes);
    let flags = (row.marker ? MARKER : 0) | (stamp.ttlSeconds > 0 ? EXPIRING : 0);
    for (let slot = 0; slot < row.cells.length; slot++) {
      const data = row.cells[slot];
      if (!data) continue;
      if (isComplex(data)) {
        flags |= COLLECTIONS;
        this.collection(slot).set(id, data);
      } else {
        if (data.value === null) flags |= TOMBSTONES;
        this.column(slot).set(id, data.value);
      }
    }
    this.flags[id] = flags;
    this.timestamps[id] = stamp.timestampMicros as number;
    if (flags > MARKER) {
      this.writtenAt.set(id, stamp.writtenAtSeconds);
      this.ttls.set(id, stamp.ttlSeconds);
    }
    return id;
  }

  /** Adds a row that has only a key and a timestamp so far. Its values are then set in each `column`. */
  appendPlain(clustering: readonly Value[], timestamp: number, bytes: number): number {
    const id = this.appendKey(clustering, bytes);
    this.timestamps[id] = timestamp;
    return id;
  }

  appendLoose(row: Row, bytes: number): number {
    const id = this.appendKey(row.clustering, bytes);
    this.flags[id] = LOOSE;
    this.keepLoose(id, row);
    return id;
  }

  /** Copies a row from other rows of the same table, without making an object of it. */
  appendFrom(source: PackedRows, from: number): number {
    if (source.flags[from] === LOOSE) return this.appendLoose(source.row(from), source.sizes[from]);
    const id = this.reserve(source.sizes[from]);
    for (let i = 0; i < this.clustering.length; i++) this.clustering[i].set(id, source.clustering[i].get(from));
    for (let slot = 0; slot < source.cells.length; slot++) this.column(slot).set(id, source.cells[slot].get(from));
    this.flags[id] = source.flags[from];
    this.timestamps[id] = source.timestamps[from];
    if (source.flags[from] > MARKER) {
      this.writtenAt.set(id, source.writtenAt.get(from));
      this.ttls.set(id, source.ttls.get(from));
      this.copyCollections(id, source, from);
    }
    return id;
  }

  /** Copies a run of rows, a column at a time and as `ColumnVector.setRange` does. Returns the number of the first. */
  appendRange(source: PackedRows, start: number, end: number): number {
    const first = this.length;
    if (end - start < SHORT_RUN) {
      for (let id = start; id < end; id++) this.appendFrom(source, id);
      return first;
    }
    const length = first + end - start;
    const [flags, timestamps, sizes] = [
      source.flags.subarray(start, end),
      source.timestamps.subarray(start, end),
      source.sizes.subarray(start, end),
    ];
    if (first === 0) [this.flags, this.timestamps, this.sizes] = [flags, timestamps, sizes];
    else {
      if (length > this.flags.length) this.resize(capacityFor(length));
      this.flags.set(flags, first);
      this.timestamps.set(timestamps, first);
      this.sizes.set(sizes, first);
    }
    this.length = length;
    for (const [i, column] of source.clustering.entries()) this.clustering[i].setRange(first, column, start, end);
    for (const [slot, column] of source.cells.entries()) this.column(slot).setRange(first, column, start, end);
    this.writtenAt.setRange(first, source.writtenAt, start, end);
    this.ttls.setRange(first, source.ttls, start, end);
    if (source.isPlain) return first;
    for (let id = start; id < end; id++) {
      if (source.flags[id] === LOOSE) this.keepLoose(first + id - start, source.row(id));
      else this.copyCollections(first + id - start, source, id);
    }
    return first;
  }

  row(id: number): Row {
    if (this.flags[id] === LOOSE) return this.loose[id] as Row;
    const stamp = this.stamp(id);
    const cells = new Array<ColumnData | undefined>(this.cells.length);
    for (let slot = 0; slot < cells.length; slot++) {
      const value = this.cells[slot].get(id);
      cells[slot] = value === undefined ? this.collections[slot]?.get(id, stamp) : { stamp, value };
    }
    return {
      clustering: this.clusteringOf(id),
      marker: this.hasMarker(id) ? stamp : undefined,
      deletion: undefined,
      cells,
    };
  }

  clusteringOf(id: number): Value[] {
    return valuesAt(this.clustering, id);
  }

  /** The one stamp of a row that is not loose. */
  stamp(id: number): Stamp {
    return {
      timestampMicros: this.timestamps[id],
      writtenAtSeconds: (this.writtenAt.get(id) ?? 0) as number,
      ttlSeconds: (this.ttls.get(id) ?? 0) as number,
    };
  }

  hasMarker(id: number): boolean {
    return (this.flags[id] & MARKER) !== 0;
  }

  /** The value in one slot of a row that is not loose. */
  value(id: number, slot: number): Value {
    return slot < this.cells.length ? (this.cells[slot].get(id) ?? null) : null;
  }

  get bytes(): number {
    let bytes = 0;
    for (let id = 0; id < this.length; id++) bytes += this.sizes[id];
    return bytes;
  }

  /** Whether no row has a flag but its marker's. Then a read need not look at each row's flags. */
  get isPlain(): boolean {
    return this.loose.length === 0 && this.ttls.numbers.length === 0;
  }

  /** Whether all of a row is alive, and was written at one time, later than `afterMicros`. It can be read in place. */
  isWhole(id: number, afterMicros: number, nowSeconds: number): boolean {
    const flags = this.flags[id];
    if (flags & (LOOSE | TOMBSTONES | COLLECTIONS) || this.timestamps[id] <= afterMicros) return false;
    return flags < EXPIRING || nowSeconds < this.writtenAt.numbers[id] + this.ttls.numbers[id];
  }

  /** Whether a row is later than another version of it and has all that the other has, so that merging is needless. */
  replaces(id: number, other: PackedRows, otherId: number): boolean {
    if (
      (this.flags[id] | other.flags[otherId]) & (LOOSE | COLLECTIONS) ||
      this.timestamps[id] <= other.timestamps[otherId]
    )
      return false;
    if (other.flags[otherId] & MARKER & ~this.flags[id]) return false;
    for (let slot = 0; slot < other.cells.length; slot++) {
      if (this.cells[slot]?.get(id) === undefined && other.cells[slot].get(otherId) !== undefined) return false;
    }
    return true;
  }

  /** Stored order of a row against a clustering key, or against a prefix of one. */
  compareTo(layout: KeyOrder, id: number, prefix: readonly Value[]): number {
    for (let i = 0; i < prefix.length; i++) {
      const order = this.clustering[i].compareTo(id, prefix[i], layout.orders[i]);
      if (order !== 0) return order * layout.directions[i];
    }
    return 0;
  }

  compareRows(layout: KeyOrder, id: number, other: PackedRows, otherId: number): number {
    for (let i = 0; i < this.clustering.length; i++) {
      const order = this.clustering[i].compareTo(id, other.clustering[i].get(otherId) as Value, layout.orders[i]);
      if (order !== 0) return order * layout.directions[i];
    }
    return 0;
  }

  /** Gives back the room that was kept for more rows. */
  trim(): void {
    this.flags = trimmed(this.flags, this.length);
    this.timestamps = trimmed(this.timestamps, this.length);
    this.sizes = trimmed(this.sizes, this.length);
    for (const column of [...this.clustering, ...this.cells, this.writtenAt, this.ttls]) column.trim();
    for (const collection of this.collections) collection?.trim();
  }

  /** The vector of one slot. */
  column(slot: number): ColumnVector {
    while (this.cells.length <= slot) this.cells.push(new ColumnVector());
    return this.cells[slot];
  }

  private collection(slot: number): CollectionVector {
    // So that `cells` is as long as a row is.
    this.column(slot);
    while (this.collections.length <= slot) this.collections.push(undefined);
    this.collections[slot] ??= new CollectionVector();
    return this.collections[slot];
  }

  private copyCollections(id: number, source: PackedRows, from: number): void {
    if (!(source.flags[from] & COLLECTIONS)) return;
    for (let slot = 0; slot < source.collections.length; slot++) {
      const collection = source.collections[slot];
      if (collection) this.collection(slot).setFrom(id, collection, from);
    }
  }

  private keepLoose(id: number, row: Row): void {
    while (this.loose.length < id) this.loose.push(undefined);
    this.loose.push(row);
  }

  private appendKey(clustering: readonly Value[], bytes: number): number {
    const id = this.reserve(bytes);
    for (let i = 0; i < clustering.length; i++) this.clustering[i].set(id, clustering[i]);
    return id;
  }

  private reserve(bytes: number): number {
    if (this.length === this.flags.length) this.resize(capacityFor(this.length));
    this.sizes[this.length] = bytes;
    return this.length++;
  }

  private resize(capacity: number): void {
    const { flags, timestamps, sizes, length } = this;
    this.flags = new Uint8Array(capacity);
    this.timestamps = new Float64Array(capacity);
    this.sizes = new Uint32Array(capacity);
    this.flags.set(flags.subarray(0, length));
    this.timestamps.set(timestamps.subarray(0, length));
    this.sizes.set(sizes.subarray(0, length));
  }
}

/** The stamp that everything in a row shares, if the row can be packed. */
function onlyStamp({ marker, deletion, cells }: Row): Stamp | undefined {
  // A shadowing marker is a tombstone in all but form, and packed it would pass for a marker with a long life.
  if (deletion || marker?.ttlSeconds === SHADOWING_TTL) return undefined;
  let stamp = marker;
  for (let slot = 0; slot < cells.length; slot++) {
    const data = cells[slot];
    if (!data) continue;
    if (isComplex(data)) {
      stamp ??= data.elements.at(0)?.stamp;
      if (typeof stamp?.timestampMicros !== 'number' || !hasOnlyStamp(data, stamp)) return undefined;
    } else {
      stamp ??= data.stamp;
      if (data.shards || data.stamp !== stamp) return undefined;
    }
  }
  return typeof stamp?.timestampMicros === 'number' ? stamp : undefined;
}
