/** A materialized view is a second table, with another key, that Cassandra writes whenever its base table is written. */
import { invalid } from '../../errors.ts';
import { layOut, newTable, type TableColumns } from '../../schema/build.ts';
import { isCounterTable, isKeyColumn } from '../../schema/lookup.ts';
import type { Column, Keyspace, Table } from '../../schema/model.ts';
import { quoteName } from '../../values/index.ts';
import { insertAt, keyspaceNameOf, resolveColumn, resolveTable } from '../names.ts';
import type { Variable } from '../statement.ts';
import type { AlterView, CreateView, Drop, Property } from '../syntax/ast.ts';
import { syntaxError } from '../syntax/cursor.ts';
import { printRelations } from '../syntax/print.ts';
import { planViewWhere } from '../where/index.ts';
import { commaList } from '../where/wording.ts';
import { GRACE_WHY, tableDropped, withOptions } from './alter-table.ts';
import { checkClusteringOrder, checkKeyType, refuseRepeated } from './columns.ts';
import { tableId } from './create-table.ts';
import {
  alreadyExists,
  checkFileName,
  type Draft,
  type Drafting,
  MAX_TABLE_NAME_LENGTH,
  ownKeyspace,
  ownTable,
  switchedOffNotice,
  tablesChanged,
} from './draft.ts';
import { propertyNamed } from './properties.ts';
import { readTableOptions } from './table-options.ts';

export function createView(statement: CreateView, drafting: Drafting): Draft {
  const { name, properties } = statement;
  if (statement.compactStorage) throw syntaxError('A view cannot have COMPACT STORAGE.', statement.compactStorage);
  const keyspace = ownKeyspace(name, drafting);
  if (statement.table.keyspace && keyspaceNameOf(statement.table, drafting) !== keyspace.name) {
    throw invalid('A view must be in the same keyspace as its base table.', { span: statement.table.span });
  }
  const base = resolveTable(statement.table, { ...drafting, keyspace: keyspace.name });
  const existing = keyspace.tables.get(name.name.text);
  if (existing?.view && statement.ifNotExists) return undefined;
  if (existing?.view) throw alreadyExists('view', keyspace.name, name, drafting);
  if (existing) throw invalid(`A table already has the name ${quoteName(existing.name)}.`, { span: name.span });
  checkBase(base, statement);
  const layout = layOutView(statement, base, drafting);
  const where = checkWhere(statement, base, layout, drafting);
  const options = readTableOptions(properties, undefined, drafting);
  const view: Table = {
    ...newTable(tableId(properties, drafting), keyspace.name, name.name.text, layout, options),
    view: {
      baseTable: base.name,
      includesAllColumns: statement.selection.items.length === 0,
      where,
    },
  };
  checkTtl(view, properties);
  checkFileName('a view', name.name, MAX_TABLE_NAME_LENGTH, 'config');
  drafting.warnings.push(
    'Materialized views are experimental: a view can drift from its table, and repair does not compare the two.',
  );
  drafting.notices.push(switchedOffNotice('materialized views', 'materialized_views_enabled'));
  return tablesChanged(drafting, keyspace, 'CREATED', view);
}

export function alterView(statement: AlterView, drafting: Drafting): Draft {
  const found = ownView(statement, drafting);
  if (!found) return undefined;
  const { properties } = statement;
  const view = withOptions(found.table, properties, drafting);
  if (view.options.gc_grace_seconds === 0) {
    const { span } = propertyNamed(properties, 'gc_grace_seconds') ?? statement.name;
    throw invalid('A view needs a gc_grace_seconds above 0.', { span, why: GRACE_WHY });
  }
  checkTtl(view, properties);
  return tablesChanged(drafting, found.keyspace, 'UPDATED', view);
}

export function dropView(statement: Drop, drafting: Drafting): Draft {
  const found = ownView(statement, drafting);
  return found && tableDropped(found.keyspace, found.table, drafting);
}

function ownView(statement: AlterView | Drop, drafting: Drafting): { keyspace: Keyspace; table: Table } | undefined {
  const found = ownTable(statement, drafting);
  if (!found || found.table.view) return found;
  if (statement.ifExists) return undefined;
  throw invalid(`${quoteName(found.table.name)} is a table, not a materialized view.`, { span: statement.name.span });
}

function checkTtl(view: Table, properties: readonly Property[]): void {
  if (view.options.default_time_to_live === 0) return;
  throw invalid('A view cannot have its own default_time_to_live.', {
    span: propertyNamed(properties, 'default_time_to_live')?.span,
    why: 'Its cells expire with the cells of the base table that they copy.',
  });
}

