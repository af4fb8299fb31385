import type { Cluster } from '../cluster/cluster.ts';
import { columnNamed, isKeyColumn } from '../schema/lookup.ts';
import type { Column, Index } from '../schema/model.ts';
import { analyser } from '../storage/indexes/analysers.ts';
import type { IndexEntry } from '../storage/indexes/postings.ts';
import type { SecondaryIndex } from '../storage/indexes/secondary-index.ts';
import type { Fragment } from '../storage/partition.ts';
import { MergedRows, storedRows } from '../storage/read/merge.ts';
import { isLiveRow, liveValue } from '../storage/rows/liveness.ts';
import { type Row, sliceOf } from '../storage/rows/row.ts';
import type { Value } from '../values/type.ts';
import { keyLabel, valueLabel } from './labels.ts';
import { memo } from './memo.ts';
import { type NodeRef, nodeRef } from './nodes.ts';
import { type Page, type Paging, pageBounds } from './page.ts';
import { type KeyRef, type Selection, selectionOf } from './selection.ts';
import { rowIn, STATICS } from './stored.ts';
import { fragmentsOn, nowSecondsOf, replicasOf, type Subject, subjectOf } from './subject.ts';

const BEFORE_ANY_EXPIRY = -Infinity;

interface IndexLine {
  readonly term: string;
  readonly partition?: KeyRef;
  readonly row?: KeyRef;
  readonly key: string;
  readonly clustering: string;
  /** The row no longer has this value. A read finds the entry, checks the row and passes it by. */
  readonly stale: boolean;
  readonly replicas: readonly NodeRef[];
}

export interface IndexList extends Page<IndexLine> {
  readonly column: string;
  /** The node whose own part of the index this is. Without one, it is every node's. */
  readonly node?: string;
  readonly nodes: readonly NodeRef[];
}

/** The entries of the selected index, by term and then in token order. */
export function inspectIndex(cluster: Cluster, question: Selection & Paging): IndexList | null {
  const subject = subjectOf(cluster, question);
  const index = subject?.store.index(question.index ?? '');
  if (!subject || !index) return null;
  const { table } = subject;
  const node = cluster.ring.nodes.find(({ name }) => name === question.node);
  const entries = memo(subject, index, `entries on ${node?.id}`, () =>
    index.terms().flatMap((term) =>
      index
        .lookUp({ kind: 'equal', terms: [term] })
        .entries()
        .filter(({ partition }) => partition.fragments.some(({ holders }) => !node || holders.has(node.id)))
        .filter((entry) => !isWithdrawn(subject, index, term, entry))
        .map((entry): { term: Value; entry: IndexEntry } => ({ term, entry })),
    ),
  );
  const [from, to] = pageBounds(question, entries.length);
  const items = entries.slice(from, to).map(({ term, entry }): IndexLine => {
    const { partition, clustering } = entry;
    const replicas = replicasOf(subject, partition);
    const refs = selectionOf(table, partition.key, clustering);
    const terms = liveTerms(subject, index, entry, fragmentsOn(partition, node ? [node] : replicas));
    return {
      term: valueLabel(index.termType, term),
      partition: refs.partition,
      row: refs.row,
      key: keyLabel(table.partitionKey, partition.key),
      clustering: clustering.length > 0 ? keyLabel(table.clustering, clustering) : '',
      stale: !terms.some((live) => index.termType.compare(live, term) === 0),
      replicas: replicas.map((replica) => nodeRef(cluster, replica)),
    };
  });
  return {
    total: entries.length,
    offset: from,
    items,
    selected: undefined,
    column: index.definition.column,
    node: node?.name,
    nodes: cluster.ring.nodes.map((each) => nodeRef(cluster, each)),
  };
}

/**
 * A write that overwrites a value in the memtable sees the old one at no cost, and a legacy index then deletes its entry.
 * That value is in no stored version of the cell. Deleting the whole row says nothing of the column, so its entry stays.
 */
function isWithdrawn(
  { table, store: { layout } }: Subject,
  index: SecondaryIndex,
  term: Value,
  { partition, clustering }: IndexEntry,
): boolean {
  const { definition, termType } = index;
  const column = columnNamed(table, definition.column) as Column;
  if (definition.kind !== 'legacy' || isKeyColumn(column)) return false;
  const key = column.kind === 'static' ? STATICS : clustering;
  const versions = partition.fragments.flatMap((fragment) => rowIn(layout, fragment, key)?.cells[column.slot] ?? []);
  const terms = versions.flatMap((data) => termsOf(definition, column, liveValue(column, data, BEFORE_ANY_EXPIRY)));
  return versions.length > 0 && !terms.some((stored) => termType.compare(stored, term) === 0);
}

/** The terms that the row of an entry has now. */
function liveTerms(
  { cluster, table, store: { layout } }: Subject,
  { definition }: SecondaryIndex,
  { partition, clustering }: IndexEntry,
  fragments: readonly Fragment[],
): Value[] {
  const column = columnNamed(table, definition.column) as Column;
  const nowSeconds = nowSecondsOf(cluster);
  const source = new MergedRows(layout, fragments, nowSeconds);
  const isAlive = (row: Row | undefined): boolean => row !== undefined && isLiveRow(layout, row, nowSeconds);
  let row = clustering.length === table.clustering.length ? undefined : source.header.staticRow;
  if (column.kind !== 'static' && !isAlive(row)) {
    for (row of storedRows(source, sliceOf(clustering))) if (isAlive(row)) break;
  }
  if (column.kind === 'static') row = source.header.staticRow;
  if (!isAlive(row)) return [];
  const key = column.kind === 'partition_key' ? partition.key : clustering;
  const value = isKeyColumn(column) ? key[column.slot] : liveValue(column, row?.cells[column.slot], nowSeconds);
  return termsOf(definition, column, value);
}

function termsOf(definition: Index, column: Column, value: Value): Value[] {
  if (value === null) return [];
  const parts: readonly Value[] = definition.target === 'whole' ? [value] : (value as readonly Value[]);
  const side = column.type.kind === 'map' ? ['keys', 'values'].indexOf(definition.target) : -1;
  const analyse = analyser(definition);
  return parts
    .map((part): Value => (side < 0 ? part : (part as readonly Value[])[side]))
    .flatMap((term): Value[] => (analyse && typeof term === 'string' ? analyse(term) : [term]));
}
