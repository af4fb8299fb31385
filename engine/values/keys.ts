import { toHex } from './bytes.ts';
import { type CqlType, EMPTY, type Value } from './type.ts';

export type MapKey = string | number | bigint | boolean;

function primitiveKey(value: Value): MapKey {
  return value === EMPTY ? '' : (value as MapKey);
}

/** JavaScript takes -0 for 0, and NaN for something other than itself. Their bytes do neither. */
function floatKey(value: Value): MapKey {
  if (Object.is(value, -0)) return '-0';
  return Number.isNaN(value) ? 'NaN' : primitiveKey(value);
}

/** Makes keys for a `Map`. Two values have the same key exactly when they have the same bytes. */
export function mapKey(type: CqlType): (value: Value) => MapKey {
  switch (type.kind) {
    case 'float':
    case 'double':
      return floatKey;
    case 'blob':
    case 'inet':
    case 'decimal':
    case 'duration':
    case 'list':
    case 'set':
    case 'map':
    case 'tuple':
    case 'vector':
    case 'udt':
      return (value) => toHex(type.encode(value));
    default:
      return primitiveKey;
  }
}
