import { planLevelled } from './levelled.ts';
import type { CompactionPlan, Options, SSTableInfo } from './plan.ts';
import { planSizeTiered } from './size-tiered.ts';
import { planTimeWindow } from './time-window.ts';

export type { CompactionPlan, SSTableInfo };

/**
 * The next compaction that a table's strategy wants on one node, if any. The unified strategy runs as size-tiered.
 * A class can shrink `megabyteBytes`, so that tiers and levels form from a few rows.
 */
export function planCompaction(
  options: Options,
  sstables: readonly SSTableInfo[],
  nowSeconds: number,
  megabyteBytes = 2 ** 20,
): CompactionPlan | undefined {
  if (options.enabled?.toLowerCase() === 'false') return undefined;
  if (options.class.endsWith('LeveledCompactionStrategy')) return planLevelled(options, sstables, megabyteBytes);
  if (options.class.endsWith('TimeWindowCompactionStrategy')) {
    return planTimeWindow(options, sstables, nowSeconds, megabyteBytes);
  }
  return planSizeTiered(options, sstables, megabyteBytes);
}
