import type { Cluster } from '../cluster/cluster.ts';
import type { Consistency, SerialConsistency } from '../cluster/request.ts';
import type { Trace } from '../cluster/trace.ts';
import { invalid, Refusal } from '../errors.ts';
import type { Schema } from '../schema/model.ts';
import type { Integer } from '../values/type.ts';
import { Prepared } from './prepared.ts';
import { Shapes } from './shapes.ts';
import type { BoundValue, Execution, Planned, Result } from './statement.ts';
import { runBatch } from './write/index.ts';

export type { Prepared } from './prepared.ts';

export interface ExecuteOptions {
  /** One for each bind marker. */
  readonly values?: readonly BoundValue[] | undefined;
  /** The most rows in one result. By default there is no paging. */
  readonly pageSize?: number | undefined;
  readonly pagingState?: Uint8Array | undefined;
  readonly consistency?: Consistency | undefined;
  readonly serialConsistency?: SerialConsistency | undefined;
  /** For writes without USING TIMESTAMP. By default the coordinator's clock gives it. */
  readonly timestampMicros?: Integer | undefined;
  readonly trace?: Trace | undefined;
}

export interface Answer {
  readonly result: Result;
  /** What Cassandra would warn the client of. */
  readonly warnings: readonly string[];
  /** Ringside's own remarks. */
  readonly notices: readonly string[];
}

export interface BatchPart {
  readonly statement: string | Prepared;
  readonly values: readonly BoundValue[];
}

const NO_OPTIONS: ExecuteOptions = {};
const NO_VALUES: readonly BoundValue[] = [];

/** One client's connection: the keyspace it uses, its consistency levels and its coordinator. Mistakes throw a `Refusal`. */
export class CqlSession {
  keyspace: string | undefined = undefined;
  consistency: Consistency = 'ONE';
  serialConsistency: SerialConsistency = 'SERIAL';
  /** A node's name. By default the first running node coordinates. */
  coordinator: string | undefined = undefined;
  private known:
    | { readonly schema: Schema; readonly keyspace: string | undefined; readonly shapes: Shapes }
    | undefined = undefined;

  /** A `strict` session refuses the few extras that only Ringside's own shells accept. */
  constructor(
    readonly cluster: Cluster,
    readonly strict: boolean,
  ) {}

  coordinatorId(): number {
    return this.cluster.coordinatorNamed(this.coordinator);
  }

  /** Checks a statement without running it. */
  plan(text: string): Planned {
    return this.prepare(text).planned;
  }

  prepare(text: string): Prepared {
    return new Prepared(this.cluster, text, this.keyspace, this.strict);
  }

  execute(statement: string | Prepared, options: ExecuteOptions = NO_OPTIONS): Answer {
    const values = options.values ?? NO_VALUES;
    if (typeof statement !== 'string') return this.run(statement, values, options);
    const shapes = values.length === 0 ? this.shapes() : undefined;
    const bound = shapes?.match(statement);
    try {
      if (bound) return this.run(bound.prepared, bound.values, options);
    } catch (error) {
      // An invalid statement has changed nothing. Planned as it was written, its refusal points at the user's own words.
      if (!(error instanceof Refusal) || error.code !== 'invalid') throw error;
    }
    const prepared = this.prepare(statement);
    if (prepared.variables.length === 0) shapes?.learn(statement);
    return this.run(prepared, values, options);
  }

  /** Runs separate statements as one batch, as drivers do. */
  executeBatch(
    kind: 'logged' | 'unlogged' | 'counter',
    parts: readonly BatchPart[],
    options: ExecuteOptions = NO_OPTIONS,
  ): Answer {
    const planned = parts.map(({ statement, values }) => ({
      planned: withValues(typeof statement === 'string' ? this.prepare(statement) : statement, values),
      values,
    }));
    const execution = this.begin(NO_VALUES, options);
    return { result: runBatch(kind, planned, execution), warnings: execution.warnings, notices: execution.notices };
  }

  private run(prepared: Prepared, values: readonly BoundValue[], options: ExecuteOptions): Answer {
    const planned = withValues(prepared, values);
    const execution = this.begin(values, options);
    const result = planned.run(execution);
    if (result.kind === 'keyspace') this.keyspace = result.keyspace;
    return { result, warnings: execution.warnings, notices: execution.notices };
  }

  private begin(values: readonly BoundValue[], options: ExecuteOptions): Execution {
    const { cluster } = this;
    cluster.catchUp();
    const coordinator = this.coordinatorId();
    const nowMicros = cluster.microsOn(coordinator);
    return {
      cluster,
      coordinator,
      consistency: options.consistency ?? this.consistency,
      serialConsistency: options.serialConsistency ?? this.serialConsistency,
      nowMicros,
      nowSeconds: Math.floor(nowMicros / 1e6),
      timestampMicros: options.timestampMicros ?? nowMicros,
      values,
      pageSize: options.pageSize ?? 0,
      pagingState: options.pagingState,
      warnings: [],
      notices: [],
      trace: options.trace,
    };
  }

  private shapes(): Shapes {
    const { keyspace, known } = this;
    const { schema } = this.cluster;
    if (known?.schema === schema && known.keyspace === keyspace) return known.shapes;
    this.known = { schema, keyspace, shapes: new Shapes((text) => this.prepare(text)) };
    return this.known.shapes;
  }
}

function withValues(prepared: Prepared, values: readonly BoundValue[]): Planned {
  const { planned, variables } = prepared.current();
  if (values.length === variables.length) return planned;
  throw invalid(
    `The statement has ${variables.length} bind marker${variables.length === 1 ? '' : 's'}, and ${values.length} value${values.length === 1 ? ' was' : 's were'} given.`,
    {
      span: variables[values.length]?.span,
      why: 'A ? or a :name stands for a value that a driver sends along with the statement. At a prompt, write the value itself.',
    },
  );
}
