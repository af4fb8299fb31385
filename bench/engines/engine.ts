import type { Field } from '../datasets.ts';

export type Rows = readonly (readonly unknown[])[];

/** A database under test, by its fastest fair path. Every call hands back all the values that it read. */
export interface Engine {
  readonly language: 'cql' | 'sql';
  /** The share of each workload's operations that it runs. A slow engine runs fewer, and is judged by its rate. */
  readonly effort: number;
  run(text: string): Rows | Promise<Rows>;
  prepare(text: string): (values: readonly Field[]) => Rows | Promise<Rows>;
  /** Fetches any code that it starts without. */
  loadRest?(): Promise<void>;
  /** Resolves once all that was written would survive a crash. */
  save(): Promise<void>;
  /** The bytes that the table `t` takes, if the engine can tell. */
  bytes(): Promise<number | undefined>;
}

/** Opens an engine in memory or, given a name, in the browser's storage. */
export type Open = (storageName?: string) => Promise<Engine>;

export const SQLITE_BYTES =
  'SELECT (page_count - freelist_count) * page_size FROM pragma_page_count, pragma_freelist_count, pragma_page_size';
