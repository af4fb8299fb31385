import type { Index } from '../schema/model.ts';
import type { Value } from '../values/type.ts';

/**
 * Which terms of an index to look up. A term is a column's value or a collection's element or key; for map entries it is
 * `[key, value]`. Text must already have been through the index's `analyser`.
 */
export type TermQuery =
  | { readonly kind: 'equal'; readonly terms: readonly Value[] }
  | { readonly kind: 'range'; readonly lower?: TermBound; readonly upper?: TermBound }
  /** Tries every distinct term, as LIKE and nearest-neighbour search do. */
  | { readonly kind: 'matching'; readonly test: (term: Value) => boolean };

export interface TermBound {
  readonly term: Value;
  readonly inclusive: boolean;
}

/** What an index's options do to text before it is stored or looked up. Undefined if they leave it alone. */
export function analyser({ kind, options }: Index): ((text: string) => string) | undefined {
  const is = (option: string, value: string): boolean => options[option]?.toLowerCase() === value;
  if (kind === 'sasi') {
    const folds =
      is('case_sensitive', 'false') || is('normalize_lowercase', 'true') || is('normalize_uppercase', 'true');
    return folds && options.analyzer_class?.endsWith('.NonTokenizingAnalyzer')
      ? (text) => text.toLowerCase()
      : undefined;
  }
  const steps: ((text: string) => string)[] = [];
  if (is('case_sensitive', 'false')) steps.push((text) => text.toLowerCase());
  if (is('normalize', 'true')) steps.push((text) => text.normalize('NFC'));
  if (is('ascii', 'true')) steps.push((text) => text.normalize('NFD').replace(/\p{M}/gu, ''));
  return steps.length > 0 ? (text) => steps.reduce((result, step) => step(result), text) : undefined;
}

export interface IndexLookup {
  readonly index: Index;
  readonly query: TermQuery;
}
