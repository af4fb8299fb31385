import { closest, replaceSpan } from '../cql/syntax/edit.ts';
import { invalid, type Refusal, type Span } from '../errors.ts';

/** Refuses a word of `statement` that is none of `known`, and offers the nearest of them. */
export function unknownWord(
  message: string,
  statement: string,
  word: string,
  span: Span,
  known: Iterable<string>,
): Refusal {
  const meant = closest(word, known);
  if (meant === undefined) return invalid(message, { span });
  const fixes = [{ title: `Use ${meant}`, statement: replaceSpan(statement, span, meant) }];
  return invalid(`${message} Did you mean ${meant}?`, { span, fixes });
}
