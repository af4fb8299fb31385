/** A table for each query means several copies of each row, and Cassandra leaves it to the application to keep them alike. */
import { qualifiedName } from '../cql/names.ts';
import { entityOf } from '../cql/select/derive.ts';
import { inWords } from '../cql/where/wording.ts';
import { columnNamed, isCounterTable, isKeyColumn } from '../schema/lookup.ts';
import type { Column, Keyspace, Table } from '../schema/model.ts';
import { keyRelations, writeText } from '../shells/row-writer.ts';
import { quoteName } from '../values/index.ts';

export interface CopyWrite {
  readonly when: string;
  /** With a named bind marker for each value. */
  readonly cql: string;
  readonly note: string;
}

function marker({ name }: Column): string {
  return `:${quoteName(name)}`;
}

function oldMarker({ name }: Column): string {
  return `:${quoteName(`old_${name}`)}`;
}

function deletion(table: Table, valueFor: (column: Column) => string): string {
  return `DELETE FROM ${qualifiedName(table.keyspace, table.name)} WHERE ${keyRelations(table, valueFor)}`;
}

function together(statements: readonly string[], kind = ''): string {
  if (statements.length === 1) return `${statements[0]};`;
  return [`BEGIN ${kind}BATCH`, ...statements.map((statement) => `  ${statement};`), 'APPLY BATCH;'].join('\n');
}

/** The tables that hold the rows of `source` already: those named after the same entity, with no column that it lacks. */
export function copiesOf(keyspace: Keyspace, source: Table): Table[] {
  const fits = ({ name, type }: Column): boolean => columnNamed(source, name)?.type.name === type.name;
  const base = source.view?.baseTable;
  return [...keyspace.tables.values()].filter(
    (table) =>
      table.name === base || (!table.view && entityOf(table) === entityOf(source) && table.columns.every(fits)),
  );
}

/** `nested` is the collection of `source` for whose every element `added` has a row. */
export function writesFor(keyspace: Keyspace, source: Table, added: Table, nested: Column | undefined): CopyWrite[] {
  const tables = [...copiesOf(keyspace, source), added];
  const write = (table: Table): string => writeText(table, table.columns, marker);
  const each = nested
    ? ` Repeat the statement on ${quoteName(added.name)} for each element of ${quoteName(nested.name)}.`
    : '';
  if (isCounterTable(added)) {
    const note = 'A batch of counters has no log, and a retry counts twice, so the copies can drift apart.';
    return [{ when: 'To count', cql: together(tables.map(write), 'COUNTER '), note }];
  }
  const logged =
    tables.length > 1
      ? 'A logged batch makes sure that every copy gets the write in the end. A reader may see one before the other.'
      : 'Writing the same key again overwrites the row.';
  const identity = [...source.partitionKey, ...source.clustering].map(({ name }) => name);
  const moving = added.columns.filter((column) => isKeyColumn(column) && !identity.includes(column.name));
  const changes = (column: Column): boolean => isKeyColumn(column) && moving.some(({ name }) => name === column.name);
  const moves = (table: Table): boolean => table.columns.some(changes);
  const old = (column: Column): string => (changes(column) ? oldMarker(column) : marker(column));
  const move: CopyWrite = {
    when: `When ${inWords(moving).replace(/ and (?=\S+$)/, ' or ')} changes`,
    cql: together([...tables.filter(moves).map((table) => deletion(table, old)), ...tables.map(write)]),
    note: 'A key cannot be updated, so the old row is deleted and a new one written. Read the old values first, and leave out a DELETE whose key is unchanged: in one batch it would beat the INSERT.',
  };
  return [
    { when: 'To add a row, or change its other columns', cql: together(tables.map(write)), note: logged + each },
    ...(moving.length > 0 ? [move] : []),
    {
      when: 'To delete a row',
      cql: together(tables.map((table) => deletion(table, marker))),
      note: `Each copy is found by its own primary key, so the application needs all of these values.${each}`,
    },
  ];
}
