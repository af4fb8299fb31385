import { invalid } from '../../errors.ts';
import { indexNamed, isCounterTable } from '../../schema/lookup.ts';
import type { Column, Index, Keyspace, Table } from '../../schema/model.ts';
import { holdsDuration, isCollection } from '../../schema/type-tree.ts';
import { quoteName, quoteText } from '../../values/index.ts';
import { insertAt, keyspaceNameOf, replaceSpan, resolveColumn, resolveTable, unknownName } from '../names.ts';
import type { CreateIndex, Drop, IndexTarget } from '../syntax/ast.ts';

import {
  checkFileName,
  config,
  type Draft,
  type Drafting,
  MAX_TABLE_NAME_LENGTH,
  ownKeyspace,
  ownKeyspaceIfAny,
  tablesChanged,
  takenLesson,
} from './draft.ts';
import { checkSai, checkSasi } from './index-options.ts';
import { OptionMap, unknownProperty } from './properties.ts';

const SAI_CLASS = 'org.apache.cassandra.index.sai.StorageAttachedIndex';
const SASI_CLASS = 'org.apache.cassandra.index.sasi.SASIIndex';

export function createIndex(statement: CreateIndex, drafting: Drafting): Draft {
  const keyspace = ownKeyspace(statement.table, drafting);
  const table = resolveTable(statement.table, drafting);
  const className = statement.using?.text.toLowerCase() === 'legacy_local_table' ? undefined : statement.using?.text;
  const map = readOptions(statement, className, drafting);

  if (statement.name && indexNamed(keyspace, statement.name.text)) {
    if (statement.ifNotExists) return undefined;
    const message = `Keyspace ${quoteName(keyspace.name)} already has an index ${quoteName(statement.name.text)}.`;
    throw invalid(message, takenLesson(statement.name.span, drafting));
  }
  const target = onlyTarget(statement, table);
  const column = resolveColumn(table, target.column, drafting);
  checkColumn(table, column, target);
  const index: Index = {
    name: statement.name?.text ?? freeName(keyspace, table, column),
    target: targetOf(column, target, drafting),
    kind: kindOf(statement, className, drafting),
    column: column.name,
    className,
    options: map?.toRecord() ?? {},
  };
  if (statement.name) checkFileName('an index', statement.name, MAX_TABLE_NAME_LENGTH, 'config');
  const rivals = table.indexes.filter(
    (other) => other.column === index.column && other.target === index.target && other.kind === index.kind,
  );
  const twin = rivals.find((other) => isSameIndex(other, index));
  if (twin && statement.ifNotExists) return undefined;
  if (index.kind === 'sai') checkSai(index, column, map, target.span, drafting);
  if (index.kind === 'sasi') checkSasi(index, column, map, target.span, drafting);
  const obstacle = twin ?? (index.kind === 'sai' ? rivals[0] : undefined);
  if (obstacle) throw invalid(`Index ${quoteName(obstacle.name)} already covers this.`, { span: target.span });
  return tablesChanged(drafting, keyspace, 'UPDATED', { ...table, indexes: [...table.indexes, index] });
}

export function dropIndex({ name, ifExists }: Drop, drafting: Drafting): Draft {
  const named = drafting.schema.keyspaces.get(keyspaceNameOf(name, drafting));
  if (named?.system) {
    if (ifExists && named.replication.strategy !== 'LocalStrategy') return undefined;
    throw invalid("Cassandra's own keyspaces have no indexes to drop.", { span: name.span });
  }
  const keyspace = ownKeyspaceIfAny(name, ifExists, drafting);
  const found = keyspace && indexNamed(keyspace, name.name.text);
  if (!keyspace || (!found && ifExists)) return undefined;
  if (!found) {
    const known = [...keyspace.tables.values()].flatMap(({ indexes }) => indexes.map((index) => index.name));
    throw unknownName(
      `Keyspace ${quoteName(keyspace.name)} has no index ${quoteName(name.name.text)}.`,
      name.name,
      known,
      drafting,
    );
  }
  const { table, index } = found;
  return tablesChanged(drafting, keyspace, 'UPDATED', {
    ...table,
    indexes: table.indexes.filter((other) => other !== index),
  });
}

