import type { Column } from '../../schema/model.ts';
import type { Value } from '../../values/type.ts';
import type { PackedRows } from '../packed/packed-rows.ts';
import type { Layout } from '../rows/layout.ts';
import { liveData, liveValue } from '../rows/liveness.ts';
import { type ColumnData, isExpired, type Row, type Slice, type Stamp, sliceUpTo } from '../rows/row.ts';
import type { RowSource } from './merge.ts';
import { CONTINUE, type Flow, type RowSink, type RowView, STOP, type StoredRowView } from './reader.ts';
import { RowCounter } from './row-counter.ts';

const NO_ROW: Row = { clustering: [], marker: undefined, deletion: undefined, cells: [] };

/**
 * Turns stored rows into what a client sees: it passes over the dead ones, counting the tombstones that this costs, and
 * shows the rest to a sink. It is itself the view of the current row, so a scan makes no object for a row.
 */
export class LiveRows extends RowCounter implements StoredRowView {
  /** The first and last live rows of the last partition, if `tracking`. */
  first: readonly Value[] | undefined = undefined;
  last: readonly Value[] | undefined = undefined;
  private key: readonly Value[] = NO_ROW.clustering;
  private statics = NO_ROW;
  private packed: PackedRows | undefined = undefined;
  private id = 0;
  private current = NO_ROW;

  /** Reading stops once more than `maxTombstones` have been met. */
  constructor(
    layout: Layout,
    nowSeconds: number,
    private readonly maxTombstones = Infinity,
    private readonly tracking = false,
  ) {
    super(layout, nowSeconds);
  }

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
      if (flow === CONTINUE && !this.tracking && this.layout.livesByCells) flow = this.readRun(source.skipRun(), sink);
    }
    if (source.header.ranges.length > 0)
      this.countRanges(source.header, flow === CONTINUE ? slice : sliceUpTo(slice, this.clustering(), reversed));
    return flow;
  }

  /** Most of a scan is this: rows that need no merging and no checks. */
  private readRun(rows: number, sink: RowSink): Flow {
    let flow: Flow = CONTINUE;
    let read = 0;
    for (; read < rows && flow === CONTINUE; read++) {
      this.id++;
      flow = sink.row(this);
    }
    this.rowCount += read;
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
}
