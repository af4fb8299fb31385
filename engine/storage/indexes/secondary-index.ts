import { columnNamed } from '../../schema/lookup.ts';
import type { Column, Index } from '../../schema/model.ts';
import { mapKey, tupleOf } from '../../values/index.ts';
import type { CqlType, MapType, Value } from '../../values/type.ts';
import type { Directory } from '../directory.ts';
import type { Fragment, Partition } from '../partition.ts';
import type { Layout } from '../rows/layout.ts';
import { EMPTY_HEADER, isComplex, type PartitionHeader, type Row } from '../rows/row.ts';
import { firstIndex } from '../search.ts';
import { mergeSorted } from '../sorted.ts';
import { type Analyser, analyser } from './analysers.ts';
import { Postings, type ScanOrder } from './postings.ts';
import type { TermQuery } from './term-query.ts';

const EVERY_ROW: readonly Value[] = [];

/** The entries of one term. */
class TermPostings extends Postings {
  constructor(
    readonly term: Value,
    partition: Partition,
    clustering: readonly Value[],
  ) {
    super(clustering.length, [partition], [...clustering]);
  }
}

/**
 * Maps a column's values to the rows that have them. A node indexes only the rows that it holds, so a look-up without the
 * partition key must ask all round the ring. Here one object serves every node, whose own index is the entries for its
 * partitions. A write never reads the old value, so an entry outlives a change to its row until a compaction clears it, and
 * reads check each row.
 */
export class SecondaryIndex implements ScanOrder {
  /** How many entries it has. */
  size = 0;
  readonly termType: CqlType;
  private readonly column: Column;
  private readonly identify: (term: Value) => unknown;
  private readonly analyse: Analyser | undefined;
  private readonly byTerm = new Map<unknown, TermPostings>();
  private ordered: readonly TermPostings[] = [];
  /** Terms that have come since the order was last needed. */
  private unordered: TermPostings[] = [];
  /** The last answer for several terms, which the next page of the query will ask for again. */
  private last: { readonly matches: readonly Postings[]; readonly union: Postings } | undefined = undefined;

  constructor(
    readonly definition: Index,
    readonly layout: Layout,
    readonly directory: Directory,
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
    this.unordered = [];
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

  /** The entries of the terms that match. They hold until the first look-up after a write. */
  lookUp(query: TermQuery): Postings {
    const matches = this.matching(query);
    if (matches.length === 1) {
      this.size -= matches[0].settle(this);
      return matches[0];
    }
    const { last } = this;
    if (last?.matches.length === matches.length && matches.every((postings, i) => postings === last.matches[i]))
      return last.union;
    this.last = { matches, union: Postings.union(this, matches) };
    return this.last.union;
  }

  /** Every term, in order. */
  terms(): Value[] {
    return this.inTermOrder().map(({ term }) => term);
  }

  private matching(query: TermQuery): Postings[] {
    if (query.kind === 'equal')
      return query.terms.map((term) => this.byTerm.get(this.identify(term))).filter((found) => found !== undefined);
    if (query.kind === 'matching') return [...this.byTerm.values()].filter(({ term }) => query.test(term));
    const ordered = this.inTermOrder();
    const firstPast = (term: Value, orAt: boolean): number =>
      firstIndex(ordered.length, (i) => (this.termType.compare(ordered[i].term, term) || (orAt ? 1 : -1)) > 0);
    const { lower, upper } = query;
    return ordered.slice(
      lower && firstPast(lower.term, lower.inclusive),
      upper && firstPast(upper.term, !upper.inclusive),
    );
  }

  private inTermOrder(): readonly TermPostings[] {
    if (this.unordered.length === 0) return this.ordered;
    const compare = (a: TermPostings, b: TermPostings): number => this.termType.compare(a.term, b.term);
    // Terms can be equal and yet distinct, as the decimals 1.0 and 1.00 are. Both stay.
    this.ordered = mergeSorted(this.ordered, this.unordered.sort(compare), (a, b) => compare(a, b) || -1);
    this.unordered = [];
    return this.ordered;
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
    this.last = undefined;
    const id = this.identify(term);
    const postings = this.byTerm.get(id);
    if (postings) {
      if (postings.add(partition, clustering)) this.size++;
      return;
    }
    const first = new TermPostings(term, partition, clustering);
    this.size++;
    this.byTerm.set(id, first);
    this.unordered.push(first);
  }
}

function termTypeOf(type: CqlType, target: Index['target']): CqlType {
  if (target === 'whole') return type;
  if (type.kind === 'list' || type.kind === 'set') return type.element;
  const { key, value } = type as MapType;
  return { keys: key, values: value, entries: tupleOf([key, value]) }[target];
}
