import { create } from 'zustand';
import type { ServedPlace, Status } from '../../engine/index.ts';

interface DatabaseState {
  /** Rises whenever the database may have changed, in this tab or another. */
  readonly revision: number;
  /** Absent until the engine has opened. */
  readonly status?: Status;
  /** Why the engine cannot be reached at all. */
  readonly failure?: string;
  /** Present if the database is a local server's, once that has answered. */
  readonly served?: ServedPlace;
  /** The server does not answer, or does not take this page's token. */
  readonly outage?: 'gone' | 'locked';
}

export const useDatabase = create<DatabaseState>(() => ({ revision: 0 }));
