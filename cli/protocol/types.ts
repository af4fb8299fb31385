/** How the protocol names CQL types. */
import type { CqlType, NativeKind } from '../../engine/index.ts';
import type { Writer } from './writer.ts';

const CUSTOM = 0x00;
const MARSHAL = 'org.apache.cassandra.db.marshal';

/** Each native type's id, and its Java class. Version 4 has no id for a duration. */
const NATIVES: Readonly<Record<NativeKind, readonly [id: number, className: string]>> = {
  ascii: [0x01, 'Ascii'],
  bigint: [0x02, 'Long'],
  blob: [0x03, 'Bytes'],
  boolean: [0x04, 'Boolean'],
  counter: [0x05, 'CounterColumn'],
  decimal: [0x06, 'Decimal'],
  double: [0x07, 'Double'],
  float: [0x08, 'Float'],
  int: [0x09, 'Int32'],
  timestamp: [0x0b, 'Timestamp'],
  uuid: [0x0c, 'UUID'],
  text: [0x0d, 'UTF8'],
  varint: [0x0e, 'Integer'],
  timeuuid: [0x0f, 'TimeUUID'],
  inet: [0x10, 'InetAddress'],
  date: [0x11, 'SimpleDate'],
  time: [0x12, 'Time'],
  smallint: [0x13, 'Short'],
  tinyint: [0x14, 'Byte'],
  duration: [CUSTOM, 'Duration'],
};

export function writeType(out: Writer, type: CqlType): void {
  switch (type.kind) {
    case 'list':
    case 'set':
      out.short(type.kind === 'list' ? 0x20 : 0x22);
      writeType(out, type.element);
      break;
    case 'map':
      out.short(0x21);
      writeType(out, type.key);
      writeType(out, type.value);
      break;
    case 'udt':
      out.short(0x30);
      out.string(type.keyspace);
      out.string(type.typeName);
      out.short(type.fields.length);
      for (const field of type.fields) {
        out.string(field.name);
        writeType(out, field.type);
      }
      break;
    case 'tuple':
      out.short(0x31);
      out.short(type.elements.length);
      for (const element of type.elements) writeType(out, element);
      break;
    case 'vector':
      out.short(CUSTOM);
      out.string(javaName(type));
      break;
    default: {
      const [id] = type.customClass ? [CUSTOM] : NATIVES[type.kind];
      out.short(id);
      if (id === CUSTOM) out.string(javaName(type));
    }
  }
}

/** A type without an id travels as the name of Cassandra's class for it, which drivers parse. */
function javaName(type: CqlType): string {
  const hex = (text: string): string => Buffer.from(text).toString('hex');
  const named = (name: string, ...parts: string[]): string => `${MARSHAL}.${name}Type(${parts.join(',')})`;
  switch (type.kind) {
    case 'vector':
      return named('Vector', `${javaName(type.element)} , ${type.dimensions}`);
    case 'list':
      return named('List', javaName(type.element));
    case 'set':
      return named('Set', javaName(type.element));
    case 'map':
      return named('Map', javaName(type.key), javaName(type.value));
    case 'tuple':
      return named('Tuple', ...type.elements.map(javaName));
    case 'udt': {
      const fields = type.fields.map((field) => `${hex(field.name)}:${javaName(field.type)}`);
      return named('User', type.keyspace, hex(type.typeName), ...fields);
    }
    default:
      return type.customClass ?? `${MARSHAL}.${NATIVES[type.kind][1]}Type`;
  }
}
