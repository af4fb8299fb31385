/** One relation of a WHERE clause, checked against its table. */
import { invalid, type Span } from '../../errors.ts';
import type { Column, Table } from '../../schema/model.ts';
import { listOf, tupleOf } from '../../values/index.ts';
import type { CqlType, Value } from '../../values/type.ts';
import { resolveColumn } from '../names.ts';
import { type Execution, type Planning, UNSET } from '../statement.ts';
import type { Comparison, Marker, Name, Relation, Sequence, Term } from '../syntax/ast.ts';
import { planTerm } from '../terms/index.ts';
import { containedType } from './operators.ts';
import { checkOperator, checkTokenColumns, checkTupleColumns, refuseInequality } from './relation-rules.ts';

export type RangeOperator = '<' | '<=' | '>' | '>=';
export type Operator = '=' | RangeOperator | 'IN' | 'CONTAINS' | 'CONTAINS KEY' | 'ENTRY' | 'LIKE' | 'IS NOT NULL';

/** Gives a value that is not null, or refuses. */
export type Operand = (execution: Execution) => Value;

/**
 * Two spellings are reduced to simpler ones: IN with one value is `=`, and `(a, b) = (1, 2)` is a restriction on each
 * column. So a tuple is only ever compared by IN or by a range.
 */
export interface Restriction {
  readonly subject: 'column' | 'tuple' | 'token';
  /** One column, the clustering columns of a tuple, or the partition key. */
  readonly columns: readonly Column[];
  readonly operator: Operator;
  /** For a tuple, an array. For IN, an array of those. For ENTRY, which is `map[key] = value`, the pair. */
  readonly operand: Operand;
  /** The position of the bind marker, if the operand is nothing else. */
  readonly marker?: number;
  readonly span: Span;
}

export function isRange({ operator }: Restriction): boolean {
  return operator === '<' || operator === '<=' || operator === '>' || operator === '>=';
}

export function isLowerBound({ operator }: Restriction): boolean {
  return operator === '>' || operator === '>=';
}

export function isInclusive({ operator }: Restriction): boolean {
  return operator !== '<' && operator !== '>';
}

/** Whether it names its values one by one, so that storage can go straight to each. */
export function isExact({ operator }: Restriction): boolean {
  return operator === '=' || operator === 'IN';
}

export function looksInside({ operator }: Restriction): boolean {
  return operator === 'CONTAINS' || operator === 'CONTAINS KEY' || operator === 'ENTRY';
}

/** The markers that give a partition key, if markers give all of it. */
export function markerPositions(terms: readonly Term[]): number[] | undefined {
  return terms.every((term) => term.kind === 'marker') ? terms.map(({ index }) => index) : undefined;
}

/** Plans the relations of one table, and so registers their bind markers under the names that Cassandra gives them. */
export class RestrictionPlanner {
  constructor(
    private readonly table: Table,
    private readonly planning: Planning,
  ) {}

  plan(relation: Relation): Restriction[] {
    if ('operator' in relation && relation.operator === '!=') throw refuseInequality(relation.span);
    switch (relation.kind) {
      case 'expression':
        throw invalid('expr() hands a search to a custom index, and no kind of index in Cassandra takes one.', {
          span: relation.span,
        });
      case 'token':
        return [this.onToken(relation)];
      case 'tuple':
      case 'tuple_in':
        return this.onTuple(relation);
      default: {
        const column = resolveColumn(this.table, relation.column, this.planning);
        checkOperator(relation, column);
        return [this.onColumn(relation, column)];
      }
    }
  }

  private onColumn(relation: Extract<Relation, { column: Name }>, column: Column): Restriction {
    const { name, type } = column;
    const restriction = (operator: Operator, operand: Operand, term?: Term): Restriction => {
      const marker = term?.kind === 'marker' ? term.index : undefined;
      return { subject: 'column', columns: [column], operator, operand, marker, span: relation.span };
    };
    const key = (term: Term): Operand => this.operand(term, `key(${name})`, type.kind === 'map' ? type.key : type);
    const element = (term: Term): Operand => this.operand(term, `value(${name})`, containedType(type));
    switch (relation.kind) {
      case 'not_null':
        return restriction('IS NOT NULL', () => true);
      case 'entry':
        return restriction('ENTRY', arrayOf([key(relation.key), element(relation.value)]));
      case 'in': {
        const { values } = relation;
        if ('kind' in values) return restriction('IN', this.list(values, `in(${name})`, type, 0));
        const operands = values.map((value) => this.operand(value, name, type));
        return values.length === 1 ? restriction('=', operands[0], values[0]) : restriction('IN', arrayOf(operands));
      }
      case 'compare': {
        const { operator, value } = relation;
        if (operator === 'CONTAINS') return restriction(operator, element(value));
        if (operator === 'CONTAINS KEY') return restriction(operator, key(value));
        return restriction(operator as Operator, this.operand(value, name, type), value);
      }
    }
  }

