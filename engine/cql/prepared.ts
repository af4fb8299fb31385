import type { Cluster } from '../cluster/cluster.ts';
import type { Ring } from '../ring/ring.ts';
import type { Schema } from '../schema/model.ts';
import { planStatement } from './plan.ts';
import type { ColumnSpec, Planned, Variable } from './statement.ts';

interface Plan {
  readonly schema: Schema;
  readonly ring: Ring;
  readonly planned: Planned;
  readonly variables: readonly Variable[];
}

/** A statement that is planned once and run many times, by any session. It is planned again when the schema or ring changes. */
export class Prepared {
  private plan: Plan;

  constructor(
    private readonly cluster: Cluster,
    readonly text: string,
    /** The keyspace that was in use when it was prepared, which it keeps. */
    readonly keyspace: string | undefined,
    private readonly strict: boolean,
  ) {
    this.plan = this.planAfresh();
  }

  get planned(): Planned {
    return this.current().planned;
  }

  /** Its bind markers. */
  get variables(): readonly Variable[] {
    return this.current().variables;
  }

  get columns(): readonly ColumnSpec[] | undefined {
    return this.planned.columns;
  }

  get partitionKeyMarkers(): readonly number[] | undefined {
    return this.planned.partitionKeyMarkers;
  }

  /** Its plan for the present schema and ring. */
  current(): Plan {
    const { schema, ring } = this.cluster.state;
    if (this.plan.schema !== schema || this.plan.ring !== ring) this.plan = this.planAfresh();
    return this.plan;
  }

  private planAfresh(): Plan {
    const { cluster, text, keyspace, strict } = this;
    const { schema, ring } = cluster;
    const variables: Variable[] = [];
    return { schema, ring, variables, planned: planStatement({ text, schema, cluster, keyspace, strict, variables }) };
  }
}
