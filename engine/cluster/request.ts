import type { Token } from '../ring/model.ts';
import type { Index, Table } from '../schema/model.ts';
import type { RowSelection } from '../storage/reader.ts';
import type { PartitionUpdate } from '../storage/row.ts';
import type { TermQuery } from '../storage/term-query.ts';
import type { Value } from '../values/type.ts';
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
  readonly trace: Trace | undefined;
}

export interface Mutation extends PartitionUpdate {
  readonly table: Table;
}

/** A stretch of the ring that does not wrap. An end that is left out is open. */
export interface TokenSpan {
  readonly start?: { readonly token: Token; readonly inclusive: boolean };
  readonly end?: { readonly token: Token; readonly inclusive: boolean };
}

export interface IndexLookup {
  readonly index: Index;
  readonly query: TermQuery;
}

export interface ReadCommand extends RowSelection {
  readonly table: Table;
  /** Partition keys, read in the order given, or a stretch of the ring, read in token order. */
  readonly partitions: readonly (readonly Value[])[] | TokenSpan;
  /**
   * Reads only the rows that every one of these lookups names. An index also names rows that have since changed, so the
   * caller must still test each row.
   */
  readonly lookups?: readonly IndexLookup[];
  /**
   * Where the last page ended. The read starts in that partition, after that row; without a row, after the partition.
   */
  readonly after?: { readonly key: readonly Value[]; readonly clustering?: readonly Value[] };
  /** The slots of the cells that the caller needs, which are all that read repair mends. By default, every cell. */
  readonly slots?: readonly number[];
}
