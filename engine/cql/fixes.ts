/** Keeps the promise that a fix runs. Whoever offers one knows of a single mistake, and the statement may hold more. */
import { type Fix, Refusal } from '../errors.ts';
import { tokenize } from './syntax/lexer.ts';

const MAX_FURTHER_FIXES = 20;
/** Checking a fix plans it, so a longer one is not offered. */
const MAX_FIX_LENGTH = 100_000;

/** Plans each fix with `check`. One that is refused in turn takes on a one-statement fix for that, or is left out. */
export function withRunnableFixes(refusal: Refusal, check: (text: string) => void): Refusal {
  const { fixes } = refusal.lesson;
  if (!fixes?.length) return refusal;
  const runnable = fixes.flatMap((fix) => settle(fix, check) ?? []);
  return new Refusal(refusal.code, refusal.message, { ...refusal.lesson, fixes: runnable });
}

function settle({ title, statement }: Fix, check: (text: string) => void): Fix | undefined {
  if (statement.length > MAX_FIX_LENGTH) return undefined;
  const pending = splitStatements(statement);
  const [settled, titles] = [[] as string[], new Set([title])];
  let further = 0;
  for (let text = pending.shift(); text !== undefined; text = pending.shift()) {
    const refusal = refusalOf(text, check);
    if (refusal) {
      const next = refusal.lesson.fixes?.find((fix) => splitStatements(fix.statement).length === 1);
      if (!next || ++further > MAX_FURTHER_FIXES) return undefined;
      titles.add(next.title[0].toLowerCase() + next.title.slice(1));
      pending.unshift(next.statement);
      continue;
    }
    settled.push(text);
    // What follows a change of schema or keyspace cannot be planned until that change has run.
    if (/^(create|alter|drop|use)$/.test(firstWord(text))) settled.push(...pending.splice(0));
  }
  if (further === 0) return { title, statement };
  return { title: [...titles].join('; '), statement: settled.map((text) => text.trim()).join('\n') };
}

function refusalOf(text: string, check: (text: string) => void): Refusal | undefined {
  try {
    check(text);
    return undefined;
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}

function firstWord(text: string): string {
  return tokenize(text).find(({ kind }) => kind !== 'comment')?.text ?? '';
}

/** The semicolons inside a batch end nothing. */
export function splitStatements(text: string): string[] {
  const tokens = tokenize(text).filter(({ kind }) => kind !== 'comment');
  const statements: string[] = [];
  let start = 0;
  let inBatch = false;
  for (const [i, { kind, text: mark, end }] of tokens.entries()) {
    if (kind === 'word' && (mark === 'begin' || mark === 'apply')) inBatch = mark === 'begin';
    if (kind !== 'symbol' || mark !== ';' || inBatch || i === tokens.length - 1) continue;
    statements.push(text.slice(start, end));
    start = end;
  }
  return [...statements, text.slice(start)];
}
