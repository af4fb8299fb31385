import './proposal.css';
import { type ReactNode, useState } from 'react';
import type { Problem, Proposal } from '../../engine/index.ts';
import { runCommand } from '../state/run.ts';
import { Button } from '../ui/Button.tsx';
import { Code } from '../ui/Code.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { KeyBadge } from '../ui/KeyBadge.tsx';
import { Loading } from '../ui/states.tsx';
import { type AppQuery, type Design, putQuery } from './design.ts';
import { useAdvice } from './useAdvice.ts';
import { RiskNote } from './verdicts.tsx';

function Reasoning({ proposal }: { readonly proposal: Proposal }): ReactNode {
  const { create, select, reasons, caveats, risks, writes } = proposal;
  return (
    <div className="model-proposal">
      <div>
        <h3>The table</h3>
        <Code text={create} />
        <h3>Its query</h3>
        <Code text={select} />
      </div>
      <div>
        <h3>Why this key</h3>
        <dl>
          {reasons.map(({ name, kind, descending, reason }) => (
            <div key={name}>
              <dt>
                <code>{name}</code> <KeyBadge kind={kind} descending={descending} />
              </dt>
              <dd>{reason}</dd>
            </div>
          ))}
        </dl>
      </div>
      <div className="model-warnings">
        {caveats.map((caveat) => (
          <p key={caveat} className="note warning">
            {caveat}
          </p>
        ))}
        {risks.map((risk) => (
          <RiskNote key={risk.kind} risk={risk} />
        ))}
      </div>
      <div className="model-writes">
        <h3>The writes that keep it in step</h3>
        {writes.map(({ when, cql, note }, at) => (
          <details key={when} open={at === 0}>
            <summary>{when}</summary>
            <Code text={cql} />
            <p className="muted">{note}</p>
          </details>
        ))}
      </div>
    </div>
  );
}

interface ProposalDialogProps {
  readonly title: string;
  readonly design: Design;
  readonly advice: { readonly data?: Proposal; readonly error?: Problem; readonly stale: boolean };
  /** What goes in the list once the table exists, with the proposal's SELECT. */
  readonly query: Omit<AppQuery, 'id' | 'cql'> & { readonly id?: number };
  readonly onClose: () => void;
  readonly children?: ReactNode;
}

export function ProposalDialog({ title, design, advice, query, onClose, children }: ProposalDialogProps): ReactNode {
  const { data: proposal, error, stale } = advice;
  const [refusal, setRefusal] = useState<string>();
  const [creating, setCreating] = useState(false);
  const create = async ({ create, select }: Proposal): Promise<void> => {
    setCreating(true);
    const outcome = await runCommand(create);
    setCreating(false);
    if (!outcome || outcome.error) return setRefusal(outcome?.error?.message);
    putQuery(design, { id: query.id, title: query.title, after: query.after, cql: select });
    onClose();
  };
  const problem = error?.message ?? refusal;
  return (
    <Dialog
      wide
      title={title}
      onClose={onClose}
      footer={
        <>
          <span className="muted model-remark">A new table starts empty.</span>
          <Button
            variant="primary"
            disabled={!proposal || stale || creating}
            onClick={() => proposal && void create(proposal)}
          >
            Create the table
          </Button>
        </>
      }
    >
      {children}
      {problem && (
        <p className="note bad" role="alert">
          {problem}
        </p>
      )}
      {proposal ? <Reasoning proposal={proposal} /> : !error && <Loading />}
    </Dialog>
  );
}

interface DeriveDialogProps {
  readonly design: Design;
  readonly query: AppQuery;
  readonly onClose: () => void;
}

export function DeriveDialog({ design, query, onClose }: DeriveDialogProps): ReactNode {
  const advice = useAdvice('proposeForQuery', { keyspace: design.keyspace.name, query: query.cql });
  return <ProposalDialog title={`A table for “${query.title}”`} {...{ design, advice, query, onClose }} />;
}
