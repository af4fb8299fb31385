/** The options of tables and views, checked and stored in the spelling that Cassandra gives them. */
import { Refusal } from '../../errors.ts';
import { DEFAULT_OPTIONS } from '../../schema/build.ts';
import type { TableOptions } from '../../schema/model.ts';
import { formatDouble } from '../../values/index.ts';
import { replaceSpan } from '../names.ts';
import type { Property } from '../syntax/ast.ts';
import { type Token, tokenize } from '../syntax/lexer.ts';
import { readCompaction } from './compaction.ts';
import { config, type Drafting } from './draft.ts';
import {
  ANYTHING,
  booleanValue,
  choiceRule,
  numberRule,
  numberValue,
  OptionMap,
  parseInt32,
  type Rule,
  textValue,
  unknownProperty,
  wholeRule,
  wholeValue,
} from './properties.ts';

export const TWENTY_YEARS_SECONDS = 630_720_000;
/** What the largest bloom filter that Cassandra builds, at 20 bits a key, can achieve. */
const LEAST_FALSE_POSITIVE_CHANCE = 6.71e-5;

type Readers = {
  readonly [Name in keyof TableOptions]: (property: Property, drafting: Drafting) => TableOptions[Name];
};

const READERS: Readers = {
  additional_write_policy: readRetryPolicy,
  allow_auto_snapshot: booleanValue,
  bloom_filter_fp_chance: numberValue,
  caching: readCaching,
  cdc: booleanValue,
  comment: textValue,
  compaction: readCompaction,
  compression: readCompression,
  memtable: (property) =>
    textValue(property) === 'default' ? 'default' : refuse(property, "'default', the only memtable configured here"),
  crc_check_chance: numberValue,
  default_time_to_live: wholeValue,
  gc_grace_seconds: wholeValue,
  incremental_backups: booleanValue,
  max_index_interval: wholeValue,
  memtable_flush_period_in_ms: wholeValue,
  min_index_interval: wholeValue,
  read_repair: (property) => {
    const text = textValue(property).toUpperCase();
    return text === 'BLOCKING' || text === 'NONE' ? text : refuse(property, "'BLOCKING' or 'NONE'");
  },
  speculative_retry: readRetryPolicy,
};

/** Checked once every value has been read, so that a value of the wrong kind is reported first, as Cassandra does. */
const RANGES = new Map<string, readonly [min: number, max: number, wanted: string]>([
  [
    'bloom_filter_fp_chance',
    [LEAST_FALSE_POSITIVE_CHANCE + Number.EPSILON, 1, `above ${LEAST_FALSE_POSITIVE_CHANCE} and at most 1`],
  ],
  ['crc_check_chance', [0, 1, 'from 0 to 1']],
  ['default_time_to_live', [0, TWENTY_YEARS_SECONDS, `from 0 to ${TWENTY_YEARS_SECONDS} seconds (20 years)`]],
  ['gc_grace_seconds', [0, Infinity, '0 or more']],
  ['memtable_flush_period_in_ms', [0, Infinity, '0 or more']],
  ['min_index_interval', [1, Infinity, '1 or more']],
]);

/** `id` is for CREATE to read. Cassandra takes `extensions` from CQL, so that DESCRIBE's output runs, and keeps nothing. */
const KNOWN = [...Object.keys(READERS), 'id', 'extensions'];

const BY_CHANCE = 'was removed in Cassandra 4.0. A read now repairs only the replicas that it had to ask anyway.';
const RETIRED = new Map([
  ['read_repair_chance', BY_CHANCE],
  ['dclocal_read_repair_chance', BY_CHANCE],
  ['index_interval', 'was replaced by min_index_interval and max_index_interval.'],
  ['replicate_on_write', 'is gone from Cassandra: counters are always replicated when written.'],
  ['populate_io_cache_on_flush', 'is gone from Cassandra.'],
]);

/** Refuses options that do not exist. Cassandra does this before it looks at any value. */
function checkNames(properties: readonly Property[], drafting: Drafting): void {
  const unknown = properties.find(({ name }) => !KNOWN.includes(name.text));
  if (!unknown) return;
  const history = RETIRED.get(unknown.name.text);
  if (!history) throw unknownProperty(unknown, 'A table', KNOWN, drafting);
  const retired = properties.filter(({ name }) => RETIRED.has(name.text));
  const statement = retired.reduceRight(withoutProperty, drafting.text);
  const leavesNothing = retired.length === properties.length && /^alter$/.test(significant(drafting.text)[0].text);
  throw new Refusal('syntax', `${unknown.name.text} ${history}`, {
    span: unknown.span,
    fixes: leavesNothing
      ? []
      : [{ title: `Leave out ${retired.map(({ name }) => name.text).join(' and ')}`, statement }],
  });
}

function significant(text: string): Token[] {
  return tokenize(text).filter(({ kind }) => kind !== 'comment');
}

/** Removes an option with the AND that joins it, or with WITH if it is the only one. */
function withoutProperty(text: string, { span }: Property): string {
  const tokens = significant(text);
  const after = tokens.findIndex(({ start }) => start >= span.end);
  if (tokens[after]?.text === 'and') return replaceSpan(text, { start: span.start, end: tokens[after + 1].start }, '');
  const joiner = tokens.findIndex(({ start }) => start === span.start) - 1;
  return replaceSpan(text, { start: tokens[joiner - 1].end, end: span.end }, '');
}

