/** A verdict in a few words, with a mark so that its colour never carries the meaning alone. */
import { Check, Info, TriangleAlert, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Cost, Judgement, Risk } from '../../engine/index.ts';
import { Code } from '../ui/Code.tsx';
import { count } from '../ui/format.ts';

export type Tone = 'good' | 'warning' | 'bad' | 'muted';

const MARKS = { good: Check, warning: TriangleAlert, bad: X, muted: Info };

export function Verdict({ tone, children }: { readonly tone: Tone; readonly children: ReactNode }): ReactNode {
  const Mark = MARKS[tone];
  return (
    <span className={`model-verdict ${tone}`}>
      <Mark aria-hidden />
      <span>{children}</span>
    </span>
  );
}

export const REACH: Readonly<Record<Judgement['kind'], readonly [Tone, string]>> = {
  partition: ['good', 'one partition'],
  partitions: ['warning', 'several partitions'],
  index: ['warning', 'index across nodes'],
  scan: ['bad', 'full scan'],
  refused: ['bad', 'refused'],
};

const RISKS: Partial<Record<Risk['kind'], string>> = {
  'unbounded partition': 'grows without bound',
  'few distinct keys': 'few distinct keys',
  'hot partition': 'takes every write',
};

export function QueryVerdict({ judgement: { kind, risks, why, table } }: { readonly judgement: Judgement }): ReactNode {
  const [tone, words] = REACH[kind];
  const remarks = kind === 'partition' ? [...(why ? ['filtered'] : []), ...risks.map((risk) => RISKS[risk.kind])] : [];
  return (
    <Verdict tone={remarks.length > 0 ? 'warning' : tone}>
      {table ? `${table} · ${words}` : words}
      {remarks.length > 0 && `, ${remarks.join(', ')}`}
    </Verdict>
  );
}

/** `8 rows` or, if some were read in vain, `4,000 rows read for 8`. */
export function rowsOf({ rowsRead, rowsReturned }: Pick<Cost, 'rowsRead' | 'rowsReturned'>): string {
  return rowsRead === rowsReturned
    ? count(rowsRead, 'row')
    : `${count(rowsRead, 'row')} read for ${rowsReturned.toLocaleString('en')}`;
}

export function RiskNote({ risk: { kind, level, why, advice } }: { readonly risk: Risk }): ReactNode {
  const title = kind.charAt(0).toUpperCase() + kind.slice(1);
  const parts = [...`${why} ${advice}`.split('`').entries()];
  return (
    <p className={level === 'risk' ? 'note warning' : 'note'}>
      <strong>{level === 'risk' ? title : 'Worth knowing'}.</strong>{' '}
      {parts.map(([at, part]) => (at % 2 ? <code key={at}>{part}</code> : part))}
    </p>
  );
}

export function Touches({ judgement: { cost, unmeasured } }: { readonly judgement: Judgement }): ReactNode {
  if (!cost) return unmeasured && <span className="model-touches">Not measured: {unmeasured}</span>;
  return (
    <span className="model-touches">
      {rowsOf(cost)} · {count(cost.partitions, 'partition')} · {cost.nodes} of {count(cost.clusterNodes, 'node')}
    </span>
  );
}

export function Reasons({ judgement }: { readonly judgement: Judgement }): ReactNode {
  const { reason, why, risks, cost } = judgement;
  return (
    <>
      <p>
        {reason} {why}
      </p>
      {risks.map((risk) => (
        <RiskNote key={risk.kind} risk={risk} />
      ))}
      {cost && (
        <details>
          <summary>Measured on {count(cost.sampleRows, 'generated row')}</summary>
          <Code text={cost.statement} />
        </details>
      )}
    </>
  );
}

export function Figure({
  bad,
  main,
  detail,
}: {
  readonly bad?: boolean;
  readonly main: string;
  readonly detail?: string;
}): ReactNode {
  return (
    <>
      {bad ? <Verdict tone="bad">{main}</Verdict> : main}
      {detail && <small>{detail}</small>}
    </>
  );
}
