/**
 * Cassandra stores bytes, so a new validator or new column_metadata changes only how they are read. Ringside stores typed
 * values, and gets the same answers by writing each node's columns into a new table, with the stamps that they had.
 */
import type { Cluster } from '../../cluster/cluster.ts';
import type { Effect } from '../../cluster/effects.ts';
import { invalid, Refusal } from '../../errors.ts';
import type { Column } from '../../schema/model.ts';
import { NodeSet } from '../../storage/node-set.ts';
import { MergedRows, storedRows } from '../../storage/read/merge.ts';
import { mergeHeaders } from '../../storage/rows/header.ts';
import type { Layout } from '../../storage/rows/layout.ts';
import {
  type Cell,
  type ComplexCell,
  EMPTY_HEADER,
  type PartitionUpdate,
  type Row,
  type Stamp,
} from '../../storage/rows/row.ts';
import type { Value } from '../../values/index.ts';
import { type Family, gather, spread, type ThriftColumn, widthOf } from './family.ts';
import { convert, type Marshal } from './marshal.ts';

function gatherValues(marshal: Marshal, columns: readonly Column[], values: readonly Value[], from = 0): Value {
  return gather(marshal, columns, { value: ({ slot }) => values[slot] ?? null }, from);
}

/** Every column of a stored row, dead or alive. */
function columnsIn({ definition, table, names, supers, values, declared }: Family, row: Row): ThriftColumn[] {
  const { undeclared } = definition;
  if (!undeclared) {
    const cell =
      row.deletion && !row.cells[0] ? { stamp: row.deletion, value: null } : (row.cells[0] as Cell | undefined);
    return cell
      ? [{ name: gatherValues(names, table.clustering, row.clustering, widthOf(supers)), cell, validator: values }]
      : [];
  }
  const others = (row.cells[undeclared.slot] as ComplexCell | undefined)?.elements ?? [];
  return [
    ...declared.flatMap(({ name, validator, column }): ThriftColumn[] => {
      const cell = row.cells[(column as Column).slot] as Cell | undefined;
      return cell ? [{ name, cell, validator }] : [];
    }),
    ...others.map(
      ({ path, stamp, value }): ThriftColumn => ({ name: path, cell: { stamp, value }, validator: values }),
    ),
  ];
}

function translate(layout: Layout, old: Family, next: Family, update: PartitionUpdate): PartitionUpdate {
  const { partitionKey, clustering } = old.table;
  const superOf = (values: readonly Value[]): Value | undefined =>
    old.supers && convert(old.supers, next.supers as Marshal, gatherValues(old.supers, clustering, values));
  let header = { ...EMPTY_HEADER, deletion: update.header.deletion };
  const rows: Row[] = [];
  const deleteAll = (superName: Value | undefined, deletion: Stamp): void => {
    const part =
      superName === undefined
        ? { header: { ...EMPTY_HEADER, deletion }, rows: [] }
        : next.superDeletion(superName, deletion);
    header = mergeHeaders(layout, header, part.header);
    rows.push(...part.rows);
  };
  for (const { start, end, deletion } of update.header.ranges) {
    const width = widthOf(old.supers);
    if (
      width === 0 ||
      start.prefix.length !== width ||
      end.prefix.length !== width ||
      layout.compare(start.prefix, end.prefix) !== 0
    )
      throw invalid('It holds a range tombstone that CQL wrote.');
    deleteAll(superOf(start.prefix), deletion);
  }
  for (const row of update.rows) {
    const superName = superOf(row.clustering);
    if (row.deletion && old.definition.undeclared) deleteAll(superName, row.deletion);
    for (const { name: oldName, cell, validator } of columnsIn(old, row)) {
      const name = convert(old.names, next.names, oldName);
      const value = cell.value === null ? null : convert(validator, next.declaredType(name) ?? next.values, cell.value);
      rows.push(next.rowOf(superName, name, { ...cell, value }));
    }
  }
  const key = spread(next.keys, convert(old.keys, next.keys, gatherValues(old.keys, partitionKey, update.key)));
  if (key.includes(null)) throw invalid('Its key lacks a part.');
  return { key, header, rows };
}

/** The effects that fill the new table. Working them out changes nothing, so a refusal leaves the family as it was. */
export function rewrite(cluster: Cluster, old: Family, next: Family): Effect[] {
  const { layout, directory } = cluster.store(old.table);
  const { id: table } = next.table;
  const translated = (update: PartitionUpdate): PartitionUpdate => {
    try {
      return translate(layout, old, next, update);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const key = old.keys.print(gatherValues(old.keys, old.table.partitionKey, update.key));
      throw invalid(`Row ${key} does not fit the new types. ${error.message}`, {
        why: 'Cassandra would take the update, and fail when it came to print that row. Overwrite or delete what does not fit, or truncate the family.',
      });
    }
  };
  const everyNode = NodeSet.of(cluster.state.nodes.keys());
  const writes = directory.inTokenOrder().flatMap((partition) =>
    partition.sharers(everyNode).flatMap((nodes): Effect[] => {
      const fragments = partition.heldBy(nodes.ids[0]);
      if (fragments.length === 0) return [];
      const source = new MergedRows(layout, fragments, -Infinity);
      const update = translated({ key: partition.key, header: source.header, rows: [...storedRows(source)] });
      return [{ kind: 'write', table, nodes, update }];
    }),
  );
  const hints = cluster.state.hints.flatMap((queue) => queue.hints).filter((hint) => hint.table === old.table.id);
  return [
    ...writes,
    ...hints.map((hint): Effect => ({ kind: 'hint', hint: { ...hint, table, update: translated(hint.update) } })),
  ];
}
