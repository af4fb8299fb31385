/**
 * The modelling tools. Each takes the user's cluster, of which it reads only the schema and the ring, and answers with
 * plain data. Bad input throws a `Refusal`.
 */
import { compareKeys } from './compare.ts';
import { judgeQueries } from './judge.ts';
import { proposeForEntity, proposeForQuery } from './propose.ts';
import { reviewSchema, schemaScript } from './review.ts';
import { compareRowKeys } from './row-keys.ts';
import { expectationOf, sizeTable } from './sizing.ts';

export const advisors = {
  compareKeys,
  compareRowKeys,
  expectationOf,
  judgeQueries,
  proposeForEntity,
  proposeForQuery,
  reviewSchema,
  schemaScript,
  sizeTable,
};

export type { Comparison, Flaw, Trial } from './compare.ts';
export type { Cost } from './cost.ts';
export type { Judgement } from './judge.ts';
export type { NodeShare } from './projection.ts';
export type { EntityRequest, Proposal } from './propose.ts';
export type { SchemaReview } from './review.ts';
export type { Risk } from './risks.ts';
export type { RowKeyComparison, RowKeyTrial } from './row-keys.ts';
export type { Expectation, Sizing } from './sizing.ts';
export type { Workload, Workloads } from './workload.ts';
