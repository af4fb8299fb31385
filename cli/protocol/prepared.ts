import { createHash } from 'node:crypto';
import type { ColumnSpec, Prepared } from '../../engine/index.ts';

const MAX_STATEMENTS = 10_000;

export interface Registered {
  readonly prepared: Prepared;
  /** The result's columns as first announced. While they hold, a driver need not be sent them again. */
  readonly announced: readonly ColumnSpec[] | undefined;
}

/** The statements that any connection has prepared. A driver whose statement was dropped prepares it again. */
export class PreparedStatements {
  private readonly byId = new Map<string, Registered>();

  /** The id depends only on the statement, so it still holds after the server restarts. */
  add(prepared: Prepared): string {
    const id = createHash('md5')
      .update(`${prepared.keyspace ?? ''}\n${prepared.text}`)
      .digest('hex');
    const announced = this.byId.get(id)?.announced ?? prepared.columns;
    this.byId.set(id, { prepared, announced });
    const [oldest] = this.byId.keys();
    if (this.byId.size > MAX_STATEMENTS) this.byId.delete(oldest);
    return id;
  }

  get(id: string): Registered | undefined {
    return this.byId.get(id);
  }
}
