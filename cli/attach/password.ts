import { createInterface } from 'node:readline/promises';
import { Writable } from 'node:stream';

const VARIABLE = 'RINGSIDE_PASSWORD';

/** From the environment, which the browser that is opened then does not inherit, or else typed without an echo. */
export async function passwordOf(user: string): Promise<string> {
  const given = process.env[VARIABLE];
  delete process.env[VARIABLE];
  if (given !== undefined) return given;
  if (!process.stdin.isTTY) throw new Error(`There is no terminal to ask for the password at. Set ${VARIABLE}.`);
  const output = new Writable({ write: (_chunk, _encoding, done) => done() });
  const terminal = createInterface({ input: process.stdin, output, terminal: true });
  process.stderr.write(`Password of ${user}: `);
  try {
    return await terminal.question('').catch(() => Promise.reject(new Error('No password was given.')));
  } finally {
    terminal.close();
    process.stderr.write('\n');
  }
}
