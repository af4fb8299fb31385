/** The number types, with the integers in order of width. */
export const NUMBER_KINDS = [
  'tinyint',
  'smallint',
  'int',
  'bigint',
  'counter',
  'varint',
  'float',
  'double',
  'decimal',
] as const;
export type NumberKind = (typeof NUMBER_KINDS)[number];

export function isNumberKind(kind: string): kind is NumberKind {
  return (NUMBER_KINDS as readonly string[]).includes(kind);
}
