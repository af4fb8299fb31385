/** describe and show. Tables made in CQL are left out, as the real client leaves them out. */
import { replicationOptions } from '../../cql/describe/definitions.ts';
import { schemaVersion } from '../../cql/system/node-rows.ts';
import { invalid } from '../../errors.ts';
import { DEFAULT_OPTIONS } from '../../schema/build.ts';
import type { Keyspace, Table, TableOptions, ThriftDefinition } from '../../schema/model.ts';
import { compareText, formatDouble } from '../../values/index.ts';
import { printed } from '../command.ts';
import type { Reply } from '../outcome.ts';
import type { StatementOf } from './ast.ts';
import { type Client, lookUp } from './client.ts';
import { quoted } from './cursor.ts';
import { fullName, MARSHAL_PACKAGE } from './marshal.ts';
import { COMPRESSION_NAMES } from './options.ts';

/** This shell shows the name that Cassandra ships with, as the transcripts of its day do. */
export const DEFAULT_CLUSTER_NAME = 'Test Cluster';

type FamilyTable = Table & { readonly thrift: ThriftDefinition };
type Entries = readonly (readonly [string, string])[];

function familiesOf({ tables }: Keyspace): FamilyTable[] {
  return [...tables.values()]
    .filter((table): table is FamilyTable => table.thrift !== undefined)
    .sort((a, b) => compareText(a.name, b.name));
}

function omissions(keyspaces: readonly Keyspace[]): string[] {
  const omitted = keyspaces.some(({ tables }) => [...tables.values()].some(({ thrift }) => !thrift));
  return omitted ? ['Tables made in CQL are left out. list reads them all the same.'] : [];
}

function strategyOptions({ replication }: Keyspace): Entries {
  return Object.entries(replicationOptions(replication)).filter(([name]) => name !== 'class');
}

/** A table's options under their Thrift names and spellings. */
function settingsOf(options: TableOptions): {
  caching: string;
  cells: string;
  retry: string;
  bloom: string | undefined;
  compaction: Entries;
  compression: Entries;
} {
  const { keys, rows_per_partition: rows } = options.caching;
  const retry = options.speculative_retry.replace(
    /^([\d.]+)(p|ms)$/,
    (_, amount, unit) => formatDouble(Number(amount)) + (unit === 'p' ? 'PERCENTILE' : unit),
  );
  const chance = options.bloom_filter_fp_chance;
  const { compression } = options;
  return {
    caching: rows === 'NONE' ? (keys === 'NONE' ? 'NONE' : 'KEYS_ONLY') : keys === 'NONE' ? 'ROWS_ONLY' : 'ALL',
    cells: rows === 'NONE' ? '0' : rows,
    retry: retry === 'NEVER' ? 'NONE' : retry,
    bloom: chance === DEFAULT_OPTIONS.bloom_filter_fp_chance ? undefined : formatDouble(chance),
    compaction: Object.entries(options.compaction).filter(([name]) => !/^(?:class|m(?:in|ax)_threshold)$/.test(name)),
    compression: [...COMPRESSION_NAMES].flatMap(([name, own]) =>
      compression[own] && (own === 'class' || compression[own] !== DEFAULT_OPTIONS.compression[own])
        ? [[name, compression[own]] as const]
        : [],
    ),
  };
}

/** Cassandra 2.1 has none of these, so they show only where they were given. */
function cacheSizes({ keysCached, rowsCached, preloadRowCache }: ThriftDefinition, { caching }: TableOptions): Entries {
  const all = {
    keys_cached: caching.keys !== 'NONE' && keysCached,
    rows_cached: caching.rows_per_partition !== 'NONE' && rowsCached,
    preload_row_cache: preloadRowCache,
  };
  return Object.entries(all).flatMap(([name, value]) => (value ? [[name, String(value)] as const] : []));
}

function indented(lines: readonly string[]): string[] {
  return lines.map((line) => `  ${line}`);
}

