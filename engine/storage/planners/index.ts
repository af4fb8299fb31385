import { levelledSSTableBytes, planLevelled } from './levelled.ts';
import type { CompactionPlan, Options, SSTableInfo } from './plan.ts';
import { planSizeTiered } from './size-tiered.ts';
import { planTimeWindow } from './time-window.ts';

export type { CompactionPlan, SSTableInfo };

/**
 * The next compaction that a table's strategy wants on one node, if any. The unified strategy runs as size-tiered.
 * What died before `overdueSeconds` is past the grace period.
 * A class can shrink `megabyteBytes`, so that tiers and levels form from a few rows.
 */
export function planCompaction(
  options: Options,
  sstables: readonly SSTableInfo[],
  overdueSeconds: number,
  megabyteBytes = 2 ** 20,
): CompactionPlan | undefined {
  if (options.enabled?.toLowerCase() === 'false') return undefined;
  if (isLevelled(options)) return planLevelled(options, sstables, megabyteBytes);
  if (options.class.endsWith('TimeWindowCompactionStrategy')) {
    return planTimeWindow(options, sstables, overdueSeconds, megabyteBytes);
  }
  return planSizeTiered(options, sstables, megabyteBytes);
}

/** Where the result of compacting everything goes: into one SSTable, unless the strategy keeps them all of one size. */
export function majorDestination(options: Options, megabyteBytes: number): Pick<CompactionPlan, 'level' | 'maxBytes'> {
  return isLevelled(options) ? { level: 1, maxBytes: levelledSSTableBytes(options, megabyteBytes) } : { level: 0 };
}

function isLevelled(options: Options): boolean {
  return options.class.endsWith('LeveledCompactionStrategy');
}
