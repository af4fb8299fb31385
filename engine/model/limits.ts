/** What the modelling tools take. The page's inputs keep to the same bounds. */
import { MAX_SHARDS, MAX_SUBJECTS } from '../shells/generate/limits.ts';

export const MAX_CANDIDATES = 3;

export const WORKLOAD_BOUNDS = {
  subjects: { min: 1, max: MAX_SUBJECTS },
  everySeconds: { min: 0.001, max: 366 * 86_400 },
  keepDays: { min: 0.001, max: 100 * 366 },
  shards: { min: 1, max: MAX_SHARDS },
  columnBytes: { min: 0, max: 2 ** 31 },
} as const;
