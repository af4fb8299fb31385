/** What the page is told of the statements that drivers send. */
import type { Consistency } from '../../cluster/request.ts';
import type { Verdict } from '../../cql/select/index.ts';
import type { ErrorCode, Fix } from '../../errors.ts';
import type { Selection } from '../../inspect/index.ts';

export type Form = 'plain' | 'prepared' | 'batch';

export interface Reach {
  readonly kind: Verdict['kind'] | 'schema' | 'other';
  readonly reason: string;
  /** Why it needs ALLOW FILTERING, if it does. */
  readonly whyFiltering?: string;
  readonly conditional?: boolean;
}

export interface Failure {
  readonly code: ErrorCode;
  readonly message: string;
  readonly why?: string;
  readonly fixes: readonly Fix[];
}

/** What a trace counted. A write returns no rows. */
export interface Work {
  readonly partitions: number;
  readonly rowsRead: number;
  readonly rowsReturned?: number;
  readonly tombstones: number;
  readonly nodes: number;
}

/** One run that was looked at closely. */
export interface Arrival {
  readonly id: number;
  readonly atMillis: number;
  /** With its values in place of its markers. */
  readonly text: string;
  /** Nothing was cut from the text, so it can be run again. */
  readonly whole: boolean;
  readonly form: Form;
  readonly keyspace: string | undefined;
  /** Absent if it was refused as it was being prepared. */
  readonly consistency: Consistency | undefined;
  readonly reach?: Reach;
  readonly work?: Work;
  readonly failure?: Failure;
  readonly warnings: readonly string[];
  /** What a healthy cluster would not have needed, in the trace's words. */
  readonly trouble: readonly string[];
  readonly selection?: Selection;
}

/** All the runs of one statement, whatever their constants. */
export interface Tally {
  readonly id: number;
  readonly text: string;
  /** Drivers send it for themselves. */
  readonly housekeeping: boolean;
  readonly runs: number;
  readonly failures: number;
  readonly latest: Arrival;
  readonly latestFailure?: Arrival;
  /** Of the traced runs, the one that touched most. */
  readonly dearest?: Arrival;
}

export interface Second {
  readonly runs: number;
  readonly failures: number;
}

export interface ActivityReport {
  /** Where drivers connect. */
  readonly address: string;
  readonly connections: number;
  /** These count the application's statements, without housekeeping. */
  readonly total: Second;
  /** The last minute, up to the second that is still running. */
  readonly seconds: readonly Second[];
  /** In order of first arrival. */
  readonly tallies: readonly Tally[];
  /** Tallies that made room for others. */
  readonly dropped: number;
  /** Newest first. */
  readonly arrivals: readonly Arrival[];
}
