import { md5, sha1 } from '@noble/hashes/legacy.js';
import { sha224, sha256, sha384, sha512, sha512_224, sha512_256 } from '@noble/hashes/sha2.js';
import { sha3_224, sha3_256, sha3_384, sha3_512 } from '@noble/hashes/sha3.js';
import { invalid } from '../../errors.ts';
import { type CqlType, DATE_OF_1970, minTimeUuid, NATIVE, type Value } from '../../values/index.ts';
import { excerpt } from '../../values/quoting.ts';
import { wellFormed } from '../../values/text.ts';
import { argumentType, checkArity, type Definition, generic, type Library, type Scalar } from './overload.ts';

const { blob, int, text } = NATIVE;

const DIGESTS = new Map<string, (bytes: Uint8Array) => Uint8Array>([
  ['MD5', md5],
  ['SHA-1', sha1],
  ['SHA-224', sha224],
  ['SHA-256', sha256],
  ['SHA-384', sha384],
  ['SHA-512', sha512],
  ['SHA-512/224', sha512_224],
  ['SHA-512/256', sha512_256],
  ['SHA3-224', sha3_224],
  ['SHA3-256', sha3_256],
  ['SHA3-384', sha3_384],
  ['SHA3-512', sha3_512],
]);

function digestNamed(name: string): (bytes: Uint8Array) => Uint8Array {
  const spelt = name
    .toUpperCase()
    .replace(/^SHA$/, 'SHA1')
    .replace(/^SHA(?!3?-)/, 'SHA-');
  const digest = DIGESTS.get(spelt);
  if (digest) return digest;
  throw invalid(`mask_hash() has no digest '${excerpt(name)}'. It has ${[...DIGESTS.keys()].join(', ')}.`);
}

/** A value that gives nothing away. */
function blank(type: CqlType): Value {
  switch (type.kind) {
    case 'ascii':
    case 'text':
      return '****';
    case 'blob':
      return new Uint8Array(0);
    case 'inet':
      return new Uint8Array(4);
    case 'boolean':
      return false;
    case 'date':
      return DATE_OF_1970;
    case 'decimal':
      return { unscaled: 0n, scale: 0 };
    case 'duration':
      return { months: 0, days: 0, nanos: 0n };
    case 'uuid':
      return '00000000-0000-0000-0000-000000000000';
    case 'timeuuid':
      return minTimeUuid(0);
    case 'list':
    case 'set':
    case 'map':
      return [];
    case 'tuple':
      return type.elements.map(blank);
    case 'udt':
      return type.fields.map((field) => blank(field.type));
    case 'vector':
      return new Array<Value>(type.dimensions).fill(blank(type.element));
    default:
      return 0;
  }
}

function masking(parameters: readonly CqlType[], returns: CqlType, apply: Scalar['apply']): Scalar {
  return { parameters, returns, apply, seesNull: true, generic: true };
}

/** Hides the characters at the two ends, or those between them. */
function partial(hidesEnds: boolean): Definition {
  return (site) => {
    checkArity(site, 3, 4);
    const type = argumentType(site, 0, text).kind === 'ascii' ? NATIVE.ascii : text;
    const apply: Scalar['apply'] = ([value, head, tail, padding]) => {
      const cover = (padding as string | null | undefined) ?? '*';
      if (cover.length !== 1)
        throw invalid(`${site.name}() pads with a single character, and '${excerpt(cover)}' is not one.`);
      if (typeof value !== 'string') return null;
      const [start, end] = [head, tail].map((count) => (typeof count === 'number' ? count : 0));
      const shown = type === text ? cover : cover.replace(/\P{ASCII}/u, '?');
      const masked = value
        .split('')
        .map((unit, i) => ((i < start || i >= value.length - end) === hidesEnds ? shown : unit));
      // Like Java it counts UTF-16 units, so it can cut an emoji in two.
      return wellFormed(masked.join(''));
    };
    return [masking([type, int, int, text].slice(0, site.arguments.length), type, apply)];
  };
}

export const MASKING: Library = {
  mask_null: generic('any value', (type) => masking([type], type, () => null)),
  mask_default: generic('any value', (type) => masking([type], type, () => blank(type))),
  mask_replace: (site) => {
    checkArity(site, 2);
    const type = argumentType(site, 0, site.receiver);
    return [masking([type, type], type, ([, replacement]) => replacement)];
  },
  mask_inner: partial(false),
  mask_outer: partial(true),
  mask_hash: (site) => {
    checkArity(site, 1, 2);
    const type = argumentType(site, 0);
    const apply: Scalar['apply'] = ([value, name]) => {
      const digest = digestNamed((name as string | null | undefined) ?? 'SHA-256');
      return value === null ? null : digest(type.encode(value));
    };
    return [masking([type, text].slice(0, site.arguments.length), blob, apply)];
  },
};
