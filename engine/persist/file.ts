/** A whole workspace as one run of bytes, for a file or a link. docs/storage-format.md describes it. */
import { parse, stringify } from 'devalue';
import * as v from 'valibot';
import { FORMAT_VERSION, refuseNewer } from './archive.ts';
import { type Carrier, deflate, inflate, MAX_UNPACKED_MEGABYTES, TooLarge } from './gzip.ts';
import type { Entries } from './store.ts';
import { damaged, reading, Unreadable } from './unreadable.ts';

const APPLICATION = 'ringside';
const GZIP_START = [0x1f, 0x8b];
const MAX_DEPTH = 500;

export interface WorkspaceFile {
  readonly entries: Entries;
  /** What the page keeps beside the database, such as scripts. The page checks it. */
  readonly page: unknown;
}

const LABEL = v.object({ application: v.literal(APPLICATION), format: v.number() });
const CONTENTS = v.object({ entries: v.map(v.string(), v.unknown()), page: v.unknown() });

function partsOf(data: object): readonly unknown[] {
  if (Array.isArray(data)) return data;
  if (data instanceof Map) return [...data.keys(), ...data.values()];
  if (Object.getPrototypeOf(data) === Object.prototype) return Object.values(data);
  throw damaged('it holds a kind of object that Ringside never saves');
}

/**
 * The format writes a shared part once, so a small text can stand for a huge tree, or an endless one. This counts each part
 * as often as it is used, and stops at the limit.
 */
function refuseHuge(root: unknown, carrier: Carrier): void {
  const limit = MAX_UNPACKED_MEGABYTES[carrier] * 1e6;
  const sizes = new Map<object, number>();
  const sizeOf = (data: unknown, depth: number): number => {
    if (typeof data === 'string') return 1 + data.length;
    if (typeof data === 'bigint') return data.toString(16).length;
    if (typeof data !== 'object' || data === null) return 1;
    if (ArrayBuffer.isView(data)) return 1 + data.byteLength;
    if (depth > MAX_DEPTH) throw damaged(`it is nested more than ${MAX_DEPTH} deep`);
    let size = sizes.get(data);
    if (size !== undefined) return size;
    const parts = partsOf(data);
    size = 1 + parts.length;
    for (let i = 0; i < parts.length && size <= limit; i++) size += sizeOf(parts[i], depth + 1);
    if (size > limit) throw new TooLarge(carrier);
    sizes.set(data, size);
    return size;
  };
  sizeOf(root, 0);
}

/** Refuses what `unpack` would refuse as too large, so that no file is made that cannot be read. */
export async function pack(workspace: WorkspaceFile, carrier: Carrier): Promise<Uint8Array<ArrayBuffer>> {
  const contents = { application: APPLICATION, format: FORMAT_VERSION, ...workspace };
  refuseHuge(contents, carrier);
  let text: string;
  try {
    text = stringify(contents);
  } catch (error) {
    // No string can be that long.
    throw error instanceof RangeError ? new TooLarge(carrier) : error;
  }
  return deflate(text, carrier);
}

/** Checks the wrapping. `Database.fromEntries` checks the entries. */
export async function unpack(packed: Blob, carrier: Carrier): Promise<WorkspaceFile> {
  const foreign = new Unreadable(`This ${carrier} is not a Ringside workspace.`);
  const start = new Uint8Array(await packed.slice(0, GZIP_START.length).arrayBuffer());
  if (!GZIP_START.every((byte, at) => start[at] === byte)) throw foreign;
  const text = await inflate(packed, carrier);
  if (!text.startsWith('[{"application":')) throw foreign;
  return reading(() => {
    const contents: unknown = parse(text);
    if (!v.is(LABEL, contents)) throw foreign;
    refuseNewer(contents.format);
    refuseHuge(contents, carrier);
    return v.parse(CONTENTS, contents);
  });
}
