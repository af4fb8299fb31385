import type { Cluster } from '../cluster/cluster.ts';
import { partitionKeyBytes } from '../ring/partitioner.ts';
import { WALK_REASONS } from '../ring/strategies.ts';
import { readComposite } from '../shells/copy/composites.ts';
import { isNative, parseText, toHex } from '../values/index.ts';
import type { CqlType, Value } from '../values/type.ts';
import { type Copy, copiesOf } from './copies.ts';
import { clipped, keyLabel, replicationLabel } from './labels.ts';
import { hintsFor, type NodeRef, nodeRef, placeOf } from './nodes.ts';
import { type KeyRef, keyRef, type Selection } from './selection.ts';
import { partitionOf, subjectOf } from './subject.ts';

/** A walk can pass thousands of tokens between two replicas. Only the first few of a run are listed. */
const MAX_SKIPS_IN_A_ROW = 3;

interface WalkLine {
  readonly node: NodeRef;
  readonly place: string;
  readonly token: string;
  /** The token's position on the ring, from 0 to 1. */
  readonly at: number;
  readonly taken: boolean;
  /** Why it was taken or passed by, in a few words. */
  readonly reason: string;
  /** Tokens that were passed just before this one, and are not listed. */
  readonly skippedBefore: number;
  /** For a replica, how its copy of the partition stands, and how many hints for it are waiting. */
  readonly copy: Copy;
  readonly hints: number;
}

export interface Walk {
  readonly partition: KeyRef;
  readonly label: string;
  /** The bytes that were hashed. */
  readonly hex: string;
  readonly token: string;
  readonly at: number;
  readonly replication: string;
  readonly steps: readonly WalkLine[];
}

/** How the selected key finds its replicas. */
export function inspectWalk(cluster: Cluster, selection: Selection): Walk | undefined {
  const subject = subjectOf(cluster, selection);
  const partition = subject && partitionOf(subject, selection);
  if (!subject || !partition) return undefined;
  const { ring } = cluster;
  const { table, keyspace } = subject;
  const copies = copiesOf(subject, partition);
  const hints = hintsFor(subject, partition);
  const steps: WalkLine[] = [];
  let skips = 0;
  for (const { range, node, taken, reason } of ring.walk(keyspace.replication, ring.rangeOf(partition.token))) {
    if (!taken && ++skips > MAX_SKIPS_IN_A_ROW) continue;
    steps.push({
      node: nodeRef(cluster, node),
      place: placeOf(cluster, node),
      token: String(ring.tokens[range]),
      at: ring.partitioner.position(ring.tokens[range]),
      taken,
      reason: WALK_REASONS[reason],
      skippedBefore: Math.max(0, skips - MAX_SKIPS_IN_A_ROW),
      copy: (taken && copies.get(node)) || 'current',
      hints: taken ? hints.filter(({ target }) => target === node.id).length : 0,
    });
    if (taken) skips = 0;
  }
  return {
    partition: keyRef(table.partitionKey, partition.key),
    label: keyLabel(table.partitionKey, partition.key),
    hex: clipped(toHex(partitionKeyBytes(table, partition.key))),
    token: clipped(String(partition.token)),
    at: partition.position,
    replication: replicationLabel(keyspace.replication),
    steps,
  };
}

/** Reads a partition key from what the user typed for each of its columns, with or without CQL's quotes. */
export function findKey(
  cluster: Cluster,
  question: Selection & { readonly parts: readonly string[] },
): KeyRef | undefined {
  const columns = subjectOf(cluster, question)?.table.partitionKey;
  if (columns?.length !== question.parts.length) return undefined;
  return keyRef(
    columns,
    columns.map(({ type }, i) => typed(type, question.parts[i])),
  );
}

function typed(type: CqlType, text: string): Value {
  if (!isNative(type)) return readComposite(type, text.trim(), 'null', parseText);
  const quoted = /^'((?:[^']|'')+)'$/.exec(text.trim())?.[1].replaceAll("''", "'");
  return parseText(type, quoted ?? (type.kind === 'text' || type.kind === 'ascii' ? text : text.trim()));
}
