import type { Trace } from '../cluster/trace.ts';
import type { Result } from '../cql/statement.ts';
import type { ErrorCode, ErrorFields, Fix, Refusal, Span } from '../errors.ts';
import type { HBaseStep } from '../hbase/trace.ts';

/** One statement or command of a script. `text` is exactly `script.slice(start, end)`, its semicolon included. */
export interface ScriptStatement extends Span {
  readonly text: string;
  /** Where it starts in the script, counting from 1. */
  readonly line: number;
  readonly column: number;
  /** False if the script ends before the statement does. A prompt then asks for another line. */
  readonly complete: boolean;
  /** What runs: `text` with the marks of pasting mended, each character in its place, and without `stdin`. */
  readonly source: string;
  /** What was mended, or left out since the statement before. */
  readonly notices: readonly string[];
  /** The lines of data that follow COPY … FROM STDIN. */
  readonly stdin?: string;
}

/** A refusal as plain data. Its positions point into the script as the user wrote it. */
export interface OutcomeError {
  readonly code: ErrorCode;
  readonly message: string;
  /** The words at fault, or else the whole statement. */
  readonly span: Span;
  readonly line: number;
  readonly column: number;
  readonly why?: string;
  /** Each takes the place of the whole statement. */
  readonly fixes: readonly Fix[];
  readonly fields?: ErrorFields;
  readonly exception?: string;
}

/** What came of one statement. `result` and `trace` hold types, which have functions, so they cannot be cloned. */
export interface Outcome {
  readonly statement: string;
  /** The data that the real shell prints, in its layout. */
  readonly output: string;
  /** Confirmations, Cassandra's warnings and Ringside's own hints. */
  readonly notices: readonly string[];
  readonly error: OutcomeError | null;
  /** The answer to a CQL statement. The shell's own commands have none. */
  readonly result?: Result;
  /** Present if the caller asked for it or TRACING is on, also when the statement was refused. */
  readonly trace?: Trace;
  /** CLEAR and EXIT ask this of whatever shows the shell. */
  readonly action?: 'clear' | 'exit';
  /** These two are for the page, from a shell that has no `result` or `trace` to tell them by. */
  readonly summary?: string;
  readonly touched?: Touched;
  /** The HBase shell's `trace`. */
  readonly steps?: readonly HBaseStep[];
  /** Only with `inTurns`: the command has more to do, and this outcome says how things stand if it is left there. */
  readonly rest?: Rest<Outcome>;
}

/** What is left of a long command. */
export interface Rest<Next> {
  /** In rows. */
  readonly done: number;
  /** 0 if it is not known. */
  readonly total: number;
  /** Does a little more. */
  run(): Next;
}

/** What the explorer should turn to after a statement. */
export interface Touched {
  readonly keyspace?: string;
  readonly table?: string;
  readonly hbase?: HBasePlace;
}

/** An HBase table, and perhaps a row or a cell of it. Each name is bytes, one to a character. */
export interface HBasePlace {
  readonly table: string;
  readonly row?: string;
  readonly family?: string;
  readonly qualifier?: string;
}

/** What a command prints. A command that refuses throws a `Refusal`, whose span indexes the text it was given. */
export interface CommandOutput {
  readonly output: string;
  readonly notices: readonly string[];
  readonly rest?: Rest<CommandOutput>;
}

/** An outcome before it is placed in its script. With `refusal`, a command did part of its work and refused the rest. */
export interface Reply extends CommandOutput, Pick<Outcome, 'result' | 'action' | 'summary' | 'touched' | 'steps'> {
  readonly refusal?: Refusal;
}

/** The files of SOURCE and COPY: the disk for the command line, uploads and downloads for the page. */
export interface ShellHost {
  /** Throws a `Refusal` that says why, if there is no such file or it cannot be read. */
  readFile(name: string): Uint8Array;
  writeFile(name: string, text: string): void;
}

export interface RunOptions {
  /** Records a trace, whatever TRACING says. */
  readonly trace?: boolean;
  /** Fetches one page of this many rows, and leaves the way on in `result.pagingState`. By default, every row. */
  readonly pageSize?: number;
  readonly pagingState?: Uint8Array;
  /** False leaves a result's table out of `output`, for a caller that draws the rows itself. */
  readonly print?: boolean;
  /** Lets a long command return before it has finished, with the way on in `rest`. */
  readonly inTurns?: boolean;
  /** Refuses the curly quotes that the real HBase shell would, rather than mending them. */
  readonly strict?: boolean;
}
