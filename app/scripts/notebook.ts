/**
 * The user's own text, which a workspace keeps in IndexedDB beside its database. It is a set of pages, each a script or a
 * note under a key. A page may come from anyone's file, so whoever reads one checks its shape.
 */
import { type DBSchema, type IDBPDatabase, type IDBPTransaction, openDB } from 'idb';
import { create } from 'zustand';
import type { LanguageName } from '../../engine/index.ts';

export interface Script {
  readonly id: string;
  readonly name: string;
  /** CQL unless it is given. */
  readonly language?: LanguageName;
  readonly text: string;
  readonly createdAtMillis: number;
}

export interface HistoryEntry {
  readonly text: string;
  /** Only the start of a long script is kept. */
  readonly truncated: boolean;
  readonly ranAtMillis: number;
}

interface Stores extends DBSchema {
  pages: { key: string; value: unknown };
  history: { key: string; value: HistoryEntry; indexes: { time: number } };
}

export type Pages = ReadonlyMap<string, unknown>;
type Binding = IDBPDatabase<Stores>;

interface Notebook {
  readonly pages: Pages;
  /** Changes that IndexedDB does not have yet. `undefined` is a deletion. */
  readonly unsaved: Pages;
  readonly failure?: string;
}

export const useNotebook = create<Notebook>(() => ({ pages: new Map(), unsaved: new Map() }));

/** Absent while the notebook lives in memory only. Other tabs hear of each change at once, so none overwrites it. */
let home: { readonly binding: Binding; readonly tabs: BroadcastChannel } | undefined;
let saving: Promise<void> = Promise.resolve();

async function bind(name: string): Promise<Binding> {
  const binding = await openDB<Stores>(name, 1, {
    upgrade(created) {
      created.createObjectStore('pages');
      created.createObjectStore('history', { keyPath: 'text' }).createIndex('time', 'ranAtMillis');
    },
    blocking: (): void => binding.close(),
  });
  return binding;
}

/**
 * Every write locks both stores, so that no two overlap. If Chromium is killed with two writes under way in one database, it
 * takes what they leave for corruption, and deletes every database of the site.
 */
export function writing(binding: Binding): IDBPTransaction<Stores, ('pages' | 'history')[], 'readwrite'> {
  return binding.transaction(['pages', 'history'], 'readwrite', { durability: 'strict' });
}

async function write(binding: Binding, changes: Pages): Promise<void> {
  const transaction = writing(binding);
  const store = transaction.objectStore('pages');
  const requests = [...changes].map(([key, page]) => (page === undefined ? store.delete(key) : store.put(page, key)));
  await Promise.all([transaction.done, ...requests]);
}

function show(key: string, page: unknown): void {
  const pages = new Map(useNotebook.getState().pages).set(key, page);
  if (page === undefined) pages.delete(key);
  useNotebook.setState({ pages });
}

/** Leaves the present notebook for one in memory. */
export function holdNotebook(pages: Pages): void {
  home?.tabs.close();
  home?.binding.close();
  home = undefined;
  useNotebook.setState({ pages, unsaved: new Map() as Pages, failure: undefined });
}

/** Turns to a stored notebook. Rejects if it cannot be read. */
export async function openNotebook(name: string): Promise<void> {
  const binding = await bind(name);
  const tabs = new BroadcastChannel(name);
  const heard: [string, unknown][] = [];
  tabs.onmessage = ({ data }) => heard.push(data);
  const { store } = binding.transaction('pages');
  const [keys, pages] = await Promise.all([store.getAllKeys(), store.getAll()]);
  holdNotebook(new Map(keys.map((key, at) => [key, pages[at]])));
  for (const [key, page] of heard) show(key, page);
  tabs.onmessage = ({ data: [key, page] }) => show(key, page);
  home = { binding, tabs };
}

/** Stores the pages of a workspace that is not open yet. */
export async function storeNotebook(name: string, pages: Pages): Promise<void> {
  const binding = await bind(name);
  await write(binding, pages).finally(() => binding.close());
}

/** Where the history goes, if the notebook is stored. */
export function storedNotebook(): Binding | undefined {
  return home?.binding;
}

/** Resolves once what is unsaved has been written, or has failed to be. Typing during one write is gathered into the next. */
export function saveNotebook(): Promise<void> {
  saving = saving.then(async () => {
    const batch = useNotebook.getState().unsaved;
    if (!home || batch.size === 0) return;
    try {
      await write(home.binding, batch);
      const later = [...useNotebook.getState().unsaved].filter(
        ([key, page]) => !batch.has(key) || batch.get(key) !== page,
      );
      useNotebook.setState({ unsaved: new Map(later), failure: undefined });
    } catch (error) {
      useNotebook.setState({ failure: String(error) });
    }
  });
  return saving;
}

/** `undefined` tears the page out. */
export function writePage(key: string, page: unknown): void {
  show(key, page);
  if (!home) return;
  home.tabs.postMessage([key, page]);
  useNotebook.setState(({ unsaved }) => ({ unsaved: new Map(unsaved).set(key, page) }));
  void saveNotebook();
}
