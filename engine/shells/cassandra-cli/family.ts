/**
 * A column family is a table. Its row is a partition, and its comparator is the clustering order:
 *
 * | Family | Table | One CQL row is |
 * |---|---|---|
 * | standard | `key, column1, value` | a column |
 * | super | `key, column1, column2, value` | a subcolumn |
 * | standard, with column_metadata | `key`, then the declared columns | a row |
 * | super, with column_metadata | `key, column1`, then the declared subcolumns | a super column |
 *
 * A composite takes one key or clustering column for each of its parts. Beside declared columns, the undeclared ones are
 * the elements of a map that CQL does not see.
 */
import { type ColumnDraft, layOut, type TableColumns } from '../../schema/build.ts';
import { columnNamed } from '../../schema/lookup.ts';
import type { Column, Table, ThriftDefinition } from '../../schema/model.ts';
import type { RowView, StoredRowView } from '../../storage/read/reader.ts';
import {
  type Cell,
  type ColumnData,
  type ComplexCell,
  EMPTY_HEADER,
  type PartitionUpdate,
  type Row,
  type Slice,
  type Stamp,
  sliceOf,
  WHOLE_PARTITION,
} from '../../storage/rows/row.ts';
import { mapKey, mapOf, type Value } from '../../values/index.ts';
import { type Marshal, marshalNamed } from './marshal.ts';

/** What Thrift calls a column: a name, a value and a timestamp. */
export interface ThriftColumn {
  readonly name: Value;
  readonly cell: Cell;
  /** The type that the value is held as. */
  readonly validator: Marshal;
}

/** The types of a family, as its nodes know them or as a client assumes. */
export interface Types {
  readonly keys: Marshal;
  /** Of the super columns' names, if it has any. */
  readonly supers: Marshal | undefined;
  /** Of the names of its columns, or of its subcolumns. */
  readonly names: Marshal;
  /** Of every value that is not declared. */
  readonly values: Marshal;
}

/** A table as Thrift reads it. */
export interface Readable extends Types {
  readonly table: Table;
  /** A Map key for a column's name. */
  readonly identify: (name: Value) => unknown;
  declaredType(name: Value): Marshal | undefined;
  /** The stored rows that hold a super column, a column or both. */
  sliceOf(superName: Value | undefined, name: Value | undefined): Slice;
  /** Adds a stored row's live columns in order: all of them, or the one with this name. */
  collect(row: StoredRowView, into: ThriftColumn[], name: Value | undefined): void;
  /** The same for the columns that lie before a partition's rows. */
  collectStatics?(partition: RowView, into: ThriftColumn[], name: Value | undefined): void;
}

const NONE: readonly never[] = [];

/** A key or a name, as the values of the columns that hold it. Null stands for the parts that a composite leaves out. */
export function spread({ parts }: Marshal, value: Value): Value[] {
  return parts ? parts.map((_, i) => (value as Value[])[i] ?? null) : [value];
}

/** The reverse, from these columns of a row. */
export function gather({ parts }: Marshal, columns: readonly Column[], row: Pick<RowView, 'value'>, from = 0): Value {
  if (!parts) return row.value(columns[from]);
  return parts.map((_, i) => row.value(columns[from + i])).filter((part) => part !== null);
}

export function widthOf(marshal: Marshal | undefined): number {
  return marshal ? (marshal.parts?.length ?? 1) : 0;
}

export function typesOf({ keyValidator, comparator, subcomparator, defaultValidator }: ThriftDefinition): Types {
  return {
    keys: marshalNamed(keyValidator),
    supers: subcomparator === undefined ? undefined : marshalNamed(comparator, true),
    names: marshalNamed(subcomparator ?? comparator, true),
    values: marshalNamed(defaultValidator),
  };
}

/** The columns of the table that holds a family. A map cannot hold counters, so those always get a row each. */
export function layOutFamily(definition: ThriftDefinition): TableColumns & Pick<ThriftDefinition, 'undeclared'> {
  const { keys, supers, names, values } = typesOf(definition);
  const declared = values.type.kind === 'counter' ? NONE : definition.declared;
  const spare = (name: string): string => (declared.some(({ column }) => column === name) ? spare(`${name}_`) : name);
  const draftsOf = (marshal: Marshal | undefined): Omit<ColumnDraft, 'name'>[] =>
    marshal?.parts?.map(({ type, reversed }) => ({ type, descending: reversed !== marshal.reversed })) ??
    (marshal ? [{ type: marshal.type, descending: marshal.reversed }] : []);
  const key = draftsOf(keys).map(({ type }, i) => ({ type, name: spare(i === 0 ? 'key' : `key${i + 1}`) }));
  const clustering = [...draftsOf(supers), ...(declared.length > 0 ? [] : draftsOf(names))].map((draft, i) => ({
    ...draft,
    name: spare(`column${i + 1}`),
  }));
  const cells = declared.map(({ column, validator }) => ({ name: column, type: marshalNamed(validator).type }));
  const namesOf = (drafts: readonly ColumnDraft[]): string[] => drafts.map(({ name }) => name);
  const drafts = [...key, ...clustering, ...(cells.length > 0 ? cells : [{ name: 'value', type: values.type }])];
  const type = mapOf(names.type, values.type, false);
  const undeclared: Column = {
    name: spare('(undeclared)'),
    type,
    kind: 'regular',
    slot: cells.length,
    descending: false,
  };
  return {
    ...layOut(drafts, namesOf(key), namesOf(clustering)),
    undeclared: cells.length > 0 ? undeclared : undefined,
  };
}

