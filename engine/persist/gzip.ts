/** Text in and out of gzip, whose own checksum and length show any change or cut. */
import { damaged, Unreadable } from './unreadable.ts';

/** How large something may be once it is unpacked. A browser holds no string much longer than the first. */
export const MAX_UNPACKED_MEGABYTES = { file: 500, link: 20 };
export type Carrier = keyof typeof MAX_UNPACKED_MEGABYTES;

export class TooLarge extends Unreadable {
  constructor(carrier: Carrier) {
    super(`It unpacks to more than ${MAX_UNPACKED_MEGABYTES[carrier]} MB, the limit for a ${carrier}.`);
  }
}

export async function deflate(text: string, carrier: Carrier): Promise<Uint8Array<ArrayBuffer>> {
  const bytes = new Blob([text]);
  if (bytes.size > MAX_UNPACKED_MEGABYTES[carrier] * 1e6) throw new TooLarge(carrier);
  return new Uint8Array(await new Response(bytes.stream().pipeThrough(new CompressionStream('gzip'))).arrayBuffer());
}

export async function inflate(packed: Blob, carrier: Carrier): Promise<string> {
  const reader = packed.stream().pipeThrough(new DecompressionStream('gzip')).getReader();
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  for (let bytes = 0; bytes <= MAX_UNPACKED_MEGABYTES[carrier] * 1e6; ) {
    const { done, value } = await reader.read().catch(() => {
      throw damaged(`the ${carrier} was cut short or changed on its way here`);
    });
    if (done) return new Blob(chunks).text();
    chunks.push(value);
    bytes += value.length;
  }
  await reader.cancel();
  throw new TooLarge(carrier);
}
