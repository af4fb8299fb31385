import type { CqlType, Value } from './type.ts';

/** The native types whose bytes each type can read as its own, though the meaning may change. */
const READS: Partial<Record<CqlType['kind'], readonly CqlType['kind'][]>> = {
  text: ['ascii'],
  bigint: ['timestamp'],
  timestamp: ['bigint'],
  date: ['int'],
  time: ['bigint'],
  varint: ['int', 'bigint', 'timestamp'],
  uuid: ['timeuuid'],
};

export function sameType(a: CqlType, b: CqlType): boolean {
  if (a.kind === 'udt' && b.kind === 'udt' && a.keyspace !== b.keyspace) return false;
  return a.kind === b.kind && a.name === b.name;
}

/** A set's elements, a map's keys and the cells of an unfrozen collection must also stay in order. */
function sortsAs(target: CqlType, source: CqlType): boolean {
  const textual = source.kind === 'ascii' || source.kind === 'text';
  return sameType(target, source) || (textual && readsAs(target, source));
}

/** Whether the bytes of every `source` value are also a `target` value. CQL converts nothing else by itself. */
export function readsAs(target: CqlType, source: CqlType): boolean {
  if (target.kind === 'blob' || sameType(target, source)) return true;
  if (target.multiCell !== source.multiCell) return false;
  const keeps = target.multiCell ? sortsAs : readsAs;
  if (target.kind === 'list' && source.kind === 'list') return keeps(target.element, source.element);
  if (target.kind === 'set' && source.kind === 'set') return sortsAs(target.element, source.element);
  if (target.kind === 'map' && source.kind === 'map') {
    return sortsAs(target.key, source.key) && keeps(target.value, source.value);
  }
  if (target.kind === 'tuple' && source.kind === 'tuple') {
    return source.elements.every((element, i) => i < target.elements.length && readsAs(target.elements[i], element));
  }
  return READS[target.kind]?.includes(source.kind) ?? false;
}

/** Reads the bytes of a `source` value as a `target`. */
export function reinterpret(target: CqlType, source: CqlType, value: Value): Value {
  return value === null ? null : target.decode(source.encode(value));
}
