/**
 * The syntax tree of CQL 3.4.7, as Cassandra 5.0 speaks it. The parser refuses only what Cassandra calls a syntax error
 * (and the few things that its grammar refuses as invalid). Whether the names exist and the types fit is for planning.
 */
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

// WHERE and IF

export type Comparison = '=' | '<' | '<=' | '>' | '>=' | '!=';

/** What follows IN: values in parentheses, or one marker for the whole list. */
export type InValues = readonly Term[] | Marker;

export type Relation = Node &
  (
    | {
        readonly kind: 'compare';
        readonly column: Name;
        readonly operator: Comparison | 'CONTAINS' | 'CONTAINS KEY' | 'LIKE';
        readonly value: Term;
      }
    | { readonly kind: 'in'; readonly column: Name; readonly values: InValues }
    | { readonly kind: 'not_null'; readonly column: Name }
    /** `column[key] = value` */
    | {
        readonly kind: 'entry';
        readonly column: Name;
        readonly key: Term;
        readonly operator: Comparison;
        readonly value: Term;
      }
    | { readonly kind: 'token'; readonly columns: readonly Name[]; readonly operator: Comparison; readonly value: Term }
    /** `(a, b) > (1, 2)` */
    | {
        readonly kind: 'tuple';
        readonly columns: readonly Name[];
        readonly operator: Comparison;
        readonly value: Sequence<Term> | Marker;
      }
    /** `(a, b) IN ((1, 2), ?)` */
    | {
        readonly kind: 'tuple_in';
        readonly columns: readonly Name[];
        readonly values: readonly (Sequence<Term> | Marker)[] | Marker;
      }
    /** `expr(index, value)`, for a custom index. */
    | { readonly kind: 'expression'; readonly index: QualifiedName; readonly value: Term }
  );

/** The span starts at the word WHERE. */
export interface Where extends Node {
  readonly relations: readonly Relation[];
}

/** A column, or one element (`column[key]`) or field (`column.field`) of it. */
export interface ColumnPart extends Node {
  readonly column: Name;
  readonly key: Term | undefined;
  readonly field: Name | undefined;
}

export type Condition = Node & { readonly target: ColumnPart } & (
    | { readonly operator: Comparison | 'CONTAINS' | 'CONTAINS KEY'; readonly value: Term }
    | { readonly operator: 'IN'; readonly values: InValues }
  );

/** The span starts at the word IF. */
export type IfClause = Node &
  (
    | { readonly kind: 'exists' | 'not_exists' }
    | { readonly kind: 'conditions'; readonly conditions: readonly Condition[] }
  );

// Reading

/** LIMIT, TTL and TIMESTAMP take only these. */
export type IntegerTerm = Constant | Marker;

export interface Ordering extends Node {
  readonly column: Name;
  readonly descending: boolean;
  /** The vector after ANN OF. */
  readonly nearestTo: Term | undefined;
}

/** A clause that is a list. The span starts at its first keyword. */
export interface Clause<T> extends Node {
  readonly items: readonly T[];
}

export interface Select extends Node {
  readonly kind: 'select';
  readonly json: boolean;
  readonly distinct: boolean;
  /** No items for `*`. The span covers only the list. */
  readonly selection: Clause<SelectItem>;
  readonly table: QualifiedName;
  readonly where: Where | undefined;
  readonly groupBy: Clause<Selector> | undefined;
  readonly orderBy: Clause<Ordering> | undefined;
  readonly perPartitionLimit: IntegerTerm | undefined;
  readonly limit: IntegerTerm | undefined;
  readonly allowFiltering: boolean;
}

// Writing

/** The span starts at the word USING. */
export interface Using extends Node {
  readonly timestamp: IntegerTerm | undefined;
  readonly ttl: IntegerTerm | undefined;
}

export interface Insert extends Node {
  readonly kind: 'insert';
  readonly table: QualifiedName;
  /** The spans of `columns` and `values` include their parentheses. */
  readonly row:
    | { readonly kind: 'values'; readonly columns: Clause<Name>; readonly values: Clause<Term> }
    | { readonly kind: 'json'; readonly json: Constant | Marker; readonly defaultUnset: boolean };
  readonly if: IfClause | undefined;
  readonly using: Using | undefined;
}

