/**
 * What operators and bad luck do in a history. They keep the promises that Cassandra relies on: no clock skew, a repair
 * within every grace period, and one before a node is removed or the replication factor raised.
 */
import { GRACE_HOURS, KEYS, type World } from './world.ts';

const MAX_NODES = 8;
const MAX_FACTOR = 4;

export function setUp(world: World): void {
  world.strategy = world.pick([
    'SimpleStrategy',
    'NetworkTopologyStrategy',
    'NetworkTopologyStrategy',
    'OldNetworkTopologyStrategy',
  ]);
  world.factor = world.pick([2, 3, 3, 3]);
  const nodes = world.pick(['east=3', 'east=4', 'east=5', 'east=3 west=3']);
  const partitioner = world.pick(['murmur3', 'murmur3', 'random', 'byteordered']);
  world.command(
    `:cluster ${nodes} racks=${world.pick([1, 2, 3])} tokens=${world.pick([1, 1, 4])} partitioner=${partitioner}`,
  );
  world.command(`:set memtable_bytes ${world.pick([100, 400, 100_000])}`);
  world.command(':set megabyte_bytes 60');
  world.command(':clock pause');
  world.command(`:set row_cache_entries ${world.pick([0, 2])}`);
  const compaction = world.pick([
    "'SizeTieredCompactionStrategy', 'min_threshold': 2",
    "'LeveledCompactionStrategy', 'sstable_size_in_mb': 1, 'fanout_size': 2",
    "'TimeWindowCompactionStrategy', 'compaction_window_unit': 'HOURS', 'compaction_window_size': 1",
  ]);
  const options = `gc_grace_seconds = ${GRACE_HOURS * 3600} AND compaction = {'class': ${compaction}} AND caching = {'rows_per_partition': 2}`;
  world.cql(`CREATE KEYSPACE ks WITH replication = ${world.replication}`);
  world.cql(
    `CREATE TABLE ks.t (k int, c int, v int, w int, PRIMARY KEY (k, c)) WITH ${options} AND read_repair = '${world.pick(['BLOCKING', 'NONE'])}'`,
  );
  world.cql(`CREATE TABLE ks.registers (k int PRIMARY KEY, v int) WITH ${options}`);
}

export function fail(world: World): void {
  if (world.running.length < 2) return;
  const node = world.pick(world.running);
  world.command(`${world.pick([':stop', ':stop', ':pause'])} ${node}`);
  world.away.add(node);
}

export function recover(world: World): void {
  if (world.away.size === 0) return;
  const node = world.pick([...world.away]);
  world.command(`:start ${node}`);
  world.away.delete(node);
}

function recoverAll(world: World): void {
  world.command(':start all');
  world.away.clear();
}

export function switchHints(world: World): void {
  world.command(`nodetool ${world.pick(['disablehandoff', 'disablehandoff', 'enablehandoff'])}`);
}

export function wait(world: World): void {
  const hours = world.pick([0, 0, 4]);
  if (world.hoursSinceRepair + hours > GRACE_HOURS / 2) repair(world);
  world.hoursSinceRepair += hours;
  world.command(`:skip ${hours ? `${hours}h` : '30s'}`);
}

/** Makes every tombstone overdue. A node that kept data it no longer owns could bring it back, so cleanup comes first. */
export function passGracePeriod(world: World): void {
  recoverAll(world);
  world.command(':skip 1m');
  repair(world);
  world.command('nodetool flush');
  world.command('nodetool cleanup');
  world.command(`:skip ${GRACE_HOURS + 1}h`);
}

export function rewrite(world: World): void {
  const answers = (): string => KEYS.map((key) => world.copiesOf(key)).join(' ');
  const before = answers();
  const where = world.pick(['', `-h ${world.pick(world.running)} `]);
  for (const tool of world.pick([['flush'], ['compact'], ['flush', 'compact'], ['cleanup']]))
    world.command(`nodetool ${where}${tool}`);
  const after = answers();
  world.judge(
    'flush and compaction',
    before === after,
    () => `the replicas answered ${before} before, and ${after} after`,
  );
}

export function repair(world: World): void {
  recoverAll(world);
  world.command(`nodetool repair ${world.pick(['--full', '-pr', ''])} ks`);
  world.hoursSinceRepair = 0;
  for (const key of KEYS) {
    const copies = world.copiesOf(key);
    world.judge('repair', new Set(copies).size === 1, () => `the replicas of key ${key} hold ${copies.join(' and ')}`);
  }
}

export function changeTopology(world: World): void {
  recoverAll(world);
  const node = world.pick(world.ring.nodes);
  const sizeOf = (dc: string): number => world.ring.nodes.filter((other) => other.dc === dc).length;
  const change = world.pick(['add', 'decommission', 'remove', 'move', 'raise']);
  if (change === 'add' && world.ring.nodes.length < MAX_NODES) {
    world.command(`:add x${world.fresh()} ${node.dc} rack${world.pick([1, 2, 3])} ${node.tokens.length}`);
  } else if (change === 'decommission' && sizeOf(node.dc) > world.factor) {
    world.command(`nodetool -h ${node.name} decommission`);
  } else if (change === 'remove' && sizeOf(node.dc) > world.factor) {
    repair(world);
    world.command(`:stop ${node.name}`);
    world.command(`nodetool removenode ${node.hostId}`);
  } else if (change === 'move' && node.tokens.length === 1) {
    world.command(`nodetool -h ${node.name} move -- ${world.ring.partitioner.tokenAt(world.fraction())}`);
  } else if (
    change === 'raise' &&
    world.factor < MAX_FACTOR &&
    world.dataCentres.every((dc) => sizeOf(dc) > world.factor)
  ) {
    repair(world);
    world.factor++;
    world.cql(`ALTER KEYSPACE ks WITH replication = ${world.replication}`);
    repair(world);
  }
}
