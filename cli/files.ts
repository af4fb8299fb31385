import { readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { buffer } from 'node:stream/consumers';
import { getSystemErrorMap } from 'node:util';
import { decodeFile, Refusal, type ShellHost } from '../engine/index.ts';

function withFile<T>(name: string, verb: string, use: (path: string) => T): T {
  try {
    return use(name.replace(/^~(?=[\\/])/, homedir));
  } catch (error) {
    const { errno = 0, message } = error as NodeJS.ErrnoException;
    throw new Refusal('invalid', `Cannot ${verb} ${name}: ${getSystemErrorMap().get(errno)?.[1] ?? message}.`);
  }
}

/** As in cqlsh, a file's name starts from the current folder, or with `~` from the home folder. */
export const DISK: ShellHost = {
  readFile: (name) => withFile(name, 'read', (path) => readFileSync(path)),
  writeFile: (name, text) => withFile(name, 'write', (path) => writeFileSync(path, text)),
};

export interface Script {
  readonly name: string;
  readonly text: string;
}

/** `-` is standard input. */
export async function readScript(file: string): Promise<Script> {
  const name = file === '-' ? '<stdin>' : file;
  return { name, text: decodeFile(file === '-' ? await buffer(process.stdin) : DISK.readFile(file), name) };
}
