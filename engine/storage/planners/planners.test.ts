import { describe, expect, it } from 'vitest';
import { planCompaction } from './index.ts';

const MB = 2 ** 20;
const DAY = 86_400e6;
const base = {
  level: 0,
  deadAtSeconds: Infinity,
  bytes: 100,
  firstToken: 0n,
  lastToken: 100n,
  minTimestampMicros: 0,
  maxTimestampMicros: 0,
};
const plan = (strategy, files, options = {}, now = 0) =>
  planCompaction(
    { class: `org.apache.cassandra.db.compaction.${strategy}CompactionStrategy`, ...options },
    files.map((file, i) => ({ ...base, generation: i + 1, ...file })),
    now,
  );
const sized = (...megabytes) => megabytes.map((size) => ({ bytes: size * MB }));

describe.each(['SizeTiered', 'Unified'])('%s compaction', (strategy) => {
  it('waits for the fourth small SSTable', () => {
    expect(plan(strategy, sized(1, 9, 40))).toBeUndefined();
    expect(plan(strategy, sized(1, 9, 40, 2))?.inputs).toEqual([1, 2, 3, 4]);
  });

  it('leaves out an SSTable of another size', () => {
    expect(plan(strategy, sized(100, 900, 110, 120, 90))?.inputs).toEqual([1, 3, 4, 5]);
  });

  it('obeys its thresholds and its switch', () => {
    expect(plan(strategy, sized(1, 1, 1), { min_threshold: '2', max_threshold: '2' })?.inputs).toEqual([1, 2]);
    expect(plan(strategy, sized(1, 1, 1, 1), { enabled: 'false' })).toBeUndefined();
  });
});

describe('levelled compaction', () => {
  const levelled = (files) => plan('Leveled', files, { sstable_size_in_mb: '1', fanout_size: '2' });
  const at = (level, firstToken, lastToken) => ({ level, bytes: MB, firstToken, lastToken });

  it('merges small flushes within level 0', () => {
    expect(levelled([{}])).toBeUndefined();
    expect(levelled([{}, {}])).toMatchObject({ inputs: [1, 2], level: 0 });
  });

  it('takes in whatever lies between the flushed SSTables, so that level 1 never overlaps', () => {
    const files = [at(0, 0n, 10n), at(0, 40n, 50n), at(1, 20n, 30n), at(1, 60n, 70n)];
    expect(levelled(files)).toMatchObject({ inputs: [1, 2, 3], level: 1, maxBytes: MB });
  });

  it('moves one SSTable out of a level that is over its size', () => {
    const files = [at(1, 0n, 10n), at(1, 20n, 30n), at(1, 40n, 50n), at(2, 5n, 15n), at(2, 16n, 90n)];
    expect(levelled(files)).toMatchObject({ inputs: [1, 4], level: 2 });
  });
});

describe('time-window compaction', () => {
  const on = (...days) => days.map((day) => ({ minTimestampMicros: day * DAY, maxTimestampMicros: day * DAY }));

  it('never merges two windows', () => {
    expect(plan('TimeWindow', on(1, 2, 3, 4, 4, 4))).toBeUndefined();
    expect(plan('TimeWindow', on(1, 4, 4, 4, 4))?.inputs).toEqual([2, 3, 4, 5]);
  });

  it('leaves one SSTable in a window that has closed', () => {
    expect(plan('TimeWindow', on(1, 1.5, 2))?.inputs).toEqual([1, 2]);
  });

  it('drops an expired SSTable, unless it may hide older data', () => {
    const [first, second] = on(1, 2);
    expect(plan('TimeWindow', [{ ...first, deadAtSeconds: 5 }, second], {}, 6)?.inputs).toEqual([1]);
    expect(plan('TimeWindow', [{ ...first, deadAtSeconds: 5 }, second], {}, 4)).toBeUndefined();
    expect(plan('TimeWindow', [first, { ...second, deadAtSeconds: 5 }], {}, 6)).toBeUndefined();
  });
});