  private onToken({ columns: names, operator, value, span }: Extract<Relation, { kind: 'token' }>): Restriction {
    const columns = this.resolve(names);
    checkTokenColumns(columns, names, this.table, this.planning);
    const operand = this.operand(value, 'partition key token', this.planning.cluster.ring.partitioner.tokenType);
    return { subject: 'token', columns, operator: operator as Operator, operand, span };
  }

  private onTuple(relation: Extract<Relation, { kind: 'tuple' | 'tuple_in' }>): Restriction[] {
    const { span } = relation;
    const columns = this.resolve(relation.columns);
    checkTupleColumns(columns, relation.columns, this.table);
    const compared = (operator: Comparison | 'IN', operand: Operand): Restriction[] => {
      if (operator !== '=') return [{ subject: 'tuple', columns, operator: operator as Operator, operand, span }];
      return columns.map((column, i) => ({
        subject: 'column',
        columns: [column],
        operator,
        operand: (execution) => (operand(execution) as Value[])[i],
        span,
      }));
    };
    if (relation.kind === 'tuple') return compared(relation.operator, this.tuple(relation.value, columns));
    const { values } = relation;
    if ('kind' in values) {
      return compared('IN', this.list(values, `in${tupleName(columns)}`, tupleType(columns), columns.length));
    }
    const tuples = values.map((value) => this.tuple(value, columns));
    return tuples.length === 1 ? compared('=', tuples[0]) : compared('IN', arrayOf(tuples));
  }

  private resolve(names: readonly Name[]): Column[] {
    return names.map((name) => resolveColumn(this.table, name, this.planning));
  }

  private operand(ast: Term, name: string, type: CqlType): Operand {
    if (ast.kind === 'null') throw refuseNull(ast.span);
    const term = planTerm(ast, { keyspace: this.table.keyspace, table: this.table.name, name, type }, this.planning);
    return (execution) => {
      const value = term(execution);
      if (value === null) throw refuseNull(ast.span);
      if (value === UNSET) throw invalid(`The marker for ${name} in WHERE needs a value.`, { span: ast.span });
      return value;
    };
  }

  private tuple(ast: Sequence<Term> | Marker, columns: readonly Column[]): Operand {
    if (ast.kind === 'marker') {
      const operand = this.operand(ast, tupleName(columns), tupleType(columns));
      return (execution) => checkedTuple(operand(execution), columns.length, ast.span);
    }
    if (ast.elements.length !== columns.length) throw refuseTupleLength(columns.length, ast.span);
    return arrayOf(columns.map(({ name, type }, i) => this.operand(ast.elements[i], name, type)));
  }

  /** One marker for all the values of IN. They are tuples of `width` columns, or plain values if that is 0. */
  private list(marker: Marker, name: string, element: CqlType, width: number): Operand {
    const operand = this.operand(marker, name, listOf(element, true));
    return (execution) => {
      const bound = operand(execution);
      const values: readonly Value[] = Array.isArray(bound) ? bound : [];
      if (values.includes(null)) throw refuseNull(marker.span);
      if (width > 0) for (const tuple of values) checkedTuple(tuple, width, marker.span);
      return values;
    };
  }
}

function arrayOf(operands: readonly Operand[]): Operand {
  return (execution) => operands.map((operand) => operand(execution));
}

function tupleName(columns: readonly Column[]): string {
  return `(${columns.map(({ name }) => name).join(',')})`;
}

function tupleType(columns: readonly Column[]): CqlType {
  return tupleOf(columns.map(({ type }) => type));
}

function checkedTuple(tuple: Value, width: number, span: Span): Value {
  if (!Array.isArray(tuple) || tuple.length !== width) throw refuseTupleLength(width, span);
  if (tuple.includes(null)) throw refuseNull(span);
  return tuple;
}

function refuseTupleLength(width: number, span: Span): Error {
  return invalid(`This tuple needs one value for each column on the left, so ${width} in all.`, { span });
}

function refuseNull(span: Span): Error {
  return invalid('WHERE cannot compare with null.', {
    span,
    why: 'Null is not a stored value. It means that there is no live cell, so there is nothing to look up or to compare.',
  });
}
