/** Completion asks the parser what it would accept at the cursor, and fills each kind of place from the schema. */
import type { Keyspace, Table } from '../../schema/model.ts';
import { quoteName } from '../../values/index.ts';
import { qualifiedName } from '../names.ts';
import { NATIVE_TYPE_WORDS } from '../syntax/keywords.ts';
import { tokenize } from '../syntax/lexer.ts';
import { expectedAfter, type Slot } from '../syntax/parser.ts';
import { FUNCTIONS, KEYSPACE_OPTIONS, PHRASES, TABLE_OPTIONS } from './glossary.ts';
import { columnRole, keyOf } from './help.ts';
import { codeTokens, isName, qualifierOf, type Scope, subjectTable } from './scope.ts';

export interface Suggestion {
  readonly label: string;
  readonly kind: 'keyword' | 'name' | 'function';
  readonly detail?: string;
  readonly help?: string;
}

export interface Completions {
  /** Where the word that they would replace starts. */
  readonly from: number;
  /** The likeliest first. They are not narrowed by what has been typed of the word. */
  readonly options: readonly Suggestion[];
}

interface Place extends Scope {
  /** The keyspace written before a dot. */
  readonly qualifier: string | undefined;
  readonly table: Table | undefined;
  readonly aboutKeyspace: boolean;
}

function named(name: string, detail: string, help?: string): Suggestion {
  return { label: quoteName(name), kind: 'name', detail, help };
}

function keyspaces({ schema }: Scope): Keyspace[] {
  return [...schema.keyspaces.values()].sort((a, b) => Number(a.system) - Number(b.system));
}

/** What the keyspace at hand holds, by its bare names; then what the user's other keyspaces hold, in full. */
function members(
  place: Place,
  list: (keyspace: Keyspace) => [name: string, detail: string, help?: string][],
): Suggestion[] {
  const home = place.schema.keyspaces.get(place.qualifier ?? place.keyspace ?? '');
  const own = home ? list(home).map((member) => named(...member)) : [];
  if (place.qualifier !== undefined) return own;
  const others = keyspaces(place).flatMap((keyspace) => {
    if (keyspace === home || keyspace.system) return [];
    return list(keyspace).map((member) => ({ ...named(...member), label: qualifiedName(keyspace.name, member[0]) }));
  });
  return [...own, ...others, ...fill('keyspace', place)];
}

function fill(slot: Slot, place: Place): Suggestion[] {
  const { table } = place;
  switch (slot) {
    case 'keyspace':
      return place.qualifier === undefined ? keyspaces(place).map(({ name }) => named(name, 'keyspace')) : [];
    case 'table':
    case 'view':
      return members(place, ({ tables }) =>
        [...tables.values()]
          .filter(({ view }) => view || slot === 'table')
          .map((each) => [each.name, each.view ? 'view' : 'table', keyOf(each)]),
      );
    case 'index':
      return members(place, ({ tables }) =>
        [...tables.values()].flatMap(({ indexes }) => indexes).map(({ name }) => [name, 'index']),
      );
    case 'user type':
      return members(place, ({ types }) => [...types.keys()].map((name) => [name, 'type']));
    case 'type':
      return [
        ...[...NATIVE_TYPE_WORDS.keys(), 'list', 'set', 'map', 'tuple', 'frozen', 'vector'].map(
          (label): Suggestion => ({ label, kind: 'name', detail: 'type' }),
        ),
        ...[...(place.schema.keyspaces.get(place.keyspace ?? '')?.types.keys() ?? [])].map((name) =>
          named(name, 'type'),
        ),
      ];
    case 'column':
      return table?.columns.map((column) => named(column.name, column.type.name, columnRole(table, column))) ?? [];
    case 'field':
      return (table?.columns ?? [])
        .flatMap(({ name, type }) => (type.kind === 'udt' && name === place.qualifier ? type.fields : []))
        .map(({ name, type }) => named(name, type.name));
    case 'option':
      return [...(place.aboutKeyspace ? KEYSPACE_OPTIONS : TABLE_OPTIONS)].map(([name, help]) =>
        named(name, 'option', help),
      );
    case 'function':
    case 'value':
      return place.qualifier !== undefined
        ? []
        : [...FUNCTIONS].map(([label, [takes, help]]) => ({ label, kind: 'function', detail: `(${takes})`, help }));
    default:
      return [];
  }
}

/** Goes on through words that leave no choice, so that ALLOW is offered as ALLOW FILTERING. */
function wholePhrase(before: string, keyword: string): string {
  const { keywords, symbols, slots } = expectedAfter(`${before}${keyword} `);
  const forced = keywords.length === 1 && symbols.length + slots.length === 0;
  return forced ? wholePhrase(before, `${keyword} ${keywords[0]}`) : keyword;
}

const KIND_ORDER = ['name', 'keyword', 'function'];

/**
 * What could be written at `cursor` in one statement. Inside a string, number or comment there is nothing.
 * `commands` are the words that the shell at hand also lets a statement start with.
 */
export function complete(
  statement: string,
  cursor: number,
  scope: Scope,
  commands: readonly string[] = [],
): Completions {
  const last = tokenize(statement.slice(0, cursor)).at(-1);
  const typing = last?.end === cursor && last.kind !== 'symbol' ? last : undefined;
  const from = typing?.start ?? cursor;
  if (typing && !isName(typing)) return { from: cursor, options: [] };

  const before = statement.slice(0, from);
  const preceding = codeTokens(before);
  const place: Place = {
    ...scope,
    qualifier: qualifierOf(preceding, preceding.length),
    table: subjectTable(codeTokens(statement), from, scope),
    aboutKeyspace: preceding[1]?.text === 'keyspace',
  };
  const { keywords, slots } = expectedAfter(before);
  const options = [
    ...slots.flatMap((slot) => fill(slot, place)),
    ...[...keywords.map((keyword) => wholePhrase(before, keyword)), ...(preceding.length === 0 ? commands : [])].map(
      (label): Suggestion => ({ label, kind: 'keyword', help: PHRASES.get(label) }),
    ),
  ].sort((a, b) => KIND_ORDER.indexOf(a.kind) - KIND_ORDER.indexOf(b.kind));
  const seen = new Set<string>();
  return {
    from,
    options: options.filter(({ label }) => !seen.has(label.toLowerCase()) && seen.add(label.toLowerCase())),
  };
}
