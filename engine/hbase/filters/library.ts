/** The filters that can be named. */
import type { Bytes, KeyValue } from '../../regions/cell.ts';
import type { Integer } from '../../values/type.ts';
import { fromLong } from '../bytes.ts';
import { badArgument } from '../refusal.ts';
import { comparison } from './compare.ts';
import { type FilterMaker, filter } from './filter.ts';

export type FilterArgument = Bytes | Integer | boolean | { readonly operator: string };

/** The arguments once `kinds` has checked them, so each fits wherever its filter uses it. An operator is its symbol. */
type Checked = readonly never[];

interface FilterKind {
  readonly usage: string;
  readonly summary: string;
  /** Matches a letter for each argument: text, number, boolean or operator. */
  readonly kinds: RegExp;
  plan(args: Checked): FilterMaker;
}

function keeping(test: (cell: KeyValue) => boolean): FilterMaker {
  return () => filter({ judge: (cell) => (test(cell) ? 'keep' : 'skip') });
}

function comparing(part: 'family' | 'qualifier' | 'value'): FilterKind {
  return {
    usage: `=, 'binary:${part}'`,
    summary: `Keeps the cells whose ${part} compares so.`,
    kinds: /^ot$/,
    plan([operator, comparator]) {
      const test = comparison(operator, comparator);
      return keeping((cell) => test(cell[part]));
    },
  };
}

/** `isPast` says that a row, and all those after it in the scan's direction, fail. */
function byKey(test: (row: Bytes, reversed: boolean) => boolean, isPast: typeof test): FilterMaker {
  return (reversed) => {
    let done = false;
    return filter({
      done: () => done,
      skipsRow(row) {
        const passes = test(row, reversed);
        done = !passes && isPast(row, reversed);
        return !passes;
      },
    });
  };
}

function isColumn(family: Bytes, qualifier: Bytes): (cell: KeyValue) => boolean {
  return (cell) => cell.family === family && cell.qualifier === qualifier;
}

function singleColumnValue(excludes: boolean): FilterKind {
  return {
    usage: "'family', 'qualifier', =, 'binary:value'[, drop if missing, newest only]",
    summary: `Keeps the rows in which one column compares so${excludes ? ', without that column' : ''}. Rows that lack it pass, unless told otherwise.`,
    kinds: /^ttot(bb)?$/,
    plan(args) {
      const isTested = isColumn(args[0], args[1]);
      const test = comparison(args[2], args[3]);
      const [dropsIfMissing = false, newestOnly = true]: boolean[] = args.slice(4);
      return () => {
        let state: 'missing' | 'failed' | 'matched' = 'missing';
        return filter({
          skipsRow() {
            state = 'missing';
            return false;
          },
          judge(cell) {
            if (isTested(cell) && (state === 'missing' || (state === 'failed' && !newestOnly)))
              state = test(cell.value) ? 'matched' : 'failed';
            return state === 'failed' && newestOnly ? 'next-row' : 'keep';
          },
          trim: (cells) => (excludes ? cells.filter((cell) => !isTested(cell)) : cells),
          dropsRow: () => (state === 'missing' ? dropsIfMissing : state === 'failed'),
        });
      };
    },
  };
}

/** Keeps the newest version of some of each row's columns, by their places. */
function columnWindow(limit: number, offset: number, widerRowEnds: boolean): FilterMaker {
  return () => {
    let count = 0;
    let last: KeyValue | undefined;
    return filter({
      done: () => widerRowEnds && count > limit,
      skipsRow() {
        [count, last] = [0, undefined];
        return false;
      },
      judge(cell) {
        if (last?.family === cell.family && last.qualifier === cell.qualifier) return 'skip';
        last = cell;
        if (++count > offset + limit) return 'next-row';
        return count > offset ? 'keep' : 'skip';
      },
    });
  };
}

export const firstKeyOnly: FilterMaker = () => {
  let seen = 0;
  return filter({
    skipsRow() {
      seen = 0;
      return false;
    },
    judge: () => (seen++ === 0 ? 'keep' : 'next-row'),
  });
};

