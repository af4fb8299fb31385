import { type CompactionPlan, generations, numberOption, type Options, type SSTableInfo, totalBytes } from './plan.ts';

/**
 * Merges SSTables of about one size once there are enough of them. Each byte is rewritten seldom, but one partition may lie
 * in an SSTable of every size.
 */
export function planSizeTiered(
  options: Options,
  sstables: readonly SSTableInfo[],
  megabyteBytes: number,
): CompactionPlan | undefined {
  const low = numberOption(options, 'bucket_low', 0.5);
  const high = numberOption(options, 'bucket_high', 1.5);
  const smallBytes = numberOption(options, 'min_sstable_size', 50 * megabyteBytes);
  const minThreshold = numberOption(options, 'min_threshold', 4);

  const buckets: SSTableInfo[][] = [];
  for (const sstable of sstables.toSorted((a, b) => a.bytes - b.bytes)) {
    const { bytes } = sstable;
    const bucket = buckets.find((members) => {
      const mean = totalBytes(members) / members.length;
      return (bytes > mean * low && bytes < mean * high) || (bytes < smallBytes && mean < smallBytes);
    });
    if (bucket) bucket.push(sstable);
    else buckets.push([sstable]);
  }

  const full = buckets.find(({ length }) => length >= Math.max(2, minThreshold));
  if (!full) return undefined;
  const alike = full.every(({ bytes }) => bytes < smallBytes)
    ? 'are small enough to share a tier'
    : 'are of about one size';
  return {
    inputs: generations(full.slice(0, numberOption(options, 'max_threshold', 32))),
    level: 0,
    reason: `${full.length} SSTables ${alike}, and min_threshold is ${minThreshold}`,
  };
}
