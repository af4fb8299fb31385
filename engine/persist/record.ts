import type { Effect } from '../cluster/effects.ts';
import type { ClusterState } from '../cluster/state.ts';
import { KEY_ORDER, keyOf, pack, unpack } from '../regions/cell.ts';
import type { CellEffect } from '../regions/effects.ts';
import { isEmptyHeader } from '../storage/header.ts';
import type { NodeSet } from '../storage/node-set.ts';
import { PackedRows } from '../storage/packed-rows.ts';
import { EMPTY_HEADER, type PartitionHeader } from '../storage/row.ts';
import type { Value } from '../values/type.ts';
import { type SchemaDelta, withDelta } from './schema-delta.ts';

/** An effect other than a write, as it is kept. */
export type Change =
  | Exclude<Effect, { kind: 'write' | 'hbase-cell' | 'schema' }>
  | { readonly kind: 'schema'; readonly delta: SchemaDelta };

/** Where a write went. Many writes share one. */
export interface Address {
  readonly table: string;
  readonly key: readonly Value[];
  readonly nodes: NodeSet;
}

/**
 * A run of effects. Writes are by far the most of them, so their rows are packed as in an SSTable.
 * An entry is the same index in `contents` and `targets`.
 */
export interface JournalRecord {
  /** By table id. */
  readonly rows: Map<string, PackedRows>;
  /** HBase's cells, of all its tables. */
  cells?: PackedRows;
  readonly addresses: Address[];
  /** A row's number in `rows` or `cells`, the part of a write that concerns more than one row, or any other effect. */
  readonly contents: (number | PartitionHeader | Change)[];
  /** An index into `addresses`, or else `CHANGE` or `CELL`. */
  readonly targets: number[];
}

const CHANGE = -1;
const CELL = -2;

export class RecordWriter {
  readonly record: JournalRecord = { rows: new Map(), addresses: [], contents: [], targets: [] };
  /** The latest address of each key. Writes to one partition bring the same array. */
  private readonly latest = new Map<readonly Value[], number>();

  addChange(change: Change): void {
    this.record.contents.push(change);
    this.record.targets.push(CHANGE);
  }

  addCell({ table, cell, lastMillis, aheadMillis }: CellEffect): void {
    this.record.cells ??= new PackedRows(KEY_ORDER.orders.length);
    this.record.contents.push(
      pack(this.record.cells, cell, keyOf(cell), [table, cell.family, lastMillis, aheadMillis]),
    );
    this.record.targets.push(CELL);
  }

  addWrite({ table, nodes, update: { key, header, rows } }: Extract<Effect, { kind: 'write' }>): void {
    if (!isEmptyHeader(header)) this.addEntry(table, key, nodes, header);
    for (const row of rows) {
      let packed = this.record.rows.get(table);
      if (!packed) {
        packed = new PackedRows(row.clustering.length);
        this.record.rows.set(table, packed);
      }
      this.addEntry(table, key, nodes, packed.append(row, 0));
    }
  }

  addEntry(table: string, key: readonly Value[], nodes: NodeSet, content: number | PartitionHeader): void {
    const { addresses, contents, targets } = this.record;
    let target = this.latest.get(key);
    if (target === undefined || addresses[target].nodes !== nodes || addresses[target].table !== table) {
      target = addresses.push({ table, key, nodes }) - 1;
      this.latest.set(key, target);
    }
    contents.push(content);
    targets.push(target);
  }
}

/** A record cut short. */
export function firstEntries(record: JournalRecord, count: number): JournalRecord {
  return { ...record, contents: record.contents.slice(0, count), targets: record.targets.slice(0, count) };
}

function cellEffect(cells: PackedRows, id: number): CellEffect {
  return {
    kind: 'hbase-cell',
    table: cells.value(id, 2) as string,
    cell: unpack(cells, id, cells.value(id, 3) as string),
    lastMillis: cells.value(id, 4) as number,
    aheadMillis: cells.value(id, 5) as number,
  };
}

/** Applies the first `count` entries of a record. */
export function replay(
  state: ClusterState,
  { rows, cells, addresses, contents, targets }: JournalRecord,
  count = contents.length,
): void {
  for (let entry = 0; entry < count; entry++) {
    const content = contents[entry];
    if (targets[entry] === CELL) {
      state.apply(cellEffect(cells as PackedRows, content as number));
      continue;
    }
    if (targets[entry] === CHANGE) {
      const change = content as Change;
      state.apply(
        change.kind === 'schema' ? { kind: 'schema', schema: withDelta(state.schema, change.delta) } : change,
      );
      continue;
    }
    const { table, key, nodes } = addresses[targets[entry]];
    const update =
      typeof content === 'number'
        ? { key, header: EMPTY_HEADER, rows: [(rows.get(table) as PackedRows).row(content)] }
        : { key, header: content as PartitionHeader, rows: [] };
    state.apply({ kind: 'write', table, nodes, update });
  }
}
