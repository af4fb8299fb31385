import { proxy, type Remote, wrap } from 'comlink';
import type { Client, Engine, Reply, ServerClient, Status, Whereabouts } from '../../engine/index.ts';
import { useDatabase } from '../state/database.ts';
import { usePreferences } from '../state/preferences.ts';

const CLOSED = { error: { message: 'The database was closed before it answered.' } };
const MAX_ERRAND_SECONDS = 180;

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

/** The way to a database, wherever it is. */
export interface Line {
  readonly call: Engine['call'];
  stop(): void;
}

type Place = Whereabouts | { readonly kind: 'served' };

function lineToWorker(place: Whereabouts, onStatus: (status: Status) => void, fail: (reason: string) => void): Line {
  const { engine, stop } = startWorker(fail);
  void engine.open(place, usePreferences.getState().session, proxy(onStatus)).then(fail);
  return { call: (method, args) => engine.call(method, args), stop };
}

function lineToServer(onStatus: (status: Status) => void, fail: (reason: string) => void): Line {
  const line = import('./server.ts').then(({ dial }) => dial(onStatus));
  line.catch((error) => fail(String(error)));
  return { call: async (method, args) => (await line).call(method, args), stop: async () => (await line).stop() };
}

let connection: (Line & { readonly place: Place }) | undefined;
/** Calls that have had no answer yet, each with the way to send it. */
const waiting = new Map<(reply: Reply<unknown>) => void, (line: Line) => void>();

/** Ends a worker, and with it any statement that is running. Another tab of the workspace takes over the data. */
export function disconnect(): void {
  if (!connection) return;
  connection.stop();
  connection = undefined;
  for (const answer of waiting.keys()) answer(CLOSED);
  waiting.clear();
  useDatabase.setState({ status: undefined, failure: undefined, served: undefined, outage: undefined });
}

/** Points `client` at a database, in a new worker or at the server. Calls that were made while there was none go to it. */
export function connect(place: Place): void {
  disconnect();
  const fail = (failure: string): void => {
    if (connection === own) useDatabase.setState({ failure });
  };
  const onStatus = (status: Status): void => {
    if (connection === own) showStatus(status);
  };
  const line = place.kind === 'served' ? lineToServer(onStatus, fail) : lineToWorker(place, onStatus, fail);
  const own = { ...line, place };
  connection = own;
  for (const send of waiting.values()) send(own);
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
    const send = (line: Line): void =>
      void line.call(method, args).then((reply) => waiting.delete(answer) && answer(reply));
    waiting.set(answer, send);
    if (connection) send(connection);
  });
}

/** The engine's methods. None of them rejects: each gives its data or says what went wrong. */
export const client = new Proxy({} as Client, {
  get:
    (_, method: keyof Client) =>
    (...args: unknown[]): Promise<Reply<unknown>> =>
      call(method, args),
});

/** The same, with what only a local server answers. */
export const server = client as ServerClient;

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
