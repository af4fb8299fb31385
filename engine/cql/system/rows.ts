import type { Value } from '../../values/index.ts';
import type { Execution } from '../statement.ts';

/** A row by column name. A column that is left out is null. */
export type SystemRow = Record<string, Value>;

/** Works out every row of one system table. A strict session sees the cluster as one node. */
export type RowSource = (execution: Execution, strict: boolean) => SystemRow[];
