import type { ServedPlace } from '../../engine/index.ts';
import { conveniences } from '../state/remembered.ts';
import { fragmentPart } from '../workspaces/link.ts';

const KEY = 'ringside:token';

/** What the local server that this page came from holds, if it came from one. It is known before the server is asked. */
export const SERVER_KIND = document.querySelector<HTMLMetaElement>('meta[name="ringside-server"]')?.content as
  | ServedPlace['kind']
  | undefined;
export const HAS_SERVER = SERVER_KIND !== undefined;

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
