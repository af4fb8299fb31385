import './files.css';
import { type ReactNode, useState } from 'react';
import { useInspect } from '../client/useInspect.ts';
import { closeDialog } from '../state/overlay.ts';
import { runCommand } from '../state/run.ts';
import { useSelection } from '../state/selection.ts';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { exportWorkspace } from '../workspaces/transfer.ts';
import { Choice } from './Choice.tsx';

interface Subject {
  /** As a `:` command names it. Empty for everything. */
  readonly name: string;
  readonly title: string;
  /** Present if it is one table. */
  readonly table?: { readonly name: string; readonly cql: string };
}

const FORMATS = [
  {
    format: 'cql',
    extension: 'cql',
    title: 'CQL script',
    about: 'Schema and data, with timestamps and TTLs. It runs on real Cassandra.',
  },
  {
    format: 'spreadsheet',
    extension: 'csv',
    title: 'CSV',
    about: 'For a spreadsheet. Text that would run as a formula gets an apostrophe.',
  },
  { format: 'json', extension: 'json', title: 'JSON', about: 'An array, with an object for each row.' },
  { format: 'jsonl', extension: 'jsonl', title: 'JSON Lines', about: 'An object on each line.' },
] as const;

function commandFor({ name, table }: Subject, { format, extension }: (typeof FORMATS)[number]): string {
  const file = `${table?.name ?? (name || 'ringside')}.${extension}`;
  if (table && format !== 'cql') return `COPY ${table.cql} TO '${file}' WITH FORMAT = '${format}';`;
  return [':dump', name, '--to', file].filter(Boolean).join(' ');
}

export function ExportDialog(): ReactNode {
  const { data: catalog = [] } = useInspect('catalog', {});
  const { keyspace, table } = useSelection.getState();
  const [name, setName] = useState([keyspace, table].filter(Boolean).join('.'));
  const [wanted, setWanted] = useState<(typeof FORMATS)[number]>(FORMATS[0]);
  const keyspaces = catalog.filter(({ system }) => !system);
  const subjects: Subject[] = [
    { name: '', title: 'Every keyspace' },
    ...keyspaces.flatMap((each) => [
      { name: each.name, title: `All of ${each.name}` },
      ...each.tables.map((own) => ({ name: `${each.name}.${own.name}`, title: own.cql, table: own })),
    ]),
  ];
  const subject = subjects.find((each) => each.name === name) ?? subjects[0];
  const chosen = subject.table ? wanted : FORMATS[0];
  const command = commandFor(subject, chosen);
  const start = (): void => {
    closeDialog();
    void runCommand(command);
  };
  const footer = (
    <>
      <Button onClick={() => void exportWorkspace()}>Export workspace</Button>
      <Button variant="primary" disabled={keyspaces.length === 0} onClick={start}>
        Export
      </Button>
    </>
  );
  return (
    <Dialog title="Export data" onClose={closeDialog} footer={footer}>
      <div className="file-form">
        <Choice
          label="What"
          value={subject.name}
          options={subjects.map((each) => [each.name, each.title])}
          onChange={setName}
        />
        <fieldset className="file-formats" aria-label="Format">
          {FORMATS.map((each) => {
            const disabled = !subject.table && each.format !== 'cql';
            return (
              <label key={each.format}>
                <input
                  type="radio"
                  name="format"
                  checked={each === chosen}
                  disabled={disabled}
                  onChange={() => setWanted(each)}
                />
                <strong>{each.title}</strong>
                <span className="muted">{disabled ? 'For one table at a time.' : each.about}</span>
              </label>
            );
          })}
        </fieldset>
        <pre className="note">{keyspaces.length > 0 ? command : 'There is no keyspace to export.'}</pre>
        <p className="muted">Only an exported workspace has HBase tables, tombstones and old versions.</p>
      </div>
    </Dialog>
  );
}
