import { Mirror, type Permissions, RealService, type ServedPlace } from '../../engine/index.ts';
import { serveExplorer } from '../explorer/server.ts';
import { DriverLink } from './driver.ts';
import { Login } from './login.ts';
import { passwordOf } from './password.ts';
import { addressText, isSafeForPassword, parseTarget, type TlsFlags, tlsOptions, unsafeForPassword } from './target.ts';

export interface AttachFlags extends TlsFlags, Permissions {
  readonly user?: string;
  readonly dc?: string;
  readonly explorePort?: number;
  readonly open: boolean;
}

const READ_ONLY = { label: 'Read-only', detail: 'Only SELECT and DESCRIBE are sent to the cluster.' };
const WRITABLE = { label: 'Writes are real', detail: 'Statements change the real cluster, and cannot be undone.' };

/** Serves the explorer for a real cluster. */
export async function attach(address: string, flags: AttachFlags): Promise<void> {
  const { user, dc, write, trace } = flags;
  const target = parseTarget(address);
  const tls = tlsOptions(target, flags);
  const mayTell = (host: string): boolean => isSafeForPassword(host, flags);
  if (user !== undefined && !mayTell(target.host)) throw unsafeForPassword(target.host);
  const login = user === undefined ? undefined : new Login(user, await passwordOf(user), mayTell);
  const link = await DriverLink.open(target, { login, tls, dc });
  try {
    const mirror = await Mirror.of(link);
    const { clusterName, nodes, omissions } = mirror.overview;
    const place: ServedPlace = { kind: 'real', name: addressText(target), keeping: write ? WRITABLE : READ_ONLY };
    const explorer = await serveExplorer(
      { place, connect: (settings) => new RealService(mirror, { write, trace }, settings) },
      { port: flags.explorePort, opensBrowser: flags.open && process.stdout.isTTY },
    );
    const size = `${nodes.length} node${nodes.length === 1 ? '' : 's'}`;
    console.log(`Attached to ${clusterName} (${size}) through the data centre ${link.dc}. ${place.keeping.detail}`);
    for (const omission of omissions) console.error(omission);
    console.log(`The explorer is at ${explorer.link}`);
  } catch (error) {
    await link.close();
    throw error;
  }
}
