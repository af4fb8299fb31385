import type { ReactNode } from 'react';
import type { Contents, RewritePicture } from '../../engine/index.ts';
import { bytes, count } from '../ui/format.ts';

const KINDS = { flush: 'Flush', compaction: 'Compaction', cleanup: 'Cleanup', stream: 'Stream' };

function files(generations: readonly number[]): string {
  if (generations.length === 0) return 'nothing';
  return `SSTable${generations.length > 1 ? 's' : ''} ${generations.toSorted((a, b) => a - b).join(', ')}`;
}

function amounts({ cells, tombstones }: Pick<Contents, 'cells' | 'tombstones'>): string {
  return [cells > 0 && count(cells, 'cell'), tombstones > 0 && count(tombstones, 'tombstone')]
    .filter(Boolean)
    .join(', ');
}

/** A node's latest flushes and compactions: what went in, what came out, and the difference, which was dropped. */
export function Rewrites({ history }: { readonly history: readonly RewritePicture[] }): ReactNode {
  if (history.length === 0) return null;
  return (
    <table className="rewrites" aria-label="Flushes and compactions, newest first">
      <thead>
        <tr>
          {['Latest first', 'In', 'Out', 'Dropped'].map((head) => (
            <th key={head} scope="col">
              {head}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {history.map(({ kind, reason, inputs, outputs, before, after }) => {
          const dropped = amounts({
            cells: before.cells - after.cells,
            tombstones: before.tombstones - after.tombstones,
          });
          return (
            <tr key={`${inputs} ${outputs}`}>
              <th scope="row">
                {KINDS[kind]}
                <small>{reason}</small>
              </th>
              <td>
                {kind === 'flush' ? 'Unflushed writes' : kind === 'stream' ? 'Other nodes' : files(inputs)}
                <small>{amounts(before)}</small>
              </td>
              <td>
                {files(outputs)}
                <small>{amounts(after)}</small>
              </td>
              <td>
                {dropped || 'nothing'}
                {dropped && before.bytes > after.bytes && <small>{bytes(before.bytes - after.bytes)} freed</small>}
              </td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}
