import { isUtf8 } from 'node:buffer';
import { CONSISTENCY_LEVELS, type Consistency, UNSET } from '../../engine/index.ts';
import { violation } from './frames.ts';

/** A bound value, before its type is known. */
export type RawValue = Uint8Array | null | typeof UNSET;

/** Reads the protocol's notations from the body of a frame. */
export class Reader {
  private offset = 0;

  constructor(private readonly body: Buffer) {}

  byte(): number {
    return this.body[this.advance(1)];
  }

  short(): number {
    return this.body.readUInt16BE(this.advance(2));
  }

  int(): number {
    return this.body.readInt32BE(this.advance(4));
  }

  long(): bigint {
    return this.body.readBigInt64BE(this.advance(8));
  }

  string(): string {
    return this.text(this.short());
  }

  longString(): string {
    return this.text(this.int());
  }

  /** A prepared statement's id, in hex. */
  id(): string {
    return this.body.toString('hex', this.advance(this.short()), this.offset);
  }

  /** A copy, because storage may keep it for good and would otherwise keep the whole frame alive. */
  value(): RawValue {
    const length = this.int();
    if (length === -1) return null;
    if (length === -2) return UNSET;
    const start = this.advance(length);
    return new Uint8Array(this.body.subarray(start, this.offset));
  }

  consistency(): Consistency {
    const code = this.short();
    if (code >= CONSISTENCY_LEVELS.length) throw violation(`No consistency level has the code ${code}.`);
    return CONSISTENCY_LEVELS[code];
  }

  /** A count, and then that many things. */
  list<T>(readOne: () => T): T[] {
    const items: T[] = [];
    for (let left = this.short(); left > 0; left--) items.push(readOne());
    return items;
  }

  private text(length: number): string {
    const start = this.advance(length);
    const bytes = this.body.subarray(start, this.offset);
    if (!isUtf8(bytes)) throw violation('A string in the frame is not UTF-8.');
    return bytes.toString();
  }

  private advance(length: number): number {
    const start = this.offset;
    if (length < 0 || start + length > this.body.length) throw violation('The frame ends before its contents do.');
    this.offset += length;
    return start;
  }
}