function checkBase(base: Table, { table: { span } }: CreateView): void {
  if (base.view) throw invalid('A view is built on a table, not on another view.', { span });
  if (isCounterTable(base)) throw invalid('A table of counters cannot have a view.', { span });
  if (base.compactStorage && base.clustering.length === 0) {
    throw invalid('A table WITH COMPACT STORAGE and no clustering columns cannot have a view.', { span });
  }
  if (base.options.gc_grace_seconds === 0) {
    throw invalid('A table needs a gc_grace_seconds above 0 to have a view.', { span, why: GRACE_WHY });
  }
}

function selectedColumns({ selection }: CreateView, base: Table, drafting: Drafting): readonly Column[] {
  const names = selection.items.map(({ selector, alias, span }) => {
    if (selector.kind === 'column' && !alias) return selector.name;
    throw invalid('A view copies columns as they are: no aliases, functions or arithmetic.', { span });
  });
  const columns =
    names.length === 0 ? base.columns : [...new Set(names.map((name) => resolveColumn(base, name, drafting)))];
  const shared = columns.find(({ kind }) => kind === 'static');
  if (shared) {
    throw invalid(`A view cannot include the static column ${quoteName(shared.name)}.`, {
      span: selection.span,
      why: "It belongs to a partition of the base table, whose rows are scattered over the view's partitions.",
    });
  }
  return columns;
}

function layOutView(statement: CreateView, base: Table, drafting: Drafting): TableColumns {
  const { partitionKey, clustering, span } = statement.primaryKey;
  const selected = selectedColumns(statement, base, drafting);
  const names = [...partitionKey, ...clustering];
  refuseRepeated(names, 'is in the primary key twice');
  const key = names.map((name) => resolveColumn(base, name, drafting));
  for (const [i, column] of key.entries()) checkKeyType(names[i], column.type, undefined, drafting);
  const unselected = key.filter((column) => !selected.includes(column));
  if (unselected.length > 0) {
    const list = commaList(unselected);
    throw invalid(`The view must select every column of its key, and leaves out ${list}.`, {
      span: statement.selection.span,
      fixes: [
        { title: `Select ${list}`, statement: insertAt(drafting.text, statement.selection.span.end, `, ${list}`) },
      ],
    });
  }
  const missing = base.columns.filter((column) => isKeyColumn(column) && !key.includes(column));
  if (missing.length > 0) {
    const list = commaList(missing);
    throw invalid(`The view's key must include all of the base table's key, and leaves out ${list}.`, {
      span,
      why: 'Each base row needs a row of its own in the view. With a shorter key, several would overwrite one.',
      fixes: [{ title: `Add ${list} to the key`, statement: insertAt(drafting.text, span.end - 1, `, ${list}`) }],
    });
  }
  const promoted = key.filter((column) => !isKeyColumn(column));
  if (promoted.length > 1) {
    throw invalid(`The view's key can add only one column to the base table's key, not ${commaList(promoted)}.`, {
      span,
      why: "A view's row lives as long as that one cell does. Two cells could expire or change at different times.",
    });
  }
  const order = statement.clusteringOrder;
  checkClusteringOrder(order, clustering, clustering.length, drafting);
  const drafts = selected.map((column) => {
    const at = clustering.findIndex(({ text }) => text === column.name);
    return { ...column, descending: at !== -1 && (order[at] ?? column).descending };
  });
  return layOut(
    drafts,
    partitionKey.map(({ text }) => text),
    clustering.map(({ text }) => text),
  );
}

/** Gives the condition as it is stored. */
function checkWhere(
  { where, table, primaryKey }: CreateView,
  base: Table,
  layout: TableColumns,
  drafting: Drafting,
): string {
  const relations = where?.relations ?? [];
  const variables: Variable[] = [];
  const { restricted, filtered } = planViewWhere(relations, base, { ...drafting, variables });
  const span = where?.span ?? primaryKey.span;
  if (variables.length > 0) throw invalid("A view's condition cannot hold bind markers.", { span });
  const restrictedNames = new Set([...restricted].map(({ name }) => name));
  const open = layout.columns.filter((column) => isKeyColumn(column) && !restrictedNames.has(column.name));
  if (open.length > 0) {
    const conditions = open.map(({ name }) => `${quoteName(name)} IS NOT NULL`).join(' AND ');
    const statement = insertAt(drafting.text, (where ?? table).span.end, ` ${where ? 'AND' : 'WHERE'} ${conditions}`);
    throw invalid(`The WHERE clause must restrict every column of the view's key, and leaves out ${commaList(open)}.`, {
      span,
      why: 'A key cannot be null, so the view has to say that it skips rows where one of these is.',
      fixes: [{ title: `Add ${conditions}`, statement }],
    });
  }
  const changing = [...filtered].filter((column) => !isKeyColumn(column));
  if (changing.length > 0) {
    throw invalid(
      `Outside the base table's key a view can ask only IS NOT NULL, so it cannot filter on ${commaList(changing)}.`,
      { span },
    );
  }
  return printRelations(relations);
}
