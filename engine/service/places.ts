/** Where a page's database comes from, and how one is moved in from a file or out of damaged storage. */
import { Database, type DatabaseOptions } from '../database.ts';
import { pack, unpack } from '../persist/file.ts';
import type { Carrier } from '../persist/gzip.ts';
import { openIndexedDbStore } from '../persist/indexeddb.ts';
import { damaged } from '../persist/unreadable.ts';
import { Host } from './host.ts';
import type { Reply, SessionSettings, Status } from './protocol.ts';
import { reply } from './reply.ts';
import type { Endpoint } from './tabs.ts';

/** A packed workspace. */
export interface Parcel {
  readonly bytes: Blob;
  readonly carrier: Carrier;
}

export type Whereabouts =
  /** In IndexedDB under a name, and shared by all the tabs that open it. If it is `known`, it has been saved before. */
  | { readonly kind: 'stored'; readonly name: string; readonly known: boolean }
  /** In this tab's memory. It starts empty, or as a copy of a parcel. */
  | { readonly kind: 'temporary'; readonly parcel?: Parcel };

export interface Received {
  /** The page's part of the parcel. */
  readonly page: unknown;
  /** Why the database could not be stored, if it could not. */
  readonly unstored?: string;
}

/** What a page holds of a worker. */
export interface Engine {
  /** Called once. Resolves only if the database cannot be opened, to say why. */
  open(place: Whereabouts, settings: SessionSettings | undefined, onStatus: (status: Status) => void): Promise<string>;
  readonly call: Endpoint['call'];
  receive(parcel: Parcel, name: string | undefined): Promise<Reply<Received>>;
  salvage(name: string, page: unknown): Promise<Reply<Uint8Array<ArrayBuffer>>>;
}

const NO_LOCKS = 'Saving needs Web Locks, which browsers give only to pages served over HTTPS or from this computer.';

/** If the browser has no storage to give, the database lives in memory. Stored data that cannot be read is an error. */
export async function openHost(
  place: Whereabouts,
  id: string,
  locked: boolean,
  options: DatabaseOptions,
): Promise<Host> {
  if (place.kind === 'temporary') {
    const file = place.parcel && (await unpack(place.parcel.bytes, place.parcel.carrier));
    return new Host(id, file ? Database.fromEntries(file.entries, options) : Database.inMemory(options));
  }
  const store = locked ? await reply(() => openIndexedDbStore(place.name)) : { error: { message: NO_LOCKS } };
  if (store.error) return new Host(id, Database.inMemory(options), store.error.message);
  const database = await Database.open(store.data, options);
  if (place.known && database.isNew) throw damaged('the browser no longer has any of it');
  const host = new Host(id, database);
  await host.commit();
  return host;
}

/** Checks a parcel, and then stores its database under a name that nothing has yet, if one is given. */
export async function receive({ bytes, carrier }: Parcel, name: string | undefined): Promise<Received> {
  const { entries, page } = await unpack(bytes, carrier);
  const database = Database.fromEntries(entries);
  if (name === undefined) return { page };
  // What is stored is written afresh, so nothing in the parcel is kept unless it was checked.
  const checked = await database.toEntries();
  const { error } = await reply(async () => (await openIndexedDbStore(name)).write(checked));
  return { page, unstored: error?.message };
}

/** Packs a store's entries just as they are, whether or not they can be read. */
export async function salvage(name: string, page: unknown): Promise<Uint8Array<ArrayBuffer>> {
  return pack({ entries: await (await openIndexedDbStore(name)).readAll(), page }, 'file');
}
