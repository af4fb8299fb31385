/** The statements that read and write rows. */
import type {
  Assignment,
  Batch,
  Clause,
  ColumnPart,
  Delete,
  IfClause,
  Insert,
  IntegerTerm,
  Modification,
  Name,
  Ordering,
  Select,
  Update,
  Using,
} from './ast.ts';
import { type Cursor, syntaxError } from './cursor.ts';
import { parseSelection, parseSelector, seesSelector } from './parse-selectors.ts';
import { acceptMarker, parseInteger, parseIntegerTerm, parseString, parseTerm, seesColumn } from './parse-terms.ts';
import { acceptIfClause, parseColumnName, parseColumnPart, parseWhereClause } from './parse-where.ts';

export function parseSelect(cursor: Cursor): Select {
  const { start } = cursor.advance();
  const json = acceptModifier(cursor, 'json');
  const distinct = acceptModifier(cursor, 'distinct');
  const selection = parseSelection(cursor);
  cursor.expect('from');
  return {
    kind: 'select',
    json,
    distinct,
    selection,
    table: cursor.qualifiedName('<table>'),
    where: cursor.at('where') ? parseWhereClause(cursor) : undefined,
    groupBy: acceptByClause(cursor, 'group', parseSelector),
    orderBy: acceptByClause(cursor, 'order', ordering),
    perPartitionLimit: cursor.acceptPhrase('per', 'partition', 'limit') ? parseIntegerTerm(cursor) : undefined,
    limit: cursor.accept('limit') ? parseIntegerTerm(cursor) : undefined,
    allowFiltering: cursor.acceptPhrase('allow', 'filtering'),
    span: cursor.spanFrom(start),
  };
}

export function acceptModification(cursor: Cursor): Modification | undefined {
  if (cursor.at('insert')) return insert(cursor);
  if (cursor.at('update')) return update(cursor);
  return cursor.at('delete') ? deletion(cursor) : undefined;
}

export function parseBatch(cursor: Cursor): Batch {
  const { start } = cursor.advance();
  const type = cursor.acceptOneOf(['unlogged', 'counter']) ?? 'logged';
  cursor.expect('batch');
  const using = acceptUsing(cursor);
  const statements: Modification[] = [];
  while (!cursor.acceptPhrase('apply', 'batch')) {
    statements.push(acceptModification(cursor) ?? cursor.fail());
    cursor.accept(';');
  }
  return { kind: 'batch', type, using, statements, span: cursor.spanFrom(start) };
}

/** JSON and DISTINCT are keywords only when a select list follows; otherwise they name a column. */
function acceptModifier(cursor: Cursor, word: string): boolean {
  if (!cursor.at(word)) return false;
  const star = cursor.sees('*', 1) && !seesSelector(cursor, 2);
  const listFollows = star || seesSelector(cursor, 1) || cursor.sees('-', 1) || cursor.peek(1).kind === 'stray';
  return listFollows && cursor.accept(word);
}

function acceptByClause<T>(cursor: Cursor, word: string, item: (cursor: Cursor) => T): Clause<T> | undefined {
  const { start } = cursor.token;
  return cursor.acceptPhrase(word, 'by') ? { items: cursor.list(item), span: cursor.spanFrom(start) } : undefined;
}

function ordering(cursor: Cursor): Ordering {
  const column = parseColumnName(cursor);
  const nearestTo = cursor.acceptPhrase('ann', 'of') ? parseTerm(cursor) : undefined;
  const descending = cursor.acceptOneOf(['asc', 'desc']) === 'desc';
  return { column, descending, nearestTo, span: cursor.spanFrom(column.span.start) };
}

function insert(cursor: Cursor): Insert {
  const { start } = cursor.advance();
  cursor.expect('into');
  const table = cursor.qualifiedName('<table>');
  const row = cursor.at('(') ? insertedValues(cursor) : insertedJson(cursor);
  const ifStart = cursor.token.start;
  const condition: IfClause | undefined = cursor.acceptPhrase('if', 'not', 'exists')
    ? { kind: 'not_exists', span: cursor.spanFrom(ifStart) }
    : undefined;
  return { kind: 'insert', table, row, if: condition, using: acceptUsing(cursor), span: cursor.spanFrom(start) };
}

function insertedValues(cursor: Cursor): Insert['row'] {
  const columns = parenthesizedClause(cursor, parseColumnName);
  cursor.expect('values');
  return { kind: 'values', columns, values: parenthesizedClause(cursor, parseTerm) };
}

