import { Database } from '../engine/index.ts';
import { LOOPBACK, listen } from './listen.ts';
import { protocolServer } from './protocol/server.ts';
import { runFiles } from './run.ts';

/** The port opens only once the scripts have run, so a client that can connect finds the data there. */
export async function serve(port: number, scripts: readonly string[]): Promise<void> {
  const database = Database.inMemory();
  if (!(await runFiles(scripts, 'cql', false, database))) {
    throw new Error('Not serving, because a statement of --init was refused.');
  }
  const address = `${LOOPBACK}:${await listen(protocolServer(database), port)}`;
  const [{ dc }] = database.cluster.ring.nodes;
  console.log(`Ringside speaks CQL at ${address}, in the data centre ${dc}. Its data lasts until it stops.`);
}
