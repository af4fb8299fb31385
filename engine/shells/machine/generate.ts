/** `:generate`, which stands for an application that has been writing to a table. */

import { qualifiedName } from '../../cql/names.ts';
import type { CqlSession } from '../../cql/session.ts';
import { asRefusal, invalid, Refusal } from '../../errors.ts';
import { isCounterTable } from '../../schema/lookup.ts';
import type { Table } from '../../schema/model.ts';
import { formatTimestamp, NATIVE, parseText } from '../../values/index.ts';
import { type Arguments, splitAtDot, type Word } from '../arguments.ts';
import type { Commands } from '../command.ts';
import {
  DEFAULT_SHARDS,
  MAX_GENERATED_ROWS,
  MAX_GENERATED_VALUES,
  MAX_SHARDS,
  MAX_SUBJECTS,
} from '../generate/limits.ts';
import { rowLoader, valuesPerRow } from '../generate/load.ts';
import { DISTRIBUTIONS, hasRowPerSubject, RowMaker } from '../generate/rows.ts';
import { periodStart } from '../generate/times.ts';
import type { CommandOutput } from '../outcome.ts';
import { millisOf } from './time.ts';

/** One turn writes about so many values. */
const TURN_VALUES = 20_000;
const DEFAULT_EVERY_MILLIS = 60_000;
const [EARLIEST_MILLIS, LATEST_MILLIS] = [Date.UTC(1970, 0), Date.UTC(2100, 0)];
const MULTIPLES: Readonly<Record<string, number>> = { '': 1, k: 1e3, m: 1e6 };

/** Reads `5000`, `5,000`, `5k` or `1.5m`. */
function amountOf({ text, span }: Word, what: string, least: number, most: number): number {
  const [, digits, multiple] = /^(\d+(?:\.\d+)?)([km]?)$/.exec(text.toLowerCase().replace(/[,_](?=\d{3})/g, '')) ?? [];
  const amount = Number((Number(digits) * MULTIPLES[multiple]).toFixed(6));
  if (Number.isInteger(amount) && amount >= least && amount <= most) return amount;
  throw invalid(`${what} must be a whole number from ${least} to ${most.toLocaleString('en')}, and ${text} is not.`, {
    span,
  });
}

function tableOf(args: Arguments, word: Word, session: CqlSession): Table {
  const [first, second] = splitAtDot(word);
  if (!second && session.keyspace === undefined) {
    throw invalid(`No keyspace is in use. Write KEYSPACE.${word.text}, or run USE first.`, { span: word.span });
  }
  const keyspace = args.keyspace(second ? first : { ...word, text: session.keyspace as string });
  const table = args.table(keyspace, second ?? first);
  if (keyspace.system)
    throw invalid(`${keyspace.name} is Cassandra's own, and takes no generated rows.`, { span: word.span });
  if (!table.view) return table;
  throw invalid(
    `${table.name} is a materialized view. Generate rows for ${table.view.baseTable}, and it will follow.`,
    {
      span: word.span,
    },
  );
}

function timeOf({ text, span }: Word): number {
  try {
    return Number(parseText(NATIVE.timestamp, text));
  } catch (error) {
    throw invalid(asRefusal(error).message, { span });
  }
}

function intervalOf(word: Word): number {
  const millis = millisOf(word);
  if (millis >= 1) return millis;
  throw invalid('--every must be at least 1ms.', { span: word.span });
}

