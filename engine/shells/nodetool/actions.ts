/** The commands of nodetool that change something. */
import { flushTable } from '../../cluster/maintenance.ts';
import { decommission, moveNode, removeNode, type Streamed } from '../../cluster/operations/membership.ts';
import { changeNode, forgetCached, idsOf } from '../../cluster/operations/nodes.ts';
import { repair } from '../../cluster/operations/repair.ts';
import { cleanupTable, compactTable } from '../../cluster/operations/rewrites.ts';
import { invalid } from '../../errors.ts';
import type { RingNode } from '../../ring/model.ts';
import type { Table } from '../../schema/model.ts';
import type { Arguments } from '../arguments.ts';
import { done, forgetLostCoordinator } from '../command.ts';
import { count } from '../words.ts';
import { action, coordinatorOf, report, sstableAtPath, type Tool, type Tools, tablesArgument } from './tool.ts';

const TABLES = '[KEYSPACE [TABLE...]]';

function sumOver(tables: readonly Table[], work: (table: Table) => number): number {
  return tables.reduce((sum, table) => sum + work(table), 0);
}

function unflushed({ cluster }: Arguments, tables: readonly Table[], nodes: readonly RingNode[]): number {
  return sumOver(
    tables,
    (table) => nodes.filter(({ id }) => cluster.store(table).replica(id).unflushedBytes > 0).length,
  );
}

function memtableReminder(args: Arguments, tables: readonly Table[], nodes: readonly RingNode[]): string[] {
  return unflushed(args, tables, nodes) > 0
    ? ['What is still in a memtable was left alone. nodetool flush writes it out.']
    : [];
}

function compactChosen(args: Arguments, nodes: readonly RingNode[]): string[] {
  if (nodes.length > 1) throw invalid('The files of --user-defined belong to one node. Choose it with -h.');
  const files = [args.next('the path of an SSTable'), ...args.rest()].map((word) =>
    sstableAtPath(args, nodes[0], word),
  );
  const merged = sumOver([...new Set(files.map(({ table }) => table))], (table) => {
    const chosen = new Set(files.filter((file) => file.table === table).map(({ sstable }) => sstable));
    return compactTable(args.cluster, table, idsOf(nodes), [...chosen]);
  });
  return [`Compacted ${count(merged, 'SSTable')}.`];
}

/** Doing these to every node at once would make no sense. */
function requiredHost(args: Arguments, host: RingNode | undefined): RingNode {
  if (host) return host;
  const { name } = args.cluster.ring.nodes[args.cluster.ring.nodes.length - 1];
  const statement = args.line.replace(/^\s*\S+/, (program) => `${program} -h ${name}`);
  throw invalid('This command acts on one node. Choose it with -h.', {
    fixes: [{ title: `Run it on ${name}`, statement }],
  });
}

function streamedNotices(event: string, { partitions, lost }: Streamed): string[] {
  const gone = lost > 0 ? [`It held the only copy of ${count(lost, 'partition')}, now lost.`] : [];
  return [`${event}, and ${count(partitions, 'partition')} streamed.`, ...gone];
}

function handoff(on: boolean, summary: string): Tool {
  return action('', summary, (args, nodes) => {
    args.end();
    for (const node of nodes) changeNode(args.cluster, node, { handoff: on });
    return [on ? 'Hinted handoff is on.' : 'Hinted handoff is off, until enablehandoff or a restart.'];
  });
}

function invalidation(cache: 'keyCache' | 'rowCache', name: string): Tool {
  return action('', `Empties the ${name}.`, (args, nodes) => {
    args.end();
    forgetCached(args.cluster, nodes, cache);
    return [`The ${name} is empty.`];
  });
}

export const ACTIONS: Tools = {
  flush: action(TABLES, 'Writes memtables out as SSTables.', (args, nodes) => {
    const tables = tablesArgument(args);
    const memtables = unflushed(args, tables, nodes);
    for (const table of tables) flushTable(args.cluster, table, idsOf(nodes), 'nodetool flush asked for it.');
    return [memtables > 0 ? `Flushed ${count(memtables, 'memtable')}.` : 'There was nothing to flush.'];
  }),
  compact: action(
    `${TABLES} | --user-defined FILE...`,
    "Merges all of a table's SSTables, or the ones named.",
    (args, nodes) => {
      if (args.flag('--user-defined')) return compactChosen(args, nodes);
      const tables = tablesArgument(args);
      const merged = sumOver(tables, (table) => compactTable(args.cluster, table, idsOf(nodes)));
      return [`Compacted ${count(merged, 'SSTable')}.`, ...memtableReminder(args, tables, nodes)];
    },
  ),
  cleanup: action(TABLES, 'Drops the partitions that a node is no longer a replica of.', (args, nodes) => {
    const tables = tablesArgument(args);
    const rewritten = sumOver(tables, (table) => cleanupTable(args.cluster, table, idsOf(nodes)));
    return [`Cleaned ${count(rewritten, 'SSTable')}.`, ...memtableReminder(args, tables, nodes)];
  }),
  repair: action(`[--full] [-pr] ${TABLES}`, "Makes the replicas of a node's ranges agree.", (args, nodes) => {
    const full = args.flag('--full', '-full');
    const primaryOnly = args.flag('-pr', '--partitioner-range');
    const differing = repair(args.cluster, nodes, tablesArgument(args), primaryOnly);
    return [
      differing > 0
        ? `Repaired ${count(differing, 'partition')} that the replicas disagreed on.`
        : 'The replicas already agreed.',
      ...(full
        ? []
        : [
            'Ringside ran a full repair. Without --full, Cassandra leaves out the data that an earlier repair covered.',
          ]),
    ];
  }),
  decommission: {
    usage: '[--force]',
    summary: 'Makes the node that -h names hand over its data and leave.',
    run(args, session, host) {
      const node = requiredHost(args, host);
      const force = args.flag('--force', '-f');
      args.end();
      const streamed = decommission(session.cluster, node, force);
      forgetLostCoordinator(session);
      return done(...streamedNotices(`${node.name} left the ring`, streamed));
    },
  },
  removenode: {
    usage: 'HOST_ID|NODE',
    summary: 'Takes a dead node off the ring, and copies its ranges from the other replicas.',
    run(args, session, host) {
      if (!host) coordinatorOf(session);
      const node = args.node(args.next("the dead node's host id"));
      args.end();
      const streamed = removeNode(session.cluster, node);
      forgetLostCoordinator(session);
      return done(...streamedNotices(`${node.name} was removed`, streamed));
    },
  },
  move: {
    usage: '[--] TOKEN',
    summary: 'Moves the node that -h names to another token.',
    run(args, { cluster }, host) {
      const node = requiredHost(args, host);
      args.flag('--');
      // Older manuals put backslashes before a negative token.
      const token = cluster.ring.partitioner.parse(args.next('a token').text.replace(/^\\+-/, '-'));
      args.end();
      return done(...streamedNotices(`${node.name} moved to ${token}`, moveNode(cluster, node, token)));
    },
  },
  enablehandoff: handoff(true, 'Lets a node store hints again.'),
  disablehandoff: handoff(false, 'Stops a node from storing hints. Those it has are still delivered.'),
  statushandoff: report('', 'Says whether a node stores hints.', (args, { id }) => {
    args.end();
    return { output: `Hinted handoff is ${args.cluster.node(id).handoff ? '' : 'not '}running`, notices: [] };
  }),
  invalidatekeycache: invalidation('keyCache', 'key cache'),
  invalidaterowcache: invalidation('rowCache', 'row cache'),
};
