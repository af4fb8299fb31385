import { columnNamed } from '../schema/lookup.ts';
import type { Column, Index } from '../schema/model.ts';
import { mapKey, tupleOf } from '../values/index.ts';
import type { CqlType, MapType, Value } from '../values/type.ts';
import { type Analyser, analyser } from './analysers.ts';
import type { Directory } from './directory.ts';
import type { Layout } from './layout.ts';
import type { Fragment, Partition } from './partition.ts';
import { type IndexEntry, Postings } from './postings.ts';
import { EMPTY_HEADER, isComplex, type PartitionHeader, type Row } from './row.ts';
import { firstIndex } from './search.ts';
import type { TermQuery } from './term-query.ts';

const EVERY_ROW: readonly Value[] = [];

/**
 * Maps a column's values to the rows that have them. A node indexes only the rows that it holds, so a look-up without the
 * partition key must ask all round the ring; a node's own index is the entries for its partitions. Writing never reads the
 * old value, so an entry stays after its row has changed, until a compaction clears it, and reads check each row.
 */
export class SecondaryIndex {
  /** How many entries it has. */
  size = 0;
  readonly termType: CqlType;
  private readonly column: Column;
  private readonly identify: (term: Value) => unknown;
  private readonly analyse: Analyser | undefined;
  private readonly byTerm = new Map<unknown, Postings>();
  private ordered: Postings[] = [];
  private termsInOrder = true;
  /** The last answer for a single term, which the next page of the query will ask for again. */
  private last: { readonly postings: Postings; readonly entries: readonly IndexEntry[] } | undefined = undefined;

  constructor(
    readonly definition: Index,
    private readonly layout: Layout,
    private readonly directory: Directory,
  ) {
    this.column = columnNamed(layout.table, definition.column) as Column;
    this.termType = termTypeOf(this.column.type, definition.target);
    this.identify = mapKey(this.termType);
    this.analyse = analyser(definition);
    this.rebuild();
  }

  /** Whether it still fits a table that has been altered. */
  serves(definition: Index, { table }: Layout): boolean {
    const keptType = ({ name, type }: Column): boolean => columnNamed(table, name)?.type === type;
    return definition === this.definition && [this.column, ...this.layout.table.clustering].every(keptType);
  }

  add(partition: Partition, { staticRow }: PartitionHeader, rows: readonly Row[]): void {
    const { kind, slot } = this.column;
    if (kind === 'partition_key') this.post(partition.key[slot], partition, EVERY_ROW);
    else if (kind === 'clustering')
      for (const { clustering } of rows) this.post(clustering[slot], partition, clustering);
    else if (kind === 'regular') for (const row of rows) this.postCells(partition, row);
    else if (staticRow) this.postCells(partition, staticRow);
  }

  /** Starts again from the rows that are stored. */
  rebuild(): void {
    this.byTerm.clear();
    this.ordered = [];
    this.last = undefined;
    this.size = 0;
    for (const { fragments } of this.directory.inTokenOrder())
      for (const fragment of fragments) this.addFragment(fragment);
  }

  addFragment({ partition, header, rows, order }: Fragment): void {
    this.add(partition, header, []);
    for (let position = order.start; position < order.end; position = order.next(position)) {
      this.add(partition, EMPTY_HEADER, [rows.row(order.idAt(position))]);
    }
  }

  /** The entries of the terms that match, in the order of a table scan. */
  lookUp(query: TermQuery): readonly IndexEntry[] {
    const matches = this.matching(query);
    return matches.length === 1
      ? this.settle(matches[0])
      : this.sortDistinct(matches.flatMap((postings) => postings.entries()));
  }

  /** Every term, in order. */
  terms(): Value[] {
    return this.inTermOrder().map(({ term }) => term);
  }

  private matching(query: TermQuery): Postings[] {
    if (query.kind === 'equal')
      return query.terms.map((term) => this.byTerm.get(this.identify(term))).filter((found) => found !== undefined);
    if (query.kind === 'matching') return this.ordered.filter(({ term }) => query.test(term));
    const ordered = this.inTermOrder();
    const firstPast = (term: Value, orAt: boolean): number =>
      firstIndex(ordered.length, (i) => (this.termType.compare(ordered[i].term, term) || (orAt ? 1 : -1)) > 0);
    const { lower, upper } = query;
    return ordered.slice(
      lower && firstPast(lower.term, lower.inclusive),
      upper && firstPast(upper.term, !upper.inclusive),
    );
  }

  private inTermOrder(): readonly Postings[] {
    if (!this.termsInOrder) this.ordered.sort((a, b) => this.termType.compare(a.term, b.term));
    this.termsInOrder = true;
    return this.ordered;
  }

  private settle(postings: Postings): readonly IndexEntry[] {
    if (postings.settled && this.last?.postings === postings) return this.last.entries;
    let entries = postings.entries();
    if (!postings.settled) {
      entries = this.sortDistinct(entries);
      this.size -= postings.length - entries.length;
      postings.settle(entries);
    }
    this.last = { postings, entries };
    return entries;
  }

  private sortDistinct(entries: IndexEntry[]): IndexEntry[] {
    const compare = (a: IndexEntry, b: IndexEntry): number =>
      this.directory.compare(a.partition, b.partition) || this.layout.compare(a.clustering, b.clustering);
    if (entries.every((entry, i) => i === 0 || compare(entries[i - 1], entry) < 0)) return entries;
    return entries.sort(compare).filter((entry, i) => i === 0 || compare(entries[i - 1], entry) !== 0);
  }

  private postCells(partition: Partition, { clustering, cells }: Row): void {
    const data = cells[this.column.slot];
    if (!data) return;
    if (!isComplex(data)) {
      this.post(data.value, partition, clustering);
      return;
    }
    const { target } = this.definition;
    const byPath = target === 'keys' || this.column.type.kind === 'set';
    for (const { path, value } of data.elements) {
      if (value !== null)
        this.post(target === 'entries' ? [path, value] : byPath ? path : value, partition, clustering);
    }
  }

  private post(value: Value, partition: Partition, clustering: readonly Value[]): void {
    if (this.analyse && typeof value === 'string')
      for (const term of new Set(this.analyse(value))) this.postTerm(term, partition, clustering);
    else if (value !== null) this.postTerm(value, partition, clustering);
  }

  private postTerm(term: Value, partition: Partition, clustering: readonly Value[]): void {
    const id = this.identify(term);
    const postings = this.byTerm.get(id);
    if (postings) {
      if (postings.add(partition, clustering)) this.size++;
      return;
    }
    const first = new Postings(term, partition, clustering);
    this.size++;
    this.byTerm.set(id, first);
    this.ordered.push(first);
    this.termsInOrder = false;
  }
}

function termTypeOf(type: CqlType, target: Index['target']): CqlType {
  if (target === 'whole') return type;
  if (type.kind === 'list' || type.kind === 'set') return type.element;
  const { key, value } = type as MapType;
  return { keys: key, values: value, entries: tupleOf([key, value]) }[target];
}
