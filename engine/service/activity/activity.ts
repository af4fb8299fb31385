/**
 * Watches what drivers send. Every statement is counted under its shape, which is cheap. Only so many a second are traced
 * and described, which is not, so a busy application costs no more to watch than a quiet one.
 */
import { Trace } from '../../cluster/trace.ts';
import type { Answer, BatchPart, CqlSession, Prepared } from '../../cql/session.ts';
import { Refusal } from '../../errors.ts';
import { describeArrival } from './arrival.ts';
import type { ActivityReport, Arrival, Second, Tally } from './report.ts';
import { keyspaceOf, type Sent, textOf } from './sent.ts';
import { batchOf, shapeOf } from './wording.ts';

export const MAX_TALLIES = 200;
export const MAX_ARRIVALS = 100;
/** Close looks in one second: at one shape, at all of them, and at all of them if the run is a shape's first. */
export const LOOKS_PER_SHAPE = 20;
const LOOKS_IN_ALL = 100;
const LOOKS_WITH_FIRSTS = 300;
const MAX_TURNS = 4;
const SECONDS_KEPT = 60;
const HOUSEKEEPING = /^(?:use |select .* from "?system(?:_schema|_virtual_schema|_traces)?"?\.)/i;

type Mutable<Fields> = { -readonly [Name in keyof Fields]: Fields[Name] };

interface Shape extends Mutable<Omit<Tally, 'latest'>> {
  readonly key: string;
  latest?: Arrival;
  /** The second of its last run, and the close looks and the turns of luck that it has had in it. */
  second: number;
  looks: number;
  turns: number;
}

/** A request between its arrival and its answer. */
export interface Watched {
  /** Present if the run is to be traced. */
  readonly trace: Trace | undefined;
  finish(outcome: Answer | Refusal): void;
}

function touches({ work }: Arrival): number {
  return work ? work.partitions + work.rowsRead + work.tombstones : 0;
}

export class Activity {
  private readonly preparedShapes = new WeakMap<Prepared, string>();
  /** The one that has been idle longest comes first. */
  private readonly shapes = new Map<string, Shape>();
  private readonly seconds = new Map<number, Mutable<Second> & { looks: number }>();
  private arrivals: Arrival[] = [];
  private total = { runs: 0, failures: 0 };
  private dropped = 0;
  private lastId = 0;

  constructor(private readonly now: () => number) {}

  /** @param asked The trace that the driver asked for, if it did. */
  begin(sent: Sent, session: CqlSession, asked?: Trace): Watched {
    const atMillis = this.now();
    const second = Math.floor(atMillis / 1000);
    const shape = this.shapeFor(sent, session, second);
    const tick = this.tickOf(second);
    const looks =
      shape.looks < LOOKS_PER_SHAPE && tick.looks < (shape.latest?.reach ? LOOKS_IN_ALL : LOOKS_WITH_FIRSTS);
    const trace = asked ?? (looks ? new Trace() : undefined);
    const finish = (outcome: Answer | Refusal): void => {
      const failed = outcome instanceof Refusal;
      for (const counts of shape.housekeeping ? [shape] : [shape, tick, this.total]) {
        counts.runs++;
        if (failed) counts.failures++;
      }
      // A new shape, or a turn to failure or back, is described though it was not traced.
      const isNews = !shape.latest || (failed !== Boolean(shape.latest.failure) && shape.turns++ < MAX_TURNS);
      if (!looks && !isNews) return;
      shape.looks++;
      tick.looks++;
      this.note(shape, { ...describeArrival(sent, session, outcome, trace), id: ++this.lastId, atMillis });
    };
    return { trace, finish };
  }

  report(): Omit<ActivityReport, 'address' | 'connections'> {
    const present = Math.floor(this.now() / 1000);
    const seconds = Array.from({ length: SECONDS_KEPT }, (_, at) => {
      const { runs = 0, failures = 0 } = this.seconds.get(present - SECONDS_KEPT + 1 + at) ?? {};
      return { runs, failures };
    });
    const tallies = [...this.shapes.values()]
      .flatMap(({ key, second, looks, turns, latest, ...rest }) => (latest ? { ...rest, latest } : []))
      .sort((a, b) => a.id - b.id);
    return { total: { ...this.total }, seconds, tallies, dropped: this.dropped, arrivals: this.arrivals.toReversed() };
  }

  clear(): void {
    this.shapes.clear();
    this.seconds.clear();
    [this.arrivals, this.total, this.dropped] = [[], { runs: 0, failures: 0 }, 0];
  }

  private note(shape: Shape, arrival: Arrival): void {
    shape.latest = arrival;
    if (arrival.failure) shape.latestFailure = arrival;
    if (touches(arrival) > (shape.dearest ? touches(shape.dearest) : 0)) shape.dearest = arrival;
    if (!shape.housekeeping && this.arrivals.push(arrival) > MAX_ARRIVALS) this.arrivals.shift();
  }

  private tickOf(second: number): Mutable<Second> & { looks: number } {
    const known = this.seconds.get(second);
    if (known) return known;
    const tick = { runs: 0, failures: 0, looks: 0 };
    const [oldest] = this.seconds.set(second, tick).keys();
    if (this.seconds.size > SECONDS_KEPT) this.seconds.delete(oldest);
    return tick;
  }

  private shapeOfPart(part: BatchPart): string {
    const { statement } = part;
    if (typeof statement === 'string') return shapeOf(statement);
    if (!this.preparedShapes.has(statement)) this.preparedShapes.set(statement, shapeOf(textOf(part)));
    return this.preparedShapes.get(statement) as string;
  }

  private shapeFor(sent: Sent, session: CqlSession, second: number): Shape {
    const { parts, batchKind, form } = sent;
    const text = batchKind
      ? batchOf(batchKind, [...new Set(parts.map((part) => this.shapeOfPart(part)))].sort())
      : this.shapeOfPart(parts[0]);
    const key = `${form} ${keyspaceOf(sent, session) ?? ''} ${text}`;
    const known = this.shapes.get(key);
    if (known?.second === second) return known;
    const shape = known ?? {
      key,
      id: ++this.lastId,
      text,
      housekeeping: HOUSEKEEPING.test(text),
      runs: 0,
      failures: 0,
    };
    const fresh = Object.assign(shape, { second, looks: 0, turns: 0 });
    this.shapes.delete(key);
    const [idlest] = this.shapes.set(key, fresh).keys();
    if (this.shapes.size > MAX_TALLIES && this.shapes.delete(idlest)) this.dropped++;
    return fresh;
  }
}
