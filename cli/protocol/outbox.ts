import type { Socket } from 'node:net';
import { onlyReads, Refusal, type Sent } from '../../engine/index.ts';
import { OPCODE } from './frames.ts';
import { writeError } from './responses.ts';
import { Writer } from './writer.ts';

/** What keeps a server's database on disk. */
export interface Keeper {
  /** Whether anything has changed since the last commit that it knows of. */
  readonly unsaved: boolean;
  /** Why the last commit failed, if it did. */
  readonly failure: string | undefined;
  /** Resolves once all that has been done so far is on disk, or to why it is not. */
  save(): Promise<string | undefined>;
}

/** Where the answer to a statement lies among those that have gathered. */
interface Promised {
  readonly start: number;
  readonly end: number;
  readonly stream: number;
  readonly sent: Sent;
}

/** One connection's answers. With a keeper, none leaves before all that it could tell of is on disk. */
export class Outbox {
  readonly out = new Writer();
  /** Answers are waiting for the disk, and no more requests are taken until they have left. */
  waiting = false;
  /** The connection ends with the answers that have gathered. */
  closing = false;
  private promised: Promised[] = [];

  constructor(
    private readonly socket: Socket,
    private readonly keeper: Keeper | undefined,
    private readonly onSent: () => void,
  ) {}

  /** Notes that all since `start` says that a statement succeeded. */
  promise(start: number, stream: number, sent: Sent): void {
    if (this.keeper) this.promised.push({ start, end: this.out.length, stream, sent });
  }

  /** While the disk takes nothing, writes are refused before they run, so that they do not pile up in memory. */
  admit(sent: Sent): void {
    const failure = this.keeper?.failure;
    if (failure !== undefined && !onlyReads(sent))
      throw new Refusal('server', `Ringside takes no writes until it can save again. ${failure}`);
  }

  flush(): void {
    const { keeper, promised } = this;
    if (this.waiting || this.out.length === 0) return;
    const [answers, last] = [this.out.take(), this.closing];
    if (keeper) this.promised = [];
    if (!keeper?.unsaved || keeper.failure !== undefined) {
      this.send(answers, promised, keeper?.failure, last);
      return;
    }
    this.waiting = true;
    void keeper.save().then((failure) => {
      this.waiting = false;
      this.send(answers, promised, failure, last);
      this.onSent();
    });
  }

  private send(answers: Buffer, promised: readonly Promised[], failure: string | undefined, last: boolean): void {
    if (!this.socket.writable) return;
    this.socket.write(failure === undefined ? answers : withdrawn(answers, promised, failure));
    if (last) this.socket.end();
  }
}

/** The same answers, with an error in place of each that acknowledges a change. */
function withdrawn(answers: Buffer, promised: readonly Promised[], failure: string): Buffer {
  const refusal = new Refusal('server', `The change is not on disk, and lasts only if a later save works. ${failure}`);
  const out = new Writer();
  let copied = 0;
  for (const { start, end, stream } of promised.filter(({ sent }) => !onlyReads(sent))) {
    out.raw(answers.subarray(copied, start));
    out.frame(0, stream, OPCODE.error, () => writeError(out, refusal, refusal.message));
    copied = end;
  }
  out.raw(answers.subarray(copied));
  return out.take();
}
