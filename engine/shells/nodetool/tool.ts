import type { Cluster } from '../../cluster/cluster.ts';
import { assureRunning, runningNodes, storedTables } from '../../cluster/operations/nodes.ts';
import type { CqlSession } from '../../cql/session.ts';
import { invalid } from '../../errors.ts';
import type { RingNode } from '../../ring/model.ts';
import type { Table } from '../../schema/model.ts';
import type { SSTable } from '../../storage/lsm/sstable.ts';
import { tallyOf } from '../../storage/lsm/sstable-writer.ts';
import { isNative, parseText } from '../../values/index.ts';
import type { Value } from '../../values/type.ts';
import { type Arguments, splitAtDot, type Word } from '../arguments.ts';
import type { Command } from '../command.ts';
import type { CommandOutput } from '../outcome.ts';

/** A command of nodetool is told the node that `-h` names, if any. */
export type Tool = Command<[host: RingNode | undefined]>;
export type Tools = Readonly<Record<string, Tool>>;

export const HOST_OPTION = ['-h', '--host'];

/** The node that `-h` names, which must be running. */
export function hostOption(args: Arguments): RingNode | undefined {
  const word = args.option(...HOST_OPTION);
  const node = word && args.node(word.text === 'localhost' ? { ...word, text: '127.0.0.1' } : word);
  if (node) assureRunning(args.cluster, [node], 'This command', 'nodetool talks to one node, which has to answer.');
  return node;
}

/** The session's coordinator, or any running node if that one is away. */
export function coordinatorOf({ cluster, coordinator }: CqlSession): RingNode {
  const chosen = runningNodes(cluster).find(({ name }) => name === coordinator);
  return chosen ?? cluster.ring.node(cluster.coordinatorNamed(undefined));
}

/** A command that asks one node: the one that `-h` names, or else the coordinator. */
export function report(usage: string, summary: string, run: (args: Arguments, node: RingNode) => CommandOutput): Tool {
  return { usage, summary, run: (args, session, host) => run(args, host ?? coordinatorOf(session)) };
}

/** A command that changes something on the node that `-h` names, or else on every running node. It returns its notices. */
export function action(
  usage: string,
  summary: string,
  run: (args: Arguments, nodes: readonly RingNode[]) => string[],
): Tool {
  return {
    usage,
    summary,
    run(args, { cluster }, host) {
      const nodes = host ? [host] : runningNodes(cluster);
      if (nodes.length === 0) assureRunning(cluster, cluster.ring.nodes, 'This command');
      const notices = run(args, nodes);
      if (!host) notices.push('This ran on every running node. The real nodetool acts on one, as -h NODE does here.');
      return { output: '', notices };
    },
  };
}

export function storedTable(args: Arguments, keyspaceWord: Word, tableWord: Word): Table {
  return storedTablesIn(args, keyspaceWord, [tableWord])[0];
}

/** The tables that the words name, or all of the keyspace's. */
export function storedTablesIn(args: Arguments, keyspaceWord: Word, tableWords: readonly Word[]): Table[] {
  const keyspace = args.keyspace(keyspaceWord);
  if (keyspace.system) {
    throw invalid(
      `Ringside works out the rows of ${keyspace.name} when they are read, so it has no memtables or SSTables.`,
      {
        span: keyspaceWord.span,
      },
    );
  }
  return tableWords.length === 0 ? [...keyspace.tables.values()] : tableWords.map((word) => args.table(keyspace, word));
}

/** Reads the rest of a line as `[KEYSPACE [TABLE...]]`. */
export function tablesArgument(args: Arguments): Table[] {
  args.flag('--');
  args.noMoreOptions();
  const [keyspace, ...tables] = args.rest();
  return keyspace ? storedTablesIn(args, keyspace, tables) : storedTables(args.cluster);
}

/** Reads `KEYSPACE TABLE` or `KEYSPACE.TABLE`. */
export function tableArgument(args: Arguments): Table {
  const [keyspace, table = args.next('a table')] = splitAtDot(args.next('a keyspace'));
  return storedTable(args, keyspace, table);
}

/** Reads the last word of a line as a partition key. */
export function keyArgument(args: Arguments, table: Table): Value[] {
  args.flag('--');
  const word = args.next('a partition key');
  args.end();
  return keyOf(table, word);
}

/** A partition key as the tools take it: bare text, with a colon between the parts of a composite key. */
export function keyOf({ partitionKey }: Table, { text, span }: Word): Value[] {
  const parts = partitionKey.length === 1 ? [text] : text.split(/(?<!\\):/).map((part) => part.replaceAll('\\:', ':'));
  if (parts.length !== partitionKey.length) {
    throw invalid(
      `The partition key is ${partitionKey.map(({ name }) => name).join(':')}. Write \\: for a colon within a part.`,
      { span },
    );
  }
  return partitionKey.map(({ name, type }, i) => {
    if (isNative(type)) return parseText(type, parts[i]);
    throw invalid(
      `Ringside's nodetool cannot read a key of type ${type.name}. Select token(${name}) and give that to :replicas.`,
      { span },
    );
  });
}

export function sstablePath({ keyspace, name, id }: Table, { generation }: SSTable): string {
  return `data/${keyspace}/${name}-${id.replaceAll('-', '')}/nb-${generation}-big-Data.db`;
}

export function sstableNumbered(cluster: Cluster, table: Table, node: RingNode, { text, span }: Word): SSTable {
  const { sstables } = cluster.store(table).replica(node.id);
  const found = sstables.find(({ generation }) => `${generation}` === text);
  if (found) return found;
  const known = sstables.map(({ generation }) => generation).sort((a, b) => a - b);
  throw invalid(`${node.name} has no SSTable ${text} of ${table.name}. It has ${known.join(', ') || 'none'}.`, {
    span,
    why: 'Each node numbers its own files, and compaction replaces them. Choose the node with -h.',
  });
}

/** Finds the file that a path names. The table's id may be left out of it. */
export function sstableAtPath(
  args: Arguments,
  node: RingNode,
  { text, span }: Word,
): { table: Table; sstable: SSTable } {
  const [keyspace, directory = '', file = ''] = text.split('/').slice(-3);
  const generation = /^\w\w-(\d+)-big-Data\.db$/.exec(file)?.[1];
  if (!generation)
    throw invalid(`${text} is not the path of an SSTable, such as data/shop/orders/nb-1-big-Data.db.`, { span });
  const table = storedTable(args, { text: keyspace, span }, { text: directory.split('-')[0], span });
  return { table, sstable: sstableNumbered(args.cluster, table, node, { text: generation, span }) };
}

/** A node's load is what it has on disk, so it leaves out the memtables. */
export function loadBytes({ state }: Cluster, { id }: RingNode): number {
  return tallyOf([...state.stores.values()].flatMap((store) => store.replica(id).sstables)).bytes;
}

/** `0 bytes`, `10.27 KiB`. */
export function fileSize(bytes: number): string {
  const power = [3, 2, 1].find((each) => bytes >= 1024 ** each) ?? 0;
  return `${Number((bytes / 1024 ** power).toFixed(2))} ${['bytes', 'KiB', 'MiB', 'GiB'][power]}`;
}
