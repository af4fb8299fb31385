import type { Integer } from '../../values/type.ts';
import type { PackedRows } from '../packed/packed-rows.ts';
import type { Fragment } from '../partition.ts';
import { type Cell, expiresAtSeconds, isComplex, type PartitionHeader, type Row, type Stamp } from '../rows/row.ts';

/** A count of stored things, and the span of their timestamps. */
export class Tally {
  rows = 0;
  /** Cells that have a value, expired or not. */
  cells = 0;
  tombstones = 0;
  /** Cells and row markers with a TTL. */
  expiring = 0;
  bytes = 0;
  minTimestampMicros: Integer = Infinity;
  maxTimestampMicros: Integer = -Infinity;
  /** When the last of it was deleted or will expire. Never, if any of it was written without a TTL. */
  deadAtSeconds = -Infinity;

  add(other: Tally): void {
    this.rows += other.rows;
    this.cells += other.cells;
    this.tombstones += other.tombstones;
    this.expiring += other.expiring;
    this.bytes += other.bytes;
    if (other.deadAtSeconds > this.deadAtSeconds) this.deadAtSeconds = other.deadAtSeconds;
    if (other.minTimestampMicros < this.minTimestampMicros) this.minTimestampMicros = other.minTimestampMicros;
    if (other.maxTimestampMicros > this.maxTimestampMicros) this.maxTimestampMicros = other.maxTimestampMicros;
  }

  addHeader({ deletion, ranges, staticRow }: PartitionHeader): void {
    if (deletion) this.addTombstone(deletion);
    for (const range of ranges) this.addTombstone(range.deletion);
    if (staticRow) this.addContents(staticRow);
  }

  addPacked(rows: PackedRows, id: number): void {
    this.rows++;
    if (!rows.isWhole(id, -Infinity, Infinity)) {
      this.addContents(rows.row(id));
      return;
    }
    for (const column of rows.cells) if (column.get(id) !== undefined) this.cells++;
    this.addTimestamp(rows.timestamps[id]);
    this.deadAtSeconds = Infinity;
  }

  /** Adds everything in a fragment. */
  addFragment({ header, rows, order, bytes }: Fragment): this {
    this.bytes += bytes;
    this.addHeader(header);
    for (let position = order.start; position < order.end; position = order.next(position)) {
      this.addPacked(rows, order.idAt(position));
    }
    return this;
  }

  private addContents({ marker, deletion, cells }: Row): void {
    if (marker) this.addStamp(marker);
    if (deletion) this.addTombstone(deletion);
    for (const data of cells) {
      if (data && isComplex(data)) {
        if (data.deletion) this.addTombstone(data.deletion);
        for (const element of data.elements) this.addCell(element);
      } else if (data) this.addCell(data);
    }
  }

  private addCell({ stamp, value }: Cell): void {
    if (value === null) this.addTombstone(stamp);
    else {
      this.cells++;
      this.addStamp(stamp);
    }
  }

  private addStamp(stamp: Stamp): void {
    this.deadAtSeconds = Math.max(this.deadAtSeconds, expiresAtSeconds(stamp));
    if (stamp.ttlSeconds > 0) this.expiring++;
    this.addTimestamp(stamp.timestampMicros);
  }

  private addTombstone({ timestampMicros, writtenAtSeconds }: Stamp): void {
    this.deadAtSeconds = Math.max(this.deadAtSeconds, writtenAtSeconds);
    this.tombstones++;
    this.addTimestamp(timestampMicros);
  }

  private addTimestamp(micros: Integer): void {
    if (micros < this.minTimestampMicros) this.minTimestampMicros = micros;
    if (micros > this.maxTimestampMicros) this.maxTimestampMicros = micros;
  }
}
