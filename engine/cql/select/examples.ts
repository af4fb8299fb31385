import { type CqlType, type NativeKind, quoteName } from '../../values/index.ts';

const NOT_A_NUMBER: Partial<Record<NativeKind, string>> = {
  ascii: "'example'",
  text: "'example'",
  blob: '0x01',
  boolean: 'true',
  date: "'2025-01-01'",
  time: "'12:00:00'",
  timestamp: "'2025-01-01 12:00:00+0000'",
  duration: '1h',
  inet: "'192.0.2.1'",
  uuid: '00000000-0000-4000-8000-000000000001',
  timeuuid: '00000000-0000-1000-8000-000000000001',
};

/** Some value of a type, as CQL, for a fix to show where the user's own value goes. */
export function exampleLiteral(type: CqlType): string {
  switch (type.kind) {
    case 'list':
      return `[${exampleLiteral(type.element)}]`;
    case 'set':
      return `{${exampleLiteral(type.element)}}`;
    case 'map':
      return `{${exampleLiteral(type.key)}: ${exampleLiteral(type.value)}}`;
    case 'vector':
      return `[${new Array(type.dimensions).fill(exampleLiteral(type.element)).join(', ')}]`;
    case 'tuple':
      return `(${type.elements.map(exampleLiteral).join(', ')})`;
    case 'udt':
      return `{${type.fields.map((field) => `${quoteName(field.name)}: ${exampleLiteral(field.type)}`).join(', ')}}`;
    default:
      return NOT_A_NUMBER[type.kind] ?? '1';
  }
}