interface Declared {
  readonly name: Value;
  readonly validator: Marshal;
  /** Absent in a family of counters. */
  readonly column: Column | undefined;
}

/** Translates between a family's columns and its table's rows. */
export class Family implements Readable {
  readonly keys: Marshal;
  readonly supers: Marshal | undefined;
  readonly names: Marshal;
  readonly values: Marshal;
  readonly identify: (name: Value) => unknown;
  /** In the order of the comparator. */
  readonly declared: readonly Declared[];
  private readonly byName: ReadonlyMap<unknown, Declared>;
  private readonly undeclared: Column | undefined;
  private readonly value: Column;

  constructor(
    readonly table: Table,
    readonly definition: ThriftDefinition,
  ) {
    ({ keys: this.keys, supers: this.supers, names: this.names, values: this.values } = typesOf(definition));
    this.identify = mapKey(this.names.type);
    this.undeclared = definition.undeclared;
    this.value = table.columns[table.columns.length - 1];
    this.declared = definition.declared
      .map(
        ({ bytes, column, validator }): Declared => ({
          name: this.names.decode(bytes),
          validator: marshalNamed(validator),
          column: this.undeclared && columnNamed(table, column),
        }),
      )
      .sort((a, b) => this.names.compare(a.name, b.name));
    this.byName = new Map(this.declared.map((each) => [this.identify(each.name), each]));
  }

  declaredAs(name: Value): Declared | undefined {
    return this.declared.length > 0 ? this.byName.get(this.identify(name)) : undefined;
  }

  declaredType(name: Value): Marshal | undefined {
    return this.declaredAs(name)?.validator;
  }

  sliceOf(superName: Value | undefined, name: Value | undefined): Slice {
    const prefix = this.clusteringOf(superName, name);
    return prefix.length === 0 ? WHOLE_PARTITION : sliceOf(prefix);
  }

  collect(row: StoredRowView, into: ThriftColumn[], wanted: Value | undefined): void {
    const { names, values, undeclared } = this;
    if (!undeclared) {
      const cell = row.cell(this.value) as Cell | undefined;
      if (cell)
        into.push({ name: gather(names, this.table.clustering, row, widthOf(this.supers)), cell, validator: values });
      return;
    }
    const one = wanted === undefined ? undefined : this.declaredAs(wanted);
    const found: ThriftColumn[] = [];
    for (const { name, validator, column } of one ? [one] : wanted === undefined ? this.declared : NONE) {
      const cell = row.cell(column as Column) as Cell | undefined;
      if (cell) found.push({ name, cell, validator });
    }
    const others = one ? undefined : (row.cell(undeclared) as ComplexCell | undefined);
    for (const cell of others?.elements ?? NONE) {
      if (wanted === undefined || names.compare(cell.path, wanted) === 0)
        found.push({ name: cell.path, cell, validator: values });
    }
    if (others) found.sort((a, b) => names.compare(a.name, b.name));
    for (const column of found) into.push(column);
  }

  /** The stored row that writes one column. A cell without a value deletes it. */
  rowOf(superName: Value | undefined, name: Value, cell: Cell): Row {
    const { undeclared } = this;
    let cells: (ColumnData | undefined)[] = [cell];
    if (undeclared) {
      const column = this.declaredAs(name)?.column;
      cells = new Array(undeclared.slot + 1);
      if (column) cells[column.slot] = cell;
      else
        cells[undeclared.slot] = {
          deletion: undefined,
          elements: [{ stamp: cell.stamp, value: cell.value, path: name }],
        };
    }
    return { clustering: this.clusteringOf(superName, name), marker: undefined, deletion: undefined, cells };
  }

  /** One tombstone over a whole super column, however many subcolumns it has. */
  superDeletion(superName: Value, deletion: Stamp): Omit<PartitionUpdate, 'key'> {
    const clustering = this.clusteringOf(superName, undefined);
    if (this.undeclared)
      return { header: EMPTY_HEADER, rows: [{ clustering, marker: undefined, deletion, cells: NONE }] };
    return { header: { ...EMPTY_HEADER, ranges: [{ ...sliceOf(clustering), deletion }] }, rows: NONE };
  }

  private clusteringOf(superName: Value | undefined, name: Value | undefined): readonly Value[] {
    const own = name === undefined || this.undeclared ? NONE : spread(this.names, name);
    return this.supers && superName !== undefined ? [...spread(this.supers, superName), ...own] : own;
  }
}
