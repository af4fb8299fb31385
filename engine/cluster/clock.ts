/** How the cluster's time stands to the host's. */
export interface ClockState {
  /** How far it has been skipped ahead, less how long it has been paused. */
  readonly offsetMillis: number;
  /** The time that it shows while it is paused. */
  readonly pausedAtMillis?: number | undefined;
}

/** The cluster's time. It follows the host's, and can be paused or skipped ahead. Nothing in the engine sets a timer. */
export class Clock {
  state: ClockState = { offsetMillis: 0 };
  /** The last reading that `nextMicros` gave. */
  lastMicros = 0;

  constructor(private readonly hostMillis: () => number) {}

  get nowMillis(): number {
    return this.state.pausedAtMillis ?? Math.floor(this.hostMillis()) + this.state.offsetMillis;
  }

  /** Always later than the reading before, so that of two statements the second wins. */
  nextMicros(): number {
    this.lastMicros = Math.max(this.lastMicros + 1, this.nowMillis * 1000);
    return this.lastMicros;
  }

  skipped(millis: number): ClockState {
    const { offsetMillis, pausedAtMillis } = this.state;
    return pausedAtMillis === undefined
      ? { offsetMillis: offsetMillis + millis }
      : { offsetMillis, pausedAtMillis: pausedAtMillis + millis };
  }

  paused(): ClockState {
    return { ...this.state, pausedAtMillis: this.nowMillis };
  }

  resumed(): ClockState {
    return { offsetMillis: this.nowMillis - Math.floor(this.hostMillis()) };
  }
}
