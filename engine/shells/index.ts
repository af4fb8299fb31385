export { COMMAND_WORDS } from './cqlsh/commands.ts';
export { displayValue } from './cqlsh/display.ts';
export { cleanPasted } from './cqlsh/pasted.ts';
export { Shell } from './cqlsh/shell.ts';
export { splitScript } from './cqlsh/split.ts';
export type { Outcome, OutcomeError, RunOptions, ScriptStatement, ShellHost } from './outcome.ts';
