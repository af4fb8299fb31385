/** create, update, drop and truncate of a column family. */
import { truncate as truncateTable } from '../../cluster/write.ts';
import { config, refuseSystemKeyspace } from '../../cql/ddl/draft.ts';
import type { SchemaChange } from '../../cql/statement.ts';
import { invalid, Refusal, type Span } from '../../errors.ts';
import { DEFAULT_OPTIONS, newTable, withKeyspace, without, withTables } from '../../schema/build.ts';
import { viewsOf } from '../../schema/lookup.ts';
import type { Table, TableOptions, ThriftDefinition } from '../../schema/model.ts';
import { toHex } from '../../values/index.ts';
import type { Reply } from '../outcome.ts';
import type { Literal, StatementOf } from './ast.ts';
import { Attributes } from './attributes.ts';
import type { Client } from './client.ts';
import { Family, layOutFamily, typesOf, widthOf } from './family.ts';
import { FAMILY_ATTRIBUTES } from './glossary.ts';
import { checkName, schemaChanged } from './keyspaces.ts';
import { BYTES, marshalNamed } from './marshal.ts';
import { type Declaration, indexesOf, readMetadata } from './metadata.ts';
import { type Given, readOptions } from './options.ts';
import { rewrite } from './rewrite.ts';
import { evaluateName, typeNamed } from './terms.ts';

const BARE: ThriftDefinition = {
  keyValidator: BYTES.name,
  comparator: BYTES.name,
  defaultValidator: BYTES.name,
  superWidth: 0,
  declared: [],
  preloadRowCache: false,
  readRepairChance: 0,
  localReadRepairChance: 0.1,
};
const BARE_OPTIONS: TableOptions = { ...DEFAULT_OPTIONS, speculative_retry: 'NEVER' };
const COUNTER = 'CounterColumnType';

/** Old scripts are full of these, which tuned parts that Ringside does not have. */
const RETIRED = `replicate_on_write populate_io_cache_on_flush index_interval memtable_throughput memtable_operations
  memtable_flush_after row_cache_save_period key_cache_save_period row_cache_keys_to_save row_cache_provider`.split(
  /\s+/,
);

/** A comparator can change only to one that keeps every stored name in its place. */
function keepsOrder(before: string, after: string): boolean {
  const [old, next] = [before, after].map((name) => name.split(/[(),]+/).filter(Boolean));
  const widens = (from: string, to: string | undefined): boolean =>
    from === to ||
    (to === 'BytesType' && from === 'UTF8Type') ||
    (from === 'AsciiType' && /^(UTF8|Bytes)Type$/.test(to ?? ''));
  return old.every((word, i) => widens(word, next[i])) && (old.length === next.length || old[0] === 'CompositeType');
}

function readTypes(
  client: Client,
  given: Given,
  before: ThriftDefinition | undefined,
  notices: string[],
): ThriftDefinition {
  const current = before ?? BARE;
  const kind = given.word('column_type');
  if (kind && kind.text !== 'Standard' && kind.text !== 'Super')
    client.refuseName('column_type is Standard or Super, and not', kind, ['Standard', 'Super']);
  const wasSuper = current.subcomparator !== undefined;
  const isSuper = kind ? kind.text === 'Super' : wasSuper;
  if (before && isSuper !== wasSuper) throw config("A family's column_type cannot be changed.", { span: kind });
  const read = (
    name: 'comparator' | 'subcomparator' | `${'key' | 'default'}_validation_class`,
    old: string,
  ): string => {
    const word = given.word(name);
    const sorts = name.endsWith('comparator');
    const type = word ? typeNamed(client, word, sorts ? 'sorts' : 'validates').name : old;
    if (type.includes(COUNTER) && (name !== 'default_validation_class' || type !== COUNTER))
      throw config('Only a whole value can be a counter.', { span: word });
    if (before && (type === COUNTER) !== (old === COUNTER))
      throw config('A family holds counters from its creation, or never does.', { span: word });
    if (!before || !sorts || keepsOrder(old, type)) return type;
    throw config(`The ${name} cannot change from ${old} to ${type}.`, {
      span: word,
      why: 'Every SSTable is sorted by it, and SSTables are never edited. To read the names as another type, use assume.',
    });
  };
  if (!isSuper && given.get('subcomparator'))
    notices.push('The subcomparator has no effect without column_type = Super.');
  const comparator = read('comparator', current.comparator);
  return {
    ...current,
    comparator,
    subcomparator: isSuper ? read('subcomparator', current.subcomparator ?? BYTES.name) : undefined,
    superWidth: isSuper ? widthOf(marshalNamed(comparator)) : 0,
    keyValidator: read('key_validation_class', current.keyValidator),
    defaultValidator: read('default_validation_class', current.defaultValidator),
  };
}

