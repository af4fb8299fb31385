/** Turns a refusal into a place in the command, and a way out. */
import { closest, replaceSpan } from '../../cql/syntax/edit.ts';
import { type Fix, Refusal, type Span } from '../../errors.ts';
import { quoted, toText } from '../../hbase/bytes.ts';
import { type Advice, HBaseRefusal } from '../../hbase/refusal.ts';
import { COMMANDS, CONSTANTS } from './commands/index.ts';

/** What people who know SQL try first. */
const SQL_HABITS = new Map(
  Object.entries({
    select: 'scan or get',
    from: 'scan or get',
    insert: 'put',
    update: 'put, which writes a newer version',
    show: 'list',
    tables: 'list',
    use: "a namespace in the table’s name, as in 'namespace:table'",
  }),
);
const MISSING_COMMANDS =
  /^(?:grant|revoke|user_permission|compaction_state|normalize|wal_roll|table_help|(?:un)?assign|hbck\w*|zk_dump|processlist|\w+_(?:peers?|quotas?|rsgroups?|labels|auths|switch|procedures|locks|replication))$/;

/** A name that is no command, constant or variable. */
export class UnknownName extends HBaseRefusal {
  constructor(
    readonly word: string,
    readonly isCalled: boolean,
    variables: Iterable<string>,
  ) {
    super('NameError', ...explainUnknown(word, isCalled, variables));
  }
}

function explainUnknown(word: string, isCalled: boolean, variables: Iterable<string>): [string, Advice?] {
  const habit = SQL_HABITS.get(word.toLowerCase());
  if (habit) return [`The HBase shell does not speak SQL. Use ${habit}.`];
  if (word === 'sleep') return ['Ringside does not sleep. Move its clock on instead, as in :skip 5s.'];
  if (MISSING_COMMANDS.test(word)) return [`Ringside does not have the command ${word}. help lists those it has.`];
  const kind = isCalled ? 'command' : /^[A-Z]/.test(word) ? 'constant' : 'variable or command';
  const known = isCalled ? [...COMMANDS.keys()] : [...CONSTANTS.keys(), ...variables, ...COMMANDS.keys()];
  const why = 'The shell is Ruby. Capitals matter, and a name without quotes is a command, an option or a variable.';
  return [`There is no ${kind} ${word}.`, { why, typed: word, known }];
}

/** Where a name stands in the command, as a whole word, from the call on. */
function spanOf(typed: string, source: string, from: number): Span | undefined {
  for (
    let start = typed === '' ? -1 : source.indexOf(typed, from);
    start >= 0;
    start = source.indexOf(typed, start + 1)
  ) {
    const end = start + typed.length;
    if (!/\w/.test((source[start - 1] ?? '') + (source[end] ?? ''))) return { start, end };
  }
  return undefined;
}

/** `call` is the name of the command or method that refused. */
export function placed(error: unknown, source: string, call: Span | undefined): unknown {
  if (!(error instanceof HBaseRefusal)) return error;
  const { typed, known = [], first } = error.advice;
  const from = error instanceof UnknownName ? call?.start : call?.end;
  const word = typed === undefined ? undefined : spanOf(toText(typed), source, from ?? 0);
  const meant = word && closest(toText(typed as string), known.map(toText));
  const fixes: Fix[] = [];
  if (
    word &&
    error instanceof UnknownName &&
    !error.isCalled &&
    word.start > 0 &&
    !/^\s*=>/.test(source.slice(word.end))
  )
    fixes.push({ title: 'Put it in quotes', statement: replaceSpan(source, word, quoted(error.word)) });
  if (word && meant) fixes.push({ title: `Use ${meant}`, statement: replaceSpan(source, word, meant) });
  if (first) fixes.push({ title: `Run ${first} first`, statement: `${first}\n${source}` });
  const message = meant && fixes[0].title.startsWith('Use') ? `${error.message} Did you mean ${meant}?` : error.message;
  return new Refusal(error.code, message, { ...error.lesson, span: word ?? call, fixes });
}
