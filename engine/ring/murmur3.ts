const C1 = 0x87c37b91114253d5n;
const C2 = 0x4cf5ad432745937fn;

// The hash's 64-bit words live in a typed array and every result is cut to 64 bits at once, so that the JavaScript engine
// can keep them in registers. A BigInt that escapes either rule is allocated, which is several times slower.
const words = new BigUint64Array(4);
const block = new Uint8Array(words.buffer, 0, 16);
const [K1, K2, H1, H2] = [0, 1, 2, 3];
const lengthWord = new Uint32Array(words.buffer, 0, 2);

function absorbFirstWord(): void {
  const k = BigInt.asUintN(64, words[K1] * C1);
  words[H1] ^= BigInt.asUintN(64, BigInt.asUintN(64, (k << 31n) | (k >> 33n)) * C2);
}

function absorbSecondWord(): void {
  const k = BigInt.asUintN(64, words[K2] * C2);
  words[H2] ^= BigInt.asUintN(64, BigInt.asUintN(64, (k << 33n) | (k >> 31n)) * C1);
}

function avalanche(word: number): void {
  words[word] = BigInt.asUintN(64, (words[word] ^ (words[word] >> 33n)) * 0xff51afd7ed558ccdn);
  words[word] = BigInt.asUintN(64, (words[word] ^ (words[word] >> 33n)) * 0xc4ceb9fe1a85ec53n);
  words[word] ^= words[word] >> 33n;
}

/**
 * The first half of the 128-bit MurmurHash3, as Cassandra computes it. Cassandra reads the last bytes of a key as signed,
 * so a stock library gives other tokens for some keys.
 */
export function murmur3(bytes: Uint8Array): bigint {
  const { length } = bytes;
  words[H1] = 0n;
  words[H2] = 0n;
  let at = 0;
  for (; at + 16 <= length; at += 16) {
    for (let i = 0; i < 16; i++) block[i] = bytes[at + i];
    absorbFirstWord();
    words[H1] = BigInt.asUintN(64, (((words[H1] << 27n) | (words[H1] >> 37n)) + words[H2]) * 5n + 0x52dce729n);
    absorbSecondWord();
    words[H2] = BigInt.asUintN(64, (((words[H2] << 31n) | (words[H2] >> 33n)) + words[H1]) * 5n + 0x38495ab5n);
  }

  // Extending the sign of a byte flips every bit above it in its word.
  let flip = 0;
  for (let i = 0; i < 16; i++) {
    if (i === 8) flip = 0;
    const byte = at + i < length ? bytes[at + i] : 0;
    block[i] = byte ^ flip;
    if (byte > 127) flip ^= 0xff;
  }
  absorbFirstWord();
  absorbSecondWord();

  lengthWord[0] = length;
  lengthWord[1] = 0;
  words[H1] ^= words[K1];
  words[H2] ^= words[K1];
  words[H1] = BigInt.asUintN(64, words[H1] + words[H2]);
  words[H2] = BigInt.asUintN(64, words[H2] + words[H1]);
  avalanche(H1);
  avalanche(H2);
  return BigInt.asIntN(64, words[H1] + words[H2]);
}
