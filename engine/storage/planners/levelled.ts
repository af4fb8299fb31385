import { compareTokens } from '../../ring/partitioner.ts';
import {
  type CompactionPlan,
  generations,
  numberOption,
  type Options,
  overlaps,
  type SSTableInfo,
  totalBytes,
} from './plan.ts';

const TOP_LEVEL = 8;

export function levelledSSTableBytes(options: Options, megabyteBytes: number): number {
  return numberOption(options, 'sstable_size_in_mb', 160) * megabyteBytes;
}

/**
 * Flushes land in level 0. In every higher level the SSTables do not overlap, so a read needs at most one from each, and each
 * level holds `fanout_size` times as much as the one before. The price is that data is rewritten often.
 */
export function planLevelled(
  options: Options,
  sstables: readonly SSTableInfo[],
  megabyteBytes: number,
): CompactionPlan | undefined {
  const maxBytes = levelledSSTableBytes(options, megabyteBytes);
  const fanout = numberOption(options, 'fanout_size', 10);
  const inLevel = (level: number): SSTableInfo[] =>
    sstables.filter((sstable) => sstable.level === level).sort((a, b) => a.generation - b.generation);

  /** The chosen SSTables, with all in the next level that lie between their first and last tokens. */
  const withOverlap = (chosen: readonly SSTableInfo[], level: number): SSTableInfo[] => {
    const ends = chosen.flatMap((each) => [each.firstToken, each.lastToken]).sort(compareTokens);
    const span = { firstToken: ends[0], lastToken: ends[ends.length - 1] };
    return [...chosen, ...inLevel(level).filter((each) => overlaps(span, each))];
  };

  for (let level = TOP_LEVEL - 1; level > 0; level--) {
    const members = inLevel(level);
    const bytes = totalBytes(members);
    const capacity = maxBytes * fanout ** level;
    if (bytes <= capacity) continue;
    return {
      inputs: generations(withOverlap([members[0]], level + 1)),
      level: level + 1,
      maxBytes,
      reason: `level ${level} holds ${bytes} bytes and has room for ${capacity}, so its oldest SSTable moves to level ${level + 1}`,
    };
  }

  const flushed = inLevel(0).slice(0, numberOption(options, 'max_threshold', 32));
  const promote = totalBytes(flushed) > maxBytes;
  const inputs = generations(promote ? withOverlap(flushed, 1) : flushed);
  if (inputs.length < 2) return undefined;
  return promote
    ? { inputs, level: 1, maxBytes, reason: 'level 0 holds more than sstable_size_in_mb, so it merges into level 1' }
    : { inputs, level: 0, reason: `level 0 has ${inputs.length} SSTables, together still too small for level 1` };
}
