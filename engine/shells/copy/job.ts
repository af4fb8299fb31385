import type { CqlSession } from '../../cql/session.ts';
import { invalid } from '../../errors.ts';
import type { Column, Table } from '../../schema/model.ts';
import { quoteName } from '../../values/index.ts';
import type { ShellHost } from '../outcome.ts';
import type { CopyOptions, Direction } from './options.ts';

/** A COPY command, with its names looked up. */
export interface CopyJob {
  readonly session: CqlSession;
  readonly host: ShellHost;
  readonly direction: Direction;
  readonly table: Table;
  /** Undefined if the command lists none. A name in SKIPCOLS stands for a field that goes into no column. */
  readonly columns: readonly (Column | undefined)[] | undefined;
  /** Undefined for STDIN and STDOUT. */
  readonly file: string | undefined;
  readonly options: CopyOptions;
  /** Remarks on the command itself. */
  readonly notices: readonly string[];
  /** The command with one more option, to offer as a fix. */
  withOption(option: string): string;
}

/** Between two turns of a long copy, another tab may have altered the table. */
export function assureUnchanged({ session, table }: CopyJob): void {
  if (session.cluster.schema.keyspaces.get(table.keyspace)?.tables.get(table.name) === table) return;
  throw invalid(`The table ${quoteName(table.name)} was changed meanwhile, so the copy stopped.`);
}

export function columnList(columns: readonly (Column | undefined)[]): string {
  return columns.map((column) => (column ? quoteName(column.name) : 'a skipped field')).join(', ');
}
