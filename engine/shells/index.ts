export { displayValue } from './cqlsh/display.ts';
export { Shell } from './cqlsh/shell.ts';
export { splitScript, statementsOf } from './cqlsh/split.ts';
export { fileTrace } from './cqlsh/tracing.ts';
export { decodeFile } from './files.ts';
export type { Highlighter, Language, LanguageShell } from './language.ts';
export { type LanguageName, loadLanguage } from './languages.ts';
export { locator } from './locate.ts';
export type { Outcome, OutcomeError, RunOptions, ScriptStatement, ShellHost } from './outcome.ts';
