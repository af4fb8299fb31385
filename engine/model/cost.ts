/** What a query costs, as the coordinator's own trace counts it. */
import { Trace } from '../cluster/trace.ts';
import { insertAt, replaceSpan } from '../cql/names.ts';
import { type PlannedSelect, type Verdict, verdictOf } from '../cql/select/index.ts';
import type { CqlSession } from '../cql/session.ts';
import type { RowsResult } from '../cql/statement.ts';
import { attempt, Refusal } from '../errors.ts';
import { domainOf } from '../shells/generate/domains.ts';
import { parseSelect } from './scratch.ts';

export interface Cost {
  readonly kind: Verdict['kind'];
  /** The statement that ran, with example values. */
  readonly statement: string;
  readonly partitions: number;
  readonly rowsRead: number;
  readonly rowsReturned: number;
  readonly nodes: number;
  readonly filtered: boolean;
}

/** A marker that is left, as in `LIMIT ?`, gets this value of its type's: 10, for a number. */
const EXAMPLE_VALUE = 9;

export function measure(session: CqlSession, statement: string): Cost {
  const prepared = session.prepare(statement);
  const values = prepared.variables.map(({ type }) => domainOf('value', type, 1).at(EXAMPLE_VALUE));
  const trace = new Trace();
  const { rows } = session.execute(prepared, { values, trace }).result as RowsResult;
  const { kind, filters } = verdictOf((prepared.planned as PlannedSelect).plan, statement);
  const { partitions, rowsRead, nodes } = trace;
  return {
    kind,
    statement,
    partitions,
    rowsRead,
    rowsReturned: rows.length,
    nodes: nodes.size,
    filtered: filters.length > 0,
  };
}

/** What an application gives up to get its rows from a table that does not quite fit. */
export interface Concessions {
  readonly filtering: boolean;
  readonly sortsInClient: boolean;
}

/** Tries a query as it is, then with ALLOW FILTERING, then without its order. It throws the first refusal if none works. */
export function conceding<Result>(text: string, run: (text: string) => Result): [Result, Concessions] {
  const { span, orderBy, limit, allowFiltering } = parseSelect(text);
  let first: Refusal | undefined;
  for (const sortsInClient of orderBy ? [false, true] : [false]) {
    for (const filtering of allowFiltering ? [false] : [false, true]) {
      let changed = filtering ? insertAt(text, span.end, ' ALLOW FILTERING') : text;
      // Without the order, a limit would keep the wrong rows.
      if (sortsInClient && orderBy) {
        const start = text.slice(0, orderBy.span.start).trimEnd().length;
        changed = replaceSpan(changed, { start, end: (limit ?? orderBy).span.end }, '');
      }
      const result = attempt(() => run(changed));
      if (!(result instanceof Refusal)) return [result, { filtering, sortsInClient }];
      first ??= result;
    }
  }
  throw first;
}
