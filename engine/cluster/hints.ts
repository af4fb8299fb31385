import type { RingNode } from '../ring/model.ts';
import type { Table } from '../schema/model.ts';
import type { PartitionUpdate } from '../storage/rows/row.ts';
import type { Cluster } from './cluster.ts';
import type { Trace } from './trace.ts';

/** Keeps a write on `holder` for a replica that missed it, if the rules allow. A hint never counts as a replica's answer. */
export function storeHint(
  cluster: Cluster,
  holder: RingNode,
  target: RingNode,
  table: Table,
  { key, header, rows }: PartitionUpdate,
  trace: Trace | undefined,
): void {
  const storedAtMillis = cluster.clock.nowMillis;
  const { status, sinceMillis } = cluster.node(target.id);
  const graceMillis = 1000 * table.options.gc_grace_seconds;
  const tooLongAway = status === 'down' && storedAtMillis - sinceMillis > 1000 * cluster.settings.hintWindowSeconds;
  const outcome = !cluster.node(holder.id).handoff
    ? 'disabled'
    : tooLongAway
      ? 'window-passed'
      : graceMillis === 0
        ? 'no-grace'
        : 'stored';
  trace?.add({ kind: 'hint', node: holder.name, target: target.name, outcome });
  if (outcome !== 'stored') return;
  const update = { key, header, rows };
  cluster.apply({
    kind: 'hint',
    hint: {
      holder: holder.id,
      target: target.id,
      table: table.id,
      update,
      storedAtMillis,
      expiresAtMillis: storedAtMillis + graceMillis,
    },
  });
}
