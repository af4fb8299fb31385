/** The leaves of the syntax tree: names, types, terms and selectors. */
import type { Span } from '../../errors.ts';
import type { NativeKind } from '../../values/type.ts';

export interface Node {
  readonly span: Span;
}

/** An identifier. `text` is folded to lower case unless it was in double quotes. */
export interface Name extends Node {
  readonly text: string;
  readonly quoted: boolean;
}

/** A table, view, type, index or function, with or without its keyspace. */
export interface QualifiedName extends Node {
  readonly keyspace: Name | undefined;
  readonly name: Name;
}

// Types

export type TypeNode = Node &
  (
    | { readonly kind: 'native'; readonly name: NativeKind } // `varchar` is parsed as `text`
    | { readonly kind: 'list' | 'set'; readonly element: TypeNode }
    | { readonly kind: 'map'; readonly key: TypeNode; readonly value: TypeNode }
    | { readonly kind: 'tuple'; readonly elements: readonly TypeNode[] }
    | { readonly kind: 'vector'; readonly element: TypeNode; readonly dimensions: number }
    | { readonly kind: 'frozen'; readonly inner: TypeNode }
    | { readonly kind: 'udt'; readonly name: QualifiedName }
    | { readonly kind: 'custom'; readonly className: string }
  );

// Terms and selectors

export type ConstantType = 'string' | 'integer' | 'float' | 'boolean' | 'duration' | 'uuid' | 'hex';

export interface Constant extends Node {
  readonly kind: 'constant';
  readonly type: ConstantType;
  /**
   * A string without its quotes and escapes; `true` or `false`; `NaN`, `Infinity` or `-Infinity`; anything else as it
   * was written, with its minus sign or its `0x`.
   */
  readonly text: string;
}

export interface NullLiteral extends Node {
  readonly kind: 'null';
}

/** `?` or `:name`. `index` counts the statement's markers from 0, in the order of the text. */
export interface Marker extends Node {
  readonly kind: 'marker';
  readonly index: number;
  readonly name: Name | undefined;
}

/** `[…]` is a list or a vector. `{}` is parsed as a set, though it is also the empty map. `(a)` is a tuple of one. */
export interface Sequence<E> extends Node {
  readonly kind: 'list' | 'set' | 'tuple';
  readonly elements: readonly E[];
}

/** In a select list `{a: 1}` is parsed as a map whose key is a column; only its receiver can tell it is a user type. */
export interface MapLiteral<E> extends Node {
  readonly kind: 'map';
  readonly entries: readonly { readonly key: E; readonly value: E }[];
}

export interface UserTypeLiteral extends Node {
  readonly kind: 'udt';
  readonly fields: readonly { readonly name: Name; readonly value: Term }[];
}

/** Includes `token(…)` and `count(1)`. */
export interface Call<E> extends Node {
  readonly kind: 'call';
  readonly function: QualifiedName;
  readonly arguments: readonly E[];
}

/** `(type) operand` says which type is meant, and converts nothing. */
export interface TypeHint<E> extends Node {
  readonly kind: 'hint';
  readonly type: TypeNode;
  readonly operand: E;
}

/** `CAST(operand AS type)`. */
export interface Cast<E> extends Node {
  readonly kind: 'cast';
  readonly operand: E;
  readonly type: NativeKind;
}

/** A minus sign that is not part of a number. */
export interface Negation<E> extends Node {
  readonly kind: 'negate';
  readonly operand: E;
}

export interface Arithmetic<E> extends Node {
  readonly kind: 'arithmetic';
  readonly operator: '+' | '-' | '*' | '/' | '%';
  readonly left: E;
  readonly right: E;
}

/** A value that needs no row. */
export type Term =
  | Constant
  | NullLiteral
  | Marker
  | Sequence<Term>
  | MapLiteral<Term>
  | UserTypeLiteral
  | Call<Term>
  | TypeHint<Term>
  | Cast<Term>
  | Negation<Term>
  | Arithmetic<Term>;

export interface ColumnSelector extends Node {
  readonly kind: 'column';
  readonly name: Name;
}

export interface FieldSelector extends Node {
  readonly kind: 'field';
  readonly operand: Selector;
  readonly field: Name;
}

export interface ElementSelector extends Node {
  readonly kind: 'element';
  readonly operand: Selector;
  readonly key: Term;
}

/** `operand[from..to]`, with at least one of the two ends. */
export interface SliceSelector extends Node {
  readonly kind: 'slice';
  readonly operand: Selector;
  readonly from: Term | undefined;
  readonly to: Term | undefined;
}

/** `operand` is a column, or fields, elements or slices of one. */
export interface CellSelector extends Node {
  readonly kind: 'writetime' | 'maxwritetime' | 'ttl';
  readonly operand: Selector;
}

/** `count(*)`. */
export interface CountRows extends Node {
  readonly kind: 'count_rows';
}

/** An expression in a select list or in GROUP BY. */
export type Selector =
  | Constant
  | NullLiteral
  | Marker
  | Sequence<Selector>
  | MapLiteral<Selector>
  | Call<Selector>
  | TypeHint<Selector>
  | Cast<Selector>
  | Negation<Selector>
  | Arithmetic<Selector>
  | ColumnSelector
  | FieldSelector
  | ElementSelector
  | SliceSelector
  | CellSelector
  | CountRows;

export interface SelectItem extends Node {
  readonly selector: Selector;
  readonly alias: Name | undefined;
}
