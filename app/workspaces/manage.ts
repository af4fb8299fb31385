import { freeAmong } from '../scripts/scripts.ts';
import { showToast } from '../state/overlay.ts';
import { MAX_NAME_CHARACTERS } from '../ui/format.ts';
import { useWorkspace } from './current.ts';
import { changeListing, eraseWorkspace, type Listing, newId, useList } from './list.ts';
import { enter, enterNew, switchTo } from './open.ts';
import type { Sample } from './samples.ts';

const EMPTY_NAME = 'Untitled';

/** `name`, with a number after it if another workspace is called that. */
export function freeWorkspaceName(name: string, except?: string): string {
  const taken = useList.getState().all.flatMap((listing) => (listing.id === except ? [] : listing.name));
  return freeAmong(taken, name.trim().slice(0, MAX_NAME_CHARACTERS) || EMPTY_NAME);
}

/** The open workspace's listing, if it has one. */
export function currentListing(): Listing | undefined {
  return useList.getState().all.find(({ id }) => id === useWorkspace.getState().current?.id);
}

export function openWorkspace(listing: Listing): void {
  if (listing.id !== currentListing()?.id) void switchTo(() => enter(listing));
}

export function createWorkspace(sample?: Sample): void {
  void switchTo(() => enterNew({ name: freeWorkspaceName(sample?.name ?? EMPTY_NAME), sample: sample?.name }));
}

export function renameWorkspace(id: string, name: string): void {
  changeListing(id, (listing) => listing && { ...listing, name: freeWorkspaceName(name, id) }).catch((error) =>
    showToast({ message: `The new name could not be saved. ${error}`, bad: true }),
  );
}

/** There is always a workspace, so deleting the last one leaves an empty one. Every tab that had it open moves on. */
export async function deleteWorkspace(id: string): Promise<void> {
  try {
    if (useList.getState().all.length === 1) {
      const empty = { id: newId(), name: EMPTY_NAME, createdAtMillis: Date.now(), sample: undefined, known: false };
      await changeListing(empty.id, () => empty);
    }
    await changeListing(id, () => undefined);
    await eraseWorkspace(id);
  } catch (error) {
    showToast({ message: `The workspace could not be deleted. ${error}`, bad: true });
  }
}
