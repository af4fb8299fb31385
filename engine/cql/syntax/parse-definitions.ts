/** The parts that CREATE and ALTER statements are made of. */
import type {
  ColumnDefinition,
  Constant,
  FieldDefinition,
  MaskNode,
  Name,
  OptionMap,
  Ordering,
  PrimaryKey,
  Property,
  Renaming,
  TableProperties,
} from './ast.ts';
import { type Cursor, isName, syntaxError } from './cursor.ts';
import { isKeyword } from './keywords.ts';
import { acceptConstant, parseFunctionName, parseTerm } from './parse-terms.ts';
import { parseType } from './parse-types.ts';
import { parseColumnName } from './parse-where.ts';

export function acceptIfExists(cursor: Cursor): boolean {
  return cursor.acceptPhrase('if', 'exists');
}

export function acceptIfNotExists(cursor: Cursor): boolean {
  return cursor.acceptPhrase('if', 'not', 'exists');
}

/** The body of CREATE TABLE or CREATE TYPE, where spare commas are allowed after the first item. */
export function parseBody(cursor: Cursor, item: () => void): void {
  cursor.expect('(');
  item();
  while (cursor.accept(',')) if (!cursor.sees(',') && !cursor.sees(')')) item();
  cursor.expect(')');
}

export function parseField(cursor: Cursor): FieldDefinition {
  const name = cursor.name('<new name>');
  return { name, type: parseType(cursor), span: cursor.spanFrom(name.span.start) };
}

export function parseColumn(cursor: Cursor): ColumnDefinition {
  const { name, type, span } = parseField(cursor);
  return { name, type, static: cursor.accept('static'), mask: acceptMask(cursor), span: cursor.spanFrom(span.start) };
}

export function acceptMask(cursor: Cursor): MaskNode | undefined {
  if (!cursor.acceptPhrase('masked', 'with')) return undefined;
  const { start } = cursor.token;
  if (!cursor.sees('(', 1) && cursor.accept('default')) {
    const span = cursor.spanFrom(start);
    const name = { text: 'mask_default', quoted: false, span };
    return { kind: 'call', function: { keyspace: undefined, name, span }, arguments: [], span };
  }
  const name = parseFunctionName(cursor);
  return {
    kind: 'call',
    function: name,
    arguments: cursor.enclosed('(', parseTerm, ')'),
    span: cursor.spanFrom(start),
  };
}

export function parsePrimaryKey(cursor: Cursor): PrimaryKey {
  const { start } = cursor.token;
  for (const mark of ['primary', 'key', '(']) cursor.expect(mark);
  const partitionKey = cursor.at('(') ? cursor.parenthesized(parseColumnName) : [parseColumnName(cursor)];
  const clustering = cursor.accept(',') ? cursor.list(parseColumnName) : [];
  cursor.expect(')');
  return { partitionKey, clustering, span: cursor.spanFrom(start) };
}

export function parseRenamings(cursor: Cursor, slot: '<column>' | '<field>'): Renaming[] {
  return cursor.list(() => {
    const from = cursor.name(slot);
    cursor.expect('to');
    return { from, to: cursor.name('<new name>') };
  }, 'and');
}

export function parseProperties(cursor: Cursor): Property[] {
  cursor.expect('with');
  return distinctProperties(cursor.list(property, 'and'));
}

export function parseTableProperties(cursor: Cursor): TableProperties {
  const properties: Property[] = [];
  let clusteringOrder: Ordering[] = [];
  let compactStorage: TableProperties['compactStorage'];
  const item = (): void => {
    const { start } = cursor.token;
    if (cursor.sees('=', 1)) properties.push(property(cursor));
    else if (cursor.acceptPhrase('compact', 'storage')) compactStorage = cursor.spanFrom(start);
    else if (!cursor.acceptPhrase('clustering', 'order', 'by')) properties.push(property(cursor));
    else clusteringOrder = clusteringOrder.concat(cursor.parenthesized(direction));
  };
  if (cursor.accept('with')) cursor.list(item, 'and');
  return { properties: distinctProperties(properties), clusteringOrder, compactStorage };
}

export function parseOptionMap(cursor: Cursor): OptionMap {
  const { start } = cursor.token;
  const constant = (): Constant => acceptConstant(cursor) ?? cursor.fail('<string>');
  const entry = (): OptionMap['entries'][number] => {
    const key = constant();
    cursor.expect(':');
    return { key, value: constant() };
  };
  const entries = cursor.enclosed('{', entry, '}');
  refuseRepeats(entries.map(({ key }) => key));
  return { kind: 'options', entries, span: cursor.spanFrom(start) };
}

function direction(cursor: Cursor): Ordering {
  const column = parseColumnName(cursor);
  const descending = cursor.expectOneOf(['asc', 'desc']) === 'desc';
  return { column, descending, nearestTo: undefined, span: cursor.spanFrom(column.span.start) };
}

function property(cursor: Cursor): Property {
  const name = cursor.name('<option>');
  cursor.expect('=');
  const value = cursor.at('{') ? parseOptionMap(cursor) : (acceptConstant(cursor) ?? bareWord(cursor));
  return { name, value, span: cursor.spanFrom(name.span.start) };
}

/** An option's value needs no quotes if it happens to be a keyword that is not reserved. */
function bareWord(cursor: Cursor): Constant {
  const { token } = cursor;
  if (token.kind !== 'word' || !isName(token) || !isKeyword(token.text)) cursor.fail('<value>');
  const { span } = cursor.takeName();
  return { kind: 'constant', type: 'string', text: cursor.text.slice(span.start, span.end), span };
}

function distinctProperties(properties: Property[]): Property[] {
  refuseRepeats(properties.map(({ name }) => name));
  return properties;
}

function refuseRepeats(names: readonly (Name | Constant)[]): void {
  const seen = new Set<string>();
  for (const { text, span } of names) {
    if (seen.has(text)) throw syntaxError(`The option ${text} is given twice.`, span);
    seen.add(text);
  }
}
