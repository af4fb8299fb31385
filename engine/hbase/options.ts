/** The options of families and tables: reading them as they were typed, and checking them. */
import type { Bytes } from '../regions/cell.ts';
import {
  BLOOM_PREFIX_KEY,
  type Family,
  FOREVER,
  type Properties,
  type TableDescriptor,
} from '../regions/descriptor.ts';
import { quoted } from './bytes.ts';
import { badArgument, doNotRetry } from './refusal.ts';

const KB = 1024;
const MB = KB * KB;
const SIZE_UNITS = ['B', 'KB', 'MB', 'GB', 'TB'];
const TTL_UNITS = { DAY: 86_400, HOUR: 3600, MINUTE: 60, SECOND: 1 };
const SPLIT_POLICIES = ['Stepping', 'DisabledRegion', 'ConstantSizeRegion'].map(
  (name) => `org.apache.hadoop.hbase.regionserver.${name}SplitPolicy`,
);
const [STEPPING, NEVER] = SPLIT_POLICIES;
const SANITY_CHECKS = 'hbase.table.sanity.checks';

export function newFamily(name: Bytes): Family {
  if (name === '' || name.startsWith('.') || /[^ -~\x80-\xff]|[:/\\]/.test(name)) {
    throw badArgument(`${quoted(name)} cannot be the name of a family.`, {
      why: 'A family is a folder, so its name is not empty, does not start with a dot, and has no colon or slash. Qualifiers are never declared: put makes them.',
      typed: name,
    });
  }
  return {
    name,
    versions: 1,
    minVersions: 0,
    ttlSeconds: FOREVER,
    keepDeletedCells: 'FALSE',
    newVersionBehavior: false,
    compression: 'NONE',
    bloomFilter: 'ROW',
    blockBytes: 64 * KB,
    blockCache: true,
    inMemory: false,
    blockEncoding: 'NONE',
    indexEncoding: 'NONE',
    replicationScope: 0,
    metadata: new Map(),
    configuration: new Map(),
  };
}

function whole(text: string, option: string, least = -FOREVER): number {
  if (/^[-+]?\d+$/.test(text) && Number(text) >= least && Number(text) <= FOREVER) return Number(text);
  throw badArgument(`${option} takes a whole number${least >= 0 ? ` from ${least}` : ''}, not ${quoted(text)}.`);
}

/** Java reads anything but `true` as false. */
function truth(text: string): boolean {
  return text.toLowerCase() === 'true';
}

function oneOf<const Choice extends string>(text: string, option: string, choices: readonly Choice[]): Choice {
  const choice = choices.find((each) => each === text.toUpperCase());
  if (choice) return choice;
  throw badArgument(`${option} is one of ${choices.join(', ')}.`, { typed: text, known: choices });
}

/** Bytes, or a sum such as `1GB 512MB`. */
function size(text: string, option: string): number {
  if (!/^(?:\d{1,15} ?[KMGT]?B ?){0,5}\d{0,15}$/i.test(text) || text === '')
    throw badArgument(`${option} takes a size in bytes, not ${quoted(text)}.`);
  const parts = [...text.toUpperCase().matchAll(/(\d+) ?([KMGT]?B)?/g)];
  return parts.reduce((bytes, [, amount, unit]) => bytes + Number(amount) * KB ** SIZE_UNITS.indexOf(unit ?? 'B'), 0);
}

