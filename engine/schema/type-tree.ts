/** Questions about, and changes to, a type together with the types inside it. */
import {
  type CqlType,
  fixedWidth,
  listOf,
  mapOf,
  setOf,
  tupleOf,
  type UserType,
  userType,
  vectorOf,
} from '../values/index.ts';

export function partsOf(type: CqlType): readonly CqlType[] {
  switch (type.kind) {
    case 'list':
    case 'set':
    case 'vector':
      return [type.element];
    case 'map':
      return [type.key, type.value];
    case 'tuple':
      return type.elements;
    case 'udt':
      return type.fields.map((field) => field.type);
    default:
      return [];
  }
}

export function isCollection({ kind }: CqlType): boolean {
  return kind === 'list' || kind === 'set' || kind === 'map';
}

export function isText({ kind }: CqlType): boolean {
  return kind === 'text' || kind === 'ascii';
}

export function holdsDuration(type: CqlType): boolean {
  return type.kind === 'duration' || partsOf(type).some(holdsDuration);
}

export function usesUserType(type: CqlType, name: string): boolean {
  return (type.kind === 'udt' && type.typeName === name) || partsOf(type).some((part) => usesUserType(part, name));
}

/** The same kind of type around other parts. */
function withParts(type: CqlType, parts: readonly CqlType[]): CqlType {
  const frozen = !type.multiCell;
  switch (type.kind) {
    case 'list':
      return listOf(parts[0], frozen);
    case 'set':
      return setOf(parts[0], frozen);
    case 'map':
      return mapOf(parts[0], parts[1], frozen);
    case 'vector':
      return vectorOf(parts[0], type.dimensions);
    case 'tuple':
      return tupleOf(parts);
    case 'udt':
      return userType(
        type.keyspace,
        type.typeName,
        type.fields.map(({ name }, i) => ({ name, type: parts[i] })),
        frozen,
      );
    default:
      return type;
  }
}

/** Puts the new version of a user type wherever the old one is. A type that does not use it comes back as it was. */
export function withUserType(type: CqlType, changed: UserType): CqlType {
  if (type.kind === 'udt' && type.typeName === changed.typeName) {
    return userType(changed.keyspace, changed.typeName, changed.fields, !type.multiCell);
  }
  const before = partsOf(type);
  const parts = before.map((part) => withUserType(part, changed));
  return parts.every((part, i) => part === before[i]) ? type : withParts(type, parts);
}

/** A dropped column remembers its user types as tuples, so that the types themselves can be dropped. */
export function withoutUserTypes(type: CqlType): CqlType {
  const parts = partsOf(type).map(withoutUserTypes);
  return type.kind === 'udt' ? tupleOf(parts) : withParts(type, parts);
}

const READS_AS = new Set(['ascii as text', 'timeuuid as uuid', 'timestamp as bigint', 'bigint as timestamp']);

/**
 * Whether every value stored under the old type is a value of the new one as well. With `asBytes`, so is any native
 * value that is stored with its length, if the new type is blob.
 */
export function staysReadable(old: CqlType, next: CqlType, asBytes: boolean): boolean {
  const [oldParts, parts] = [partsOf(old), partsOf(next)];
  if (asBytes && next.kind === 'blob') return oldParts.length === 0 && fixedWidth(old) === undefined;
  if (READS_AS.has(`${old.kind} as ${next.kind}`)) return true;
  if (old.kind !== next.kind || old.multiCell !== next.multiCell) return false;
  if (old.kind === 'vector') return old.name === next.name;
  return oldParts.length <= parts.length && oldParts.every((part, i) => staysReadable(part, parts[i], asBytes));
}

const extents = new WeakMap<CqlType, { depth: number; size: number }>();

/** How deep a type nests, and how many types it holds once every user type in it is written out. */
export function extentOf(type: CqlType): { readonly depth: number; readonly size: number } {
  let extent = extents.get(type);
  if (!extent) {
    extent = { depth: 1, size: 1 };
    for (const { depth, size } of partsOf(type).map(extentOf)) {
      extent.depth = Math.max(extent.depth, depth + 1);
      extent.size += size;
    }
    extents.set(type, extent);
  }
  return extent;
}
