/**
 * The syntax tree of CQL 3.4.7, as Cassandra 5.0 speaks it. The parser refuses only what Cassandra calls a syntax error
 * (and the few things that its grammar refuses as invalid). Whether the names exist and the types fit is for planning.
 */
import type { Span } from '../../errors.ts';
import type {
  Call,
  Constant,
  Marker,
  Name,
  Node,
  QualifiedName,
  SelectItem,
  Selector,
  Sequence,
  Term,
  TypeNode,
} from './ast-expressions.ts';

export type * from './ast-expressions.ts';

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
