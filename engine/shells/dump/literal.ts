import {
  type CqlType,
  EMPTY,
  type Entry,
  isNative,
  type NativeType,
  parseText,
  quoteName,
  toHex,
  type Value,
} from '../../values/index.ts';

/** Editors, terminals and cqlsh alter or drop these on the way: every control but the tab and the line feed. */
const FRAGILE = /[^\P{Cc}\t\n]|[\u2028\u2029\ufeff]/u;

function survives(type: NativeType, value: Value, literal: string): boolean {
  // An IPv4 address in the 16 bytes of IPv6 would be read back from its text as 4 bytes.
  if (type.kind === 'inet') return type.size(parseText(type, literal.slice(1, -1))) === type.size(value);
  // Cassandra cannot parse a literal beyond the range of a double, though a decimal holds it.
  if (type.kind === 'decimal') return Number.isFinite(Number(literal));
  return !FRAGILE.test(literal);
}

/** A value as CQL that survives being kept in a script. One whose literal would not is given as its bytes. */
export function sturdyLiteral(type: CqlType, value: Value): string {
  if (value === null) return 'null';
  const plain = type.literal(value);
  if (value === EMPTY || !(FRAGILE.test(plain) || /inet|decimal/.test(type.name))) return plain;
  if (isNative(type))
    return survives(type, value, plain) ? plain : `blob_as_${type.kind}(0x${toHex(type.encode(value))})`;
  const items = value as readonly Value[];
  const each = (write: (item: Value, i: number) => string): string => items.map(write).join(', ');
  switch (type.kind) {
    case 'map':
      return `{${each((entry) => `${sturdyLiteral(type.key, (entry as Entry)[0])}: ${sturdyLiteral(type.value, (entry as Entry)[1])}`)}}`;
    case 'udt':
      return `{${each((item, i) => `${quoteName(type.fields[i].name)}: ${sturdyLiteral(type.fields[i].type, item)}`)}}`;
    case 'tuple':
      return `(${each((item, i) => sturdyLiteral(type.elements[i], item))})`;
    case 'set':
      return `{${each((item) => sturdyLiteral(type.element, item))}}`;
    default:
      return `[${each((item) => sturdyLiteral(type.element, item))}]`;
  }
}
