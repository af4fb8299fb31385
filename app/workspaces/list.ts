/** The workspaces that this browser holds. One is listed only once its data is stored, and unlisted before that is erased. */
import { deleteDB, type IDBPDatabase, openDB } from 'idb';
import * as v from 'valibot';
import { create } from 'zustand';
import { conveniences } from '../state/remembered.ts';

const LIST = 'ringside-workspaces';
const STORE = 'workspaces';

/** Whatever has become of a listing, the workspace stays within reach. */
const LISTING = v.object({
  name: v.fallback(v.string(), 'Unnamed'),
  createdAtMillis: v.fallback(v.number(), 0),
  /** The sample that fills it when it is first opened. */
  sample: v.fallback(v.optional(v.string()), undefined),
  /** Its database has been saved, so to find none is a loss and not a start. */
  known: v.fallback(v.optional(v.boolean()), undefined),
});

export type Listing = Readonly<v.InferOutput<typeof LISTING> & { id: string }>;

export const useList = create<{ readonly all: readonly Listing[] }>(() => ({ all: [] }));

const tabs = new BroadcastChannel(LIST);
tabs.onmessage = () => void readList().catch(() => {});

let opened: Promise<IDBPDatabase> | undefined;

async function list(): Promise<IDBPDatabase> {
  opened ??= openDB(LIST, 1, { upgrade: (created) => created.createObjectStore(STORE) });
  return opened;
}

/** The names under which a workspace's parts are stored. */
export function partsOf(id: string): { database: string; notebook: string; view: string } {
  return { database: `ringside/${id}`, notebook: `ringside/${id}/notebook`, view: `ringside:view/${id}` };
}

export function newId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join('-');
}

export async function readList(): Promise<readonly Listing[]> {
  const { store } = (await list()).transaction(STORE);
  const [ids, listings] = await Promise.all([store.getAllKeys(), store.getAll()]);
  const all = ids.map((id, at) => ({ ...v.parse(LISTING, { ...listings[at] }), id: String(id) }));
  useList.setState({ all: all.sort((a, b) => a.createdAtMillis - b.createdAtMillis) });
  return all;
}

/** Changes one listing in one transaction, so that tabs cannot undo each other's changes. */
export async function changeListing(
  id: string,
  change: (before: Listing | undefined) => Listing | undefined,
): Promise<void> {
  const { store, done } = (await list()).transaction(STORE, 'readwrite', { durability: 'strict' });
  const write = async (): Promise<unknown> => {
    const after = change(await store.get(id));
    return after ? store.put(after, id) : store.delete(id);
  };
  await Promise.all([done, write()]);
  tabs.postMessage(undefined);
  await readList();
}

/** Erases all that is stored under an id. Tabs that still have it open lose their hold on it. */
export async function eraseWorkspace(id: string): Promise<void> {
  const { database, notebook, view } = partsOf(id);
  await Promise.all([deleteDB(database), deleteDB(notebook)]);
  conveniences.removeItem(view);
}
