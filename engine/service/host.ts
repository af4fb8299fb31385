import type { Database } from '../database.ts';
import type { Storage } from './protocol.ts';
import { messageOf } from './reply.ts';

const TICK_MILLIS = 1000;

/** A database that several clients share. It knows whether everything is saved, and tells them when anything changes. */
export class Host {
  readonly listeners = new Set<() => void>();
  private changes = 0;
  private committing = 0;
  private failure: string | undefined;

  /**
   * @param id Differs from that of any host before it, so that a client can tell that it has a new one.
   * @param unavailable Why the database lives in memory only, if it does.
   */
  constructor(
    readonly id: string,
    readonly database: Database,
    private readonly unavailable?: string,
  ) {}

  get version(): string {
    return `${this.id} ${this.changes}`;
  }

  get storage(): Storage {
    if (this.unavailable !== undefined) return { state: 'unavailable', reason: this.unavailable };
    if (this.failure !== undefined) return { state: 'failed', reason: this.failure };
    return { state: this.committing > 0 ? 'saving' : 'saved' };
  }

  /** Follows anything that may have changed the database. It resolves once that is saved, or known not to be. */
  async commit(): Promise<void> {
    await this.save();
    this.changed();
  }

  /** Saves without having the views drawn again. Resolves to why it could not, if it could not. */
  async save(): Promise<string | undefined> {
    this.committing++;
    this.announce();
    this.failure = await this.database.commit().then(() => undefined, messageOf);
    this.committing--;
    return this.failure;
  }

  /** Has the views drawn again. */
  changed(): void {
    this.changes++;
    this.announce();
  }

  /** From now on, what waits on the clock, such as the delivery of hints, happens though no request has come. */
  keepTime(): void {
    setInterval(() => this.database.catchUp() && this.commit(), TICK_MILLIS);
  }

  private announce(): void {
    for (const listener of this.listeners) listener();
  }
}
