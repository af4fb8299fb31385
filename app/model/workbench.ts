import { createContext, use } from 'react';
import type { CatalogKeyspace, CatalogTable, Expectation, Judgement, Problem } from '../../engine/index.ts';
import type { AppQuery, Design } from './design.ts';

export interface JudgedQuery extends AppQuery {
  /** `Q1`, `Q2`, … by its place in the list. */
  readonly label: string;
  /** Absent until the planner has answered. */
  readonly judgement: Judgement | undefined;
}

/** What every view of the Model screen shares. */
export interface Workbench {
  readonly keyspaces: readonly CatalogKeyspace[];
  readonly design: Design;
  readonly queries: readonly JudgedQuery[];
  /** The selected table. */
  readonly table: CatalogTable | undefined;
  readonly expectation: Expectation | undefined;
  readonly problem: Problem | undefined;
}

/** Undefined while the database has no keyspace of the user's. */
export const WorkbenchContext = createContext<Workbench | undefined>(undefined);

export function useWorkbench(): Workbench | undefined {
  return use(WorkbenchContext);
}

export type TableBench = Workbench & { readonly table: CatalogTable; readonly expectation: Expectation };
