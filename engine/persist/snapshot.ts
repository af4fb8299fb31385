/** A cluster at one moment, kept as a real node keeps itself: SSTables, and a commit log that rebuilds the memtables. */
import { ClusterState } from '../cluster/state.ts';
import { assert } from '../errors.ts';
import type { Topology } from '../ring/model.ts';
import { Ring } from '../ring/ring.ts';
import type { Schema } from '../schema/model.ts';
import { SSTable } from '../storage/lsm/sstable.ts';
import { attach } from '../storage/lsm/sstable-writer.ts';
import { NodeSet } from '../storage/node-set.ts';
import { type ColumnVector, keyColumns, valuesAt } from '../storage/packed/column-vector.ts';
import type { PackedRows } from '../storage/packed/packed-rows.ts';
import { WrittenOrder } from '../storage/packed/row-order.ts';
import { Fragment } from '../storage/partition.ts';
import type { Rewrite } from '../storage/replica.ts';
import type { PartitionHeader } from '../storage/rows/row.ts';
import type { TableStore } from '../storage/table-store.ts';
import { type HBaseImage, hbaseImage, restoreHBase } from './hbase-image.ts';
import { numberOf } from './numbering.ts';
import { type JournalRecord, RecordWriter, replay } from './record.ts';
import { schemaDelta } from './schema-delta.ts';

type SSTableImage = Pick<
  SSTable,
  'node' | 'generation' | 'level' | 'origin' | 'writtenAtMillis' | 'falsePositiveChance'
>;

/** One table's SSTables. A fragment is the same index in `keys` and `headers`, and five numbers in `places`. */
interface TableImage {
  readonly table: string;
  readonly replicas: readonly {
    readonly node: number;
    readonly nextGeneration: number;
    readonly history: readonly Rewrite[];
  }[];
  readonly sstables: readonly SSTableImage[];
  /** Each is the SSTables, by index, that share some fragment. */
  readonly sharers: readonly (readonly number[])[];
  /** The partition keys, by column. */
  readonly keys: readonly ColumnVector[];
  readonly headers: readonly PartitionHeader[];
  /** Its block, its first row and the one after its last, its size in bytes, and its sharers. */
  readonly places: Float64Array;
}

const PLACE_NUMBERS = 5;

export interface Image {
  readonly topology: Topology;
  readonly previousTopology: Topology | undefined;
  readonly nextNodeId: number;
  /** Effects that give a new cluster its schema, nodes, settings, hints and unflushed writes. */
  readonly effects: JournalRecord;
  readonly tables: readonly TableImage[];
  readonly hbase?: HBaseImage;
}

export interface Snapshot {
  readonly image: Image;
  /** The SSTables' rows. They never change, so snapshots share them with the running cluster and with each other. */
  readonly blocks: readonly PackedRows[];
}

export function takeSnapshot(state: ClusterState, { systemSchema }: Foundation): Snapshot {
  const writer = new RecordWriter();
  writer.addChange({ kind: 'schema', delta: schemaDelta(systemSchema, state.schema) });
  writer.addChange({ kind: 'clock', state: state.clock.state });
  writer.addChange({ kind: 'settings', settings: state.settings });
  for (const [node, nodeState] of state.nodes) writer.addChange({ kind: 'node', node, state: nodeState });
  for (const { hints } of state.hints) for (const hint of hints) writer.addChange({ kind: 'hint', hint });
  for (const [table, states] of state.paxos)
    for (const paxos of states.values()) writer.addChange({ kind: 'paxos', table, state: paxos });
  for (const store of state.stores.values()) writer.addWrites(store, 0);
  const blocks = new Map<PackedRows, number>();
  const tables = [...state.stores.values()].map((store) => imageOf(store, [...state.nodes.keys()], blocks));
  const { ring, previousRing, nextNodeId } = state;
  return {
    image: {
      topology: ring.topology,
      previousTopology: previousRing?.topology,
      nextNodeId,
      effects: writer.finish(),
      tables,
      hbase: hbaseImage(state.hbase, (rows) => numberOf(blocks, rows)),
    },
    blocks: [...blocks.keys()],
  };
}

