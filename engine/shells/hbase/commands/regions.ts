/** Commands about regions, their files and their servers. */
import type { Cluster } from '../../../cluster/cluster.ts';
import { splitKeysOf } from '../../../hbase/admin.ts';
import { printable, quoted, toText } from '../../../hbase/bytes.ts';
import {
  allTables,
  enabledTable,
  encodedName,
  familyNamed,
  regionName,
  requireServer,
  runningServers,
  tableNamed,
} from '../../../hbase/catalogue.ts';
import { badArgument, doNotRetry, HBaseRefusal } from '../../../hbase/refusal.ts';
import {
  assignments,
  balance,
  compact,
  flush,
  MIN_COMPACTION_FILES,
  merge,
  middleKey,
  move,
  splitAt,
} from '../../../hbase/upkeep.ts';
import type { Bytes } from '../../../regions/cell.ts';
import type { HTable, Region } from '../../../regions/region.ts';
import type { RingNode } from '../../../ring/model.ts';
import { count } from '../../words.ts';
import { twoColumns } from '../print.ts';
import { asString, type RubyValue, toBytes } from '../ruby/values.ts';
import { type Command, type Commands, type Console, printCount, tableName } from './command.ts';

const SERVER_PORT = 16020;
/** The columns of list_regions, with their least widths. */
const REGION_COLUMNS = { SERVER_NAME: 11, REGION_NAME: 11, START_KEY: 10, END_KEY: 10, SIZE: 5, REQ: 5 };

function serverName({ name }: RingNode): string {
  return `${name},${SERVER_PORT}`;
}

function findRegion(cluster: Cluster, name: string): [HTable, Region] | undefined {
  const encoded = /(?:^|\.)([\da-f]{32})\.?$/.exec(name)?.[1];
  for (const table of encoded ? allTables(cluster) : []) {
    const region = table.regions.find(({ info }) => encodedName(table.descriptor.name, info) === encoded);
    if (region) return [enabledTable(cluster, table.descriptor.name), region];
  }
  return undefined;
}

function regionNamed(console: Console, value: RubyValue): [HTable, Region] {
  const name = asString(value, 'A region’s name');
  const found = findRegion(console.cluster, name);
  if (!found)
    throw new HBaseRefusal(
      'UnknownRegionException',
      `There is no region ${quoted(name)}. list_regions gives their names.`,
    );
  console.touched = { table: found[0].descriptor.name };
  return found;
}

/** A name stands for all of a table's regions, or for one. */
function regionsNamed(console: Console, value: RubyValue): [HTable, readonly Region[]] {
  const [owner, region] = findRegion(console.cluster, tableName(value)) ?? [];
  const table = owner ?? enabledTable(console.cluster, tableName(value));
  console.touched = { table: table.descriptor.name };
  return [table, region ? [region] : table.regions];
}

function rewriting(
  summary: string,
  act: (cluster: Cluster, table: HTable, regions: readonly Region[], family?: Bytes) => number,
  verb: string,
  whyNone: string,
): Command {
  return {
    usage: "'table' | 'region'[, 'family']",
    summary,
    takes: [1, 2],
    run([name, family], console) {
      const [table, regions] = regionsNamed(console, name);
      const only = family === undefined ? undefined : familyNamed(table, asString(family, 'A family')).name;
      const stores = act(console.cluster, table, regions, only);
      console.summary = `${verb} ${count(stores, 'store')}`;
      if (stores === 0) console.notice(whyNone);
      return null;
    },
  };
}

function listRegions([name, server = '', chosen = []]: RubyValue[], console: Console): RubyValue {
  const { descriptor, regions } = enabledTable(console.cluster, tableName(name));
  const known = Object.keys(REGION_COLUMNS);
  const wanted = [chosen].flat().map((column) => asString(column, 'A column'));
  const unknown = wanted.find((column) => !known.includes(column));
  if (unknown) throw badArgument(`The columns are ${known.join(', ')}.`, { typed: unknown, known });
  const columns = (wanted.length > 0 ? wanted : known) as (keyof typeof REGION_COLUMNS)[];
  const part = toBytes(server instanceof Map ? (server.get('SERVER_NAME') ?? '') : server);
  const rows = regions
    .map(({ info, fileBytes, reads, writes }) => ({
      SERVER_NAME: serverName(requireServer(console.cluster, info)),
      REGION_NAME: regionName(descriptor.name, info),
      START_KEY: printable(info.start),
      END_KEY: printable(info.end),
      SIZE: String(Math.ceil(fileBytes / 2 ** 20)),
      REQ: String(reads + writes),
    }))
    .filter((row) => row.SERVER_NAME.includes(part));
  const widths = columns.map((column) => Math.max(REGION_COLUMNS[column], ...rows.map((row) => row[column].length)));
  const lines = [
    columns,
    widths.map((width) => '-'.repeat(width)),
    ...rows.map((row) => columns.map((column) => row[column])),
  ];
  for (const cells of lines) console.print(cells.map((cell, i) => ` ${cell.padStart(widths[i])} |`).join(''));
  console.print(` ${rows.length} rows`);
  console.touched = { table: descriptor.name };
  return null;
}

