/** The WHERE clause of a materialized view, which says which base rows it holds. */
import { invalid } from '../../errors.ts';
import type { Column, Table } from '../../schema/model.ts';
import type { Execution, Planning } from '../statement.ts';
import type { Relation } from '../syntax/ast.ts';
import { type RowTest, rowTest } from './filter.ts';
import { planLayout } from './layout.ts';
import type { Restriction } from './restriction.ts';

export interface ViewWhere {
  /** The base columns with any restriction. */
  readonly restricted: ReadonlySet<Column>;
  /** Those with one other than IS NOT NULL. */
  readonly filtered: ReadonlySet<Column>;
  bind(execution: Execution): RowTest;
}

export function planViewWhere(relations: readonly Relation[], base: Table, planning: Planning): ViewWhere {
  const { restrictions } = planLayout(relations, base, planning);
  const unfit = restrictions.find(({ subject, operator }) => subject === 'token' || operator === 'LIKE');
  if (unfit) {
    throw invalid(`A view cannot choose its rows by ${unfit.subject === 'token' ? 'token()' : 'LIKE'}.`, {
      span: unfit.span,
    });
  }
  return {
    restricted: columnsOf(restrictions),
    filtered: columnsOf(restrictions.filter(({ operator }) => operator !== 'IS NOT NULL')),
    bind: (execution) => rowTest(restrictions, [], execution),
  };
}

function columnsOf(restrictions: readonly Restriction[]): Set<Column> {
  return new Set(restrictions.flatMap(({ columns }) => columns));
}
