import { HBaseRefusal } from '../../../hbase/refusal.ts';

/** Turns of all the loops of one statement together. It also bounds the length of an array. */
const MAX_LOOP_TURNS = 2_000_000;
/** A turn can be as heavy as a scan of a large table, so their number alone bounds nothing. */
export const MAX_LOOP_SECONDS = 60;
/** Brackets, blocks, operators and method calls inside one another. */
export const MAX_NESTING = 100;
export const MAX_FILTERS = 1000;
const MAX_STRING_BYTES = 16 * 2 ** 20;
/** All the strings and arrays that one statement makes, kept or not. */
export const MAX_MADE_BYTES = 2 ** 30;
export const MAX_INTEGER_BITS = 4096;

export function checkLimit(amount: number, limit: number, what: string): void {
  if (amount <= limit) return;
  throw new HBaseRefusal('RangeError', `Ringside’s Ruby stops at ${limit.toLocaleString('en')} ${what}.`);
}

export function checkTurns(turns: number): void {
  checkLimit(turns, MAX_LOOP_TURNS, 'turns of a loop, or items, in one statement');
}

export function checkBytes(bytes: number): void {
  checkLimit(bytes, MAX_STRING_BYTES, 'bytes in a string');
}
