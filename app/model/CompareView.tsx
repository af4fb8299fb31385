import './compare.css';
import { Plus, RotateCcw, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { type Comparison, type Flaw, MAX_CANDIDATES, type Trial } from '../../engine/index.ts';
import { useReal } from '../attach/either.tsx';
import { runCommand } from '../state/run.ts';
import { showScreen } from '../state/screen.ts';
import { select } from '../state/selection.ts';
import { Button } from '../ui/Button.tsx';
import { count, percent } from '../ui/format.ts';
import { Panel } from '../ui/Panel.tsx';
import { Pending } from '../ui/Pending.tsx';
import { projectedBytes, retention } from './amounts.ts';
import { Bars } from './Bars.tsx';
import { ForTable } from './ForTable.tsx';
import { generateCommand } from './generate.ts';
import { writeBars } from './load.ts';
import { useAdvice } from './useAdvice.ts';
import { Figure, rowsOf, Verdict } from './verdicts.tsx';
import type { TableBench } from './workbench.ts';

const EXPLORED_ROWS = 2000;
const EXPLORED_SUBJECTS = 40;

const FLAWS: Readonly<Record<Flaw, string>> = {
  overwrites: 'loses rows',
  ambiguous: 'may lose rows',
  hot: 'hot partition',
  unbounded: 'unbounded partition',
  large: 'too large',
  scans: 'costly query',
};

interface KeyInputProps {
  readonly label: string;
  readonly value: string;
  readonly onChange: (key: string) => void;
}

/** Loading a candidate takes a moment, so a key counts only once it is entered. */
function KeyInput({ label, value, onChange }: KeyInputProps): ReactNode {
  const [draft, setDraft] = useState<string>();
  const enter = (): void => {
    if (draft !== undefined && draft !== value) onChange(draft);
    setDraft(undefined);
  };
  return (
    <input
      className="mono"
      aria-label={label}
      autoCapitalize="none"
      spellCheck={false}
      value={draft ?? value}
      onChange={({ target }) => setDraft(target.value)}
      onBlur={enter}
      onKeyDown={({ key }) => key === 'Enter' && enter()}
    />
  );
}

function QueryCost({ cost }: { readonly cost: Trial['costs'][number] | undefined }): ReactNode {
  if (!cost) return null;
  if ('refusal' in cost) return <Figure bad main="Refused" detail={cost.refusal} />;
  const { kind, partitions, nodes, filtered, sortsInClient, statement } = cost;
  const reach = kind === 'scan' ? 'Full scan' : kind === 'index' ? 'Index' : count(partitions, 'partition');
  const detail = [rowsOf(cost), sortsInClient && 'sorted by the application'].filter(Boolean).join(', ');
  return (
    <span title={statement}>
      <Figure
        bad={kind === 'scan' || filtered}
        main={`${reach}${filtered && kind !== 'scan' ? ' filtered' : ''}, ${count(nodes, 'node')}`}
        detail={detail}
      />
    </span>
  );
}

interface Line {
  readonly name: string;
  readonly remark?: string;
  cell(trial: Trial): ReactNode;
}

function linesOf(
  bench: TableBench,
  { sampleRows, candidates }: Comparison,
  queries: TableBench['queries'],
  real: boolean,
): Line[] {
  const { design, expectation } = bench;
  const trials = candidates.filter((candidate) => 'projection' in candidate);
  const most = Math.max(...trials.flatMap(({ projection }) => projection.nodes.map((node) => node.writesPerSecond)));
  const sample = `of ${count(sampleRows, 'generated row')}`;
  const explore = async ({ table, statement }: NonNullable<Trial['creation']>): Promise<void> => {
    const keyspace = design.keyspace.name;
    const workload = { ...expectation.workload, subjects: Math.min(EXPLORED_SUBJECTS, expectation.workload.subjects) };
    const fill = generateCommand(`${keyspace}.${table}`, EXPLORED_ROWS, { ...expectation, workload });
    await runCommand(`${statement}\n${fill}`);
    select({ keyspace, table });
    showScreen('explore');
  };
  return [
    {
      name: 'Writes per node',
      remark: 'at any one moment',
      cell: ({ projection }) => <Bars label="Writes per node" bars={writeBars(projection.nodes)} most={most} />,
    },
    {
      name: 'Largest partition',
      remark: expectation.rowPerSubject ? 'projected' : `projected to ${retention(expectation.workload.keepDays)}`,
      cell: ({ projection: { largest } }) => (
        <Figure
          bad={largest.standing !== 'within'}
          main={count(largest.rows, 'row')}
          detail={`${count(largest.cells, 'cell')}, ${projectedBytes(largest.bytes)}`}
        />
      ),
    },
    {
      name: 'Partitions',
      remark: sample,
      cell: ({ partitions }) => (
        <Figure
          main={partitions.count.toLocaleString('en')}
          detail={`median ${count(partitions.medianRows, 'row')}, largest ${partitions.mostRows.toLocaleString('en')}`}
        />
      ),
    },
    {
      name: 'Rows overwritten',
      cell: ({ overwritten, dropped, flaws }) => (
        <Figure
          bad={flaws.includes('overwrites') || flaws.includes('ambiguous')}
          detail={
            flaws.includes('ambiguous') ? `none here, but any that differ only in ${dropped.join(' or ')}` : undefined
          }
          main={
            overwritten === 0
              ? flaws.includes('ambiguous')
                ? 'Possible'
                : 'None'
              : `${overwritten.toLocaleString('en')} (${percent(overwritten / sampleRows)})`
          }
        />
      ),
    },
    ...queries.map(({ label, title }, at): Line => {
      return { name: `${label} reads`, remark: title, cell: ({ costs }) => <QueryCost cost={costs[at]} /> };
    }),
    {
      name: 'Verdict',
      cell: ({ flaws, creation }) => (
        <div className="model-conclusion">
          <Verdict tone={flaws.length === 0 ? 'good' : 'bad'}>
            <b>{flaws.map((flaw) => FLAWS[flaw]).join(', ') || 'Even and bounded'}</b>
          </Verdict>
          {creation ? (
            !real && (
              <Button
                variant={flaws.length === 0 ? 'primary' : 'plain'}
                title={creation.statement}
                onClick={() => void explore(creation)}
              >
                Create and explore
              </Button>
            )
          ) : (
            <small>The table’s own key</small>
          )}
        </div>
      ),
    },
  ];
}

function Compare(bench: TableBench): ReactNode {
  const real = useReal();
  const { design, table, expectation } = bench;
  const { candidates: own, workload } = design.workOn(table);
  const keys = (own ?? expectation.candidates).slice(0, MAX_CANDIDATES);
  const setKeys = (candidates: string[] | undefined): void => design.changeWork(table, { candidates });
  const queries = bench.queries.filter(({ judgement }) => judgement?.table === table.name);
  const judged = bench.queries.every(({ judgement }) => judgement);
  const request = {
    keyspace: design.keyspace.name,
    table: table.name,
    workload,
    keys,
    queries: queries.map(({ cql }) => cql),
  };
  const { data, error, stale } = useAdvice('compareKeys', judged ? request : undefined);
  const lines = data ? linesOf(bench, data, queries, real) : [];
  const isSound = (at: number): boolean => {
    const candidate = data?.candidates[at];
    return candidate !== undefined && 'flaws' in candidate && candidate.flaws.length === 0;
  };
  return (
    <Panel
      picture
      subtitle={
        <>
          <code>{table.name}</code> · the same generated rows under each key
        </>
      }
      actions={
        <>
          {own && (
            <Button variant="quiet" icon={RotateCcw} label="Suggest keys again" onClick={() => setKeys(undefined)} />
          )}
          <Button
            icon={Plus}
            aria-label="Add a candidate"
            disabled={keys.length >= MAX_CANDIDATES}
            onClick={() => setKeys([...keys, expectation.key])}
          >
            Candidate
          </Button>
        </>
      }
    >
      <table className="model-compare" aria-busy={stale || !data}>
        <thead>
          <tr>
            <th scope="row">
              Primary key<small>can add day or shard</small>
            </th>
            {[...keys.entries()].map(([at, key]) => (
              <td key={at} data-sound={isSound(at) || undefined}>
                <div>
                  <KeyInput
                    label={`Candidate ${at + 1}`}
                    value={key}
                    onChange={(next) => setKeys(keys.with(at, next))}
                  />
                  {keys.length > 1 && (
                    <Button
                      variant="quiet"
                      icon={X}
                      label={`Remove candidate ${at + 1}`}
                      onClick={() => setKeys(keys.toSpliced(at, 1))}
                    />
                  )}
                </div>
              </td>
            ))}
          </tr>
        </thead>
        <tbody>
          {lines.map(({ name, remark, cell }, line) => (
            <tr key={name}>
              <th scope="row">
                {name}
                {remark && <small className="truncate">{remark}</small>}
              </th>
              {[...keys.keys()].map((at) => {
                const candidate = data?.candidates[at];
                return (
                  <td key={at} data-sound={isSound(at) || undefined}>
                    {candidate && 'projection' in candidate && cell(candidate)}
                    {candidate && 'refusal' in candidate && line === 0 && (
                      <p className="note bad" role="alert">
                        {candidate.refusal}
                      </p>
                    )}
                  </td>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
      {!data && <Pending error={error} />}
    </Panel>
  );
}

export function CompareView(): ReactNode {
  return <ForTable view={Compare} />;
}
