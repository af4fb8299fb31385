/** `:dump`, which writes the CQL that makes a schema and its live data again, here or on real Cassandra. */
import type { Cluster } from '../../cluster/cluster.ts';
import {
  indexDefinition,
  keyspaceDefinition,
  tableDefinition,
  typeDefinition,
} from '../../cql/describe/definitions.ts';
import { typesInDependencyOrder } from '../../cql/describe/index.ts';
import { invalid } from '../../errors.ts';
import { isKeyColumn } from '../../schema/lookup.ts';
import type { Keyspace, Table } from '../../schema/model.ts';
import { MergedRows, storedRows } from '../../storage/read/merge.ts';
import { formatTimestamp } from '../../values/index.ts';
import { type Arguments, splitAtDot } from '../arguments.ts';
import type { Command } from '../command.ts';
import { OutputLines, UNFINISHED } from '../files.ts';
import type { CommandOutput, ShellHost } from '../outcome.ts';
import { count, listed } from '../words.ts';
import { RowScribe } from './rows.ts';

const ROWS_PER_TURN = 2000;

/** A keyspace, with those of its tables and views that are wanted. */
type Part = readonly [Keyspace, readonly Table[]];

function chosenParts(args: Arguments): Part[] {
  const word = args.optional();
  args.end();
  const whole = (keyspace: Keyspace): Part => [keyspace, [...keyspace.tables.values()]];
  if (!word) return [...args.cluster.schema.keyspaces.values()].filter(({ system }) => !system).map(whole);
  const [first, second] = splitAtDot(word);
  const keyspace = args.keyspace(first);
  if (keyspace.system)
    throw invalid(`${keyspace.name} is Cassandra's own, and no script makes it.`, { span: word.span });
  if (!second) return [whole(keyspace)];
  const table = args.table(keyspace, second);
  const base = table.view?.baseTable ?? table.name;
  return [[keyspace, whole(keyspace)[1].filter(({ name, view }) => (view?.baseTable ?? name) === base)]];
}

/** cassandra-cli can make a column family with both sorted and named columns, for which CQL has no definition. */
function isBeyondCql({ compactStorage, clustering, columns }: Table): boolean {
  return compactStorage && clustering.length > 0 && columns.filter((column) => !isKeyColumn(column)).length > 1;
}

/** What a real cluster must be set up with before it takes the script. */
function requirements(parts: readonly Part[]): string[] {
  const tables = parts.flatMap(([, own]) => own);
  const centres = new Set(
    parts.flatMap(([{ replication }]) => ('factors' in replication ? [...replication.factors.keys()] : [])),
  );
  const settings = [
    tables.some(({ view }) => view) && 'materialized_views_enabled',
    tables.some(({ indexes }) => indexes.some(({ kind }) => kind === 'sasi')) && 'sasi_indexes_enabled',
    tables.some(({ columns }) => columns.some(({ mask }) => mask)) && 'dynamic_data_masking_enabled',
  ].filter((setting) => setting !== false);
  const names = listed([...centres].map((name) => JSON.stringify(name)));
  return [
    ...(centres.size > 0
      ? [
          `Replication names ${count(centres.size, 'data centre')}, ${names}. Edit CREATE KEYSPACE to suit your cluster.`,
        ]
      : []),
    ...(parts.some(([{ replication }]) => replication.strategy === 'OldNetworkTopologyStrategy')
      ? ['OldNetworkTopologyStrategy is gone from Cassandra. Edit CREATE KEYSPACE to name another.']
      : []),
    ...(settings.length > 0 ? [`Real Cassandra needs ${listed(settings)} set to true in cassandra.yaml.`] : []),
    ...(tables.some(({ columns }) => columns.some(({ type }) => type.kind === 'counter'))
      ? ['Counters are added to, so run this only once.']
      : []),
  ];
}

