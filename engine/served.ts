/** What passes between a page and a local server that holds its database, in place of a worker. */
import type { RealClient } from './attach/service.ts';
import type { ActivityReport } from './service/activity/report.ts';
import type { Reply, SessionSettings, Status } from './service/protocol.ts';
import type { Client, Service } from './service/service.ts';

/** How the page presents the server's database. */
export interface ServedPlace {
  /** `simulated` is Ringside's own engine, and `real` a Cassandra cluster. */
  readonly kind: 'simulated' | 'real';
  /** It stands where a workspace's name would. */
  readonly name: string;
  /** What becomes of changes, in a word or two and in a sentence. It stands where "Saved" would. */
  readonly keeping: { readonly label: string; readonly detail: string };
}

/** A server that drivers use can also be asked what they have sent, and one that is attached, about its cluster. */
export interface ServerClient extends Client, RealClient {
  activity(): Promise<Reply<ActivityReport>>;
  clearActivity(): Promise<Reply<void>>;
}

/** One page's own methods. One that is left out is refused, and one that throws gives the page its message. */
export type Answerer = Pick<Service, 'status'> & {
  readonly [Method in Exclude<keyof ServerClient, 'status'>]?: (...args: never[]) => unknown;
};

export interface ServedRequest {
  /** Chosen by the page. The server keeps an `Answerer` for each. */
  readonly page: string;
  /** What to carry on with, if the server has no `Answerer` for the page. */
  readonly settings: SessionSettings | undefined;
  readonly method: keyof ServerClient;
  readonly args: readonly unknown[];
}

export interface ServedResponse {
  readonly reply: Reply<unknown>;
  readonly status: Status;
  readonly place: ServedPlace;
  /** Rises with each response, since they can overtake one another. */
  readonly sequence: number;
}
