/** A JSON object's members go into the columns of their names. A column that it does not name is left alone. */
import { UNSET } from '../../cql/statement.ts';
import { invalid } from '../../errors.ts';
import type { Column } from '../../schema/model.ts';
import { fromJson, type NativeType, quoteName, type Value } from '../../values/index.ts';
import { type Json, JsonNumber } from '../../values/json-syntax.ts';
import { excerpt } from '../../values/quoting.ts';
import { FieldReader } from './fields.ts';
import type { CopyJob } from './job.ts';
import { type JsonRecord, jsonRecords, jsonText } from './json.ts';
import { columnFinder, type FileRow, type Source, simplified } from './source.ts';

export function jsonSource(job: CopyJob, text: string, reader: FieldReader): Source {
  const { table, options } = job;
  const skipped = new Set(options.skipColumns.map(simplified));
  const listed = (job.columns ?? table.columns).filter((column) => column !== undefined);
  const columns = listed.filter(({ name }) => !skipped.has(simplified(name)));
  const find = columnFinder(columns);
  // The separators of the options are for numbers in strings. JSON's own have one spelling.
  const numbers = new FieldReader({ ...options, decimalSeparator: '.', thousandsSeparator: '' }, reader.notices);

  function native(type: NativeType, json: Json): Value {
    return (json instanceof JsonNumber ? numbers : reader).native(type, jsonText(json));
  }

  function open(record: JsonRecord): ReturnType<FileRow['open']> {
    const given = new Map<Column, Json>();
    for (const [name, member] of record.members()) {
      const column = find(name);
      if (column && given.has(column))
        throw invalid(`Two of its members are for the column ${quoteName(column.name)}.`);
      if (column) given.set(column, member);
      else if (job.columns) reader.notices.add('Members that are not among the listed columns were left out.');
      else if (!skipped.has(simplified(name))) {
        throw invalid(`The table has no column for '${excerpt(name)}'. A column list or SKIPCOLS leaves it out.`);
      }
    }
    return (column) => {
      const member = given.get(column);
      if (member === '' && !/^(?:text|ascii)$/.test(column.type.kind)) return null;
      return member === undefined ? UNSET : fromJson(column.type, member, native);
    };
  }

  function* rows(): Generator<FileRow> {
    for (const record of jsonRecords(text, (name) => find(name) !== undefined, reader.notices)) {
      yield { place: record, open: () => open(record) };
    }
  }

  return { columns, rows: rows() };
}