function readOptions(
  { properties, custom, targets, span }: CreateIndex,
  className: string | undefined,
  drafting: Drafting,
): OptionMap | undefined {
  const unknown = properties.find(({ name }) => name.text !== 'options');
  if (unknown) throw unknownProperty(unknown, 'An index', ['options'], drafting);
  const [property] = properties;
  if (className === undefined && custom) {
    const plain = targets.length === 1 && !property && !/using/i.test(drafting.text);
    const fixes = plain
      ? [{ title: 'Use a storage-attached index', statement: insertAt(drafting.text, span.end, " USING 'sai'") }]
      : [];
    throw config("A CUSTOM index names its class, such as USING 'sai'.", { span, fixes });
  }
  if (!property) return undefined;
  if (className === undefined)
    throw invalid("A legacy index takes no options. Those are for USING 'sai'.", { span: property.span });
  const map = new OptionMap(property, '{}', drafting);
  const reserved = map.entries.get('target') ?? map.entries.get('class_name');
  if (reserved)
    throw invalid(`Cassandra fills in the option '${reserved.key.text}' itself.`, { span: reserved.key.span });
  return map;
}

function kindOf({ using }: CreateIndex, className: string | undefined, { text }: Drafting): Index['kind'] {
  if (className === undefined || !using) return 'legacy';
  if (className === SAI_CLASS || /^(sai|storageattachedindex)$/i.test(className)) return 'sai';
  if (className === SASI_CLASS) return 'sasi';
  const meant = quoteText(/sasi/i.test(className) ? SASI_CLASS : 'sai');
  throw config(`There is no index class ${quoteText(className)}.`, {
    span: using.span,
    fixes: [{ title: `Use ${meant}`, statement: replaceSpan(text, using.span, meant) }],
  });
}

function onlyTarget({ targets, table: { span } }: CreateIndex, table: Table): IndexTarget {
  if (table.view) throw invalid('A materialized view cannot be indexed.', { span });
  if (isCounterTable(table)) throw invalid('A table of counters cannot be indexed.', { span });
  if (targets.length === 1) return targets[0];
  throw invalid('An index covers exactly one column.', {
    span: targets[1]?.span ?? span,
    why: "To search by several columns, give each an index USING 'sai', or make a table whose key is those columns.",
  });
}

function checkColumn(table: Table, { name, type, kind }: Column, { span }: IndexTarget): void {
  const refuse = (reason: string, why?: string): never => {
    throw invalid(`${quoteName(name)} cannot be indexed: ${reason}.`, { span, why });
  };
  if (holdsDuration(type)) refuse('it holds a duration', 'An index is sorted by value, and durations have no order.');
  if (kind === 'partition_key' && table.partitionKey.length === 1) {
    refuse('it is the whole partition key', 'Hashing the key already finds the partition, with no index.');
  }
  if (type.kind === 'udt' && type.multiCell) refuse('it is an unfrozen user type');
  if (table.compactStorage && (table.clustering.length > 0 || kind !== 'regular')) {
    refuse('the table has COMPACT STORAGE');
  }
}

function targetOf({ name, type }: Column, { part, span }: IndexTarget, { text }: Drafting): Index['target'] {
  const column = quoteName(name);
  const refuse = (message: string, meant: string): never => {
    throw invalid(message, { span, fixes: [{ title: `Index ${meant}`, statement: replaceSpan(text, span, meant) }] });
  };
  if (!isCollection(type))
    return part ? refuse(`${part.toUpperCase()}() is for collections, and ${column} is not one.`, column) : 'whole';
  if (!type.multiCell)
    return part === 'full'
      ? 'whole'
      : refuse('A frozen collection is one value, so only FULL() can index it.', `FULL(${column})`);
  if (part === 'full') return refuse('FULL() is for frozen collections.', column);
  if (type.kind !== 'map' && part && part !== 'values') return refuse(`${part.toUpperCase()}() is for maps.`, column);
  return part ?? 'values';
}

function freeName(keyspace: Keyspace, table: Table, column: Column): string {
  const stem = `${table.name}_${column.name}_idx`.replace(/\W/g, '');
  let name = stem;
  for (let n = 1; indexNamed(keyspace, name); n++) name = `${stem}_${n}`;
  return name;
}

function isSameIndex(a: Index, b: Index): boolean {
  const entries = Object.entries(a.options);
  const sameOptions =
    entries.length === Object.keys(b.options).length && entries.every(([key, value]) => b.options[key] === value);
  return a.className === b.className && sameOptions;
}
