/** Listing, describing, disabling and dropping tables; namespaces; snapshots. */
import type { Cluster } from '../../../cluster/cluster.ts';
import {
  createNamespace,
  createTable,
  dropNamespace,
  dropTable,
  namespaceNamed,
  openSnapshot,
  setEnabled,
  snapshotNamed,
  splitKeysOf,
  tableExists,
  tablesIn,
  takeSnapshot,
  truncateTable,
} from '../../../hbase/admin.ts';
import { toText } from '../../../hbase/bytes.ts';
import { allTables, alter, canonicalName, SYSTEM_TABLES, tableNamed } from '../../../hbase/catalogue.ts';
import { sortedEntries } from '../../../hbase/options.ts';
import { badArgument, HBaseRefusal } from '../../../hbase/refusal.ts';
import type { HTable } from '../../../regions/region.ts';
import { formatTimestamp } from '../../../values/index.ts';
import { describeAttributes, describeFamily, twoColumns } from '../print.ts';
import { asHash, asString, isTruthy, type RubyValue, toBytes } from '../ruby/values.ts';
import {
  type Command,
  type Commands,
  type Console,
  matching,
  noticeIgnored,
  printCount,
  printList,
  propertiesOf,
  tableName,
} from './command.ts';

const NO_QUOTA = 'Quota is disabled';

function listing(summary: string, wanted: (enabled: boolean) => boolean): Command {
  return {
    usage: "['pattern']",
    summary,
    takes: [0, 1],
    run([pattern], console) {
      const tables = allTables(console.cluster).filter(({ descriptor }) => wanted(descriptor.enabled));
      return printList(
        console,
        'TABLE',
        matching(
          tables.map(({ descriptor }) => descriptor.name),
          pattern,
        ),
      );
    },
  };
}

function changing(summary: string, verb: string, change: (console: Console, table: HTable) => void): Command {
  return {
    usage: "'table'",
    summary,
    takes: [1, 1],
    run([name], console) {
      const table = tableNamed(console.cluster, tableName(name));
      change(console, table);
      console.summary = `${verb} table ${toText(table.descriptor.name)}`;
      console.touched = { table: table.descriptor.name };
      return null;
    },
  };
}

/** Lists the tables that a pattern matches, and asks before it changes them. One that refuses holds up no other. */
function changingAll(verb: string, done: string, change: (cluster: Cluster, table: HTable) => void): Command {
  const changeEach = (console: Console, names: readonly string[]): void => {
    const failed = names.filter((name) => {
      try {
        change(console.cluster, tableNamed(console.cluster, name));
        return false;
      } catch (error) {
        if (!(error instanceof HBaseRefusal)) throw error;
        console.notice(error.message);
        return true;
      }
    });
    console.print(`${names.length - failed.length} tables successfully ${done}`);
    if (failed.length > 0)
      console.print(`${failed.length} tables not ${done} due to an exception: ${toText(failed.join(','))}`);
  };
  return {
    usage: "'pattern'",
    summary: `${verb}s each table whose whole name a regular expression matches, once you answer y.`,
    takes: [1, 1],
    run([pattern], console) {
      const all = allTables(console.cluster).map(({ descriptor }) => descriptor.name);
      const names = matching(all, pattern);
      for (const name of names) console.print(toText(name));
      if (names.length === 0) console.print(`No tables matched the regex ${toText(toBytes(pattern))}`);
      else console.ask(`${verb} the above ${names.length} tables`, () => changeEach(console, names));
      return null;
    },
  };
}

function asking(state: string): Command {
  return {
    usage: "'table'",
    summary: `Says whether a table is ${state}.`,
    takes: [1, 1],
    run([name], console) {
      const enabled =
        SYSTEM_TABLES.includes(tableName(name)) || tableNamed(console.cluster, tableName(name)).descriptor.enabled;
      const answer = enabled === (state === 'enabled');
      console.print(String(answer));
      return answer;
    },
  };
}

/** A command that takes only names, and answers nothing. */
function onNames(usage: string, summary: string, act: (console: Console, ...names: string[]) => void): Command {
  const count = usage.split(',').length;
  return {
    usage,
    summary,
    takes: [count, count],
    run(args, console) {
      act(console, ...args.map((arg) => asString(arg, 'A name')));
      return null;
    },
  };
}