function readDeclarations(
  client: Client,
  given: Given,
  types: ThriftDefinition,
  before: Family | undefined,
): Declaration[] {
  const { names, supers } = typesOf(types);
  const metadata = given.get('column_metadata');
  if (!metadata) {
    return types.declared.map((old) => {
      const index = before?.table.indexes.find(({ column }) => column === old.column);
      const indexName: Literal | undefined = index && { kind: 'word', text: index.name, start: 0, end: 0 };
      return { declared: { ...old, column: names.print(names.decode(old.bytes)) }, indexed: indexName, indexName };
    });
  }
  const comesLater = (given.get(supers ? 'subcomparator' : 'comparator')?.start ?? 0) > metadata.start;
  const declarations = readMetadata(client, metadata, comesLater ? (before?.names ?? BYTES) : names, names);
  const counters = types.defaultValidator === COUNTER;
  for (const { declared, indexed } of declarations) {
    if (counters ? declared.validator !== COUNTER : declared.validator.includes(COUNTER))
      throw config(`A family holds only counters or none, so ${declared.column} cannot be ${declared.validator}.`, {
        span: metadata,
      });
    if (indexed && (supers || counters))
      throw config(`A ${supers ? 'subcolumn' : 'counter'} cannot have an index.`, { span: indexed });
  }
  return declarations;
}

/** A size of 0 switches its cache off, which the table's own options say. */
function readTuning(given: Given, current: ThriftDefinition): ThriftDefinition {
  return {
    ...current,
    keysCached: (given.number('keys_cached') ?? current.keysCached) || undefined,
    rowsCached: (given.number('rows_cached') ?? current.rowsCached) || undefined,
    preloadRowCache: given.flag('preload_row_cache') ?? current.preloadRowCache,
    readRepairChance: given.number('read_repair_chance', 1) ?? current.readRepairChance,
    localReadRepairChance: given.number('dclocal_read_repair_chance', 1) ?? current.localReadRepairChance,
  };
}

function layoutKey({ keyValidator, comparator, subcomparator, defaultValidator, declared }: ThriftDefinition): string {
  const columns = declared.map(({ bytes, validator }) => `${toHex(bytes)} ${validator}`).sort();
  return [keyValidator, comparator, subcomparator, defaultValidator, ...columns].join(' ');
}

