/**
 * WHERE clauses. Storage can do three things: go to a partition by its key, read an unbroken run of its sorted rows, and
 * look a term up in an index. Every rule here follows from that. What none of the three can do is left to a filter, which
 * a SELECT must ask for and a write cannot have.
 */
export { comparisonTest, containsKeyTest, containsTest, inTest, mapEntry, type ValueTest } from './operators.ts';
export { checkPartitionKey, planValues } from './partitions.ts';
export { markerPositions } from './restriction.ts';
export { planViewWhere } from './view.ts';
export { planWriteWhere, type WriteWhere } from './write.ts';
