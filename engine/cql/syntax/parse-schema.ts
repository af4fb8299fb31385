/** CREATE, ALTER, DROP and DESCRIBE. Each function starts after the first word, which is at `start`. */
import type {
  ColumnDefinition,
  CreateIndex,
  CreateTable,
  CreateView,
  Describe,
  Described,
  FieldDefinition,
  IndexTarget,
  PrimaryKey,
  QualifiedName,
  SchemaStatement,
  TableAlteration,
  TypeAlteration,
} from './ast.ts';
import { type Cursor, isName, syntaxError } from './cursor.ts';
import { acceptRoleChange } from './parse-access.ts';
import {
  acceptIfExists,
  acceptIfNotExists,
  acceptMask,
  parseBody,
  parseColumn,
  parseField,
  parsePrimaryKey,
  parseProperties,
  parseRenamings,
  parseTableProperties,
} from './parse-definitions.ts';
import { parseCreateRoutine, parseDropRoutine } from './parse-routines.ts';
import { parseSelection } from './parse-selectors.ts';
import { parseFunctionName, parseInteger, parseString } from './parse-terms.ts';
import { parseType, parseUserTypeName } from './parse-types.ts';
import { parseColumnName, parseWhereClause } from './parse-where.ts';

/** COLUMNFAMILY is the old word for TABLE, and is not worth suggesting. */
export function acceptTableWord(cursor: Cursor): boolean {
  return cursor.accept(cursor.sees('columnfamily') ? 'columnfamily' : 'table');
}

export function parseCreate(cursor: Cursor, start: number): SchemaStatement {
  if (acceptTableWord(cursor)) return createTable(cursor, start);
  if (cursor.accept('keyspace')) {
    const ifNotExists = acceptIfNotExists(cursor);
    const name = cursor.name('<new name>');
    return {
      kind: 'create_keyspace',
      ifNotExists,
      name,
      properties: parseProperties(cursor),
      span: cursor.spanFrom(start),
    };
  }
  if (cursor.accept('type')) {
    const ifNotExists = acceptIfNotExists(cursor);
    const name = parseUserTypeName(cursor, '<new name>');
    const fields: FieldDefinition[] = [];
    parseBody(cursor, () => fields.push(parseField(cursor)));
    return { kind: 'create_type', ifNotExists, name, fields, span: cursor.spanFrom(start) };
  }
  if (cursor.at('index') || cursor.at('custom')) return createIndex(cursor, start);
  if (cursor.acceptPhrase('materialized', 'view')) return createView(cursor, start);
  return acceptRoleChange(cursor, 'create', start) ?? parseCreateRoutine(cursor, start);
}

export function parseAlter(cursor: Cursor, start: number): SchemaStatement {
  if (acceptTableWord(cursor)) {
    const ifExists = acceptIfExists(cursor);
    const name = cursor.qualifiedName('<table>');
    return { kind: 'alter_table', ifExists, name, alteration: tableAlteration(cursor), span: cursor.spanFrom(start) };
  }
  if (cursor.accept('keyspace')) {
    const ifExists = acceptIfExists(cursor);
    const name = cursor.name('<keyspace>');
    return {
      kind: 'alter_keyspace',
      ifExists,
      name,
      properties: parseProperties(cursor),
      span: cursor.spanFrom(start),
    };
  }
  if (cursor.accept('type')) {
    const ifExists = acceptIfExists(cursor);
    const name = parseUserTypeName(cursor, '<user type>');
    return { kind: 'alter_type', ifExists, name, alteration: typeAlteration(cursor), span: cursor.spanFrom(start) };
  }
  if (cursor.acceptPhrase('materialized', 'view')) {
    const ifExists = acceptIfExists(cursor);
    const name = cursor.qualifiedName('<view>');
    return { kind: 'alter_view', ifExists, name, properties: parseProperties(cursor), span: cursor.spanFrom(start) };
  }
  return acceptRoleChange(cursor, 'alter', start) ?? cursor.fail();
}

