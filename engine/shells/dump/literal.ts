import { type CqlType, EMPTY, type Entry, isNative, quoteName, toHex, type Value } from '../../values/index.ts';

/** Editors, terminals and cqlsh alter or drop these on the way: every control but the tab and the line feed. */
const FRAGILE = /[^\P{Cc}\t\n]|[\u2028\u2029\ufeff]/u;

/** A value as CQL that survives being kept in a script. Text with fragile characters is given as its bytes. */
export function sturdyLiteral(type: CqlType, value: Value): string {
  if (value === null) return 'null';
  const plain = type.literal(value);
  if (value === EMPTY || !FRAGILE.test(plain)) return plain;
  if (isNative(type)) return `blob_as_${type.kind}(0x${toHex(type.encode(value))})`;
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
