/**
 * Several tabs, one database. Every tab's worker asks for the same Web Lock. The one that gets it opens the stored data
 * and serves the others over broadcast channels; when its tab closes, the lock and the job pass to the next.
 */
import { expose, wrap } from 'comlink';
import type { Host } from './host.ts';
import { fetchRest } from './on-demand.ts';
import type { Reply, ScriptRequest, SessionSettings, Status } from './protocol.ts';
import { messageOf, reply } from './reply.ts';
import { type Client, Service } from './service.ts';

type Call = (method: keyof Client, args: readonly unknown[]) => Promise<Reply<unknown>>;

/** One tab's way to the database, wherever that is. */
export interface Endpoint {
  /** Resolves only if the database cannot be opened, to say why. */
  open(settings: SessionSettings | undefined, onStatus: (status: Status) => void): Promise<string>;
  readonly call: Call;
}

type Message =
  | { readonly kind: 'owning' }
  | { readonly kind: 'join'; readonly tab: string; readonly settings: SessionSettings | undefined }
  | { readonly kind: 'status'; readonly tab: string; readonly owner: string; readonly status: Status };

/** Asking these twice does no harm, so they are asked again if the owner goes before it answers. */
const REPEATABLE: ReadonlySet<keyof Client> = new Set([
  'status',
  'inspect',
  'start',
  'review',
  'complete',
  'help',
  'seed',
  'attach',
  'pack',
]);
const OWNER_LEFT =
  'The tab that held the database closed before it answered. Check what was applied before you run it again.';

interface Link {
  readonly owner: string;
  readonly call: Call;
  /** Called when another owner takes over, for each request that is still waiting. */
  readonly waiting: Set<() => void>;
}

/** These only report, or carry on with a run whose `start` has waited if it had to. */
const FOLLOWING: ReadonlySet<keyof Client> = new Set(['status', 'advance', 'outcome', 'rows']);

/** Whatever a user may have written waits for the whole engine, so none of it can be left half done for want of code. */
function needsRest(method: keyof Client, [request]: readonly unknown[]): boolean {
  if (method === 'seed' || method === 'start') return !(request as ScriptRequest).starter;
  return !FOLLOWING.has(method);
}

function dispatcher(service: Service): Call {
  return (method, args) =>
    reply(async () => {
      if (needsRest(method, args)) await fetchRest();
      return Reflect.apply(service[method], service, args);
    });
}

export class Tab implements Endpoint {
  private readonly id = crypto.getRandomValues(new Uint32Array(2)).join('-');
  private readonly channel: BroadcastChannel;
  private link: Link | undefined;
  private unlinked: (() => void)[] = [];
  private settings: SessionSettings | undefined;
  private onStatus: (status: Status) => void = () => {};

  /** @param openHost Opens the stored database if given `true`, and otherwise one in memory. */
  constructor(
    private readonly name: string,
    private readonly openHost: (id: string, locked: boolean) => Promise<Host>,
  ) {
    this.channel = new BroadcastChannel(name);
  }

  async open(settings: SessionSettings | undefined, onStatus: (status: Status) => void): Promise<string> {
    this.settings = settings;
    this.onStatus = onStatus;
    try {
      // Without locks, two tabs could write over each other's data, so nothing stored is touched.
      if (!(await this.holdOwnLock())) return await this.own(await this.openHost(this.id, false));
      this.follow();
      return await navigator.locks.request(this.name, async () => {
        const host = await this.openHost(this.id, true);
        this.serveOthers(host);
        return this.own(host);
      });
    } catch (error) {
      return messageOf(error);
    }
  }

  readonly call: Call = async (method, args) => {
    if (!this.link) await new Promise<void>((resolve) => this.unlinked.push(resolve));
    const { call, waiting } = this.link as Link;
    return new Promise((resolve) => {
      const orphaned = (): void =>
        resolve(REPEATABLE.has(method) ? this.call(method, args) : { error: { message: OWNER_LEFT } });
      waiting.add(orphaned);
      void call(method, args).then((answer) => waiting.delete(orphaned) && resolve(answer));
    });
  };

  /** A lock that this tab holds for life, so that the owner can tell when it has gone. False if there are no locks. */
  private holdOwnLock(): Promise<boolean> {
    return new Promise<boolean>((held, refused) => {
      navigator.locks.request(`${this.name} ${this.id}`, () => new Promise(() => held(true))).catch(refused);
    }).catch(() => false);
  }

  private connect(owner: string, call: Call): void {
    const before = this.link;
    this.link = { owner, call, waiting: new Set() };
    for (const resume of [...this.unlinked.splice(0), ...(before?.waiting ?? [])]) resume();
    before?.waiting.clear();
  }

  private report(status: Status): void {
    this.settings = status;
    this.onStatus(status);
  }

  private post(message: Message): void {
    this.channel.postMessage(message);
  }

  private follow(): void {
    const join = (): void => this.post({ kind: 'join', tab: this.id, settings: this.settings });
    this.channel.onmessage = ({ data: message }: MessageEvent<Message>) => {
      if (message.kind === 'owning') join();
      if (message.kind !== 'status' || message.tab !== this.id) return;
      if (message.owner !== this.link?.owner) {
        const remote = wrap<Call>(new BroadcastChannel(`${this.name} ${message.owner} ${this.id}`));
        this.connect(message.owner, (method, args) => remote(method, args));
      }
      this.report(message.status);
    };
    join();
  }

  /** Never settles, and so the lock is held until the tab closes. */
  private own(host: Host): Promise<never> {
    const service = new Service(host, this.settings);
    const report = (): void => this.report(service.status());
    host.listeners.add(report);
    report();
    this.connect(host.id, dispatcher(service));
    return new Promise(() => {});
  }

  private serveOthers(host: Host): void {
    const served = new Set<string>();
    this.channel.onmessage = ({ data: message }: MessageEvent<Message>) => {
      if (message.kind !== 'join' || served.has(message.tab)) return;
      const { tab, settings } = message;
      served.add(tab);
      const service = new Service(host, settings);
      const channel = new BroadcastChannel(`${this.name} ${host.id} ${tab}`);
      expose(dispatcher(service), channel);
      const report = (): void => this.post({ kind: 'status', tab, owner: host.id, status: service.status() });
      host.listeners.add(report);
      report();
      void navigator.locks.request(`${this.name} ${tab}`, () => {
        host.listeners.delete(report);
        channel.close();
      });
    };
    this.post({ kind: 'owning' });
  }
}
