import { Refusal } from '../errors.ts';

/** What helps the user on. The shell turns it into a place in the command, and a fix. */
export interface Advice {
  readonly why?: string;
  /** A name that is wrong, and those that would have been right. */
  readonly typed?: string;
  readonly known?: readonly string[];
  /** A command to run first. */
  readonly first?: string;
}

/** `exception` is what real HBase, or its shell's Ruby, throws for the same mistake. */
export class HBaseRefusal extends Refusal {
  constructor(
    exception: string,
    message: string,
    readonly advice: Advice = {},
  ) {
    super('invalid', message, { exception, why: advice.why });
  }
}

export function badArgument(message: string, advice?: Advice): HBaseRefusal {
  return new HBaseRefusal('ArgumentError', message, advice);
}

/** The server's word for a request that would fail again. */
export function doNotRetry(message: string, advice?: Advice): HBaseRefusal {
  return new HBaseRefusal('DoNotRetryIOException', message, advice);
}
