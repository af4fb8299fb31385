import { expose } from 'comlink';
import { Database } from './database.ts';
import { openIndexedDbStore } from './persist/indexeddb.ts';
import { Host } from './service/host.ts';
import { reply } from './service/reply.ts';
import { Tab } from './service/tabs.ts';

const DATABASE_NAME = 'ringside';
const TICK_MILLIS = 1000;
const NO_LOCKS = 'Saving needs Web Locks, which browsers give only to pages served over HTTPS or from this computer.';

/** If the browser has no storage to give, the database lives in memory. Stored data that cannot be read is an error. */
async function openHost(id: string, locked: boolean): Promise<Host> {
  const options = { seed: crypto.getRandomValues(new Uint32Array(1))[0], now: Date.now };
  const store = locked ? await reply(() => openIndexedDbStore(DATABASE_NAME)) : { error: { message: NO_LOCKS } };
  const host = store.error
    ? new Host(id, Database.inMemory(options), store.error.message)
    : new Host(id, await Database.open(store.data, options));
  setInterval(() => void host.tick(), TICK_MILLIS);
  return host;
}

expose(new Tab(DATABASE_NAME, openHost));
