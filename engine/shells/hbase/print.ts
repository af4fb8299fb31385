/** Cells and definitions, laid out as the real shell prints them. */
import { printable, toArray, toText, viewOf } from '../../hbase/bytes.ts';
import { describeSize, describeTtl, sortedEntries } from '../../hbase/options.ts';
import { badArgument } from '../../hbase/refusal.ts';
import { type Bytes, CELL_TYPES, type KeyValue, PUT } from '../../regions/cell.ts';
import type { Family, Properties, TableDescriptor } from '../../regions/descriptor.ts';
import { formatDouble, formatTimestamp, toHex } from '../../values/index.ts';
import type { Integer } from '../../values/type.ts';

export type Formatter = (bytes: Bytes) => string;

/** The real shell gives the left column a quarter of the terminal. This suits the page's narrow one. */
const LEFT_WIDTH = 14;
const GAPS = Array.from({ length: LEFT_WIDTH + 1 }, (_, used) => ' '.repeat(LEFT_WIDTH + 2 - used));

function fixedWidth(name: string, width: number, read: (view: DataView) => unknown): [string, Formatter] {
  const formatter: Formatter = (bytes) => {
    if (bytes.length >= width) return String(read(viewOf(bytes)));
    throw badArgument(`${name} needs ${width} bytes, and this has ${bytes.length}.`, {
      why: 'HBase keeps no types. A formatter only reads the bytes as if a program had written a number there.',
    });
  };
  return [name, formatter];
}

/** The methods of Java's `Bytes` class that turn bytes into text. */
export const FORMATTERS: ReadonlyMap<string, Formatter> = new Map([
  ['toStringBinary', printable],
  ['toString', toText],
  ['toHex', (bytes) => toHex(toArray(bytes))],
  fixedWidth('toBoolean', 1, (view) => view.getInt8(0) !== 0),
  fixedWidth('toShort', 2, (view) => view.getInt16(0)),
  fixedWidth('toInt', 4, (view) => view.getInt32(0)),
  fixedWidth('toLong', 8, (view) => view.getBigInt64(0)),
  fixedWidth('toFloat', 4, (view) => formatDouble(view.getFloat32(0))),
  fixedWidth('toDouble', 8, (view) => formatDouble(view.getFloat64(0))),
]);

const DAY_MILLIS = 86_400_000;
const ZERO = '0'.charCodeAt(0);
const [COLON, POINT] = [...':.'].map((mark) => mark.charCodeAt(0));
/** Neighbouring cells were mostly written on the same day. */
let lastDay = { number: -1, text: '' };

/** `hh:mm:ss.mmm`, made in one piece, since a scan spends most of its time joining pieces. */
function timeOfDay(millis: number): string {
  const digit = (unit: number, base: number): number => ZERO + (((millis / unit) | 0) % base);
  // biome-ignore format: one line for each field
  return String.fromCharCode(
    digit(36_000_000, 10), digit(3_600_000, 10), COLON,
    digit(600_000, 6), digit(60_000, 10), COLON,
    digit(10_000, 6), digit(1000, 10), POINT,
    digit(100, 10), digit(10, 10), digit(1, 10),
  );
}

/** As Java's `LocalDateTime` prints: without milliseconds if they are 0, and then without seconds if they are. */
function describeTimestamp(millis: Integer): string {
  if (typeof millis === 'bigint' || millis % 1000 === 0)
    return `timestamp=${formatTimestamp(millis).replace(/(?:(?::00)?\.000)?Z$/, '')}`;
  const day = Math.floor(millis / DAY_MILLIS);
  if (day !== lastDay.number)
    lastDay = { number: day, text: ['timestamp=', formatTimestamp(millis).slice(0, -13)].join('') };
  return lastDay.text + timeOfDay((millis - day * DAY_MILLIS) | 0);
}

export function describeCell({ timestampMillis, type, value }: KeyValue, formatter: Formatter): string {
  return (
    describeTimestamp(timestampMillis) + (type === PUT ? `, value=${formatter(value)}` : `, type=${CELL_TYPES[type]}`)
  );
}

export function twoColumns(left: string, right: string): string {
  return left + GAPS[Math.min(left.length, LEFT_WIDTH)] + right;
}

function braced(parts: readonly string[]): string {
  return `{${parts.join(', ')}}`;
}

function named(title: string, properties: Properties): string[] {
  const pairs = sortedEntries(properties).map(([key, value]) => `'${printable(key)}' => '${printable(value)}'`);
  return pairs.length === 0 ? [] : [`${title} => ${braced(pairs)}`];
}

export function describeFamily(family: Family): string {
  const options = {
    NAME: printable(family.name),
    INDEX_BLOCK_ENCODING: family.indexEncoding,
    VERSIONS: family.versions,
    KEEP_DELETED_CELLS: family.keepDeletedCells,
    DATA_BLOCK_ENCODING: family.blockEncoding,
    TTL: describeTtl(family.ttlSeconds),
    MIN_VERSIONS: family.minVersions,
    REPLICATION_SCOPE: family.replicationScope,
    BLOOMFILTER: family.bloomFilter,
    IN_MEMORY: family.inMemory,
    COMPRESSION: family.compression,
    BLOCKCACHE: family.blockCache,
    BLOCKSIZE: describeSize(family.blockBytes),
  };
  return braced([
    ...Object.entries(options).map(([name, value]) => `${name} => '${value}'`),
    ...named('METADATA', family.metadata),
    ...named('CONFIGURATION', family.configuration),
  ]);
}

export function describeAttributes({ name, attributes, metadata }: TableDescriptor): string {
  const own = sortedEntries(attributes).map(
    ([key, value]) => `${key} => '${key.endsWith('SIZE') ? describeSize(Number(value)) : value}'`,
  );
  return `${toText(name)}, {TABLE_ATTRIBUTES => ${braced([...own, ...named('METADATA', metadata)])}}`;
}
