import { type ReactNode, useState } from 'react';
import type { Paging, SparseCell, SparseRow, SparseTable } from '../../engine/index.ts';
import { useInspect } from '../client/useInspect.ts';
import { NodeTag } from '../cluster/NodeTag.tsx';
import { showView } from '../state/layout.ts';
import { select } from '../state/selection.ts';
import { bytes, count } from '../ui/format.ts';
import { FIRST_PAGE, type GridColumn, PagedGrid, widthFor } from '../ui/PagedGrid.tsx';
import { Panel } from '../ui/Panel.tsx';
import { Pending } from '../ui/Pending.tsx';
import { Empty } from '../ui/states.tsx';
import { type HBaseViewProps, NoHTable, rangeOf } from './parts.tsx';

interface RowsProps extends HBaseViewProps {
  readonly children: (table: SparseTable, onPaging: (paging: Paging) => void) => ReactNode;
}

/** Fetches the rows in sight, for either way of drawing them. */
function Rows({ place, children }: RowsProps): ReactNode {
  const [paging, setPaging] = useState(FIRST_PAGE);
  const { data, error } = useInspect('sparse', { ...place, ...paging });
  if (data === undefined) return <Pending error={error} />;
  if (data === null) return <NoHTable />;
  if (data.total === 0) return <Empty title="No rows yet">A put makes a row, and its column too.</Empty>;
  return (
    <Panel picture subtitle={`${count(data.total, 'stored row')} in key order`}>
      {children(data, setPaging)}
    </Panel>
  );
}

function keyColumn({ items }: SparseTable): GridColumn {
  return {
    key: 'row',
    head: 'Row key',
    width: widthFor([7, ...items.map(({ label }) => label.length)]),
    tight: true,
    className: 'pinned',
  };
}

function RowKey({ row }: { readonly row: SparseRow }): ReactNode {
  const text = row.liveColumns === 0 ? <s>{row.label}</s> : row.label;
  return (
    <span className="partition-key truncate" title={row.label}>
      {text}
    </span>
  );
}

function Value({ cell: { value, stored } }: { readonly cell: SparseCell }): ReactNode {
  return (
    <span className={value === undefined ? 'sparse-cell gone' : 'sparse-cell'} title={value}>
      <span className="truncate">{value ?? 'hidden'}</span>
      {stored > 1 && <small title={`${stored} versions and markers are stored`}>×{stored}</small>}
    </span>
  );
}

export function SparseView({ place }: HBaseViewProps): ReactNode {
  return (
    <Rows place={place}>
      {(table, onPaging) => {
        const { columns, items, unlistedColumns } = table;
        const selected = columns.findIndex(
          ({ family, qualifier }) => family === place.family && qualifier === place.qualifier,
        );
        const heads = columns.map(
          ({ family, qualifier, familyLabel, label }, at): GridColumn => ({
            key: `${family}:${qualifier}`,
            head: (
              <span className="truncate" title={`${familyLabel}:${label}`}>
                <span className="family">{familyLabel}:</span>
                {label}
              </span>
            ),
            width: widthFor(
              [familyLabel.length + label.length + 2, ...items.map(({ cells }) => (cells[at]?.value?.length ?? 3) + 4)],
              24,
            ),
            className: family === columns[at - 1]?.family ? 'sparse' : 'sparse family-start',
          }),
        );
        return (
          <>
            <PagedGrid
              label="Rows by family and qualifier"
              page={table}
              columns={[keyColumn(table), ...heads]}
              selectedColumn={selected < 0 ? -1 : selected + 1}
              row={(row) => ({
                className: row.startsRegion ? 'region-first' : undefined,
                cells: [
                  <RowKey key="row" row={row} />,
                  ...row.cells.map((cell, at) => cell && <Value key={heads[at].key} cell={cell} />),
                ],
              })}
              onPaging={onPaging}
              onPick={({ row, cells }, at) => {
                const { family, qualifier } = columns[at > 0 ? at - 1 : cells.findIndex(Boolean)] ?? {};
                select({ hbase: { table: place.table, row, family, qualifier } });
              }}
              onOpen={() => showView('Cell versions')}
            />
            <p className="view-note">
              <span>
                A blank takes no space: only cells are stored. A stronger line starts a region.
                {unlistedColumns > 0 && ` These rows have ${count(unlistedColumns, 'more column')}.`}
              </span>
            </p>
          </>
        );
      }}
    </Rows>
  );
}

/** The nearest thing to a partition is a row: it lies whole in one region, and a write to it is atomic. */
export function RowSizesView({ place }: HBaseViewProps): ReactNode {
  return (
    <Rows place={place}>
      {(table, onPaging) => (
        <PagedGrid
          label="Rows and their regions"
          page={table}
          columns={[
            keyColumn(table),
            { key: 'columns', head: 'Columns', width: 7, className: 'numeric', tight: true },
            { key: 'size', head: 'Size', width: 8, className: 'numeric', tight: true },
            { key: 'server', head: 'Server', width: 7, tight: true },
            { key: 'region', head: 'Region', width: widthFor(table.items.map(({ region }) => rangeOf(region).length)) },
          ]}
          row={(row) => ({
            className: row.startsRegion ? 'region-first' : undefined,
            cells: [
              <RowKey key="row" row={row} />,
              row.liveColumns.toLocaleString('en'),
              bytes(row.bytes),
              row.region.server && <NodeTag key="server" node={row.region.server} />,
              rangeOf(row.region),
            ],
          })}
          onPaging={onPaging}
          onPick={({ row }) => select({ hbase: { ...place, row } })}
          onOpen={() => showView('Clustering order')}
        />
      )}
    </Rows>
  );
}
