import { AGGREGATES } from './aggregates.ts';
import { ARITHMETIC } from './arithmetic.ts';
import { COLLECTIONS } from './collections.ts';
import { BLOBS, CASTS, JSON_FUNCTIONS, token } from './conversions.ts';
import { MASKING } from './masking.ts';
import { MATH } from './math.ts';
import type { Definition, Library } from './overload.ts';
import { SIMILARITY } from './similarity.ts';
import { TIME } from './time.ts';

/** These predate 5.0's snake_case, and still answer to their old names: `toDate` is `todate` once folded. */
const OLDER: Library = { ...TIME, ...BLOBS, ...JSON_FUNCTIONS };
const NAMED: Library = { ...OLDER, ...AGGREGATES, ...MATH, ...COLLECTIONS, ...MASKING, ...SIMILARITY, token };

const FUNCTIONS = new Map([
  ...Object.entries({ ...NAMED, ...CASTS, ...ARITHMETIC }),
  ...Object.entries(OLDER).map(([name, definition]) => [name.replaceAll('_', ''), definition] as const),
]);

/** The built-in functions that are called by name, in today's spelling. */
export const FUNCTION_NAMES: readonly string[] = Object.keys(NAMED);

export function functionNamed(name: string): Definition | undefined {
  return FUNCTIONS.get(name);
}
