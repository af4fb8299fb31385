/**
 * A store in one file. A commit appends its entries, syncs, then moves the end that the header names, and syncs again. So
 * whatever lies past that end was never acknowledged, and any fault before it is damage: the two cannot be confused.
 */
import {
  closeSync,
  existsSync,
  fdatasync,
  fstatSync,
  fsync,
  openSync,
  readSync,
  renameSync,
  rmSync,
  writeSync,
} from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { damaged, type Entries, type Store } from '../../engine/index.ts';
import {
  decodeHeader,
  decodeValue,
  type Extent,
  encodeEntry,
  encodeHeader,
  entryLength,
  extended,
  HEADER_BYTES,
  isDeletion,
  keyOf,
  LENGTHS_BYTES,
  NOTHING,
} from './layout.ts';
import { lockFolder } from './lock.ts';

export const DATA_FILE = 'ringside.data';
/** The file is rewritten once it is twice the size of its live entries, and this much more. */
const SLACK_BYTES = 8 * 2 ** 20;

const syncData = promisify(fdatasync);

interface Place {
  readonly start: number;
  readonly length: number;
}

async function withFile<Result>(path: string, flags: string, use: (file: number) => Result): Promise<Awaited<Result>> {
  const file = openSync(path, flags);
  try {
    return await use(file);
  } finally {
    closeSync(file);
  }
}

/** Makes a change of names last. Windows has no such call. */
async function syncFolder(folder: string): Promise<void> {
  if (process.platform !== 'win32') await withFile(folder, 'r', promisify(fsync));
}

function readAt(file: number, { start, length }: Place): Buffer {
  const bytes = Buffer.allocUnsafe(length);
  if (readSync(file, bytes, 0, length, start) < length) throw damaged('its file has been cut short');
  return bytes;
}

/** A disk that is nearly full takes part of a write, and refuses only the next. */
function writeAt(file: number, bytes: Buffer, start: number): void {
  for (let done = 0; done < bytes.length; ) done += writeSync(file, bytes, done, bytes.length - done, start + done);
}

/** Where each live entry lies, and how far the file goes. */
class Contents {
  extent: Extent = NOTHING;
  liveBytes = 0;
  readonly places = new Map<string, Place>();

  add(entry: Buffer): void {
    const key = keyOf(entry);
    this.liveBytes -= this.places.get(key)?.length ?? 0;
    this.places.delete(key);
    if (!isDeletion(entry)) {
      this.places.set(key, { start: this.extent.end, length: entry.length });
      this.liveBytes += entry.length;
    }
    this.extent = extended(this.extent, entry);
  }
}

function scan(file: number): Contents {
  const { end, sum } = decodeHeader(readAt(file, { start: 0, length: HEADER_BYTES }));
  if (fstatSync(file).size < end) throw damaged('its file has been cut short');
  const contents = new Contents();
  for (let start = HEADER_BYTES; start + LENGTHS_BYTES <= end; start = contents.extent.end) {
    const length = entryLength(readAt(file, { start, length: LENGTHS_BYTES }));
    if (start + length > end) break;
    contents.add(readAt(file, { start, length }));
  }
  if (contents.extent.end !== end || contents.extent.sum !== sum)
    throw damaged('its file has changed since it was written');
  return contents;
}

export class DiskStore implements Store {
  private constructor(
    private readonly path: string,
    private contents: Contents,
    /** False if there is no file yet, or after a failure that leaves its header in doubt. */
    private appendable: boolean,
    /** Lets another process have the folder. */
    readonly close: () => void,
  ) {}

  /** Makes the folder if need be, and keeps it until `close`. Rejects, and changes nothing, if it is in use or damaged. */
  static async open(name: string): Promise<DiskStore> {
    const folder = resolve(name);
    const first = await mkdir(folder, { recursive: true });
    for (let made = folder; first && made.length >= first.length; made = dirname(made)) await syncFolder(dirname(made));
    const release = await lockFolder(folder);
    const path = join(folder, DATA_FILE);
    try {
      const exists = existsSync(path);
      return new DiskStore(path, exists ? await withFile(path, 'r', scan) : new Contents(), exists, release);
    } catch (error) {
      release();
      throw error;
    }
  }

  async readAll(): Promise<Entries> {
    const entries = new Map<string, unknown>();
    await this.eachEntry((key, entry) => entries.set(key, decodeValue(entry)));
    return entries;
  }

  async write(changes: Entries): Promise<void> {
    const entries = new Map([...changes].map(([key, value]) => [key, encodeEntry(key, value)]));
    const { extent, liveBytes } = this.contents;
    if (!this.appendable) await this.rewrite(entries);
    else if (extent.end < 2 * liveBytes + SLACK_BYTES) await this.append([...entries.values()]);
    else await this.rewrite(entries);
  }

  private async eachEntry(use: (key: string, entry: Buffer) => void): Promise<void> {
    const { places } = this.contents;
    if (places.size === 0) return;
    await withFile(this.path, 'r', (file) => {
      for (const [key, place] of places) use(key, readAt(file, place));
    });
  }

  private append(entries: readonly Buffer[]): Promise<void> {
    return withFile(this.path, 'r+', async (file) => {
      let { extent } = this.contents;
      for (const entry of entries) {
        writeAt(file, entry, extent.end);
        extent = extended(extent, entry);
      }
      await syncData(file);
      this.appendable = false;
      writeAt(file, encodeHeader(extent), 0);
      await syncData(file);
      this.appendable = true;
      for (const entry of entries) this.contents.add(entry);
    });
  }

  /** Writes the live entries and the changes to a new file, which then takes the old one's place. */
  private async rewrite(changes: ReadonlyMap<string, Buffer>): Promise<void> {
    const draft = `${this.path}.new`;
    const contents = new Contents();
    try {
      await withFile(draft, 'w', async (file) => {
        const put = (entry: Buffer): void => {
          writeAt(file, entry, contents.extent.end);
          contents.add(entry);
        };
        await this.eachEntry((key, entry) => changes.has(key) || put(entry));
        for (const entry of changes.values()) if (!isDeletion(entry)) put(entry);
        writeAt(file, encodeHeader(contents.extent), 0);
        await syncData(file);
      });
      renameSync(draft, this.path);
    } finally {
      rmSync(draft, { force: true });
    }
    [this.contents, this.appendable] = [contents, false];
    await syncFolder(dirname(this.path));
    this.appendable = true;
  }
}
