import { conveniences } from '../state/remembered.ts';
import { fragmentPart } from '../workspaces/link.ts';

const KEY = 'ringside:token';

/** Whether this page came from a local server that holds a database. */
export const HAS_SERVER = document.querySelector('meta[name="ringside-server"]') !== null;

let own: string | undefined;

/** Moves a token out of the address bar, and says whether there was one. */
export function takeToken(): boolean {
  const token = fragmentPart('token');
  if (!HAS_SERVER || token === undefined || !/^[\w-]+$/.test(token)) return false;
  own = token;
  conveniences.setItem(KEY, token);
  location.replace('#explore');
  return true;
}

/** Tabs share it, so a restarted server's link, opened in one, lets all of them in again. */
export function serverToken(): string {
  return conveniences.getItem(KEY) ?? own ?? '';
}
