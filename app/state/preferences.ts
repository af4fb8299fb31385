import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import type { SessionSettings } from '../../engine/index.ts';
import { remembered } from './remembered.ts';

export type Theme = 'system' | 'light' | 'dark';

interface Preferences {
  readonly theme: Theme;
  readonly presenter: boolean;
  /** The step of the tour that is on show. */
  readonly tourStep: number | null;
  /** The id of the script in the editor. This and the session are remembered with each workspace's view. */
  readonly script?: string;
  readonly session?: SessionSettings;
}

export const usePreferences = create<Preferences>()(
  persist(
    (): Preferences => ({ theme: 'system', presenter: false, tourStep: 0 }),
    remembered('preferences', ({ script, session, ...lasting }) => lasting),
  ),
);

function dressPage({ theme, presenter }: Preferences): void {
  document.documentElement.dataset.theme = theme;
  document.documentElement.toggleAttribute('data-presenter', presenter);
}

dressPage(usePreferences.getState());
usePreferences.subscribe(dressPage);
