import { rangesWithin } from '../rows/header.ts';
import type { Layout } from '../rows/layout.ts';
import { isLiveRow } from '../rows/liveness.ts';
import { Purger } from '../rows/purge.ts';
import { type Cell, isComplex, isLive, type PartitionHeader, type Row, type Slice } from '../rows/row.ts';

export interface RowCounts {
  /** Live rows. */
  rowCount: number;
  tombstones: number;
}

/** Counts what a read meets as Cassandra does, which leaves out tombstones that are past their grace period. */
export class RowCounter implements RowCounts {
  rowCount = 0;
  tombstones = 0;
  private knownPurger: Purger | undefined = undefined;

  constructor(
    protected readonly layout: Layout,
    protected readonly nowSeconds: number,
  ) {}

  /** Counts a row's tombstones, and says whether the row is alive. A dead row without dead cells counts as one. */
  weigh(row: Row): boolean {
    const before = this.tombstones;
    for (const data of row.cells) {
      if (data && isComplex(data)) for (const element of data.elements) this.countCell(element);
      else if (data) this.countCell(data);
    }
    if (isLiveRow(this.layout, row, this.nowSeconds)) return true;
    const { deletion, marker } = row;
    const lingers = (deletion && !this.purger.isOverdue(deletion)) || (marker && !this.purger.isMarkerOverdue(marker));
    if (lingers && this.tombstones === before) this.tombstones++;
    return false;
  }

  /** A range is stored as a marker at each end, and ranges that touch share one. */
  countRanges(header: PartitionHeader, crossed: Slice): void {
    rangesWithin(this.layout, header, crossed).forEach(({ start, deletion }, i, ranges) => {
      if (this.purger.isOverdue(deletion)) return;
      this.tombstones += i > 0 && this.layout.compareBounds(ranges[i - 1].end, start) === 0 ? 1 : 2;
    });
  }

  private countCell(cell: Cell): void {
    if (!isLive(cell, this.nowSeconds) && !this.purger.isOverdue(cell.stamp)) this.tombstones++;
  }

  private get purger(): Purger {
    this.knownPurger ??= new Purger(this.layout, this.nowSeconds);
    return this.knownPurger;
  }
}
