import type { ReactNode } from 'react';
import { useSelection } from '../state/selection.ts';
import { Empty } from '../ui/states.tsx';

/** What a view of stored data says when the selection gives it none. */
export function NoTable({ children }: { readonly children: string }): ReactNode {
  const table = useSelection((selection) => selection.table);
  return table === undefined ? (
    <Empty title="No table is selected">Pick one in the schema, or run a statement, to see {children}.</Empty>
  ) : (
    <Empty title={`Nothing is stored in ${table}`}>Insert a row into one of your tables to see {children}.</Empty>
  );
}