const describe = onNames("'table'", 'Shows a table’s families and their options.', (console, name) => {
  const { descriptor } = tableNamed(console.cluster, name);
  console.print(`Table ${toText(descriptor.name)} is ${descriptor.enabled ? 'ENABLED' : 'DISABLED'}`);
  console.print(describeAttributes(descriptor));
  console.print('COLUMN FAMILIES DESCRIPTION');
  for (const family of descriptor.families) console.print(`${describeFamily(family)}\n`);
  console.print(`${descriptor.families.length} row(s)\n${NO_QUOTA}`);
  console.touched = { table: descriptor.name };
});

export const TABLES: Commands = {
  list: listing('Lists the tables, or those whose whole name a regular expression matches.', () => true),
  list_enabled_tables: listing('Lists the tables that are enabled.', (enabled) => enabled),
  list_disabled_tables: listing('Lists the tables that are disabled.', (enabled) => !enabled),
  describe,
  desc: describe,
  exists: {
    usage: "'table'",
    summary: 'Says whether there is such a table.',
    takes: [1, 1],
    run([name], console) {
      const exists = tableExists(console.cluster, tableName(name));
      console.print(`Table ${toText(tableName(name))} does ${exists ? '' : 'not '}exist`);
      return exists;
    },
  },
  get_table: {
    usage: "'table'",
    summary: 'Gives a table as a value: after t = get_table …, t.scan and t.put work.',
    takes: [1, 1],
    run: ([name], console) => console.table(tableNamed(console.cluster, tableName(name)).descriptor.name),
  },
  is_enabled: asking('enabled'),
  is_disabled: asking('disabled'),
  enable: changing('Opens a table’s regions.', 'Enabled', ({ cluster }, table) => setEnabled(cluster, table, true)),
  disable: changing('Flushes and closes a table’s regions.', 'Disabled', ({ cluster }, table) =>
    setEnabled(cluster, table, false),
  ),
  drop: changing('Removes a disabled table.', 'Dropped', ({ cluster }, table) => dropTable(cluster, table)),
  enable_all: changingAll('Enable', 'enabled', (cluster, table) => setEnabled(cluster, table, true)),
  disable_all: changingAll('Disable', 'disabled', (cluster, table) => setEnabled(cluster, table, false)),
  drop_all: changingAll('Drop', 'dropped', dropTable),
  alter_status: onNames("'table'", 'Says how many regions have the table’s newest definition.', (console, name) => {
    const { length } = tableNamed(console.cluster, name).regions;
    console.notice(`${length}/${length} regions updated. Here an alter ends at once.`);
  }),
  clone_table_schema: {
    usage: "'table', 'new table'[, false]",
    summary: 'Makes an empty table like another, with the same regions unless false is given.',
    takes: [2, 3],
    run([from, to, keepSplits = true], console) {
      const table = tableNamed(console.cluster, tableName(from));
      const descriptor = { ...table.descriptor, name: tableName(to), enabled: true };
      createTable(console.cluster, descriptor, isTruthy(keepSplits) ? splitKeysOf(table) : []);
      console.touched = { table: canonicalName(descriptor.name) };
      return null;
    },
  },
  truncate: changing('Makes a table anew, empty and with one region.', 'Truncated', ({ cluster }, table) =>
    truncateTable(cluster, table, false),
  ),
  truncate_preserve: changing(
    'Makes a table anew, empty and with the same regions.',
    'Truncated',
    ({ cluster }, table) => truncateTable(cluster, table, true),
  ),
};

function namespaceName(value: RubyValue): string {
  return asString(value, 'A namespace’s name');
}

