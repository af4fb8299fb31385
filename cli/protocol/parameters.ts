/** What comes with a statement in QUERY, EXECUTE and BATCH. */
import {
  type BoundValue,
  type ColumnSpec,
  type Consistency,
  type ExecuteOptions,
  type Integer,
  integer,
  Refusal,
  type SerialConsistency,
  type Trace,
  UNSET,
} from '../../engine/index.ts';
import { violation } from './frames.ts';
import type { RawValue, Reader } from './reader.ts';

const FLAG = {
  values: 0x01,
  skipMetadata: 0x02,
  pageSize: 0x04,
  pagingState: 0x08,
  serialConsistency: 0x10,
  timestamp: 0x20,
  names: 0x40,
} as const;

export interface Parameters {
  readonly consistency: Consistency;
  readonly serialConsistency: SerialConsistency;
  readonly raw: readonly RawValue[];
  /** The markers that the values are for, if they do not go by position. */
  readonly names: readonly string[] | undefined;
  readonly skipMetadata: boolean;
  readonly pageSize: number;
  readonly pagingState: Uint8Array | undefined;
  readonly timestampMicros: Integer | undefined;
}

export function readParameters(input: Reader): Parameters {
  const consistency = input.consistency();
  const flags = input.byte();
  const names: string[] | undefined = flags & FLAG.names ? [] : undefined;
  const readValue = (): RawValue => {
    names?.push(input.string());
    return input.value();
  };
  const raw = flags & FLAG.values ? input.list(readValue) : [];
  const pageSize = flags & FLAG.pageSize ? Math.max(input.int(), 0) : 0;
  const state = flags & FLAG.pagingState ? input.value() : null;
  const serialConsistency = flags & FLAG.serialConsistency ? input.consistency() : 'SERIAL';
  if (serialConsistency !== 'SERIAL' && serialConsistency !== 'LOCAL_SERIAL') {
    throw new Refusal('invalid', `The serial consistency must be SERIAL or LOCAL_SERIAL, not ${serialConsistency}.`);
  }
  const timestamp = flags & FLAG.timestamp ? input.long() : undefined;
  if (timestamp === -(2n ** 63n)) throw violation('The lowest 64-bit number is not a timestamp.');
  return {
    consistency,
    serialConsistency,
    raw,
    names,
    skipMetadata: (flags & FLAG.skipMetadata) !== 0,
    pageSize,
    pagingState: state instanceof Uint8Array ? state : undefined,
    timestampMicros: timestamp === undefined ? undefined : integer(timestamp),
  };
}

/** Gives each marker its value, read as the marker's type. */
export function bind(
  variables: readonly ColumnSpec[],
  raw: readonly RawValue[],
  names?: readonly string[],
): BoundValue[] {
  if (!names && raw.length !== variables.length) {
    throw new Refusal('invalid', `The statement has ${variables.length} markers, but ${raw.length} values came.`);
  }
  return variables.map(({ name, type }, position) => {
    const bytes = raw[names ? names.indexOf(name) : position] as RawValue | undefined;
    if (bytes === undefined) throw new Refusal('invalid', `No value came for the marker ${name}.`);
    return bytes === null || bytes === UNSET ? bytes : type.decode(bytes);
  });
}

export function optionsOf(parameters: Parameters, trace: Trace | undefined, values?: BoundValue[]): ExecuteOptions {
  const { consistency, serialConsistency, pageSize, pagingState, timestampMicros } = parameters;
  return { values, pageSize, pagingState, consistency, serialConsistency, timestampMicros, trace };
}
