import { client } from '../client/client.ts';
import { fetchSample } from '../scripts/languages.ts';
import { addScript, loadScripts, putScript, useScripts } from '../scripts/scripts.ts';
import { showToast } from '../state/overlay.ts';
import { orToast, runScript } from '../state/run.ts';
import { select } from '../state/selection.ts';

/** The scripts are saved last, so a visit that is cut short counts for nothing and the next one starts afresh. */
async function openSample(): Promise<void> {
  const [data, queries] = await Promise.all(['lighthouses.cql', 'lighthouses-queries.cql'].map(fetchSample));
  const present = await orToast(client.seed(data));
  putScript({ id: 'sample-queries', name: 'Start here', text: queries, createdAtMillis: 0 });
  putScript({ id: 'sample-data', name: 'Sample data', text: data, createdAtMillis: 1 });
  if (!present) return;
  await runScript({ script: queries, selection: { start: 0, end: 0 } });
  select({ column: 'wind' });
}

export async function startVisit(): Promise<void> {
  await loadScripts();
  if (useScripts.getState().scripts.length > 0) return;
  try {
    await openSample();
  } catch {
    addScript();
    showToast({ message: 'The sample could not be fetched, so you start with an empty database.', bad: true });
  }
}
