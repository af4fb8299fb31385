import type { Fragment } from '../storage/partition.ts';
import { MergedRows, type RowSource, storedRows } from '../storage/read/merge.ts';
import { RowCounter, type RowCounts } from '../storage/read/row-counter.ts';
import { missingFromHeader, missingFromRow } from '../storage/rows/difference.ts';
import { coveringDeletion, mergeHeaders } from '../storage/rows/header.ts';
import type { Layout } from '../storage/rows/layout.ts';
import { Purger } from '../storage/rows/purge.ts';
import { mergeRows } from '../storage/rows/reconcile.ts';
import { EMPTY_HEADER, type PartitionHeader, type Row, type Slice, sliceUpTo } from '../storage/rows/row.ts';

/** One replica's answer, as it is read. */
interface Answer {
  readonly source: MergedRows;
  readonly header: PartitionHeader;
  rows: Iterator<Row, undefined>;
  head: Row | undefined;
  /** The rows, or parts of rows, that it turned out to lack. */
  readonly missing: Row[];
  readonly counter: RowCounter;
}

/**
 * The coordinator's merge of what several replicas answer for one partition. It notes what each of them lacks as it goes.
 * A replica leaves overdue tombstones out of its answer, so here another replica's undeleted rows can come back to life.
 */
export class ReconciledRows implements RowSource {
  readonly header: PartitionHeader;
  readonly packed = undefined;
  readonly id = 0;
  private readonly answers: Answer[];
  private readonly purger: Purger;
  private readonly slices: Slice[] = [];
  private reversed = false;
  /** Undefined once the slice has been read to its end. */
  private current: Row | undefined = undefined;

  /** Only the cells in `slots` are compared, if they are given. */
  constructor(
    private readonly layout: Layout,
    replicas: readonly (readonly Fragment[])[],
    nowSeconds: number,
    private readonly slots?: readonly number[],
  ) {
    this.purger = new Purger(layout, nowSeconds);
    this.answers = replicas.map((fragments) => {
      const source = new MergedRows(layout, fragments, nowSeconds);
      const header = this.purger.header(source.header);
      const counter = new RowCounter(layout, nowSeconds);
      if (header.staticRow) counter.weigh(header.staticRow);
      return { source, header, rows: [].values(), head: undefined, missing: [], counter };
    });
    this.header = this.answers.reduce((merged, { header }) => mergeHeaders(layout, merged, header), EMPTY_HEADER);
  }

  seek(slice: Slice, reversed: boolean): void {
    this.slices.push(slice);
    this.reversed = reversed;
    for (const answer of this.answers) {
      answer.rows = storedRows(answer.source, slice, reversed);
      this.advance(answer);
    }
  }

  next(): boolean {
    const { layout, answers } = this;
    const direction = this.reversed ? -1 : 1;
    const [first] = answers
      .flatMap(({ head }) => head ?? [])
      .sort((a, b) => direction * layout.compare(a.clustering, b.clustering));
    this.current = undefined;
    if (!first) return false;
    const versions = answers.map(({ head }) =>
      head && layout.compare(head.clustering, first.clustering) === 0 ? head : undefined,
    );
    const merged = mergeRows(
      layout,
      versions.filter((row) => row !== undefined),
      coveringDeletion(layout, this.header, first.clustering),
    );
    answers.forEach((answer, i) => {
      const missing = missingFromRow(layout, merged, versions[i], this.slots);
      if (missing) answer.missing.push(missing);
      if (!versions[i]) return;
      if (answer.counter.weigh(versions[i])) answer.counter.rowCount++;
      this.advance(answer);
    });
    this.current = merged;
    return true;
  }

  skipRun(): number {
    return 0;
  }

  row(): Row {
    return this.current as Row;
  }

  /** For each replica in turn, what it lacked of all that has been read. */
  differences(): { readonly header: PartitionHeader; readonly rows: readonly Row[] }[] {
    return this.answers.map(({ header, missing }) => ({
      header: missingFromHeader(this.layout, this.header, header, this.slices, this.slots),
      rows: missing,
    }));
  }

  /** Ends the read. For each replica in turn, the rows and tombstones that it met in its own data. */
  finish(): RowCounts[] {
    const { slices, current, reversed } = this;
    const crossed = current
      ? slices.with(-1, sliceUpTo(slices[slices.length - 1], current.clustering, reversed))
      : slices;
    return this.answers.map(({ header, counter }) => {
      for (const slice of crossed) counter.countRanges(header, slice);
      return counter;
    });
  }

  private advance(answer: Answer): void {
    const row = answer.rows.next().value;
    answer.head = row && this.purger.row(row);
  }
}
