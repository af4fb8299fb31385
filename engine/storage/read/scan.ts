/** Which partitions a read visits, and which rows of each. */
import type { Token } from '../../ring/model.ts';
import type { Table } from '../../schema/model.ts';
import type { Value } from '../../values/type.ts';
import type { Postings } from '../indexes/postings.ts';
import type { IndexLookup } from '../indexes/term-query.ts';
import type { Partition } from '../partition.ts';
import { type Bound, type Slice, sliceOf, WHOLE_PARTITION } from '../rows/row.ts';
import { firstIndex } from '../search.ts';
import type { TableStore } from '../table-store.ts';
import type { RowSelection } from './reader.ts';

/** A stretch of the ring that does not wrap. An end that is left out is open. */
export interface TokenSpan {
  readonly start?: { readonly token: Token; readonly inclusive: boolean };
  readonly end?: { readonly token: Token; readonly inclusive: boolean };
}

export interface ReadCommand extends RowSelection {
  readonly table: Table;
  /** Partition keys, read in the order given, or a stretch of the ring, read in token order. */
  readonly partitions: readonly (readonly Value[])[] | TokenSpan;
  /**
   * Reads only the rows that every one of these lookups names. An index also names rows that have since changed, so the
   * caller must still test each row.
   */
  readonly lookups?: readonly IndexLookup[];
  /** Where the last page ended. The read starts in that partition, after that row; without a row, after the partition. */
  readonly after?: { readonly key: readonly Value[]; readonly clustering?: readonly Value[] };
  /** The slots of the cells that the caller needs, which are all that read repair mends. By default, every cell. */
  readonly slots?: readonly number[];
  /** The most rows that the caller will take from a partition, if no filter stands in between. The row cache asks. */
  readonly limit?: number;
}

/** Takes a partition and the slices to read in it. Returns false to end the read. */
export interface PartitionVisitor {
  visit(partition: Partition, slices: readonly Slice[]): boolean;
  /** Told of a key that was asked for, and in which the index names no row. */
  pass?(partition: Partition): void;
}

export function isByKey(partitions: ReadCommand['partitions']): partitions is readonly (readonly Value[])[] {
  return Array.isArray(partitions);
}

/** The index entries that all of a read's lookups agree on, in scan order. Undefined for a read that uses no index. */
export function indexEntries(store: TableStore, { lookups }: ReadCommand): Postings | undefined {
  if (!lookups || lookups.length === 0) return undefined;
  const found = lookups.map(({ index, query }) => store.index(index.name).lookUp(query));
  if (found.length === 1) return found[0];
  // Entries for single rows say more than entries for whole partitions, and a short list more than a long one.
  return found
    .sort((a, b) => b.width - a.width || a.length - b.length)
    .reduce((kept, other) => kept.within(store, other));
}

/** Visits the partitions that were asked for by key, from where the last page ended. */
export function visitKeys(
  store: TableStore,
  command: ReadCommand,
  partitions: readonly Partition[],
  entries: Postings | undefined,
  visitor: PartitionVisitor,
): void {
  const first = command.after ? placeAmong(store, partitions, command.after.key) : -1;
  for (let i = Math.max(first, 0); i < partitions.length; i++) {
    const partition = partitions[i];
    let slices = i === first ? slicesAfter(store, command) : command.slices;
    if (slices && entries) {
      const from = firstEntryOf(store, entries, partition);
      slices =
        from < entries.length && entries.partitionAt(from) === partition
          ? indexedSlices(store, entries, from, slices)
          : undefined;
      if (!slices) visitor.pass?.(partition);
    }
    if (slices && !visitor.visit(partition, slices)) return;
  }
}

function placeAmong({ directory }: TableStore, partitions: readonly Partition[], key: readonly Value[]): number {
  const wanted = directory.find(key);
  return partitions.findIndex((partition) => directory.compare(partition, wanted) === 0);
}

function firstEntryOf({ directory }: TableStore, entries: Postings, partition: Partition): number {
  return firstIndex(entries.length, (at) => directory.compare(entries.partitionAt(at), partition) >= 0);
}

/** Visits the partitions of a stretch of the ring in token order, from where the last page ended. */
export function visitSpan(
  store: TableStore,
  command: ReadCommand,
  { start, end }: TokenSpan,
  entries: Postings | undefined,
  visitor: PartitionVisitor,
): void {
  const { directory } = store;
  const all = entries ? [] : directory.inTokenOrder();
  const length = (entries ?? all).length;
  const at = (i: number): Partition => (entries ? entries.partitionAt(i) : all[i]);
  const firstPast = (token: Token, orAt: boolean): number =>
    firstIndex(length, (i) => (orAt ? at(i).token >= token : at(i).token > token));
  const resumed = command.after && directory.find(command.after.key);
  const from = Math.max(
    start ? firstPast(start.token, start.inclusive) : 0,
    resumed ? firstIndex(length, (i) => directory.compare(at(i), resumed) >= 0) : 0,
  );
  const to = end ? firstPast(end.token, !end.inclusive) : length;
  for (let i = from; i < to; i++) {
    const partition = at(i);
    if (i > from && partition === at(i - 1)) continue;
    let slices = partition === resumed ? slicesAfter(store, command) : command.slices;
    if (slices && entries) slices = indexedSlices(store, entries, i, slices);
    if (slices && !visitor.visit(partition, slices)) return;
  }
}

/** What is left to read of the partition where the last page ended, if anything. */
function slicesAfter({ layout }: TableStore, { after, slices, reversed }: ReadCommand): readonly Slice[] | undefined {
  if (!after?.clustering) return undefined;
  const reached: Bound = { prefix: after.clustering, side: reversed ? -1 : 1 };
  return layout.clip(
    slices,
    reversed ? { start: WHOLE_PARTITION.start, end: reached } : { start: reached, end: WHOLE_PARTITION.end },
  );
}

/** The rows within `slices` that the entries of one partition name, starting from its first entry. */
function indexedSlices(
  { layout }: TableStore,
  entries: Postings,
  from: number,
  slices: readonly Slice[],
): readonly Slice[] | undefined {
  if (entries.width === 0) return slices;
  const partition = entries.partitionAt(from);
  let named: Slice[] | undefined;
  for (let i = from; i < entries.length && entries.partitionAt(i) === partition; i++) {
    const clustering = entries.clusteringAt(i);
    if (!layout.containsAny(slices, clustering)) continue;
    if (named) named.push(sliceOf(clustering));
    else named = [sliceOf(clustering)];
  }
  return named;
}
