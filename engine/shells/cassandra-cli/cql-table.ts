/**
 * A table made in CQL, as Thrift sees it. All of a partition is one wide row. Each CQL row is a marker and then a column
 * for each value, under a composite name that starts with the clustering key. COMPACT STORAGE leaves out what it can.
 */
import { isKeyColumn } from '../../schema/lookup.ts';
import type { Column, Table } from '../../schema/model.ts';
import type { RowView, StoredRowView } from '../../storage/read/reader.ts';
import { type Cell, isComplex, type Slice, WHOLE_PARTITION } from '../../storage/rows/row.ts';
import { NO_BYTES } from '../../values/bytes.ts';
import { type CqlType, compareText, EMPTY, elementType, pathType, toHex, type Value } from '../../values/index.ts';
import { gather, type Readable, type ThriftColumn } from './family.ts';
import { BYTES, compositeOf, type Marshal, marshalFor, UTF8 } from './marshal.ts';

function marshalsOf(columns: readonly Column[]): Marshal[] {
  return columns.map(({ type, descending }) => marshalFor(type, descending));
}

function together(parts: readonly Marshal[]): Marshal {
  return parts.length === 1 ? parts[0] : compositeOf(parts);
}

export class CqlTable implements Readable {
  readonly keys: Marshal;
  readonly supers = undefined;
  readonly names: Marshal;
  readonly values: Marshal;
  readonly identify = (name: Value): string => toHex(this.names.encode(name));
  private readonly cellColumns: readonly Column[];
  /** Whether the clustering key alone names a column. */
  private readonly dense: boolean;

  constructor(readonly table: Table) {
    const { partitionKey, clustering, columns, compactStorage } = table;
    this.cellColumns = columns.filter((column) => !isKeyColumn(column)).sort((a, b) => compareText(a.name, b.name));
    this.dense = compactStorage && clustering.length > 0;
    this.keys = together(marshalsOf(partitionKey));
    if (this.dense) this.names = together(marshalsOf(clustering));
    else this.names = compactStorage ? UTF8 : compositeOf([...marshalsOf(clustering), UTF8, BYTES]);
    const [first] = this.cellColumns;
    this.values = first && (this.dense || first.type.kind === 'counter') ? marshalFor(first.type, false) : BYTES;
  }

  declaredType(name: Value): Marshal | undefined {
    const column = this.cellColumns.find((each) => !this.dense && each.name === name);
    return column && marshalFor(column.type, false);
  }

  sliceOf(): Slice {
    return WHOLE_PARTITION;
  }

  collectStatics(partition: RowView, into: ThriftColumn[], wanted: Value | undefined): void {
    const blanks = this.table.clustering.map(({ type }) => (type.kind === 'text' ? '' : EMPTY));
    this.add(this.columnsOf(partition, 'static', blanks), into, wanted);
  }

  collect(row: StoredRowView, into: ThriftColumn[], wanted: Value | undefined): void {
    const { clustering } = this.table;
    const prefix = clustering.map((column) => row.value(column));
    const stamp = row.liveMarker();
    const name = this.dense ? gather(this.names, clustering, row) : [...prefix, ''];
    const marker: ThriftColumn[] = stamp ? [{ name, cell: { stamp, value: NO_BYTES }, validator: BYTES }] : [];
    this.add([...marker, ...this.columnsOf(row, 'regular', prefix)], into, wanted);
  }

  private add(columns: readonly ThriftColumn[], into: ThriftColumn[], wanted: Value | undefined): void {
    for (const column of columns)
      if (wanted === undefined || this.names.compare(column.name, wanted) === 0) into.push(column);
  }

  private columnsOf(row: RowView, kind: Column['kind'], prefix: readonly Value[]): ThriftColumn[] {
    const { compactStorage, clustering } = this.table;
    const held = (name: Value, cell: Cell, type: CqlType): ThriftColumn => ({
      name,
      cell,
      validator: marshalFor(type, false),
    });
    return this.cellColumns.flatMap((column) => {
      const { name, type } = column;
      const data = column.kind === kind ? row.cell(column) : undefined;
      if (!data) return [];
      if (isComplex(data)) {
        return data.elements.map((cell) =>
          held([...prefix, name, pathType(type).encode(cell.path)], cell, elementType(type, cell.path)),
        );
      }
      return held(
        this.dense ? gather(this.names, clustering, row) : compactStorage ? name : [...prefix, name],
        data,
        type,
      );
    });
  }
}
