/**
 * Estimates what a codec would make of a file, from its first block. Every codec replaces a repeat with a reference to its
 * earlier place. The thorough ones also spend fewer bits on common bytes. Nothing is really compressed.
 */
import { fromLong } from '../../hbase/bytes.ts';
import { type Bytes, sizeOf, unpack } from '../../regions/cell.ts';
import type { HFile } from '../../regions/runs.ts';

const QUICK_CODECS = ['SNAPPY', 'LZO', 'LZ4'];
const MAX_SAMPLE_BYTES = 16_384;
const SHORTEST_REPEAT = 4;

const estimates = new WeakMap<HFile, number>();

/** The start of the file, laid out as HBase writes cells. */
function firstBlock({ rows, facts: { family } }: HFile): Bytes {
  const wanted = Math.min(family.blockBytes, MAX_SAMPLE_BYTES);
  const number = (value: number | bigint, width: number): Bytes => fromLong(BigInt(value)).slice(-width);
  let block = '';
  for (let id = 0; id < rows.length && block.length < wanted; id++) {
    const cell = unpack(rows, id, family.name);
    const { row, qualifier, timestampMillis, type, value } = cell;
    block += number(sizeOf(cell) - value.length - 8, 4) + number(value.length, 4) + number(row.length, 2) + row;
    block +=
      number(family.name.length, 1) + family.name + qualifier + number(timestampMillis, 8) + number(type, 1) + value;
  }
  return block.slice(0, MAX_SAMPLE_BYTES);
}

function ratioOf(block: Bytes, thorough: boolean): number {
  const lastSeen = new Map<Bytes, number>();
  const counts = new Map<Bytes, number>();
  let literals = 0;
  let repeats = 0;
  for (let at = 0; at < block.length; ) {
    const key = block.slice(at, at + SHORTEST_REPEAT);
    const earlier = lastSeen.get(key);
    lastSeen.set(key, at);
    if (earlier === undefined) {
      counts.set(block[at], (counts.get(block[at++]) ?? 0) + 1);
      literals++;
    } else {
      for (let from = earlier; at < block.length && block[at] === block[from]; from++) at++;
      repeats++;
    }
  }
  const entropyBytes = [...counts.values()].reduce((sum, count) => sum - (count * Math.log2(count / literals)) / 8, 0);
  return Math.min((thorough ? entropyBytes + 2 * repeats : literals + 3 * repeats) / block.length, 1);
}

export function compressedBytes(file: HFile): number | undefined {
  const { compression } = file.facts.family;
  if (compression === 'NONE') return undefined;
  if (!estimates.has(file))
    estimates.set(file, Math.ceil(file.bytes * ratioOf(firstBlock(file), !QUICK_CODECS.includes(compression))));
  return estimates.get(file);
}