function imageOf(store: TableStore, nodes: readonly number[], blocks: Map<PackedRows, number>): TableImage {
  const replicas = nodes.map((node) => store.replica(node)).filter(({ nextGeneration }) => nextGeneration > 1);
  const sstables = new Map<SSTable, number>();
  const sharers = new Map<string, number>();
  const numbered = new Map<readonly SSTable[], number>();
  const sharersOf = (own: readonly SSTable[]): number => {
    if (!numbered.has(own)) numbered.set(own, numberOf(sharers, own.map((each) => numberOf(sstables, each)).join()));
    return numbered.get(own) as number;
  };
  const fragments: Fragment[] = [];
  for (const partition of replicas.length === 0 ? [] : store.directory.inTokenOrder())
    for (const fragment of partition.fragments) if (fragment.sstables) fragments.push(fragment);
  const places = new Float64Array(PLACE_NUMBERS * fragments.length);
  let at = 0;
  for (const { rows, order, bytes, sstables: own = [] } of fragments) {
    places[at++] = numberOf(blocks, rows);
    places[at++] = order.start;
    places[at++] = order.end;
    places[at++] = bytes;
    places[at++] = sharersOf(own);
  }
  return {
    table: store.layout.table.id,
    replicas: replicas.map(({ node, nextGeneration, history }) => ({ node, nextGeneration, history })),
    sstables: [...sstables.keys()].map(({ node, generation, level, origin, writtenAtMillis, falsePositiveChance }) => ({
      node,
      generation,
      level,
      origin,
      writtenAtMillis,
      falsePositiveChance,
    })),
    sharers: [...sharers.keys()].map((list) => list.split(',').map(Number)),
    keys: keyColumns(fragments.map(({ partition }) => partition.key)),
    headers: fragments.map(({ header }) => header),
    places,
  };
}

/** What a cluster starts from, apart from all that a snapshot holds. */
export interface Foundation {
  readonly systemSchema: Schema;
  readonly hostMillis: () => number;
}

export function restoreSnapshot({ image, blocks }: Snapshot, { systemSchema, hostMillis }: Foundation): ClusterState {
  const state = new ClusterState(systemSchema, image.topology, hostMillis);
  state.previousRing = image.previousTopology && new Ring(image.previousTopology);
  state.nextNodeId = image.nextNodeId;
  replay(state, image.effects);
  for (const table of image.tables) {
    const holders = [...table.replicas, ...table.sstables];
    assert(
      holders.every(({ node }) => state.nodes.has(node)),
      'SSTables lie on nodes of the cluster',
    );
    restoreSSTables(state.store(table.table), table, blocks);
  }
  if (image.hbase) restoreHBase(state.hbase, image.hbase, blocks);
  return state;
}

function restoreSSTables(store: TableStore, image: TableImage, blocks: readonly PackedRows[]): void {
  const { directory } = store;
  const sstables = image.sstables.map(
    (each) =>
      new SSTable(each.node, each.generation, each.level, each.origin, each.writtenAtMillis, each.falsePositiveChance),
  );
  const sharers = image.sharers.map((indexes) => indexes.map((index) => sstables[index]));
  const holders = sharers.map((shared) => NodeSet.of(shared.map(({ node }) => node)));
  let at = 0;
  const next = (): number => image.places[at++];
  image.headers.forEach((header, i) => {
    const [block, start, end, bytes, shared] = [next(), next(), next(), next(), next()];
    assert(start >= 0 && start <= end && end <= blocks[block].length, 'a fragment lies within its block');
    const fragment = new Fragment(
      directory.list(directory.find(valuesAt(image.keys, i))),
      holders[shared],
      header,
      blocks[block],
      new WrittenOrder(start, end),
    );
    fragment.bytes = bytes;
    attach(fragment, sharers[shared]);
    for (const index of store.indexes) index.addFragment(fragment);
  });
  for (const { node, nextGeneration, history } of image.replicas) {
    const replica = Object.assign(store.replica(node), { nextGeneration, history });
    replica.replace(
      [],
      sstables.filter((sstable) => sstable.node === node),
    );
  }
}
