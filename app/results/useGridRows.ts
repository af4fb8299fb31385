import { useEffect, useState } from 'react';
import type { GridRow, Outcome } from '../../engine/index.ts';
import { client } from '../client/client.ts';
import { useOutcome } from '../state/outcome.ts';
import { orToast } from '../state/run.ts';

/** Windows start and end on multiples of this, so most scrolling asks for nothing. */
const BLOCK_ROWS = 50;

/** Keeps the rows around those in sight, and fetches the result's next page when they near its end. */
export function useGridRows(
  { run, index, grid }: Outcome,
  first: number,
  last: number,
): (row: number) => GridRow | undefined {
  const [held, setHeld] = useState<{ readonly start: number; readonly rows: readonly GridRow[] }>();
  const start = Math.max(0, Math.floor(first / BLOCK_ROWS) - 1) * BLOCK_ROWS;
  const end = (Math.floor(last / BLOCK_ROWS) + 2) * BLOCK_ROWS;

  useEffect(() => {
    let wanted = true;
    void orToast(client.rows({ run, index }, start, end)).then((reply) => {
      if (!reply || !wanted) return;
      setHeld({ start, rows: reply.rows });
      const { outcome } = useOutcome.getState();
      if (outcome?.run !== run || outcome.index !== index || outcome.grid?.pages === reply.grid.pages) return;
      useOutcome.setState({ outcome: { ...outcome, grid: reply.grid, summary: reply.summary } });
    });
    return () => {
      wanted = false;
    };
  }, [run, index, start, end]);

  return (row) => (grid && held ? held.rows[row - held.start] : undefined);
}
