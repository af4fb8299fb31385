/**
 * Keeps a folder to one process. Node cannot lock a file, so the lock is a listening socket: the system closes it however
 * the process ends, and unlike a process id it cannot pass to another program or repeat in another container.
 */
import { createHash, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { isPortTaken } from '../listen.ts';

const LOCK_NAME = /^ringside-[\da-f]{12}\.lock$/;
const IN_USE = 'Another Ringside is using it.';

async function hold(path: string): Promise<() => void> {
  const server = createServer((socket) => socket.destroy()).unref();
  await once(server.listen(path), 'listening');
  return () => void server.close();
}

async function isHeld(path: string): Promise<boolean> {
  const socket = connect(path);
  try {
    await once(socket, 'connect');
    return true;
  } catch (error) {
    return !['ECONNREFUSED', 'ENOENT'].includes((error as NodeJS.ErrnoException).code ?? '');
  } finally {
    socket.destroy();
  }
}

/** Each process makes a socket of its own before it looks for others, so two that start together cannot both get in. */
async function lockWithSocket(folder: string): Promise<() => void> {
  const own = `ringside-${randomBytes(6).toString('hex')}.lock`;
  // A socket's path may have only about 100 bytes, so the folder is reached by a short link.
  const scratch = mkdtempSync(join(tmpdir(), 'ringside-'));
  const link = join(scratch, 'd');
  try {
    symlinkSync(folder, link);
    const close = await hold(join(link, own));
    const release = (): void => {
      close();
      rmSync(join(folder, own), { force: true });
    };
    for (const name of readdirSync(folder).filter((each) => each !== own && LOCK_NAME.test(each))) {
      if (await isHeld(join(link, name))) {
        release();
        throw new Error(IN_USE);
      }
      rmSync(join(folder, name), { force: true });
    }
    return release;
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

/** Windows keeps its sockets apart from files, and gives a name to one process at a time. */
function lockWithPipe(folder: string): Promise<() => void> {
  return hold(`\\\\.\\pipe\\ringside-${createHash('sha256').update(folder).digest('hex')}`).catch((error) => {
    throw isPortTaken(error) ? new Error(IN_USE) : error;
  });
}

/** Resolves to the way to let the folder go. Rejects if another process has it. */
export function lockFolder(folder: string): Promise<() => void> {
  return (process.platform === 'win32' ? lockWithPipe : lockWithSocket)(realpathSync.native(folder));
}
