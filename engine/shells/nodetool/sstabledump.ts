import type { CqlSession } from '../../cql/session.ts';
import { invalid } from '../../errors.ts';
import type { RingNode } from '../../ring/model.ts';
import type { Table } from '../../schema/model.ts';
import type { SSTable } from '../../storage/lsm/sstable.ts';
import { Arguments, splitAtDot } from '../arguments.ts';
import { printed } from '../command.ts';
import type { CommandOutput } from '../outcome.ts';
import { blockList, keyJson, PartitionDump } from './sstable-json.ts';
import { coordinatorOf, HOST_OPTION, keyOf, sstableAtPath, sstableNumbered, sstablePath, storedTable } from './tool.ts';

/** A row prints as some hundreds of characters. */
const MAX_DUMPED_ROWS = 100_000;

function fileArgument(
  args: Arguments,
  session: CqlSession,
  host: RingNode | undefined,
): { node: RingNode; table: Table; sstable: SSTable } {
  const { cluster } = session;
  const word = args.next('an SSTable');
  if (word.text.includes('/')) {
    const node = host ?? coordinatorOf(session);
    return { node, ...sstableAtPath(args, node, word) };
  }
  const [first, second] = splitAtDot(word);
  const table = storedTable(args, second ? first : { ...first, text: session.keyspace ?? first.text }, second ?? first);
  const filesOn = ({ id }: RingNode): readonly SSTable[] => cluster.store(table).replica(id).sstables;
  const node = host ?? cluster.ring.nodes.find((each) => filesOn(each).length > 0);
  if (!node || filesOn(node).length === 0) {
    throw invalid(`${node ? `${node.name} has no` : 'No node has an'} SSTable of ${table.name}.`, {
      why: 'Writes stay in the memtable until it is flushed.',
      fixes: [{ title: 'Flush first', statement: `nodetool flush ${table.keyspace} ${table.name}\n${args.line}` }],
    });
  }
  const latest = { ...word, text: `${Math.max(...filesOn(node).map(({ generation }) => generation))}` };
  return { node, table, sstable: sstableNumbered(cluster, table, node, args.optional() ?? latest) };
}

/** It reads files, so unlike nodetool it works on a node that is stopped. */
export function runSstabledump(session: CqlSession, line: string): CommandOutput {
  const { cluster } = session;
  const args = new Arguments(line, cluster);
  args.usage = 'sstabledump [-h NODE] [-e] [-k KEY] FILE | KEYSPACE.TABLE [GENERATION]';
  args.optional();
  const [hostWord, keyWord, keysOnly] = [args.option(...HOST_OPTION), args.option('-k'), args.flag('-e')];
  args.noMoreOptions();
  const { node, table, sstable } = fileArgument(args, session, hostWord && args.node(hostWord));
  args.end();

  const { layout, directory } = cluster.store(table);
  const wanted = keyWord && directory.find(keyOf(table, keyWord));
  let end = 0;
  const chosen = sstable.fragments
    .map((fragment) => {
      end += fragment.bytes;
      return { fragment, offset: end - fragment.bytes };
    })
    .filter(({ fragment }) => !wanted || fragment.partition === wanted);
  const rows = chosen.reduce((sum, { fragment }) => sum + fragment.order.count, 0);
  if (!keysOnly && rows > MAX_DUMPED_ROWS) {
    throw invalid(
      `That is ${rows} rows, and sstabledump prints at most ${MAX_DUMPED_ROWS}. List the keys with -e, and choose one with -k.`,
    );
  }
  const dump = new PartitionDump(layout, cluster.secondsOn(node.id));
  const items = chosen.map(({ fragment, offset }) =>
    keysOnly ? keyJson(layout, fragment.partition.key) : dump.partition(fragment, offset),
  );
  return printed([blockList(items)], `This is ${sstablePath(table, sstable)} on ${node.name}.`);
}
