import { create } from 'zustand';
import type { Status } from '../../engine/index.ts';

interface DatabaseState {
  /** Rises whenever the database may have changed, in this tab or another. */
  readonly revision: number;
  /** Absent until the engine has opened. */
  readonly status?: Status;
  /** Why the engine cannot be reached at all. */
  readonly failure?: string;
}

export const useDatabase = create<DatabaseState>(() => ({ revision: 0 }));
