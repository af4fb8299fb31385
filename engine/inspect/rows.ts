import type { Cluster } from '../cluster/cluster.ts';
import { storedColumns } from '../schema/lookup.ts';
import type { Column } from '../schema/model.ts';
import { coveringDeletion } from '../storage/rows/header.ts';
import type { Layout } from '../storage/rows/layout.ts';
import { mergeRows } from '../storage/rows/reconcile.ts';
import {
  type Cell,
  type ColumnData,
  cellsOf,
  isComplex,
  type Row,
  type Slice,
  type Stamp,
} from '../storage/rows/row.ts';
import type { CqlType, Value } from '../values/type.ts';
import { type Copy, copiesOf } from './copies.ts';
import { cellLabel, keyLabel, pathLabel, sliceLabel, valueLabel } from './labels.ts';
import { type NodeRef, nodeRef } from './nodes.ts';
import { outlineOf } from './outline.ts';
import { type Page, type Paging, pageBounds } from './page.ts';
import { type KeyRef, keyRef, keyValues, type Selection, STATIC_ROW } from './selection.ts';
import { loggedWrites, MAX_LOGGED_WRITES, rowIn, STATICS, type StampPicture, stampPicture } from './stored.ts';
import { type SubcolumnPlace, subcolumnsOf } from './subcolumns.ts';
import { fragmentsOn, holdersOf, partitionOf, replicasOf, subjectOf, wholeKey } from './subject.ts';
import type { RowsTouched } from './trace.ts';

const MAX_ELEMENTS = 20;
const MAX_COLUMNS = 40;

export interface CellPicture extends StampPicture {
  /** Null for a tombstone. */
  readonly value: string | null;
  /** On an element of an unfrozen collection or user type. */
  readonly path?: string;
  /** Still stored, but under a newer tombstone of its row, range or partition. */
  readonly hidden: boolean;
}

/** One column of one row: a cell, or a cell for each element. */
export interface ColumnPicture {
  readonly cells: readonly CellPicture[];
  readonly moreCells: number;
  /** The tombstone that writing or deleting a whole collection leaves. */
  readonly deletion?: StampPicture;
  /** How many versions of a single cell are still to be found, in commit logs too. */
  readonly versions: number;
  /** There are too many versions to count them all. */
  readonly uncounted: boolean;
}

export interface RowLine {
  readonly kind: 'row' | 'static';
  readonly row: KeyRef;
  readonly clustering: readonly string[];
  readonly marker?: StampPicture;
  readonly deletion?: StampPicture;
  /** Nothing of it is newer than a tombstone over it. */
  readonly hidden: boolean;
  /** When the last of it expires, if all of it does. 0 if it is dead already. */
  readonly diesAtSeconds?: number;
  /** As `RowList.columns`. */
  readonly columns: readonly (ColumnPicture | undefined)[];
  /** Present where the row is a whole super column. */
  readonly subcolumns?: readonly SubcolumnPlace[];
  /** In a slice that the statement asked for. */
  readonly inSlice: boolean;
  /** It was written, or lies between the first row that was read and the last. */
  readonly touched: boolean;
}

interface TombstoneLine {
  readonly kind: 'partition tombstone' | 'range tombstone';
  readonly covers: string;
  readonly deletion: StampPicture;
}

export type Line = RowLine | TombstoneLine;

export interface ColumnHead extends Pick<Column, 'name' | 'kind' | 'descending'> {
  readonly type: Column['type']['kind'];
}

export interface RowList extends Page<Line> {
  readonly partition: KeyRef;
  readonly label: string;
  readonly clustering: readonly ColumnHead[];
  /** The static columns, then the regular ones. */
  readonly columns: readonly ColumnHead[];
  /** Left out of `columns`, which always has the selected one. */
  readonly moreColumns: number;
  /** Selecting this column stands for the row as a whole. */
  readonly keyColumn: string;
  readonly rows: number;
  /** The node whose copy this is. Without one, it is all the replicas' copies merged. */
  readonly node?: string;
  /** `copy` is absent on a node that is no longer a replica. */
  readonly holders: readonly { readonly node: NodeRef; readonly copy?: Copy }[];
  /** For a materialized view. */
  readonly baseTable?: string;
  /** For a super column family: how many clustering columns name a super column. */
  readonly superWidth?: number;
}

