import { type CompactionPlan, generations, numberOption, type Options, overlaps, type SSTableInfo } from './plan.ts';
import { planSizeTiered } from './size-tiered.ts';

const UNIT_SECONDS: Readonly<Record<string, number>> = { MINUTES: 60, HOURS: 3600, DAYS: 86_400 };
const TICKS_PER_SECOND: Readonly<Record<string, number>> = {
  SECONDS: 1,
  MILLISECONDS: 1e3,
  MICROSECONDS: 1e6,
  NANOSECONDS: 1e9,
};

/**
 * Groups SSTables by the window of time that holds their newest write, and never merges two windows. Data that expires
 * together then lies together, and goes a whole file at a time.
 */
export function planTimeWindow(
  options: Options,
  sstables: readonly SSTableInfo[],
  overdueSeconds: number,
  megabyteBytes: number,
): CompactionPlan | undefined {
  const expired = fullyExpired(sstables, overdueSeconds);
  if (expired.length > 0) {
    const reason = 'nothing in them is alive or within the grace period, and they hide nothing older';
    return { inputs: generations(expired), level: 0, reason };
  }

  const windowSeconds =
    UNIT_SECONDS[options.compaction_window_unit ?? 'DAYS'] * numberOption(options, 'compaction_window_size', 1);
  const windowTicks = windowSeconds * TICKS_PER_SECOND[options.timestamp_resolution ?? 'MICROSECONDS'];
  const windows = new Map<number, SSTableInfo[]>();
  for (const sstable of sstables) {
    const window = Math.floor(Number(sstable.maxTimestampMicros) / windowTicks);
    windows.set(window, [...(windows.get(window) ?? []), sstable]);
  }

  const [newest = [], ...older] = [...windows].sort(([a], [b]) => b - a).map(([, members]) => members);
  const tiered = planSizeTiered(options, newest, megabyteBytes);
  if (tiered) return { ...tiered, reason: `in the newest time window, ${tiered.reason}` };
  const closed = older.find(({ length }) => length > 1);
  if (!closed) return undefined;
  return {
    inputs: generations(closed).slice(0, numberOption(options, 'max_threshold', 32)),
    level: 0,
    reason: `a time window has closed with ${closed.length} SSTables, and needs only one`,
  };
}

/** A file of nothing but overdue tombstones must stay while another file may hold something older that they delete. */
function fullyExpired(sstables: readonly SSTableInfo[], overdueSeconds: number): SSTableInfo[] {
  const isOverdue = ({ deadAtSeconds }: SSTableInfo): boolean => deadAtSeconds < overdueSeconds;
  const live = sstables.filter((sstable) => !isOverdue(sstable));
  return sstables
    .filter(isOverdue)
    .filter((dead) =>
      live.every((other) => !overlaps(dead, other) || other.minTimestampMicros > dead.maxTimestampMicros),
    );
}
