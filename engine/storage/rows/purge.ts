/**
 * A tombstone must outlive every copy of what it deleted. Cassandra cannot know when that is, so it waits for the table's
 * `gc_grace_seconds` and trusts that repair has run meanwhile. If it has not, the deleted data comes back.
 */
import type { Integer } from '../../values/type.ts';
import { isEmptyHeader } from './header.ts';
import type { Layout } from './layout.ts';
import { isEmptyRow } from './reconcile.ts';
import {
  type Cell,
  type ColumnData,
  EMPTY_HEADER,
  expiresAtSeconds,
  isComplex,
  isLive,
  type PartitionHeader,
  type Row,
  type Stamp,
} from './row.ts';

/** Drops overdue tombstones, and turns expired cells into tombstones. */
export class Purger {
  private readonly graceEndSeconds: number;

  /** Tombstones from `oldestOtherMicros` on are kept, since they may hide data that this purge does not see. */
  constructor(
    layout: Layout,
    private readonly nowSeconds: number,
    private readonly oldestOtherMicros: Integer = Infinity,
  ) {
    this.graceEndSeconds = nowSeconds - layout.table.options.gc_grace_seconds;
  }

  /** The grace period counts from the write, for an expired cell too. */
  isOverdue(stamp: Stamp, sinceSeconds = stamp.writtenAtSeconds): boolean {
    return sinceSeconds < this.graceEndSeconds && stamp.timestampMicros < this.oldestOtherMicros;
  }

  /** A row marker never turns into a tombstone as a cell does, so its grace period starts only when it expires. */
  isMarkerOverdue(marker: Stamp): boolean {
    return this.isOverdue(marker, expiresAtSeconds(marker));
  }

  header(header: PartitionHeader): PartitionHeader {
    if (header === EMPTY_HEADER) return header;
    const staticRow = header.staticRow && this.row(header.staticRow);
    const purged = {
      deletion: this.deletion(header.deletion),
      ranges: header.ranges.filter(({ deletion }) => !this.isOverdue(deletion)),
      staticRow: staticRow && !isEmptyRow(staticRow) ? staticRow : undefined,
    };
    return isEmptyHeader(purged) ? EMPTY_HEADER : purged;
  }

  row({ clustering, marker, deletion, cells }: Row): Row {
    return {
      clustering,
      marker: marker && !this.isMarkerOverdue(marker) ? marker : undefined,
      deletion: this.deletion(deletion),
      cells: cells.map((data) => data && this.data(data)),
    };
  }

  private deletion(stamp: Stamp | undefined): Stamp | undefined {
    return stamp && !this.isOverdue(stamp) ? stamp : undefined;
  }

  private data(data: ColumnData): ColumnData | undefined {
    if (!isComplex(data)) return this.cell(data);
    const deletion = this.deletion(data.deletion);
    const elements = data.elements.flatMap((element) => this.cell(element) ?? []);
    return deletion || elements.length > 0 ? { deletion, elements } : undefined;
  }

  private cell<C extends Cell>(cell: C): C | undefined {
    if (isLive(cell, this.nowSeconds)) return cell;
    if (this.isOverdue(cell.stamp)) return undefined;
    return cell.value === null ? cell : { ...cell, value: null, stamp: { ...cell.stamp, ttlSeconds: 0 } };
  }
}
