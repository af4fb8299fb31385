import type { RowsResult } from '../cql/statement.ts';
import { parse } from '../cql/syntax/parser.ts';
import { selectionOf } from '../inspect/index.ts';
import { valueLabel } from '../inspect/labels.ts';
import { type Partitioner, partitionKeyBytes } from '../ring/partitioner.ts';
import { columnNamed } from '../schema/lookup.ts';
import type { Column, Table } from '../schema/model.ts';
import { isNumberKind } from '../values/number-kinds.ts';
import type { Value } from '../values/type.ts';
import type { Origin, ResultRows } from './copy.ts';
import type { CopyFormat, GridColumn, GridRow, GridShape } from './protocol.ts';

export const MAX_COPIED_ROWS = 100_000;

const MEASURED_ROWS = 200;

/** An alias may borrow any column's name, so it is the query that says what each column of a result is. */
export function sourcesOf(source: string, result: RowsResult, table: Table | undefined): (Column | undefined)[] {
  const statement = table && parse(source);
  return result.columns.map(({ name }, at) => {
    if (!table || (statement?.kind === 'select' && statement.json)) return undefined;
    const selector = statement?.kind === 'select' ? statement.selection.items[at]?.selector : undefined;
    if (selector && selector.kind !== 'column') return undefined;
    return columnNamed(table, selector?.name.text ?? name);
  });
}

/** The rows of one result, as many pages of them as have been fetched. The page asks for the few that it draws. */
export class Grid implements ResultRows {
  readonly columns: RowsResult['columns'];
  readonly sources: readonly (Column | undefined)[];
  readonly rows: (readonly Value[])[] = [];
  readonly origins: (Origin | undefined)[] = [];
  pagingState: Uint8Array | undefined;
  private readonly bands: number[] = [];
  private readonly firstPageRows: number;
  private readonly headings: readonly GridColumn[];
  private pages = 0;
  private partitions = 0;

  constructor(
    source: string,
    first: RowsResult,
    readonly table: Table | undefined,
    private readonly partitioner: Partitioner,
  ) {
    this.columns = first.columns;
    this.sources = sourcesOf(source, first, table);
    this.firstPageRows = first.rows.length;
    this.append(first);
    this.headings = this.columns.map((_, at) => this.heading(at));
  }

  append({ rows, origins, pagingState }: RowsResult): void {
    rows.forEach((row, at) => {
      const origin = origins?.[at];
      if (origin && !this.samePartition(origin, this.origins.at(-1))) this.partitions++;
      this.rows.push(row);
      this.origins.push(origin);
      this.bands.push(this.partitions - 1);
    });
    this.pagingState = pagingState;
    this.pages++;
  }

  get shape(): GridShape {
    const { headings: columns, partitions, pages, firstPageRows } = this;
    const more = this.pagingState !== undefined;
    return { columns, rows: this.rows.length, partitions, pages, firstPageRows, more, formats: copyFormats(this) };
  }

  window(start: number, end: number): GridRow[] {
    return this.rows.slice(start, end).map((row, offset) => {
      const at = start + offset;
      const { table, bands } = this;
      const origin = this.origins[at];
      const cells = row.map((value, column) => this.display(value, column));
      if (!table || !origin) return { cells, band: 0 };
      const token =
        bands[at] === bands[at - 1] ? undefined : this.partitioner.token(partitionKeyBytes(table, origin.key));
      const selection = selectionOf(table, origin.key, origin.clustering);
      return { cells, band: bands[at], token: token?.toString(), selection };
    });
  }

  private display(value: Value, column: number): string | null {
    return value === null ? null : valueLabel(this.columns[column].type, value);
  }

  private heading(at: number): GridColumn {
    const { name, type } = this.columns[at];
    const lengths = this.rows.slice(0, MEASURED_ROWS).map((row) => (this.display(row[at], at) ?? 'null').length);
    const column = this.sources[at];
    const source = column && { name: column.name, kind: column.kind, descending: column.descending };
    return {
      name,
      type: type.name,
      numeric: isNumberKind(type.kind),
      characters: Math.max(0, ...lengths),
      source,
    };
  }

  private samePartition({ key }: Origin, other: Origin | undefined): boolean {
    if (!other || !this.table) return false;
    return (
      key === other.key || this.table.partitionKey.every(({ type }, at) => type.compare(key[at], other.key[at]) === 0)
    );
  }
}

/** Rows can be written as CQL if each is a row of a table that takes writes, and every column is the table's own. */
export function copyFormats({ table, sources, origins }: ResultRows): CopyFormat[] {
  const writable = table && !table.view && origins[0] && !sources.includes(undefined);
  return writable ? ['CSV', 'JSON', 'CQL'] : ['CSV', 'JSON'];
}
