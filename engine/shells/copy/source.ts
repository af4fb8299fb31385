/** What an import needs of a file, whatever its format. */
import type { BoundValue } from '../../cql/statement.ts';
import type { Column } from '../../schema/model.ts';

export const MAX_ROW_CHARACTERS = 2 ** 23;
export const MAX_FIELDS = 2000;

/** Where a row lies in its file. */
export interface Place {
  /** The line it starts on, counting from 1. */
  readonly line: number;
  /** The offset just after it. */
  readonly end: number;
  /** As it stands in the file. */
  readonly text: string;
}

export interface FileRow {
  readonly place: Place;
  /** Gives the function that reads the row's value for a column. Both refuse what they cannot read. */
  open(): (column: Column) => BoundValue;
}

export interface Source {
  /** The columns that the file fills. */
  readonly columns: readonly Column[];
  readonly rows: Iterable<FileRow>;
}

/** A name in a file, as it is compared with a column's: `Unit Price`, `unitPrice` and `unit_price` are one. */
export function simplified(name: string): string {
  return (
    name
      .normalize('NFKD')
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]/gu, '') || name
  );
}

/** Makes the function that finds the column for a name in a file. An exact match comes first. */
export function columnFinder<C extends { readonly name: string }>(
  columns: readonly C[],
): (name: string) => C | undefined {
  const exact = new Map(columns.map((column) => [column.name, column]));
  const loose = new Map<string, C | undefined>();
  for (const column of columns) {
    const name = simplified(column.name);
    loose.set(name, loose.has(name) ? undefined : column);
  }
  return (name) => exact.get(name) ?? loose.get(simplified(name));
}
