/** How large partitions get, and how the load falls on the nodes, after the expected data has come in. */
import type { Cluster } from '../cluster/cluster.ts';
import { partitionKeyBytes } from '../ring/partitioner.ts';
import type { Column, Table } from '../schema/model.ts';
import { PERIOD_MILLIS } from '../shells/generate/meaning.ts';
import { hasRowPerSubject, RowMaker, type Source } from '../shells/generate/rows.ts';
import { MILLIS_PER_DAY } from '../values/calendar.ts';
import type { Value } from '../values/index.ts';
import { keyOf, withHelpers } from './keys.ts';
import { SCRATCH_MILLIS } from './scratch.ts';
import { populationOf, type Workload } from './workload.ts';

export const GUIDELINE = { cells: 100_000, bytes: 100e6 } as const;
export const HARD_LIMIT_CELLS = 2e9;
/** The timestamp of a cell. */
const CELL_OVERHEAD_BYTES = 8;
const SIZED_ROWS = 60;
/** So many generated values are placed on the ring to see where the load falls. */
const PLACED_VALUES = 24_000;
const MAX_PLACED_ROWS = 4000;
/** A table runs hot if one partition takes this share of the writes, or one node this many times its due. */
const HOT_SHARE = 0.3;
const HOT_RATIO = 1.35;

export interface SizedColumn {
  readonly name: string;
  readonly kind: Column['kind'];
  readonly descending?: boolean;
  readonly bytes: number;
}

export interface PartitionSize {
  readonly rows: number;
  readonly cells: number;
  /** What is held against the guideline for cells. A table that is all key has none, so there it is the rows. */
  readonly entries: number;
  /** Before compression. */
  readonly bytes: number;
  readonly standing: 'within' | 'over' | 'impossible';
}

export interface NodeShare {
  readonly id: number;
  readonly name: string;
  readonly writesPerSecond: number;
  readonly bytes: number;
}

export interface Growth {
  readonly columns: readonly SizedColumn[];
  readonly largest: PartitionSize;
  readonly totalRows: number;
  readonly writesPerSecond: number;
  /** Nothing in the table stops a partition from growing: only deleting old rows does. */
  readonly unbounded: boolean;
  /** The share of all writes that goes to one partition at any moment. */
  readonly hottestShare: number;
}

export interface Projection extends Growth {
  readonly nodes: readonly NodeShare[];
  readonly hot: boolean;
}

/** The usual estimate. It counts a collection as one cell, and leaves out the overhead of rows and of indexes. */
export function partitionSize(columns: readonly SizedColumn[], rows: number): PartitionSize {
  const of = (kind: Column['kind']): SizedColumn[] => columns.filter((column) => column.kind === kind);
  const bytesOf = (kind: Column['kind']): number => of(kind).reduce((sum, { bytes }) => sum + bytes, 0);
  const cells = rows * of('regular').length + of('static').length;
  const bytes =
    bytesOf('partition_key') +
    bytesOf('static') +
    rows * (bytesOf('regular') + bytesOf('clustering')) +
    CELL_OVERHEAD_BYTES * cells;
  const entries = Math.max(cells, rows);
  const over = entries > GUIDELINE.cells || bytes > GUIDELINE.bytes;
  return { rows, cells, entries, bytes, standing: cells > HARD_LIMIT_CELLS ? 'impossible' : over ? 'over' : 'within' };
}

/** The rows that `source` is expected to get, as they would lie in `keyed`, which has its columns and perhaps helpers. */
export class Projector {
  private readonly maker: RowMaker;
  private readonly keepMillis: number;

  constructor(
    source: Table,
    private readonly keyed: Table,
    private readonly workload: Workload,
  ) {
    this.maker = new RowMaker(withHelpers(source, [keyOf(keyed)]), populationOf(workload));
    const ttlMillis = 1000 * keyed.options.default_time_to_live || Number.POSITIVE_INFINITY;
    this.keepMillis = Math.min(workload.keepDays * MILLIS_PER_DAY, ttlMillis);
  }

