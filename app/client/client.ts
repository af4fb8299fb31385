import { proxy, type Remote, wrap } from 'comlink';
import type { Client, Engine, Reply, Status, Whereabouts } from '../../engine/index.ts';
import { useDatabase } from '../state/database.ts';
import { usePreferences } from '../state/preferences.ts';

const CLOSED = { error: { message: 'The database was closed before it answered.' } };
const MAX_ERRAND_SECONDS = 180;

/** The one place that knows where the engine is. */
function startWorker(onFailure: (reason: string) => void): { engine: Remote<Engine>; stop: () => void } {
  const worker = new Worker(new URL('../../engine/worker.ts', import.meta.url), { type: 'module' });
  worker.addEventListener('error', (event) => onFailure(event.message ?? 'The engine’s script could not be loaded.'));
  return { engine: wrap<Engine>(worker), stop: () => worker.terminate() };
}

function showStatus(status: Status): void {
  const { keyspace, consistency, serialConsistency, coordinator, tracing } = status;
  usePreferences.setState({ session: { keyspace, consistency, serialConsistency, coordinator, tracing } });
  useDatabase.setState((before) => ({
    status,
    revision: before.revision + Number(status.version !== before.status?.version),
  }));
}

let connection: (ReturnType<typeof startWorker> & { readonly place: Whereabouts }) | undefined;
/** Calls that have had no answer yet, each with the way to send it. */
const waiting = new Map<(reply: Reply<unknown>) => void, (engine: Remote<Engine>) => void>();

/** Ends the worker, and with it any statement that is running. Another tab of the workspace takes over the data. */
export function disconnect(): void {
  if (!connection) return;
  connection.stop();
  connection = undefined;
  for (const answer of waiting.keys()) answer(CLOSED);
  waiting.clear();
  useDatabase.setState({ status: undefined, failure: undefined });
}

/** Points `client` at a database, in a new worker. Calls that were made while there was none go to it. */
export function connect(place: Whereabouts): void {
  disconnect();
  const fail = (failure: string): void => {
    if (connection === own) useDatabase.setState({ failure });
  };
  const own = { ...startWorker(fail), place };
  connection = own;
  const onStatus = proxy((status: Status) => connection === own && showStatus(status));
  void own.engine.open(place, usePreferences.getState().session, onStatus).then(fail);
  for (const send of waiting.values()) send(own.engine);
}

/** The name of the open database, if a new worker would find all of it in storage. */
export function restartable(): string | undefined {
  const storage = useDatabase.getState().status?.storage;
  return connection?.place.kind === 'stored' && storage && !('reason' in storage) ? connection.place.name : undefined;
}

function restart(name: string | undefined): void {
  if (connection && name !== undefined && name === restartable()) connect(connection.place);
}

const restarts = new BroadcastChannel('ringside restarts');
restarts.onmessage = ({ data }: MessageEvent<string>) => restart(data);

/**
 * Ends a statement that will not end by itself. It may be running in another tab's worker, so each tab of the workspace
 * replaces its own, and the database opens again at its last commit.
 */
export function restartEngine(): void {
  restarts.postMessage(restartable());
  restart(restartable());
}

function call(method: keyof Client, args: unknown[]): Promise<Reply<unknown>> {
  return new Promise((answer) => {
    const send = (engine: Remote<Engine>): void =>
      void engine.call(method, args).then((reply) => waiting.delete(answer) && answer(reply));
    waiting.set(answer, send);
    if (connection) send(connection.engine);
  });
}

/** The engine's methods. None of them rejects: each gives its data or says what went wrong. */
export const client = new Proxy({} as Client, {
  get:
    (_, method: keyof Client) =>
    (...args: unknown[]): Promise<Reply<unknown>> =>
      call(method, args),
});

/** Has a worker of its own do one job, so that a file which would hang or crash it cannot touch the open workspace. */
export function errand<Data>(job: (engine: Remote<Engine>) => Promise<Reply<Data>>): Promise<Reply<Data>> {
  return new Promise((resolve) => {
    const finish = (reply: Reply<Data>): void => {
      stop();
      clearTimeout(timer);
      resolve(reply);
    };
    const fail = (message: string): void => finish({ error: { message } });
    const { engine, stop } = startWorker(fail);
    const timer = setTimeout(fail, MAX_ERRAND_SECONDS * 1000, `It took more than ${MAX_ERRAND_SECONDS} seconds.`);
    job(engine).then(finish, (error) => fail(String(error)));
  });
}
