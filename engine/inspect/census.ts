import type { NodeSet } from '../storage/node-set.ts';
import type { Partition } from '../storage/partition.ts';
import { memo } from './memo.ts';
import { type Subject, stateOf } from './subject.ts';

export interface Load {
  partitions: number;
  bytes: number;
}

/** One pass over a table, from which the ring and the list of partitions are drawn. */
export interface Census {
  /** Those that some node holds, in token order. */
  readonly partitions: readonly Partition[];
  /** The size of each on the node that holds most of it. */
  readonly bytes: Float64Array;
  /** By node id. */
  readonly loads: ReadonlyMap<number, Load>;
}

function addTo<Key>(loads: Map<Key, Load>, key: Key, partitions: number, bytes: number): void {
  const load = loads.get(key);
  if (!load) loads.set(key, { partitions, bytes });
  else {
    load.partitions += partitions;
    load.bytes += bytes;
  }
}

export function censusOf(subject: Subject): Census {
  return memo(subject.store, 'census', stateOf(subject), () => {
    const partitions = subject.store.directory.inTokenOrder().filter(({ fragments }) => fragments.length > 0);
    const bytes = new Float64Array(partitions.length);
    const loads = new Map<number, Load>();
    // Nearly always the same nodes hold all of a partition, and are counted together.
    const shared = new Map<NodeSet, Load>();
    partitions.forEach(({ fragments }, i) => {
      const { holders } = fragments[0];
      if (fragments.every((fragment) => fragment.holders === holders)) {
        for (const fragment of fragments) bytes[i] += fragment.bytes;
        addTo(shared, holders, 1, bytes[i]);
        return;
      }
      const apart = new Map<number, Load>();
      for (const fragment of fragments) for (const id of fragment.holders.ids) addTo(apart, id, 0, fragment.bytes);
      for (const [id, load] of apart) {
        bytes[i] = Math.max(bytes[i], load.bytes);
        addTo(loads, id, 1, load.bytes);
      }
    });
    for (const [{ ids }, load] of shared) for (const id of ids) addTo(loads, id, load.partitions, load.bytes);
    return { partitions, bytes, loads };
  });
}
