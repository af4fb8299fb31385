/** The CREATE statements that would make a schema again, laid out as DESCRIBE prints them. */
import { startsBeyondAscii } from '../../schema/build.ts';
import { columnNamed, isKeyColumn } from '../../schema/lookup.ts';
import type { Column, Index, Keyspace, Replication, Table } from '../../schema/model.ts';
import { isCollection } from '../../schema/type-tree.ts';
import { compareText, formatDouble, literalOf, quoteName, quoteText, type UserType } from '../../values/index.ts';
import { qualifiedName } from '../names.ts';
import { commaList } from '../where/wording.ts';

type Options = Readonly<Record<string, string>>;

export function sortedEntries(options: Options): [string, string][] {
  return Object.entries(options).sort(([a], [b]) => compareText(a, b));
}

function mapLiteral(entries: readonly (readonly [string, string])[]): string {
  return `{${entries.map(([key, value]) => `${quoteText(key)}: ${quoteText(value)}`).join(', ')}}`;
}

/** The replication map without its class. */
export function replicationOptions(replication: Replication): Options {
  if (replication.strategy === 'LocalStrategy') return {};
  const counts = 'factors' in replication ? [...replication.factors] : [['replication_factor', replication.factor]];
  return { ...Object.fromEntries(counts.map(([key, count]) => [key, String(count)])), ...replication.spellings };
}

export function keyspaceDefinition({ name, replication, durableWrites }: Keyspace): string {
  const map = mapLiteral([['class', replication.strategy], ...sortedEntries(replicationOptions(replication))]);
  return `CREATE KEYSPACE ${quoteName(name)} WITH replication = ${map}  AND durable_writes = ${durableWrites};`;
}

export function typeDefinition({ keyspace, typeName, fields }: UserType): string {
  const lines = fields.map(({ name, type }) => `    ${quoteName(name)} ${type.name}`);
  return `CREATE TYPE ${qualifiedName(keyspace, typeName)} (\n${lines.join(',\n')}\n);`;
}

/** What an index covers, such as `keys(tags)`. */
export function indexTarget(table: Table, { column, target }: Index): string {
  const type = columnNamed(table, column)?.type;
  if (target !== 'whole') return `${target}(${quoteName(column)})`;
  return type && isCollection(type) ? `full(${quoteName(column)})` : quoteName(column);
}

export function indexDefinition(table: Table, index: Index): string {
  const head = `INDEX ${quoteName(index.name)} ON ${qualifiedName(table.keyspace, table.name)} (${indexTarget(table, index)})`;
  if (index.className === undefined) return `CREATE ${head};`;
  const options = sortedEntries(index.options);
  return `CREATE CUSTOM ${head} USING ${quoteText(index.className)}${options.length > 0 ? ` WITH OPTIONS = ${mapLiteral(options)}` : ''};`;
}

/** Defines a table or a view. The internals are what restoring its SSTables would need: its id and its dropped columns. */
export function tableDefinition(table: Table, withInternals = false): string {
  const name = qualifiedName(table.keyspace, table.name);
  const clauses = [
    ...(table.compactStorage ? ['COMPACT STORAGE'] : []),
    ...(withInternals ? [`ID = ${table.id}`] : []),
    ...clusteringOrder(table),
    ...optionClauses(table),
  ].join('\n    AND ');
  if (table.view) {
    const { includesAllColumns, baseTable, where } = table.view;
    const selection = includesAllColumns ? '*' : commaList(table.columns);
    const query = [
      `SELECT ${selection}`,
      `FROM ${qualifiedName(table.keyspace, baseTable)}`,
      `WHERE ${where}`,
      primaryKey(table),
    ];
    return `CREATE MATERIALIZED VIEW ${name} AS\n    ${query.join('\n    ')}\n WITH ${clauses};`;
  }
  const dropped = withInternals ? table.dropped.toSorted((a, b) => compareText(a.column.name, b.column.name)) : [];
  const gone = dropped.map(({ column }) => column).filter((column) => !columnNamed(table, column.name));
  const history = dropped.flatMap(({ column, droppedAtMicros }) => {
    const returned = columnNamed(table, column.name);
    const drop = `ALTER TABLE ${name} DROP ${quoteName(column.name)} USING TIMESTAMP ${droppedAtMicros};`;
    return returned ? [drop, `ALTER TABLE ${name} ADD ${columnDefinition(returned)};`] : [drop];
  });
  return [`CREATE TABLE ${name} ${tableBody(table, gone)} WITH ${clauses};`, ...history].join('\n');
}

/** The columns in parentheses. Those of many cells come after the others of their kind, as they are stored. */
export function tableBody(table: Table, extra: readonly Column[] = []): string {
  const rank = (column: Column): number =>
    isKeyColumn(column)
      ? 0
      : (column.kind === 'static' ? 2 : 6) + 2 * Number(column.type.multiCell) - Number(startsBeyondAscii(column.name));
  const lines = [...table.columns.toSorted((a, b) => rank(a) - rank(b)), ...extra].map(columnDefinition);
  if (table.partitionKey.length + table.clustering.length === 1) lines[0] += ' PRIMARY KEY';
  else lines.push(primaryKey(table));
  return `(\n    ${lines.join(',\n    ')}\n)`;
}

function columnDefinition({ name, type, kind, mask }: Column): string {
  const operands = mask?.arguments.map((argument) => literalOf(argument.type, argument.value)).join(', ');
  return `${quoteName(name)} ${type.name}${kind === 'static' ? ' static' : ''}${mask ? ` MASKED WITH system.${mask.function}(${operands})` : ''}`;
}

function primaryKey({ partitionKey, clustering }: Table): string {
  const partition = partitionKey.length === 1 ? commaList(partitionKey) : `(${commaList(partitionKey)})`;
  return `PRIMARY KEY (${clustering.length > 0 ? `${partition}, ${commaList(clustering)}` : partition})`;
}

function clusteringOrder({ clustering }: Table): string[] {
  const order = clustering.map(({ name, descending }) => `${quoteName(name)} ${descending ? 'DESC' : 'ASC'}`);
  return order.length > 0 ? [`CLUSTERING ORDER BY (${order.join(', ')})`] : [];
}

function optionClauses({ options, view }: Table): string[] {
  const values = {
    additional_write_policy: quoteText(options.additional_write_policy),
    allow_auto_snapshot: options.allow_auto_snapshot,
    bloom_filter_fp_chance: formatDouble(options.bloom_filter_fp_chance),
    caching: mapLiteral(sortedEntries(options.caching)),
    cdc: options.cdc,
    comment: quoteText(options.comment),
    compaction: mapLiteral(sortedEntries(options.compaction)),
    compression: mapLiteral(sortedEntries(options.compression)),
    memtable: quoteText(options.memtable),
    crc_check_chance: formatDouble(options.crc_check_chance),
    ...(!view && { default_time_to_live: options.default_time_to_live }),
    extensions: '{}',
    gc_grace_seconds: options.gc_grace_seconds,
    incremental_backups: options.incremental_backups,
    max_index_interval: options.max_index_interval,
    memtable_flush_period_in_ms: options.memtable_flush_period_in_ms,
    min_index_interval: options.min_index_interval,
    read_repair: quoteText(options.read_repair),
    speculative_retry: quoteText(options.speculative_retry),
  };
  return Object.entries(values).map(([name, value]) => `${name} = ${value}`);
}