  growth(): Growth {
    const { maker, keyed, keepMillis } = this;
    const { subjects, everyMillis, distribution } = maker.population;
    const placing = keyed.partitionKey.map((column) => maker.sourceOf(column));
    const sorting = keyed.clustering.map((column) => maker.sourceOf(column));
    const once = hasRowPerSubject(maker.table);
    const perMillis = subjects / everyMillis;

    // How long one partition stays open for writes, and what share of them it gets in that time.
    const tickMillis = distribution === 'series' ? everyMillis : 1 / perMillis;
    const lasts = (source: Source): number =>
      source.by === 'bucket' ? PERIOD_MILLIS[source.period] : source.by === 'instant' ? tickMillis : keepMillis;
    const openMillis = Math.min(keepMillis, ...placing.map(lasts));
    const evenShare = 1 / combinations(placing);
    const subjectValues = combinations(placing.filter(({ by }) => by === 'subject'));
    const hottestShare = evenShare * Math.max(1, subjectValues > 1 ? maker.topShare * subjectValues : 1);

    // Rows beyond the number of different clustering keys only overwrite.
    const moments = Math.max(
      ...sorting.map((source) => Math.ceil(openMillis / Math.min(lasts(source), openMillis))),
      1,
    );
    const free = sorting.filter(({ by }) => by !== 'subject' || subjectValues === 1);
    const timeUuids = keyed.clustering.some(({ type }, at) => type.kind === 'timeuuid' && sorting[at].by === 'instant');
    const room = timeUuids ? Number.POSITIVE_INFINITY : combinations(free) * moments;
    const arrivals = once ? subjects : perMillis * openMillis;
    const periods = once ? 1 : keepMillis / openMillis;
    const rows = Math.max(1, Math.round(Math.min(arrivals * hottestShare, room)));
    const columns = this.sizedColumns();
    const endless = sorting.some(
      (source) => !('distinct' in source) || (source.by === 'serial' && source.distinct > rows),
    );
    const closes = placing.some(({ by }) => ['bucket', 'instant', 'serial'].includes(by));
    return {
      columns,
      largest: partitionSize(columns, rows),
      totalRows: Math.round(Math.max(1, periods * Math.min(arrivals, room / evenShare))),
      writesPerSecond: 1000 * perMillis,
      unbounded: !once && endless && !closes && keyed.options.default_time_to_live === 0,
      // Outside a series, a key that holds the exact time is never written twice.
      hottestShare: distribution !== 'series' && placing.some(({ by }) => by === 'instant') ? 0 : hottestShare,
    };
  }

  /** Places generated keys on the real ring: those of one moment for the writes, and those of all time for the data. */
  project(cluster: Cluster): Projection {
    const growth = this.growth();
    const { ring } = cluster;
    const { replication } = cluster.state.keyspaceOf(this.keyed);
    const count = Math.max(50, Math.min(MAX_PLACED_ROWS, Math.floor(PLACED_VALUES / this.maker.weight)));
    const places = this.keyed.partitionKey.map((column) => this.maker.placeOf(column));
    const sharesAt = (millisOf: (serial: number) => number): Map<number, number> => {
      const shares = new Map<number, number>();
      for (let serial = 0; serial < count; serial++) {
        const row = this.maker.row(serial, millisOf(serial));
        const key = places.map((place) => row[place]);
        const range = ring.rangeOf(ring.partitioner.token(partitionKeyBytes(this.keyed, key)));
        for (const { id } of ring.replicas(replication, range)) shares.set(id, (shares.get(id) ?? 0) + 1 / count);
      }
      return shares;
    };
    const now = sharesAt((serial) => SCRATCH_MILLIS + (this.workload.distribution === 'series' ? 0 : serial));
    const ever = sharesAt((serial) => SCRATCH_MILLIS + Math.floor((serial / count) * this.keepMillis));
    const totalBytes = (growth.totalRows * growth.largest.bytes) / growth.largest.rows;
    const due = ring.ownership(replication);
    const overloaded = [...now].some(([id, share]) => share > HOT_RATIO * (due.get(id) ?? 0) + 0.02);
    return {
      ...growth,
      hot: overloaded || growth.hottestShare > HOT_SHARE,
      nodes: ring.nodes.map(({ id, name }) => ({
        id,
        name,
        writesPerSecond: (now.get(id) ?? 0) * growth.writesPerSecond,
        bytes: (ever.get(id) ?? 0) * totalBytes,
      })),
    };
  }

  private sizedColumns(): SizedColumn[] {
    const maker = new RowMaker(this.maker.table, this.maker.population);
    const rows = Array.from({ length: SIZED_ROWS }, (_, serial): Value[] => maker.row(serial, SCRATCH_MILLIS));
    const given = new Map(this.workload.columnBytes);
    return this.keyed.columns.map((column) => {
      const { name, kind, descending, type } = column;
      const place = this.maker.placeOf(column);
      const total = rows.reduce((sum, row) => sum + type.size(row[place]), 0);
      return { name, kind, descending, bytes: given.get(name) ?? Math.round(total / SIZED_ROWS) };
    });
  }
}

/** How many values some columns take together, leaving time aside. Those that follow the subject vary as one. */
function combinations(sources: readonly Source[]): number {
  let [ofSubject, ofRest] = [1, 1];
  for (const source of sources) {
    if (source.by === 'subject') ofSubject = Math.max(ofSubject, source.distinct);
    else if ('distinct' in source) ofRest *= Math.min(source.distinct, Number.MAX_SAFE_INTEGER);
  }
  return ofSubject * ofRest;
}
