import type { Token } from '../../ring/model.ts';
import { murmur3 } from '../../ring/murmur3.ts';
import { fromHex } from '../../values/index.ts';

/** Two hashes of a key, from which a filter makes as many as it needs. */
export type KeyHash = readonly [number, number];

/** A hashing partitioner has already mixed the key. ByteOrdered has not. */
export function keyHash(token: Token): KeyHash {
  const mixed = typeof token === 'string' ? murmur3(fromHex(token)) : token;
  return [Number(BigInt.asUintN(30, mixed)), Number(BigInt.asUintN(30, mixed >> 30n))];
}

/**
 * Says that an SSTable surely lacks a key, or that it might have it, in about ten bits a key. That spares a read the
 * disk seek for most of the SSTables that have nothing for it.
 */
export class BloomFilter {
  private readonly bits: Uint8Array;
  private readonly probes: number;

  constructor(keys: readonly KeyHash[], falsePositiveChance: number) {
    const bitsPerKey = Math.ceil(-Math.log(falsePositiveChance) / Math.LN2 ** 2);
    this.probes = Math.round(bitsPerKey * Math.LN2);
    this.bits = new Uint8Array(8 * Math.ceil((keys.length * bitsPerKey) / 64));
    for (const key of keys) {
      for (let probe = 0; probe < this.probes; probe++) {
        const bit = this.bitFor(key, probe);
        this.bits[bit >>> 3] |= 1 << (bit & 7);
      }
    }
  }

  get bytes(): number {
    return this.bits.length;
  }

  mightContain(key: KeyHash): boolean {
    for (let probe = 0; probe < this.probes; probe++) {
      const bit = this.bitFor(key, probe);
      if (!(this.bits[bit >>> 3] & (1 << (bit & 7)))) return false;
    }
    return true;
  }

  private bitFor(key: KeyHash, probe: number): number {
    return (key[0] + probe * (key[1] | 1)) % (8 * this.bits.length);
  }
}
