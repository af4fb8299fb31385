import { constants } from 'node:os';
import { Database } from '../../engine/index.ts';
import { DiskStore } from './store.ts';

export { GroupCommit } from './keeper.ts';

/** Opens the database in a folder, or starts one there, and keeps the folder until the process ends. */
export async function openFolder(folder: string): Promise<Database> {
  if (folder === '') throw new Error('--data needs the name of a folder.');
  try {
    const store = await DiskStore.open(folder);
    process.once('exit', store.close);
    for (const signal of ['SIGINT', 'SIGTERM'] as const)
      process.once(signal, () => process.exit(128 + constants.signals[signal]));
    return await Database.open(store);
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    const cause = code === 'EEXIST' || code === 'ENOTDIR' ? 'It is not a folder.' : message.replace(/\.?$/, '.');
    throw new Error(`Cannot keep the database in ${folder}. ${cause} Nothing there has been changed.`);
  }
}
