/**
 * Checks a database from somebody else's file. A checksum shows only that nothing changed on the way, so
 * this looks at the things themselves: that each has the shape the engine counts on, and each value its column's type.
 */
import * as v from 'valibot';
import { DEFAULT_SETTINGS } from '../cluster/settings.ts';
import type { ClusterState } from '../cluster/state.ts';
import type { Column, Table } from '../schema/model.ts';
import { MergedRows, storedRows } from '../storage/read/merge.ts';
import { type ColumnData, isComplex, type PartitionUpdate, type Row, type Stamp } from '../storage/rows/row.ts';
import type { TableStore } from '../storage/table-store.ts';
import { elementType, pathType } from '../values/index.ts';
import { type CqlType, type Decimal, type Duration, EMPTY, type Value } from '../values/type.ts';
import { isNodeId } from './cloneable.ts';
import type { Chapter } from './journal.ts';
import { damaged } from './unreadable.ts';
import { isSoundHBase } from './verify-hbase.ts';

const finite = v.pipe(v.number(), v.finite());
const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const nodeId = v.custom<number>(isNodeId);
const texts = v.record(v.string(), v.string());
const type = v.object({ name: v.string(), compare: v.function() });

function each<Schema extends v.GenericSchema>(schema: Schema, ...names: string[]): Record<string, Schema> {
  return Object.fromEntries(names.map((name) => [name, schema]));
}

const column = v.object({
  name: v.string(),
  type,
  kind: v.picklist(['partition_key', 'clustering', 'static', 'regular']),
  slot: v.pipe(count, v.maxValue(2 ** 16)),
  descending: v.boolean(),
  mask: v.optional(v.object({ function: v.string(), arguments: v.array(v.object({ type })) })),
});

const table = v.object({
  ...each(v.string(), 'id', 'keyspace', 'name'),
  ...each(v.array(column), 'columns', 'partitionKey', 'clustering'),
  dropped: v.array(v.object({ column, droppedAtMicros: v.union([finite, v.bigint()]) })),
  options: v.object({
    ...each(texts, 'caching', 'compaction', 'compression'),
    ...each(v.string(), 'comment', 'read_repair', 'speculative_retry', 'additional_write_policy', 'memtable'),
    ...each(count, 'default_time_to_live', 'gc_grace_seconds', 'memtable_flush_period_in_ms'),
    bloom_filter_fp_chance: v.pipe(v.number(), v.gtValue(0), v.maxValue(1)),
  }),
  indexes: v.array(v.object({ ...each(v.string(), 'name', 'kind', 'column', 'target'), options: texts })),
  compactStorage: v.boolean(),
  thrift: v.optional(
    v.object({
      ...each(v.string(), 'keyValidator', 'comparator', 'defaultValidator'),
      subcomparator: v.optional(v.string()),
      superWidth: count,
      declared: v.array(v.object({ bytes: v.instance(Uint8Array), column: v.string(), validator: v.string() })),
      undeclared: v.optional(column),
      ...each(v.optional(finite), 'keysCached', 'rowsCached'),
      ...each(finite, 'readRepairChance', 'localReadRepairChance'),
    }),
  ),
  view: v.optional(v.object({ baseTable: v.string(), includesAllColumns: v.boolean(), where: v.string() })),
});

const replication = v.variant('strategy', [
  v.object({ strategy: v.picklist(['SimpleStrategy', 'OldNetworkTopologyStrategy']), factor: count }),
  v.object({ strategy: v.literal('NetworkTopologyStrategy'), factors: v.map(v.string(), count) }),
  v.object({ strategy: v.literal('LocalStrategy') }),
]);

const ringNode = v.object({
  id: nodeId,
  ...each(v.string(), 'name', 'address', 'hostId', 'dc', 'rack'),
  tokens: v.pipe(v.array(v.union([v.bigint(), v.string()])), v.nonEmpty()),
});

const topology = v.object({ nodes: v.pipe(v.array(ringNode), v.nonEmpty()) });

const keyspace = v.object({
  name: v.string(),
  ...each(v.boolean(), 'system', 'durableWrites'),
  replication,
  tables: v.map(v.string(), v.optional(table)),
  types: v.map(v.string(), type),
});

/** Of any effect, the parts that say how much room to make. */
const CHANGE = v.object({
  delta: v.optional(v.map(v.string(), v.optional(keyspace))),
  topology: v.optional(topology),
  node: v.optional(nodeId),
  jobs: v.optional(v.array(v.object({ node: nodeId }))),
});

const hbaseStore = v.pipe(
  v.object({ log: v.object({ length: count }), logged: count }),
  v.check(({ log, logged }) => logged <= log.length),
);

const hbaseTable = v.object({ regions: v.array(v.object({ stores: v.array(hbaseStore) })) });

const IMAGE = v.object({
  topology,
  previousTopology: v.optional(topology),
  hbase: v.optional(v.object({ tables: v.array(hbaseTable), snapshots: v.array(v.object({ table: hbaseTable })) })),
});

const CLUSTER = v.object({
  nextNodeId: nodeId,
  settings: v.object(each(count, ...Object.keys(DEFAULT_SETTINGS))),
  clock: v.object({
    state: v.object({ offsetMillis: finite, pausedAtMillis: v.optional(finite) }),
    lastMicros: finite,
  }),
  nodes: v.map(
    nodeId,
    v.object({
      status: v.picklist(['up', 'down', 'paused']),
      ...each(finite, 'sinceMillis', 'startedAtMillis', 'skewMillis'),
      handoff: v.boolean(),
    }),
  ),
  hints: v.array(
    v.object({
      ...each(nodeId, 'holder', 'target'),
      hints: v.array(v.object(each(finite, 'storedAtMillis', 'expiresAtMillis'))),
    }),
  ),
});

