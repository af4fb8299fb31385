/** `writetime`, `maxwritetime` and `ttl`, which read the stamp of a cell and not its value. */
import { invalid } from '../../errors.ts';
import type { Column } from '../../schema/model.ts';
import { type Cell, type ElementCell, isComplex } from '../../storage/rows/row.ts';
import { type CqlType, listOf, NATIVE, quoteName, type Value } from '../../values/index.ts';
import type { Execution } from '../statement.ts';
import type { CellSelector } from '../syntax/ast.ts';
import type { Evaluate } from '../terms/expression.ts';
import type { Part } from './parts.ts';

function writetime(cell: Cell | undefined): Value {
  return cell ? cell.stamp.timestampMicros : null;
}

/** The seconds that are left, or null for a cell that never expires. */
function ttl(cell: Cell | undefined, { nowSeconds }: Execution): Value {
  return cell?.stamp.ttlSeconds ? cell.stamp.writtenAtSeconds + cell.stamp.ttlSeconds - nowSeconds : null;
}

function newer(a: Cell, b: Cell): Cell {
  return b.stamp.timestampMicros > a.stamp.timestampMicros ? b : a;
}

/** A part that is missing has no stamp, even if the cell that would hold it has. */
function holds(whole: Value, parts: readonly Part[], execution: Execution): boolean {
  let value = whole;
  for (const part of parts) value = value === null ? null : part.take(value as readonly Value[], execution);
  return value !== null && !(parts.at(-1)?.slices && (value as readonly Value[]).length === 0);
}

/** `parts` lead from the column to what was asked about. Each element of an unfrozen column has a stamp of its own. */
export function planCells(
  node: CellSelector,
  column: Column,
  parts: readonly Part[],
): { type: CqlType; evaluate: Evaluate } {
  if (column.kind === 'partition_key' || column.kind === 'clustering') {
    throw invalid(
      `${quoteName(column.name)} is part of the primary key, so it has no ${node.kind === 'ttl' ? 'TTL' : 'write time'}.`,
      {
        span: node.span,
        why: 'Timestamps and TTLs belong to cells. A key column is not a cell: it is the address of the cells in its row.',
      },
    );
  }
  // Whatever lies within one element shares that element's cell.
  const inside = column.type.multiCell ? parts.findIndex(({ type }) => !type.multiCell) : -1;
  const narrowing = inside < 0 ? parts : parts.slice(0, inside + 1);
  const several = column.type.multiCell && inside < 0 && node.kind !== 'maxwritetime';
  const [each, read] = node.kind === 'ttl' ? [NATIVE.int, ttl] : [NATIVE.bigint, writetime];
  const { type } = column;
  return {
    type: several ? listOf(each, true) : each,
    evaluate(execution, row) {
      const data = row.cell(column);
      if (parts.length > 0 && !holds(row.value(column), parts, execution)) return null;
      if (!data || !isComplex(data)) return read(data, execution);
      const cells = narrowing.reduce((found: readonly ElementCell[], part) => {
        const covered = part.covers(execution);
        return found.filter(({ path }) => covered(path));
      }, data.elements);
      if (cells.length === 0) return null;
      if (!several) return read((cells as readonly Cell[]).reduce(newer), execution);
      const listed =
        type.kind === 'udt' ? type.fields.map((_, place) => cells.find(({ path }) => path === place)) : cells;
      return listed.map((cell) => read(cell, execution));
    },
  };
}
