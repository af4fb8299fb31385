const MAX_KEPT_TRACES = 200;

/** A traced request in words, as `system_traces` holds it. The cluster is simulated, so no step has a duration. */
export interface TraceSession {
  readonly id: string;
  readonly statement: string;
  readonly consistency: string;
  readonly startedMicros: number;
  /** Nodes go by address. */
  readonly coordinator: string;
  readonly events: readonly { readonly id: string; readonly activity: string; readonly source: string }[];
}

/** The latest traces that clients asked for. They are not saved. */
export class TraceLog {
  readonly sessions: TraceSession[] = [];

  add(session: TraceSession): void {
    if (this.sessions.push(session) > MAX_KEPT_TRACES) this.sessions.shift();
  }
}
