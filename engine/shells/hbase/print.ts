/** Cells and definitions, laid out as the real shell prints them. */
import { printable, toArray, toText, viewOf } from '../../hbase/bytes.ts';
import { describeSize, describeTtl, sortedEntries } from '../../hbase/options.ts';
import { badArgument } from '../../hbase/refusal.ts';
import { type Bytes, CELL_TYPES, type KeyValue, PUT } from '../../regions/cell.ts';
import type { Family, Properties, TableDescriptor } from '../../regions/descriptor.ts';
import { formatDouble, formatTimestamp, toHex } from '../../values/index.ts';
import type { Integer } from '../../values/type.ts';

export type Formatter = (bytes: Bytes) => string;

/** The real shell gives the left column a quarter of the terminal. */
const LEFT_WIDTH = 20;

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

/** Neighbouring cells were mostly written in the same minute. */
let lastMinute = { startMillis: -Infinity, text: '' };
const THREE_DIGITS = (value: number): string => String(1000 + value).slice(1);

/** As Java's `LocalDateTime` prints: without milliseconds if they are 0, and then without seconds if they are. */
export function localTime(millis: Integer): string {
  if (typeof millis === 'bigint') return formatTimestamp(millis).replace(/(?:(?::00)?\.000)?Z$/, '');
  const within = millis % 60_000;
  if (millis - within !== lastMinute.startMillis)
    lastMinute = { startMillis: millis - within, text: formatTimestamp(millis).slice(0, -8) };
  if (within === 0) return lastMinute.text;
  const seconds = Math.floor(within / 1000);
  const fraction = within % 1000 === 0 ? '' : `.${THREE_DIGITS(within % 1000)}`;
  return `${lastMinute.text}${seconds < 10 ? ':0' : ':'}${seconds}${fraction}`;
}

export function describeCell({ timestampMillis, type, value }: KeyValue, formatter: Formatter): string {
  return `timestamp=${localTime(timestampMillis)}, ${type === PUT ? `value=${formatter(value)}` : `type=${CELL_TYPES[type]}`}`;
}

export function twoColumns(left: string, right: string): string {
  return `${left.padEnd(LEFT_WIDTH)}  ${right}`;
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
