import type { Table } from '../schema/model.ts';
import type { PartitionUpdate } from '../storage/rows/row.ts';
import type { Trace } from './trace.ts';

/** In the order of their codes in the native protocol. */
export const CONSISTENCY_LEVELS = [
  'ANY',
  'ONE',
  'TWO',
  'THREE',
  'QUORUM',
  'ALL',
  'LOCAL_QUORUM',
  'EACH_QUORUM',
  'SERIAL',
  'LOCAL_SERIAL',
  'LOCAL_ONE',
] as const;
export type Consistency = (typeof CONSISTENCY_LEVELS)[number];
export type SerialConsistency = 'SERIAL' | 'LOCAL_SERIAL';

/** One client's request, as the coordinator sees it. */
export interface Request {
  /** The id of the node that the client talks to. */
  readonly coordinator: number;
  readonly consistency: Consistency;
  readonly serialConsistency: SerialConsistency;
  /** The coordinator's clock. No two requests to one node get the same reading. */
  readonly nowMicros: number;
  readonly nowSeconds: number;
  /** Collects the warnings that Cassandra would send to the client. */
  readonly warnings: string[];
  /** Collects Ringside's own remarks. Unlike warnings, drivers never see them. */
  readonly notices: string[];
  readonly trace: Trace | undefined;
}

export interface Mutation extends PartitionUpdate {
  readonly table: Table;
}
