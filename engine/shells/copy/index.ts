/** COPY is no CQL: the shell turns it into a SELECT, or into one INSERT for each record. */
import { resolveColumn, resolveTable } from '../../cql/names.ts';
import type { CqlSession } from '../../cql/session.ts';
import type { Cursor } from '../../cql/syntax/cursor.ts';
import { invalid } from '../../errors.ts';
import { COMMAND_HELP } from '../cqlsh/help.ts';
import { namesIn, parseCommand, takeToken } from '../cqlsh/syntax.ts';
import type { Reply, ShellHost } from '../outcome.ts';
import { exportRows } from './export.ts';
import { importRows } from './import.ts';
import type { CopyJob } from './job.ts';
import { readOptions, type Setting } from './options.ts';

export function copy(session: CqlSession, host: ShellHost, text: string, stdin: string | undefined): Reply {
  const { name, columnNames, direction, file, settings } = parseCommand(text, COMMAND_HELP.COPY[0], (cursor) => {
    const name = cursor.qualifiedName('<table>');
    const columnNames = cursor.at('(') ? cursor.parenthesized(() => cursor.name('<column>')) : undefined;
    const direction = cursor.expectOneOf(['from', 'to']);
    const file = cursor.accept(direction === 'from' ? 'stdin' : 'stdout')
      ? undefined
      : takeToken(cursor, 'string').text;
    return { name, columnNames, direction, file, settings: cursor.accept('with') ? cursor.list(setting, 'and') : [] };
  });
  const names = namesIn(session, text);
  const table = resolveTable(name, names);
  const columns = columnNames?.map((column) => resolveColumn(table, column, names));
  const repeated = columnNames?.find((_, i) => columns?.indexOf(columns[i]) !== i);
  if (repeated && direction === 'from') throw invalid(`${repeated.text} is listed twice.`, { span: repeated.span });
  const notices: string[] = [];
  const options = readOptions(text, direction, settings, notices);
  const withOption = (option: string): string =>
    `${text.replace(/\s*;$/, '')} ${settings.length > 0 ? 'AND' : 'WITH'} ${option};`;
  const job: CopyJob = { session, host, table, columns, file, options, withOption };
  const reply = direction === 'from' ? importRows(job, stdin ?? '') : exportRows(job);
  return { ...reply, notices: [...notices, ...reply.notices] };
}

function setting(cursor: Cursor): Setting {
  const name = takeToken(cursor, 'word');
  cursor.expect('=');
  return { name, value: takeToken(cursor, 'string', 'word', 'integer', 'float') };
}
