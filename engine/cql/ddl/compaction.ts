/** The `compaction` option: which strategy merges a table's SSTables, and with what settings. */
import { replaceSpan } from '../names.ts';
import type { Property } from '../syntax/ast.ts';
import { config, type Drafting } from './draft.ts';
import { ANYTHING, BOOLEAN, choiceRule, numberRule, OptionMap, type Rule, wholeRule } from './properties.ts';

const PACKAGE = 'org.apache.cassandra.db.compaction';
const MEBIBYTE = 2 ** 20;

/** The bytes in a size such as `100MiB` or `1.5GB`. */
function bytesIn(text: string): number {
  const [, amount, prefix, binary] = /^\s*(\d+(?:\.\d+)?)\s*(?:([kKMGTPE])(i)?)?B\s*$/.exec(text) ?? [];
  return Number(amount) * (binary ? 1024 : 1000) ** (prefix ? 'KMGTPE'.indexOf(prefix.toUpperCase()) + 1 : 0);
}

function isScaling(text: string): boolean {
  return text.split(',').every((level) => /^(N|[+-]?\d+|[LT]0*([2-9]|[1-9]\d+))$/.test(level.trim()));
}

const LARGE_SIZE: Rule = ['a size of at least 1MiB, with its unit', (text) => bytesIn(text) >= MEBIBYTE];

const COMMON = {
  class: ANYTHING,
  enabled: BOOLEAN,
  tombstone_threshold: numberRule('a number from 0 up', (value) => value >= 0),
  tombstone_compaction_interval: wholeRule(0, Number.MAX_SAFE_INTEGER),
  unchecked_tombstone_compaction: BOOLEAN,
  log_all: BOOLEAN,
  only_purge_repaired_tombstones: ANYTHING,
  provide_overlapping_tombstones: choiceRule(['NONE', 'ROW', 'CELL'], true),
};

const SIZE_TIERED = {
  ...COMMON,
  min_threshold: wholeRule(2),
  max_threshold: wholeRule(2),
  min_sstable_size: wholeRule(0, Number.MAX_SAFE_INTEGER),
  bucket_low: numberRule('a number'),
  bucket_high: numberRule('a number'),
};

const RULES = {
  SizeTieredCompactionStrategy: SIZE_TIERED,
  LeveledCompactionStrategy: {
    ...SIZE_TIERED,
    sstable_size_in_mb: wholeRule(1),
    fanout_size: wholeRule(1),
    single_sstable_uplevel: ANYTHING,
  },
  TimeWindowCompactionStrategy: {
    ...SIZE_TIERED,
    compaction_window_unit: choiceRule(['MINUTES', 'HOURS', 'DAYS'], false),
    compaction_window_size: wholeRule(1),
    timestamp_resolution: choiceRule(['SECONDS', 'MILLISECONDS', 'MICROSECONDS', 'NANOSECONDS'], false),
    expired_sstable_check_frequency_seconds: wholeRule(0, Number.MAX_SAFE_INTEGER),
    unsafe_aggressive_sstable_expiration: [
      'false, unless every node was started with leave to use it',
      (text) => /^false$/i.test(text),
    ],
  },
  UnifiedCompactionStrategy: {
    ...COMMON,
    scaling_parameters: ['a list of levels such as T4, N or L10', isScaling],
    target_sstable_size: LARGE_SIZE,
    flush_size_override: LARGE_SIZE,
    min_sstable_size: ['a size with its unit, such as 100MiB', (text) => bytesIn(text) >= 0],
    base_shard_count: wholeRule(1),
    sstable_growth: numberRule('a number from 0 to 1', (value) => value >= 0 && value <= 1),
    max_sstables_to_compact: wholeRule(-(2 ** 31)),
    expired_sstable_check_frequency_seconds: wholeRule(1, Number.MAX_SAFE_INTEGER),
    unsafe_aggressive_sstable_expiration: BOOLEAN,
    overlap_inclusion_method: choiceRule(['NONE', 'SINGLE', 'TRANSITIVE'], true),
  },
} satisfies Record<string, Record<string, Rule>>;

const STRATEGIES = Object.keys(RULES) as (keyof typeof RULES)[];
const TOP_LEVEL = 8;

export function readCompaction(property: Property, drafting: Drafting): Record<string, string> {
  const written = property.value.kind === 'constant' ? property.value.text : '';
  const likely = STRATEGIES.find((name) => written.endsWith(name)) ?? STRATEGIES[0];
  const map = new OptionMap(property, `{'class': '${likely}'}`, drafting);
  if (map.get('class')?.endsWith('DateTieredCompactionStrategy')) {
    const statement = replaceSpan(drafting.text, map.span, "{'class': 'TimeWindowCompactionStrategy'}");
    throw config('DateTieredCompactionStrategy was removed in Cassandra 5.0.', {
      span: map.spanOf('class'),
      why: 'TimeWindowCompactionStrategy replaced it, and also keeps data of the same age together.',
      fixes: [{ title: 'Use TimeWindowCompactionStrategy', statement }],
    });
  }
  const strategy = map.className('compaction strategy', PACKAGE, STRATEGIES);
  map.check(strategy, RULES[strategy]);
  const options = { ...map.toRecord(), class: `${PACKAGE}.${strategy}` };
  const demand = (holds: boolean, message: string): void => {
    if (!holds) throw config(message, { span: map.span });
  };
  const number = (key: string, fallback: number): number => Number(map.get(key) ?? fallback);
  if (strategy === 'UnifiedCompactionStrategy') {
    const least = bytesIn(map.get('min_sstable_size') ?? '0B');
    const target = bytesIn(map.get('target_sstable_size') ?? '1GiB');
    demand(least < target * Math.SQRT1_2, "'min_sstable_size' must be below 70% of 'target_sstable_size'.");
    drafting.notices.push(
      'Ringside keeps the options of UnifiedCompactionStrategy, but compacts the table as size-tiered.',
    );
    return options;
  }
  demand(number('min_threshold', 4) <= number('max_threshold', 32), "'min_threshold' cannot be above 'max_threshold'.");
  demand(number('bucket_low', 0.5) < number('bucket_high', 1.5), "'bucket_low' must be below 'bucket_high'.");
  const topLevelBytes = number('fanout_size', 10) ** TOP_LEVEL * number('sstable_size_in_mb', 160) * MEBIBYTE;
  demand(topLevelBytes < 2 ** 63, "With this 'fanout_size' and 'sstable_size_in_mb' the top level's size overflows.");
  return { max_threshold: '32', min_threshold: '4', ...options };
}
