import { client, server } from '../client/client.ts';
import { word } from '../cluster/nodes.ts';
import { addScript } from '../scripts/scripts.ts';
import { orToast, runScript } from '../state/run.ts';
import { showScreen } from '../state/screen.ts';
import { useSelection } from '../state/selection.ts';
import { SERVED_ID, useWorkspace } from '../workspaces/current.ts';
import { importWorkspace } from '../workspaces/transfer.ts';
import { currentView } from '../workspaces/view.ts';

/** Opens a simulated workspace with the cluster's nodes, tokens and schema, and asks it what each failure would leave. */
export async function simulate(): Promise<void> {
  const [{ data: overview }, { data: nodes }, { data: keyspaces = [] }] = await Promise.all([
    server.overview(),
    client.inspect('nodes', {}),
    client.inspect('catalog', {}),
  ]);
  const name = `${overview?.clusterName ?? 'Cluster'}, simulated`;
  // A workspace can be shared, and the key that is picked is real data.
  const { keyspace: picked, table } = useSelection.getState();
  const view = { ...currentView(), selection: { keyspace: picked, table } };
  const packed = await orToast(server.simulation({ name, pages: new Map(), view }));
  if (!packed || !nodes) return;
  const own = keyspaces.filter(({ system }) => !system);
  const keyspace = own.find((each) => each.name === picked) ?? own.at(0);
  await importWorkspace(new File([packed], 'The copy'));
  if (useWorkspace.getState().current?.id === SERVED_ID || !keyspace) return;

  const rack = word(`${nodes[0].dc}/${nodes[0].rack}`);
  const ask = `:availability ${keyspace.cql} QUORUM`;
  const intro =
    '-- These are the real nodes, tokens and schema, with\n-- no rows. Nothing here reaches the real cluster.\n\n';
  const first = `${intro}-- What would the loss of each node or rack leave?\n`;
  const script = `${first}${ask}\n\n-- Lose a rack, try your queries, and bring it back.\n:stop ${rack}\n${ask}\n:start ${rack}\n`;
  addScript('If a rack fails', script, 'cql');
  showScreen('explore');
  await runScript({ script, selection: { start: first.length, end: first.length + ask.length } });
}