export function parseDrop(cursor: Cursor, start: number): SchemaStatement {
  if (cursor.accept('keyspace')) {
    const ifExists = acceptIfExists(cursor);
    return { kind: 'drop_keyspace', ifExists, name: cursor.name('<keyspace>'), span: cursor.spanFrom(start) };
  }
  const object = acceptObjectWord(cursor);
  if (!object) return acceptRoleChange(cursor, 'drop', start) ?? parseDropRoutine(cursor, start);
  const ifExists = acceptIfExists(cursor);
  return { kind: `drop_${object}`, ifExists, name: objectName(cursor, object), span: cursor.spanFrom(start) };
}

export function parseDescribe(cursor: Cursor, start: number): Describe {
  const subject = described(cursor);
  return {
    kind: 'describe',
    subject,
    withInternals: cursor.acceptPhrase('with', 'internals'),
    span: cursor.spanFrom(start),
  };
}

type ObjectWord = 'table' | 'type' | 'index' | 'view';

function acceptObjectWord(cursor: Cursor): ObjectWord | undefined {
  if (acceptTableWord(cursor)) return 'table';
  return cursor.acceptPhrase('materialized', 'view') ? 'view' : cursor.acceptOneOf(['type', 'index']);
}

function objectName(cursor: Cursor, object: ObjectWord): QualifiedName {
  return object === 'type' ? parseUserTypeName(cursor, '<user type>') : cursor.qualifiedName(`<${object}>`);
}

function described(cursor: Cursor): Described {
  if (cursor.accept('schema')) return { kind: 'schema', full: false };
  if (cursor.acceptPhrase('full', 'schema')) return { kind: 'schema', full: true };
  // Several of the words below are not reserved, and standing alone or before a dot they name a keyspace or a table.
  const nameFollows = isName(cursor.peek(1)) || cursor.sees('keyspace', 1);
  const unfinished = cursor.peek(1).kind === 'stray';
  const onlyAName =
    ['type', 'function', 'aggregate', 'only'].some((word) => cursor.sees(word)) && !nameFollows && !unfinished;
  if (!onlyAName && !cursor.sees('.', 1)) {
    const only = cursor.acceptPhrase('only', 'keyspace');
    if (only || cursor.accept('keyspace')) {
      cursor.offer('<keyspace>');
      return { kind: 'keyspace', only, name: isName(cursor.token) ? cursor.takeName() : undefined };
    }
    if (cursor.sees('columnfamilies') && cursor.advance()) return { kind: 'tables' };
    const list = cursor.acceptOneOf(['cluster', 'keyspaces', 'tables', 'types', 'functions', 'aggregates']);
    if (list) return { kind: list };
    const object = acceptObjectWord(cursor);
    if (object) return { kind: object, name: objectName(cursor, object) };
    const routine = cursor.acceptOneOf(['function', 'aggregate']);
    if (routine) return { kind: routine, name: parseFunctionName(cursor) };
  }
  return { kind: 'any', name: cursor.qualifiedName('<table>') };
}

function createTable(cursor: Cursor, start: number): CreateTable {
  const ifNotExists = acceptIfNotExists(cursor);
  const name = cursor.qualifiedName('<new name>');
  const columns: ColumnDefinition[] = [];
  const primaryKeys: PrimaryKey[] = [];
  const bodyStart = cursor.token.start;
  parseBody(cursor, () => {
    if (cursor.at('primary')) {
      primaryKeys.push(parsePrimaryKey(cursor));
      return;
    }
    const column = parseColumn(cursor);
    columns.push(column);
    const keyStart = cursor.token.start;
    if (cursor.acceptPhrase('primary', 'key')) {
      primaryKeys.push({ partitionKey: [column.name], clustering: [], span: cursor.spanFrom(keyStart) });
    }
  });
  const body = cursor.spanFrom(bodyStart);
  const properties = parseTableProperties(cursor);
  return {
    kind: 'create_table',
    ifNotExists,
    name,
    columns,
    primaryKeys,
    body,
    ...properties,
    span: cursor.spanFrom(start),
  };
}

