import { invalid, Refusal } from '../../errors.ts';
import { columnNamed } from '../../schema/lookup.ts';
import type { Column, Table } from '../../schema/model.ts';
import { fromJson, membersByName, NATIVE, parseJson, quoteName, type Value } from '../../values/index.ts';
import { excerpt } from '../../values/quoting.ts';
import { closest } from '../names.ts';
import type { Execution, Planning } from '../statement.ts';
import type { Constant, Marker } from '../syntax/ast.ts';
import { locate } from './expression.ts';
import { compileMarker } from './literals.ts';

function columnOfMember(table: Table, name: string): Column {
  const column = columnNamed(table, name);
  if (column) return column;
  const meant = closest(
    name,
    table.columns.map((each) => each.name),
  );
  const guess = meant === undefined ? '' : ` Did you mean ${quoteName(meant)}?`;
  throw invalid(
    `The JSON names ${quoteName(excerpt(name))}, and table ${quoteName(table.name)} has no such column.${guess}`,
    {
      why:
        meant?.toLowerCase() === name
          ? `A key is read in lower case unless it has quotes of its own: "\\"${meant}\\"".`
          : undefined,
    },
  );
}

function readRow(table: Table, text: unknown): Map<Column, Value> {
  const members = typeof text === 'string' ? parseJson(text) : null;
  if (!(members instanceof Map)) throw invalid('INSERT JSON takes one object, with a member for each column.');
  const row = new Map<Column, Value>();
  for (const [name, member] of membersByName(members)) {
    const column = columnOfMember(table, name);
    try {
      row.set(column, fromJson(column.type, member));
    } catch (error) {
      throw error instanceof Refusal
        ? invalid(`Column ${quoteName(column.name)}: ${error.message}`, error.lesson)
        : error;
    }
  }
  return row;
}

/** The values of the columns that the document of an INSERT JSON names. */
export function planJsonRow(
  node: Constant | Marker,
  table: Table,
  planning: Planning,
): (execution: Execution) => ReadonlyMap<Column, Value> {
  const read = (text: unknown): Map<Column, Value> => {
    try {
      return readRow(table, text);
    } catch (error) {
      throw locate(error, node.span);
    }
  };
  if (node.kind === 'constant') {
    const row = read(node.text);
    return () => row;
  }
  const bound = compileMarker(
    node,
    { keyspace: table.keyspace, table: table.name, name: '[json]', type: NATIVE.text },
    planning,
  );
  return (execution) => read(bound(execution));
}
