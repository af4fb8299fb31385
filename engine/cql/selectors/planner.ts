import { invalid, type Span } from '../../errors.ts';
import type { Column, Table } from '../../schema/model.ts';
import type { CqlType, Value } from '../../values/index.ts';
import type { Aggregate } from '../functions/overload.ts';
import { resolveColumn } from '../names.ts';
import { type Planning, UNSET } from '../statement.ts';
import type { CellSelector, Selector } from '../syntax/ast.ts';
import { readOperation } from '../terms/calls.ts';
import { type Compiled, type Evaluate, type Expression, type Scope, type Syntax, typed } from '../terms/expression.ts';
import { readShared, scopeOf } from '../terms/read.ts';
import { planCells } from './cells.ts';
import type { AggregateCall, Group } from './group.ts';
import { countsRows, headingOf } from './naming.ts';
import { type Part, type PartSelector, planPart } from './parts.ts';
import { untyped } from './untyped.ts';

export interface PlannedSelector {
  readonly heading: string;
  readonly type: CqlType;
  readonly evaluate: Evaluate;
  /** Set if the selector is just a column. */
  readonly column: Column | undefined;
}

interface CompiledColumn extends Compiled {
  readonly column?: Column;
}

/** Plans the selectors of one statement, and notes what they read. */
export class SelectorPlanner {
  readonly reads = new Set<Column>();
  readonly calls: AggregateCall[] = [];
  /** What is read outside any aggregate, which a group must keep from its first row. */
  readonly bareValues = new Set<Column>();
  readonly bareCells = new Set<Column>();
  private insideAggregate = false;
  private readonly scope: Scope;

  constructor(
    private readonly table: Table,
    private readonly planning: Planning,
  ) {
    const aggregate: Scope['aggregate'] = (overload, compile, span) => this.aggregate(overload, compile, span);
    this.scope = scopeOf({ planning, keyspace: table.keyspace, table, aggregate }, (node) => this.read(node));
  }

  plan(node: Selector): PlannedSelector {
    const type = this.typeOf(node);
    const { evaluate, column }: CompiledColumn = this.compile(node);
    return { heading: this.heading(node), type, evaluate, column };
  }

  private heading(node: Selector): string {
    return headingOf(node, this.scope);
  }

  /** Nothing receives a selector, so it must have a type of its own. */
  private typeOf(node: Syntax): CqlType {
    const { ownType, naturalType } = this.scope.read(node);
    if (ownType) return ownType;
    throw untyped(node, naturalType, this.table, this.planning);
  }

  private compile(node: Selector): Compiled {
    const { keyspace, name } = this.table;
    return this.scope.read(node).compile({ keyspace, table: name, name: '[selection]', type: this.typeOf(node) });
  }

  private read(node: Syntax): Expression {
    const { scope } = this;
    if (countsRows(node)) return readOperation(node, 'count_rows', [], scope);
    switch (node.kind) {
      case 'column': {
        const column = resolveColumn(this.table, node.name, this.planning);
        return typed(node, column.type, scope, (): CompiledColumn => {
          this.use(column, this.bareValues);
          return { evaluate: (_, row) => row.value(column), column };
        });
      }
      case 'field':
      case 'element':
      case 'slice':
        return this.readPart(node);
      case 'writetime':
      case 'maxwritetime':
      case 'ttl':
        return this.readCells(node);
      case 'cast':
        return this.typeOf(node.operand).kind === node.type ? scope.read(node.operand) : readShared(node, scope);
      default:
        return readShared(node, scope);
    }
  }

  private use(column: Column, bare: Set<Column>): void {
    this.reads.add(column);
    if (!this.insideAggregate) bare.add(column);
  }

  private part(node: PartSelector): Part {
    return planPart(node, this.typeOf(node.operand), this.heading(node.operand), this.scope);
  }

  private readPart(node: PartSelector): Expression {
    const { type, take } = this.part(node);
    return typed(node, type, this.scope, () => {
      const { evaluate } = this.compile(node.operand);
      return {
        evaluate(execution, row) {
          const whole = evaluate(execution, row);
          return whole === null || whole === UNSET ? null : take(whole as readonly Value[], execution);
        },
      };
    });
  }

  private readCells(node: CellSelector): Expression {
    const parts: Part[] = [];
    let inner = node.operand;
    for (; inner.kind === 'field' || inner.kind === 'element' || inner.kind === 'slice'; inner = inner.operand) {
      parts.unshift(this.part(inner));
    }
    if (inner.kind !== 'column') throw invalid(`${node.kind}() takes a column.`, { span: inner.span });
    const column = resolveColumn(this.table, inner.name, this.planning);
    const { type, evaluate } = planCells(node, column, parts);
    return typed(node, type, this.scope, () => {
      this.use(column, this.bareCells);
      if (parts.length > 0) this.use(column, this.bareValues);
      return { evaluate };
    });
  }

  private aggregate({ accumulator }: Aggregate, compileArgument: () => Compiled, span: Span): Compiled {
    if (this.insideAggregate) throw invalid('One aggregate cannot be the argument of another.', { span });
    this.insideAggregate = true;
    const { evaluate, column }: CompiledColumn = compileArgument();
    this.insideAggregate = false;
    const place = this.calls.push({ accumulator, column, argument: evaluate }) - 1;
    return { evaluate: (_, group) => (group as Group).accumulators[place].result() };
  }
}
