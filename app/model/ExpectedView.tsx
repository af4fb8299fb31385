import { Sprout } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { WORKLOAD_BOUNDS, type Workload } from '../../engine/index.ts';
import { useReal } from '../attach/either.tsx';
import { Progress } from '../results/Progress.tsx';
import { select } from '../state/selection.ts';
import { Button } from '../ui/Button.tsx';
import { Panel } from '../ui/Panel.tsx';
import { ForTable } from './ForTable.tsx';
import { GenerateDialog } from './GenerateDialog.tsx';
import { MeasureInput, NumberInput } from './inputs.tsx';
import type { TableBench } from './workbench.ts';

const SECONDS = { seconds: 1, minutes: 60, hours: 3600, days: 86_400 };
const DAYS = { days: 1, weeks: 7, years: 365 };
const DISTRIBUTIONS: Readonly<Record<Workload['distribution'], string>> = {
  series: 'Time series, in step',
  uniform: 'Uniform, at random',
  skewed: 'Skewed (Zipf 1.1)',
};

function Expected(bench: TableBench): ReactNode {
  const real = useReal();
  const { design, table, expectation } = bench;
  const [generating, setGenerating] = useState(false);
  const own = design.workOn(table).workload;
  const workload = { ...expectation.workload, ...own };
  const change = (changed: Partial<Workload>): void => design.changeWork(table, { workload: { ...own, ...changed } });
  const { rowPerSubject, subject } = expectation;
  const subjects = rowPerSubject ? 'Rows' : subject ? `Values of ${subject}` : 'Writers';
  return (
    <Panel
      actions={
        !real && (
          <Button icon={Sprout} disabled={table.viewOf !== undefined} onClick={() => setGenerating(true)}>
            Generate rows
          </Button>
        )
      }
    >
      <div className="model-expected">
        <span>Table</span>
        <select
          aria-label="Table"
          className="mono"
          value={table.name}
          onChange={({ target }) => select({ keyspace: design.keyspace.name, table: target.value })}
        >
          {design.keyspace.tables.map(({ name }) => (
            <option key={name}>{name}</option>
          ))}
        </select>
        <span className="truncate">{subjects}</span>
        <NumberInput
          label={subjects}
          value={workload.subjects}
          {...WORKLOAD_BOUNDS.subjects}
          onChange={(subjects) => change({ subjects })}
        />
        <span>{rowPerSubject ? 'Each is written every' : 'Each gets a row every'}</span>
        <div>
          <MeasureInput
            label="Time between rows"
            value={workload.everySeconds}
            {...WORKLOAD_BOUNDS.everySeconds}
            units={SECONDS}
            onChange={(everySeconds) => change({ everySeconds })}
          />
        </div>
        {!rowPerSubject && (
          <>
            <span>Kept for</span>
            <div>
              <MeasureInput
                label="Kept for"
                value={workload.keepDays}
                {...WORKLOAD_BOUNDS.keepDays}
                units={DAYS}
                onChange={(keepDays) => change({ keepDays })}
              />
            </div>
            <span>Spread</span>
            <select
              aria-label="Spread"
              value={workload.distribution}
              onChange={({ target }) => change({ distribution: target.value as Workload['distribution'] })}
            >
              {Object.entries(DISTRIBUTIONS).map(([name, words]) => (
                <option key={name} value={name}>
                  {words}
                </option>
              ))}
            </select>
          </>
        )}
      </div>
      {generating ? <GenerateDialog bench={bench} onClose={() => setGenerating(false)} /> : <Progress />}
    </Panel>
  );
}

export function ExpectedView(): ReactNode {
  return <ForTable view={Expected} />;
}
