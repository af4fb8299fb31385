import type { Effect } from '../cluster/effects.ts';
import type { ClusterState } from '../cluster/state.ts';
import { assert } from '../errors.ts';
import { KEY_ORDER, keyOf, pack, unpack } from '../regions/cell.ts';
import type { CellEffect } from '../regions/effects.ts';
import type { CommitLog } from '../storage/lsm/commit-log.ts';
import { PackedRows } from '../storage/packed/packed-rows.ts';
import type { TableStore } from '../storage/table-store.ts';
import { type SchemaDelta, withDelta } from './schema-delta.ts';
import { type Segment, SegmentReader, segmentOf } from './segment.ts';

/** An effect other than a write, as it is kept. */
export type Change =
  | Exclude<Effect, { kind: 'write' | 'hbase-cell' | 'schema' }>
  | { readonly kind: 'schema'; readonly delta: SchemaDelta };

/** A run of effects. Each is one entry: the next of `changes`, of `cells`, or of one of the `segments`. */
export interface JournalRecord {
  /** How many of its entries count. Undoing can leave it fewer than it holds. */
  readonly length: number;
  /** Pairs of numbers: an index into `segments`, or else `CHANGES` or `CELLS`, and how many entries to take from there. */
  readonly turns: readonly number[];
  readonly changes: readonly Change[];
  /** HBase's cells, of all its tables. */
  readonly cells: PackedRows | undefined;
  readonly segments: readonly Segment[];
}

const CHANGES = -1;
const CELLS = -2;

/** A stretch of a commit log that is yet to be copied. */
interface Stretch {
  readonly source: number;
  readonly table: string;
  readonly log: CommitLog;
  readonly first: number;
  end: number;
}

/** A write is in its table's commit log already, so until the record is finished this only notes where. */
export class RecordWriter {
  length = 0;
  private readonly turns: number[] = [];
  private readonly changes: Change[] = [];
  private cells: PackedRows | undefined = undefined;
  private readonly stretches: Stretch[] = [];
  private readonly latest = new Map<CommitLog, Stretch>();

  addChange(change: Change): void {
    this.changes.push(change);
    this.take(CHANGES, 1);
  }

  addCell({ table, cell, lastMillis, aheadMillis }: CellEffect): void {
    this.cells ??= new PackedRows(KEY_ORDER.orders.length);
    pack(this.cells, cell, keyOf(cell), [table, cell.family, lastMillis, aheadMillis]);
    this.take(CELLS, 1);
  }

  /** Adds the entries of a table's commit log from `first` to its present end. */
  addWrites({ layout, memtables: { log } }: TableStore, first: number): void {
    if (first === log.length) return;
    let stretch = this.latest.get(log);
    if (stretch?.end !== first) {
      stretch = { source: this.stretches.length, table: layout.table.id, log, first, end: first };
      this.stretches.push(stretch);
      this.latest.set(log, stretch);
    }
    stretch.end = log.length;
    this.take(stretch.source, log.length - first);
  }

  finish(): JournalRecord {
    const { length, turns, changes, cells } = this;
    const segments = this.stretches.map(({ table, log, first, end }) => segmentOf(table, log, first, end));
    return { length, turns, changes, cells, segments };
  }

  private take(source: number, count: number): void {
    const { turns } = this;
    if (this.length > 0 && turns[turns.length - 2] === source) turns[turns.length - 1] += count;
    else turns.push(source, count);
    this.length += count;
  }
}

function cellEffect(cells: PackedRows, id: number): CellEffect {
  assert(id < cells.length, 'a record has the cells that it counts');
  return {
    kind: 'hbase-cell',
    table: cells.value(id, 2) as string,
    cell: unpack(cells, id, cells.value(id, 3) as string),
    lastMillis: cells.value(id, 4) as number,
    aheadMillis: cells.value(id, 5) as number,
  };
}

function effectOf(change: Change, { schema }: ClusterState): Effect {
  return change.kind === 'schema' ? { kind: 'schema', schema: withDelta(schema, change.delta) } : change;
}

/** Applies the first `wanted` entries of a record. */
export function replay(state: ClusterState, record: JournalRecord, wanted = record.length): void {
  const { turns, changes, cells, segments } = record;
  const readers = segments.map((segment) => new SegmentReader(segment));
  let [change, cell] = [0, 0];
  for (let turn = 0, left = wanted; left > 0; turn += 2) {
    const source = turns[turn];
    const count = Math.min(turns[turn + 1], left);
    assert(count > 0, 'a record has as many entries as it counts');
    left -= count;
    if (source === CHANGES) for (let i = 0; i < count; i++) state.apply(effectOf(changes[change++], state));
    else if (source === CELLS) for (let i = 0; i < count; i++) state.apply(cellEffect(cells as PackedRows, cell++));
    else readers[source].replay(state.store(segments[source].table), count);
  }
}
