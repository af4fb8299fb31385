/** The service worker keeps the whole app for use offline. A new version waits until the user says that it may take over. */
import { create } from 'zustand';

interface Update {
  /** A new version that has been fetched. */
  readonly waiting?: ServiceWorker | null;
  /** A new version has taken over, so this page is out of date. */
  readonly arrived?: boolean;
}

export const useUpdate = create<Update>(() => ({}));

export async function workOffline(): Promise<void> {
  if (import.meta.env.DEV) return;
  try {
    const { serviceWorker } = navigator;
    const registration = await serviceWorker.register('sw.js');
    let controlled = serviceWorker.controller !== null;
    const look = (): void => useUpdate.setState({ waiting: controlled ? registration.waiting : undefined });
    const watch = (): void => registration.installing?.addEventListener('statechange', look);
    registration.addEventListener('updatefound', watch);
    serviceWorker.addEventListener('controllerchange', () => {
      useUpdate.setState({ arrived: controlled });
      controlled = true;
    });
    watch();
    look();
  } catch {
    // Plain HTTP and some private windows allow no service worker. The app then works online only.
  }
}
