/** The bodies of RESULT, ERROR and EVENT frames. */
import {
  CONSISTENCY_LEVELS,
  type ColumnSpec,
  type Consistency,
  type ErrorCode,
  type Prepared,
  type Refusal,
  type Result,
  type RowsResult,
  type SchemaChange,
} from '../../engine/index.ts';
import { writeType } from './types.ts';
import type { Writer } from './writer.ts';

const RESULT_KIND = { void: 1, rows: 2, keyspace: 3, prepared: 4, schema: 5 } as const;
const METADATA_FLAG = { oneTable: 0x01, morePages: 0x02, omitted: 0x04 } as const;
const UNPREPARED = 0x2500;
const ERROR_NUMBERS: Readonly<Record<ErrorCode, number>> = {
  server: 0x0000,
  protocol: 0x000a,
  unavailable: 0x1000,
  truncate: 0x1003,
  write_timeout: 0x1100,
  read_timeout: 0x1200,
  read_failure: 0x1300,
  function_failure: 0x1400,
  write_failure: 0x1500,
  syntax: 0x2000,
  unauthorized: 0x2100,
  invalid: 0x2200,
  config: 0x2300,
  already_exists: 0x2400,
};

export function writeResult(out: Writer, result: Result, omitColumns: boolean): void {
  out.int(RESULT_KIND[result.kind]);
  if (result.kind === 'rows') writeRows(out, result, omitColumns);
  else if (result.kind === 'keyspace') out.string(result.keyspace);
  else if (result.kind === 'schema') writeSchemaChange(out, result);
}

function writeRows(out: Writer, { columns, rows, pagingState }: RowsResult, omitColumns: boolean): void {
  writeMetadata(out, columns, omitColumns, pagingState);
  out.int(rows.length);
  for (const row of rows) {
    for (let i = 0; i < columns.length; i++) {
      const value = row[i];
      const { type } = columns[i];
      if (value === null) out.int(-1);
      // The two commonest types go straight into the frame, without an array of their own.
      else if (type.kind === 'text' && typeof value === 'string') out.longString(value);
      else if (type.kind === 'int' && typeof value === 'number') {
        out.int(4);
        out.int(value);
      } else out.value(type.encode(value));
    }
  }
}

function writeMetadata(out: Writer, columns: readonly ColumnSpec[], omit: boolean, pagingState?: Uint8Array): void {
  out.int((omit ? METADATA_FLAG.omitted : tableFlag(columns)) | (pagingState ? METADATA_FLAG.morePages : 0));
  out.int(columns.length);
  if (pagingState) out.value(pagingState);
  if (!omit) writeColumns(out, columns);
}

function tableFlag(columns: readonly ColumnSpec[]): number {
  const [first] = columns;
  const same = first && columns.every(({ keyspace, table }) => keyspace === first.keyspace && table === first.table);
  return same ? METADATA_FLAG.oneTable : 0;
}

function writeColumns(out: Writer, columns: readonly ColumnSpec[]): void {
  const oneTable = tableFlag(columns) !== 0;
  for (const [i, { keyspace, table, name, type }] of columns.entries()) {
    if (i === 0 || !oneTable) {
      out.string(keyspace);
      out.string(table);
    }
    out.string(name);
    writeType(out, type);
  }
}

export function writePrepared(out: Writer, id: string, prepared: Prepared): void {
  const { variables, columns = [], partitionKeyMarkers = [] } = prepared;
  out.int(RESULT_KIND.prepared);
  writeId(out, id);
  out.int(tableFlag(variables));
  out.int(variables.length);
  out.int(partitionKeyMarkers.length);
  for (const marker of partitionKeyMarkers) out.short(marker);
  writeColumns(out, variables);
  writeMetadata(out, columns, columns.length === 0);
}

export function writeSchemaChange(out: Writer, { change, target, keyspace, name }: SchemaChange): void {
  out.string(change);
  out.string(target);
  out.string(keyspace);
  if (target !== 'KEYSPACE') out.string(name ?? '');
}

/** Tells the driver to prepare a statement again, which it does by itself. */
export function writeUnprepared(out: Writer, id: string): void {
  out.int(UNPREPARED);
  out.string(`No prepared statement has the id ${id}.`);
  writeId(out, id);
}

function writeId(out: Writer, id: string): void {
  out.short(id.length / 2);
  out.raw(Buffer.from(id, 'hex'));
}

export function writeError(out: Writer, { code, lesson: { fields = {} } }: Refusal, message: string): void {
  out.int(ERROR_NUMBERS[code]);
  out.string(message);
  const level = CONSISTENCY_LEVELS.indexOf((fields.consistency ?? 'ONE') as Consistency);
  switch (code) {
    case 'unavailable':
      out.short(level);
      out.int(fields.required ?? 0);
      out.int(fields.alive ?? 0);
      break;
    case 'read_timeout':
    case 'read_failure':
    case 'write_timeout':
    case 'write_failure':
      out.short(level);
      out.int(fields.received ?? 0);
      out.int(fields.required ?? 0);
      if (code.endsWith('failure')) out.int(fields.failures ?? 1);
      if (code.startsWith('read')) out.byte(fields.dataPresent ? 1 : 0);
      else out.string(fields.writeType ?? 'SIMPLE');
      break;
    case 'function_failure':
      out.string(fields.keyspace ?? 'system');
      out.string(fields.function ?? '');
      out.strings(fields.argumentTypes ?? []);
      break;
    case 'already_exists':
      out.string(fields.keyspace ?? '');
      out.string(fields.table ?? '');
  }
}
