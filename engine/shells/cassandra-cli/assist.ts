/** Completion and hover help. The parser says what could come next, and the schema and the glossary fill it in. */
import { CONSISTENCY_LEVELS } from '../../cluster/request.ts';
import type { Completions, Suggestion } from '../../cql/assist/complete.ts';
import type { Help } from '../../cql/assist/help.ts';
import type { CqlSession } from '../../cql/session.ts';
import type { Table } from '../../schema/model.ts';
import { tokensOf } from '../scanning.ts';
import { lookUp } from './client.ts';
import { quoted, type Slot } from './cursor.ts';
import {
  ASSUMABLE,
  CACHING,
  COMMANDS,
  FAMILY_ATTRIBUTES,
  KEYSPACE_ATTRIBUTES,
  METADATA_KEYS,
  STRATEGIES,
} from './glossary.ts';
import { KEYWORDS, type Token, tokenAt } from './lexer.ts';
import { FUNCTIONS, TYPE_NAMES } from './marshal.ts';
import { expectedAfter } from './parser.ts';

const ATTRIBUTES = new Map<string, string>(Object.entries({ ...KEYSPACE_ATTRIBUTES, ...FAMILY_ATTRIBUTES }));

function tablesOf({ cluster, keyspace }: CqlSession): ReadonlyMap<string, Table> {
  return cluster.schema.keyspaces.get(keyspace ?? '')?.tables ?? new Map();
}

function kindOf({ thrift }: Table): string {
  return thrift ? `${thrift.subcomparator ? 'super ' : ''}column family` : 'CQL table';
}

function named(name: string, detail: string): Suggestion {
  return {
    label: /^[a-z\d][\w-]*$/i.test(name) && !KEYWORDS.has(name.toLowerCase()) ? name : quoted(name),
    kind: 'name',
    detail,
  };
}

function words(labels: Iterable<string>): Suggestion[] {
  return [...labels].map((label) => ({
    label,
    kind: 'keyword',
    help: ATTRIBUTES.get(label) ?? COMMANDS[label]?.summary,
  }));
}

function settingsFor(attribute: string): readonly string[] {
  if (/comparator$|validation_class$/.test(attribute)) return TYPE_NAMES;
  const choices: Record<string, readonly string[]> = {
    column_type: ['Standard', 'Super'],
    placement_strategy: STRATEGIES,
    caching: CACHING,
    index_type: ['KEYS'],
    compaction_strategy: ['SizeTieredCompactionStrategy', 'LeveledCompactionStrategy'],
    durable_writes: ['true', 'false'],
    preload_row_cache: ['true', 'false'],
  };
  return Object.hasOwn(choices, attribute) ? choices[attribute] : [];
}

function fill(slot: Slot, session: CqlSession, before: readonly Token[]): Suggestion[] {
  const { schema, ring } = session.cluster;
  const tables = tablesOf(session);
  const aboutKeyspace = before[1]?.text === 'keyspace';
  const functions = [...FUNCTIONS].map(([label, { name }]): Suggestion => ({ label, kind: 'function', detail: name }));
  switch (slot) {
    case 'family':
      return [...tables.values()].map((table) => named(table.name, kindOf(table)));
    case 'keyspace':
      return [...schema.keyspaces.values()].flatMap(({ name, system }) => (system ? [] : [named(name, 'keyspace')]));
    case 'column': {
      const family = lookUp(tables, before[before[0].text === 'drop' ? 3 : 1].text);
      return [
        ...(family?.thrift?.declared.map(({ column, validator }) => named(column, validator)) ?? []),
        ...functions,
      ];
    }
    case 'key':
    case 'value':
      return functions;
    case 'type':
      return words([...FUNCTIONS.keys(), ...TYPE_NAMES]);
    case 'attribute':
      return words(Object.keys(aboutKeyspace ? KEYSPACE_ATTRIBUTES : FAMILY_ATTRIBUTES));
    case 'setting':
      return words(settingsFor(before[before.length - 2].text.toLowerCase()));
    case 'option':
      if (aboutKeyspace) return words(['replication_factor', ...new Set(ring.nodes.map(({ dc }) => dc))]);
      return words(
        before[before.findLastIndex(({ text }) => text === '=') - 1].text === 'column_metadata' ? METADATA_KEYS : [],
      );
    case 'part':
      return words(ASSUMABLE);
    case 'level':
      return words(CONSISTENCY_LEVELS);
    default:
      return [];
  }
}

export function complete(session: CqlSession, text: string, cursor: number): Completions {
  const tokens = tokensOf(text.slice(0, cursor), tokenAt);
  const last = tokens.at(-1);
  const touching = last?.end === cursor ? last : undefined;
  if (touching && !['word', 'keyword', 'symbol'].includes(touching.kind)) return { from: cursor, options: [] };
  const from = touching && touching.kind !== 'symbol' ? touching.start : cursor;
  const before = tokens.filter(({ kind, end }) => kind !== 'comment' && end <= from);
  const expected = expectedAfter(text.slice(0, from));
  const keywords = expected.words
    .filter((word) => /^\w/.test(word))
    .map((word) => (word === 'column' ? 'column family' : word));
  return { from, options: [...expected.slots.flatMap((slot) => fill(slot, session, before)), ...words(keywords)] };
}

export function explain(session: CqlSession, text: string, offset: number): Help | undefined {
  const tokens = tokensOf(text, tokenAt).filter(({ kind }) => kind !== 'comment');
  const at = tokens.findIndex(({ start, end }) => start <= offset && offset < end);
  if (at < 0) return undefined;
  const { kind, text: word, start, end } = tokens[at];
  const span = { start, end };
  if (at === 0 && kind === 'keyword' && COMMANDS[word])
    return { span, title: `${word} ${COMMANDS[word].usage}`, text: COMMANDS[word].summary };
  if (kind !== 'word') return undefined;
  const attribute = /^(?:with|and)$/.test(tokens[at - 1]?.text) ? ATTRIBUTES.get(word.toLowerCase()) : undefined;
  if (attribute) return { span, title: word, text: attribute };
  const table = at === 1 || tokens[at - 1]?.text === 'family' ? lookUp(tablesOf(session), word) : undefined;
  if (!table?.thrift) return undefined;
  const { keyValidator, comparator, subcomparator, defaultValidator } = table.thrift;
  const names = subcomparator
    ? `super columns sort by ${comparator}, and their subcolumns by ${subcomparator}`
    : `columns sort by ${comparator}`;
  return {
    span,
    title: `${table.name}: ${kindOf(table)}`,
    text: `Keys are ${keyValidator}; ${names}; values are ${defaultValidator} unless declared.`,
  };
}
