import './queries.css';
import { ChevronRight, Pencil, Plus, Trash2, WandSparkles } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useNodes } from '../cluster/useCluster.ts';
import { runCommand } from '../state/run.ts';
import { select } from '../state/selection.ts';
import { Button } from '../ui/Button.tsx';
import { Code } from '../ui/Code.tsx';
import { Panel } from '../ui/Panel.tsx';
import { Empty } from '../ui/states.tsx';
import type { AppQuery } from './design.ts';
import { EntityDialog } from './EntityDialog.tsx';
import { DeriveDialog } from './Proposal.tsx';
import { QueryDialog } from './QueryDialog.tsx';
import { QueryVerdict, Reasons, Touches } from './verdicts.tsx';
import { type JudgedQuery, useWorkbench, type Workbench } from './workbench.ts';

type Open =
  | { readonly dialog: 'edit'; readonly query?: AppQuery }
  | { readonly dialog: 'derive'; readonly query: AppQuery }
  | { readonly dialog: 'entity' };

const USUAL_REPLICAS = 3;

interface CardProps {
  readonly query: JudgedQuery;
  readonly expanded: boolean;
  readonly onToggle: () => void;
  readonly onOpen: (open: Open) => void;
  readonly onRemove: () => void;
}

function Card({ query, expanded, onToggle, onOpen, onRemove }: CardProps): ReactNode {
  const { label, title, cql, judgement } = query;
  return (
    <li className="model-query" data-expanded={expanded || undefined}>
      <button type="button" aria-expanded={expanded} onClick={onToggle}>
        <span className="model-query-title">
          <b>{label}</b> {title}
          <ChevronRight aria-hidden />
        </span>
        <code className="muted truncate">{judgement?.pattern ?? cql}</code>
      </button>
      <div className="model-query-verdict">
        {judgement ? (
          <div>
            <QueryVerdict judgement={judgement} />
            <Touches judgement={judgement} />
          </div>
        ) : (
          <span className="muted">Judging…</span>
        )}
        {judgement?.derivable && (
          <Button
            variant={judgement.kind === 'index' ? 'plain' : 'primary'}
            onClick={() => onOpen({ dialog: 'derive', query })}
          >
            Derive a table
          </Button>
        )}
      </div>
      {expanded && (
        <div className="model-query-details">
          <Code text={cql} />
          {judgement && <Reasons judgement={judgement} />}
          <div className="model-buttons">
            <Button icon={Pencil} onClick={() => onOpen({ dialog: 'edit', query })}>
              Edit
            </Button>
            <Button icon={Trash2} onClick={onRemove}>
              Remove
            </Button>
          </div>
        </div>
      )}
    </li>
  );
}

function Queries({ bench }: { readonly bench: Workbench }): ReactNode {
  const { design, queries } = bench;
  const [expanded, setExpanded] = useState<number>();
  const [open, setOpen] = useState<Open>();
  const [removed, setRemoved] = useState<{ readonly query: AppQuery; readonly at: number }>();
  const close = (): void => setOpen(undefined);
  const toggle = ({ id, judgement }: JudgedQuery): void => {
    setExpanded(id === expanded ? undefined : id);
    if (judgement?.table) select({ keyspace: design.keyspace.name, table: judgement.table });
  };
  const remove = (at: number): void => {
    setRemoved({ query: design.queries[at], at });
    design.setQueries(design.queries.toSpliced(at, 1));
  };
  const restorable = removed && !design.queries.some(({ id }) => id === removed.query.id) ? removed : undefined;
  return (
    <Panel
      actions={
        <>
          <Button variant="quiet" icon={WandSparkles} onClick={() => setOpen({ dialog: 'entity' })}>
            Design a table
          </Button>
          <Button icon={Plus} aria-label="Add a query" onClick={() => setOpen({ dialog: 'edit' })}>
            Query
          </Button>
        </>
      }
    >
      {restorable && (
        <p className="note model-removed" role="status">
          <span className="truncate">Removed “{restorable.query.title}”.</span>
          <Button onClick={() => design.setQueries(design.queries.toSpliced(restorable.at, 0, restorable.query))}>
            Put back
          </Button>
        </p>
      )}
      {queries.length === 0 ? (
        <Empty title="What must the application ask?">
          Modelling starts from the queries. Add one as a SELECT, or describe an entity and get a table for it.
        </Empty>
      ) : (
        <ol className="model-queries">
          {queries.map((query, at) => (
            <Card
              key={query.id}
              query={query}
              expanded={query.id === expanded}
              onToggle={() => toggle(query)}
              onOpen={setOpen}
              onRemove={() => remove(at)}
            />
          ))}
        </ol>
      )}
      {design.examples && queries.length > 0 && (
        <p className="model-footnote">
          These examples come from your tables. Change them to what your application asks.
        </p>
      )}
      {open?.dialog === 'edit' && <QueryDialog bench={bench} query={open.query} onClose={close} />}
      {open?.dialog === 'derive' && <DeriveDialog design={design} query={open.query} onClose={close} />}
      {open?.dialog === 'entity' && <EntityDialog design={design} onClose={close} />}
    </Panel>
  );
}

export function QueriesView(): ReactNode {
  const bench = useWorkbench();
  const nodes = useNodes();
  if (bench) return <Queries key={bench.design.keyspace.name} bench={bench} />;
  const replicas = Math.min(USUAL_REPLICAS, nodes.length);
  const create = `CREATE KEYSPACE design WITH replication = {'class': 'NetworkTopologyStrategy', 'replication_factor': ${replicas}};`;
  return (
    <Empty title="No keyspace yet">
      <p>A model belongs to a keyspace.</p>
      <Button variant="primary" title={create} disabled={replicas === 0} onClick={() => void runCommand(create)}>
        Create a keyspace
      </Button>
    </Empty>
  );
}