function ttl(text: string): number {
  if (text.toUpperCase() === 'FOREVER') return FOREVER;
  // What describe prints, with the same time again in brackets, can be typed back.
  const words = text.toUpperCase().replace(/ \([^(]*\)$/, '');
  if (!/^(?:\d+ (?:DAY|HOUR|MINUTE|SECOND)S? ?)+$/.test(words)) return whole(text, 'TTL');
  const parts = [...words.matchAll(/(?<!\d)(\d+) (DAY|HOUR|MINUTE|SECOND)/g)];
  const seconds = parts.reduce((sum, [, amount, unit]) => sum + Number(amount) * TTL_UNITS[unit as 'DAY'], 0);
  return whole(String(seconds), 'TTL');
}

function inUnits(amount: number, units: readonly (readonly [string, number])[]): [number, string][] {
  let rest = amount;
  return units.flatMap(([unit, each]): [number, string][] => {
    const count = Math.floor(rest / each);
    rest %= each;
    return count > 0 ? [[count, unit]] : [];
  });
}

export function describeTtl(seconds: number): string {
  if (seconds === FOREVER) return 'FOREVER';
  const spell = ([count, unit]: [number, string]): string => `${count} ${unit}${count === 1 ? '' : 'S'}`;
  const parts = inUnits(seconds, Object.entries(TTL_UNITS)).map(spell);
  return seconds < 60 ? spell([seconds, 'SECOND']) : `${seconds} SECONDS (${parts.join(' ')})`;
}

export function describeSize(bytes: number): string {
  const parts = inUnits(bytes, SIZE_UNITS.map((unit, i) => [unit, KB ** i] as const).reverse());
  return bytes < KB ? `${bytes} B` : `${bytes} B (${parts.map((part) => part.join('')).join(' ')})`;
}

type Setter = (text: string, option: string, family: Family) => Partial<Family>;

/** An option that is kept and shown, and changes no answer. */
function noted(read: (text: string, option: string) => unknown): Setter {
  return (text, option, { metadata }) => ({ metadata: new Map(metadata).set(option, String(read(text, option))) });
}

const COMPRESSIONS = ['NONE', 'GZ', 'SNAPPY', 'LZO', 'LZ4', 'BZIP2', 'ZSTD', 'LZMA', 'BROTLI'];

export const FAMILY_OPTIONS: ReadonlyMap<string, Setter> = new Map<string, Setter>([
  ['VERSIONS', (text, option) => ({ versions: whole(text, option, 1) })],
  ['MIN_VERSIONS', (text, option) => ({ minVersions: whole(text, option, 0) })],
  ['TTL', (text) => ({ ttlSeconds: ttl(text) })],
  ['KEEP_DELETED_CELLS', (text, option) => ({ keepDeletedCells: oneOf(text, option, ['FALSE', 'TRUE', 'TTL']) })],
  ['NEW_VERSION_BEHAVIOR', (text, ...rest) => ({ ...noted(truth)(text, ...rest), newVersionBehavior: truth(text) })],
  ['COMPRESSION', (text, option) => ({ compression: oneOf(text, option, COMPRESSIONS) })],
  [
    'BLOOMFILTER',
    (text, option) => ({ bloomFilter: oneOf(text, option, ['NONE', 'ROW', 'ROWCOL', 'ROWPREFIX_FIXED_LENGTH']) }),
  ],
  ['BLOCKSIZE', (text, option) => ({ blockBytes: size(text, option) })],
  ['BLOCKCACHE', (text) => ({ blockCache: truth(text) })],
  ['IN_MEMORY', (text) => ({ inMemory: truth(text) })],
  [
    'DATA_BLOCK_ENCODING',
    (text, option) => ({ blockEncoding: oneOf(text, option, ['NONE', 'PREFIX', 'DIFF', 'FAST_DIFF', 'ROW_INDEX_V1']) }),
  ],
  ['INDEX_BLOCK_ENCODING', (text, option) => ({ indexEncoding: oneOf(text, option, ['NONE', 'PREFIX_TREE']) })],
  ['REPLICATION_SCOPE', (text, option) => ({ replicationScope: Number(oneOf(text, option, ['0', '1'])) })],
  ['STORAGE_POLICY', noted((text) => text.toUpperCase())],
  ['COMPRESSION_COMPACT', noted((text, option) => oneOf(text, option, COMPRESSIONS))],
  ['IN_MEMORY_COMPACTION', noted((text, option) => oneOf(text, option, ['NONE', 'BASIC', 'EAGER', 'ADAPTIVE']))],
  ['IS_MOB', noted(truth)],
  ['MOB_THRESHOLD', noted(size)],
  ['DFS_REPLICATION', noted(whole)],
  ['CACHE_DATA_ON_WRITE', noted(truth)],
  ['CACHE_INDEX_ON_WRITE', noted(truth)],
  ['CACHE_BLOOMS_ON_WRITE', noted(truth)],
  ['EVICT_BLOCKS_ON_CLOSE', noted(truth)],
  ['PREFETCH_BLOCKS_ON_OPEN', noted(truth)],
]);

type Reader = (text: string, option: string) => string | number | boolean;

export const TABLE_OPTIONS: ReadonlyMap<string, Reader> = new Map<string, Reader>([
  ['MAX_FILESIZE', size],
  ['MEMSTORE_FLUSHSIZE', size],
  ['READONLY', truth],
  ['COMPACTION_ENABLED', truth],
  ['SPLIT_ENABLED', truth],
  ['MERGE_ENABLED', truth],
  ['NORMALIZATION_ENABLED', truth],
  ['REGION_REPLICATION', whole],
  [
    'DURABILITY',
    (text, option) => oneOf(text, option, ['USE_DEFAULT', 'SKIP_WAL', 'ASYNC_WAL', 'SYNC_WAL', 'FSYNC_WAL']),
  ],
]);

/** A region flushes when its MemStores hold so many bytes. */
export function flushBytes({ attributes }: TableDescriptor): number {
  return Number(attributes.get('MEMSTORE_FLUSHSIZE') ?? 128 * MB);
}

/** A region splits when its files hold more than this. `isAlone` says that its server has no other of the table's. */
export function splitBytes(descriptor: TableDescriptor, isAlone: boolean): number {
  const policy = descriptor.metadata.get('SPLIT_POLICY') ?? STEPPING;
  if (policy === NEVER) return Infinity;
  return isAlone && policy === STEPPING ? 2 * flushBytes(descriptor) : maxFileBytes(descriptor);
}

function maxFileBytes({ attributes }: TableDescriptor): number {
  return Number(attributes.get('MAX_FILESIZE') ?? 10 * KB * MB);
}

export function sortedEntries(properties: Properties): [string, string][] {
  return [...properties].sort(([a], [b]) => (a < b ? -1 : 1));
}

/** What the master checks before it accepts a definition. A table can turn the checks of sizes off. */
export function checkDescriptor(descriptor: TableDescriptor): void {
  const require = (holds: boolean, rule: string, why?: string): void => {
    if (!holds) throw doNotRetry(rule, { why });
  };
  require(descriptor.families.length > 0, 'A table must keep at least one family.');
  for (const { ttlSeconds, minVersions, versions, bloomFilter, configuration } of descriptor.families) {
    require(ttlSeconds > 0, 'A family’s TTL is at least one second.');
    require(minVersions <= versions, `MIN_VERSIONS (${minVersions}) cannot be more than VERSIONS (${versions}).`);
    require(bloomFilter !== 'ROWPREFIX_FIXED_LENGTH' ||
      Number(configuration.get(BLOOM_PREFIX_KEY)) >
        0, `This Bloom filter needs CONFIGURATION => {'${BLOOM_PREFIX_KEY}' => LENGTH}.`);
  }
  const policy = descriptor.metadata.get('SPLIT_POLICY') ?? STEPPING;
  require(SPLIT_POLICIES.includes(policy), `Ringside has these split policies: ${SPLIT_POLICIES.join(', ')}.`);
  if (descriptor.metadata.get(SANITY_CHECKS) === 'false') return;
  const why = `Smaller ones are allowed in a table with CONFIGURATION => {'${SANITY_CHECKS}' => 'false'}.`;
  require(maxFileBytes(descriptor) >= 2 * MB, 'MAX_FILESIZE is at least 2 MB.', why);
  require(flushBytes(descriptor) >= MB, 'MEMSTORE_FLUSHSIZE is at least 1 MB.', why);
  for (const { blockBytes } of descriptor.families)
    require(blockBytes >= KB && blockBytes <= 16 * MB, 'BLOCKSIZE is from 1 KB to 16 MB.');
}
