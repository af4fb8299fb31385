/** The live cells of some rows of one partition, copied for a write that has to look before it acts. */

import type { Column } from '../../schema/model.ts';
import {
  CONTINUE,
  type Flow,
  NEXT_PARTITION,
  type RowSink,
  type RowView,
  type StoredRowView,
} from '../../storage/read/reader.ts';
import type { ReadCommand } from '../../storage/read/scan.ts';
import type { Layout } from '../../storage/rows/layout.ts';
import { type ColumnData, type Row, sliceOf, WHOLE_PARTITION } from '../../storage/rows/row.ts';
import { firstIndex } from '../../storage/search.ts';
import type { Value } from '../../values/type.ts';

export class Snapshot implements RowSink {
  readonly command: ReadCommand;
  /** Undefined if none of the static columns that were asked for is alive. */
  staticRow: Row | undefined = undefined;
  rows: Row[] = [];

  /** Asks for `columns` of the rows with these clustering keys, given in stored order, or of the first row. */
  constructor(
    private readonly layout: Layout,
    key: readonly Value[],
    private readonly wanted: readonly (readonly Value[])[] | 'first',
    private readonly columns: readonly Column[],
  ) {
    this.command = {
      table: layout.table,
      partitions: [key],
      slices: wanted === 'first' ? [WHOLE_PARTITION] : wanted.map(sliceOf),
      reversed: false,
      slots: columns.map(({ slot }) => slot),
    };
  }

  rowAt(clustering: readonly Value[]): Row | undefined {
    const { rows, layout } = this;
    const row = rows[firstIndex(rows.length, (i) => layout.compare(rows[i].clustering, clustering) >= 0)];
    return row && layout.compare(row.clustering, clustering) === 0 ? row : undefined;
  }

  beginPartition(partition: RowView): Flow {
    const copy = this.copy(partition, 'static', []);
    this.staticRow = copy.cells.some(Boolean) ? copy : undefined;
    this.rows = [];
    return CONTINUE;
  }

  /** A row without a marker is found only if one of the columns asked for is alive in it. */
  row(row: StoredRowView): Flow {
    const clustering = this.layout.table.clustering.map((column) => row.value(column));
    const copy = this.copy(row, 'regular', clustering);
    if (!copy.cells.some(Boolean) && !row.liveMarker()) return CONTINUE;
    this.rows.push(copy);
    return this.wanted === 'first' ? NEXT_PARTITION : CONTINUE;
  }

  endPartition(): Flow {
    return CONTINUE;
  }

  private copy(view: RowView, kind: Column['kind'], clustering: readonly Value[]): Row {
    const cells: (ColumnData | undefined)[] = [];
    for (const column of this.columns) if (column.kind === kind) cells[column.slot] = view.cell(column);
    return { clustering, marker: undefined, deletion: undefined, cells };
  }
}
