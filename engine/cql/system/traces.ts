/** `system_traces`, where a client that asked for a trace comes to fetch it. */
import { parseInet } from '../../values/inet.ts';
import type { RowSource } from './rows.ts';

const STORAGE_PORT = 7000;

export const TRACE_ROWS: Readonly<Record<string, RowSource>> = {
  'system_traces.sessions': ({ cluster }) =>
    cluster.traces.sessions.map(({ id, statement, consistency, startedMicros, coordinator }) => ({
      session_id: id,
      client: parseInet('127.0.0.1'),
      command: 'QUERY',
      coordinator: parseInet(coordinator),
      coordinator_port: STORAGE_PORT,
      // Drivers ask again until there is a duration.
      duration: 0,
      request: 'Execute CQL3 query',
      started_at: Math.floor(startedMicros / 1000),
      parameters: [
        ['consistency_level', consistency],
        ['query', statement],
      ],
    })),
  'system_traces.events': ({ cluster }) =>
    cluster.traces.sessions.flatMap(({ id, events }) =>
      events.map((event) => ({
        session_id: id,
        event_id: event.id,
        activity: event.activity,
        source: parseInet(event.source),
        source_port: STORAGE_PORT,
        thread: 'simulated',
      })),
    ),
};
