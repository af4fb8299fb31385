import './review.css';
import type { ReactNode } from 'react';
import * as v from 'valibot';
import type { SchemaReview } from '../../engine/index.ts';
import { useNote, writeNote } from '../scripts/notes.ts';
import { count } from '../ui/format.ts';
import { Panel } from '../ui/Panel.tsx';
import { Empty } from '../ui/states.tsx';
import { useAdvice } from './useAdvice.ts';
import { RiskNote, Verdict } from './verdicts.tsx';
import { useWorkbench } from './workbench.ts';

const NOTE = 'schema to review';
const TextSchema = v.string();

function alarmsIn({ risks }: SchemaReview['tables'][number]): number {
  return risks.filter(({ level }) => level === 'risk').length;
}

function Findings({ review: { tables, refusals, skipped } }: { readonly review: SchemaReview }): ReactNode {
  const alarms = tables.reduce((sum, table) => sum + alarmsIn(table), 0);
  return (
    <>
      {tables.length > 0 && (
        <p role="status">
          <Verdict tone={alarms > 0 ? 'warning' : 'good'}>
            <b>
              {alarms > 0 ? count(alarms, 'risk') : 'No risk found'} in {count(tables.length, 'table')}
            </b>
          </Verdict>
        </p>
      )}
      {refusals.map(({ line, message }) => (
        <p key={`${line} ${message}`} className="note bad">
          <strong>Line {line} is refused.</strong> {message}
        </p>
      ))}
      {tables
        .toSorted((a, b) => alarmsIn(b) - alarmsIn(a))
        .map((table) => (
          <div key={table.name} className="model-finding">
            <h3>
              <code>{table.name}</code> <code className="muted">{table.key}</code>
              {alarmsIn(table) === 0 && <Verdict tone="good">Sound</Verdict>}
            </h3>
            {table.risks.map((risk) => (
              <RiskNote key={`${risk.kind} ${risk.column} ${risk.advice}`} risk={risk} />
            ))}
          </div>
        ))}
      <p className="muted">
        {tables.length === 0 ? 'No table is defined here.' : 'The review goes by names and types alone.'}
        {skipped > 0 && ` It left out ${count(skipped, 'other statement')}.`}
      </p>
    </>
  );
}

/** Reviews what is pasted or, while nothing is, the keyspace on the screen. */
export function ReviewView(): ReactNode {
  const keyspace = useWorkbench()?.design.keyspace.name;
  const pasted = useNote(NOTE, TextSchema) ?? '';
  const own = useAdvice('schemaScript', keyspace === undefined || pasted.trim() ? undefined : { keyspace }).data;
  const script = pasted.trim() ? pasted : own;
  const { data, error } = useAdvice('reviewSchema', script === undefined ? undefined : { script });
  return (
    <Panel
      subtitle={
        pasted.trim()
          ? 'of the pasted schema'
          : keyspace && (
              <>
                of keyspace <code>{keyspace}</code>
              </>
            )
      }
    >
      <div className="model-review">
        <textarea
          className="mono"
          aria-label="Schema to review"
          placeholder={'Paste CREATE statements, or the output of DESCRIBE.\nNothing here is run on your database.'}
          spellCheck={false}
          value={pasted}
          onChange={({ target }) => writeNote(NOTE, target.value)}
        />
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must be able to reach it */}
        <div tabIndex={0}>
          {error && (
            <p className="note bad" role="alert">
              {error.message}
            </p>
          )}
          {data && <Findings review={data} />}
          {script === undefined && keyspace === undefined && <Empty title="Paste a schema to see its risks" />}
        </div>
      </div>
    </Panel>
  );
}
