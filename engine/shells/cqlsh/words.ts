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

export type Command = (typeof COMMAND_WORDS)[number] | ':' | '?';

const COMMAND = new RegExp(`[:?]|(?:${COMMAND_WORDS.join('|')})\\b`, 'iy');

/** The command that starts at this place, or undefined for CQL. */
export function commandOf(text: string, start = 0): Command | undefined {
  COMMAND.lastIndex = start;
  return COMMAND.exec(text)?.[0].toUpperCase() as Command | undefined;
}

/** Whether a command takes arguments as a Unix program does, rather than as CQL. */
export function isTool(command: string): boolean {
  return command === ':' || TOOLS.some((tool) => tool === command);
}