export interface RowsQuestion extends Selection, Paging {
  readonly touched?: readonly RowsTouched[];
}

/** The columns that have cells, the static ones first. */
export function cellColumns({ table }: Layout): Column[] {
  return (['static', 'regular'] as const).flatMap((kind) =>
    storedColumns(table).filter((column) => column.kind === kind),
  );
}

/** One partition as it is stored, in clustering order, with what is dead as well as what is alive. */
export function inspectRows(cluster: Cluster, question: RowsQuestion): RowList | null {
  const subject = subjectOf(cluster, question);
  const partition = subject && partitionOf(subject, question);
  if (!subject || !partition) return null;
  const { table } = subject;
  const { layout } = subject.store;
  const holders = holdersOf(subject, partition);
  const node = holders.find(({ name }) => name === question.node);
  const nodes = node ? [node] : replicasOf(subject, partition);
  const fragments = fragmentsOn(partition, nodes);
  const outline = outlineOf(subject, partition, fragments);
  const { header } = outline;
  const statics = fragments.flatMap((fragment) => rowIn(layout, fragment, STATICS) ?? []);
  const above = Number(header.deletion !== undefined) + Number(statics.length > 0);
  const [from, to] = pageBounds(question, above + outline.length);
  const entries = outline.slice(Math.max(0, from - above), to - above);

  const keys = entries.flatMap((entry) => ('clustering' in entry ? [entry.clustering] : []));
  const { byRow, whole } = loggedWrites(subject, partition, keys);
  const logged = (ref: KeyRef, clustering: readonly Value[]): Row[] =>
    (ref === STATIC_ROW ? whole : byRow[keys.indexOf(clustering)]).flatMap(({ holders, row }) =>
      row && nodes.some(({ id }) => holders.has(id)) ? row : [],
    );
  const allColumns = cellColumns(layout);
  const columns = allColumns.filter(({ name }, i) => i < MAX_COLUMNS || name === question.column);
  const marks = marksOf(
    layout,
    question.touched?.find(({ tableId }) => tableId === table.id),
  );
  const line = (
    ref: KeyRef,
    clustering: readonly Value[],
    versions: readonly Row[],
    covering: Stamp | undefined,
  ): RowLine => ({
    ...rowPicture(layout, columns, versions, logged(ref, clustering), covering),
    ...(ref === STATIC_ROW
      ? { kind: 'static', inSlice: false, touched: false }
      : { kind: 'row', ...marks(clustering) }),
    row: ref,
  });

  const top: Line[] = [];
  if (header.deletion)
    top.push({
      kind: 'partition tombstone',
      covers: 'every row',
      deletion: stampPicture(layout, header.deletion),
    });
  if (statics.length > 0) top.push(line(STATIC_ROW, [], statics, header.deletion));
  const lines = entries.map((entry): Line => {
    if ('deletion' in entry) {
      return {
        kind: 'range tombstone',
        covers: sliceLabel(table.clustering, entry),
        deletion: stampPicture(layout, entry.deletion),
      };
    }
    const versions = fragments.flatMap((fragment) => rowIn(layout, fragment, entry.clustering) ?? []);
    return line(
      keyRef(table.clustering, entry.clustering),
      entry.clustering,
      versions,
      coveringDeletion(layout, header, entry.clustering),
    );
  });

  const chosen = question.row === STATIC_ROW ? undefined : wholeKey(table.clustering, question.row);
  const stored = chosen && fragments.some((fragment) => rowIn(layout, fragment, chosen));
  const copies = copiesOf(subject, partition);
  const head = ({ name, kind, descending, type }: Column): ColumnHead => ({ name, kind, descending, type: type.kind });
  return {
    total: above + outline.length,
    offset: from,
    items: [...top.slice(from, to), ...lines],
    selected: stored
      ? above + outline.indexOf(chosen)
      : question.row === STATIC_ROW && statics.length > 0
        ? above - 1
        : undefined,
    partition: keyRef(table.partitionKey, partition.key),
    label: keyLabel(table.partitionKey, partition.key),
    clustering: table.clustering.map(head),
    columns: columns.map(head),
    moreColumns: allColumns.length - columns.length,
    keyColumn: table.partitionKey[0].name,
    rows: outline.rows,
    node: node?.name,
    holders: holders.map((holder) => ({ node: nodeRef(cluster, holder), copy: copies.get(holder) })),
    baseTable: table.view?.baseTable,
    superWidth: table.thrift?.superWidth || undefined,
  };
}

