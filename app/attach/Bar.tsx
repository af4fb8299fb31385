/** What the top of the page says of a real cluster. */
import { FlaskConical, Network } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import type { CatalogKeyspace, Overview } from '../../engine/index.ts';
import { useInspect } from '../client/useInspect.ts';
import { currentScript, editScript, useScripts } from '../scripts/scripts.ts';
import { useScreen } from '../state/screen.ts';
import { select, useSelection } from '../state/selection.ts';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { count } from '../ui/format.ts';
import { useOverview } from './real.ts';
import { simulate } from './simulate.ts';

/** A first visit gets a table picked and a query to try. The query is not run. */
function welcome(keyspaces: readonly CatalogKeyspace[]): void {
  const keyspace = keyspaces.find(({ system, tables }) => !system && tables.length > 0);
  if (!keyspace) return;
  const [table] = keyspace.tables;
  const { keyspace: picked, hbase } = useSelection.getState();
  if (hbase || !keyspaces.some(({ name }) => name === picked)) select({ keyspace: keyspace.name, table: table.name });
  if (useScripts.getState().scripts.length > 1 || currentScript()?.text !== '') return;
  const script = `-- This runs on the real cluster. It names no\n-- partition, so it scans until it has 20 rows.\nSELECT * FROM ${table.cql} LIMIT 20;\n`;
  editScript({ name: 'Start here', text: script });
}

function Facts({ overview, onClose }: { readonly overview: Overview; readonly onClose: () => void }): ReactNode {
  const { clusterName, partitioner, nodes, omissions } = overview;
  const releases = [...new Set(nodes.map(({ release }) => release))].join(' and ');
  return (
    <Dialog title={clusterName} onClose={onClose}>
      <div className="real-facts">
        <p>
          A real cluster: {count(nodes.length, 'node')} of Cassandra {releases}, with {partitioner}. Its ring and schema
          are read again every few seconds.
        </p>
        <h3>What it does not reveal</h3>
        <ul>
          <li>Older versions of a cell, tombstones, and where replicas differ</li>
          <li>Memtables, SSTables, hints and the load of each node</li>
          <li>How many partitions a table has, or how large they are, without a scan</li>
          <li>Which nodes the others take for down. Here, “down” means out of this computer’s reach</li>
        </ul>
        {omissions.length > 0 && (
          <>
            <h3>What Ringside could not take over</h3>
            <ul>
              {omissions.map((omission) => (
                <li key={omission}>{omission}</li>
              ))}
            </ul>
          </>
        )}
      </div>
    </Dialog>
  );
}

export function ClusterBar(): ReactNode {
  const overview = useOverview();
  const keyspaces = useInspect('catalog', {}).data;
  const hasScripts = useScripts(({ scripts }) => scripts.length > 0);
  const [welcomed, setWelcomed] = useState(false);
  const [open, setOpen] = useState(false);
  useEffect(() => {
    if (welcomed || !keyspaces || !hasScripts) return;
    setWelcomed(true);
    welcome(keyspaces);
  }, [welcomed, keyspaces, hasScripts]);
  if (!overview) return null;
  const away = overview.nodes.filter(({ reached }) => reached === false).length;
  return (
    <>
      <Button icon={Network} className="real-cluster" aria-haspopup="dialog" onClick={() => setOpen(true)}>
        <span className="real-badge">Real</span>
        <span className="truncate">{overview.clusterName}</span>
        <span>· {count(overview.nodes.length, 'node')}</span>
        {away > 0 && <span className="node-state">{away} away</span>}
        {overview.omissions.length > 0 && <span className="muted">· {overview.omissions.length} left out</span>}
      </Button>
      {open && <Facts overview={overview} onClose={() => setOpen(false)} />}
    </>
  );
}

export function SimulateButton(): ReactNode {
  const [busy, setBusy] = useState(false);
  const start = (): void => {
    setBusy(true);
    void simulate().finally(() => setBusy(false));
  };
  return (
    <Button
      variant="primary"
      className="simulate"
      icon={FlaskConical}
      disabled={busy}
      title="Copy the nodes, tokens and schema into a simulated workspace, where racks can fail"
      onClick={start}
    >
      Simulate a copy
    </Button>
  );
}

export function ClusterNotice(): ReactNode {
  const trouble = useOverview()?.trouble;
  const screen = useScreen();
  if (trouble === undefined) {
    if (screen !== 'model') return null;
    return (
      <p className="note banner">
        The schema and the ring are real. Counts and sizes here come from generated rows, not from the cluster’s.
      </p>
    );
  }
  return (
    <div className="note bad banner" role="alert">
      <p>
        <strong>The cluster cannot be read.</strong> {trouble} The ring and the schema are as they last were, and
        Ringside keeps trying.
      </p>
    </div>
  );
}