/** Options that are not named keep their value in `current`, or their default on a new table. */
export function readTableOptions(
  properties: readonly Property[],
  current: TableOptions | undefined,
  drafting: Drafting,
): TableOptions {
  checkNames(properties, drafting);
  const given: Partial<TableOptions> = Object.fromEntries(
    properties
      .filter(({ name }) => Object.hasOwn(READERS, name.text))
      .map((property) => [property.name.text, READERS[property.name.text as keyof TableOptions](property, drafting)]),
  );
  properties.forEach(checkRange);
  // Levels bound how many SSTables a read can touch, so a smaller bloom filter will do.
  const levelled = !current && given.compaction?.class.endsWith('LeveledCompactionStrategy');
  const options = { ...(current ?? DEFAULT_OPTIONS), ...(levelled && { bloom_filter_fp_chance: 0.1 }), ...given };
  if (options.max_index_interval < options.min_index_interval) {
    const { span } = properties.find(({ name }) => name.text.endsWith('_index_interval')) ?? properties[0];
    throw config(`max_index_interval cannot be below min_index_interval, which is ${options.min_index_interval}.`, {
      span,
    });
  }
  if (given.cdc) drafting.notices.push('Ringside keeps the cdc option, but writes no change log.');
  return options;
}

function refuse({ name, value }: Property, wanted: string): never {
  throw config(`${name.text} must be ${wanted}.`, { span: value.span });
}

function checkRange(property: Property): void {
  const range = RANGES.get(property.name.text);
  if (range && (numberValue(property) < range[0] || numberValue(property) > range[1])) refuse(property, range[2]);
}

function readCaching(property: Property, drafting: Drafting): TableOptions['caching'] {
  const map = new OptionMap(property, "{'keys': 'ALL', 'rows_per_partition': 'NONE'}", drafting);
  map.check('caching', {
    keys: choiceRule(['ALL', 'NONE'], true),
    rows_per_partition: [
      'ALL, NONE or a number of rows',
      (text) => /^(all|none)$/i.test(text) || (/^\d+$/.test(text) && parseInt32(text) !== undefined),
    ],
  });
  const rows = map.get('rows_per_partition')?.toUpperCase() ?? 'NONE';
  const count = parseInt32(rows);
  return {
    keys: map.get('keys')?.toUpperCase() ?? 'NONE',
    rows_per_partition: count === 0 ? 'NONE' : count === 2 ** 31 - 1 ? 'ALL' : String(count ?? rows),
  };
}

const COMPRESSOR_RULES = {
  LZ4Compressor: {
    lz4_compressor_type: ['fast or high', (text) => text === 'fast' || text === 'high'],
    lz4_high_compressor_level: ANYTHING,
  },
  ZstdCompressor: { compression_level: wholeRule(-131_072, 22) },
  SnappyCompressor: {},
  DeflateCompressor: {},
  NoopCompressor: {},
} satisfies Record<string, Record<string, Rule>>;

function readCompression(property: Property, drafting: Drafting): Record<string, string> {
  const javaPackage = 'org.apache.cassandra.io.compress';
  const map = new OptionMap(property, "{'class': 'LZ4Compressor'}", drafting);
  const { enabled = 'true', min_compress_ratio: ratio, ...rest } = map.toRecord();
  if (map.entries.size === 0 || enabled.toLowerCase() !== 'true') {
    if (map.entries.size <= 1) return { enabled: 'false' };
    throw config('Compression that is switched off takes no other options.', { span: map.span });
  }
  const compressor = map.className(
    'compressor',
    javaPackage,
    Object.keys(COMPRESSOR_RULES) as (keyof typeof COMPRESSOR_RULES)[],
  );
  map.check(compressor, {
    class: ANYTHING,
    enabled: ANYTHING,
    chunk_length_in_kb: [
      'a power of two',
      (text) => Number.isInteger(Math.log2(parseInt32(text) ?? 0)) && Number(text) < 2 ** 21,
    ],
    min_compress_ratio: numberRule('0, or at least 1', (value) => value === 0 || value >= 1),
    ...COMPRESSOR_RULES[compressor],
  });
  return {
    ...rest,
    class: `${javaPackage}.${compressor}`,
    chunk_length_in_kb: String(Number(rest.chunk_length_in_kb ?? 16)),
    ...(Number(ratio) > 0 && { min_compress_ratio: formatDouble(Number(ratio)) }),
  };
}

/** When to ask one more replica: always, never, after a fixed time, after a percentile of past reads, or a mix. */
function readRetryPolicy(property: Property): string {
  const text = textValue(property).toLowerCase();
  const simple = (part: string): string | undefined => {
    const [, digits, unit] = /^(\d+(?:\.\d*)?|\.\d+)(ms|p|percentile)$/.exec(part) ?? [];
    const amount = Number(digits);
    if (unit === 'ms') return `${Math.trunc(amount)}ms`;
    return amount > 0 && amount < 100 ? `${Number(amount.toFixed(4))}p` : undefined;
  };
  if (text === 'always') return 'ALWAYS';
  if (text === 'none' || text === 'never') return 'NEVER';
  const [, pick, ...parts] = /^(min|max)\(([\w.]+)\s*,\s*([\w.]+)\)$/.exec(text) ?? [];
  const [percentile, fixed] = ['p', 'ms'].map((unit) => parts.map(simple).find((part) => part?.endsWith(unit)));
  if (percentile && fixed) return `${pick.toUpperCase()}(${percentile},${fixed})`;
  return (
    simple(text) ??
    refuse(
      property,
      "'ALWAYS', 'NEVER', a time such as '50ms', a percentile such as '99p', or the MIN or MAX of those two",
    )
  );
}
