import { basename, join } from 'node:path';
import { expect, it } from 'vitest';
import { CASES_FOLDER, readCases } from '../../test/case-file.ts';
import { Sandbox } from '../../test/run-case.ts';
import { Refusal } from '../errors.ts';
import { quoteName } from '../values/index.ts';
import { inspectors } from './index.ts';

const PAGE = { offset: 0, limit: 500 };

/** Leaves a case's data half in SSTables and half in memtables. */
function play({ steps }) {
  const sandbox = new Sandbox(3);
  for (const [at, step] of steps.entries()) {
    if (at === steps.length >> 1) sandbox.flush();
    if (step.kind === 'wait') sandbox.wait(step.seconds);
    try {
      if (step.kind === 'statement') sandbox.session.execute(step.text);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
  }
  return sandbox;
}

/** Opens every view on a table, and counts the rows that a read would return by what they show. */
function rowsShownAlive(cluster, { keyspace, name, indexes }) {
  const table = { keyspace, table: name, ...PAGE };
  const isAlive = ({ diesAtSeconds = Infinity }) => diesAtSeconds > cluster.clock.nowMillis / 1000;
  for (const index of indexes) inspectors.index(cluster, { ...table, index: index.name });
  inspectors.inside(cluster, table);
  inspectors.ring(cluster, { ...table, window: { start: 0, span: 1 } });
  let count = 0;
  for (const { partition } of inspectors.partitions(cluster, { ...table, order: 'token' }).items) {
    inspectors.walk(cluster, { ...table, partition });
    const { items, columns } = inspectors.rows(cluster, { ...table, partition });
    const lines = items.filter(({ row }) => row !== undefined);
    for (const { row } of lines.slice(0, 3))
      for (const column of columns) inspectors.cell(cluster, { ...table, partition, row, column: column.name });
    // Live static cells make one row of a partition that has no other.
    const alive = lines.filter(isAlive);
    count += alive.filter(({ kind }) => kind === 'row').length || alive.length;
  }
  return count;
}

it('the views show as alive exactly the rows that SELECT counts, in every table that the recorded cases leave', () => {
  const differences = [];
  let compared = 0;
  for (const recorded of readCases(join(CASES_FOLDER, 'cql'))) {
    const { session } = play(recorded);
    for (const table of session.cluster.schema.keyspaces.get('ks')?.tables.values() ?? []) {
      const shown = rowsShownAlive(session.cluster, table);
      const [[counted]] = session.execute(`SELECT count(*) FROM ks.${quoteName(table.name)}`).result.rows;
      compared += counted;
      if (shown !== counted)
        differences.push(`${basename(recorded.file)}: ${recorded.title}: ${table.name} shows ${shown} of ${counted}`);
    }
  }
  expect(differences).toEqual([]);
  expect(compared).toBeGreaterThan(1000);
});
