import type { Cluster } from '../cluster/cluster.ts';
import type { Partition } from '../storage/partition.ts';
import { firstIndex } from '../storage/search.ts';
import { type Copy, copiesOf } from './copies.ts';
import { clipped, keyLabel } from './labels.ts';
import { memo } from './memo.ts';
import { type NodeRef, nodeRef } from './nodes.ts';
import { storedRowCount } from './outline.ts';
import { type Page, type Paging, pageBounds } from './page.ts';
import { type KeyRef, keyRef, type Selection } from './selection.ts';
import { partitionBytes } from './sizes.ts';
import { partitionOf, type Subject, subjectOf } from './subject.ts';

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

/** The partitions that some node holds, in token order, and the size of each. */
function censusOf(subject: Subject): { partitions: Partition[]; bytes: Float64Array } {
  return memo(subject, subject.store, 'census', () => {
    const listed = subject.store.directory.inTokenOrder();
    const partitions: Partition[] = [];
    const bytes = new Float64Array(listed.length);
    for (const partition of listed) {
      if (partition.fragments.length > 0) bytes[partitions.push(partition) - 1] = partitionBytes(partition);
    }
    return { partitions, bytes: bytes.subarray(0, partitions.length) };
  });
}

export function inspectPartitions(cluster: Cluster, question: PartitionsQuestion): PartitionList | null {
  const subject = subjectOf(cluster, question);
  if (!subject) return null;
  const { table, store } = subject;
  const census = censusOf(subject);
  const { partitions, bytes } = census;
  const total = partitions.length;
  const summary = memo(subject, census, 'summary', () => {
    const sorted = bytes.toSorted();
    return {
      bytes: sorted.reduce((sum, size) => sum + size, 0),
      medianBytes: sorted[(total - 1) >> 1] ?? 0,
      largestBytes: sorted.at(-1) ?? 0,
    };
  });
  const larger = (a: number, b: number): number => bytes[b] - bytes[a] || a - b;
  const bySize =
    question.order === 'size'
      ? memo(subject, census, 'by size', () => Array.from(bytes.keys()).sort(larger))
      : undefined;

  const chosen = partitionOf(subject, question);
  const place = chosen?.fragments.length
    ? firstIndex(total, (i) => store.directory.compare(partitions[i], chosen) >= 0)
    : undefined;
  const [from, to] = pageBounds(question, total);
  const items = Array.from({ length: to - from }, (_, n): PartitionLine => {
    const i = bySize ? bySize[from + n] : from + n;
    const partition = partitions[i];
    return {
      partition: keyRef(table.partitionKey, partition.key),
      label: keyLabel(table.partitionKey, partition.key),
      token: clipped(String(partition.token)),
      rows: storedRowCount(subject, partition),
      bytes: bytes[i],
      replicas: [...copiesOf(subject, partition)].map(([node, copy]) => ({ node: nodeRef(cluster, node), copy })),
    };
  });
  return {
    ...summary,
    keyColumns: table.partitionKey.map(({ name }) => name),
    total,
    offset: from,
    items,
    selected: bySize && place !== undefined ? firstIndex(total, (n) => larger(bySize[n], place) >= 0) : place,
  };
}
