import './model.css';
import type { ReactNode } from 'react';
import type { CatalogKeyspace } from '../../engine/index.ts';
import { useInspect } from '../client/useInspect.ts';
import { Split, useStacked } from '../page/Explore.tsx';
import { useSelection } from '../state/selection.ts';
import { Frame } from '../ui/Panel.tsx';
import { Pending } from '../ui/Pending.tsx';
import { CompareView } from './CompareView.tsx';
import { DiagramView } from './DiagramView.tsx';
import { useDesign } from './design.ts';
import { ExpectedView } from './ExpectedView.tsx';
import { QueriesView } from './QueriesView.tsx';
import { ReviewView } from './ReviewView.tsx';
import { RowKeysView } from './RowKeysView.tsx';
import { SizeView } from './SizeView.tsx';
import { useAdvice } from './useAdvice.ts';
import { WorkbenchContext } from './workbench.ts';

const queries = <Frame views={{ Queries: QueriesView }} />;
const expected = <Frame views={{ 'Expected data': ExpectedView }} />;
const diagram = <Frame views={{ Diagram: DiagramView }} />;
const tools = (
  <Frame views={{ 'Compare keys': CompareView, Size: SizeView, Review: ReviewView, 'HBase row keys': RowKeysView }} />
);

function Panels(): ReactNode {
  if (useStacked()) {
    return (
      <div className="stack model">
        {Object.entries({ queries, diagram, expected, tools }).map(([name, frame]) => (
          <div key={name} id={`pane-${name}`}>
            {frame}
          </div>
        ))}
      </div>
    );
  }
  const needs = <Split orientation="vertical" panes={{ queries: [71, queries], expected: [29, expected] }} />;
  const answers = <Split orientation="vertical" panes={{ diagram: [43, diagram], tools: [57, tools] }} />;
  return (
    <div className="workbench model">
      <Split orientation="horizontal" panes={{ needs: [28, needs], answers: [72, answers] }} />
    </div>
  );
}

/** The table that was picked, or else one with rows to a partition, which has the most to show. */
function Bench({ keyspaces }: { readonly keyspaces: readonly CatalogKeyspace[] }): ReactNode {
  const selection = useSelection();
  const keyspace = keyspaces.find(({ name }) => name === selection.keyspace) ?? keyspaces[0];
  const { tables, name } = keyspace;
  const table =
    tables.find((each) => each.name === selection.table) ??
    tables.find(({ columns }) => columns.some(({ kind }) => kind === 'clustering')) ??
    tables.at(0);
  const design = useDesign(keyspace);
  const { workloads } = design;
  const judged = useAdvice('judgeQueries', {
    keyspace: name,
    queries: design.queries.map(({ cql }) => cql),
    workloads,
  });
  const expects = useAdvice(
    'expectationOf',
    table && { keyspace: name, table: table.name, workload: design.workOn(table).workload },
  );
  const current = expects.asked?.keyspace === name && expects.asked.table === table?.name;
  const bench = {
    keyspaces,
    design,
    queries: design.queries.map((query, at) => ({
      ...query,
      label: `Q${at + 1}`,
      judgement: judged.asked?.keyspace === name ? judged.data?.[judged.asked.queries.indexOf(query.cql)] : undefined,
    })),
    table,
    expectation: current ? expects.data : undefined,
    problem: current ? expects.error : undefined,
  };
  return (
    <WorkbenchContext value={bench}>
      {judged.error && (
        <p className="note bad banner" role="alert">
          The queries could not be judged. {judged.error.message}
        </p>
      )}
      <Panels />
    </WorkbenchContext>
  );
}

export function Model(): ReactNode {
  const { data, error } = useInspect('catalog', {});
  if (!data) return <Pending error={error} />;
  const keyspaces = data.filter(({ system }) => !system);
  return keyspaces.length > 0 ? <Bench keyspaces={keyspaces} /> : <Panels />;
}
