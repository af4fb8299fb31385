/** The user's work on one keyspace: its queries, the data expected, and the keys being compared. */
import * as v from 'valibot';
import type { CatalogKeyspace, CatalogTable, Workload, Workloads } from '../../engine/index.ts';
import { useNote, writeNote } from '../scripts/notes.ts';
import { starterQueries } from './starters.ts';

const QuerySchema = v.object({
  id: v.number(),
  title: v.string(),
  cql: v.string(),
  /** The id of the query whose answer leads to this one. */
  after: v.optional(v.number()),
});

const TableWorkSchema = v.object({
  name: v.string(),
  workload: v.optional(
    v.partial(
      v.object({
        subjects: v.number(),
        distribution: v.picklist(['uniform', 'skewed', 'series']),
        everySeconds: v.number(),
        keepDays: v.number(),
        shards: v.number(),
        columnBytes: v.array(v.tuple([v.string(), v.number()])),
      }),
    ),
  ),
  candidates: v.optional(v.array(v.string())),
  bucket: v.optional(v.picklist(['none', 'year', 'month', 'week', 'day', 'hour', 'minute'])),
  shards: v.optional(v.number()),
});

const DesignSchema = v.object({ queries: v.optional(v.array(QuerySchema)), tables: v.array(TableWorkSchema) });

export type AppQuery = v.InferOutput<typeof QuerySchema>;
type TableWork = Omit<v.InferOutput<typeof TableWorkSchema>, 'name' | 'workload'> & {
  readonly workload?: Partial<Workload>;
};

export interface Design {
  readonly keyspace: CatalogKeyspace;
  readonly queries: readonly AppQuery[];
  /** The user has not yet touched the list, which holds examples made from the tables. */
  readonly examples: boolean;
  readonly workloads: Workloads;
  setQueries(queries: readonly AppQuery[]): void;
  workOn(table: CatalogTable): TableWork;
  changeWork(table: CatalogTable, change: TableWork): void;
}

export function useDesign(keyspace: CatalogKeyspace): Design {
  const name = `model of ${keyspace.name}`;
  const saved = useNote(name, DesignSchema) ?? { tables: [] };
  const workOn = (table: CatalogTable): TableWork => saved.tables.find((each) => each.name === table.name) ?? {};
  return {
    keyspace,
    queries: saved.queries ?? starterQueries(keyspace),
    examples: saved.queries === undefined,
    workloads: saved.tables.map((table) => [table.name, table.workload ?? {}]),
    setQueries: (queries) => writeNote(name, { ...saved, queries }),
    workOn,
    changeWork(table, change) {
      const others = saved.tables.filter((each) => each.name !== table.name);
      writeNote(name, { ...saved, tables: [...others, { ...workOn(table), ...change, name: table.name }] });
    },
  };
}

/** Replaces the query with this id, or else adds it at the end. */
export function putQuery(
  { queries, setQueries }: Design,
  query: Omit<AppQuery, 'id'> & { readonly id?: number },
): void {
  // A removed query's id may live on as what another comes after.
  const id = query.id ?? Math.max(0, ...queries.flatMap((each) => [each.id, each.after ?? 0])) + 1;
  const at = queries.findIndex((each) => each.id === id);
  setQueries(at < 0 ? [...queries, { ...query, id }] : queries.with(at, { ...query, id }));
}
