/** The way to a real Cassandra cluster. The engine has no sockets, so the command line lends it one of these. */
import type { Consistency, SerialConsistency } from '../cluster/request.ts';
import type { RowsResult } from '../cql/statement.ts';
import type { Value } from '../values/index.ts';

export interface LinkRequest {
  /** For names that have no keyspace. */
  readonly keyspace?: string;
  /** LOCAL_ONE unless it is given. */
  readonly consistency?: Consistency;
  readonly serialConsistency?: SerialConsistency;
  readonly pageSize?: number;
  readonly pagingState?: Uint8Array;
  readonly trace?: boolean;
  /** The `coordinator` of an earlier answer, for what each node answers from its own tables. */
  readonly coordinator?: string;
}

export interface LinkAnswer {
  /** One page. */
  readonly rows?: RowsResult;
  readonly warnings: readonly string[];
  readonly traceId?: string;
  readonly coordinator: string;
}

export interface Link {
  /** Sends a statement once, and never again by itself. It rejects with a `Refusal`. */
  send(text: string, request?: LinkRequest): Promise<LinkAnswer>;
  /** Undefined for a node that is not contacted, being in another data centre. */
  reaches(hostId: string): boolean | undefined;
}

export type Fields = Readonly<Record<string, Value>>;

/** Every row of a small system table, with its values by name. */
export async function readAll(
  link: Link,
  text: string,
  first: LinkRequest = {},
): Promise<{ records: Fields[]; coordinator: string }> {
  const records: Fields[] = [];
  let request = first;
  for (;;) {
    const { rows: page, coordinator } = await link.send(text, request);
    for (const row of page?.rows ?? [])
      records.push(Object.fromEntries(page?.columns.map(({ name }, at) => [name, row[at]]) ?? []));
    if (!page?.pagingState) return { records, coordinator };
    request = { ...first, coordinator, pagingState: page.pagingState };
  }
}
