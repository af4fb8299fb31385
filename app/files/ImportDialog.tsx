import './files.css';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import type { CatalogKeyspace, ImportPlan, ImportRequest, ImportSettings, Reply } from '../../engine/index.ts';
import { client } from '../client/client.ts';
import { useInspect } from '../client/useInspect.ts';
import { closeDialog } from '../state/overlay.ts';
import { runScript } from '../state/run.ts';
import { useSelection } from '../state/selection.ts';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { Choice, TextField } from './Choice.tsx';
import { FieldTable } from './FieldTable.tsx';
import { useFiles } from './open.ts';
import { Preview, tally } from './Preview.tsx';
import { ReadingOptions } from './ReadingOptions.tsx';

const MAX_TABLE_NAME = 40;
/** After a change to one of these, the file has other fields, and what was chosen for the old ones no longer holds. */
const LAYOUT: readonly string[] = ['FORMAT', 'DELIMITER'];

/** A file that is named after a table goes into it. Any other makes a new table of its name. */
function firstRequest(file: string, keyspaces: readonly CatalogKeyspace[]): ImportRequest {
  const words = file
    .toLowerCase()
    .replace(/\.\w+$/, '')
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .match(/[a-z\d]+/g);
  const table = (words?.join('_') ?? 'imported').replace(/^\d/, 't_$&').slice(0, MAX_TABLE_NAME);
  const home = keyspaces.find(({ name }) => name === useSelection.getState().keyspace) ?? keyspaces.at(0);
  const isNew = !home?.tables.some(({ name }) => name === table);
  return { file, settings: {}, keyspace: home?.name ?? 'imported', table, isNew, choices: {}, key: [] };
}

/** The latest answer, and whether it is for the request as it stands. One question is out at a time. */
function usePlan(request: ImportRequest): [Reply<ImportPlan> | undefined, current: boolean] {
  const [answered, setAnswered] = useState<readonly [ImportRequest, Reply<ImportPlan>]>();
  const previous = useRef(Promise.resolve());
  useEffect(() => {
    let wanted = true;
    previous.current = previous.current.then(async () => {
      if (wanted) setAnswered([request, await client.planImport(request)]);
    });
    return () => {
      wanted = false;
    };
  }, [request]);
  return [answered?.[1], answered?.[0] === request];
}

function nextFile(): void {
  const waiting = useFiles.getState().waiting.slice(1);
  useFiles.setState({ waiting });
  if (waiting.length === 0) closeDialog();
}

export function ImportDialog(): ReactNode {
  const file = useFiles(({ waiting }) => waiting.at(0));
  const { data: catalog } = useInspect('catalog', {});
  if (!file || !catalog) return null;
  return (
    <Import
      key={`${file.name} ${file.lastModified}`}
      file={file.name}
      keyspaces={catalog.filter(({ system }) => !system)}
    />
  );
}

function Import({
  file,
  keyspaces,
}: {
  readonly file: string;
  readonly keyspaces: readonly CatalogKeyspace[];
}): ReactNode {
  const [first] = useState(() => firstRequest(file, keyspaces));
  const [request, setRequest] = useState(first);
  const [reply, current] = usePlan(request);
  const plan = reply?.data;
  const change = (part: Partial<ImportRequest>): void => setRequest({ ...request, ...part });
  const set = (part: ImportSettings): void =>
    change({
      settings: { ...request.settings, ...part },
      ...(LAYOUT.some((name) => name in part) && { choices: {}, key: [] }),
    });

  const tables = keyspaces.flatMap(({ name: keyspace, tables: own }) =>
    own.filter(({ viewOf }) => !viewOf).map((table) => ({ keyspace, ...table })),
  );
  const table = tables.find(
    ({ keyspace, name }) => !request.isNew && keyspace === request.keyspace && name === request.table,
  );
  const aim = (cql: string): void => {
    const { keyspace, name } = tables.find((each) => each.cql === cql) ?? {
      keyspace: first.keyspace,
      name: first.table,
    };
    change({ keyspace, table: name, isNew: cql === '', choices: {} });
  };
  const start = (): void => {
    if (plan?.script) void runScript({ script: plan.script, stepLabel: `Import ${file}` });
    nextFile();
  };

  const { preview } = plan ?? {};
  const isRough = preview && preview.rejected + preview.overwritten > 0;
  const footer = (
    <>
      <p role="status" className={isRough ? 'file-verdict rough' : 'file-verdict'}>
        {!reply ? 'Reading…' : preview ? tally(preview) : plan?.problem}
      </p>
      <Button variant="primary" disabled={!current || !preview?.imported} onClick={start}>
        Import
      </Button>
    </>
  );
  return (
    <Dialog wide title={`Import ${file}`} onClose={nextFile} footer={footer}>
      <div className="file-form">
        <div className="file-fields">
          <Choice
            label="Into"
            value={table?.cql ?? ''}
            options={[['', 'A new table'], ...tables.map(({ cql }) => [cql, cql] as const)]}
            onChange={aim}
          />
          {request.isNew && (
            <>
              <TextField label="Keyspace" value={request.keyspace} onChange={(keyspace) => change({ keyspace })} />
              <TextField label="Table" value={request.table} onChange={(name) => change({ table: name })} />
            </>
          )}
        </div>
        {reply?.error && (
          <p className="note bad" role="alert">
            {reply.error.message}
          </p>
        )}
        <ReadingOptions
          settings={{ ...plan?.settings, ...request.settings }}
          needed={reply?.error !== undefined}
          onChange={set}
        />
        {plan?.questions.map(({ text, answers }) => (
          <div key={text} className="note warning file-question">
            <p>{text}</p>
            {answers.map(({ title, settings }) => (
              <Button key={title} onClick={() => set(settings)}>
                {title}
              </Button>
            ))}
          </div>
        ))}
        {plan && plan.fields.length > 0 && (
          <FieldTable
            fields={plan.fields}
            request={request}
            table={table}
            byName={plan.settings.FORMAT === 'json'}
            onChange={change}
          />
        )}
        {preview && <Preview preview={preview} />}
        {plan?.script && (
          <>
            <h3>What will run</h3>
            <pre className="note">{plan.script}</pre>
          </>
        )}
      </div>
    </Dialog>
  );
}
