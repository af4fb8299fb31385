import type { ComponentType, ReactNode } from 'react';
import { Button } from '../ui/Button.tsx';
import { Empty, Failure, Loading } from '../ui/states.tsx';
import { type TableBench, useWorkbench } from './workbench.ts';

/** Draws a view of the selected table, once there is one and its expected data is known. */
export function ForTable({ view: View }: { readonly view: ComponentType<TableBench> }): ReactNode {
  const bench = useWorkbench();
  if (!bench?.table) return <Empty title="No table yet">Design one from a query, or create one in Explore.</Empty>;
  const { table, expectation, problem, design } = bench;
  if (expectation) return <View key={table.cql} {...bench} table={table} expectation={expectation} />;
  if (!problem) return <Loading />;
  return (
    <Failure title="This table cannot be projected">
      <p>{problem.message}</p>
      <Button onClick={() => design.changeWork(table, { workload: undefined })}>Reset the expected data</Button>
    </Failure>
  );
}
