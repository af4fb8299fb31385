/** Turns the whole page from one workspace to another. */
import type { Parcel } from '../../engine/index.ts';
import { connect, disconnect } from '../client/client.ts';
import { HAS_SERVER } from '../client/token.ts';
import { forgetPassingHistory } from '../scripts/history.ts';
import { holdNotebook, openNotebook, type Pages, type Script, saveNotebook, useNotebook } from '../scripts/notebook.ts';
import { addScript, unreadableScripts, useScripts } from '../scripts/scripts.ts';
import { useDatabase } from '../state/database.ts';
import { showOutcome } from '../state/outcome.ts';
import { showToast } from '../state/overlay.ts';
import { conveniences, tabMemory } from '../state/remembered.ts';
import { abandonRuns, useRun } from '../state/run.ts';
import { SERVED_ID, storageTrouble, useWorkspace, type Workspace } from './current.ts';
import { changeListing, type Listing, newId, partsOf, readList, useList } from './list.ts';
import { fillWithSample, SAMPLES } from './samples.ts';
import { recallView, rememberView, restoreView, type View } from './view.ts';

const LAST_OPENED = 'ringside:workspace';
/** Two tabs that open together on a first visit agree on this, and so make one workspace. */
const FIRST_ID = 'first';

/** A workspace, and what it starts with if it has nothing stored. */
export interface Opening extends Workspace, Pick<Listing, 'sample' | 'known'> {
  readonly parcel?: Parcel;
  readonly pages?: Pages;
  readonly view?: View;
  readonly scripts?: readonly Pick<Script, 'name' | 'text' | 'language'>[];
}

let stopRemembering: (() => void) | undefined;
let turn: Promise<unknown> = Promise.resolve();

/** Openings take turns, so that nothing meant for one workspace lands in the next. */
export function inOrder<Result>(work: () => Promise<Result>): Promise<Result> {
  const result = turn.then(work);
  turn = result.catch(() => {});
  return result;
}

/** Whether the open workspace can be left: all of it is saved, or the user lets it go. */
async function mayLeave(): Promise<boolean> {
  await saveNotebook();
  const { current } = useWorkspace.getState();
  // The server's data stays with the server, whatever the page does.
  if (!current || !storageTrouble(current, current.id === SERVED_ID ? { state: 'saved' } : undefined)) return true;
  return confirm(`“${current.name}” has work that is not saved. Leave it, and lose that work?`);
}

function leave(): void {
  stopRemembering?.();
  abandonRuns();
  disconnect();
  holdNotebook(new Map());
  forgetPassingHistory();
  showOutcome(undefined);
  useRun.setState({ shown: undefined });
  useScripts.setState({ deleted: undefined });
  useWorkspace.setState({ current: undefined });
}

/** Resolves once the engine has opened its database, to say whether it could. */
function opened(): Promise<boolean> {
  return new Promise((resolve) => {
    const stop = useDatabase.subscribe(({ status, failure }) => {
      if (!status && failure === undefined) return;
      stop();
      resolve(failure === undefined);
    });
  });
}

async function furnish(
  { id, aside, known, sample: name, scripts = [] }: Opening,
  ready: Promise<boolean>,
): Promise<void> {
  const sample = SAMPLES.find((each) => each.name === name);
  for (const script of scripts.toReversed()) addScript(script.name, script.text, script.language);
  if (sample && useNotebook.getState().pages.size === 0 && (await ready)) {
    await fillWithSample(sample).catch(() =>
      showToast({ message: 'The sample could not be fetched, so you start with an empty database.', bad: true }),
    );
  }
  if (useScripts.getState().scripts.length === 0) addScript();
  if (unreadableScripts() > 0) {
    const message =
      'This workspace has scripts that cannot be read. They are kept as they are, and an export includes them.';
    showToast({ message, bad: true });
  }
  if (id === undefined || aside || known) return;
  const mark = (): Promise<void> => changeListing(id, (listing) => listing && { ...listing, known: true });
  ready.then((open) => (open && !storageTrouble() ? mark() : undefined)).catch(() => {});
}

/** Opens a workspace in place of the present one. Call it `inOrder`, once the present one `mayLeave`. */
export async function enter(opening: Opening): Promise<void> {
  const { id, name, aside = false, known = false, parcel } = opening;
  let { unstored } = opening;
  const parts = id === undefined ? undefined : partsOf(id);
  leave();
  restoreView(opening.view ?? (parts ? recallView(parts.view) : {}));
  stopRemembering = parts && rememberView(parts.view);
  const ready = opened();
  if (id === SERVED_ID) connect({ kind: 'served' });
  else connect(parts ? { kind: 'stored', name: parts.database, known } : { kind: 'temporary', parcel });
  if (!parts) holdNotebook(opening.pages ?? new Map());
  else {
    await openNotebook(parts.notebook).catch((error) => {
      unstored = `Its scripts could not be read. ${error}`;
    });
  }
  if (id !== undefined && !aside) for (const memory of [tabMemory, conveniences]) memory.setItem(LAST_OPENED, id);
  useWorkspace.setState(({ generation }) => ({ current: { id, name, aside, unstored }, generation: generation + 1 }));
  await furnish(opening, ready);
}

/** Lists a new workspace and enters it. If it cannot be listed it opens all the same, in memory. */
export async function enterNew(opening: Opening, id = newId()): Promise<void> {
  const { name, sample, known } = opening;
  try {
    await changeListing(id, (listing) => listing ?? { id, name, sample, known, createdAtMillis: Date.now() });
  } catch (error) {
    return enter({ ...opening, unstored: String(error) });
  }
  return enter({ ...opening, id });
}

export function enterServed(): Promise<void> {
  return enter({ id: SERVED_ID, name: 'Local server', known: true });
}

/** Enters the workspace that this tab had last, or else the server's database, or else the workspace that any tab had. */
export async function enterLast(): Promise<void> {
  const all = await readList().catch(() => undefined);
  const ids = [tabMemory, conveniences].map((memory) => memory.getItem(LAST_OPENED));
  if (HAS_SERVER && !all?.some(({ id }) => id === ids[0])) return enterServed();
  const listing = ids.map((id) => all?.find((each) => each.id === id)).find(Boolean) ?? all?.at(-1);
  if (listing) return enter(listing);
  if (all && ids[1] !== null)
    showToast({ message: 'This browser has cleared the workspaces that it held for Ringside.', bad: true });
  const [{ name }] = SAMPLES;
  return enterNew({ name, sample: name }, FIRST_ID);
}

/** Resolves to false if the user would sooner stay with work that is not saved. */
export function switchTo(go: () => Promise<void>): Promise<boolean> {
  return inOrder(async () => {
    const leaving = await mayLeave();
    if (leaving) await go();
    return leaving;
  });
}

export function returnToWorkspace(): Promise<boolean> {
  return switchTo(async () => {
    if (useWorkspace.getState().current?.aside !== false) await enterLast();
  });
}

/** Follows what any tab does to the open workspace's listing. */
useList.subscribe(({ all }) => {
  const { current } = useWorkspace.getState();
  if (current?.id === undefined || current.id === SERVED_ID || current.aside) return;
  const listing = all.find(({ id }) => id === current.id);
  if (listing) return useWorkspace.setState({ current: { ...current, name: listing.name } });
  leave();
  showToast({ message: `“${current.name}” has been deleted.` });
  void inOrder(enterLast);
});
