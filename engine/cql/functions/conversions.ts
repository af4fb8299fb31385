import { invalid } from '../../errors.ts';
import { partitionKeyBytes } from '../../ring/partitioner.ts';
import {
  EMPTY,
  fromJson,
  LEGACY_TIMEUUID,
  NATIVE,
  type NativeKind,
  NUMBER_KINDS,
  type NumberKind,
  parseJson,
  plainText,
  reinterpret,
  toJson,
} from '../../values/index.ts';
import { convert, type Numeric } from './numbers.ts';
import { checkArity, type Definition, fixed, generic, type Library, type Scalar, unary } from './overload.ts';
import { TIME } from './time.ts';

function toNumber(to: NumberKind): Definition {
  // Cassandra casts to varint by way of a bigint, so a larger number does not survive it.
  const via = to === 'varint' ? 'bigint' : to;
  const cast = (from: NumberKind): Scalar =>
    unary<Numeric>(NATIVE[from], NATIVE[to], (value) => convert(value, from, via));
  return fixed(() => NUMBER_KINDS.filter((from) => from !== to).map(cast));
}

function toText(to: 'ascii' | 'text'): Definition {
  return fixed(() =>
    Object.values(NATIVE)
      .filter(({ kind }) => kind !== to && kind !== 'text' && kind !== 'blob' && kind !== 'duration')
      .map((from) => unary(from, NATIVE[to], (value) => plainText(from, value))),
  );
}

export function castName(to: NativeKind): string {
  return `cast_as_${to}`;
}

export const CASTS: Library = Object.fromEntries([
  ...NUMBER_KINDS.filter((to) => to !== 'counter').map((to) => [castName(to), toNumber(to)]),
  [castName('ascii'), toText('ascii')],
  [castName('text'), toText('text')],
  [castName('date'), TIME.to_date],
  [castName('timestamp'), TIME.to_timestamp],
]);

/** `int_as_blob`, `blob_as_int` and the like: the way to see, and to forge, the bytes that are stored. */
export const BLOBS: Library = Object.fromEntries(
  Object.entries({ ...NATIVE, varchar: NATIVE.text, timeuuid: LEGACY_TIMEUUID })
    .filter(([name]) => name !== 'blob')
    .flatMap(([name, type]) =>
      [
        { name: `${name}_as_blob`, from: type, to: NATIVE.blob },
        { name: `blob_as_${name}`, from: NATIVE.blob, to: type },
      ].map(({ name, from, to }) => [
        name,
        fixed(() => [{ ...unary(from, to, (value) => reinterpret(to, from, value)), seesNull: true }]),
      ]),
    ),
);

export const JSON_FUNCTIONS: Library = {
  to_json: generic('any value', (type) => ({
    ...unary(type, NATIVE.text, (value) => toJson(type, value === EMPTY ? null : value)),
    seesNull: true,
  })),
  from_json: (site) => {
    checkArity(site, 1);
    const { receiver, span } = site;
    if (!receiver)
      throw invalid(`${site.name}() takes its type from the column it is given to, so it cannot be selected.`, {
        span,
      });
    const read = unary<string>(NATIVE.text, receiver, (text) => fromJson(receiver, parseJson(text)));
    return [{ ...read, generic: true, fails: true }];
  },
};

/** Where on the ring a partition of the statement's table lies. */
export const token: Definition = ({ table, planning, span }) => {
  if (!table) throw invalid('token() needs a table, whose partition key it hashes.', { span });
  const { partitioner } = planning.cluster.ring;
  const overload: Scalar = {
    parameters: table.partitionKey.map(({ type }) => type),
    returns: partitioner.tokenType,
    apply: (key) => (key.includes(null) ? null : partitioner.toValue(partitioner.token(partitionKeyBytes(table, key)))),
    seesNull: true,
    generic: true,
  };
  return [overload];
};
