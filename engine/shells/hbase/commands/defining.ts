/** create and alter. Among their arguments, a hash with NAME is a family, and any other holds the table's own options. */
import { alterTable, createTable } from '../../../hbase/admin.ts';
import { fromPrintable, quoted, toText } from '../../../hbase/bytes.ts';
import { canonicalName, tableNamed } from '../../../hbase/catalogue.ts';
import { FAMILY_OPTIONS, newFamily, TABLE_OPTIONS } from '../../../hbase/options.ts';
import { badArgument, HBaseRefusal } from '../../../hbase/refusal.ts';
import { evenSplitKeys } from '../../../hbase/upkeep.ts';
import { ascending, type Bytes } from '../../../regions/cell.ts';
import type { Family, Properties, TableDescriptor } from '../../../regions/descriptor.ts';
import { asCount, asHash, asString, type RubyHash, type RubyValue, toBytes, wrongType } from '../ruby/values.ts';
import { type Commands, type Console, noticeIgnored, propertiesOf, tableName } from './command.ts';

const FREE_FORM = ['METADATA', 'CONFIGURATION'];
const SPLIT_OPTIONS = ['SPLITS', 'NUMREGIONS', 'SPLITALGO'];
const OF_FAMILY = ['NAME', ...FAMILY_OPTIONS.keys(), ...FREE_FORM];
const OF_TABLE = [...TABLE_OPTIONS.keys(), 'SPLIT_POLICY', ...FREE_FORM];
const MISSING = ['SPLITS_FILE', 'COPROCESSOR', 'coprocessor', 'ENCRYPTION'];
const METHODS = ['delete', 'table_att', 'table_att_unset', 'table_conf_unset'];

function extended(properties: Properties, options: RubyHash, option: string): Properties {
  const more = options.get(option);
  return more === undefined ? properties : new Map([...properties, ...propertiesOf(more, option)]);
}

/** Options that are not named stay as they are. */
function withFamily(table: TableDescriptor, options: RubyHash, console: Console): TableDescriptor {
  const name = asString(options.get('NAME'), 'A family’s NAME');
  let family: Family = table.families.find((each) => each.name === name) ?? newFamily(name);
  noticeIgnored(console, options, OF_FAMILY, 'as HBase does: it is no option of a family');
  for (const [option, set] of FAMILY_OPTIONS) {
    if (options.has(option)) family = { ...family, ...set(toBytes(options.get(option) ?? null), option, family) };
  }
  const metadata = extended(family.metadata, options, 'METADATA');
  const configuration = extended(family.configuration, options, 'CONFIGURATION');
  const families = [...table.families.filter((each) => each.name !== name), { ...family, metadata, configuration }];
  return { ...table, families: families.sort((a, b) => ascending(a.name, b.name)) };
}

function withOptions(
  table: TableDescriptor,
  options: RubyHash,
  also: readonly string[],
  console: Console,
): TableDescriptor {
  const why = "as HBase does: it is no option of a table. A family’s options go in its own hash, {NAME => 'family', …}";
  noticeIgnored(console, options, [...OF_TABLE, ...also], why);
  const attributes = new Map(table.attributes);
  for (const [option, read] of TABLE_OPTIONS) {
    if (options.has(option)) attributes.set(option, String(read(toBytes(options.get(option) ?? null), option)));
  }
  const metadata = new Map(extended(extended(table.metadata, options, 'METADATA'), options, 'CONFIGURATION'));
  if (options.has('SPLIT_POLICY')) metadata.set('SPLIT_POLICY', asString(options.get('SPLIT_POLICY'), 'SPLIT_POLICY'));
  return { ...table, attributes, metadata };
}

/** A family's bare name stands for a hash with only its NAME. */
function hashesOf(args: readonly RubyValue[]): RubyHash[] {
  return args.flat().map((arg) => {
    const options =
      typeof arg === 'string' ? new Map([['NAME', arg]]) : asHash(arg, 'A family, unless it is a name in quotes,');
    const missing = MISSING.find((option) => options.has(option));
    if (missing) throw new HBaseRefusal('NotImplementedError', `Ringside does not have the option ${missing}.`);
    return options;
  });
}

