import type { Host } from '../../engine/index.ts';
import type { Keeper } from '../protocol/outbox.ts';

const RETRY_MILLIS = 1000;

/** Saves for all of a server's connections. Those that ask while one commit is on its way share the next. */
export class GroupCommit implements Keeper {
  private savedVersion: number;
  private failing = false;
  private current: Promise<string | undefined> = Promise.resolve(undefined);
  private next: Promise<string | undefined> | undefined;

  /** @param report Told when saving starts to fail, and when it works again. */
  constructor(
    private readonly host: Host,
    private readonly report: (news: string) => void,
  ) {
    this.savedVersion = host.database.cluster.version;
    setInterval(() => (this.failing || this.failure !== undefined) && this.save(), RETRY_MILLIS).unref();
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
      if (this.failing !== (failure !== undefined))
        this.report(
          failure ? `The database cannot be saved, so writes are refused. ${failure}` : 'The database is saved again.',
        );
      this.failing = failure !== undefined;
      return failure;
    };
    if (!this.next) this.current = this.next = this.current.then(commit);
    return this.next;
  }
}
