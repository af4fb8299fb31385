/** A place on the ring: a number under the hashing partitioners, and lower-case hex under ByteOrdered. `<` orders both. */
export type Token = bigint | string;

export type PartitionerName = 'Murmur3Partitioner' | 'RandomPartitioner' | 'ByteOrderedPartitioner';

export interface RingNode {
  /** A small number that no other node of this cluster has had. Storage files a node's data under it. */
  readonly id: number;
  readonly name: string;
  readonly address: string;
  readonly hostId: string;
  readonly dc: string;
  readonly rack: string;
  readonly tokens: readonly Token[];
}

/** Who is in the cluster, as plain data. It says nothing of who is running. */
export interface Topology {
  readonly partitioner: PartitionerName;
  readonly nodes: readonly RingNode[];
}
