import type { ReactNode } from 'react';
import type { ColumnHead, Line, Paging, RowLine, RowList } from '../../engine/index.ts';
import { Tombstone, Ttl } from '../cells/Lifetime.tsx';
import { showView } from '../state/layout.ts';
import { select, useSelection } from '../state/selection.ts';
import { KeyBadge } from '../ui/KeyBadge.tsx';
import { type GridColumn, type GridRow, PagedGrid, widthFor } from '../ui/PagedGrid.tsx';
import { ClusteringValue, lengthOf, StoredValue } from './StoredValue.tsx';

interface RowGridProps {
  readonly list: RowList;
  /** What the statement on show did to the rows that it touched. */
  readonly verb: 'read' | 'written';
  readonly onPaging: (paging: Paging) => void;
}

function gridColumn({ name, kind, descending }: ColumnHead, lengths: readonly number[]): GridColumn {
  return {
    key: `column ${name}`,
    width: widthFor([name.length + (kind === 'regular' ? 0 : 4), ...lengths], 48),
    head: (
      <>
        <span className="truncate">{name}</span>
        <KeyBadge kind={kind} descending={descending} />
      </>
    ),
  };
}

export function isRow(line: Line): line is RowLine {
  return 'row' in line;
}

/** A partition's rows, one under another. The first column stands for the row as a whole: its marker or its tombstone. */
export function RowGrid({ list, verb, onPaging }: RowGridProps): ReactNode {
  const selected = useSelection(({ column }) => column);
  const { clustering, columns } = list;
  const rows = list.items.filter(isRow);
  const names = [list.keyColumn, ...clustering.map(({ name }) => name), ...columns.map(({ name }) => name)];
  const wholeRow = (line: RowLine): ReactNode => {
    if (line.kind === 'static') return <small className="remark">static</small>;
    return (
      <>
        {line.touched && <small className="remark touch">{verb}</small>}
        {line.deletion && !(line.hidden && isBare(line)) && (
          <Tombstone>
            <span className="visually-hidden">row </span>tombstone
          </Tombstone>
        )}
        {line.marker && <Ttl stamp={line.marker} />}
        {!line.marker && !line.hidden && (
          <small
            className="remark"
            title="Only UPDATE has written this row, so it lives only while one of its cells does"
          >
            no marker
          </small>
        )}
      </>
    );
  };
  const row = (line: Line): GridRow => {
    if (!isRow(line)) {
      const text = `${line.kind} · ${line.covers}`;
      return {
        className: 'deleting',
        cells: [
          <Tombstone key="tombstone" stamp={line.deletion}>
            {text}
          </Tombstone>,
        ],
      };
    }
    const key = clustering.map(
      ({ name }, i) => line.kind === 'row' && <ClusteringValue key={name} line={line} text={line.clustering[i]} />,
    );
    const values =
      line.deletion && line.hidden && isBare(line)
        ? [
            <Tombstone key="tombstone" stamp={line.deletion}>
              row tombstone
            </Tombstone>,
          ]
        : columns.map(
            ({ name, type }, i) => line.columns[i] && <StoredValue key={name} column={line.columns[i]} type={type} />,
          );
    const className = [line.kind, line.inSlice && 'in-slice', line.touched && 'touched'].filter(Boolean).join(' ');
    return { className, cells: [wholeRow(line), ...key, ...values] };
  };
  const wholeRowLength = (line: RowLine): number =>
    (line.touched ? verb.length : 0) +
    (line.deletion && !isBare(line) ? 10 : 0) +
    (line.marker?.expiresAtSeconds ? 12 : 0) +
    (line.marker || line.hidden ? 0 : 8);
  return (
    <PagedGrid
      label={`Rows of partition ${list.label}`}
      page={list}
      columns={[
        { key: 'row', head: 'Row', tight: true, width: widthFor(rows.map(wholeRowLength)) },
        ...clustering.map((column, i) =>
          gridColumn(
            column,
            rows.map((line) => line.clustering[i]?.length ?? 0),
          ),
        ),
        ...columns.map((column, i) =>
          gridColumn(
            column,
            rows.map((line) => lengthOf(line.columns[i], column.type)),
          ),
        ),
      ]}
      selectedColumn={selected === undefined ? -1 : names.indexOf(selected)}
      row={row}
      onPaging={onPaging}
      onPick={(line, column) =>
        isRow(line) && select({ partition: list.partition, row: line.row, column: names[column] })
      }
      onOpen={() => showView('Cell versions')}
    />
  );
}

/** Whether a row has columns and no cell in any, which leaves room to tell of its tombstone at length. */
function isBare({ columns }: RowLine): boolean {
  return columns.length > 0 && columns.every((column) => column === undefined);
}
