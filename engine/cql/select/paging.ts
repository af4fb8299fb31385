/**
 * A server keeps nothing between pages. The client holds the key of the last row it got and sends it back, and the next
 * page is a new read that starts after that key. So a later page sees later writes.
 */
import { Refusal } from '../../errors.ts';
import { murmur3 } from '../../ring/murmur3.ts';
import type { Table } from '../../schema/model.ts';
import { joinBytes } from '../../values/bytes.ts';
import { type CqlType, compareBytes, NATIVE, tupleOf, type Value } from '../../values/index.ts';

export interface Position {
  readonly key: readonly Value[];
  /** The last row, or the prefix of the last group. Absent if the partition is finished. */
  readonly clustering?: readonly Value[];
  /** How many rows the pages so far have held, in all and from this partition. The limits count on from there. */
  readonly returned: number;
  readonly returnedInPartition: number;
}

const SEAL_BYTES = 4;

function stateType({ partitionKey, clustering }: Table): CqlType {
  return tupleOf([NATIVE.int, NATIVE.int, ...[...partitionKey, ...clustering].map(({ type }) => type)]);
}

/** A checksum that ties a state to its table and shows damage. It is not a secret. */
function seal(table: Table, body: Uint8Array): Uint8Array {
  const hash = murmur3(joinBytes([NATIVE.text.encode(table.id), body]));
  return NATIVE.int.encode(Number(BigInt.asIntN(SEAL_BYTES * 8, hash)));
}

export function encodePosition(table: Table, position: Position): Uint8Array {
  const { returned, returnedInPartition, key, clustering = [] } = position;
  const body = stateType(table).encode([returned, returnedInPartition, ...key, ...clustering]);
  return joinBytes([seal(table, body), body]);
}

export function decodePosition(table: Table, state: Uint8Array): Position {
  const [returned, returnedInPartition, ...values] = fieldsOf(table, state);
  const keyLength = table.partitionKey.length;
  // Only in a compact table can a clustering key end in nulls.
  const required = table.compactStorage ? values.slice(0, keyLength + 1) : values;
  if (!isCount(returned) || !isCount(returnedInPartition) || values.length < keyLength || required.includes(null)) {
    throw new Refusal('protocol', 'The paging state is damaged, or came from another table. Send it back unchanged.');
  }
  const clustering = values.length > keyLength ? values.slice(keyLength) : undefined;
  return { key: values.slice(0, keyLength), clustering, returned, returnedInPartition };
}

/** None, if the bytes are no state of this table. */
function fieldsOf(table: Table, state: Uint8Array): readonly Value[] {
  const body = state.subarray(SEAL_BYTES);
  if (compareBytes(state.subarray(0, SEAL_BYTES), seal(table, body)) !== 0) return [];
  try {
    const fields = stateType(table).decode(body);
    return Array.isArray(fields) ? fields : [];
  } catch (error) {
    if (error instanceof Refusal) return [];
    throw error;
  }
}

function isCount(value: Value): value is number {
  return typeof value === 'number' && value >= 0;
}