/** The shell decodes split keys a second time, so even in single quotes `\xC0` is one byte. */
function splitKeysIn(options: RubyHash): Bytes[] | undefined {
  const keys = options.get('SPLITS');
  if (Array.isArray(keys)) return keys.map((key) => fromPrintable(asString(key, 'A split key')));
  if (keys !== undefined) throw wrongType('SPLITS', 'an array', keys);
  if (!options.has('NUMREGIONS') && !options.has('SPLITALGO')) return undefined;
  return evenSplitKeys(
    asString(options.get('SPLITALGO'), 'SPLITALGO'),
    asCount(options.get('NUMREGIONS'), 'NUMREGIONS'),
  );
}

function withoutFamily(table: TableDescriptor, name: Bytes, console: Console): TableDescriptor {
  const families = table.families.filter((family) => family.name !== name);
  if (families.length === table.families.length) console.notice(`There was no family ${quoted(name)} to delete.`);
  return { ...table, families };
}

function withoutOptions(table: TableDescriptor, names: RubyValue): TableDescriptor {
  const [attributes, metadata] = [new Map(table.attributes), new Map(table.metadata)];
  for (const name of [names].flat().map((each) => asString(each, 'NAME'))) {
    if (!attributes.delete(name) && !metadata.delete(name))
      throw badArgument(`${quoted(name)} is not set on this table.`, { typed: name });
  }
  return { ...table, attributes, metadata };
}

function altered(table: TableDescriptor, options: RubyHash, console: Console): TableDescriptor {
  if (options.has('delete')) return withoutFamily(table, asString(options.get('delete'), 'The family'), console);
  const method = options.get('METHOD');
  if (method === undefined && options.has('NAME')) return withFamily(table, options, console);
  if (method === undefined || method === 'table_att') return withOptions(table, options, ['METHOD'], console);
  if (method === 'delete') return withoutFamily(table, asString(options.get('NAME'), 'NAME'), console);
  if (METHODS.includes(toBytes(method))) return withoutOptions(table, options.get('NAME') ?? null);
  throw badArgument(`METHOD is one of ${METHODS.join(', ')}.`, { typed: toBytes(method), known: METHODS });
}

export const DEFINING: Commands = {
  create: {
    usage: "'table', 'family' | {NAME => 'family', OPTION => value, …}, …[, {SPLITS => ['key', …]}]",
    summary: 'Makes a table. Only its families are declared; each is stored apart, with options of its own.',
    takes: [2, Infinity],
    options: [...OF_FAMILY, ...SPLIT_OPTIONS, 'SPLIT_POLICY', ...TABLE_OPTIONS.keys()],
    run([given, ...args], console) {
      const name = tableName(given);
      const metadata = new Map([['hbase.store.file-tracker.impl', 'DEFAULT']]);
      let table: TableDescriptor = { name, enabled: true, families: [], attributes: new Map(), metadata };
      let splitKeys: Bytes[] = [];
      for (const options of hashesOf(args)) {
        if (options.has('NAME')) table = withFamily(table, options, console);
        else
          [table, splitKeys] = [withOptions(table, options, SPLIT_OPTIONS, console), splitKeysIn(options) ?? splitKeys];
      }
      createTable(console.cluster, table, splitKeys);
      console.summary = `Created table ${toText(name)}`;
      console.touched = { table: canonicalName(name) };
      return console.table(name);
    },
  },
  alter: {
    usage: "'table', {NAME => 'family', OPTION => value, …} | {'delete' => 'family'} | {OPTION => value}, …",
    summary: 'Adds, changes or deletes families, or sets the table’s own options. It flushes the table.',
    takes: [2, Infinity],
    options: [...OF_FAMILY, 'METHOD', ...TABLE_OPTIONS.keys()],
    run([name, ...args], console) {
      const table = tableNamed(console.cluster, tableName(name));
      const descriptor = hashesOf(args).reduce((draft, options) => altered(draft, options, console), table.descriptor);
      alterTable(console.cluster, table, descriptor);
      console.summary = `Changed table ${toText(descriptor.name)}`;
      console.touched = { table: descriptor.name };
      return null;
    },
  },
};
