const number = new Float64Array(1);
const numberWords = new Uint32Array(number.buffer);

/** Each step can be reversed, so a change to any one word always changes the sum. */
function mix(sum: number, word: number): number {
  const mixed = Math.imul(sum ^ word, 0x9e3779b1);
  return mixed ^ (mixed >>> 15);
}

function mixText(start: number, text: string): number {
  let sum = mix(start, text.length);
  for (let i = 0; i < text.length; i++) sum = mix(sum, text.charCodeAt(i));
  return sum;
}

function mixAll(start: number, parts: readonly unknown[]): number {
  let sum = mix(start, parts.length);
  for (let i = 0; i < parts.length; i++) sum = mixData(sum, parts[i]);
  return sum;
}

function mixView(start: number, { buffer, byteOffset, byteLength }: ArrayBufferView): number {
  const view = new DataView(buffer, byteOffset, byteLength);
  let sum = mix(start, byteLength);
  let at = 0;
  for (; at + 4 <= byteLength; at += 4) sum = mix(sum, view.getInt32(at, true));
  for (; at < byteLength; at++) sum = mix(sum, view.getUint8(at));
  return sum;
}

function mixData(sum: number, data: unknown): number {
  if (data === undefined) return mix(sum, 1);
  if (typeof data === 'string') return mixText(mix(sum, 2), data);
  // NaN has many spellings in bits, and storage may swap one for another.
  if (typeof data === 'number' && !Number.isNaN(data)) {
    number[0] = data;
    return mix(mix(mix(sum, 3), numberWords[0]), numberWords[1]);
  }
  if (typeof data !== 'object' || data === null) return mixText(mix(sum, 4), String(data));
  if (Array.isArray(data)) return mixAll(mix(sum, 5), data);
  if (ArrayBuffer.isView(data)) return mixView(mixText(mix(sum, 6), data.constructor.name), data);
  if (data instanceof Map) return mixAll(mix(sum, 7), [...data]);
  return mixAll(mixAll(mix(sum, 8), Object.keys(data)), Object.values(data));
}

/**
 * 32 bits that stand for a cloneable value and the key that it is stored under. The browser chooses the bytes on disk, so
 * it is the value that is summed. This catches accidents; anyone can forge it.
 */
export function checksum(key: string, data: unknown): number {
  return mixData(mixText(0, key), data);
}
