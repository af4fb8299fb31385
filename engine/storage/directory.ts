import { assert } from '../errors.ts';
import type { Token } from '../ring/model.ts';
import { partitionKeyBytes } from '../ring/partitioner.ts';
import type { Ring } from '../ring/ring.ts';
import type { Table } from '../schema/model.ts';
import { mapKey, tupleOf } from '../values/index.ts';
import type { Value } from '../values/type.ts';
import { Partition, tokenOrder } from './partition.ts';
import { mergeSorted, sortedByToken } from './sorted.ts';

/** Where a token lies among a ring's ranges, counted as `Partition.range` is. */
export function rangeAlongRing(ring: Ring, token: Token, position?: number): number {
  const range = ring.rangeOf(token, position);
  return range === 0 && token > ring.tokens[0] ? ring.tokens.length : range;
}

/**
 * Every partition of a table, by key and in token order. A real node finds a key through each SSTable's own index; here
 * one directory serves them all, and hashes each key only once.
 */
export class Directory {
  readonly compare: (a: Partition, b: Partition) => number;
  private readonly byKey = new Map<unknown, Partition>();
  /** A Map key that is equal for equal partition keys. */
  readonly identify: (key: readonly Value[]) => unknown;
  private sorted: Partition[] = [];
  private unsorted: Partition[] = [];

  constructor(
    private readonly table: Table,
    private ring: Ring,
  ) {
    const types = table.partitionKey.map(({ type }) => type);
    const identity = mapKey(types.length === 1 ? types[0] : tupleOf(types));
    this.identify = types.length === 1 ? (key) => identity(key[0]) : identity;
    this.compare = tokenOrder((key) => partitionKeyBytes(table, key));
  }

  get size(): number {
    return this.byKey.size;
  }

  /** The partition with this key. If nothing was ever written to it, it is an empty one that is not listed. */
  find(key: readonly Value[]): Partition {
    const known = this.byKey.get(this.identify(key));
    if (known) return known;
    const { partitioner } = this.ring;
    const token = partitioner.token(partitionKeyBytes(this.table, key));
    const position = partitioner.position(token);
    return new Partition(key, token, position, rangeAlongRing(this.ring, token, position));
  }

  /** Lists a partition that `find` gave, before its first fragment is added, and returns it. */
  list(partition: Partition): Partition {
    if (partition.listed) return partition;
    const { size } = this.byKey;
    this.byKey.set(this.identify(partition.key), partition);
    assert(this.byKey.size > size, 'nothing else writes to a new key between finding it and listing it');
    partition.listed = true;
    this.unsorted.push(partition);
    return partition;
  }

  /** Every partition. The array is not changed afterwards, so a scan may write as it goes. */
  inTokenOrder(): readonly Partition[] {
    if (this.unsorted.length === 0) return this.sorted;
    const added = sortedByToken(this.unsorted, (partition) => partition, this.compare);
    this.sorted = mergeSorted(this.sorted, added, this.compare);
    this.unsorted = [];
    return this.sorted;
  }

  /** Forgets the partitions that no node holds any more. */
  prune(): void {
    const partitions = this.inTokenOrder();
    for (const partition of partitions) {
      partition.listed = partition.fragments.length > 0;
      if (!partition.listed) this.byKey.delete(this.identify(partition.key));
    }
    if (this.byKey.size < partitions.length) this.sorted = partitions.filter(({ listed }) => listed);
  }

  /** Follows a change of nodes. The partitioner must be the same. */
  moveTo(ring: Ring): void {
    this.ring = ring;
    for (const partition of this.byKey.values())
      partition.range = rangeAlongRing(ring, partition.token, partition.position);
  }
}
