import type { Cluster } from '../../../cluster/cluster.ts';
import { toText } from '../../../hbase/bytes.ts';
import { javaPattern } from '../../../hbase/filters/compare.ts';
import type { HBasePlace } from '../../outcome.ts';
import { count } from '../../words.ts';
import { asHash, asString, type RubyHash, type RubyValue, toBytes } from '../ruby/values.ts';

/** What a command has around it while it runs. */
export interface Console {
  readonly cluster: Cluster;
  print(line: string): void;
  /** Prints without ending the line. */
  write(text: string): void;
  /** For confirmations and warnings. One that is repeated is shown once. */
  notice(text: string): void;
  /** What the explorer should turn to. */
  touched: HBasePlace | undefined;
  /** The outcome in a few words, for the page. */
  summary: string | undefined;
  /** Leaves `action` waiting for a `y` as the next input. */
  ask(question: string, action: () => void): void;
  /** A table as a value, with the commands that it has as methods. */
  table(name: string): RubyValue;
}

export interface Command {
  /** What follows its name. */
  readonly usage: string;
  readonly summary: string;
  /** The fewest and the most arguments. */
  readonly takes: readonly [number, number];
  /** The constants that its options are named by. */
  readonly options?: readonly string[];
  run(args: RubyValue[], console: Console): RubyValue;
}

export type Commands = Readonly<Record<string, Command>>;

export function tableName(value: RubyValue): string {
  return asString(value, 'A table’s name');
}

export function printCount(console: Console, rows: number): void {
  console.print(`${rows} row(s)`);
  console.summary = count(rows, 'row');
}

export function printList(console: Console, heading: string, names: string[]): string[] {
  console.print(heading);
  for (const name of names) console.print(toText(name));
  printCount(console, names.length);
  return names;
}

/** The names that a regular expression matches whole. */
export function matching(names: readonly string[], pattern: RubyValue = '.*'): string[] {
  const whole = javaPattern(toText(asString(pattern, 'The pattern')));
  return names.filter((name) => whole.testExact(toText(name)));
}

export function propertiesOf(value: RubyValue, what: string): Map<string, string> {
  return new Map([...asHash(value, what)].map(([key, each]) => [toBytes(key), toBytes(each)]));
}

/** HBase drops an option that it does not know, often without a word. Ringside does too, and says so. */
export function noticeIgnored(
  console: Console,
  options: RubyHash,
  known: readonly string[],
  why = 'as HBase does',
): void {
  for (const key of options.keys()) {
    if (typeof key === 'string' && known.includes(key)) continue;
    const name = toText(toBytes(key));
    console.notice(
      typeof key === 'symbol'
        ? `${name}: was ignored, as HBase does. Write ${name} => instead.`
        : `${name} was ignored here, ${why}.`,
    );
  }
}