function isInteger(value: unknown): boolean {
  return typeof value === 'bigint' || Number.isInteger(value);
}

function allFit(values: Value, typeAt: (at: number) => CqlType | undefined): boolean {
  return Array.isArray(values) && values.every((value, at) => fits(typeAt(at), value));
}

/** Whether a value is held as the table in `values/type.ts` says. */
function fits(type: CqlType | undefined, value: Value): boolean {
  if (!type) return false;
  if (value === null || value === EMPTY) return true;
  switch (type.kind) {
    case 'list':
    case 'set':
    case 'vector':
      return allFit(value, () => type.element);
    case 'map':
      return Array.isArray(value) && value.every((pair) => allFit(pair, (at) => [type.key, type.value][at]));
    case 'tuple':
      return allFit(value, (at) => type.elements[at]);
    case 'udt':
      return allFit(value, (at) => type.fields[at]?.type);
    case 'ascii':
    case 'text':
    case 'uuid':
    case 'timeuuid':
      return typeof value === 'string';
    case 'blob':
    case 'inet':
      return value instanceof Uint8Array;
    case 'boolean':
      return typeof value === 'boolean';
    case 'float':
    case 'double':
      return typeof value === 'number';
    case 'decimal':
      return typeof (value as Decimal).unscaled === 'bigint' && Number.isInteger((value as Decimal).scale);
    case 'duration':
      return [(value as Duration).months, (value as Duration).days, (value as Duration).nanos].every(isInteger);
    default:
      return isInteger(value);
  }
}

function isStamp(stamp: Stamp | undefined): boolean {
  return stamp === undefined || [stamp.timestampMicros, stamp.writtenAtSeconds, stamp.ttlSeconds].every(isInteger);
}

/** Says whether writes suit one table. */
class Fitting {
  private readonly slots = new Map<number, CqlType>();

  constructor(private readonly table: Table) {
    for (const { kind, slot, type } of table.columns)
      if (kind === 'regular' || kind === 'static') this.slots.set(slot, type);
  }

  update({ key, header: { deletion, ranges, staticRow }, rows }: PartitionUpdate): boolean {
    const { partitionKey, clustering } = this.table;
    const bounds = ranges.flatMap(({ start, end }) => [start, end]);
    return (
      key.length === partitionKey.length &&
      this.key(partitionKey, key) &&
      [deletion, ...ranges.map((range) => range.deletion)].every(isStamp) &&
      bounds.every(({ prefix, side }) => Math.abs(side) === 1 && this.key(clustering, prefix)) &&
      (!staticRow || this.row(staticRow)) &&
      rows.every((row) => this.row(row))
    );
  }

  row({ clustering, marker, deletion, cells }: Row): boolean {
    return (
      this.key(this.table.clustering, clustering) &&
      isStamp(marker) &&
      isStamp(deletion) &&
      cells.every((data, slot) => data === undefined || this.cell(this.slots.get(slot), data))
    );
  }

  private key(columns: readonly Column[], values: readonly Value[]): boolean {
    return allFit(values, (at) => columns[at]?.type);
  }

  /** The cells of a dropped column have no type, and are never read. */
  private cell(type: CqlType | undefined, data: ColumnData): boolean {
    if (!type) return true;
    if (!isComplex(data)) return !type.multiCell && isStamp(data.stamp) && fits(type, data.value);
    return (
      type.multiCell &&
      isStamp(data.deletion) &&
      data.elements.every(
        ({ path, stamp, value }) =>
          isStamp(stamp) && fits(pathType(type), path) && (value === EMPTY || fits(elementType(type, path), value)),
      )
    );
  }
}

function holdsOnlyFitting({ directory, layout }: TableStore, fitting: Fitting): boolean {
  return directory.inTokenOrder().every(({ key, fragments }) =>
    fragments.every((fragment) => {
      if (!fitting.update({ key, header: fragment.header, rows: [] })) return false;
      for (const row of storedRows(new MergedRows(layout, [fragment], 0))) if (!fitting.row(row)) return false;
      return true;
    }),
  );
}

function requireShape(shape: v.GenericSchema, data: unknown): void {
  const { issues } = v.safeParse(shape, data, { abortEarly: true });
  if (issues) throw damaged(`${v.getDotPath(issues[0])?.slice(0, 200) ?? 'a part of it'} has the wrong shape`);
}

/** Checks what a cluster is about to be built from, so that a forged number cannot ask for all the memory there is. */
export function verifyChapter({ snapshot: { image }, records }: Chapter): void {
  requireShape(IMAGE, image);
  for (const { changes } of [image.effects, ...records]) for (const change of changes) requireShape(CHANGE, change);
}

/** Checks the cluster that was built. */
export function verifyCluster(state: ClusterState): void {
  requireShape(CLUSTER, state);
  if (!isSoundHBase(state.hbase)) throw damaged('an HBase table has the wrong shape');
  const hints = state.hints.flatMap((queue) => queue.hints);
  for (const [id, store] of state.stores) {
    const { table } = store.layout;
    const fitting = new Fitting(table);
    const accepted = [...(state.paxos.get(id)?.values() ?? [])].flatMap((paxos) => paxos.accepted ?? []);
    const pending = [...hints.filter((hint) => hint.table === id).map(({ update }) => update), ...accepted];
    if (!holdsOnlyFitting(store, fitting) || !pending.every((update) => fitting.update(update)))
      throw damaged(`a row does not suit the columns of ${`${table.keyspace}.${table.name}`.slice(0, 200)}`);
  }
}
