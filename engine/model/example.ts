/**
 * Gives a query values that a sample holds. `=` gets those of the newest row, and a range gets the top quarter of the
 * values, so that what is measured is the shape of the query and not the luck of its constants.
 */
import { insertAt, replaceSpan, textOf } from '../cql/names.ts';
import type { Query } from '../cql/select/plan.ts';
import { isExact, isLowerBound, isRange, type Restriction } from '../cql/where/restriction.ts';
import { commaList } from '../cql/where/wording.ts';
import { columnNamed, isKeyColumn } from '../schema/lookup.ts';
import type { Column, Table } from '../schema/model.ts';
import { PERIOD_MILLIS } from '../shells/generate/meaning.ts';
import { periodStart } from '../shells/generate/times.ts';
import { type Entry, formatTimestamp, quoteName, type Value } from '../values/index.ts';
import type { Sample } from './sample.ts';

const RANGE_STARTS_AT = 0.75;
/** For `IN ?`, which does not say how long its list is. */
const USUAL_IN_VALUES = 3;
/** A query that spans more buckets than this lists none, and so has to scan. */
const MAX_LISTED_BUCKETS = 2000;

/** The query as the application would have to ask it of `keyed`: the same rows, under a key that may differ. */
export function withExamples(query: Query, text: string, sample: Sample, keyed: Table): string {
  const { statement, layout } = query;
  const examples = new Examples(query, text, sample);
  const kept = layout.restrictions.filter((restriction) => !examples.isLostHelper(restriction, keyed));
  const relations = [
    ...examples.neededHelpers(keyed),
    ...kept.map((restriction) => examples.relation(restriction)),
    ...(kept.length < layout.restrictions.length ? examples.timeRange(keyed) : []),
  ];
  const where = relations.length > 0 ? `WHERE ${[...new Set(relations)].join(' AND ')}` : '';
  if (statement.where) return replaceSpan(text, statement.where.span, where);
  return where ? insertAt(text, statement.table.span.end, ` ${where}`) : text;
}

function oneOf(subject: string, literals: readonly string[]): string {
  return literals.length === 1 ? `${subject} = ${literals[0]}` : `${subject} IN (${literals.join(', ')})`;
}

class Examples {
  private readonly restrictions: readonly Restriction[];
  /** The times of the rows that the query is after. */
  private readonly fromMillis: number;
  private readonly toMillis: number;

  constructor(
    private readonly query: Query,
    private readonly text: string,
    private readonly sample: Sample,
  ) {
    const { millis } = sample;
    this.restrictions = query.layout.restrictions;
    this.toMillis = millis[millis.length - 1];
    const starts = this.restrictions.map((restriction) => {
      const source = sample.sourceOf(restriction.columns[0]);
      if (restriction.subject === 'token' || 'distinct' in source) return millis[0];
      if (isLowerBound(restriction)) return millis[Math.floor(RANGE_STARTS_AT * millis.length)];
      if (restriction.operator !== '=') return millis[0];
      return source.by === 'bucket' ? periodStart(source.period, this.toMillis) : this.toMillis;
    });
    this.fromMillis = Math.max(millis[0], ...starts);
  }

  /** A bucket or shard that the query gives only because its own table's key demands it. */
  isLostHelper({ columns: [column], subject }: Restriction, keyed: Table): boolean {
    if (subject !== 'column' || column.kind !== 'partition_key') return false;
    const { by } = this.sample.sourceOf(column);
    const replaceable = by === 'shard' || (by === 'bucket' && this.timeColumn(keyed) !== undefined);
    return replaceable && !isKeyColumn(columnNamed(keyed, column.name) as Column);
  }

  /** An application that adds a bucket or a shard to a key must then ask for each one that may hold its rows. */
  neededHelpers(keyed: Table): string[] {
    const { table, restrictions } = this.query.layout;
    return keyed.partitionKey.flatMap((column) => {
      const given = restrictions.some(({ columns }) => columns.some(({ name }) => name === column.name));
      if (given || columnNamed(table, column.name)?.kind === 'partition_key') return [];
      const source = this.sample.sourceOf(column);
      const values = source.by === 'shard' ? this.sample.valuesOf(column).sort(column.type.compare) : [];
      const { fromMillis, toMillis } = this;
      if (source.by === 'bucket' && toMillis - fromMillis < MAX_LISTED_BUCKETS * PERIOD_MILLIS[source.period]) {
        for (let at = toMillis; at >= fromMillis; at = periodStart(source.period, at) - 1) values.push(source.at(at));
      }
      return values.length > 0 ? oneOf(quoteName(column.name), [...new Set(values.map(column.type.literal))]) : [];
    });
  }

  /** What takes the place of a bucket that the key no longer has. */
  timeRange(keyed: Table): string[] {
    const column = this.timeColumn(keyed);
    const bounded = this.restrictions.some(
      (each) => each.columns[0].name === column?.name && (isLowerBound(each) || isExact(each)),
    );
    if (!column || bounded || this.fromMillis === this.sample.millis[0]) return [];
    const time = `'${formatTimestamp(this.fromMillis)}'`;
    const literal = { timeuuid: `minTimeuuid(${time})`, timestamp: time, text: time, ascii: time }[
      column.type.kind as string
    ];
    return [`${quoteName(column.name)} >= ${literal ?? this.fromMillis}`];
  }

  relation(restriction: Restriction): string {
    const { subject, columns, operator, span } = restriction;
    const [{ type, name }] = columns;
    if (subject === 'token' || operator === 'LIKE' || operator === 'IS NOT NULL') return textOf(this.text, span);
    const values = columns.map((column) => this.sample.valuesOf(column));
    const left = subject === 'tuple' ? `(${commaList(columns)})` : quoteName(name);
    const literalAt = (row: number): string => {
      const literals = columns.map((column, at) => column.type.literal(values[at][row])).join(', ');
      return subject === 'tuple' ? `(${literals})` : literals;
    };
    const newestFirst = [...values[0].keys()].reverse();
    if (isRange(restriction)) {
      const sorted = newestFirst.sort((a, b) => type.compare(values[0][a], values[0][b]));
      const place = isLowerBound(restriction) ? Math.floor(RANGE_STARTS_AT * sorted.length) : sorted.length - 1;
      return `${left} ${operator} ${literalAt(sorted[place])}`;
    }
    if (operator === '=') return `${left} = ${literalAt(newestFirst[0])}`;
    if (operator === 'IN') {
      const literals = new Set<string>();
      const wanted = this.listLength(restriction);
      for (const row of newestFirst) if (literals.size < wanted) literals.add(literalAt(row));
      return `${left} IN (${[...literals].join(', ')})`;
    }
    const [element] = values[0][newestFirst[0]] as readonly Value[];
    if (type.kind !== 'map') return `${left} CONTAINS ${('element' in type ? type.element : type).literal(element)}`;
    const [key, value] = [type.key.literal((element as Entry)[0]), type.value.literal((element as Entry)[1])];
    return operator === 'ENTRY'
      ? `${left}[${key}] = ${value}`
      : `${left} ${operator} ${operator === 'CONTAINS' ? value : key}`;
  }

  private listLength({ span }: Restriction): number {
    const relation = this.query.statement.where?.relations.find((each) => each.span.start === span.start);
    return relation && 'values' in relation && 'length' in relation.values ? relation.values.length : USUAL_IN_VALUES;
  }

  private timeColumn({ clustering }: Table): Column | undefined {
    return clustering.find((column) => this.sample.sourceOf(column).by === 'instant');
  }
}
