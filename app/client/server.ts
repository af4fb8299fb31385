/** The way to a database that a local server holds. The page asks and the server never pushes, so it cannot be flooded. */
import { parse, stringify } from 'devalue';
import type { Reply, ServedRequest, ServedResponse, ServerClient, Status } from '../../engine/index.ts';
import { useDatabase } from '../state/database.ts';
import { usePreferences } from '../state/preferences.ts';
import type { Line } from './client.ts';
import { SERVER_KIND, serverToken } from './token.ts';

const POLL_MILLIS = 500;
/** What the views ask waits for the server to come back, so that they keep their last picture meanwhile. */
const PATIENT: ReadonlySet<keyof ServerClient> = new Set(['inspect', 'activity']);

const OUTAGES = {
  gone: 'The server did not answer. Check what was applied before you run it again.',
  locked: 'The server does not know this page. Open the link that it printed.',
};

export function dial(onStatus: (status: Status) => void): Line {
  const page = crypto.randomUUID();
  const hungUp = new AbortController();
  const { signal } = hungUp;
  const held: (() => void)[] = [];
  let latest = { sequence: 0, text: '' };

  function hear({ status, place, sequence }: ServedResponse): void {
    // Another kind of server has the port now, and a real cluster must never look simulated.
    if (place.kind !== SERVER_KIND) {
      hungUp.abort();
      location.reload();
      return;
    }
    if (sequence < latest.sequence) return;
    const text = JSON.stringify([status, place]);
    const changed = text !== latest.text;
    latest = { sequence, text };
    if (!changed) return;
    useDatabase.setState({ served: place, outage: undefined });
    onStatus(status);
    for (const resume of held.splice(0)) resume();
  }

  async function post(request: ServedRequest): Promise<Reply<unknown> | keyof typeof OUTAGES> {
    const message = { method: 'POST', body: stringify(request), headers: { Authorization: `Bearer ${serverToken()}` } };
    try {
      const response = await fetch('call', { ...message, signal });
      if (response.status === 401) return 'locked';
      if (!response.ok) return { error: { message: await response.text() } };
      const answer: ServedResponse = parse(await response.text());
      if (!signal.aborted) hear(answer);
      return answer.reply;
    } catch {
      return 'gone';
    }
  }

  const call: Line['call'] = async (method, args) => {
    const answer = await post({ page, settings: usePreferences.getState().session, method, args });
    if (typeof answer !== 'string') return answer;
    latest = { sequence: 0, text: '' };
    if (!signal.aborted) useDatabase.setState({ outage: answer });
    if (!PATIENT.has(method)) return { error: { message: OUTAGES[answer] } };
    await new Promise<void>((resume) => held.push(resume));
    return call(method, args);
  };

  async function poll(): Promise<void> {
    while (!signal.aborted) {
      if (!document.hidden || latest.text === '') await call('status', []);
      await new Promise((resume) => setTimeout(resume, POLL_MILLIS));
    }
  }

  void poll();
  return { call, stop: () => hungUp.abort() };
}
