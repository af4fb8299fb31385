import type { Cluster, Recorder } from '../cluster/cluster.ts';
import type { Effect } from '../cluster/effects.ts';
import type { ClusterState } from '../cluster/state.ts';
import { assert } from '../errors.ts';
import type { Schema } from '../schema/model.ts';
import type { TableStore } from '../storage/table-store.ts';
import { type JournalRecord, RecordWriter, replay } from './record.ts';
import { schemaDelta } from './schema-delta.ts';
import { type Foundation, restoreSnapshot, type Snapshot, takeSnapshot } from './snapshot.ts';

/** A snapshot, and the effects since. Positions count the journal's entries. */
export interface Chapter {
  readonly snapshot: Snapshot;
  readonly start: number;
  /** The size of the data in the snapshot and the records. */
  bytes: number;
  records: readonly JournalRecord[];
}

/** Replaying an entry costs about as much as keeping this many bytes in a snapshot. */
const ENTRY_BYTES = 100;
const MIN_CHAPTER_BYTES = 2 ** 20;
const MAX_CHAPTER_RECORDS = 2000;
/** Older chapters are kept for undo while they hold less than this. */
const UNDO_BUDGET_BYTES = 256 * 2 ** 20;
/** Rewriting a partition into an SSTable costs about as much as replaying this many entries, and a row as one. */
const PARTITION_ENTRIES = 3;

/** The bytes that all the nodes hold. */
function bytesIn({ stores, nodes, hbase }: ClusterState): number {
  let { bytes } = hbase;
  for (const store of stores.values()) {
    for (const node of nodes.keys()) {
      const { sstables, unflushedBytes } = store.replica(node);
      bytes += sstables.reduce((sum, sstable) => sum + sstable.bytes, unflushedBytes);
    }
  }
  return bytes;
}

/** What a snapshot has to write out afresh, counted as entries are. The SSTables' rows are only ever saved once. */
function snapshotCost({ stores, hbase }: ClusterState): number {
  let entries = 0;
  for (const { directory, memtables } of stores.values()) entries += directory.size + memtables.log.length;
  return entries * ENTRY_BYTES + hbase.bytes;
}

/** What it has cost the tables to rewrite their data, since they were made or restored. */
function rewriteCost({ stores }: ClusterState): number {
  let entries = 0;
  for (const { rewritten } of stores.values()) entries += PARTITION_ENTRIES * rewritten.partitions + rewritten.rows;
  return entries * ENTRY_BYTES;
}

function bytesWritten({ segments, cells }: JournalRecord): number {
  let bytes = cells?.bytes ?? 0;
  for (const { rows } of segments) bytes += rows.bytes;
  return bytes;
}

/** A chapter that starts from a state, with no past. */
export function firstChapter(state: ClusterState, foundation: Foundation): Chapter {
  return { snapshot: takeSnapshot(state, foundation), start: 0, bytes: bytesIn(state), records: [] };
}

/**
 * The cluster's past, as snapshots and the effects between them. Any position in it can be rebuilt, which serves both to open
 * a saved database and to undo. It is Ringside's own, and has nothing to do with the nodes' commit logs.
 */
export class Journal implements Recorder {
  private chapters: Chapter[];
  private open = new RecordWriter();
  /** The position at which the open record starts. */
  private sealed = 0;
  /** Whether the chapters may go on past the present: nothing has changed since the last `moveTo`. */
  rewound = false;
  private schema: Schema;
  /** What `rewriteCost` was when the present chapter began. */
  private rewrittenBefore: number;
  /** Changes to HBase's tables since then, any of which may be a flush or a compaction. */
  private alterations = 0;

  constructor(
    private readonly cluster: Cluster,
    private readonly foundation: Foundation,
    saved?: { readonly chapter: Chapter; readonly position: number },
  ) {
    this.chapters = [saved?.chapter ?? firstChapter(cluster.state, foundation)];
    this.rewrittenBefore = rewriteCost(cluster.state);
    this.schema = cluster.schema;
    if (saved) this.moveTo(saved.position);
    cluster.journal = this;
  }