function tableAlteration(cursor: Cursor): TableAlteration {
  const { start } = cursor.token;
  const span = (): TableAlteration['span'] => cursor.spanFrom(start);
  const oneOrMany = <T>(item: (cursor: Cursor) => T): T[] =>
    cursor.at('(') ? cursor.parenthesized(item) : [item(cursor)];
  if (cursor.at('with')) return { kind: 'options', properties: parseProperties(cursor), span: span() };
  const verb = cursor.expectOneOf(['add', 'drop', 'rename', 'alter']);
  if (verb === 'add')
    return { kind: 'add', ifNotExists: acceptIfNotExists(cursor), columns: oneOrMany(parseColumn), span: span() };
  if (verb === 'drop' && cursor.sees('storage', 1) && cursor.acceptPhrase('compact', 'storage')) {
    return { kind: 'drop_compact_storage', span: span() };
  }
  const ifExists = acceptIfExists(cursor);
  if (verb === 'rename')
    return { kind: 'rename', ifExists, renamings: parseRenamings(cursor, '<column>'), span: span() };
  if (verb === 'drop') {
    const columns = oneOrMany(parseColumnName);
    const timestamp = cursor.acceptPhrase('using', 'timestamp') ? parseInteger(cursor) : undefined;
    if (timestamp && BigInt.asIntN(64, BigInt(timestamp.text)) !== BigInt(timestamp.text)) {
      throw syntaxError('A timestamp must fit in a bigint.', timestamp.span);
    }
    return { kind: 'drop', ifExists, columns, timestamp, span: span() };
  }
  const column = parseColumnName(cursor);
  if (!ifExists && cursor.accept('type')) return { kind: 'retype', column, type: parseType(cursor), span: span() };
  const mask = cursor.acceptPhrase('drop', 'masked') ? undefined : (acceptMask(cursor) ?? cursor.fail());
  return { kind: 'mask', ifExists, column, mask, span: span() };
}

function typeAlteration(cursor: Cursor): TypeAlteration {
  const { start } = cursor.token;
  const span = (): TypeAlteration['span'] => cursor.spanFrom(start);
  const verb = cursor.expectOneOf(['add', 'rename', 'alter']);
  if (verb === 'add')
    return { kind: 'add', ifNotExists: acceptIfNotExists(cursor), field: parseField(cursor), span: span() };
  if (verb === 'rename') {
    return {
      kind: 'rename',
      ifExists: acceptIfExists(cursor),
      renamings: parseRenamings(cursor, '<field>'),
      span: span(),
    };
  }
  const field = cursor.name('<field>');
  cursor.expect('type');
  return { kind: 'retype', field, type: parseType(cursor), span: span() };
}

function createIndex(cursor: Cursor, start: number): CreateIndex {
  const custom = cursor.accept('custom');
  cursor.expect('index');
  const ifNotExists = acceptIfNotExists(cursor);
  const name = cursor.at('on') ? undefined : cursor.name('<new name>');
  cursor.expect('on');
  return {
    kind: 'create_index',
    custom,
    ifNotExists,
    name,
    table: cursor.qualifiedName('<table>'),
    targets: cursor.enclosed('(', indexTarget, ')'),
    using: cursor.accept('using') ? parseString(cursor) : undefined,
    properties: cursor.at('with') ? parseProperties(cursor) : [],
    span: cursor.spanFrom(start),
  };
}

function indexTarget(cursor: Cursor): IndexTarget {
  const { start } = cursor.token;
  const plain = isName(cursor.token) && !cursor.sees('(', 1);
  const part = plain ? undefined : cursor.acceptOneOf(['keys', 'values', 'entries', 'full']);
  if (part) cursor.expect('(');
  const column = parseColumnName(cursor);
  if (part) cursor.expect(')');
  return { column, part, span: cursor.spanFrom(start) };
}

function createView(cursor: Cursor, start: number): CreateView {
  const ifNotExists = acceptIfNotExists(cursor);
  const name = cursor.qualifiedName('<new name>');
  cursor.expect('as');
  cursor.expect('select');
  const selection = parseSelection(cursor);
  cursor.expect('from');
  return {
    kind: 'create_view',
    ifNotExists,
    name,
    selection,
    table: cursor.qualifiedName('<table>'),
    where: cursor.at('where') ? parseWhereClause(cursor) : undefined,
    primaryKey: parsePrimaryKey(cursor),
    ...parseTableProperties(cursor),
    span: cursor.spanFrom(start),
  };
}
