/** Reads a family's rows through the coordinator, as Thrift's get_slice and get_range_slices do. */
import type { Cluster } from '../../cluster/cluster.ts';
import { read } from '../../cluster/read.ts';
import type { Request } from '../../cluster/request.ts';
import type { IndexLookup } from '../../storage/indexes/term-query.ts';
import {
  CONTINUE,
  type Flow,
  NEXT_PARTITION,
  type RowSink,
  type RowView,
  STOP,
  type StoredRowView,
} from '../../storage/read/reader.ts';
import type { ReadCommand } from '../../storage/read/scan.ts';
import type { Value } from '../../values/index.ts';
import { gather, type Readable, type ThriftColumn } from './family.ts';

export interface SuperColumn {
  readonly name: Value;
  readonly columns: ThriftColumn[];
}

/** It has super columns if the read stops short of naming one, and otherwise columns. A deleted row has neither. */
export interface ThriftRow {
  readonly key: Value;
  readonly supers: SuperColumn[];
  readonly columns: ThriftColumn[];
}

export interface RowQuery {
  readonly partitions: ReadCommand['partitions'];
  readonly superName: Value | undefined;
  readonly name: Value | undefined;
  readonly rowLimit: number;
  /** Counts super columns, where those are what a row holds. */
  readonly columnLimit: number;
  readonly reversed: boolean;
  /** Finds candidates through an index, and keeps those that pass the test. */
  readonly search?: { readonly lookup: IndexLookup; readonly test: (columns: readonly ThriftColumn[]) => boolean };
}

class RowGatherer implements RowSink {
  readonly rows: ThriftRow[] = [];
  private current: ThriftRow | undefined = undefined;

  constructor(
    private readonly family: Readable,
    private readonly query: RowQuery,
  ) {}

  beginPartition(partition: RowView, hasLiveStatics: boolean): Flow {
    const { family, query } = this;
    this.current = { key: gather(family.keys, family.table.partitionKey, partition), supers: [], columns: [] };
    if (hasLiveStatics && !query.reversed) family.collectStatics?.(partition, this.current.columns, query.name);
    return CONTINUE;
  }

  row(row: StoredRowView): Flow {
    const { family } = this;
    const { superName, name, columnLimit, reversed, search } = this.query;
    const { supers, columns } = this.current as ThriftRow;
    if (family.supers && superName === undefined) {
      const own = gather(family.supers, family.table.clustering, row);
      if (supers.length === 0 || family.supers.compare(supers[supers.length - 1].name, own) !== 0) {
        if (supers.length === columnLimit) return NEXT_PARTITION;
        supers.push({ name: own, columns: [] });
      }
      family.collect(row, supers[supers.length - 1].columns, undefined);
      return CONTINUE;
    }
    const before = columns.length;
    family.collect(row, columns, name);
    if (reversed) for (const column of columns.splice(before).reverse()) columns.push(column);
    return columns.length < columnLimit || search ? CONTINUE : NEXT_PARTITION;
  }

  endPartition(partition: RowView): Flow {
    const { family } = this;
    const { rowLimit, columnLimit, reversed, search, name } = this.query;
    const row = this.current as ThriftRow;
    if (search && !search.test(row.columns)) return CONTINUE;
    if (reversed) {
      family.collectStatics?.(partition, row.columns, name);
      // A reversed read turns the super columns round, and not what is in them.
      for (const { columns } of row.supers) columns.sort((a, b) => family.names.compare(a.name, b.name));
    }
    if (row.columns.length > columnLimit) row.columns.length = columnLimit;
    return this.rows.push(row) < rowLimit ? CONTINUE : STOP;
  }
}

export function readRows(cluster: Cluster, request: Request, family: Readable, query: RowQuery): ThriftRow[] {
  const { partitions, superName, name, reversed, search } = query;
  const gatherer = new RowGatherer(family, query);
  const command: ReadCommand = {
    table: family.table,
    partitions,
    slices: [family.sliceOf(superName, name)],
    reversed,
    lookups: search && [search.lookup],
    after: undefined,
    slots: undefined,
    limit: family.supers || search ? undefined : query.columnLimit,
  };
  read(cluster, request, command, gatherer);
  return gatherer.rows;
}
