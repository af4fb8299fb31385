/** The methods that Ruby itself has at the prompt. */
import { toText } from '../../../hbase/bytes.ts';
import { badArgument, HBaseRefusal } from '../../../hbase/refusal.ts';
import type { Bytes } from '../../../regions/cell.ts';
import { format } from '../ruby/strings.ts';
import {
  asCount,
  asString,
  flattened,
  inspect,
  RubyFloat,
  RubyObject,
  RubyRange,
  type RubyValue,
  toBytes,
} from '../ruby/values.ts';
import type { Command, Commands, Console } from './command.ts';

function writing(summary: string, pieces: (args: RubyValue[]) => Bytes[], usage = 'value, …'): Command {
  return {
    usage,
    summary,
    takes: [0, Infinity],
    run(args, console) {
      for (const piece of pieces(args)) console.write(toText(piece));
      return null;
    },
  };
}

/** A line is not ended twice, and nothing at all prints as an empty one. */
function linesOf(args: RubyValue[]): Bytes[] {
  const lines = flattened(args).map(toBytes);
  return lines.length === 0 ? ['\n'] : lines.map((line) => (line.endsWith('\n') ? line : `${line}\n`));
}

function formatted([template, ...values]: RubyValue[]): Bytes {
  return format(asString(template, 'The format'), values);
}

function random([range]: RubyValue[], { cluster }: Console): RubyValue {
  const fraction = cluster.random();
  if (range === undefined) return new RubyFloat(fraction);
  const [first, last] = range instanceof RubyRange ? [range.first, range.last] : [0, range];
  const past = asCount(last, 'The end') + (range instanceof RubyRange && !range.exclusive ? 1 : 0);
  const from = asCount(first, 'The start');
  if (past <= from || !Number.isSafeInteger(past - from))
    throw badArgument('rand takes a range that is not empty, of up to 53 bits.');
  return from + Math.floor(fraction * (past - from));
}

const sprintf: Command = {
  usage: "'format', value, …",
  summary: "Formats values, as in sprintf('%05d', 42).",
  takes: [1, Infinity],
  run: formatted,
};

const importing: Command = {
  usage: 'class',
  summary: 'Accepts a class that Ringside has. Those need no import.',
  takes: [1, 1],
  run([what]) {
    if (what instanceof RubyObject || /^(?:java|time|digest(?:\/md5)?)$/.test(toBytes(what))) return null;
    throw new HBaseRefusal('LoadError', `Ringside’s Ruby cannot load ${toText(inspect(what))}.`);
  },
};

export const KERNEL: Commands = {
  puts: writing('Prints values, one a line.', linesOf),
  print: writing('Prints values, and leaves the line open.', (args) => args.map(toBytes)),
  printf: writing('Prints what sprintf gives.', (args) => [formatted(args)], sprintf.usage),
  p: {
    usage: 'value, …',
    summary: 'Prints values as they would be typed, and gives them back.',
    takes: [0, Infinity],
    run(args, console) {
      for (const arg of args) console.print(toText(inspect(arg)));
      return args.length > 1 ? args : (args[0] ?? null);
    },
  },
  sprintf,
  format: sprintf,
  rand: { usage: '[limit | range]', summary: 'Gives a number at random.', takes: [0, 1], run: random },
  import: importing,
  java_import: importing,
  require: importing,
};
