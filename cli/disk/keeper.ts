import type { Host } from '../../engine/index.ts';
import type { Keeper } from '../protocol/connection.ts';

const RETRY_MILLIS = 1000;

/** Saves for all of a server's connections. Those that ask while one commit is on its way share the next. */
export class GroupCommit implements Keeper {
  private savedVersion: number;
  private current: Promise<string | undefined> = Promise.resolve(undefined);
  private next: Promise<string | undefined> | undefined;

  /** @param report Told when saving starts to fail, and why, and again when it works. */
  constructor(
    private readonly host: Host,
    report: (failure: string | undefined) => void,
  ) {
    this.savedVersion = host.database.cluster.version;
    let failing = false;
    host.listeners.add(() => {
      if (failing === (this.failure !== undefined)) return;
      failing = !failing;
      report(this.failure);
    });
    setInterval(() => failing && this.save(), RETRY_MILLIS).unref();
  }

  get unsaved(): boolean {
    return this.host.database.cluster.version !== this.savedVersion;
  }

  get failure(): string | undefined {
    const { storage } = this.host;
    return 'reason' in storage ? storage.reason : undefined;
  }

  save(): Promise<string | undefined> {
    const commit = async (): Promise<string | undefined> => {
      this.next = undefined;
      const { version } = this.host.database.cluster;
      const failure = await this.host.save();
      if (failure === undefined) this.savedVersion = version;
      return failure;
    };
    if (!this.next) this.current = this.next = this.current.then(commit);
    return this.next;
  }
}