function insertedJson(cursor: Cursor): Insert['row'] {
  cursor.expect('json');
  const json = acceptMarker(cursor) ?? parseString(cursor);
  return {
    kind: 'json',
    json,
    defaultUnset: cursor.accept('default') && cursor.expectOneOf(['null', 'unset']) === 'unset',
  };
}

function parenthesizedClause<T>(cursor: Cursor, item: (cursor: Cursor) => T): Clause<T> {
  const { start } = cursor.token;
  return { items: cursor.parenthesized(item), span: cursor.spanFrom(start) };
}

function acceptUsing(cursor: Cursor): Using | undefined {
  const { start } = cursor.token;
  if (!cursor.accept('using')) return undefined;
  const given: { timestamp?: IntegerTerm; ttl?: IntegerTerm } = {};
  do {
    const option = cursor.expectOneOf(['timestamp', 'ttl']);
    if (given[option]?.kind === 'marker') {
      throw syntaxError(`${option.toUpperCase()} already has a bind marker.`, cursor.peek(-1));
    }
    given[option] = parseIntegerTerm(cursor);
  } while (cursor.accept('and'));
  return { timestamp: given.timestamp, ttl: given.ttl, span: cursor.spanFrom(start) };
}

function update(cursor: Cursor): Update {
  const { start } = cursor.advance();
  const table = cursor.qualifiedName('<table>');
  const using = acceptUsing(cursor);
  cursor.expect('set');
  const assignments = cursor.list(assignment);
  refuseConflicts(assignments);
  const where = parseWhereClause(cursor);
  return { kind: 'update', table, using, assignments, where, if: acceptIfClause(cursor), span: cursor.spanFrom(start) };
}

function assignment(cursor: Cursor): Assignment {
  const target = parseColumnPart(cursor);
  const finish = (operation: Assignment['operation'], value: Assignment['value']): Assignment => ({
    target,
    operation,
    value,
    span: cursor.spanFrom(target.span.start),
  });
  const whole = !target.key && !target.field;
  const sign = cursor.expectOneOf(whole ? ['=', '+=', '-='] : ['=']);
  if (sign !== '=') return finish(sign === '+=' ? 'add' : 'subtract', parseTerm(cursor));
  if (whole && seesColumn(cursor) && cursor.token.text === target.column.text) {
    cursor.advance();
    // In `n = n -1` the lexer takes the minus sign as part of the number.
    if (cursor.token.kind === 'integer' && cursor.token.text.startsWith('-'))
      return finish('add', parseInteger(cursor));
    return finish(cursor.expectOneOf(['+', '-']) === '+' ? 'add' : 'subtract', parseTerm(cursor));
  }
  const value = parseTerm(cursor);
  if (!whole || !cursor.sees('+')) return finish('set', value);
  cursor.advance();
  sameColumn(cursor, target.column);
  return finish('prepend', value);
}

function sameColumn(cursor: Cursor, column: Name): void {
  if (cursor.token.text !== column.text) cursor.fail('<value>');
  cursor.advance();
}

/** Changes to parts of a column go together, but replacing the whole column goes with nothing. */
function refuseConflicts(assignments: readonly Assignment[]): void {
  const replaced = new Map<string, boolean>();
  const fields = new Set<string>();
  for (const { target, operation, span } of assignments) {
    const replaces = operation === 'set' && !target.key && !target.field;
    const earlier = replaced.get(target.column.text);
    if (earlier !== undefined && (earlier || replaces)) {
      const why = 'All of a statement is written with one timestamp, so neither change would count as the later one.';
      throw syntaxError(`Column ${target.column.text} is both replaced and changed again in this SET.`, span, why);
    }
    replaced.set(target.column.text, replaces);
    if (!target.field) continue;
    const path = JSON.stringify([target.column.text, target.field.text]);
    if (fields.has(path)) throw syntaxError(`Field ${target.field.text} is set twice.`, span);
    fields.add(path);
  }
}

function deletion(cursor: Cursor): Delete {
  const { start } = cursor.advance();
  const targets: ColumnPart[] = cursor.at('from') ? [] : cursor.list(parseColumnPart);
  cursor.expect('from');
  const table = cursor.qualifiedName('<table>');
  const usingStart = cursor.token.start;
  const using = cursor.acceptPhrase('using', 'timestamp')
    ? { timestamp: parseIntegerTerm(cursor), ttl: undefined, span: cursor.spanFrom(usingStart) }
    : undefined;
  const where = parseWhereClause(cursor);
  return { kind: 'delete', targets, table, using, where, if: acceptIfClause(cursor), span: cursor.spanFrom(start) };
}
