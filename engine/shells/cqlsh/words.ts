import { closest } from '../../cql/names.ts';
import { Refusal } from '../../errors.ts';
import { matchEnd } from '../scanning.ts';

/** Programs that a real operator runs beside cqlsh, and that Ringside takes at the same prompt. */
const TOOLS = ['NODETOOL', 'SSTABLEDUMP'] as const;

/** The first words of everything that the shell handles itself. It also lays out the answer to DESCRIBE. */
export const COMMAND_WORDS = [
  'CAPTURE',
  'CLEAR',
  'CLS',
  'CONSISTENCY',
  'COPY',
  'DEBUG',
  'DESC',
  'DESCRIBE',
  'EXIT',
  'EXPAND',
  'HELP',
  'HISTORY',
  'LOGIN',
  'PAGING',
  'QUIT',
  'SERIAL',
  'SHOW',
  'SOURCE',
  'TRACING',
  ...TOOLS,
] as const;

/** The first words of the statements that a session is likely to have. */
export const OPENING_WORDS = [
  ...'SELECT INSERT UPDATE DELETE BEGIN CREATE ALTER DROP TRUNCATE USE'.split(' '),
  ...COMMAND_WORDS,
];

export type Command = (typeof COMMAND_WORDS)[number] | ':' | '?';

const COMMAND = new RegExp(`[:?]|(?:${COMMAND_WORDS.join('|')})\\b`, 'iy');
const TOOL = new RegExp(`:|(?:${TOOLS.join('|')})\\b`, 'iy');

/** The command that starts at this place, or undefined for CQL. */
export function commandOf(text: string, start = 0): Command | undefined {
  COMMAND.lastIndex = start;
  return COMMAND.exec(text)?.[0].toUpperCase() as Command | undefined;
}

/** CQL's parser does not know the shell's commands, so it cannot tell that a statement's first word is nearly one. */
export function withCommandFix<T>(text: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof Refusal ? blameCommand(error, text) : error;
  }
}

function blameCommand(refusal: Refusal, text: string): Refusal {
  const { span, fixes = [] } = refusal.lesson;
  if (refusal.code !== 'syntax' || span?.start !== 0 || fixes.length > 0) return refusal;
  const word = text.slice(0, span.end);
  const command = commandOf(text) ? undefined : closest(word, COMMAND_WORDS);
  if (!command) return refusal;
  const meant = isTool(command) ? command.toLowerCase() : command;
  const fix = { title: `Use ${meant}`, statement: meant + text.slice(span.end) };
  return new Refusal('syntax', `There is no command ${word}. Did you mean ${meant}?`, { span, fixes: [fix] });
}

/** Whether a `:` command or a tool starts at this place. They take arguments as a Unix program does, rather than as CQL. */
export function isTool(text: string, start = 0): boolean {
  return matchEnd(TOOL, text, start) > start;
}
