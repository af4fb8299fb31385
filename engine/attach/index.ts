/** Exploring a real Cassandra cluster. */
export type { Link, LinkAnswer, LinkRequest } from './link.ts';
export { Mirror, type Overview } from './mirror.ts';
export type { RealCell, RealPartition, RealRow } from './partition.ts';
export type { Permissions } from './run.ts';
export { RealService } from './service.ts';
export type { RealTrace } from './trace.ts';
