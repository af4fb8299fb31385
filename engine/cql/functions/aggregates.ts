import {
  type CqlType,
  type Decimal,
  EMPTY,
  type Integer,
  NATIVE,
  NUMBER_KINDS,
  type NumberKind,
  type Value,
} from '../../values/index.ts';
import { exactSum, negate, quotient, whole } from './decimals.ts';
import { type IntegerKind, isFloating, wrap } from './numbers.ts';
import { type Accumulator, type Definition, fixed, generic, type Library } from './overload.ts';

class Count implements Accumulator {
  private count = 0;

  add(value: Value): void {
    if (value !== null) this.count++;
  }

  result(): Value {
    return this.count;
  }
}

/** The least value if `sign` is -1, and the greatest if it is 1. */
export class Extreme implements Accumulator {
  private best: Value = null;

  constructor(
    private readonly compare: CqlType['compare'],
    private readonly sign: 1 | -1,
  ) {}

  add(value: Value): void {
    if (value !== null && (this.best === null || this.compare(value, this.best) * this.sign > 0)) this.best = value;
  }

  result(): Value {
    return this.best;
  }
}

/** Exact whatever the width. Only the result wraps, so a mean of large numbers is still right. */
class IntegerTotal implements Accumulator {
  private count = 0;
  private small = 0;
  /** Takes whatever would make `small` inexact. */
  private large = 0n;

  constructor(
    private readonly kind: IntegerKind,
    private readonly mean: boolean,
  ) {}

  add(value: Value): void {
    if (typeof value === 'number' && Math.abs(this.small + value) <= Number.MAX_SAFE_INTEGER) this.small += value;
    else if (value === null || value === EMPTY) return;
    else this.large += BigInt(value as Integer);
    this.count++;
  }

  result(): Value {
    const total = this.large + BigInt(this.small);
    return wrap(this.kind, this.mean && this.count > 0 ? total / BigInt(this.count) : total);
  }
}

const SHRINK = 2 ** -64;

/** Kahan's summation: it carries the rounding error along, so ten times 0.1 is 1. */
class FloatTotal implements Accumulator {
  private count = 0;
  private sum = 0;
  private error = 0;
  /** The plain sum, scaled down so that it stays finite where the real one overflows. */
  private shrunk = 0;

  constructor(
    private readonly kind: 'float' | 'double',
    private readonly mean: boolean,
  ) {}

  add(value: Value): void {
    if (typeof value !== 'number') return;
    const corrected = value - this.error;
    const sum = this.sum + corrected;
    this.error = sum - this.sum - corrected;
    this.sum = sum;
    this.shrunk += value * SHRINK;
    this.count++;
  }

  result(): Value {
    const divisor = this.mean ? Math.max(this.count, 1) : 1;
    const total = this.sum + this.error;
    const result = Number.isFinite(total) ? total / divisor : this.shrunk / divisor / SHRINK;
    return this.kind === 'float' ? Math.fround(result) : result;
  }
}

/** The mean is a running one, rounded at each step to the places that the values have. So it depends on their order. */
class DecimalTotal implements Accumulator {
  private count = 0n;
  private total = whole(0n);

  constructor(private readonly mean: boolean) {}

  add(value: Value): void {
    if (value === null || value === EMPTY) return;
    let step = value as Decimal;
    if (this.mean) {
      const gap = exactSum(step, negate(this.total));
      step = quotient(gap, whole(++this.count), gap.scale, 'half_even');
    }
    this.total = exactSum(this.total, step);
  }

  result(): Value {
    return this.total;
  }
}

/** Sums numbers, or takes their mean, in their own type. So the mean of ints is an int, and a sum can overflow. */
export function total(kind: NumberKind, mean: boolean): Accumulator {
  if (kind === 'decimal') return new DecimalTotal(mean);
  return isFloating(kind) ? new FloatTotal(kind, mean) : new IntegerTotal(kind, mean);
}

function totals(mean: boolean): Definition {
  return fixed(() =>
    NUMBER_KINDS.map((kind) => ({
      parameters: [NATIVE[kind]],
      returns: NATIVE[kind],
      accumulator: () => total(kind, mean),
    })),
  );
}

function extremes(sign: 1 | -1): Definition {
  return generic('any value', (type) => ({
    parameters: [type],
    returns: type,
    accumulator: () => new Extreme(type.compare, sign),
  }));
}

export const AGGREGATES: Library = {
  // Cassandra counts blobs, which every value can be read as. Taking the argument as it is saves encoding it.
  count: ({ arguments: [first] }) => [
    { parameters: [first?.naturalType ?? NATIVE.blob], returns: NATIVE.bigint, accumulator: () => new Count() },
  ],
  count_rows: fixed(() => [{ parameters: [], returns: NATIVE.bigint, accumulator: () => new Count() }]),
  min: extremes(-1),
  max: extremes(1),
  sum: totals(false),
  avg: totals(true),
};