  get position(): number {
    return this.sealed + this.open.length;
  }

  /** The earliest position that can be rebuilt. */
  get earliest(): number {
    return this.chapters[0].start;
  }

  record(effect: Exclude<Effect, { kind: 'write' }>): void {
    if (this.rewound) this.forgetFuture();
    if (effect.kind === 'hbase-cell') this.open.addCell(effect);
    else if (effect.kind !== 'schema') this.open.addChange(effect);
    else {
      this.open.addChange({ kind: 'schema', delta: schemaDelta(this.schema, effect.schema) });
      this.schema = effect.schema;
    }
    if (effect.kind === 'hbase') this.alterations++;
  }

  recordWrite(store: TableStore, first: number): void {
    if (this.rewound) this.forgetFuture();
    this.open.addWrites(store, first);
  }

  /** Closes the open record, and returns the chapter that holds the present. */
  seal(): Chapter {
    const chapter = this.chapterAt(this.sealed);
    if (this.open.length > 0) {
      const record = this.open.finish();
      chapter.records = [...chapter.records, record];
      chapter.bytes += bytesWritten(record);
      this.sealed += this.open.length;
      this.open = new RecordWriter();
    }
    return chapter;
  }

  /**
   * Starts a new chapter if replaying this one would cost more than a snapshot does, so that space and opening time follow the
   * live data. Chapters that end before `neededFrom` are let go.
   */
  compact(neededFrom: number): void {
    const chapter = this.seal();
    if (this.rewound) return;
    const { state } = this.cluster;
    const bytes = bytesIn(state);
    const rewriting = rewriteCost(state) - this.rewrittenBefore + (this.alterations * state.hbase.bytes) / 4;
    const replayCost = (this.sealed - chapter.start) * ENTRY_BYTES + Math.max(0, rewriting);
    const isSlow = replayCost > MIN_CHAPTER_BYTES + 2 * snapshotCost(state);
    const isBloated = chapter.bytes > MIN_CHAPTER_BYTES + 2 * bytes;
    if (!isSlow && !isBloated && chapter.records.length < MAX_CHAPTER_RECORDS) return;
    this.chapters.push({
      snapshot: takeSnapshot(state, this.foundation),
      start: this.sealed,
      bytes,
      records: [],
    });
    this.rewrittenBefore = rewriteCost(state);
    this.alterations = 0;
    const kept = (): number => this.chapters.slice(0, -2).reduce((sum, each) => sum + each.bytes, 0);
    while (this.chapters.length > 1 && (this.chapters[1].start <= neededFrom || kept() > UNDO_BUDGET_BYTES))
      this.chapters.shift();
  }

  /** Puts the cluster back, or forward, to how it was at a position. */
  moveTo(position: number): void {
    this.seal();
    const { snapshot, start, records } = this.chapterAt(position);
    const state = restoreSnapshot(snapshot, this.foundation);
    let reached = start;
    for (const record of records) {
      const count = Math.min(record.length, position - reached);
      replay(state, record, count);
      reached += count;
    }
    assert(reached === position, 'the journal reaches the position asked for');
    this.cluster.restore(state);
    this.schema = state.schema;
    this.rewrittenBefore = 0;
    this.sealed = position;
    this.rewound = true;
  }

  private chapterAt(position: number): Chapter {
    return this.chapters.findLast(({ start }) => start <= position) ?? this.chapters[0];
  }

  /** Makes the present the journal's end, at the first change after an undo or after opening. */
  private forgetFuture(): void {
    const chapter = this.chapterAt(this.sealed);
    this.chapters = this.chapters.slice(0, this.chapters.indexOf(chapter) + 1);
    let left = this.sealed - chapter.start;
    chapter.records = chapter.records.flatMap((record) => {
      const count = Math.min(record.length, left);
      left -= count;
      return count === 0 ? [] : [count < record.length ? { ...record, length: count } : record];
    });
    this.alterations = chapter.records.flatMap(({ changes }) => changes).filter(({ kind }) => kind === 'hbase').length;
    this.rewound = false;
  }
}
