import { ReconciledRows } from '../cluster/reconciled-rows.ts';
import type { RingNode } from '../ring/model.ts';
import type { Partition } from '../storage/partition.ts';
import { isEmptyHeader } from '../storage/rows/header.ts';
import { WHOLE_PARTITION } from '../storage/rows/row.ts';
import { memo } from './memo.ts';
import { fragmentsOn, nowSecondsOf, replicasOf, type Subject } from './subject.ts';

/** Comparing a whole huge partition after every write would keep statements waiting. */
const MAX_COMPARED_ROWS = 10_000;

/** How a replica's copy of a partition stands against the others'. `unchecked` lacks nothing in the rows compared. */
export type Copy = 'current' | 'stale' | 'missing' | 'unchecked';

/** In the order of the walk. Copies are compared as a read at ALL would compare them, and nothing is repaired. */
export function copiesOf(subject: Subject, partition: Partition): ReadonlyMap<RingNode, Copy> {
  const replicas = replicasOf(subject, partition);
  const held = replicas.map(({ id }) => partition.heldBy(id));
  const all = fragmentsOn(partition, replicas);
  if (held.every(({ length }) => length === all.length)) return new Map(replicas.map((node) => [node, 'current']));
  return memo(subject, partition, `copies ${subject.cluster.version}`, () => {
    const rows = new ReconciledRows(subject.store.layout, held, nowSecondsOf(subject.cluster));
    let compared = 0;
    for (rows.seek(WHOLE_PARTITION, false); compared <= MAX_COMPARED_ROWS && rows.next(); ) compared++;
    return new Map(
      rows.differences().map(({ header, rows: lacking }, i): [RingNode, Copy] => {
        if (lacking.length > 0 || !isEmptyHeader(header))
          return [replicas[i], held[i].length === 0 ? 'missing' : 'stale'];
        return [replicas[i], compared > MAX_COMPARED_ROWS && held[i].length < all.length ? 'unchecked' : 'current'];
      }),
    );
  });
}