const KINDS: Readonly<Record<string, FilterKind>> = {
  RowFilter: {
    usage: "=, 'binary:key'",
    summary: 'Keeps the rows whose key compares so.',
    kinds: /^ot$/,
    plan: ([operator, comparator]) => byKey(comparison(operator, comparator), () => false),
  },
  PrefixFilter: {
    usage: "'prefix'",
    summary: 'Keeps the rows whose key starts so.',
    kinds: /^t$/,
    plan: ([prefix]: readonly Bytes[]) =>
      byKey(
        (row) => row.startsWith(prefix),
        (row, reversed) => row > prefix !== reversed,
      ),
  },
  InclusiveStopFilter: {
    usage: "'key'",
    summary: 'Stops after this row, where STOPROW stops before it.',
    kinds: /^t$/,
    plan: ([stop]: readonly Bytes[]) =>
      byKey(
        (row, reversed) => (reversed ? row >= stop : row <= stop),
        () => true,
      ),
  },
  FamilyFilter: comparing('family'),
  QualifierFilter: comparing('qualifier'),
  ValueFilter: comparing('value'),
  ColumnValueFilter: {
    usage: "'family', 'qualifier', =, 'binary:value'",
    summary: 'Keeps the cells of one column that compare so, and no others.',
    kinds: /^ttot$/,
    plan([family, qualifier, operator, comparator]) {
      const [isTested, test] = [isColumn(family, qualifier), comparison(operator, comparator)];
      return keeping((cell) => isTested(cell) && test(cell.value));
    },
  },
  ColumnPrefixFilter: {
    usage: "'prefix'",
    summary: 'Keeps the cells whose qualifier starts so.',
    kinds: /^t$/,
    plan: ([prefix]) => keeping(({ qualifier }) => qualifier.startsWith(prefix)),
  },
  MultipleColumnPrefixFilter: {
    usage: "'prefix', …",
    summary: 'Keeps the cells whose qualifier starts in one of these ways.',
    kinds: /^t+$/,
    plan: (prefixes) => keeping(({ qualifier }) => prefixes.some((prefix) => qualifier.startsWith(prefix))),
  },
  ColumnRangeFilter: {
    usage: "'from', included, 'to', included",
    summary: 'Keeps the cells whose qualifier lies in a range. An empty bound is open.',
    kinds: /^tbtb$/,
    plan: ([from, withFrom, to, withTo]: readonly (Bytes | boolean)[]) =>
      keeping(
        ({ qualifier }) =>
          (from === '' || qualifier > String(from) || (withFrom === true && qualifier === from)) &&
          (to === '' || qualifier < String(to) || (withTo === true && qualifier === to)),
      ),
  },
  SingleColumnValueFilter: singleColumnValue(false),
  SingleColumnValueExcludeFilter: singleColumnValue(true),
  KeyOnlyFilter: {
    usage: '[length as value]',
    summary: 'Leaves out the values.',
    kinds: /^b?$/,
    plan:
      ([asLength]) =>
      () =>
        filter({ shape: (cell) => ({ ...cell, value: asLength ? fromLong(BigInt(cell.value.length)).slice(4) : '' }) }),
  },
  FirstKeyOnlyFilter: { usage: '', summary: 'Keeps each row’s first cell.', kinds: /^$/, plan: () => firstKeyOnly },
  PageFilter: {
    usage: 'rows',
    summary: 'Keeps so many rows in each region. LIMIT counts across regions.',
    kinds: /^n$/,
    plan:
      ([size]) =>
      () => {
        let rows = 0;
        return filter({ done: () => rows >= size, dropsRow: () => ++rows > size });
      },
  },
  ColumnPaginationFilter: {
    usage: 'limit, offset',
    summary: 'Keeps a window of each row’s columns.',
    kinds: /^nn$/,
    plan: ([limit, offset]) => columnWindow(Number(limit), Number(offset), false),
  },
  ColumnCountGetFilter: {
    usage: 'columns',
    summary: 'Keeps a row’s first columns. In a scan, a wider row ends it.',
    kinds: /^n$/,
    plan: ([limit]) => columnWindow(Number(limit), 0, true),
  },
  TimestampsFilter: {
    usage: 'timestamp, …',
    summary: 'Keeps the versions with these timestamps.',
    kinds: /^n*$/,
    plan: (timestamps: readonly Integer[]) => keeping(({ timestampMillis }) => timestamps.includes(timestampMillis)),
  },
  DependentColumnFilter: {
    usage: "'family', 'qualifier'[, drop it[, =, 'binary:value']]",
    summary: 'Keeps the cells that share a timestamp with one column.',
    kinds: /^tt(b(ot)?)?$/,
    plan(args) {
      const isReference = isColumn(args[0], args[1]);
      const test = args.length > 3 ? comparison(args[3], args[4]) : () => true;
      return () => {
        const timestamps = new Set<Integer>();
        return filter({
          skipsRow() {
            timestamps.clear();
            return false;
          },
          judge(cell) {
            if (!isReference(cell)) return 'keep';
            if (!test(cell.value)) return 'skip';
            timestamps.add(cell.timestampMillis);
            return args[2] ? 'skip' : 'keep';
          },
          trim: (cells) => cells.filter(({ timestampMillis }) => timestamps.has(timestampMillis)),
        });
      };
    },
  },
};

export const FILTERS: ReadonlyMap<string, FilterKind> = new Map(Object.entries(KINDS));

function kindOf(argument: FilterArgument): string {
  if (typeof argument === 'object') return 'o';
  if (typeof argument === 'string') return 't';
  if (typeof argument === 'boolean') return 'b';
  return argument < 0 ? '-' : 'n';
}

export function namedFilter(name: string, args: readonly FilterArgument[]): FilterMaker {
  const kind = FILTERS.get(name);
  if (!kind) throw badArgument(`There is no filter ${name}.`, { typed: name, known: [...FILTERS.keys()] });
  if (!kind.kinds.test(args.map(kindOf).join('')))
    throw badArgument(`This filter is written ${name}(${kind.usage}).`, { typed: name, why: kind.summary });
  return kind.plan(args.map((argument) => (typeof argument === 'object' ? argument.operator : argument)) as never[]);
}