function marksOf(
  layout: Layout,
  touched: RowsTouched | undefined,
): (clustering: readonly Value[]) => Pick<RowLine, 'inSlice' | 'touched'> {
  const columns = layout.table.clustering;
  if (!touched) return () => ({ inSlice: false, touched: false });
  const slices = touched.slices.map(
    ({ start, end }): Slice => ({
      start: { prefix: keyValues(columns, start.prefix), side: start.side },
      end: { prefix: keyValues(columns, end.prefix), side: end.side },
    }),
  );
  const ends = [touched.first, touched.last].flatMap((ref) => (ref === undefined ? [] : [keyValues(columns, ref)]));
  const [first, last] = ends.sort((a, b) => layout.compare(a, b));
  const written = new Set(touched.written);
  return (clustering) => {
    const inSlice = slices.some((slice) => layout.contains(slice, clustering));
    const read = inSlice && first && layout.compare(clustering, first) >= 0 && layout.compare(last, clustering) >= 0;
    return { inSlice, touched: Boolean(read) || written.has(keyRef(columns, clustering)) };
  };
}

function rowPicture(
  layout: Layout,
  columns: readonly Column[],
  versions: readonly Row[],
  logged: readonly Row[],
  covering: Stamp | undefined,
): Pick<RowLine, 'clustering' | 'marker' | 'deletion' | 'hidden' | 'diesAtSeconds' | 'columns' | 'subcolumns'> {
  const row = mergeRows(layout, versions, covering);
  const beneath = mergeRows(
    layout,
    versions.map((version) => ({ ...version, deletion: undefined })),
  );
  const stored = columns.map(({ slot }) => row.cells[slot] ?? beneath.cells[slot]);
  const picture = (stamp: Stamp | undefined): StampPicture | undefined => stamp && stampPicture(layout, stamp);
  return {
    clustering: row.clustering.map((value, i) => valueLabel(layout.table.clustering[i].type, value)),
    marker: picture(row.marker),
    deletion: picture(row.deletion),
    hidden: !row.marker && row.cells.every((data) => data === undefined),
    diesAtSeconds: diesAtSeconds(layout, row),
    subcolumns: subcolumnsOf(layout.table, columns, stored, MAX_ELEMENTS),
    columns: columns.map(({ slot, type }, at) => {
      const data = stored[at];
      if (!data) return undefined;
      const cells = isComplex(data) ? data.elements : [data];
      return {
        cells: cells.slice(0, MAX_ELEMENTS).map((cell) => ({
          ...stampPicture(layout, cell.stamp),
          value: cellLabel(type, cell),
          path: 'path' in cell ? pathLabel(type, cell.path as Value) : undefined,
          hidden: !row.cells[slot],
        })),
        uncounted: logged.length === MAX_LOGGED_WRITES,
        moreCells: Math.max(0, cells.length - MAX_ELEMENTS),
        deletion: picture(isComplex(data) ? data.deletion : undefined),
        versions: countVersions(
          type,
          [...versions, ...logged].map((version) => version.cells[slot]),
        ),
      };
    }),
  };
}

function diesAtSeconds(layout: Layout, row: Row): number | undefined {
  const cells = layout.needsMarker ? [] : cellsOf(row).filter(({ value }) => value !== null);
  const stamps = [row.marker ?? [], cells.map(({ stamp }) => stamp)].flat();
  const last = stamps.reduce(
    (latest, stamp) => Math.max(latest, stampPicture(layout, stamp).expiresAtSeconds ?? Infinity),
    0,
  );
  return last === Infinity ? undefined : last;
}

function countVersions(type: CqlType, all: readonly (ColumnData | undefined)[]): number {
  const cells = all.filter((data): data is Cell => data !== undefined && !isComplex(data));
  const same = (a: Cell, b: Cell): boolean =>
    a.stamp.timestampMicros === b.stamp.timestampMicros &&
    (a.value === b.value || (a.value !== null && b.value !== null && type.compare(a.value, b.value) === 0));
  return cells.filter((cell, i) => cells.findIndex((other) => same(cell, other)) === i).length;
}
