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
 * Asks the engine for what a view draws, and again whenever `args` or the database change, or `refreshMs` passes.
 * Without `args` it asks nothing. One question is out at a time, so fast scrolling cannot queue up stale ones.
 */
export function useInspect<Name extends InspectName>(
  name: Name,
  args: InspectArgs<Name> | undefined,
  refreshMs?: number,
): Answered<InspectResult<Name>> {
  const revision = useDatabase((database) => database.revision);
  const [answer, setAnswer] = useState<Answered<InspectResult<Name>>>({});
  const previous = useRef(Promise.resolve());
  const question = JSON.stringify(args);

  // biome-ignore lint/correctness/useExhaustiveDependencies: `question` stands for `args`, and `revision` for the database
  useEffect(() => {
    if (args === undefined) return setAnswer({});
    let wanted = true;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const ask = (): void => {
      previous.current = previous.current.then(async () => {
        if (!wanted) return;
        const reply = await client.inspect(name, args);
        if (!wanted) return;
        setAnswer(reply);
        if (refreshMs !== undefined) timer = setTimeout(ask, refreshMs);
      });
    };
    ask();
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [name, question, revision, refreshMs]);

  return args === undefined ? {} : answer;
}
