import { type ReactNode, useState } from 'react';
import { MAX_GENERATED_ROWS, type Outcome } from '../../engine/index.ts';
import { Progress } from '../results/Progress.tsx';
import { runCommand, useRun } from '../state/run.ts';
import { showScreen } from '../state/screen.ts';
import { select } from '../state/selection.ts';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { generateCommand } from './generate.ts';
import { NumberInput } from './inputs.tsx';
import type { TableBench } from './workbench.ts';

export function GenerateDialog({
  bench,
  onClose,
}: {
  readonly bench: TableBench;
  readonly onClose: () => void;
}): ReactNode {
  const { design, table, expectation } = bench;
  const [rows, setRows] = useState(10_000);
  const [seed, setSeed] = useState(1);
  const [outcome, setOutcome] = useState<Outcome>();
  const running = useRun(({ progress }) => progress !== undefined);
  const keyspace = design.keyspace.name;
  const command = generateCommand(`${keyspace}.${table.name}`, rows, expectation, seed);
  const generate = async (): Promise<void> => {
    setOutcome(undefined);
    setOutcome(await runCommand(command));
  };
  const explore = (): void => {
    select({ keyspace, table: table.name });
    showScreen('explore');
  };
  return (
    <Dialog
      title={`Generate rows for ${table.name}`}
      onClose={onClose}
      footer={
        <>
          {outcome && !outcome.error && <Button onClick={explore}>Explore the table</Button>}
          <Button variant="primary" disabled={running} onClick={() => void generate()}>
            Generate
          </Button>
        </>
      }
    >
      <p>
        Values suit each column’s name and type, and are spread as the expected data says. The same seed gives the same
        rows. They are written to your table, and one undo takes them back.
      </p>
      <div className="model-expected model-generate">
        <span>Rows</span>
        <NumberInput label="Rows to generate" value={rows} min={1} max={MAX_GENERATED_ROWS} onChange={setRows} />
        <span>Seed</span>
        <NumberInput label="Seed" value={seed} min={0} max={2 ** 32 - 1} onChange={setSeed} />
      </div>
      <pre className="code">{command}</pre>
      <Progress />
      {outcome && (
        <p className={outcome.error ? 'note bad' : 'note good'} role="status">
          {outcome.error?.message ?? outcome.notices.join(' ')}
        </p>
      )}
    </Dialog>
  );
}
