/**
 * An unfrozen list is a map from timeuuids to values. Adding at either end needs no read, because the clock gives a path
 * beyond all the others. Whatever goes by position or by value has to read the list to learn the paths.
 */
import { invalid, type Span } from '../../errors.ts';
import type { Column } from '../../schema/model.ts';
import type { ElementCell } from '../../storage/rows/row.ts';
import { quoteName, timeUuid } from '../../values/index.ts';
import type { Value } from '../../values/type.ts';
import type { Execution } from '../statement.ts';

/** The last four bytes of a path count the elements of one request. */
const COUNT_DIGITS = 8;
/** A timeuuid compares its last bytes as signed, so the top bit of each is flipped to keep the count in order. */
const SIGN_BITS = 0x80808080;

/** Gives the paths of the list elements that one request writes, so that they keep its order. */
export class ListPaths {
  private appended = 0;
  private prepended = 0;
  private end: string | undefined = undefined;
  private front: string | undefined = undefined;

  /** Rising paths for `count` elements, after all earlier ones. */
  append({ nowMicros, cluster }: Execution, count: number): (index: number) => Value {
    this.end ??= timeUuid(nowMicros, cluster.random);
    this.appended += count;
    return numbered(this.end, this.appended - count);
  }

  /** Rising paths before all earlier ones. They come from a clock that runs backwards. */
  prepend({ nowMicros, cluster }: Execution, count: number): (index: number) => Value {
    this.front ??= timeUuid(-nowMicros, cluster.random);
    this.prepended += count;
    return numbered(this.front, 2 ** 32 - this.prepended);
  }
}

function numbered(uuid: string, first: number): (index: number) => Value {
  const stem = uuid.slice(0, -COUNT_DIGITS);
  return (index) => stem + (((first + index) ^ SIGN_BITS) >>> 0).toString(16).padStart(COUNT_DIGITS, '0');
}

export function pathAt(list: readonly ElementCell[], position: Value, column: Column, span: Span): Value {
  const element = typeof position === 'number' ? list[position] : undefined;
  if (element) return element.path;
  const name = quoteName(column.name);
  const has = list.length === 0 ? 'no elements' : `positions 0 to ${list.length - 1}`;
  throw invalid(`List ${name} has ${has} in this row, so nothing is at position ${String(position)}.`, {
    span,
    why: `A list's cells store no positions. The list is read to find the cell, which must be there already. ${name} = ${name} + […] adds one without a read.`,
  });
}
