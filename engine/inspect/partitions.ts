import type { Cluster } from '../cluster/cluster.ts';
import type { Partition } from '../storage/partition.ts';
import { censusOf } from './census.ts';
import { type Copy, copiesOf } from './copies.ts';
import { clipped, keyLabel } from './labels.ts';
import { type NodeRef, nodeRef } from './nodes.ts';
import { storedRowCount } from './outline.ts';
import { type Page, type Paging, pageBounds } from './page.ts';
import { type KeyRef, keyRef, type Selection } from './selection.ts';
import { partitionBytes } from './sizes.ts';
import { partitionOf, subjectOf } from './subject.ts';

interface PartitionLine {
  readonly partition: KeyRef;
  readonly label: string;
  readonly token: string;
  /** Stored rows, dead ones included. */
  readonly rows: number;
  readonly bytes: number;
  readonly replicas: readonly { readonly node: NodeRef; readonly copy: Copy }[];
}

export interface PartitionList extends Page<PartitionLine> {
  readonly keyColumns: readonly string[];
  /** Of one copy of each partition. */
  readonly bytes: number;
  readonly medianBytes: number;
  readonly largestBytes: number;
}

export interface PartitionsQuestion extends Selection, Paging {
  readonly order: 'token' | 'size';
}

export function inspectPartitions(cluster: Cluster, question: PartitionsQuestion): PartitionList | null {
  const subject = subjectOf(cluster, question);
  if (!subject) return null;
  const { table } = subject;
  const census = censusOf(subject);
  const { ranked } = census;
  const total = ranked.length;
  const bySize = question.order === 'size';
  const partitions = bySize ? census.largestFirst() : census.inTokenOrder;
  const placeOf = (partition: Partition): number =>
    bySize ? census.rankOf(partition, partitionBytes(partition)) : census.placeOf(partition);
  const chosen = partitionOf(subject, question);
  const [from, to] = pageBounds(question, total);
  const items = partitions.slice(from, to).map((partition): PartitionLine => {
    return {
      partition: keyRef(table.partitionKey, partition.key),
      label: keyLabel(table.partitionKey, partition.key),
      token: clipped(String(partition.token)),
      rows: storedRowCount(subject, partition),
      bytes: partitionBytes(partition),
      replicas: [...copiesOf(subject, partition)].map(([node, copy]) => ({ node: nodeRef(cluster, node), copy })),
    };
  });
  return {
    bytes: census.totalBytes,
    medianBytes: ranked[total >> 1] ?? 0,
    largestBytes: ranked[0] ?? 0,
    keyColumns: table.partitionKey.map(({ name }) => name),
    total,
    offset: from,
    items,
    selected: chosen?.fragments.length ? placeOf(chosen) : undefined,
  };
}