export interface Assignment extends Node {
  /** Only `set` can have a key or a field. */
  readonly target: ColumnPart;
  /** `c = v`; `c = c + v` or `c += v` (and `c = c -1`, which adds -1); `c = c - v` or `c -= v`; `c = v + c`. */
  readonly operation: 'set' | 'add' | 'subtract' | 'prepend';
  readonly value: Term;
}

export interface Update extends Node {
  readonly kind: 'update';
  readonly table: QualifiedName;
  readonly using: Using | undefined;
  readonly assignments: readonly Assignment[];
  readonly where: Where;
  readonly if: IfClause | undefined;
}

export interface Delete extends Node {
  readonly kind: 'delete';
  /** Empty when whole rows are deleted. */
  readonly targets: readonly ColumnPart[];
  readonly table: QualifiedName;
  readonly using: Using | undefined;
  readonly where: Where;
  readonly if: IfClause | undefined;
}

export type Modification = Insert | Update | Delete;

export interface Batch extends Node {
  readonly kind: 'batch';
  readonly type: 'logged' | 'unlogged' | 'counter';
  readonly using: Using | undefined;
  readonly statements: readonly Modification[];
}

// Defining

/** `name = value` after WITH. A bare word counts as a string constant. */
export interface Property extends Node {
  readonly name: Name;
  readonly value: Constant | OptionMap;
}

export interface OptionMap extends Node {
  readonly kind: 'options';
  readonly entries: readonly { readonly key: Constant; readonly value: Constant }[];
}

/** `MASKED WITH DEFAULT` is parsed as a call of `mask_default`. */
export type MaskNode = Call<Term>;

/** A field of a user type. */
export interface FieldDefinition extends Node {
  readonly name: Name;
  readonly type: TypeNode;
}

export interface ColumnDefinition extends FieldDefinition {
  readonly static: boolean;
  readonly mask: MaskNode | undefined;
}

/** The span starts at the word PRIMARY, even where that follows a column's type. */
export interface PrimaryKey extends Node {
  readonly partitionKey: readonly Name[];
  readonly clustering: readonly Name[];
}

export interface Renaming {
  readonly from: Name;
  readonly to: Name;
}

/** What follows WITH in CREATE TABLE and CREATE MATERIALIZED VIEW. */
export interface TableProperties {
  readonly properties: readonly Property[];
  readonly clusteringOrder: readonly Ordering[];
  readonly compactStorage: Span | undefined;
}

interface Creation<Kind, N = QualifiedName> extends Node {
  readonly kind: Kind;
  readonly name: N;
  readonly ifNotExists: boolean;
}

interface Change<Kind, N = QualifiedName> extends Node {
  readonly kind: Kind;
  readonly name: N;
  readonly ifExists: boolean;
}

export interface CreateKeyspace extends Creation<'create_keyspace', Name> {
  readonly properties: readonly Property[];
}

export interface AlterKeyspace extends Change<'alter_keyspace', Name> {
  readonly properties: readonly Property[];
}

export type DropKeyspace = Change<'drop_keyspace', Name>;

export interface CreateTable extends Creation<'create_table'>, TableProperties {
  readonly columns: readonly ColumnDefinition[];
  /** Exactly one is needed. */
  readonly primaryKeys: readonly PrimaryKey[];
  /** From the opening parenthesis to the closing one. */
  readonly body: Span;
}

export type TableAlteration = Node &
  (
    | { readonly kind: 'add'; readonly ifNotExists: boolean; readonly columns: readonly ColumnDefinition[] }
    | {
        readonly kind: 'drop';
        readonly ifExists: boolean;
        readonly columns: readonly Name[];
        readonly timestamp: Constant | undefined;
      }
    | { readonly kind: 'rename'; readonly ifExists: boolean; readonly renamings: readonly Renaming[] }
    | { readonly kind: 'retype'; readonly column: Name; readonly type: TypeNode }
    /** Without a mask, DROP MASKED. */
    | { readonly kind: 'mask'; readonly ifExists: boolean; readonly column: Name; readonly mask: MaskNode | undefined }
    | { readonly kind: 'options'; readonly properties: readonly Property[] }
    | { readonly kind: 'drop_compact_storage' }
  );

