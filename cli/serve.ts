import { Database, Host } from '../engine/index.ts';
import type { Watch } from './explorer/watch.ts';
import { LOOPBACK, listen } from './listen.ts';
import { protocolServer } from './protocol/server.ts';
import { runFiles } from './run.ts';

export interface ServeOptions {
  readonly port: number;
  readonly init?: readonly string[];
  /** The folder that keeps the database. */
  readonly data?: string;
  readonly explore?: boolean;
  readonly explorePort?: number;
  readonly open: boolean;
}

/** The scripts make a new database. One that was kept has had its start, and they would be refused or applied twice. */
async function initialize(host: Host, { init = [], data }: ServeOptions): Promise<void> {
  if (init.length === 0) return;
  if (!host.database.isNew) return console.error(`${data} already holds a database, so --init was not run.`);
  if (!(await runFiles(init, 'cql', false, host.database)))
    throw new Error('Not serving, because a statement of --init was refused.');
  const failure = await host.save();
  if (failure !== undefined) throw new Error(`Not serving, because what --init made could not be saved. ${failure}`);
}

/** A kept database remembers which nodes were stopped, and its user may not. */
function warnOfAbsentNodes({ cluster }: Database): void {
  const absent = cluster.ring.nodes.filter(({ id }) => cluster.node(id).status !== 'up').map(({ name }) => name);
  if (absent.length > 0)
    console.error(`Stopped or paused: ${absent.join(', ')}. In the explorer, :start all starts them.`);
}

/** Resolves to the explorer's link. */
async function explore(watch: Watch, host: Host, options: ServeOptions): Promise<string> {
  const { serveExplorer } = await import('./explorer/server.ts');
  host.keepTime();
  const opensBrowser = options.open && process.stdout.isTTY;
  return (await serveExplorer(watch, { port: options.explorePort, opensBrowser })).link;
}

/** The port opens only once the scripts have run, so a client that can connect finds the data there. */
export async function serve(options: ServeOptions): Promise<void> {
  const { data } = options;
  const disk = data === undefined ? undefined : await import('./disk/index.ts');
  const database = disk ? await disk.openFolder(data as string) : Database.inMemory();
  const host = new Host(String(Date.now()), database);
  await initialize(host, options);
  const keeper = disk && new disk.GroupCommit(host, console.error);
  const watches = options.explore || options.explorePort !== undefined;
  const watcher = watches ? new (await import('./explorer/watch.ts')).Watch(host, data) : undefined;
  const server = protocolServer(database, { keeper, watcher, listeners: host.listeners });
  const address = `${LOOPBACK}:${await listen(server, options.port)}`;
  watcher?.attend(server, address);
  const [{ dc }] = database.cluster.ring.nodes;
  const keeping = data === undefined ? 'lasts until it stops' : `is kept in ${data}`;
  warnOfAbsentNodes(database);
  console.log(`Ringside speaks CQL at ${address}, in the data centre ${dc}. Its data ${keeping}.`);
  if (watcher) console.log(`Watch it at ${await explore(watcher, host, options)}`);
}
