/** What the HBase views share. */
import type { ReactNode } from 'react';
import type { RegionSummary, Selection } from '../../engine/index.ts';
import { runCommand } from '../state/run.ts';
import { Button } from '../ui/Button.tsx';
import { Empty } from '../ui/states.tsx';
import '../cells/cells.css';
import '../cluster/cluster.css';
import './hbase.css';

export interface HBaseViewProps {
  readonly place: NonNullable<Selection['hbase']>;
}

export function NoHTable(): ReactNode {
  return <Empty title="That HBase table is gone">Pick a table in the schema, or create one.</Empty>;
}

/** A region holds its start key, and not its end key. */
export function rangeOf({ start, end }: RegionSummary): string {
  if (start === '') return end === '' ? 'every key' : `before ${end}`;
  return end === '' ? `from ${start} on` : `from ${start} to ${end}`;
}

/** Buttons that run what the user could have typed. */
export function StorageButtons({ table }: { readonly table: string }): ReactNode {
  return Object.entries({ Flush: 'flush', 'Major compact': 'major_compact' }).map(([label, command]) => (
    <Button
      key={command}
      variant="quiet"
      title={`${command} ${table}`}
      onClick={() => void runCommand(`${command} ${table}`, 'hbase')}
    >
      {label}
    </Button>
  ));
}
