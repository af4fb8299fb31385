/** The explorer on a database that an application is using. */
import type { Server } from 'node:net';
import {
  Activity,
  type ActivityReport,
  type Answerer,
  type Host,
  type ServedPlace,
  Service,
  type SessionSettings,
} from '../../engine/index.ts';
import type { Watcher } from '../protocol/connection.ts';
import type { Backend } from './calls.ts';

/** The views are drawn from the application's own database, on its thread. They rest this many times as long as they took. */
const REST_FACTOR = 9;

export class Watch implements Backend, Watcher {
  private readonly door = { address: '', connections: 0 };
  private readonly activity = new Activity(Date.now);
  private unseen = false;
  private restUntilMillis = 0;

  /** @param folder Where the database is kept, if it is. */
  constructor(
    private readonly host: Host,
    private readonly folder?: string,
  ) {}

  get place(): ServedPlace {
    const keeping =
      this.folder === undefined
        ? { label: 'In memory', detail: 'The server holds this database until it stops.' }
        : { label: 'On disk', detail: `The server keeps this database in ${this.folder}.` };
    return { kind: 'simulated', name: this.door.address, keeping };
  }

  /** Takes note of where the protocol listens, and counts its connections. */
  attend(server: Server, address: string): void {
    this.door.address = address;
    server.on('connection', (socket) => {
      this.door.connections++;
      socket.on('close', () => this.door.connections--);
    });
  }

  readonly begin: Watcher['begin'] = (sent, session, asked) => {
    const { database } = this.host;
    const { version } = database.cluster;
    const { trace, finish } = this.activity.begin(sent, session, asked);
    return {
      trace,
      finish: (outcome) => {
        if (database.cluster.version !== version) {
          // Undo turns the whole database back, and must never take away what an application was told had been written.
          database.forgetHistory();
          this.unseen = true;
        }
        try {
          finish(outcome);
        } catch (error) {
          // A fault in watching must not become the application's answer.
          console.error(error);
        }
      },
    };
  };

  connect(settings: SessionSettings | undefined): Answerer {
    const service = new Service(this.host, settings);
    const own: Answerer = {
      status: () => {
        if (this.unseen && performance.now() >= this.restUntilMillis) {
          this.unseen = false;
          this.host.changed();
        }
        return service.status();
      },
      inspect: (...args: Parameters<Service['inspect']>) => this.restingAfter(() => service.inspect(...args)),
      activity: (): ActivityReport => ({ ...this.activity.report(), ...this.door }),
      clearActivity: () => this.activity.clear(),
    };
    return new Proxy(own, {
      get: (_, method: keyof Service) => own[method] ?? service[method]?.bind(service),
    });
  }

  private restingAfter<Result>(work: () => Result): Result {
    const started = performance.now();
    const result = work();
    this.restUntilMillis = Math.max(this.restUntilMillis, started) + (performance.now() - started) * (1 + REST_FACTOR);
    return result;
  }
}
