import { invalid } from '../../errors.ts';
import type { Table } from '../../schema/model.ts';
import { NATIVE } from '../../values/index.ts';
import { type Execution, type Planning, UNSET } from '../statement.ts';
import type { IntegerTerm } from '../syntax/ast.ts';
import { planTerm } from '../terms/index.ts';

/** The most rows, or groups, to return. */
export type Limit = (execution: Execution) => number;

/** The greatest int, which to Cassandra means no limit. */
export const NO_LIMIT = 2 ** 31 - 1;

const MARKER_NAMES = { LIMIT: '[limit]', 'PER PARTITION LIMIT': '[per_partition_limit]' };

const unlimited: Limit = () => NO_LIMIT;

export function planLimit(
  node: IntegerTerm | undefined,
  clause: keyof typeof MARKER_NAMES,
  { keyspace, name }: Table,
  planning: Planning,
): Limit {
  if (!node) return unlimited;
  const term = planTerm(node, { keyspace, table: name, name: MARKER_NAMES[clause], type: NATIVE.int }, planning);
  const refusal = (): Error => invalid(`${clause} must be 1 or more.`, { span: node.span });
  if (node.kind === 'constant' && Number(node.text) < 1) throw refusal();
  return (execution) => {
    const value = term(execution);
    if (value === UNSET) return NO_LIMIT;
    if (typeof value !== 'number' || value < 1) throw refusal();
    return value;
  };
}
