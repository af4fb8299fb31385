import {
  type CqlType,
  EMPTY,
  type Entry,
  isNative,
  parseText,
  quoteName,
  toHex,
  type Value,
} from '../../values/index.ts';

/** Editors, terminals and cqlsh alter or drop these on the way: every control but the tab and the line feed. */
const FRAGILE = /[^\P{Cc}\t\n]|[\u2028\u2029\ufeff]/u;

/** A value as CQL that survives being kept in a script. Text with fragile characters is given as its bytes. */
export function sturdyLiteral(type: CqlType, value: Value): string {
  if (value === null) return 'null';
  const plain = type.literal(value);
  if (value === EMPTY || !(FRAGILE.test(plain) || type.name.includes('inet'))) return plain;
  if (isNative(type)) {
    // An IPv4 address in the 16 bytes of IPv6 would be read back from its text as 4 bytes.
    const survives = type.kind === 'inet' && type.size(parseText(type, plain.slice(1, -1))) === type.size(value);
    return survives ? plain : `blob_as_${type.kind}(0x${toHex(type.encode(value))})`;
  }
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