function section(title: string, lines: readonly string[]): string[] {
  return lines.length > 0 ? [`${title}:`, ...indented(lines)] : [];
}

function describeFamily({ name, thrift, options, indexes }: FamilyTable): string[] {
  const { comparator, subcomparator } = thrift;
  const settings = settingsOf(options);
  const pairs = (entries: Entries): string[] => entries.map(([key, value]) => `${key}: ${value}`);
  const metadata = thrift.declared.flatMap(({ column, validator }) => {
    const index = indexes.find((each) => each.column === column);
    const details = [
      `Validation Class: ${fullName(validator)}`,
      ...(index ? [`Index Name: ${index.name}`, 'Index Type: KEYS'] : []),
    ];
    return [`Column Name: ${column}`, ...indented(details)];
  });
  return [
    `ColumnFamily: ${name}${subcomparator ? ' (Super)' : ''}`,
    ...(options.comment ? [`"${options.comment}"`] : []),
    ...indented([
      `Key Validation Class: ${fullName(thrift.keyValidator)}`,
      `Default column value validator: ${fullName(thrift.defaultValidator)}`,
      `Cells sorted by: ${fullName(comparator)}${subcomparator ? `/${fullName(subcomparator)}` : ''}`,
      `GC grace seconds: ${options.gc_grace_seconds}`,
      `Compaction min/max thresholds: ${options.compaction.min_threshold}/${options.compaction.max_threshold}`,
      `Read repair chance: ${formatDouble(thrift.readRepairChance)}`,
      `DC Local Read repair chance: ${formatDouble(thrift.localReadRepairChance)}`,
      `Caching: ${settings.caching}`,
      ...indented(pairs(cacheSizes(thrift, options))),
      `Default time to live: ${options.default_time_to_live}`,
      `Bloom Filter FP chance: ${settings.bloom ?? 'default'}`,
      'Index interval: default',
      `Speculative Retry: ${settings.retry}`,
      ...section('Column Metadata', metadata),
      `Compaction Strategy: ${options.compaction.class}`,
      ...section('Compaction Strategy Options', pairs(settings.compaction)),
      ...section('Compression Options', pairs(settings.compression)),
    ]),
  ];
}

function describeKeyspace(keyspace: Keyspace): string[] {
  return [
    `Keyspace: ${keyspace.name}:`,
    ...indented([
      `Replication Strategy: org.apache.cassandra.locator.${keyspace.replication.strategy}`,
      `Durable Writes: ${keyspace.durableWrites}`,
      `  Options: [${strategyOptions(keyspace)
        .map((entry) => entry.join(':'))
        .join(', ')}]`,
      'Column Families:',
      ...indented(familiesOf(keyspace).flatMap(describeFamily)),
    ]),
  ];
}

export function describe(client: Client, { name }: StatementOf<'describe'>): Reply {
  const { cluster, keyspace: current } = client.session;
  const { keyspaces } = cluster.schema;
  const tables = keyspaces.get(current ?? '')?.tables ?? new Map<string, Table>();
  const keyspace = name ? lookUp(keyspaces, name.text) : client.keyspace();
  if (keyspace || !name) return printed(describeKeyspace(keyspace as Keyspace), ...omissions([keyspace as Keyspace]));
  const table =
    lookUp(tables, name.text) ??
    client.refuseName('There is no keyspace or column family', name, [...tables.keys(), ...keyspaces.keys()]);
  if (table.thrift) return printed(describeFamily(table as FamilyTable));
  throw invalid(`${table.name} was made in CQL, so only DESCRIBE in a CQL script describes it.`, { span: name });
}

export function showKeyspaces({ session }: Client): Reply {
  const keyspaces = [...session.cluster.schema.keyspaces.values()].filter(({ system }) => !system);
  keyspaces.sort((a, b) => compareText(a.name, b.name));
  return printed(
    keyspaces.flatMap(describeKeyspace),
    ...(keyspaces.length > 0 ? omissions(keyspaces) : ['There are no keyspaces yet.']),
  );
}

