/** Turns a type as written into the type itself. */
import { invalid, Refusal } from '../errors.ts';
import {
  type CqlType,
  freeze,
  listOf,
  mapOf,
  NATIVE,
  type NativeKind,
  quoteName,
  setOf,
  tupleOf,
  vectorOf,
} from '../values/index.ts';
import { replaceSpan, textOf, unknownName } from './names.ts';
import type { Planning } from './statement.ts';
import type { TypeNode } from './syntax/ast.ts';
import { NATIVE_TYPE_WORDS, SQL_TYPES } from './syntax/keywords.ts';

type Scope = Pick<Planning, 'text' | 'schema'>;

/** Java's names for the native types, which CQL accepts in single quotes. */
const CLASS_NAMES: Readonly<Record<NativeKind, string>> = {
  ascii: 'AsciiType',
  bigint: 'LongType',
  blob: 'BytesType',
  boolean: 'BooleanType',
  counter: 'CounterColumnType',
  date: 'SimpleDateType',
  decimal: 'DecimalType',
  double: 'DoubleType',
  duration: 'DurationType',
  float: 'FloatType',
  inet: 'InetAddressType',
  int: 'Int32Type',
  smallint: 'ShortType',
  text: 'UTF8Type',
  time: 'TimeType',
  timestamp: 'TimestampType',
  timeuuid: 'TimeUUIDType',
  tinyint: 'ByteType',
  uuid: 'UUIDType',
  varint: 'IntegerType',
};

const MAX_DIMENSIONS = 2 ** 31 - 1;

/** User types are looked for in `keyspace`, and can come from no other. */
export function resolveType(node: TypeNode, keyspace: string, scope: Scope): CqlType {
  const resolve = (each: TypeNode, frozen: boolean): CqlType => {
    const part = (inner: TypeNode, sorted = false): CqlType =>
      checkElement(resolve(inner, frozen), inner, sorted, scope);
    switch (each.kind) {
      case 'native':
        return NATIVE[each.name];
      case 'frozen':
        return resolve(each.inner, true);
      case 'list':
        return listOf(part(each.element), frozen);
      case 'set':
        return setOf(part(each.element, true), frozen);
      case 'map':
        return mapOf(part(each.key, true), part(each.value), frozen);
      case 'tuple':
        return tupleOf(each.elements.map((inner) => checkElement(resolve(inner, true), inner, false, scope)));
      case 'vector':
        if (each.dimensions < 1 || each.dimensions > MAX_DIMENSIONS) {
          throw invalid(`A vector has from 1 to ${MAX_DIMENSIONS} dimensions.`, { span: each.span });
        }
        return vectorOf(resolve(each.element, true), each.dimensions);
      case 'udt': {
        const type = resolveUserType(each, keyspace, scope);
        return frozen ? freeze(type) : type;
      }
      case 'custom':
        return resolveClass(each);
    }
  };
  return resolve(node, false);
}

/** Refuses a type that has to be frozen where it stands, and offers to freeze it. */
export function needsFreezing(message: string, why: string, node: TypeNode, { text }: Scope): Refusal {
  const frozen = `frozen<${textOf(text, node.span)}>`;
  const fixes = [{ title: `Use ${frozen}`, statement: replaceSpan(text, node.span, frozen) }];
  return invalid(message, { span: node.span, why, fixes });
}

function checkElement(type: CqlType, node: TypeNode, sorted: boolean, scope: Scope): CqlType {
  const { span } = node;
  if (type.multiCell) {
    const why = 'Each element of a collection is one cell, and a cell cannot hold more cells.';
    throw needsFreezing(`Inside a collection, ${type.name} must be frozen.`, why, node, scope);
  }
  if (type.kind === 'counter') throw invalid('A counter must be a column of its own, not part of a value.', { span });
  if (sorted && type.kind === 'duration') {
    const why = 'These are kept sorted, and durations have no order: a month may be more or less than 30 days.';
    throw invalid('The elements of a set and the keys of a map cannot be durations.', { span, why });
  }
  return type;
}

function resolveUserType({ name, span }: Extract<TypeNode, { kind: 'udt' }>, keyspace: string, scope: Scope): CqlType {
  if (name.keyspace && name.keyspace.text !== keyspace) {
    throw invalid(`Only the types of keyspace ${quoteName(keyspace)} can be used here.`, { span });
  }
  const types = scope.schema.keyspaces.get(keyspace)?.types;
  const type = types?.get(name.name.text);
  if (type) return type;
  const written = name.name.text;
  const meant = SQL_TYPES.get(written);
  if (meant) {
    const fixes = [{ title: `Use ${meant}`, statement: replaceSpan(scope.text, span, meant) }];
    throw invalid(`CQL has no type ${written}. The nearest is ${meant}.`, { span, fixes });
  }
  const known = [...(types?.keys() ?? []), ...NATIVE_TYPE_WORDS.keys()];
  const message = `${quoteName(written)} is neither a type of CQL nor a user type in keyspace ${quoteName(keyspace)}.`;
  throw unknownName(message, name.name, known, scope);
}

function resolveClass({ className, span }: Extract<TypeNode, { kind: 'custom' }>): CqlType {
  const short = className.replace(/^org\.apache\.cassandra\.db\.marshal\./, '');
  const type = Object.values(NATIVE).find(({ kind }) => CLASS_NAMES[kind] === short);
  if (type) return type;
  const message = 'A type in single quotes names a Java class, and Ringside knows only those of the native types.';
  throw new Refusal('syntax', message, { span });
}
