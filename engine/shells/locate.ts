/** Places what came of a statement in the script that it came from. */
import type { Trace } from '../cluster/trace.ts';
import { asRefusal, type Refusal } from '../errors.ts';
import type { Outcome, OutcomeError, Reply, ScriptStatement } from './outcome.ts';

/** A refusal, and even a fault in Ringside, becomes the outcome's error. */
export function outcomeOf(statement: ScriptStatement, work: () => Reply, trace?: Trace, inTurns = false): Outcome {
  let reply: Reply;
  try {
    reply = work();
    while (reply.rest && !inTurns) reply = reply.rest.run();
  } catch (error) {
    reply = { output: '', notices: [], refusal: asRefusal(error) };
  }
  const { output, notices, refusal, result, action, summary, touched, steps, rest } = reply;
  return {
    statement: statement.text,
    output,
    notices: statement.notices.length === 0 ? notices : statement.notices.concat(notices),
    error: refusal ? locate(refusal, statement) : null,
    result,
    trace,
    action,
    summary,
    touched,
    steps,
    rest: rest && { ...rest, run: () => outcomeOf(statement, rest.run, trace, inTurns) },
  };
}

/** The refusal that `work` throws, if any. */
export function errorOf(statement: ScriptStatement, work: () => unknown): OutcomeError | null {
  try {
    work();
    return null;
  } catch (error) {
    return locate(asRefusal(error), statement);
  }
}

/** Moves a refusal's span from the statement to the script. */
function locate(refusal: Refusal, statement: ScriptStatement): OutcomeError {
  const { code, message, lesson } = refusal;
  const { start, end } = lesson.span ?? { start: 0, end: statement.source.length };
  const within = locator(statement.text)(start);
  return {
    code,
    message,
    span: { start: statement.start + start, end: statement.start + end },
    line: statement.line + within.line - 1,
    column: within.line === 1 ? statement.column + start : within.column,
    why: lesson.why,
    fixes: lesson.fixes ?? [],
    fields: lesson.fields,
    exception: lesson.exception,
  };
}

/** Finds the line and column, counting from 1, of offsets that are asked for in rising order. */
export function locator(text: string): (offset: number) => { line: number; column: number } {
  const breaks = /\r\n?|\n/g;
  const nextLineStart = (): number => (breaks.test(text) ? breaks.lastIndex : Infinity);
  let line = 1;
  let lineStart = 0;
  let next = nextLineStart();
  return (offset) => {
    for (; next <= offset; line++) [lineStart, next] = [next, nextLineStart()];
    return { line, column: offset - lineStart + 1 };
  };
}
