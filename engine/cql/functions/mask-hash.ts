import { md5, sha1 } from '@noble/hashes/legacy.js';
import { sha224, sha256, sha384, sha512, sha512_224, sha512_256 } from '@noble/hashes/sha2.js';
import { sha3_224, sha3_256, sha3_384, sha3_512 } from '@noble/hashes/sha3.js';
import { invalid } from '../../errors.ts';
import { NATIVE } from '../../values/index.ts';
import { excerpt } from '../../values/quoting.ts';
import { argumentType, checkArity, type Definition, masking, type Scalar } from './overload.ts';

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

export const maskHash: Definition = (site) => {
  checkArity(site, 1, 2);
  const type = argumentType(site, 0);
  const apply: Scalar['apply'] = ([value, name]) => {
    const digest = digestNamed((name as string | null | undefined) ?? 'SHA-256');
    return value === null ? null : digest(type.encode(value));
  };
  return [masking([type, NATIVE.text].slice(0, site.arguments.length), NATIVE.blob, apply)];
};
