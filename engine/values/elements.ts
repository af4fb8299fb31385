import type { Entry } from './composite.ts';
import { NATIVE } from './native.ts';
import { type CqlType, EMPTY, type UserType, type Value } from './type.ts';

/** One cell's worth of an unfrozen collection or user type. */
export interface Element {
  readonly path: Value;
  readonly value: Value;
}

/** What names and sorts the cells of a multi-cell type. */
export function pathType(type: CqlType): CqlType {
  if (type.kind === 'list') return NATIVE.timeuuid;
  if (type.kind === 'set') return type.element;
  return type.kind === 'map' ? type.key : NATIVE.smallint;
}

/** The type of the value in the cell at `path`. A set keeps everything in the path, and its cells hold `EMPTY`. */
export function elementType(type: CqlType, path: Value): CqlType {
  if (type.kind === 'list') return type.element;
  if (type.kind === 'set') return NATIVE.blob;
  return type.kind === 'map' ? type.value : (type as UserType).fields[path as number].type;
}

/** The value of live elements, given in path order. With none it is null: an empty collection leaves nothing to find. */
export function assemble(type: CqlType, elements: readonly Element[]): Value {
  if (elements.length === 0) return null;
  if (type.kind === 'list') return elements.map(({ value }) => value);
  if (type.kind === 'set') return elements.map(({ path }) => path);
  if (type.kind === 'map') return elements.map(({ path, value }) => [path, value]);
  const fields: Value[] = (type as UserType).fields.map(() => null);
  for (const { path, value } of elements) fields[path as number] = value;
  return fields;
}

/**
 * The cells of a value, in path order. A list's elements have no names of their own, so `listPath` must give a rising
 * timeuuid for each. A user type's null fields are included, with the value null.
 */
export function disassemble(type: CqlType, whole: Value, listPath: (index: number) => Value): Element[] {
  if (whole === null) return [];
  const items = whole as readonly Value[];
  if (type.kind === 'list') return items.map((value, i) => ({ path: listPath(i), value }));
  if (type.kind === 'set') return items.map((path) => ({ path, value: EMPTY }));
  if (type.kind === 'map') return (items as readonly Entry[]).map(([path, value]) => ({ path, value }));
  return items.map((value, path) => ({ path, value }));
}
