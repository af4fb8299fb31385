import type { Span } from '../../errors.ts';

/**
 * The statement that a cursor means: the one it is in, or else one that ends on its line, or else the next, whose
 * comment it may be in. After the last statement it means that one. With no statements the index is -1.
 */
export function statementAt(statements: readonly Span[], cursor: number, lineStart: number): number {
  const started = statements.findLastIndex(({ start }) => start <= cursor);
  const near = started >= 0 && statements[started].end >= lineStart;
  return near ? started : Math.min(started + 1, statements.length - 1);
}
