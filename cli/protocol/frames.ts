/** The envelope of Cassandra's native protocol, version 4: a header of nine bytes, and a body. */
import { Refusal } from '../../engine/index.ts';

export const VERSION = 4;
export const HEADER_BYTES = 9;
/** Cassandra's own default for `native_transport_max_frame_size`. */
const MAX_BODY_BYTES = 16 * 1024 * 1024;

export const OPCODE = {
  error: 0x00,
  startup: 0x01,
  ready: 0x02,
  options: 0x05,
  supported: 0x06,
  query: 0x07,
  result: 0x08,
  prepare: 0x09,
  execute: 0x0a,
  register: 0x0b,
  event: 0x0c,
  batch: 0x0d,
} as const;

export const FRAME_FLAG = { compression: 0x01, tracing: 0x02, customPayload: 0x04, warning: 0x08 } as const;

export interface Frame {
  readonly flags: number;
  /** Chosen by the client and repeated in the answer, so that many requests can be under way at once. */
  readonly stream: number;
  readonly opcode: number;
  readonly body: Buffer;
}

/** The client broke the protocol. It is told so, and its connection ends. */
export function violation(message: string): Refusal {
  return new Refusal('protocol', message);
}

/** Cuts the bytes that arrive on a connection into frames. */
export class FrameSplitter {
  /** The stream of the last header, on which a broken frame is answered. */
  stream = 0;
  private chunks: Buffer[] = [];
  private size = 0;
  private offset = 0;

  push(chunk: Buffer): void {
    this.chunks.push(chunk);
    this.size += chunk.length;
  }

  /** The next frame, if all of it is here. A bad header is refused before any of its body is awaited. */
  next(): Frame | undefined {
    if (!this.gather(1)) return undefined;
    const version = this.chunks[0][this.offset];
    // Versions 1 and 2 have a shorter header, so waiting for nine bytes might be waiting for ever.
    if (version < 3) throw wrongVersion(version);
    if (!this.gather(HEADER_BYTES)) return undefined;
    this.stream = this.chunks[0].readInt16BE(this.offset + 2);
    if (version !== VERSION) throw wrongVersion(version);
    const length = this.chunks[0].readUInt32BE(this.offset + 5);
    if (length > MAX_BODY_BYTES) throw violation(`A frame of ${length} bytes is over the limit of ${MAX_BODY_BYTES}.`);
    if (!this.gather(HEADER_BYTES + length)) return undefined;
    const [bytes, start] = [this.chunks[0], this.offset];
    this.offset += HEADER_BYTES + length;
    const body = bytes.subarray(start + HEADER_BYTES, this.offset);
    const frame = { flags: bytes[start + 1], stream: this.stream, opcode: bytes[start + 4], body };
    if (this.offset === this.size) [this.chunks, this.size, this.offset] = [[], 0, 0];
    return frame;
  }

  /** Whether that many bytes have come. If so, they are in the first chunk. */
  private gather(count: number): boolean {
    if (this.size - this.offset < count) return false;
    if (this.chunks[0].length - this.offset < count) {
      this.chunks[0] = this.chunks[0].subarray(this.offset);
      [this.chunks, this.size, this.offset] = [[Buffer.concat(this.chunks)], this.size - this.offset, 0];
    }
    return true;
  }
}

/** Drivers step down to an older version only if they find the first five words of this message. */
function wrongVersion(version: number): Refusal {
  return violation(`Invalid or unsupported protocol version (${version}): Ringside speaks version ${VERSION}.`);
}
