import { listOf, mapOf, setOf, tupleOf, userType, vectorOf } from './composite.ts';
import { NATIVE } from './native.ts';
import type { CqlType, NativeKind } from './type.ts';

/** A type as plain data, which can be saved or sent to another thread. */
export type TypeSpec =
  | NativeKind
  | { readonly kind: 'list' | 'set'; readonly element: TypeSpec; readonly frozen: boolean }
  | { readonly kind: 'map'; readonly key: TypeSpec; readonly value: TypeSpec; readonly frozen: boolean }
  | { readonly kind: 'tuple'; readonly elements: readonly TypeSpec[] }
  | { readonly kind: 'vector'; readonly element: TypeSpec; readonly dimensions: number }
  | {
      readonly kind: 'udt';
      readonly keyspace: string;
      readonly typeName: string;
      readonly fields: readonly { readonly name: string; readonly type: TypeSpec }[];
      readonly frozen: boolean;
    };

export function typeSpec(type: CqlType): TypeSpec {
  const frozen = !type.multiCell;
  switch (type.kind) {
    case 'list':
    case 'set':
      return { kind: type.kind, element: typeSpec(type.element), frozen };
    case 'map':
      return { kind: 'map', key: typeSpec(type.key), value: typeSpec(type.value), frozen };
    case 'tuple':
      return { kind: 'tuple', elements: type.elements.map(typeSpec) };
    case 'vector':
      return { kind: 'vector', element: typeSpec(type.element), dimensions: type.dimensions };
    case 'udt': {
      const fields = type.fields.map((field) => ({ name: field.name, type: typeSpec(field.type) }));
      return { kind: 'udt', keyspace: type.keyspace, typeName: type.typeName, fields, frozen };
    }
    default:
      return type.kind;
  }
}

export function typeFromSpec(spec: TypeSpec): CqlType {
  if (typeof spec === 'string') return NATIVE[spec];
  switch (spec.kind) {
    case 'list':
      return listOf(typeFromSpec(spec.element), spec.frozen);
    case 'set':
      return setOf(typeFromSpec(spec.element), spec.frozen);
    case 'map':
      return mapOf(typeFromSpec(spec.key), typeFromSpec(spec.value), spec.frozen);
    case 'tuple':
      return tupleOf(spec.elements.map(typeFromSpec));
    case 'vector':
      return vectorOf(typeFromSpec(spec.element), spec.dimensions);
    case 'udt': {
      const fields = spec.fields.map((field) => ({ name: field.name, type: typeFromSpec(field.type) }));
      return userType(spec.keyspace, spec.typeName, fields, spec.frozen);
    }
  }
}
