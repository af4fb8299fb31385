import { create } from 'zustand';
import { useLayout } from './layout.ts';

/** Each is at `#name`, so that links, the back button and a reload all work. */
export const SCREENS = { explore: 'Explore', model: 'Model', learn: 'Learn' } as const;
export type ScreenName = keyof typeof SCREENS;

/** What follows a `/` is the screen's own affair. */
function screenInAddress(): ScreenName {
  const [name] = location.hash.slice(1).split('/');
  return Object.hasOwn(SCREENS, name) ? (name as ScreenName) : 'explore';
}

export const useScreen = create<ScreenName>(screenInAddress);

addEventListener('hashchange', () => {
  useLayout.setState({ fullScreen: undefined });
  useScreen.setState(screenInAddress(), true);
});

export function showScreen(name: ScreenName): void {
  location.hash = name;
}
