import { type ReactNode, useId, useState } from 'react';
import { quoteName } from '../../engine/index.ts';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { type AppQuery, putQuery } from './design.ts';
import { useAdvice } from './useAdvice.ts';
import { QueryVerdict, Reasons, Touches } from './verdicts.tsx';
import type { Workbench } from './workbench.ts';

interface QueryDialogProps {
  readonly bench: Workbench;
  /** Absent for a new one. */
  readonly query: AppQuery | undefined;
  readonly onClose: () => void;
}

export function QueryDialog({ bench: { design, queries, table }, query, onClose }: QueryDialogProps): ReactNode {
  const form = useId();
  const [title, setTitle] = useState(query?.title ?? '');
  const [cql, setCql] = useState(query?.cql ?? `SELECT * FROM ${table ? quoteName(table.name) : ''}`);
  const [after, setAfter] = useState(query?.after);
  const { keyspace, workloads } = design;
  const judgement = useAdvice('judgeQueries', { keyspace: keyspace.name, queries: [cql], workloads }).data?.[0];
  const others = queries.filter(({ id }) => id !== query?.id);
  return (
    <Dialog
      title={query ? 'Edit the query' : 'Add a query'}
      onClose={onClose}
      footer={
        <Button variant="primary" type="submit" form={form}>
          Save
        </Button>
      }
    >
      <form
        id={form}
        className="model-form"
        onSubmit={(event) => {
          event.preventDefault();
          putQuery(design, { id: query?.id, title: title.trim() || 'Untitled', cql, after });
          onClose();
        }}
      >
        <label className="field">
          What it finds
          <input
            value={title}
            placeholder="Latest readings of a city"
            onChange={({ target }) => setTitle(target.value)}
          />
        </label>
        <label className="field">
          CQL, with ? for what the application supplies
          <textarea
            className="mono"
            rows={4}
            spellCheck={false}
            value={cql}
            onChange={({ target }) => setCql(target.value)}
          />
        </label>
        {others.length > 0 && (
          <label className="field">
            Comes after
            <select
              value={after ?? ''}
              onChange={({ target }) => setAfter(target.value ? Number(target.value) : undefined)}
            >
              <option value="">No other query</option>
              {others.map(({ id, label, title }) => (
                <option key={id} value={id}>
                  {label} {title}
                </option>
              ))}
            </select>
          </label>
        )}
      </form>
      {judgement && (
        <div className="model-query-details model-preview">
          <div role="status">
            <QueryVerdict judgement={judgement} />
            <Touches judgement={judgement} />
          </div>
          <Reasons judgement={judgement} />
          <div className="fixes">
            {judgement.rewordings.map((fix) => (
              <Button key={fix.title} title={fix.statement} onClick={() => setCql(fix.statement)}>
                {fix.title}
              </Button>
            ))}
          </div>
        </div>
      )}
    </Dialog>
  );
}
