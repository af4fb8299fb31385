/** `system_traces`, where a client that asked for a trace comes to fetch it. The cluster is simulated, so nothing takes time. */
import { NATIVE, parseText } from '../../values/index.ts';
import type { RowSource } from './rows.ts';

export const TRACE_ROWS: Readonly<Record<string, RowSource>> = {
  'system_traces.sessions': ({ cluster }) =>
    cluster.traces.sessions.map(({ id, statement, consistency, startedMicros, coordinator }) => ({
      session_id: id,
      client: parseText(NATIVE.inet, '127.0.0.1'),
      command: 'QUERY',
      coordinator: parseText(NATIVE.inet, coordinator),
      duration: 0,
      parameters: [
        ['consistency_level', consistency],
        ['query', statement],
      ],
      request: 'Execute CQL3 query',
      started_at: Math.floor(startedMicros / 1000),
    })),
  'system_traces.events': ({ cluster }) =>
    cluster.traces.sessions.flatMap((session) =>
      session.events.map(({ id, activity, source }) => ({
        session_id: session.id,
        event_id: id,
        activity,
        source: parseText(NATIVE.inet, source),
        source_elapsed: 0,
      })),
    ),
};
