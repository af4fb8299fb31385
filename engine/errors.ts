/** The classes of refusal that Cassandra's native protocol distinguishes. */
export type ErrorCode =
  | 'syntax'
  | 'invalid'
  | 'config'
  | 'already_exists'
  | 'unauthorized'
  | 'unavailable'
  | 'read_timeout'
  | 'write_timeout'
  | 'read_failure'
  | 'write_failure'
  | 'function_failure'
  | 'truncate'
  | 'protocol'
  | 'server';

/** A stretch of a statement's text, in UTF-16 units. `end` is exclusive. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** A way out of a refusal: text that runs in place of the refused statement. It may hold several statements. */
export interface Fix {
  readonly title: string;
  readonly statement: string;
}

/** The fields that the native protocol sends with some classes of error. */
export interface ErrorFields {
  readonly consistency?: string;
  readonly required?: number;
  readonly alive?: number;
  readonly received?: number;
  readonly dataPresent?: boolean;
  readonly writeType?: 'SIMPLE' | 'BATCH' | 'UNLOGGED_BATCH' | 'COUNTER' | 'BATCH_LOG' | 'CAS';
  readonly failures?: number;
  readonly keyspace?: string;
  readonly table?: string;
  readonly function?: string;
  readonly argumentTypes?: readonly string[];
}

export interface Lesson {
  /** The words at fault. */
  readonly span?: Span;
  /** Why the storage layout, or the state of the cluster, forbids the statement. */
  readonly why?: string;
  readonly fixes?: readonly Fix[];
  readonly fields?: ErrorFields;
  /** What the real system calls this refusal, where that is not the code: in HBase, the exception's name. */
  readonly exception?: string;
}

/** The answer "no" to a user's input. Any other exception is a fault in Ringside. */
export class Refusal extends Error {
  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly lesson: Lesson = {},
  ) {
    super(message);
    this.name = 'Refusal';
  }
}

export function invalid(message: string, lesson?: Lesson): Refusal {
  return new Refusal('invalid', message, lesson);
}

/** The result of `work`, or else its refusal. */
export function attempt<Result>(work: () => Result): Result | Refusal {
  try {
    return work();
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}

/** States an invariant. Failing one is a fault in Ringside, never the user's mistake. */
export function assert(condition: unknown, invariant: string): asserts condition {
  if (!condition) throw new Error(`Broken invariant: ${invariant}`);
}

/** Whatever was thrown, as an answer for the user. Anything but a refusal is a fault, which Cassandra calls `server`. */
export function asRefusal(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  return new Refusal('server', `Ringside failed, through no fault of yours: ${String(error)}`);
}
