/** The bytes of the data file. docs/storage-format.md describes them. */
import { Deserializer, Serializer } from 'node:v8';
import { crc32 } from 'node:zlib';
import { damaged } from '../../engine/index.ts';

const MAGIC = 'RINGSIDE';
const LAYOUT_VERSION = 1;
export const HEADER_BYTES = 28;
export const LENGTHS_BYTES = 8;

/** How much of the file is committed, and the checksum of that much after the header. */
export interface Extent {
  readonly end: number;
  readonly sum: number;
}

export const NOTHING: Extent = { end: HEADER_BYTES, sum: 0 };

export function extended({ end, sum }: Extent, bytes: Buffer): Extent {
  return { end: end + bytes.length, sum: crc32(bytes, sum) };
}

export function encodeHeader({ end, sum }: Extent): Buffer {
  const header = Buffer.alloc(HEADER_BYTES);
  header.write(MAGIC);
  header.writeUInt32BE(LAYOUT_VERSION, 8);
  header.writeBigUInt64BE(BigInt(end), 12);
  header.writeUInt32BE(sum, 20);
  header.writeUInt32BE(crc32(header.subarray(0, 24)), 24);
  return header;
}

export function decodeHeader(header: Buffer): Extent {
  if (header.toString('latin1', 0, 8) !== MAGIC) throw damaged('its file does not start as Ringside’s do');
  if (header.readUInt32BE(24) !== crc32(header.subarray(0, 24))) throw damaged('its header has changed');
  const version = header.readUInt32BE(8);
  if (version > LAYOUT_VERSION)
    throw new Error(`The data was saved by a newer Ringside, in layout ${version}. This one reads ${LAYOUT_VERSION}.`);
  return { end: Number(header.readBigUInt64BE(12)), sum: header.readUInt32BE(20) };
}

/** A key with no value is a deletion. The plain serializer is structured cloning, which `v8.serialize` departs from. */
export function encodeEntry(key: string, value: unknown): Buffer {
  const serializer = new Serializer();
  if (value !== undefined) {
    serializer.writeHeader();
    serializer.writeValue(value);
  }
  const [lengths, name, body] = [Buffer.alloc(LENGTHS_BYTES), Buffer.from(key), serializer.releaseBuffer()];
  lengths.writeUInt32BE(name.length, 0);
  lengths.writeUInt32BE(body.length, 4);
  return Buffer.concat([lengths, name, body]);
}

/** The length of a whole entry, from its start. */
export function entryLength(start: Buffer): number {
  return LENGTHS_BYTES + start.readUInt32BE(0) + start.readUInt32BE(4);
}

export function keyOf(entry: Buffer): string {
  return entry.toString('utf8', LENGTHS_BYTES, LENGTHS_BYTES + entry.readUInt32BE(0));
}

export function isDeletion(entry: Buffer): boolean {
  return entry.readUInt32BE(4) === 0;
}

export function decodeValue(entry: Buffer): unknown {
  const deserializer = new Deserializer(entry.subarray(LENGTHS_BYTES + entry.readUInt32BE(0)));
  deserializer.readHeader();
  return deserializer.readValue();
}
