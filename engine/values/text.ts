import { invalid } from '../errors.ts';

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

/** Below this length, copying ASCII by hand is several times quicker than a call to the encoder. */
const SHORT_TEXT = 64;

export function encodeText(text: string): Uint8Array {
  if (text.length > SHORT_TEXT) return encoder.encode(text);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) {
    const unit = text.charCodeAt(i);
    if (unit > 0x7f) return encoder.encode(text);
    bytes[i] = unit;
  }
  return bytes;
}

export function decodeText(bytes: Uint8Array): string {
  try {
    return decoder.decode(bytes);
  } catch {
    throw invalid('These bytes are not UTF-8, so they are no text.');
  }
}

export function textSize(text: string): number {
  let size = text.length;
  for (let i = 0; i < text.length; i++) {
    const unit = text.charCodeAt(i);
    if (unit < 0x80) continue;
    size += unit < 0x800 ? 1 : 2;
    if ((unit & 0xfc00) === 0xd800 && (text.charCodeAt(i + 1) & 0xfc00) === 0xdc00) i++;
  }
  return size;
}

/**
 * The order of the UTF-8 bytes, without making them. JavaScript's own order differs in one place: it puts the
 * surrogates that spell emoji before U+E000 to U+FFFF, and UTF-8 puts them after.
 */
export function compareText(a: string, b: string): number {
  const shared = Math.min(a.length, b.length);
  for (let i = 0; i < shared; i++) {
    const x = a.charCodeAt(i);
    const y = b.charCodeAt(i);
    if (x !== y) return x < 0xd800 || y < 0xd800 ? x - y : surrogatesLast(x) - surrogatesLast(y);
  }
  return a.length - b.length;
}

function surrogatesLast(unit: number): number {
  return unit < 0xe000 ? unit + 0x10000 : unit;
}

/** Half of a surrogate pair has no UTF-8, and Java stores a question mark in its place. */
export function wellFormed(text: string): string {
  return text.replace(/\p{Surrogate}/gu, '?');
}

export function checkAscii(text: string): string {
  const stranger = /\P{ASCII}/u.exec(text);
  if (stranger) throw invalid(`An ascii value cannot hold the character ${stranger[0]}. A text column can.`);
  return text;
}
