import type { Column } from '../schema/model.ts';
import { assemble } from '../values/index.ts';
import type { Value } from '../values/type.ts';
import { rangesWithin } from './header.ts';
import type { Layout } from './layout.ts';
import type { RowSource } from './merge.ts';
import type { PackedRows } from './packed-rows.ts';
import { Purger } from './purge.ts';
import { CONTINUE, type Flow, type RowSink, type RowView, STOP, type StoredRowView } from './reader.ts';
import {
  type Cell,
  type ColumnData,
  isComplex,
  isExpired,
  isLive,
  type PartitionHeader,
  type Row,
  type Slice,
  type Stamp,
} from './row.ts';

const NO_ROW: Row = { clustering: [], marker: undefined, deletion: undefined, cells: [] };

/** The part of a stored column that is alive. */
export function liveData(data: ColumnData | undefined, nowSeconds: number): ColumnData | undefined {
  if (!data || !isComplex(data)) return data && isLive(data, nowSeconds) ? data : undefined;
  const elements = data.elements.filter((element) => isLive(element, nowSeconds));
  return elements.length > 0 ? { deletion: undefined, elements } : undefined;
}

/** What a client reads from a stored column. A collection without elements is null. */
export function liveValue(column: Column, data: ColumnData | undefined, nowSeconds: number): Value {
  const live = liveData(data, nowSeconds);
  if (!live) return null;
  return isComplex(live) ? assemble(column.type, live.elements) : live.value;
}

/** A row is alive while its marker or any of its cells is. */
export function isLiveRow(layout: Layout, { marker, cells }: Row, nowSeconds: number): boolean {
  if (marker && !isExpired(marker, nowSeconds)) return true;
  return (
    !layout.needsMarker && cells.some((data, slot) => liveData(data, nowSeconds) && !layout.vacantSlots.includes(slot))
  );
}

/**
 * Turns stored rows into what a client sees: it passes over the dead ones, counting the tombstones that this costs, and
 * shows the rest to a sink. It is itself the view of the current row, so a scan makes no object for a row.
 */
export class LiveRows implements StoredRowView {
  /** Live rows and tombstones met so far. */
  rowCount = 0;
  tombstones = 0;
  /** The first and last live rows of the last partition, if `tracking`. */
  first: readonly Value[] | undefined = undefined;
  last: readonly Value[] | undefined = undefined;
  private key: readonly Value[] = NO_ROW.clustering;
  private statics = NO_ROW;
  private packed: PackedRows | undefined = undefined;
  private id = 0;
  private current = NO_ROW;
  private purger: Purger | undefined = undefined;

  /** Reading stops once more than `maxTombstones` have been met. */
  constructor(
    private readonly layout: Layout,
    private readonly nowSeconds: number,
    private readonly maxTombstones = Infinity,
    private readonly tracking = false,
  ) {}

  value(column: Column): Value {
    const { kind, slot } = column;
    if (kind === 'partition_key') return this.key[slot];
    if (kind === 'clustering') {
      return this.packed
        ? (this.packed.clustering[slot].get(this.id) as Value)
        : (this.current.clustering[slot] ?? null);
    }
    if (kind === 'regular' && this.packed) return this.packed.value(this.id, slot);
    return liveValue(column, (kind === 'static' ? this.statics : this.current).cells[slot], this.nowSeconds);
  }

  cell({ kind, slot }: Column): ColumnData | undefined {
    if (kind === 'static' || !this.packed)
      return liveData((kind === 'static' ? this.statics : this.current).cells[slot], this.nowSeconds);
    const value = this.packed.value(this.id, slot);
    return value === null ? undefined : { stamp: this.packed.stamp(this.id), value };
  }

  liveMarker(): Stamp | undefined {
    const { marker } = this.packed ? this.packed.row(this.id) : this.current;
    return marker && !isExpired(marker, this.nowSeconds) ? marker : undefined;
  }

  /** Reads one partition into a sink. Returns false if the read is over. */
  read(key: readonly Value[], source: RowSource, slices: readonly Slice[], reversed: boolean, sink: RowSink): boolean {
    this.key = key;
    this.statics = source.header.staticRow ?? NO_ROW;
    this.first = this.last = undefined;
    let flow = sink.beginPartition(this.atNoRow(), this.statics !== NO_ROW && this.weigh(this.statics));
    for (let i = 0; i < slices.length && flow === CONTINUE; i++) {
      flow = this.readSlice(source, slices[reversed ? slices.length - 1 - i : i], reversed, sink);
    }
    return flow !== STOP && this.tombstones <= this.maxTombstones && sink.endPartition(this.atNoRow()) !== STOP;
  }

  private readSlice(source: RowSource, slice: Slice, reversed: boolean, sink: RowSink): Flow {
    let flow: Flow = CONTINUE;
    for (source.seek(slice, reversed); flow === CONTINUE && source.next(); ) {
      this.packed = source.packed;
      this.id = source.id;
      if (!this.packed || !(this.layout.livesByCells || this.packed.hasMarker(this.id))) {
        this.current = source.row();
        if (!this.weigh(this.current)) {
          if (this.tombstones > this.maxTombstones) return STOP;
          continue;
        }
      }
      this.rowCount++;
      if (this.tracking) {
        this.last = this.clustering();
        this.first ??= this.last;
      }
      flow = sink.row(this);
    }
    if (source.header.ranges.length > 0)
      this.countRanges(source.header, flow === CONTINUE ? slice : this.upToHere(slice, reversed));
    return flow;
  }

  private atNoRow(): RowView {
    this.packed = undefined;
    this.current = NO_ROW;
    return this;
  }

  private clustering(): readonly Value[] {
    return this.packed ? this.packed.clusteringOf(this.id) : this.current.clustering;
  }

  private upToHere({ start, end }: Slice, reversed: boolean): Slice {
    const prefix = this.clustering();
    return reversed ? { start: { prefix, side: -1 }, end } : { start, end: { prefix, side: 1 } };
  }

  /** Counts a row's tombstones as Cassandra does, and says whether the row is alive. */
  private weigh(row: Row): boolean {
    const before = this.tombstones;
    for (const data of row.cells) {
      if (data && isComplex(data)) for (const element of data.elements) this.countCell(element);
      else if (data) this.countCell(data);
    }
    if (isLiveRow(this.layout, row, this.nowSeconds)) return true;
    const dead = row.deletion ?? row.marker;
    if (dead && this.tombstones === before) this.count(dead, 1);
    return false;
  }

  private countCell(cell: Cell): void {
    if (!isLive(cell, this.nowSeconds)) this.count(cell.stamp, 1);
  }

  /** A range is stored as a marker at each end, and ranges that touch share one. */
  private countRanges(header: PartitionHeader, crossed: Slice): void {
    rangesWithin(this.layout, header, crossed).forEach(({ start, deletion }, i, ranges) => {
      this.count(deletion, i > 0 && this.layout.compareBounds(ranges[i - 1].end, start) === 0 ? 1 : 2);
    });
  }

  /** A read leaves out tombstones that are past their grace period before it counts. */
  private count(stamp: Stamp, weight: number): void {
    this.purger ??= new Purger(this.layout, this.nowSeconds);
    if (!this.purger.isOverdue(stamp)) this.tombstones += weight;
  }
}
