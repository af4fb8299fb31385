/**
 * Four ways to spell a rising id as an HBase row key. HBase sorts keys as bytes and cuts them into regions, so one choice
 * decides both where new rows land and what a scan of neighbouring ids must read.
 */
import type { Cluster } from '../cluster/cluster.ts';
import { invalid } from '../errors.ts';
import { createTable } from '../hbase/admin.ts';
import { serverOf, tableNamed } from '../hbase/catalogue.ts';
import { newFamily } from '../hbase/options.ts';
import { type KeyRange, NEWEST, scan } from '../hbase/read.ts';
import { balance, flush, middleKey, splitAt } from '../hbase/upkeep.ts';
import { put } from '../hbase/write.ts';
import type { RingNode } from '../ring/model.ts';
import { pad } from '../values/times.ts';
import { scratchSession } from './scratch.ts';

const MAX_COMPARED_REGIONS = 16;
const MAX_SALTS = 16;
const OLD_ROWS = 4000;
const NEW_ROWS = 480;
/** The ids that the scan is after. As text, 1000 to 1989 sort between them. */
const [FIRST_WANTED, LAST_WANTED] = [100, 199];
const DIGITS = 6;
/** Small, so that even these few rows make files that can be split. */
const BLOCK_BYTES = 1024;

export interface RowKeyRequest {
  readonly regions: number;
  readonly salts: number;
}

export interface RowKeyTrial {
  readonly name: 'plain' | 'padded' | 'reversed' | 'salted';
  /** The keys of a few neighbouring ids, in the order in which HBase keeps them. */
  readonly examples: readonly string[];
  readonly regions: readonly {
    readonly start: string;
    readonly server: Pick<RingNode, 'id' | 'name'>;
    readonly newRows: number;
  }[];
  /** One region takes more than twice its share of the new rows, or all of them. */
  readonly hot: boolean;
  readonly scan: {
    readonly scans: number;
    readonly regions: number;
    readonly rowsRead: number;
    readonly rowsWanted: number;
  };
}

export interface RowKeyComparison {
  readonly oldRows: number;
  readonly newRows: number;
  readonly wanted: readonly [number, number];
  readonly trials: readonly RowKeyTrial[];
}

interface Spelling {
  key(id: number): string;
  /** The narrowest scans that find every wanted id. */
  readonly ranges: readonly KeyRange[];
}

function between(first: string, last: string): KeyRange {
  return { start: first, stop: `${last}\0`, reversed: false };
}

function spellings(salts: number): Record<RowKeyTrial['name'], Spelling> {
  const padded = (id: number): string => pad(id, DIGITS);
  const salted = (salt: number, id: number): string => `${salt.toString(16)}-${padded(id)}`;
  return {
    plain: { key: String, ranges: [between(String(FIRST_WANTED), String(LAST_WANTED))] },
    padded: { key: padded, ranges: [between(padded(FIRST_WANTED), padded(LAST_WANTED))] },
    reversed: { key: (id) => [...padded(id)].reverse().join(''), ranges: [{ start: '', stop: '', reversed: false }] },
    salted: {
      key: (id) => salted(id % salts, id),
      ranges: Array.from({ length: salts }, (_, salt) =>
        between(salted(salt, FIRST_WANTED), salted(salt, LAST_WANTED)),
      ),
    },
  };
}

/** Fills a table, lets its largest region split in the middle until there are enough, and then goes on writing. */
function tryRowKey(
  cluster: Cluster,
  name: RowKeyTrial['name'],
  { key, ranges }: Spelling,
  regions: number,
): RowKeyTrial {
  const families = [{ ...newFamily('f'), blockBytes: BLOCK_BYTES }];
  createTable(cluster, { name, enabled: true, families, attributes: new Map(), metadata: new Map() }, []);
  const table = tableNamed(cluster, name);
  const write = (first: number, last: number): void => {
    for (let id = first; id <= last; id++) put(cluster, table, key(id), { family: 'f', qualifier: 'id' }, String(id));
  };
  write(1, OLD_ROWS);
  flush(cluster, table);
  while (table.regions.length < regions) {
    const largest = table.regions.reduce((a, b) => (b.fileBytes > a.fileBytes ? b : a));
    splitAt(cluster, table, middleKey(largest) as string);
  }
  balance(cluster);

  const read = ranges.flatMap((range) => {
    const ids: number[] = [];
    scan(cluster, table, range, NEWEST, ([cell]) => ids.push(Number(cell.value)) > 0);
    return ids;
  });
  const before = table.regions.map(({ writes }) => writes);
  write(OLD_ROWS + 1, OLD_ROWS + NEW_ROWS);
  const loads = table.regions.map(({ info, writes }, at) => {
    const { id, name } = serverOf(cluster, info) as RingNode;
    return { start: info.start, server: { id, name }, newRows: writes - before[at] };
  });
  return {
    name,
    examples: [9, 10, 11].map(key).sort(),
    regions: loads,
    hot: loads.some(({ newRows }) => newRows === NEW_ROWS || newRows > (2 * NEW_ROWS) / regions),
    scan: {
      scans: ranges.length,
      regions: table.regions.filter(({ reads }) => reads > 0).length,
      rowsRead: read.length,
      rowsWanted: read.filter((id) => id >= FIRST_WANTED && id <= LAST_WANTED).length,
    },
  };
}

export function compareRowKeys(cluster: Cluster, { regions, salts }: RowKeyRequest): RowKeyComparison {
  const within = (amount: number, most: number): boolean => Number.isInteger(amount) && amount >= 2 && amount <= most;
  if (!within(regions, MAX_COMPARED_REGIONS)) throw invalid(`Compare on 2 to ${MAX_COMPARED_REGIONS} regions.`);
  if (!within(salts, MAX_SALTS)) throw invalid(`Use 2 to ${MAX_SALTS} salts.`);
  const trials = Object.entries(spellings(salts)).map(([name, spelling]) =>
    tryRowKey(scratchSession(cluster).cluster, name as RowKeyTrial['name'], spelling, regions),
  );
  return { oldRows: OLD_ROWS, newRows: NEW_ROWS, wanted: [FIRST_WANTED, LAST_WANTED], trials };
}
