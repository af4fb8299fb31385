/** A stretch of one table's commit log, as it is saved. Saving and replaying one copy its rows in bulk. */
import { assert } from '../errors.ts';
import type { CommitLog } from '../storage/lsm/commit-log.ts';
import type { NodeSet } from '../storage/node-set.ts';
import { type ColumnVector, keyColumns, valuesAt } from '../storage/packed/column-vector.ts';
import { appendHeader, headerAt, noHeaders, type PackedHeaders } from '../storage/packed/packed-headers.ts';
import { PackedRows } from '../storage/packed/packed-rows.ts';
import type { Partition } from '../storage/partition.ts';
import type { TableStore } from '../storage/table-store.ts';
import type { Value } from '../values/type.ts';
import { numberOf } from './numbering.ts';

export interface Segment {
  readonly table: string;
  /** An address is an index into each column of `keys`, and into `holders`, which in turn points into `groups`. */
  readonly keys: readonly ColumnVector[];
  readonly holders: Uint32Array;
  readonly groups: readonly NodeSet[];
  /** For each entry, the address that takes the next of `rows`, or the complement of one that takes the next header. */
  readonly entries: Int32Array;
  readonly rows: PackedRows;
  readonly headers: PackedHeaders;
}

export function segmentOf(table: string, log: CommitLog, first: number, end: number): Segment {
  const rows = new PackedRows(log.rows.clustering.length);
  const headers = noHeaders();
  const entries = new Int32Array(end - first);
  const keys: (readonly Value[])[] = [];
  const holders: number[] = [];
  const addresses = new Map<number, number>();
  const groups = new Map<NodeSet, number>();
  // Rows that a memtable made by merging lie between the logged ones, and are left out.
  let [runStart, runEnd] = [0, 0];
  for (let entry = first, address = 0; entry < end; entry++) {
    if (entry === first || log.addressAt(entry) !== log.addressAt(entry - 1))
      address = numberOf(addresses, log.addressAt(entry));
    if (address === keys.length) {
      keys.push(log.partitionAt(entry).key);
      holders.push(numberOf(groups, log.holdersAt(entry)));
    }
    const content = log.contentAt(entry);
    entries[entry - first] = typeof content === 'number' ? address : ~address;
    if (typeof content !== 'number') appendHeader(headers, content);
    else if (content === runEnd) runEnd++;
    else {
      rows.appendRange(log.rows, runStart, runEnd);
      [runStart, runEnd] = [content, content + 1];
    }
  }
  rows.appendRange(log.rows, runStart, runEnd);
  return {
    table,
    keys: keyColumns(keys),
    holders: Uint32Array.from(holders),
    groups: [...groups.keys()],
    entries,
    rows,
    headers,
  };
}

/** Replays a segment, some entries at a time. */
export class SegmentReader {
  private entry = 0;
  private row = 0;
  private header = 0;
  /** By address. */
  private readonly partitions: Partition[] = [];

  constructor(private readonly segment: Segment) {}

  replay(store: TableStore, count: number): void {
    const { entries, rows, headers, groups, holders } = this.segment;
    const end = this.entry + count;
    assert(end <= entries.length, 'a segment has the entries that its record counts');
    const firstRow = this.row;
    for (let entry = this.entry; entry < end; entry++) if (entries[entry] >= 0) this.row++;
    assert(this.row <= rows.length, 'a segment has a row for each entry that takes one');
    let id = store.memtables.log.rows.appendRange(rows, firstRow, this.row);
    while (this.entry < end) {
      const address = entries[this.entry++];
      if (address < 0) {
        store.write(this.partition(store, ~address), groups[holders[~address]], headerAt(headers, this.header++), []);
        continue;
      }
      const first = id++;
      for (; this.entry < end && entries[this.entry] === address; this.entry++) id++;
      store.writeRun(this.partition(store, address), groups[holders[address]], first, id);
    }
  }

  /** Addresses are numbered in the order of their first use. */
  private partition({ directory }: TableStore, address: number): Partition {
    if (address === this.partitions.length) this.partitions.push(directory.find(valuesAt(this.segment.keys, address)));
    return this.partitions[address];
  }
}
