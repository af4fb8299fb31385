/** The types that users of the package see. They name nothing of the engine, which is free to change. */

/** A value as JavaScript holds it. docs/library.md has the table. */
export type Value =
  | null
  | boolean
  | number
  | bigint
  | string
  | Date
  | Uint8Array
  | readonly Value[]
  | ReadonlySet<Value>
  | ReadonlyMap<Value, Value>
  | { readonly [field: string]: Value };

export type Consistency =
  | 'ANY'
  | 'ONE'
  | 'TWO'
  | 'THREE'
  | 'QUORUM'
  | 'ALL'
  | 'LOCAL_ONE'
  | 'LOCAL_QUORUM'
  | 'EACH_QUORUM'
  | 'SERIAL'
  | 'LOCAL_SERIAL';

export interface DatabaseOptions {
  /** With the same seed and clock, the same statements generate the same ids. */
  readonly seed?: number;
  /** The clock, in milliseconds. By default `Date.now`. */
  readonly now?: () => number;
}

export interface ExecuteOptions {
  /** By default ONE, or what a script's CONSISTENCY has set. */
  readonly consistency?: Consistency;
}

export interface RunOptions {
  /** By default CQL, as cqlsh takes it. */
  readonly language?: 'cql' | 'hbase' | 'cli';
}

export interface Result<Row = Record<string, Value>> {
  /** Both are empty for a statement that returns no rows. */
  readonly columns: readonly { readonly name: string; readonly type: string }[];
  readonly rows: Row[];
  /** What Cassandra would warn a driver of. */
  readonly warnings: readonly string[];
}

/** What came of one statement of a script. */
export interface Printed {
  readonly statement: string;
  /** The data that the real shell prints, in its layout. */
  readonly output: string;
  readonly notices: readonly string[];
}

/** A simulated cluster of six nodes, in memory. A refusal rejects with a `RingsideError`. */
export interface Database {
  /** Runs one CQL statement as a driver would, with a value for each bind marker. `undefined` leaves a marker unset. */
  execute<Row = Record<string, Value>>(
    statement: string,
    values?: readonly (Value | undefined)[],
    options?: ExecuteOptions,
  ): Promise<Result<Row>>;
  /** Runs a script as a shell would, `nodetool` and `:` commands included. It stops at the first refusal. */
  run(script: string, options?: RunOptions): Promise<Printed[]>;
}

export interface ServerOptions {
  /** By default, any free port. */
  readonly port?: number;
  /** By default, a new one. */
  readonly database?: Database;
}

/** Speaks Cassandra's native protocol on 127.0.0.1. */
export interface Server {
  readonly port: number;
  /** These two are named as `cassandra-driver` names them. */
  readonly contactPoints: string[];
  readonly localDataCenter: string;
  readonly database: Database;
  /** Ends its connections and frees the port. The database stays. */
  close(): Promise<void>;
}

/** A statement was refused. */
export class RingsideError extends Error {
  override readonly name = 'RingsideError';
  /** The class of error, such as `syntax`, `invalid` or `unavailable`; in the HBase shell, the exception's name. */
  readonly code: string;
  /** Why the storage layout, or the state of the cluster, forbids the statement. */
  readonly why: string | undefined;
  /** Where in a script, counting from 1. */
  readonly line: number | undefined;

  constructor(message: string, details: { readonly code: string; readonly why?: string; readonly line?: number }) {
    super(details.line === undefined ? message : `Line ${details.line}: ${message}`);
    this.code = details.code;
    this.why = details.why;
    this.line = details.line;
  }
}
