import type { Index } from '../../schema/model.ts';
import type { Value } from '../../values/type.ts';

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

export interface IndexLookup {
  readonly index: Index;
  readonly query: TermQuery;
}
