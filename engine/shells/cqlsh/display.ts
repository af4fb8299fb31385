/** Values as cqlsh prints them. They are for reading: numbers are rounded, so this is not always CQL that runs. */
import {
  type CqlType,
  DATE_OF_1970,
  type Decimal,
  type Duration,
  EMPTY,
  type Entry,
  formatDate,
  formatDecimal,
  formatDuration,
  formatInet,
  formatTime,
  formatTimestamp,
  type Integer,
  quoteText,
  toHex,
  type Value,
} from '../../values/index.ts';
import { roundFloat } from './numbers.ts';

/** What differs between a table on the screen and a file that COPY writes. */
export interface Style {
  readonly nullText: string;
  readonly booleans: readonly [yes: string, no: string];
  /** The decimals kept of a column of doubles. */
  readonly doublePrecision: number;
  /** The decimals kept of any other float, and of a double inside a collection. */
  readonly floatPrecision: number;
  /** cqlsh's driver sorts sets and maps again, and orders UUIDs and addresses by their text. */
  readonly driverOrder: boolean;
  readonly text: (text: string) => string;
  readonly number: (digits: string) => string;
  readonly timestamp: (millis: number) => string;
}

/** cqlsh knows the years 1 to 9999. It prints any other day or instant as a number. */
const FIRST_DAY = -719_162;
const END_DAY = 2_932_897;
const MILLIS_PER_DAY = 86_400_000;

const CONTROL = /[\p{Cc}\u00a0]/gu;
const NAMED_CONTROLS: Readonly<Record<string, string>> = { '\t': '\\t', '\n': '\\n', '\r': '\\r' };

export function showControls(text: string): string {
  return text.replace(CONTROL, (c) => NAMED_CONTROLS[c] ?? `\\x${c.charCodeAt(0).toString(16).padStart(2, '0')}`);
}

/** The style of cqlsh's tables. */
export const PRINTED: Style = {
  nullText: 'null',
  booleans: ['True', 'False'],
  doublePrecision: 5,
  floatPrecision: 5,
  driverOrder: true,
  text: (text) => (/[\\\p{Cc}\u00a0]/u.test(text) ? showControls(text.replaceAll('\\', '\\\\')) : text),
  number: (digits) => digits,
  timestamp(millis) {
    const iso = formatTimestamp(millis);
    return `${Number(iso.slice(0, 4))}${iso.slice(4, 10)} ${iso.slice(11, 23)}000+0000`;
  },
};

const DRAWN: Style = { ...PRINTED, driverOrder: false, text: showControls };

/** A cell for a view to draw: as cqlsh shows it, but with elements in their stored order and backslashes single. */
export function displayValue(type: CqlType, value: Value): string {
  return formatValue(type, value, DRAWN);
}

export function formatValue(type: CqlType, value: Value, style: Style): string {
  if (value === null) return style.nullText;
  if (value === EMPTY) return '';
  const items = value as readonly Value[];
  switch (type.kind) {
    case 'text':
    case 'ascii':
      return style.text(value as string);
    case 'uuid':
    case 'timeuuid':
      return value as string;
    case 'boolean':
      return style.booleans[value ? 0 : 1];
    case 'float':
      return style.number(roundFloat(value as number, style.floatPrecision));
    case 'double':
      return style.number(roundFloat(value as number, style.doublePrecision));
    case 'decimal':
      return style.number(formatDecimal(value as Decimal));
    case 'blob':
      return `0x${toHex(value as Uint8Array)}`;
    case 'inet':
      return shortAddress(value as Uint8Array);
    case 'timestamp':
      return isKnownDay(Number(value) / MILLIS_PER_DAY) ? style.timestamp(value as number) : String(value as Integer);
    case 'date': {
      const day = (value as number) - DATE_OF_1970;
      return isKnownDay(day) ? formatDate(value as number) : String(day);
    }
    case 'time':
      return formatTime(value as number);
    case 'duration':
      return formatDuration(value as Duration);
    case 'list':
    case 'vector':
      return `[${items.map((item) => formatPart(type.element, item, style)).join(', ')}]`;
    case 'set':
      return braced(
        type.element,
        items.map((item) => formatPart(type.element, item, style)),
        style,
      );
    case 'map': {
      const entry = ([key, item]: Entry): string =>
        `${formatPart(type.key, key, style)}: ${formatPart(type.value, item, style)}`;
      return braced(type.key, (items as readonly Entry[]).map(entry), style);
    }
    case 'tuple': {
      const part = (element: CqlType, item: Value): string =>
        item === null ? 'None' : formatPart(element, item, style);
      return `(${type.elements.map((element, i) => part(element, items[i] ?? null)).join(', ')})`;
    }
    case 'udt': {
      const parts = type.fields.map((field, i) => formatPart(field.type, items[i] ?? null, style));
      return `{${parts.map((part, i) => `${style.text(type.fields[i].name)}: ${part}`).join(', ')}}`;
    }
    default:
      return style.number(String(value as Integer));
  }
}

const QUOTED_KINDS = new Set(['text', 'ascii', 'inet', 'timestamp']);
const SORTED_AS_TEXT = new Set(['uuid', 'timeuuid', 'inet']);

function formatPart(type: CqlType, value: Value, style: Style): string {
  if (type.kind === 'double' && typeof value === 'number') return style.number(roundFloat(value, style.floatPrecision));
  const text = formatValue(type, value, style);
  return value !== null && QUOTED_KINDS.has(type.kind) ? quoteText(text) : text;
}

function braced(keyType: CqlType, parts: string[], style: Style): string {
  if (style.driverOrder && SORTED_AS_TEXT.has(keyType.kind)) parts.sort();
  return `{${parts.join(', ')}}`;
}

function isKnownDay(daysSince1970: number): boolean {
  return daysSince1970 >= FIRST_DAY && daysSince1970 < END_DAY;
}

/** IPv6 with its longest run of zeros left out, as `inet_ntop` prints it. */
function shortAddress(bytes: Uint8Array): string {
  const full = formatInet(bytes);
  if (!full.includes(':')) return bytes.length === 4 ? full : `::ffff:${full}`;
  if (/^(0:){6}[^0]/.test(full)) return `::${formatInet(bytes.subarray(12))}`;
  return new URL(`http://[${full}]`).hostname.slice(1, -1);
}
