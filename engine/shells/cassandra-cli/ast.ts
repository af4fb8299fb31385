import type { Span } from '../../errors.ts';

/** A word, string or number. It has no type of its own: the column family says how to turn it into bytes. */
export interface Literal extends Span {
  readonly kind: 'word' | 'string' | 'integer' | 'decimal';
  readonly text: string;
}

/** `long(5)`: a literal, with the type that turns it into bytes. */
export interface Call extends Span {
  readonly kind: 'call';
  readonly name: Literal;
  readonly argument: Literal | undefined;
}

export type Term = Literal | Call;

/** `family[key]`, then perhaps a column's name, or a super column's and a subcolumn's. */
export interface Path extends Span {
  readonly family: Literal;
  readonly key: Term;
  readonly names: readonly Term[];
}

export interface Pair<Value> extends Span {
  readonly name: Literal;
  readonly value: Value;
}

export interface Hash extends Span {
  readonly kind: 'hash';
  readonly pairs: readonly Pair<Literal>[];
}

export interface HashList extends Span {
  readonly kind: 'list';
  readonly hashes: readonly Hash[];
}

export type Attribute = Pair<Literal | Hash | HashList>;

export const OPERATORS = ['=', '<', '<=', '>', '>='] as const;

export interface Condition {
  readonly name: Literal;
  readonly operator: (typeof OPERATORS)[number];
  readonly value: Term;
}

export type Statement =
  | { readonly kind: 'set'; readonly path: Path; readonly value: Term; readonly ttl: Literal | undefined }
  | { readonly kind: 'get'; readonly path: Path; readonly as: Literal | undefined; readonly limit: Literal | undefined }
  | { readonly kind: 'del' | 'count'; readonly path: Path }
  | { readonly kind: 'incr' | 'decr'; readonly path: Path; readonly by: Literal | undefined }
  | {
      readonly kind: 'where';
      readonly family: Literal;
      readonly conditions: readonly Condition[];
      readonly limit: Literal | undefined;
    }
  | {
      readonly kind: 'list';
      readonly family: Literal;
      readonly from: Literal | undefined;
      readonly to: Literal | undefined;
      readonly limit: Literal | undefined;
      readonly columns: Literal | undefined;
      readonly reversed: boolean;
    }
  | {
      readonly kind: `${'create' | 'update'} ${'keyspace' | 'column family'}`;
      readonly name: Literal;
      readonly attributes: readonly Attribute[];
    }
  | {
      readonly kind: 'use' | 'truncate' | 'drop keyspace' | 'drop column family' | 'consistencylevel';
      readonly name: Literal;
    }
  | { readonly kind: 'drop index'; readonly family: Literal; readonly column: Literal }
  | { readonly kind: 'assume'; readonly family: Literal; readonly part: Literal; readonly type: Literal }
  | { readonly kind: 'describe' | 'show schema'; readonly name: Literal | undefined }
  | { readonly kind: 'help'; readonly topic: string }
  | {
      readonly kind:
        | 'describe cluster'
        | 'show keyspaces'
        | 'show cluster name'
        | 'show api version'
        | 'connect'
        | 'exit';
    };

type Having<S, Kind> = S extends { readonly kind: infer Own } ? (Kind extends Own ? S : never) : never;

export type StatementOf<Kind extends Statement['kind']> = Having<Statement, Kind>;