export function defineFamily(client: Client, { kind, name, attributes }: StatementOf<'create column family'>): Reply {
  const { cluster } = client.session;
  const keyspace = client.keyspace();
  refuseSystemKeyspace(keyspace, name);
  const before = kind === 'create column family' ? undefined : client.family(name);
  if (!before) checkName('a column family', name);
  if (!before && keyspace.tables.has(name.text))
    throw new Refusal('already_exists', `Keyspace ${keyspace.name} already has a column family ${name.text}.`, {
      span: name,
    });
  const given: Given = new Attributes(client, attributes, 'A column family', [
    ...Object.keys(FAMILY_ATTRIBUTES),
    ...RETIRED,
  ]);
  const idle = attributes
    .map((each) => each.name.text.toLowerCase())
    .filter((each) => RETIRED.includes(each) || each.endsWith('read_repair_chance'));
  const notices =
    idle.length > 0
      ? [`Later versions of Cassandra dropped ${idle.join(', ')}, and so has Ringside: there is no effect.`]
      : [];

  const types = readTypes(client, given, before?.definition, notices);
  const declarations = readDeclarations(client, given, types, before);
  const thrift = { ...readTuning(given, types), declared: declarations.map(({ declared }) => declared) };
  const options = readOptions(client, given, before?.table.options ?? BARE_OPTIONS);
  if (thrift.defaultValidator === COUNTER && options.default_time_to_live > 0)
    throw config('A counter cannot expire.', { span: given.get('default_time_to_live') });
  const indexes = indexesOf(keyspace, before?.table.name ?? name.text, declarations);

  if (before && layoutKey(before.definition) === layoutKey(thrift))
    return alter(client, 'UPDATED', { ...before.table, options, indexes, thrift }, notices);
  if (before) refuseWithViews(client, before.table, name);
  const { undeclared, ...layout } = layOutFamily(thrift);
  const fresh = newTable(cluster.newTableId(), keyspace.name, before?.table.name ?? name.text, layout, options);
  const definition = { ...thrift, undeclared };
  const table: Table = { ...fresh, compactStorage: true, indexes, thrift: definition };
  const effects = before ? rewrite(cluster, before, new Family(table, definition)) : [];
  const reply = alter(
    client,
    before ? 'UPDATED' : 'CREATED',
    table,
    effects.length > 0 ? [...notices, REWRITTEN] : notices,
  );
  for (const effect of effects) cluster.apply(effect);
  return reply;
}

const REWRITTEN =
  'Ringside wrote the stored columns again under their new types, with their old timestamps. Cassandra stores only bytes, and rewrites nothing.';

function alter(client: Client, change: SchemaChange['change'], table: Table, notices: readonly string[] = []): Reply {
  const { cluster } = client.session;
  const keyspace = client.keyspace();
  const next =
    change === 'DROPPED'
      ? { ...keyspace, tables: without(keyspace.tables, table.name) }
      : withTables(keyspace, [table]);
  cluster.alterSchema(withKeyspace(cluster.schema, next));
  const lapse = client.refetch()
    ? [
        `As in cassandra-cli, a change of schema suspends what assume said of names and values. use ${keyspace.name}; brings it back.`,
      ]
    : [];
  return schemaChanged(client, { change, target: 'TABLE', keyspace: keyspace.name, name: table.name }, [
    ...notices,
    ...lapse,
  ]);
}

function refuseWithViews(client: Client, table: Table, span: Span): void {
  const [view] = viewsOf(client.keyspace(), table);
  if (view)
    throw invalid(`The materialized view ${view.name} depends on ${table.name}. Drop it first, in CQL.`, { span });
}

export function dropFamily(client: Client, { name }: StatementOf<'drop column family'>): Reply {
  const { table } = client.family(name);
  refuseWithViews(client, table, name);
  return alter(client, 'DROPPED', table);
}

export function dropIndex(client: Client, statement: StatementOf<'drop index'>): Reply {
  const family = client.family(statement.family);
  const { table, names } = family;
  const column = family.declaredAs(evaluateName(client, statement.column, names, names, 'column name'))?.column;
  const indexes = table.indexes.filter((index) => index.column !== column?.name);
  if (indexes.length < table.indexes.length) return alter(client, 'UPDATED', { ...table, indexes });
  return client.refuseName(
    `${table.name} has no index on`,
    statement.column,
    indexes.map((index) => index.column),
  );
}

export function truncate(client: Client, { name }: StatementOf<'truncate'>): Reply {
  const { table } = client.family(name);
  truncateTable(client.session.cluster, table);
  const summary = `${table.name} truncated.`;
  return { output: '', notices: [summary], summary, touched: { keyspace: table.keyspace, table: table.name } };
}
