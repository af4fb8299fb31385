import type { Cluster } from '../cluster/cluster.ts';
import { ReconciledRows } from '../cluster/reconciled-rows.ts';
import type { RingNode } from '../ring/model.ts';
import { isKeyColumn, storedColumns } from '../schema/lookup.ts';
import type { Column } from '../schema/model.ts';
import type { Fragment, Partition } from '../storage/partition.ts';
import { storedRows } from '../storage/read/merge.ts';
import type { Layout } from '../storage/rows/layout.ts';
import { isLiveRow, liveValue } from '../storage/rows/liveness.ts';
import { cellsOf, type PartitionHeader, type Row, sliceOf } from '../storage/rows/row.ts';
import { keyLabel, valueLabel } from './labels.ts';
import { hintsFor, type NodeRef, nodeRef } from './nodes.ts';
import { outlineOf } from './outline.ts';
import { cellColumns } from './rows.ts';
import { type Selection, STATIC_ROW } from './selection.ts';
import { loggedWrites, type RowKey, rowIn, STATICS } from './stored.ts';
import {
  fragmentsOn,
  holdersOf,
  nowSecondsOf,
  partitionOf,
  replicasOf,
  type Subject,
  subjectOf,
  wholeKey,
} from './subject.ts';
import { type Contest, contestsOf, type Sighting } from './versions.ts';

export interface CellHistory {
  readonly target: { readonly keyspace: string; readonly table: string };
  /** The row by its clustering key, or by its partition key if it has none. */
  readonly row: string;
  /** Absent for a key column, which has no cell: the versions are then those of the row marker. */
  readonly column?: string;
  readonly columns: readonly string[];
  /** Selecting this column shows the row marker. */
  readonly keyColumn: string;
  readonly holders: readonly {
    readonly node: NodeRef;
    /** False if it only keeps a copy until a cleanup. */
    readonly replica: boolean;
    /** What a read of this node alone would give. */
    readonly answer: string;
  }[];
  /** What a read of every replica would give, were they all running. */
  readonly answer: string;
  /** Something in the row has a TTL, so the answers can change with no statement run. */
  readonly expiring: boolean;
  /** One for a single cell, and one for each element of an unfrozen column. */
  readonly contests: readonly Contest[];
  readonly moreContests: number;
}

/** Every version of the selected cell, from where it really lies: commit logs, memtables, SSTables and hints. */
export function inspectCell(cluster: Cluster, selection: Selection): CellHistory | null {
  const subject = subjectOf(cluster, selection);
  const partition = subject && partitionOf(subject, selection);
  if (!subject || !partition) return null;
  const { table } = subject;
  const { layout } = subject.store;
  const replicas = replicasOf(subject, partition);
  const holders = holdersOf(subject, partition);
  const fragments = fragmentsOn(partition, replicas);

  const clustering =
    selection.row === STATIC_ROW
      ? STATICS
      : (wholeKey(table.clustering, selection.row) ?? firstRow(subject, partition));
  const columns = cellColumns(layout);
  const candidates = columns.filter(({ kind }) => (kind === 'static') === (clustering === STATICS));
  const written = ({ slot }: Column): boolean =>
    fragments.some((fragment) => rowIn(layout, fragment, clustering)?.cells[slot]);
  const named = storedColumns(table).find(({ name }) => name === selection.column);
  const chosen =
    named && (clustering !== STATICS || named.kind === 'static') ? named : (candidates.find(written) ?? candidates[0]);
  const column = chosen && !isKeyColumn(chosen) ? chosen : undefined;
  const key = column?.kind === 'static' ? STATICS : clustering;

  const answer = (nodes: readonly RingNode[], nowSeconds: number): string =>
    answerOf(
      layout,
      nodes.map(({ id }) => partition.heldBy(id)),
      key,
      column,
      nowSeconds,
    );
  const sightings = holders.flatMap((node, holder) =>
    sightingsOn(subject, partition, key, node).map((each) => ({ ...each, holder })),
  );
  return {
    target: { keyspace: table.keyspace, table: table.name },
    row: key?.length ? keyLabel(table.clustering, key) : keyLabel(table.partitionKey, partition.key),
    column: column?.name,
    columns: columns.map(({ name }) => name),
    keyColumn: table.partitionKey[0].name,
    holders: holders.map((node) => ({
      node: nodeRef(cluster, node),
      replica: replicas.includes(node),
      answer: answer([node], cluster.secondsOn(node.id)),
    })),
    answer: answer(replicas, nowSecondsOf(cluster)),
    expiring: sightings.some(({ rows }) =>
      rows.some((row) => [row.marker, ...cellsOf(row).map(({ stamp }) => stamp)].some((stamp) => stamp?.ttlSeconds)),
    ),
    ...contestsOf(
      layout,
      column,
      key,
      sightings,
      holders.map((node) => replicas.includes(node)),
    ),
  };
}

function firstRow(subject: Subject, partition: Partition): RowKey {
  if (subject.table.clustering.length === 0) return [];
  const outline = outlineOf(subject, partition, partition.fragments);
  const entries = outline.slice(0, Math.min(outline.length, outline.header.ranges.length + 1));
  return entries.find((entry) => 'clustering' in entry)?.clustering ?? STATICS;
}

function sightingsOn(subject: Subject, partition: Partition, key: RowKey, node: RingNode): Omit<Sighting, 'holder'>[] {
  const { layout } = subject.store;
  const rowsOf = (header: PartitionHeader, rows: readonly Row[]): readonly Row[] =>
    key === STATICS
      ? [header.staticRow ?? []].flat()
      : rows.filter(({ clustering }) => layout.compare(clustering, key) === 0);
  const stored = partition.heldBy(node.id).map((fragment) => {
    const generation = fragment.sstableOn(node.id)?.generation;
    const place =
      generation === undefined ? ({ kind: 'memtable' } as const) : ({ kind: 'sstable', generation } as const);
    return { place, header: fragment.header, rows: [rowIn(layout, fragment, key) ?? []].flat() };
  });
  const { byRow, whole } = loggedWrites(subject, partition, key === STATICS ? [] : [key]);
  const logged = [...byRow.flat(), ...whole]
    .filter(({ holders }) => holders.has(node.id))
    .map(({ header, row }) => ({
      place: { kind: 'commit log' } as const,
      header,
      rows: rowsOf(header, row && row !== header.staticRow ? [row] : []),
    }));
  const hinted = hintsFor(subject, partition)
    .filter(({ target }) => target === node.id)
    .map(({ holder, update }) => ({
      place: { kind: 'hint', keeper: subject.cluster.ring.node(holder).name } as const,
      header: update.header,
      rows: rowsOf(update.header, update.rows),
    }));
  return [...stored, ...logged, ...hinted];
}

/** Merges as a read does, so that it cannot disagree with one. */
function answerOf(
  layout: Layout,
  copies: readonly (readonly Fragment[])[],
  key: RowKey,
  column: Column | undefined,
  nowSeconds: number,
): string {
  const source = new ReconciledRows(layout, copies, nowSeconds);
  const [row] = key === STATICS ? [source.header.staticRow] : storedRows(source, sliceOf(key));
  if (key !== STATICS && !(row && isLiveRow(layout, row, nowSeconds))) return 'no row';
  return column ? valueLabel(column.type, liveValue(column, row?.cells[column.slot], nowSeconds)) : 'a row';
}
