import type { Refusal } from '../../../errors.ts';
import { type Cursor, syntaxError } from '../cursor.ts';

export function explain(cursor: Cursor): Refusal {
  return syntaxError(`Expected ${cursor.expected.join(' or ')} here.`, cursor.token);
}