export interface AlterTable extends Change<'alter_table'> {
  readonly alteration: TableAlteration;
}

export interface CreateType extends Creation<'create_type'> {
  readonly fields: readonly FieldDefinition[];
}

export type TypeAlteration = Node &
  (
    | { readonly kind: 'add'; readonly ifNotExists: boolean; readonly field: FieldDefinition }
    | { readonly kind: 'rename'; readonly ifExists: boolean; readonly renamings: readonly Renaming[] }
    | { readonly kind: 'retype'; readonly field: Name; readonly type: TypeNode }
  );

export interface AlterType extends Change<'alter_type'> {
  readonly alteration: TypeAlteration;
}

export interface IndexTarget extends Node {
  readonly column: Name;
  readonly part: 'keys' | 'values' | 'entries' | 'full' | undefined;
}

export interface CreateIndex extends Creation<'create_index', Name | undefined> {
  readonly custom: boolean;
  readonly table: QualifiedName;
  readonly targets: readonly IndexTarget[];
  readonly using: Constant | undefined;
  readonly properties: readonly Property[];
}

export interface CreateView extends Creation<'create_view'>, TableProperties {
  readonly selection: Clause<SelectItem>;
  readonly table: QualifiedName;
  readonly where: Where | undefined;
  readonly primaryKey: PrimaryKey;
}

export interface AlterView extends Change<'alter_view'> {
  readonly properties: readonly Property[];
}

export type Drop = Change<'drop_table' | 'drop_type' | 'drop_index' | 'drop_view'>;

export interface Truncate extends Node {
  readonly kind: 'truncate';
  readonly table: QualifiedName;
}

export interface Use extends Node {
  readonly kind: 'use';
  readonly keyspace: Name;
}

export type Described =
  | { readonly kind: 'cluster' | 'keyspaces' | 'tables' | 'types' | 'functions' | 'aggregates' }
  | { readonly kind: 'schema'; readonly full: boolean }
  | { readonly kind: 'keyspace'; readonly only: boolean; readonly name: Name | undefined }
  /** `any` is a bare name, which may be a keyspace, a table, an index or a view. */
  | {
      readonly kind: 'table' | 'index' | 'view' | 'type' | 'function' | 'aggregate' | 'any';
      readonly name: QualifiedName;
    };

export interface Describe extends Node {
  readonly kind: 'describe';
  readonly subject: Described;
  readonly withInternals: boolean;
}

// What a default Cassandra has switched off. Only what its answer depends on is kept.

export type CreateRoutine = Creation<'create_function' | 'create_aggregate'>;
export type DropRoutine = Change<'drop_function' | 'drop_aggregate'>;

export interface CreateTrigger extends Creation<'create_trigger', Name> {
  readonly table: QualifiedName;
  readonly className: Constant;
}

export interface DropTrigger extends Change<'drop_trigger', Name> {
  readonly table: QualifiedName;
}

/** A statement about roles, users, identities or permissions. */
export interface AccessControl extends Node {
  readonly kind: 'access_control';
  /** For CREATE and ALTER of a role or user: what it sets, such as `password`. */
  readonly options?: readonly string[];
  readonly alters?: boolean;
}

export type SchemaStatement =
  | CreateKeyspace
  | AlterKeyspace
  | DropKeyspace
  | CreateTable
  | AlterTable
  | CreateType
  | AlterType
  | CreateIndex
  | CreateView
  | AlterView
  | Drop
  | Truncate
  | Use
  | Describe
  | CreateRoutine
  | DropRoutine
  | CreateTrigger
  | DropTrigger
  | AccessControl;

/** Its span leaves out the closing semicolon, and any comments before or after. */
export type Statement = Select | Modification | Batch | SchemaStatement;
