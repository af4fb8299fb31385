import type { Value } from '../values/type.ts';
import { Cache } from './cache.ts';
import type { SSTable } from './lsm/sstable.ts';
import type { Tally } from './lsm/tally.ts';
import type { Fragment, Partition } from './partition.ts';

const MAX_REMEMBERED_REWRITES = 50;

/** The first rows of a partition, already merged. */
export interface CachedRows {
  readonly fragment: Fragment;
  /** The last row cached, unless the whole partition is. */
  readonly last: readonly Value[] | undefined;
}

/** What went into a flush or a compaction, and what came out. The difference was dropped. */
export interface Rewrite {
  readonly kind: 'flush' | 'compaction' | 'cleanup' | 'stream';
  readonly reason: string;
  readonly atMillis: number;
  /** Generations. A flush or a stream has no inputs. */
  readonly inputs: readonly number[];
  readonly outputs: readonly number[];
  /** For a flush, every write since the last one, those that the memtable had already merged away included. */
  readonly before: Tally;
  readonly after: Tally;
  /** At index n, how many partitions were merged from n inputs. */
  readonly partitionsMerged: readonly number[];
}

/** Counts how often each small number has been seen: the count of n is at index n. */
export function countIn(histogram: number[], value: number): void {
  while (histogram.length <= value) histogram.push(0);
  histogram[value]++;
}

/** Counts since the node started. */
class Activity {
  reads = 0;
  writes = 0;
  flushes = 0;
  bloomFalsePositives = 0;
  bloomTruePositives = 0;
  bloomNegatives = 0;
  /** At index n, how many reads of one partition took data from n SSTables. */
  readonly sstablesPerRead: number[] = [];
  liveRows = 0;
  maxLiveRows = 0;
  tombstones = 0;
  maxTombstones = 0;

  countRead(liveRows: number, tombstones: number): void {
    this.reads++;
    this.liveRows += liveRows;
    this.tombstones += tombstones;
    if (liveRows > this.maxLiveRows) this.maxLiveRows = liveRows;
    if (tombstones > this.maxTombstones) this.maxTombstones = tombstones;
  }
}

/** One node's part of one table. Its memtable is its share of `TableStore.memtables`. */
export class Replica {
  /** The one with the newest data first, which is the order that a read tries them in. */
  sstables: readonly SSTable[] = [];
  nextGeneration = 1;
  /** The bytes written since the last flush, overwrites included. */
  unflushedBytes = 0;
  /** Remembers where in an SSTable a key lies. */
  keyCache = new Cache<Fragment, true>();
  rowCache = new Cache<Partition, CachedRows>();
  activity = new Activity();
  /** The latest flushes and compactions, oldest first. */
  history: readonly Rewrite[] = [];

  constructor(readonly node: number) {}

  replace(removed: readonly SSTable[], added: readonly SSTable[]): void {
    this.sstables = [...this.sstables.filter((sstable) => !removed.includes(sstable)), ...added].sort(
      (a, b) => Number(b.maxTimestampMicros) - Number(a.maxTimestampMicros) || b.generation - a.generation,
    );
  }

  remember(rewrite: Rewrite): void {
    this.history = [...this.history, rewrite].slice(-MAX_REMEMBERED_REWRITES);
  }

  /** Caches and counters live in memory. */
  restart(): void {
    this.keyCache = new Cache();
    this.rowCache = new Cache();
    this.activity = new Activity();
  }
}
