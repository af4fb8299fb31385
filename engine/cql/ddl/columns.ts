/** The rules for columns and primary keys that tables and views share. */
import { invalid, type Span } from '../../errors.ts';
import type { ColumnDraft } from '../../schema/build.ts';
import type { Mask, Table } from '../../schema/model.ts';
import { extentOf, holdsDuration } from '../../schema/type-tree.ts';
import { type CqlType, quoteName } from '../../values/index.ts';
import { replaceSpan, unknownName } from '../names.ts';
import type { ColumnSpec } from '../statement.ts';
import type { ColumnDefinition, MaskNode, Name, Ordering, TypeNode } from '../syntax/ast.ts';
import { MAX_NESTING } from '../syntax/limits.ts';
import { planMask } from '../terms/index.ts';
import { needsFreezing, resolveType } from '../types.ts';
import { type Drafting, switchedOffNotice } from './draft.ts';

/** User types can each use the last one twice, so a few short statements could otherwise describe an enormous value. */
const MAX_TYPE_SIZE = 100_000;

export const COUNTER_WHY =
  'Counters are merged by adding, and other cells by timestamp, so the two are written by different paths.';

export function checkExtent(type: CqlType, span: Span): void {
  const { depth, size } = extentOf(type);
  if (depth <= MAX_NESTING && size <= MAX_TYPE_SIZE) return;
  throw invalid(
    `With its user types written out, a type can nest ${MAX_NESTING} deep and have ${MAX_TYPE_SIZE} parts.`,
    { span },
  );
}

export function draftColumn(
  definition: ColumnDefinition,
  keyspace: string,
  table: string,
  drafting: Drafting,
): ColumnDraft {
  const name = definition.name.text;
  const type = resolveType(definition.type, keyspace, drafting);
  checkExtent(type, definition.type.span);
  const loose = type.kind === 'udt' && type.multiCell && type.fields.find((field) => field.type.multiCell);
  if (loose) {
    const why = 'Each field of an unfrozen user type is one cell, and a cell cannot hold more cells.';
    const message = `Type ${type.name} must be frozen, because its field ${quoteName(loose.name)} is not.`;
    throw needsFreezing(message, why, definition.type, drafting);
  }
  return {
    name,
    type,
    static: definition.static,
    mask: draftMask(definition.mask, { keyspace, table, name, type }, drafting),
  };
}

export function draftMask(node: MaskNode | undefined, column: ColumnSpec, drafting: Drafting): Mask | undefined {
  if (!node) return undefined;
  const notice = `${switchedOffNotice('data masking', 'dynamic_data_masking_enabled')} Nobody logs in here, so everyone reads masked columns in the clear.`;
  if (!drafting.notices.includes(notice)) drafting.notices.push(notice);
  return planMask(node, column, drafting);
}

export function refuseLoneStatic(definition: ColumnDefinition, { clustering }: Table): void {
  if (!definition.static || clustering.length > 0) return;
  throw invalid('Only a table with clustering columns can have a static column.', {
    span: definition.span,
    why: 'A static column is shared by the rows of a partition. Without clustering columns, a partition has only one row.',
  });
}

export function refuseRepeated(names: readonly Name[], complaint: string): void {
  const seen = new Set<string>();
  for (const { text, span } of names) {
    if (seen.has(text)) throw invalid(`${quoteName(text)} ${complaint}.`, { span });
    seen.add(text);
  }
}

/** `node` is where the type is written, if it is in this statement. */
export function checkKeyType(name: Name, type: CqlType, node: TypeNode | undefined, drafting: Drafting): void {
  const subject = `${quoteName(name.text)} cannot be part of the primary key`;
  const { span } = name;
  if (type.multiCell) {
    const message = `${subject} unless it is frozen.`;
    const why = 'A key is one value that never changes, and an unfrozen value is many cells that change separately.';
    throw node ? needsFreezing(message, why, node, drafting) : invalid(message, { span, why });
  }
  if (type.kind === 'counter') {
    throw invalid(`${subject}: it is a counter.`, {
      span,
      why: 'A key says where a row is stored, so it cannot change.',
    });
  }
  if (holdsDuration(type)) {
    const why = 'Keys are kept sorted, and durations have no order: a month may be more or less than 30 days.';
    throw invalid(`${subject}: it holds a duration.`, { span, why });
  }
}

/** CLUSTERING ORDER must name the first `needed` clustering columns or more, in the order of the key. */
export function checkClusteringOrder(
  order: readonly Ordering[],
  clustering: readonly Name[],
  needed: number,
  drafting: Drafting,
): void {
  const names = clustering.map(({ text }) => text);
  const wrong = order.find(({ column }, i) => column.text !== names[i]);
  if (order.length === 0 || (!wrong && order.length >= needed)) return;
  const span = { start: order[0].span.start, end: order[order.length - 1].span.end };
  const why = 'Only clustering columns sort rows, only within a partition, and always in the order of the primary key.';
  if (names.length === 0)
    throw invalid('CLUSTERING ORDER needs a clustering column, and this key has none.', { span, why });
  const list = names.map(quoteName).join(', ');
  if (wrong && !names.includes(wrong.column.text)) {
    const unnamed = names.filter((name) => !order.some(({ column }) => column.text === name));
    const misspelling = unknownName(
      `${quoteName(wrong.column.text)} is not a clustering column.`,
      wrong.column,
      unnamed,
      drafting,
    );
    if (misspelling.lesson.fixes?.length) throw misspelling;
  }
  const descends = (name: string): boolean =>
    order.some(({ column, descending }) => descending && column.text === name);
  const corrected = names.map((name) => `${quoteName(name)} ${descends(name) ? 'DESC' : 'ASC'}`).join(', ');
  throw invalid(`CLUSTERING ORDER must name the clustering columns in the order of the key: ${list}.`, {
    span: wrong?.span ?? span,
    why,
    fixes: [{ title: `Order by ${corrected}`, statement: replaceSpan(drafting.text, span, corrected) }],
  });
}
