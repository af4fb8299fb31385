import type { Cluster } from '../cluster/cluster.ts';
import type { RingNode } from '../ring/model.ts';
import type { Cache } from '../storage/cache.ts';
import { keyHash } from '../storage/lsm/bloom-filter.ts';
import { unflushedWrites } from '../storage/lsm/flush.ts';
import type { SSTable } from '../storage/lsm/sstable.ts';
import { Tally } from '../storage/lsm/tally.ts';
import type { Partition } from '../storage/partition.ts';
import type { Rewrite } from '../storage/replica.ts';
import { keyLabel } from './labels.ts';
import { memo } from './memo.ts';
import { type NodeRef, nodeRef } from './nodes.ts';
import type { Selection } from './selection.ts';
import { partitionOf, replicasOf, type Subject, subjectOf } from './subject.ts';

const MAX_SSTABLES = 60;
const MAX_REWRITES = 12;

export type Contents = Pick<Tally, 'rows' | 'cells' | 'tombstones' | 'bytes'>;

export interface SSTablePicture extends Contents, Pick<SSTable, 'generation' | 'level' | 'origin'> {
  readonly partitions: number;
  /** What a read of the selected partition would find here. */
  readonly lookup?: 'holds' | 'ruled out' | 'false positive';
}

export interface CachePicture {
  readonly entries: number;
  readonly hits: number;
  readonly requests: number;
}

export interface RewritePicture extends Omit<Rewrite, 'atMillis' | 'before' | 'after' | 'partitionsMerged'> {
  readonly before: Contents;
  readonly after: Contents;
}

/** One node's part of one table. */
export interface NodeInside {
  readonly node: NodeRef;
  readonly nodes: readonly NodeRef[];
  /** The table, as a command names it. */
  readonly keyspace: string;
  readonly table: string;
  /** The selected partition's key. */
  readonly key?: string;
  readonly strategy: string;
  readonly flushAtBytes: number;
  /** Absent if the keyspace has `durable_writes` off. */
  readonly commitLog?: Contents & { readonly writes: number };
  readonly memtable: Contents & { readonly partitions: number; readonly holds: boolean };
  /** The newest first. */
  readonly sstables: readonly SSTablePicture[];
  readonly moreSSTables: number;
  /** Absent if the table has the cache off. */
  readonly keyCache?: CachePicture;
  readonly rowCache?: CachePicture;
  /** Those that it keeps for other nodes, for any table. */
  readonly hints: readonly { readonly target: NodeRef; readonly count: number }[];
  /** The newest first. */
  readonly history: readonly RewritePicture[];
}

function contents({ rows, cells, tombstones, bytes }: Tally): Contents {
  return { rows, cells, tombstones, bytes };
}

function cachePicture({ entries, hits, requests }: Cache<unknown, unknown>): CachePicture {
  return { entries: entries.size, hits, requests };
}

/** The selected node, or else the first replica of the selected partition. */
export function inspectInside(cluster: Cluster, selection: Selection): NodeInside | null {
  const subject = subjectOf(cluster, selection);
  if (!subject) return null;
  const { nodes } = cluster.ring;
  const { keyspace, table, store } = subject;
  const partition = partitionOf(subject, selection);
  const node =
    nodes.find(({ name }) => name === selection.node) ?? (partition && replicasOf(subject, partition)[0]) ?? nodes[0];
  const { sstables, keyCache, rowCache, history } = store.replica(node.id);
  const { commitLog, memtable } = unflushed(subject, node);
  const { caching, compaction } = table.options;
  return {
    node: nodeRef(cluster, node),
    nodes: nodes.map((each) => nodeRef(cluster, each)),
    keyspace: keyspace.name,
    table: table.name,
    key: partition && keyLabel(table.partitionKey, partition.key),
    strategy: compaction.class.replace(/.*\./, ''),
    flushAtBytes: cluster.settings.memtableBytes,
    commitLog: keyspace.durableWrites ? commitLog : undefined,
    memtable: { ...memtable, holds: partition?.heldBy(node.id).some((fragment) => !fragment.sstables) ?? false },
    sstables: sstables
      .toSorted((a, b) => b.generation - a.generation)
      .slice(0, MAX_SSTABLES)
      .map((sstable) => sstablePicture(sstable, partition)),
    moreSSTables: Math.max(0, sstables.length - MAX_SSTABLES),
    keyCache: caching.keys === 'NONE' ? undefined : cachePicture(keyCache),
    rowCache: caching.rows_per_partition === 'NONE' ? undefined : cachePicture(rowCache),
    hints: cluster.state.hints
      .filter(({ holder }) => holder === node.id)
      .map(({ target, hints }) => ({ target: nodeRef(cluster, cluster.ring.node(target)), count: hints.length })),
    history: history
      .slice(-MAX_REWRITES)
      .reverse()
      .map(({ kind, reason, inputs, outputs, before, after }) => ({
        kind,
        reason,
        inputs,
        outputs,
        before: contents(before),
        after: contents(after),
      })),
  };
}

function unflushed(
  subject: Subject,
  { id }: RingNode,
): Required<Pick<NodeInside, 'commitLog'>> & { memtable: Contents & { partitions: number } } {
  const { layout, memtables } = subject.store;
  return memo(subject, memtables, `unflushed on ${id}`, () => {
    const fragments = memtables.fragments.filter(({ holders }) => holders.has(id));
    const tally = new Tally();
    for (const fragment of fragments) tally.addFragment(fragment);
    const writes = memtables.log.countOn(id);
    return {
      commitLog: { ...contents(unflushedWrites(layout, memtables.log)(id)), writes },
      memtable: { ...contents(tally), partitions: fragments.length },
    };
  });
}

function sstablePicture(sstable: SSTable, partition: Partition | undefined): SSTablePicture {
  const { generation, level, origin, tally, fragments } = sstable;
  const picture = { ...contents(tally), generation, level, origin, partitions: fragments.length };
  if (!partition) return picture;
  if (sstable.fragmentOf(partition)) return { ...picture, lookup: 'holds' };
  return {
    ...picture,
    lookup: sstable.bloomFilter.mightContain(keyHash(partition.token)) ? 'false positive' : 'ruled out',
  };
}
