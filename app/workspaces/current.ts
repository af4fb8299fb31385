import { create } from 'zustand';
import type { Storage } from '../../engine/index.ts';
import { SERVER_KIND } from '../client/token.ts';
import { useNotebook } from '../scripts/notebook.ts';
import { useDatabase } from '../state/database.ts';

export interface Workspace {
  readonly name: string;
  /** What it is stored under. Without one it lives in this tab's memory. */
  readonly id?: string;
  /** It is no workspace of the user's: a lesson's, say, or an embedded view's. */
  readonly aside?: boolean;
  /** Why it is not stored, though it was meant to be. */
  readonly unstored?: string;
}

interface WorkspaceState {
  /** Absent while one is being opened. */
  readonly current?: Workspace;
  /** Rises with each workspace that this tab opens, so that views can start afresh. */
  readonly generation: number;
}

/** The id of the local server's database. Only its scripts and its view are stored in the browser, and it is not listed. */
export const SERVED_ID = 'served';

export const useWorkspace = create<WorkspaceState>(() => ({ generation: 0 }));

export function useServed(): boolean {
  return useWorkspace(({ current }) => current?.id === SERVED_ID);
}

/** Whether the open database is one that an application's drivers can reach. */
export function useWatched(): boolean {
  return useServed() && SERVER_KIND === 'simulated';
}

/** Whether the open database is Ringside's own, and not a real cluster, which cannot be copied, loaded or staged. */
export function isSimulated(): boolean {
  return useWorkspace.getState().current?.id !== SERVED_ID || SERVER_KIND !== 'real';
}

/** What stands between the user's work and the disk, if anything does. */
export function storageTrouble(
  current = useWorkspace.getState().current,
  database = useDatabase.getState().status?.storage,
  notebookFailure = useNotebook.getState().failure,
): Extract<Storage, { reason: string }> | undefined {
  if (current?.unstored !== undefined) return { state: 'unavailable', reason: current.unstored };
  if (database && 'reason' in database) return database;
  return notebookFailure === undefined ? undefined : { state: 'failed', reason: notebookFailure };
}
