/** A column of many short texts is saved as one long text, which a browser stores and loads many times faster. */
import type { Value } from '../values/type.ts';

export type JoinedTexts = readonly [text: string, lengths: Int32Array];

const ABSENT = -1;
const NULL = -2;
const MIN_TEXTS = 64;
/** Half of the longest string that V8 can make. */
const MAX_LENGTH = 2 ** 28;

/** Undefined if the values are few, or are not all text. */
export function joined(values: readonly (Value | undefined)[]): JoinedTexts | undefined {
  if (values.length < MIN_TEXTS) return undefined;
  const lengths = new Int32Array(values.length);
  let total = 0;
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    if (typeof value === 'string') {
      lengths[i] = value.length;
      total += value.length;
    } else if (value === undefined || value === null) lengths[i] = value === null ? NULL : ABSENT;
    else return undefined;
  }
  return total > MAX_LENGTH ? undefined : [values.join(''), lengths];
}

export function separated([text, lengths]: JoinedTexts): (Value | undefined)[] {
  const values: (Value | undefined)[] = [];
  for (let i = 0, at = 0; i < lengths.length; i++) {
    const length = lengths[i];
    if (length < 0) values.push(length === NULL ? null : undefined);
    else {
      values.push(text.slice(at, at + length));
      at += length;
    }
  }
  return values;
}
