/** The commands that show or change how later statements run. */
import { CONSISTENCY_LEVELS } from '../../cluster/request.ts';
import type { CqlSession } from '../../cql/session.ts';
import type { Cursor } from '../../cql/syntax/cursor.ts';
import type { CommandOutput } from '../outcome.ts';
import { DEFAULT_PAGE_SIZE, type ShellSettings } from './defaults.ts';
import { COMMAND_HELP } from './help.ts';
import { atEnd, parseCommand } from './syntax.ts';

const MAX_PAGE_SIZE = 2 ** 31 - 1;

function optionalChoice<const T extends string>(cursor: Cursor, choices: readonly T[]): T | undefined {
  return atEnd(cursor) ? undefined : (choices.find((choice) => cursor.accept(choice.toLowerCase())) ?? cursor.fail());
}

export function consistency(session: CqlSession, text: string): CommandOutput {
  const level = parseCommand(text, COMMAND_HELP.CONSISTENCY[0], (cursor) => optionalChoice(cursor, CONSISTENCY_LEVELS));
  if (!level) return { output: `Current consistency level is ${session.consistency}.`, notices: [] };
  session.consistency = level;
  return { output: '', notices: [`Consistency level set to ${level}.`] };
}

export function serialConsistency(session: CqlSession, text: string): CommandOutput {
  const level = parseCommand(text, COMMAND_HELP.SERIAL[0], (cursor) => {
    cursor.expect('consistency');
    return optionalChoice(cursor, ['SERIAL', 'LOCAL_SERIAL']);
  });
  if (!level) return { output: `Current serial consistency level is ${session.serialConsistency}.`, notices: [] };
  session.serialConsistency = level;
  return { output: '', notices: [`Serial consistency level set to ${level}.`] };
}

export function toggle(settings: ShellSettings, name: 'EXPAND' | 'PAGING' | 'TRACING', text: string): CommandOutput {
  const wanted = parseCommand(text, COMMAND_HELP[name][0], (cursor) => {
    const isSize = name === 'PAGING' && cursor.token.kind === 'integer' && Number(cursor.token.text) >= 0;
    return isSize ? Math.min(Number(cursor.advance().text), MAX_PAGE_SIZE) : optionalChoice(cursor, ['ON', 'OFF']);
  });
  if (wanted !== undefined) settings[name] = wanted !== 'OFF';
  if (typeof wanted === 'number') settings.pageSize = wanted;
  if (!settings.PAGING) settings.pageSize = DEFAULT_PAGE_SIZE;
  const state = settings[name] ? 'ON' : 'OFF';
  const notices = name === 'PAGING' && settings.PAGING ? [`Page size: ${settings.pageSize}`] : [];
  if (wanted === undefined) return { output: `${name} is ${state}`, notices };
  return { output: '', notices: [`${name} set to ${state}`, ...notices] };
}
