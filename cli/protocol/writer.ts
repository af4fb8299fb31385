import { HEADER_BYTES, VERSION } from './frames.ts';

const INITIAL_BYTES = 2048;
const RESPONSE = 0x80;
const MAX_STRING_BYTES = 0xffff;

/** Writes frames one after another, so that the answers to requests that came together also leave together. */
export class Writer {
  length = 0;
  private bytes = Buffer.allocUnsafe(INITIAL_BYTES);

  /** Writes a whole frame, or nothing if `writeBody` throws. */
  frame(flags: number, stream: number, opcode: number, writeBody: () => void): void {
    const start = this.reserve(HEADER_BYTES);
    try {
      writeBody();
    } catch (error) {
      this.length = start;
      throw error;
    }
    this.bytes[start] = RESPONSE | VERSION;
    this.bytes[start + 1] = flags;
    this.bytes.writeInt16BE(stream, start + 2);
    this.bytes[start + 4] = opcode;
    this.bytes.writeInt32BE(this.length - start - HEADER_BYTES, start + 5);
  }

  /** Hands over all that was written, and starts afresh. */
  take(): Buffer {
    const written = this.bytes.subarray(0, this.length);
    this.bytes = Buffer.allocUnsafe(INITIAL_BYTES);
    this.length = 0;
    return written;
  }

  byte(value: number): void {
    const at = this.reserve(1);
    this.bytes[at] = value;
  }

  short(value: number): void {
    const at = this.reserve(2);
    this.bytes.writeUInt16BE(value, at);
  }

  int(value: number): void {
    const at = this.reserve(4);
    this.bytes.writeInt32BE(value, at);
  }

  /** Cut, between characters, to what its two bytes of length can count. */
  string(text: string): void {
    const room = Math.min(text.length * 3, MAX_STRING_BYTES);
    const at = this.reserve(2 + room);
    this.length = this.bytes.writeUInt16BE(this.bytes.write(text, at + 2, room), at) + this.bytes.readUInt16BE(at);
  }

  longString(text: string): void {
    const at = this.reserve(4 + text.length * 3);
    const size = this.bytes.write(text, at + 4);
    this.length = this.bytes.writeInt32BE(size, at) + size;
  }

  strings(texts: readonly string[]): void {
    this.short(texts.length);
    for (const text of texts) this.string(text);
  }

  raw(bytes: Uint8Array): void {
    const at = this.reserve(bytes.length);
    this.bytes.set(bytes, at);
  }

  value(bytes: Uint8Array): void {
    this.int(bytes.length);
    this.raw(bytes);
  }

  /** Makes room and tells where it starts. The buffer may be a new one afterwards. */
  private reserve(count: number): number {
    const start = this.length;
    this.length += count;
    if (this.length > this.bytes.length) {
      const larger = Buffer.allocUnsafe(this.length * 2);
      this.bytes.copy(larger, 0, 0, start);
      this.bytes = larger;
    }
    return start;
  }
}
