import type { Token } from '../ring/model.ts';
import { partitionKeyBytes } from '../ring/partitioner.ts';
import type { Table } from '../schema/model.ts';
import type { ReadCommand } from '../storage/read/scan.ts';
import { compareBytes } from '../values/index.ts';
import type { Value } from '../values/type.ts';
import type { Consistency } from './request.ts';

/** The most steps that a trace keeps. Its totals go on counting past that. */
const MAX_TRACE_STEPS = 500;
const MAX_TRACED_PARTITIONS = 200;

export type Message =
  | 'write'
  | 'data'
  | 'digest'
  | 'range'
  | 'repair'
  | 'counter'
  | 'view'
  | 'prepare'
  | 'propose'
  | 'commit'
  | 'batchlog'
  | 'batchlog-remove';

/** One thing that a node did for a request. Nodes go by name, and `node` is the one that acted. */
export type TraceStep = { readonly node: string } & (
  | {
      readonly kind: 'locate';
      readonly table: string;
      readonly key: string;
      readonly token: string;
      readonly replicas: readonly string[];
    }
  /** A stretch of the ring, from after `start` up to `end`, that one set of replicas serves. */
  | { readonly kind: 'range'; readonly start: string; readonly end: string; readonly replicas: readonly string[] }
  | {
      readonly kind: 'need';
      readonly consistency: Consistency;
      readonly required: number;
      readonly replicas: number;
      readonly down: readonly string[];
    }
  | { readonly kind: 'send'; readonly to: readonly string[]; readonly message: Message }
  | { readonly kind: 'reply'; readonly to: string; readonly message: Message }
  /** These nodes were asked and did not answer in time. */
  | { readonly kind: 'silence'; readonly from: readonly string[] }
  /** The write went to the commit log, if the keyspace has one, and to the memtable. */
  | { readonly kind: 'apply'; readonly table: string; readonly commitLog: boolean }
  | {
      readonly kind: 'hint';
      readonly target: string;
      readonly outcome: 'stored' | 'disabled' | 'window-passed' | 'no-grace';
    }
  | { readonly kind: 'index'; readonly index: string; readonly entries: number }
  | { readonly kind: 'row-cache'; readonly outcome: 'hit' | 'miss' | 'filled' | 'cannot-answer' }
  | {
      readonly kind: 'sstable';
      readonly generation: number;
      readonly outcome: 'bloom-filter' | 'false-positive' | 'key-cache' | 'partition-index' | 'too-old';
    }
  | {
      readonly kind: 'merge';
      readonly memtable: boolean;
      readonly sstables: number;
      readonly rows: number;
      readonly tombstones: number;
    }
  /** A read by key compares digests. In a scan every replica sends its rows. */
  | { readonly kind: 'compare'; readonly of: 'digests' | 'rows'; readonly agree: boolean }
  | { readonly kind: 'condition'; readonly met: boolean }
  /** An earlier conditional write was accepted and never committed, so this request commits it first. */
  | { readonly kind: 'finish-proposal' }
  | { readonly kind: 'flush'; readonly table: string }
);

/** A partition that a request read or wrote, with the first and last rows it touched there. */
export interface Touch {
  readonly table: Table;
  readonly key: readonly Value[];
  readonly token: Token;
  readonly first: readonly Value[] | undefined;
  readonly last: readonly Value[] | undefined;
  /** The clustering key of each row that a write changed. */
  readonly written?: readonly (readonly Value[])[];
  /** The slots of the cells that a write changed. */
  readonly slots: readonly number[];
}

/** What the coordinator and the replicas did for one request. A request without a trace records nothing. */
export class Trace {
  readonly steps: TraceStep[] = [];
  omittedSteps = 0;
  readonly touched: Touch[] = [];
  /** The last read, which says which slices were asked for. */
  command: ReadCommand | undefined;
  /** The nodes that read or wrote data. */
  readonly nodes = new Set<string>();
  partitions = 0;
  /** Live rows that storage handed on, before any filter. */
  rowsRead = 0;
  tombstones = 0;

  add(step: TraceStep): void {
    if (this.steps.length < MAX_TRACE_STEPS) this.steps.push(step);
    else this.omittedSteps++;
  }

  /** A write that had to read first touches its partition twice, and is kept once, as the write. */
  touch(touch: Touch): void {
    const earlier =
      this.partitions > MAX_TRACED_PARTITIONS ? -1 : this.touched.findIndex((each) => isSamePartition(each, touch));
    if (earlier >= 0) this.touched[earlier] = touch;
    else if (this.partitions++ < MAX_TRACED_PARTITIONS) this.touched.push(touch);
  }
}

function isSamePartition(a: Touch, b: Touch): boolean {
  if (a.token !== b.token || a.table.id !== b.table.id) return false;
  return compareBytes(partitionKeyBytes(a.table, a.key), partitionKeyBytes(b.table, b.key)) === 0;
}
