/** USING TIMESTAMP and USING TTL, which make the stamp that all of a statement's cells share. */
import { invalid, type Span } from '../../errors.ts';
import type { Table } from '../../schema/model.ts';
import type { Stamp } from '../../storage/rows/row.ts';
import { integer, NATIVE } from '../../values/index.ts';
import { EMPTY, type Integer } from '../../values/type.ts';
import { type Execution, type Planning, UNSET } from '../statement.ts';
import type { Modification, Using } from '../syntax/ast.ts';
import { planTerm } from '../terms/index.ts';
import { specOf } from './plan.ts';

const MAX_TTL_SECONDS = 20 * 365 * 86_400;
/** By default Cassandra 5.0 stores an expiry in 32 signed bits, whose greatest value means "never". */
const LAST_EXPIRY_SECONDS = 2 ** 31 - 2;
/** The least bigint stands for "no timestamp". */
const NO_TIMESTAMP = -(2n ** 63n);

export function planStamp(ast: Modification, table: Table, planning: Planning): (execution: Execution) => Stamp {
  const timestamp = planTimestamp(ast.using, table, planning);
  const ttl = planTtl(ast.using, table, planning);
  const expires = ast.kind !== 'delete';
  const { span } = ast.using?.ttl ?? ast.table;
  return (execution) => {
    const ttlSeconds = ttl(execution);
    const writtenAtSeconds = execution.nowSeconds;
    if (ttlSeconds > 0 && writtenAtSeconds + ttlSeconds > LAST_EXPIRY_SECONDS)
      throw tooLate(ttlSeconds, execution, span);
    return { timestampMicros: timestamp(execution), writtenAtSeconds, ttlSeconds: expires ? ttlSeconds : 0 };
  };
}

function defaultTimestamp({ timestampMicros }: Execution): Integer {
  return timestampMicros;
}

export function planTimestamp(
  using: Using | undefined,
  table: Table | undefined,
  planning: Planning,
): (execution: Execution) => Integer {
  if (!using?.timestamp) return defaultTimestamp;
  const { span } = using.timestamp;
  const receiver = {
    keyspace: table?.keyspace ?? '',
    table: table?.name ?? '',
    name: '[timestamp]',
    type: NATIVE.bigint,
  };
  const term = planTerm(using.timestamp, receiver, planning);
  return (execution) => {
    const value = term(execution);
    if (value === UNSET) return execution.timestampMicros;
    if (value === null || value === EMPTY) throw invalid('USING TIMESTAMP needs a number of microseconds.', { span });
    if (value === NO_TIMESTAMP)
      throw invalid(`The earliest timestamp that a write can have is ${NO_TIMESTAMP + 1n}.`, { span });
    return value as Integer;
  };
}

function planTtl(using: Using | undefined, table: Table, planning: Planning): (execution: Execution) => number {
  const tableTtl = table.options.default_time_to_live;
  if (!using?.ttl) return () => tableTtl;
  const { span } = using.ttl;
  const term = planTerm(using.ttl, specOf(table, '[ttl]', NATIVE.int), planning);
  return (execution) => {
    const value = term(execution);
    if (value === UNSET) return tableTtl;
    const seconds = typeof value === 'number' ? value : 0;
    if (seconds >= 0 && seconds <= MAX_TTL_SECONDS) return seconds;
    throw invalid(
      `A TTL runs from 0, which means for ever, to ${MAX_TTL_SECONDS} seconds (20 years). This one is ${seconds}.`,
      { span },
    );
  };
}

function tooLate(ttlSeconds: number, { nowSeconds }: Execution, span: Span): Error {
  const longest = Math.max(0, LAST_EXPIRY_SECONDS - nowSeconds);
  return invalid(
    `A TTL of ${ttlSeconds} seconds would end after 19 January 2038. The longest that fits now is ${longest}.`,
    {
      span,
      why: "By default Cassandra 5.0 stores the moment of expiry as a 32-bit count of seconds. A table's default TTL is held to this too, on every write that gives no TTL of its own.",
    },
  );
}

/** The stamp of the tombstones that a statement writes beside its cells. A tombstone does not expire. */
export function forTombstone(stamp: Stamp): Stamp {
  return stamp.ttlSeconds === 0 ? stamp : { ...stamp, ttlSeconds: 0 };
}

/** The stamp of a tombstone that hides everything older than `stamp`, and nothing written with it. */
export function justBefore({ timestampMicros, writtenAtSeconds }: Stamp): Stamp {
  const exact = typeof timestampMicros === 'number' && timestampMicros > Number.MIN_SAFE_INTEGER;
  return {
    timestampMicros: exact ? timestampMicros - 1 : integer(BigInt(timestampMicros) - 1n),
    writtenAtSeconds,
    ttlSeconds: 0,
  };
}
