import { qualifiedName } from '../cql/names.ts';
import type { RowsResult } from '../cql/statement.ts';
import { invalid } from '../errors.ts';
import { isCounterTable, isKeyColumn } from '../schema/lookup.ts';
import type { Column, Table } from '../schema/model.ts';
import { jsonArray, spreadsheet } from '../shells/copy/exact.ts';
import { quoteName, type Value } from '../values/index.ts';
import { copyFormats, MAX_COPIED_ROWS } from './grid.ts';
import type { CopyFormat } from './protocol.ts';

export type Origin = NonNullable<RowsResult['origins']>[number];

/** A result, with what is known of where it came from. */
export interface ResultRows extends Pick<RowsResult, 'columns' | 'rows' | 'pagingState'> {
  readonly table: Table | undefined;
  /** For each column, the table's column that it shows unchanged. */
  readonly sources: readonly (Column | undefined)[];
  readonly origins: readonly (Origin | undefined)[];
}

export interface Copied {
  readonly text: string;
  readonly rows: number;
  readonly complete: boolean;
}

function asCsv({ columns, rows }: ResultRows): string {
  const { header, line } = spreadsheet(columns);
  return [header, ...rows.map(line)].join('\n');
}

function asJson({ columns, rows }: ResultRows): string {
  const { file, line } = jsonArray(columns);
  return file(rows.map(line)).trimEnd();
}

/** Each statement carries the row's whole key, selected or not. Nulls are left out, since they would write tombstones. */
function asCql(result: ResultRows): string {
  const { table, sources, origins, rows } = result;
  if (!table || !copyFormats(result).includes('CQL')) throw invalid('These rows are not rows of one table.');
  const name = qualifiedName(table.keyspace, table.name);
  const pair = (column: Column, value: Value): [string, string] => [quoteName(column.name), column.type.literal(value)];
  const statements = rows.flatMap((row, at) => {
    const { key = [], clustering = [] } = origins[at] ?? {};
    const keyColumns = [...table.partitionKey, ...table.clustering];
    const keys = [...key, ...clustering].map((value, place) => pair(keyColumns[place], value));
    const cells = new Map(
      sources.flatMap((column, place) =>
        !column || isKeyColumn(column) || row[place] === null ? [] : [pair(column, row[place])],
      ),
    );
    if (cells.size === 0 && (isCounterTable(table) || keys.length < keyColumns.length)) return [];
    if (isCounterTable(table)) {
      const additions = [...cells].map(([column, amount]) => `${column} = ${column} + ${amount}`);
      return `UPDATE ${name} SET ${additions.join(', ')} WHERE ${keys.map((entry) => entry.join(' = ')).join(' AND ')};`;
    }
    const all = [...keys, ...cells];
    return `INSERT INTO ${name} (${all.map(([column]) => column).join(', ')}) VALUES (${all.map(([, value]) => value).join(', ')});`;
  });
  return statements.join('\n');
}

export function copyRows(result: ResultRows, format: CopyFormat): Copied {
  const rows = result.rows.slice(0, MAX_COPIED_ROWS);
  const text = { CSV: asCsv, JSON: asJson, CQL: asCql }[format]({ ...result, rows });
  return { text, rows: rows.length, complete: rows.length === result.rows.length && !result.pagingState };
}
