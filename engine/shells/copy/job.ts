import type { CqlSession } from '../../cql/session.ts';
import type { Column, Table } from '../../schema/model.ts';
import { quoteName } from '../../values/index.ts';
import type { ShellHost } from '../outcome.ts';
import type { CopyOptions } from './options.ts';

/** A COPY command, with its names looked up. */
export interface CopyJob {
  readonly session: CqlSession;
  readonly host: ShellHost;
  readonly table: Table;
  /** Undefined if the command lists none. */
  readonly columns: readonly Column[] | undefined;
  /** Undefined for STDIN and STDOUT. */
  readonly file: string | undefined;
  readonly options: CopyOptions;
  /** The command with one more option, to offer as a fix. */
  withOption(option: string): string;
}

export function columnList(columns: readonly Column[]): string {
  return columns.map(({ name }) => quoteName(name)).join(', ');
}