/** Views come before the data, so that the writes to their base tables fill them. */
function definitions([keyspace, tables]: Part): string[] {
  const bases = tables.filter(({ view }) => !view);
  return [
    keyspaceDefinition(keyspace),
    ...typesInDependencyOrder(keyspace).map(typeDefinition),
    ...bases.flatMap((table) => [
      tableDefinition(table),
      ...table.indexes.map((index) => indexDefinition(table, index)),
    ]),
    ...tables.filter(({ view }) => view).map((view) => tableDefinition(view)),
  ];
}

/** Merges all of each partition's replicas, running or not, and repairs none. Gives the rows of each partition. */
function* writeData(cluster: Cluster, parts: readonly Part[], output: OutputLines): Generator<number> {
  const nowSeconds = Math.floor(cluster.clock.nowMillis / 1000);
  for (const [{ replication }, tables] of parts) {
    for (const table of tables.filter(({ view }) => !view)) {
      const scribe = new RowScribe(table, nowSeconds);
      const { directory, layout } = cluster.store(table);
      output.add('');
      for (const { key, token, fragments } of [...directory.inTokenOrder()]) {
        const replicas = cluster.ring.replicas(replication, cluster.ring.rangeOf(token));
        const held = fragments.filter(({ holders }) => replicas.some(({ id }) => holders.has(id)));
        const merged = new MergedRows(layout, held, nowSeconds);
        const { staticRow } = merged.header;
        const statics = staticRow ? scribe.statements(key, staticRow, 'static') : [];
        for (const statement of statics) output.add(statement);
        let rows = 0;
        for (const row of storedRows(merged)) {
          const statements = scribe.statements(key, row, 'regular');
          for (const statement of statements) output.add(statement);
          if (statements.length > 0) rows++;
        }
        yield rows || Math.min(1, statics.length);
      }
    }
  }
}

function dump(args: Arguments, host: ShellHost): CommandOutput {
  const file = args.option('--to')?.text;
  const schemaOnly = args.flag('--schema');
  args.noMoreOptions();
  const { cluster } = args;
  const { schema } = cluster;
  const chosen = chosenParts(args);
  const parts = chosen.map(([keyspace, tables]): Part => [keyspace, tables.filter((table) => !isBeyondCql(table))]);
  if (parts.length === 0) throw invalid('There is no keyspace to write out.');
  const needs = [
    ...requirements(parts),
    ...chosen
      .flatMap(([, tables]) => tables.filter(isBeyondCql))
      .map(({ keyspace, name }) => `${keyspace}.${name} is left out: CQL cannot define this column family.`),
  ];
  const output = new OutputLines([
    `-- Written by Ringside at ${formatTimestamp(Math.floor(cluster.clock.nowMillis))}. Run it with cqlsh -f.`,
    ...(schemaOnly ? [] : ['-- Each value keeps its timestamp, and what was left of its TTL at that time.']),
    ...needs.map((need) => `-- ${need}`),
    ...parts.flatMap(definitions).map((definition) => `\n${definition}`),
  ]);
  const partitions = writeData(cluster, schemaOnly ? [] : parts, output);
  let done = 0;

  function run(): CommandOutput {
    if (cluster.schema !== schema) throw invalid('The schema was changed meanwhile, so no script was written.');
    const pauseAt = done + ROWS_PER_TURN;
    for (let next = partitions.next(); !next.done; next = partitions.next()) {
      done += next.value;
      if (done >= pauseAt) return { ...UNFINISHED, rest: { done, total: 0, run } };
    }
    const script = output.lines.join('\n');
    if (file === undefined) return { output: script, notices: [] };
    host.writeFile(file, `${script}\n`);
    return {
      output: '',
      notices: [`The schema${schemaOnly ? '' : ` and ${count(done, 'row')}`} exported to ${file}.`, ...needs],
    };
  }

  return run();
}

export const DUMP: Command<[ShellHost]> = {
  usage: '[KEYSPACE[.TABLE]] [--schema] [--to FILE]',
  summary: 'Writes the CQL that makes the schema and the live data again, with their timestamps and TTLs.',
  run: (args, _, host) => dump(args, host),
};
