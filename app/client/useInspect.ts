import { useEffect, useRef, useState } from 'react';
import type { InspectArgs, InspectName, InspectResult, Problem } from '../../engine/index.ts';
import { useDatabase } from '../state/database.ts';
import { client } from './client.ts';

export interface Answered<Data> {
  /** The latest answer. It stays while a newer one is on its way, so that a view does not flicker. */
  readonly data?: Data;
  readonly error?: Problem;
}

/**
 * Calls `ask`, and again whenever `question` or `revision` changes, or `refreshMs` passes. Without a question it asks
 * nothing. One is out at a time, so fast scrolling or typing cannot queue up stale ones.
 */
export function useAnswer<Answer>(
  question: string | undefined,
  ask: () => Promise<Answer>,
  revision: number,
  refreshMs?: number,
): Answer | undefined {
  const [answer, setAnswer] = useState<Answer>();
  const previous = useRef(Promise.resolve());

  // biome-ignore lint/correctness/useExhaustiveDependencies: `question` stands for `ask`, and `revision` for the database
  useEffect(() => {
    if (question === undefined) return setAnswer(undefined);
    let wanted = true;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const enqueue = (): void => {
      previous.current = previous.current.then(async () => {
        if (!wanted) return;
        const reply = await ask();
        if (!wanted) return;
        setAnswer(reply);
        if (refreshMs !== undefined) timer = setTimeout(enqueue, refreshMs);
      });
    };
    enqueue();
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [question, revision, refreshMs]);

  return question === undefined ? undefined : answer;
}

/** Asks the engine for what a view draws, and again whenever `args` or the database change. Without `args` it asks nothing. */
export function useInspect<Name extends InspectName>(
  name: Name,
  args: InspectArgs<Name> | undefined,
  refreshMs?: number,
): Answered<InspectResult<Name>> {
  const revision = useDatabase((database) => database.revision);
  const question = args === undefined ? undefined : JSON.stringify([name, args]);
  return useAnswer(question, () => client.inspect(name, args as InspectArgs<Name>), revision, refreshMs) ?? {};
}
