import { createContext, Script } from 'node:vm';
import { Refusal } from '../../engine/errors.ts';
import type { Chance } from './chance.ts';

/** Far longer than any input here needs, on any machine. */
const HANG_MILLIS = 20_000;
/** Code that is called from a script can be stopped, even inside a regular expression. */
const CALL = new Script('work()');
const context = createContext();

export interface Fault {
  readonly seed: number;
  readonly input: string;
  readonly problem: string;
}

/** One seed's worth of inputs, and the faults that they bring out. */
export class Round {
  readonly faults: Fault[] = [];
  accepted = 0;
  refused = 0;

  constructor(
    readonly seed: number,
    readonly chance: Chance,
    private readonly hangMillis = HANG_MILLIS,
  ) {}

  /** `work` gives or throws its refusal, if any. A `server` error, any other exception and a hang are faults. */
  attempt(input: string, work: () => { readonly code: string; readonly message: string } | null | undefined): void {
    let error: ReturnType<typeof work>;
    try {
      error = CALL.runInContext(Object.assign(context, { work }), { timeout: this.hangMillis });
    } catch (thrown) {
      error =
        thrown instanceof Refusal ? thrown : { code: 'server', message: String((thrown as Error).stack ?? thrown) };
    }
    if (!error) this.accepted++;
    else if (error.code !== 'server') this.refused++;
    else this.faults.push({ seed: this.seed, input, problem: error.message });
  }
}

export type Target = (round: Round) => void;
