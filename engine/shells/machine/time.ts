import { changeNode, skipTime } from '../../cluster/operations/nodes.ts';
import { invalid } from '../../errors.ts';
import { formatTimestamp } from '../../values/index.ts';
import type { Word } from '../arguments.ts';
import { type Commands, done, printed } from '../command.ts';

const UNIT_MILLIS: Readonly<Record<string, number>> = { d: 86_400_000, h: 3_600_000, m: 60_000, s: 1000, ms: 1 };
const PART = /(\d+(?:\.\d+)?)(ms|[dhms])/gy;
/** Cassandra's own times of deletion run out in 2106. */
const LAST_YEAR = 2099;
const MAX_SKEW_MILLIS = 3650 * UNIT_MILLIS.d;

/** Reads `10d`, `1h30m` or `-5s`. */
export function millisOf({ text, span }: Word): number {
  const body = text.toLowerCase().replace(/^[+-]/, '');
  if (body === '' || (body !== '0' && body.replace(PART, '') !== '')) {
    throw invalid(
      `${text} is not a length of time. Give a number and a unit (ms, s, m, h or d), such as 30s or 1h30m.`,
      { span },
    );
  }
  const millis = Array.from(body.matchAll(PART)).reduce(
    (sum, [, amount, unit]) => sum + Number(amount) * UNIT_MILLIS[unit],
    0,
  );
  return Math.round(text.startsWith('-') ? 0 - millis : millis);
}

/** In the largest unit that it is a whole number of. */
export function lengthOfTime(millis: number): string {
  const [unit, size] = Object.entries(UNIT_MILLIS).find(([, each]) => millis % each === 0) ?? ['ms', 1];
  return millis === 0 ? '0s' : `${millis / size}${unit}`;
}

export const TIME_COMMANDS: Commands = {
  skip: {
    usage: 'TIME',
    summary: 'Moves the clock on, by 30s, 5m, 3h or 10d, say.',
    run(args, { cluster }) {
      const word = args.next('a length of time');
      const millis = millisOf(word);
      args.end();
      if (millis < 0)
        throw invalid('The clock only moves forward. To set one node behind the others, use :skew.', {
          span: word.span,
        });
      if (cluster.clock.nowMillis + millis >= Date.UTC(LAST_YEAR + 1)) {
        throw invalid(`The clock cannot go past the year ${LAST_YEAR}.`, { span: word.span });
      }
      skipTime(cluster, millis);
      return done(`The time is now ${formatTimestamp(cluster.clock.nowMillis)}.`);
    },
  },
  clock: {
    usage: '[pause|resume]',
    summary: 'Shows the time, or holds it still so that nothing expires or is delivered until :skip.',
    run(args, { cluster }) {
      const word = args.optional();
      args.end();
      const { clock } = cluster;
      if (!word)
        return printed([
          `${formatTimestamp(clock.nowMillis)}${clock.state.pausedAtMillis === undefined ? '' : ' (paused)'}`,
        ]);
      const pause = args.choice(word, 'something that the clock does', ['pause', 'resume']) === 'pause';
      cluster.apply({ kind: 'clock', state: pause ? clock.paused() : clock.resumed() });
      return done(`The clock ${pause ? 'is paused at' : 'runs on from'} ${formatTimestamp(clock.nowMillis)}.`);
    },
  },
  skew: {
    usage: 'NODE TIME',
    summary: "Sets a node's clock off by that much, such as -5s. 0 puts it right.",
    run(args, { cluster }) {
      const node = args.node(args.next('a node'));
      const word = args.next('a length of time');
      const skewMillis = millisOf(word);
      args.end();
      if (Math.abs(skewMillis) > MAX_SKEW_MILLIS)
        throw invalid(`A clock can be off by at most ${lengthOfTime(MAX_SKEW_MILLIS)}.`, { span: word.span });
      changeNode(cluster, node, { skewMillis });
      const state =
        skewMillis === 0 ? 'right' : `${lengthOfTime(Math.abs(skewMillis))} ${skewMillis < 0 ? 'behind' : 'ahead'}`;
      return done(`The clock of ${node.name} is ${state}. It stamps the writes that ${node.name} coordinates.`);
    },
  },
};
