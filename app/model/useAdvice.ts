import { useRef } from 'react';
import type { Advice, AdviceArgs, AdviceName } from '../../engine/index.ts';
import { client } from '../client/client.ts';
import { type Answered, useAnswer } from '../client/useInspect.ts';
import { useDatabase } from '../state/database.ts';
import { useRun } from '../state/run.ts';

export interface Advised<Name extends AdviceName> extends Answered<Advice<Name>> {
  /** What the answer is to. While a newer one is on its way, that is not what was last asked. */
  readonly asked?: AdviceArgs<Name>;
  readonly stale: boolean;
}

/** Asks a modelling tool. It does not ask again during a run, which changes the database many times a second. */
export function useAdvice<Name extends AdviceName>(name: Name, args: AdviceArgs<Name> | undefined): Advised<Name> {
  const latest = useDatabase((database) => database.revision);
  const running = useRun(({ progress }) => progress !== undefined);
  const revision = useRef(latest);
  if (!running) revision.current = latest;
  const question = args && JSON.stringify([name, args]);
  const ask = async (): Promise<Omit<Advised<Name>, 'stale'>> => ({
    ...(await client.advise(name, args as AdviceArgs<Name>)),
    asked: args,
  });
  const answer = useAnswer(question, ask, revision.current);
  return { ...answer, stale: answer !== undefined && JSON.stringify([name, answer.asked]) !== question };
}
