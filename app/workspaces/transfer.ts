/** A whole workspace out to a file or a link, and back in. What comes in is always a new workspace. */
import * as v from 'valibot';
import type { Carrier, Parcel, Reply } from '../../engine/index.ts';
import { client, errand } from '../client/client.ts';
import { LANGUAGE_NAMES } from '../scripts/languages.ts';
import { storeNotebook, useNotebook } from '../scripts/notebook.ts';
import { useDatabase } from '../state/database.ts';
import { useOutcome } from '../state/outcome.ts';
import { showToast } from '../state/overlay.ts';
import { runScript, travel, useRun } from '../state/run.ts';
import { download } from '../ui/download.ts';
import { useWorkspace } from './current.ts';
import { bytesFromLink } from './link.ts';
import { eraseWorkspace, newId, partsOf, readList } from './list.ts';
import { freeWorkspaceName } from './manage.ts';
import { enter, enterNew, inOrder, switchTo } from './open.ts';
import { currentView, restoreView, VIEW } from './view.ts';

export const WORKSPACE_EXTENSION = '.ringside';
const READS = /^(?:select|get|scan|list)\b/i;

/** The page's part of a packed workspace. */
const PAGE = v.object({
  name: v.string(),
  pages: v.map(v.string(), v.unknown()),
  view: VIEW,
  /** The read whose result was on show. */
  query: v.fallback(
    v.optional(
      v.object({ script: v.pipe(v.string(), v.regex(READS)), language: v.optional(v.picklist(LANGUAGE_NAMES)) }),
    ),
    undefined,
  ),
});

type Page = v.InferOutput<typeof PAGE>;

function currentName(): string {
  return useWorkspace.getState().current?.name ?? '';
}

/** A database that could not be opened is packed just as it is stored. */
export function packWorkspace(carrier: Carrier): Promise<Reply<Uint8Array<ArrayBuffer>>> {
  const script = useOutcome.getState().outcome?.statement ?? '';
  const page: Page = {
    name: currentName(),
    pages: new Map(useNotebook.getState().pages),
    view: currentView(),
    query: READS.test(script) ? { script, language: useRun.getState().shown?.language } : undefined,
  };
  const id = useWorkspace.getState().current?.id;
  return useDatabase.getState().failure !== undefined && id !== undefined
    ? errand((engine) => engine.salvage(partsOf(id).database, page))
    : client.pack(page, carrier);
}

export async function exportWorkspace(): Promise<void> {
  const name = currentName();
  const { data, error } = await packWorkspace('file');
  if (error) showToast({ message: `The workspace could not be exported. ${error.message}`, bad: true });
  else download(name + WORKSPACE_EXTENSION, new Blob([data]));
}

/** Checks a parcel, and stores it under an id if one is given. Rejects with what to tell the user. */
async function receive(parcel: Parcel, id?: string): Promise<Page & { unstored?: string }> {
  const parts = id === undefined ? undefined : partsOf(id);
  const { data, error } = await errand((engine) => engine.receive(parcel, parts?.database));
  if (error) throw new Error(error.message);
  const { success, output: page } = v.safeParse(PAGE, data.page);
  if (!success) throw new Error('The data is damaged: its name or its scripts have the wrong shape.');
  if (!parts || data.unstored !== undefined) return { ...page, unstored: data.unstored };
  return { ...page, unstored: await storeNotebook(parts.notebook, page.pages).then(() => undefined, String) };
}

/** Runs the sender's query again, to fill the views. A read can repair replicas, and then the state as it was sent wins. */
async function showAgain({ query, view }: Page): Promise<void> {
  if (!query) return;
  const { generation } = useWorkspace.getState();
  await runScript({ ...query, selection: { start: 0, end: 0 } });
  if (generation !== useWorkspace.getState().generation) return;
  if (useDatabase.getState().status?.undo !== undefined) {
    await travel('undo');
    showToast({ message: 'The query was left unrun, because reading would repair a replica.' });
  }
  restoreView(view);
}

/** The open workspace is left only once the parcel has proved sound. */
async function enterParcel(parcel: Parcel, renamed?: string): Promise<void> {
  const id = newId();
  const discard = (): void => void eraseWorkspace(id).catch(() => {});
  const page = await receive(parcel, id).catch((error) => {
    discard();
    throw error;
  });
  await readList().catch(() => {});
  const opening = { ...page, name: freeWorkspaceName(renamed ?? page.name), parcel, known: true };
  if (page.unstored === undefined) await enterNew(opening, id);
  else await enter(opening).finally(discard);
  void showAgain(page);
}

/** Resolves to whether a new workspace was opened. If none was, the user has been told why. */
async function attempt(failure: string, success: string, open: () => Promise<void>): Promise<boolean> {
  try {
    return await switchTo(async () => {
      showToast({ message: 'Opening…', lasting: true });
      await open();
      showToast({ message: `“${currentName()}” ${success}` });
    });
  } catch (error) {
    showToast({ message: `${failure} ${(error as Error).message}`, bad: true });
    return false;
  }
}

export async function importWorkspace(file: File): Promise<void> {
  await attempt(`${file.name} could not be imported, and nothing has changed.`, 'is open as a new workspace.', () =>
    enterParcel({ bytes: file, carrier: 'file' }),
  );
}

export async function duplicateWorkspace(): Promise<void> {
  await attempt('The workspace could not be duplicated.', 'is open. The original is as it was.', async () => {
    const { data, error } = await packWorkspace('file');
    if (error) throw new Error(error.message);
    await enterParcel({ bytes: new Blob([data]), carrier: 'file' }, `${currentName()} copy`);
  });
}

export function openLink(link: string): Promise<boolean> {
  const success = 'is open as a new workspace. Its clock is paused where the sender left it.';
  return attempt('The shared workspace could not be opened.', success, () =>
    enterParcel({ bytes: bytesFromLink(link), carrier: 'link' }),
  );
}

/** Opens a link in memory, and stores nothing. `arrange` may change the view that it opens with. */
export function embedLink(link: string, arrange: (view: Page['view']) => Page['view']): Promise<void> {
  return inOrder(async () => {
    const parcel: Parcel = { bytes: bytesFromLink(link), carrier: 'link' };
    const received = await receive(parcel);
    const page = { ...received, view: arrange(received.view) };
    await enter({ ...page, parcel, aside: true });
    void showAgain(page);
  });
}
