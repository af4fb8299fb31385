import { proxy, wrap } from 'comlink';
import type { Client, Endpoint, Reply, Status } from '../../engine/index.ts';
import { useDatabase } from '../state/database.ts';
import { usePreferences } from '../state/preferences.ts';

function showStatus(status: Status): void {
  const { keyspace, consistency, serialConsistency } = status;
  usePreferences.setState({ session: { keyspace, consistency, serialConsistency } });
  useDatabase.setState((before) => ({
    status,
    revision: before.revision + Number(status.version !== before.status?.version),
  }));
}

/** The one place that knows where the engine is. */
function connect(): Endpoint['call'] {
  const worker = new Worker(new URL('../../engine/worker.ts', import.meta.url), { type: 'module' });
  const fail = (failure: string): void => useDatabase.setState({ failure });
  worker.addEventListener('error', (event) => fail(event.message ?? 'Its script could not be loaded.'));
  const endpoint = wrap<Endpoint>(worker);
  void endpoint.open(usePreferences.getState().session, proxy(showStatus)).then(fail);
  return (method, args) => endpoint.call(method, args);
}

const call = connect();

/** The engine's methods. None of them rejects: each gives its data or says what went wrong. */
export const client = new Proxy({} as Client, {
  get:
    (_, method: keyof Client) =>
    (...args: unknown[]): Promise<Reply<unknown>> =>
      call(method, args),
});
