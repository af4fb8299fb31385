/** An outcome as text: for a person, or as one line of JSON. */
import type { OutcomeError, ScriptStatement, ShellOutcome } from '../engine/index.ts';

const CONTEXT_LENGTH = 60;
const MAX_FIX_LENGTH = 2000;

export function jsonLine({ statement, output, notices, error }: ShellOutcome): string {
  const { code, message, line, column, why, fixes, fields, exception } = error ?? {};
  const refusal = error && { code: exception ?? code, message, line, column, why, fixes, fields };
  return `${JSON.stringify({ statement, output, notices, error: refusal })}\n`;
}

/** What belongs on standard error: the refusal, if any, and the notices. `file` is left out at a prompt. */
export function remarks({ error, notices }: ShellOutcome, statement: ScriptStatement, file?: string): string {
  const lines = error ? explain(error, statement, file) : [];
  for (const notice of notices) lines.push(file ? `${file}:${statement.line}: ${notice}` : notice);
  return lines.map((line) => `${line}\n`).join('');
}

function explain(error: OutcomeError, statement: ScriptStatement, file: string | undefined): string[] {
  const place = file ? `${file}:${error.line}:${error.column}: ` : '';
  const fixes = error.fixes.flatMap(({ title, statement: text }) =>
    text.length > MAX_FIX_LENGTH ? [`${title}.`] : [`${title}:`, ...text.split('\n').map((line) => `  ${line}`)],
  );
  const details = [...underline(error, statement), ...(error.why ? [error.why] : []), ...fixes];
  return [`${place}error (${error.exception ?? error.code}): ${error.message}`, ...details.map((line) => `  ${line}`)];
}

/** The line at fault, with marks under the words. */
function underline({ span }: OutcomeError, { text, start }: ScriptStatement): string[] {
  const from = span.start - start;
  const before = text.slice(Math.max(from - CONTEXT_LENGTH, 0), from).replace(/^.*[\r\n]/s, '');
  const rest = text.slice(from, from + 2 * CONTEXT_LENGTH).replace(/[\r\n].*/s, '');
  const marks = '^'.repeat(Math.max(Math.min(span.end - span.start, rest.length), 1));
  return [(before + rest).replace(/\p{Cc}/gu, ' '), ' '.repeat(before.length) + marks];
}
