/** How a command ran, in words: which regions it went to, and what their servers read and wrote. */
import type { Cluster } from '../cluster/cluster.ts';
import { type Bytes, CELL_TYPES, type KeyValue, PUT } from '../regions/cell.ts';
import type { HTable, Region, Store } from '../regions/region.ts';
import type { HFile } from '../regions/runs.ts';
import type { Fate } from '../regions/visibility.ts';
import { quoted } from './bytes.ts';
import { serverOf } from './catalogue.ts';

const CLIENT = 'shell';
const MAX_STEPS = 200;
const MAX_KEY_BYTES = 60;

export interface HBaseStep {
  readonly kind: 'hbase';
  /** A region server, or the client. */
  readonly node: string;
  /** What it did, in words that follow its name. */
  readonly text: string;
  readonly table: string;
  readonly row: Bytes;
}

/** What a read met among the stored cells, and did not return. */
export type Passed = Partial<Record<Fate | 'filtered' | 'older', number>>;

const PASSED: Readonly<Partial<Record<keyof Passed, readonly [string, string]>>> = {
  marker: ['delete marker', ''],
  deleted: ['deleted cell', ''],
  expired: ['expired cell', ''],
  surplus: ['version', ' past the family’s limit'],
  'out-of-range': ['version', ' outside the time range'],
  older: ['older version', ''],
  filtered: ['cell', ' that the filter refused'],
};

function counted(amount: number, noun: string): string {
  return `${amount.toLocaleString('en')} ${noun}${amount === 1 ? '' : 's'}`;
}

function spelt(key: Bytes): string {
  return key.length > MAX_KEY_BYTES ? `${quoted(key.slice(0, MAX_KEY_BYTES))}…` : quoted(key);
}

function nameOf({ info: { start, end } }: Region): string {
  if (start === '') return end === '' ? 'the table’s only region' : `the region before ${spelt(end)}`;
  return `the region from ${spelt(start)} ${end === '' ? 'on' : `to ${spelt(end)}`}`;
}

/** Tells of one region's part in a command. */
export class RegionTrace {
  readonly passed: Passed = {};
  private readonly server: string;

  constructor(
    private readonly steps: HBaseStep[],
    cluster: Cluster,
    private readonly table: HTable,
    private readonly region: Region,
    private readonly row: Bytes,
  ) {
    this.server = serverOf(cluster, region.info)?.name ?? 'master';
  }

  located(request: string): this {
    const text = `Sends ${request} straight to ${this.server}, which has ${nameOf(this.region)}`;
    return this.say(text, CLIENT);
  }

  wrote({ family, qualifier, type }: KeyValue): void {
    const what = type === PUT ? 'a new version' : `a ${CELL_TYPES[type]} marker`;
    const where = qualifier === '' && type !== PUT ? `the family ${spelt(family)}` : spelt(`${family}:${qualifier}`);
    const isLogged = this.table.descriptor.attributes.get('DURABILITY') !== 'SKIP_WAL';
    this.say(`Adds ${what} for ${where} to ${isLogged ? 'its write-ahead log and ' : ''}the MemStore`);
  }

  /** A get asks each file's Bloom filter first. */
  lookedUp(store: Store, qualifiers: ReadonlySet<Bytes> | undefined): void {
    const mightHold = (file: HFile): boolean =>
      [...(qualifiers ?? [undefined])].some((qualifier) => file.mightHold(this.row, qualifier));
    const read = store.files.filter(mightHold).length;
    const skipped = store.files.length - read;
    this.opened(store, read, skipped > 0 ? `. Bloom filters rule out ${counted(skipped, 'file')}` : '');
  }

  opened({ family, files }: Store, read = files.length, more = ''): void {
    const sources = `the MemStore${read > 0 ? ` and ${counted(read, 'file')}` : ''}`;
    this.say(`Reads ${sources} of the family ${spelt(family.name)}${more}`);
  }

  count(reason: keyof Passed, cells = 1): void {
    this.passed[reason] = (this.passed[reason] ?? 0) + cells;
  }

  got(cells: number): void {
    this.passedOver().say(`Returns ${counted(cells, 'cell')}`);
  }

  scanned(walked: number, returned: number): void {
    this.passedOver().say(`Walks ${counted(walked, 'row')} in key order, and returns ${returned.toLocaleString('en')}`);
  }

  flushed({ family }: Store, cells: number, kept: number): void {
    const result = kept === 0 ? 'no file is needed' : `${counted(kept, 'cell')} in a new file`;
    this.say(`Flushes ${this.storeName(family.name)}: ${counted(cells, 'cell')} in memory, ${result}`);
  }

  compacted(family: Bytes, before: readonly HFile[], after: readonly HFile[]): void {
    const size = (files: readonly HFile[]): string =>
      `${counted(
        files.reduce((cells, { rows }) => cells + rows.length, 0),
        'cell',
      )} in ${counted(files.length, 'file')}`;
    this.say(`Compacts ${this.storeName(family)}: from ${size(before)} to ${size(after)}`);
  }

  split(): void {
    this.say(`Splits ${nameOf(this.region)} at ${spelt(this.row)}, and keeps both halves`);
  }

  takenOver(): void {
    this.say(`Opens ${nameOf(this.region)}. Its files stay where they are`);
  }

  private storeName(family: Bytes): string {
    return `the family ${spelt(family)} in ${nameOf(this.region)}`;
  }

  private passedOver(): this {
    const parts = Object.entries(PASSED).flatMap(([reason, [noun, rest]]) => {
      const cells = this.passed[reason as keyof Passed];
      return cells ? counted(cells, noun) + rest : [];
    });
    return parts.length > 0 ? this.say(`Passes over ${parts.join(', ')}`) : this;
  }

  private say(text: string, node = this.server): this {
    this.steps.push({ kind: 'hbase', node, text, table: this.table.descriptor.name, row: this.row });
    return this;
  }
}

/** Work runs without a break, so one list at a time is being written. */
let recording: HBaseStep[] | undefined;

/** Adds the steps of `work` to `steps`, if there are any to add to. */
export function traced<Result>(steps: HBaseStep[] | undefined, work: () => Result): Result {
  recording = steps;
  try {
    return work();
  } finally {
    recording = undefined;
  }
}

/** The client knows where each region is, so a request for one row needs no coordinator. */
export function traceRequest(cluster: Cluster, table: HTable, row: Bytes): void {
  if (recording) traceOf(cluster, table, table.regionOf(row), row)?.located(`the request for ${spelt(row)}`);
}

/** Undefined unless steps are being recorded, so that bulk work pays nothing. `row` is a key in the region. */
export function traceOf(cluster: Cluster, table: HTable, region: Region, row?: Bytes): RegionTrace | undefined {
  if (!recording) return undefined;
  if (recording.length < MAX_STEPS) return new RegionTrace(recording, cluster, table, region, row ?? region.info.start);
  const [last, text] = [recording[recording.length - 1], 'Goes on. The later steps are not recorded'];
  if (last.text !== text) recording.push({ ...last, node: CLIENT, text });
  recording = undefined;
  return undefined;
}
