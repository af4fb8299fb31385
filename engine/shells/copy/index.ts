/** COPY is no CQL: the shell turns it into a SELECT, or into one INSERT for each record. */
import { resolveColumn, resolveTable } from '../../cql/names.ts';
import type { CqlSession } from '../../cql/session.ts';
import type { Cursor } from '../../cql/syntax/cursor.ts';
import { invalid } from '../../errors.ts';
import { COMMAND_HELP } from '../cqlsh/help.ts';
import { namesIn, parseCommand, takeToken } from '../cqlsh/syntax.ts';
import type { Reply, ShellHost } from '../outcome.ts';
import { exportRows } from './export.ts';
import { Importer } from './import.ts';
import type { CopyJob } from './job.ts';
import { type CopyOptions, readOptions, type Setting } from './options.ts';

export function copy(session: CqlSession, host: ShellHost, text: string, stdin: string | undefined): Reply {
  const job = copyJob(session, host, text);
  return job.direction === 'from' ? new Importer(job, stdin ?? '').run() : exportRows(job);
}

/** The options of a WITH clause, as COPY FROM takes them. */
export function importOptions(clause: string): CopyOptions {
  return readOptions(clause, 'from', parseCommand(clause, COMMAND_HELP.COPY[0], settingList), []);
}

export function copyJob(session: CqlSession, host: ShellHost, text: string): CopyJob {
  const { name, columnNames, direction, file, settings } = parseCommand(text, COMMAND_HELP.COPY[0], (cursor) => {
    const name = cursor.qualifiedName('<table>');
    const columnNames = cursor.at('(') ? cursor.parenthesized(() => cursor.name('<column>')) : undefined;
    const direction = cursor.expectOneOf(['from', 'to']);
    const file = cursor.accept(direction === 'from' ? 'stdin' : 'stdout')
      ? undefined
      : takeToken(cursor, 'string').text;
    return { name, columnNames, direction, file, settings: cursor.accept('with') ? settingList(cursor) : [] };
  });
  const names = namesIn(session, text);
  const table = resolveTable(name, names);
  const notices: string[] = [];
  const options = readOptions(text, direction, settings, notices);
  const columns = columnNames?.map((column) =>
    options.skipColumns.includes(column.text) ? undefined : resolveColumn(table, column, names),
  );
  const repeated = columnNames?.find((_, i) => columns?.[i] && columns.indexOf(columns[i]) !== i);
  if (repeated && direction === 'from') throw invalid(`${repeated.text} is listed twice.`, { span: repeated.span });
  const withOption = (option: string): string =>
    `${text.replace(/;$/, '').trimEnd()} ${settings.length > 0 ? 'AND' : 'WITH'} ${option};`;
  const meant = /\.json$/i.test(file ?? '') ? 'json' : /\.(?:jsonl|ndjson)$/i.test(file ?? '') ? 'jsonl' : undefined;
  if (meant && !settings.some((each) => each.name.text === 'format')) {
    const option = `FORMAT = '${meant}'`;
    throw invalid(`COPY in cqlsh knows only CSV. For JSON, Ringside has the option ${option}.`, {
      fixes: [{ title: `Add ${option}`, statement: withOption(option) }],
    });
  }
  return { session, host, direction, table, columns, file, options, notices, withOption };
}

function settingList(cursor: Cursor): Setting[] {
  return cursor.list(() => {
    const name = takeToken(cursor, 'word');
    cursor.expect('=');
    return { name, value: takeToken(cursor, 'string', 'word', 'integer', 'float') };
  }, 'and');
}
