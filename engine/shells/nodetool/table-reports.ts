/** The commands of nodetool that show one node's storage. */
import type { Cluster } from '../../cluster/cluster.ts';
import { storedTables } from '../../cluster/operations/nodes.ts';
import { seededRandom } from '../../random.ts';
import type { RingNode } from '../../ring/model.ts';
import type { Table } from '../../schema/model.ts';
import { unflushedWrites } from '../../storage/lsm/flush.ts';
import { tallyOf } from '../../storage/lsm/sstable-writer.ts';
import { Tally } from '../../storage/lsm/tally.ts';
import type { Fragment } from '../../storage/partition.ts';
import type { Replica, Rewrite } from '../../storage/replica.ts';
import { formatDouble, formatTimestamp, timeUuid } from '../../values/index.ts';
import { splitAtDot } from '../arguments.ts';
import { aligned, printed } from '../command.ts';
import { fileSize, keyArgument, report, sstablePath, storedTablesIn, type Tools, tableArgument } from './tool.ts';

const RULE = '----------------';
const NO_LATENCY =
  'Ringside does not time its simulated nodes, so latencies are NaN. Sizes count values and timestamps, uncompressed.';

function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

function ascending(values: readonly number[]): number[] {
  return values.toSorted((a, b) => a - b);
}

function flushedPartitions({ sstables }: Replica): Fragment[] {
  return sstables.flatMap(({ fragments }) => fragments);
}

function levelLines({ sstables }: Replica, { options }: Table): Record<string, string> {
  if (!options.compaction.class.endsWith('LeveledCompactionStrategy')) return {};
  const counts = Array.from({ length: 9 }, (_, level) => sstables.filter((sstable) => sstable.level === level).length);
  return { 'SSTables in each level': `[${counts.join(', ')}]` };
}

function statsOf(cluster: Cluster, table: Table, { id }: RingNode, size: (bytes: number) => string): string[] {
  const { layout, memtables, directory } = cluster.store(table);
  const replica = cluster.store(table).replica(id);
  const { sstables, activity } = replica;
  const { reads, writes, bloomFalsePositives } = activity;
  const logged = unflushedWrites(layout, memtables.log)(id);
  const sizes = ascending(flushedPartitions(replica).map(({ bytes }) => bytes));
  const filterChecks = bloomFalsePositives + activity.bloomTruePositives + activity.bloomNegatives;
  const largest = ascending(sstables.map(({ bytes }) => bytes)).at(-1) ?? 0;
  const stats = {
    Table: table.name,
    'SSTable count': sstables.length,
    'Old SSTable count': 0,
    'Max SSTable size': largest < 1024 ? `${largest}B` : `${(largest / 1024).toFixed(3)}KiB`,
    ...levelLines(replica, table),
    'Space used (live)': size(tallyOf(sstables).bytes),
    'Space used (total)': size(tallyOf(sstables).bytes),
    'Space used by snapshots (total)': size(0),
    'Number of partitions (estimate)': directory.inTokenOrder().filter((partition) => partition.heldBy(id).length > 0)
      .length,
    'Memtable cell count': logged.cells + logged.tombstones,
    'Memtable data size': size(
      sum(memtables.fragments.filter(({ holders }) => holders.has(id)).map(({ bytes }) => bytes)),
    ),
    'Memtable switch count': activity.flushes,
    'Local read count': reads,
    'Local read latency': 'NaN ms',
    'Local write count': writes,
    'Local write latency': 'NaN ms',
    'Local read/write ratio': (writes > 0 ? reads / writes : 0).toFixed(5),
    'Pending flushes': 0,
    'Bloom filter false positives': bloomFalsePositives,
    'Bloom filter false ratio': (bloomFalsePositives / Math.max(1, filterChecks)).toFixed(5),
    'Bloom filter space used': size(sum(sstables.map(({ bloomFilter }) => bloomFilter.bytes))),
    'Compacted partition minimum bytes': sizes[0] ?? 0,
    'Compacted partition maximum bytes': sizes.at(-1) ?? 0,
    'Compacted partition mean bytes': Math.round(sum(sizes) / Math.max(1, sizes.length)),
    'Average live cells per slice (last five minutes)': formatDouble(activity.liveRows / reads),
    'Maximum live cells per slice (last five minutes)': activity.maxLiveRows,
    'Average tombstones per slice (last five minutes)': formatDouble(activity.tombstones / reads),
    'Maximum tombstones per slice (last five minutes)': activity.maxTombstones,
  };
  return [...Object.entries(stats).map(([name, value]) => `\t\t${name}: ${value}`), ''];
}

const tablestats = report(
  '[-H] [KEYSPACE[.TABLE]...]',
  "Shows a node's counts and sizes for each table.",
  (args, node) => {
    const { cluster } = args;
    const size = args.flag('-H', '--human-readable') ? fileSize : String;
    args.flag('--');
    args.noMoreOptions();
    const named = args.rest().map(splitAtDot);
    const chosen = named.flatMap(([keyspace, table]) => storedTablesIn(args, keyspace, table ? [table] : []));
    const tables = storedTables(cluster).filter(
      (table) => named.length === 0 || chosen.some(({ id }) => id === table.id),
    );
    const keyspaces = [...new Set(tables.map(({ keyspace }) => keyspace))].flatMap((keyspace) => {
      const own = tables.filter((table) => table.keyspace === keyspace);
      const activities = own.map((table) => cluster.store(table).replica(node.id).activity);
      return [
        `Keyspace: ${keyspace}`,
        `\tRead Count: ${sum(activities.map(({ reads }) => reads))}`,
        '\tRead Latency: NaN ms',
        `\tWrite Count: ${sum(activities.map(({ writes }) => writes))}`,
        '\tWrite Latency: NaN ms',
        '\tPending Flushes: 0',
        ...own.flatMap((table) => statsOf(cluster, table, node, size)),
        RULE,
      ];
    });
    return printed(
      [`Total number of tables: ${tables.length}`, RULE, ...keyspaces],
      `This is ${node.name}, with figures per slice since it started. ${NO_LATENCY}`,
    );
  },
);

