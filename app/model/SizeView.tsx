import './size.css';
import type { ReactNode } from 'react';
import { MAX_CANDIDATES, type Sizing, WORKLOAD_BOUNDS } from '../../engine/index.ts';
import { bringForward } from '../state/layout.ts';
import { Button } from '../ui/Button.tsx';
import { count, percent } from '../ui/format.ts';
import { KeyBadge } from '../ui/KeyBadge.tsx';
import { Panel } from '../ui/Panel.tsx';
import { Pending } from '../ui/Pending.tsx';
import { projectedBytes, retention, roughly } from './amounts.ts';
import { Bars } from './Bars.tsx';
import { ForTable } from './ForTable.tsx';
import { NumberInput } from './inputs.tsx';
import { dataBars, writeBars } from './load.ts';
import { useAdvice } from './useAdvice.ts';
import { type Tone, Verdict } from './verdicts.tsx';
import type { TableBench } from './workbench.ts';

const MOST_SHARDS = 64;
/** A gauge runs over so many powers of ten, of which the guideline is this far along. */
const [DECADES, GUIDELINE_AT] = [7, 4];

const STANDINGS: Readonly<Record<Sizing['largest']['standing'], readonly [Tone, string]>> = {
  within: ['good', 'Within the guidelines of 100,000 cells and 100\u00a0MB'],
  over: ['bad', 'Over the guidelines of 100,000 cells and 100\u00a0MB: slow to read, compact and repair'],
  impossible: ['bad', 'Past the hard limit of 2 billion cells'],
};

interface GaugeProps {
  readonly amount: number;
  readonly limit: number;
  readonly spell: (amount: number) => string;
}

/** On a scale of powers of ten, since a partition can miss its guideline by any factor. */
function Gauge({ amount, limit, spell }: GaugeProps): ReactNode {
  const along = Math.min(1, Math.max(0.01, (Math.log10(amount / limit) + GUIDELINE_AT) / DECADES));
  const ratio =
    amount > limit ? `${roughly(Number((amount / limit).toPrecision(2)))} times` : `${percent(amount / limit)} of`;
  return (
    <div className={amount > limit ? 'model-gauge bad' : 'model-gauge good'}>
      <p>
        <b>{spell(amount)}</b>
        <span className="muted">{ratio} the guideline</span>
      </p>
      <div aria-hidden>
        <i style={{ width: `${100 * along}%` }} />
        <u title={`Guideline: ${spell(limit)}`} style={{ left: `${(100 * GUIDELINE_AT) / DECADES}%` }} />
      </div>
    </div>
  );
}

function Formula({
  sizing,
  onBytes,
}: {
  readonly sizing: Sizing;
  onBytes(name: string, bytes: number): void;
}): ReactNode {
  const { columns, largest } = sizing;
  const of = (...kinds: string[]): Sizing['columns'] => columns.filter(({ kind }) => kinds.includes(kind));
  const sum = (...kinds: string[]): number => of(...kinds).reduce((total, { bytes }) => total + bytes, 0);
  const [rows, cells, bytes] = [largest.rows, largest.cells, largest.bytes].map((amount) =>
    amount.toLocaleString('en'),
  );
  return (
    <div className="model-formula">
      <h3>How it is worked out</h3>
      <p>
        {rows} rows × {of('regular').length} regular columns + {of('static').length} static = <b>{cells} cells</b>
      </p>
      <p>
        {sum('partition_key')} B key + {sum('static')} B static + {rows} rows × {sum('regular', 'clustering')} B + 8 B ×{' '}
        {cells} cells = <b>{bytes} bytes</b> before compression
      </p>
      {largest.entries > largest.cells && <p>The rows have no cells, so they are counted in their place.</p>}
      <div className="model-columns">
        {columns.map(({ name, kind, bytes, descending }) => (
          <div key={name}>
            <code>{name}</code>
            <KeyBadge kind={kind} descending={descending} />
            <NumberInput
              label={`Bytes in ${name}`}
              value={bytes}
              {...WORKLOAD_BOUNDS.columnBytes}
              onChange={(next) => onBytes(name, next)}
            />
            <span className="muted">B</span>
          </div>
        ))}
      </div>
    </div>
  );
}