export const REGIONS: Commands = {
  flush: rewriting(
    'Writes each family’s MemStore to a new file.',
    flush,
    'Flushed',
    'Nothing was in memory, so no file was written.',
  ),
  compact: rewriting(
    'Merges the files of each family that has at least three.',
    (cluster, table, ...rest) => compact(cluster, table, false, ...rest),
    'Compacted',
    `Nothing was compacted: a minor compaction needs ${MIN_COMPACTION_FILES} files of one family in one region.`,
  ),
  major_compact: rewriting(
    'Merges all of each family’s files into one, and drops markers and what they hide.',
    (cluster, table, ...rest) => compact(cluster, table, true, ...rest),
    'Compacted',
    'Nothing was compacted. A compaction works on files, and never on memory: flush first.',
  ),
  split: {
    usage: "'table' | 'region'[, 'key']",
    summary: 'Cuts a region in two at a key, or each region near the middle of its data.',
    takes: [1, 2],
    run([name, key], console) {
      const { cluster } = console;
      const [table, regions] = regionsNamed(console, name);
      if (key === undefined) flush(cluster, table, regions);
      const keys =
        key === undefined ? regions.flatMap((region) => middleKey(region) ?? []) : [asString(key, 'A split key')];
      if (keys.length === 0) {
        throw doNotRetry('There is too little data to find a middle. Name the key to split at.', {
          why: 'A region is cut at the middle block of its largest file, so that file must have more than one block.',
        });
      }
      if (!regions.includes(table.regionOf(keys[0]))) throw doNotRetry('That key is not in that region.');
      for (const each of keys) splitAt(cluster, table, each);
      console.summary = `Split into ${count(table.regions.length, 'region')}`;
      return null;
    },
  },
  merge_region: {
    usage: "'region', 'region', …",
    summary: 'Joins neighbouring regions.',
    takes: [1, Infinity],
    run(args, console) {
      const found = args.flat().flatMap((name) => (typeof name === 'boolean' ? [] : [regionNamed(console, name)]));
      if (found.length === 0) throw badArgument('Name the regions to merge.');
      merge(
        console.cluster,
        found[0][0],
        found.map(([, region]) => region),
      );
      return null;
    },
  },
  move: {
    usage: "'region'[, 'server']",
    summary: 'Closes a region and opens it on another server.',
    takes: [1, 2],
    run([name, target], console) {
      const { cluster } = console;
      const [table, region] = regionNamed(console, name);
      const current = requireServer(cluster, region.info).id;
      const typed = target === undefined ? undefined : toText(asString(target, 'A server')).split(',')[0];
      const known = runningServers(cluster);
      const idlest = assignments(cluster).find(({ server }) => server !== current)?.server ?? current;
      const server = typed === undefined ? idlest : known.find((node) => node.name === typed)?.id;
      if (server === undefined)
        throw badArgument(`No server ${typed} is running.`, { typed, known: known.map((node) => node.name) });
      move(cluster, table, region, server);
      return null;
    },
  },
  balancer: {
    usage: '',
    summary: 'Moves regions until the servers hold about as many each.',
    takes: [0, 0],
    run(_, console) {
      console.summary = `Moved ${count(balance(console.cluster), 'region')}`;
      console.print('true');
      return true;
    },
  },
  get_splits: {
    usage: "'table'",
    summary: 'Shows the keys at which a table is cut.',
    takes: [1, 1],
    run([name], console) {
      const table = tableNamed(console.cluster, tableName(name));
      const keys = splitKeysOf(table).map(printable);
      console.print([`Total number of splits = ${keys.length + 1}`, ...keys].join('\n'));
      console.touched = { table: table.descriptor.name };
      return keys;
    },
  },
  list_regions: {
    usage: "'table'[, 'server'[, ['COLUMN', …]]]",
    summary: 'Lists a table’s regions with their servers, keys, megabytes of files and requests.',
    takes: [1, 3],
    options: ['SERVER_NAME'],
    run: listRegions,
  },
  locate_region: {
    usage: "'table', 'row'",
    summary: 'Says which region and server a row belongs to.',
    takes: [2, 2],
    run([name, row], console) {
      const table = tableNamed(console.cluster, tableName(name));
      const own = table.descriptor.name;
      const { info } = table.regionOf(toBytes(row));
      const keys = `STARTKEY => '${printable(info.start)}', ENDKEY => '${printable(info.end)}'`;
      const host = ` ${requireServer(console.cluster, info).name}:${SERVER_PORT}`;
      console.print(twoColumns('HOST', 'REGION'));
      console.print(
        twoColumns(host, `{ENCODED => ${encodedName(own, info)}, NAME => '${regionName(own, info)}', ${keys}}`),
      );
      printCount(console, 1);
      console.touched = { table: own, row: toBytes(row) };
      return null;
    },
  },
  status: {
    usage: "['summary' | 'simple']",
    summary: 'Counts the servers, and the regions on each.',
    takes: [0, 1],
    run([format = 'summary'], console) {
      const { cluster } = console;
      if (format !== 'summary' && format !== 'simple')
        throw badArgument("Ringside has status 'summary' and status 'simple'.");
      const servers = assignments(cluster).sort((a, b) => a.server - b.server);
      const dead = cluster.ring.nodes.length - servers.length;
      const load = servers.reduce((sum, { regions }) => sum + regions.length, 0) / Math.max(servers.length, 1);
      console.print(
        `1 active master, 0 backup masters, ${servers.length} servers, ${dead} dead, ${load.toFixed(4)} average load`,
      );
      for (const { server, regions } of format === 'simple' ? servers : [])
        console.print(`    ${serverName(cluster.ring.node(server))} numberOfOnlineRegions=${regions.length}`);
      return null;
    },
  },
};
