import { HAS_SERVER, takeToken } from '../client/token.ts';
import { useDatabase } from '../state/database.ts';
import { VIEW_NAMES } from '../state/layout.ts';
import { useRun } from '../state/run.ts';
import { useWorkspace } from '../workspaces/current.ts';
import { fragmentPart } from '../workspaces/link.ts';
import { workOffline } from '../workspaces/offline.ts';
import { enterLast, enterServed, inOrder, switchTo } from '../workspaces/open.ts';
import { embedLink, openLink } from '../workspaces/transfer.ts';
import { afterFirstResult } from './later.ts';

/** The link leaves the address bar once it has been opened, so that a reload does not make a second copy. */
async function followLink(): Promise<void> {
  if (takeToken()) await switchTo(enterServed);
  const link = fragmentPart('share');
  if (link === undefined) return;
  await openLink(link);
  location.replace(fragmentPart('screen') === 'model' ? '#model' : '#explore');
}

/** Some browsers put the question to the user, so it waits until they have run something. */
function askToPersist(): void {
  const stop = useRun.subscribe(({ progress }) => {
    if (!progress || !navigator.userActivation?.hasBeenActive) return;
    stop();
    navigator.storage?.persist().catch(() => {});
  });
}

export async function startVisit(): Promise<void> {
  addEventListener('hashchange', () => (fragmentPart('embed') === undefined ? void followLink() : location.reload()));
  await followLink();
  await inOrder(async () => useWorkspace.getState().current ?? enterLast());
  askToPersist();
  if (!HAS_SERVER) void afterFirstResult.then(workOffline);
}

export async function startEmbedded(link: string): Promise<void> {
  addEventListener('hashchange', () => location.reload());
  const front = VIEW_NAMES.filter((name) => name === fragmentPart('view'));
  try {
    await embedLink(link, (view) => ({ ...view, recent: [...front, ...(view.recent ?? [])] }));
  } catch (error) {
    useDatabase.setState({ failure: (error as Error).message });
  }
}
