import type { HBaseEffect } from '../regions/effects.ts';
import type { Topology } from '../ring/model.ts';
import type { Schema } from '../schema/model.ts';
import type { CompactionJob } from '../storage/lsm/compaction.ts';
import type { Transfer } from '../storage/lsm/stream.ts';
import type { NodeSet } from '../storage/node-set.ts';
import type { PartitionUpdate } from '../storage/rows/row.ts';
import type { Value } from '../values/type.ts';
import type { ClockState } from './clock.ts';
import type { NodeState } from './node.ts';
import type { Settings } from './settings.ts';

/** A write that its target missed, kept by the node that coordinated it. */
export interface Hint {
  readonly holder: number;
  readonly target: number;
  /** The table's id. */
  readonly table: string;
  readonly update: PartitionUpdate;
  readonly storedAtMillis: number;
  /** A hint lasts no longer than the grace period, or it could bring back data whose tombstone has been purged. */
  readonly expiresAtMillis: number;
}

/** What the replicas of one partition remember of its conditional writes. */
export interface PaxosState {
  readonly key: readonly Value[];
  readonly ballotMicros: number;
  /** A write that a quorum accepted, and that has not been committed. */
  readonly accepted?: PartitionUpdate | undefined;
}

/**
 * A change of state, with every decision already taken: which nodes, which SSTables, what time. All changes are made by
 * applying one, so the effects so far are all that it takes to save a database, or to go back a step.
 * Tables go by their id and nodes by theirs.
 */
export type Effect =
  | HBaseEffect
  | { readonly kind: 'schema'; readonly schema: Schema }
  /** Nodes join, leave or move. A node that has left takes its data and hints along; no other data moves. */
  | { readonly kind: 'topology'; readonly topology: Topology; readonly atMillis: number }
  /** A new cluster, perhaps with another partitioner, onto which all the data is placed afresh. */
  | { readonly kind: 'replace-cluster'; readonly topology: Topology; readonly atMillis: number }
  | { readonly kind: 'node'; readonly node: number; readonly state: NodeState }
  | { readonly kind: 'clock'; readonly state: ClockState }
  | { readonly kind: 'settings'; readonly settings: Settings }
  | { readonly kind: 'write'; readonly table: string; readonly nodes: NodeSet; readonly update: PartitionUpdate }
  | {
      readonly kind: 'flush';
      readonly table: string;
      readonly nodes: NodeSet;
      readonly reason: string;
      readonly atMillis: number;
    }
  /** A cleanup also drops the partitions that a node is no longer a replica of. */
  | {
      readonly kind: 'compact' | 'cleanup';
      readonly table: string;
      readonly jobs: readonly CompactionJob[];
      readonly atMillis: number;
    }
  | {
      readonly kind: 'stream';
      readonly table: string;
      readonly transfers: readonly Transfer[];
      readonly reason: string;
      readonly atMillis: number;
    }
  | { readonly kind: 'truncate'; readonly table: string }
  | { readonly kind: 'hint'; readonly hint: Hint }
  | { readonly kind: 'drop-hints'; readonly holder: number; readonly target: number }
  | { readonly kind: 'paxos'; readonly table: string; readonly state: PaxosState };