function statementOf(head: string, attributes: readonly string[]): string {
  return `${head}\n  with ${attributes.join('\n  and ')};\n`;
}

function familyStatement({ name, thrift, options, indexes }: FamilyTable): string {
  const settings = settingsOf(options);
  const type = (spelling: string): string => fullName(spelling).slice(MARSHAL_PACKAGE.length);
  const hash = (attribute: string, entries: Entries): string[] =>
    entries.length > 0 ? [`${attribute} = {${entries.map((entry) => entry.map(quoted).join(' : ')).join(', ')}}`] : [];
  const metadata = thrift.declared.map(({ column, validator }) => {
    const index = indexes.find((each) => each.column === column);
    const spelling = validator.includes('(') ? quoted(type(validator)) : validator;
    const keys = [`column_name : ${quoted(column)}`, `validation_class : ${spelling}`];
    return `\n    {${[...keys, ...(index ? [`index_name : ${quoted(index.name)}`, 'index_type : 0'] : [])].join(',\n    ')}}`;
  });
  return statementOf(`create column family ${name}`, [
    `column_type = '${thrift.subcomparator ? 'Super' : 'Standard'}'`,
    `comparator = '${type(thrift.comparator)}'`,
    ...(thrift.subcomparator ? [`subcomparator = '${type(thrift.subcomparator)}'`] : []),
    `default_validation_class = '${type(thrift.defaultValidator)}'`,
    `key_validation_class = '${type(thrift.keyValidator)}'`,
    `read_repair_chance = ${formatDouble(thrift.readRepairChance)}`,
    `dclocal_read_repair_chance = ${formatDouble(thrift.localReadRepairChance)}`,
    `gc_grace = ${options.gc_grace_seconds}`,
    `min_compaction_threshold = ${options.compaction.min_threshold}`,
    `max_compaction_threshold = ${options.compaction.max_threshold}`,
    `compaction_strategy = '${options.compaction.class}'`,
    `caching = '${settings.caching}'`,
    `cells_per_row_to_cache = '${settings.cells}'`,
    ...cacheSizes(thrift, options).map((entry) => entry.join(' = ')),
    `default_time_to_live = ${options.default_time_to_live}`,
    `speculative_retry = '${settings.retry}'`,
    ...(settings.bloom ? [`bloom_filter_fp_chance = ${settings.bloom}`] : []),
    ...hash('compaction_strategy_options', settings.compaction),
    ...(options.comment ? [`comment = ${quoted(options.comment)}`] : []),
    ...(metadata.length > 0 ? [`column_metadata = [${metadata.join(',')}]`] : []),
    ...hash('compression_options', settings.compression),
  ]);
}

export function showSchema(client: Client, { name }: StatementOf<'show schema'>): Reply {
  const keyspace = name ? client.keyspaceNamed(name) : client.keyspace();
  const options = strategyOptions(keyspace).map((entry) => entry.join(' : '));
  const statements = [
    statementOf(`create keyspace ${keyspace.name}`, [
      `placement_strategy = '${keyspace.replication.strategy}'`,
      ...(options.length > 0 ? [`strategy_options = {${options.join(', ')}}`] : []),
      `durable_writes = ${keyspace.durableWrites}`,
    ]),
    `use ${keyspace.name};\n`,
    ...familiesOf(keyspace).map(familyStatement),
  ];
  return printed([statements.join('\n').trimEnd()], ...omissions([keyspace]));
}

export function describeCluster({ session: { cluster } }: Client): Reply {
  const { partitioner, nodes } = cluster.ring;
  return printed([
    'Cluster Information:',
    `   Name: ${DEFAULT_CLUSTER_NAME}`,
    '   Snitch: org.apache.cassandra.locator.GossipingPropertyFileSnitch',
    `   Partitioner: org.apache.cassandra.dht.${partitioner.name}`,
    '   Schema versions: ',
    `\t${schemaVersion(cluster.schema)}: [${nodes.map(({ address }) => address).join(', ')}]`,
  ]);
}
