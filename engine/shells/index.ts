export { displayValue } from './cqlsh/display.ts';
export { Shell } from './cqlsh/shell.ts';
export { locator, splitScript, statementsOf } from './cqlsh/split.ts';
export { fileTrace } from './cqlsh/tracing.ts';
export { COMMAND_WORDS } from './cqlsh/words.ts';
export { decodeFile } from './files.ts';
export type { Outcome, OutcomeError, RunOptions, ScriptStatement, ShellHost } from './outcome.ts';
