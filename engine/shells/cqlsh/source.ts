import { invalid, Refusal } from '../../errors.ts';
import { decodeFile } from '../files.ts';
import type { Reply } from '../outcome.ts';
import { defaultSettings } from './defaults.ts';
import { COMMAND_HELP } from './help.ts';
import type { Shell } from './shell.ts';
import { statementsOf } from './split.ts';
import { parseCommand, takeToken } from './syntax.ts';

const MAX_SOURCE_DEPTH = 20;

/** cqlsh runs the file in a shell of its own, which inherits only the keyspace and TRACING, and ends with the file. */
export function runSource(shell: Shell, text: string): Reply {
  const name = parseCommand(text, COMMAND_HELP.SOURCE[0], (cursor) => takeToken(cursor, 'string')).text;
  if (shell.sourcing.includes(name) || shell.sourcing.length >= MAX_SOURCE_DEPTH) {
    throw invalid(`${name} would never end, because SOURCE leads back to it or is nested ${MAX_SOURCE_DEPTH} deep.`);
  }
  const script = decodeFile(shell.host.readFile(name), name);
  const { session, settings } = shell;
  const { keyspace, consistency, serialConsistency } = session;
  const outputs: string[] = [];
  const notices: string[] = [];
  let refusal: Refusal | undefined;
  if (consistency !== 'ONE') notices.push(`As in cqlsh, ${name} starts at consistency ONE.`);
  shell.settings = { ...defaultSettings(), TRACING: settings.TRACING };
  Object.assign(session, { consistency: 'ONE', serialConsistency: 'SERIAL' });
  shell.sourcing.push(name);
  for (const statement of statementsOf(script)) {
    const { output, error, action, notices: own } = shell.run(statement);
    if (output) outputs.push(output);
    notices.push(...own);
    const message = error && `${name}:${error.line}:${error.column}: ${error.message}`;
    if (error && message && !refusal) refusal = new Refusal(error.code, message, { why: error.why });
    else if (message) notices.push(message);
    if (action === 'exit') break;
  }
  shell.sourcing.pop();
  if (session.keyspace !== keyspace) notices.push(`As in cqlsh, the USE in ${name} ended with that file.`);
  shell.settings = settings;
  Object.assign(session, { keyspace, consistency, serialConsistency });
  return { output: outputs.join('\n\n'), notices, refusal };
}
