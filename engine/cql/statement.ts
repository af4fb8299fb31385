import type { Cluster } from '../cluster/cluster.ts';
import type { Request } from '../cluster/request.ts';
import type { Span } from '../errors.ts';
import type { Schema } from '../schema/model.ts';
import type { CqlType, Integer, Value } from '../values/type.ts';

/** Bound to a marker to leave its column untouched, where null would write a tombstone. */
export const UNSET: unique symbol = Symbol('unset');
export type BoundValue = Value | typeof UNSET;

/** A column of a result, or a bind marker. */
export interface ColumnSpec {
  readonly keyspace: string;
  readonly table: string;
  readonly name: string;
  readonly type: CqlType;
}

/** A bind marker, with the name and type of what it stands for. */
export interface Variable extends ColumnSpec {
  readonly span: Span;
}

/** What a statement is planned against. Planning changes nothing, so the editor can do it on every key press. */
export interface Planning {
  /** The statement's text, which spans index. */
  readonly text: string;
  readonly schema: Schema;
  readonly cluster: Cluster;
  /** The keyspace that USE chose. */
  readonly keyspace: string | undefined;
  /** Refuse what only Ringside's own shells accept, as real Cassandra would. */
  readonly strict: boolean;
  /** The statement's bind markers by position. Planning a marker fills in its place. */
  readonly variables: Variable[];
}

/** One run of a planned statement. */
export interface Execution extends Request {
  readonly cluster: Cluster;
  readonly values: readonly BoundValue[];
  /** The timestamp of a write without USING TIMESTAMP: the client's if it sent one, or else `nowMicros`. */
  readonly timestampMicros: Integer;
  /** 0 for no paging. */
  readonly pageSize: number;
  readonly pagingState: Uint8Array | undefined;
}

export interface SchemaChange {
  readonly change: 'CREATED' | 'UPDATED' | 'DROPPED';
  readonly target: 'KEYSPACE' | 'TABLE' | 'TYPE';
  readonly keyspace: string;
  readonly name?: string;
}

export interface RowsResult {
  readonly kind: 'rows';
  readonly columns: readonly ColumnSpec[];
  readonly rows: readonly (readonly Value[])[];
  /** Present if there may be another page. */
  readonly pagingState?: Uint8Array;
  /** Only when the request is traced: the primary key that each row came from, for the explorer. */
  readonly origins?: readonly { readonly key: readonly Value[]; readonly clustering: readonly Value[] | undefined }[];
}

export type Result =
  | { readonly kind: 'void' }
  | RowsResult
  | { readonly kind: 'keyspace'; readonly keyspace: string }
  | ({ readonly kind: 'schema' } & SchemaChange);

export const VOID: Result = { kind: 'void' };

/** A statement that has been checked against one schema, and can run many times until that schema changes. */
export interface Planned {
  /** The columns of the result, if they are known before it runs. */
  readonly columns?: readonly ColumnSpec[];
  /** The markers that give the partition key, in key order, if markers give all of it. Drivers route by them. */
  readonly partitionKeyMarkers?: readonly number[];
  /** Either does all of its work or throws a `Refusal`. */
  run(execution: Execution): Result;
}