export const NAMESPACES: Commands = {
  create_namespace: {
    usage: "'namespace'[, {'property' => 'value', …}]",
    summary: "Makes a group of tables, whose names are then written 'namespace:table'.",
    takes: [1, 2],
    run([name, properties = new Map()], { cluster }) {
      createNamespace(cluster, namespaceName(name), propertiesOf(properties, 'The properties'));
      return null;
    },
  },
  alter_namespace: {
    usage: "'namespace', {METHOD => 'set', 'property' => 'value'} | {METHOD => 'unset', NAME => 'property'}",
    summary: 'Sets or removes a namespace’s properties.',
    takes: [2, 2],
    options: ['METHOD', 'NAME'],
    run([name, given], { cluster }) {
      const properties = new Map(namespaceNamed(cluster, namespaceName(name)));
      const options = propertiesOf(given, 'The change');
      const method = options.get('METHOD');
      options.delete('METHOD');
      if (method === 'set') for (const [key, value] of options) properties.set(key, value);
      else if (method === 'unset') properties.delete(asString(options.get('NAME'), 'NAME'));
      else throw badArgument("METHOD is 'set' or 'unset'.");
      alter(cluster, { kind: 'namespace', name: namespaceName(name), properties });
      return null;
    },
  },
  describe_namespace: onNames("'namespace'", 'Shows a namespace’s properties.', (console, name) => {
    const properties = [['NAME', name], ...sortedEntries(namespaceNamed(console.cluster, name))];
    console.print(
      `DESCRIPTION\n{${toText(properties.map(([key, value]) => `${key} => '${value}'`).join(', '))}}\n${NO_QUOTA}`,
    );
  }),
  drop_namespace: onNames("'namespace'", 'Removes an empty namespace.', ({ cluster }, name) =>
    dropNamespace(cluster, name),
  ),
  list_namespace: {
    usage: "['pattern']",
    summary: 'Lists the namespaces.',
    takes: [0, 1],
    run([pattern], console) {
      printList(console, 'NAMESPACE', matching([...console.cluster.state.hbase.namespaces.keys()].sort(), pattern));
      return null;
    },
  },
  list_namespace_tables: {
    usage: "'namespace'",
    summary: 'Lists the tables in a namespace.',
    takes: [1, 1],
    run: ([name], console) => printList(console, 'TABLE', tablesIn(console.cluster, namespaceName(name))),
  },
};

export const SNAPSHOTS: Commands = {
  snapshot: {
    usage: "'table', 'snapshot'[, {SKIP_FLUSH => true}]",
    summary: 'Flushes a table, and notes which files it has. No data is copied.',
    takes: [2, 3],
    options: ['SKIP_FLUSH'],
    run([table, name, given = new Map()], console) {
      const options = asHash(given, 'The last argument');
      noticeIgnored(console, options, ['SKIP_FLUSH'], 'since Ringside has only SKIP_FLUSH');
      takeSnapshot(
        console.cluster,
        tableName(table),
        asString(name, 'A snapshot’s name'),
        isTruthy(options.get('SKIP_FLUSH') ?? false),
      );
      return null;
    },
  },
  clone_snapshot: onNames(
    "'snapshot', 'table'",
    'Makes a new table from a snapshot’s files.',
    (console, snapshot, name) => {
      console.touched = { table: openSnapshot(console.cluster, snapshot, name) };
    },
  ),
  restore_snapshot: onNames("'snapshot'", 'Puts a disabled table back as it was.', (console, snapshot) => {
    console.touched = { table: openSnapshot(console.cluster, snapshot) };
  }),
  delete_snapshot: onNames("'snapshot'", 'Forgets a snapshot.', ({ cluster }, name) => {
    snapshotNamed(cluster, name);
    alter(cluster, { kind: 'drop-snapshot', name });
  }),
  list_snapshots: {
    usage: "['pattern']",
    summary: 'Lists the snapshots.',
    takes: [0, 1],
    run([pattern], console) {
      const names = matching([...console.cluster.state.hbase.snapshots.keys()].sort(), pattern);
      console.print(twoColumns('SNAPSHOT', 'TABLE + CREATION TIME + TTL(Sec)'));
      for (const name of names) {
        const { table, takenAtMillis } = snapshotNamed(console.cluster, name);
        const time = formatTimestamp(takenAtMillis).slice(0, -5).replace('T', ' ');
        console.print(twoColumns(` ${toText(name)}`, `${toText(table.descriptor.name)} (${time} UTC) FOREVER`));
      }
      printCount(console, names.length);
      return names;
    },
  },
};
