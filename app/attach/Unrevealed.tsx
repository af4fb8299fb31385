import type { ReactNode } from 'react';
import { Empty } from '../ui/states.tsx';

export function NoPartitions(): ReactNode {
  return (
    <Empty title="A real cluster does not list its partitions">
      <p>
        To count or measure them would take a scan of the whole table. On a node, <code>nodetool tablehistograms</code>{' '}
        gives their sizes.
      </p>
    </Empty>
  );
}

export function NoInside(): ReactNode {
  return (
    <Empty title="A driver cannot see inside a node">
      <p>
        Memtables and SSTables are for <code>nodetool tablestats</code> and <code>sstabledump</code>, on the node. A
        query’s trace says which of them it read.
      </p>
    </Empty>
  );
}
