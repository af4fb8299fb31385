/** INSERT is an UPDATE that also leaves a row marker. It never checks whether the row is there already. */
import { invalid, type Span } from '../../errors.ts';
import { isKeyColumn } from '../../schema/lookup.ts';
import type { Column, Table } from '../../schema/model.ts';
import { sliceOf } from '../../storage/rows/row.ts';
import { quoteName } from '../../values/index.ts';
import type { Value } from '../../values/type.ts';
import { resolveColumn } from '../names.ts';
import { type Execution, type Planning, UNSET } from '../statement.ts';
import type { Insert, Term as TermNode } from '../syntax/ast.ts';
import { planJsonRow, planTerm, type Term } from '../terms/index.ts';
import { checkPartitionKey, markerPositions, planValues, type WriteWhere } from '../where/index.ts';
import { planGuard } from './conditions.ts';
import { refuseCount, refuseMissingKey, type ValuesRow } from './insert-lessons.ts';
import { setColumn } from './operations.ts';
import { byRow, type Operation, type StatementPlan, specOf, touchesOnlyStatics } from './plan.ts';
import { planStamp } from './using.ts';

interface Given {
  readonly term: Term;
  readonly ast: TermNode;
}

export function planInsert(ast: Insert, table: Table, planning: Planning): StatementPlan {
  const { row } = ast;
  const given = row.kind === 'json' ? givenAsJson(row, table, planning) : givenAsValues(row, table, planning);
  const operations: Operation[] = [];
  for (const [column, { term }] of given) if (!isKeyColumn(column)) operations.push(setColumn(column, term));

  const clustering = clusteringNeeded(table, given, operations);
  const missing = [...table.partitionKey, ...clustering].filter((column) => !given.has(column));
  if (missing.length > 0 && row.kind === 'values') throw refuseMissingKey(row, missing, table, planning);
  const hasValueColumns = table.columns.length > table.partitionKey.length + table.clustering.length;
  if (table.compactStorage && hasValueColumns && operations.length === 0) {
    throw invalid('An INSERT into a COMPACT STORAGE table needs a value besides the key.', {
      span: ast.table.span,
      why: 'Such a table has no row markers, so a row exists only as its cells.',
    });
  }
  return {
    ast,
    table,
    where: oneRow(table, clustering, given, row.kind === 'values'),
    stamp: planStamp(ast, table, planning),
    ...byRow(operations),
    // A compact table of only key columns keeps an empty cell in each row, which does all that a marker does.
    marksRow: !table.compactStorage || !hasValueColumns,
    guard: planGuard(ast.if, table, planning),
  };
}

function givenAsValues(row: ValuesRow, table: Table, planning: Planning): Map<Column, Given> {
  const [names, values] = [row.columns.items, row.values.items];
  if (names.length !== values.length) throw refuseCount(row, table, planning);
  const given = new Map<Column, Given>();
  for (const [i, name] of names.entries()) {
    const column = resolveColumn(table, name, planning);
    if (given.has(column)) throw invalid(`This INSERT names ${quoteName(column.name)} twice.`, { span: name.span });
    given.set(column, { term: planTerm(values[i], specOf(table, column.name, column.type), planning), ast: values[i] });
  }
  return given;
}

/** A document stands for every column. Those that it leaves out are null, and so get tombstones, unless DEFAULT UNSET. */
function givenAsJson(
  row: Extract<Insert['row'], { kind: 'json' }>,
  table: Table,
  planning: Planning,
): Map<Column, Given> {
  const read = planJsonRow(row.json, table, planning);
  const omitted = row.defaultUnset ? UNSET : null;
  const documents = new WeakMap<Execution, ReadonlyMap<Column, Value>>();
  const termOf =
    (column: Column): Term =>
    (execution) => {
      const document = documents.get(execution) ?? read(execution);
      documents.set(execution, document);
      const value = document.get(column);
      return value === undefined ? omitted : value;
    };
  return new Map(table.columns.map((column) => [column, { term: termOf(column), ast: row.json }]));
}

/** Static columns alone need no row, and a compact table takes any start of its clustering key. */
function clusteringNeeded(
  table: Table,
  given: ReadonlyMap<Column, Given>,
  operations: readonly Operation[],
): readonly Column[] {
  const { clustering, compactStorage } = table;
  const last = clustering.findLastIndex((column) => given.has(column));
  if (last < 0) return touchesOnlyStatics(operations, undefined) ? [] : clustering;
  return compactStorage ? clustering.slice(0, last + 1) : clustering;
}

function oneRow(
  table: Table,
  clustering: readonly Column[],
  given: ReadonlyMap<Column, Given>,
  routable: boolean,
): WriteWhere {
  const givenFor = (columns: readonly Column[]): Given[] => columns.map((column) => given.get(column) as Given);
  const keyParts = givenFor(table.partitionKey);
  const keyOf = planKey(table.partitionKey, keyParts);
  const clusteringOf = planKey(clustering, givenFor(clustering));
  const clusterings = (execution: Execution): Value[][] => [clusteringOf(execution)];
  return {
    keys(execution) {
      const key = keyOf(execution);
      checkPartitionKey(table, key);
      return [key];
    },
    clusterings,
    slices: (execution) => clusterings(execution).map(sliceOf),
    restrictsClustering: clustering.length > 0,
    wholeRows: clustering.length === table.clustering.length,
    keyHasIn: false,
    clusteringHasIn: false,
    partitionKeyMarkers: routable ? markerPositions(keyParts.map(({ ast }) => ast)) : undefined,
  };
}

function planKey(columns: readonly Column[], parts: readonly Given[]): (execution: Execution) => Value[] {
  return planValues(
    parts.map(({ term, ast }, i) => (execution) => {
      const value = term(execution);
      if (value === null || value === UNSET) throw refuseNullKey(columns[i], ast.span);
      return value;
    }),
  );
}

function refuseNullKey({ name }: Column, span: Span): Error {
  return invalid(`${quoteName(name)} is part of the primary key, so it needs a value that is not null.`, {
    span,
    why: 'Null means that a cell is absent. A key column is no cell: it is the address under which the cells are stored.',
  });
}
