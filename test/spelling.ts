/**
 * Spells a result as the case files do. It works from the bytes that a driver would receive, and shares no formatting
 * with the engine, so that a case checks the encoding too.
 */
import type { RowsResult } from '../engine/cql/statement.ts';
import { LEGACY_TIMEUUID } from '../engine/values/index.ts';
import type { CqlType, VectorType } from '../engine/values/type.ts';

export function spellHeader({ columns }: RowsResult): string {
  return columns.map(({ name, type }) => `${name} ${spellType(type)}`).join(' | ');
}

export function spellRows({ columns, rows }: RowsResult): string[] {
  return rows.map((row) =>
    columns.map(({ type }, i) => spell(type, row[i] === null ? null : Buffer.from(type.encode(row[i])))).join(' | '),
  );
}

/** The protocol does not say what is frozen. */
function spellType(type: CqlType): string {
  if (type === LEGACY_TIMEUUID) return 'legacytimeuuid';
  switch (type.kind) {
    case 'list':
    case 'set':
      return `${type.kind}<${spellType(type.element)}>`;
    case 'map':
      return `map<${spellType(type.key)}, ${spellType(type.value)}>`;
    case 'tuple':
      return `tuple<${type.elements.map(spellType).join(', ')}>`;
    case 'vector':
      return `vector<${isOpaque(type) ? 'custom' : spellType(type.element)}, ${type.dimensions}>`;
    case 'udt':
      return type.typeName;
    default:
      return type.kind;
  }
}

/** The protocol gives a vector's type as a Java class name, and the recordings do not look into one that is nested. */
function isOpaque({ element }: VectorType): boolean {
  return ['list', 'set', 'map', 'tuple', 'udt'].includes(element.kind);
}

const FIXED_WIDTHS: Partial<Record<CqlType['kind'], number>> = {
  boolean: 1,
  int: 4,
  float: 4,
  bigint: 8,
  double: 8,
  timestamp: 8,
  uuid: 16,
  timeuuid: 16,
};

function spell(type: CqlType, bytes: Buffer | null): string {
  if (bytes === null) return 'null';
  if (type.kind === 'text' || type.kind === 'ascii') return quote(bytes.toString());
  if (type.kind === 'blob') return `0x${bytes.toString('hex')}`;
  if (bytes.length === 0) return 'empty';
  if (type === LEGACY_TIMEUUID) return String(signed(bytes));
  const input = new Input(bytes);
  const next = (part: CqlType): string => spell(part, input.sized());
  switch (type.kind) {
    case 'boolean':
      return String(bytes[0] !== 0);
    case 'float':
      return real(shortestFloat(bytes.readFloatBE()));
    case 'double':
      return real(bytes.readDoubleBE());
    case 'decimal':
      return decimal(signed(bytes.subarray(4)), bytes.readInt32BE());
    case 'uuid':
    case 'timeuuid':
      return bytes.toString('hex').replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
    case 'inet':
      return quote(bytes.length === 4 ? bytes.join('.') : repeat(8, () => input.short().toString(16), ':'));
    case 'timestamp': {
      const instant = iso(Number(signed(bytes)));
      return instant ? quote(instant) : String(signed(bytes));
    }
    case 'date': {
      const midnight = iso((bytes.readUInt32BE() - 2 ** 31) * 86_400_000);
      return midnight ? quote(midnight.split('T')[0]) : String(bytes.readUInt32BE());
    }
    case 'time': {
      const nanos = Number(signed(bytes));
      return quote(`${iso(Math.floor(nanos / 1e6))?.slice(11, 19)}.${String(nanos % 1e9).padStart(9, '0')}`);
    }
    case 'duration':
      return `${input.vint()}mo${input.vint()}d${input.vint()}ns`;
    case 'list':
      return `[${repeat(input.int(), () => next(type.element))}]`;
    case 'set':
      return `{${repeat(input.int(), () => next(type.element))}}`;
    case 'map':
      return `{${repeat(input.int(), () => `${next(type.key)}: ${next(type.value)}`)}}`;
    case 'tuple':
      return `(${type.elements.map(next).join(', ')})`;
    case 'udt':
      return `{${type.fields.map((field) => `${field.name}: ${next(field.type)}`).join(', ')}}`;
    case 'vector': {
      if (isOpaque(type) || type.element.kind === 'vector') return `0x${bytes.toString('hex')}`;
      const width = (): number => FIXED_WIDTHS[type.element.kind] ?? Number(input.unsignedVint());
      return `[${repeat(type.dimensions, () => spell(type.element, input.take(width())))}]`;
    }
    default:
      return String(signed(bytes));
  }
}

class Input {
  private at = 0;

  constructor(private readonly bytes: Buffer) {}

  take(length: number): Buffer {
    this.at += length;
    return this.bytes.subarray(this.at - length, this.at);
  }

  short(): number {
    return this.take(2).readUInt16BE();
  }

  int(): number {
    return this.take(4).readInt32BE();
  }

  /** A tuple or user type may end early, which leaves the rest null. */
  sized(): Buffer | null {
    const length = this.at < this.bytes.length ? this.int() : -1;
    return length < 0 ? null : this.take(length);
  }

  /** The leading ones of the first byte count the bytes that follow. */
  unsignedVint(): bigint {
    const [first] = this.take(1);
    const extra = Math.clz32(~(first << 24) | 0x800000);
    return [...this.take(extra)].reduce((sum, byte) => (sum << 8n) | BigInt(byte), BigInt(first & (0xff >> extra)));
  }

  vint(): bigint {
    const zigzag = this.unsignedVint();
    return (zigzag >> 1n) ^ -(zigzag & 1n);
  }
}

function repeat(length: number, next: () => string, separator = ', '): string {
  return Array.from({ length }, next).join(separator);
}

function signed(bytes: Buffer): bigint {
  return BigInt.asIntN(bytes.length * 8, BigInt(`0x${bytes.toString('hex')}`));
}

/** Null beyond the range of a `Date`. */
function iso(millis: number): string | null {
  return new Date(millis).toJSON();
}

function quote(text: string): string {
  return `'${JSON.stringify(text).slice(1, -1).replaceAll('\\"', '"').replaceAll("'", "''")}'`;
}

function real(number: number): string {
  return Object.is(number, -0) ? '-0' : String(number);
}

function shortestFloat(number: number): number {
  for (let digits = 1; digits <= 9 && number !== 0; digits++) {
    const candidate = Number(number.toPrecision(digits));
    if (Math.fround(candidate) === number) return candidate;
  }
  return number;
}

function decimal(unscaled: bigint, scale: number): string {
  if (scale === 0) return String(unscaled);
  if (scale < 0 || scale > 40) return `${unscaled}E${-scale}`;
  const digits = String(unscaled < 0n ? -unscaled : unscaled).padStart(scale + 1, '0');
  return `${unscaled < 0n ? '-' : ''}${digits.slice(0, -scale)}.${digits.slice(-scale)}`;
}
