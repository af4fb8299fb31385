import type { CqlSession } from '../cql/session.ts';
import type { Arguments } from './arguments.ts';
import type { CommandOutput } from './outcome.ts';

/** One `:` command, or one command of nodetool. */
export interface Command<Extra extends unknown[] = []> {
  /** What follows its name. */
  readonly usage: string;
  readonly summary: string;
  run(args: Arguments, session: CqlSession, ...extra: Extra): CommandOutput;
}

export type Commands = Readonly<Record<string, Command>>;

export function printed(lines: readonly string[], ...notices: string[]): CommandOutput {
  return { output: lines.join('\n'), notices };
}

/** A command that only changes something has no output. */
export function done(...notices: string[]): CommandOutput {
  return { output: '', notices };
}

/** Pads each column to its widest cell, with two spaces between columns unless told otherwise. */
export function aligned(rows: readonly (readonly string[])[], gap = '  '): string[] {
  const widths = rows[0].map((_, column) => rows.reduce((widest, row) => Math.max(widest, row[column].length), 0));
  return rows.map((row) => row.map((cell, column) => cell.padEnd(widths[column])).join(gap));
}

export function printedTable(rows: readonly (readonly string[])[], ...notices: string[]): CommandOutput {
  return printed(
    aligned(rows).map((line) => line.trimEnd()),
    ...notices,
  );
}

export function helpFor(commands: Readonly<Record<string, Omit<Command, 'run'>>>, prefix: string): string[] {
  return Object.entries(commands).flatMap(([name, { usage, summary }]) => [
    `${prefix}${name} ${usage}`.trimEnd(),
    `    ${summary}`,
  ]);
}

/** A session cannot go on sending its statements to a node that has left. */
export function forgetLostCoordinator(session: CqlSession): void {
  if (!session.cluster.ring.nodes.some(({ name }) => name === session.coordinator)) session.coordinator = undefined;
}
