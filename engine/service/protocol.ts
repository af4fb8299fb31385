/** What passes between a page and the engine. All of it is plain data, so any transport can carry it. */
import type { Consistency, SerialConsistency } from '../cluster/request.ts';
import type { Span } from '../errors.ts';
import type { inspectors, RunTrace, Selection } from '../inspect/index.ts';
import type { advisors } from '../model/index.ts';
import type { Column } from '../schema/model.ts';
import type { LanguageName, OutcomeError } from '../shells/index.ts';
import type { catalog } from './catalog.ts';

export type { OutcomeError };

export interface Problem {
  readonly message: string;
}

/** Calls never throw across a transport, which would strip an error of its fields. */
export type Reply<Data> =
  { readonly data: Data; readonly error?: never } | { readonly data?: never; readonly error: Problem };

/** Methods as they look from the far side of a transport. */
export type Replying<Methods extends Record<keyof Methods, (...args: never) => unknown>> = {
  readonly [Name in keyof Methods]: (
    ...args: Parameters<Methods[Name]>
  ) => Promise<Reply<Awaited<ReturnType<Methods[Name]>>>>;
};

/** What belongs to one client. It keeps a copy, to carry on after a reload or when another tab takes over the data. */
export interface SessionSettings {
  readonly keyspace: string | undefined;
  readonly consistency: Consistency;
  readonly serialConsistency: SerialConsistency;
  readonly coordinator: string | undefined;
  readonly tracing: boolean | undefined;
}

export type Storage =
  | { readonly state: 'saved' | 'saving' }
  /** After `failed` the next commit tries again. With `unavailable` the database lives in memory only. */
  | { readonly state: 'failed' | 'unavailable'; readonly reason: string };

export interface Status extends SessionSettings {
  /** Differs whenever the database may have changed. */
  readonly version: string;
  readonly storage: Storage;
  /** The statements that undo and redo would act on. */
  readonly undo: string | undefined;
  readonly redo: string | undefined;
}

export interface ScriptRequest {
  readonly script: string;
  /** CQL unless it is given. */
  readonly language?: LanguageName;
  /** It belongs to the sample that a first visit opens, which alone runs without waiting for `rest.ts`. */
  readonly starter?: boolean;
}

export interface RunRequest extends ScriptRequest {
  /** Runs only this stretch of the script, or, if it is empty, the statement at that place. */
  readonly selection?: Span;
  /** Makes the whole run one step to undo, of this name. */
  readonly stepLabel?: string;
  /** An earlier run whose results are still on show. All others are forgotten. */
  readonly keep?: string;
}

export interface RunStarted {
  readonly run: string;
  readonly total: number;
  /** From the first statement to the last. */
  readonly span: Span;
}

/** One line in the list of a script's statements. */
export interface Brief {
  readonly line: number;
  readonly label: string;
  readonly summary: string;
  /** The words at fault, if the statement was refused. */
  readonly refused?: Span;
  readonly reason?: string;
  /** What was mended in its text, which the real shell would not have taken. */
  readonly mended: readonly string[];
  readonly hasNotices: boolean;
  readonly touched?: Selection;
  /** Present while a long command has more to do. A later brief then takes this one's place. */
  readonly rowsSoFar?: { readonly done: number; readonly total: number };
}

export interface SavedFile {
  readonly name: string;
  readonly text: string;
}

/** The statements that one turn ran. Whatever they changed has been committed, unless the status says otherwise. */
export interface RunProgress {
  readonly briefs: readonly Brief[];
  /** What COPY TO wrote. */
  readonly files: readonly SavedFile[];
}

export interface OutcomeRef {
  readonly run: string;
  readonly index: number;
}

export interface GridColumn {
  readonly name: string;
  readonly type: string;
  readonly numeric: boolean;
  /** The length of its longest value among the first rows. */
  readonly characters: number;
  /** The table's column that it shows, if it is no more than that. */
  readonly source?: Pick<Column, 'name' | 'kind' | 'descending'>;
}

export type CopyFormat = 'CSV' | 'JSON' | 'CQL';

/** A result's rows stay in the engine. This is their shape. */
export interface GridShape {
  readonly columns: readonly GridColumn[];
  readonly rows: number;
  readonly partitions: number;
  readonly pages: number;
  readonly firstPageRows: number;
  /** Another page can be fetched. */
  readonly more: boolean;
  readonly formats: readonly CopyFormat[];
}

export interface GridRow {
  readonly cells: readonly (string | null)[];
  /** Counts partitions from 0, down the result. */
  readonly band: number;
  /** On the first row of each partition. */
  readonly token?: string;
  readonly selection?: Selection;
}

export interface GridWindow {
  readonly rows: readonly GridRow[];
  readonly grid: GridShape;
  readonly summary: string;
}

/** What came of one statement. */
export interface Outcome extends OutcomeRef {
  readonly statement: string;
  /** Where the statement lay in the script, which is also what the error's span indexes. */
  readonly span: Span;
  readonly summary: string;
  readonly output: string;
  readonly notices: readonly string[];
  readonly error: OutcomeError | null;
  readonly millis: number;
  readonly grid?: GridShape;
  readonly trace?: RunTrace;
  readonly touched?: Selection;
  readonly action?: 'clear' | 'exit';
}

export interface Finding extends Pick<OutcomeError, 'message' | 'span' | 'why' | 'fixes'> {
  readonly statement: Span;
  /** The statement has no closing semicolon yet. */
  readonly unfinished: boolean;
}

export interface ScriptReview {
  readonly statements: readonly Span[];
  readonly findings: readonly Finding[];
}

type Inspectors = typeof inspectors & { readonly catalog: typeof catalog };
export type InspectName = keyof Inspectors;
export type InspectArgs<Name extends InspectName> =
  Parameters<Inspectors[Name]> extends [unknown, infer Args] ? Args : Record<string, never>;
export type InspectResult<Name extends InspectName> = ReturnType<Inspectors[Name]>;

export type AdviceName = keyof typeof advisors;
export type AdviceArgs<Name extends AdviceName> = Parameters<(typeof advisors)[Name]>[1];
export type Advice<Name extends AdviceName> = Awaited<ReturnType<(typeof advisors)[Name]>>;
