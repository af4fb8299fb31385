import { closest, replaceSpan, textOf } from '../../cql/syntax/edit.ts';
import { Refusal } from '../../errors.ts';
import { excerpt } from '../../values/quoting.ts';
import {
  type Attribute,
  type Condition,
  type Hash,
  type Literal,
  OPERATORS,
  type Pair,
  type Path,
  type Statement,
  type Term,
} from './ast.ts';
import { Cursor, quoted, type Slot, syntaxError } from './cursor.ts';
import { COMMAND_WORDS } from './glossary.ts';
import { tokenAt } from './lexer.ts';

const IS_CQL = 'That is CQL. Run it in a CQL script, where a column family is a table.';
const SYNONYMS = new Map(
  Object.entries({
    delete: 'del',
    remove: 'del',
    put: 'set',
    scan: 'list',
    desc: 'describe',
    consistency: 'consistencylevel as',
  }),
);

export function parse(text: string): Statement {
  return plainSet(text) ?? statement(new Cursor(text));
}

/** Most lines of a long script are `set f['key'][name] = value;` with plain strings and numbers, and need no tokens. */
const PLAIN_SET = /^set [a-z]\w*(?:\[(?:'[^'\\]*'|\d+)\]){2,3} = (?:'[^'\\]*'|\d+);$/i;

function plainLiteral(text: string, start: number, closer: string): Literal {
  const isString = text[start] === "'";
  const end = isString ? text.indexOf("'", start + 1) + 1 : text.indexOf(closer, start);
  return isString
    ? { kind: 'string', text: text.slice(start + 1, end - 1), start, end }
    : { kind: 'integer', text: text.slice(start, end), start, end };
}

function plainSet(text: string): Statement | undefined {
  if (!PLAIN_SET.test(text)) return undefined;
  const family = tokenAt(text, 'set '.length);
  if (family.kind !== 'word') return undefined;
  const key = plainLiteral(text, family.end + 1, ']');
  const first = plainLiteral(text, key.end + ']['.length, ']');
  const names = text[first.end + 1] === '[' ? [first, plainLiteral(text, first.end + ']['.length, ']')] : [first];
  const end = names[names.length - 1].end + 1;
  const path = { family: family as Literal, key, names, start: family.start, end };
  return { kind: 'set', path, value: plainLiteral(text, end + ' = '.length, ';'), ttl: undefined };
}

/** What could follow the start of a statement. */
export function expectedAfter(text: string): NonNullable<Cursor['expected']> {
  const cursor = new Cursor(text);
  cursor.expected = { words: [], slots: [] };
  try {
    statement(cursor);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  }
  return cursor.expected;
}

function statement(cursor: Cursor): Statement {
  const { kind, text } = cursor.token;
  const read = kind === 'string' ? undefined : READERS.get(text);
  if (!read) throw unknownCommand(cursor);
  cursor.advance();
  cursor.command = text;
  const parsed = read(cursor);
  if (!cursor.accept(';') && cursor.token.kind !== 'end') refuseRest(cursor, parsed);
  return parsed;
}

function unknownCommand(cursor: Cursor): Refusal {
  const { token, text } = cursor;
  if (token.kind === 'end') cursor.expected?.words.push(...COMMAND_WORDS);
  const word = textOf(text, token);
  const isCql = /^(?:(?:select|insert|alter|begin)\b|delete\s+from\b)/i.test(text.slice(token.start));
  const meant = isCql ? undefined : (SYNONYMS.get(word.toLowerCase()) ?? closest(word, COMMAND_WORDS));
  const advice = isCql ? IS_CQL : meant ? `Did you mean ${meant}?` : 'help; lists them.';
  return syntaxError(`cassandra-cli has no command ${excerpt(word)}. ${advice}`, {
    span: token,
    fixes: meant ? [{ title: `Use ${meant}`, statement: replaceSpan(text, token, meant) }] : [],
  });
}

/** What is left over is most often the rest of a value that needed quotes, or the next statement. */
function refuseRest(cursor: Cursor, parsed: Statement): never {
  const { text, token, end } = cursor;
  if (COMMAND_WORDS.includes(token.text) && text.slice(end, token.start).includes('\n')) {
    const statement = replaceSpan(text, { start: end, end }, ';');
    cursor.fail('a semicolon before it', { fixes: [{ title: 'Add the semicolon', statement }] });
  }
  if (parsed.kind !== 'set' || parsed.ttl || parsed.value.kind === 'call' || parsed.value.kind === 'string')
    return cursor.fail('the end of the statement');
  const span = { start: parsed.value.start, end: text.trimEnd().replace(/;$/, '').trimEnd().length };
  return cursor.fail('the end of the statement', {
    why: 'Without quotes, a value is one word of letters, digits, hyphens and underscores.',
    fixes: [{ title: 'Put the value in quotes', statement: replaceSpan(text, span, quoted(textOf(text, span))) }],
  });
}

function term(cursor: Cursor, slot: Slot): Term {
  const name = cursor.literal(slot);
  if (name.kind !== 'word' || !cursor.accept('(')) return name;
  const argument = cursor.token.text === ')' ? cursor.optional('value') : cursor.literal('value');
  cursor.expect(')');
  return { kind: 'call', name, argument, start: name.start, end: cursor.end };
}

function path(cursor: Cursor, family = cursor.literal('family')): Path {
  if (!cursor.accept('[')) {
    const why =
      cursor.token.text === '.'
        ? 'A name takes no keyspace before it: choose one with use. Keys and columns go in brackets.'
        : undefined;
    cursor.fail("a row key in brackets, such as ['key']", why ? { why } : undefined);
  }
  const key = term(cursor, 'key');
  cursor.expect(']');
  const names: Term[] = [];
  while (names.length < 2 && cursor.accept('[')) {
    names.push(term(cursor, 'column'));
    cursor.expect(']');
  }
  return { family, key, names, start: family.start, end: cursor.end };
}

function numberAfter(cursor: Cursor, keyword: string): Literal | undefined {
  return cursor.accept(keyword) ? cursor.integer() : undefined;
}

function set(cursor: Cursor): Statement {
  const target = path(cursor);
  cursor.expect('=');
  const value = term(cursor, 'value');
  if (!cursor.accept('with')) return { kind: 'set', path: target, value, ttl: undefined };
  cursor.expect('ttl');
  cursor.expect('=');
  return { kind: 'set', path: target, value, ttl: cursor.integer() };
}

function get(cursor: Cursor): Statement {
  const family = cursor.literal('family');
  if (!cursor.accept('where')) {
    const target = path(cursor, family);
    const as = cursor.accept('as') ? cursor.literal('type') : undefined;
    return { kind: 'get', path: target, as, limit: numberAfter(cursor, 'limit') };
  }
  const conditions: Condition[] = [];
  do {
    const name = cursor.literal('column');
    const operator = OPERATORS.find((each) => cursor.accept(each)) ?? cursor.fail('=, <, <=, > or >=');
    conditions.push({ name, operator, value: term(cursor, 'value') });
  } while (cursor.accept('and'));
  return { kind: 'where', family, conditions, limit: numberAfter(cursor, 'limit') };
}

function list(cursor: Cursor): Statement {
  const family = cursor.literal('family');
  let from: Literal | undefined;
  let to: Literal | undefined;
  if (cursor.accept('[') && !cursor.accept(']')) {
    from = cursor.optional('key');
    cursor.expect(':');
    to = cursor.optional('key');
    cursor.expect(']');
  }
  const limit = numberAfter(cursor, 'limit');
  const columns = numberAfter(cursor, 'columns');
  return {
    kind: 'list',
    family,
    from,
    to,
    limit,
    columns,
    reversed: columns !== undefined && cursor.accept('reversed'),
  };
}

function hash(cursor: Cursor): Hash {
  const { start } = cursor.token;
  cursor.expect('{');
  const pairs: Pair<Literal>[] = [];
  do {
    const name = cursor.literal('option');
    cursor.expect(':');
    pairs.push({ name, value: cursor.literal('setting'), start: name.start, end: cursor.end });
  } while (cursor.accept(','));
  cursor.expect('}');
  return { kind: 'hash', pairs, start, end: cursor.end };
}

function setting(cursor: Cursor): Attribute['value'] {
  const { start, kind, text } = cursor.token;
  if (kind === 'symbol' && text === '{') return hash(cursor);
  if (!cursor.accept('[')) return cursor.literal('setting');
  const hashes: Hash[] = [];
  while (!cursor.accept(']')) {
    hashes.push(hash(cursor));
    cursor.accept(',');
  }
  return { kind: 'list', hashes, start, end: cursor.end };
}

/** Reads `keyspace` or `column family`. */
function subject(cursor: Cursor, wanted: string): 'keyspace' | 'column family' {
  if (cursor.accept('keyspace')) return 'keyspace';
  const { token, text } = cursor;
  if (/^(?:table|columnfamily)$/i.test(token.text)) {
    const statement = replaceSpan(text, token, 'column family');
    cursor.fail(
      wanted,
      /\(\s*\w+\s+\w/.test(text) ? { why: IS_CQL } : { fixes: [{ title: 'Use column family', statement }] },
    );
  }
  if (!cursor.accept('column')) cursor.fail(wanted);
  cursor.expect('family');
  return 'column family';
}

function definition(cursor: Cursor, verb: 'create' | 'update'): Statement {
  const what = subject(cursor, 'keyspace or column family');
  const name = cursor.literal(verb === 'create' ? 'name' : what === 'keyspace' ? 'keyspace' : 'family');
  const attributes: Attribute[] = [];
  while (cursor.accept('with') || cursor.accept('and')) {
    const attribute = cursor.literal('attribute');
    cursor.expect('=');
    attributes.push({ name: attribute, value: setting(cursor), start: attribute.start, end: cursor.end });
  }
  return { kind: `${verb} ${what}`, name, attributes };
}

function drop(cursor: Cursor): Statement {
  if (!cursor.accept('index')) {
    const what = subject(cursor, 'keyspace, column family or index');
    return { kind: `drop ${what}`, name: cursor.literal(what === 'keyspace' ? what : 'family') };
  }
  cursor.expect('on');
  const family = cursor.literal('family');
  cursor.expect('.');
  return { kind: 'drop index', family, column: cursor.literal('column') };
}

function assume(cursor: Cursor): Statement {
  const family = cursor.literal('family');
  const part = cursor.literal('part');
  cursor.expect('as');
  return { kind: 'assume', family, part, type: cursor.literal('type') };
}

function consistencyLevel(cursor: Cursor): Statement {
  cursor.expect('as');
  return { kind: 'consistencylevel', name: cursor.literal('level') };
}

function describe(cursor: Cursor): Statement {
  if (cursor.accept('cluster')) return { kind: 'describe cluster' };
  // Up to Cassandra 0.8 it was `describe keyspace k`.
  if (cursor.token.kind === 'keyword') cursor.accept('keyspace');
  return { kind: 'describe', name: cursor.optional('family') ?? cursor.optional('keyspace') };
}

function show(cursor: Cursor): Statement {
  if (cursor.accept('keyspaces')) return { kind: 'show keyspaces' };
  if (cursor.accept('schema')) return { kind: 'show schema', name: cursor.optional('keyspace') };
  if (cursor.accept('cluster')) return cursor.acceptWord('name') ? { kind: 'show cluster name' } : cursor.fail('name');
  if (cursor.acceptWord('api'))
    return cursor.acceptWord('version') ? { kind: 'show api version' } : cursor.fail('version');
  return cursor.fail('keyspaces, schema, cluster name or api version');
}

/** Takes the rest of the statement, and returns its first word. */
function rest(cursor: Cursor): string {
  const { text } = cursor.token;
  while (cursor.token.kind !== 'end') cursor.advance();
  return text === ';' ? '' : text;
}

function connect(cursor: Cursor): Statement {
  return rest(cursor) ? { kind: 'connect' } : cursor.fail('a host and a port');
}

const READERS = new Map<string, (cursor: Cursor) => Statement>([
  ['set', set],
  ['get', get],
  ['list', list],
  ['del', (cursor) => ({ kind: 'del', path: path(cursor) })],
  ['count', (cursor) => ({ kind: 'count', path: path(cursor) })],
  ['incr', (cursor) => ({ kind: 'incr', path: path(cursor), by: numberAfter(cursor, 'by') })],
  ['decr', (cursor) => ({ kind: 'decr', path: path(cursor), by: numberAfter(cursor, 'by') })],
  ['use', (cursor) => ({ kind: 'use', name: cursor.literal('keyspace') })],
  ['truncate', (cursor) => ({ kind: 'truncate', name: cursor.literal('family') })],
  ['create', (cursor) => definition(cursor, 'create')],
  ['update', (cursor) => definition(cursor, 'update')],
  ['drop', drop],
  ['assume', assume],
  ['consistencylevel', consistencyLevel],
  ['describe', describe],
  ['show', show],
  ['connect', connect],
  ['help', (cursor) => ({ kind: 'help', topic: rest(cursor) })],
  ['exit', () => ({ kind: 'exit' })],
  ['quit', () => ({ kind: 'exit' })],
]);