function generate(args: Arguments, session: CqlSession): CommandOutput {
  const [partitions, every, from, shards, seed] = ['partitions', 'every', 'from', 'shards', 'seed'].map((name) =>
    args.option(`--${name}`),
  );
  args.noMoreOptions();
  const table = tableOf(args, args.next('a table'), session);
  const rowsWord = args.next('a number of rows');
  const rows = amountOf(rowsWord, 'The number of rows', 1, MAX_GENERATED_ROWS);
  const spread = args.optional();
  args.end();
  const distribution = spread ? args.choice(spread, 'a distribution', DISTRIBUTIONS) : 'uniform';
  const usualSubjects = hasRowPerSubject(table) ? rows : Math.ceil(Math.sqrt(rows));
  const maker = new RowMaker(table, {
    distribution,
    subjects: partitions ? amountOf(partitions, '--partitions', 1, MAX_SUBJECTS) : usualSubjects,
    everyMillis: every ? intervalOf(every) : DEFAULT_EVERY_MILLIS,
    shards: shards ? amountOf(shards, '--shards', 1, MAX_SHARDS) : DEFAULT_SHARDS,
    seed: seed ? amountOf(seed, '--seed', 0, 2 ** 32 - 1) : 1,
  });
  const rowValues = valuesPerRow(maker);
  if (rows * rowValues > MAX_GENERATED_VALUES) {
    const most = Math.floor(MAX_GENERATED_VALUES / rowValues).toLocaleString('en');
    throw invalid(`The rows of ${table.name} take much memory, so one command makes at most ${most}.`, {
      span: rowsWord.span,
    });
  }
  const lengthMillis = maker.offsetMillis(rows - 1);
  const startMillis = from ? timeOf(from) : periodStart('day', session.cluster.clock.nowMillis) - lengthMillis;
  if (!(startMillis >= EARLIEST_MILLIS && startMillis + lengthMillis < LATEST_MILLIS)) {
    throw invalid('The times of these rows would not all lie from 1970 to 2099. Change --every or --from.', {
      span: (from ?? every ?? rowsWord).span,
    });
  }
  return writeInTurns(session, maker, rows, startMillis);
}

function writeInTurns(session: CqlSession, maker: RowMaker, total: number, startMillis: number): CommandOutput {
  const { table } = maker;
  const name = qualifiedName(table.keyspace, table.name);
  const load = rowLoader(session, table);
  const rows = (amount: number): string => `${amount.toLocaleString('en')} row${amount === 1 ? '' : 's'}`;
  let done = 0;
  const turn = (): CommandOutput => {
    const end = Math.min(total, done + Math.ceil(TURN_VALUES / maker.weight));
    try {
      if (session.cluster.schema.keyspaces.get(table.keyspace)?.tables.get(table.name) !== table) {
        throw invalid(`${name} was changed meanwhile.`);
      }
      for (; done < end; done++) load(maker.row(done, startMillis + maker.offsetMillis(done)));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const { why, fields } = error.lesson;
      throw new Refusal(error.code, `Stopped after ${rows(done)}. ${error.message}`, { why, fields });
    }
    if (done === total)
      return { output: '', notices: [`Wrote ${rows(total)} to ${name}.`, ...remarks(maker, total, startMillis)] };
    const notices = [`Stopped after ${done.toLocaleString('en')} of ${rows(total)}. Undo takes them all back.`];
    return { output: '', notices, rest: { done, total, run: turn } };
  };
  return turn();
}

function remarks(maker: RowMaker, rows: number, startMillis: number): string[] {
  const timed = maker.sources.some(({ by }) => by === 'instant' || by === 'bucket');
  const [first, last] = [0, rows - 1].map((serial) => formatTimestamp(startMillis + maker.offsetMillis(serial)));
  const shared = isCounterTable(maker.table) ? 'add to the same counters' : 'overwrite one another';
  return [
    ...(timed ? [`Their times run from ${first} to ${last}.`] : []),
    ...(maker.keepsApart(rows) ? [] : [`Those that share a primary key ${shared}, so the table may hold fewer.`]),
  ];
}

export const GENERATE_COMMANDS: Commands = {
  generate: {
    usage: 'TABLE ROWS [uniform|skewed|series] [--partitions N] [--every TIME] [--from DATE] [--shards N] [--seed N]',
    summary: 'Writes made-up rows that suit the names and types of the columns. The same seed gives the same rows.',
    run: generate,
  },
};
