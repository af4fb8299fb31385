/** Which partitions a WHERE clause asks for: some by name, or a stretch of the ring. */

import { invalid, type Span } from '../../errors.ts';
import type { Token } from '../../ring/model.ts';
import { partitionKeyBytes } from '../../ring/partitioner.ts';
import type { Table } from '../../schema/model.ts';
import type { TokenSpan } from '../../storage/read/scan.ts';
import type { Value } from '../../values/type.ts';
import type { Execution } from '../statement.ts';
import { combinations } from './combinations.ts';
import { hasIn, type WhereLayout } from './layout.ts';
import { isInclusive, isLowerBound, type Restriction } from './restriction.ts';
import { inWords } from './wording.ts';

/** An SSTable gives the length of a key in two bytes. */
export const MAX_KEY_BYTES = 65_535;
/** Each column of a composite key is stored between its length and an end mark. */
export const COMPONENT_OVERHEAD_BYTES = 3;
/** No UTF-16 unit takes more in UTF-8. */
const MAX_BYTES_PER_UNIT = 3;

export function checkPartitionKey({ partitionKey }: Table, key: readonly Value[], span?: Span): void {
  if (key.length === 1 && isSurelyInBounds(key[0])) return;
  let bytes = key.length > 1 ? key.length * COMPONENT_OVERHEAD_BYTES : 0;
  for (let i = 0; i < key.length; i++) bytes += partitionKey[i].type.size(key[i]);
  if (bytes === 0) {
    throw invalid(`The partition key, ${inWords(partitionKey)}, cannot be empty.`, {
      span,
      why: 'Cassandra keeps the key of no bytes to mean the very start of the ring, so no partition can have it.',
    });
  }
  if (bytes > MAX_KEY_BYTES) {
    throw invalid(`This partition key takes ${bytes} bytes, and the most that one can take is ${MAX_KEY_BYTES}.`, {
      span,
    });
  }
}

/** Spares the commonest keys from being measured. */
function isSurelyInBounds(value: Value): boolean {
  if (typeof value !== 'string') return typeof value === 'number';
  return value.length > 0 && value.length * MAX_BYTES_PER_UNIT <= MAX_KEY_BYTES;
}

/** The keys that a layout names, sorted by value rather than by token. */
export function planKeys({ table, key, tokens }: WhereLayout): (execution: Execution) => Value[][] {
  const values = planValues(key.map(({ operand }) => operand));
  const several = hasIn(key);
  const named = (execution: Execution): Value[][] => {
    const keys = several ? combinations(key, execution) : [values(execution)];
    for (let i = 0; i < keys.length; i++) checkPartitionKey(table, keys[i], key[0].span);
    return keys;
  };
  if (tokens.length === 0) return named;
  return (execution) => {
    const { partitioner } = execution.cluster.ring;
    const { start, end } = boundsOf(tokens, execution);
    // Only as a test of named keys does a range whose ends cross wrap round the ring.
    const spans = start && end && start.token > end.token ? [{ start }, { end }] : [{ start, end }];
    return named(execution).filter((each) => {
      const token = partitioner.token(partitionKeyBytes(table, each));
      return spans.some((span) => isWithin(span, token));
    });
  };
}

/** The values of a key's columns. Most keys have one or two, and an array literal is much the quickest to make. */
export function planValues(operands: readonly Restriction['operand'][]): (execution: Execution) => Value[] {
  const [first, second] = operands;
  if (operands.length === 1) return (execution) => [first(execution)];
  if (operands.length === 2) return (execution) => [first(execution), second(execution)];
  return (execution) => operands.map((operand) => operand(execution));
}

export function partitionKeyMarkers({ key, namesPartitions }: WhereLayout): number[] | undefined {
  const markers = key.map(({ marker }) => marker);
  return namesPartitions && markers.every((marker) => marker !== undefined) ? markers : undefined;
}

/** Undefined if no token can lie there: a range never wraps. The least token, at either end, leaves that end open. */
export function tokenSpan(tokens: readonly Restriction[], execution: Execution): TokenSpan | undefined {
  const { minimum } = execution.cluster.ring.partitioner;
  const bounds = boundsOf(tokens, execution);
  const [start, end] = [bounds.start, bounds.end].map((bound) => (bound?.token === minimum ? undefined : bound));
  if (start && end && !(isWithin({ start }, end.token) && isWithin({ end }, start.token))) return undefined;
  return { start, end };
}

function boundsOf(tokens: readonly Restriction[], execution: Execution): TokenSpan {
  const { partitioner } = execution.cluster.ring;
  const bound = (restriction: Restriction | undefined): TokenSpan['start'] =>
    restriction && {
      token: partitioner.fromValue(restriction.operand(execution)),
      inclusive: isInclusive(restriction),
    };
  return {
    start: bound(tokens.find((token) => token.operator === '=' || isLowerBound(token))),
    end: bound(tokens.find((token) => !isLowerBound(token))),
  };
}

function isWithin({ start, end }: TokenSpan, token: Token): boolean {
  if (start && (start.inclusive ? token < start.token : token <= start.token)) return false;
  return !end || (end.inclusive ? token <= end.token : token < end.token);
}