const PERCENTILES = { '50%': 0.5, '75%': 0.75, '95%': 0.95, '98%': 0.98, '99%': 0.99, Min: 0, Max: 1 };

/** `sorted` holds each value with how often it was seen. */
function percentile(sorted: readonly (readonly [value: number, times: number])[], fraction: number): number {
  let left = Math.max(1, Math.ceil(fraction * sum(sorted.map(([, times]) => times))));
  for (const [value, times] of sorted) {
    left -= times;
    if (left <= 0) return value;
  }
  return Number.NaN;
}

function histogramsOf(table: Table, replica: Replica): string[] {
  const tallies = flushedPartitions(replica).map((fragment) => new Tally().addFragment(fragment));
  const once = (values: readonly number[]): [number, number][] => ascending(values).map((value) => [value, 1]);
  const sizes = once(tallies.map(({ bytes }) => bytes));
  const cells = once(tallies.map(({ cells }) => cells));
  const sstables = [...replica.activity.sstablesPerRead.entries()];
  const line = (first: string, ...rest: (string | number)[]): string =>
    first.padEnd(10) + rest.map((cell) => `${cell}`.padStart(18)).join('');
  return [
    `${table.keyspace}/${table.name} histograms`,
    line('Percentile', 'Read Latency', 'Write Latency', 'SSTables', 'Partition Size', 'Cell Count'),
    line('', '(micros)', '(micros)', '', '(bytes)', ''),
    ...Object.entries(PERCENTILES).map(([name, fraction]) =>
      line(
        name,
        'NaN',
        'NaN',
        (percentile(sstables, fraction) || 0).toFixed(2),
        percentile(sizes, fraction),
        percentile(cells, fraction),
      ),
    ),
  ];
}

const tablehistograms = report(
  '[KEYSPACE TABLE]',
  'Shows the spread of partition sizes, and of SSTables per read.',
  (args, node) => {
    const tables = args.peek() ? [tableArgument(args)] : storedTables(args.cluster);
    args.end();
    const blocks = tables.map((table) => histogramsOf(table, args.cluster.store(table).replica(node.id)).join('\n'));
    return printed([blocks.join('\n\n')], `This is ${node.name}, and only flushed partitions count. ${NO_LATENCY}`);
  },
);

function historyRow(table: Table, { kind, atMillis, inputs, before, after, partitionsMerged }: Rewrite): string[] {
  const merged = partitionsMerged.flatMap((partitions, from) => (partitions > 0 ? `${from}:${partitions}` : []));
  return [
    timeUuid(atMillis * 1000, seededRandom(Number.parseInt(table.id, 16) + inputs[0])),
    table.keyspace,
    table.name,
    formatTimestamp(atMillis).replace('Z', ''),
    `${before.bytes}`,
    `${after.bytes}`,
    `{${merged.join(', ')}}`,
    `{compaction_type:${kind === 'cleanup' ? 'Cleanup' : 'Compaction'}}`,
  ];
}

const HISTORY_COLUMNS = [
  'id',
  'keyspace_name',
  'columnfamily_name',
  'compacted_at',
  'bytes_in',
  'bytes_out',
  'rows_merged',
  'compaction_properties',
];

const compactionhistory = report('', "Lists a node's compactions, the latest first.", (args, node) => {
  args.end();
  const entries = storedTables(args.cluster)
    .flatMap((table) =>
      args.cluster
        .store(table)
        .replica(node.id)
        .history.map((rewrite) => ({ table, rewrite })),
    )
    .filter(({ rewrite }) => rewrite.inputs.length > 0)
    .sort((a, b) => a.rewrite.atMillis - b.rewrite.atMillis)
    .reverse();
  if (entries.length === 0) return printed(['Compaction History: '], `${node.name} has compacted nothing yet.`);
  const rows = entries.map(({ table, rewrite }) => historyRow(table, rewrite));
  const [{ table, rewrite }] = entries;
  return printed(
    ['Compaction History: ', ...aligned([HISTORY_COLUMNS, ...rows], ' ')],
    `The latest on ${node.name} took SSTables ${rewrite.inputs.join(', ')} of ${table.name}: ${rewrite.reason}.`,
  );
});

const getsstables = report('KEYSPACE TABLE KEY', "Lists a node's SSTables that hold a partition key.", (args, node) => {
  const table = tableArgument(args);
  const store = args.cluster.store(table);
  const partition = store.directory.find(keyArgument(args, table));
  const holding = store.replica(node.id).sstables.filter((sstable) => sstable.fragmentOf(partition));
  const paths = holding.sort((a, b) => a.generation - b.generation).map((sstable) => sstablePath(table, sstable));
  if (paths.length > 0) return printed(paths);
  const isReplica = args.cluster.state.replicasOf(table, partition).includes(node.id);
  return printed(
    [],
    isReplica
      ? `${node.name} has flushed nothing of that key.`
      : `${node.name} is not a replica of that key. Choose one with -h.`,
  );
});

export const TABLE_REPORTS: Tools = { tablestats, tablehistograms, compactionhistory, getsstables };