function Size({ design, table, expectation }: TableBench): ReactNode {
  const work = design.workOn(table);
  const { workload } = work;
  const request = {
    keyspace: design.keyspace.name,
    table: table.name,
    workload,
    bucket: work.bucket,
    shards: work.shards,
  };
  const { data: sizing, error } = useAdvice('sizeTable', request);
  if (!sizing) return <Pending error={error} />;
  const { steps, largest, limits, nodes, key, hot, hottestShare, unbounded } = sizing;
  const { bucket = sizing.bucket, shards = sizing.shards } = work;
  const [tone, standing] = STANDINGS[largest.standing];
  const setBytes = (name: string, bytes: number): void => {
    const columnBytes = [...new Map(workload?.columnBytes).set(name, bytes)];
    design.changeWork(table, { workload: { ...workload, columnBytes } });
  };
  const compare = (): void => {
    const candidates = [...new Set([expectation.key, key, ...(work.candidates ?? expectation.candidates)])].slice(
      0,
      MAX_CANDIDATES,
    );
    design.changeWork(table, { candidates, workload: shards > 1 ? { ...workload, shards } : workload });
    bringForward('Compare keys');
  };
  const entry = largest.entries > largest.cells ? 'row' : 'cell';
  const after = expectation.rowPerSubject ? '' : ` after ${retention(expectation.workload.keepDays)}`;
  return (
    <Panel
      subtitle={
        <>
          <code>{table.name}</code> · {roughly(sizing.totalRows)} rows{after}
        </>
      }
    >
      <div className="model-size">
        <div>
          <h3>Cut the partitions</h3>
          <label className="model-slider">
            <span>
              Time bucket <b>{bucket}</b>
            </span>
            <input
              type="range"
              aria-label="Time bucket"
              aria-valuetext={bucket}
              max={steps.length - 1}
              value={steps.findIndex((step) => step.bucket === bucket)}
              onChange={({ target }) => design.changeWork(table, { bucket: steps[target.valueAsNumber].bucket })}
            />
            <span className="model-ticks" aria-hidden>
              {steps.map((step) => (
                <span key={step.bucket} className={step.largest.standing}>
                  {step.bucket === 'minute' ? 'min' : step.bucket}
                  <br />
                  {step.largest.standing === 'within' ? '✓' : '✕'}
                </span>
              ))}
            </span>
          </label>
          <label className="model-slider">
            <span>
              Shards <b>{shards === 1 ? 'none' : shards}</b>
            </span>
            <input
              type="range"
              aria-label="Shards"
              min={1}
              max={MOST_SHARDS}
              value={shards}
              onChange={({ target }) => design.changeWork(table, { shards: target.valueAsNumber })}
            />
          </label>
          <p className="model-key">
            <code>{key}</code>
            {key !== expectation.key && <Button onClick={compare}>Compare</Button>}
          </p>
          {(bucket !== 'none' || shards > 1) && (
            <p className="muted">
              The price: a query reads {count(shards, 'partition')}
              {bucket !== 'none' && ` for each ${bucket} that it spans`}.
            </p>
          )}
        </div>
        <div role="status">
          <h3>Largest partition: {count(largest.rows, 'row')}</h3>
          <Gauge amount={largest.entries} limit={limits.cells} spell={(amount) => `${roughly(amount)} ${entry}s`} />
          <Gauge amount={largest.bytes} limit={limits.bytes} spell={projectedBytes} />
          <Verdict tone={tone}>{standing}</Verdict>
          {unbounded && (
            <Verdict tone={tone === 'good' ? 'muted' : 'warning'}>It grows until old rows are deleted</Verdict>
          )}
          {hot && <Verdict tone="bad">Hot: one partition takes {percent(hottestShare)} of the writes</Verdict>}
        </div>
        <div>
          <h3>Writes per node, at any one moment</h3>
          <Bars label="Writes per node" bars={writeBars(nodes)} showAmounts />
          <h3>Data per node</h3>
          <Bars label="Data per node" bars={dataBars(nodes)} showAmounts />
        </div>
        <Formula sizing={sizing} onBytes={setBytes} />
      </div>
    </Panel>
  );
}

export function SizeView(): ReactNode {
  return <ForTable view={Size} />;
}
